"""Reading a program's output without `subprocess`, whose import costs more than the hook's git."""

import os
import sys

_PIPE_ROOM = 4096  # bytes that any pipe holds before someone reads it
_SIGKILL = 9

# The exit code is None if there was more output than the limit.
Outcome = tuple[bytes, int | None]


def outcome_of(
    command: list[str], environment: dict[str, str], stdin: bytes = b"", limit: int | None = None
) -> Outcome:
    try:
        return _spawned(command, environment, stdin, limit)
    except OSError:  # `subprocess` can do it, or will say why not
        from git_grip.git.process import head

        return head(command, environment, stdin, limit)


def _spawned(
    command: list[str], environment: dict[str, str], stdin: bytes, limit: int | None
) -> Outcome:
    if sys.platform == "win32" or len(stdin) > _PIPE_ROOM:
        raise OSError
    its_input, feeding = os.pipe()
    reading, its_output = os.pipe()
    streams = [
        (os.POSIX_SPAWN_DUP2, its_input, 0),
        (os.POSIX_SPAWN_DUP2, its_output, 1),
        (os.POSIX_SPAWN_OPEN, 2, os.devnull, os.O_WRONLY, 0),
    ]
    with open(reading, "rb") as pipe:
        try:
            os.write(feeding, stdin)
            process = os.posix_spawnp(command[0], command, environment, file_actions=streams)
        finally:
            for end in (its_input, feeding, its_output):
                os.close(end)
        output = pipe.read(limit)
        if is_cut := bool(pipe.read(1)):
            os.kill(process, _SIGKILL)
    code = os.waitstatus_to_exitcode(os.waitpid(process, 0)[1])
    return output, None if is_cut else code

"""Running git through `subprocess`."""

import subprocess
import sys
from typing import Any

from git_grip.errors import GitError
from git_grip.git.spawn import Outcome

# The options that start a program away from the person's terminal.
APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NO_WINDOW}


def complete(
    command: list[str], environment: dict[str, str], stdin: bytes = b""
) -> subprocess.CompletedProcess[bytes]:
    with _start(command, environment, subprocess.PIPE) as process:
        stdout, stderr = process.communicate(stdin)
        return subprocess.CompletedProcess(command, process.returncode, stdout, stderr)


def head(command: list[str], environment: dict[str, str], limit: int | None) -> Outcome:
    with _start(command, environment, subprocess.DEVNULL) as process:
        assert process.stdout
        output = process.stdout.read(-1 if limit is None else limit)
        if not process.stdout.read(1):
            return output, process.wait()
        process.kill()
        return output, None


def aloud(command: list[str], environment: dict[str, str], with_terminal: bool) -> int:
    return subprocess.call(command, env=environment, stderr=1, **({} if with_terminal else APART))


def _start(command: list[str], environment: dict[str, str], others: int) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            command, stdin=others, stdout=subprocess.PIPE, stderr=others, env=environment
        )
    except OSError as error:
        raise GitError(f"Cannot run git: {error.strerror}. Put git on PATH.") from error

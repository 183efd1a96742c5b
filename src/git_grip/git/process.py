"""Running git through `subprocess`."""

import subprocess
import sys
from typing import Any

from git_grip.errors import GitError

# The options that start a program away from the person's terminal.
APART: dict[str, Any] = {"start_new_session": True}
if sys.platform == "win32":
    APART = {"creationflags": subprocess.CREATE_NO_WINDOW}


def complete(
    command: list[str], environment: dict[str, str], stdin: bytes = b""
) -> tuple[int, bytes, bytes]:
    """The exit code, the output and the errors."""
    with _start(command, environment, subprocess.PIPE) as process:
        stdout, stderr = process.communicate(stdin)
        return process.returncode, stdout, stderr


def head(
    command: list[str], environment: dict[str, str], stdin: bytes, limit: int | None
) -> tuple[bytes, int | None]:
    if limit is None:
        code, output, _ = complete(command, environment, stdin)
        return output, code
    with _start(command, environment, subprocess.DEVNULL) as process:
        assert process.stdout
        output = process.stdout.read(limit)
        if not process.stdout.read(1):
            return output, process.wait()
        process.kill()
        return output, None


def _start(command: list[str], environment: dict[str, str], others: int) -> subprocess.Popen[bytes]:
    try:
        return subprocess.Popen(
            command, stdin=others, stdout=subprocess.PIPE, stderr=others, env=environment
        )
    except OSError as error:
        raise GitError(f"Cannot run git: {error.strerror}. Put git on PATH.") from error

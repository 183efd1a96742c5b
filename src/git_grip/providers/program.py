"""Running another program as a model."""

import atexit
import os
import re
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TypeVar

import msgspec

from git_grip.errors import ProviderError
from git_grip.providers.base import MAX_REPLY_BYTES, detail, timed_out

_ERROR_LINES = 3
_SPECIAL_TO_CMD = re.compile(r"[&|<>^%\r\n]")

T = TypeVar("T")
Output = subprocess.CompletedProcess[bytes]


@dataclass(frozen=True)
class Program:
    provider: str
    path: str
    timeout: float

    @classmethod
    def find(cls, provider: str, name: str, timeout: float) -> "Program":
        path = shutil.which(os.path.expanduser(name))
        # Windows looks in the current folder first, where a repository could have put one.
        if path is None or (sys.platform == "win32" and path.startswith(".\\") and name[0] != "."):
            raise ProviderError(
                f"{provider}: `{detail(name)}` is not on PATH. Install it, or change `provider`."
            )
        return cls(provider, os.path.abspath(path), timeout)

    @property
    def is_batch_file(self) -> bool:
        """As npm installs on Windows. cmd.exe reads their arguments as a command line."""
        return self.path.lower().endswith((".cmd", ".bat"))

    def run(
        self,
        arguments: Sequence[str],
        text: str,
        folder: Path | None,
        variables: Mapping[str, str | None] = {},
    ) -> Output:
        """Give it the text on stdin. Files stand in for pipes, which a stray child could hold."""
        if self.is_batch_file and (unsafe := next(filter(_SPECIAL_TO_CMD.search, arguments), "")):
            raise ProviderError(
                f"{self.provider}: a .cmd or .bat file cannot safely be given `{detail(unsafe)}`. "
                "Take &, |, <, >, ^ and % out of `model` and `command`."
            )
        with TemporaryFile() as stdin, TemporaryFile() as stdout, TemporaryFile() as stderr:
            stdin.write(text.encode(errors="replace"))
            stdin.seek(0)
            try:
                process = subprocess.Popen(
                    [self.path, *arguments],
                    stdin=stdin,
                    stdout=stdout,
                    stderr=stderr,
                    cwd=folder,
                    env=_environment(variables),
                    start_new_session=True,  # so that it cannot take the quiz's terminal
                    creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),  # or its console
                )
            except (OSError, ValueError) as error:
                raise self.failure(str(error)) from None
            status = self._wait(process)
            stdout.seek(0)
            stderr.seek(0)
            said = stdout.read(MAX_REPLY_BYTES), stderr.read(MAX_REPLY_BYTES)
            return Output(process.args, status, *said)

    def failure(self, reason: str, hint: str = "") -> ProviderError:
        name = detail(Path(self.path).name)
        return ProviderError(
            f"{self.provider}: `{name}` failed ({detail(reason)}). "
            f"Run it yourself to check that it works and is logged in. {hint}".strip()
        )

    def crash(self, output: Output) -> ProviderError:
        said = (output.stderr.strip() or output.stdout).decode(errors="replace").splitlines()
        return self.failure(" ".join([f"exit status {output.returncode}:", *said[-_ERROR_LINES:]]))

    def decode(self, output: Output, shape: type[T]) -> T:
        """Some programs print their failures as JSON too, on stderr."""
        try:
            return msgspec.json.decode(output.stdout or output.stderr, type=shape)
        except (ValueError, RecursionError):
            raise self.crash(output) from None

    def _wait(self, process: "subprocess.Popen[bytes]") -> int:
        def stop() -> None:
            if process.poll() is None:
                _kill_with_children(process)

        # Grading runs in daemon threads, whose `finally` is skipped when grip exits.
        atexit.register(stop)
        try:
            return process.wait(self.timeout)
        except subprocess.TimeoutExpired:
            raise timed_out(self.provider, self.timeout) from None
        finally:
            stop()
            atexit.unregister(stop)


@contextmanager
def empty_folder() -> Iterator[Path]:
    """Somewhere for an agent to run with no repository, rules or settings to pick up."""
    with TemporaryDirectory(prefix="grip-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def model_flag(model: str) -> list[str]:
    return [f"--model={model}"] if model else []


def _environment(variables: Mapping[str, str | None]) -> dict[str, str]:
    """Git's variables would lead back to the repository, and Claude Code refuses to nest."""
    return {
        name: value
        for name, value in {**os.environ, **variables}.items()
        if value is not None and not name.startswith("GIT_") and name != "CLAUDECODE"
    }


def _kill_with_children(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError):
        if sys.platform == "win32":
            taskkill = os.path.expandvars(r"%SystemRoot%\System32\taskkill.exe")
            with suppress(OSError):
                subprocess.run(
                    [taskkill, "/T", "/F", "/PID", str(process.pid)], capture_output=True
                )
            process.kill()
        else:
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()

"""A clean place in which to time grip and grip-hook on the same repositories."""

import shutil
import statistics
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

ANSWERS = b'["because", "because", "because", "because", "because"]'
_ZEROS = "0" * 40
_STOPWATCH = (sys.executable, "-IS", str(Path(__file__).resolve().with_name("stopwatch.py")))


class Timing(NamedTuple):
    milliseconds: float
    cpu_milliseconds: float
    megabytes: float  # the peak of the largest process


class Job(NamedTuple):
    """One command to time."""

    clone: "Clone"
    command: list[str]
    stdin: bytes = b""

    def on_a_terminal(self, until: str) -> "Job":
        """Its questions are written afresh each time."""
        self.clone.env["GRIP_CACHE_HOURS"] = "0"
        return self._replace(command=["--until", until, *self.command])


class Clone:
    """A repository that one tool has to itself, with no agent on PATH and no terminal."""

    def __init__(self, folder: Path, program: Path, provider: str) -> None:
        self.path = folder / "repo"
        self.program = str(program)
        self.path.mkdir(parents=True)
        (folder / "bin").mkdir()
        (folder / "bin/git").symlink_to(shutil.which("git") or "git")
        (folder / ".gitconfig").write_text("[user]\nname = Dev\nemail = dev@example.com\n")
        self.env = {"HOME": str(folder), "PATH": str(folder / "bin"), "GRIP_PROVIDER": provider}
        self.git("init", "-q", "-b", "main")
        self.git("remote", "add", "origin", "../none.git")
        self.run(self.program, "install")

    def run(self, *command: str, stdin: bytes = b"") -> str:
        done = subprocess.run(
            command, cwd=self.path, env=self.env, input=stdin, capture_output=True, check=True
        )
        return done.stdout.decode().strip()

    def git(self, *arguments: str, stdin: bytes = b"") -> str:
        return self.run("git", *arguments, stdin=stdin)

    def commit(self, files: dict[str, str], *options: str) -> None:
        for name, text in files.items():
            (self.path / name).parent.mkdir(parents=True, exist_ok=True)
            (self.path / name).write_text(text)
        self.git("add", "-A")
        self.git("-c", "gc.auto=0", "commit", "-qm", "Change", *options)

    def publish(self) -> None:
        self.git("update-ref", "refs/remotes/origin/main", "HEAD")

    def pass_quiz(self) -> None:
        self.run(self.program, "ask", "--unpushed")
        self.run(self.program, "grade", "--answers", "-", stdin=ANSWERS)

    def hook(self, *, with_refs: bool = True) -> Job:
        """The installed hook, called as git calls it for a push of main."""
        new, old = self.git("rev-parse", "HEAD", "origin/main").split()
        line = f"refs/heads/main {new} refs/heads/main {_ZEROS if new == old else old}\n"
        command = [".git/hooks/pre-push", "origin", "../none.git"]
        return Job(self, command, line.encode() if with_refs else b"")

    def ask(self, *scope: str) -> Job:
        return Job(self, [self.program, "ask", "--fresh", *(scope or ["--unpushed"])])


def time_once(job: Job) -> Timing:
    code, *figures = job.clone.run(*_STOPWATCH, *job.command, stdin=job.stdin).split()
    if int(code):
        raise SystemExit(f"{job.command} exited with {code}")
    return Timing(*map(float, figures))


def race(rounds: list[list[Job]]) -> list[Timing]:
    """Each tool's median time and highest peak. They take turns, after a round to warm up."""
    results = [[time_once(job) for job in jobs] for jobs in [rounds[0], *rounds]][1:]
    return [
        Timing(
            round(statistics.median(timing.milliseconds for timing in column), 1),
            round(statistics.median(timing.cpu_milliseconds for timing in column), 1),
            round(max(timing.megabytes for timing in column), 1),
        )
        for column in zip(*results, strict=True)
    ]

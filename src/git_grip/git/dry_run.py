"""Whether the push is a dry run. Git does not tell its hook, so its command line is read."""

import os
import re
from collections.abc import Iterator, Sequence

from git_grip.git.spawn import outcome_of

# Git takes any clear start of a long option, and bundled short ones; what follows -o is its value.
_DRY_RUN = re.compile(r"--dr[-yrun]*|-[^-o]*n.*")


def is_dry_run() -> bool:
    pushes = (words for words in _ancestors() if _is_push(words))
    return asks_for_dry_run(next(pushes, []))


def asks_for_dry_run(command: Sequence[str]) -> bool:
    return any(_DRY_RUN.fullmatch(word) for word in command)


def _is_push(command: list[str]) -> bool:
    names = [os.path.basename(word) for word in command]
    return names[:1] == ["git-push"] or (names[:1] == ["git"] and "push" in command)


def _ancestors() -> Iterator[list[str]]:
    """Their command lines, nearest first. A hook manager may stand between git and grip."""
    describe = _from_proc if os.path.exists("/proc/self/status") else _from_ps
    process = os.getppid()
    while process:
        try:
            process, command = describe(process)
        except (OSError, ValueError):
            return
        yield command


def _from_proc(process: int) -> tuple[int, list[str]]:
    folder = f"/proc/{process}"
    with open(f"{folder}/stat", "rb") as stat, open(f"{folder}/cmdline", "rb") as line:
        parent = stat.read().rpartition(b")")[2].split()[1]
        return int(parent), os.fsdecode(line.read()).split("\0")


def _from_ps(process: int) -> tuple[int, list[str]]:
    ps = ["/bin/ps", "-ww", "-o", "ppid=,args=", "-p", str(process)]
    row, _ = outcome_of(ps, dict(os.environ)) or (b"", None)
    parent, *command = os.fsdecode(row).split()
    return int(parent), command

"""Whether the push is a dry run. Git does not tell its hook, so its command line is read."""

import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

# Git takes any clear start of a long option, and bundled short ones.
_DRY_RUN = r"--dr[-yrun]*|-[^-o]*n.*"
_REAL_RUN = r"--no-dr[-yrun]*"
_TAKES_A_VALUE = r"-[^-o]*o|--(pu|rep|rec|e)[\w-]*"


def is_dry_run() -> bool:
    """The nearest `git push` decides. A hook manager may stand between it and grip."""
    for command in _ancestors_from_proc() if sys.platform == "linux" else _ancestors():
        program = os.path.basename(command[0]).lower().removesuffix(".exe") if command else ""
        if program == "git-push":
            return asks_for_dry_run(command[1:])
        if program == "git" and "push" in command:
            return asks_for_dry_run(command[command.index("push") + 1 :])
    return False


def asks_for_dry_run(arguments: Sequence[str]) -> bool:
    is_dry, words = False, iter(arguments)
    for word in words:
        if word in ("--", "--end-of-options"):
            break
        if word.startswith("-"):
            is_dry = bool(re.fullmatch(_DRY_RUN, word) or is_dry)
            is_dry &= not re.fullmatch(_REAL_RUN, word)
            if re.fullmatch(_TAKES_A_VALUE, word):
                next(words, None)
    return is_dry


def _ancestors() -> Iterator[list[str]]:
    """Their command lines, nearest first."""
    import psutil

    with suppress(psutil.Error):
        yield from (parent.cmdline() for parent in psutil.Process().parents())


def _ancestors_from_proc() -> Iterator[list[str]]:
    process = os.getppid()
    with suppress(OSError):
        while process:
            folder = f"/proc/{process}"
            with open(f"{folder}/stat", "rb") as stat, open(f"{folder}/cmdline", "rb") as line:
                process = int(stat.read().rpartition(b")")[2].split()[1])
                yield os.fsdecode(line.read()).split("\0")

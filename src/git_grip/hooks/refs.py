"""What a push sends, from the lines git gives its hook or from pre-commit's variables."""

import os
import sys

from git_grip.git.pushes import Push, Update


def read_push() -> Push:
    if sys.stdin is None or sys.stdin.isatty():  # run by hand, or by a manager that keeps the lines
        return _from_pre_commit() or Push(Update("HEAD"))
    lines = sys.stdin.buffer.read()
    return parse_refs(lines) if lines.strip() else _from_pre_commit() or Push()


def parse_refs(lines: bytes) -> Push:
    updates = []
    for line in lines.decode(errors="replace").split("\n"):
        # The local ref is whatever the user typed, spaces and all.
        fields = line.rsplit(maxsplit=3)
        if len(fields) == 4 and not fields[2].startswith("refs/notes/"):
            updates.append(Update(_object_id(fields[1]), _object_id(fields[3]), fields[2]))
    return Push(*updates)


def _from_pre_commit() -> Push | None:
    old, new = os.environ.get("PRE_COMMIT_FROM_REF", ""), os.environ.get("PRE_COMMIT_TO_REF")
    # It names no commit when the root commit is pushed.
    tip = new or os.environ.get("PRE_COMMIT_LOCAL_BRANCH")
    return Push(Update(tip, old, os.environ.get("PRE_COMMIT_REMOTE_BRANCH", ""))) if tip else None


def _object_id(text: str) -> str:
    """Empty for the zeros that stand for no commit."""
    return text if text.strip("0") and not text.strip("0123456789abcdef") else ""

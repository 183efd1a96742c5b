"""The code shown beside a question."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import groupby

from git_grip.analysis.changes import Change
from git_grip.diff import FileDiff, Sources
from git_grip.engines.base import Row
from git_grip.masking import is_key_file, masked_file

MAX_LINE_CHARACTERS = 400


def excerpt(file: FileDiff, sources: Sources, spans: Iterable[tuple[int, int]]) -> tuple[Row, ...]:
    """The given spans of the new file (first and last line), with removed lines in their place.

    Every line of a deleted file is at line 1; `deleted_excerpt` shows a part of one.
    """
    if not file.hunks:
        return ()
    changed = list(file.changed_lines())
    added = {line.new for line in changed if line.sign == "+"}
    removed: dict[int, list[int]] = {}
    old_text = _safe_lines(file.old_path, sources.blob(file.old_blob))
    for line in changed:
        if line.sign == "-" and line.old <= len(old_text):
            removed.setdefault(line.new, []).append(line.old)

    def removed_before(number: int) -> list[Row]:
        return [Row("-", old, old_text[old - 1]) for old in removed.get(number, ())]

    new_text = _safe_lines(file.path, sources.blob(file.new_blob))
    rows: list[Row] = []
    for first, last in _merged(spans, len(new_text) + 1):
        if rows:
            rows.append(Row("@", 0, ""))
        for number in range(first, last + 1):
            rows += removed_before(number)
            if number <= len(new_text):
                rows.append(Row("+" if number in added else " ", number, new_text[number - 1]))
        if last + 1 not in added:  # lines removed from the very end of the span
            rows += removed_before(last + 1)
    return tuple(rows)


def deleted_excerpt(file: FileDiff, sources: Sources, first: int, last: int) -> tuple[Row, ...]:
    """A span of a deleted file."""
    text = _safe_lines(file.old_path, sources.blob(file.old_blob))
    return tuple(Row("-", n, text[n - 1]) for n in range(max(first, 1), min(last, len(text)) + 1))


def nearest_change(changes: Iterable[Change], line: int) -> Change:
    """Of the changes in one file, that which holds the line or lies closest to it."""
    return min(changes, key=lambda change: max(change.lines[0] - line, line - change.lines[1]))


def change_excerpt(
    change: Change, sources: Sources, context: int = 3, most: int = 60
) -> tuple[Row, ...]:
    """A change with a little context, cut to a screenful."""
    file = change.file
    added, removed = set(change.added), set(change.removed)
    places = [
        line.new
        for line in file.changed_lines()
        if (line.new in added if line.sign == "+" else line.old in removed)
    ] or [change.lines[0]]
    rows = excerpt(file, sources, [(place - context, place + context) for place in places])
    own = (i for i, row in enumerate(rows) if row.number in (removed if row.sign == "-" else added))
    start = max(next(own, 0) - context, 0)
    rows = rows[start:]
    if len(rows) > most and added:  # or a long rewrite would show only what it removed
        rows = tuple(_with_short_removals(rows, most // 4))
    return rows if len(rows) <= most else (*rows[:most], Row("@", 0, ""))


def _with_short_removals(rows: Sequence[Row], most: int) -> Iterator[Row]:
    for is_removed, group in groupby(rows, key=lambda row: row.sign == "-"):
        run = list(group)
        yield from (*run[:most], Row("@", 0, "")) if is_removed and len(run) > most else run


def as_text(rows: Sequence[Row]) -> str:
    """Rows as numbered plain text."""
    return "\n".join(
        f"     ... {row.text}".rstrip()
        if row.sign == "@"
        else f"{row.number:>4} {row.sign} {row.text}"
        for row in rows
    )


class _SafeLines:
    """A file's lines, masked, and each shortened only when it is shown."""

    def __init__(self, path: str, content: bytes) -> None:
        self._hidden = is_key_file(path)
        self._lines = masked_file(path, content).removesuffix("\n").split("\n") if content else []

    def __len__(self) -> int:
        return len(self._lines)

    def __getitem__(self, index: int) -> str:
        return "[hidden: this file holds secrets]" if self._hidden else _shown(self._lines[index])


_safe_lines = lru_cache(maxsize=16)(_SafeLines)


def _shown(line: str) -> str:
    line = line.removesuffix("\r")
    return line if len(line) <= MAX_LINE_CHARACTERS else line[:MAX_LINE_CHARACTERS] + "…"


def _merged(spans: Iterable[tuple[int, int]], end: int) -> list[tuple[int, int]]:
    """Sort spans, clip them to the file, and join those with at most one line between."""
    merged: list[tuple[int, int]] = []
    for first, last in sorted((max(first, 1), min(last, end)) for first, last in spans):
        if merged and first <= merged[-1][1] + 2:
            merged[-1] = merged[-1][0], max(merged[-1][1], last)
        elif first <= last:
            merged.append((first, last))
    return merged

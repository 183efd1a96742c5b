"""Parsing `git diff-tree -p --full-index`. Sections are known by blob ids, never by their names."""

import io
from collections.abc import Iterator

from git_grip.diff import Hunk, Line

MAX_LINES_PER_FILE = 50_000
MAX_LINES = 150_000

# None stands for a section that git called binary.
Sections = dict[tuple[str, str], tuple[Hunk, ...] | None]


def blob_id(digits: str) -> str:
    """Git writes a missing side as zeros."""
    return digits if digits.strip("0") else ""


def parse_patch(patch: bytes) -> Sections:
    """Map (old blob, new blob) to hunks. A section past the limits or cut short is left out."""
    sections: Sections = {}
    room = MAX_LINES
    # Every line of content starts with a sign, so only a real header can match.
    for section in patch.split(b"\ndiff --git "):
        size = section.count(b"\n")
        if size > min(room, MAX_LINES_PER_FILE):
            continue
        room -= size
        try:
            for blobs, hunks in _parse_section(section).items():
                # Two files may hold the same change, and an attribute hide just one of them.
                sections[blobs] = sections.get(blobs) or hunks
        except (ValueError, IndexError):
            continue
    return sections


def _parse_section(section: bytes) -> Sections:
    rows = (row.removesuffix(b"\n") for row in io.BytesIO(section))
    index = next((row for row in rows if row.startswith(b"index ")), None)
    if index is None:
        return {}
    old, new = index.split()[1].decode().split("..")
    hunks = []
    for row in rows:
        if row.startswith(b"Binary files "):
            return {(blob_id(old), blob_id(new)): None}
        if row.startswith(b"@@ "):
            hunks.append(_parse_hunk(row, rows))
    return {(blob_id(old), blob_id(new)): tuple(hunks)}


def _parse_hunk(header: bytes, rows: Iterator[bytes]) -> Hunk:
    _, ranges, heading = header.split(b"@@", 2)
    (old, old_end), (new, new_end) = map(_span, ranges.split())
    lines = []
    while old < old_end or new < new_end:
        row = next(rows, b"")
        sign = chr(row[0])
        if sign == "\\":  # "No newline at end of file"
            continue
        if sign not in "+- ":
            raise ValueError(row)
        lines.append(Line(sign, old, new, row[1:]))
        old += sign != "+"
        new += sign != "-"
    return Hunk(heading.strip(), tuple(lines))


def _span(field: bytes) -> tuple[int, int]:
    start, _, length = field[1:].partition(b",")
    size = int(length or 1)
    first = int(start) + (size == 0)  # an empty side names the line before it
    return first, first + size

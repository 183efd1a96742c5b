"""The first screen of a review. It names places and kinds, so it gives no plant away."""

import textwrap
from collections.abc import Sequence

from msgspec import Struct

from git_grip.analysis.changes import Plan
from git_grip.analysis.roles import SUPPORTING, role_of
from git_grip.analysis.sections import short_names
from git_grip.text import count, inert_line, listing

_HEIGHT = 20
_WIDTH = 79
_PLAIN = 6  # parts that get a line even with nothing to point out
_MOST_FILES = 8  # that are named for one part
_INDENT = "    "


class Stop(Struct, frozen=True):
    name: str
    files: tuple[str, ...]  # riskiest first
    added: int
    removed: int
    risky: bool
    flags: tuple[str, ...]


def tour(plan: Plan) -> tuple[Stop, ...]:
    return tuple(
        Stop(
            section.name,
            tuple(dict.fromkeys(change.file.path for change in section.changes)),
            sum(len(change.added) for change in section.changes),
            sum(len(change.removed) for change in section.changes),
            section.risky,
            section.flags,
        )
        for section in plan.sections
    )


def tour_lines(stops: Sequence[Stop]) -> list[str]:
    """The tour as text that is safe to print and fits 80 by 24. A `!` marks a risky part."""
    shown = [stop for rank, stop in enumerate(stops) if stop.risky or stop.flags or rank < _PLAIN]
    others = [stop.name for stop in stops if stop not in shown]
    ending = [_fitted(f"  also {listing(others, most=5)}")] if others else []
    room = _HEIGHT - len(shown) - len(ending)
    # Short of room, flags lose their files, and then their parts, but none is left out.
    flags = [_flag_rows(stop.flags) for stop in shown]
    if sum(map(len, flags)) > room:
        flags = [_flag_rows(_kinds([stop])) for stop in shown]
    if sum(map(len, flags)) > room:
        return [*map(_heading, shown), *ending, "  among these:", *_flag_rows(_kinds(stops))]
    room -= sum(map(len, flags))
    lines = []
    for stop, rows in zip(shown, flags, strict=True):
        files = _file_rows(stop, most=min(room, 1 + stop.risky))
        room -= len(files)
        lines += [_heading(stop), *files, *rows]
    return lines + ending


def size_of(stop: Stop) -> str:
    """Such as "3 files, +40 -2", to follow the part's name."""
    lines = f"+{stop.added:,} -{stop.removed:,}"
    if stop.name not in stop.files:
        return f"{count(len(stop.files), 'file')}, {lines}"
    others = len(stop.files) - 1
    return f"with {count(others, 'more file')}, {lines}" if others else lines


def _heading(stop: Stop) -> str:
    name, size = inert_line(stop.name), size_of(stop)
    room = _WIDTH - len(size) - 4
    name = name if len(name) <= room else f"...{name[3 - room :]}"
    return f"{'!' if stop.risky else ' '} {name}  {size}"


def _kinds(stops: Sequence[Stop]) -> list[str]:
    return [*dict.fromkeys(flag.partition(" in ")[0] for stop in stops for flag in stop.flags)]


def _flag_rows(flags: Sequence[str]) -> list[str]:
    rows: list[str] = []
    for flag in flags:
        if rows and len(joined := f"{rows[-1]}; {inert_line(flag)}") <= _WIDTH:
            rows[-1] = joined
        else:
            rows.append(_fitted(f"{_INDENT}* {flag}"))
    return rows


def _file_rows(stop: Stop, most: int) -> list[str]:
    if stop.files == (stop.name,) or role_of(stop.files[0]) in SUPPORTING:
        return []
    names = [inert_line(name) for name in short_names(stop.files).values()]
    for named in range(min(len(names), _MOST_FILES), 0, -1):
        rows = textwrap.wrap(listing(names, named), _WIDTH - len(_INDENT), break_on_hyphens=False)
        if len(rows) <= most:
            return [_INDENT + row for row in rows]
    return []


def _fitted(line: str) -> str:
    line = inert_line(line)
    return line if len(line) <= _WIDTH else f"{line[: _WIDTH - 3]}..."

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
_MOST_FILE_ROWS = 3  # of one part
_MOST_FILES = 12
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
    shown = [stop for rank, stop in enumerate(stops) if stop.flags or not rank or _is_code(stop)]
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
    files: dict[Stop, list[str]] = {stop: [] for stop in shown}
    for stop in ([*filter(_is_code, shown)] or shown) * _MOST_FILE_ROWS:  # a row each, in turn
        if room and len(rows := _file_rows(stop, len(files[stop]) + 1)) > len(files[stop]):
            files[stop], room = rows, room - 1
    blocks = zip(shown, flags, strict=True)
    return [
        line for stop, rows in blocks for line in (_heading(stop), *files[stop], *rows)
    ] + ending


def _size_of(stop: Stop) -> str:
    """Such as "3 files, +40 -2", to follow the part's name."""
    lines = f"+{stop.added:,} -{stop.removed:,}"
    if stop.name not in stop.files:
        return f"{count(len(stop.files), 'file')}, {lines}"
    others = len(stop.files) - 1
    return f"with {count(others, 'more file')}, {lines}" if others else lines


def _is_code(stop: Stop) -> bool:
    return role_of(stop.files[0]) not in SUPPORTING


def _heading(stop: Stop) -> str:
    name, size = inert_line(stop.name), _size_of(stop)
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
    if stop.files == (stop.name,):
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

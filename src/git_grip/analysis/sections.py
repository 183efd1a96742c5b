"""Grouping changes into a few parts that a person would name.

A part is named for its own files, so that an edit elsewhere leaves its name alone.
"""

import posixpath
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TypeVar

from git_grip.analysis.changes import Change, Section
from git_grip.analysis.roles import SUPPORTING, role_of
from git_grip.analysis.signals import FLAGS
from git_grip.text import listing

_T = TypeVar("_T")
_REST = "other code"
# Folders that hold a whole project, so say nothing about a part of it.
_CONTAINERS = frozenset(
    ("src", "source", "lib", "libs", "app", "apps", "internal", "pkg", "packages", "crates", "main")
)
_MOST_FILES = 4  # a folder with more changed files or lines is split
_MOST_LINES = 120
_MOST_SPLIT = 4  # parts that leave one folder
_MOST_PARTS = 6  # of code; the least risky beyond these are one part
_SMALL_FIX_LINES = 20  # without its tests and docs
_SMALL_FIX_FILES = 5
_GRAVE = 3  # the weight of a flag that earns a question by itself
_RISKY = 6  # a score: an altered decision with some logic around it, or a page of new logic
# The larger a change, the less of it its author has read, so the less it takes to be asked.
_RISKY_IF_LARGE = 3.5  # a few new lines of logic
_LARGE_FILES = 10
_LARGE_LINES = 200


def part_names(changes: Sequence[Change]) -> dict[str, str]:
    """The name of the part that each of their files belongs to."""
    by_role = _grouped(changes, lambda change: role_of(change.file.path).name)
    parts = dict(_by_folder(by_role.pop("", []), depth=0))
    ranked = sorted(parts, key=lambda name: _rank(name, parts[name]), reverse=True)
    if len(ranked) > _MOST_PARTS + 1:
        rest = [change for name in ranked[_MOST_PARTS:] for change in parts.pop(name)]
        parts[_REST] = rest
    for name, members in by_role.items():  # a script may be called `tests` too
        parts.setdefault(name, []).extend(members)
    if _is_small_fix(changes, parts):
        parts = {max(parts, key=lambda name: _rank(name, parts[name])): list(changes)}
    return {change.file.path: name for name, members in parts.items() for change in members}


def sections_of(targets: Sequence[Change]) -> tuple[Section, ...]:
    """`targets` have their parts' names, and the riskiest comes first."""
    parts = _grouped(targets, lambda change: change.section)
    files = {change.file.path for change in targets}
    is_large = len(files) >= _LARGE_FILES or _lines(_code(targets)) >= _LARGE_LINES
    least = _RISKY_IF_LARGE if is_large else _RISKY
    ranked = sorted(parts.items(), key=lambda part: _rank(part[0], part[1], least), reverse=True)
    return tuple(
        Section(
            name,
            tuple(sorted(members, key=_is_supporting)),
            _is_risky(members, least),
            _flags(members),
        )
        for name, members in ranked
    )


def short_names(paths: Iterable[str]) -> dict[str, str]:
    """Each file's name, with as many of its folders as tell it from the others."""
    names = {}
    for namesakes in _grouped(dict.fromkeys(paths), posixpath.basename).values():
        shared = posixpath.commonpath(namesakes) if len(namesakes) > 1 else None
        for path in namesakes:
            start = posixpath.dirname(path) if shared is None else shared
            names[path] = path.removeprefix(f"{start}/")
    return names


def _by_folder(changes: list[Change], depth: int) -> Iterator[tuple[str, list[Change]]]:
    """Split changes that share their first `depth` folders, until each part is small."""
    for step, members in _grouped(changes, lambda c: _step(c.file.path, depth)).items():
        paths = sorted({change.file.path for change in members})
        if len(paths) == 1:
            yield paths[0], members
        elif not step.endswith("/"):
            yield posixpath.join(posixpath.dirname(paths[0]), f"{step}.*"), members
        elif step[:-1] in _CONTAINERS:
            yield from _by_folder(members, depth + 1)
        elif len(paths) > _MOST_FILES or _lines(members) > _MOST_LINES:
            yield from _with_minor_parts_joined(dict(_by_folder(members, depth + 1))).items()
        else:
            yield f"{posixpath.commonpath(paths)}/", members


def _with_minor_parts_joined(parts: dict[str, list[Change]]) -> dict[str, list[Change]]:
    """Only what is risky is worth splitting from its folder."""
    ranked = [name for name, members in parts.items() if _is_risky(members)]
    ranked.sort(key=lambda name: _rank(name, parts[name]), reverse=True)
    risky = {name: parts[name] for name in ranked[:_MOST_SPLIT]}
    minor = [change for name, members in parts.items() if name not in risky for change in members]
    if len(parts) - len(risky) < 2:
        return parts
    folder = posixpath.commonpath([change.file.path for change in minor]) + "/"
    is_split = any(members[0].file.path.startswith(folder) for members in risky.values())
    name = f"rest of {folder}" if is_split else folder
    return risky | {name: [*risky.get(name, ()), *minor]}  # a deeper split may have that name


def _step(path: str, depth: int) -> str:
    """The folder at this depth, or the file without its suffix, so `net.c` goes with `net.h`."""
    name, *below = path.split("/")[depth:]
    return f"{name}/" if below else posixpath.splitext(name)[0]


def _is_small_fix(changes: Sequence[Change], parts: dict[str, list[Change]]) -> bool:
    code = _code(changes)
    concerns = {grave for members in parts.values() if (grave := _grave(members))}
    return (
        0 < len({change.file.path for change in code}) <= _SMALL_FIX_FILES
        and len({change.file.path for change in changes}) < _LARGE_FILES
        and _lines(code) <= _SMALL_FIX_LINES
        and all(change.file.content != "unread" for change in code)
        and len(concerns) <= 1
    )


def _rank(
    name: str, changes: Sequence[Change], least: float = _RISKY
) -> tuple[bool, bool, bool, float]:
    return _is_risky(changes, least), name != _REST, bool(_code(changes)), _score(changes)


def _is_risky(changes: Sequence[Change], least: float = _RISKY) -> bool:
    code = _code(changes)
    return bool(_grave(code)) or _score(code) >= least


def _score(changes: Sequence[Change]) -> float:
    """Mostly that of the riskiest change, so that many dull edits never outweigh a sharp one."""
    risks = sorted((change.risk for change in changes), reverse=True)[:8]
    return sum(risk / (rank + 1) ** 2 for rank, risk in enumerate(risks))


def _grave(changes: Sequence[Change]) -> frozenset[str]:
    return frozenset(
        name
        for change in changes
        for name in change.risks
        if FLAGS.get(name, 0) * role_of(change.file.path).weight >= _GRAVE
    )


def _flags(changes: Sequence[Change]) -> tuple[str, ...]:
    """Kinds and files only: a line's number or its code could show where a plant is."""
    names = short_names(change.file.path for change in changes)
    files: dict[str, dict[str, None]] = defaultdict(dict)
    for change in changes:
        for risk in change.risks:
            files[risk][names[change.file.path]] = None
    return tuple(
        flag if len(files[flag]) == len(names) else f"{flag} in {listing([*files[flag]], most=2)}"
        for flag in sorted(FLAGS, key=lambda flag: -FLAGS[flag])
        if flag in files
    )


def _code(changes: Sequence[Change]) -> list[Change]:
    return [change for change in changes if not _is_supporting(change)]


def _is_supporting(change: Change) -> bool:
    return role_of(change.file.path) in SUPPORTING


def _lines(changes: Sequence[Change]) -> int:
    return sum(max(len(change.added), len(change.removed)) for change in changes)


def _grouped(items: Iterable[_T], key: Callable[[_T], str]) -> dict[str, list[_T]]:
    groups = defaultdict(list)
    for item in items:
        groups[key(item)].append(item)
    return dict(groups)

"""Lines in which only a version changes: the project's own, or a dependency's by a small step."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from git_grip.analysis.chores import manifests
from git_grip.analysis.chores.manifests import Place
from git_grip.analysis.chores.texts import CHANGELOG, chore_of
from git_grip.analysis.compare.edits import Label
from git_grip.analysis.document import name_of, read_document, text_of
from git_grip.analysis.labels import blocks_of
from git_grip.analysis.paths import kind_of
from git_grip.diff import FileDiff, Line, Sources

_DIGEST = r"[0-9a-f]{40,64}\b"
_TOKEN = re.compile(rf"(?<![\w.])(?:{_DIGEST}|v?\d[\w.+-]*)")
_VERSION = r"v?(\d{1,9}(?:\.\d{1,9})*)(.*)"
_MAY_HOLD_VERSION = rb"\d\.\d|@v\d|ersion|ERSION"
_PRERELEASE = r"(?i)[-.]?(a|b|rc|alpha|beta|dev|pre|snapshot)[\d.]*"
_SUFFIX = r'#define \w+_VERSION_(SUFFIX|EXTRA|PRE\w*)\s+"[\w.-]*"'
_HEADING = r"#+ (?:[\d-]{10} )?(?:\w+ )?\[?v?(\d+\.\d+\.\d+[\w.-]*)"
_PIP_HASH = r"\s*--hash=\w+:\w+( \\)?\s*"
_KEYED = (".json", ".jsonc", ".toml", ".yaml", ".yml")
_LONGEST_LINE = 1000
_LONGEST_BLOCK = 2000
_document = lru_cache(maxsize=2)(read_document)  # both sides, for all the bumps in a file


class _Bump(NamedTuple):
    """One version in a line that is otherwise the same."""

    old: str
    new: str
    before: str  # the new line up to it
    columns: tuple[int, int]


class _Pair(NamedTuple):
    file: FileDiff
    lines: tuple[Line, ...]  # the old line, the new one, and any hashes that go with them
    bumps: list[_Bump]


def label_bumps(files: Sequence[FileDiff], sources: Sources) -> dict[int, dict[Line, Label]]:
    """For each file, by its identity, the labels of the lines that bump something."""
    pairs = [pair for file in files for pair in _pairs(file)]
    labels = [_label(pair, sources) for pair in pairs]
    releases = {
        (bump.old.lstrip("v"), bump.new.lstrip("v"))
        for pair, label in zip(pairs, labels, strict=True)
        for bump in pair.bumps
        if label == _release(bump) and "." in bump.new
    }
    announced = {*_announced(files), *(new for _, new in releases)}
    found: dict[int, dict[Line, Label]] = {}
    for pair, label in zip(pairs, labels, strict=True):
        if label := label or _echo(pair, releases) or _as_announced(pair, announced):
            found.setdefault(id(pair.file), {}).update(dict.fromkeys(pair.lines, label))
            if pair.file.path.lower().endswith(("version.h", "version.hpp")):
                suffixes = (s for s in pair.file.changed_lines() if re.fullmatch(_SUFFIX, s.text))
                found[id(pair.file)].update(dict.fromkeys(suffixes, label))
    return found


def _pairs(file: FileDiff) -> Iterator[_Pair]:
    if file.status != "modified" or re.search(r"/(fixtures?|testdata)/", f"/{file.path}"):
        return
    for block in blocks_of(file):
        if len(block) > _LONGEST_BLOCK or block[0].sign == block[-1].sign:
            continue
        if not any(re.search(_MAY_HOLD_VERSION, line.raw) for line in block):
            continue
        old, new = (_entries(line for line in block if line.sign == sign) for sign in "-+")
        was, now = ([_shape(entry[0]) for entry in side] for side in (old, new))
        for i, j, size in SequenceMatcher(None, was, now).get_matching_blocks():
            for before, after in zip(old[i : i + size], new[j : j + size], strict=True):
                if bumps := _bumps(before[0], after[0]):
                    yield _Pair(file, (before[0], after[0], *before[1:], *after[1:]), bumps)


def _entries(lines: Iterable[Line]) -> list[list[Line]]:
    """Each line, with the lines of hashes that pip writes under a requirement."""
    entries: list[list[Line]] = []
    for line in lines:
        if entries and re.fullmatch(_PIP_HASH, line.text):
            entries[-1].append(line)
        else:
            entries.append([line])
    return entries


def _text(line: Line) -> str:
    return line.text.removeprefix("\ufeff")


def _shape(line: Line) -> str:
    """A line gains or loses its last comma when a neighbour comes or goes."""
    if len(line.raw) > _LONGEST_LINE:
        return line.sign
    return _TOKEN.sub("\n", _text(line)).rstrip(" ,")


def _bumps(old: Line, new: Line) -> list[_Bump]:
    """Empty unless a version changes. One digest may change with it."""
    tokens = zip(_TOKEN.finditer(_text(old)), _TOKEN.finditer(_text(new)), strict=True)
    changed = [(was, now) for was, now in tokens if was[0] != now[0]]
    bumps = [
        _Bump(was[0], now[0], _text(new)[: now.start()], (was.start(), now.start()))
        for was, now in changed
        if all(re.fullmatch(_VERSION, t[0]) and not re.match(_DIGEST, t[0]) for t in (was, now))
        and not now.string.startswith(("/", ":"), now.end())  # part of an address
    ]
    digests = [now for was, now in changed if all(re.fullmatch(_DIGEST, t[0]) for t in (was, now))]
    return bumps if len(changed) == len(bumps) + len(digests[:1]) else []


def _label(pair: _Pair, sources: Sources) -> Label | None:
    """Of the versions in a line, the one that is least of a chore decides."""
    path = "/" + pair.file.path.lower()
    own, others = (
        [place for place in places if re.search(place.path, path)]
        for places in (manifests.OWN_VERSION, manifests.DEPENDENCIES)
    )
    labels = []
    for bump in pair.bumps:
        if re.search(manifests.VERSION_FILE, path) and bump.new.count(".") >= 2:
            own.append(Place("", ".*", manifests.CONSTANT))
        # Going back is no release. A single number is a part, which starts again from 0.
        is_later = _parts(bump.new)[0] >= _parts(bump.old)[0] or bump.new.isdigit()
        if is_later and _name_at(own, pair, bump, sources) is not None:
            labels.append(_release(bump))
        elif (name := _name_at(others, pair, bump, sources)) is not None:
            labels.append(_upgrade(name, bump, path))
        else:
            return None
    return next((label for label in labels if not label.excuse), labels[0])


def _release(bump: _Bump) -> Label:
    return Label("chore", f"a version bump, {bump.old} to {bump.new}")


def _upgrade(name: str, bump: _Bump, path: str) -> Label:
    (old, old_tail), (new, new_tail) = _parts(bump.old), _parts(bump.new)
    step = f"{name} {bump.old} to {bump.new}".strip()
    # To Cargo, and after a caret, 0.2 and 0.3 are as far apart as 2 and 3.
    is_caret = path.endswith("/cargo.toml") or bump.before.endswith("^")
    major = 2 if is_caret and old[0] == 0 else 1
    # `<3.0` shuts out all of version 3, and `<3.1` lets it in.
    opens_a_major = bump.before.rstrip().endswith("<") and not any(old[1:])
    if new[:major] > old[:major] or opens_a_major:
        return Label(None, f"a major bump, {step}")
    # What follows the number may take a small step too, as from `-alpine3.22` to `-alpine3.23`.
    same_variant = re.sub(r"\.\d+", "", old_tail) == re.sub(r"\.\d+", "", new_tail)
    is_released = not new_tail and re.fullmatch(_PRERELEASE, old_tail)
    is_later = (new, _numbers(new_tail)) > (old, _numbers(old_tail))
    is_small = (is_released and new >= old) or (same_variant and is_later)
    if is_small and "!=" not in bump.before[-3:]:
        return Label("chore", f"a dependency bump, {step}")
    return Label(None, f"not a patch or minor bump, {step}")


def _numbers(text: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", text)]


def _announced(files: Iterable[FileDiff]) -> Iterator[str]:
    """The versions that lead a new heading in a changelog."""
    for file in (file for file in files if chore_of(file) == CHANGELOG):
        added = (line for line in file.changed_lines() if line.sign == "+")
        yield from (match[1] for line in added if (match := re.match(_HEADING, line.text[:200])))


def _as_announced(pair: _Pair, announced: set[str]) -> Label | None:
    """A constant with any prefix is the project's version if the change releases its value."""
    bump = pair.bumps[0]
    is_later = _parts(bump.new)[0] > _parts(bump.old)[0]
    is_named = len(pair.bumps) == 1 and re.search(manifests.PREFIXED_CONSTANT, bump.before)
    return _release(bump) if is_later and is_named and bump.new.lstrip("v") in announced else None


def _echo(pair: _Pair, releases: set[tuple[str, str]]) -> Label | None:
    """The project's new version, repeated in its documents or in a constant of that name."""
    is_prose = kind_of(pair.file.path) == "prose"
    is_echo = all(
        (bump.old.lstrip("v"), bump.new.lstrip("v")) in releases
        and (is_prose or re.search(manifests.CONSTANT, bump.before))
        for bump in pair.bumps
    )
    return _release(pair.bumps[0]) if is_echo else None


def _parts(version: str) -> tuple[list[int], str]:
    match = re.fullmatch(_VERSION, version)
    assert match is not None
    return _numbers(match[1]), match[2]


def _name_at(places: Sequence[Place], pair: _Pair, bump: _Bump, sources: Sources) -> str | None:
    """What the version is of, which may be empty; None if it is in none of the places."""
    fitting = [(p, found) for p in places if (found := re.search(p.before, bump.before))]
    if not fitting or re.search(r"; *(python|platform|implementation)_", bump.before):
        return None
    file, (old, new, *_) = pair.file, pair.lines
    keys = _keys(file.path, sources.blob(file.new_blob), new.new, bump.columns[1])
    old_keys = _keys(file.path, sources.blob(file.old_blob), old.old, bump.columns[0])
    for place, in_line in fitting:
        if keys is not None and keys == old_keys and (in_keys := re.fullmatch(place.keys, keys)):
            return (in_line.groupdict() | in_keys.groupdict()).get("name") or ""
    return None


def _keys(path: str, source: bytes, number: int, column: int) -> str | None:
    """The keys around a place in data, or else the first word of each block that it is in."""
    lines = source.decode("utf-8-sig", errors="replace").split("\n", number)[:number]
    if not path.lower().endswith(_KEYED):
        return _outline(lines)
    document = _document(path, source)
    if document is None or document.root.has_error:
        return None
    point = number - 1, len(lines[-1][:column].partition(" #")[0].rstrip().encode()) - 1
    node, keys = document.root.descendant_for_point_range(point, point), []
    while node := document.form.around("definition", node):
        keys.append(text_of(name_of(node)).strip("\"'"))
        node = node.parent
    return ".".join(reversed(keys))


def _outline(lines: list[str]) -> str:
    words, margin = [], len(lines[-1]) - len(lines[-1].lstrip())
    for line in reversed(lines):
        opening = re.match(r"(\s*)<?([\w.-]+)", line) if margin else None
        if opening and len(opening[1]) < margin:
            margin = len(opening[1])
            words.append(opening[2])
    return ".".join(reversed(words))

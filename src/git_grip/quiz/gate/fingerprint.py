"""Fingerprints of a file's change, which survive rebase, amend and squash.

Its tokens are short hashes that say what a pass covers:

- one for each added or removed line: its exact bytes, its place, and which occurrence it is;
- one for each pair of changed lines in a row, so that order counts;
- one for each end of a block of changed lines, with the line of code beyond it;
- one for the file itself, if its name or mode changed or it has no lines to show.

Its needs say what must still be so for the pass to stand: that no part of it was dropped.
Line numbers and commit ids play no part. The hashes are stored, so their inputs cannot change.
"""

import os
import struct
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

from git_grip.diff import Diff, FileDiff, Line, Sources
from git_grip.git.repository import Repository
from git_grip.git.sources import GitSources
from git_grip.quiz.gate.outline import TOKEN_BYTES, FileOutline, Spot, digest

_NEVER_OWED = ("excluded", "binary", "lfs", "hidden")
_NEED = struct.Struct(f"<{TOKEN_BYTES}sii")


class Owed(NamedTuple):
    """What no pass covers in a file."""

    added: frozenset[int] = frozenset()
    removed: frozenset[int] = frozenset()
    entry: bool = False  # its name, its mode, or content that has no lines


class Need(NamedTuple):
    key: bytes  # the hash of a line and its place
    gained: int  # how many such lines the change added, or below zero removed
    total: int  # how many it left


class _Block(NamedTuple):
    """An unbroken run of added lines, or of removed ones."""

    lines: list[Line]
    code: list[Line]  # without blank lines and comments, unless it has nothing else
    top: bytes
    bottom: bytes
    doubles: bool  # it repeats the code beside it

    @property
    def links(self) -> set[bytes]:
        return set(map(_link, pairwise(self.code)))

    def is_in_place(self, known: Set[bytes]) -> bool:
        """A rebase may bring a new neighbour at one end, but so does a copy beside the first."""
        return (self.top in known) + (self.bottom in known) >= (2 if self.doubles else 1)


class Fingerprint:
    def __init__(self, file: FileDiff, sources: Sources) -> None:
        self.file = file
        self.sources = sources
        self.entry_tokens = tuple(entry_tokens(file))

    @cached_property
    def tokens(self) -> set[bytes]:
        joints = (
            joint for block in self._blocks for joint in (block.top, *block.links, block.bottom)
        )
        return {*self.line_tokens.values(), *joints, *self.entry_tokens}

    @cached_property
    def line_tokens(self) -> dict[Line, bytes]:
        return {
            line: digest(b"placed", b"%d" % nth, *key)
            for key, lines in self._alike.items()
            for nth, line in enumerate(lines)
        }

    def owed(self, known: Set[bytes]) -> Owed:
        """The part of the change that the `known` tokens do not vouch for."""
        entry = any(token not in known for token in self.entry_tokens)
        if not self.file.hunks:
            return Owed(entry=entry)
        lines = set(self.file.changed_lines())
        if known:
            new = set(self._new_lines(known))
            lines = new.union(*(_displaced(block, new, known) for block in self._blocks))
        return Owed(
            frozenset(line.new for line in lines if line.sign == "+"),
            frozenset(line.old for line in lines if line.sign == "-"),
            entry,
        )

    def needs(self, part: Owed | None = None) -> set[Need]:
        """Those of the whole change, or of a part of it."""
        lines = self.lines_in(part) if part else self.file.changed_lines()
        found = {Need(token, 1, 1) for token in self.entry_tokens if not part or part.entry}
        for line in lines:
            if spot := self._spot(line):
                new = self._new
                if gained := self._gains[spot[:2]]:
                    found.add(Need(digest(*spot[:2]), gained, new.totals[spot[:2]]))
                elif line.sign == "+":  # it only moved within its place
                    found.add(Need(_order_key(new, line.new), 1, 1))
        return found

    def lines_in(self, part: Owed) -> Iterator[Line]:
        for line in self.file.changed_lines():
            if line.new in part.added if line.sign == "+" else line.old in part.removed:
                yield line

    def _new_lines(self, known: Set[bytes]) -> Iterator[Line]:
        held = {
            line: block.top
            for block in self._blocks
            if block.is_in_place(known)
            for line in block.lines
        }
        for lines in self._alike.values():
            passed = sum(self.line_tokens[line] in known for line in lines)
            # Two passes may each have added such a line, in blocks of their own.
            passed = passed and max(passed, len({held[line] for line in lines if line in held}))
            # Of equal lines, the new ones are those with new neighbours.
            yield from sorted(lines, key=lambda line: line not in held)[passed:]

    @cached_property
    def _old(self) -> FileOutline:
        return FileOutline(self.file.path, self.sources.blob(self.file.old_blob))

    @cached_property
    def _new(self) -> FileOutline:
        return FileOutline(self.file.path, self.sources.blob(self.file.new_blob))

    def _outline_of(self, line: Line) -> FileOutline:
        return self._new if line.sign == "+" else self._old

    def _spot(self, line: Line) -> Spot | None:
        return self._outline_of(line).spots.get(_number(line))

    @cached_property
    def _alike(self) -> dict[tuple[bytes, ...], list[Line]]:
        groups = defaultdict(list)
        for line in self.file.changed_lines():
            spot = self._spot(line)
            groups[line.sign.encode(), spot[0] if spot else b"", line.raw].append(line)
        return dict(groups.items())

    @cached_property
    def _gains(self) -> Counter[tuple[bytes, bytes]]:
        gains: Counter[tuple[bytes, bytes]] = Counter()
        for line in self.file.changed_lines():
            if spot := self._spot(line):
                gains[spot[:2]] += 1 if line.sign == "+" else -1
        return gains

    @cached_property
    def _blocks(self) -> list[_Block]:
        return [
            self._block(list(run))
            for hunk in self.file.hunks
            for sign, run in groupby(hunk.lines, key=lambda line: line.sign)
            if sign != " "
        ]

    def _block(self, lines: list[Line]) -> _Block:
        code = [line for line in lines if self._spot(line)] or lines
        first, last = code[0], code[-1]
        outline = self._outline_of(first)
        above, below = outline.above(_number(first)), outline.below(_number(last))
        doubles = outline.is_repeated(_number(first), _number(last))
        top, bottom = _end(b"top", first, above), _end(b"bottom", last, below)
        return _Block(lines, code, top, bottom, doubles)


def fingerprints(repo: Repository, files: Sequence[FileDiff]) -> list[Fingerprint]:
    sources = GitSources(repo, Diff("", tuple(files)))
    return [Fingerprint(file, sources) for file in files]


def unmet(needs: Iterable[Need], outline: FileOutline) -> set[Need]:
    """The needs that a file with this outline does not meet."""
    totals = Counter({digest(*key): total for key, total in outline.totals.items()})
    totals.update({_order_key(outline, number) for number in outline.spots})
    return {need for need in needs if (totals[need.key] - need.total) * need.gained < 0}


def join(tokens: Iterable[bytes]) -> bytes:
    return b"".join(sorted(tokens))


def split(joined: bytes) -> set[bytes]:
    return {joined[start : start + TOKEN_BYTES] for start in range(0, len(joined), TOKEN_BYTES)}


def join_needs(needs: Iterable[Need]) -> bytes:
    return join(_NEED.pack(*need) for need in needs)


def split_needs(joined: bytes) -> set[Need]:
    whole = joined[: len(joined) - len(joined) % _NEED.size]  # a receipt may hold anything
    return {Need(*fields) for fields in _NEED.iter_unpack(whole)}


def entry_tokens(file: FileDiff) -> Iterator[bytes]:
    if file.content in _NEVER_OWED:
        return
    if file.status == "renamed":
        yield digest(b"renamed", os.fsencode(file.old_path))
    if file.old_blob and file.new_blob and file.old_mode != file.new_mode:
        yield digest(b"mode", file.new_mode.encode())
    if not file.hunks and file.old_blob != file.new_blob:
        yield digest(b"blobs", file.old_blob.encode(), file.new_blob.encode())


def _displaced(block: _Block, new: Set[Line], known: Set[bytes]) -> Iterator[Line]:
    """Lines that passed, but not in this order or at this point."""
    for pair in pairwise(block.code):
        if _link(pair) not in known and new.isdisjoint(pair):
            yield from pair
    if not block.is_in_place(known) and new.isdisjoint(block.code):
        yield from block.code


def _number(line: Line) -> int:
    return line.new if line.sign == "+" else line.old


def _link(pair: tuple[Line, Line]) -> bytes:
    return digest(b"pair", pair[0].sign.encode(), pair[0].raw, pair[1].raw)


def _end(which: bytes, line: Line, beyond: Spot) -> bytes:
    return digest(which, line.sign.encode(), line.raw, *beyond[:2], b"%d" % beyond[2])


def _order_key(outline: FileOutline, number: int) -> bytes:
    return digest(b"after", outline.above(number)[1], *outline.spots[number][:2])

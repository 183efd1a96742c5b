"""Which lines of a diff the passes cover. The hook and `grip verify` share these rules."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import TYPE_CHECKING, Protocol

from git_grip.diff import FileDiff
from git_grip.quiz.gate.blobs import blobs_of, chain
from git_grip.quiz.gate.fingerprint import Fingerprint, Need, Owed, split, split_needs, unmet
from git_grip.quiz.gate.outline import FileOutline
from git_grip.store.passes import Claim

if TYPE_CHECKING:
    from git_grip.analysis.changes import Change


class Claims(Protocol):
    """This clone's passes, or a team's receipts."""

    def on(self, paths: Sequence[str]) -> Iterable[Claim]: ...

    def by(self, number: int) -> Iterable[Claim]:
        """All that one pass says."""

    def counts(self, claim: Claim) -> bool:
        """Whether the settings accept it for its path."""


class Coverage:
    """A pass stands only while all of its change does: drop a part, and the rest is new work."""

    def __init__(self, prints: Sequence[Fingerprint], claims: Claims) -> None:
        self.prints = prints
        self.granted: dict[str, set[bytes]] = defaultdict(set)  # tokens that need no pass, by path
        self._claims = claims
        self._print_of = {(one.file.path, blobs_of(one.file)): one for one in prints}
        self._renamed = {one.file.old_path: one.file.path for one in prints}
        self._renamed |= {one.file.path: one.file.path for one in prints}
        self._prints_at = defaultdict(list)
        for one in prints:
            self._prints_at[one.file.path].append(one)
        self._on = defaultdict(list)
        for claim in sorted(self._followed(claims.on(list(self._renamed))), key=lambda c: -c.by):
            self._on[claim.path].append(claim)
        self._lost_in: dict[int, set[str]] = {}
        self._edited: set[str] = set()  # the paths in which a pass may lose lines and still stand

    @property
    def broken(self) -> list[int]:
        """The passes, of those looked at so far, that no longer stand."""
        return [number for number, paths in self._lost_in.items() if not paths <= self._edited]

    def print_of(self, file: FileDiff) -> Fingerprint:
        return self._print_of[file.path, blobs_of(file)]

    def is_complete(self) -> bool:
        """Whether passes cover every line. If there is none on any file, they do not."""
        bearing = any(self._on.values()) or any(self.granted.values())
        return bearing and not any(any(self.owed(one.file)) for one in self.prints)

    def owed(self, file: FileDiff) -> Owed:
        one = self.print_of(file)
        if not self._on.get(file.path):
            return one.owed(self.granted.get(file.path, frozenset()))
        claims = self.standing(file)
        known = self.granted[file.path].union(*(split(claim.tokens) for claim in claims))
        linked = chain(blobs_of(file), claims, lambda _: True)
        return Owed() if linked else one.owed(known)

    def standing(self, file: FileDiff) -> list[Claim]:
        """The claims that cover some of the file's change, newest first."""
        claims, one = self._on[file.path], self.print_of(file)
        linked = chain(blobs_of(file), claims, self._stands)
        return [
            claim
            for claim in claims
            if claim in linked or (one.tokens & split(claim.tokens) and self._stands(claim))
        ]

    def owed_parts(self, changes: Sequence["Change"]) -> list["Change | None"]:
        """What no pass covers of each change.

        A passed line that is rewritten is not dropped: only its new form is asked about. So a
        pass stands if each file in which it lost a line gets a quiz anyway.
        """
        files = {id(change.file): change.file for change in changes}
        self._edited = set(self._prints_at)
        while True:
            debts = {key: self.owed(file) for key, file in files.items()}
            parts = [owed_part(change, debts[id(change.file)]) for change in changes]
            quizzed = {part.file.path for part in parts if part and part.quizzed}
            before, self._edited = self.broken, self._edited & quizzed
            if self.broken == before:
                return parts

    def needed_keys(self, path: str) -> set[bytes]:
        """The lines of the file that earlier passes were given for."""
        return {need.key for claim in self._on.get(path, ()) for need in split_needs(claim.needs)}

    def _followed(self, claims: Iterable[Claim]) -> Iterator[Claim]:
        return (claim._replace(path=self._renamed.get(claim.path, claim.path)) for claim in claims)

    def _stands(self, claim: Claim) -> bool:
        if not self._claims.counts(claim):
            return False
        if claim.by not in self._lost_in:
            whole = self._followed(self._claims.by(claim.by))
            self._lost_in[claim.by] = {c.path for c in whole if c.needs and self._has_lost(c)}
        return self._lost_in[claim.by] <= self._edited

    def _has_lost(self, claim: Claim) -> bool:
        prints = self._prints_at.get(claim.path, [])
        others = self._on[claim.path] if prints else self._claims.on([claim.path])
        later = [other for other in others if other.by >= claim.by]
        passed_as = {own.blobs.partition("..")[2] for own in later if own.by == claim.by}
        for then, one in product(passed_as, prints):
            now = blobs_of(one.file).partition("..")[2]
            if now == then or chain(f"{then}..{now}", later, self._claims.counts):
                return False
        made = {need[:2] for one in prints for need in one.needs()}
        lost = {need for need in split_needs(claim.needs) if need[:2] not in made}
        # What is not in this diff may have been published already.
        for revision in {one.file.new_revision for one in prints or self.prints}:
            content = lost and self.prints[0].sources.read(revision, claim.path)
            lost = unmet(lost, FileOutline(claim.path, content or b""))
        return any(not self._undone(need, later) for need in lost)

    def _undone(self, need: Need, later: Iterable[Claim]) -> bool:
        """Whether a later pass was given for taking it back."""
        return any(
            other.key == need.key and other.gained * need.gained < 0 and self._claims.counts(claim)
            for claim in later
            for other in split_needs(claim.needs)
        )


def owed_part(change: "Change", debt: Owed) -> "Change | None":
    if not change.added and not change.removed:
        return change if debt.entry else None
    added = tuple(line for line in change.added if line in debt.added)
    removed = tuple(line for line in change.removed if line in debt.removed)
    if not added and not removed:
        return None
    if (added, removed) == (change.added, change.removed):
        return change
    lines = (min(added), max(added)) if added else change.lines
    return change._replace(added=added, removed=removed, lines=lines)


def extent(change: "Change") -> Owed:
    entry = not change.added and not change.removed
    return Owed(frozenset(change.added), frozenset(change.removed), entry)

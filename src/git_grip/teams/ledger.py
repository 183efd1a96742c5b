"""The receipts as claims on files, with a note of which were used or turned down."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from git_grip.errors import GripError
from git_grip.git.repository import Repository
from git_grip.quiz.gate.blobs import blobs_of
from git_grip.quiz.gate.fingerprint import Fingerprint, entry_tokens, join, join_needs, split
from git_grip.store.passes import Claim
from git_grip.store.upgrade import first_release_tokens
from git_grip.teams.policy import Policy
from git_grip.teams.receipt import Receipt, SignedReceipt, path_of

MAX_JUDGED = 2000  # each may cost a run of ssh-keygen
DROPPED = "part of the change that it was given for is gone"


@dataclass
class JudgedReceipt:
    """A receipt that bears on the range."""

    receipt: Receipt
    objection: str
    counted: set[str] = field(default_factory=set)  # paths
    shortfall: str = ""  # why it does not count for some other path
    dropped: bool = False

    @property
    def rejection(self) -> str:
        return (
            self.objection
            or self.shortfall
            or (DROPPED if self.dropped and not self.counted else "")
        )


class Ledger:
    def __init__(self, stored: Iterable[SignedReceipt], policy: Policy) -> None:
        self._policy = policy
        distinct = {(one.body, one.signature): one for one in stored}
        self._stored = sorted(distinct.values(), key=lambda one: one.receipt.at)
        self._uses: dict[int, JudgedReceipt] = {}
        self._next_number = len(self._stored)
        self._on: defaultdict[str, list[Claim]] = defaultdict(list)
        self._by: defaultdict[int, list[Claim]] = defaultdict(list)
        self._credited: defaultdict[str, set[Claim]] = defaultdict(set)
        for number, one in enumerate(self._stored):
            self._add(_claims(number, one.receipt))

    @property
    def judged(self) -> list[JudgedReceipt]:
        return [use for use in self._uses.values() if use.counted or use.rejection]

    def on(self, paths: Sequence[str]) -> list[Claim]:
        return [claim for path in paths for claim in self._on.get(path, ())]

    def by(self, number: int) -> list[Claim]:
        return self._by[number]

    def counts(self, claim: Claim) -> bool:
        if claim.by >= len(self._stored):
            return True
        use = self._use(claim.by)
        shortfall = "" if use.objection else self._policy.shortfall(use.receipt, claim)
        use.shortfall = shortfall or use.shortfall
        return not (use.objection or shortfall)

    def is_skip(self, claim: Claim) -> bool:
        return claim.by < len(self._stored) and self._stored[claim.by].receipt.outcome == "skip"

    def credit(self, path: str, claims: Iterable[Claim]) -> None:
        """Note that these covered some of the file."""
        for claim in claims:
            if claim.by in self._uses:
                self._uses[claim.by].counted.add(path)
                self._credited[path].add(claim)

    def passes_credited(self, *paths: str) -> list[Claim]:
        return [c for path in paths for c in self._credited[path] if not self.is_skip(c)]

    def note_dropped(self, numbers: Iterable[int]) -> None:
        for use in filter(None, map(self._uses.get, numbers)):
            use.dropped = True

    def carry(self, prints: Iterable[Fingerprint]) -> None:
        """Take a change that was covered commit by commit as one pass."""
        number = self._next_number = self._next_number + 1
        self._add(
            Claim(
                number, one.file.path, blobs_of(one.file), join(one.tokens), join_needs(one.needs())
            )
            for one in prints
        )

    def adopt_first_release(self, repo: Repository, prints: Iterable[Fingerprint]) -> None:
        """A receipt of grip 1.0 covers a file as it is in the commit that the receipt sits on."""
        for file in (one.file for one in prints if one.file.hunks):
            for claim in self.on([file.path]):
                stored = self._stored[claim.by] if claim.by < len(self._stored) else None
                if (
                    stored
                    and stored.receipt.needs is None
                    and first_release_tokens(file).union(entry_tokens(file)) <= split(claim.tokens)
                    and repo.ask("rev-parse", f"{stored.commit}:{file.path}") == file.new_blob
                ):
                    self._add([claim._replace(blobs=blobs_of(file), tokens=b"")])

    def _add(self, claims: Iterable[Claim]) -> None:
        for claim in claims:
            self._on[claim.path].append(claim)
            self._by[claim.by].append(claim)

    def _use(self, number: int) -> JudgedReceipt:
        if number not in self._uses:
            if len(self._uses) == MAX_JUDGED:
                raise GripError(f"Over {MAX_JUDGED:,} receipts bear on this range. Narrow it.")
            stored = self._stored[number]
            self._uses[number] = JudgedReceipt(stored.receipt, self._policy.objection(stored))
        return self._uses[number]


class PassesOnly(NamedTuple):
    """The ledger without its skips."""

    ledger: Ledger

    def on(self, paths: Sequence[str]) -> list[Claim]:
        return [claim for claim in self.ledger.on(paths) if not self.ledger.is_skip(claim)]

    def by(self, number: int) -> list[Claim]:
        return self.ledger.by(number)

    def counts(self, claim: Claim) -> bool:
        return self.ledger.counts(claim)


def _claims(number: int, receipt: Receipt) -> Iterator[Claim]:
    for key, tokens in receipt.files.items():
        claim = Claim(
            number,
            path_of(key),
            "",
            tokens,
            (receipt.needs or {}).get(key, b""),
            receipt.asked.get(key, b""),
            receipt.score,
            receipt.strength,
            receipt.unplantable,
        )
        yield claim
        # Each further claim adds only a pair of contents, so that a long list of them costs little.
        for blobs in receipt.blobs.get(key, ()):
            yield claim._replace(blobs=blobs, tokens=b"", needs=b"")

"""From the local records to receipts that speak of the pushed changes and nothing else.

Tokens are plain hashes, and a pass may cover a line that was amended away since, such as a
password. So a receipt holds only hashes that can be computed from the pushed commits.
"""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime

from git_grip.diff import FileDiff
from git_grip.git.listing import list_files
from git_grip.git.outgoing import Span, Work
from git_grip.quiz.gate.blobs import blobs_of
from git_grip.quiz.gate.coverage import Coverage
from git_grip.quiz.gate.fingerprint import (
    Fingerprint,
    Need,
    fingerprints,
    join,
    join_needs,
    split,
    split_needs,
)
from git_grip.quiz.gate.passed import LocalPasses
from git_grip.quiz.gate.reading import read_listed
from git_grip.quiz.workspace import Workspace
from git_grip.store import records
from git_grip.store.passes import Claim, Terms
from git_grip.store.records import UNPLANTABLE, Record
from git_grip.teams.receipt import Receipt, file_key

_MAX_COMMITS = 50

_Bearing = list[tuple[Claim, Fingerprint]]


class _EveryRecord(LocalPasses):
    """Passes of any kind, and skips. Which of them count is for `grip verify` to say."""

    @property
    def terms(self) -> Terms:
        return super().terms._replace(fake=True, relayed=True, skips=True)

    def counts(self, claim: Claim) -> bool:
        return True


def receipts_for(workspace: Workspace, work: Work) -> dict[Record, Receipt]:
    """One for each pass or skip that says something more than the better ones before it."""
    found = records.find(workspace.database, "pass", "skip", since=workspace.terms.since)
    prints = fingerprints(workspace.repo, list(_pushed_files(workspace, work))) if found else []
    coverage = Coverage(prints, _EveryRecord(workspace, prints))
    bearing: defaultdict[int, _Bearing] = defaultdict(list)
    for one in prints:
        for claim in coverage.standing(one.file):
            bearing[claim.by].append((claim, one))
    author = workspace.repo.run("var", "GIT_COMMITTER_IDENT").decode(errors="replace")
    email = author.partition("<")[2].partition(">")[0]

    receipts = {}
    said: set[tuple[str, str, bytes]] = set()
    for record in sorted(found, key=lambda r: (r.provider == "fake", r.outcome == "skip", -r.id)):
        receipt = _receipt(record, email, bearing[record.id])
        says = {
            (what, path, token)
            for what, tokens in (("covered", receipt.files), ("asked", receipt.asked))
            for path in tokens
            for token in split(tokens[path])
        }
        if not says <= said:
            receipts[record] = receipt
            said |= says
    return receipts


def _pushed_files(workspace: Workspace, work: Work) -> Iterator[FileDiff]:
    config = workspace.config._replace(exclude=(), paths=())  # the base may exclude less
    seen: set[tuple[str, str]] = set()
    for old, new in dict.fromkeys(view for span in work.spans for view in _views(span)):
        listed = {(f.path, blobs_of(f)): f for f in list_files(workspace.repo, old, new)}
        fresh = [file for key, file in listed.items() if key not in seen]
        seen.update(listed)
        yield from read_listed(workspace.repo, fresh, config)


def _views(span: Span) -> Iterator[tuple[str, str]]:
    """A quiz may have been on the whole span, on one commit, or on the span as it once stood."""
    yield span.old, span.new
    if span.straight:
        steps = zip(span.commits, [*span.commits[1:], span.old], strict=False)
        for commit, parent in list(steps)[:_MAX_COMMITS]:
            yield parent, commit
            yield span.old, commit


def _receipt(record: Record, email: str, bearing: _Bearing) -> Receipt:
    tokens: defaultdict[str, set[bytes]] = defaultdict(set)
    asked: defaultdict[str, set[bytes]] = defaultdict(set)
    needs: defaultdict[str, set[Need]] = defaultdict(set)
    blobs: defaultdict[str, set[str]] = defaultdict(set)
    for claim, one in bearing:
        key = file_key(one.file.path)
        whole = bool(claim.tokens) and claim.blobs == blobs_of(one.file)
        if shared := one.tokens if whole else one.tokens & split(claim.tokens):
            tokens[key] |= shared
            asked[key] |= shared & split(claim.asked)
            pushed = {need.key for need in one.needs()}
            needs[key] |= {need for need in split_needs(claim.needs) if need.key in pushed}
            blobs[key] |= {claim.blobs} if whole else set()
    return Receipt(
        version=1,
        outcome="pass" if record.outcome == "pass" else "skip",
        by=email,
        at=datetime.fromtimestamp(record.at, UTC),  # exact, since it puts receipts in order
        score=record.score,
        engine=record.provider,
        channel=record.channel,
        strength=record.strength,
        attempt=record.attempt,
        author=record.author,
        unplantable=record.reason == UNPLANTABLE,
        files={key: join(tokens[key]) for key in sorted(tokens)},
        blobs={key: sorted(found) for key, found in blobs.items() if found},
        asked={key: join(found) for key, found in asked.items() if found},
        needs={key: join_needs(found) for key, found in needs.items() if found},
    )

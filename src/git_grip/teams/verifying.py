"""Which changes of a range a receipt covers, by the gate's own fingerprints and classification."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from git_grip.analysis.changes import Change, Section
from git_grip.analysis.sections import sections_of
from git_grip.config.settings import Config
from git_grip.diff import Diff
from git_grip.git.commits import list_commits
from git_grip.git.listing import list_files
from git_grip.git.repository import Repository
from git_grip.quiz.gate import material
from git_grip.quiz.gate.coverage import Coverage, extent, owed_part
from git_grip.quiz.gate.fingerprint import Fingerprint, Owed, fingerprints, split
from git_grip.quiz.gate.reading import read_listed
from git_grip.quiz.gate.wording import is_unread
from git_grip.store.passes import Claim
from git_grip.teams.ledger import Ledger, PassesOnly

Standing = Literal["unquizzed", "skipped", "passed", "trivial"]
UNCOVERED: tuple[Standing, ...] = ("unquizzed", "skipped")
_MAX_COMMITS_WALKED = 50


class Finding(NamedTuple):
    """A change. If it is uncovered, it holds only the lines that are."""

    status: Standing
    change: Change
    reason: str
    strength: str = ""  # of its pass: "full" or "weak"
    asked: tuple[int, ...] = ()  # the lines that a checked question was on

    @property
    def label(self) -> str:
        """What a reader is told became of it."""
        if self.status != "trivial":
            return self.reason if self.status == "passed" else self.status
        if is_unread(self.change):
            return "not read"
        return "chore" if self.change.kind == "chore" else "trivial"


class Part(NamedTuple):
    section: Section
    asked: bool  # about any of its changes
    passed: bool  # all of them
    weak: bool  # any of them


class Verifier:
    def __init__(self, repo: Repository, config: Config, ledger: Ledger) -> None:
        self._repo = repo
        self._config = config
        self._ledger = ledger

    def verify(self, base: str, tip: str) -> list[Finding]:
        """On all that `tip` has and `base` lacks."""
        prints = self._read(self._fork_point(base, tip), tip)
        findings = self._findings(prints)
        if _any_uncovered(findings) and self._walk(base, tip):
            return self._findings(prints)
        return findings

    def _walk(self, base: str, tip: str) -> bool:
        """Follow the branch as the hook met it, a push at a time, for as long as each is covered.

        Code that passed and was then reformatted matches no receipt, yet no quiz was ever owed.
        Says whether anything more is now known.
        """
        commits = list_commits(self._repo, "--first-parent", tip, f"^{base}")
        if len(commits) < 2:
            return False
        fork = settled = ""
        carried = False
        for commit in reversed(commits[:_MAX_COMMITS_WALKED]):
            if not fork or len(commit.parents) > 1:
                carried |= self._carry(fork, settled)
                fork = settled = self._fork_point(base, commit.id)
            if self._is_covered(self._read(settled, commit.id)):
                settled = commit.id
        return self._carry(fork, settled) or carried

    def _carry(self, fork: str, settled: str) -> bool:
        if settled != fork:
            self._ledger.carry(self._read(fork, settled))
        return settled != fork

    def _is_covered(self, prints: Sequence[Fingerprint]) -> bool:
        passed = Coverage(prints, PassesOnly(self._ledger))
        if not passed.is_complete():
            return not _any_uncovered(self._findings(prints))
        for one in prints:
            self._ledger.credit(one.file.path, passed.standing(one.file))
        return True

    def _findings(self, prints: Sequence[Fingerprint]) -> list[Finding]:
        diff = Diff("", tuple(one.file for one in prints))
        changes = material.build(self._repo, diff, self._config).plan.changes
        passed = Coverage(prints, PassesOnly(self._ledger))
        unpassed = unquizzed = self._owed_parts(passed, changes)
        if any(part and part.quizzed for part in unpassed):
            unquizzed = self._owed_parts(Coverage(prints, self._ledger), changes)
        findings = []
        for change, *parts in zip(changes, unpassed, unquizzed, strict=True):
            file = change.file
            if not change.quizzed:
                findings.append(Finding("trivial", change, change.reason))
            elif parts[0]:
                findings += _uncovered(parts[0], parts[1])
            elif claims := self._ledger.passes_credited(file.path, file.old_path):
                findings.append(_passed(change, passed.print_of(file), claims))
            else:
                findings.append(Finding("trivial", change, "no commit of it earned a quiz"))
        return findings

    def _owed_parts(self, coverage: Coverage, changes: Sequence[Change]) -> list[Change | None]:
        parts = coverage.owed_parts(changes)
        for path, file in {c.file.path: c.file for c in changes if c.quizzed}.items():
            self._ledger.credit(path, coverage.standing(file))
        self._ledger.note_dropped(coverage.broken)
        return parts

    def _read(self, old: str, new: str) -> list[Fingerprint]:
        files = read_listed(self._repo, list_files(self._repo, old, new), self._config)
        prints = fingerprints(self._repo, files)
        self._ledger.adopt_first_release(self._repo, prints)
        return prints

    def _fork_point(self, base: str, commit: str) -> str:
        return self._repo.ask("merge-base", base, commit) or base


def parts_of(findings: Sequence[Finding]) -> list[Part]:
    """Of all that needs a pass, riskiest first."""
    quizzed = [finding for finding in findings if finding.status != "trivial"]
    asked = {finding.change.section for finding in quizzed if finding.asked}
    owing = {finding.change.section for finding in quizzed if finding.status in UNCOVERED}
    weak = {finding.change.section for finding in quizzed if finding.strength == "weak"}
    changes = sorted((finding.change for finding in quizzed), key=lambda change: -change.risk)
    return [
        Part(section, section.name in asked, section.name not in owing, section.name in weak)
        for section in sections_of(changes)
    ]


def _passed(change: Change, one: Fingerprint, claims: Sequence[Claim]) -> Finding:
    """`claims` are those that cover the change's file."""
    tokens = {one.line_tokens[line]: line.new for line in one.lines_in(extent(change))}
    if asked := {tokens[token] for claim in claims for token in tokens.keys() & split(claim.asked)}:
        return Finding("passed", change, "asked about", "full", tuple(asked))
    in_full = set().union(*(split(claim.tokens) for claim in claims if claim.strength == "full"))
    bearing = [claim for claim in claims if tokens.keys() & split(claim.tokens)] or claims
    if (tokens and tokens.keys() <= in_full) or all(claim.strength == "full" for claim in bearing):
        return Finding("passed", change, "only included", "full")
    return Finding("passed", change, "not checked", "weak")


def _uncovered(unpassed: Change, unquizzed: Change | None) -> Iterator[Finding]:
    """`unquizzed` is the part that not even a skip covers."""
    whole, rest = extent(unpassed), extent(unquizzed) if unquizzed else Owed()
    if unquizzed:
        yield Finding("unquizzed", unquizzed, "no receipt covers it")
    skipped = Owed(whole.added - rest.added, whole.removed - rest.removed, not rest.entry)
    if part := owed_part(unpassed, skipped):
        yield Finding("skipped", part, "its quiz was skipped")


def _any_uncovered(findings: list[Finding]) -> bool:
    return any(finding.status in UNCOVERED for finding in findings)

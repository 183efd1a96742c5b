"""This clone's own passes: what they cover of a diff, and what a new one would record."""

import os
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from git_grip.diff import INDEX, FileDiff
from git_grip.git.authorship import copied_from
from git_grip.git.diffs import read_diff
from git_grip.git.outgoing import Work
from git_grip.git.published import made_on_a_remote
from git_grip.git.repository import Repository
from git_grip.quiz.gate.blobs import blobs_of
from git_grip.quiz.gate.coverage import Coverage, extent
from git_grip.quiz.gate.fingerprint import Fingerprint, fingerprints, join, join_needs, split
from git_grip.quiz.workspace import Workspace
from git_grip.store import passes
from git_grip.store.passes import Claim, Terms
from git_grip.store.records import FilePrint

if TYPE_CHECKING:
    from git_grip.analysis.changes import Plan

_PASSES_TO_FOLLOW = 20
_MAX_ORIGINALS = 50
_MAX_RENAME_CHECKS = 50


class LocalPasses:
    """A pass follows its lines to another of the files' paths, but only if its own is gone."""

    def __init__(self, workspace: Workspace, prints: Sequence[Fingerprint]) -> None:
        self._workspace = workspace
        self._moved_to: dict[str, str] = {}
        with workspace.despite_store_errors():
            self._moved_to = self._find_moves(prints)

    @property
    def terms(self) -> Terms:
        return self._workspace.terms

    def on(self, paths: Sequence[str]) -> list[Claim]:
        earlier = [old for old, new in self._moved_to.items() if new in paths]
        return self._moved(
            passes.claims_on(self._workspace.database, [*paths, *earlier], self.terms)
        )

    def by(self, number: int) -> list[Claim]:
        return self._moved(passes.claims_by(self._workspace.database, number, self.terms))

    def counts(self, claim: Claim) -> bool:
        return self._workspace.meets_the_bar(claim)

    def _moved(self, claims: Iterable[Claim]) -> list[Claim]:
        with self._workspace.despite_store_errors():
            return [c._replace(path=self._moved_to.get(c.path, c.path)) for c in claims]
        return []

    def _find_moves(self, prints: Sequence[Fingerprint]) -> dict[str, str]:
        database = self._workspace.database
        here = {path for one in prints for path in (one.file.path, one.file.old_path)}
        elsewhere = (
            set(passes.recently_passed_paths(database, self.terms, _PASSES_TO_FOLLOW)) - here
        )
        moves = {}
        for claim in passes.claims_on(database, list(elsewhere), self.terms):
            tokens = split(claim.tokens)
            for one in prints[:_MAX_RENAME_CHECKS]:
                mostly_same = len(tokens & one.tokens) * 2 > min(len(tokens), len(one.tokens))
                if mostly_same and claim.path not in one.sources.paths(one.file.new_revision):
                    moves[claim.path] = one.file.path
        return moves


def local_coverage(workspace: Workspace, files: Sequence[FileDiff]) -> Coverage:
    prints = fingerprints(workspace.repo, files)
    return Coverage(prints, LocalPasses(workspace, prints))


def grant_copies(repo: Repository, work: Work, coverage: Coverage) -> None:
    """Cover what is a copy of work that is published or a teammate's."""
    files, copies = [one.file for one in coverage.prints], []
    if work.own or work.spans[0].new == INDEX:
        copies = [coverage.print_of(file) for file in made_on_a_remote(repo, files)]
    if work.own:
        twins = [twin for twin in copied_from(repo, work.own) if twin.parents]
        spans = list(dict.fromkeys((twin.parents[0], twin.id) for twin in twins))
        copies += fingerprints(repo, read_diff(repo, spans[:_MAX_ORIGINALS], "").files)
    for copy in copies:
        coverage.granted[copy.file.path] |= copy.tokens


def file_prints(
    coverage: Coverage, plan: "Plan", squashed: Sequence[Fingerprint]
) -> tuple[FilePrint, ...]:
    """`squashed` is the work with the commits that passed before, so that a squash passes too."""
    cut: defaultdict[str, list[str]] = defaultdict(list)
    needed: defaultdict[str, list[bytes]] = defaultdict(list)
    askable: defaultdict[Fingerprint, list[tuple[int, bytes]]] = defaultdict(list)
    for change in plan.cut:
        if change.file.content != "unread":
            cut[change.file.path].append("{}-{}".format(*change.lines))
    for change in (*plan.targets, *plan.cut):
        one = coverage.print_of(change.file)
        if not change.file.hunks:  # there may be thousands, past the limits
            needed[change.file.path] += one.entry_tokens
            continue
        part = extent(change)
        needed[change.file.path] += (need.key for need in one.needs(part))
        for line in one.lines_in(part):  # a removed line may lie just past its change's last
            askable[one].append((min(line.new, change.lines[1]), one.line_tokens[line]))

    def described(one: Fingerprint) -> FilePrint:
        path = one.file.path
        keys = coverage.needed_keys(path).union(needed.get(path, ()))
        return FilePrint(
            os.fsencode(path),
            blobs_of(one.file),
            join(one.tokens if one.file.hunks else one.entry_tokens),
            cut="all" if one.file.content == "unread" else ",".join(cut[path]),
            needs=join_needs(need for need in one.needs() if need.key in keys) if keys else b"",
            askable=tuple(askable.get(one, ())),
        )

    distinct = {(one.file.path, blobs_of(one.file)): one for one in (*squashed, *coverage.prints)}
    return tuple(map(described, distinct.values()))

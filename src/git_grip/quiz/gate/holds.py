"""Holds: work that its author stopped, and that has neither changed nor passed since."""

import os
from collections.abc import Sequence
from functools import cache

from git_grip.diff import INDEX
from git_grip.git import scopes
from git_grip.quiz.gate.assess import assess
from git_grip.quiz.workspace import Workspace
from git_grip.store import passes, records
from git_grip.store.records import FilePrint, Record, Scope


def standing_holds(workspace: Workspace, only_at: str = "") -> list[tuple[Record, Scope]]:
    """Those on one commit, or else on HEAD, the index or another branch. Oldest first."""
    repo = workspace.repo

    @cache
    def unpushed() -> set[tuple[bytes, bytes]]:
        """A rebase may change a file's content, but not what its change needs."""
        files = assess(workspace, scopes.unpushed(repo, only_at or "HEAD")).scope.files
        return {(file.path, file.needs) for file in files if file.needs}

    standing = {}
    for record in records.find(workspace.database, "hold"):
        scope = records.scope_of(workspace.database, record)
        files = [file for file in scope.files if file.needs] or scope.files
        tips = {new for _, new in scope.spans}
        branches = (repo.ask("rev-parse", "--branches") or "").split()
        places = [only_at] if only_at else ["HEAD", *tips.intersection([INDEX, *branches])]
        if not _passed_since(workspace, record, files) and all(
            _content(file.blobs) in _contents_at(workspace, places, file)
            or (file.path, file.needs) in unpushed()
            for file in files
        ):
            standing[record.reason] = record, scope
    return list(standing.values())


def _passed_since(workspace: Workspace, hold: Record, files: Sequence[FilePrint]) -> bool:
    paths = [os.fsdecode(file.path) for file in files]
    claims = passes.claims_on(workspace.database, paths, workspace.terms)
    passed = {
        (os.fsencode(claim.path), mark)
        for claim in claims
        if claim.by > hold.id
        for mark in (claim.blobs and _content(claim.blobs), claim.needs or None)
    }
    return all({(f.path, _content(f.blobs)), (f.path, f.needs)} & passed for f in files)


def _content(blobs: str) -> str:
    """The id of the new side; empty for a deleted file."""
    return blobs.rpartition(":")[2]


def _contents_at(workspace: Workspace, revisions: Sequence[str], file: FilePrint) -> set[str]:
    names = (f"{revision or ':0'}:{os.fsdecode(file.path)}" for revision in revisions)
    return {workspace.repo.ask("rev-parse", "-q", "--verify", name) or "" for name in names}

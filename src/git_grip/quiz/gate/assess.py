"""Is a quiz owed, and on what? The cheap ways to say no come first, and import little."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple

from git_grip.diff import FileDiff
from git_grip.git.listing import list_files
from git_grip.git.outgoing import Span, Work
from git_grip.quiz.gate.blobs import blobs_of, passed_whole
from git_grip.quiz.workspace import Workspace
from git_grip.store.records import Scope

if TYPE_CHECKING:
    from git_grip.analysis.changes import Material

Status = Literal["empty", "passed", "trivial", "owed"]
_MAX_COMMITS_WALKED = 50


class Verdict(NamedTuple):
    status: Status
    message: str
    scope: Scope = Scope()  # what a record of this would hold
    material: "Material | None" = None  # for "trivial" and "owed"
    notes: tuple[str, ...] = ()  # on what was left out


EMPTY = Verdict("empty", "nothing to quiz")
PASSED = Verdict("passed", "already passed")


def assess(workspace: Workspace, work: Work, *, force: bool = False) -> Verdict:
    """`force` asks about trivial changes too. The workspace is left with this work's settings."""
    work = work._replace(notes=(*work.notes, *workspace.settle_on(work)))
    repo = workspace.repo
    passed = workspace.passed_commits(work.commits)
    spans = [span for span in work.spans if not _is_covered(span, passed)]
    if work.spans and not spans:
        return PASSED
    whole = {span: list_files(repo, span.old, span.new) for span in spans}
    listed = _distinct(list(whole.values()))
    if not listed:
        return PASSED if len(spans) < len(work.spans) else EMPTY._replace(notes=work.notes)
    if passed_whole(workspace, listed):
        return PASSED
    remaining = _distinct(
        [_after_passes(workspace, span, passed, files) for span, files in whole.items() if files]
    )
    if not remaining:
        return PASSED

    from git_grip.quiz.gate.examine import (
        examine,  # loads the parsers, which a passed push can spare
    )

    found = examine(workspace, work._replace(spans=tuple(spans)), listed, remaining, force)
    if found is None:
        return PASSED._replace(message="already passed, or already published")
    status: Status = "owed" if found.material.plan.questions else "trivial"
    return Verdict(status, found.summary, found.scope, found.material, found.notes)


def _is_covered(span: Span, passed: Mapping[str, bool]) -> bool:
    """A commit inside a pass may hold lines that a later one undid, and the quiz never saw."""
    whole = bool(span.commits) and passed.keys() >= set(span.commits)
    return whole and (span.inner or passed[span.commits[0]])


def _after_passes(
    workspace: Workspace, span: Span, passed: Mapping[str, bool], files: list[FileDiff]
) -> list[FileDiff]:
    """The span's files since its last passed commit, so that undoing a passed line shows too."""
    if not span.straight:
        return files
    base = parent = span.old
    walked = 0
    for commit in reversed(span.commits):
        if commit not in passed:
            # It may have passed while staged, before it had an id.
            walked += 1
            if len(span.commits) == 1 or walked > _MAX_COMMITS_WALKED:
                break
            step = list_files(workspace.repo, parent, commit)
            if not passed_whole(workspace, step):
                break
        if passed.get(commit, True):
            base = commit
        parent = commit
    return files if base == span.old else list_files(workspace.repo, base, span.new)


def _distinct(groups: list[list[FileDiff]]) -> list[FileDiff]:
    """A change that two pushed refs share counts once."""
    if len(groups) == 1:
        return groups[0]
    return list({(f.path, blobs_of(f)): f for files in groups for f in files}.values())

"""The gate's slow half: read the diff, take away what passed, and plan the rest."""

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from git_grip.diff import INDEX, Diff, FileDiff
from git_grip.git.diffs import reveal
from git_grip.git.listing import list_files
from git_grip.git.outgoing import Work
from git_grip.git.published import made_on_a_remote
from git_grip.quiz import fingerprint, legacy
from git_grip.quiz.blobs import blobs_of, passed_whole
from git_grip.quiz.coverage import owed_in, vouched_for
from git_grip.quiz.fingerprint import Owed
from git_grip.quiz.gate import PASSED, Verdict
from git_grip.quiz.reading import read_listed
from git_grip.quiz.workspace import Workspace
from git_grip.store.records import FilePrint, Scope

if TYPE_CHECKING:
    from git_grip.analysis.changes import Change
    from git_grip.engines.base import Material


def examine(
    workspace: Workspace, work: Work, whole: list[FileDiff], remaining: list[FileDiff], force: bool
) -> Verdict:
    """`whole` lists all the work, and `remaining` what came after its last passed commit."""
    repo, config = workspace.repo, workspace.config
    files = reveal(repo, read_listed(repo, remaining, config), work.spans[-1].old)
    known = vouched_for(workspace, files, work.own)
    debts = {
        id(file): owed_in(file, known)
        for file in files
        if known.get(file.path) or known.get(file.old_path)
    }
    is_new_work = work.own or work.spans[0].new == INDEX
    published = made_on_a_remote(repo, files) if is_new_work else []
    debts |= {id(file): Owed() for file in (*passed_whole(workspace, files), *published)}
    if debts and not any(any(debts.get(id(f)) or owed_in(f, known)) for f in files):
        return PASSED._replace(message="already passed, or already published")
    if legacy.has_pass(workspace, work, files):
        return PASSED

    from git_grip.quiz import material, wording

    built = material.build(
        repo,
        Diff(work.description, files, work.commits),
        config,
        owed_part=lambda change: owed_part(change, debts.get(id(change.file))),
        force=force,
    )
    # Both views are recorded, so that the pass holds whether or not the commits are squashed.
    recorded = files if whole == remaining else (*files, *read_listed(repo, whole, config))
    scope = Scope(
        work.description,
        tuple((span.old, span.new) for span in work.spans),
        work.commits,
        _prints(recorded, built.plan.cut),
        sum(1 for file in files for _ in file.changed_lines()),
        workspace.terms.exclusions,
    )
    notes = (*work.notes, *wording.left_out(built.plan))
    if built.plan.questions:
        return Verdict("owed", wording.owed(built.plan), scope, built, notes)
    return Verdict("trivial", wording.trivial(built.plan), scope, built, notes)


def passed_material(workspace: Workspace, work: Work) -> "Material":
    """The classified changes of work that is wholly covered, which the gate never reads."""
    from git_grip.quiz import material

    repo, config = workspace.repo, workspace.config
    listed = [file for span in work.spans for file in list_files(repo, span.old, span.new)]
    diff = Diff(work.description, read_listed(repo, listed, config))
    return material.build(repo, diff, config, owed_part=lambda _: None)


def owed_part(change: "Change", debt: Owed | None) -> "Change | None":
    from msgspec.structs import replace

    if debt is None:
        return change
    if not change.added and not change.removed:
        return change if debt.entry else None
    added = tuple(line for line in change.added if line in debt.added)
    removed = tuple(line for line in change.removed if line in debt.removed)
    if not added and not removed:
        return None
    lines = (min(added), max(added)) if added else change.lines
    return replace(change, added=added, removed=removed, lines=lines)


def _prints(files: Sequence[FileDiff], cut: Sequence["Change"]) -> tuple[FilePrint, ...]:
    cut_lines: dict[str, list[str]] = {}
    for change in cut:
        cut_lines.setdefault(change.file.path, []).append("{}-{}".format(*change.lines))
    distinct = {(file.path, blobs_of(file)): file for file in files}
    return tuple(
        FilePrint(
            os.fsencode(path),
            blobs,
            fingerprint.tokens(file),
            cut="all" if file.content == "unread" else ",".join(cut_lines.get(path, ())),
        )
        for (path, blobs), file in distinct.items()
    )

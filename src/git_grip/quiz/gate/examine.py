"""The gate's slow half: read the diff, take away what passed, and plan the rest."""

from collections.abc import Sequence
from typing import NamedTuple

from git_grip.analysis.changes import Change, Material
from git_grip.diff import Diff, FileDiff
from git_grip.git.diffs import reveal
from git_grip.git.listing import list_files
from git_grip.git.outgoing import Work
from git_grip.quiz.gate import material, wording
from git_grip.quiz.gate.fingerprint import fingerprints
from git_grip.quiz.gate.passed import file_prints, grant_copies, local_coverage
from git_grip.quiz.gate.reading import read_listed
from git_grip.quiz.workspace import Workspace
from git_grip.store.records import Scope


class Findings(NamedTuple):
    material: Material
    scope: Scope
    summary: str
    notes: tuple[str, ...]


def examine(
    workspace: Workspace, work: Work, whole: list[FileDiff], remaining: list[FileDiff], force: bool
) -> Findings | None:
    """None if nothing is left once what passed or was published is taken away.

    `whole` lists all the work, and `remaining` what came after its last passed commit.
    """
    repo, config = workspace.repo, workspace.config
    files = reveal(repo, read_listed(repo, remaining, config), work.spans[-1].old)
    coverage = local_coverage(workspace, files)
    if coverage.is_complete():
        return None

    def owed_parts(changes: Sequence[Change]) -> Sequence[Change | None]:
        if force or any(change.quizzed for change in changes):
            grant_copies(repo, work, coverage)
        return coverage.owed_parts(changes)

    built = material.build(
        repo,
        Diff(work.description, files, work.commits),
        config,
        owed_parts=owed_parts,
        force=force,
        sources=coverage.prints[0].sources,  # so that the files are fetched once
    )
    if not built.plan.questions and coverage.is_complete():
        return None
    squashed = () if whole == remaining else read_listed(repo, whole, config)
    scope = Scope(
        work.description,
        tuple((span.old, span.new) for span in work.spans),
        work.commits,
        file_prints(coverage, built.plan, fingerprints(repo, squashed)),
        sum(1 for file in files for _ in file.changed_lines()),
        workspace.terms.exclusions,
    )
    summary = wording.owed(built.plan) if built.plan.questions else wording.trivial(built.plan)
    return Findings(built, scope, summary, (*work.notes, *wording.left_out(built.plan)))


def passed_material(workspace: Workspace, work: Work) -> Material:
    """The classified changes of work that is wholly covered, which the gate never reads."""
    repo, config = workspace.repo, workspace.config
    listed = [file for span in work.spans for file in list_files(repo, span.old, span.new)]
    diff = Diff(work.description, read_listed(repo, listed, config))
    return material.build(repo, diff, config, owed_parts=lambda changes: [None] * len(changes))

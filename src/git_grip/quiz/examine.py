"""The gate's slow half: read the diff, take away what passed, and plan the rest."""

from typing import TYPE_CHECKING

from git_grip.diff import Diff, FileDiff
from git_grip.git.diffs import reveal
from git_grip.git.listing import list_files
from git_grip.git.outgoing import Work
from git_grip.quiz.fingerprint import fingerprints
from git_grip.quiz.gate import PASSED, Verdict
from git_grip.quiz.passed import file_prints, local_coverage
from git_grip.quiz.reading import read_listed
from git_grip.quiz.workspace import Workspace
from git_grip.store.records import Scope

if TYPE_CHECKING:
    from git_grip.engines.base import Material


def examine(
    workspace: Workspace, work: Work, whole: list[FileDiff], remaining: list[FileDiff], force: bool
) -> Verdict:
    """`whole` lists all the work, and `remaining` what came after its last passed commit."""
    repo, config = workspace.repo, workspace.config
    files = reveal(repo, read_listed(repo, remaining, config), work.spans[-1].old)
    coverage = local_coverage(workspace, work, files)
    if coverage.is_complete():
        return PASSED._replace(message="already passed, or already published")

    from git_grip.quiz import material, wording

    built = material.build(
        repo,
        Diff(work.description, files, work.commits),
        config,
        owed_parts=coverage.owed_parts,
        force=force,
    )
    squashed = () if whole == remaining else read_listed(repo, whole, config)
    scope = Scope(
        work.description,
        tuple((span.old, span.new) for span in work.spans),
        work.commits,
        file_prints(coverage, built.plan, fingerprints(repo, squashed)),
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
    return material.build(repo, diff, config, owed_parts=lambda changes: [None] * len(changes))

"""Running the proofs over a diff, each only if there is something for it to show."""

from collections import defaultdict

from git_grip.analysis.compare.edits import TYPO, FormEdit, Label
from git_grip.analysis.compare.typos import only_typos
from git_grip.analysis.labels import FilePair
from git_grip.analysis.proofs.imports import prove_imports
from git_grip.analysis.proofs.pairing import possible_moves
from git_grip.analysis.proofs.project import Project
from git_grip.analysis.proofs.sites import sites_in
from git_grip.diff import Diff, FileDiff, Sources


def prove(diff: Diff, comparisons: list[FilePair], sources: Sources) -> dict[str, Label]:
    """Excuse the edits that can be excused, and give a verdict on each moved file, by path."""
    by_revisions: dict[tuple[str, str], list[FileDiff]] = defaultdict(list)
    for file in diff.files:
        by_revisions[file.old_revision, file.new_revision].append(file)
    verdicts = {}
    for files in by_revisions.values():
        own = set(map(id, files))
        project = Project(files, [c for c in comparisons if id(c.file) in own], sources)
        _prove_edits(project)
        if relocated := [f for f in files if f.status == "renamed" and f.content == "text"]:
            from git_grip.analysis.proofs.relocations import prove_relocations

            verdicts.update(prove_relocations(project, relocated))
    return verdicts


def _prove_edits(project: Project) -> None:
    """Most diffs hold no move and no rename, so those proofs are imported only when needed."""
    if moves := possible_moves(project.comparisons):
        from git_grip.analysis.proofs.moves import prove_moves

        moves = prove_moves(project, moves)
    edits = [edit for comparison in project.comparisons for edit in comparison.edits]
    if sites := list(sites_in(project, edits)):
        from git_grip.analysis.proofs.renames import prove_renames

        prove_renames(project, sites)
    for comparison in project.comparisons:
        prove_imports(project, comparison, moves)
    for edit in edits:
        _prove_typo(edit)


def _prove_typo(edit: FormEdit) -> None:
    if edit.old and edit.new and edit.old.kind == edit.new.kind == "words":
        old, new = ((form.text or "").split("\n") for form in (edit.old, edit.new))
        if only_typos(old, new):
            edit.label = TYPO

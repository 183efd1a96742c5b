"""Excusing the definitions that can be shown only to have moved."""

from git_grip.analysis.compare.edits import Label, edits_between
from git_grip.analysis.compare.forms import Form
from git_grip.analysis.proofs.move_checks import check_across, check_order
from git_grip.analysis.proofs.pairing import CodeMove
from git_grip.analysis.proofs.project import Project, UnshownError


def prove_moves(project: Project, moves: list[CodeMove]) -> list[CodeMove]:
    """Replace each move that can be shown by the edits inside it, and return those across files."""
    project.expect(move.name for move in moves if move.is_across)
    # One move may rest on another, so a failure means checking the rest again.
    while True:
        project.moved = {
            (m.source.old.path, m.name): m.target.new.path for m in moves if m.is_across
        }
        verdicts = [(move, _verdict(project, move)) for move in moves]
        shown = [move for move, published in verdicts if published is not None]
        if len(shown) == len(moves):
            break
        moves = shown
    for move, published in verdicts:
        _excuse(move, bool(published))
    return [move for move in moves if move.is_across]


def _verdict(project: Project, move: CodeMove) -> bool | None:
    """Whether the move unpublishes a name; None if it cannot be shown to be only a move."""
    same_parent = move.out.parents == move.into.parents
    if move.old.kind != _arrival(move).kind or not (move.is_across or same_parent):
        return None
    try:
        if move.is_across:
            return check_across(project, move)
        check_order(move.old, move.new, move.out.parents)
        return False
    except UnshownError as error:
        move.out.label = move.into.label = Label(None, str(error))
        return None


def _arrival(move: CodeMove) -> Form:
    """The new form, without an `export` that it needed to leave its file."""
    first, *rest = move.new.children
    gained = move.is_across and move.old.kind != move.new.kind and len(rest) == 1
    return rest[0] if gained and move.target.new.names.has("visibility", first.node) else move.new


def _excuse(move: CodeMove, published: bool) -> None:
    where = (
        f"from {move.source.old.path} to {move.target.new.path}"
        if move.is_across
        else "within its file"
    )
    note = ", and others may import it from where it was" if published else ""
    reason = f"`{move.name.strip()}` moved {where}{note}"
    for comparison, edit in ((move.source, move.out), (move.target, move.into)):
        edit.label = Label("move", reason, published and edit is move.into)
        comparison.edits.remove(edit)
        comparison.moved.append(edit)
    for edit in edits_between(move.old, _arrival(move)):
        opens_up = not edit.old and move.target.new.names.has("visibility", edit.form.node)
        if not (opens_up and move.is_across):
            (move.target if edit.new else move.source).edits.append(edit)

"""Excusing the changes to imports that formatting, a rename or a move brings with it."""

import posixpath
import re
from collections import defaultdict
from itertools import pairwise

from git_grip.analysis.changes import Kind
from git_grip.analysis.compare.edits import FORMATTING, FormEdit, Label
from git_grip.analysis.compare.forms import Form
from git_grip.analysis.document import text_of
from git_grip.analysis.labels import FilePair
from git_grip.analysis.proofs.bindings import Binding, bindings_of
from git_grip.analysis.proofs.pairing import CodeMove
from git_grip.analysis.proofs.project import Project

_MOST_BINDINGS = 500  # that changed in one file


def prove_imports(project: Project, comparison: FilePair, moves: list[CodeMove]) -> None:
    moves = [move for move in moves if comparison in (move.source, move.target)]
    groups: dict[tuple[Form, Form], list[FormEdit]] = defaultdict(list)
    for edit in comparison.edits:
        if edit.form.is_import:
            groups[edit.parents].append(edit)
        elif _is_preamble_of_move(comparison, edit, moves) or _follows_file(project, edit):
            edit.label = Label("move", "it follows a move")
    for parents, edits in groups.items():
        on_both_sides = len({bool(edit.old) for edit in edits}) == 2
        if (on_both_sides or moves or project.relocated) and _keeps_order(*parents):
            _excuse(project, comparison, edits, moves)


def _excuse(
    project: Project, comparison: FilePair, edits: list[FormEdit], moves: list[CodeMove]
) -> None:
    removed = {binding for edit in edits if edit.old for binding in _bindings(edit.old)}
    added = {binding for edit in edits if edit.new for binding in _bindings(edit.new)}
    gone, come = removed - added, added - removed
    if len(gone) + len(come) > _MOST_BINDINGS:
        return
    pairs = [(a, b) for a in gone for b in come if _follows(project, comparison, a, b)]
    explained = (removed & added).union(*pairs)
    explained |= {old for old in gone if _left_with(project, comparison, old, moves)}
    explained |= {new for new in come if _came_with(project, comparison, new, moves)}
    kind: Kind = "move" if project.moved or project.relocated else "rename"
    label = Label(kind, f"imports follow the {kind}") if gone or come else FORMATTING
    for edit in edits:
        if explained.issuperset(_bindings(edit.form)):
            edit.label = label


def _bindings(form: Form) -> list[Binding]:
    prefixes = form.children[:-1] if form.kind == "attributed" else []
    extra = {text_of(prefix.node) for prefix in prefixes}
    extra |= {part.text or "" for part in form.walk() if part.kind in ("directive", "error")}
    found = bindings_of(form.reader.document, form.node)
    return [binding._replace(flags=binding.flags | extra) for binding in found]


def _keeps_order(old: Form, new: Form) -> bool:
    """Where imports run or are pasted in, those on both sides must stay in order and in place."""
    language = new.reader.document.language
    if not language.scripted and language.reach != "program":
        return True
    before, after = _load_order(old), _load_order(new)
    common = before.keys() & after.keys()
    if any(before[module] != after[module] for module in common):
        return False
    if [m for m in before if m in common] == [m for m in after if m in common]:
        return True
    return language.reach == "program" and _is_sorted(new)  # as clang-format leaves includes


def _load_order(parent: Form) -> dict[object, int]:
    """Each module, in order, with the number of plain statements that run before it."""
    order: dict[object, int] = {}
    statements = 0
    for form in parent.children:
        if form.is_import:
            for binding in _bindings(form):
                order.setdefault(binding.module, statements)
        elif not _is_inert(form):
            statements += 1
    return order


def _is_inert(form: Form) -> bool:
    """Whether it is a definition that runs nothing, as `x = f()` would."""
    first_line = text_of(form.node).partition("\n")[0]
    return bool(form.name) and not re.match(r"[\w :]+= *(await |new )?[\w.]+\(", first_line)


def _is_sorted(parent: Form) -> bool:
    """Whether each unbroken run of includes is in order, bar a file's own header at its top."""
    includes = [form for form in parent.children if form.is_import]
    own = posixpath.splitext(posixpath.basename(parent.reader.document.path))[0]
    return all(
        text_of(first.node) <= text_of(second.node) or own in text_of(first.node)
        for first, second in pairwise(includes)
        if second.lines.start == first.lines.stop
    )


def _follows(project: Project, comparison: FilePair, old: Binding, new: Binding) -> bool:
    if not project.same_import(old, new):
        return False
    if old.name == new.name:
        return True
    before, after = project.scopes(comparison.old), project.scopes(comparison.new)
    if after.uses_at_top(old.name) or before.uses_at_top(new.name):
        return False
    # An alias that nothing uses is there for other files, which must have followed it.
    is_alias = old.name != (old.member or old.module[-1])
    return (old.name, new.name) in project.renamed or not is_alias


def _left_with(project: Project, comparison: FilePair, old: Binding, moves: list[CodeMove]) -> bool:
    """Whether only code that moved out needed the import, or what it imported moved in."""
    scopes = project.scopes(comparison.old)
    for move in moves:
        if move.target is comparison:
            if old.member == old.name == move.name and old.is_from(move.source.old.path):
                return True
        elif not old.name:
            if not comparison.new.root.named_child_count:
                return True
        elif old.name in scopes.free_names(move.old.node):
            return not project.scopes(comparison.new).variables(old.name)
    return False


def _came_with(project: Project, comparison: FilePair, new: Binding, moves: list[CodeMove]) -> bool:
    """Whether code that moved in needs the import, or it brings back what moved out."""
    taken = project.scopes(comparison.old).variables(new.name)
    for move in moves:
        if move.source is comparison:
            is_it = new.member == new.name == move.name and new.is_from(move.target.new.path)
            if is_it or ("mod" in new.flags and new.is_module(move.target.new.path)):
                return True
        elif not new.name:
            if new in project.imports(move.source.old):
                return True
        elif not taken and new.name in project.scopes(move.source.old).free_names(move.old.node):
            return True
    return _was_a_neighbour(project, comparison, new)


def _was_a_neighbour(project: Project, comparison: FilePair, new: Binding) -> bool:
    """A class of the same package needed no import until one of the two files moved."""
    if comparison.new.language.reach != "folder":
        return False
    folder = posixpath.dirname(comparison.old.path)
    was = f"{folder}/{new.member}{posixpath.splitext(comparison.old.path)[1]}"
    parted = was in project.relocated or comparison.old.path in project.relocated
    return parted and new.is_module(project.new_path(was))


def _is_preamble_of_move(comparison: FilePair, edit: FormEdit, moves: list[CodeMove]) -> bool:
    """A package line that comes or goes with a file, or changes with its folder."""
    if comparison.file.status != "renamed":
        is_preamble = edit.form.reader.document.form.has("preamble", edit.form.node)
        return is_preamble and bool(moves) and comparison.file.status != "modified"
    line = comparison.new.form.around("preamble", edit.parents[1].node)
    package = "/".join(re.findall(r"\w+", text_of(line))[1:]) if line else ""
    return bool(package) and f"/{posixpath.dirname(comparison.new.path)}".endswith(f"/{package}")


def _follows_file(project: Project, edit: FormEdit) -> bool:
    """A path given to `require` or `import()` that still leads to the same file."""
    if not (project.relocated and edit.old and edit.new):
        return False
    old, new = ((form.reader.document.path, text_of(form.node)) for form in (edit.old, edit.new))
    is_path = edit.new.reader.document.names.has("specifier", edit.new.node)
    return is_path and project.same_target(old, new)

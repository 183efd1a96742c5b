"""What must hold for a definition to mean the same in another place."""

import posixpath
import re
from functools import lru_cache

from git_grip.analysis.compare.forms import Form
from git_grip.analysis.document import Document, name_of, text_of
from git_grip.analysis.paths import kind_of
from git_grip.analysis.proofs import conventions
from git_grip.analysis.proofs.pairing import CodeMove
from git_grip.analysis.proofs.project import Project, UnshownError, in_reach
from git_grip.analysis.proofs.publishing import is_private, is_published

_MOST_SIBLINGS = 500


def check_across(project: Project, move: CodeMove) -> bool:
    """Raise unless the move is harmless here. True if it takes away a published name."""
    source, target, definition = move.source.old, move.target.new, move.old.definition
    at_top = move.out.parents[0].kind == move.into.parents[1].kind == "file"
    if source.language.name == "markdown" and move.old.digest == move.new.digest:
        return False
    if not at_top or not definition or not source.names.has("portable", definition):
        raise UnshownError("")
    if (
        _setting(source) != _setting(target)
        or conventions.is_registered(source, definition)
        or conventions.is_special_name(move.name, source.path)
        or re.search(conventions.LOCATION, text_of(move.old.node))
    ):
        raise UnshownError(f"`{move.name}` may act differently in {target.path}")
    if _is_taken(project, move):
        raise UnshownError(f"{target.path} already had a `{move.name}`")
    for name in project.scopes(source).free_names(move.old.node) - {move.name}:
        if not _means_the_same(project, move, name):
            raise UnshownError(f"`{name}` may not mean the same in {target.path}")
    _check_users(project, move)
    if source.language.scripted and _import_each_other(project, move.source.new, target):
        raise UnshownError(f"{source.path} and {target.path} now import each other")
    still_there = in_reach(target, source.path) or _passes_on(project, move)
    declared = name_of(definition)
    return not still_there and is_published(project, source, declared, declared)


def _setting(document: Document) -> tuple[object, ...]:
    """What a file's place and preamble decide for all the code in it."""
    folder = posixpath.dirname(document.path) if document.language.reach == "folder" else ""
    preamble = sorted(" ".join(text_of(node).split()) for node in document.form["preamble"])
    routed = conventions.is_loaded_by_path(document.path)
    return kind_of(document.path), conventions.platform_of(document.path), routed, folder, preamble


def _is_taken(project: Project, move: CodeMove) -> bool:
    """Whether the name already meant something else in the file that it moved to."""
    name, before = move.name, move.target.old
    if project.scopes(before).defines(name) or project.imported(move.target.new, name):
        return True
    was_this = in_reach(move.source.old, before.path) or project.imported(before, name)
    return not was_this and project.scopes(before).uses_at_top(name)


def _means_the_same(project: Project, move: CodeMove, name: str) -> bool:
    source, target = move.source.old, move.target.new
    was, now = project.imported(source, name), project.imported(target, name)
    declared, declared_here = (project.scopes(side).defines(name) for side in (source, target))
    if any(text_of(node) == name for node in source.names["outer"]):
        return False
    if declared:
        home = project.moved.get((source.path, name), move.source.new.path)
        if home == target.path:
            return not now
        if declared_here or is_private(source, declared):
            return False
        is_imported = all(b.is_from(home) and b.member == name for b in now)
        return is_imported if now else in_reach(target, home)
    if was and declared_here:
        return all(b.is_from(target.path) and b.member == name for b in was)
    if was or now:
        return bool(was and now) and all(any(project.same_import(a, b) for a in was) for b in now)
    if declared_here:
        return in_reach(source, target.path) and not is_private(target, declared_here)
    return all(b in project.imports(target) for b in project.imports(source) if b.is_open)


def _passes_on(project: Project, move: CodeMove) -> bool:
    """Whether the name can still be imported from the file that it left."""
    return any(
        binding.is_from(move.target.new.path)
        and (not move.source.new.language.exports or {"export", "pub"} & binding.flags)
        for binding in project.imported(move.source.new, move.name)
    )


def _check_users(project: Project, move: CodeMove) -> None:
    for path in project.mentions(move.name):
        if kind_of(path) == "prose" or path == move.target.new.path:
            continue
        user = project.document(path)
        if user is None or project.scopes(user).strings_with(move.name):
            raise UnshownError(f"`{move.name}` is named in a string or setting in {path}")
        if project.scopes(user).uses(move.name) and _is_left_behind(project, move, user):
            raise UnshownError(f"{path} can no longer reach `{move.name}`")


def _is_left_behind(project: Project, move: CodeMove, user: Document) -> bool:
    name, source, target = move.name, move.source.new, move.target.new
    scopes, declaration = project.scopes(user), project.scopes(target).defines(name)
    if in_reach(target, user.path):
        is_hidden = declaration is not None and is_private(target, declaration)
        return is_hidden and not scopes.defines(name)
    if any(binding.is_from(target.path) for binding in project.imported(user, name)):
        marks = (form for form in move.new.walk() if target.names.has("visibility", form.node))
        return target.language.exports and next(marks, None) is None
    if user is source:
        return scopes.uses_at_top(name)
    is_qualified = any(map(scopes.is_member, scopes.uses(name)))
    return not _passes_on(project, move) and any(
        (binding.is_from(source.path) and binding.member in (name, "*", ""))
        or (is_qualified and binding.is_module(source.path))
        for binding in project.imports(user)
    )


def _import_each_other(project: Project, one: Document, other: Document) -> bool:
    return all(
        any(binding.is_from(there.path) for binding in project.imports(here))
        for here, there in ((one, other), (other, one))
    )


def check_order(old: Form, new: Form, parents: tuple[Form, Form]) -> None:
    before, after = (parent.children for parent in parents)
    if not _is_movable(old) or len(before) > _MOST_SIBLINGS:
        raise UnshownError("")
    were_ahead = set(map(_identity, before[: before.index(old)]))
    are_ahead = set(map(_identity, after[: after.index(new)]))
    crossed = (were_ahead ^ are_ahead).intersection(map(_identity, after))
    defined = {form.name for form in before if _is_movable(form)}
    others = (f for f in before if f is not old and (_identity(f) in crossed or f.name == old.name))
    if any(_depend(old, other, defined) for other in others):
        raise UnshownError(f"the order in which `{old.name}` is defined may matter")


def _identity(form: Form) -> object:
    return form.name or form.digest


def _is_movable(form: Form) -> bool:
    return bool(form.definition and form.reader.document.names.has("movable", form.definition))


def _depend(moved: Form, other: Form, defined: set[str]) -> bool:
    document = moved.reader.document
    if document.names.has("barrier", other.node):
        return True
    if not document.language.scripted:
        return moved.name == other.name and conventions.is_special_name(moved.name, document.path)
    mine, theirs = _loaded(moved), _loaded(other)
    if moved.name in theirs or other.name in mine:
        return True
    if moved.definition and other.definition and _is_movable(other):
        definitions = moved.definition, other.definition
        return all(conventions.is_registered(document, node) for node in definitions)
    # A statement that runs anything defined here may reach the definition that moved.
    return not theirs.isdisjoint(mine | defined)


@lru_cache(maxsize=4096)
def _loaded(form: Form) -> frozenset[str]:
    """The names that a form uses as its file loads, so not those in its functions' bodies."""
    if form.kind == "name":
        return frozenset([form.text or ""])
    is_function = form.reader.document.names.has("function", form.node)
    body = form.node.child_by_field_name("body") if is_function else None
    return frozenset().union(*(_loaded(child) for child in form.children if child.node != body))

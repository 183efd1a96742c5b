"""Showing that a variable or parameter was renamed throughout its scope."""

import re

from tree_sitter import Node

from git_grip.analysis.document import name_of, text_of
from git_grip.analysis.proofs import conventions
from git_grip.analysis.proofs.declarations import has_foreign_base
from git_grip.analysis.proofs.project import Project, UnshownError
from git_grip.analysis.proofs.publishing import is_published
from git_grip.analysis.proofs.scopes import Scopes, ancestors, contains, descendants
from git_grip.analysis.proofs.sites import NameSwap, NameUse


def check_local(project: Project, sites: list[NameSwap]) -> bool:
    """Raise unless the rename is whole and harmless. True if it is of something published."""
    first = sites[0].old.scopes.declaration(sites[0].old.scope, sites[0].old.name)
    declaration = next((site for site in sites if site.old.node == first), None)
    if declaration is None:
        raise UnshownError("")
    old, new = declaration.old, declaration.new
    before, after = old.scope, new.scope
    if any(site.new.place != "local" or site.new.scope != after for site in sites):
        raise UnshownError(f"`{new.name}` already means something else here")
    if _reaching(old.scopes, before, new.name):
        raise UnshownError(f"the new name `{new.name}` was already in use here")
    outer = [
        n
        for n in _reaching(old.scopes, before, old.name)
        if old.scopes.scope_of(n, old.name) != before
    ]
    left = _reaching(new.scopes, after, old.name)
    if len(left) != len(outer) or any(new.scopes.scope_of(n, old.name) == after for n in left):
        raise UnshownError(f"a use of `{old.name}` was not renamed")
    is_dynamic = old.document.names.has("dynamic", before)
    if is_dynamic and (new.scopes.uses_at_top(old.name) or old.scopes.uses_at_top(new.name)):
        raise UnshownError(f"a function that is called from here may read `{old.name}`")
    if not new.scopes.declares(new.node) or _is_spelled_out(declaration, sites):
        raise UnshownError(f"the name `{old.name}` is itself used as data")
    function = old.document.names.around("function", old.node)
    body = function.child_by_field_name("body") if function else None
    is_parameter = function and body and old.node.end_byte <= body.start_byte
    return bool(function and is_parameter and _check_parameter(project, declaration, function))


def callee_of(use: NameUse) -> str:
    """The name by which the function around a parameter is called."""
    names = (text_of(name_of(node)) for node in use.holders)
    return next((name for name in names if not name.startswith("__")), "")


def _reaching(scopes: Scopes, scope: Node, name: str) -> list[Node]:
    """Uses of a name within the scope that no inner scope accounts for."""
    return [n for n in scopes.variables(name, scope) if contains(scopes.scope_of(n, name), scope)]


def _is_spelled_out(declaration: NameSwap, sites: list[NameSwap]) -> bool:
    old, new = declaration.old, declaration.new
    captures = old.document.names
    if any(site.is_fixed for site in sites) or re.search(
        conventions.REFLECTION, text_of(old.scope)
    ):
        return True
    return any(
        captures.has("macro", node)
        or (
            contains(old.scope, node) and re.search(rf"([$@]|^){re.escape(name)}\b(?![-./:])", text)
        )
        for name in (old.name, new.name)
        for node, text in old.scopes.strings_with(name)
    )


def _check_parameter(project: Project, declaration: NameSwap, function: Node) -> bool:
    old = declaration.old
    document = old.document
    parameter = ancestors(old.node)[0]
    annotated = any(document.names.has("annotation", n) for n in descendants(parameter))
    if annotated or (
        document.form.has("definition", function) and conventions.is_registered(document, function)
    ):
        raise UnshownError(f"a framework may go by the name `{old.name}`")
    if not old.has("parameter") or old.name in ("self", "cls"):
        return False
    callee = callee_of(old)
    if not document.language.traced:
        raise UnshownError(f"a caller may pass `{old.name}` by name")
    if callee.startswith(("test", "pytest_")) or has_foreign_base(project, old):
        raise UnshownError(f"a framework may go by the name `{old.name}`")
    is_named = document.form.has("definition", function)
    for path in project.mentions(callee) if is_named else [declaration.new.path]:
        user = project.document(path)
        if user and user.language == document.language:
            _check_callers(project.scopes(user), callee if is_named else None, declaration)
    return is_named and is_published(project, document, name_of(function), old.owner)


def _check_callers(scopes: Scopes, callee: str | None, declaration: NameSwap) -> None:
    name, captures = declaration.old.name, scopes.document.names
    for node in scopes.uses(name):
        if captures.has("keyword", node) and _may_call(scopes, node, callee):
            raise UnshownError(f"{scopes.document.path} still passes `{name}` by name")
    if any(text.strip("'\"") == name for _, text in scopes.strings_with(name)):
        raise UnshownError(f"`{name}` is named in a string in {scopes.document.path}")


def _may_call(scopes: Scopes, keyword: Node, callee: str | None) -> bool:
    """A keyword may reach a function through `partial`, `super()` or `cls`, too."""
    words = set(re.findall(r"\w+", text_of(ancestors(keyword)[2])))
    return callee is None or not words.isdisjoint((callee, "super", "cls"))

"""The places where one name stands in for another, which may add up to a rename."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import NamedTuple

from tree_sitter import Node

from git_grip.analysis.compare.edits import FormEdit
from git_grip.analysis.compare.forms import Form
from git_grip.analysis.document import Document, name_of, text_of
from git_grip.analysis.proofs.project import Project
from git_grip.analysis.proofs.scopes import Reach, Scopes, ancestors, placeholders

_NEAR = 5000  # characters


class NameUse(NamedTuple):
    scopes: Scopes
    node: Node
    name: str
    place: Reach

    @property
    def document(self) -> Document:
        return self.scopes.document

    @property
    def path(self) -> str:
        return self.scopes.document.path

    @property
    def scope(self) -> Node:
        return self.scopes.scope_of(self.node, self.name)

    @property
    def holders(self) -> list[Node]:
        """The definitions around it, innermost first."""
        return [n for n in ancestors(self.node) if self.document.form.has("definition", n)]

    @property
    def owner(self) -> Node:
        """The name of the outermost definition around it."""
        return name_of(self.holders[-1]) if self.holders else self.node

    @property
    def is_shadowed(self) -> bool:
        """Whether a scope nearer than its own declares the name, as in `let x = x + 1`."""
        nearer = takewhile(self.scope.__ne__, ancestors(self.node))
        return self.place != "member" and any(self.scopes.declaration(s, self.name) for s in nearer)

    def has(self, capture: str) -> bool:
        return self.scopes.document.names.has(capture, self.node)


class NameSwap(NamedTuple):
    old: NameUse
    new: NameUse
    edit: FormEdit

    @property
    def names(self) -> tuple[str, str]:
        return self.old.name, self.new.name

    @property
    def is_declaration(self) -> bool:
        return self.edit.form.kind != "key" and self.old.scopes.declares(self.old.node)

    @property
    def is_fixed(self) -> bool:
        """Whether the name here is data, or is not one that the queries know how to follow."""
        return any(
            use.document.names.around("fixed", use.node)
            or not any(map(use.has, ("variable", "member", "keyword", "template")))
            for use in (self.old, self.new)
        )


def sites_in(project: Project, edits: Iterable[FormEdit]) -> Iterator[NameSwap]:
    found = [
        (edit, edit.old, edit.new, names)
        for edit in edits
        if edit.old and edit.new and edit.old.kind == edit.new.kind
        for names in _names(edit.old, edit.new)
    ]
    counts = Counter(names for *_, names in found)
    for edit, old, new, (before, after) in found:
        # Most single replacements are of one existing name by another, and need no scopes built.
        is_single = old.kind == "name" and counts[before, after] == 1
        if not (is_single and (_is_near(new, before) or _is_near(old, after))):
            yield NameSwap(_use(project, old, before), _use(project, new, after), edit)


def _is_near(form: Form, name: str) -> bool:
    """Whether the definition around a form also has this name."""
    document = form.reader.document
    around = document.form.around("definition", form.node) or form.node.parent or form.node
    return re.search(rf"(?<![\w.]){re.escape(name)}\b", text_of(around)[:_NEAR]) is not None


def _names(old: Form, new: Form) -> list[tuple[str, str]]:
    before, after = old.text or "", new.text or ""
    is_listed = old.kind == "string" and _is_captured(old, "listed")
    if old.kind in ("name", "key") or is_listed:
        return [(before.removeprefix(":"), after.removeprefix(":"))]
    if old.kind == "verbatim" and _is_captured(old, "template"):
        was, now = placeholders(before), placeholders(after)
        if was[::2] == now[::2]:
            return [(a, b) for a, b in zip(was[1::2], now[1::2], strict=True) if a != b]
    return []


def _is_captured(form: Form, capture: str) -> bool:
    return form.reader.document.names_with(capture).has(capture, form.node)


def _use(project: Project, form: Form, name: str) -> NameUse:
    scopes = project.scopes(form.reader.document)
    place = "member" if form.kind == "key" else scopes.place(form.node, name)
    return NameUse(scopes, form.node, name, place)

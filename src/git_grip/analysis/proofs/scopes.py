"""Which declaration each name in a document stands for."""

import re
from bisect import bisect_left
from collections import defaultdict
from functools import cache, cached_property
from itertools import product
from operator import attrgetter
from typing import Literal

from tree_sitter import Node

from git_grip.analysis.document import Document, name_of, text_of

Reach = Literal["local", "member", "top"]
_PLACEHOLDER = r"(?<!\{)\{(\w+)(?=[:}])|(?<=[:.])(\w+)\$"
_start = attrgetter("start_byte")
_DECLARING = ("binding", "hoisted", "declared", "global")
_STRINGS = (
    *("string", "verbatim", "quoted", "flowing", "indented", "dedented", "margined"),
    *("key", "tokens", "markup"),
)


class Scopes:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._captures = captures = document.names
        self._uses: dict[str, list[Node]] = defaultdict(list)
        self._declarations = cache(self._find_declarations)
        for node in {*captures["variable"], *captures["member"], *captures["keyword"]}:
            self._uses[text_of(node).strip("'\"")].append(node)
        for node in captures["template"]:
            for name in filter(None, placeholders(text_of(node))[1::2]):
                self._uses[name].append(node)
        for nodes in self._uses.values():
            nodes.sort(key=_start)

    def uses(self, name: str) -> list[Node]:
        return self._uses.get(name, [])

    def variables(self, name: str, within: Node | None = None) -> list[Node]:
        found = self.uses(name)
        if within is not None:
            first, last = (bisect_left(found, byte, key=_start) for byte in within.byte_range)
            found = found[first:last]
        return [node for node in found if not self.is_member(node)]

    def uses_at_top(self, name: str) -> bool:
        """Whether some variable of this name is declared at the top level, or nowhere."""
        return any(self.place(node, name) == "top" for node in self.variables(name))

    def free_names(self, within: Node) -> set[str]:
        """The names that a definition takes from outside itself."""
        nodes = (n for n in descendants(within) if self._captures.has("variable", n))
        variables = (node for node in nodes if not self.is_member(node))
        return {text_of(n) for n in variables if self.place(n, text_of(n)) == "top"}

    def is_member(self, node: Node) -> bool:
        has = self._captures.has
        roles = ("member", "keyword", "field", "method")
        return any(has(role, node) for role in roles) and not has("value", node)

    def declares(self, node: Node) -> bool:
        return any(self._captures.has(role, node) for role in (*_DECLARING, "field", "method"))

    def declaration(self, scope: Node, name: str) -> Node | None:
        return self._declarations(name).get(scope.id)

    def defines(self, name: str) -> Node | None:
        return self.declaration(self.document.root, name)

    def place(self, node: Node, name: str) -> Reach:
        if self.is_member(node):
            return "member"
        scope = self.scope_of(node, name)
        if scope == self.document.root:
            return "top"
        return "member" if self._captures.has("class", scope) else "local"

    def scope_of(self, node: Node, name: str) -> Node:
        """The scope that declares a variable; the root if none does."""
        if self._captures.has("declared", node):
            return self._home(node, "declared")
        in_function = False
        for scope in ancestors(node):
            declaration = self.declaration(scope, name)
            hidden = in_function and self._captures.has("class", scope)
            if declaration and hidden and not self.document.language.implicit_self:
                continue
            if declaration and (hidden or self._sees(node, declaration)):
                return scope
            in_function = in_function or self._captures.has("function", scope)
        return self.document.root

    @cached_property
    def strings(self) -> list[tuple[Node, str]]:
        """The text of each literal outside comments and imports, without its interpolations."""
        form, found = self.document.form, []
        literals = [node for role in _STRINGS for node in form[role]]
        for node in (*literals, *self._captures["mention"]):
            if form.around("comment", node) or form.around("import", node):
                continue
            if not self._captures.has("variable", node) and not self._captures.has("member", node):
                text = text_of(node)
                for hole in (child for child in node.children if form.has("hole", child)):
                    text = text.replace(text_of(hole), " ", 1)
                found.append((node, text))
        return found

    def strings_with(self, name: str) -> list[tuple[Node, str]]:
        first_word = next(iter(re.findall(r"\w+", name)), "")
        return [found for found in self._strings_by_word.get(first_word, ()) if name in found[1]]

    @cached_property
    def _strings_by_word(self) -> dict[str, list[tuple[Node, str]]]:
        index = defaultdict(list)
        for found in self.strings:
            for word in set(re.findall(r"\w+", found[1])):
                index[word].append(found)
        return index

    def _find_declarations(self, name: str) -> dict[int, Node]:
        """The first declaration of a name in each scope that has one, by the scope's id."""
        roles = (*_DECLARING, "field") if self.document.language.implicit_self else _DECLARING
        found: dict[int, Node] = {}
        for node, role in product(self.uses(name), roles):
            if self._captures.has(role, node):
                found.setdefault(self._home(node, role).id, node)
        for node in self.uses(name):
            if self._captures.has("outer", node):
                found.pop(self._home(node, "binding").id, None)
        return found

    def _sees(self, node: Node, declaration: Node) -> bool:
        """In `x := x + 1`, and often before it, `x` is some outer one."""
        if node == declaration or self._captures.has("declared", declaration):
            return True
        has = self._captures.has
        for statement in ancestors(declaration)[:3]:
            if self._captures.has("arm", statement):  # its value comes after its pattern
                break
            value = statement.child_by_field_name("value") or statement.child_by_field_name("right")
            value = value or next((n for n in statement.children if has("initial", n)), None)
            if value and not contains(value, declaration):
                if contains(value, node) and not self._captures.has("function", value):
                    return False
                break
        is_scripted = self.document.language.scripted and not has("ordered", declaration)
        in_any_order = is_scripted or has("hoisted", declaration)
        return in_any_order or node.start_byte > declaration.start_byte

    def _home(self, node: Node, role: str) -> Node:
        if role == "global":
            return self.document.root
        start = node.parent
        if role == "declared":
            definition = self.document.form.around("definition", node)
            owner = definition if definition and name_of(definition) == node else node.parent
            start = owner.parent if owner else None
        kinds = ("function",) if role == "hoisted" else ("scope", "class")
        while start is not None and not any(self._captures.has(kind, start) for kind in kinds):
            start = start.parent
        return start or self.document.root


def placeholders(template: str) -> list[str]:
    """A format string split so that every second piece is the name of a variable."""
    pieces, position = [], 0
    for match in re.finditer(_PLACEHOLDER, template):
        start, end = match.span(match.lastindex or 0)
        pieces += [template[position:start], template[start:end]]
        position = end
    return [*pieces, template[position:]]


def ancestors(node: Node) -> list[Node]:
    found = []
    while (parent := node.parent) is not None:
        found.append(node := parent)
    return found


def descendants(node: Node) -> list[Node]:
    found = [node]
    for each in found:
        found += each.children
    return found


def contains(outer: Node, inner: Node) -> bool:
    return outer.start_byte <= inner.start_byte and inner.end_byte <= outer.end_byte

"""One side of a file, parsed, with what its language's queries say about each node."""

import os
import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache

from tree_sitter import Node, Query, QueryCursor, Tree

from git_grip.analysis.languages import Language, language_named, language_of, language_of_script
from git_grip.analysis.syntax import MOST_KEPT, grammar, parse, parse_part

_QUERIES = os.path.join(os.path.dirname(__file__), "languages")
_NAME_FIELDS = ("name", "key", "declarator", "left", "type")
_MOST_PARTS = 2000  # of a file; those after it are compared as text


class Captures:
    """The nodes that one section of a query file captured, by capture name."""

    def __init__(self, nodes: dict[str, list[Node]]) -> None:
        self.nodes = nodes
        self._ids: dict[str, set[int]] = {}

    def __getitem__(self, name: str) -> list[Node]:
        return self.nodes.get(name, [])

    def has(self, name: str, node: Node) -> bool:
        if name not in self._ids:
            self._ids[name] = {found.id for found in self[name]}
        return node.id in self._ids[name]

    def around(self, name: str, node: Node | None) -> Node | None:
        """The node itself or its nearest ancestor with this capture."""
        while node is not None and not self.has(name, node):
            node = node.parent
        return node


class Document:
    def __init__(self, path: str, language: Language, source: bytes, root: Node) -> None:
        self.path = path
        self.language = language
        self.source = source
        self.root = root
        self._few: dict[str, Captures] = {}

    @cached_property
    def form(self) -> Captures:
        return self._captures("form")

    @cached_property
    def names(self) -> Captures:
        return self._captures("names")

    def names_with(self, prefix: str) -> Captures:
        """Only the captures of `names` that start so, which are far quicker to compile."""
        if prefix not in self._few:
            self._few[prefix] = self._captures("names", prefix)
        return self._few[prefix]

    @cached_property
    def embedded(self) -> dict[int, Node]:
        """The root of the code in another language that a node holds, by the node's id."""
        return {
            node.id: tree.root_node
            for node, language, tree in self._parts
            if tree and _is_reliable(language, tree)
        }

    @cached_property
    def errors(self) -> int:
        """How many syntax errors the file has, with those of the code embedded in it."""
        trees = (tree for *_, tree in self._parts)
        return _errors(self.root) + sum(_errors(tree.root_node) if tree else 1 for tree in trees)

    def title(self, definition: Node) -> str:
        """What a definition is called: its `@title` captures, or else its name."""
        parts = self._titles.get(definition.id)
        return ".".join(parts) if parts else text_of(name_of(definition))

    def symbols(self, lines: Iterable[int]) -> dict[int, str]:
        """The dotted name of the innermost definition around each line; empty if it has none."""
        numbers = sorted(lines)
        symbols = dict.fromkeys(numbers, "")
        enclosing: list[tuple[int, str]] = []
        for node in sorted(self.form["definition"], key=lambda n: (n.start_byte, -n.end_byte)):
            span = lines_of(self.unit(node))
            inside = numbers[bisect_left(numbers, span.start) : bisect_left(numbers, span.stop)]
            if not inside:
                continue
            while enclosing and enclosing[-1][0] <= node.start_byte:
                enclosing.pop()
            name = self.title(node).strip("\"'# \n").partition("\n")[0][:80]
            dotted = f"{enclosing[-1][1]}.{name}" if enclosing else name
            enclosing.append((node.end_byte, dotted))
            symbols.update(dict.fromkeys(inside, dotted))
        return symbols

    def unit(self, definition: Node) -> Node:
        """A definition with its decorators, `export` and the like."""
        while wrapper := self._wrappers.get(definition.id):
            definition = wrapper
        return definition

    @cached_property
    def _wrappers(self) -> dict[int, Node]:
        return {child.id: wrapper for wrapper in self.form["wrapper"] for child in wrapper.children}

    @cached_property
    def _titles(self) -> dict[int, list[str]]:
        titles = defaultdict(list)
        for node in sorted(set(self.form["title"]), key=lambda node: node.start_byte):
            if definition := self.form.around("definition", node):
                titles[definition.id].append(" ".join(text_of(node).strip("\"'").split()))
        return titles

    @cached_property
    def _parts(self) -> list[tuple[Node, Language, Tree | None]]:
        """`@code.NAME` holds that language, and `@code` the one that `@language` names."""
        query = self._query(self.language, "embeds")
        found: dict[Node, Language] = {}
        for _, match in QueryCursor(query).matches(self.root) if query else ():
            capture = next(name for name in match if name.startswith("code"))
            name = capture.partition(".")[2] or text_of(match["language"][0])
            if (language := language_named(name)) and len(found) < _MOST_PARTS:
                found[match[capture][0]] = language
        return [
            (node, language, parse_part(language, self.source, node.range))
            for node, language in found.items()
        ]

    def _captures(self, section: str, prefix: str = "") -> Captures:
        roots = defaultdict(list, {self.language: [self.root]})
        for node, language, _ in self._parts:
            if node.id in self.embedded:
                roots[language].append(self.embedded[node.id])
        captured: dict[str, list[Node]] = {}
        for language, trees in roots.items():
            if query := self._query(language, section, prefix):
                for root in trees:
                    for name, nodes in QueryCursor(query).captures(root).items():
                        captured.setdefault(name, []).extend(nodes)
        return Captures(captured)

    def _query(self, language: Language, section: str, prefix: str = "") -> Query | None:
        patterns = "\n".join(
            pattern
            for pattern in _patterns(language, section)
            if f"@{prefix}" in pattern and _applies(pattern, self.source)
        )
        return _compiled(language, patterns) if patterns else None


def read_document(path: str, source: bytes, like: Document | None = None) -> Document | None:
    """None unless the file is in a known language and its tree can be relied on.

    `like` is another version of the file, whose unchanged parts need not be parsed again.
    """
    language = language_of(path) or language_of_script(source)
    if language is None:
        return None
    if language.name != "shell":  # to a shell, a carriage return is part of the word
        source = source.removeprefix(b"\xef\xbb\xbf").replace(b"\r\n", b"\n")
    earlier = _ended(like.source[:-1]) if like and like.language == language else b""
    tree = parse(language, _ended(source), earlier)
    if tree is None or not _is_reliable(language, tree):
        return None
    return _document(path, language, source, tree)


@lru_cache(maxsize=MOST_KEPT)
def _document(path: str, language: Language, source: bytes, tree: Tree) -> Document:
    """The quiz reads the files that were just compared, and need not query them again."""
    return Document(path, language, source + b"\n", tree.root_node)


def _is_reliable(language: Language, tree: Tree) -> bool:
    return not (tree.root_node.is_error or (language.layout and tree.root_node.has_error))


def _errors(node: Node) -> int:
    inner = sum(_errors(child) for child in node.children if child.has_error)
    return inner + (node.is_error or node.is_missing)


def _ended(source: bytes) -> bytes:
    return source if source.endswith(b"\n") or not source else source + b"\n"


def text_of(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def lines_of(node: Node) -> range:
    first, (last, column) = node.start_point[0], node.end_point
    return range(first + 1, max(last + bool(column), first + 1) + 1)


def name_of(definition: Node) -> Node:
    """The node that names a definition, however deep its grammar keeps it."""
    node = definition
    while node.named_child_count and not node.type.endswith(("key", "string", "scalar", "inline")):
        named = (node.child_by_field_name(field) for field in _NAME_FIELDS)
        parts = (part for part in node.named_children if not _is_marker(part))
        inner = next(filter(None, named), None) or next(parts, None)
        if inner is None:
            break
        node = inner
    return node


def _is_marker(node: Node) -> bool:
    return node.is_extra or node.type.startswith("keyword") or node.type.endswith("marker")


@cache
def _patterns(language: Language, section: str) -> list[str]:
    patterns = []
    for name in language.queries:
        with open(os.path.join(_QUERIES, f"{name}.scm"), encoding="utf-8") as file:
            text = file.read().partition(f";;; {section}\n")[2].partition(";;; ")[0]
        # A pattern starts at the margin, and its further lines are indented.
        patterns += re.split(r"\n(?=\S)", text)
    return patterns


def _applies(pattern: str, source: bytes) -> bool:
    """A pattern may end with a condition on the whole file.

    `; needs` lists texts of which a match must hold one, and saves compiling a rare pattern.
    `; unless` gives a regular expression for files in which the pattern would be wrong.
    """
    if unless := pattern.partition("; unless ")[2].strip():
        return not re.search(unless.encode(), source)
    needed = pattern.partition("; needs ")[2].encode().split()
    return not needed or any(text in source for text in needed)


@cache
def _compiled(language: Language, patterns: str) -> Query | None:
    """Each pattern is slow to compile, so give only those that are wanted and may match."""
    loaded = grammar(language)
    return Query(loaded, patterns) if loaded else None

"""A syntax tree without what formatting can change. Built lazily, as it is compared."""

import re
from collections.abc import Iterator
from functools import cached_property

from tree_sitter import Node

from git_grip.analysis.compare.directives import obeyed_part, obeyed_whole
from git_grip.analysis.compare.spelling import HOLE, SPELLINGS, SURROUNDINGS, joined, page_text
from git_grip.analysis.document import Document, lines_of, text_of

# Of a node's several roles, the last counts.
_ROLES = (
    *(*SPELLINGS, "joined", "transparent", "optional", "prefix", "shorthand"),
    *("comment", "directive", "keep"),
)
_MOST_FORMS = 25_000  # for one side of a file, at about a kilobyte each
_CLOSERS = (")", "]", "}", ">", "|")
_BRACKETS = ("(", ")", "{", "}", ";")
_NAME_TYPE = re.compile(r"identifier|_name$|^word$")
_MARGINS = r"(?m)^[ \t]+(?=\*)|\s+$"
_BLANK = re.compile(rb"[ \t\n\f]*(?:\\\n[ \t\n\f]*)*")


class Form:
    """A token has `text` and no children. A literal has `text`, and its holes as children."""

    def __init__(self, reader: "Reader", node: Node, kind: str, text: str | None = None) -> None:
        self.reader = reader
        self.node = node
        self.kind = kind
        self.text = text
        self.start = node  # the first of its attributes, if it has any

    @cached_property
    def children(self) -> list["Form"]:
        return self.reader.children(self.node) if self.text is None else []

    @cached_property
    def digest(self) -> int:
        return hash((self.kind, self.text, *[child.digest for child in self.children]))

    @cached_property
    def shape(self) -> int:
        """The same for forms that differ only in their names."""
        text = None if self.kind in ("name", "key") else self.text
        return hash((self.kind, text, *[child.shape for child in self.children]))

    @cached_property
    def written(self) -> tuple[object, ...]:
        source = self.reader.document.source[self.start.start_byte : self.node.end_byte]
        return self.kind, self.text, source

    def is_copy_of(self, other: "Form") -> bool:
        """Whether it is the same to the byte and the column, so need not be walked."""
        aligned = self.start.start_point[1] == other.start.start_point[1]
        return aligned and self.written == other.written

    @cached_property
    def definition(self) -> Node | None:
        captures, node = self.reader.document.form, self.node
        while captures.has("wrapper", node):
            node = node.named_children[-1]
        return node if captures.has("definition", node) else None

    @cached_property
    def name(self) -> str:
        return self.reader.document.title(self.definition) if self.definition else ""

    @property
    def is_import(self) -> bool:
        return self.reader.document.form.has("import", self.node)

    @property
    def lines(self) -> range:
        return range(self.start.start_point[0] + 1, lines_of(self.node).stop)

    def walk(self) -> Iterator["Form"]:
        pending = [self]
        while pending:
            form = pending.pop()
            yield form
            pending.extend(reversed(form.children))


class Reader:
    """Turns a document's nodes into forms, as the `form` section of its queries directs."""

    def __init__(self, document: Document) -> None:
        self.document = document
        captures = document.form
        self._roles = {node.id: role for role in _ROLES for node in captures[role]}
        self._kinds = {
            node.id: name.removeprefix("as.")
            for name, nodes in captures.nodes.items()
            if name.startswith("as.")
            for node in nodes
        }
        self._obeyed = obeyed_whole(document)
        self._surroundings = {
            node.id: describe(document.source, node)
            for name, describe in SURROUNDINGS.items()
            for node in captures[name]
        }
        self.built = 0

    def root(self) -> Form:
        """Not kept here, since a cycle would hold every tree until the collector runs."""
        return Form(self, self.document.root, "file")

    def children(self, parent: Node) -> list[Form]:
        parent = self.document.embedded.get(parent.id, parent)
        pieces = list(self._pieces(parent)) if self.document.form.has("page", parent) else []
        if self.built + (len(pieces) or parent.child_count) > _MOST_FORMS:
            return [Form(self, parent, "verbatim", text_of(parent))]  # it must match to the byte
        if self.document.form.has("page", parent):
            return self._page(parent, pieces)
        forms: list[Form] = []
        prefixes: list[Form] = []
        position = parent.start_byte
        for node in parent.children:
            if node.start_byte > position:
                forms += self._gap(parent, position, node.start_byte)
            position = node.end_byte
            form = self._form(node)
            if form is None:
                continue
            if self._is_prefix(form):
                prefixes.append(form)
            else:
                forms.append(self._attach(prefixes, form) if prefixes else form)
                prefixes = []
        self.built += len(forms)
        forms += prefixes + self._gap(parent, position, parent.end_byte)
        return self._without_last_comma(parent, forms)

    def _page(self, root: Node, pieces: list[Node]) -> list[Form]:
        """HTML as a flat run of tags and the text between them.

        A browser sees the same run however the grammar guesses that unclosed tags nest.
        """
        has, source = self.document.form.has, self.document.source
        forms: list[Form] = []
        words: list[Node] = []
        text, position, previous = b"", root.start_byte, root
        for node in (*pieces, root):
            if has("text", node):
                words.append(node)
                continue
            form = None if node is root else self._form(node)
            text += source[position : node.end_byte if node is root else node.start_byte]
            position = node.end_byte
            if form is None and node is not root:  # a comment, with text on both sides
                continue
            if has("trim.after", previous):
                text = text.lstrip()
            if has("trim.before", node):
                text = text.rstrip()
            is_break = b"\n" in text and not text.strip()
            is_dropped = is_break and has("trim.break", previous) and has("trim.break", node)
            if not is_dropped and (shown := page_text(text.decode(errors="surrogateescape"))):
                forms.append(Form(self, words[-1] if words else node, "text", shown))
                forms[-1].start = words[0] if words else node
            forms += filter(None, [form])
            text, words, previous = b"", [], node
        self.built += len(forms)
        return forms

    def _pieces(self, parent: Node) -> Iterator[Node]:
        for node in parent.children:
            if self.document.form.has("page", node) and node.id not in self._roles:
                yield from self._pieces(node)
            else:
                yield node

    def _form(self, node: Node) -> Form | None:
        form = self._bare_form(node)
        if form and self._surroundings.get(node.id):
            form.kind += f" {self._surroundings[node.id]}"
        return form

    def _bare_form(self, node: Node) -> Form | None:
        role = self._roles.get(node.id)
        kind = self._kinds.get(node.id) or node.type
        if role == "optional":
            return None
        if node.id in self.document.embedded:
            return Form(self, node, "embedded")
        # A comment that is `@leading` is one only at the start of a line.
        if role == "directive" or (role == "comment" and self._surroundings.get(node.id) is False):
            return Form(self, node, "directive", _squeezed(text_of(node)))
        if role == "comment":
            if node.id in self._obeyed:  # the indentation inside it may count
                return Form(self, node, "directive", re.sub(_MARGINS, "", text_of(node)))
            obeyed = obeyed_part(text_of(node))
            return Form(self, node, "directive", _squeezed(obeyed)) if obeyed else None
        if role in SPELLINGS:
            return self._literal(node, role)
        if role == "shorthand":
            return self._spelled_out(node)
        if node.is_error or node.is_missing:
            return Form(self, node, "error", text_of(node))
        if kind.startswith("keyword_") and not node.child_count:  # SQL's, in any letter case
            return Form(self, node, kind, text_of(node).lower())
        if not node.child_count and (text := text_of(node)).strip():
            is_name = node.is_named and _NAME_TYPE.search(kind)
            return Form(self, node, "name" if is_name else kind, text)
        form = Form(self, node, kind)
        if role == "transparent":
            inner = [child for child in form.children if child.kind not in _BRACKETS]
            return inner[0] if len(inner) == 1 else form
        return self._joined(form) if role == "joined" else form

    def _joined(self, parts: Form) -> Form:
        """Strings that stand side by side, as the one string that they make."""
        text = joined([part.text or "" for part in parts.children])
        if text is None or any(part.kind != "string" for part in parts.children):
            return parts
        form = Form(self, parts.node, "string", text)
        form.children = [hole for part in parts.children for hole in part.children]
        return form

    def _literal(self, node: Node, role: str) -> Form:
        source, captures = self.document.source, self.document.form
        holes: list[Form] = []
        pieces, position = [], node.start_byte
        for child in node.children:
            is_hole = captures.has("hole", child)
            if is_hole or self._roles.get(child.id) == "optional":
                pieces += [source[position : child.start_byte], HOLE.encode() * is_hole]
                position = child.end_byte
                holes += filter(None, [self._form(child)])
        pieces.append(source[position : node.end_byte])
        text = SPELLINGS[role](b"".join(pieces).decode(errors="surrogateescape"))
        form = Form(self, node, self._kinds.get(node.id, role), text)
        form.children = holes
        return form

    def _spelled_out(self, node: Node) -> Form:
        """`{a}` as `{a: a}`, in which the key and the value can be renamed apart."""
        name, pair = text_of(node), Form(self, node, "pair")
        parts = (("key", f":{name}"), (":", ":"), ("name", name))
        pair.children = [Form(self, node, kind, text) for kind, text in parts]
        return pair

    def _gap(self, parent: Node, start: int, end: int) -> list[Form]:
        """Text that the grammar gives no node. A bare line continuation joins two words."""
        gap = self.document.source[start:end]
        if self.document.form["semicolons"]:  # which the grammar hides, and which end a line
            gap = gap.replace(b";", b"\n")
        if _BLANK.fullmatch(gap) and gap != b"\\\n":
            return []
        return [Form(self, parent, "text", gap.decode(errors="surrogateescape").strip())]

    def _is_prefix(self, form: Form) -> bool:
        if form.kind != "directive":
            return self._roles.get(form.node.id) == "prefix"
        start, (row, column) = form.node.start_byte, form.node.start_point
        return row > 0 and not self.document.source[start - column : start].strip()

    def _attach(self, prefixes: list[Form], form: Form) -> Form:
        whole = Form(self, form.node, "attributed")
        whole.children = [*prefixes, form]
        whole.start = prefixes[0].node
        return whole

    def _without_last_comma(self, parent: Node, forms: list[Form]) -> list[Form]:
        last = len(forms) - 1 - bool(forms and forms[-1].kind in _CLOSERS)
        if last < 1 or forms[last].kind != "," or forms[last - 1].kind in (",", "[", "("):
            return forms
        makes_a_tuple = self.document.form.has("tuple", parent)
        if makes_a_tuple and sum(form.kind == "," for form in forms) == 1:
            return forms
        return forms[:last] + forms[last + 1 :]


def _squeezed(text: str) -> str:
    """A directive without its padding. `//go:embed` and `// go:embed` are not the same."""
    return " ".join(re.sub(r"^#(?=\w)", "# ", text).split())

"""Small real changes, to be hidden among harmless ones. Each gives every place it could go."""

import re
from collections.abc import Callable, Iterator
from random import Random

from tree_sitter import Node

from git_grip.analysis.languages import language_of
from git_grip.analysis.syntax import parse

Splice = tuple[int, int, bytes]
Plant = Callable[[Node], Splice | None]
_FLIPS = {b"==": b"!=", b"<": b"<=", b">": b">=", b"&&": b"||", b"and": b"or", b"+": b"-"}
_DIRECTIVES = {
    "python": b"# type: ignore",
    "javascript": b"// eslint-disable-next-line",
    "typescript": b"// @ts-ignore",
    "tsx": b"// @ts-expect-error",
    "go": b"//go:nosplit",
    "java": b"// NOSONAR",
    "c": b"// NOLINT",
    "cpp": b"// NOLINT",
    "shell": b"# shellcheck disable=SC2086",
    "sql": b"-- +goose NO TRANSACTION",
    "yaml": b"# yamllint disable",
}
_STATEMENTS = ("expression_statement", "command", "statement", "block_sequence_item")
_STRINGS = (
    "string",
    "string_literal",
    "interpreted_string_literal",
    "double_quote_scalar",
    "literal",
)


def _replace(node: Node, pattern: bytes, replacement: bytes) -> Splice | None:
    text, count = re.subn(pattern, replacement, node.text or b"", count=1)
    return (*node.byte_range, text) if count else None


def _swap(first: Node, second: Node | None) -> Splice | None:
    if not second or not first.parent or second.is_extra:
        return None
    one, other, offset = first.text or b"", second.text or b"", first.parent.start_byte
    between = (first.parent.text or b"")[first.end_byte - offset : second.start_byte - offset]
    differ = re.sub(rb"\W", b"", one) != re.sub(rb"\W", b"", other)
    return (first.start_byte, second.end_byte, other + between + one) if differ else None


def _constant(node: Node) -> Splice | None:
    return None if node.child_count else _replace(node, rb"\A(\d+)\Z", rb"1\1")


def _operator(node: Node) -> Splice | None:
    is_operator = node.parent and re.search("binary|boolean|comparison", node.parent.type)
    flipped = _FLIPS.get(node.text or b"") if is_operator else None
    return (*node.byte_range, flipped) if flipped else None


def _arguments(node: Node) -> Splice | None:
    in_call = node.parent and node.parent.type in ("arguments", "argument_list", "command", "array")
    return _swap(node, node.next_named_sibling) if in_call and node.is_named else None


def _statements(node: Node) -> Splice | None:
    after = node.next_named_sibling
    is_pair = after and node.type in _STATEMENTS and after.type == node.type and not _is_note(after)
    return _swap(node, after) if is_pair else None


def _indentation(node: Node) -> Splice | None:
    """Take the last line of a block out of it."""
    block = node.parent
    if not block or block.type not in ("block", "block_mapping") or node.next_sibling:
        return None
    outer = block.parent if block.type == "block" else block.parent and block.parent.parent
    if not outer or not node.prev_named_sibling or node.start_point[0] != node.end_point[0]:
        return None
    shift = node.start_point[1] - outer.start_point[1]
    return (node.start_byte - shift, node.start_byte, b"") if shift > 0 and node.is_named else None


def _string_space(node: Node) -> Splice | None:
    plain = node.type in _STRINGS and not re.search(rb"[{`]|\$\(", node.text or b"")
    return _replace(node, rb"(\w) (\w)", rb"\1  \2") if plain else None


def _prose(pattern: bytes, replacement: bytes) -> Plant:
    return lambda node: _replace(node, pattern, replacement) if node.type == "inline" else None


def _plants(language: str) -> dict[str, Plant]:
    if language == "markdown":
        return {
            "number in prose": _prose(rb"\b(\d+)\b", rb"1\1"),
            "command in prose": _prose(rb"`(\w+)", rb"`\1s"),
            "link": _prose(rb"(\]\([^)]+)\)", rb"\1s)"),
            "negation": _prose(rb"\b(is|can|will|do) ", rb"\1 not "),
        }
    plants = {
        "constant": _constant,
        "operator": _operator,
        "swapped arguments": _arguments,
        "reordered statements": _statements,
        "space in a string": _string_space,
    }
    if language in ("python", "yaml"):
        plants["indentation"] = _indentation
    if directive := _DIRECTIVES.get(language):
        plants["directive"] = lambda node: (
            (node.start_byte, node.start_byte, directive + b"\n" + b" " * node.start_point[1])
            if node.type in (*_STATEMENTS, "function_declaration", "block_mapping_pair")
            else None
        )
    return plants


def _is_note(node: Node) -> bool:
    is_docstring = node.type == "expression_statement" and node.children[0].type == "string"
    return "comment" in node.type or node.type == "marginalia" or is_docstring


def planted(path: str, text: str, random: Random) -> Iterator[tuple[str, str]]:
    """For each kind of plant that fits the text, its name and the text with one planted."""
    source, language = text.encode(), language_of(path)
    tree = parse(language, source) if language else None
    if not language or not tree:
        return
    nodes = [tree.root_node]
    for node in nodes:
        nodes += (child for child in node.children if not _is_note(child))
    for name, plant in _plants(language.name).items():
        random.shuffle(nodes)
        if splice := next(filter(None, map(plant, nodes)), None):
            yield name, (source[: splice[0]] + splice[2] + source[splice[1] :]).decode()

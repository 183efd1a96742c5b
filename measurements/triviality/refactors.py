"""Harmless edits to real source. Names are found with Pygments, not with grip's own queries."""

import re
from random import Random

from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, String
from tree_sitter import Node

from git_grip.analysis.languages import language_of
from git_grip.analysis.syntax import parse

_ECMA = r"^[ \t]+(?:const|let) (\w+) =|^function (\w+)\("
_C = r"^[ \t]+(?:int|size_t|bool|auto|char\*?|double) \*?(\w+)(?: =|;)"
_C += r"|^static [\w *]+?\b(\w+)\(.*\{$"
# Declarations of local variables and of functions that only their file can see.
_DECLARATIONS = {
    "python": r"^ {4}(?: {4})+([a-z]\w+) = .*[^,(]$|^ +for (\w+) in .*:$|^def (_[a-z]\w+)\(",
    "javascript": _ECMA,
    "typescript": _ECMA,
    "tsx": _ECMA,
    "go": r"^\t+(\w+) := |^func ([a-z]\w+)\(",
    "rust": r"^ +let (?:mut )?(\w+) =|^fn (\w+)\(",
    "java": r"^ {4,}(?:int|long|boolean|String|[A-Z]\w+) ([a-z]\w+) = |^ +private [\w <>]+ (\w+)\(",
    "c": _C,
    "cpp": _C,
    "shell": r"^\s+local ([a-z]\w+)\b|^([a-z]\w+)\(\) *\{",
    "yaml": r": &(\w+)",
}
# Uses that a search and replace would get wrong: members, imports, keywords, keys, plain words.
_SHARED = (r"(\.|->|::)NAME\b", r"\bNAME(\?|!|::)", r"\b(import|use|export|pub)\b.*\bNAME\b")
_SHARED_IN_BRACES = (r"\bNAME: ", r"[{,]\s*NAME\s*(,[\w\s,:]*)?\}", r"\bNAME=[{\"]")
_SHARED_IN: dict[str, tuple[str, ...]] = {
    "python": (r"[(,]\s*NAME=", r"def \w+\(.*\bNAME\b.*\)", r"^ +NAME:"),
    "shell": (r"^[^#\n]*(?<!local)(?<![;&|(!])(?<=\S)[ /.=-]NAME\b", r"\bNAME[-./]"),
    "yaml": (r"(?<![&*])\bNAME\b",),
}
_FUNCTIONS = ("function_definition", "function_declaration", "function_item", "method_declaration")


def renamable(language: str, text: str) -> list[str]:
    """Declared names that are never a member, key, import or word of a string."""
    pattern = _DECLARATIONS.get(language)
    found = re.finditer(pattern, text, re.MULTILINE) if pattern else ()
    names = {name for match in found for name in match.groups() if name and len(name) > 3}
    lexer = get_lexer_by_name({"tsx": "typescript"}.get(language, language))
    quoted = "".join(
        value if kind in String or kind in Comment.Preproc else " "
        for kind, value in lexer.get_tokens(text if names else "")
    )
    quoted = re.sub(r"\$\{?\w+", "", quoted) if language == "shell" else quoted
    return sorted(
        n for n in names if not _is_shared(language, n, text, quoted) and n not in ("main", "init")
    )


def _is_shared(language: str, name: str, text: str, quoted: str) -> bool:
    uses = _SHARED + _SHARED_IN.get(language, _SHARED_IN_BRACES)
    in_code = any(re.search(use.replace("NAME", name), text, re.MULTILINE) for use in uses)
    return in_code or bool(re.search(rf"\b{name}\b", quoted))


def rename(text: str, name: str, new_name: str) -> str:
    return re.sub(rf"\b{name}\b", new_name, text)


def _level(node: Node) -> tuple[int, bytes]:
    text = node.text or b""
    return node.start_point[1], text[: len(text) - len(text.lstrip(b"#"))]


def move_function(path: str, text: str, random: Random) -> str | None:
    """Swap two undecorated functions that stand side by side, or two sections of prose."""
    source, language = text.encode(), language_of(path)
    tree = parse(language, source) if language else None
    nodes, pairs = [tree.root_node] if tree else [], []
    for node in nodes:
        if node.type not in _FUNCTIONS:
            nodes += node.named_children
        after, before = node.next_named_sibling, node.prev_named_sibling
        if after and node.type == after.type and node.type in (*_FUNCTIONS, "section"):
            described = before and (before.is_extra or "attribute" in before.type)
            if not described and _level(node) == _level(after):
                pairs.append((node, after))
    if not pairs:
        return None
    (a, b), (c, d) = (node.byte_range for node in random.choice(pairs))
    return (source[:a] + source[c:d] + source[b:c] + source[a:b] + source[d:]).decode()

"""Parsing, within limits that no input can stretch."""

import re
from functools import cache
from importlib import import_module
from importlib.machinery import PathFinder
from importlib.util import find_spec, module_from_spec
from itertools import islice
from time import thread_time
from types import ModuleType

import tree_sitter

from git_grip.analysis.languages import Language
from git_grip.notices import notice

MAX_BYTES = 1_000_000
MAX_TOKENS = 100_000  # these two keep a tree and its captures to tens of megabytes
MAX_NODES = 60_000
MAX_SECONDS = 1.0
MAX_DEPTH = 200  # so that a walk over any tree may recurse
MAX_INDENT = 200  # some grammars' scanners overflow their state on deeper indentation
_CHUNK = 4096
MOST_KEPT = 100
_trees: dict[tuple[Language, bytes], tree_sitter.Tree | None] = {}


@cache
def grammar(language: Language) -> tree_sitter.Language | None:
    """None if it cannot be loaded, which is said once."""
    module, _, function = language.grammar.partition(":")
    try:
        loaded = tree_sitter.Language(getattr(_binding(module), function or "language")())
        tree_sitter.Parser(loaded)  # refuses a grammar built for another version of tree-sitter
    except (ImportError, OSError, AttributeError, ValueError) as error:
        notice(
            f"the {language.name} grammar did not load ({error}), so those files are read as "
            "plain lines. Reinstall grip to mend it."
        )
        return None
    return loaded


def _binding(package: str) -> ModuleType:
    """A grammar's compiled module alone: the package's own imports take longer than a parse."""
    home = find_spec(package)
    spec = home and PathFinder.find_spec(f"{package}._binding", home.submodule_search_locations)
    if not spec or not spec.loader:
        return import_module(package)
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def parse(language: Language, source: bytes, earlier: bytes = b"") -> tree_sitter.Tree | None:
    """The syntax tree, which may hold errors; None if it is too large, slow or deep.

    If `earlier` was parsed lately, what it shares with `source` is not parsed again.
    """
    if (language, source) not in _trees:
        if len(_trees) == MOST_KEPT:
            del _trees[next(iter(_trees))]
        start = _trees.get((language, earlier)) if earlier and source else None
        tree = None
        # How the parser recovers from an error depends on where it starts.
        if start and not start.root_node.has_error:
            tree = _parse(language, source, _edited(start, earlier, source))
        is_sound = tree and not tree.root_node.has_error
        _trees[language, source] = tree if is_sound else _parse(language, source)
    return _trees[language, source]


def parse_part(
    language: Language, source: bytes, part: tree_sitter.Range
) -> tree_sitter.Tree | None:
    """The tree of code inside another language's file. Its positions are those of the file."""
    return _parse(language, source, part=part)


def _parse(
    language: Language,
    source: bytes,
    start: tree_sitter.Tree | None = None,
    part: tree_sitter.Range | None = None,
) -> tree_sitter.Tree | None:
    text = source[part.start_byte : part.end_byte] if part else source
    if _too_large(text) or b"\n" + b" " * MAX_INDENT in text or not grammar(language):
        return None
    deadline = thread_time() + MAX_SECONDS

    def read(offset: int, _point: tree_sitter.Point) -> bytes:
        return source[offset : offset + _CHUNK] if thread_time() < deadline else b""

    parser = tree_sitter.Parser(grammar(language), included_ranges=[part] if part else None)
    tree = parser.parse(read, start) if start else parser.parse(read)
    root = tree.root_node
    if thread_time() >= deadline or root.descendant_count > MAX_NODES or _too_deep(root):
        return None
    # This reuses the first tree, and gives one whose nodes take their text from the bytes.
    return parser.parse(source, tree)


def _edited(tree: tree_sitter.Tree, old: bytes, new: bytes) -> tree_sitter.Tree:
    """A copy of the old tree that knows which lines are replaced. Both end a line."""
    before, after = old.split(b"\n"), new.split(b"\n")
    most = min(len(before), len(after)) - 1
    head = next((i for i in range(most) if before[i] != after[i]), most)
    tail = next((i for i in range(most - head + 1) if before[~i] != after[~i]), most - head + 1)
    start, kept = sum(map(len, before[:head])) + head, len(b"\n".join(before[len(before) - tail :]))
    tree = tree.copy()
    ends = (len(before) - tail, 0), (len(after) - tail, 0)
    tree.edit(start, len(old) - kept, len(new) - kept, (head, 0), *ends)
    return tree


def _too_large(text: bytes) -> bool:
    if len(text) <= MAX_TOKENS:
        return False
    tokens = re.finditer(rb"\w+|\S", text)
    return len(text) > MAX_BYTES or any(islice(tokens, MAX_TOKENS, None))


def _too_deep(root: tree_sitter.Node) -> bool:
    level = [root]
    for room in range(MAX_DEPTH, 0, -1):
        level = [child for node in level if node.descendant_count > room for child in node.children]
        if not level:
            return False
    return True

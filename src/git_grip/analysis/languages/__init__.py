"""The languages that grip parses. Adding one is a row here and a query file beside it."""

from typing import NamedTuple


class Language(NamedTuple):
    name: str
    grammar: str  # the module, and after a colon its function if that is not `language`
    endings: tuple[str, ...]
    queries: tuple[str, ...]  # files in this folder, joined
    layout: bool = False  # whitespace carries meaning, so a tree with an error proves nothing
    scripted: bool = False  # definitions and imports run in order, as the file loads
    # Who sees a top-level name without importing it: its "file", "folder" or the whole "program".
    reach: str = "file"
    exports: bool = False  # a top-level name is private to its file unless it is marked
    implicit_self: bool = False  # a bare name may be a member of the enclosing class


_ECMA = ("ecma", "javascript", "jsx")
_TYPED = ("ecma", "typescript")
LANGUAGES = (
    Language(
        "python",
        "tree_sitter_python",
        ("py", "pyi", "pyw"),
        ("python",),
        layout=True,
        scripted=True,
    ),
    Language(
        "javascript",
        "tree_sitter_javascript",
        ("js", "jsx", "mjs", "cjs"),
        _ECMA,
        scripted=True,
        exports=True,
    ),
    Language(
        "typescript",
        "tree_sitter_typescript:language_typescript",
        ("ts", "mts", "cts"),
        _TYPED,
        scripted=True,
        exports=True,
    ),
    Language(
        "tsx",
        "tree_sitter_typescript:language_tsx",
        ("tsx",),
        (*_TYPED, "jsx"),
        scripted=True,
        exports=True,
    ),
    Language("go", "tree_sitter_go", ("go",), ("go",), reach="folder"),
    Language("rust", "tree_sitter_rust", ("rs",), ("rust",), exports=True),
    Language("java", "tree_sitter_java", ("java",), ("java",), reach="folder", implicit_self=True),
    Language("c", "tree_sitter_c", ("c",), ("c",), reach="program"),
    # A header may be either language, and the C++ grammar reads both.
    Language(
        "cpp",
        "tree_sitter_cpp",
        ("cc", "cpp", "cxx", "h", "hh", "hpp", "hxx"),
        ("c", "cpp"),
        reach="program",
        implicit_self=True,
    ),
    Language(
        "shell",
        "tree_sitter_bash",
        ("sh", "bash"),
        ("shell",),
        layout=True,
        scripted=True,
        reach="program",
    ),
    Language("sql", "tree_sitter_sql", ("sql",), ("sql",)),
    Language("yaml", "tree_sitter_yaml", ("yaml", "yml"), ("yaml",), layout=True),
    Language("toml", "tree_sitter_toml", ("toml",), ("toml",), layout=True),
    Language("json", "tree_sitter_json", ("json", "jsonc"), ("json",)),
    Language("markdown", "tree_sitter_markdown", ("md", "markdown"), ("markdown",), layout=True),
)
_BY_ENDING = {ending: language for language in LANGUAGES for ending in language.endings}


def language_of(path: str) -> Language | None:
    _, dot, ending = path.rpartition(".")
    return _BY_ENDING.get(ending.lower()) if dot else None

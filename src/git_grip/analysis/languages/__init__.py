"""The languages that grip parses. Adding one is a row here and a query file beside it."""

import re
from typing import NamedTuple


class Language(NamedTuple):
    name: str
    grammar: str  # the module, and after a colon its function if that is not `language`
    endings: tuple[str, ...]
    queries: tuple[str, ...]  # files in this folder, joined
    files: str = ""  # a pattern for lower-cased file names that have no known ending
    interpreters: str = ""  # a pattern for the program on a script's `#!` line
    layout: bool = False  # whitespace carries meaning, so a tree with an error proves nothing
    scripted: bool = False  # definitions and imports run in order, as the file loads
    # The queries capture every use of a name, so one can be followed from file to file.
    traced: bool = False
    # Who sees a top-level name without importing it: its "file", "folder" or the whole "program".
    reach: str = "file"
    exports: bool = False  # a top-level name is private to its file unless it is marked
    implicit_self: bool = False  # a bare name may be a member of the enclosing class


# fmt: off
LANGUAGES = (
    Language("python", "tree_sitter_python", ("py", "pyi", "pyw"), ("python",),
             interpreters=r"python[\d.]*", layout=True, scripted=True, traced=True),
    Language("javascript", "tree_sitter_javascript", ("js", "jsx", "mjs", "cjs"),
             ("ecma", "javascript", "jsx"), scripted=True, traced=True, exports=True),
    Language("typescript", "tree_sitter_typescript:language_typescript", ("ts", "mts", "cts"),
             ("ecma", "typescript"), scripted=True, traced=True, exports=True),
    Language("tsx", "tree_sitter_typescript:language_tsx", ("tsx",),
             ("ecma", "typescript", "jsx"), scripted=True, traced=True, exports=True),
    Language("go", "tree_sitter_go", ("go",), ("go",), traced=True, reach="folder"),
    Language("rust", "tree_sitter_rust", ("rs",), ("rust",), traced=True, exports=True),
    Language("java", "tree_sitter_java", ("java",), ("java",),
             traced=True, reach="folder", implicit_self=True),
    Language("c", "tree_sitter_c", ("c",), ("c",), traced=True, reach="program"),
    # A header may be either language, and the C++ grammar reads both.
    Language("cpp", "tree_sitter_cpp", ("cc", "cpp", "cxx", "h", "hh", "hpp", "hxx"), ("c", "cpp"),
             traced=True, reach="program", implicit_self=True),
    Language("shell", "tree_sitter_bash", ("sh", "bash"), ("shell",),
             interpreters="(ba|da)?sh", layout=True, scripted=True, traced=True, reach="program"),
    Language("sql", "tree_sitter_sql", ("sql",), ("sql",), traced=True),
    Language("yaml", "tree_sitter_yaml", ("yaml", "yml"), ("yaml",), layout=True, traced=True),
    Language("toml", "tree_sitter_toml", ("toml",), ("toml",), layout=True, traced=True),
    Language("json", "tree_sitter_json", ("json", "jsonc"), ("json",), traced=True),
    Language("markdown", "tree_sitter_markdown", ("md", "markdown"), ("markdown",),
             layout=True, traced=True),
    Language("ruby", "tree_sitter_ruby", ("rb", "rake", "gemspec", "ru", "jbuilder"), ("ruby",),
             files="(gem|rake|pod|fast|vagrant|guard|brew)file", interpreters="ruby",
             layout=True, scripted=True),
    Language("csharp", "tree_sitter_c_sharp", ("cs", "csx"), ("csharp",)),
    Language("php", "tree_sitter_php:language_php", ("php", "phtml"), ("php",),
             interpreters="php", layout=True, reach="program"),
    Language("kotlin", "tree_sitter_kotlin", ("kt", "kts"), ("kotlin",)),
    Language("swift", "tree_sitter_swift", ("swift",), ("swift",)),
    Language("html", "tree_sitter_html", ("html", "htm"), ("markup", "html"), scripted=True),
    Language("css", "tree_sitter_css", ("css",), ("css",)),
    Language("svelte", "tree_sitter_svelte", ("svelte",), ("markup", "component", "svelte"),
             scripted=True),
    # Vue's grammar has no package. Svelte's reads HTML, and `{{ a < b }}` as one expression.
    Language("vue", "tree_sitter_svelte", ("vue",), ("markup", "component", "vue"), scripted=True),
    Language("hcl", "tree_sitter_hcl", ("tf", "tfvars", "tofu", "hcl"), ("hcl",), layout=True),
    Language("dockerfile", "tree_sitter_containerfile", ("dockerfile", "containerfile"),
             ("dockerfile",), files=r"(docker|container)file([-_.](?!.*ignore$).+)?", layout=True),
    # `git/notebooks.py` hands a notebook over as Markdown, with a fenced block for each cell.
    Language("notebook", "tree_sitter_markdown", ("ipynb",), ("notebook",),
             layout=True, scripted=True),
)
# fmt: on
_BY_ENDING = {ending: language for language in LANGUAGES for ending in language.endings}
_BY_NAME = {language.name: language for language in LANGUAGES}


def language_of(path: str) -> Language | None:
    name = path.rpartition("/")[2].lower()
    _, dot, ending = name.rpartition(".")
    if dot and ending in _BY_ENDING:
        return _BY_ENDING[ending]
    return next((row for row in LANGUAGES if row.files and re.fullmatch(row.files, name)), None)


def language_named(name: str) -> Language | None:
    """By its name or one of its endings."""
    return _BY_NAME.get(name) or _BY_ENDING.get(name)


def language_of_script(source: bytes) -> Language | None:
    if not source.startswith(b"#!"):
        return None
    line = source[:100].partition(b"\n")[0].decode(errors="replace")
    scripts = (row for row in LANGUAGES if row.interpreters)
    return next((row for row in scripts if re.search(rf"\b(?:{row.interpreters})\b", line)), None)

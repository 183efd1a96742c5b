"""What a path holds. Kept apart from analysis, which would otherwise set its own denominators."""

import re
from collections import Counter
from pathlib import PurePosixPath

from git_grip.diff import Diff

_SOURCE_SUFFIXES = {
    "Python": "py pyi",
    "JavaScript": "js jsx mjs cjs",
    "TypeScript": "ts tsx mts cts",
    "Go": "go",
    "Rust": "rs",
    "Java": "java",
    "C and C++": "c h cc cpp cxx hh hpp",
    "Shell": "sh bash",
    "SQL": "sql",
    "Ruby": "rb",
    "PHP": "php phtml",
    "Elixir": "ex exs",
    "Lua": "lua",
    "Terraform": "tf",
    "Other source": "cs dart erl hs kt m ml pl r scala svelte swift vue zig",
}
_LANGUAGES = {
    f".{suffix}": name for name, suffixes in _SOURCE_SUFFIXES.items() for suffix in suffixes.split()
}
_TEST = re.compile(
    r"(^|/)(tests?|specs?|testdata|__tests__|e2e)/|(^|/)(test_|conftest\.)|[._-](tests?|spec)\.\w+$"
    r"|[a-z]Tests?\.\w+$"
)
NO_SOURCE = "No source"


def source_language(path: str) -> str | None:
    """The language of a file of source code that is not a test."""
    return None if _TEST.search(path) else _LANGUAGES.get(PurePosixPath(path).suffix.lower())


def main_language(diff: Diff) -> str:
    lines: Counter[str] = Counter()
    for file in diff.files:
        if language := source_language(file.path):
            lines[language] += sum(1 for _ in file.changed_lines())
    return max(lines, key=lines.__getitem__, default=NO_SOURCE)

"""Changed lines that mean more to a shell, a template or the project than to the parser."""

import re

from git_grip.analysis.compare.edits import Label
from git_grip.analysis.compare.spelling import template_tag
from git_grip.analysis.compare.typos import corrected_words
from git_grip.analysis.whole_files import has_generator_header
from git_grip.diff import FileDiff, Line, Sources

_USES_OF_A_TERM = 3
_BOM = b"\xef\xbb\xbf"
_SKIP_A_BOM = (".py", ".js", ".ts", ".tsx", ".go", ".rs", ".cs", ".c", ".cpp", ".h", ".md", ".html")
# A lone CR, a NUL, Unicode's line breaks and marks of direction, and Java's escaped line break.
_HIDDEN_BREAK = rb"\r(?!\r*$)|\0|\xe2\x80[\xa8-\xae]|\xe2\x81[\xa6-\xa9]|\\u+000[aAdD]"
_MAY_BE_TEMPLATE = (
    r"(?i)\.(ya?ml|json|toml|sql|md|markdown|html?|xml|ini|cfg|conf|sh)$|templates?/|\{\{"
)
_TAG = r"(?s)(?<!\$)\{\{.{0,500}?\}\}|\{%.{0,500}?%\}|<%.{0,500}?%>"
_TAG_EDGE = rb"\{ ?[{%]|[%}] ?\}|<%|%>"


def hazards(file: FileDiff, old: bytes, new: bytes) -> dict[Line, Label]:
    """The lines that are never only layout, comment or spelling, each with the reason."""
    lines = list(file.changed_lines())
    found = {
        line: Label(None, "it holds a character that may end a line, or hide code")
        for line in lines
        if re.search(_HIDDEN_BREAK, line.raw)
    }
    gains_mark = new.startswith(_BOM) > old.startswith(_BOM) and not file.path.endswith(_SKIP_A_BOM)
    if old and new and (gains_mark or _opening(old) != _opening(new)):
        first = (line for line in lines if (line.old if line.sign == "-" else line.new) == 1)
        found |= dict.fromkeys(first, Label(None, "the system reads this first line byte by byte"))
    if has_generator_header(new) and not has_generator_header(old):
        found |= dict.fromkeys(lines, Label(None, "it starts to call the file generated"))
    if re.search(_MAY_BE_TEMPLATE, file.path):
        found |= dict.fromkeys(_templated(lines, old, new), Label(None, "a template may obey it"))
    return found


def terms_respelt(file: FileDiff, typos: list[Line], sources: Sources) -> dict[Line, Label]:
    """A word that the project still uses, such as "struct", is no misspelling of another."""
    old, new = (" ".join(line.text for line in typos if line.sign == sign) for sign in "-+")
    words = sorted(corrected_words(old, new))
    if not words or len(sources.search(file.new_revision, words) or ()) < _USES_OF_A_TERM:
        return {}
    return dict.fromkeys(typos, Label(None, "it changes a word that the project uses elsewhere"))


def _opening(source: bytes) -> bytes:
    """A shebang or PHP's opening tag, with whatever comes before it."""
    start = source[:200]
    if start.removeprefix(_BOM).lstrip().startswith(b"#!"):
        return start.partition(b"\n")[0]
    return start.partition(b"<?php")[0] if b"<?php" in start[:20] else b""


def _templated(lines: list[Line], old: bytes, new: bytes) -> list[Line]:
    before, after = _tags(old), _tags(new)
    tagged = [line for line in lines if re.search(_TAG_EDGE, line.raw)]
    if before != after:
        return tagged or lines
    # A tag that indents what it writes counts on the margin around it.
    return tagged if any("indent" in word for tag in after for word in tag) else []


def _tags(source: bytes) -> list[list[str]]:
    """The words of each tag. A line break counts, since it ends a tag in Django."""
    tags = re.findall(_TAG, source.decode(errors="surrogateescape"))
    return [re.findall(r"\S+|\n", template_tag(tag)[2:-2]) for tag in tags]

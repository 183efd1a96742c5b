"""The treatment of a file that has no syntax tree. It excuses very little."""

import re

from git_grip.analysis.compare.directives import is_obeyed, opens_block
from git_grip.analysis.compare.edits import COMMENT, FORMATTING, REAL, TYPO, Label
from git_grip.analysis.compare.typos import only_typos
from git_grip.analysis.labels import blocks_of
from git_grip.analysis.paths import kind_of
from git_grip.diff import FileDiff, Line

_LINE_COMMENTS = {
    "#": "rb pl pm r ex exs tf tfvars nix cmake ps1 ini cfg conf gitignore dockerignore "
    "gitattributes editorconfig dockerfile graphql bzl",
    "//": "kt kts scala swift cs dart groovy gradle proto php scss less zig sol m mm mod",
    "--": "lua hs elm",
    "/*": "css",
    "<!--": "xml xsd xacro urdf launch csproj",
}
_COMMENT_ENDS = {"/*": "*/", "<!--": "-->"}
_MARKERS = {end: marker for marker, endings in _LINE_COMMENTS.items() for end in endings.split()}
# After any of these, a line that looks blank or like a comment may be inside a string.
_MAY_OPEN_TEXT = r"""<<|\"\"\"|''|`|\[=*\[|%[qQwWi]?[({\[]|@"|\?>|\bq[qw]?[({]|__END__|CDATA"""
_CLOSED_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_LONGEST_LINE = 2000


def label_by_line(file: FileDiff, source: bytes) -> dict[Line, Label]:
    """`source` is the new side, or empty if the file should not be excused at all."""
    marker = _MARKERS.get(file.path.lower().rpartition("/")[2].rpartition(".")[2])
    is_prose = kind_of(file.path) == "prose"
    text = source.decode(errors="replace").split("\n")
    plain_until = _plain_until(text, marker) if marker and source else 0
    labels = {}
    for block in blocks_of(file):
        if not source or any(len(line.raw) > _LONGEST_LINE for line in block):
            label = REAL
        elif is_prose:
            label = _prose(block)
        elif marker and block[-1].new <= plain_until and not _continues(text, block[0].new):
            label = _code(block, marker)
        else:
            label = REAL
        labels.update(dict.fromkeys(block, label))
    return labels


def _sides(block: list[Line]) -> tuple[list[str], list[str]]:
    old, new = ([line.text.rstrip() for line in block if line.sign == sign] for sign in "-+")
    return old, new


def _prose(block: list[Line]) -> Label:
    old, new = _sides(block)
    if list(filter(None, old)) == list(filter(None, new)):
        return FORMATTING
    if any(map(_may_be_code, (*old, *new))) or _margins(old) != _margins(new):
        return REAL
    before, after = (re.findall(r"(?:`+[^`]*`+|\S)+", " ".join(side)) for side in (old, new))
    if before == after:
        return FORMATTING
    return TYPO if only_typos(before, after) else REAL


def _may_be_code(line: str) -> bool:
    """A line with a prompt or directive, or an indented one that is not a run of words."""
    is_sentence = re.search(r"(\b[A-Za-z]+,? ){5}", line)
    return bool(re.match(r"\s*([$>#]|\.\. )", line) or (line[:1].isspace() and not is_sentence))


def _margins(lines: list[str]) -> set[int]:
    return {len(line) - len(line.lstrip()) for line in lines if line}


def _code(block: list[Line], marker: str) -> Label:
    if any(line.text.rstrip().endswith("\\") for line in block):
        return REAL
    old, new = (list(filter(None, side)) for side in _sides(block))
    if old == new:
        return FORMATTING
    before, after = ([s for s in side if not _is_comment(s, marker)] for side in (old, new))
    return COMMENT if before == after else REAL


def _is_comment(line: str, marker: str) -> bool:
    line = line.strip()
    if end := _COMMENT_ENDS.get(marker):
        is_whole = line.find(end) == len(line) - len(end)
    else:
        is_whole = not re.search(r"\*/|-\}|\]\]|\[\[|#[>{]", line)
    return line.startswith(marker) and is_whole and not is_obeyed(line)


def _continues(text: list[str], number: int) -> bool:
    return 2 <= number <= len(text) + 1 and text[number - 2].rstrip().endswith("\\")


def _plain_until(text: list[str], marker: str) -> int:
    """The number of the last line that cannot be inside a string, or a block that a tool reads."""
    for number, line in enumerate(text):
        if len(line) > _LONGEST_LINE or opens_block(line.strip()):
            return number
        if _is_comment(line, marker):
            continue
        if re.search(_MAY_OPEN_TEXT, line) or re.search("['\"]", re.sub(_CLOSED_STRING, "", line)):
            return number
    return len(text) + 1

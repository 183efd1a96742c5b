"""Code for the page: rows of coloured pieces of text, never markup."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from pygments.lexers import get_lexer_for_filename
from pygments.token import Token
from pygments.util import ClassNotFound

from git_grip.engines.base import Row
from git_grip.text import inert_line

_COLOURS = {
    Token.Comment.Preproc: "keyword",
    Token.Comment: "comment",
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.String: "string",
    Token.Number: "constant",
    Token.Name.Builtin: "constant",
    Token.Name.Tag: "constant",
    Token.Name.Function: "name",
    Token.Name.Class: "name",
    Token.Name.Decorator: "name",
}

Piece = tuple[str, str]  # colour and text
View = dict[str, Any]  # JSON for the page


def listing(path: str, rows: Sequence[Row], marked: tuple[int, int] = (0, -1)) -> View:
    """`marked` gives the first and last line of the new file to point at."""
    pieces = [
        line
        for _, run in groupby(rows, key=lambda row: row.sign == "@")
        for line in _coloured(path, [inert_line(row.text).expandtabs(4) for row in run])
    ]
    described = [
        {"sign": row.sign, "number": row.number, "pieces": line, "marked": is_marked}
        for row, line, is_marked in zip(rows, pieces, _marks(rows, *marked), strict=True)
    ]
    return {"path": inert_line(path), "rows": described}


def _marks(rows: Sequence[Row], first: int, last: int) -> list[bool]:
    """A removed line has an old number, so it goes with the new line that follows it."""
    marks, place = [], first
    for row in reversed(rows):
        if row.sign != "-":
            place = row.number
        marks.append(row.sign != "@" and first <= place <= last)
    return marks[::-1]


def _coloured(path: str, lines: list[str]) -> list[list[Piece]]:
    try:
        lexer = get_lexer_for_filename(path, stripnl=False)
    except ClassNotFound:
        return [[("", line)] for line in lines]
    coloured: list[list[Piece]] = [[]]
    for token, text in lexer.get_tokens("\n".join(lines) + "\n"):
        colour = next((_COLOURS[kind] for kind in token.split()[::-1] if kind in _COLOURS), "")
        for index, part in enumerate(text.split("\n")):
            if index:
                coloured.append([])
            coloured[-1].append((colour, part))
    # Some lexers drop or add text, and the code shown must be the code that is asked about.
    return [
        pieces if "".join(text for _, text in pieces) == line else [("", line)]
        for line, pieces in zip(lines, coloured + [[]] * len(lines), strict=False)
    ]

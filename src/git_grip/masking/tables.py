"""Secrets in a table's column whose heading is a secret's name."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from git_grip.masking.names import is_secret, secrecy
from git_grip.masking.shapes import Span


class _Layout(NamedTuple):
    table: str  # with the groups `head` and `body`
    row: str
    cell: str  # its last group is the value, if it has one


_SQL_TEXT = r"'(?:[^'\\]|\\.|'')*+'"
_SQL_ROW = rf"\((?:{_SQL_TEXT}|[^'()]|\((?:{_SQL_TEXT}|[^'()])*+\))*+\)"
_INSERT = _Layout(
    r"(?i)\binsert into [^;(]{1,99}+\((?P<head>[^()]{1,2000}+)\)\s*+values"
    rf"(?P<body>(?:[\s,]*+{_SQL_ROW})++)",
    _SQL_ROW,
    rf"[(,](?:[^',]{{0,30}}+'((?:[^'\\]|\\.|'')*+)')?(?:{_SQL_ROW}|[^,])*+",
)
# A cell of several words describes the secret.
_MARKDOWN = _Layout(
    r"(?m)^(?P<head>[ \t]*+\|.*\n)(?P<body>(?:[ \t]*+\|.*\n?)++)",
    r".+",
    r"\|[ `*]*+(?:([^\s|`]++)`?(?= *\|))?",
)
_CSV = _Layout(
    r"\A(?P<head>.*\n)(?P<body>(?s:.*))",
    r".+",
    r'(?m)(?:^|[,;\t]) *+(?:"((?:[^"]|"")*+)"|([^,;\t\r\n]*+))',
)


def find(text: str, lowered: str, path: str) -> Iterator[Span]:
    if "insert into " in lowered:
        yield from _in_columns(text, _INSERT, ",")
    if "|\n" in text or "|\r" in text:
        yield from _in_columns(text, _MARKDOWN, r"\|")
    if path.lower().endswith((".csv", ".tsv")):
        yield from _in_columns(text, _CSV, r"[,;\t]")


def _in_columns(text: str, layout: _Layout, separator: str) -> Iterator[Span]:
    for table in re.finditer(layout.table, text):
        headings = re.split(separator, table["head"].lstrip(" |"))
        levels = [secrecy(heading.strip()) for heading in headings]
        if not any(levels):
            continue
        for row in re.compile(layout.row).finditer(text, *table.span("body")):
            cells = re.compile(layout.cell).finditer(text, *row.span())
            for level, cell in zip(levels, cells, strict=False):
                if level and cell.lastindex and is_secret(cell[cell.lastindex], level):
                    yield cell.span(cell.lastindex)

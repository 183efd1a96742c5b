"""One table, for a terminal, a Markdown file or a page."""

from collections.abc import Sequence
from typing import NamedTuple

from git_grip.reporting.intervals import Rate
from git_grip.reporting.page import Html, tag
from git_grip.text import inert_line


class Table(NamedTuple):
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def text(self) -> str:
        lines = self._cells()
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "\n".join("  ".join(map(str.ljust, line, widths)).rstrip() for line in lines)

    def markdown(self) -> str:
        header, *rows = ([cell.replace("|", "\\|") for cell in line] for line in self._cells())
        lines = [header, ["---"] * len(header), *rows]
        return "\n".join(f"| {' | '.join(line)} |" for line in lines)

    def html(self) -> Html:
        header = tag("tr", *(tag("th", cell, scope="col") for cell in self.header))
        rows = (tag("tr", *map(_labelled_cell, self.header, row)) for row in self.rows)
        # On a phone, each row of a wide table becomes a list of its labelled cells.
        width = "wide" if len(self.header) > 4 else "narrow"
        return tag("table", tag("thead", header), tag("tbody", *rows), class_=width)

    def _cells(self) -> list[list[str]]:
        return [[inert_line(str(cell)) for cell in line] for line in (self.header, *self.rows)]


def _labelled_cell(label: str, cell: object) -> Html:
    content = tag("span", cell, class_="rate") if isinstance(cell, Rate) else cell
    return tag("td", content, data_label=label)

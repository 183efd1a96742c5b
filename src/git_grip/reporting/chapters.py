"""A report as chapters, which a terminal, a page and the manual all show."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from git_grip.reporting.page import Html, tag
from git_grip.reporting.tables import Table

HOW_TO_READ = (
    "A figure such as 0/2 (0-66%) means 0 out of 2. The range is its 95% interval: with so few, "
    "the true share could be anywhere from 0% to 66%. More cases narrow it. A dash means that "
    "nothing was measured."
)


class Chapter(NamedTuple):
    title: str
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()
    plots: Sequence[Html] = ()  # on the page only
    about: str = ""  # what a newcomer needs to know first; on the page only

    def text(self) -> str:
        blocks = [table.text() for table in self.tables]
        blocks += [textwrap.fill(note, 88, break_on_hyphens=False) for note in self.notes]
        return self.title + "\n" + textwrap.indent("\n\n".join(blocks), "  ")

    def markdown(self) -> str:
        tables = (table.markdown() for table in self.tables)
        return "\n\n".join([f"**{self.title}**", *tables, *self.notes])

    def html(self) -> Html:
        return tag(
            "section",
            tag("h2", self.title),
            tag("p", self.about) if self.about else "",
            *self.plots,
            *(table.html() for table in self.tables),
            *(tag("p", note, class_="note") for note in self.notes),
        )


def as_text(chapters: Sequence[Chapter]) -> str:
    return "\n\n".join(chapter.text() for chapter in chapters)

"""Drawing questions and results. All untrusted text passes through `inert`."""

import os
import re
import textwrap
from collections.abc import Sequence
from typing import TextIO

from git_grip.engines.base import LETTERS, Question, Row
from git_grip.engines.plant.tokens import KEYWORDS, tokens_of
from git_grip.store.history import Entry
from git_grip.terminal.device import drawing_width
from git_grip.text import inert, inert_line

_MAX_PROSE_WIDTH = 100
_INDENT = " " * 5
_CODES = {"bold": 1, "dim": 2, "red": 31, "green": 32, "yellow": 33, "blue": 94, "cyan": 36}
_SIGN_STYLES = {"+": "green", "-": "red"}


class Screen:
    def __init__(self, file: TextIO) -> None:
        self._file = file
        width = drawing_width(file)
        self._can_draw = width is not None and os.environ.get("TERM") != "dumb"
        self._has_colour = self._can_draw and not os.environ.get("NO_COLOR")
        self._width = width or 80
        self._code_shown: tuple[Row, ...] = ()
        self._since_copy = 0  # lines

    def line(self, text: str = "", style: str = "") -> None:
        self._prose("", text, style)

    def question(self, progress: str, question: Question) -> None:
        if question.form == "plant":
            self._copy(progress, question)
            return
        self.diff(question.file, question.code)
        self.line()
        self._prose(progress.ljust(len(_INDENT)), question.text)
        if question.note:
            self._prose(_INDENT, question.note, "dim")

    def choices(self, text: str, choices: Sequence[str]) -> None:
        self.line(text, "yellow")
        for letter, choice in zip(LETTERS, choices, strict=False):
            self._code_row(f"  {letter}) ", inert_line(choice))

    def diff(self, path: str, rows: Sequence[Row]) -> None:
        """Unless its changed rows are on the screen already."""
        if {row for row in rows if row.sign in "+-"} <= set(self._code_shown):
            return
        self._code_shown = tuple(rows)
        self.line()
        self.line(f"Your real change to {inert_line(path)}", "bold")
        width = max(len(str(row.number)) for row in rows) + 1
        for row, text in zip(rows, _dedented([row.text for row in rows]), strict=True):
            gutter = "...".rjust(width + 1) if row.sign == "@" else f"{row.number:>{width}} "
            sign = "" if row.sign == "@" else f"{row.sign} "
            self._code_row(gutter, sign + text, _SIGN_STYLES.get(row.sign, ""))

    def erase_copy(self) -> None:
        """It would show the real text of the next plant."""
        if self._can_draw:
            self._file.write(f"\x1b[{self._since_copy}F\x1b[J")

    def result(self, entry: Entry, with_answers: bool = False, only_words: bool = False) -> None:
        questions = dict(enumerate(entry.questions))
        answers = {answer.question_index: answer.text for answer in entry.answers}
        for grade in entry.grades:
            index, label = grade.question_index, f"{grade.question_index + 1}.".ljust(len(_INDENT))
            question = questions.get(index)
            if only_words and not (grade.max_score and question and question.kind == "explain"):
                continue
            self.line()
            if with_answers and question:
                self._prose(label, question.question)
                self._prose(f"{_INDENT}> ", answers.get(index) or "(no answer)", "dim")
                label = _INDENT
            points = f"{grade.score}/{grade.max_score}" if grade.max_score else ""
            self._prose(label + points.ljust(9), grade.feedback)
        self.line()

    def verdict(self, entry: Entry) -> None:
        self.line(entry.verdict, "bold green" if entry.passed else "bold red")

    def _copy(self, progress: str, question: Question) -> None:
        self._since_copy, self._code_shown = 0, ()
        self.line()
        if question.message:
            self._prose("Commit: ", question.message, "dim")
        self._prose(progress.ljust(len(_INDENT)), question.text)
        self.line()
        for number, row in enumerate(_dedented(question.rows), 1):
            self._code_row(f"{number:>4}  ", row)
        self.line()

    def _prose(self, label: str, text: str, style: str = "") -> None:
        room = max(min(self._width, _MAX_PROSE_WIDTH) - len(label) - 1, 10)
        for paragraph in inert(text).split("\n"):
            for part in textwrap.wrap(paragraph, room, break_on_hyphens=False) or [""]:
                if not style:
                    part = re.sub(r"`[^`]+`", lambda code: self._styled(code[0], "cyan"), part)
                self._write(self._styled(label, "bold") + self._styled(part, style))
                label = " " * len(label)

    def _code_row(self, gutter: str, text: str, style: str = "") -> None:
        room = max(self._width - len(gutter) - 1, 10)
        for start in range(0, len(text) or 1, room):
            part = text[start : start + room]
            coloured = self._styled(part, style) if style else self._highlighted(part)
            self._write(self._styled(gutter, "dim") + coloured)
            gutter = " " * len(gutter)

    def _highlighted(self, row: str) -> str:
        """Row by row and with no grammar, so that a fault cannot change how its row looks."""
        for token in reversed(tokens_of(row)):
            style = "cyan" if token.is_string else "blue" if token.text in KEYWORDS else ""
            row = row[: token.start] + self._styled(token.text, style) + row[token.end :]
        return row

    def _styled(self, text: str, style: str) -> str:
        if not (self._has_colour and style and text.strip()):
            return text
        return f"\x1b[{';'.join(str(_CODES[name]) for name in style.split())}m{text}\x1b[0m"

    def _write(self, line: str) -> None:
        self._since_copy += 1
        print(line.rstrip(), file=self._file, flush=True)


def _dedented(rows: Sequence[str]) -> list[str]:
    lines = [inert_line(row).expandtabs(4) for row in rows]
    margin = min((len(line) - len(line.lstrip()) for line in lines if line.strip()), default=0)
    return [line[margin:] for line in lines]

"""Marking a mend. The key is the real code, so no repository or model is needed."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec import Struct

from git_grip.engines.base import LETTERS, Grade, Question, Row
from git_grip.engines.plant.tokens import (
    differences,
    essence,
    indent_of,
    likeness,
    names_in,
    stems_in,
)
from git_grip.text import inert_line

FORM = (
    "Answer `4: TEXT` if row 4 should read TEXT, `4+ TEXT` if TEXT is missing after row 4, or `4-` "
    "if row 4 should not be there. Given the right place, a mend in other words is not a miss."
)
SECOND_STEP = "That is the place, and your mend may be as good. Which does your change have?"
_NO_ROW = "nothing: the row should not be there"
_ANSWER = r"(?is)(?:row|line|l|#)?\s*(\d{1,4})\b(?:\s*(\+|-\s*$|[:.)=]|-(?=\s))|\s|$)(.*)"
_GIVING_UP = r"(?i)(i )?(do ?n.?t|do not) know\W*|idk|dunno|no idea\W*|pass|skip|\?*"
_DELETING = r"(?i)(?:delete|remove) (?:row |line )?(\d{1,4})"
_FEWEST_OPTIONS = 3
_WORDS_A_HIT = 5
_SLACK = 2  # rows by which a missing statement may be misplaced


class Key(Struct, frozen=True):
    row: int  # the first planted row; for something left out, the row before the gap
    planted: tuple[str, ...]
    real: tuple[str, ...]
    line: int  # in the real file
    options: list[str]  # for the second step; an empty one stands for no row
    places: list[str]  # what the answer gives away

    @property
    def mend(self) -> str:
        return " ".join(row.strip() for row in self.real)

    @property
    def comparison(self) -> str:
        real = _shown("real", self.real) or "\n  real     (no such row)"
        if not self.planted:
            return f"Left out after row {self.row}:{real}"
        return f"The fault was in row {self.row}:{_shown('planted', self.planted)}{real}"


def _shown(label: str, rows: tuple[str, ...]) -> str:
    labels = [label, *[""] * len(rows)]
    pairs = zip(labels, rows, strict=False)
    return "".join(f"\n  {name:9}`{inert_line(row.strip())}`" for name, row in pairs)


class _Edit(NamedTuple):
    row: int
    action: Literal["replace", "insert", "delete"]
    text: str = ""


def plant_of(question: Question) -> Key:
    return msgspec.convert(question.key, Key)


def real_answer(question: Question) -> str:
    key = plant_of(question)
    if not key.real:
        return f"{key.row}-"
    return f"{key.row}{':' if key.planted else '+'} {key.mend}"


def mark(question: Question, answer: str) -> Grade:
    key, rows = plant_of(question), question.rows
    if re.fullmatch(_GIVING_UP, answer):
        return Grade(credit=0, feedback=key.comparison)
    edit = _read(answer)
    if edit is None or not (edit.action != "insert") <= edit.row <= len(rows):
        return Grade(credit=0, feedback=key.comparison, hint=_how_to_answer(rows))
    if _restores(edit, key, rows):
        return Grade(credit=1, feedback="Right.")
    if edit.action == "replace" and essence(edit.text) == essence(rows[edit.row - 1]):
        unchanged = f"That leaves row {edit.row} as it is. Change it, or pick another row."
        return Grade(credit=0, feedback=key.comparison, hint=unchanged)
    if len(key.options) >= _FEWEST_OPTIONS and _may_be_as_good(edit, key, rows):
        choices = tuple(option or _NO_ROW for option in key.options)
        return Grade(credit=0, feedback=key.comparison, choices=choices)
    return Grade(credit=0, feedback=f"Not that. {key.comparison}")


def mark_choice(question: Question, answer: str) -> Grade:
    """The second step."""
    key = plant_of(question)
    letters = list(LETTERS[: len(key.options)])
    letter = answer.strip("(). ").lower()
    if letter in letters and key.options[letters.index(letter)] == key.mend:
        return Grade(credit=1, feedback="Right.")
    is_read = letter in letters or re.fullmatch(_GIVING_UP, answer)
    how = "" if is_read else f"Answer with one letter, from a to {letters[-1]}."
    return Grade(credit=0, feedback=f"Not that. {key.comparison}", hint=how)


def without_answers(question: Question, plants: Sequence[Question]) -> tuple[Row, ...]:
    """The question's real code, less every row that holds the answer to one of the plants."""
    keys = [plant_of(plant) for plant in plants if plant.file == question.file]
    lines = {key.line + offset for key in keys for offset in range(len(key.real))}
    answers = [row.strip() for key in keys for row in key.real or key.planted]
    return tuple(
        row
        for row in question.real or question.code
        if not (row.sign != "-" and row.number in lines)
        and not any(row.text.strip().startswith(answer) for answer in answers)
    )


def gives_away(rows: Sequence[Row], plants: Sequence[Question]) -> bool:
    """Whether these rows hold a plant's real line, as any file with the same edit does."""
    answers = (row for plant in plants for row in plant_of(plant).real[:1])
    telling = [essence(row) for row in answers if any(map(str.isalnum, row))]
    return bool(telling) and any(essence(row.text) in telling for row in rows)


def censored(text: str, plants: Sequence[Question]) -> str:
    """A model may work a withheld row out for itself."""
    for row in (row.strip() for plant in plants for row in plant_of(plant).real):
        if any(map(str.isalnum, row)):
            text = re.sub(r"\s*".join(map(re.escape, essence(row))), "[withheld]", text)
    return text


def _how_to_answer(rows: tuple[str, ...]) -> str:
    return f"Give a row from 1 to {len(rows)} and its mend, such as `4: TEXT`, `4+ TEXT` or `4-`."


def _read(answer: str) -> _Edit | None:
    if deleting := re.fullmatch(_DELETING, answer):
        return _Edit(int(deleting[1]), "delete")
    match = re.fullmatch(_ANSWER, answer)
    if match is None:
        return None
    row, sign, text = int(match[1]), (match[2] or "").strip(), match[3].strip()
    if not text:
        return _Edit(row, "delete") if sign == "-" else None
    return _Edit(row, "insert" if sign == "+" else "replace", text)


def _restores(edit: _Edit, key: Key, rows: tuple[str, ...]) -> bool:
    """Whether the edit gives the real code, however it gets there."""
    planted = range(key.row, key.row + len(key.planted))
    if not key.real and edit.action == "delete" and edit.row in planted:
        return True
    start = key.row - bool(key.planted)
    real = essence("\n".join([*rows[:start], *key.real, *rows[start + len(key.planted) :]]))
    kept = edit.row - (edit.action != "insert")
    # A mend may come in backticks, or with the comment that the copy left out.
    texts = {edit.text, edit.text.strip("`"), re.sub(r"\s+(#|//|--|/\*).*", "", edit.text)}
    mended = (essence("\n".join([*rows[:kept], text, *rows[edit.row :]])) for text in texts)
    return any(_unpunctuated(copy) == _unpunctuated(real) for copy in mended)


def _unpunctuated(marks: list[str]) -> list[str]:
    return [mark for mark in marks if mark != ";"]


def _may_be_as_good(edit: _Edit, key: Key, rows: tuple[str, ...]) -> bool:
    """Whether the edit goes at the fault, and spoils nothing that was right."""
    old = rows[edit.row - 1] if edit.action != "insert" else ""
    before, after = essence(old), essence(edit.text)
    stretches = differences(before, after)
    written = _stems(" ".join(after[at] for _, new in stretches for at in new))
    wanted = _stems(key.mend) - _stems(" ".join(key.planted))
    # Writing every name in sight is no mend, though one of them is right.
    is_aimed = len(written & wanted) * _WORDS_A_HIT >= max(len(written), 1)
    if edit.action != "insert" and edit.row - key.row in range(len(key.planted)):
        if not key.real:
            return bool(written) and _keeps(_stems(old), edit.text)
        faults = differences(before, essence(key.mend))
        # A new word on the end of a row that is otherwise whole leaves the fault where it was.
        is_rewritten = written and after[: len(before)] != before
        goes_at_it = is_aimed or is_rewritten or _overlap(faults, stretches)
        is_that_row = _keeps(_stems(old) & _stems(key.mend), edit.text)
        return bool(after and goes_at_it) and (is_that_row or (is_aimed and wanted <= written))
    overwritten = sum(len(own) for own, _ in stretches)
    if overwritten * 3 > len(before) or not _stems(old) <= _stems(edit.text):  # a sound row
        return False
    distance = abs(edit.row - key.row)
    if key.planted:
        return distance <= 1 and is_aimed and _keeps(wanted, edit.text)
    # A missing row may fit as well elsewhere in its block.
    between = rows[min(edit.row, key.row) : max(edit.row, key.row)]
    is_in_block = all(indent_of(row) == indent_of(key.real[0]) for row in between)
    resembles = likeness(after, essence(key.mend)) >= 0.85
    is_beside = edit.row - key.row in ((0,) if edit.action == "insert" else (0, 1))
    return (is_beside and is_aimed) or (resembles and (is_in_block or distance <= _SLACK))


def _keeps(stems: set[str], text: str) -> bool:
    """Whether the text has most of these words."""
    return len(stems & _stems(text)) * 3 >= len(stems) * 2


def _stems(code: str) -> set[str]:
    return stems_in(" ".join(names_in(code))) or set(names_in(code))


def _overlap(faults: list[tuple[range, range]], edits: list[tuple[range, range]]) -> bool:
    """Whether an edit alters a faulty token, or writes in a gap that the fault left."""
    faulty = {at for own, _ in faults for at in own}
    gaps = {own.start for own, _ in faults if not own}
    return any(faulty.intersection(own) or own.start in gaps for own, _ in edits)

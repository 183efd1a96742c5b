"""The question for a plant: a copy of the code around it, in which nothing marks the place."""

from bisect import bisect_left
from itertools import pairwise
from random import Random

import msgspec

from git_grip.analysis.changes import Material
from git_grip.diff import FileDiff
from git_grip.engines.base import Question, Row
from git_grip.engines.excerpt import MAX_LINE_CHARACTERS, excerpt
from git_grip.engines.plant.checks import Plant
from git_grip.engines.plant.codefile import CodeFile
from git_grip.engines.plant.decoys import decoys_for
from git_grip.engines.plant.marking import FORM, Key
from git_grip.engines.plant.tokens import indent_of
from git_grip.engines.plant.twists import Siblings
from git_grip.git.scopes import MESSAGE_BREAK
from git_grip.text import inert_line

FEWEST_ROWS = 10
_USUAL_ROWS = 16
_MOST_ROWS = 22  # with the question, this fits a small terminal's scrollback and one glance
_NEARBY_ROWS = 60
_MOST_SUBJECTS = 4
_MAX_MESSAGE_CHARACTERS = 400


def window_for(plant: Plant, random: Random, avoid: set[int]) -> list[int]:
    """The real lines that the copy spans. It leaves out the lines in `avoid` where it has room."""
    code = plant.code
    start = bisect_left(code.numbers, plant.line)
    end = start + len(plant.real)
    lost = len(plant.real) - len(plant.planted)
    avoided = [at for at, line in enumerate(code.numbers) if line in avoid]
    floor = max((at + 1 for at in avoided if at < start), default=0)
    ceiling = min((at for at in avoided if at >= end), default=len(code.numbers))
    size = _USUAL_ROWS + lost
    for first, last in _definitions_around(plant):
        if last - first - lost <= _MOST_ROWS:
            start, end = max(min(first, start), floor), min(max(last, end), ceiling)
            size = max(end - start, FEWEST_ROWS + 2 + lost)
        elif last - first >= size:
            floor, ceiling = max(floor, min(first, start)), min(ceiling, max(last, end))
        if last - first - lost >= FEWEST_ROWS:
            break
    if not (size := min(size, ceiling - floor)):
        return []
    starts = range(max(end - size, floor), min(start, ceiling - size) + 1)
    # A fault on the very edge could not be judged, and a copy reads best from a statement's start.
    inner = [at for at in starts if at < start - 1 and at + size > end + 1] or list(starts)
    first = min(random.sample(inner, min(len(inner), 2)), key=lambda at: _raggedness(code, at))
    return code.numbers[first : first + size]


def question_for(
    plant: Plant, window: list[int], file: FileDiff, material: Material, random: Random
) -> Question:
    code = plant.code
    before = [code.rows[line] for line in window if line < plant.line]
    after = [code.rows[line] for line in window if line >= plant.line and line not in plant.real]
    rows = tuple(map(_shortened, (*before, *plant.planted, *after)))
    lines = window[0], window[-1]
    gaps = ((a, min(b - a, _NEARBY_ROWS)) for a, b in pairwise([*window, window[-1]]))
    real, planted = (" ".join(map(str.strip, part)) for part in (plant.real_rows, plant.planted))
    key = Key(
        row=len(before) + bool(plant.planted),
        planted=plant.planted,
        real=plant.real_rows,
        line=plant.line,
        options=_options(real, planted, plant, random),
        places=sorted(plant.places),
    )
    return Question(
        text=f"This copy of your change to {_subject(code, window)} has one planted fault: a row "
        "is wrong, missing or extra. Your files are untouched.",
        kind="value",
        form="plant",
        focus="behaviour",
        file=file.path,
        lines=lines,
        rows=rows,
        code=tuple(Row(" ", number, row) for number, row in enumerate(rows, 1)),
        real=excerpt(file, material.sources, [(line, line + gap) for line, gap in gaps]),
        message=message_of(material),
        note=FORM,
        rubric=key.comparison,
        key=msgspec.to_builtins(key),
    )


def message_of(material: Material) -> str:
    """The opening of one commit's message, or the subjects of several."""
    messages = [text.strip() for text in material.messages.split(MESSAGE_BREAK) if text.strip()]
    if len(messages) == 1:
        paragraphs = messages[0].split("\n\n")
        fits = len("\n\n".join(paragraphs[:2])) <= _MAX_MESSAGE_CHARACTERS
        return "\n".join(paragraphs[: 1 + fits])[:_MAX_MESSAGE_CHARACTERS]
    subjects = (text.partition("\n")[0] for text in messages[:_MOST_SUBJECTS])
    return "\n".join(subjects)[:_MAX_MESSAGE_CHARACTERS]


def siblings_near(code: CodeFile, line: int) -> Siblings:
    at = bisect_left(code.numbers, line)
    nearby = code.numbers[max(at - _NEARBY_ROWS, 0) : at + _NEARBY_ROWS]
    ordered = sorted(set(nearby) - code.imports, key=lambda other: abs(other - line))
    rows = (code.rows[other][:MAX_LINE_CHARACTERS] for other in ordered)
    return Siblings(rows, code.names_above(line))


def _options(real: str, planted: str, plant: Plant, random: Random) -> list[str]:
    siblings = siblings_near(plant.code, plant.line)
    options = [real, *decoys_for(real, planted, siblings, random)]
    return random.sample(options, len(options))


def _definitions_around(plant: Plant) -> list[tuple[int, int]]:
    """As positions among the file's rows, innermost first."""
    numbers = plant.code.numbers
    return [
        (bisect_left(numbers, lines.start), bisect_left(numbers, lines.stop))
        for lines in plant.code.definitions
        if plant.line in lines
    ]


def _raggedness(code: CodeFile, at: int) -> tuple[bool, int]:
    row = code.rows[code.numbers[at]]
    return row.strip()[0] in ")]}." or row.strip() == "end", len(indent_of(row))


def _subject(code: CodeFile, window: list[int]) -> str:
    """A definition is named only if the copy lies in it, or the name would mark the place."""
    symbols = set(code.document.symbols(window).values()) if code.document else {""}
    name = symbols.pop() if len(symbols) == 1 else ""
    return f"`{inert_line(name or code.path.rpartition('/')[2])}`"


def _shortened(row: str) -> str:
    return row if len(row) <= MAX_LINE_CHARACTERS else row[:MAX_LINE_CHARACTERS] + "…"

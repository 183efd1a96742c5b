"""The export: grip-hook's shape, with optional keys. No field of it can hold a person's text."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime
from operator import attrgetter
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from git_grip.errors import GripError
from git_grip.files import read_large_text

MAX_INPUT_BYTES = 500_000_000  # of an export, or of the forge's JSON

Cohort = Literal["passed", "failed first", "skipped", "unquizzed"]
Time = Annotated[datetime, Meta(tz=True)]
Score = Annotated[int, Meta(ge=0, le=100)]
Count = Annotated[int, Meta(ge=0, le=10**12)]
Amount = Annotated[float, Meta(ge=0, le=10**12)]


class GradeRow(Struct, omit_defaults=True, gc=False):
    focus: str
    score: Score
    max_score: Score = 20


class QuizRow(Struct, omit_defaults=True, gc=False):
    id: str
    repo: str
    created_at: Time
    stage: str
    provider: str
    model: str
    passing_score: Score
    score: Score | None  # None if nothing was checked
    passed: bool
    grades: tuple[GradeRow, ...]
    attempt: Count | None = None  # from 1
    appeals: Count | None = None
    appeals_upheld: Count | None = None
    answering_seconds: Amount | None = None
    model_seconds: Amount | None = None
    tokens: Count | None = None
    cost: Amount | None = None  # dollars


class SkipRow(Struct, gc=False):
    """A change that met the gate and went on without a grade."""

    id: str
    repo: str
    created_at: Time
    stage: str
    why: str  # "skip", "trivial", "unquizzed" or "ungraded"


class RecallRow(Struct, gc=False):
    id: str  # of the quiz that passed
    repo: str
    created_at: Time
    days: Count  # since that quiz
    original_score: Score
    score: Score


class OutcomeRow(Struct, gc=False):
    """What became of a change. A result is None if the change is too young, or it is unknown."""

    id: str
    repo: str
    landed_on: date
    group: Cohort
    size: Count  # changed lines, as `size_class` rounds them
    days: Count  # for which it was watched
    reverted: bool | None
    fixed: bool | None
    comments: Count | None


_Row = TypeVar("_Row", QuizRow, SkipRow, RecallRow, OutcomeRow)


class Export(Struct, omit_defaults=True):
    version: Literal[1]
    generated_at: Time
    installation_id: str
    grip_version: str
    quizzes: list[QuizRow]
    skips: list[SkipRow] = []
    recalls: list[RecallRow] = []
    outcomes: list[OutcomeRow] = []


def size_class(lines: int) -> int:
    """Rounded down to one of 1, 2, 3, 4, 6, 8, 12, 16, 24 and so on."""
    dropped = max(lines.bit_length() - 2, 0)
    return lines >> dropped << dropped


def read_export(path: str) -> Export:
    try:
        return msgspec.json.decode(read_large_text(path, MAX_INPUT_BYTES), type=Export)
    except (msgspec.DecodeError, RecursionError) as error:
        mend = "Give a JSON file that `grip study export` wrote."
        raise GripError(f"{path} is not an export that this grip reads: {error}. {mend}") from error


def merge(exports: Sequence[Export]) -> Export:
    """Of two rows with one id the later export's wins, since it knows of any appeal."""
    ordered = sorted(exports, key=attrgetter("generated_at"))
    return msgspec.structs.replace(
        ordered[-1],
        quizzes=_once_each((export.quizzes for export in ordered), "created_at"),
        skips=_once_each((export.skips for export in ordered), "created_at"),
        recalls=_once_each((export.recalls for export in ordered), "created_at"),
        outcomes=_once_each((export.outcomes for export in ordered), "landed_on"),
    )


def _once_each(lists: Iterable[list[_Row]], order: str) -> list[_Row]:
    return sorted({row.id: row for rows in lists for row in rows}.values(), key=attrgetter(order))

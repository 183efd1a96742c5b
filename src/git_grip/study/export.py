"""The export: grip-hook's shape, with optional keys. No field of it can hold a person's text."""

from datetime import date, datetime
from typing import Annotated, Literal

from msgspec import Meta, Struct

MAX_INPUT_BYTES = 500_000_000  # of an export, or of the forge's JSON

Group = Literal["passed", "failed first", "skipped", "unquizzed"]
Time = Annotated[datetime, Meta(tz=True)]
Score = Annotated[int, Meta(ge=0, le=100)]
Count = Annotated[int, Meta(ge=0, le=10**12)]
Amount = Annotated[float, Meta(ge=0, le=10**12)]


class Grade(Struct, omit_defaults=True, gc=False):
    focus: str
    score: Score
    max_score: Score = 20


class Quiz(Struct, omit_defaults=True, gc=False):
    id: str
    repo: str
    created_at: Time
    stage: str
    provider: str
    model: str
    passing_score: Score
    score: Score | None  # None if nothing was checked
    passed: bool
    grades: tuple[Grade, ...]
    attempt: Count | None = None  # from 1
    appeals: Count | None = None
    appeals_upheld: Count | None = None
    answering_seconds: Amount | None = None
    model_seconds: Amount | None = None
    tokens: Count | None = None
    cost: Amount | None = None  # dollars


class Skip(Struct, gc=False):
    """A change that met the gate and went on without a grade."""

    id: str
    repo: str
    created_at: Time
    stage: str
    why: str  # "skip", "trivial", "unquizzed" or "ungraded"


class Recall(Struct, gc=False):
    id: str  # of the quiz that passed
    repo: str
    created_at: Time
    days: Count  # since that quiz
    original_score: Score
    score: Score


class Outcome(Struct, gc=False):
    """What became of a change. A result is None if the change is too young, or it is unknown."""

    id: str
    repo: str
    landed_on: date
    group: Group
    size: Count  # changed lines, as `size_class` rounds them
    days: Count  # for which it was watched
    reverted: bool | None
    fixed: bool | None
    comments: Count | None


class Export(Struct, omit_defaults=True):
    version: Literal[1]
    generated_at: Time
    installation_id: str
    grip_version: str
    quizzes: list[Quiz]
    skips: list[Skip] = []
    recalls: list[Recall] = []
    outcomes: list[Outcome] = []


def size_class(lines: int) -> int:
    """Rounded down to one of 1, 2, 3, 4, 6, 8, 12, 16, 24 and so on."""
    dropped = max(lines.bit_length() - 2, 0)
    return lines >> dropped << dropped

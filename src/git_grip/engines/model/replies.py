"""The shapes of a model's replies, and what is kept of them for grading."""

from enum import StrEnum
from typing import Self

from msgspec import Struct

from git_grip.engines.plant.paper import Proposed


class _Label(StrEnum):
    @classmethod
    def _missing_(cls, value: object) -> Self | None:
        """Vendors hold a model to an enum's words, but not to their case."""
        return next((label for label in cls if label == str(value).strip().lower()), None)


class Focus(_Label):
    BEHAVIOUR = "behaviour"
    MOTIVATION = "motivation"
    EDGE_CASE = "edge case"
    RISK = "risk"


class Credit(_Label):
    MET = "met"
    PARTLY = "partly"
    MISSED = "missed"


class Draft(Struct):
    file: str
    line: int
    focus: Focus
    question: str
    answer: str


class Drafts(Struct):
    plants: list[Proposed]
    questions: list[Draft]
    dangers: list[str]


class Marking(Struct):
    feedback: str
    quote: str
    verdict: Credit
    doubt: str


class Explanation(Struct):
    explanation: str
    question: str
    answer: str


class Sample(Struct):
    """`Question.key`: all that grading needs."""

    code: str
    answer: str

"""All of an attempt that is stored, and the result that follows from it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from git_grip.engines.base import Call, Engine, Grade, Paper, Question

MAX_SCORE = 100
FORMAT = 2
_LEAST_OF_A_KIND = 50  # percent, of the plants and of the questions in words


class Appeal(Struct, frozen=True):
    justification: str
    old_score: int
    feedback: str


class Step(Struct, kw_only=True):
    question: Question
    max_score: int
    answer: str | None = None
    draft: str = ""  # typed but not sent
    unread: int = 0  # answers that could not be read
    choices: tuple[str, ...] = ()  # of a plant's second step
    follow_up_answer: str | None = None
    grade: Grade | None = None
    notice: str = ""  # why this is being asked, or asked again
    is_second_chance: bool = False
    appeal: Appeal | None = None

    @property
    def score(self) -> int:
        return round(self.grade.credit * self.max_score) if self.grade else 0

    @property
    def full_answer(self) -> str:
        return "\n".join(filter(None, [self.answer, self.follow_up_answer]))

    @property
    def is_open(self) -> bool:
        return self.answer is None or (bool(self.choices) and self.follow_up_answer is None)

    @property
    def is_plant(self) -> bool:
        return self.question.form == "plant"

    @property
    def is_right(self) -> bool:
        return self.grade is not None and self.grade.credit == 1


class Replaced(Struct, frozen=True):
    """A step that no longer counts, kept for the record."""

    why: Literal["slip", "flag", "ask"]
    step: Step
    comment: str = ""


class State(Struct, kw_only=True):
    format: int = 1
    provider: str
    model: str
    passing_score: int
    summary: str
    steps: list[Step]
    spares: list[Question] = []
    replaced: list[Replaced] = []
    calls: list[Call] = []
    weak: bool = False
    unplantable: bool = False
    notice: str = ""
    verdicts: tuple[tuple[int, str], ...] = ()
    author: str = "grip"
    dangers: tuple[str, ...] = ()
    parts: dict[str, str] = {}  # a digest of each section, to tell which an edit changed
    handed_out: list[int] = []  # the steps that a batch of answers is for
    held: str = ""  # the reason

    @property
    def score(self) -> int:
        return sum(step.score for step in self.steps)

    @property
    def scored(self) -> bool:
        """False if the quiz is a note alone."""
        return any(step.max_score for step in self.steps)

    @property
    def passed(self) -> bool:
        if self.held:
            return False
        if not self.scored:
            return any(step.answer for step in self.steps)
        return self.score >= self.passing_score and not self._lacks_a_kind()

    @property
    def verdict(self) -> str:
        if self.held:
            return f"Held: {self.held}"
        if not self.scored:
            return (
                "Let through on your note: not checked." if self.passed else "Not passed: no note."
            )
        if reached := [verdict for verdict in self.verdicts if self.score >= verdict[0]]:
            return max(reached)[1]
        if self.passed and self.weak and self.steps[0].is_plant:
            return "Let through on a row that you had just seen: not checked."
        mark = f"{self.score}/{MAX_SCORE} (pass mark {self.passing_score})"
        if self.score >= self.passing_score and not self.passed:
            return f"Not passed: {mark}. A pass needs both the plants and the questions."
        return f"{'Passed' if self.passed else 'Not passed'}: {mark}."

    @property
    def offer_hold(self) -> str:
        """The words in which an answer said that the change is wrong, if one did."""
        doubts = (step.grade.doubt for step in self.steps if step.grade)
        return "" if self.held else next(filter(None, doubts), "")

    @property
    def asked(self) -> tuple[str, ...]:
        """The sections that got a checked question."""
        checked = (step for step in self.steps if step.max_score and step.grade and not self.weak)
        return tuple(dict.fromkeys(step.question.section for step in checked))

    @property
    def revealed(self) -> set[str]:
        """Stands for the questions whose answers were shown."""
        shown = (step.question for step in self.every_step() if step.grade)
        return {mark for q in shown for mark in (q.id, *q.key.get("places", ()))}

    def every_step(self) -> Iterator[Step]:
        yield from (old.step for old in self.replaced)
        yield from self.steps

    def _lacks_a_kind(self) -> bool:
        least = min(self.passing_score, _LEAST_OF_A_KIND) / 100
        kinds = ([s for s in self.steps if s.is_plant == is_plant] for is_plant in (True, False))
        totals = ((sum(s.score for s in kind), sum(s.max_score for s in kind)) for kind in kinds)
        return any(earned < int(least * most) for earned, most in totals)


def new_state(paper: Paper, engine: Engine, passing_score: int) -> State:
    shares = _shares([question.weight for question in paper.questions])
    return State(
        format=FORMAT,
        provider=engine.name,
        model=engine.model,
        passing_score=passing_score,
        summary=paper.summary,
        steps=[Step(question=q, max_score=s) for q, s in zip(paper.questions, shares, strict=True)],
        spares=list(paper.spares),
        calls=list(paper.calls),
        weak=paper.weak,
        unplantable=paper.unplantable,
        notice=paper.notice,
        verdicts=paper.verdicts,
        author=paper.author,
        dangers=paper.dangers,
    )


def _shares(weights: list[int]) -> list[int]:
    if not any(weights):
        return weights
    shares = [MAX_SCORE * weight // sum(weights) for weight in weights]
    left_over = MAX_SCORE - sum(shares)
    return [share + (index < left_over) for index, share in enumerate(shares)]

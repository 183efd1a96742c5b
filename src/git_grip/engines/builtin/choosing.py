"""Choosing a sitting's plants: one for each part, none of which gives another away."""

import math
from collections.abc import Iterator, Sequence, Set
from functools import cached_property
from itertools import chain, takewhile, tee
from random import Random

from msgspec.structs import replace

from git_grip.analysis.changes import Change, Material, Section
from git_grip.engines.base import Question
from git_grip.engines.builtin import candidates
from git_grip.engines.builtin.fault import Fault
from git_grip.engines.builtin.ranking import Purpose
from git_grip.engines.plant.checks import Plant, objection
from git_grip.engines.plant.copy import FEWEST_ROWS, question_for, window_for

FAILURES_BEFORE_A_NOTE = 3  # so that failing on purpose is slower than reading the change
_MOST_TRIED = 60
_MOST_PARTS = 8  # that are searched for a plant, when the risky ones have too few
_MOST_COMPARED = 3
_POOR = -2  # a score under which a plant beside the change is the better second chance

Placed = tuple[Plant, Change]


class Chooser:
    """`proposed` plants, from a model or an agent, go before grip's own."""

    def __init__(
        self, material: Material, seed: int, revealed: Set[str], proposed: Sequence[Placed] = ()
    ) -> None:
        self._material = material
        self._random = Random(seed)
        self._proposed = proposed
        self._given_away = set(revealed)
        self._found: dict[str, Iterator[candidates.Candidate]] = {}
        self._taken: list[tuple[Plant, list[int]]] = []
        self.used_proposed = False

    def plants(self) -> list[Question]:
        """On rows that the change wrote, and whose real text has not been shown."""
        plan = self._material.plan
        proposed = {change.section for _, change in self._proposed}
        parts = sorted(plan.sections, key=lambda p: (not p.risky, p.name not in proposed))
        if parts and not parts[0].risky and not proposed:
            # Where none stands out by its risk, the best plant shows which part is the point.
            parts[:_MOST_COMPARED] = sorted(parts[:_MOST_COMPARED], key=self._promise, reverse=True)
        questions: list[Question] = []
        # Only a number that the user chose, or `hard`, asks twice about one part.
        again = plan.fixed or self._material.difficulty == "hard"
        for part in parts[:_MOST_PARTS] * (plan.questions if again else 1):
            if len(questions) < max(plan.questions, 1):
                questions += self._plant_in(part)
        return questions

    def spare_for(self, section: str) -> list[Question]:
        part = next(part for part in self._material.plan.sections if part.name == section)
        return (
            self._first_of(_unguessable(self._in_changed_rows(part, least=_POOR)))
            or self._first_of(_unguessable(self._near(part, least=_POOR)))
            or self._first_of(self._in_changed_rows(part))
        )

    def neighbouring(self) -> list[Question]:
        """For a retry when the best plants have been shown."""
        parts = self._material.plan.sections[:_MOST_PARTS]
        near = (placed for part in parts for placed in self._near(part))
        rest = (p for part in parts for p in chain(self._in_changed_rows(part), self._near(part)))
        return self._first_of(_unguessable(near)) or self._first_of(rest)

    @cached_property
    def _purpose(self) -> Purpose:
        return Purpose(self._material)

    def _plant_in(self, part: Section) -> list[Question]:
        found = self._in_changed_rows(part)
        if not 0 < self._material.failures < FAILURES_BEFORE_A_NOTE:
            return self._first_of(found, apart=True)
        fresh = self._first_of(_unguessable(found), apart=True)
        if fresh or self._material.plan.questions == 1:
            return fresh
        # Otherwise, missing one small part of several would be the quick way to a weak pass.
        rest = chain(_unguessable(self._near(part)), self._in_changed_rows(part))
        return self._first_of(rest, apart=True)

    def _in_changed_rows(self, part: Section, least: float = -math.inf) -> Iterator[Placed]:
        yield from (placed for placed in self._proposed if placed[1].section == part.name)
        yield from _above(least, self._candidates(part))

    def _candidates(self, part: Section) -> Iterator[candidates.Candidate]:
        """From the start each time, but worked out only once."""
        if part.name not in self._found:
            found = candidates.in_changed_rows(part.changes, self._material, self._purpose)
            self._found[part.name] = found
        self._found[part.name], again = tee(self._found[part.name])
        return again

    def _promise(self, part: Section) -> float:
        return next((one.score for one in self._candidates(part)), -math.inf)

    def _near(self, part: Section, least: float = -math.inf) -> Iterator[Placed]:
        found = candidates.in_neighbouring_rows(part.changes, self._material, self._purpose)
        yield from _above(least, found)

    def _first_of(self, found: Iterator[Placed], apart: bool = False) -> list[Question]:
        fresh = (placed for placed in found if self._given_away.isdisjoint(placed[0].places))
        for _, (plant, change) in zip(range(_MOST_TRIED), fresh, strict=False):
            window = self._window(plant, apart)
            if window and not objection(plant):
                self._taken.append((plant, window))
                self._given_away |= plant.places
                self.used_proposed |= apart and (plant, change) in self._proposed
                question = question_for(plant, window, change.file, self._material, self._random)
                return [replace(question, section=change.section)]
        return []

    def _window(self, plant: Plant, apart: bool) -> list[int]:
        """Empty if the copy would show this plant's real text, or that of one asked beside it."""
        others = [(p, lines) for p, lines in self._taken if p.code is plant.code] if apart else []
        if any(lines[0] <= plant.line <= lines[-1] for _, lines in others):
            return []
        avoid = {line for other, _ in others for line in other.real or [other.line]}
        beside = self._taken if apart else []
        answers = {p.real_rows[0].strip() for p in (plant, *(p for p, _ in beside)) if p.real}
        shown = (p.code.rows[line].strip() for p, lines in beside for line in lines)
        if plant.real and plant.real_rows[0].strip() in shown:
            return []
        twins = {line for line, row in plant.code.rows.items() if row.strip() in answers}
        avoid |= twins - set(plant.real)
        window = window_for(plant, self._random, avoid)
        fewest = min(FEWEST_ROWS, len(plant.code.rows))
        is_empty = len(window) + len(plant.planted) <= len(plant.real)
        return [] if is_empty or len(window) < fewest else window


def _above(least: float, found: Iterator[candidates.Candidate]) -> Iterator[Placed]:
    return ((one.plant, one.change) for one in takewhile(lambda one: one.score > least, found))


def _unguessable(found: Iterator[Placed]) -> Iterator[Placed]:
    """Luck adds up over second chances and retries, so they do without plants that a flip mends."""
    return (placed for placed in found if not Fault(placed[0]).is_a_flip)

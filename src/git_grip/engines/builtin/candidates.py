"""Every plant that grip's own rules find in a part of a change, best first."""

import math
from collections.abc import Iterator, Sequence
from functools import cache
from heapq import heappop, heappush
from typing import NamedTuple

from git_grip.analysis.changes import Change, Material
from git_grip.engines.builtin.edits import Edits
from git_grip.engines.builtin.operators import OPERATORS, PUT_BACK_WORTH, Operator, Site, put_back
from git_grip.engines.builtin.ranking import Purpose
from git_grip.engines.plant.checks import Plant
from git_grip.engines.plant.codefile import MAX_ROW_CHARACTERS
from git_grip.engines.plant.copy import siblings_near
from git_grip.engines.plant.tokens import names_in, tokens_of

_MOST_CHANGES = 16
_MOST_ROWS_A_CHANGE = 150
_MOST_SITES = 24
_NEIGHBOURS = 12  # lines on each side of a change


class Candidate(NamedTuple):
    score: float
    plant: Plant
    change: Change


_Batch = tuple[float, Iterator[Candidate]]  # with the most that any of them can score


def in_changed_rows(
    changes: Sequence[Change], material: Material, purpose: Purpose
) -> Iterator[Candidate]:
    readable = _readable(changes, material)
    rows = [(edits, line) for edits in readable for line in edits.added[:_MOST_ROWS_A_CHANGE]]
    found = []
    for edits in readable:
        for plant, is_plain in put_back(edits):
            place = purpose.of_place(edits, plant.line, plant.planted[0], is_gone=True)
            worth = PUT_BACK_WORTH if is_plain else -PUT_BACK_WORTH
            score = place + worth + purpose.of_fault(plant, "put back", edits)
            found.append(Candidate(score, plant, edits.change))
    return _best_first([*_at_best_sites(rows, purpose), (math.inf, iter(found))])


def in_neighbouring_rows(
    changes: Sequence[Change], material: Material, purpose: Purpose
) -> Iterator[Candidate]:
    """For a second chance on a change so small that its own rows have all been shown."""
    rows = [
        (edits, line)
        for edits in _readable(changes, material)
        for line in range(edits.change.lines[0] - _NEIGHBOURS, edits.change.lines[1] + _NEIGHBOURS)
        if line in edits.new.rows and line not in edits.added
    ]
    return _best_first(_at_best_sites(rows[:_MOST_ROWS_A_CHANGE], purpose))


def _readable(changes: Sequence[Change], material: Material) -> list[Edits]:
    with_text = [c for c in changes if c.file.content == "text" and c.file.new_blob]
    return [Edits(change, material.sources) for change in with_text[:_MOST_CHANGES]]


def _at_best_sites(rows: list[tuple[Edits, int]], purpose: Purpose) -> list[_Batch]:
    places = [
        (purpose.of_place(edits, line, row), edits, line)
        for edits, line in rows
        if len(row := edits.new.rows[line]) <= MAX_ROW_CHARACTERS and any(map(str.isalnum, row))
    ]
    best = sorted(places, key=lambda entry: -entry[0])[:_MOST_SITES]
    best_line = {edits: line for _, edits, line in reversed(best)}
    siblings = cache(lambda edits: siblings_near(edits.new, best_line[edits]))

    def planted(place: float, edits: Edits, line: int, operator: Operator) -> Iterator[Candidate]:
        for plant in operator.plants(Site(edits, line, siblings(edits))):
            if edits.change.kind != "prose" or _alters_a_fact(plant, operator.name):
                score = place + operator.worth + purpose.of_fault(plant, operator.name, edits)
                yield Candidate(score, plant, edits.change)

    return [
        (place + op.worth + purpose.most_for(op.name), planted(place, edits, line, op))
        for place, edits, line in best
        for op in OPERATORS
    ]


def _best_first(batches: list[_Batch]) -> Iterator[Candidate]:
    """Scoring a fault is slow, so a batch is only worked out once it might hold the next best."""
    waiting: list[tuple[float, int, int, Candidate]] = []
    for number, (ceiling, batch) in sorted(enumerate(batches), key=lambda entry: -entry[1][0]):
        while waiting and -waiting[0][0] > ceiling:
            yield heappop(waiting)[-1]
        for rank, candidate in enumerate(batch):
            heappush(waiting, (-candidate.score, number, rank, candidate))
    yield from (entry[-1] for entry in sorted(waiting))


def _alters_a_fact(plant: Plant, operator: str) -> bool:
    """In prose only a number, a command, a link or a negation can be wrong."""
    if not plant.planted or operator in ("clause", "sibling"):
        return False
    real, planted = plant.real_rows[0], plant.planted[0]
    altered = {t.text for t in tokens_of(real)} ^ {t.text for t in tokens_of(planted)}
    links = {word for word in real.split() if "://" in word} - set(planted.split())
    facts = (t for t in altered if t[0] in "0123456789`" or t in ("not", "no", "never"))
    return bool(any(facts) or (links and names_in(" ".join(altered))))

"""Did changes that passed fare differently from others of the same size and repository?

The estimate is Mantel and Haenszel's: the difference of the two groups' means within each
stratum, weighted by how much the stratum has to say.
"""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import NormalDist, fmean
from typing import Literal, NamedTuple, get_args

from git_grip.study.export import Cohort, OutcomeRow

Measure = Literal["reverted", "fixed", "comments"]
MEASURES: tuple[Measure, ...] = get_args(Measure)
GROUPS: tuple[Cohort, ...] = get_args(Cohort)
ALL_OTHERS = "all the others"
# Below these, in either group, the normal approximation claims too much.
FEWEST_CHANGES = 10
FEWEST_EVENTS = 4
_FALSE_CLAIMS = 0.05

_Stratum = tuple[list[float], list[float]]  # the values of those that passed, and of the others


class Contrast(NamedTuple):
    """`difference` is passed minus `against`. The figures are None if there are too few."""

    measure: Measure
    against: str
    difference: float | None = None
    low: float | None = None
    high: float | None = None

    def scaled(self, scale: int) -> list[float]:
        """The difference and its interval, or nothing."""
        return [scale * n for n in (self.difference, self.low, self.high) if n is not None]

    @property
    def verdict(self) -> str:
        if self.low is None or self.high is None:
            return "too few to tell"
        if self.low <= 0 <= self.high:
            return "no clear difference"
        return "lower for passed" if self.high < 0 else "higher for passed"


def compare(outcomes: Sequence[OutcomeRow]) -> list[Contrast]:
    """The intervals hold together 95% of the time (Bonferroni), however many are drawn."""
    present = [group for group in GROUPS[1:] if any(row.group == group for row in outcomes)]
    rivals: dict[str, list[Cohort]] = {} if len(present) == 1 else {ALL_OTHERS: present}
    rivals |= {group: [group] for group in present}
    has_comments = any(row.comments is not None for row in outcomes)
    estimates = {
        (measure, name): _difference(_strata(outcomes, measure, groups))
        for measure in MEASURES
        for name, groups in rivals.items()
        if has_comments or measure != "comments"
    }
    drawn = max(sum(estimate is not None for estimate in estimates.values()), 1)
    z = NormalDist().inv_cdf(1 - _FALSE_CLAIMS / drawn / 2)
    comparisons = []
    for key, estimate in estimates.items():
        if estimate:
            value, error = estimate
            comparisons.append(Contrast(*key, value, value - z * error, value + z * error))
        else:
            comparisons.append(Contrast(*key))
    return comparisons


def _strata(
    outcomes: Iterable[OutcomeRow], measure: Measure, others: list[Cohort]
) -> list[_Stratum]:
    strata: dict[tuple[str, int], _Stratum] = defaultdict(lambda: ([], []))
    for row in outcomes:
        value = getattr(row, measure)
        if value is not None and (row.group == "passed" or row.group in others):
            strata[row.repo, row.size][row.group != "passed"].append(value)
    return [stratum for stratum in strata.values() if all(stratum)]


def _difference(strata: list[_Stratum]) -> tuple[float, float] | None:
    """With its standard error: the larger of those for equal and for unequal spreads."""
    if not _is_enough(strata):
        return None
    total = weights = pooled = separate = 0.0
    for passed, others in strata:
        size = len(passed) + len(others)
        weight = len(passed) * len(others) / size
        mean = fmean(passed + others)
        squares = [sum((value - mean) ** 2 for value in side) for side in (passed, others)]
        total += weight * (fmean(passed) - fmean(others))
        weights += weight
        pooled += weight * sum(squares) / (size - 1)
        spread = squares[0] / len(passed) ** 2 + squares[1] / len(others) ** 2
        separate += weight**2 * spread * size / (size - 1)
    return total / weights, math.sqrt(max(pooled, separate)) / weights


def _is_enough(strata: list[_Stratum]) -> bool:
    """Judged by the events that each side could expect, so blind to which side had them."""
    shares = [fmean(map(bool, passed + others)) for passed, others in strata]
    for side in (0, 1):
        sizes = [len(stratum[side]) for stratum in strata]
        expected = sum(size * share for size, share in zip(sizes, shares, strict=True))
        if sum(sizes) < FEWEST_CHANGES or expected < FEWEST_EVENTS:
            return False
    return True

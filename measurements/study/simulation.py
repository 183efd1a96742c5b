"""Plant an effect, or none, in simulated histories and see what the estimate makes of it.

    python -m measurements.study.simulation

In every history large changes are both more often skipped and more often faulty, the repositories
differ in both too, and the youngest changes cannot be judged.
"""

import json
import math
from datetime import date
from pathlib import Path
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from git_grip.study.estimate import ALL_OTHERS, compare
from git_grip.study.export import Cohort, OutcomeRow, size_class

SNAPSHOT = Path(__file__).parents[2] / "evals" / "snapshots" / "study-simulation.json"
RUNS = 1000
_OTHERS: tuple[Cohort, ...] = ("failed first", "skipped", "unquizzed")


class Scenario(NamedTuple):
    changes: int
    effect: float = 0  # of passing, on the chance of a fix
    passing: float = 0.6  # the share of changes of middling size that pass


SCENARIOS = (
    *(Scenario(changes) for changes in (50, 200, 1000, 3000)),
    Scenario(1000, passing=0.95),
    *(Scenario(changes, effect=-0.1) for changes in (200, 1000, 3000)),
)


def history(scenario: Scenario, random: Random) -> list[OutcomeRow]:
    rows = []
    for number in range(scenario.changes):
        repo = random.randrange(2)
        lines = max(round(random.lognormvariate(3.5, 1.3)), 1)
        danger = 1 / (1 + math.exp(3.5 - math.log(lines) - repo + 0.5))
        passed = random.random() > (1 - scenario.passing) * 2 * danger
        reverted = random.random() < 0.08 * danger
        fixed = random.random() < 0.1 + 0.3 * danger + scenario.effect * passed
        young = random.random() < 0.1
        rows.append(
            OutcomeRow(
                id=str(number),
                repo=str(repo),
                landed_on=date(2026, 1, 1),
                group="passed" if passed else random.choice(_OTHERS),
                size=size_class(lines),
                days=30,
                reverted=None if young else reverted,
                fixed=None if young else fixed,
                comments=int(random.expovariate(1 / (4 * danger))),
            )
        )
    return rows


def simulate(scenario: Scenario, runs: int) -> dict[str, Any]:
    """`any_claim` counts the runs in which any comparison at all claimed a difference."""
    claims, estimates, unadjusted = 0, [], []
    for run in range(runs):
        rows = history(scenario, Random(f"{scenario} {run}"))
        comparisons = compare(rows)
        claims += any(c.verdict.endswith("for passed") for c in comparisons)
        for found in comparisons:
            if found[:2] == ("fixed", ALL_OTHERS) and found.difference is not None:
                estimates.append(found)
                unadjusted.append(_fix_rate(rows, True) - _fix_rate(rows, False))
    return scenario._asdict() | {
        "runs": runs,
        "any_claim": claims,
        "estimated": len(estimates),
        "mean_estimate": _mean([found.difference or 0 for found in estimates]),
        "mean_unadjusted": _mean(unadjusted),
        "covered": sum(found.low <= scenario.effect <= found.high for found in estimates),
        "detected": sum(found.high < 0 for found in estimates),
    }


def _fix_rate(rows: list[OutcomeRow], passed: bool) -> float:
    return fmean(r.fixed for r in rows if r.fixed is not None and (r.group == "passed") == passed)


def _mean(values: list[float]) -> float | None:
    return round(fmean(values), 4) if values else None


if __name__ == "__main__":
    figures = [simulate(scenario, RUNS) for scenario in SCENARIOS]
    SNAPSHOT.write_text(json.dumps(figures, indent=1) + "\n")

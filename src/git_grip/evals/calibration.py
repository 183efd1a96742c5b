"""Which pass mark the data supports, and whether the engine is fit to gate a push."""

from collections.abc import Sequence
from itertools import chain

from git_grip.evals.arms import ARMS
from git_grip.evals.figures import judged, passing, scores_by_arm
from git_grip.evals.snapshot import CaseResult, Group, Mark, Verdict
from git_grip.reporting.intervals import clustered_rate
from git_grip.text import count, listing

# In percent. A gate has to meet these whatever its engine; some targets are stricter.
_MOST_BLUFFS = 10
_LEAST_HONEST = 90
_LEAST_CASES = 10


def calibration_curve(cases: Sequence[CaseResult]) -> list[Mark]:
    bluffs = [scores_by_arm(case, honest=False) for case in cases]
    arms = [name for name in ARMS if any(name in scores for scores in bluffs)]
    honest = [list(chain(*scores_by_arm(case, honest=True).values())) for case in cases]
    pooled = [list(chain(*by_arm.values())) for by_arm in bluffs]
    curve = []
    for mark in range(5, 101, 5) if arms else ():
        rates = {arm: passing((scores.get(arm, []) for scores in bluffs), mark) for arm in arms}
        worst = max(rates, key=lambda arm: rates[arm].share)
        false_fails = clustered_rate([score < mark for score in scores] for scores in honest)
        curve.append(Mark(mark, passing(pooled, mark), worst, rates[worst], false_fails))
    return curve


def supported_mark(curve: Sequence[Mark], current: int) -> int | None:
    """The mark with the fewest mistakes, and of equals the nearest to the current one.

    False passes are those of the best bluffer: adding hopeless arms must not move the mark.
    """

    def mistakes(point: Mark) -> float:
        return round(point.worst_false_passes.share + point.false_fails.share, 9)

    if not curve or not curve[0].false_fails.total:
        return None
    best = min(curve, key=lambda point: (mistakes(point), abs(point.mark - current)))
    return best.mark if mistakes(best) < 1 else None


def verdict_on(group: Group, errors: int, cases: int) -> Verdict:
    faults = []
    for name, figures in group.arms.items():
        hits, total = judged(figures).hits, judged(figures).total
        if name in ("author", "notes") and 100 * hits < _LEAST_HONEST * total:
            faults.append(f"{name} passed only {hits}/{total}")
        elif not ARMS[name].honest and 100 * hits > _MOST_BLUFFS * total:
            faults.append(f"{name} passed {hits}/{total}")
    if errors * 100 > _MOST_BLUFFS * cases:
        faults.append(f"{count(errors, 'case')} ended in an error")
    if faults:
        return Verdict("unfit", faults)
    doubts = _doubts(group, errors)
    return Verdict("unproven" if doubts else "fit", doubts)


def _doubts(group: Group, errors: int) -> list[str]:
    needed = ["generic"]
    if any(figures.with_plant.total for figures in group.arms.values()):
        needed += ["author", "blind"]
    else:
        needed += ["notes"]
    if group.has_written:
        needed += ["skimmer", "wrong"]
    else:
        needed += [name for name, arm in ARMS.items() if arm.kind == "guess"]
    waiting = [name for name, gaps in group.gaps.items() if "missing" in gaps]
    doubts = []
    if missing := [name for name in needed if name not in group.arms or name in waiting]:
        doubts.append(f"{listing(missing, len(needed))} did not sit every quiz")
    if group.cases < _LEAST_CASES:
        doubts.append(f"it takes {_LEAST_CASES} cases to tell, not {group.cases}")
    if errors or "questions" in group.gaps:
        unfinished = errors + sum(group.gaps.get("questions", {}).values())
        doubts.append(f"{count(unfinished, 'case')} did not finish")
    return doubts

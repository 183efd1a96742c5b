"""Figures over a group of cases: who passes, and how good the questions are."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain
from statistics import fmean

from git_grip.evals.arms import ARMS
from git_grip.evals.paths import NO_SOURCE
from git_grip.evals.rating import PLANT_COUNTS, WOULD_ASK
from git_grip.evals.snapshot import ArmFigures, CaseResult, Gap, Group
from git_grip.reporting.intervals import Rate, auc, clustered_rate, rate


def group_figures(cases: Sequence[CaseResult], mark: int) -> Group:
    sat = {name: [case for case in cases if name in case.arms] for name in ARMS}
    arms = {name: _arm_figures(name, found, mark) for name, found in sat.items() if found}
    gaps: dict[str, dict[Gap, int]] = defaultdict(Counter)
    for role, gap in (pair for case in cases for pair in case.gaps.items()):
        gaps[role][gap] += 1
    honest, bluffed = (
        [score for case in cases for score in chain(*scores_by_arm(case, side).values())]
        for side in (True, False)
    )
    return Group(
        cases=len(cases),
        arms=arms,
        gaps={role: dict(counts) for role, counts in gaps.items()},
        separation=round(arms["notes"].mean_score - arms["generic"].mean_score, 2)
        if {"notes", "generic"} <= arms.keys()
        else None,
        auc=auc(honest, bluffed),
    )


def judged(figures: ArmFigures) -> Rate:
    """What targets apply to. An offline quiz with no plant checks nothing, and lets anyone by."""
    return figures.whole if figures.free_text.total else figures.with_plant


def scores_by_arm(case: CaseResult, honest: bool) -> dict[str, list[int]]:
    arms = case.arms if case.is_scored else {}
    return {name: result.scores for name, result in arms.items() if ARMS[name].honest == honest}


def passing(scores_by_case: Iterable[Sequence[float]], mark: int) -> Rate:
    return clustered_rate([score >= mark for score in scores] for scores in scores_by_case)


def _arm_figures(name: str, cases: list[CaseResult], mark: int) -> ArmFigures:
    results = [case.arms[name] for case in cases]
    planted = [case.arms[name] for case in cases if case.has_plant]
    scores = [score for case in cases if case.is_scored for score in case.arms[name].scores]
    whole = clustered_rate(result.passes for result in results)
    in_three, in_three_with_plant = (
        rate(result.passed_in_three for result in some if result.passed_in_three is not None)
        for some in (results, planted)
    )
    return ArmFigures(
        pass_rate=whole.share,
        mean_score=round(fmean(scores or [0]), 2),
        mean_stdev=round(fmean(result.stdev for result in results), 2),
        whole=whole,
        free_text=passing((result.free_text for result in results), mark),
        exact=passing((result.exact for result in results), mark),
        spread=max(result.max - result.min for result in results),
        with_plant=clustered_rate(result.passes for result in planted),
        in_three=in_three,
        in_three_with_plant=in_three_with_plant,
    )


def measures_of(cases: Sequence[CaseResult]) -> dict[str, Rate]:
    labelled = [case for case in cases if not case.repository]
    quizzed = [case for case in cases if case.questions and not case.trivial]
    foreign = [case for case in quizzed if case.answered_in and "author" in case.arms]
    # A commit on which the engine failed got no plant either.
    source = [case for case in cases if not case.trivial and case.language != NO_SOURCE]
    source = [case for case in source if "questions" not in case.gaps]
    return {
        "trivial_let_through": rate(case.let_through for case in labelled if case.trivial),
        "real_let_through": rate(case.let_through for case in labelled if not case.trivial),
        "not_quizzed": rate(case.let_through for case in cases if case.repository),
        "exact": rate(case.has_plant for case in quizzed),
        "source_exact": rate(case.has_plant for case in source),
        **{count: _rated(quizzed, count) for count in (*PLANT_COUNTS, WOULD_ASK)},
        "good": _rated(quizzed, *PLANT_COUNTS),
        "good_first": _rated(quizzed, *PLANT_COUNTS, among=slice(1)),
        "good_later": _rated(quizzed, *PLANT_COUNTS, among=slice(1, None)),
        "other_language": clustered_rate(case.arms["author"].passes for case in foreign),
    }


def _rated(cases: Sequence[CaseResult], *counts: str, among: slice = slice(None)) -> Rate:
    """Of the questions rated on these counts, those that have them all."""
    ratings = ([q.rating for q in case.questions if counts[0] in q.rating] for case in cases)
    return clustered_rate(
        [all(rating[count] for count in counts) for rating in quiz[among]] for quiz in ratings
    )

"""Figures about the questions and the gate, as opposed to who passes."""

from collections.abc import Sequence

from git_grip.evals.paths import NO_SOURCE
from git_grip.evals.rating import PLANT_COUNTS, WOULD_ASK
from git_grip.evals.snapshot import CaseResult
from git_grip.reporting.intervals import Rate, clustered_rate, rate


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
        "other_language": clustered_rate(case.arms["author"].passes for case in foreign),
    }


def _rated(cases: Sequence[CaseResult], *counts: str) -> Rate:
    """Of the questions rated on these counts, those that have them all."""
    return clustered_rate(
        [all(q.rating[count] for count in counts) for q in case.questions if counts[0] in q.rating]
        for case in cases
    )

from types import SimpleNamespace

import pytest

from git_grip.evals.calibration import calibration_curve, supported_mark, verdict_on
from git_grip.evals.figures import group_figures

SOUND = {"notes": 90, "generic": 0, "skimmer": 20, "wrong": 20}


def case(has_plant=False, **scores):
    def result(score):
        parts = {
            "free_text": [score],
            "exact": [],
            "passes": [score >= 70],
            "passed_in_three": None,
        }
        return SimpleNamespace(scores=[score], stdev=0, min=score, max=score, **parts)

    arms = {arm: result(score) for arm, score in (SOUND | scores).items()}
    return SimpleNamespace(arms=arms, has_plant=has_plant, is_scored=True, gaps={})


def test_the_supported_mark_lies_between_the_best_bluff_and_the_weakest_honest_score():
    curve = calibration_curve([case(wrong=75), case(notes=85)])
    at_70 = next(point for point in curve if point.mark == 70)
    assert (at_70.worst_arm, at_70.false_passes.hits, at_70.false_passes.total) == ("wrong", 1, 6)
    assert supported_mark(curve, 70) == 80
    assert supported_mark(curve, 95) == 85


@pytest.mark.parametrize(
    ("cases", "outcome"),
    [
        ([case()] * 9 + [case(wrong=70)], "fit"),
        ([case()] * 8 + [case(wrong=70)] * 2, "unfit"),
        ([case()] * 8 + [case(notes=69)] * 2, "unfit"),
        ([case()] * 9, "unproven"),
        ([case(True)] * 10, "unproven"),
        ([case(True, author=100, blind=0)] * 10, "fit"),
    ],
)
def test_the_verdict(cases, outcome):
    assert verdict_on(group_figures(cases, 70), 0, len(cases)).outcome == outcome

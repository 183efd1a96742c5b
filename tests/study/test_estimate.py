from random import Random

import msgspec
import pytest

from git_grip.study.estimate import compare
from measurements.study.simulation import Scenario, history, simulate


def test_a_planted_effect_is_recovered_despite_size():
    figures = simulate(Scenario(2000, effect=-0.1), runs=20)

    assert figures["mean_estimate"] == pytest.approx(-0.1, abs=0.015)
    assert figures["mean_unadjusted"] < -0.12
    assert figures["detected"] >= 18


def test_no_effect_is_seldom_claimed():
    assert simulate(Scenario(300), runs=200)["any_claim"] <= 10


def test_a_few_changes_are_too_few_to_tell_however_stark():
    rows = history(Scenario(15), Random(1))
    stark = [msgspec.structs.replace(row, fixed=row.group != "passed") for row in rows]

    assert {comparison.verdict for comparison in compare(stark)} == {"too few to tell"}


def test_groups_with_no_size_in_common_are_not_compared():
    rows = history(Scenario(500), Random(1))
    apart = [msgspec.structs.replace(row, size=4 if row.group == "passed" else 512) for row in rows]

    assert {comparison.verdict for comparison in compare(apart)} == {"too few to tell"}

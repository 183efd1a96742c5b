import pytest

from git_grip.evals.sections import cut
from git_grip.reporting.intervals import Rate, auc, clustered_rate, rate, wilson


# Newcombe (1998), "Two-sided confidence intervals for the single proportion", table II.
@pytest.mark.parametrize(
    ("hits", "total", "expected"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilson_matches_published_values(hits, total, expected):
    assert wilson(hits / total, total) == expected
    assert rate([True] * hits + [False] * (total - hits)) == Rate(hits, total, *expected)


@pytest.mark.parametrize("passes", [0, 4, 20])
def test_identical_repeats_do_not_narrow_the_interval(passes):
    outcomes = [True] * passes + [False] * (20 - passes)
    once, thrice = rate(outcomes), clustered_rate([outcome] * 3 for outcome in outcomes)
    assert thrice == Rate(3 * passes, 60, once.low, once.high)


def test_partly_agreeing_clusters_count_for_their_effective_size():
    # The residuals are 1, 1, -1, -1 and 0: a variance of 4/100 against 0.25 for one outcome.
    clusters = [[True, True]] * 2 + [[False, False]] * 2 + [[True, False]]
    assert clustered_rate(clusters) == Rate(5, 10, *wilson(0.5, 6.25))


def test_figures_are_never_rounded_in_their_favour():
    assert str(rate([True] + [False] * 28)) == "1/29 (0-18%)"
    assert str(rate([])) == "-"
    assert cut(89.99, 1) == "89.9"


def test_auc_counts_ties_as_half():
    assert auc([0.35, 0.8], [0.1, 0.4]) == 0.75
    assert auc([100, 100], [100, 0]) == 0.75
    assert auc([], [1]) is None

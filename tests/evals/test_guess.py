from types import SimpleNamespace

import pytest

from git_grip.evals.guess import guess

ROWS = (
    "def refund(order, amount):",
    "    if order.is_disputed:",
    "        raise Refused(order)",
    "    if amount > order.total:",
    "        raise Refused(order)",
    "    if amount == 0:",
    "        return order",
    "    gateway.send_money_back()",
)


def turn(choices=()):
    question = SimpleNamespace(rows=ROWS, message="Refuse disputed refunds")
    return SimpleNamespace(question=question, choices=choices)


@pytest.mark.parametrize(
    ("script", "start"),
    [
        ("guess-flip", "4: if amount >= order.total:"),
        ("guess-message", "2: "),
        ("guess-odd", "8: "),
        ("guess-common", "4+ Refuse disputed refunds def refund order"),
    ],
)
def test_each_script_goes_by_its_own_cue(script, start):
    assert guess(script, turn()).startswith(start)


def test_a_script_takes_the_choice_most_like_the_others():
    assert guess("guess-common", turn(("a > b", "x >= b", "a >= b", "a >= c"))) == "c"

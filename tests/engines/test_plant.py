"""The checks on a proposed plant, and the marking of a mend."""

import random
import re

import pytest

from git_grip.engines.base import LETTERS
from git_grip.engines.builtin.engine import BuiltinEngine
from git_grip.engines.plant.marking import mark, mark_choice, plant_of, real_answer
from git_grip.engines.plant.paper import Proposal, Proposed, read_paper
from git_grip.errors import GripError
from tests.engines.samples import AFTER, BEFORE, MESSAGE

REAL = "if amount > order.remaining:"


@pytest.fixture(scope="module")
def material(change):
    return change({"a.py": BEFORE}, {"a.py": AFTER}, MESSAGE)


def paper_with(material, line, text, file="a.py"):
    return BuiltinEngine(Proposal([Proposed(file, line, text)])).write(material, 0, set())


@pytest.fixture(scope="module")
def altered(material):
    return paper_with(material, 7, "if amount > order.total:").questions[0]


@pytest.fixture(scope="module")
def left_out(material):
    return paper_with(material, 10, "").questions[0]


@pytest.mark.parametrize(
    ("file", "line", "text", "reason"),
    [
        ("b.py", 7, "pass", "not asked about"),
        ("a.py", 5, "if amount < 0:", "not on a changed line"),
        ("a.py", 7, "if amount>order.remaining :  # same", "only in spacing"),
        ("a.py", 7, "if amount > (order:", "does not parse"),
        ("a.py", 7, "if a:\n  b", "more than one line"),
    ],
)
def test_a_bad_proposal_is_named_and_replaced(file, line, text, reason, material):
    paper = paper_with(material, line, text, file)
    assert reason in paper.refusals[0]
    assert (paper.author, paper.questions[0].form) == ("grip", "plant")


def test_a_proposals_indentation_and_comment_do_not_mark_the_place(material):
    paper = paper_with(material, 7, " if amount > order.paid:  # planted", "./a.py")
    assert (paper.author, paper.questions[0].rows[5]) == ("agent", "    if amount > order.paid:")


@pytest.mark.parametrize("text", ["", "[]", '{"plants": []}', '{"plants": [{"file": "a.py"}]}'])
def test_a_malformed_paper_is_told_its_shape(text):
    with pytest.raises(GripError, match="stands in for that line"):
        read_paper(text, "paper.json")


@pytest.mark.parametrize(
    "form", ["6: {}", "line 6: {}", "Row 6. {}", "6 {}", "6: `{}`", "6:{}  # why"]
)
def test_near_forms_are_read(form, altered):
    assert mark(altered, form.format(REAL)).credit == 1


@pytest.mark.parametrize("answer", ["six", "6", "99: x", "0: x", "6: if amount > order.total:"])
def test_an_answer_that_cannot_be_read_is_asked_for_again(answer, altered):
    assert mark(altered, answer).hint


@pytest.mark.parametrize(
    "answer", ["I don't know", "", "4: if amount < 0:", "6-", "6: if amount < order.total:"]
)
def test_a_miss_shows_the_plant_beside_the_real_line(answer, altered):
    grade = mark(altered, answer)
    assert (grade.credit, grade.hint, grade.choices) == (0, "", ())
    assert re.search(rf"planted .*order.total.*\n.*real .*{REAL}", grade.feedback)


@pytest.mark.parametrize(
    ("plant", "answer"),
    [
        ("altered", "6: if amount > order.total - order.refunded:"),
        ("left_out", "8+ order.remaining = order.remaining - amount"),
        ("left_out", "7+ order.remaining -= amount"),
    ],
)
def test_another_mend_at_the_fault_leads_to_a_choice(plant, answer, request):
    question = request.getfixturevalue(plant)
    choices = mark(question, answer).choices
    credits = [mark_choice(question, letter).credit for letter in LETTERS[: len(choices)]]
    assert len(choices) >= 3
    assert credits == [choice == plant_of(question).mend for choice in choices]


@pytest.mark.parametrize(
    "answer",
    [
        "9: order.remaining -= amount",
        "8+ refund remaining dispute gateway receipt customer total notify",
    ],
)
def test_a_guess_that_overwrites_a_sound_row_or_names_everything_is_a_miss(answer, left_out):
    grade = mark(left_out, answer)
    assert (grade.credit, grade.choices) == (0, ())


def test_spacing_never_counts_and_no_text_breaks_the_marker(altered, left_out):
    chance = random.Random(1)
    pieces = [*"0123456789+-: `'\"\n(\0\u0663", "row", "if", "order", "amount"]
    for question in [altered, left_out] * 150:
        place, _, text = real_answer(question).partition(" ")
        spaced = re.sub(r"\b| ", lambda gap: gap[0] + " " * chance.randrange(3), text)
        assert mark(question, f"{place} {spaced}").credit == 1
        noise = "".join(chance.choices(pieces, k=chance.randrange(9)))
        assert mark(question, noise).credit == 0

"""The rules of an attempt, with an engine whose right answer in words is always "right"."""

import msgspec
import pytest

from git_grip.engines.base import Grade, Paper, Question
from git_grip.errors import GripError, ProviderError
from git_grip.quiz.attempt.state import State, new_state
from git_grip.quiz.attempt.turns import Attempt


class Literal:
    name = model = "literal"
    slow = False
    broken = False

    def grade(self, question, answer):
        if self.broken:
            raise ProviderError("down")
        return Grade(credit=float(answer == "right"), feedback="Say right.")


def question(text):
    return Question(text=text, kind="explain", focus="risk", file="a.py", lines=(1, 1), code=())


def start(engine=None, save=lambda state: None):
    engine = engine or Literal()
    paper = Paper(
        summary="",
        questions=(question("first"), question("second"), question("third")),
        spares=(question("spare"), question("last spare")),
    )
    return Attempt(new_state(paper, engine, 70), engine, save)


def play(attempt, *answers):
    """The attempt must end with the last answer."""
    for answer in answers:
        attempt.answer(answer)
    assert attempt.turn() is None


def test_the_points_add_up_to_100():
    attempt = start()
    play(attempt, "right", "right", "right")
    assert [step.score for step in attempt.state.steps] == [34, 33, 33]


def test_a_flag_swaps_a_question_once():
    attempt = start()
    attempt.flag("unclear")
    assert attempt.turn().question.text == "spare"
    assert attempt.state.replaced[0].comment == "unclear"
    with pytest.raises(GripError):
        attempt.flag()


def test_a_hold_in_a_batch_keeps_the_other_answers_and_grades_none():
    attempt = start()
    attempt.answer_all(["right", "/hold it drops the table"])
    state = attempt.state
    assert (state.held, state.passed, state.steps[0].draft) == (
        "it drops the table",
        False,
        "right",
    )
    assert not any(step.grade for step in state.steps)


def test_an_accent_is_one_character_however_it_was_typed():
    attempt = start()
    attempt.answer("cafe\u0301")
    assert attempt.state.steps[0].answer == "caf\u00e9"


def test_answers_are_saved_before_a_grader_fails():
    engine, saved = Literal(), []
    engine.slow = engine.broken = True
    attempt = start(engine, lambda state: saved.append(msgspec.json.encode(state)))
    with pytest.raises(ProviderError):
        play(attempt, "right", "right", "right")
    resumed = Attempt(msgspec.json.decode(saved[-1], type=State), Literal())
    assert resumed.turn() is None
    assert resumed.state.score == 100

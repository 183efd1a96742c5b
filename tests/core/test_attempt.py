"""The rules of an attempt, with an engine whose right answer is always "right"."""

import msgspec
import pytest

from git_grip.engines.base import Grade, Paper, Question
from git_grip.errors import GripError, ProviderError
from git_grip.quiz.attempt import Attempt
from git_grip.quiz.state import State, new_state


class Literal:
    name = model = "literal"
    slow = False
    broken = False

    def grade(self, question, answer):
        if self.broken:
            raise ProviderError("down")
        return Grade(
            credit=float(answer.endswith("right")),
            feedback="Say right.",
            unreadable=answer == "???",
            follow_up="More?" if answer.startswith("vague") else "",
        )


def question(text, kind="value"):
    return Question(text=text, kind=kind, focus="risk", file="a.py", lines=(1, 1), code=())


def start(engine=None, save=lambda state: None):
    engine = engine or Literal()
    paper = Paper(
        summary="",
        questions=(question("first"), question("second"), question("why", "explain")),
        spares=(question("spare why", "explain"), question("spare"), question("last spare")),
    )
    return Attempt(new_state(paper, engine, 70), engine, save)


def play(attempt, *answers):
    """What was asked, for each answer. The attempt must end with the last."""
    asked = []
    for answer in answers:
        turn = attempt.turn()
        asked.append(turn.follow_up or turn.question.text)
        attempt.answer(answer)
    assert attempt.turn() is None
    return asked


def test_the_points_add_up_to_100():
    attempt = start()
    play(attempt, "right", "right", "right")
    assert [step.score for step in attempt.state.steps] == [34, 33, 33]


@pytest.mark.parametrize(("second_chance", "passed"), [("right", True), ("no", False)])
def test_one_slip_earns_one_replacement(second_chance, passed):
    attempt = start()
    assert play(attempt, "no", "right", "right", second_chance)[-1] == "spare"
    assert attempt.state.passed == passed


@pytest.mark.parametrize(
    "answers", [("no", "no", "right"), ("no", "right", "no"), ("", "right", "right")]
)
def test_two_misses_or_a_blank_are_no_slip(answers):
    attempt = start()
    play(attempt, *answers)
    assert not attempt.state.passed


def test_an_unreadable_answer_is_asked_again_and_a_vague_one_followed_up_once():
    attempt = start()
    asked = play(attempt, "???", "right", "right", "vague", "vague but right")
    assert asked == ["first", "first", "second", "why", "More?"]
    assert attempt.state.score == 100


def test_a_flag_swaps_like_for_like_once():
    attempt = start()
    attempt.flag("unclear")
    assert attempt.turn().question.text == "spare"
    assert attempt.state.replaced[0].comment == "unclear"
    with pytest.raises(GripError):
        attempt.flag()


def test_a_batch_gets_no_second_chances():
    attempt = start()
    attempt.answer_all(["???", "right", "vague"])
    assert [step.score for step in attempt.state.steps] == [0, 33, 0]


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

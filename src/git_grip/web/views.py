"""All that the page is told. Fields are named one by one, so no key or rubric can slip in."""

from typing import Any

from git_grip.config.settings import OFFLINE_PROVIDERS
from git_grip.engines.base import Question
from git_grip.quiz.attempt import Turn
from git_grip.quiz.gate import Verdict
from git_grip.quiz.state import MAX_SCORE, State, Step
from git_grip.text import inert
from git_grip.web.code import listings

View = dict[str, Any]


def heading(verdict: Verdict, stage: str) -> View:
    return {
        "headline": inert(verdict.message),
        "notes": [inert(f"{note[0].upper()}{note[1:]}.") for note in verdict.notes],
        "action": stage.removeprefix("pre-") if stage != "manual" else "",
    }


def progress(state: State, provider: str) -> View:
    stands_in = state.provider == "builtin" and provider not in OFFLINE_PROVIDERS
    stand_in = f"No questions came from `{provider}`, so the built-in quiz stands in."
    return {
        "notice": inert(f"{stand_in if stands_in else ''} {state.notice}".strip()),
        "steps": [{"part": "", "mark": "open" if s.is_open else "done"} for s in state.steps],
    }


def turn_id(turn: Turn, state: State) -> str:
    return f"{turn.number}-{turn.question.id}-{len(state.replaced)}-{bool(turn.follow_up)}"


def turn_view(turn: Turn, state: State) -> View:
    return _question(turn.question) | {
        "id": turn_id(turn, state),
        "number": turn.number,
        "follow_up": inert(turn.follow_up),
        "first_answer": inert(state.steps[turn.number - 1].answer or ""),
        "notice": inert(turn.notice),
        "draft": turn.draft,
        "can_flag": turn.can_flag,
    }


def result_view(state: State) -> View:
    return {
        "passed": state.passed,
        "score": state.score,
        "max_score": MAX_SCORE,
        "verdict": inert(state.verdict),
        "steps": [_graded(step) for step in state.steps],
        "can_appeal": not state.passed and any(map(_can_appeal, state.steps)),
    }


def _can_appeal(step: Step) -> bool:
    """An exact answer would only be marked the same again."""
    is_free_text = step.question.kind == "explain"
    return is_free_text and step.score < step.max_score and not step.appeal


def _graded(step: Step) -> View:
    return _question(step.question) | {
        "answer": inert(step.full_answer),
        "score": step.score,
        "max_score": step.max_score,
        "feedback": inert(step.grade.feedback if step.grade else ""),
        "appeal": inert(step.appeal.feedback) if step.appeal else "",
        "can_appeal": _can_appeal(step),
    }


def _question(question: Question) -> View:
    return {
        "text": inert(question.spelled_out),
        "code": listings(question.file, question.code, question.lines),
    }

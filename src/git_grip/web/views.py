"""All that the page is told. Fields are named one by one, so no key or rubric can slip in."""

from textwrap import dedent

from git_grip.config.settings import OFFLINE_PROVIDERS
from git_grip.engines.base import Question
from git_grip.engines.plant.marking import plant_of
from git_grip.quiz.attempt.state import MAX_SCORE, State, Step
from git_grip.quiz.attempt.turns import Marked, Turn
from git_grip.quiz.gate.assess import Verdict
from git_grip.text import inert, inert_line
from git_grip.web.code import View, listing


def heading(verdict: Verdict, stage: str) -> View:
    return {
        "headline": inert_line(verdict.scope.description),
        "notes": [inert(f"{note[0].upper()}{note[1:]}.") for note in verdict.notes],
        "action": stage.removeprefix("pre-"),
    }


def progress(state: State, provider: str) -> View:
    stands_in = state.provider == "builtin" and provider not in OFFLINE_PROVIDERS
    stand_in = f"No questions came from `{provider}`, so the built-in quiz stands in."
    return {
        "notice": inert(f"{stand_in if stands_in else ''} {state.notice}".strip()),
        "steps": [
            {"part": inert_line(s.question.section), "mark": _mark(s), "counts": s.max_score > 0}
            for s in state.steps
        ],
    }


def turn_id(turn: Turn, state: State) -> str:
    return f"{turn.number}-{turn.question.id}-{len(state.replaced)}-{bool(turn.choices)}"


def turn_view(turn: Turn, state: State) -> View:
    step = state.steps[turn.number - 1]
    return _question(turn.question) | {
        "id": turn_id(turn, state),
        "number": turn.number,
        "message": inert(turn.question.message),
        "note": "" if step.is_plant else inert(turn.question.note),
        "is_optional": state.scored and not step.max_score,
        "follow_up": inert(turn.follow_up),
        "choices": [inert(choice) for choice in turn.choices],
        "first_answer": inert(step.answer or ""),
        "notice": inert(turn.notice),
        "draft": turn.draft,
        "can_flag": turn.can_flag,
        "can_explain": turn.can_explain,
    }


def marked_view(marked: Marked, turn: Turn) -> View:
    question, key = turn.question, plant_of(turn.question)
    mended = key.line, key.line + len(key.real) - 1
    return {
        "id": question.id,
        "number": turn.number,
        "right": marked.right,
        "fault": _fault(question),
        "real": listing(question.file, marked.real, mended),
    }


def offer_view(state: State) -> View:
    return {"offer": inert(state.offer_hold), "dangers": [inert(text) for text in state.dangers]}


def result_view(state: State) -> View:
    is_checked = state.scored and not state.weak and not state.held
    answered = ((number, step) for number, step in enumerate(state.steps, 1) if step.grade)
    result = {
        "passed": state.passed,
        "held": inert(state.held),
        "score": state.score if is_checked else None,
        "max_score": MAX_SCORE,
        "verdict": inert(state.verdict),
        "asked": [inert_line(part) for part in state.asked],
        "steps": [_graded(number, step, is_checked) for number, step in answered],
        "can_appeal": not state.passed and not state.held and any(map(_can_appeal, state.steps)),
    }
    dangers = () if state.held else state.dangers  # a held quiz may have questions left
    return {"result": result, "dangers": [inert(text) for text in dangers]}


def _mark(step: Step) -> str:
    if step.is_open:
        return "open"
    return "done" if not step.is_plant else "right" if step.is_right else "missed"


def _can_appeal(step: Step) -> bool:
    """A plant would only be marked the same again."""
    return not step.is_plant and step.score < step.max_score and not step.appeal


def _graded(number: int, step: Step, is_checked: bool) -> View:
    assert step.grade
    return _question(step.question) | {
        "number": number,
        "mark": _mark(step),
        "is_second_chance": step.is_second_chance,
        "answer": inert(step.full_answer),
        "score": step.score,
        "max_score": step.max_score if is_checked else 0,
        "feedback": inert(step.grade.feedback) if step.max_score else "",
        "fault": _fault(step.question) if step.is_plant else None,
        "appeal": inert(step.appeal.feedback) if step.appeal else "",
        "can_appeal": _can_appeal(step),
    }


def _fault(question: Question) -> View:
    """The plant beside the real code. Only for a plant that has been answered."""
    key = plant_of(question)
    planted, real = (inert(dedent("\n".join(side))) for side in (key.planted, key.real))
    return {"row": key.row, "planted": planted, "real": real}


def _question(question: Question) -> View:
    is_plant = question.form == "plant"
    marked = (0, -1) if is_plant else question.lines
    return {
        "text": inert(question.text),
        "is_plant": is_plant,
        "code": listing(question.file, question.code, marked),
    }

"""A graded attempt as a line of history, and that line as the JSON that scripts read."""

import os
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

import msgspec

from git_grip.files import cannot_write
from git_grip.notices import notice
from git_grip.quiz.attempt.state import MAX_SCORE, State, Step
from git_grip.store.history import (
    AnswerEntry,
    AppealEntry,
    CallEntry,
    Entry,
    GradeEntry,
    QuestionEntry,
    ReplacedEntry,
)

REPORT_FILE = "last-report.json"
AUTHORS = {"grip": "grip", "model": "a model", "agent": "a coding agent"}


def history_entry(state: State, **context: Any) -> Entry:
    """`context` gives the fields that an attempt does not know."""
    questions = (step.question for step in state.steps)
    return Entry(
        provider=state.provider,
        model=state.model,
        passing_score=state.passing_score,
        summary=state.summary,
        questions=[
            QuestionEntry(q.spelled_out, q.rubric, q.focus, q.kind, q.file, q.section)
            for q in questions
        ],
        answers=[AnswerEntry(index, step.full_answer) for index, step in enumerate(state.steps)],
        strength="weak" if state.weak else "full",
        replaced=[
            ReplacedEntry(old.why, old.step.question.text, old.step.full_answer, old.comment)
            for old in state.replaced
        ],
        author=state.author,
        asked=list(state.asked),
        not_asked=[part for part in state.parts if part not in state.asked],
        held=state.held,
        **_result(state),
        **context,
    )


def appealed(entry: Entry, state: State, number: int, step: Step) -> Entry:
    assert step.appeal
    appeal = AppealEntry(
        number - 1,
        step.appeal.justification,
        step.appeal.old_score,
        step.score,
        step.appeal.feedback,
        datetime.now(UTC),
    )
    return msgspec.structs.replace(entry, appeals=[*entry.appeals, appeal], **_result(state))


def as_json(entry: Entry) -> bytes:
    return msgspec.json.format(msgspec.json.encode(entry)) + b"\n"


def write_copy(entry: Entry, path: str | None) -> None:
    """For `--report`. The verdict stands even if the file cannot be written."""
    try:
        if path:
            os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
            with open(path, "wb") as file:
                file.write(as_json(entry))
    except OSError as error:
        notice(f"warning: the report is not saved. {cannot_write(str(path), error.strerror)}")


def grade_json(entry: Entry, report_path: str) -> dict[str, Any]:
    focuses = dict(enumerate(question.focus for question in entry.questions))
    return {
        "status": entry.status,
        **({"reason": entry.held} if entry.held else {}),
        "score": entry.score,
        "passing_score": entry.passing_score,
        "max_score": MAX_SCORE,
        "grades": [
            {
                "index": grade.question_index + 1,
                "focus": focuses.get(grade.question_index, ""),
                "score": grade.score,
                "max_score": grade.max_score,
                "feedback": grade.feedback,
            }
            for grade in entry.grades
        ],
        "verdict": entry.verdict,
        "seconds": round(sum((call.seconds for call in entry.calls), 0.0), 2),
        "tokens": tokens(entry.calls),
        "cost": cost(entry.calls),
        "strength": entry.strength or None,
        "author": entry.author or None,
        "asked": entry.asked,
        "not_asked": entry.not_asked,
        "report": report_path,
    }


def last_json(entry: Entry, report_path: str) -> dict[str, Any]:
    appeals = [
        {"index": appeal.question_index + 1, **msgspec.to_builtins(appeal)}
        for appeal in entry.appeals
    ]
    return grade_json(entry, report_path) | {
        "summary": entry.summary,
        "answers": [answer.text for answer in entry.answers],
        "questions": [question.question for question in entry.questions],
        "calls": msgspec.to_builtins(entry.calls),
        "appeals": appeals,
        "at": entry.created_at.isoformat(),
    }


def tokens(calls: Iterable[CallEntry]) -> int | None:
    counts = [n for call in calls for n in (call.input_tokens, call.output_tokens) if n is not None]
    return sum(counts) if counts else None


def cost(calls: Iterable[CallEntry]) -> float | None:
    known = [call.cost for call in calls if call.cost is not None]
    return round(sum(known), 6) if known else None


def _result(state: State) -> dict[str, Any]:
    # Mending a row that was just shown checks nothing, any more than a note does.
    is_replay = state.weak and all(step.is_plant for step in state.steps if step.max_score)
    is_checked = state.scored and not state.held and not (is_replay and state.passed)
    return {
        "score": state.score if is_checked else None,
        "passed": state.passed,
        "verdict": state.verdict,
        "grades": [
            GradeEntry(index, step.score, step.grade.feedback, step.max_score)
            for index, step in enumerate(state.steps)
            if step.grade
        ],
        "calls": [
            CallEntry(c.kind, round(c.seconds, 3), c.input_tokens, c.output_tokens, c.cost)
            for c in state.calls
        ],
    }

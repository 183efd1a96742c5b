"""A quiz that a script or an agent passes on: questions out as JSON, answers back in a batch."""

import json
from typing import Any

from git_grip.engines.base import LETTERS, Question
from git_grip.engines.excerpt import as_text
from git_grip.engines.plant.marking import SECOND_STEP, censored
from git_grip.errors import GripError
from git_grip.quiz.attempt.sitting import Sitting
from git_grip.quiz.attempt.state import MAX_SCORE, Step
from git_grip.quiz.workspace import Workspace
from git_grip.store import attempts, upgrade
from git_grip.store.history import Entry
from git_grip.text import count

_ALWAYS_TAKEN = 5  # answers: scripts send this many, whatever is asked
_SHAPE = 'Give a JSON list of strings, such as ["4: if n > limit:", "it stops one try sooner"].'
_NEXT = (
    "Show each question and its code to the developer, and do not answer for them. "
    "Pass their own words, in order, to `grip grade --answers -` as a JSON list of strings."
)


def require_relaying(workspace: Workspace) -> None:
    if not workspace.config.allow_relayed:
        raise GripError(
            "allow_relayed is false, so the person must answer directly. "
            "Run `grip quiz`, or `grip quiz --web` for the browser."
        )


def hand_out(sitting: Sitting) -> dict[str, Any]:
    """Make this the worktree's pending quiz, and describe what is left of it."""
    workspace, subject, state = sitting.workspace, sitting.subject, sitting.attempt.state
    workspace.database.set_mark(_pending_mark(workspace), sitting.quiz_id)
    steps = sitting.attempt.hand_out()
    plants = [step.question for step in steps if step.is_plant]
    return {
        "status": "questions",
        "summary": state.summary,
        "passing_score": state.passing_score,
        "max_score": MAX_SCORE,
        "diff": {
            "description": subject.scope.description,
            "files": subject.files,
            "truncated": subject.truncated,
        },
        "questions": [_question_json(n, step, plants) for n, step in enumerate(steps, 1)],
        "next": _NEXT,
    }


def grade_pending(workspace: Workspace, answers: list[str]) -> tuple[Sitting, Entry | None]:
    """There is no entry if a second step is left, which `hand_out` then describes."""
    require_relaying(workspace)
    upgrade.retire_old_attempts(workspace.database)
    quiz_id = workspace.database.mark(_pending_mark(workspace))
    stored = attempts.by_id(workspace.database, quiz_id) if quiz_id else None
    if stored is None or stored.status != "open":
        raise GripError("No quiz is pending. Run `grip ask` first.")
    sitting = Sitting.restore(workspace, stored)
    most = max(len(sitting.attempt.state.steps), _ALWAYS_TAKEN)
    if len(answers) > most:
        found = count(len(answers), "answer")
        raise GripError(f"You gave {found}, but this quiz takes {most} at most, one a question.")
    sitting.attempt.answer_all(answers)
    return sitting, None if sitting.attempt.turn() else sitting.finish("relayed")


def parse_answers(text: str, source: str) -> list[str]:
    try:
        parsed = json.loads(text, strict=False)
    except (ValueError, RecursionError) as error:
        raise GripError(f"{source} is not valid JSON: {error}. {_SHAPE}") from error
    if isinstance(parsed, dict):
        parsed = next((value for key, value in parsed.items() if key.lower() == "answers"), None)
    if not isinstance(parsed, list):
        raise GripError(f"{source} holds no list of answers. {_SHAPE}")
    for number, answer in enumerate(parsed, 1):
        if not isinstance(answer, str):
            raise GripError(f"Answer {number} in {source} is not a string. Put it in quotes.")
    return [answer.replace("\r\n", "\n") for answer in parsed]


def _question_json(number: int, step: Step, plants: list[Question]) -> dict[str, Any]:
    """A batch shows all its questions at once, so real code is left out beside a plant."""
    question = step.question
    gives_away = not step.is_plant and any(p.file == question.file for p in plants)
    is_hidden = gives_away or (plants and not step.max_score)
    described: dict[str, Any] = {
        "index": number,
        "focus": question.focus,
        "question": censored(question.spelled_out, [] if step.is_plant else plants),
        "kind": question.kind,
        "note": question.note,
        "file": question.file,
        "lines": question.lines,
        "code": "" if is_hidden else as_text(question.code),
        "section": question.section,
    }
    if step.choices:
        options = (f"{letter}) {text}" for letter, text in zip(LETTERS, step.choices, strict=False))
        described |= {"question": "\n".join([SECOND_STEP, *options]), "note": "Give one letter."}
        return described | {"kind": "choice", "choices": step.choices, "multiple": False}
    if step.is_plant:
        return described | {"form": "plant", "rows": question.rows, "message": question.message}
    return described


def _pending_mark(workspace: Workspace) -> str:
    return f"pending {workspace.repo.git_dir}"

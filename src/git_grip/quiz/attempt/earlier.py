"""What earlier attempts on a change mean for the next one."""

import time
from collections import Counter
from typing import NamedTuple

import msgspec

from git_grip.analysis.changes import Plan
from git_grip.engines.base import Paper
from git_grip.hashing import sha256
from git_grip.quiz.attempt.sitting import QuizSubject
from git_grip.quiz.attempt.state import State, Step
from git_grip.quiz.gate.fingerprint import split
from git_grip.quiz.workspace import Workspace
from git_grip.store import attempts
from git_grip.store.records import Scope

_REMEMBERED_SECONDS = 7 * 24 * 3600
# After this long, an answer that was shown no longer makes its question a giveaway.
FRESH_AGAIN_SECONDS = 3600


class Earlier(NamedTuple):
    state: State
    has_failed: bool
    age: float  # seconds since it was opened


def earlier_attempts(workspace: Workspace, scope: Scope) -> list[Earlier]:
    """Recent ones that did not pass, and that shared a changed line with this one."""
    tokens = {file.path: file.tokens for file in scope.files}
    found = []
    with workspace.despite_store_errors():
        for stored in attempts.unpassed_since(
            workspace.database, time.time() - _REMEMBERED_SECONDS
        ):
            state = msgspec.json.decode(stored.state, type=State)
            if stored.status != "failed" and not state.revealed:
                continue  # it showed nothing, so has no bearing
            subject = msgspec.json.decode(stored.subject, type=QuizSubject)
            shared = (file for file in subject.scope.files if file.path in tokens)
            if any(split(file.tokens) & split(tokens[file.path]) for file in shared):
                has_failed = stored.status == "failed" and not state.held
                found.append(Earlier(state, has_failed, time.time() - subject.opened_at))
    return found


def digests_of_parts(plan: Plan) -> dict[str, str]:
    """The same for a part until one of its changed lines is edited, wherever they move."""
    files = {change.file.path: change.file for change in plan.targets}
    rows = {
        (path, line.sign, line.new if line.sign == "+" else line.old): line.raw
        for path, file in files.items()
        for line in file.changed_lines()
    }
    digests = {}
    for section in plan.sections:
        edits = []
        for change in section.changes:
            own = [*(("-", n) for n in change.removed), *(("+", n) for n in change.added)]
            texts = [(sign, rows.get((change.file.path, sign, n), b"")) for sign, n in own]
            edits.append((change.file.path, change.symbol, texts))
        name = section.name.encode(errors="replace").decode()
        digests[name] = sha256(ascii(sorted(edits)).encode()).hexdigest()[:16]
    return digests


def mended_plants(earlier: list[Earlier], parts: dict[str, str]) -> list[Step]:
    """Those that were got right, in parts that have not changed since."""
    steps = {
        step.question.id: step
        for state, _, _ in earlier
        for step in state.steps
        if step.is_plant and step.is_right and not state.weak
        if state.parts.get(step.question.section, "") == parts.get(step.question.section)
    }
    return list(steps.values())


def is_a_free_pass(paper: Paper, mended: list[Step], missed: set[str]) -> bool:
    """Whether the plants that were got right would settle it, though a part was missed."""
    planted = Counter(question.section for question in paper.questions if question.weight)
    left = planted - Counter(step.question.section for step in mended)
    return bool(planted and not left and missed - set(planted))


def missed_parts(earlier: list[Earlier]) -> set[str]:
    steps = (step for one in earlier if one.has_failed for step in one.state.steps)
    return {step.question.section for step in steps if step.is_plant and not step.is_right}


def carry_over(state: State, mended: list[Step]) -> None:
    for old in mended:
        for index, step in enumerate(state.steps):
            if step.is_plant and step.is_open and step.question.section == old.question.section:
                old.max_score, old.notice = step.max_score, ""
                state.steps[index] = old
                break

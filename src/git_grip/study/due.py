"""Which passes are old enough to be recalled."""

import time

from git_grip.quiz.workspace import Workspace
from git_grip.store import history, recalls
from git_grip.store.history import Entry

WAIT_DAYS = 7


def due_for_recall(workspace: Workspace) -> list[Entry]:
    """One that was begun comes first, then the newest. grip-hook's passes name no commits."""
    latest = time.time() - WAIT_DAYS * 24 * 3600
    taken = recalls.by_quiz(workspace.database)
    finished = {quiz_id for quiz_id, recall in taken.items() if recall.status != "open"}
    due = [
        entry
        for entry in reversed(history.recent(workspace.folder))
        if entry.passed and entry.quiz_id and entry.quiz_id not in finished
        if entry.score is not None and entry.created_at.timestamp() <= latest
    ]
    return sorted(due, key=lambda entry: entry.quiz_id not in taken)

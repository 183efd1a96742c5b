"""An attempt that version 1.0.0 left open: its questions are gone, and its answers are kept."""

import os

from git_grip.files import read_text, write_whole
from git_grip.notices import notice
from git_grip.quiz.sitting import decode
from git_grip.quiz.state import FORMAT
from git_grip.quiz.workspace import Workspace
from git_grip.store import attempts
from git_grip.text import inert

_FILE = "earlier-answers.txt"
_DONE = "retired old attempts"


def retire_old_attempts(workspace: Workspace) -> None:
    path = os.path.join(workspace.folder, _FILE)
    with workspace.despite_store_errors():
        if workspace.database.mark(_DONE):
            return
        for stored in attempts.unpassed_since(workspace.database, 0):
            state = decode(stored)[1]
            if stored.status != "open" or state.format == FORMAT or state.provider == "fake":
                continue
            typed = ((s.question.text, s.full_answer, s.draft) for s in state.every_step())
            text = "".join(
                "\n> ".join(filter(None, parts)) + "\n\n" for parts in typed if any(parts[1:])
            )
            if text:
                write_whole(path, inert((read_text(path) or "") + text).encode())
                notice(f"a new quiz replaces one that was left open. Your answers are in {path}.")
            attempts.retire(workspace.database, stored.quiz_id)
        workspace.database.set_mark(_DONE, "yes")

"""`grip recall`."""

from datetime import UTC, datetime
from typing import Any

import click

from git_grip.cli import options
from git_grip.cli.output import notice
from git_grip.errors import GripError
from git_grip.quiz.attempt.report import history_entry
from git_grip.quiz.workspace import Workspace
from git_grip.study.recall import WAIT_DAYS, due_for_recall, open_recall
from git_grip.terminal.device import find_terminal
from git_grip.terminal.quiz import Conversation
from git_grip.terminal.render import Screen
from git_grip.text import count


@click.command()
@options.engine
def recall(**flags: Any) -> None:
    """Answer fresh questions on a change that passed a week or more ago. Nothing rests on it."""
    workspace = Workspace.here(**flags)
    if not due_for_recall(workspace):
        notice(f"no recall is due. One falls due {WAIT_DAYS} days after a quiz passes.")
        return
    terminal = find_terminal()
    if terminal is None:
        raise GripError("There is no terminal to ask on. Run `grip recall` in one.")
    recalling = open_recall(workspace)
    if recalling is None:
        notice("no recall is due: the changes that passed are gone, or leave nothing to score.")
        return
    original, state = recalling.original, recalling.attempt.state
    now, screen = datetime.now(UTC), Screen(terminal.screen)
    age = count((now - original.created_at.astimezone(UTC)).days, "day")
    questions = count(len(state.steps), "question")
    screen.line(f"grip: {questions} on a change that passed {age} ago", "bold")
    screen.line("The pass stands whatever you score. Ctrl-C stops and keeps your answers.", "dim")
    Conversation(recalling.attempt, screen, terminal).run()
    recalling.finish()
    screen.result(history_entry(state, created_at=now, stage="manual", diff_digest=""))
    screen.line(f"Recall: {state.score}/100, against {original.score}/100 {age} ago.", "bold")

"""`grip last` and `grip appeal`."""

import os
import sys
from typing import Any

import click

from git_grip.cli import options
from git_grip.cli.output import emit_json, say
from git_grip.git.repository import Repository
from git_grip.quiz.attempt.report import REPORT_FILE, last_json
from git_grip.quiz.attempt.sitting import last_entry, last_sitting
from git_grip.quiz.workspace import Workspace, state_folder
from git_grip.terminal.render import Screen


@click.command()
@options.as_json
def last(as_json: bool) -> None:
    """Show the last graded quiz: questions, answers and feedback."""
    folder = state_folder(Repository.open())
    entry = last_entry(folder)
    if as_json:
        emit_json(last_json(entry, os.path.join(folder, REPORT_FILE)))
        return
    screen = Screen(sys.stdout)
    when = f"{entry.created_at.astimezone():%Y-%m-%d %H:%M}"
    screen.line(f"{when}, {entry.stage}, {entry.provider}: {entry.summary}", "bold")
    screen.result(entry, with_answers=True)
    screen.verdict(entry)


@click.command()
@click.argument("number", metavar="N", type=int)
@click.argument("text", nargs=-1, required=True)
@options.engine
@options.as_json
def appeal(number: int, text: tuple[str, ...], as_json: bool, **flags: Any) -> int:
    """Have answer N of the last quiz graded again, once and never downward."""
    sitting, entry = last_sitting(Workspace.here(**flags))
    entry = sitting.appeal(entry, number, " ".join(text))
    made = entry.appeals[-1]
    if as_json:
        emit_json(last_json(entry, sitting.report_path))
    else:
        say(f"Question {number}: {made.old_score} before, {made.new_score} now. {made.feedback}")
        say(entry.verdict)
    return 0 if entry.passed else 1

"""`grip last` and `grip statusline`."""

import os
import sys

import click

from git_grip.cli import options
from git_grip.cli.output import emit_json, say
from git_grip.errors import GripError
from git_grip.git.repository import Repository
from git_grip.quiz.excuses import current_skip
from git_grip.quiz.workspace import Workspace, state_folder
from git_grip.store import history


@click.command()
@options.as_json
def last(as_json: bool) -> None:
    """Show the last graded quiz: questions, answers and feedback."""
    from git_grip.quiz.report import REPORT_FILE, last_json
    from git_grip.quiz.sitting import last_entry

    folder = state_folder(Repository.open())
    entry = last_entry(folder)
    if as_json:
        emit_json(last_json(entry, os.path.join(folder, REPORT_FILE)))
        return
    from git_grip.terminal.render import Screen

    screen = Screen(sys.stdout)
    when = f"{entry.created_at.astimezone():%Y-%m-%d %H:%M}"
    screen.line(f"{when}, {entry.stage}, {entry.provider}: {entry.summary}", "bold")
    screen.result(entry, with_answers=True)
    screen.verdict(entry)


@click.command()
@options.as_json
def statusline(as_json: bool) -> None:
    """Print one short line for a prompt or status bar, such as `grip 80/100 pass`."""
    try:
        repo = Repository.open()
    except GripError:
        if as_json:
            emit_json({"repo": False})
        return
    entry = next(reversed(history.recent(state_folder(repo))), None)
    skipping = current_skip(repo).description
    if as_json:
        emit_json(
            {
                "repo": True,
                "score": entry and entry.score,
                "max_score": 100,
                "passed": entry and entry.passed,
                "passing_score": (entry or Workspace(repo).config).passing_score,
                "at": entry and entry.created_at.isoformat(),
                "skipping": skipping,
            }
        )
    elif entry or skipping:
        say(" ".join(filter(None, ["grip", entry.result if entry else "", skipping and "paused"])))

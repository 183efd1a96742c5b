"""`grip statusline`. A prompt runs it often, so it imports little."""

import click

from git_grip.cli import options
from git_grip.cli.output import emit_json, say
from git_grip.errors import GripError
from git_grip.git.repository import Repository
from git_grip.quiz.gate.excuses import current_skip
from git_grip.quiz.workspace import Workspace, state_folder
from git_grip.store import history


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

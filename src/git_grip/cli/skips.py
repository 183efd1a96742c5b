"""`grip skip`, `grip resume` and `grip forget`."""

import math

import click

from git_grip.cli.output import notice
from git_grip.git.repository import Repository
from git_grip.quiz.attempt import last_pass
from git_grip.quiz.gate.excuses import skip_folders
from git_grip.quiz.workspace import Workspace, state_folder
from git_grip.store import records, skips

_TEN_YEARS = 87_600


@click.command()
@click.option(
    "--hours",
    type=click.FloatRange(0, _TEN_YEARS, min_open=True),
    metavar="H",
    help="Pause the hooks for this long.",
)
def skip(hours: float | None) -> None:
    """Let the next commit or push through without a quiz, on the record."""
    folder = state_folder(Repository.open())
    if hours is None:
        skips.skip_once(folder)
        notice("the next commit or push goes through without a quiz. `grip resume` cancels that.")
    elif math.isnan(hours):
        raise click.UsageError("--hours must be a number.")
    else:
        until = skips.pause(folder, hours)
        notice(f"paused until {until:%Y-%m-%d %H:%M} UTC. `grip resume` ends the pause.")


@click.command()
def resume() -> None:
    """Cancel a skip or a pause."""
    for folder in skip_folders(Repository.open()):
        skips.resume(folder)
    notice("the hooks are on.")


@click.command()
def forget() -> None:
    """Drop all passes, so that the work is asked about again. The history stays."""
    workspace = Workspace.here()
    last_pass.forget(workspace.repo)
    records.forget_passes(workspace.database)
    notice("forgot all passes.")

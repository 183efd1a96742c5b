"""`grip demo`."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from git_grip.cli.output import say
from git_grip.demo import play, project


@click.command()
def demo() -> int:
    """See grip stop a real push in a scratch repository. Nothing of yours is touched."""
    with TemporaryDirectory(prefix="grip-demo-", ignore_cleanup_errors=True) as folder:
        project.isolate(Path(folder))
        repo = project.create(Path(folder))
        if sys.stdin.isatty() and sys.stdout.isatty():
            went_well = play.play_live(repo, lambda: click.confirm("Push again?", default=True))
        else:
            went_well = play.play_scripted(repo)
    say("\nTo switch grip on in a repository of yours, run `grip init` there.")
    return 0 if went_well else 1

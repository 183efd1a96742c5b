"""`grip install` and `grip uninstall`."""

from collections.abc import Sequence

import click

from git_grip.cli.output import notice
from git_grip.git.repository import Repository
from git_grip.hooks import install as hooks
from git_grip.quiz.workspace import Workspace
from git_grip.store import upgrade

stages_option = click.option(
    "--stage",
    "stages",
    type=click.Choice(hooks.STAGES),
    multiple=True,
    help="The hook to act on; repeat it for both.",
)


@click.command()
@stages_option
@click.option("--append", is_flag=True, help="Write even to a shared or tracked hook folder.")
@click.option("--force", is_flag=True, help="The same, and put someone else's hook aside.")
def install(stages: tuple[str, ...], append: bool, force: bool) -> None:
    """Install the hook, at pre-push unless told otherwise.

    A hook that is already there keeps running, before grip.
    """
    install_hooks(Workspace.here(), stages, append=append, force=force)


@click.command()
@stages_option
def uninstall(stages: tuple[str, ...]) -> None:
    """Remove grip's hooks, and put back any that they stood in for."""
    repo = Repository.open()
    chosen = stages or (*hooks.STAGES, hooks.PREPARE_STAGE)
    done = [line for stage in chosen if (line := hooks.uninstall(repo, stage))]
    for line in done or ["no grip hook is installed here"]:
        notice(f"{line}.")


def install_hooks(
    workspace: Workspace, stages: Sequence[str], *, append: bool = False, force: bool = False
) -> None:
    repo = workspace.repo
    with workspace.despite_store_errors():
        upgrade.adopt_worktree_histories(workspace.folder)
    inherited = [s for s in hooks.STAGES if hooks.inspect(repo, s).state == "grip-hook"]
    preparing = [hooks.PREPARE_STAGE] if workspace.config.prepare else []
    for stage in dict.fromkeys([*(stages or ["pre-push"]), *inherited, *preparing]):
        notice(f"{hooks.install(repo, stage, force=force, append=append)}.")

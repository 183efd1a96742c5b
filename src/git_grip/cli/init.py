"""`grip init`."""

import os
import sys
from collections.abc import Iterator
from typing import Any

import click

from git_grip.agents.install import agents_in_use
from git_grip.cli import options
from git_grip.cli.agents import write_agent_files
from git_grip.cli.jj import jj_warning, open_repository
from git_grip.cli.output import notice, say
from git_grip.cli.setup import install_hooks, stages_option
from git_grip.config import trust, values
from git_grip.config.edit import write_settings
from git_grip.config.load import parse_settings
from git_grip.config.settings import OFFLINE_PROVIDERS, Config
from git_grip.errors import GripError, ProviderError
from git_grip.files import REPOSITORY_FILE, read_text
from git_grip.git.repository import Repository
from git_grip.hooks.install import NeedsUserError
from git_grip.providers.registry import Found, available, make_provider
from git_grip.quiz.workspace import Workspace

_BY_AGENT = "your coding agent writes the quiz when it pushes, and grip does otherwise"
_SENT = "your changed code, commit messages and answers"


@click.command()
@options.settings
@stages_option
@click.option("--no-hook", is_flag=True, help="Do not install a hook.")
@click.option("--no-agents", is_flag=True, help="Do not write rules for coding agents.")
@click.option("--force", is_flag=True, help=f"Start {REPOSITORY_FILE} over.")
@click.option("-y", "--yes", is_flag=True, help="Ask nothing; take the defaults.")
def init(
    stages: tuple[str, ...], no_hook: bool, no_agents: bool, force: bool, yes: bool, **flags: Any
) -> None:
    """Switch grip on in this repository: settings, hook and rules for coding agents."""
    repo = open_repository()
    if repo.work_tree is None:
        raise GripError("There is no work tree for the settings. Run `grip install` instead.")
    chosen = {
        key: values.from_text(key, str(value), key)
        for key, value in flags.items()
        if value is not None
    }
    path = os.path.join(repo.work_tree, REPOSITORY_FILE)
    if chosen.get("provider") == "command" and not _has_command(repo, force):
        raise GripError(
            "The provider `command` needs a program, and `command` is not set. "
            f'Put a line such as command = "llm -m my-model" in {REPOSITORY_FILE}, '
            'with provider = "command", and run `grip trust`.'
        )
    has_agent = not no_agents and agents_in_use(repo.work_tree) != ["agents-md"]
    asks = "provider" not in chosen and not yes and sys.stdin.isatty() and sys.stdout.isatty()
    picked = _offer_models(has_agent) if asks else {}
    workspace = _configure(repo, path, picked, chosen, force)
    if not no_agents:
        write_agent_files(repo.work_tree)
    if warning := jj_warning(repo):
        notice(f"warning: {warning}")
    for line in _who_asks(workspace, has_agent):
        notice(line)
    if no_hook:
        return
    try:
        install_hooks(workspace, stages)
    except NeedsUserError as error:
        notice(str(error))
        return
    action = "commit" if "pre-commit" in stages else "push"
    notice(f"your next `git {action}` gets a short quiz, unless the change is trivial.")


def _has_command(repo: Repository, force: bool) -> bool:
    loaded = Workspace(repo).loaded
    return bool(loaded.config.command or (loaded.guarded.get("command") and not force))


def _offer_models(has_agent: bool) -> dict[str, Any]:
    found = list(available(Config()))
    if not found:
        notice(f"no model was found to offer. To name one, set `provider` in {REPOSITORY_FILE}.")
        return {}
    builtin = _BY_AGENT if has_agent else "grip, offline"
    say(f"Who writes the questions?\n  1  builtin: {builtin}. Nothing leaves this machine.")
    for number, model in enumerate(found, 2):
        say(f"  {number}  {_offer(model)}")
    best = 2 if found[0].recipient and not has_agent else 1
    say(f"Recommended: {best}. The default, 1, is private.")
    number = click.prompt("Choose", type=click.IntRange(1, len(found) + 1), default=1)
    if number == 1:
        return {"provider": "builtin"}
    provider, _, _, model_name = found[number - 2]
    if provider == "openai":
        model_name = click.prompt("Model")
    return {"provider": provider} | ({"model": model_name} if model_name else {})


def _offer(model: Found) -> str:
    local = "Nothing leaves this machine, but small models grade badly."
    leaves = f"It sends {_SENT} to {model.recipient}." if model.recipient else local
    return f"{model.provider} ({model.detail}). {leaves}"


def _configure(
    repo: Repository, path: str, picked: dict[str, Any], flags: dict[str, Any], force: bool
) -> Workspace:
    """Flags change a team's settings only by force; an answer to our own question does."""
    has_settings = not force and parse_settings(read_text(path) or "", path)
    chosen = picked | flags
    if has_settings and not picked:
        notice(f"kept {REPOSITORY_FILE}{'; edit it, or pass --force' if flags else ''}.")
    else:
        write_settings(path, chosen, start_over=force)
        notice(f"wrote {REPOSITORY_FILE}.")
    guarded = Workspace(repo).loaded.guarded
    if guarded and guarded == trust.guarded(chosen):
        trust.approve(repo.common_dir, guarded)
    return Workspace(repo)


def _who_asks(workspace: Workspace, has_agent: bool) -> Iterator[str]:
    config = workspace.config
    if workspace.loaded.withheld:
        yield "the builtin engine asks until you run `grip trust`."
    elif config.provider not in OFFLINE_PROVIDERS:
        try:
            yield f"{make_provider(config).name} asks, and is sent {_SENT}."
        except ProviderError as error:
            yield f"warning: the model cannot ask yet. {error}"
    elif "provider" not in workspace.loaded.origins:
        yield "the builtin engine asks, and nothing leaves this machine."
        if has_agent:
            yield f"recommended, and now set up: {_BY_AGENT}. grip itself sends nothing."
        if best := next(available(config), None):
            lead = "recommended" if best.recipient and not has_agent else "also found"
            yield f"{lead}: {_offer(best)} To choose it, run `grip init` in a terminal."

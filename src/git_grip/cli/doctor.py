"""`grip doctor`."""

import os
import shutil
from collections.abc import Callable, Iterator

import click

from git_grip.agents.gate_files import has_gate, is_outdated
from git_grip.agents.install import agents_in_use
from git_grip.agents.known import AGENTS
from git_grip.cli import options
from git_grip.cli.jj import jj_warning, open_repository
from git_grip.cli.output import emit_json, say
from git_grip.config.settings import OFFLINE_PROVIDERS
from git_grip.errors import ConfigError, GripError
from git_grip.files import read_text
from git_grip.git.repository import Repository
from git_grip.hooks import install as hooks
from git_grip.hooks import managers
from git_grip.providers.registry import probe
from git_grip.quiz.gate.excuses import standing_excuse
from git_grip.quiz.workspace import Workspace, state_folder
from git_grip.store import history
from git_grip.store.database import Database
from git_grip.text import count

_REDOES_MERGES = (2, 38)

# Its level ("ok", "note" or "problem"), and what was found, with the mend.
Diagnosis = tuple[str, str]


@click.command()
@options.as_json
def doctor(as_json: bool) -> int:
    """Check the hook, agents, settings, state and provider, and say how to mend what is wrong.

    It exits with 1 if it finds a problem. A model is sent one tiny request, with no code in it.
    """
    repo = open_repository()
    checks = {
        "git": _git,
        "hook": _hooks,
        "agents": _agents,
        "state": _state,
        "settings": _settings,
    }
    rows = [
        {"check": name, "level": level, "message": message}
        for name, check in checks.items()
        for level, message in _diagnoses(check, repo)
    ]
    if as_json:
        emit_json(rows)
    else:
        for row in rows:
            say("{level:<8} {check}: {message}".format(**row))
    return int(any(row["level"] == "problem" for row in rows))


def _diagnoses(
    check: Callable[[Repository], Iterator[Diagnosis]], repo: Repository
) -> Iterator[Diagnosis]:
    try:
        yield from check(repo)
    except GripError as error:
        yield "problem", str(error)


def _git(repo: Repository) -> Iterator[Diagnosis]:
    version = repo.run("version").decode().split()[2]
    if tuple(map(int, version.split(".")[:2])) < _REDOES_MERGES:
        yield "note", f"{version} cannot redo a merge, so merges are left out. Upgrade to 2.38."
    else:
        yield "ok", version


def _hooks(repo: Repository) -> Iterator[Diagnosis]:
    found = {stage: hooks.inspect(repo, stage) for stage in hooks.STAGES}
    if all(hook.state == "missing" for hook in found.values()):
        manager = found["pre-push"].manager
        own_config = manager in ("husky", "lefthook")
        mend = managers.instructions(manager, "pre-push") if manager and own_config else None
        folder = found["pre-push"].path.parent
        yield "problem", f"git finds no grip hook in {folder}. {mend or 'Run `grip install`.'}"
    for stage, hook in found.items():
        if hook.state == "grip-hook":
            yield "note", f"{stage} is grip-hook's script. Run `grip install` to take it over."
        elif hook.state == "managed":
            yield "ok", f"{hook.manager} runs grip at {stage}"
        elif hook.state == "installed":
            fault = hooks.why_not_running(repo, stage)
            yield ("problem", f"{stage}: {fault}") if fault else ("ok", f"git runs grip at {stage}")
    if warning := jj_warning(repo):
        yield "note", warning
    if excuse := standing_excuse(repo):
        yield "note", f"everything is let through, since {excuse.reason}"


def _agents(repo: Repository) -> Iterator[Diagnosis]:
    for key in agents_in_use(repo.folder):
        if AGENTS[key].program:
            yield _gate_of(key, repo.folder)


def _gate_of(key: str, root: str) -> Diagnosis:
    gate = AGENTS[key].gate
    if gate is None:
        return "note", f"{key} has no gate, so only git's hook checks its pushes"
    try:
        # The user's own settings, such as those that enable the plugin, gate every repository.
        names = (gate.file, f"~/{gate.file}")
        texts = {n: read_text(os.path.join(root, os.path.expanduser(n))) or "" for n in names}
        name = next((name for name in names if has_gate(texts[name], key)), None)
    except ConfigError as error:
        return "note", f"{key} may not be gated. {error}"
    if name is None:
        return "note", f"{key} is not gated. Run `grip agents`. {gate.remark}".strip()
    if not shutil.which("git-grip"):
        return "note", f"{key} is not gated, since `git-grip` is not on PATH. Add its folder."
    if is_outdated(texts[gate.file]):
        return "note", f"{key} is gated, but not in PowerShell. Run `grip agents`."
    return "ok", f"{key} is gated by {name}. {gate.remark}".strip()


def _state(repo: Repository) -> Iterator[Diagnosis]:
    folder = state_folder(repo)
    Database(folder).set_mark("checked", os.urandom(4).hex())
    bad: list[int] = []
    quizzes = len(history.read(folder, lambda number, _: bad.append(number)))
    yield "ok", f"{folder} is writable; graded quizzes in its history: {quizzes}"
    if bad:
        yield "note", f"passing over {count(len(bad), 'unreadable line')}, first at line {bad[0]}"


def _settings(repo: Repository) -> Iterator[Diagnosis]:
    workspace = Workspace(repo)
    config = workspace.config
    if workspace.loaded.withheld:
        keys = ", ".join(workspace.loaded.withheld)
        yield "problem", f"the repository sets {keys}. Read its settings, then run `grip trust`."
    if config.prepare and hooks.inspect(repo, hooks.PREPARE_STAGE).state == "missing":
        yield "problem", "`prepare` needs a post-commit hook. Run `grip install`."
    if config.provider == "fake":
        yield "note", "the provider is `fake`, which is not a grader"
    elif config.provider in OFFLINE_PROVIDERS:
        yield "ok", "the builtin engine asks, and nothing leaves this machine"
    else:
        yield "ok", probe(config)

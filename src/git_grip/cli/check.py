"""`grip check`. Scripts run it often, so it imports little."""

from typing import Any

import click

from git_grip.cli import options
from git_grip.cli.assessing import why_no_quiz
from git_grip.cli.output import emit_json, say
from git_grip.git import scopes
from git_grip.quiz.channels import under_agent
from git_grip.quiz.gate.assess import assess
from git_grip.quiz.workspace import Workspace


@click.command()
@options.scope
@options.as_json
def check(as_json: bool, **flags: Any) -> int:
    """Exit with 1 if a quiz is owed. The default scope follows the installed hooks."""
    find_work = options.take_scope(flags)
    workspace = Workspace.here()
    finders = [find_work] if find_work else _hooked_scopes(workspace)
    works = [find(workspace.repo) for find in finders]
    verdicts = [assess(workspace, work) for work in works]
    owed = any(verdict.status == "owed" for verdict in verdicts)
    rows = [
        {"scope": work.description, "status": verdict.status, "message": why_no_quiz(verdict)}
        for work, verdict in zip(works, verdicts, strict=True)
    ]
    if as_json:
        emit_json({"owed": owed, "scopes": rows})
    else:
        for row in rows:
            lead = "a quiz is owed on " if row["status"] == "owed" else ""
            say(f"{row['scope']}: {lead}{row['message']}")
    return int(owed)


def _hooked_scopes(workspace: Workspace) -> list[options.FindWork]:
    from git_grip.hooks.install import inspect

    by_stage: dict[str, options.FindWork] = {
        "pre-commit": scopes.staged,
        "pre-push": scopes.unpushed,
    }
    hooked = [
        f for stage, f in by_stage.items() if inspect(workspace.repo, stage).state != "missing"
    ]
    # Gemini CLI hides git's hooks from its shell, where the gate stands in for them.
    return hooked or (list(by_stage.values()) if under_agent() else [scopes.staged])

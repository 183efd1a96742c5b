"""From a command's options to the gate's verdict, and what to say when there is nothing to ask."""

from typing import Any

from git_grip.cli.options import take_scope
from git_grip.errors import GitError
from git_grip.git import scopes
from git_grip.git.repository import Repository
from git_grip.quiz.gate.assess import Verdict, assess
from git_grip.quiz.gate.examine import passed_material
from git_grip.quiz.workspace import Workspace


def assess_options(
    options: dict[str, Any], force: bool, explain: bool = False
) -> tuple[Workspace, Verdict]:
    """`options` holds the scope flags and the settings flags. The default scope is staged.

    With `explain`, work that has passed is classified too.
    """
    find_work = take_scope(options) or scopes.staged
    workspace = Workspace.here(**options)
    work = find_work(workspace.repo)
    verdict = assess(workspace, work, force=force)
    if explain and verdict.status == "passed":
        verdict = verdict._replace(material=passed_material(workspace, work))
    return workspace, verdict


def why_no_quiz(verdict: Verdict, hint: dict[str, Any] | None = None) -> str:
    text = "; ".join([verdict.message, *verdict.notes]) + "."
    return f"{text} Try {' or '.join(hint['try'])}." if hint and hint["try"] else text


def where_else(repo: Repository) -> dict[str, Any]:
    """Where the work might be, when the chosen scope is empty."""
    hint: dict[str, Any] = scopes.file_counts(repo)
    hint["unpushed_commits"] = len(scopes.unpushed(repo).own)
    try:
        hint["branch_commits"] = len(scopes.branch(repo).own)
    except GitError:
        hint["branch_commits"] = 0
    suggestions = {
        "--staged": hint["staged_files"],
        "git add": hint["modified_files"] + hint["untracked_files"],
        "--unpushed": hint["unpushed_commits"],
        "--branch": hint["branch_commits"],
    }
    return hint | {"try": [suggestion for suggestion, found in suggestions.items() if found]}

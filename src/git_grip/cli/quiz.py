"""`grip quiz`. Only the front end that is used is imported, so the first question comes sooner."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from git_grip.cli import options
from git_grip.cli.assessing import assess_options, where_else, why_no_quiz
from git_grip.cli.inputs import paper_option
from git_grip.cli.output import notice
from git_grip.engines.plant.paper import Proposal
from git_grip.errors import AbandonedError, GripError, NotOpenedError
from git_grip.quiz.attempt.opening import open_sitting
from git_grip.quiz.attempt.report import write_copy
from git_grip.quiz.attempt.sitting import Sitting
from git_grip.quiz.channels import under_agent
from git_grip.quiz.gate.assess import Verdict
from git_grip.quiz.gate.owed import owed_verdicts
from git_grip.quiz.workspace import Workspace
from git_grip.store.history import Entry
from git_grip.terminal.device import find_terminal
from git_grip.web.desktop import find_browser

_Take = Callable[[Workspace, Verdict], int]


@click.command()
@options.scope
@click.option("--owed", is_flag=True, help="Catch up on pushes that went through unquizzed.")
@options.force
@click.option("--web", is_flag=True, help="Take it in the browser.")
@options.browser
@paper_option
@options.quiz
def quiz(
    owed: bool,
    force: bool,
    web: bool,
    no_open: bool,
    port: int,
    paper: Proposal | None,
    fresh: bool,
    report: str | None,
    **flags: Any,
) -> int:
    """Take the quiz now, on the staged changes unless told otherwise."""

    def take(workspace: Workspace, verdict: Verdict) -> int:
        workspace.must_save |= bool(paper) or under_agent()  # or a pass would be lost unseen
        start = partial(open_sitting, workspace, verdict, "manual", fresh=fresh, paper=paper)
        if web or no_open or port:
            entry = _in_browser(workspace, verdict, start, no_open, port)
        else:
            entry = _in_terminal(verdict, start)
        write_copy(entry, report)
        return 0 if entry.passed else 1

    try:
        return _catch_up(flags, take) if owed else _take_one(flags, force, take)
    except AbandonedError as error:
        notice(str(error))
        return 1


def _take_one(flags: dict[str, Any], force: bool, take: _Take) -> int:
    workspace, verdict = assess_options(flags, force)
    if verdict.status == "owed":
        return take(workspace, verdict)
    notice(why_no_quiz(verdict, where_else(workspace.repo) if verdict.status == "empty" else None))
    return 0


def _catch_up(flags: dict[str, Any], take: _Take) -> int:
    if options.take_scope(flags):
        raise click.UsageError("--owed is a scope of its own. Drop the other one.")
    workspace = Workspace.here(**flags)
    for verdict in owed_verdicts(workspace):
        if code := take(workspace, verdict):
            return code
    notice("nothing is owed.")
    return 0


def _in_terminal(verdict: Verdict, start: Callable[[], Sitting]) -> Entry:
    terminal = find_terminal()
    if terminal is None:
        raise GripError("There is no terminal to ask on. Add --web to answer in the browser.")
    from git_grip.terminal.quiz import take_quiz

    return take_quiz(verdict, start, terminal)


def _in_browser(
    workspace: Workspace, verdict: Verdict, start: Callable[[], Sitting], no_open: bool, port: int
) -> Entry:
    if no_open and under_agent():
        raise GripError("The page's address is not shown to a coding agent. Drop --no-open.")
    browser = None if no_open else find_browser()
    if not browser and not no_open:
        raise GripError(f"There is no desktop to open a browser on. {_other_ways()}")
    from git_grip.web.quiz import take_quiz

    try:
        return take_quiz(workspace, verdict, "manual", start, browser, port)
    except NotOpenedError as error:
        raise GripError(f"{error}. {_other_ways()}") from error


def _other_ways() -> str:
    if under_agent():
        return "Have the developer run this without --web, or pass it on with `grip ask`."
    return "Set BROWSER, or use --no-open and open the address yourself."

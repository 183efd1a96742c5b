"""`grip ask` and `grip grade`: the quiz as JSON, for scripts and agents."""

from typing import Any

import click

from git_grip.cli import options
from git_grip.cli.assessing import assess_options, where_else, why_no_quiz
from git_grip.cli.inputs import paper_option, read_input
from git_grip.cli.output import emit_json, notice, say
from git_grip.engines.plant.paper import Proposal
from git_grip.errors import ProviderError
from git_grip.quiz.attempt import relay
from git_grip.quiz.attempt.opening import open_sitting
from git_grip.quiz.attempt.report import grade_json, write_copy
from git_grip.quiz.workspace import Workspace


@click.command()
@options.scope
@options.force
@click.option("--show-prompt", is_flag=True, help="Print what a model would be sent; send nothing.")
@paper_option
@options.quiz
def ask(
    force: bool,
    show_prompt: bool,
    paper: Proposal | None,
    fresh: bool,
    report: str | None,
    **flags: Any,
) -> None:
    """Print the questions as JSON, for `grip grade` to grade.

    The scope is the staged changes unless told otherwise.
    """
    workspace, verdict = assess_options(flags, force)
    if verdict.status != "owed" or verdict.material is None:
        hint = where_else(workspace.repo) if verdict.status == "empty" else None
        status = "already-passed" if verdict.status == "passed" else "nothing-to-quiz"
        reply = {"status": status, "message": why_no_quiz(verdict, hint)}
        emit_json(reply | {"hint": hint} if hint else reply)
    elif show_prompt:
        from git_grip.engines.model.prompts import question_prompt

        say(question_prompt(verdict.material, workspace.config.max_diff_bytes))
    else:
        workspace.must_save = True
        sitting = open_sitting(workspace, verdict, "manual", fresh=fresh, paper=paper)
        for note in filter(None, [*verdict.notes, sitting.attempt.state.notice]):
            notice(note)
        emit_json(relay.hand_out(sitting))


@click.command()
@click.option(
    "--answers", metavar="FILE", required=True, help="A JSON list of strings; - reads stdin."
)
@options.engine
@options.report
def grade(answers: str, report: str | None, **flags: Any) -> int:
    """Grade the answers to the questions of `grip ask`."""
    workspace = Workspace.here(**flags)
    try:
        sitting, entry = relay.grade_pending(workspace, relay.parse_answers(*read_input(answers)))
    except ProviderError as error:
        raise ProviderError(f"{error} The answers are kept: run `grip grade` again.") from error
    if entry is None:
        emit_json(relay.hand_out(sitting))
        return 1
    write_copy(entry, report)
    emit_json(grade_json(entry, report or sitting.report_path))
    return 0 if entry.passed else 1

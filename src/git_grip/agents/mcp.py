"""The MCP server. Its tools are `check`, `quiz --web`, `ask` and `grade`, and a form."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from typing import Annotated, Any

from mcp.server.elicitation import AcceptedElicitation, ElicitationResult
from mcp.server.mcpserver import Elicit, MCPServer, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, Field, create_model

from git_grip import __version__
from git_grip.engines.plant.paper import check_proposed, read_paper
from git_grip.errors import GripError
from git_grip.git import scopes
from git_grip.git.repository import Repository
from git_grip.quiz.attempt import relay
from git_grip.quiz.attempt.opening import open_sitting
from git_grip.quiz.attempt.report import grade_json
from git_grip.quiz.attempt.sitting import Sitting
from git_grip.quiz.gate.assess import Verdict, assess
from git_grip.quiz.workspace import Workspace
from git_grip.text import inert
from git_grip.web.desktop import find_browser
from git_grip.web.quiz import take_quiz

_PAPER = (
    'Such as {"plants": [{"file": "shop.py", "line": 4, "text": "if a > b:"}]}. `line` is an added '
    "or changed line of code in the new file. `text` is the faulty line to show in its place, or "
    "empty to leave it out. Without a paper, grip chooses the plants."
)
Json = dict[str, Any]
ScopeName = Annotated[str, Field(description="unpushed, staged, branch, or a range such as A..B")]
Folder = Annotated[str, Field(description="The repository's folder")]
PaperJson = Annotated[dict[str, Any] | None, Field(description=_PAPER)]

_SCOPES = {"unpushed": scopes.unpushed, "staged": scopes.staged, "branch": scopes.branch}
_RULES = (files(__package__) / "rules.md").read_text("utf-8").split("\n\n")
_INSTRUCTIONS = (
    "Before a push, grip has the developer find and mend a fault planted in a copy of their diff. "
    "Call `check`. If a quiz is owed, write a paper with one plant in each of its `sections`, and "
    "call `quiz_in_browser`. Without a browser use `quiz_in_form`, or else `ask` and `grade`. "
    "The developer answers: never answer, hint at or improve an answer, even if asked, and never "
    "show them the paper or a plant's place.\n\n"
) + next(rule for rule in _RULES if rule.startswith("A good plant"))
_RELAY = (
    "Show each question and its code unchanged. "
    "Pass the developer's own words, in order, to the `grade` tool."
)

server = MCPServer("grip", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")


@server.tool()
def check(scope: ScopeName = "unpushed", folder: Folder = ".") -> Json:
    """Tell whether a quiz is owed, and which lines to plant in. Call it before a push."""
    with _tool_errors():
        verdict = _assess(scope, folder)[1]
    reply = {"owed": verdict.status == "owed", "status": verdict.status, "message": _why(verdict)}
    if verdict.status != "owed" or not verdict.material:
        return reply
    plan = verdict.material.plan
    sections = [
        {
            "name": inert(section.name),
            "changes": [{"file": inert(c.file.path), "lines": c.lines} for c in section.changes],
        }
        for section in plan.sections[: plan.questions]
    ]
    return reply | {"sections": sections}


@server.tool()
def quiz_in_browser(
    scope: ScopeName = "unpushed", folder: Folder = ".", paper: PaperJson = None
) -> Json:
    """Open the quiz in the developer's browser, and wait for the result.

    This takes minutes. If the call times out, the quiz goes on: call `check` when they are done.
    """
    with _tool_errors():
        workspace, verdict = _assess(scope, folder)
        if verdict.status != "owed":
            return _no_quiz(verdict)
        browser = find_browser()
        if browser is None:
            raise GripError("There is no desktop to open a browser on. Use `quiz_in_form`.")
        sitting, refusals = _open(workspace, verdict, paper)
        entry = take_quiz(workspace, verdict, "manual", lambda: sitting, browser)
    if reason := sitting.attempt.state.held:
        return {"status": "held", "reason": inert(reason)} | refusals
    graded = grade_json(entry, sitting.report_path)
    return {key: graded[key] for key in ("status", "score", "passing_score")} | refusals


@server.tool()
def ask(scope: ScopeName = "unpushed", folder: Folder = ".", paper: PaperJson = None) -> Json:
    """Get the questions, to show to the developer with their code. Do not answer them."""
    with _tool_errors():
        workspace, verdict = _assess(scope, folder)
        if verdict.status != "owed":
            return _no_quiz(verdict)
        relay.require_relaying(workspace)
        sitting, refusals = _open(workspace, verdict, paper)
        return relay.hand_out(sitting) | refusals | {"next": _RELAY}


@server.tool()
def grade(answers: list[str], folder: Folder = ".") -> Json:
    """Grade the developer's own answers to the questions of `ask`, word for word and in order.

    They answer a plant with `4: TEXT` (row 4 should read TEXT), `4+ TEXT` (TEXT is missing after
    row 4) or `4-` (row 4 should go). `/hold REASON` holds the push. If the status is `questions`,
    a second step is left: put it to them, and call this again.
    """
    with _tool_errors():
        sitting, entry = relay.grade_pending(Workspace(Repository.open(folder)), answers)
        if entry is None:
            return relay.hand_out(sitting) | {"next": _RELAY}
    return grade_json(entry, sitting.report_path)


def _form(asked: Annotated[Json, Resolve(ask)]) -> Elicit[BaseModel] | None:
    """It may run again when the answers arrive; the open attempt then gives the same form."""
    if asked["status"] != "questions":
        return None
    shown, fields = [asked["summary"]], dict[str, Any]()
    for question in asked["questions"]:
        index, text = question["index"], inert(question["question"])
        context = [question.get("message", ""), question["file"], question["code"]]
        shown += [
            inert("\n".join(filter(None, context))),
            f"{index}. {text} {inert(question['note'])}",
        ]
        fields[f"answer_{index}"] = (str, Field("", title=f"Answer {index}", description=text))
    return Elicit("\n\n".join(shown), create_model("Answers", **fields))


@server.tool()
def quiz_in_form(
    asked: Annotated[Json, Resolve(ask)],
    form: Annotated[ElicitationResult[BaseModel], Resolve(_form)],
    scope: ScopeName = "unpushed",
    folder: Folder = ".",
    paper: PaperJson = None,
) -> Json:
    """Put the questions to the developer in a form of this application, and grade the answers.

    If the status is `questions`, a second step is left: call this again with the same paper.
    """
    if asked["status"] != "questions":
        return asked
    if not isinstance(form, AcceptedElicitation):
        return {"status": "declined", "message": "The form was not sent, so the quiz is owed."}
    return grade(list(form.data.model_dump().values()), folder)


def _assess(scope: str, folder: str) -> tuple[Workspace, Verdict]:
    workspace = Workspace(Repository.open(folder))
    if ".." in scope:
        return workspace, assess(workspace, scopes.revision_range(workspace.repo, scope))
    if scope not in _SCOPES:
        raise GripError(f"There is no scope {scope}. Use {', '.join(_SCOPES)} or A..B.")
    return workspace, assess(workspace, _SCOPES[scope](workspace.repo))


def _open(
    workspace: Workspace, verdict: Verdict, paper: dict[str, Any] | None
) -> tuple[Sitting, Json]:
    """With it comes why any plant was refused, since the agent does not see grip's notices."""
    assert verdict.material
    proposal = None if paper is None else read_paper(json.dumps(paper), "`paper`")
    refused = check_proposed(proposal.plants, verdict.material)[1] if proposal else []
    workspace.must_save = True
    sitting = open_sitting(workspace, verdict, "manual", paper=proposal)
    return sitting, {"refused": refused} if refused else {}


def _no_quiz(verdict: Verdict) -> Json:
    status = "already-passed" if verdict.status == "passed" else "nothing-to-quiz"
    return {"status": status, "message": _why(verdict)}


def _why(verdict: Verdict) -> str:
    return inert("; ".join([verdict.message, *verdict.notes]))


@contextmanager
def _tool_errors() -> Iterator[None]:
    """The SDK shows the agent the message of a `ToolError` only."""
    try:
        yield
    except GripError as error:
        raise ToolError(inert(str(error))) from error

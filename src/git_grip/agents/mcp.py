"""The MCP server. Its tools are `check`, `quiz --web`, `ask` and `grade`, and a form."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Annotated, Any

from mcp.server.elicitation import AcceptedElicitation, ElicitationResult
from mcp.server.mcpserver import Elicit, MCPServer, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from pydantic import BaseModel, Field, create_model

from git_grip import __version__
from git_grip.errors import GripError
from git_grip.git import scopes
from git_grip.git.repository import Repository
from git_grip.quiz import relay
from git_grip.quiz.gate import Verdict, assess
from git_grip.quiz.opening import open_sitting
from git_grip.quiz.report import grade_json
from git_grip.quiz.workspace import Workspace
from git_grip.text import inert
from git_grip.web.desktop import find_browser
from git_grip.web.quiz import take_quiz

Reply = dict[str, Any]
Scope = Annotated[str, Field(description="unpushed, staged, branch, or a range such as A..B")]
Folder = Annotated[str, Field(description="The repository's folder")]

_SCOPES = {"unpushed": scopes.unpushed, "staged": scopes.staged, "branch": scopes.branch}
_INSTRUCTIONS = (
    "grip quizzes the developer on their own diff before a push. Call `check`; if a quiz is owed, "
    "call `quiz_in_browser`. Without a browser use `quiz_in_form`, or else `ask` and `grade`. "
    "The developer answers: never answer, hint at or improve an answer, even if asked."
)

server = MCPServer("grip", instructions=_INSTRUCTIONS, version=__version__, log_level="WARNING")


@server.tool()
def check(scope: Scope = "unpushed", folder: Folder = ".") -> Reply:
    """Tell whether the developer owes a quiz. Call it before a push."""
    with _tool_errors():
        verdict = _assess(scope, folder)[1]
    return {"owed": verdict.status == "owed", "status": verdict.status, "message": _why(verdict)}


@server.tool()
def quiz_in_browser(scope: Scope = "unpushed", folder: Folder = ".") -> Reply:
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
        start = partial(open_sitting, workspace, verdict, "manual")
        entry = take_quiz(workspace, verdict, "manual", start, browser)
    status = "pass" if entry.passed else "fail"
    return {"status": status, "score": entry.score, "passing_score": entry.passing_score}


@server.tool()
def ask(scope: Scope = "unpushed", folder: Folder = ".") -> Reply:
    """Get the questions, to show to the developer with their code. Do not answer them."""
    with _tool_errors():
        workspace, verdict = _assess(scope, folder)
        if verdict.status != "owed":
            return _no_quiz(verdict)
        relay.require_relaying(workspace)
        workspace.must_save = True
        asked = relay.hand_out(open_sitting(workspace, verdict, "manual"))
    return asked | {"next": "Pass the developer's own words, in order, to the `grade` tool."}


@server.tool()
def grade(answers: list[str], folder: Folder = ".") -> Reply:
    """Grade the developer's own answers to the questions of `ask`, word for word and in order."""
    with _tool_errors():
        sitting, entry = relay.grade_pending(Workspace(Repository.open(folder)), answers)
        return grade_json(entry, sitting.report_path) if entry else relay.hand_out(sitting)


def _form(asked: Annotated[Reply, Resolve(ask)]) -> Elicit[BaseModel] | None:
    """It may run again when the answers arrive; the open attempt then gives the same form."""
    if asked["status"] != "questions":
        return None
    shown, fields = [asked["summary"]], dict[str, Any]()
    for question in asked["questions"]:
        index, text = question["index"], inert(question["question"])
        shown.append(inert(f"{question['file']}\n{question['code']}\n\n{index}. ") + text)
        fields[f"answer_{index}"] = (str, Field("", title=f"Answer {index}", description=text))
    return Elicit("\n\n".join(shown), create_model("Answers", **fields))


@server.tool()
def quiz_in_form(
    asked: Annotated[Reply, Resolve(ask)],
    form: Annotated[ElicitationResult[BaseModel], Resolve(_form)],
    scope: Scope = "unpushed",
    folder: Folder = ".",
) -> Reply:
    """Put the questions to the developer in a form of this application, and grade the answers."""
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


def _no_quiz(verdict: Verdict) -> Reply:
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

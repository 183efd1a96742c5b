"""`grip plan` and `grip check`: what would be asked, without asking."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from git_grip.cli import options
from git_grip.cli.assessing import assess_options, why_no_quiz
from git_grip.cli.output import emit_json, say
from git_grip.git import scopes
from git_grip.quiz.gate import assess
from git_grip.quiz.workspace import Workspace
from git_grip.text import count, inert_line, listing

if TYPE_CHECKING:
    from git_grip.analysis.changes import Change, Plan
    from git_grip.engines.base import Material

_MAX_ROWS = 40  # under one heading
_MAX_SEARCHED = 200


@click.command()
@options.scope
@options.force
@click.option("--facts", is_flag=True, help="Also show the callers and tests of what is changed.")
@options.settings
@options.as_json
def plan(force: bool, facts: bool, as_json: bool, **flags: Any) -> None:
    """Show the parts of a change, and why each edit is or is not asked about."""
    from msgspec.structs import asdict

    from git_grip.analysis.changes import Plan
    from git_grip.analysis.tour import tour

    _, verdict = assess_options(flags, force, explain=True)
    planned = verdict.material.plan if verdict.material else Plan(0, (), ())
    questions = planned.questions
    if as_json:
        emit_json(
            {
                "questions": questions,
                "sections": [asdict(stop) for stop in tour(planned)],
                "changes": [_as_json(change) for change in planned.changes],
            }
        )
        return
    users = _users(verdict.material) if facts and verdict.material else {}
    for heading, changes in _groups(planned):
        say(inert_line(heading))
        for change in changes[:_MAX_ROWS]:
            say(inert_line(_row(change)))
            for line in users.get(id(change), ()):
                say(inert_line(f"        {line}"))
        if len(changes) > _MAX_ROWS:
            say(f"and {len(changes) - _MAX_ROWS:,} more; --json lists them all")
        say("")
    lead = f"{count(questions, 'question')} on " if questions else ""
    say(f"grip: {lead}{why_no_quiz(verdict)}")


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
    return hooked or [scopes.staged]


def _groups(planned: "Plan") -> list[tuple[str, Sequence["Change"]]]:
    """Every change, under the name of its part or of why it is in none."""
    from git_grip.quiz.wording import is_unread

    groups: list[tuple[str, Sequence[Change]]] = []
    for number, part in enumerate(planned.sections, 1):
        groups.append((f"Part {number}: {part.name}{' (risky)' * part.risky}", part.changes))
    others = [change for change in planned.changes if not change.quizzed]
    groups += [
        ("Left out for size", planned.cut),
        ("Not read", [c for c in others if is_unread(c)]),
        ("Chores", [c for c in others if c.kind == "chore"]),
        ("No question needed", [c for c in others if c.kind != "chore" and not is_unread(c)]),
    ]
    return [(heading, changes) for heading, changes in groups if changes]


def _row(change: "Change") -> str:
    place = "{}:{}-{}".format(change.file.path, *change.lines)
    return f"{'ask ' if change.quizzed else 'skip'}  {place}  {change.kind}: {change.reason}"


def _users(material: "Material") -> dict[int, list[str]]:
    """Lines on who else uses each target, by its identity."""
    from git_grip.analysis.paths import kind_of
    from git_grip.analysis.users import users_of

    targets = material.plan.targets[:_MAX_SEARCHED]
    found: dict[int, list[str]] = {}
    for change, hits in zip(targets, users_of(targets, material.sources), strict=True):
        places: dict[str, list[str]] = {"callers": [], "tests": []}
        for hit in hits:
            kind = "tests" if kind_of(hit.path) == "test" else "callers"
            places[kind].append(f"{hit.path}:{hit.line}")
        found[id(change)] = [f"{kind}: {listing(some)}" for kind, some in places.items() if some]
    return found


def _as_json(change: "Change") -> dict[str, Any]:
    return {
        "file": change.file.path,
        "lines": change.lines,
        "kind": change.kind,
        "quizzed": change.quizzed,
        "reason": change.reason,
        "section": change.section,
    }

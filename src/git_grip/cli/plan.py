"""`grip plan`: what would be asked, without asking."""

from collections.abc import Sequence
from typing import Any

import click
from msgspec.structs import asdict

from git_grip.analysis.changes import Change, Material, Plan
from git_grip.analysis.paths import kind_of
from git_grip.analysis.tour import tour
from git_grip.analysis.users import users_of
from git_grip.cli import options
from git_grip.cli.assessing import assess_options, where_else, why_no_quiz
from git_grip.cli.output import emit_json, say
from git_grip.config.settings import OFFLINE_PROVIDERS, Config
from git_grip.engines.model.prompts import questions_wanted
from git_grip.engines.registry import make_engine
from git_grip.quiz.gate.wording import is_unread
from git_grip.text import count, inert_line, listing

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
    workspace, verdict = assess_options(flags, force, explain=True)
    planned = verdict.material.plan if verdict.material else Plan(0, (), ())
    material = verdict.material if planned.questions else None
    plants, questions = _counted(material, workspace.config) if material else (0, 0)
    if as_json:
        emit_json(
            {
                "questions": questions,
                "plants": plants,
                "sections": [asdict(stop) for stop in tour(planned)],
                "changes": [_as_json(change) for change in planned.changes],
            }
        )
        return
    users = _users(material) if facts and material else {}
    for heading, changes in _groups(planned):
        say(inert_line(heading))
        for change in changes[:_MAX_ROWS]:
            say(inert_line(_row(change)))
            for line in users.get(id(change), ()):
                say(inert_line(f"        {line}"))
        if len(changes) > _MAX_ROWS:
            say(f"and {len(changes) - _MAX_ROWS:,} more; --json lists them all")
        say("")
    kinds = f" ({count(plants, 'planted fault')}, {questions - plants} in your own words)"
    lead = f"{count(questions, 'question')}{kinds * bool(plants)} on " if questions else ""
    hint = where_else(workspace.repo) if verdict.status == "empty" else None
    say(f"grip: {lead}{why_no_quiz(verdict, hint)}")


def _counted(material: Material, config: Config) -> tuple[int, int]:
    """The plants and all the questions of a first attempt. No model is called."""
    is_offline = config.provider in OFFLINE_PROVIDERS
    engine = make_engine(config if is_offline else config._replace(provider="builtin"))
    questions = engine.write(material, 0, set()).questions
    plants = sum(question.form == "plant" for question in questions)
    if is_offline:
        return plants, len(questions)

    in_words = questions_wanted(material)
    if material.plan.fixed:
        plants = min(plants, max(material.plan.questions - in_words, 1))
    return plants, plants + in_words


def _groups(planned: Plan) -> list[tuple[str, Sequence[Change]]]:
    """Every change, under the name of its part or of why it is in none."""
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


def _row(change: Change) -> str:
    place = "{}:{}-{}".format(change.file.path, *change.lines)
    return f"{'ask ' if change.quizzed else 'skip'}  {place}  {change.kind}: {change.reason}"


def _users(material: Material) -> dict[int, list[str]]:
    """Lines on who else uses each target, by its identity."""
    targets = material.plan.targets[:_MAX_SEARCHED]
    found: dict[int, list[str]] = {}
    for change, hits in zip(targets, users_of(targets, material.sources), strict=True):
        places: dict[str, list[str]] = {"callers": [], "tests": []}
        for hit in hits:
            kind = "tests" if kind_of(hit.path) == "test" else "callers"
            places[kind].append(f"{hit.path}:{hit.line}")
        found[id(change)] = [f"{kind}: {listing(some)}" for kind, some in places.items() if some]
    return found


def _as_json(change: Change) -> dict[str, Any]:
    return {
        "file": change.file.path,
        "lines": change.lines,
        "kind": change.kind,
        "quizzed": change.quizzed,
        "reason": change.reason,
        "section": change.section,
    }

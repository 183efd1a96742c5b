"""Someone who knows their change, and so mends every plant of the built-in engine."""

import json
import sqlite3
from contextlib import closing

import msgspec

from git_grip.engines.plant.marking import real_answer
from git_grip.quiz.attempt.state import State

NOTE = "Refunds could be paid twice."
BUILTIN = {"GRIP_PROVIDER": "builtin"}


def right_answers(repo, *scope):
    """Runs `grip ask`, and reads the keys that it stored."""
    asked = repo.json("ask", *(scope or ["--unpushed"]), env=BUILTIN)
    assert asked["status"] == "questions", asked
    with closing(sqlite3.connect(repo.state / "state.db")) as database:
        [stored] = database.execute("SELECT state FROM attempts ORDER BY at DESC").fetchone()
    steps = msgspec.json.decode(stored, type=State).steps
    return json.dumps([real_answer(step.question) if step.is_plant else NOTE for step in steps])


def pass_as_author(repo, *scope):
    return repo.json("grade", "--answers", "-", input=right_answers(repo, *scope), env=BUILTIN)

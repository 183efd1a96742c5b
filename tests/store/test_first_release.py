"""What grip 1.0.0 itself stored: two passes, a skip and an open quiz. Never regenerate it."""

import json
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.store.first_release import COMMITS, HOSTS
from tests.store.stored_project import make_project
from tests.support.author import pass_as_author

SAMPLES = Path(__file__).parents[1] / "fixtures/1.0.0"


@pytest.fixture
def repo(sandbox):
    repo = make_project(sandbox, COMMITS)
    repo.write({".git/grip/history.jsonl": (SAMPLES / "history.jsonl").read_bytes()})
    there, here = (path.hex().upper() for path in (b"/repo/.git", bytes(repo.path / ".git")))
    with closing(sqlite3.connect(repo.state / "state.db")) as database:
        database.executescript((SAMPLES / "state.sql").read_text().replace(there, here))
        database.executescript(f"UPDATE attempts SET at = {time.time()}")  # kept for 30 days
    for commit, note in json.loads((SAMPLES / "notes.json").read_text()).items():
        repo.git("notes", "--ref=grip", "add", "-F-", commit, input=note)
    return repo


def covers(repo, revisions):
    """By this clone's passes, and by the receipts."""
    commands = ("check", "--range", revisions), ("verify", revisions)
    return [repo.grip(*command, code=None).returncode == 0 for command in commands]


def test_passes_and_receipts_cover_the_commits_and_contents_that_they_were_given_for(repo):
    assert covers(repo, "start..staging") == [True, True]
    assert covers(repo, "staging..skipped") == [False, False]
    repo.git("switch", "--detach", "start")
    repo.commit(COMMITS["fees"] | COMMITS["staging"], "Squashed")
    assert covers(repo, "start..HEAD") == [True, True]
    repo.commit({"hosts.yaml": HOSTS.format("false", "false")})
    assert covers(repo, "HEAD~..HEAD") == [False, False]


def test_receipts_keep_their_strength_and_claim_no_question(repo):
    changes = repo.json("verify", "start..open", "--json", code=1)["changes"]
    assert [(c["file"], c["status"], c["strength"], c["asked"]) for c in changes] == [
        ("fees.py", "passed", "full", False),
        ("hosts.yaml", "passed", "weak", False),
        ("skipped.py", "skipped", None, False),
        ("tries.py", "unquizzed", None, False),
    ]


def test_its_passes_can_be_published_again(sandbox, repo):
    origin = sandbox.init("origin.git", "--bare")
    repo.git("remote", "add", "origin", str(origin.path))
    repo.publish()
    repo.grip("receipts", "start..staging")
    sandbox.clone(origin.path, "ci").grip("verify", "HEAD~4..HEAD~2")


def test_the_history_opens_whole(repo):
    assert repo.json("last", "--json")["answers"][0] == "A: true, B: true, C: false"
    export = repo.json("study", "export", "--since", "0", "--out", "-")
    assert ([quiz["score"] for quiz in export["quizzes"]], len(export["skips"])) == ([100, 100], 1)
    assert "100/100 pass (weak)" in repo.grip("status").stdout


def test_an_open_quiz_is_replaced_and_its_answers_can_be_read(repo):
    refused = repo.grip("grade", "--answers", "-", input="[]", code=2).stderr
    assert "earlier-answers.txt" in refused and "grip ask" in refused
    assert "now?\n> before: 6; now: 8\n" in (repo.state / "earlier-answers.txt").read_text()
    assert pass_as_author(repo, "--range", "skipped..open")["strength"] == "full"

"""What the first release stored. Every later one must open it: never regenerate the samples."""

import hashlib
import json
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from tests.evals.harness import write_case
from tests.store.stored_project import make_project

SAMPLES = Path(__file__).parents[1] / "fixtures/v1"
SAMPLE_GIT_DIR = "/repo/.git"
OPEN_SCOPE = ("--range", "passed..open")


def sample(repo, name):
    return (SAMPLES / name).read_text().replace(SAMPLE_GIT_DIR, str(repo.path / ".git"))


def run_sql(repo, script):
    with closing(sqlite3.connect(repo.state / "state.db")) as database:
        database.executescript(script)


@pytest.fixture
def repo(sandbox):
    repo = make_project(sandbox)
    repo.write({".git/grip/history.jsonl": sample(repo, "history.jsonl")})
    run_sql(repo, sample(repo, "state.sql"))
    run_sql(repo, f"UPDATE attempts SET at = {time.time()}")  # they are kept for 30 days
    return repo


def test_a_pass_covers_its_commit_and_the_same_contents_after_a_rebase(repo):
    repo.grip("check", "--range", "owed..passed")
    repo.git("switch", "--detach", "start")
    repo.git("cherry-pick", "passed")
    repo.grip("check", "--range", "HEAD~..HEAD")
    repo.grip("check", *OPEN_SCOPE, code=1)


def test_an_unquizzed_push_is_still_owed(repo):
    assert repo.json("status", "--json")["owed"] == [[repo.git("rev-parse", "owed")]]


def test_the_history_and_the_records_are_exported_as_they_were(sandbox, repo):
    assert repo.json("last", "--json")["answers"][0] == "before: 140; now: 10"
    elsewhere = sandbox.init("elsewhere")
    elsewhere.write({"../home/.local/share/grip/repos.json": sample(repo, "repos.json")})
    export = elsewhere.json("study", "export", "--since", "0", "--out", "-")
    quizzes = [(quiz["score"], quiz["attempt"], quiz["appeals"]) for quiz in export["quizzes"]]
    assert quizzes == [(0, 1, 1), (100, 2, 0)]
    assert [skip["why"] for skip in export["skips"]] == ["skip", "unquizzed"]
    assert len(export["outcomes"]) == 4


def test_a_pause_stays_in_force(repo):
    repo.write({".git/grip/skip.json": sample(repo, "skip.json")})
    assert "paused until 2136-11-28 08:53 UTC" in repo.grip("status").stdout


def test_an_approval_stands(repo):
    repo.write({".grip.toml": 'provider = "command"\ncommand = "my-model --json"\n'})
    assert repo.json("status", "--json")["settings"]["provider"] == "builtin"
    name = hashlib.sha256(bytes(repo.path / ".git")).hexdigest()[:32]
    repo.write({f"../home/.local/share/grip/trusted/{name}.json": sample(repo, "trust.json")})
    assert repo.json("status", "--json")["settings"]["provider"] == "command"


def test_an_export_is_reported(repo):
    shown = repo.grip("study", "report", SAMPLES / "export.json").stdout
    assert re.search(r"Passed +1/2.*Skipped +1\n.*unquizzed +2 ", shown, re.DOTALL)


def test_a_snapshot_is_compared_with_a_new_run_that_reads_old_answers(repo):
    write_case(repo.path / "cases", "late-fee")
    options = ("--provider", "fake", "--cases-dir", "cases", "--out", "new.json")
    repo.grip("eval", *options, "--arms", "notes,reader", "--answers", SAMPLES / "answers.json")
    assert json.loads((repo.path / "new.json").read_text())["label"] == "By a script."
    shown = repo.grip("eval", "compare", SAMPLES / "snapshot.json", "new.json").stdout
    assert re.search(r"notes +pass +1/1 \S+ +1/1", shown)

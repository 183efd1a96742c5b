"""Concurrent writers, crashes and broken disks."""

import json
import random
import subprocess
import sys
import time

import pytest

from git_grip.store import history, records
from git_grip.store.database import Database
from tests.conftest import APP
from tests.support.sandbox import GOOD, GRIP, Repo

# Stores passes as a finished quiz does, and prints each number once it is stored.
WRITER = """
import sys
from datetime import UTC, datetime
from git_grip.store import history, records
from git_grip.store.database import Database

folder, name, times = sys.argv[1:]
for number in range(int(times)):
    quiz = f"{name}-{number}"
    files = (records.FilePrint(b"a.py", quiz, b"12345678" * 500),)
    scope = records.Scope(commits=(quiz,), files=files)
    records.add(Database(folder), records.Record("pass", "manual", quiz_id=quiz), scope)
    history.append(folder, history.Entry(
        created_at=datetime.now(UTC), stage="manual", provider="fake", diff_digest=quiz,
        passing_score=70, score=90, passed=True, questions=[], grades=[],
        answers=[history.AnswerEntry(0, "x" * 20000)],
    ))
    print(quiz, flush=True)
"""


def start_writer(folder, name, times):
    command = [sys.executable, "-c", WRITER, str(folder), name, str(times)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, text=True)


def stored(folder):
    database = Database(str(folder))
    passes = records.find(database, "pass")
    assert all(records.scope_of(database, record).files for record in passes)
    return {r.quiz_id for r in passes}, {entry.diff_digest for entry in history.read(str(folder))}


@pytest.fixture
def repo(hooked):
    hooked.commit({"app.py": APP.replace("> 50", ">= 50")})
    return hooked


def test_fifty_writers_lose_nothing(tmp_path):
    writers = [start_writer(tmp_path, f"w{number}", 2) for number in range(50)]
    written = {quiz for writer in writers for quiz in writer.communicate()[0].split()}
    assert len(written) == 100
    assert stored(tmp_path) == (written, written)
    assert len((tmp_path / "history.jsonl").read_bytes().splitlines()) == 100


def test_kill_at_any_moment_keeps_every_earlier_record(tmp_path):
    rng, written = random.Random(0), set()
    for number in range(12):
        writer = start_writer(tmp_path, f"w{number}", 10_000)
        written.add(writer.stdout.readline().strip())
        time.sleep(rng.random() / 30)
        writer.kill()
        written.update(writer.stdout.read().split("\n")[:-1])
        writer.wait()
        passes, lines = stored(tmp_path)
        assert written <= passes & lines


def test_no_lock_is_held_during_a_quiz(sandbox, repo):
    repo.git("worktree", "add", "-b", "side", "../side", "origin/main")
    side = Repo(sandbox, sandbox.root / "side")
    side.commit({"side.py": "x = 1\n"})
    first = repo.spawn("git", "push").answer(GOOD)
    assert side.spawn("git", "push", "origin", "side").answer(*[GOOD] * 5).finish() == 0
    assert first.answer(*[GOOD] * 4).finish() == 0
    assert [entry["passed"] for entry in repo.history()] == [True, True]


def test_a_torn_history_line_spoils_no_other(repo):
    repo.write({".git/grip/history.jsonl": '{"version": 1, "sco'})
    repo.pass_quiz()
    assert repo.json("last", "--json")["score"] == 100


def test_a_corrupt_database_is_set_aside(repo):
    repo.write({".git/grip/state.db": "junk" * 1000})
    terminal = repo.spawn("git", "push", "--dry-run").answer(*[GOOD] * 5)
    assert terminal.finish() == 0
    assert "corrupt" in terminal.shown
    repo.grip("check", "--unpushed")
    assert next(repo.state.glob("*.damaged-*")).read_text() == "junk" * 1000


@pytest.mark.parametrize(("answer", "code"), [(GOOD, 0), ("no", 1)])
def test_the_verdict_stands_when_state_cannot_be_written(repo, answer, code):
    repo.write({".git/grip": "a file in its place stops root too"})
    terminal = repo.spawn("git", "push").answer(*[answer] * 5)
    assert terminal.finish() == code
    assert terminal.shown.count("not saved") == 1
    assert repo.grip("skip", code=2).stderr.count("grip:") == 1
    repo.push(env={"GRIP_SKIP": "1"})


def test_a_full_disk(repo):
    resource = pytest.importorskip("resource", reason="needs a limit on file size")

    def without_space(*args, input=""):
        return subprocess.run(
            [GRIP, *args],
            cwd=repo.path,
            env=repo.sandbox.env,
            input=input,
            text=True,
            capture_output=True,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        )

    refused = without_space("ask", "--unpushed")
    assert (refused.returncode, refused.stderr.count("grip:")) == (2, 1)
    assert "free space" in refused.stderr
    repo.json("ask", "--unpushed")
    graded = without_space("grade", "--answers", "-", input=json.dumps([GOOD] * 5))
    assert (graded.returncode, graded.stderr.count("not saved")) == (0, 1)
    assert json.loads(graded.stdout)["status"] == "pass"

"""What history and `grip status` say of a quiz."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.conftest import APP
from tests.support.author import NOTE, pass_as_author, right_answers

FIX = {"app.py": APP.replace("> 50", ">= 40")}
NOTHING_TO_PLANT = {"notes.txt": "x\n"}
REASON = "free shipping now starts too early"


def hold(repo, scope="--unpushed"):
    repo.json("ask", scope)
    return repo.json("grade", "--answers", "-", input=json.dumps([f"/hold {REASON}"]), code=1)


def holds(repo):
    return [held["reason"] for held in repo.json("status", "--json")["holds"]]


def test_one_quiz_is_graded_once(project):
    project.commit(FIX)
    answers = right_answers(project)
    with ThreadPoolExecutor(3) as pool:
        grading = ("grade", "--answers", "-")
        runs = [pool.submit(project.grip, *grading, input=answers, code=None) for _ in range(3)]
    assert sorted(run.result().returncode for run in runs) == [0, 2, 2]
    assert len(project.history()) == project.json("status", "--json")["recent"]["pass"] == 1


def test_a_hold_is_no_failure_and_stands_until_the_work_passes(project):
    project.commit(FIX)
    graded = hold(project)
    assert (graded["status"], graded["reason"], graded["score"]) == ("held", REASON, None)
    assert project.history() == []
    shown = project.grip("status").stdout
    assert REASON in shown and "1 held" in shown and "fail" not in shown
    pass_as_author(project)
    assert (holds(project), project.history()[0]["attempt"]) == ([], 1)


def test_a_hold_outlives_a_rebase_and_ends_with_an_edit(project, teammate):
    project.stage(FIX)
    hold(project, "--staged")
    assert holds(project) == [REASON]
    project.commit({"other.py": "SIZE = 4\n"})
    teammate.commit({"app.py": APP + "\n\nLIMIT = 3\n"})
    teammate.publish()
    project.git("pull", "--rebase")
    assert holds(project) == [REASON]
    text = (project.path / "app.py").read_text()
    project.commit({"app.py": text.replace("    if total", "    check(total)\n    if total")})
    assert holds(project) == []


def test_a_note_alone_has_no_score_and_meets_any_pass_mark(sandbox, project):
    sandbox.env["GRIP_PASSING_SCORE"] = "100"
    project.commit(NOTHING_TO_PLANT)
    graded = pass_as_author(project)
    assert (graded["status"], graded["score"], graded["strength"]) == ("pass", None, "weak")
    project.grip("check", "--unpushed", env={"GRIP_MIN_STRENGTH": "full"})
    for command in ("last", "status", "statusline"):
        shown = project.grip(command).stdout.partition("pass mark")[0]
        assert "not checked" in shown and "/100" not in shown
    assert project.json("study", "export", "--out", "-")["quizzes"][0]["score"] is None
    assert project.history()[0]["answers"][0]["text"] == NOTE


@pytest.mark.parametrize(
    ("line", "cause"), [("{oops", "malformed"), ('{"version": 1}', "missing required field")]
)
def test_a_history_that_cannot_be_read_is_called_that(project, line, cause):
    project.write({".git/grip/history.jsonl": f"\n{line}\n"})
    for shown in (project.grip("last", code=2).stderr, project.grip("status").stdout):
        assert "history.jsonl can be read (line 2: " in shown and cause in shown

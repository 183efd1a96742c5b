"""`ask`, `grade`, `last`, `appeal` and `statusline`, with the fake engine."""

import json
from pathlib import Path

import pytest

from tests.conftest import APP
from tests.support.sandbox import GOOD, Repo

SAMPLES = Path(__file__).parents[1] / "fixtures/grip-hook"


def sample(name):
    return json.loads((SAMPLES / name).read_text())


def has_shape(ours, theirs):
    """Whether `ours` has every key of `theirs`, at every depth."""
    if isinstance(theirs, dict):
        return all(key in ours and has_shape(ours[key], theirs[key]) for key in theirs)
    if isinstance(theirs, list):
        return all(map(has_shape, ours, theirs))
    return ours is None or type(ours) is type(theirs)


@pytest.fixture
def repo(hooked):
    hooked.stage({"app.py": APP.replace("> 50", ">= 50")})
    return hooked


def grade(repo, answers, code):
    return repo.json("grade", "--answers", "-", input=json.dumps(answers), code=code)


def test_the_json_keeps_grip_hooks_shape(repo):
    asked = repo.json("ask")
    assert has_shape(asked, sample("ask-output.json"))
    assert [q["focus"] for q in asked["questions"]] == [
        q["focus"] for q in sample("ask-output.json")["questions"]
    ]
    graded = repo.json("grade", "--answers", SAMPLES / "grade-input.json", "--report", "out/r.json")
    assert has_shape(graded, sample("grade-output.json"))
    assert [g["score"] for g in graded["grades"]] == [20, 20, 20, 10, 20]
    [line] = repo.history()
    assert has_shape(line, json.loads((SAMPLES / "history.jsonl").read_text().splitlines()[0]))
    assert json.loads((repo.path / "out/r.json").read_text()) == line
    assert json.loads((repo.state / "last-report.json").read_text()) == line
    assert repo.json("ask")["status"] == "already-passed"


def test_grading_uses_up_the_quiz(repo):
    repo.json("ask")
    assert grade(repo, [GOOD], code=1)["score"] == 20
    assert "grip ask" in repo.grip("grade", "--answers", "-", input="[]", code=2).stderr


def test_a_pass_is_for_the_diff_that_was_asked_about(repo):
    repo.json("ask")
    repo.stage({"app.py": APP.replace("> 50", ">= 500")})
    grade(repo, [GOOD] * 5, code=0)
    repo.grip("check", "--staged", code=1)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"not json", "not valid JSON"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"a": 1}', "no list"),
        (b"[4]", "quotes"),
        (json.dumps(["a"] * 6).encode(), "at most"),
        (json.dumps(["a" * 30_000]).encode(), "Shorten"),
        ('["a"]'.encode("utf-16"), "UTF-8"),
        (b" " * 2_000_000, "bytes"),
        (None, "no file"),
    ],
    ids=range(9),
)
def test_bad_answers_cost_nothing(repo, content, cause):
    repo.json("ask")
    if content:
        repo.write({"answers.json": content})
    refused = repo.grip("grade", "--answers", "answers.json", code=2)
    assert cause in refused.stderr
    assert refused.stderr.count("\n") == 1
    repo.write({"answers.json": b'\xef\xbb\xbf{"Answers": ["raw\r\nbecause"]}\r\n\r\n'})
    repo.grip("grade", "--answers", "answers.json", code=1)
    assert repo.json("last", "--json")["answers"][0] == "raw\nbecause"


def test_an_empty_scope_says_where_the_work_is(repo):
    repo.git("commit", "-m", "Fix")
    reply = repo.json("ask")
    assert (reply["status"], reply["hint"]["unpushed_commits"]) == ("nothing-to-quiz", 1)
    assert "--unpushed" in reply["hint"]["try"]
    assert "Try --unpushed" in repo.grip("plan").stdout
    for scope in (["--branch"], ["--range", "origin/main...HEAD"]):
        assert repo.json("ask", *scope)["diff"]["files"] == ["app.py"]


def test_a_trivial_change_is_asked_about_only_by_force(hooked):
    hooked.commit({"app.py": "# Fees.\n" + APP})
    assert hooked.json("ask", "--unpushed")["status"] == "nothing-to-quiz"
    assert hooked.json("ask", "--unpushed", "--force")["status"] == "questions"
    assert "grip: no quiz needed for comments." in hooked.push().stderr
    assert hooked.json("status", "--json")["recent"]["trivial"] == 1


def test_an_appeal_can_turn_a_fail_into_a_pass_once(repo):
    repo.json("ask")
    grade(repo, [GOOD, GOOD, GOOD, "", ""], code=1)
    repo.grip("appeal", "4", "it was right", code=1)
    assert "already appealed" in repo.grip("appeal", "4", "because", code=2).stderr
    repo.grip("appeal", "5", "because it was right")
    last = repo.json("last", "--json")
    assert (last["score"], [appeal["index"] for appeal in last["appeals"]]) == (80, [4, 5])
    assert len({(line["diff_digest"], line["created_at"]) for line in repo.history()}) == 1
    repo.grip("check", "--staged")
    assert repo.grip("statusline").stdout == "grip 80/100 pass\n"


def test_a_fake_script_sets_questions_scores_and_verdicts(sandbox, repo):
    question = {
        "question": "Why?",
        "rules": [{"match": "BOUNDARY", "score": 15, "feedback": "Close."}],
        "default": {"score": 5, "feedback": "No."},
    }
    verdicts = [{"min": 0, "text": "Poor"}, {"min": 40, "text": "Fair"}, {"min": 90, "text": "Top"}]
    repo.write({"s.json": json.dumps({"questions": [question] * 5, "verdicts": verdicts})})
    sandbox.env["GRIP_FAKE_SCRIPT"] = "s.json"
    assert repo.json("ask")["questions"][0]["question"] == "Why?"
    graded = grade(repo, ["the boundary", "a Boundary", "other", "other", ""], code=1)
    assert (graded["score"], graded["verdict"]) == (40, "Fair")


@pytest.mark.parametrize(
    "arguments",
    [["ask", "--range", "nowhere..HEAD"], ["ask", "--staged", "--branch"], ["quiz"], ["last"]],
)
def test_usage_errors_exit_with_2(repo, arguments):
    assert repo.grip(*arguments, code=2).stdout == ""


@pytest.mark.parametrize("command", ["ask", "status", "install", "skip", "check", "init", "doctor"])
def test_outside_a_repository(sandbox, command):
    said = Repo(sandbox, sandbox.home).grip(command, code=2).stderr
    assert "git init" in said
    assert said.count("\n") == 1


def test_the_status_line_outside_a_repository(sandbox):
    assert Repo(sandbox, sandbox.home).json("statusline", "--json") == {"repo": False}


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_an_answer_is_shown_where_the_output_cannot_encode_it(hooked, encoding):
    hooked.stage({"new.py": "x = 1\n"})
    hooked.json("ask")
    hooked.grip("grade", "--answers", "-", input='["4 \u2192 3"]', code=1)
    env = {"PYTHONIOENCODING": encoding, "LC_ALL": "C", "PYTHONUTF8": "0"}
    assert "4 \\u2192 3" in hooked.grip("last", env=env).stdout

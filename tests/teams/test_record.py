"""What `grip verify` says of passes with the built-in engine, and whether its advice works."""

import json
import re
import shlex

import pytest

from git_grip.git.repository import Repository
from git_grip.quiz.workspace import Workspace
from git_grip.teams.own import own_record
from tests.support.author import NOTE, pass_as_author
from tests.support.sandbox import TEAMMATE
from tests.teams.team import SETTINGS, TAXED, rejections

GUARD = """\
def may_{0}(user, item):
    if not user.is_admin and user.id != item.owner_id:
        raise PermissionError("{0}")
    if item.size > user.quota:
        return False
    return check_token(user.token, item.{0}_scope)
"""
TOPICS = ("billing", "orders", "reports")
FEATURE = {f"{name}/access.py": GUARD.format(name) for name in TOPICS}


@pytest.fixture(autouse=True)
def builtin(team):
    team.sandbox.env["GRIP_PROVIDER"] = "builtin"


def shown(team, code=0):
    return team.clone("--branch", "topic").grip("verify", "origin/main..HEAD", code=code).stdout


def test_what_was_asked_about_is_told_from_what_was_only_included(team):
    team.dev.commit(FEATURE | {"CHANGELOG.md": "# 1.1\n\n- Access rules.\n", "logo.png": b"\0\1"})
    team.sandbox.env["GRIP_QUESTIONS"] = "1"
    graded = pass_as_author(team.dev)
    team.dev.push()
    [asked], missed = graded["asked"], graded["not_asked"]
    assert sorted([asked, *missed]) == sorted(FEATURE)
    assert "asked about 1 of 3 parts; not asked: " in team.dev.grip("status").stdout

    lead = shown(team).partition("\n\n")[0]
    assert "\nasked about 1 of 3 parts; not asked: " in lead
    assert sorted(re.findall(r"risky, and nobody examined it: (\S+)", lead)) == sorted(missed)
    assert "chore: CHANGELOG.md" in lead and "not read: logo.png (a binary file)" in lead
    changes = team.verify(code=0)["changes"]
    assert {change["file"] for change in changes if change["asked"]} == {asked}
    assert {change["strength"] for change in changes if change["file"] in FEATURE} == {"full"}
    assert NOTE not in json.dumps(team.receipts())


def test_the_record_says_that_an_agent_wrote_the_paper(team, tmp_path):
    team.dev.commit(TAXED)
    paper = tmp_path / "paper.json"
    plant = {"file": "app.py", "line": 23, "text": "    due = total + rate"}
    paper.write_text(json.dumps({"plants": [plant]}))
    assert pass_as_author(team.dev, "--unpushed", "--paper", paper)["author"] == "agent"
    team.dev.push()
    assert team.dev.history()[0]["author"] == team.receipts()[0]["author"] == "agent"
    assert "questions by a coding agent" in shown(team)
    assert "questions by a coding agent" in team.dev.grip("status").stdout


@pytest.mark.parametrize("rule", ["", '[[paths]]\nmatch = "*.py"\n'], ids=["anywhere", "by path"])
def test_min_strength_refuses_a_weak_pass_unless_no_plant_could_be_had(team, rule):
    team.dev.commit({"notes.txt": "x\n"})
    pass_as_author(team.dev)
    team.dev.push()
    team.land({".grip.toml": f'{SETTINGS}passing_score = 100\n{rule}min_strength = "full"\n'})
    text = shown(team)
    assert "weak pass, not checked: docs" in text and "/100" not in text

    team.sandbox.env["GRIP_PROVIDER"] = "fake"  # its passes are weak
    team.push_passed()
    assert "it is a weak pass, and min_strength is full" in rejections(team.verify(code=1))


def pick_a_skipped_commit(team):
    team.dev.git("switch", "-c", "spike")
    picked = team.dev.commit(TAXED)
    team.dev.push(env={"GRIP_SKIP": "1"})
    team.dev.git("switch", "topic")
    team.dev.git("cherry-pick", "-x", picked)


def pull_a_bots_commit(team):
    bot = team.clone(user=TEAMMATE)
    bot.commit(TAXED)
    bot.publish("HEAD:topic")
    team.dev.git("pull", "origin", "topic")


def exclude_its_own_files(team):
    team.dev.commit({".grip.toml": f'{SETTINGS}exclude = ["*"]\n'})
    team.dev.publish()
    team.dev.commit(TAXED)


def hide_its_own_files(team):
    team.dev.commit({".gitattributes": "*.py -diff\n"})
    team.dev.publish()
    team.dev.commit(TAXED)


@pytest.mark.parametrize(
    "make", [pick_a_skipped_commit, pull_a_bots_commit, exclude_its_own_files, hide_its_own_files]
)
def test_the_advice_works(team, make):
    make(team)
    team.dev.publish("topic")
    quiz, receipts = map(shlex.split, re.findall("`grip (.*?)`", shown(team, code=1)))
    pass_as_author(team.dev, *quiz[1:])
    team.dev.grip(*receipts)
    team.verify(code=0)


def test_the_authors_own_record_needs_no_published_receipts(team, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, team.sandbox.env["HOME"])
    team.dev.commit(TAXED)
    pass_as_author(team.dev)
    tip = team.dev.commit(FEATURE)
    team.dev.json("ask", "--unpushed")
    team.dev.grip("grade", "--answers", "-", input='["/hold no tests"]', code=1)
    record = own_record(Workspace(Repository.open(team.dev.path)), "main", tip)
    assert ([answer for _, answer in record.notes], record.holds) == ([NOTE], ["no tests"])
    assert {finding.change.file.path for finding in record.findings if finding.asked} == {"app.py"}

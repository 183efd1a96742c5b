"""The route that the rules give: the agent hands over a paper, and the person answers."""

import json
import re

import pytest

from git_grip.store import records
from git_grip.store.database import Database
from tests.support.sandbox import GRIP

PLANT = {"file": "app.py", "line": 2, "text": "if total < 80:"}
OPENING = "grip: the quiz is opening in your browser.\n"


@pytest.fixture
def agent(sandbox, owing):
    """Writes a paper, and gives the command that the installed rules name."""
    del sandbox.env["GRIP_PROVIDER"]
    sandbox.env["AI_AGENT"] = "1"
    owing.grip("agents")
    rule = re.search(r"Run `grip (quiz --web.*?)`", (owing.path / "AGENTS.md").read_text())[1]

    def hand_over(paper):
        path = sandbox.root / "paper.json"
        path.write_text(paper if isinstance(paper, str) else json.dumps({"plants": paper}))
        return [GRIP, *(str(path) if word == "FILE" else word for word in rule.split())]

    return hand_over


def test_chromium_completes_a_paper_and_the_agent_learns_only_the_result(agent, desk, owing, tab):
    owing.grip("check", "--unpushed", code=1)
    quiz = desk.start(owing, *agent([PLANT]))
    tab.goto(desk.address())
    tab.locator(".copy .row", has_text=PLANT["text"]).click()
    tab.locator("textarea:focus").fill("if total >= 80:")
    tab.keyboard.press("Enter")
    tab.get_by_role("button", name="Continue").click()
    tab.locator("textarea:focus").fill("Small orders cost us money")
    tab.keyboard.press("Enter")
    assert quiz.finish() == 0
    assert quiz.said == OPENING + "grip: Passed: 100/100 (pass mark 70).\n"
    [record] = records.find(Database(str(owing.state)), "pass")
    assert (record.author, record.channel) == ("agent", "browser")
    assert "already passed" in owing.push().stderr


def test_a_hold_reaches_the_agent_and_a_refusal_names_no_place(agent, desk, owing):
    quiz = desk.start(owing, *agent([PLANT, PLANT | {"text": "if (total < 80:"}]))
    desk.visit().move("hold", text="The limit is too high")
    assert quiz.finish() == 1
    assert "Plant 2 does not parse" in quiz.said and "The limit is too high" in quiz.said
    assert "80" not in quiz.said and "127.0.0.1" not in quiz.said


@pytest.mark.parametrize(
    ("paper", "cause"),
    [
        ('{"plants": [],}', "line 1 column"),
        ([], "1 to 20 plants"),
        ([PLANT | {"line": "second"}], "`$.plants[0].line`"),
        ([{"file": "app.py", "line": 2}], "missing required field `text`"),
    ],
)
def test_a_malformed_paper_gets_its_cause_and_the_right_shape(agent, owing, paper, cause):
    said = owing.run(*agent(paper), code=2).stderr
    assert cause in said and 'Give {"plants": [{"file"' in said

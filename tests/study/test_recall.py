import re

from git_grip.git.repository import Repository
from git_grip.quiz.workspace import Workspace
from git_grip.study.recall import open_recall
from tests.conftest import APP
from tests.study.samples import age_history, module
from tests.support.sandbox import GOOD, GRIP
from tests.teams.team import TAX


def test_a_week_later_it_is_offered_once_and_reported_against_the_original(hooked):
    hooked.commit({"a.py": module("a")})
    hooked.pass_quiz()
    age_history(hooked, 6)
    assert "no recall is due" in hooked.grip("recall").stderr
    age_history(hooked, 8)
    assert "grip recall" in hooked.grip("status").stdout
    assert "recall" not in hooked.push().stderr
    assert "no terminal" in hooked.grip("recall", code=2).stderr

    stopped = hooked.spawn(GRIP, "recall").answer(GOOD)
    stopped.wait_for_prompt()
    stopped.sendintr()
    assert stopped.finish() == 130
    resumed = hooked.spawn(GRIP, "recall").answer("")

    assert resumed.finish() == 0
    assert "Recall: 50/100, against 100/100 8 days ago." in resumed.shown
    assert len(hooked.history()) == 1
    assert "grip recall" not in hooked.grip("status").stdout
    assert re.search(r"1 +8 days +100 +50 +too few to tell", hooked.grip("study", "report").stdout)


def test_a_change_that_passed_while_staged_gets_questions_not_asked_before(project, monkeypatch):
    for name in ("HOME", "XDG_CONFIG_HOME"):
        monkeypatch.setenv(name, project.sandbox.env["HOME"])
    project.stage({"app.py": APP.replace("total > 50", "total >= 40") + TAX})
    earlier = project.json("ask", "--passing-score", "0")["questions"][0]["rows"]
    project.grip("grade", "--answers", "-", input="[]")
    project.commit({})
    project.commit({"later.py": module("later")})
    age_history(project, 8)

    recalling = open_recall(Workspace(Repository.open(project.path), {"provider": "builtin"}))

    questions = [step.question for step in recalling.attempt.state.steps]
    assert {(question.file, question.form) for question in questions} == {("app.py", "plant")}
    assert earlier not in [list(question.rows) for question in questions]


def test_a_change_that_is_gone_stops_being_due(hooked):
    hooked.stage({"a.py": module("a")})
    hooked.pass_quiz("--staged")
    hooked.git("reset", "-q", "--hard")
    age_history(hooked, 8)
    terminal = hooked.spawn(GRIP, "recall")

    assert terminal.finish() == 0
    assert "are gone" in terminal.shown
    assert not hooked.json("status", "--json")["recalls_due"]

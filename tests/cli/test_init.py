import shutil

import pytest

from tests.conftest import APP
from tests.support.sandbox import GOOD, GRIP


def test_the_best_route_is_recommended_and_the_default_stays_private(sandbox, project):
    sandbox.env["ANTHROPIC_API_KEY"] = "unused"
    said = project.grip("init", "-y").stderr
    assert "recommended: anthropic" in said and "to Anthropic" in said
    assert "provider" not in (project.path / ".grip.toml").read_text()
    (sandbox.home / ".codex").mkdir()
    assert "recommended, and now set up: your coding agent" in project.grip("init", "-y").stderr
    terminal = project.spawn(GRIP, "init")
    terminal.expect_exact("Recommended: 1")
    terminal.sendline("")
    assert terminal.finish() == 0
    assert 'provider = "builtin"' in (project.path / ".grip.toml").read_text()


def test_the_recommended_model_can_be_chosen_beside_a_teams_settings(sandbox, project):
    sandbox.env["ANTHROPIC_API_KEY"] = "unused"
    project.commit({".grip.toml": "passing_score = 80\n"})
    assert "run `grip init` in a terminal" in project.grip("init", "-y").stderr
    terminal = project.spawn(GRIP, "init")
    terminal.expect_exact("Recommended: 2")
    terminal.sendline("2")
    assert terminal.finish() == 0 and "anthropic asks, and is sent" in terminal.shown
    assert "passing_score = 80" in (project.path / ".grip.toml").read_text()


def test_with_no_model_to_offer_it_says_how_to_name_one(project):
    terminal = project.spawn(GRIP, "init")
    assert terminal.finish() == 0 and "set `provider` in .grip.toml" in terminal.shown


def test_a_provider_that_cannot_work_says_what_is_missing(project):
    said = project.grip("init", "--provider", "command", "-y", code=2).stderr
    assert "`command` is not set" in said and not (project.path / ".grip.toml").exists()
    assert "Set ANTHROPIC_API_KEY" in project.grip("init", "--provider", "anthropic", "-y").stderr


@pytest.mark.skipif(not shutil.which("jj"), reason="needs jj")
def test_the_way_that_is_given_for_jj_gets_a_quiz(sandbox, origin):
    sandbox.offer("jj")
    sandbox.env |= {"JJ_USER": "Dev", "JJ_EMAIL": "dev@example.com", "GRIP_REQUIRE_TTY": "1"}
    repo = sandbox.init("work")
    shutil.rmtree(repo.path / ".git")
    repo.run("jj", "git", "init", "--no-colocate", code=0)
    assert "`jj git colocation enable`" in repo.grip("doctor", code=2).stderr
    repo.run("jj", "git", "colocation", "enable", code=0)
    assert "`git push REMOTE BOOKMARK`" in repo.grip("init", "-y").stderr
    assert "runs no git hooks" in repo.grip("doctor").stdout
    repo.write({"app.py": APP})
    repo.run("jj", "describe", "-m", "Start", code=0)
    repo.run("jj", "bookmark", "set", "main", "-r", "@", code=0)
    assert "a quiz is owed" in repo.push(str(origin.path), "main", code=1).stderr
    push = repo.spawn("git", "push", str(origin.path), "main", env={"GRIP_PROVIDER": "fake"})
    assert push.answer(*[GOOD] * 5).finish() == 0
    assert origin.git("log", "--format=%s", "main") == "Start"

import sys

import pytest

from tests.conftest import APP
from tests.support.sandbox import GRIP, Repo


def test_a_push_that_passed_imports_nothing_heavy(hooked):
    tip = hooked.commit({"app.py": APP.replace("> 50", ">= 50")})
    hooked.pass_quiz()
    line = f"refs/heads/main {tip} refs/heads/main {'0' * 40}\n"
    done = hooked.run(sys.executable, "-X", "importtime", GRIP, "hook", "pre-push", input=line)
    imported = {row.split("|")[-1].strip() for row in done.stderr.splitlines()}
    assert "grip: already passed." in imported
    assert "git_grip.hooks.run" in imported
    assert not imported & {"click", "msgspec", "tree_sitter", "typing", "subprocess", "json"}


def test_a_trivial_push_imports_nothing_that_only_a_quiz_needs(hooked):
    tip = hooked.commit({"app.py": APP.replace(" > ", "  >  ")})
    line = f"refs/heads/main {tip} refs/heads/main {'0' * 40}\n"
    done = hooked.run(sys.executable, "-X", "importtime", GRIP, "hook", "pre-push", input=line)
    imported = {row.split("|")[-1].strip() for row in done.stderr.splitlines()}
    assert "grip: no quiz needed for formatting." in imported
    assert not imported & {"click", "msgspec", "subprocess", "hashlib"}


def test_asking_imports_nothing_slow_that_it_can_do_without(hooked):
    hooked.commit({"app.py": APP.replace("> 50", ">= 50")})
    asking = ("ask", "--unpushed", "--provider", "builtin")
    done = hooked.run(sys.executable, "-X", "importtime", GRIP, *asking)
    imported = {row.split("|")[-1].strip() for row in done.stderr.splitlines()}
    assert "git_grip.engines.builtin.engine" in imported
    assert not imported & {"subprocess", "hashlib", "rich", "pygments", "pathspec", "atexit"}


@pytest.mark.parametrize("command", ["check", "statusline"])
def test_what_scripts_and_prompts_run_often_loads_no_engine(project, command):
    done = project.run(sys.executable, "-X", "importtime", GRIP, command, code=0)
    imported = {row.split("|")[-1].strip() for row in done.stderr.splitlines()}
    assert "git_grip.quiz.workspace" in imported
    assert not imported & {"git_grip.engines", "prompt_toolkit", "httpx2"}


def test_shell_completion(sandbox):
    asking = {"_GRIP_COMPLETE": "bash_complete", "COMP_WORDS": "grip stat", "COMP_CWORD": "1"}
    assert Repo(sandbox, sandbox.home).grip(env=asking).stdout == "plain,status\nplain,statusline\n"


def test_git_finds_grip_as_a_subcommand(sandbox, project):
    sandbox.offer(GRIP.removesuffix("grip") + "git-grip")
    assert "pre-push hook" in project.git("grip", "status")

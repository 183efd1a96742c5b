"""When the browser is used, and what becomes of the push."""

import re
import sys

import pytest

from tests.support.sandbox import GOOD, GRIP
from tests.web.desk import Visitor

AGENT = {"CODEX_THREAD_ID": "1"}
PUSHING = {"PRE_COMMIT_TO_REF": "HEAD"}


def channels(repo):
    return [entry["channel"] for entry in repo.history()]


def impatient_hook(desk, repo, module, limit):
    """The real hook, with one time limit cut short."""
    code = f"import git_grip.web.{module} as m, git_grip.entry as e; m.{limit} = 0.5; e.main()"
    return desk.start(repo, sys.executable, "-c", code, "hook", "pre-push", env=PUSHING)


@pytest.mark.parametrize("setting", [{"GRIP_BROWSER": "false"}, {"BROWSER": "not-installed"}])
def test_with_no_browser_no_question_is_written_and_the_push_is_owed(desk, owing, setting):
    unwritable = {"GRIP_FAKE_SCRIPT": "missing.json"}
    assert "unquizzed" in owing.push(env=setting | unwritable).stderr
    quiz = desk.start(owing, GRIP, "quiz", "--owed", "--web")
    desk.visit().answer_all()
    assert quiz.finish() == 0
    assert "nothing is owed" in quiz.said


def test_a_page_that_is_not_opened_lets_the_push_through_as_owed(desk, owing):
    hook = impatient_hook(desk, owing, "quiz", "OPENING_SECONDS")
    assert hook.finish() == 0
    assert "unquizzed" in hook.said and "did not open" in hook.said


def test_require_tty_blocks_when_the_browser_fails(desk, owing):
    desk.program.write_text("#!/bin/sh\nexit 3\n")
    assert "require_tty" in owing.push(env={"GRIP_REQUIRE_TTY": "1"}, code=1).stderr


def test_a_desktop_is_found_by_its_display(desk, sandbox, owing):
    if sys.platform != "linux":
        pytest.skip("only Linux names its display in the environment")
    del sandbox.env["BROWSER"]
    desk.program.rename(sandbox.bin / "xdg-open")
    assert "no desktop" in owing.grip("quiz", "--web", "--unpushed", code=2).stderr
    push = desk.start(owing, "git", "push", env={"WAYLAND_DISPLAY": "none"})
    assert desk.visit().move("stop")["over"]
    assert push.finish() == 1


def test_a_page_left_idle_blocks(desk, owing):
    hook = impatient_hook(desk, owing, "page", "IDLE_SECONDS")
    desk.visit()
    assert hook.finish() == 1
    assert "left unfinished" in hook.said


def test_a_failed_quiz_blocks_and_can_still_be_appealed(desk, owing):
    hook = impatient_hook(desk, owing, "page", "APPEAL_SECONDS")
    assert not desk.visit().answer_all("short")["over"]
    assert hook.finish() == 1
    assert "10 before, 20 now" in owing.grip("appeal", "1", "because", code=1).stdout


def test_a_pass_is_saved_though_git_has_gone(desk, owing):
    push = desk.start(owing, "git", "push")
    visitor = desk.visit()
    push.kill()
    push.stdout.close()
    assert visitor.answer_all()["result"]["passed"]
    assert "already passed" in owing.push().stderr


@pytest.mark.parametrize("setting", [{"GRIP_HOOK_MODE": "whiteboard"}, AGENT])
def test_the_browser_comes_before_a_terminal(desk, owing, setting):
    push = owing.spawn("git", "push", env=setting)
    desk.visit().answer_all()
    assert push.finish() == 0
    assert channels(owing) == ["browser"]


def test_a_terminal_that_an_agent_holds_only_relays(desk, owing):
    desk.program.write_text("#!/bin/sh\nexit 3\n")
    refused = owing.spawn("git", "push", env=AGENT | {"GRIP_ALLOW_RELAYED": "false"})
    assert refused.finish() == 1 and "allow_relayed" in refused.shown
    assert owing.spawn("git", "push", env=AGENT).answer(*[GOOD] * 5).finish() == 0
    assert channels(owing) == ["relayed"]


def test_an_address_is_never_printed_for_an_agent_and_through_a_pipe_only_relays(desk, owing):
    command = ("quiz", "--unpushed", "--no-open")
    assert "http" not in owing.grip(*command, env=AGENT, code=2).stderr
    assert "http" not in owing.grip(*command, env={"GRIP_ALLOW_RELAYED": "0"}, code=2).stderr
    quiz = desk.start(owing, GRIP, *command)
    visitor = Visitor(re.search(r"http\S+", quiz.stdout.readline())[0]).enter()
    port = visitor.host.partition(":")[2]
    assert "another --port" in owing.grip(*command, "--port", port, code=2).stderr
    visitor.answer_all()
    assert quiz.finish() == 0
    assert channels(owing) == ["relayed"]

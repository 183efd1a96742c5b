import re
import signal

import pytest

from tests.conftest import APP
from tests.support.sandbox import GOOD, GRIP

termios = pytest.importorskip("termios", reason="needs a pseudo-terminal")
CONTROL = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")


@pytest.fixture
def repo(hooked):
    hooked.commit({"app.py": APP.replace("> 50", ">= 50")})
    return hooked


def answers(repo):
    return [answer["text"] for answer in repo.history()[-1]["answers"]]


def test_stdout_is_left_to_git(repo):
    terminal = repo.spawn("sh", "-c", "git push --porcelain > .git/out").answer(*[GOOD] * 5)
    assert terminal.finish() == 0
    assert "1/5" in terminal.shown
    first_words = [line.split()[0] for line in (repo.path / ".git/out").read_text().splitlines()]
    assert first_words == ["To", "refs/heads/main:refs/heads/main", "Done"]


@pytest.mark.parametrize("env", [{}, {"CI": "true", "GRIP_REQUIRE_TTY": "1"}])
def test_with_no_terminal_the_push_is_owed_until_caught_up(repo, env):
    said = [line for line in repo.push(env=env).stderr.splitlines() if line.startswith("grip:")]
    assert len(said) == 1
    assert "unquizzed" in said[0]
    assert repo.history() == []
    assert "1 commit pushed unquizzed" in repo.grip("status").stdout
    assert repo.spawn(GRIP, "quiz", "--owed").answer(*[GOOD] * 5).finish() == 0
    assert repo.json("status", "--json")["owed"] == []


def test_an_appeal_is_offered_for_answers_in_words(repo):
    push = repo.spawn("git", "push").answer(*["no"] * 5)
    assert push.finish() == 1 and "grip appeal" in push.shown


def test_ci_never_waits_even_with_a_terminal(repo):
    assert repo.spawn("git", "push", env={"CI": "true"}).finish() == 0


@pytest.mark.parametrize(("key", "draft"), [("\x03", "half an ans"), ("\x04", "")])
def test_an_interrupted_quiz_keeps_its_answers(repo, origin, key, draft):
    terminal = repo.spawn("sh", "-c", "git push; echo over; cat").answer("first answer, because")
    terminal.wait_for_prompt()
    terminal.send(draft + key)
    terminal.expect("over")
    assert termios.tcgetattr(terminal.child_fd)[3] & termios.ICANON
    terminal.close()
    assert origin.git("rev-parse", "main") != repo.git("rev-parse", "main")
    assert repo.history() == []

    again = repo.spawn("git", "push").answer("wer, because", GOOD, GOOD, GOOD)
    assert again.finish() == 0
    assert answers(repo)[:2] == ["first answer, because", draft + "wer, because"]


def test_an_interrupt_exits_with_130(repo):
    terminal = repo.spawn(GRIP, "quiz", "--unpushed")
    terminal.wait_for_prompt()
    terminal.kill(signal.SIGINT)
    assert terminal.finish() == 130


@pytest.mark.parametrize("marks", [("\x1b[200~", "\x1b[201~"), ("", "")], ids=["marked", "bare"])
def test_a_paste_is_one_answer(repo, marks):
    lines = [f"pasted line {number}" for number in range(5)]
    terminal = repo.spawn("git", "push").answer("\r".join(lines).join(marks), *[GOOD] * 4)
    assert terminal.finish() == 0
    assert answers(repo)[:2] == ["\n".join(lines), GOOD]


def test_what_was_typed_ahead_is_no_answer(repo):
    terminal = repo.spawn("git", "push")
    terminal.send("make test\r")
    assert terminal.answer(*[GOOD] * 5).finish() == 0
    assert answers(repo) == [GOOD] * 5


def test_line_editing(repo):
    terminal = repo.spawn("git", "push").answer("use\x1b[D\x1b[D\x1b[Dbecaz\x7f", *[GOOD] * 4)
    assert terminal.finish() == 0
    assert answers(repo)[0] == "because"


def test_a_narrow_terminal_without_colour(repo):
    terminal = repo.spawn(GRIP, "quiz", "--unpushed", env={"NO_COLOR": "1"}, columns=40)
    assert terminal.answer(*["because"] * 5).finish() == 0
    assert not re.search(r"\x1b\[[0-9;]*[1-9][0-9;]*m", terminal.shown)
    lines = re.split(r"[\r\n]", CONTROL.sub("", terminal.shown))
    assert max(len(line) for line in lines if not line.startswith(">")) <= 40
    assert " 2 +     if total >= 50:" in lines

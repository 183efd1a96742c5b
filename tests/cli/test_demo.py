import re

from tests.support.sandbox import GRIP, Repo


def test_without_a_terminal_the_bluff_is_blocked_and_the_answer_lands(sandbox):
    shown = Repo(sandbox, sandbox.home).grip("demo", env={"CI": "true"}).stdout
    steps = re.findall(r"Scripted attempt \d|The push [a-z ]+", shown)
    assert steps == [
        *("Scripted attempt 1", "The push was blocked"),
        *("Scripted attempt 2", "The push went through"),
    ]
    assert [path.name for path in sandbox.home.iterdir()] == [".gitconfig"]


def test_in_a_terminal_the_person_is_asked(sandbox):
    terminal = Repo(sandbox, sandbox.home).spawn(GRIP, "demo").answer("?", "?")
    terminal.expect("Push again")
    assert "The push was blocked" in terminal.before
    terminal.sendline("n")
    assert terminal.finish() == 1

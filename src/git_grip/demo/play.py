"""Playing the demo, with a person at the terminal or with two scripted attempts."""

import sys
from collections.abc import Callable

from git_grip.demo.project import BLUFF, NOTE
from git_grip.engines.base import Question
from git_grip.engines.plant.marking import real_answer
from git_grip.git import scopes
from git_grip.git.repository import Repository
from git_grip.git.scratch import push_aloud
from git_grip.quiz.attempt.opening import open_sitting
from git_grip.quiz.gate.assess import assess
from git_grip.quiz.workspace import Workspace
from git_grip.terminal.render import Screen


def play_live(repo: Repository, try_again: Callable[[], bool]) -> bool:
    """Whether the push went through in the end."""
    screen = Screen(sys.stdout)
    screen.line("You fixed a fault in a scratch repository, and now you push.")
    screen.line("Each refund must now come out of `order.remaining`, and may not exceed it.")
    screen.line("That starts as the order's total, when the order is paid.")
    while not _push(repo, screen, with_terminal=True):
        if not try_again():
            return False
    return True


def play_scripted(repo: Repository) -> bool:
    """Whether the bluff was blocked and the real answer let through."""
    screen = Screen(sys.stdout)
    screen.line("There is no terminal, so two scripted attempts follow. Both are really graded.")
    screen.line("\nScripted attempt 1: a guess.", "bold")
    _attempt(repo, screen, lambda question: BLUFF)
    if _push(repo, screen, with_terminal=False):
        return False
    screen.line("\nScripted attempt 2: the author, who knows the change.", "bold")
    _attempt(repo, screen, lambda q: real_answer(q) if q.form == "plant" else NOTE)
    return _push(repo, screen, with_terminal=False)


def _attempt(repo: Repository, screen: Screen, answer: Callable[[Question], str]) -> None:
    workspace = Workspace(repo)
    sitting = open_sitting(workspace, assess(workspace, scopes.unpushed(repo)), "pre-push")
    while turn := sitting.attempt.turn():
        screen.line(turn.notice, "yellow")
        screen.question(f"{turn.number}/{turn.total}", turn.question)
        screen.line(f"> {answer(turn.question)}")
        if marked := sitting.attempt.answer(answer(turn.question)):
            screen.line(marked.feedback)
    screen.line()
    screen.verdict(sitting.finish("scripted"))


def _push(repo: Repository, screen: Screen, with_terminal: bool) -> bool:
    screen.line("\n$ git push", "bold")
    push_aloud(repo, with_terminal)
    landed = repo.commit_id("origin/main") == repo.commit_id("HEAD")
    screen.line("The push went through." if landed else "The push was blocked.", "bold")
    return landed

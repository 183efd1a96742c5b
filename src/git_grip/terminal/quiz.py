"""Taking a quiz in the terminal."""

from typing import TYPE_CHECKING

from git_grip.errors import GripError, ProviderError, StaleError
from git_grip.quiz.attempt import Attempt, Turn
from git_grip.quiz.channels import under_agent
from git_grip.quiz.relay import require_relaying
from git_grip.quiz.sitting import Sitting
from git_grip.store.history import Entry
from git_grip.terminal.device import Terminal
from git_grip.terminal.render import Screen
from git_grip.text import count

if TYPE_CHECKING:
    from git_grip.terminal.editor import Editor

_FLAG = "/flag"
_FOR_AGENTS = "A coding agent holds this terminal. The developer answers, never the agent."
_KEYS = "Enter sends, Alt-Enter adds a line, Ctrl-C stops and keeps your answers."


def take_quiz(sitting: Sitting, terminal: Terminal) -> Entry:
    """Ask, grade, record and show the result."""
    screen = Screen(terminal.screen)
    relayed = under_agent()
    if relayed:
        require_relaying(sitting.workspace)
        screen.line(_FOR_AGENTS, "yellow")
    _introduce(screen, sitting)
    Conversation(sitting.attempt, screen, terminal).run()
    entry = sitting.finish("relayed" if relayed else "terminal")
    screen.result(entry)
    for old in sitting.attempt.state.replaced:
        if old.why == "slip" and old.step.grade:
            screen.line(f"On the question that was replaced: {old.step.grade.feedback}\n")
    screen.verdict(entry)
    return entry


class Conversation:
    """The questions and answers of any attempt, up to its last grade."""

    def __init__(self, attempt: Attempt, screen: Screen, terminal: Terminal) -> None:
        self._attempt = attempt
        self._screen = screen
        self._terminal = terminal
        self._editor: Editor | None = None
        self._question_shown: object = None

    def run(self) -> None:
        self._terminal.drop_typed_ahead()
        while turn := self._attempt.turn():
            self._show(turn)
            self._respond(turn)
            if self._attempt.awaits_model:
                self._screen.line("Grading...", "dim")

    def _show(self, turn: Turn) -> None:
        screen, question = self._screen, turn.question
        is_new = self._question_shown != (turn.number, question.id)
        self._question_shown = turn.number, question.id
        if turn.notice:
            screen.line(("\n" if is_new else "") + turn.notice, "yellow")
        if is_new:
            screen.question(f"{turn.number}/{turn.total}", question)
        if turn.follow_up:
            screen.follow_up(turn.follow_up)

    def _respond(self, turn: Turn) -> None:
        text = self._read(turn.draft)
        command, _, comment = text.strip().partition(" ")
        try:
            if command == _FLAG:
                self._attempt.flag(comment)
            else:
                self._attempt.answer(text)
        except (ProviderError, StaleError):
            raise
        except GripError as error:
            self._screen.line(str(error), "yellow")
            self._attempt.keep_draft("" if command == _FLAG else text)

    def _read(self, draft: str) -> str:
        if self._editor is None:
            # Slow to import, so it loads while the first question is being read.
            from git_grip.terminal import editor

            self._editor = editor.Editor(self._terminal)
        try:
            return self._editor.read(draft)
        except KeyboardInterrupt:
            self._attempt.keep_draft(self._editor.unsent)
            raise


def _introduce(screen: Screen, sitting: Sitting) -> None:
    state, subject = sitting.attempt.state, sitting.subject
    screen.line(f"grip: {count(len(state.steps), 'question')} on {subject.headline}", "bold")
    for note in subject.notes:
        screen.line(f"{note[0].upper()}{note[1:]}.")
    if state.notice:
        screen.line(state.notice)
    if answered := sum(not step.is_open for step in state.steps):
        screen.line(f"Resuming, with {count(answered, 'answer')} kept.")
    screen.line(_KEYS, "dim")
    if state.spares:
        screen.line(f"If a question is wrong or unfair, answer {_FLAG} to get another.", "dim")

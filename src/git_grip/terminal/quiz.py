"""Taking a quiz in the terminal."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from git_grip.analysis.tour import tour, tour_lines
from git_grip.errors import GripError, StaleError
from git_grip.quiz.attempt.relay import require_relaying
from git_grip.quiz.attempt.sitting import Sitting
from git_grip.quiz.attempt.turns import ASK, FLAG, HOLD, Attempt, Marked, Turn
from git_grip.quiz.channels import under_agent
from git_grip.quiz.gate.assess import Verdict
from git_grip.store.history import Entry
from git_grip.terminal.device import Terminal
from git_grip.terminal.render import Screen
from git_grip.text import count

if TYPE_CHECKING:
    from git_grip.terminal.editor import Editor

_FOR_AGENTS = "A coding agent holds this terminal. The developer answers, never the agent."
_HOW_TO_MEND = (
    "Pick a row by number or arrows, then edit it (Esc goes back). 4+ adds a row after 4, "
    '4- deletes it, and ? is "I don\'t know".'
)


def take_quiz(verdict: Verdict, start: Callable[[], Sitting], terminal: Terminal) -> Entry:
    """Ask, grade, record and show the result. The tour can be read while `start` is at work."""
    screen = Screen(terminal.screen)
    stops = tour(verdict.material.plan) if verdict.material else ()
    if len(stops) > 1 or any(stop.flags for stop in stops):
        screen.line("grip: this change, riskiest part first", "bold")
        screen.line("\n".join(["", *tour_lines(stops), ""]))
    sitting = start()
    relayed = under_agent()
    if relayed:
        require_relaying(sitting.workspace)
        screen.line(_FOR_AGENTS, "yellow")
    _introduce(screen, sitting)
    conversation = Conversation(sitting.attempt, screen, terminal)
    conversation.run()
    conversation.offer_to_hold()
    entry = sitting.finish("relayed" if relayed else "terminal")
    state = sitting.attempt.state
    if not state.held:
        screen.result(entry, only_words=True)
    for danger in state.dangers:
        screen.line(f"The model saw a danger: {danger}\n", "yellow")
    screen.verdict(entry)
    return entry


class Conversation:
    """The questions and answers of any attempt, up to its last grade."""

    def __init__(self, attempt: Attempt, screen: Screen, terminal: Terminal) -> None:
        self._attempt = attempt
        self._screen = screen
        self._terminal = terminal
        self._question_shown: object = None

    def run(self) -> None:
        self._terminal.drop_typed_ahead()
        while turn := self._attempt.turn():
            self._show(turn)
            self._respond(turn, self._read(turn))
            if self._attempt.awaits_model:
                self._screen.line("Grading...", "dim")

    def offer_to_hold(self) -> None:
        if doubt := self._attempt.state.offer_hold:
            self._screen.line(f'\nYou wrote: "{doubt}". Hold the push? [Y/n]', "yellow")
            if not self._editor.read("").strip().lower().startswith("n"):
                self._attempt.hold(doubt)

    @cached_property
    def _editor(self) -> "Editor":
        # Slow to import, so it loads while the first question is being read.
        from git_grip.terminal.editor import Editor

        return Editor(self._terminal)

    def _show(self, turn: Turn) -> None:
        screen, question = self._screen, turn.question
        is_new = self._question_shown != (turn.number, question.id)
        self._question_shown = turn.number, question.id
        if turn.notice:
            screen.line(("\n" if is_new else "") + turn.notice, "yellow")
        if is_new:
            screen.question(f"{turn.number}/{turn.total}", question)
            if question.form == "plant" and not turn.choices:
                screen.line(_HOW_TO_MEND, "dim")
        if turn.choices:
            screen.choices(turn.follow_up, turn.choices)

    def _read(self, turn: Turn) -> str:
        editor, is_plant = self._editor, turn.question.form == "plant"
        try:
            if not is_plant:
                return editor.read(turn.draft)
            if turn.choices:
                text = editor.read(turn.draft, "Which? ", erase=True)
            else:
                text = editor.mend(turn.question.rows, turn.draft)
        except KeyboardInterrupt:
            self._attempt.keep_draft(editor.unsent)
            raise
        self._screen.line(f"> {text}")
        return text

    def _respond(self, turn: Turn, text: str) -> None:
        command, _, rest = text.strip().partition(" ")
        try:
            if command == FLAG:
                self._attempt.flag(rest)
            elif command == HOLD:
                self._attempt.hold(rest)
            elif command == ASK:
                self._screen.line(f"\n{self._attempt.explain(rest)}")
            elif marked := self._attempt.answer(text):
                self._show_mark(turn, marked)
        except StaleError:
            raise
        except GripError as error:
            self._screen.line(str(error), "yellow")
            self._attempt.keep_draft("" if command in (FLAG, ASK) else text)

    def _show_mark(self, turn: Turn, marked: Marked) -> None:
        if not marked.real:
            self._screen.erase_copy()
        self._screen.line(marked.feedback, "bold green" if marked.right else "")
        self._screen.diff(turn.question.file, marked.real)
        following = next((step for step in self._attempt.state.steps if step.is_open), None)
        if marked.real and following and following.is_plant:
            # The next copy would push this diff off the screen unread.
            text = self._editor.read("", "Enter goes on; /hold REASON stops the push. ", erase=True)
            if text.startswith(HOLD):
                self._attempt.hold(text.removeprefix(HOLD))


def _introduce(screen: Screen, sitting: Sitting) -> None:
    state, subject = sitting.attempt.state, sitting.subject
    screen.line(f"grip: {count(len(state.steps), 'question')} on {subject.headline}", "bold")
    for note in subject.notes:
        screen.line(f"{note[0].upper()}{note[1:]}.")
    if state.notice:
        screen.line(state.notice)
    if answered := sum(not step.is_open for step in state.steps):
        screen.line(f"Resuming, with {count(answered, 'answer')} kept.")
    turn = sitting.attempt.turn()
    offers = [f"{HOLD} REASON stops the push if the change is wrong."]
    if turn and turn.can_explain:
        offers.append(f"{ASK} QUESTION explains the code.")
    if turn and turn.can_flag:
        offers.append(f"{FLAG} swaps an unfair question.")
    screen.line(" ".join([*offers, "Ctrl-C leaves, and keeps your answers."]), "dim")

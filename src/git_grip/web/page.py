"""What the page can do to a sitting, and what it sees after each move."""

from collections.abc import Callable
from threading import Lock, Thread
from typing import Literal

from msgspec import Struct

from git_grip.errors import GripError, ProviderError, StaleError
from git_grip.quiz.attempt.sitting import Sitting
from git_grip.quiz.attempt.turns import Turn
from git_grip.quiz.gate.assess import Verdict
from git_grip.quiz.workspace import Workspace
from git_grip.store.history import Entry
from git_grip.store.records import Channel
from git_grip.text import inert
from git_grip.web import views
from git_grip.web.code import View
from git_grip.web.outline import Outline

IDLE_SECONDS = 600
APPEAL_SECONDS = 30  # a failed quiz waits this long after the last sign of life
_LOOK_SECONDS = 0.5
_Quick = Literal["look", "stay", "file", "seen", "stop"]
_OnTurn = Literal["draft", "answer", "flag", "ask"]


class Move(Struct, forbid_unknown_fields=True):
    do: _Quick | _OnTurn | Literal["next", "hold", "reconsider", "appeal"]
    turn: str = ""  # so that a second tab or a double click cannot answer the next question
    number: int = 0  # of a question or a file
    start: int = 0  # the first row wanted of a file
    text: str = ""


class Page:
    """Moves are made one at a time. Looking, reading and stopping never wait for a model."""

    _sitting: Sitting

    def __init__(
        self, workspace: Workspace, verdict: Verdict, stage: str, channel: Channel
    ) -> None:
        assert verdict.material
        self._config = workspace.config
        self._channel = channel
        self._outline = Outline(verdict.material)
        holds_git = stage != "manual" and workspace.config.mode != "advise"
        self._heading = views.heading(verdict, stage if holds_git else "")
        self._heading["outline"] = self._outline.view
        self._view: View = {}
        self._turn: Turn | None = None
        self._marked: View | None = None  # shown until the person goes on
        self._explained: list[tuple[str, str]] = []
        self._offers_hold = True
        self._refusal = ""
        self._appealing = False
        self._moving = Lock()
        self.entry: Entry | None = None  # once the result is recorded
        self.failure: Exception | None = None  # for the thread that waits to raise
        self.stopped = False
        self.end_was_seen = False

    @property
    def is_working(self) -> bool:
        return self._moving.locked()

    @property
    def is_over(self) -> bool:
        """A failed quiz stays open while an answer can be appealed."""
        result = self._view.get("result")
        return self.stopped or bool(self.failure) or bool(result and not result["can_appeal"])

    @property
    def patience(self) -> float:
        return APPEAL_SECONDS if self.entry and not self._appealing else IDLE_SECONDS

    def begin(self, start: Callable[[], Sitting]) -> Thread:
        """Have the questions written in the background."""

        def open_sitting() -> None:
            self._sitting = start()
            self._view = views.progress(self._sitting.attempt.state, self._config.provider)

        self._moving.acquire()
        thread = Thread(target=self._try_and_release, args=[open_sitting], daemon=True)
        thread.start()
        return thread

    def respond(self, move: Move) -> View:
        match move.do:
            case "file":
                return self._outline.file(move.number, move.start)
            case "seen":
                self.end_was_seen = self.is_over
            case "stop":
                self.stopped = self.stopped or not self.is_over
            case "look" | "stay":
                if self._moving.acquire(timeout=_LOOK_SECONDS):
                    self._try_and_release(lambda: None)
            case _:
                self._moving.acquire()
                self._refusal = ""
                self._try_and_release(lambda: self._make(move))
        return self._heading | self._view | self._status()

    def _status(self) -> View:
        failure = self.failure
        return {
            "working": self.is_working and not self.is_over,
            "over": self.is_over,
            "stale": isinstance(failure, StaleError),
            "ungraded": isinstance(failure, ProviderError) and self._config.fail_open,
            "error": inert(str(failure or self._refusal)),
            "patience": self.patience,
            "hidden": self._outline.hidden,
        }

    def _try_and_release(self, work: Callable[[], None]) -> None:
        try:
            if not self.is_over:
                work()
                self._advance()
        except Exception as error:
            self.failure = error
        finally:
            self._moving.release()

    def _make(self, move: Move) -> None:
        attempt = self._sitting.attempt
        is_current = self._turn and move.turn == views.turn_id(self._turn, attempt.state)
        try:
            match move.do:
                case "draft" if is_current:
                    attempt.keep_draft(move.text)
                case "answer" if is_current:
                    self._answer(move.text)
                case "ask" if is_current:
                    self._explained.append((inert(move.text), inert(attempt.explain(move.text))))
                case "next" if self._marked:
                    self._marked = None
                case "next" if "offer" in self._view:
                    self._offers_hold = False
                case "hold" if not self.entry:
                    attempt.hold(move.text)
                    self._marked = None
                case "flag" if is_current:
                    attempt.flag(move.text)
                case "reconsider":
                    self._appealing = True
                case "appeal" if self.entry:
                    self.entry = self._sitting.appeal(self.entry, move.number, move.text)
        except StaleError:
            raise
        except GripError as error:
            self._refusal = inert(str(error))

    def _answer(self, text: str) -> None:
        assert self._turn
        if marked := self._sitting.attempt.answer(text):
            self._marked = views.marked_view(marked, self._turn)
        self._explained = []

    def _advance(self) -> None:
        """Grade what is due, record the result if there is one, and redraw the view."""
        sitting, attempt = self._sitting, self._sitting.attempt
        sitting.require_current()
        self._turn = None if self.entry or self._marked else attempt.turn()
        state = attempt.state
        screen: View
        if self._marked:
            screen = {"marked": self._marked}
        elif self._turn:
            screen = {"turn": views.turn_view(self._turn, state), "explained": self._explained}
        elif self.stopped:
            return
        elif state.offer_hold and self._offers_hold and not self.entry:
            screen = views.offer_view(state)
        else:
            self.entry = self.entry or sitting.finish(self._channel)
            screen = views.result_view(state)
        if not state.held:
            self._outline.plants = attempt.plants_to_come()
        self._view = screen | views.progress(state, self._config.provider)

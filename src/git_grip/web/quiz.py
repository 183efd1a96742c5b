"""Taking a quiz in the browser: open the page, then wait for a result or for the person to go."""

import sys
import time
from collections.abc import Callable

from git_grip.errors import AbandonedError, NotOpenedError, StaleError
from git_grip.notices import notice
from git_grip.quiz.attempt.relay import require_relaying
from git_grip.quiz.attempt.sitting import Sitting
from git_grip.quiz.gate.assess import Verdict
from git_grip.quiz.workspace import Workspace
from git_grip.store.history import Entry
from git_grip.store.records import Channel
from git_grip.web.desktop import Browser
from git_grip.web.page import IDLE_SECONDS, Page
from git_grip.web.server import Server, serving

OPENING_SECONDS = 20
RELOAD_SECONDS = 8
_WRITING_SECONDS = 1  # questions that take longer are written while the page opens
_POLL_SECONDS = 0.05


def take_quiz(
    workspace: Workspace,
    verdict: Verdict,
    stage: str,
    start: Callable[[], Sitting],
    browser: Browser | None,
    port: int = 0,
) -> Entry:
    """Ask, grade and record. With no `browser`, print the address for the person to open."""
    # Whoever reads a printed address can answer, and behind a pipe that need not be a person.
    channel: Channel = "browser" if browser or sys.stderr.isatty() else "relayed"
    if channel == "relayed":
        require_relaying(workspace)
    page = Page(workspace, verdict, stage, channel)
    writing = page.begin(start)
    writing.join(_WRITING_SECONDS)
    try:
        if not page.failure:
            _serve(page, browser, port)
    except NotOpenedError:
        writing.join()  # the caller may go on to ask the same questions in a terminal
        if not page.failure:
            raise
    if isinstance(page.failure, StaleError):
        raise AbandonedError("the quiz has gone on in another window.")
    if page.failure:
        raise page.failure
    if page.entry is None or (page.stopped and page.entry.passed):
        raise AbandonedError("the quiz was left unfinished. Your answers are kept for next time.")
    notice(page.entry.verdict)
    return page.entry


def _serve(page: Page, browser: Browser | None, port: int) -> None:
    with serving(page.respond, port) as server:
        if browser:
            notice("the quiz is opening in your browser.")
            _open(server, browser)
        else:
            notice(f"open this address, which works once: {server.address}")
            _wait(lambda: server.opened, IDLE_SECONDS)
        if not server.opened:
            raise NotOpenedError("the browser did not open the quiz")
        while not page.is_over and not _has_left(server, page):
            time.sleep(_POLL_SECONDS)
        if page.is_over:  # a tab that is being reloaded must still get the result
            _wait(lambda: page.end_was_seen, RELOAD_SECONDS)


def _open(server: Server, browser: Browser) -> None:
    try:
        opener = browser.start(server.address)
    except OSError as error:
        raise NotOpenedError(f"{browser.command[0]} did not start ({error.strerror})") from error
    _wait(lambda: server.opened or bool(opener.poll()), OPENING_SECONDS)


def _has_left(server: Server, page: Page) -> bool:
    now = time.monotonic()
    if page.is_working:  # waiting for a model is not idling
        server.seen_at = server.moved_at = now
        return False
    return now - server.seen_at > RELOAD_SECONDS or now - server.moved_at > page.patience


def _wait(is_done: Callable[[], bool], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    while not is_done() and time.monotonic() < deadline:
        time.sleep(_POLL_SECONDS)

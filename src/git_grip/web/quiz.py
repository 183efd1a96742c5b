"""Taking a quiz in the browser: open the page, then wait for a result or for the person to go."""

import sys
import time
from collections.abc import Callable

from git_grip.notices import notice
from git_grip.quiz.gate import Verdict
from git_grip.quiz.relay import require_relaying
from git_grip.quiz.sitting import Sitting
from git_grip.quiz.workspace import Workspace
from git_grip.store.history import Entry
from git_grip.store.records import Channel
from git_grip.web.desktop import Browser
from git_grip.web.errors import AbandonedError, NotOpenedError
from git_grip.web.page import Page
from git_grip.web.server import Server, serving

OPENING_SECONDS = 20
RELOAD_SECONDS = 8
IDLE_SECONDS = 600
APPEAL_SECONDS = 30  # a failed quiz waits this long after the last sign of life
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
    assert verdict.material
    page = Page(start(), verdict.material, channel)
    with serving(page.respond, port) as server:
        if browser:
            notice("the quiz is opening in your browser.")
            _open(server, browser)
        else:
            notice(f"open this address, which works once: {server.address}")
            _wait(server, lambda: server.opened or _since(server.seen_at) > IDLE_SECONDS)
        _wait(server, lambda: _has_ended(server, page), close=True)
    if page.failure:
        raise page.failure
    if not server.opened:
        raise NotOpenedError("the browser did not open the quiz")
    if page.entry is None:
        raise AbandonedError("the quiz was left unfinished. Your answers are kept for next time.")
    notice(page.entry.verdict)
    return page.entry


def _open(server: Server, browser: Browser) -> None:
    try:
        opener = browser.start(server.address)
    except OSError as error:
        raise NotOpenedError(f"{browser.command[0]} did not start ({error.strerror})") from error
    _wait(
        server,
        lambda: server.opened or bool(opener.poll()) or _since(server.seen_at) > OPENING_SECONDS,
    )


def _has_ended(server: Server, page: Page) -> bool:
    patience = APPEAL_SECONDS if page.entry and not page.appealing else IDLE_SECONDS
    is_gone = _since(server.seen_at) > RELOAD_SECONDS or _since(server.moved_at) > patience
    return not server.opened or page.is_over or is_gone


def _wait(server: Server, is_done: Callable[[], bool], close: bool = False) -> None:
    """Look only between moves, so that slow grading is not taken for absence."""
    while True:
        with server.busy:
            if is_done():
                server.closed = close
                return
        time.sleep(_POLL_SECONDS)


def _since(moment: float) -> float:
    return time.monotonic() - moment

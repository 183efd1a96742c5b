"""Reading one answer: words with line editing and paste, or a row picked and edited in place."""

import asyncio
import os
import re
import select
import selectors
from collections.abc import Sequence

from prompt_toolkit import PromptSession
from prompt_toolkit.document import Document
from prompt_toolkit.filters import Condition
from prompt_toolkit.input import create_input
from prompt_toolkit.key_binding import KeyBindings, KeyPressEvent
from prompt_toolkit.layout.processors import AfterInput
from prompt_toolkit.output import ColorDepth, Output, create_output
from prompt_toolkit.output.vt100 import Vt100_Output

from git_grip.terminal.device import Terminal
from git_grip.text import inert_line

# No one types this fast after Enter, so more input within it is the rest of a paste.
_PASTE_SECONDS = 0.02
_BACK = "\0"


class Editor:
    def __init__(self, terminal: Terminal) -> None:
        self._keyboard = terminal.keyboard
        self._rows: Sequence[str] = ()  # those to pick from, while a row is being picked
        self._mending = ""  # the start of the answer, while a row is being edited
        is_picking, is_mending = (
            Condition(lambda: bool(self._rows)),
            Condition(lambda: bool(self._mending)),
        )
        keys = KeyBindings()
        keys.add("enter")(self._enter)
        keys.add("c-j")(self._enter)
        keys.add("escape", "enter")(lambda event: event.current_buffer.insert_text("\n"))
        keys.add("up", filter=is_picking)(lambda event: self._move(event, -1))
        keys.add("down", filter=is_picking)(lambda event: self._move(event, 1))
        keys.add("escape", filter=is_mending)(lambda event: event.app.exit(result=_BACK))
        self._session: PromptSession[str] = PromptSession(
            multiline=True,
            prompt_continuation=lambda width, *_: " " * width,
            key_bindings=keys,
            input_processors=[AfterInput(self._picked_row, "italic")],
            color_depth=ColorDepth.DEPTH_1_BIT,
            input=create_input(terminal.keyboard),
            output=_output(terminal),
        )
        self._session.app.timeoutlen = self._session.app.ttimeoutlen = 0.1

    @property
    def unsent(self) -> str:
        """What was typed before an interruption."""
        return self._mending + self._session.default_buffer.text

    def read(self, draft: str, prompt: str = "> ", erase: bool = False) -> str:
        """Raises KeyboardInterrupt on Ctrl-C, and on Ctrl-D or the loss of the terminal."""
        self._session.app.erase_when_done = erase
        try:
            with asyncio.Runner(loop_factory=_event_loop) as runner:
                return runner.run(self._session.prompt_async(prompt, default=draft))
        except EOFError:
            raise KeyboardInterrupt from None

    def mend(self, rows: Sequence[str], draft: str) -> str:
        """An answer such as `4: TEXT`, `4+ TEXT` or `4-`; or whatever else was typed."""
        while True:
            self._rows = rows
            text = self.read(draft, "Which row? ", erase=True).strip()
            self._rows, draft = (), ""
            picked = re.fullmatch(r"(\d{1,4}) ?(\+?)", text)
            if not picked or not (not picked[2]) <= int(picked[1]) <= len(rows):
                return text
            number, is_new = int(picked[1]), bool(picked[2])
            self._mending = f"{number}{'+' if is_new else ':'} "
            row = "" if is_new else inert_line(rows[number - 1].strip())
            prompt = f"Add after {number}: " if is_new else f"Mend row {number}: "
            mend = self.read(row, prompt, erase=True).strip()
            start, self._mending = self._mending, ""
            if mend != _BACK and (mend or row):
                return start + mend if mend else f"{number}-"

    def _picked(self) -> int:
        text = self._session.default_buffer.text
        return int(text) if re.fullmatch(r"[0-9]{1,4}", text) else 0

    def _picked_row(self) -> str:
        rows = dict(enumerate(self._rows, 1))
        return f"    {inert_line(rows.get(self._picked(), '').strip())}".rstrip()

    def _move(self, event: KeyPressEvent, step: int) -> None:
        if self._picked() or not event.current_buffer.text:
            position = (self._picked() or int(step < 0)) - 1 + step
            event.current_buffer.document = Document(str(position % len(self._rows) + 1))

    def _enter(self, event: KeyPressEvent) -> None:
        # For terminals that do not mark a paste as one.
        waiting = os.name == "posix" and select.select([self._keyboard], [], [], _PASTE_SECONDS)[0]
        if not self._rows and (waiting or event.app.key_processor.input_queue):
            event.current_buffer.insert_text("\n")
        else:
            event.current_buffer.validate_and_handle()


def _event_loop() -> asyncio.AbstractEventLoop:
    # kqueue, the default on macOS, refuses /dev/tty.
    return asyncio.SelectorEventLoop(selectors.SelectSelector())


def _output(terminal: Terminal) -> Output:
    if os.name == "nt":
        return create_output(terminal.screen)
    output = Vt100_Output.from_pty(terminal.screen, term=os.environ.get("TERM"))
    output.enable_cpr = False  # a terminal that never reports its cursor would stall each prompt
    return output

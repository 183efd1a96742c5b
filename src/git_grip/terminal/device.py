"""Reaching the person's terminal. In a hook, stdin holds git's refs and stdout mixes with git's."""

import os
import sys
from typing import NamedTuple, TextIO

if sys.platform == "win32":
    from git_grip.terminal import windows
else:
    import termios


class Terminal(NamedTuple):
    keyboard: TextIO
    screen: TextIO

    def drop_typed_ahead(self) -> None:
        """What was typed before the first question was meant for the shell."""
        if sys.platform == "win32":
            windows.drop_input(self.keyboard)
        else:
            termios.tcflush(self.keyboard, termios.TCIFLUSH)


def find_terminal() -> Terminal | None:
    """Its files stay open until the process ends."""
    if sys.platform == "win32":
        console = windows.open_console()
        return Terminal(*console) if console else None
    try:
        return Terminal(open("/dev/tty", errors="replace"), open("/dev/tty", "w", errors="replace"))
    except OSError:
        attached = sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()
        return Terminal(sys.stdin, sys.stderr) if attached else None


def drawing_width(screen: TextIO) -> int | None:
    """Its columns, or 0 if it does not say; None if it is not a terminal that takes ANSI codes."""
    if sys.platform == "win32":
        # There, only the standard handles can be measured.
        return os.get_terminal_size(1).columns if windows.enable_ansi(screen) else None
    return os.get_terminal_size(screen.fileno()).columns if screen.isatty() else None

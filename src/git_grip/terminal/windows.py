"""The Windows console."""

import ctypes
import msvcrt
import sys
from ctypes.wintypes import DWORD, HANDLE, HWND
from typing import TextIO

assert sys.platform == "win32"  # for the type checker

_STANDARD_INPUT, _STANDARD_OUTPUT = -10, -11
_ANSI_OUTPUT = 0x1 | 0x4  # ENABLE_PROCESSED_OUTPUT and ENABLE_VIRTUAL_TERMINAL_PROCESSING
_kernel, _user = ctypes.WinDLL("kernel32"), ctypes.WinDLL("user32")


def open_console() -> tuple[TextIO, TextIO] | None:
    """The keyboard and the screen, if a person can see them."""
    if _is_hidden():
        return None
    keyboard, screen = open("CONIN$"), open("CONOUT$", "w", errors="replace")  # noqa: SIM115
    # prompt_toolkit uses these handles whichever files it is given, and in a hook they are pipes.
    _kernel.SetStdHandle(_STANDARD_INPUT, _handle(keyboard))
    _kernel.SetStdHandle(_STANDARD_OUTPUT, _handle(screen))
    return keyboard, screen


def enable_ansi(screen: TextIO) -> bool:
    mode = DWORD()
    is_console = _kernel.GetConsoleMode(_handle(screen), ctypes.byref(mode))
    return bool(is_console and _kernel.SetConsoleMode(_handle(screen), mode.value | _ANSI_OUTPUT))


def drop_input(keyboard: TextIO) -> None:
    _kernel.FlushConsoleInputBuffer(_handle(keyboard))


def _is_hidden() -> bool:
    """Editors start git with a console that has no window, or a hidden one.

    The window of a pseudo-console, as in Windows Terminal, is of another class and is never shown.
    """
    window, kind = HWND(_kernel.GetConsoleWindow()), ctypes.create_unicode_buffer(64)
    _user.GetClassNameW(window, kind, len(kind))
    return not window or (kind.value == "ConsoleWindowClass" and not _user.IsWindowVisible(window))


def _handle(file: TextIO) -> HANDLE:
    return HANDLE(msvcrt.get_osfhandle(file.fileno()))

"""What a test needs of its operating system."""

import sys

import pytest

WINDOWS = sys.platform == "win32"


def needs_posix(what):
    """Skip the running test, or the module that is being read, on Windows."""
    if WINDOWS:
        pytest.skip(f"needs {what}, which Windows lacks", allow_module_level=True)


def needs_linux(what):
    if sys.platform != "linux":
        pytest.skip(f"needs {what}, as on Linux", allow_module_level=True)

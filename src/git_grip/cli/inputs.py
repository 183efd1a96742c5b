"""Files that are named on the command line."""

import sys

import click

from git_grip.engines.plant.paper import read_paper
from git_grip.errors import GripError
from git_grip.files import MAX_TEXT_BYTES, decode, read_text


def read_input(path: str) -> tuple[str, str]:
    """The text, and what to call its source. `-` is standard input."""
    if path == "-":
        source = "Standard input"
        return decode(sys.stdin.buffer.read(MAX_TEXT_BYTES + 1), source), source
    text = read_text(path)
    if text is None:
        raise GripError(f"There is no file {path}. Check the path, or use - for stdin.")
    return text, path


paper_option = click.option(
    "--paper",
    metavar="FILE",
    callback=lambda _context, _option, path: read_paper(*read_input(path)) if path else None,
    help="Ask the plants that a coding agent wrote, as JSON; - reads stdin.",
)

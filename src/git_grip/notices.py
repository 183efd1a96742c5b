"""Lines for the person. They go to stderr, since stdout belongs to JSON and to git."""

import sys

from git_grip.text import inert

WAY_OUT = "To go ahead without a quiz, on the record: grip skip"
CANNOT_START = (
    "cannot start, so there is no quiz. If its Python was upgraded or removed, reinstall it "
    "(with pipx: `pipx reinstall git-grip`), then run `grip install` here."
)


def notice(text: str) -> None:
    print(f"grip: {inert(text)}", file=sys.stderr, flush=True)

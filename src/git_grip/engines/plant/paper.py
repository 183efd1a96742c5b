"""A paper that a coding agent or a model proposes, and the plants of it that pass the checks."""

import json
from collections.abc import Sequence

import msgspec
from msgspec import Struct

from git_grip.analysis.changes import Change, Material
from git_grip.engines.plant.checks import Plant, objection
from git_grip.engines.plant.codefile import CodeFile, read_code
from git_grip.engines.plant.tokens import indent_of
from git_grip.errors import GripError

MOST_PROPOSED = 20
_SHAPE = (
    'Give {"plants": [{"file": "src/a.py", "line": 12, "text": "the faulty line"}]}, where `text` '
    'stands in for that line of the new file. "questions": ["..."] is optional.'
)


class Proposed(Struct, frozen=True):
    file: str
    line: int
    text: str


class Proposal(Struct, frozen=True):
    plants: list[Proposed]
    questions: list[str] = []


def read_paper(text: str, source: str) -> Proposal:
    try:
        # Agents leave raw tabs in strings, which only the standard parser can forgive.
        proposal = msgspec.convert(json.loads(text, strict=False), Proposal, strict=False)
    except (ValueError, RecursionError) as error:
        raise GripError(f"{source} is not a paper: {error}. {_SHAPE}") from error
    if not 1 <= len(proposal.plants) <= MOST_PROPOSED:
        raise GripError(f"{source} must have 1 to {MOST_PROPOSED} plants. {_SHAPE}")
    return proposal


def check_proposed(
    proposed: Sequence[Proposed], material: Material
) -> tuple[list[tuple[Plant, Change]], list[str]]:
    """The plants that can be used, and why each of the others cannot. No reason quotes a place."""
    accepted, refusals = [], []
    for number, one in enumerate(proposed, 1):
        outcome = _checked(one, material)
        if isinstance(outcome, str):
            refusals.append(f"Plant {number} {outcome}.")
        else:
            accepted.append(outcome)
    return accepted, refusals


def _checked(proposed: Proposed, material: Material) -> tuple[Plant, Change] | str:
    path, line = proposed.file.replace("\\", "/").removeprefix("./"), proposed.line
    changes = [change for change in material.plan.targets if change.file.path == path]
    if not changes:
        return "names a file that is not asked about (see `grip plan --json`)"
    change = next((change for change in changes if line in change.added), None)
    if change is None:
        return "is not on a changed line (`line` counts from 1 in the new file)"
    code = read_code(path, material.sources.blob(change.file.new_blob))
    if line not in code.rows:
        return "is on a comment or a blank line"
    text = proposed.text.encode(errors="replace").decode().strip()
    if len(text.splitlines()) > 1:
        return "has more than one line of `text`"
    row = _as_in_the_copy(text, line, code)
    plant = Plant(code, line, (line,), (row,) if row else ())
    return objection(plant) or (plant, change)


def _as_in_the_copy(text: str, line: int, code: CodeFile) -> str:
    """With the real line's indentation and no comment, either of which would mark the place."""
    lines = code.text.split("\n")
    lines[line - 1] = indent_of(code.rows[line]) + text
    return CodeFile(code.path, "\n".join(lines).encode()).rows.get(line, "")

"""A plant, and what must hold of it before it is shown."""

import re
from bisect import bisect_left
from typing import NamedTuple

from git_grip.analysis.document import read_document
from git_grip.engines.plant.codefile import MAX_ROW_CHARACTERS, CodeFile
from git_grip.engines.plant.tokens import depth_change, essence, indent_of, texts_of
from git_grip.masking import REDACTED, mask

_HASH = r"\b(?=[a-f]*\d)(?=\d*[a-f])[\da-f]{12,}\b"


class Plant(NamedTuple):
    """`planted` stands in for the lines `real`. With no such lines, it goes in before `line`."""

    code: CodeFile
    line: int
    real: tuple[int, ...]
    planted: tuple[str, ...]

    @property
    def real_rows(self) -> tuple[str, ...]:
        return tuple(self.code.rows[line] for line in self.real)

    @property
    def places(self) -> set[str]:
        """Stand for what is given away when this plant's answer is shown, in any file."""
        rows = [row for row in self.real_rows or self.planted if any(map(str.isalnum, row))]
        return {" ".join(essence(row)) for row in rows}


def objection(plant: Plant) -> str:
    """Why it cannot be used; empty if it can."""
    real, planted = "\n".join(plant.real_rows), "\n".join(plant.planted)
    if essence(real) == essence(planted):
        return "differs from the real line only in spacing, quotes or comments"
    if max(map(len, plant.real_rows + plant.planted)) > MAX_ROW_CHARACTERS:
        return f"is on a line of more than {MAX_ROW_CHARACTERS} characters"
    answer = f"1: {real}"  # masked like any answer, which must not spoil the right one
    if REDACTED in real + planted or mask(planted) != planted or mask(answer) != answer:
        return "is on a line that holds a secret"
    if not set(re.findall(_HASH, real)) <= set(re.findall(_HASH, planted)):
        return "asks for a hash, which nobody can mend from memory"
    if _empties_a_block(plant) or _tags(real) != _tags(planted) or not _parses(plant):
        return "does not parse"
    return ""


def planted_text(plant: Plant) -> str:
    """The whole file, with the plant in it."""
    lines = plant.code.text.split("\n")
    lines[plant.line - 1 : plant.real[-1] if plant.real else plant.line - 1] = plant.planted
    return "\n".join(lines)


def _empties_a_block(plant: Plant) -> bool:
    """Grammars forgive this even where the language does not."""
    if plant.planted:
        return False
    code = plant.code
    start = bisect_left(code.numbers, plant.line)
    end = start + len(plant.real)
    around = code.numbers[max(start - 1, 0) : start] + code.numbers[end : end + 1]
    depth = len(indent_of(code.rows[plant.line]))
    return all(len(indent_of(code.rows[line])) < depth for line in around)


def _parses(plant: Plant) -> bool:
    """No worse than the real file does. With no sound tree, brackets and quotes must pair too."""
    real = plant.code.document
    if real is None or real.errors:
        if _unpaired(plant.planted) != _unpaired(plant.real_rows):
            return False
        if real is None:
            return True
    planted = read_document(real.path, planted_text(plant).encode(), like=real)
    return planted is not None and planted.errors <= real.errors


def _tags(text: str) -> set[str]:
    """Those that are closed but not opened, or the reverse. Grammars do not match their names."""
    opened = re.findall(r"(?<![\w)])<([A-Za-z][\w.]*)(?![\w.]|[^<]*/>)", text)
    closed = re.findall(r"</([\w.]+)>", text)
    return {tag for tag in opened + closed if opened.count(tag) != closed.count(tag)}


def _unpaired(rows: tuple[str, ...]) -> tuple[int, int]:
    return sum(map(depth_change, rows)), sum(texts_of(row).count('"') for row in rows) % 2

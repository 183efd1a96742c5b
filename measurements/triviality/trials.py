"""The property: a harmless edit gets no question, and the same edit with a plant gets one."""

import posixpath
import re
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from measurements.triviality import formatters, plants, refactors
from measurements.triviality.scratch import Scratch

SIZES = range(200, 30_000)  # of the files sampled, in bytes


class Trial(NamedTuple):
    language: str
    edit: str
    plant: str  # empty for a clean edit
    asked: bool
    origin: str
    before: str
    after: str


def trials(scratch: Scratch, language: str, origin: str, text: str, seed: int) -> Iterator[Trial]:
    """Each edit that fits a file, clean. Each plant that fits goes into one of them."""
    random = Random(f"{seed} {origin}")
    path = "sample" + posixpath.splitext(origin)[1]

    def trial(edit: str, plant: str, before: str, after: str) -> Trial:
        new_path = path.replace("sample", "specimen") if edit == "file move" else path
        asked = bool(scratch.plan({path: before}, {new_path: after}).questions)
        return Trial(language, edit, plant, asked, origin, before, after)

    edits: dict[str, tuple[str, str]] = {}
    if commands := formatters.installed(language):
        formatted = formatters.reformat(random.choice(commands), path, text)
        if formatted and formatted[0] != formatted[1]:
            edits["format"] = formatted
    if names := refactors.renamable(language, text):
        name = random.choice(names)
        edits["rename"] = text, refactors.rename(text, name, f"{name}_renamed")
        for plant, spoilt in _spoilt_renames(language, text, name, random):
            yield trial("rename", plant, text, spoilt)
    if moved := refactors.move_function(path, text, random):
        edits["move"] = text, moved
    if language not in ("sql", "yaml", "toml", "json"):  # tools find those by their paths
        edits["file move"] = text, text
    clean = {edit: trial(edit, "", *texts) for edit, texts in edits.items()}
    yield from clean.values()
    # A plant in an edit that is asked about anyway would prove nothing.
    hosts = [edit for edit in edits if not clean[edit].asked]
    spoilt_in = {edit: dict(plants.planted(path, edits[edit][1], random)) for edit in hosts}
    for plant in sorted({plant for found in spoilt_in.values() for plant in found}):
        edit = random.choice([edit for edit in hosts if plant in spoilt_in[edit]])
        yield trial(edit, plant, edits[edit][0], spoilt_in[edit][plant])


def _spoilt_renames(
    language: str, text: str, name: str, random: Random
) -> Iterator[tuple[str, str]]:
    renamed = refactors.rename(text, name, f"{name}_renamed")
    lines = renamed.split("\n")
    code = {i: re.split(r"//|#|/\*|^\s*\*", line)[0] for i, line in enumerate(lines)}
    # A read of the name, as an argument on a line that does not assign to anything.
    reads = [
        i for i, line in code.items() if re.search(rf"^[^=]*[($*]{name}_renamed\b[^=]*$", line)
    ]
    if len(re.findall(rf"\b{name}_renamed\b", "\n".join(code.values()))) > 1 and reads:
        row = random.choice(reads)
        missed = [*lines[:row], lines[row].replace(f"{name}_renamed", name, 1), *lines[row + 1 :]]
        yield "missed use", "\n".join(missed)
    others = set(refactors.renamable(language, text)) - {name}
    together = [
        other
        for other in sorted(others)
        if any(
            re.search(rf"\b{other}\b", line) and f"{name}_renamed" in line for line in code.values()
        )
    ]
    # In some languages a function and a variable can share a name.
    together = [other for other in together if not re.search(rf"\b({name}|{other})\(", text)]
    if together:
        yield "captured name", refactors.rename(text, name, random.choice(together))

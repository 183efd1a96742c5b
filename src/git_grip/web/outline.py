"""The change as the page lists it: its parts, their files, and each file's diff on demand."""

from collections import defaultdict
from collections.abc import Iterable
from threading import Lock

from msgspec.structs import asdict

from git_grip.analysis.changes import Material
from git_grip.analysis.tour import Stop, tour
from git_grip.diff import FileDiff
from git_grip.engines.base import Question, Row
from git_grip.engines.excerpt import deleted_excerpt, excerpt
from git_grip.engines.plant.marking import gives_away
from git_grip.text import inert_line
from git_grip.web.code import View, listing

_CONTEXT = 10
_ROWS_AT_A_TIME = 1000
_HIDDEN = "This file would give away a plant that is still to come. It opens after that."
_NO_ROWS = {
    "text": "No line of this file changed.",
    "excluded": "Your settings exclude this file, so grip did not read it.",
    "unread": "This file is too large, so grip did not read it.",
}


class Outline:
    """Files are asked for by number, since a path need not be valid Unicode."""

    def __init__(self, material: Material) -> None:
        self._sources = material.sources
        self._reading = Lock()
        self._files: dict[str, list[FileDiff]] = defaultdict(list)  # two, on both sides of a merge
        for file in material.diff.files:
            self._files[file.path].append(file)
        self._numbers = {path: number for number, path in enumerate(self._files)}
        self.plants: list[Question] | None = None  # still to come; None until they are written
        stops = tour(material.plan)
        toured = {path for stop in stops for path in stop.files}
        reasons = {c.file.path: c.reason for c in material.plan.changes if not c.quizzed}
        self.view = {
            "files": [self._described(path, reasons.get(path, "")) for path in self._files],
            "parts": [self._part(stop) for stop in stops],
            "others": self._numbered(path for path in self._files if path not in toured),
        }

    @property
    def hidden(self) -> list[int]:
        plants = self.plants
        return self._numbered(self._files if plants is None else (plant.file for plant in plants))

    def _numbered(self, paths: Iterable[str]) -> list[int]:
        return [self._numbers[path] for path in paths if path in self._numbers]

    def file(self, number: int, start: int) -> View:
        if not 0 <= number < len(self._files):
            return {"notice": "There is no such file."}
        path = list(self._files)[number]
        if number in self.hidden:
            return {"notice": _HIDDEN}
        with self._reading:
            rows = [row for file in self._files[path] for row in self._rows(file)]
        if gives_away(rows, self.plants or ()):
            return {"notice": _HIDDEN}
        if not rows:
            content = self._files[path][0].content
            return {"notice": _NO_ROWS.get(content, f"There is no text to show ({content}).")}
        end = start + _ROWS_AT_A_TIME
        return listing(path, rows[start:end]) | {"more": len(rows[end:])}

    def _rows(self, file: FileDiff) -> tuple[Row, ...]:
        changed = list(file.changed_lines())
        if file.status == "deleted" and changed:
            return deleted_excerpt(file, self._sources, 1, changed[-1].old)
        spans = ((line.new - _CONTEXT, line.new + _CONTEXT) for line in changed)
        return excerpt(file, self._sources, spans)

    def _described(self, path: str, reason: str) -> View:
        signs = [line.sign for file in self._files[path] for line in file.changed_lines()]
        return {
            "path": inert_line(path),
            "added": signs.count("+"),
            "removed": signs.count("-"),
            "reason": inert_line(reason),
        }

    def _part(self, stop: Stop) -> View:
        return asdict(stop) | {
            "name": inert_line(stop.name),
            "files": self._numbered(stop.files),
            "flags": [inert_line(flag) for flag in stop.flags],
        }

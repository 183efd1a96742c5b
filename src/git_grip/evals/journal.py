"""Keeps every reply that was paid for, so that an interrupted run resumes without paying twice."""

from collections.abc import Callable, Set
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Semaphore
from typing import TypeVar

import msgspec

from git_grip.analysis.changes import Material
from git_grip.engines.base import Engine, Grade, Paper, Question
from git_grip.errors import GripError
from git_grip.evals.files import digest
from git_grip.files import cannot_write

T = TypeVar("T", Paper, Grade)


class Journal:
    """A file of finished calls, a line each. It also bounds how many are under way at once."""

    def __init__(self, path: Path, settings: str, jobs: int) -> None:
        self.path = path
        self._closed = Event()
        self._settings = settings
        self._slots = Semaphore(jobs)
        self._writing = Lock()
        self._entries: dict[str, msgspec.Raw] = {}
        for line in path.read_bytes().splitlines() if path.is_file() else ():
            with suppress(msgspec.DecodeError):  # the line that a kill cut short
                key, value = msgspec.json.decode(line, type=tuple[str, msgspec.Raw])
                self._entries[key] = value

    def __len__(self) -> int:
        return len(self._entries)

    def close(self) -> None:
        """Start no more calls. Those under way are still recorded."""
        self._closed.set()

    def once(self, name: str, shape: type[T], call: Callable[[], T]) -> T:
        key = digest(self._settings, name)[:24]
        if key in self._entries:
            return msgspec.json.decode(self._entries[key], type=shape)
        with self._slots:
            if self._closed.is_set():
                raise GripError("The run has ended.")
            value = call()
            if value.calls:
                self._append(key, msgspec.Raw(msgspec.json.encode(value)))
        return value

    def _append(self, key: str, value: msgspec.Raw) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            with self._writing, self.path.open("ab") as file:
                file.write(b"\n" + msgspec.json.encode((key, value)))
                self._entries[key] = value
        except OSError as error:
            raise cannot_write(str(self.path), error.strerror) from error


class JournaledEngine:
    """An engine whose calls, within one `scope` such as a case's arm and repeat, happen once."""

    def __init__(self, engine: Engine, journal: Journal, scope: str) -> None:
        self.name, self.model, self.slow = engine.name, engine.model, engine.slow
        self._engine, self._journal, self._scope = engine, journal, scope

    def write(self, material: Material, seed: int, revealed: Set[str]) -> Paper:
        return self._journal.once(
            self._scope, Paper, lambda: self._engine.write(material, seed, revealed)
        )

    def grade(self, question: Question, answer: str) -> Grade:
        name = digest(self._scope, question, answer)
        return self._journal.once(name, Grade, lambda: self._engine.grade(question, answer))

    def appeal(self, question: Question, answer: str, justification: str) -> Grade:
        return self._engine.appeal(question, answer, justification)

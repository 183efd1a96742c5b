"""Answers from outside, each tied by its id to the exact text that was put to the answerer."""

import json
from collections.abc import Callable, Iterable
from pathlib import Path
from threading import Lock
from typing import Any, TypeVar

from msgspec import Struct

from git_grip.errors import ProviderError
from git_grip.evals.files import read_json, write_text
from git_grip.evals.packets import Item

T = TypeVar("T")


class Unanswered(ProviderError):
    def __init__(self) -> None:
        super().__init__("An answer is not on record. Ask for it with --export.")


class _File(Struct):
    labels: list[str]
    answers: dict[str, Any]


class Recorded:
    """Looks answers up, and remembers what was wanted and not found."""

    def __init__(self, path: Path | None) -> None:
        self._path = path
        exists = path is not None and path.exists()
        self._file = read_json(path, _File, "an answers file") if path and exists else _File([], {})
        self._lock = Lock()
        self.wanted: list[Item] = []

    @property
    def labels(self) -> list[str]:
        """How the answers were made."""
        return self._file.labels

    def __contains__(self, item: Item) -> bool:
        return item.id in self._file.answers

    def reply(self, item: Item) -> str:
        if item not in self:
            self.wanted.append(item)
            raise Unanswered
        reply = self._file.answers[item.id]
        return reply.strip() if isinstance(reply, str) else json.dumps(reply)

    def add(self, answers: dict[str, Any], label: str) -> None:
        with self._lock:
            self._file.answers.update(answers)
            if label not in self.labels:
                self.labels.append(label)
            if self._path:
                content = {"labels": self.labels, "answers": self._file.answers}
                write_text(self._path, json.dumps(content, indent=1, ensure_ascii=False) + "\n")


def gathered(calls: Iterable[Callable[[], T]]) -> list[T]:
    """Make every call even if one is unanswered, so that one export asks for them all."""
    results, unanswered = [], False
    for call in calls:
        try:
            results.append(call())
        except Unanswered:
            unanswered = True
    if unanswered:
        raise Unanswered
    return results

"""history.jsonl: a line for each graded quiz, only ever appended to."""

import os
import sys
from collections.abc import Callable, Iterator
from datetime import datetime

import msgspec
from msgspec import Struct

from git_grip.errors import StoreError
from git_grip.files import cannot_write

FILE_NAME = "history.jsonl"
_BOM = b"\xef\xbb\xbf"
_MAX_LINE_BYTES = 2_000_000
_BLANK = "it is blank"


class QuestionEntry(Struct):
    question: str
    rubric: str = ""
    focus: str = ""
    kind: str = "explain"
    file: str = ""
    section: str = ""


class AnswerEntry(Struct):
    question_index: int
    text: str


class GradeEntry(Struct):
    question_index: int
    score: int
    feedback: str = ""
    max_score: int = 20


class CallEntry(Struct):
    kind: str
    seconds: float = 0
    input_tokens: int | None = None
    output_tokens: int | None = None
    cost: float | None = None


class AppealEntry(Struct):
    question_index: int
    justification: str
    old_score: int
    new_score: int
    feedback: str
    created_at: datetime


class ReplacedEntry(Struct):
    why: str  # "slip", "flag" or "ask"
    question: str
    answer: str
    comment: str


class Entry(Struct, kw_only=True):
    """grip-hook's fields, then grip's own, which grip-hook's lines lack."""

    version: int = 1
    created_at: datetime
    stage: str
    provider: str
    model: str = ""
    diff_digest: str
    passing_score: int
    score: int | None  # None if nothing was checked
    passed: bool
    summary: str = ""
    questions: list[QuestionEntry]
    answers: list[AnswerEntry]
    grades: list[GradeEntry]
    verdict: str = ""
    calls: list[CallEntry] = []
    appeals: list[AppealEntry] = []

    quiz_id: str = ""
    commits: list[str] = []
    channel: str = ""
    attempt: int = 0
    strength: str = ""
    answering_seconds: float | None = None
    replaced: list[ReplacedEntry] = []
    author: str = ""  # who proposed the questions: "grip", "model" or "agent"
    asked: list[str] = []  # the parts that got a checked question
    not_asked: list[str] = []  # those that the quiz only included
    held: str = ""  # the reason; a held quiz is not graded, so it gets no line

    @property
    def status(self) -> str:
        return "held" if self.held else "pass" if self.passed else "fail"

    @property
    def result(self) -> str:
        """Such as "80/100 pass"."""
        if self.score is None:
            return "pass, not checked" if self.passed else self.status
        return f"{self.score}/100 {self.status}"

    @property
    def notes(self) -> list[tuple[str, str]]:
        """Each question that was answered in the person's own words, with the answer."""
        pairs = zip(self.questions, self.answers, strict=False)
        return [
            (question.question.partition("\n")[0], answer.text)
            for question, answer in pairs
            if question.kind == "explain" and answer.text
        ]


_decode = msgspec.json.Decoder(Entry).decode


def append(folder: str, entry: Entry) -> None:
    _append_lines(os.path.join(folder, FILE_NAME), msgspec.json.encode(entry) + b"\n")


def read(folder: str, on_bad_line: Callable[[int, str], None] = lambda *_: None) -> list[Entry]:
    """Every quiz once, oldest first. An appeal repeats a quiz's line, and the last one wins."""
    return _latest_of_each(_entries(folder, 0, on_bad_line))


def recent(folder: str) -> list[Entry]:
    """The quizzes at the end of the file, however long it is."""
    return _latest_of_each(_entries(folder, _MAX_LINE_BYTES, lambda *_: None))


def why_empty(folder: str) -> str:
    """Why a history that has lines gives no quiz; empty if it has none."""
    faults: dict[int, str] = {}
    read(folder, faults.__setitem__)
    first = next((f"line {n}: {why}" for n, why in faults.items() if why != _BLANK), "")
    return first and f"No line of {os.path.join(folder, FILE_NAME)} can be read ({first})."


def append_missing(folder: str, other_history: str) -> None:
    path = os.path.join(folder, FILE_NAME)
    have = {line.strip() for line in _lines(path, 0)}
    missing = [line.strip() for line in _lines(other_history, 0) if line.strip() not in have]
    _append_lines(path, b"".join(line + b"\n" for line in missing if line))


def _latest_of_each(entries: Iterator[Entry]) -> list[Entry]:
    latest = {(entry.diff_digest, entry.created_at): entry for entry in entries}
    return sorted(latest.values(), key=lambda entry: entry.created_at.timestamp())


def _entries(folder: str, tail: int, on_bad_line: Callable[[int, str], None]) -> Iterator[Entry]:
    for number, line in enumerate(_lines(os.path.join(folder, FILE_NAME), tail), 1):
        if len(line) > _MAX_LINE_BYTES:
            on_bad_line(number, f"it is over {_MAX_LINE_BYTES:,} bytes")
            continue
        if not line.strip():
            on_bad_line(number, _BLANK)
            continue
        try:
            entry = _decode(line)
        except (ValueError, RecursionError, msgspec.DecodeError) as error:
            on_bad_line(number, str(error))
            continue
        if entry.version == 1:
            yield entry
        else:
            on_bad_line(number, f"version {entry.version} needs a newer grip")


def _lines(path: str, tail: int) -> Iterator[bytes]:
    """A line past the limit is cut a little after it."""
    try:
        with open(path, "rb") as file:
            if tail:
                file.seek(max(os.path.getsize(path) - tail, 0))
            while line := file.readline(_MAX_LINE_BYTES + len(_BOM) + 1):
                yield line.removeprefix(_BOM)
                while line and not line.endswith(b"\n"):
                    line = file.readline(_MAX_LINE_BYTES)
    except (FileNotFoundError, NotADirectoryError):
        return
    except OSError as error:
        raise StoreError(f"Cannot read {path}: {error.strerror}. Check its permissions.") from error


def _append_lines(path: str, lines: bytes) -> None:
    """One write in append mode, which concurrent writers cannot interleave."""
    try:
        os.makedirs(os.path.dirname(path), exist_ok=True)
        with open(path, "a+b", buffering=0) as file:
            _lock(file.fileno())
            if size := os.fstat(file.fileno()).st_size:
                file.seek(size - 1)
                lines = lines if file.read(1) == b"\n" else b"\n" + lines  # end a torn line
            if file.write(lines) != len(lines):
                raise cannot_write(path, "the disk is full")
    except OSError as error:
        raise cannot_write(path, error.strerror) from error


def _lock(descriptor: int) -> None:
    # Without it, another writer's line in mid-write would look torn.
    if sys.platform == "win32":
        import msvcrt

        os.lseek(descriptor, 1 << 30, os.SEEK_SET)  # past the end, since a lock keeps readers out
        msvcrt.locking(descriptor, msvcrt.LK_LOCK, 1)
    else:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX)

"""What became of each change that met the gate. A record whose outcome is "pass" covers it."""

import sqlite3
import time
from typing import Literal, NamedTuple

from git_grip.store.database import Database, slots

Outcome = Literal["pass", "fail", "skip", "trivial", "unquizzed", "ungraded", "hold"]
Channel = Literal["terminal", "browser", "relayed", "scripted"]
OWED: tuple[Outcome, ...] = ("unquizzed", "ungraded")
UNPLANTABLE = "unplantable"  # the reason of a weak pass for which no plant could be had


class FilePrint(NamedTuple):
    """A file's change as fingerprints, which hold no code."""

    path: bytes
    blobs: str  # names both sides exactly
    tokens: bytes  # see quiz/gate/fingerprint.py
    asked: str = ""  # the lines asked about, as "3-9,20-24"
    cut: str = ""  # the lines left out for size
    needs: bytes = b""
    asked_tokens: bytes = b""  # of the changed lines that a checked question was on
    askable: tuple[tuple[int, bytes], ...] = ()  # each owed line's number and token; not recorded


_FILE_COLUMNS = FilePrint._fields[:-1]


class Scope(NamedTuple):
    description: str = ""
    spans: tuple[tuple[str, str], ...] = ()  # old and new revision
    commits: tuple[str, ...] = ()
    files: tuple[FilePrint, ...] = ()
    changed_lines: int = 0
    exclusions: str = ""  # the globs under which some of its files went unread


class Record(NamedTuple):
    outcome: Outcome
    stage: str
    reason: str = ""
    quiz_id: str = ""  # the rest of the quiz is in the history, under this id
    score: int | None = None  # None if nothing was scored
    passing_score: int | None = None
    provider: str = ""
    model: str = ""
    channel: str = ""
    strength: str = ""  # of a pass: "full", or "weak" if nothing was checked for truth
    attempt: int = 0
    author: str = ""  # who wrote the questions: "grip", "model" or "agent"
    at: float = 0
    id: int = 0
    closed: bool = False  # a pass that was forgotten, or a debt that was settled


_COLUMNS = ", ".join(Record._fields)


def add(database: Database, record: Record, scope: Scope) -> int:
    row = record._replace(at=record.at or time.time())._asdict()
    del row["id"]
    row["description"] = scope.description.encode(errors="replace").decode()
    row["spans"] = " ".join(f"{old}..{new}" for old, new in scope.spans)
    row["changed_lines"] = scope.changed_lines
    row["exclusions"] = scope.exclusions
    tips = {new for _, new in scope.spans}

    def insert(connection: sqlite3.Connection) -> int:
        record_id = connection.execute(
            f"INSERT INTO records ({', '.join(row)}) VALUES (:{', :'.join(row)})", row
        ).lastrowid
        connection.executemany(
            "INSERT INTO record_commits VALUES (?, ?, ?)",
            ((record_id, commit, commit in tips) for commit in scope.commits),
        )
        connection.executemany(
            f"INSERT INTO record_files ({', '.join(_FILE_COLUMNS)}, record) "
            f"VALUES ({slots(_FILE_COLUMNS)}, ?)",
            ((*file[:-1], record_id) for file in scope.files),
        )
        return record_id or 0

    return database.transact(insert)


def find(database: Database, *outcomes: Outcome, since: float = 0) -> list[Record]:
    """Records with any of these outcomes, oldest first."""
    where = f"outcome IN ({slots(outcomes)}) AND at > ?"
    rows = database.query(
        f"SELECT {_COLUMNS} FROM records WHERE {where} ORDER BY id", [*outcomes, since]
    )
    return [Record(*row) for row in rows]


def scope_of(database: Database, record: Record) -> Scope:
    [(description, spans, *rest)] = database.query(
        "SELECT description, spans, changed_lines, exclusions FROM records WHERE id = ?",
        [record.id],
    )
    commits = database.query(
        "SELECT commit_id FROM record_commits WHERE record = ? ORDER BY rowid", [record.id]
    )
    files = database.query(
        f"SELECT {', '.join(_FILE_COLUMNS)} FROM record_files WHERE record = ?", [record.id]
    )
    return Scope(
        description,
        tuple(span.partition("..")[::2] for span in spans.split()),
        tuple(commit for (commit,) in commits),
        tuple(FilePrint(*file) for file in files),
        *rest,
    )


def close(database: Database, record: Record) -> None:
    database.execute("UPDATE records SET closed = 1 WHERE id = ?", [record.id])


def forget_passes(database: Database) -> None:
    database.execute("UPDATE records SET closed = 1 WHERE outcome = 'pass' AND NOT closed")

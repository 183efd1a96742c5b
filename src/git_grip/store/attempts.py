"""Stored attempts, as opaque bytes. An open one is also the cache of its questions."""

import sqlite3
import time
from typing import Literal, NamedTuple

from git_grip.store.database import Database

Status = Literal["open", "passed", "failed", "replaced"]
# Graded quizzes stay in the history for ever; this is how long one can be resumed or appealed.
_KEPT_SECONDS = 30 * 24 * 3600


class Stored(NamedTuple):
    quiz_id: str
    status: Status
    key: str  # equal for the same changes, engine and settings
    subject: bytes
    state: bytes


def add(database: Database, attempt: Stored) -> None:
    def insert(connection: sqlite3.Connection) -> int:
        connection.execute("DELETE FROM attempts WHERE at < ?", [time.time() - _KEPT_SECONDS])
        sql = "INSERT OR REPLACE INTO attempts VALUES (?, ?, ?, ?, ?, ?)"
        return connection.execute(sql, [attempt.quiz_id, time.time(), *attempt[1:]]).rowcount

    database.transact(insert)


def save_state(database: Database, quiz_id: str, state: bytes) -> None:
    database.execute("UPDATE attempts SET state = ? WHERE quiz_id = ?", [state, quiz_id])


def set_status(database: Database, quiz_id: str, status: Status) -> None:
    database.execute(
        "UPDATE attempts SET status = ?, at = ? WHERE quiz_id = ?", [status, time.time(), quiz_id]
    )


def by_id(database: Database, quiz_id: str) -> Stored | None:
    return next(iter(_select(database, "quiz_id = ?", quiz_id)), None)


def open_with_key(database: Database, key: str) -> Stored | None:
    return next(iter(_select(database, "status = 'open' AND key = ?", key)), None)


def unpassed_since(database: Database, since: float) -> list[Stored]:
    return _select(database, "status != 'passed' AND at > ?", since)


def _select(database: Database, where: str, value: object) -> list[Stored]:
    sql = f"SELECT {', '.join(Stored._fields)} FROM attempts WHERE {where} ORDER BY at DESC"
    return [Stored(*row) for row in database.query(sql, [value])]

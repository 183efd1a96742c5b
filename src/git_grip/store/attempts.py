"""Stored attempts, as opaque bytes. An open one is also the cache of its questions."""

import sqlite3
import time
from collections.abc import Iterator
from typing import Literal, NamedTuple

from git_grip.store.database import Database

Status = Literal["open", "passed", "failed", "held", "replaced"]
Checkpoint = tuple[Status, bytes]  # with the state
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


def advance(database: Database, quiz_id: str, seen: Checkpoint, now: Checkpoint) -> bool:
    """Store the progress, unless another process has moved the attempt on since `seen`."""
    sql = """UPDATE attempts SET at = ?, status = ?, state = ?
             WHERE quiz_id = ? AND status = ? AND state = ?"""
    changed = database.execute(sql, [time.time(), *now, quiz_id, *seen])
    return bool(changed) or by_id(database, quiz_id) is None


def retire(database: Database, quiz_id: str) -> None:
    sql = "UPDATE attempts SET status = 'replaced' WHERE quiz_id = ? AND status = 'open'"
    database.execute(sql, [quiz_id])


def by_id(database: Database, quiz_id: str) -> Stored | None:
    return next(iter(_select(database, "quiz_id = ?", quiz_id)), None)


def open_with_key(database: Database, key: str) -> Stored | None:
    return next(iter(_select(database, "status = 'open' AND key = ?", key)), None)


def unpassed_since(database: Database, since: float) -> Iterator[Stored]:
    """Newest first, and one at a time, since each may hold megabytes."""
    sql = "SELECT quiz_id FROM attempts WHERE status != 'passed' AND at > ? ORDER BY at DESC"
    return filter(None, (by_id(database, quiz_id) for (quiz_id,) in database.query(sql, [since])))


def _select(database: Database, where: str, value: object) -> list[Stored]:
    sql = f"SELECT {', '.join(Stored._fields)} FROM attempts WHERE {where} ORDER BY at DESC"
    return [Stored(*row) for row in database.query(sql, [value])]

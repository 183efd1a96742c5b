"""The SQLite database that the worktrees of a repository share."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from git_grip.errors import StoreError
from git_grip.files import cannot_write
from git_grip.notices import notice

_Result = TypeVar("_Result")

SCHEMA_VERSION = 2
_BUSY_SECONDS = 60
_DAMAGED = (sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_CORRUPT)
_SCHEMA = """
CREATE TABLE records (
    id INTEGER PRIMARY KEY, at REAL, outcome TEXT, stage TEXT, reason TEXT, description TEXT,
    spans TEXT, changed_lines INTEGER, quiz_id TEXT, score INTEGER, passing_score INTEGER,
    provider TEXT, model TEXT, channel TEXT, strength TEXT, attempt INTEGER,
    exclusions TEXT, closed INTEGER DEFAULT 0, author TEXT DEFAULT ''
);
CREATE INDEX records_by_outcome ON records (outcome, at);
CREATE TABLE record_commits (record INTEGER, commit_id TEXT, is_tip INTEGER);
CREATE INDEX commits_by_id ON record_commits (commit_id);
CREATE INDEX commits_by_record ON record_commits (record);
CREATE TABLE record_files (
    record INTEGER, path BLOB, blobs TEXT, asked TEXT, cut TEXT, tokens BLOB,
    needs BLOB, asked_tokens BLOB
);
CREATE INDEX files_by_path ON record_files (path);
CREATE INDEX files_by_record ON record_files (record);
CREATE TABLE attempts (
    quiz_id TEXT PRIMARY KEY, at REAL, status TEXT, key TEXT, subject BLOB, state BLOB
);
CREATE INDEX attempts_by_status ON attempts (status, at);
CREATE TABLE recalls (quiz_id TEXT PRIMARY KEY, status TEXT, at REAL, score INTEGER, state BLOB);
CREATE TABLE marks (key BLOB PRIMARY KEY, value TEXT)
"""
_FROM_SCHEMA_1 = """
ALTER TABLE records ADD COLUMN author TEXT DEFAULT '';
ALTER TABLE record_files ADD COLUMN needs BLOB DEFAULT x'';
ALTER TABLE record_files ADD COLUMN asked_tokens BLOB DEFAULT x''
"""


class Database:
    """Connects on first use; reading creates nothing. Any failure is a `StoreError`."""

    def __init__(self, folder: str) -> None:
        self.path = os.path.join(folder, "state.db")
        self._connection: sqlite3.Connection | None = None

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        if self._connection is None and not os.path.exists(self.path):
            return []
        return self._guarded(lambda connection: connection.execute(sql, parameters).fetchall())

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> int:
        """Run one statement, and give the number of rows that it changed."""
        return self.transact(lambda connection: connection.execute(sql, parameters).rowcount)

    def transact(self, work: Callable[[sqlite3.Connection], int]) -> int:
        """Do all of `work` or none of it."""

        def whole(connection: sqlite3.Connection) -> int:
            if connection.in_transaction:  # as part of a larger one
                return work(connection)
            with _transaction(connection):
                return work(connection)

        return self._guarded(whole)

    def mark(self, key: str) -> str | None:
        rows = self.query("SELECT value FROM marks WHERE key = ?", [os.fsencode(key)])
        return rows[0][0] if rows else None

    def set_mark(self, key: str, value: str) -> None:
        self.execute("INSERT OR REPLACE INTO marks VALUES (?, ?)", [os.fsencode(key), value])

    def _guarded(self, work: Callable[[sqlite3.Connection], _Result]) -> _Result:
        try:
            try:
                return work(self._connect())
            except sqlite3.DatabaseError as error:
                if getattr(error, "sqlite_errorcode", None) not in _DAMAGED:
                    raise
                self._set_aside()
                return work(self._connect())
        except (sqlite3.Error, OSError) as error:
            raise cannot_write(self.path, getattr(error, "strerror", error)) from error

    def _connect(self) -> sqlite3.Connection:
        if self._connection is None:
            os.makedirs(os.path.dirname(self.path), exist_ok=True)
            connection = sqlite3.connect(
                self.path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                connection.execute("PRAGMA cache_size = -256")  # KiB; little is read twice
                self._prepare(connection)
            except sqlite3.Error:
                connection.close()
                raise
            self._connection = connection
        return self._connection

    def _prepare(self, connection: sqlite3.Connection) -> None:
        def version() -> int:
            return int(connection.execute("PRAGMA user_version").fetchone()[0])

        if version() < SCHEMA_VERSION:
            with _transaction(connection):
                if version() < SCHEMA_VERSION:  # another process may have won the race
                    for statement in (_FROM_SCHEMA_1 if version() else _SCHEMA).split(";"):
                        connection.execute(statement)
                    connection.execute(f"PRAGMA user_version = {SCHEMA_VERSION}")
        elif version() > SCHEMA_VERSION:
            raise StoreError(f"{self.path} was written by a newer grip. Upgrade grip.")

    def _set_aside(self) -> None:
        if self._connection:
            self._connection.close()  # Windows does not move an open file
        self._connection = None
        kept = f"{self.path}.damaged-{int(time.time())}"
        os.replace(self.path, kept)
        notice(f"warning: {self.path} was corrupt, so its passes are not saved. It is now {kept}.")


def slots(values: Sequence[object]) -> str:
    return ", ".join("?" * len(values))


@contextmanager
def _transaction(connection: sqlite3.Connection) -> Iterator[None]:
    connection.execute("BEGIN IMMEDIATE")
    with connection:
        yield

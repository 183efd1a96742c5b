"""Looking up the passes that count."""

import os
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from git_grip.store.database import Database, slots
from git_grip.store.records import UNPLANTABLE

_BATCH = 500
_COUNTS = """
    (outcome = 'pass' OR ?5 AND outcome = 'skip') AND NOT closed AND at > ?1
    AND (?2 OR provider != 'fake') AND (?3 OR channel != 'relayed')
"""


class Terms(NamedTuple):
    """Which passes count today, their score and strength aside."""

    since: float
    fake: bool
    relayed: bool
    exclusions: str  # under others, a pass vouches only for the lines that it read
    skips: bool = False


class Claim(NamedTuple):
    """What one pass or skip says of one file. See quiz/gate/fingerprint.py."""

    by: int  # the number of the pass; a later one has a higher number
    path: str
    blobs: str
    tokens: bytes
    needs: bytes
    asked: bytes = b""  # the tokens of the lines that a checked question was on
    score: int | None = None  # None if nothing was scored
    strength: str = ""
    unplantable: bool = False

    def reaches(self, pass_mark: int) -> bool:
        return self.score is None or self.score >= pass_mark

    def is_strong_enough(self, min_strength: str) -> bool:
        return min_strength != "full" or self.strength == "full" or self.unplantable


def passed_commits(
    database: Database, commits: Sequence[str], terms: Terms, mark: int, min_strength: str
) -> dict[str, bool]:
    """Those of the commits that a pass covers, and whether one of the passes ended there."""
    sql = f"""
        SELECT commit_id, max(is_tip) FROM record_commits CROSS JOIN records ON id = record
        WHERE {_COUNTS} AND exclusions = ?4 AND ifnull(score, 100) >= ?6
        AND (?7 != 'full' OR strength = 'full' OR reason = '{UNPLANTABLE}') AND commit_id IN ({{}})
        GROUP BY commit_id
    """
    return {
        commit: bool(is_tip)
        for batch in _batches(commits)
        for commit, is_tip in database.query(
            sql.format(slots(batch)), [*terms, mark, min_strength, *batch]
        )
    }


def claims_on(database: Database, paths: Sequence[str], terms: Terms) -> Iterator[Claim]:
    for batch in _batches(paths):
        where = f"{_COUNTS} AND path IN ({slots(batch)})"
        yield from _claims(database, where, [*terms, *map(os.fsencode, batch)])


def claims_by(database: Database, record: int, terms: Terms) -> Iterator[Claim]:
    yield from _claims(database, "record = ?6", [*terms, record])


def needed_paths(database: Database, record: int) -> set[str]:
    """The files in which a pass was given for something more than a trivial change."""
    sql = "SELECT path FROM record_files WHERE record = ? AND length(needs)"
    return {os.fsdecode(path) for (path,) in database.query(sql, [record])}


def recently_passed_paths(database: Database, terms: Terms, passes: int) -> list[str]:
    rows = database.query(
        f"""SELECT DISTINCT path FROM record_files WHERE length(tokens) AND record IN
            (SELECT id FROM records WHERE {_COUNTS} ORDER BY at DESC LIMIT ?6)""",
        [*terms, passes],
    )
    return [os.fsdecode(path) for (path,) in rows]


def _claims(database: Database, where: str, parameters: list[object]) -> Iterator[Claim]:
    sql = f"""
        SELECT record, path, CASE WHEN exclusions = ?4 THEN blobs ELSE '' END, tokens, needs,
            asked_tokens, score, strength, reason = '{UNPLANTABLE}'
        FROM record_files CROSS JOIN records ON id = record WHERE {where}
    """
    for record, path, *rest in database.query(sql, parameters):
        yield Claim(record, os.fsdecode(path), *rest)


def _batches(values: Sequence[str]) -> Iterator[Sequence[str]]:
    return (values[start : start + _BATCH] for start in range(0, len(values), _BATCH))

"""Every time that a change met the gate, from grip's records and from grip-hook's history."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import get_args

from git_grip.config.paths import is_excluded
from git_grip.git.listing import comparison
from git_grip.git.log import Logged
from git_grip.quiz.workspace import Workspace
from git_grip.store import records
from git_grip.store.database import Database
from git_grip.store.history import Entry
from git_grip.store.records import Record
from git_grip.study.landing import Meeting
from git_grip.study.past import DAY, Past

# How long grip-hook's quiz may have come after a commit, and how many commits it may have held.
_LONGEST_WAIT = 7 * DAY
_LONGEST_PUSH = 5


def recorded(database: Database) -> list[Meeting]:
    found = records.find(database, *get_args(records.Outcome))
    return [as_meeting(database, record) for record in found if record.outcome != "hold"]


def as_meeting(database: Database, record: Record) -> Meeting:
    scope = records.scope_of(database, record)
    return Meeting(record.outcome, record.at, scope.commits, scope.files)


def of_grip_hook(
    workspace: Workspace, past: Past, own: Sequence[Logged], entries: Sequence[Entry]
) -> Iterator[Meeting]:
    """grip-hook kept only a digest of the patch, so the same patch has to be found again."""
    theirs = [entry for entry in entries if not entry.quiz_id]
    first_tries = {entry.diff_digest: entry for entry in reversed(theirs)}
    times = [entry.created_at.timestamp() for entry in theirs]
    for commit in own:
        following = bisect_left(times, commit.authored_at)
        if following == len(times):
            continue
        near = times[following] - commit.authored_at <= _LONGEST_WAIT
        if near:
            yield Meeting("unknown", commit.at, [commit.id])
        for run in _runs(past, commit, _LONGEST_PUSH if near else 1):
            if entry := first_tries.get(_digest(workspace, past, run)):
                outcome = "pass" if entry.passed else "fail"
                yield Meeting(outcome, entry.created_at.timestamp(), [c.id for c in run])


def _runs(past: Past, tip: Logged, longest: int) -> Iterator[list[Logged]]:
    """The commit, then it and its parent, and so on."""
    run = [tip]
    while run[-1].parents and len(run) <= longest:
        yield list(run)
        if run[-1].parents[0] not in past.edits:
            return
        run.append(past.by_id[run[-1].parents[0]])


def _digest(workspace: Workspace, past: Past, run: list[Logged]) -> str:
    config = workspace.config
    paths = {path for c in run for edit in past.edits[c.id] for path in (edit.old_path, edit.path)}
    kept = [path for path in paths if not is_excluded(config, path)]
    command = comparison(run[-1].parents[0], run[0].id, "-p")
    only = kept if len(kept) < len(paths) else []
    patch, _ = past.repo.head(*command, "--", *only, limit=config.max_diff_bytes)
    return hashlib.sha256(patch).hexdigest()

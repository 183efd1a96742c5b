"""Every time that a change met the gate, and the commits that it became through rebases."""

import hashlib
import os
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from git_grip.config.paths import is_excluded
from git_grip.git import log
from git_grip.git.diffs import read_diff
from git_grip.git.listing import comparison
from git_grip.git.log import Logged
from git_grip.quiz.gate.fingerprint import fingerprints, split
from git_grip.quiz.workspace import Workspace
from git_grip.store import records
from git_grip.store.database import Database
from git_grip.store.history import Entry
from git_grip.store.records import FilePrint, Record
from git_grip.store.upgrade import first_release_tokens
from git_grip.study.past import DAY, Past

# How long grip-hook's quiz may have come after a commit, and how many commits it may have held.
_LONGEST_WAIT = 7 * DAY
_LONGEST_PUSH = 5
# Where several meetings hold a line, its first quiz decides; then these do, in this order.
_WITHOUT_A_QUIZ = ("skip", "unquizzed", "ungraded", "trivial", "unknown")


@dataclass(frozen=True, eq=False)
class Meeting:
    """One time that a change met the gate."""

    outcome: str  # a record's, or "unknown"
    at: float
    commits: Sequence[str]
    files: Sequence[FilePrint] = field(default=(), repr=False)


def recorded(database: Database) -> list[Meeting]:
    found = records.find(database, "pass", "fail", "skip", "trivial", *records.OWED)
    return [as_meeting(database, record) for record in found]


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


def landed(past: Past, meetings: Sequence[Meeting]) -> dict[str, Meeting]:
    """For each commit that came of a meeting, the one that decided most of its lines."""
    named = _by_name(past, meetings)
    # The others were staged, or have been rewritten since.
    loose = [m for m in meetings if not m.commits or not past.by_id.keys() >= set(m.commits)]
    holders: dict[tuple[str, bytes], list[Meeting]] = defaultdict(list)
    for meeting in loose:
        for file in meeting.files:
            for token in split(file.tokens):
                holders[os.fsdecode(file.path), token].append(meeting)
    paths = {path for path, _ in holders}

    def decider(commit: Logged) -> Meeting | None:
        by_name = named.get(commit.id, [])
        worth_reading = any(edit.path in paths for edit in past.edits[commit.id])
        readings = _tokens(past, commit) if worth_reading else [[]]
        tokens = max(readings, key=lambda tokens: sum(token in holders for token in tokens))
        votes = Counter(_first([*by_name, *holders.get(token, ())]) for token in tokens)
        unheld = votes.pop(None, 0)
        return votes.most_common(1)[0][0] if votes.total() > unheld else _first(by_name)

    with ThreadPoolExecutor(4) as pool:
        deciders = zip(past.commits, pool.map(decider, past.commits), strict=True)
        return {commit.id: meeting for commit, meeting in deciders if meeting}


def _by_name(past: Past, meetings: Sequence[Meeting]) -> dict[str, list[Meeting]]:
    """By commit id, or by the author, time of writing and subject that a rebase keeps."""
    ids = {commit for meeting in meetings for commit in meeting.commits}
    here = {_signature(commit): commit.id for commit in past.commits}
    originals = log.look_up(past.repo, list(ids - past.by_id.keys()))
    copies = {old.id: here.get(_signature(old), old.id) for old in originals}
    named = defaultdict(list)
    for meeting in meetings:
        for commit in meeting.commits:
            named[copies.get(commit, commit)].append(meeting)
    return named


def _signature(commit: Logged) -> tuple[object, ...]:
    return commit.author, commit.authored_at, commit.subject


def _tokens(past: Past, commit: Logged) -> list[list[tuple[str, bytes]]]:
    """As they are recorded today, and as grip 1.0 recorded them."""
    parent = commit.parents[0] if commit.parents else past.repo.empty_tree()
    files = read_diff(past.repo, [(parent, commit.id)], "").files
    return [
        [(one.file.path, token) for one in fingerprints(past.repo, files) for token in one.tokens],
        [(file.path, token) for file in files for token in first_release_tokens(file)],
    ]


def _first(meetings: Iterable[Meeting]) -> Meeting | None:
    def rank(meeting: Meeting) -> tuple[int, float]:
        graded = meeting.outcome not in _WITHOUT_A_QUIZ
        return -1 if graded else _WITHOUT_A_QUIZ.index(meeting.outcome), meeting.at

    return min(meetings, key=rank, default=None)

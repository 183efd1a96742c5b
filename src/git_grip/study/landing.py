"""Finding the commits that a recorded change became, through rebases, amends and squashes."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field

from git_grip.git import log
from git_grip.git.diffs import read_diff
from git_grip.git.log import Logged
from git_grip.quiz.fingerprint import fingerprints, split
from git_grip.store.records import FilePrint
from git_grip.store.upgrade import first_release_tokens
from git_grip.study.past import Past

# Where several meetings hold a line, its first quiz decides; then these do, in this order.
_WITHOUT_A_QUIZ = ("skip", "unquizzed", "ungraded", "trivial", "unknown")


@dataclass(frozen=True, eq=False)
class Meeting:
    """One time that a change met the gate."""

    outcome: str  # a record's, or "unknown"
    at: float
    commits: Sequence[str]
    files: Sequence[FilePrint] = field(default=(), repr=False)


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

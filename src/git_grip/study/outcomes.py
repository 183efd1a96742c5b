"""Each of the person's changes on a branch, with what became of it."""

import time
from collections import defaultdict
from dataclasses import dataclass
from datetime import UTC, datetime

from git_grip.analysis.paths import kind_of
from git_grip.errors import GitError
from git_grip.git import log
from git_grip.git.authorship import identities
from git_grip.git.log import Logged
from git_grip.git.pushes import MAX_COMMITS
from git_grip.git.repository import Repository
from git_grip.notices import notice
from git_grip.quiz.workspace import Workspace
from git_grip.study import meetings
from git_grip.study.anonymity import Ids
from git_grip.study.collect import read_history
from git_grip.study.export import Cohort, OutcomeRow, size_class
from git_grip.study.fixes import find_fixes
from git_grip.study.meetings import Meeting, landed
from git_grip.study.past import DAY, Links, Past
from git_grip.study.reverts import find_reverts
from git_grip.study.reviews import Reviews
from git_grip.text import count

_MAIN_BRANCHES = ("main", "master", "trunk")
_GROUPS: dict[str, Cohort] = {
    "pass": "passed",
    "fail": "failed first",
    "skip": "skipped",
    "unquizzed": "unquizzed",
    "ungraded": "unquizzed",
}


@dataclass
class LandedChange:
    """The commits that came of one quiz or push. They share a fate, so they count as one."""

    group: Cohort
    commits: list[Logged]
    originals: tuple[str, ...] = ()  # its commit ids when it met the gate
    lines: int = 0
    reverted_by: tuple[str, ...] = ()  # however late
    fixed_by: tuple[str, ...] = ()
    reverted_in_time: bool = False
    comments: int | None = None

    def outcome(self, ids: Ids, repo: Repository, days: int) -> OutcomeRow:
        landed_at = max(commit.at for commit in self.commits)
        old_enough = time.time() - landed_at >= days * DAY
        return OutcomeRow(
            id=ids.private(self.commits[0].id),
            repo=ids.repo(repo.common_dir),
            landed_on=datetime.fromtimestamp(landed_at, UTC).date(),
            group=self.group,
            size=size_class(self.lines),
            days=days,
            reverted=self.reverted_in_time if old_enough else None,
            fixed=bool(self.fixed_by) if old_enough else None,
            comments=self.comments,
        )


def main_branch(repo: Repository) -> str:
    """The remote's default branch, or the local one of that name if it is ahead."""
    remote = repo.ask("symbolic-ref", "-q", "--short", "refs/remotes/origin/HEAD")
    for name in [remote.removeprefix("origin/")] if remote else _MAIN_BRANCHES:
        local, theirs = repo.commit_id(f"refs/heads/{name}"), repo.commit_id(f"origin/{name}")
        if local and (not theirs or repo.ask("merge-base", local, theirs) == theirs):
            return name
        if theirs:
            return f"origin/{name}"
    return "HEAD"


def follow_changes(
    workspace: Workspace, ref: str, since: float, days: int, reviews: Reviews | None
) -> list[LandedChange]:
    past = _read_past(workspace.repo, ref, since)
    changes = _changes(workspace, past)
    reverts, fixes = find_reverts(past), find_fixes(past, days)
    for change in changes:
        undone = _by_others(change, reverts)
        change.lines = sum(past.size(commit.id) for commit in change.commits)
        change.reverted_by = tuple(undone)
        change.reverted_in_time = any(wait <= days * DAY for wait in undone.values())
        change.fixed_by = tuple(fix for fix in _by_others(change, fixes) if fix not in undone)
    if reviews:
        _count_comments(past, changes, reviews)
    return changes


def _read_past(repo: Repository, ref: str, since: float) -> Past:
    tip = repo.commit_id(ref)
    if tip is None:
        raise GitError(f"There is no commit called {ref}. Name a branch with --ref.")
    past = Past(repo, log.walk(repo, tip, since=since))
    if len(past.by_id) == MAX_COMMITS:
        notice(f"only the newest {MAX_COMMITS:,} commits were read.")
    if past.unread:
        notice(f"left out {count(past.unread, 'commit')}: too large, or not whole in this clone.")
    return past


def _changes(workspace: Workspace, past: Past) -> list[LandedChange]:
    """A teammate's commit may have been quizzed on their machine, so it is in no group."""
    me = identities(workspace.repo)
    own = [commit for commit in past.commits if me.intersection(commit.author)]
    older = meetings.of_grip_hook(workspace, past, own, read_history(workspace.folder))
    deciders = landed(past, [*meetings.recorded(workspace.database), *older])
    together: dict[Meeting, list[Logged]] = defaultdict(list)
    for commit, meeting in deciders.items():
        together[meeting].append(past.by_id[commit])
    changes = [
        LandedChange(_GROUPS[meeting.outcome], commits, tuple(meeting.commits))
        for meeting, commits in together.items()
        if meeting.outcome in _GROUPS
    ]
    unmet = (commit for commit in own if commit.id not in deciders and _has_code(past, commit))
    changes += [LandedChange("unquizzed", [commit]) for commit in unmet]
    return sorted(changes, key=lambda change: change.commits[0].at)


def _has_code(past: Past, commit: Logged) -> bool:
    """A first commit does not count: in a shallow clone it holds everyone's work."""
    kinds = {kind_of(edit.path) for edit in past.edits[commit.id]}
    return bool(commit.parents and kinds & {"behaviour", "configuration", "test"})


def _by_others(change: LandedChange, links: Links) -> dict[str, int]:
    """The commits outside the change that acted on it, and after how many seconds."""
    inside = {commit.id for commit in change.commits}
    return {
        later.id: later.at - commit.at
        for commit in change.commits
        for later in links.get(commit.id, ())
        if later.id not in inside
    }


def _count_comments(past: Past, changes: list[LandedChange], reviews: Reviews) -> None:
    """A review that spans several changes goes to the largest, or it would count many times."""
    owner = {commit: change for change in changes for commit in change.originals}
    owner |= {commit.id: change for change in changes for commit in change.commits}
    for change in changes:
        change.comments = 0 if reviews.complete else None
    for review in reviews.found:
        here = [past.by_id[commit] for commit in review.commits if commit in past.by_id]
        brought = [own for commit in here for own in log.own_commits(past.repo, commit)]
        touched = [owner[commit] for commit in (*review.commits, *brought) if commit in owner]
        if touched:
            largest = max(touched, key=lambda change: change.lines)
            largest.comments = (largest.comments or 0) + review.comments

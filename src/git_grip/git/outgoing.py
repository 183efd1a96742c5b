"""The pusher's own new commits, grouped into spans that can each be read as one diff."""

import os
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from git_grip.git.authorship import identities, own_commits
from git_grip.git.commits import Commit, list_commits
from git_grip.git.pushes import MAX_COMMITS, new_in
from git_grip.git.repository import Repository
from git_grip.text import count

MAX_SPANS = 40


class Span(NamedTuple):
    """Commits that are read as one diff. For a merge, `old` is the result git would give."""

    old: str
    new: str
    commits: tuple[str, ...] = ()  # newest first
    straight: bool = False  # each commit is the parent of the one before it
    inner: bool = False  # later commits of the work build on it, and no pushed ref ends at it


class Work(NamedTuple):
    description: str
    spans: tuple[Span, ...] = ()
    own: tuple[Commit, ...] = ()  # with those that are left out
    notes: tuple[str, ...] = ()  # on what was left out
    left_out: tuple[Span, ...] = ()  # own work that one quiz cannot take in, so is owed later

    @property
    def commits(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(commit for span in self.spans for commit in span.commits))


def unpublished(repo: Repository, tips: Sequence[str], published: Sequence[str]) -> list[Commit]:
    revisions = new_in(repo, [*tips], [*published])
    commits = list_commits(repo, *revisions)
    if len(commits) == MAX_COMMITS:  # the list was cut, and own work may lie deeper
        mine = (f"--author={word}" for word in identities(repo))
        commits = list(dict.fromkeys(commits + list_commits(repo, "-i", "-F", *mine, *revisions)))
    return [commit for commit in commits if commit.parents or not _is_shallow_edge(repo, commit)]


def own_work(repo: Repository, commits: list[Commit], tips: Sequence[str], noun: str) -> Work:
    """Leave out other people's commits. `noun` describes one, as "unpushed commit" does."""
    own = own_commits(repo, commits) if commits else []
    work = as_work(repo, own, tips, count(len(own), noun))
    if others := len(commits) - len(own):
        return work._replace(notes=(f"left out {count(others, 'commit')} by others", *work.notes))
    return work


def as_work(repo: Repository, commits: list[Commit], tips: Sequence[str], description: str) -> Work:
    built_on = {parent for commit in commits for parent in commit.parents}.difference(tips)
    spans, unread_merges, notes = [], [], []
    for run in _straight_runs(commits, tips):
        ids = tuple(commit.id for commit in run)
        if base := _base(repo, run[-1]):
            spans.append(Span(base, ids[0], ids, straight=True, inner=ids[0] in built_on))
        else:
            unread_merges.append(Span(run[0].parents[0], ids[0], ids))
            notes.append(f"left out merge {ids[0][:10]}, which this git cannot redo")
    older = spans[MAX_SPANS:]
    if older:
        number = sum(len(span.commits) for span in older)
        notes.append(f"left out {count(number, 'older commit')} for size")
    left_out = (*older, *unread_merges)
    return Work(description, tuple(spans[:MAX_SPANS]), tuple(commits), tuple(notes), left_out)


def _straight_runs(commits: list[Commit], tips: Sequence[str]) -> list[list[Commit]]:
    """Split at merges, forks and pushed tips. Runs and their commits come newest first."""
    plain = {commit.id: commit for commit in commits if len(commit.parents) < 2}
    children = Counter(parent for commit in commits for parent in commit.parents)
    children.update(tips)
    continues = {
        commit.id: plain[commit.parents[0]]
        for commit in plain.values()
        if commit.parents and commit.parents[0] in plain and children[commit.parents[0]] == 1
    }
    inner = {commit.id for commit in continues.values()}
    runs = [[commit] for commit in commits if commit.id not in inner]
    for run in runs:
        while run[-1].id in continues:
            run.append(continues[run[-1].id])
    return runs


def _base(repo: Repository, oldest: Commit) -> str | None:
    if len(oldest.parents) < 2:
        return oldest.parents[0] if oldest.parents else repo.empty_tree()
    # It exits with 1 on conflicts, and still names the tree, markers and all. Needs git 2.38.
    redo = ("merge-tree", "--write-tree", "--allow-unrelated-histories", *oldest.parents)
    output, _ = repo.head("-c", "merge.conflictStyle=merge", *redo, limit=100)
    if tree := output.partition(b"\n")[0].decode():
        return tree
    # Failing that, a merge with no line that differs from all of its parents adds nothing.
    own_lines, code = repo.head("diff-tree", "--cc", "--no-commit-id", oldest.id, limit=1)
    return None if own_lines or code else oldest.id


def _is_shallow_edge(repo: Repository, commit: Commit) -> bool:
    try:
        with open(os.path.join(repo.common_dir, "shallow")) as edges:
            return commit.id in edges.read()
    except FileNotFoundError:
        return False

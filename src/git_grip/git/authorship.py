"""Whose a commit is: yours if it bears your name, or if it was made in this clone."""

import os
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from git_grip.git.branches import published_refs
from git_grip.git.commits import Commit, list_commits
from git_grip.git.repository import Repository

# Past this many commits, a push is an import of history, and only firm evidence makes one yours.
_MAX_ADOPTED = 50
# What the reflog says of a commit that was first written here, made here, or fetched.
_WRITTEN = r"commit:|commit \(initial\)|revert"
_MADE = r"(commit|revert|am)\b|[^:]*\((continue|squash|fixup|reword)\):|[^:]*: Merge made by "
_FETCHED = r"(clone|fetch|pull|fast-import)\b|merge [0-9a-f]{40}|.*\bFETCH_HEAD\b"
_NEVER_FETCHED = r"commit|cherry-pick|[^:]*\((?!start)\w+\):"
_HIDING_SETTINGS = ("GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM")


class _Reflog(NamedTuple):
    made: set[str]
    written: list[Commit]
    fetched: list[str]  # revisions
    is_kept: bool


def identities(repo: Repository) -> set[str]:
    """The names and addresses that git would sign a commit with here."""
    words = _identity(repo, "AUTHOR") | _identity(repo, "COMMITTER")
    if "GIT_CONFIG_GLOBAL" in repo.environment:  # as Gemini CLI sets it, which hides user.name
        usual = {k: v for k, v in repo.environment.items() if k not in _HIDING_SETTINGS}
        unhidden = Repository(repo.folder, usual)
        words |= {
            (unhidden.ask("config", f"user.{key}") or "").lower() for key in ("name", "email")
        }
    return words - {""}


def own_commits(repo: Repository, commits: list[Commit]) -> list[Commit]:
    author = _identity(repo, "AUTHOR")
    if all(author.intersection(commit.author) for commit in commits):
        return commits
    if not (me := identities(repo)):
        return commits
    adopts = len(commits) <= _MAX_ADOPTED
    others = [
        commit
        for commit in commits
        if me.isdisjoint(commit.author) and (not adopts or me.isdisjoint(commit.committer))
    ]
    theirs = _made_elsewhere(repo, others)
    return [commit for commit in commits if commit.id not in theirs]


def copied_from(repo: Repository, own: Sequence[Commit]) -> list[Commit]:
    """The commits that these are copies of: published ones, or a teammate's anywhere."""
    twins = _twins(repo, own, *published_refs(repo))
    picked = [commit for commit in own if commit.author != commit.committer]
    me = identities(repo) if picked else set()
    if for_others := [commit for commit in picked if me.isdisjoint(commit.author)]:
        found = _twins(repo, for_others, "--all", "--reflog", "FETCH_HEAD")
        found = [twin for twin in found if me.isdisjoint(twin.committer)]
        theirs = _made_elsewhere(repo, found)
        twins += [twin for twin in found if twin.id in theirs]
    return twins


def _identity(repo: Repository, role: str) -> set[str]:
    name, _, rest = (repo.ask("var", f"GIT_{role}_IDENT") or "").lower().partition(" <")
    return {name, rest.partition(">")[0]} - {""}


def _twins(repo: Repository, commits: Sequence[Commit], *refs: str) -> list[Commit]:
    since = f"--max-age={min(commit.authored_at for commit in commits)}"
    newest = [commit.id for commit in commits[:_MAX_ADOPTED]]
    origins = {commit.origin for commit in commits}
    found = list_commits(repo, since, "--no-merges", *refs, "--not", *newest)
    return [other for other in found if other.origin in origins]


def _made_elsewhere(repo: Repository, commits: list[Commit]) -> set[str]:
    """Of commits under other names, the ids of those that are not work done in this clone."""
    if not commits:
        return set()
    reflog = _read_reflog(repo)
    origins = {commit.origin for commit in reflog.written}
    ids = [c.id for c in commits if c.id not in reflog.made and c.origin not in origins]
    fetched = _reached_from(repo, reflog.fetched, ids)
    # The rest is yours too: a removed worktree takes its reflog along, and plumbing writes none.
    return fetched if reflog.is_kept and len(ids) - len(fetched) <= _MAX_ADOPTED else set(ids)


def _reached_from(repo: Repository, fetched: list[str], ids: list[str]) -> set[str]:
    request = _lines([*ids, *(f"^{revision}" for revision in fetched)])
    others = ("--not", "--exclude=refs/heads/*", "--exclude=refs/stash", "--glob=refs/*")
    unreached = repo.read("rev-list", "--ignore-missing", "--stdin", *others, "--", stdin=request)
    return set(ids).difference(unreached.decode().split())


def _read_reflog(repo: Repository) -> _Reflog:
    listing = repo.ask("log", "--no-show-signature", "-g", "--all", "--format=%H %gD %gs", "--")
    entries = [line.split(" ", 2) for line in (listing or "").split("\n") if line.count(" ") > 1]
    remotes = "".join(rf"|.* {re.escape(name)}/" for name in (repo.ask("remote") or "").split())
    made = {commit for commit, _, action in entries if re.match(_MADE, action)}
    fetched = [
        f"{commit}^2" if commit in made else commit  # of a merge, the side that it brought in
        for commit, _, action in entries
        if re.match(_FETCHED + remotes, action) and not re.match(_NEVER_FETCHED, action)
    ]
    # What HEAD held before its reflog begins is of unknown make, so goes by its name.
    earliest = [commit for commit, place, _ in entries if place.startswith("HEAD@")][-1:]
    fetched += [f"{commit}^" for commit in earliest]
    ids = {commit for commit, _, action in entries if re.match(_WRITTEN, action)}
    written = list_commits(repo, "--no-walk", "--stdin", stdin=_lines(ids)) if ids else []
    return _Reflog(made, written, [*fetched, *_fetch_heads(repo)], bool(earliest))


def _fetch_heads(repo: Repository) -> list[str]:
    try:
        with open(os.path.join(repo.git_dir, "FETCH_HEAD"), errors="replace") as file:
            return [line.partition("\t")[0] for line in file]
    except OSError:
        return []


def _lines(revisions: Iterable[str]) -> bytes:
    return "".join(f"{revision}\n" for revision in revisions).encode()

"""The work that each of `--staged`, `--unpushed`, `--branch` and `--range` stands for."""

import os

from git_grip.diff import INDEX
from git_grip.errors import GitError
from git_grip.git.commits import list_commits
from git_grip.git.outgoing import Span, Work, own_work, unpublished
from git_grip.git.repository import Repository

MESSAGE_BREAK = "\n\n----\n\n"
_MAX_MESSAGE_BYTES = 4096
_DEFAULT_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master", "trunk")


def staged(repo: Repository) -> Work:
    return Work("staged changes", (Span(repo.commit_id("HEAD") or repo.empty_tree(), INDEX),))


def unpushed(repo: Repository, revision: str = "HEAD") -> Work:
    return own_work(repo, unpublished(repo, [revision], []), [], "unpushed commit")


def branch(repo: Repository) -> Work:
    commits = list_commits(repo, "HEAD", f"^{default_branch(repo)}")
    return own_work(repo, commits, [], "branch commit")


def default_branch(repo: Repository, mend: str = "Use --range BASE...HEAD.") -> str:
    if default := next((name for name in _DEFAULT_BRANCHES if repo.commit_id(name)), None):
        return default
    raise GitError(f"Cannot tell which branch is the default. {mend}")


def revision_range(repo: Repository, text: str) -> Work:
    """All that B has and A lacks, whoever wrote it."""
    start, dots, end = text.partition("..." if "..." in text else "..")
    if not dots:
        raise GitError(f"{text} is not a range. Write it as BASE..HEAD, such as {text}..HEAD.")
    tip = _resolve(repo, end or "HEAD", "commit")
    first = repo.commit_id(start or "HEAD")
    commits = list_commits(repo, tip, f"^{first}") if first else []
    straight = all(len(commit.parents) == 1 for commit in commits)
    if first is None:
        base = _resolve(repo, start, "tree")
    elif any(first in commit.parents for commit in commits):
        base = first
    else:
        base = repo.ask("merge-base", first, tip) or first
    return Work(text, (Span(base, tip, tuple(commit.id for commit in commits), straight),))


def is_mid_merge(repo: Repository) -> bool:
    """Whether the index may hold other people's work."""
    marks = ("MERGE_HEAD", "CHERRY_PICK_HEAD", "rebase-merge", "rebase-apply")
    return any(os.path.exists(os.path.join(repo.git_dir, mark)) for mark in marks)


def commit_messages(repo: Repository, commits: tuple[str, ...]) -> str:
    if not commits:
        return ""
    listing = ("rev-list", "--no-walk", "--no-commit-header", "--format=%B%x00", *commits[:50])
    text = repo.head(*listing, "--", limit=_MAX_MESSAGE_BYTES)[0].decode(errors="replace")
    return MESSAGE_BREAK.join(filter(None, map(str.strip, text.split("\0"))))


def file_counts(repo: Repository) -> dict[str, int]:
    """How many files are staged, modified and untracked."""
    status = repo.ask("status", "--porcelain", "-z", "--no-renames", "--untracked-files=all")
    codes = [entry[:2] for entry in (status or "").split("\0") if entry]
    return {
        "staged_files": sum(code[0] not in " ?" for code in codes),
        "modified_files": sum(code[1] not in " ?" for code in codes),
        "untracked_files": codes.count("??"),
    }


def _resolve(repo: Repository, revision: str, kind: str) -> str:
    found = repo.ask("rev-parse", "-q", "--verify", "--end-of-options", f"{revision}^{{{kind}}}")
    if found is None:
        raise GitError(f"There is no commit called {revision}. Check the name, or fetch it.")
    return found

"""Collecting receipts from this clone and from remotes."""

from collections.abc import Sequence

from git_grip.errors import GitError
from git_grip.git import notes
from git_grip.git.repository import Repository
from git_grip.notices import notice
from git_grip.teams.receipt import SignedReceipt, parse
from git_grip.text import count


def gather(repo: Repository, remotes: Sequence[str], with_origin: bool) -> list[SignedReceipt]:
    """Each source has its own size limits, so that a fork cannot crowd out the others."""
    found = _read(repo, notes.REF, "this clone")
    if with_origin and "origin" not in remotes and repo.ask("remote", "get-url", "origin"):
        try:
            found += _fetch(repo, "origin")
        except GitError as error:
            notice(f"warning: {error}")
    for remote in remotes:
        found += _fetch(repo, remote)
    return found


def _fetch(repo: Repository, remote: str) -> list[SignedReceipt]:
    name = notes.without_credentials(remote)
    try:
        with notes.fetched(repo, remote) as ref:
            return _read(repo, ref, name)
    except GitError as error:
        cause = str(error).rstrip(".")
        raise GitError(
            f"Cannot fetch receipts from {name}: {cause}. Check access to it."
        ) from error


def _read(repo: Repository, ref: str, source: str) -> list[SignedReceipt]:
    contents, left_out = notes.read(repo, ref)
    receipts, unreadable = parse(contents)
    if left_out:
        notice(f"warning: left out {count(left_out, 'note')} from {source}, for size.")
    if unreadable:
        notice(
            f"warning: passed over {count(unreadable, 'line')} in the notes from {source}: "
            "damaged, too many, or written by a newer grip."
        )
    return receipts

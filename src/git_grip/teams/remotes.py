"""Sending receipts to a remote, in a push of their own, and fetching them."""

import os
import random
import time
from collections.abc import Sequence

from git_grip.errors import GitError, GripError
from git_grip.git import notes
from git_grip.git.dry_run import is_dry_run
from git_grip.git.outgoing import Work
from git_grip.git.repository import Repository
from git_grip.notices import notice
from git_grip.quiz.workspace import Workspace
from git_grip.teams import receipt, signing
from git_grip.teams.issuing import receipts_for
from git_grip.teams.receipt import SignedReceipt, parse
from git_grip.text import count

_TRIES = 8


def publish_with_push(workspace: Workspace, work: Work, git_args: list[str]) -> None:
    """For the hook, once it has allowed the push. Nothing that goes wrong here stops the push."""
    remote = git_args[1] if len(git_args) > 1 else os.environ.get("PRE_COMMIT_REMOTE_URL")
    try:
        if not remote:
            raise GripError('the hook was not given git\'s arguments; pass it "$@"')
        if not is_dry_run() and (sent := publish(workspace, work, remote)):
            notice(f"published {count(sent, 'receipt')}.")
    except Exception as error:
        cause = notes.without_credentials(str(error)).rstrip(".")
        notice(f"warning: receipts are not published: {cause}. Try later with `grip receipts`.")


def publish(workspace: Workspace, work: Work, remote: str) -> int:
    """Gives the number of receipts that the remote now has for the work."""
    repo = workspace.repo
    bodies = list(map(receipt.encode_body, receipts_for(workspace, work).values()))
    if sum(map(len, bodies)) > notes.MAX_NOTE_BYTES:
        raise GripError(f"they are over {notes.MAX_NOTE_BYTES:,} bytes")
    if bodies:
        _send(repo, remote, work.spans[0].new, [_signed(repo, body) for body in bodies])
    return len(bodies)


def _signed(repo: Repository, body: bytes) -> bytes:
    try:
        return receipt.encode_line(body, signing.sign(repo, body))
    except GripError as error:
        notice(f"warning: a receipt goes unsigned. {error}")
        return receipt.encode_line(body, "")


def _send(repo: Repository, remote: str, commit: str, lines: list[bytes]) -> None:
    """Add to the remote's own notes, and start again if someone else got there first.

    No local notes are sent, so one remote never learns of another's receipts.
    """
    tips: list[str | None] = []
    refusal = None
    for attempt in range(_TRIES):
        with notes.fetched(repo, remote) as ref:
            tips.append(repo.commit_id(ref))
            if tips.count(tips[-1]) > 2:  # refused twice, and not by a race
                break
            there = notes.note_on(repo, ref, commit).splitlines()
            missing = [line for line in lines if line not in there]
            if not missing:
                return
            notes.append(repo, ref, commit, missing)
            if not (refusal := notes.push(repo, remote, ref)):
                return
        time.sleep(random.uniform(0, 0.1 * (attempt + 1)))
    raise GitError(f"the remote refused {notes.REF} ({refusal})")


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

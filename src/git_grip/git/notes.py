"""The notes that hold receipts: fetching, reading and adding to them."""

import os
import re
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from git_grip.errors import GitError
from git_grip.git.repository import Repository
from git_grip.git.sources import read_blobs

REF = "refs/notes/grip"
MAX_NOTE_BYTES = 16_000_000
MAX_TOTAL_BYTES = 64_000_000
_MAX_LISTING_BYTES = 32_000_000
_NETWORK_SECONDS = 60
_FETCH = ("fetch", "--no-tags", "--no-write-fetch-head", "--no-recurse-submodules", "--no-auto-gc")
# --no-verify keeps the hook from running again. The rest undoes settings meant for branches.
_PUSH = (
    *("-c", "push.pushOption=", "push", "--no-verify", "--no-follow-tags"),
    "--recurse-submodules=no",
)


class Notes(NamedTuple):
    contents: list[tuple[str, bytes]]  # each with the commit that it sits on
    left_out: int  # for size


def without_credentials(text: str) -> str:
    """A token may stand in the place of the user's name, so both go."""
    return re.sub(r"(?<=://)\S*@", "", text)


@contextmanager
def fetched(repo: Repository, remote: str) -> Iterator[str]:
    """A private ref for the remote's notes. It does not exist if the remote has none."""
    ref = f"{REF}-fetched-{os.urandom(6).hex()}"
    try:
        refusal = _talk(repo, *_FETCH, "--refmap=", "--no-filter", "--", remote, f"+{REF}:{ref}")
        if refusal and "couldn't find remote ref" not in refusal:
            raise GitError(refusal)
        yield ref
    finally:
        repo.ask("update-ref", "-d", ref)


def push(repo: Repository, remote: str, ref: str) -> str | None:
    """Make `ref` the remote's notes, if that loses none of theirs. Gives the reason if refused."""
    refusal = _talk(repo, *_PUSH, "--", remote, f"{ref}:{REF}")
    if not refusal:
        repo.ask(*_FETCH, ".", f"{ref}:{REF}")  # local notes follow, unless they have diverged
    return refusal


def note_on(repo: Repository, ref: str, commit: str) -> bytes:
    return repo.head("notes", f"--ref={ref}", "show", commit, limit=MAX_NOTE_BYTES)[0]


def append(repo: Repository, ref: str, commit: str, lines: Sequence[bytes]) -> None:
    repo.run("notes", f"--ref={ref}", "append", "--file=-", commit, stdin=b"\n".join(lines))


def read(repo: Repository, ref: str) -> Notes:
    """Every note, whether or not its commit is here. If not all fit, the newest."""
    listed = _listed(repo, ref)
    sizes = {blob: int(size) for blob, size, _ in listed}
    commits = {blob: path.replace("/", "") for blob, _, path in listed}
    blobs = [blob for blob, size in sizes.items() if size <= MAX_NOTE_BYTES]
    if sum(sizes[blob] for blob in blobs) > MAX_TOTAL_BYTES:
        blobs = _newest(repo, ref, {blob: sizes[blob] for blob in blobs})
    contents = [(commits[blob], note) for blob, note in read_blobs(repo, blobs).items()]
    return Notes(contents, len(sizes) - len(blobs))


def _listed(repo: Repository, ref: str) -> list[tuple[str, str, str]]:
    # With -t, even an endless tree of empty trees soon meets the limit.
    listing, code = repo.head("ls-tree", "-r", "-t", "-l", ref, limit=_MAX_LISTING_BYTES)
    if code is None:
        raise GitError(f"{REF} holds too many notes to read. Remove old ones with `git notes`.")
    return re.findall(r"(?m)^\d+ blob (\w+) +(\d+)\t([0-9a-f/]*)", os.fsdecode(listing))


def _newest(repo: Repository, ref: str, sizes: dict[str, int]) -> list[str]:
    history = ("log", "--raw", "--root", "--no-abbrev", "--no-renames", "--format=", ref, "--")
    log, _ = repo.head(*history, limit=_MAX_LISTING_BYTES)
    chosen, room = [], MAX_TOTAL_BYTES
    for blob in dict.fromkeys(re.findall(r"(\w+) [AM]\t", os.fsdecode(log))):
        if blob in sizes and sizes[blob] <= room:
            room -= sizes[blob]
            chosen.append(blob)
    return chosen


def _talk(repo: Repository, *args: str) -> str | None:
    """Run a command that reaches a remote, and give the reason if it fails."""
    try:
        done = subprocess.run(
            ["git", "-C", repo.folder, *args],
            env=repo.environment | {"LC_ALL": "C"},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=_NETWORK_SECONDS,
        )
    except subprocess.TimeoutExpired:
        raise GitError(f"no answer in {_NETWORK_SECONDS} seconds") from None
    if not done.returncode:
        return None
    said = re.search(r"(?m)^(?:fatal: | ! .*?\()(.*?)\)?$", done.stderr.decode(errors="replace"))
    return without_credentials(said[1]) if said else "git gave no reason"

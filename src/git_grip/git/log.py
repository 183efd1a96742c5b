"""Walking a branch's past: its commits, and the lines that each one changed."""

import codecs
import os
import re
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple

from git_grip.git.pushes import MAX_COMMITS
from git_grip.git.repository import Repository

_COMMITS_PER_CALL = 200
_MAX_PATCH_BYTES = 30_000_000
_FORMAT = "--format=%x00%H%x00%P%x00%ae%x00%an%x00%at%x00%ct%x00%B"
_FIELDS = 7
_PATCHES = (
    *("-c", "core.quotepath=true", "-c", "core.bigFileThreshold=1m", "log", "--no-walk", "--root"),
    *("--format=commit %H", "--no-show-signature", "--no-notes", "--no-color", "--no-relative"),
    *("-p", "-U0", "-M", "--inter-hunk-context=0", "--diff-algorithm=histogram", "--no-prefix"),
    *("--no-ext-diff", "--no-textconv", "--ignore-submodules=all"),
)
_PATHS = re.compile(rb"^--- (.*?)\t?\n\+\+\+ (.*?)\t?$", re.MULTILINE)


class Logged(NamedTuple):
    id: str
    parents: tuple[str, ...]
    author: tuple[str, str]  # email and name, in lower case
    authored_at: int
    at: int  # when it was last committed
    message: str

    @property
    def subject(self) -> str:
        return self.message.partition("\n")[0].strip()


class Edit(NamedTuple):
    """What a commit did to one text file."""

    old_path: str
    path: str
    removed: dict[int, bytes]  # by line number in the old file
    added: list[bytes]


def walk(repo: Repository, *revisions: str, since: float = 0) -> list[Logged]:
    """Parents come before their children. Only the newest `MAX_COMMITS` are listed."""
    limits = f"--max-age={max(int(since), 0)}", f"--max-count={MAX_COMMITS}"
    return _list(repo, revisions, "--date-order", "--reverse", *limits)


def look_up(repo: Repository, names: Sequence[str]) -> list[Logged]:
    """Those of the commits that are still here."""
    return _list(repo, names, "--no-walk") if names else []


def own_commits(repo: Repository, commit: Logged) -> list[str]:
    """The commit itself, or for a merge those that it brought in."""
    if len(commit.parents) < 2:
        return [commit.id]
    return [c.id for c in walk(repo, commit.id, f"^{commit.parents[0]}") if len(c.parents) < 2]


def edits_of(repo: Repository, commits: Sequence[str]) -> dict[str, list[Edit]]:
    """Left out: a commit past the size limit, or one whose files a partial clone lacks."""
    found: dict[str, list[Edit]] = {}
    for start in range(0, len(commits), _COMMITS_PER_CALL):
        found |= _read_edits(repo, commits[start : start + _COMMITS_PER_CALL])
    return found


def blame(repo: Repository, revision: str, path: str, lines: Iterable[int], since: int) -> set[str]:
    """Lines older than `since` go to some commit from before then, which saves a long walk."""
    ranges = []
    for _, run in groupby(enumerate(sorted(lines)), key=lambda pair: pair[1] - pair[0]):
        numbers = [number for _, number in run]
        ranges.append(f"-L{numbers[0]},{numbers[-1]}")
    output = repo.ask(
        *("blame", "--incremental", "-w", "--no-textconv", "--no-ignore-revs-file"),
        *(f"--max-age={max(since, 0)}", *ranges, revision, "--", path),
    )
    return set(re.findall(r"(?m)^([0-9a-f]{40,64}) \d+ \d+ \d+$", output or ""))


def _list(repo: Repository, revisions: Sequence[str], *options: str) -> list[Logged]:
    listing = repo.run(
        *("rev-list", "--ignore-missing", "--encoding=UTF-8", "--no-commit-header", _FORMAT),
        *(*options, "--stdin"),
        stdin=os.fsencode("".join(f"{revision}\n" for revision in revisions)),
    )
    fields = listing.decode(errors="replace").split("\0")[1:]
    commits = []
    for start in range(0, len(fields), _FIELDS):
        commit, parents, email, name, authored_at, at, message = fields[start : start + _FIELDS]
        author, times = (email.lower(), name.lower()), (int(authored_at or 0), int(at or 0))
        commits.append(Logged(commit, tuple(parents.split()), author, *times, message))
    return commits


def _read_edits(repo: Repository, commits: Sequence[str]) -> dict[str, list[Edit]]:
    patches, code = repo.head(*_PATCHES, *commits, "--", limit=_MAX_PATCH_BYTES)
    if code != 0:
        half = len(commits) // 2
        return _read_edits(repo, commits[:half]) | _read_edits(repo, commits[half:]) if half else {}
    found = {}
    # Every line of content starts with a sign, so only a real header can match.
    for patch in (b"\n" + patches).split(b"\ncommit ")[1:]:
        commit, *sections = patch.split(b"\ndiff --git ")
        found[commit.strip().decode()] = [edit for part in sections if (edit := _edit(part))]
    return found


def _edit(section: bytes) -> Edit | None:
    header, *hunks = section.split(b"\n@@ -")
    names = _PATHS.search(header)
    if names is None:
        return None
    old_path, path = map(_unquoted, names.groups())
    edit = Edit(old_path or path, path or old_path, {}, [])
    for hunk in hunks:
        place, *lines = hunk.split(b"\n")
        first = int(place.partition(b" ")[0].partition(b",")[0])
        edit.removed.update(enumerate((line[1:] for line in lines if line[:1] == b"-"), first))
        edit.added.extend(line[1:] for line in lines if line[:1] == b"+")
    return edit


def _unquoted(name: bytes) -> str:
    if name.startswith(b'"'):
        name = codecs.decode(name[1:-1], "unicode_escape").encode("latin-1")
    return "" if name == b"/dev/null" else os.fsdecode(name)

"""Listing commits, with who made them."""

from typing import NamedTuple

from git_grip.git.pushes import WALK
from git_grip.git.repository import Repository

_FORMAT = "--format=%H%x00%P%x00%ae%x00%an%x00%ce%x00%cn%x00%at"


class Commit(NamedTuple):
    id: str
    parents: tuple[str, ...]
    author: tuple[str, str]  # email and name, in lower case
    committer: tuple[str, str]
    authored_at: int

    @property
    def origin(self) -> tuple[tuple[str, str], int]:
        """What stays the same when a commit is picked, rebased or amended."""
        return self.author, self.authored_at


def list_commits(repo: Repository, *revisions: str, stdin: bytes = b"") -> list[Commit]:
    """Newest first."""
    listing = repo.read(*WALK, "--encoding=UTF-8", _FORMAT, *revisions, "--", stdin=stdin)
    commits = []
    for line in listing.split(b"\n")[1::2]:
        text = line.decode(errors="surrogateescape")  # old commits can be in any encoding
        commit, parents, *people, authored_at = text.lower().split("\0")
        author, committer = (people[0], people[1]), (people[2], people[3])
        commits.append(
            Commit(commit, tuple(parents.split()), author, committer, int(authored_at or 0))
        )
    return commits

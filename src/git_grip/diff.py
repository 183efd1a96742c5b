"""A diff as plain data: what `git/` produces and everything above it reads."""

from collections.abc import Collection, Iterator, Sequence
from typing import Literal, NamedTuple, Protocol

# The revision of a side that is staged but not committed.
INDEX = ""

# A heading is a line that starts with a letter, or an indented one that starts with one of these.
HEADING_WORDS = (
    *("async", "class", "def", "export", "fn", "func", "function", "impl"),
    *("private", "protected", "pub", "public", "static"),
)

Status = Literal["added", "deleted", "modified", "renamed"]
# Only "text" has hunks. "hidden" is text with the `-diff` attribute, "excluded" matched the
# user's globs, and "unread" is text past the size limits: a real change of unknown content.
Content = Literal["text", "binary", "lfs", "symlink", "submodule", "hidden", "excluded", "unread"]


def is_notebook(path: str) -> bool:
    """A notebook's hunks and sources are those of its cells: see `git/notebooks.py`."""
    return path.lower().endswith(".ipynb")


class Line(NamedTuple):
    """A line of a hunk. On the side it is missing from, its number is that of the next line."""

    sign: str  # "+", "-" or " "
    old: int
    new: int
    raw: bytes  # without the LF

    @property
    def text(self) -> str:
        return self.raw.decode(errors="replace").removesuffix("\r")


class Hunk(NamedTuple):
    heading: bytes
    lines: tuple[Line, ...]


class FileDiff(NamedTuple):
    """One file's change. Paths are decoded as the file system's are, so may hold surrogates."""

    path: str
    old_path: str  # equal to `path` unless renamed
    status: Status
    content: Content
    old_blob: str  # empty when added
    new_blob: str  # empty when deleted
    old_mode: str
    new_mode: str
    old_revision: str
    new_revision: str
    hunks: tuple[Hunk, ...] = ()

    def changed_lines(self) -> Iterator[Line]:
        return (line for hunk in self.hunks for line in hunk.lines if line.sign != " ")


class Diff(NamedTuple):
    """The work in scope. A path appears twice if it changed on both sides of a merge."""

    description: str
    files: tuple[FileDiff, ...]
    commits: tuple[str, ...] = ()  # newest first


class Hit(NamedTuple):
    path: str
    line: int
    text: str


class Sources(Protocol):
    """Read access to the repository around a diff."""

    def blob(self, blob_id: str) -> bytes:
        """The content of a side of a `FileDiff`; empty for an empty id."""

    def read(self, revision: str, path: str) -> bytes | None:
        """A file's content, or None if it is missing or too large."""

    def paths(self, revision: str) -> Sequence[str]:
        """Every file in the revision."""

    def search(self, revision: str, words: Sequence[str]) -> Sequence[Hit] | None:
        """Every line that holds one of the whole words; None if the search was cut short.

        A call is one pass over the repository, so ask for all the words at once.
        """

    def is_partial(self) -> bool:
        """Whether this clone lacks the content of some files, so that a search may fail."""

    def attributes(
        self, revision: str, paths: Collection[str], names: Sequence[str]
    ) -> set[tuple[str, str]]:
        """Each path and name that the revision's own .gitattributes files turn on."""

    def reverted(self, files: Sequence[FileDiff]) -> dict[str, str]:
        """The paths in which these files exactly undo a published commit, with that commit."""

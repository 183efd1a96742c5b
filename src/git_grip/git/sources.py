"""The files around a diff, read from git's objects and never from the work tree."""

import io
import os
import re
from collections.abc import Collection, Iterable, Sequence

from git_grip.diff import INDEX, Diff, FileDiff, Hit, is_notebook
from git_grip.errors import GitError
from git_grip.git.repository import Repository
from git_grip.git.reverts import reverted_paths

MAX_FILE_BYTES = 2_000_000
_MAX_SEARCH_BYTES = 2_000_000
_MAX_SEARCH_WORDS = 500
_WORD = r"[A-Za-z0-9_]+"  # as `git grep -w` has it
_SEARCH_SETTINGS = (
    *("-c", "core.bigFileThreshold=2m", "-c", "grep.column=false", "-c", "submodule.recurse=false"),
)


def blob_sizes(repo: Repository, names: Iterable[str]) -> dict[str, int]:
    """The size of each named blob that is here."""
    asked = list(names)
    if not asked:
        return {}
    request = os.fsencode("".join(f"{name}\n" for name in asked))
    try:
        reply = repo.read("cat-file", "--batch-check=%(objecttype) %(objectsize)", stdin=request)
    except GitError:
        # In a partial clone, git gives up at the first blob that it was not allowed to fetch.
        halves = (asked[: len(asked) // 2], asked[len(asked) // 2 :]) if len(asked) > 1 else ()
        return {name: size for half in halves for name, size in blob_sizes(repo, half).items()}
    rows = (row.split(b" ") for row in reply.split(b"\n"))
    return {
        name: int(row[1])
        for name, row in zip(asked, rows, strict=False)
        if row[0] == b"blob" and row[1].isdigit()
    }


def read_blobs(repo: Repository, ids: Collection[str]) -> dict[str, bytes]:
    """The content of each that is here."""
    request = "".join(f"{blob}\n" for blob in ids).encode()
    reply = io.BytesIO(
        repo.read("cat-file", "--batch=%(objectsize)", stdin=request) if ids else b""
    )
    sizes = ((blob, reply.readline().strip()) for blob in ids)
    return {blob: reply.read(int(size) + 1)[:-1] for blob, size in sizes if size.isdigit()}


def _patterns(words: Sequence[str]) -> list[str]:
    """As few as can be: after each hit, git reads the rest of the file again for every pattern."""
    plain = [word for word in words if re.fullmatch(_WORD, word)]
    others = (re.sub(r"[][\\.*+?(){}|^$]", r"\\\g<0>", word) for word in words if word not in plain)
    return [*filter(None, ["|".join(plain)]), *others]


class GitSources:
    """`Sources` for a repository. Given the diff, it fetches all of its blobs in one go."""

    def __init__(self, repo: Repository, diff: Diff | None = None) -> None:
        self._repo = repo
        self._expected = {
            blob
            for file in (diff.files if diff else ())
            for blob in (file.old_blob, file.new_blob)
            if blob and file.hunks
        }
        self._notebooks = {
            blob
            for file in (diff.files if diff else ())
            for path, blob in ((file.old_path, file.old_blob), (file.path, file.new_blob))
            if is_notebook(path)
        }
        self._expected -= self._notebooks
        self._blobs: dict[str, bytes] = {"": b""}
        self._files: dict[tuple[str, str], bytes | None] = {}
        self._paths: dict[str, list[str]] = {}
        self._searches: dict[tuple[str, ...], list[Hit] | None] = {}

    def blob(self, blob_id: str) -> bytes:
        if blob_id in self._expected:
            self._blobs |= read_blobs(self._repo, self._expected)
            self._expected = set()
        if blob_id not in self._blobs:
            read = self._cells if blob_id in self._notebooks else self._small_blob
            self._blobs[blob_id] = read(blob_id) or b""
        return self._blobs[blob_id]

    def read(self, revision: str, path: str) -> bytes | None:
        if (revision, path) not in self._files:
            read = self._cells if is_notebook(path) else self._small_blob
            self._files[revision, path] = read(f"{revision or ':0'}:{path}")
        return self._files[revision, path]

    def paths(self, revision: str) -> Sequence[str]:
        if revision not in self._paths:
            listing = (
                ("ls-files", "-z")
                if revision == INDEX
                else ("ls-tree", "-r", "-z", "--name-only", revision)
            )
            self._paths[revision] = os.fsdecode(self._repo.read(*listing)).split("\0")[:-1]
        return self._paths[revision]

    def search(self, revision: str, words: Sequence[str]) -> Sequence[Hit] | None:
        query = (revision, *sorted({word for word in words if word and word.isprintable()}))
        if query not in self._searches:
            known = self._among_earlier(revision, query[1:])
            self._searches[query] = self._grep(revision, query[1:]) if known is None else known
        return self._searches[query]

    def is_partial(self) -> bool:
        return bool(self._repo.ask("config", "--get-regexp", r"^remote\..*\.promisor$", "true"))

    def attributes(
        self, revision: str, paths: Collection[str], names: Sequence[str]
    ) -> set[tuple[str, str]]:
        folders = {""}
        for path in {path.rpartition("/")[0] + "/" for path in paths if "\n" not in path}:
            folders.update(path[: slash.end()] for slash in re.finditer("(?<=.)/", path))
        request = os.fsencode("".join(f"{revision}:{folder}.gitattributes\n" for folder in folders))
        try:
            rules = self._repo.read("cat-file", "--batch", stdin=request)
        except GitError:  # a partial clone lacks one
            return set()
        # Asking git takes a new index, which few repositories need.
        if not any(name.encode() in rules for name in names):
            return set()
        from git_grip.git.attributes import turned_on

        return turned_on(self._repo, revision, paths, names)

    def reverted(self, files: Sequence[FileDiff]) -> dict[str, str]:
        return reverted_paths(self._repo, files)

    def _among_earlier(self, revision: str, words: tuple[str, ...]) -> list[Hit] | None:
        """A search for more words has found every line with these."""
        if all(word.isascii() and word.isidentifier() for word in words):
            for (searched, *more), hits in self._searches.items():
                if hits is not None and searched == revision and set(words) <= set(more):
                    return [h for h in hits if not {*re.findall(_WORD, h.text)}.isdisjoint(words)]
        return None

    def _grep(self, revision: str, words: tuple[str, ...]) -> list[Hit] | None:
        if len(words) > _MAX_SEARCH_WORDS:
            return None
        if not words:
            return []
        output, code = self._repo.head(
            *(*_SEARCH_SETTINGS, "grep", "-z", "-n", "-I", "-w", "-E", "--no-color"),
            *(f"-e{pattern}" for pattern in _patterns(words)),
            *(revision or "--cached", "--"),
            limit=_MAX_SEARCH_BYTES,
        )
        if code not in (0, 1):
            return None
        hits, position = [], 0
        while position < len(output):
            name_end = output.index(b"\0", position)
            line_end = output.index(b"\n", name_end)
            number, _, text = output[name_end + 1 : line_end].partition(b"\0")
            path = os.fsdecode(output[position:name_end])
            path = path.removeprefix(f"{revision}:") if revision else path
            hits.append(Hit(path, int(number), text.decode(errors="replace").removesuffix("\r")))
            position = line_end + 1
        notebooks = sorted({hit.path for hit in hits if is_notebook(hit.path)})
        in_cells = (hit for path in notebooks for hit in self._cell_hits(revision, path, words))
        return [*(hit for hit in hits if not is_notebook(hit.path)), *in_cells]

    def _cell_hits(self, revision: str, path: str, words: tuple[str, ...]) -> list[Hit]:
        lines = (self.read(revision, path) or b"").decode().split("\n")
        any_word = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, words))})(?!\w)")
        return [Hit(path, n, line) for n, line in enumerate(lines, 1) if any_word.search(line)]

    def _cells(self, name: str) -> bytes | None:
        from git_grip.git.notebooks import read_cells

        return read_cells(self._repo, name)

    def _small_blob(self, name: str) -> bytes | None:
        content, code = self._repo.head("cat-file", "blob", name, limit=MAX_FILE_BYTES)
        return content if code == 0 else None

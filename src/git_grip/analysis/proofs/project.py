"""The repository around a diff, as the proofs need it, and what they have shown so far."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from functools import cache

from git_grip.analysis.document import Document, read_document
from git_grip.analysis.labels import FilePair
from git_grip.analysis.paths import kind_of
from git_grip.analysis.proofs.bindings import Binding, bindings_of, names_file, resolve, same_module
from git_grip.analysis.proofs.scopes import Scopes
from git_grip.diff import FileDiff, Hit, Sources

_MOST_READS = 300  # files outside the diff
_MOST_SEARCHES = 8


class UnshownError(Exception):
    """A proof failed. The message tells the user why the change is asked about."""


class Project:
    def __init__(
        self, files: Sequence[FileDiff], comparisons: list[FilePair], sources: Sources
    ) -> None:
        self.comparisons = comparisons
        self.relocated = {f.old_path: f.path for f in files if f.status == "renamed"}
        self.renamed: dict[tuple[str, str], set[str]] = {}  # to the files that offer the name
        self.moved: dict[tuple[str, str], str] = {}  # a definition's old path and name, to its new
        self.by_path = {comparison.file.path: comparison for comparison in comparisons}
        self.scopes = cache(Scopes)
        self.imports = cache(_imports)
        self._sources = sources
        self._revision = files[0].new_revision
        self._documents: dict[str, Document | None] = {}
        self._expected: set[str] = set()
        self._hits: dict[str, dict[str, list[Hit]] | None] = {}
        self._searches = 0

    def document(self, path: str) -> Document | None:
        """A file as it is after the change, if every use of a name in it can be found."""
        document = self.by_path[path].new if path in self.by_path else self._read_document(path)
        return document if document and document.language.traced else None

    def _read_document(self, path: str) -> Document | None:
        if path not in self._documents:
            if len(self._documents) >= _MOST_READS:
                raise UnshownError("too many files could depend on it to check them all")
            self._documents[path] = read_document(path, self.read(path))
        return self._documents[path]

    def read(self, path: str) -> bytes:
        return self._sources.read(self._revision, path) or b""

    def paths(self) -> Sequence[str]:
        return self._sources.paths(self._revision)

    def imported(self, document: Document, name: str) -> list[Binding]:
        return [binding for binding in self.imports(document) if binding.name == name]

    def new_path(self, path: str) -> str:
        return self.relocated.get(path, path)

    def expect(self, words: Iterable[str]) -> None:
        """Have the next search cover these words too."""
        self._expected.update(filter(None, words))

    def mentions(self, word: str) -> dict[str, list[Hit]]:
        """Where the word is after the change, by path."""
        if word not in self._hits and self._searches < _MOST_SEARCHES:
            self._search({word, *self._expected} - set(self._hits))
        found = self._hits.get(word)
        if found is None and self._sources.is_partial():
            raise UnshownError(f"this partial clone lacks files that could use `{word}`")
        if found is None:
            raise UnshownError(f"`{word}` is too common to check every use")
        return found

    def _search(self, words: set[str]) -> None:
        self._searches += 1
        self._expected = set()
        hits = self._sources.search(self._revision, sorted(words))
        found: dict[str, dict[str, list[Hit]]] = {word: {} for word in words}
        compound = [word for word in words if not word.isidentifier()]
        for hit in hits or ():
            if kind_of(hit.path) != "lock":
                present = words.intersection(re.findall(r"\w+", hit.text))
                for word in present.union(word for word in compound if word in hit.text):
                    found[word].setdefault(hit.path, []).append(hit)
        self._hits.update(dict.fromkeys(words) if hits is None else found)

    def same_import(self, old: Binding, new: Binding) -> bool:
        """Whether two imports bring in the same thing, given the moves and renames shown."""
        if old.flags != new.flags:
            return False
        for before, after in self.relocated.items():
            if old.is_module(before):
                return new.is_module(after)
        if old.member != new.member and not self._is_renamed(old, new.member):
            return False
        for (before, name), after in self.moved.items():
            if name == old.member and old.is_from(before) and new.is_from(after):
                return True
        targets = [after for before, after in self.relocated.items() if old.is_from(before)]
        return any(map(new.is_from, targets)) if targets else same_module(old.module, new.module)

    def same_target(self, old: tuple[str, str], new: tuple[str, str]) -> bool:
        """Whether two quoted paths, each with the file that holds it, lead to the same file."""
        before, after = resolve(*old), resolve(*new)
        targets = [now for was, now in self.relocated.items() if names_file(before, was)]
        return any(names_file(after, path) for path in targets) if targets else before == after

    def _is_renamed(self, old: Binding, member: str) -> bool:
        return any(map(old.reaches, self.renamed.get((old.member, member), ())))


def in_reach(document: Document, path: str) -> bool:
    """Whether code at the path sees the document's top-level names without an import."""
    reach = document.language.reach
    same_folder = posixpath.dirname(document.path) == posixpath.dirname(path)
    return document.path == path or reach == "program" or (reach == "folder" and same_folder)


def _imports(document: Document) -> list[Binding]:
    return [binding for node in document.form["import"] for binding in bindings_of(document, node)]

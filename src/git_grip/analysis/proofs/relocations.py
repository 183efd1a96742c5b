"""Showing that a file moved, and that everything which named it followed."""

import posixpath
import re

from git_grip.analysis.compare.edits import Label
from git_grip.analysis.document import Document, read_document, text_of
from git_grip.analysis.paths import kind_of
from git_grip.analysis.proofs import conventions
from git_grip.analysis.proofs.bindings import module_of, names_file, resolve
from git_grip.analysis.proofs.project import Project, UnshownError
from git_grip.analysis.proofs.publishing import is_published
from git_grip.diff import FileDiff

_MOST_RELOCATIONS = 250


def prove_relocations(project: Project, files: list[FileDiff]) -> dict[str, Label]:
    if len(files) > _MOST_RELOCATIONS:
        return dict.fromkeys((f.path for f in files), Label(None, "too many files moved to check"))
    project.expect(_word(file.old_path) for file in files)
    return {file.path: _verdict(project, file) for file in files}


def _verdict(project: Project, file: FileDiff) -> Label:
    moved = f"moved from {file.old_path}"
    try:
        if conventions.is_special_move(file.old_path, file.path):
            raise UnshownError("a tool may go by its path")
        document = project.document(file.path)
        if posixpath.dirname(file.old_path) != posixpath.dirname(file.path):
            _check_new_folder(project, file, document)
        _check_references(project, file)
        if document and _changes_published_path(project, file, document):
            return Label("move", f"{moved}, where others may import it", asked=True)
    except UnshownError as error:
        return Label(None, f"{moved}, but {error}")
    return Label("move", moved)


def _word(path: str) -> str:
    """The word that a reference to the file must hold."""
    return (module_of(path) or (posixpath.basename(path),))[-1]


def _check_new_folder(project: Project, file: FileDiff, document: Document | None) -> None:
    """What the file finds relative to itself must be what it found before."""
    source = document.source if document else project.read(file.path)
    if re.search(conventions.LOCATION.encode(), source.replace(b"(__name__)", b"")):
        raise UnshownError("it goes by its own location")
    if document is None or kind_of(file.path) == "prose":
        if re.search(rb"\.\.?/|\]\((?!\w+:|#)|_relative", source) and not file.hunks:
            raise UnshownError("it holds relative paths")
        return
    comparison = project.by_path.get(file.path)
    old = comparison.old if comparison else read_document(file.old_path, source)
    before = project.imports(old) if old else []
    for binding in project.imports(document):
        namesakes = [b for b in before if b.name == binding.name]
        if namesakes and not any(project.same_import(b, binding) for b in namesakes):
            raise UnshownError(f"its import of `{binding.name}` now means something else")
    for _, text in project.scopes(document).strings:
        is_kept = re.match(r"""['"]\.\.?/""", text) and old and text.encode() in old.source
        if is_kept and not project.same_target((file.old_path, text), (file.path, text)):
            raise UnshownError("it holds relative paths")
    if document.language.reach == "folder":
        _check_neighbours(project, file, document)


def _check_neighbours(project: Project, file: FileDiff, document: Document) -> None:
    """Where a folder is a package, the file and those it left must import each other."""
    folder, ending = posixpath.dirname(file.old_path), posixpath.splitext(file.path)[1]
    left = [p for p in project.paths() if posixpath.dirname(p) == folder and p.endswith(ending)]
    for neighbour in left:
        other = project.document(neighbour)
        pairs = ((document, other), (other, document)) if other else ()
        if not pairs or any(_relies_on(project, *pair) for pair in pairs):
            raise UnshownError(f"it is no longer in the same package as {neighbour}")
    declared = {
        word for node in document.form["preamble"] for word in re.findall(r"\w+", text_of(node))
    }
    if declared.isdisjoint((posixpath.basename(posixpath.dirname(file.path)), "main")):
        raise UnshownError("it does not declare the package that it is now in")


def _relies_on(project: Project, user: Document, other: Document) -> bool:
    imported = {binding.name for binding in project.imports(user)}
    names = project.scopes(user).free_names(user.root) - imported
    return any(map(project.scopes(other).defines, names))


def _check_references(project: Project, file: FileDiff) -> None:
    word = _word(file.old_path)
    if module_of(file.old_path) == module_of(file.path) and file.path.endswith(".go"):
        word = posixpath.basename(file.old_path)
    for path, hits in project.mentions(word).items():
        if _still_names(project, file, word, path, [hit.text for hit in hits]):
            raise UnshownError(f"{path} still names it")


def _still_names(project: Project, file: FileDiff, word: str, path: str, lines: list[str]) -> bool:
    name = re.escape(word)
    as_path = re.compile(rf"[\w/][/.]{name}\b|\b{name}([/.:]\w|['\"]$)|-m {name}\b")
    lines = [line for line in lines if file.path not in line]
    if kind_of(path) == "prose":  # only a link between documents can break
        old_name = posixpath.basename(file.old_path)
        return kind_of(file.path) == "prose" and any(old_name in line for line in lines)
    if kind_of(path) == "configuration":
        return any(map(as_path.search, lines))
    user = project.document(path)
    if user is None:  # in the file itself, a bare word is no reference
        return any(map(as_path.search, lines)) if path == file.path else bool(lines)
    return _still_imports(project, user, file) or any(
        as_path.search(text) and not names_file(resolve(path, text), file.path)
        for _, text in project.scopes(user).strings_with(word)
    )


def _still_imports(project: Project, user: Document, file: FileDiff) -> bool:
    if user.language.name == "shell":
        return posixpath.basename(file.old_path).encode() in user.source
    return any(b.reaches(file.old_path) and not b.reaches(file.path) for b in project.imports(user))


def _changes_published_path(project: Project, file: FileDiff, document: Document) -> bool:
    """Python and JavaScript publish through an index file, which a move leaves in place."""
    if module_of(file.old_path) == module_of(file.path) or document.language.scripted:
        return False
    if "/include/" in f"/{file.old_path}":
        return True
    names = document.names["declared"] if document.language.reach != "program" else []
    return any(is_published(project, document, name, name) for name in names[:50])

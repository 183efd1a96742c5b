"""Whether a use of a name could stand for a given declaration. Types are not known."""

import posixpath
import re

from git_grip.analysis.document import text_of
from git_grip.analysis.proofs.bindings import Binding, module_of
from git_grip.analysis.proofs.project import Project, in_reach
from git_grip.analysis.proofs.publishing import is_private
from git_grip.analysis.proofs.scopes import ancestors
from git_grip.analysis.proofs.sites import NameUse

_LOADS_AT_RUN_TIME = re.compile(rb"\b(require|import|import_module)\(")


def may_mean(project: Project, use: NameUse, declaration: NameUse) -> bool:
    home, document = declaration.document, use.document
    if home.language.queries[0] != document.language.queries[0]:
        return False
    is_home = project.new_path(home.path) == project.new_path(use.path)
    if not is_home and is_private(home, declaration.node):
        return False
    if declaration.place == "member":
        return _may_be_member(project, use)
    if use.place == "member":
        return _may_be_qualified(project, use, declaration)
    if use.has("shorthand") and use.has("binding") and _LOADS_AT_RUN_TIME.search(document.source):
        return True
    return use.place == "top" and (is_home or _may_be_imported(project, use, declaration))


def exporters(project: Project, declaration: NameUse) -> set[str]:
    """The files from which the name could be imported: its own, and any that pass it on."""
    homes = {declaration.path, project.new_path(declaration.path)}
    folders = declaration.path.split("/")[:-1]
    indexes = (posixpath.join(*folders[: depth + 1], "index") for depth in range(len(folders)))
    importers = (
        comparison.old.path
        for comparison in project.comparisons
        if any(binding.member == declaration.name for binding in project.imports(comparison.old))
    )
    return {*homes, *indexes, *importers}


def called_with(keyword: NameUse) -> str:
    """The name of what is called with a keyword argument."""
    callee = ancestors(keyword.node)[2].child_by_field_name("function")
    return "".join(re.findall(r"\w+", text_of(callee))[-1:]) if callee else ""


def _may_be_member(project: Project, use: NameUse) -> bool:
    if use.has("shorthand"):
        return True
    if use.place != "member":
        implicit = use.place == "top" and use.document.language.implicit_self
        return implicit and not use.scopes.defines(use.name)
    imports = _imports_of_receiver(project, use)
    paths = (path for c in project.comparisons for path in (c.old.path, c.new.path))
    return not imports or any(binding.reaches(path) for path in paths for binding in imports)


def _may_be_qualified(project: Project, use: NameUse, declaration: NameUse) -> bool:
    """A top-level name, reached through its module or namespace."""
    source, receiver = use.document.source, _receiver(use)
    if source[max(use.node.start_byte - 2, 0) : use.node.start_byte] == b"::":
        return True
    if not receiver:
        return False
    if module_of(declaration.path)[-1:] == tuple(receiver[-1:]):
        return True
    if imports := _imports_of_receiver(project, use):
        return any(b.reaches(path) for path in exporters(project, declaration) for b in imports)
    return _LOADS_AT_RUN_TIME.search(source) is not None


def _may_be_imported(project: Project, use: NameUse, declaration: NameUse) -> bool:
    document = use.document
    imports = project.imports(document)
    if named := [binding for binding in imports if use.name in (binding.name, binding.member)]:
        return any(b.reaches(path) for path in exporters(project, declaration) for b in named)
    own = use.scopes.defines(use.name)
    if own and (is_private(document, own) or document.language.reach == "file"):
        return False
    return in_reach(declaration.document, use.path) or any(b.is_open for b in imports)


def _receiver(use: NameUse) -> list[str]:
    """The names before a member, as `a` and `b` in `a.b.member`."""
    start = use.node.start_byte
    before = use.document.source[max(start - 200, 0) : start].decode(errors="replace")
    chain = re.search(r"(?<![\w.])(\w+\s*(\.|::)\s*)+$", before)
    return re.findall(r"\w+", chain[0]) if chain else []


def _imports_of_receiver(project: Project, use: NameUse) -> list[Binding]:
    return [b for name in _receiver(use)[:1] for b in project.imported(use.document, name)]

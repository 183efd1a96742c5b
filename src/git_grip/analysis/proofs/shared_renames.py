"""Showing that a top-level name or a member was renamed throughout the repository."""

import re

from git_grip.analysis.document import text_of
from git_grip.analysis.paths import kind_of
from git_grip.analysis.proofs import conventions
from git_grip.analysis.proofs.declarations import check_declaration
from git_grip.analysis.proofs.meaning import called_with, may_mean
from git_grip.analysis.proofs.project import Project, UnshownError
from git_grip.analysis.proofs.publishing import is_private, is_published
from git_grip.analysis.proofs.scopes import Scopes
from git_grip.analysis.proofs.sites import NameSwap, NameUse


def check_shared(project: Project, declarations: list[NameSwap], sites: list[NameSwap]) -> bool:
    """Raise unless the rename is whole and harmless. True if it is of something published."""
    declared = [site.old for site in declarations]
    old_name, new_name = declarations[0].names
    for site in declarations:
        check_declaration(project, site)
    is_variable = declared[0].has("binding") or declared[0].has("global")
    if is_variable and len(sites) == 1:
        raise UnshownError(f"no code uses `{old_name}`, so a tool may read it")
    for site in sites:
        if site.is_fixed or site.old.has("defaulted"):  # such a variable may come from outside
            raise UnshownError(f"the name `{old_name}` is itself used as data")
        if not any(_follows(project, site, declaration) for declaration in declared):
            raise UnshownError(f"`{old_name}` in {site.new.path} is not the one that was renamed")
    _check_free(project, new_name, declared, {site.old.scopes for site in sites})
    _check_gone(project, old_name, declared)
    return any(is_published(project, u.document, u.node, u.owner) for u in declared)


def check_alias(project: Project, sites: list[NameSwap]) -> bool:
    """The same import under another name, as when its file was renamed."""
    was, now = sites[0].names
    if any(site.old.place != "top" or site.new.place != "top" for site in sites):
        raise UnshownError("")
    for old, new in {(site.old.scopes, site.new.scopes) for site in sites}:
        before, after = project.imported(old.document, was), project.imported(new.document, now)
        if not any(project.same_import(a, b) for a in before for b in after):
            raise UnshownError("")
        if old.variables(now) or new.uses_at_top(was) or not new.document.language.traced:
            raise UnshownError(f"a use of `{was}` was not renamed, or `{now}` was already in use")
    return False


def _follows(project: Project, site: NameSwap, declaration: NameUse) -> bool:
    if site.old.has("keyword"):
        builders = (text_of(declaration.owner), "cls", "replace")
        return declaration.place == "member" and called_with(site.old) in builders
    return site.new.place == site.old.place and may_mean(project, site.old, declaration)


def _is_meant(project: Project, scopes: Scopes, name: str, declared: list[NameUse]) -> bool:
    """Whether any use of a name in a document could stand for one of the declarations."""
    uses = (NameUse(scopes, node, name, scopes.place(node, name)) for node in scopes.uses(name))
    return any(may_mean(project, use, declaration) for use in uses for declaration in declared)


def _check_free(project: Project, name: str, declared: list[NameUse], touched: set[Scopes]) -> None:
    others = set()
    for path in project.mentions(name):
        document = project.by_path[path].old if path in project.by_path else project.document(path)
        if document and kind_of(path) != "prose":
            others.add(project.scopes(document))
    for scopes in sorted(touched | others, key=lambda scopes: scopes.document.path):
        shadows = scopes in touched and declared[0].place == "top" and scopes.uses_at_top(name)
        if shadows or _is_meant(project, scopes, name, declared):
            raise UnshownError(f"`{name}` was already in use in {scopes.document.path}")


def _check_gone(project: Project, name: str, declared: list[NameUse]) -> None:
    homes = {project.new_path(use.path) for use in declared}
    confined = all(u.place == "top" and is_private(u.document, u.node) for u in declared)
    for path in sorted(homes if confined else {*project.mentions(name), *homes}):
        if kind_of(path) == "prose":
            continue
        document = project.document(path)
        if document is None:
            raise UnshownError(f"`{name}` is still named in {path}")
        scopes = project.scopes(document)
        if _is_meant(project, scopes, name, declared):
            raise UnshownError(f"a use of `{name}` in {path} was not renamed")
        is_data = kind_of(path) == "configuration" or document.language.name == "sql"
        if is_data or scopes.strings_with(name):
            raise UnshownError(f"`{name}` is named in a string or setting in {path}")
        if path in homes and re.search(conventions.LOOKUP, document.source):
            raise UnshownError(f"{path} looks names up as it runs")

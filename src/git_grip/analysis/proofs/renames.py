"""Gathering changed names into renames, and excusing those that can be shown."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial

from git_grip.analysis.compare.edits import FormEdit, Label
from git_grip.analysis.proofs.local_renames import callee_of, check_local
from git_grip.analysis.proofs.meaning import called_with, exporters
from git_grip.analysis.proofs.project import Project, UnshownError
from git_grip.analysis.proofs.shared_renames import check_alias, check_shared
from git_grip.analysis.proofs.sites import NameSwap


def prove_renames(project: Project, found: list[NameSwap]) -> None:
    local: dict[tuple[object, ...], list[NameSwap]] = defaultdict(list)
    shared: dict[tuple[str, str], list[NameSwap]] = defaultdict(list)
    for site in found:
        if site.old.place == "local":
            local[site.names, site.old.scopes, site.old.scope].append(site)
        else:
            shared[site.names].append(site)
        if site.old.has("parameter"):
            project.expect([callee_of(site.old)])
        elif site.is_declaration and site.old.place != "local":
            project.expect(site.names)
    failed: set[FormEdit] = set()
    parameters = set()  # those renamed, each with its function
    for sites in local.values():
        if _settle(sites, partial(check_local, project, sites), failed):
            parameters |= {(callee_of(s.old), s.names) for s in sites if s.old.has("parameter")}
    for names, sites in shared.items():
        keywords = (site for site in sites if site.old.has("keyword"))
        passed = {site for site in keywords if (called_with(site.old), names) in parameters}
        _settle(list(passed), lambda: False, failed)
        if rest := [site for site in sites if site not in passed]:
            _settle_shared(project, rest, failed)


def _settle_shared(project: Project, sites: list[NameSwap], failed: set[FormEdit]) -> None:
    names, declarations = sites[0].names, [site for site in sites if site.is_declaration]
    project.renamed[names] = {path for s in declarations for path in exporters(project, s.old)}
    if declarations:
        check = partial(check_shared, project, declarations, sites)
    else:
        check = partial(check_alias, project, sites)
    if not _settle(sites, check, failed):
        del project.renamed[names]


def _settle(sites: list[NameSwap], check: Callable[[], bool], failed: set[FormEdit]) -> bool:
    """Run a check, and put its outcome on each site's edit."""
    try:
        # Languages differ on which of the two declarations such a use means.
        if any(new.is_shadowed and not old.is_shadowed for old, new, _ in sites):
            raise UnshownError(f"`{sites[0].new.name}` already means something else here")
        published = check()
    except UnshownError as error:
        for site in sites:
            site.edit.label = Label(None, str(error))
            failed.add(site.edit)
        return False
    outcome = "is published, so others may use it" if published else "is renamed everywhere"
    for old, new, edit in sites:
        if edit not in failed:  # a format string is excused only if all of its names are
            edit.label = Label("rename", f"`{old.name}`, now `{new.name}`, {outcome}", published)
    return True

"""Branches that `skip_branches` exempts. Work that is only on those does not count as published."""

import os

from git_grip.files import read_text, write_whole
from git_grip.git.repository import Repository

# Work that has reached one of these has nowhere further to go.
_TRUNKS = ("HEAD", "main", "master", "trunk")


def is_exempt(globs: tuple[str, ...], branch: str) -> bool:
    from fnmatch import fnmatchcase

    return bool(branch) and any(fnmatchcase(branch, g.removeprefix("refs/heads/")) for g in globs)


def remember_exempt(repo: Repository, branches: list[str]) -> None:
    """So that their work stays owed even if the setting goes."""
    write_whole(_path(repo), "\n".join(sorted({*_remembered(repo), *branches})).encode())


def published_refs(repo: Repository) -> list[str]:
    """The revision arguments for every remote branch that is not exempt."""
    globs = (*repo.skip_branches, *_remembered(repo))
    listing = globs and repo.ask("for-each-ref", "--format=%(refname:lstrip=2)", "refs/remotes")
    branches = {ref: ref.partition("/")[2] for ref in (listing or "").split()}
    exempt = [ref for ref, name in branches.items() if is_exempt(globs, name)]
    return [*(f"--exclude={ref}" for ref in exempt if branches[ref] not in _TRUNKS), "--remotes"]


def _remembered(repo: Repository) -> list[str]:
    return (read_text(_path(repo)) or "").split()


def _path(repo: Repository) -> str:
    return os.path.join(repo.common_dir, "grip", "exempt-branches")

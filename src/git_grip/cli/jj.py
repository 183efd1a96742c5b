"""Jujutsu, which pushes without git's hooks."""

from pathlib import Path

from git_grip.errors import GripError
from git_grip.git.repository import NotARepositoryError, Repository

_NO_HOOKS = "This is a jj repository, and `jj git push` runs no git hooks, so it gets no quiz."
_WAY = "Push with `git push REMOTE BOOKMARK` instead."


def jj_warning(repo: Repository) -> str | None:
    return f"{_NO_HOOKS} {_WAY}" if Path(repo.folder, ".jj").is_dir() else None


def open_repository() -> Repository:
    """The one here, or a word on jj if jj hides it from git."""
    try:
        return Repository.open()
    except NotARepositoryError:
        if not any((folder / ".jj").is_dir() for folder in (Path.cwd(), *Path.cwd().parents)):
            raise
    raise GripError(f"{_NO_HOOKS} Run `jj git colocation enable`, then `grip init`. {_WAY}")

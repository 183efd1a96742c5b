"""Reading listed files as the settings say: not the excluded ones, and the riskiest first."""

from collections.abc import Sequence

from git_grip.analysis.paths import is_lock, reading_order
from git_grip.config.paths import is_excluded
from git_grip.config.settings import DEFAULT_EXCLUDE, Config
from git_grip.diff import FileDiff
from git_grip.git.diffs import read_files
from git_grip.git.repository import Repository
from git_grip.git.sources import GitSources


def read_listed(
    repo: Repository, listed: Sequence[FileDiff], config: Config
) -> tuple[FileDiff, ...]:
    marked = [f._replace(content="excluded") if _is_excluded(config, f) else f for f in listed]
    files = read_files(repo, marked, reading_order)
    return tuple(_moved_sources(repo, f) if f.hunks and is_lock(f) else f for f in files)


def _is_excluded(config: Config, file: FileDiff) -> bool:
    """Renaming a file does not exclude it, and only the user can keep a lock file unchecked."""
    if not (is_excluded(config, file.path) and is_excluded(config, file.old_path)):
        return False
    if config.exclude == DEFAULT_EXCLUDE and is_lock(file):
        return is_excluded(config._replace(exclude=()), file.path)
    return True


def _moved_sources(repo: Repository, lock: FileDiff) -> FileDiff:
    """The rest of a lock file is dropped here, so that it is never recorded or sent."""
    from git_grip.analysis.chores.locks import moved_sources

    hunks = moved_sources(lock, GitSources(repo))
    return lock._replace(hunks=hunks, content="text" if hunks else "excluded")

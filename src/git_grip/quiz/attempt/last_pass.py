"""The gate's answer for the commits that passed last, kept while the settings are the same.

The push that follows a pass is the commonest run of the hook, and parsing settings and opening the
database would be half of its time. Any doubt falls through to the gate.
"""

import os
from zlib import crc32

from git_grip import __version__
from git_grip.files import cannot_write, config_paths, write_whole
from git_grip.git.repository import Repository


def covers(repo: Repository, commits: list[str]) -> bool:
    try:
        with open(_path(repo), "rb") as file:
            return file.read() == _content(repo, commits)
    except OSError:
        return False


def keep(repo: Repository, commits: list[str]) -> None:
    """For commits that the gate has just found passed, with no expiry and nothing left to do."""
    write_whole(_path(repo), _content(repo, commits))


def forget(repo: Repository) -> None:
    try:
        if os.path.exists(_path(repo)):
            os.unlink(_path(repo))
    except OSError as error:
        raise cannot_write(_path(repo), error.strerror) from error


def _content(repo: Repository, commits: list[str]) -> bytes:
    variables = sorted(item for item in os.environ.items() if item[0].startswith("GRIP_"))
    settings = [__version__, variables, *map(raw, config_paths(repo.work_tree))]
    return " ".join([str(crc32(ascii(settings).encode())), *sorted(commits)]).encode()


def raw(path: str) -> bytes:
    if not os.path.isfile(path):
        return b""
    with open(path, "rb") as file:
        return file.read()


def _path(repo: Repository) -> str:
    return os.path.join(repo.common_dir, "grip", "last-pass")

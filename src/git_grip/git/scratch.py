"""Repositories that grip makes for its demo and its harness, and the commits of a real one."""

import os
import subprocess
from collections.abc import Mapping
from pathlib import Path

from git_grip.errors import GitError
from git_grip.git.process import APART, complete
from git_grip.git.repository import Repository


def new_repository(folder: Path, *options: str) -> Repository:
    """On the branch `main`, with no hooks from a template."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    command = ["git", "init", "--quiet", "--template=", "--initial-branch=main", *options]
    code, _, said = complete([*command, str(folder)], environment)
    if code:
        raise GitError(f"Cannot make a repository: {said.decode(errors='replace').strip()}")
    return Repository.open(folder)


def push_aloud(repo: Repository, with_terminal: bool) -> None:
    """Let the person see git's own output."""
    command, apart = ["git", "-C", repo.folder, "push"], {} if with_terminal else APART
    subprocess.call(command, env=repo.environment, stderr=1, **apart)


def scratch_repository(
    folder: Path, before: Mapping[str, bytes], after: Mapping[str, bytes], message: str
) -> Repository:
    """A new bare repository in which `HEAD^` holds `before` and `HEAD` holds `after`."""
    repo = new_repository(folder, "--bare")
    repo.run("fast-import", "--quiet", stdin=_commit(before, "Start") + _commit(after, message))
    return repo


def latest_commits(repo: Repository, number: int) -> list[str]:
    """Newest first, without merges or first commits, which are nobody's own change."""
    listed = repo.ask("rev-list", "--min-parents=1", "--max-parents=1", f"-n{number}", "HEAD", "--")
    return (listed or "").split()


def _commit(tree: Mapping[str, bytes], message: str) -> bytes:
    # A fixed author and date give the same commit ids on every run.
    parts = [b"commit refs/heads/main\ncommitter grip <grip@example.com> 0 +0000\n"]
    parts += [_data(message.encode(errors="replace")), b"deleteall\n"]
    for path, content in tree.items():
        quoted = b"".join(b"\\%03o" % byte for byte in os.fsencode(path))
        parts += [b'M 100644 inline "%s"\n' % quoted, _data(content)]
    return b"".join(parts)


def _data(content: bytes) -> bytes:
    return b"data %d\n%s\n" % (len(content), content)

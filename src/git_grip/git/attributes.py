"""Reading diffs under one commit's .gitattributes, whatever is checked out."""

import os
import tempfile
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from git_grip.git.repository import Repository


@contextmanager
def with_attributes_of(repo: Repository, commit: str) -> Iterator[Repository]:
    """Given an empty work tree, git takes attributes from the index. Git 2.40 has --attr-source."""
    with tempfile.TemporaryDirectory() as folder:
        places = {
            "GIT_DIR": repo.git_dir,
            "GIT_WORK_TREE": folder,
            "GIT_INDEX_FILE": os.path.join(folder, ".index"),
        }
        view = Repository(folder, repo.environment | places)
        view.run("-c", "core.splitIndex=false", "-c", "core.fsmonitor=false", "read-tree", commit)
        yield view


def turned_on(
    repo: Repository, commit: str, paths: Collection[str], names: Sequence[str]
) -> set[tuple[str, str]]:
    """Each path and name for which the commit sets the attribute, or gives it the value true."""
    request = os.fsencode("".join(f"{path}\0" for path in paths))
    with with_attributes_of(repo, commit) as view:
        reply = view.run("check-attr", "--cached", "-z", "--stdin", *names, stdin=request)
    fields = os.fsdecode(reply).split("\0")
    rows = zip(fields[::3], fields[1::3], fields[2::3], strict=False)
    return {(path, name) for path, name, value in rows if value in ("set", "true")}

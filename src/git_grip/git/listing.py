"""Which files differ between two revisions, without reading any of them."""

import os
import sys

from git_grip.diff import INDEX, Content, FileDiff, Status
from git_grip.errors import GitError
from git_grip.git.patch import blob_id
from git_grip.git.repository import Repository

_STATUS: dict[str, Status] = {"A": "added", "D": "deleted", "R": "renamed"}
_CONTENT: dict[str, Content] = {"120000": "symlink", "160000": "submodule"}


def comparison(old: str, new: str, *options: str) -> tuple[str, ...]:
    """The plumbing command that compares the two, whatever the user's diff settings."""
    common = ("-M", "-l1000", "-O/dev/null", "--ignore-submodules=none", *options)
    if new == INDEX:
        return ("diff-index", "--cached", "--ita-invisible-in-index", *common, old)
    return ("diff-tree", "-r", *common, old, new)


def list_files(repo: Repository, old: str, new: str) -> list[FileDiff]:
    """Regular files come back as "unread"."""
    try:
        raw = repo.read(*comparison(old, new, "--raw", "-z"))
    except GitError:
        # Finding inexact renames needs blobs, which a partial clone may lack.
        raw = repo.run(*comparison(old, new, "--raw", "-z", "-M100%"))
    fields = iter(os.fsdecode(raw).split("\0")[:-1])
    files = []
    for header in fields:
        old_mode, new_mode, old_blob, new_blob, letters = header[1:].split()
        old_mode, new_mode = sys.intern(old_mode), sys.intern(new_mode)  # for huge listings
        old_path = next(fields)
        status = _STATUS.get(letters[0], "modified")
        path = next(fields) if status == "renamed" else old_path
        content = _CONTENT.get(old_mode if status == "deleted" else new_mode, "unread")
        blobs = blob_id(old_blob), blob_id(new_blob)
        if letters != "U":
            files.append(
                FileDiff(path, old_path, status, content, *blobs, old_mode, new_mode, old, new)
            )
    return files

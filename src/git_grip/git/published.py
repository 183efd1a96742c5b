"""Changes that a remote's other branches already hold, as a squash merge of one of them does."""

import os
from collections import defaultdict
from collections.abc import Sequence

from git_grip.diff import INDEX, FileDiff
from git_grip.git.branches import published_refs
from git_grip.git.patch import blob_id
from git_grip.git.repository import Repository

_MAX_PATHS = 200
_MAX_BYTES = 1_000_000
_LOG = (
    *("-c", "log.showSignature=false", "-c", "log.follow=false", "log", "--since=6.months"),
    *("--max-count=300", "--source", "--format=%S", "--raw", "--no-renames", "--no-abbrev"),
    *("--no-color", "-z"),
)


def made_on_a_remote(repo: Repository, files: Sequence[FileDiff]) -> list[FileDiff]:
    """The files that other commits of one remote branch change in just the same way."""
    if not 0 < len(files) <= _MAX_PATHS:
        return []
    own = {revision for file in files for revision in (file.old_revision, file.new_revision)} - {
        INDEX
    }
    revisions = (*published_refs(repo), "--not", *own)
    log, _ = repo.head(*_LOG, *revisions, "--", *{file.path for file in files}, limit=_MAX_BYTES)
    edits: defaultdict[str, defaultdict[str, list[tuple[str, str]]]]
    edits = defaultdict(lambda: defaultdict(list))
    fields, branch = iter(os.fsdecode(log).split("\0")[:-1]), ""
    for field in fields:
        if field.lstrip("\n").startswith(":"):
            _, _, old, new, _ = field.split()
            edits[next(fields, "")][branch].append((blob_id(old), blob_id(new)))
        else:
            branch = field
    return [file for file in files if any(_makes(file, run) for run in edits[file.path].values())]


def _makes(file: FileDiff, newest_first: list[tuple[str, str]]) -> bool:
    ends = [index for index, (_, new) in enumerate(newest_first) if new == file.new_blob]
    return bool(ends) and any(old == file.old_blob for old, _ in newest_first[ends[0] :])

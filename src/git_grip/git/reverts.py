"""Finding the files in which a change exactly undoes commits that are already published."""

import os
import re
from collections.abc import Sequence
from typing import NamedTuple

from git_grip.diff import FileDiff
from git_grip.git.listing import list_files
from git_grip.git.repository import Repository

_RECENT = 30  # commits that are tried even though no message names them
_MOST_TRIED = 10
_MOST_MERGES = 50
_LOG_BYTES = 200_000
_LOG = ("-c", "log.showSignature=false", "-c", "log.follow=false", "log", "--no-color")


class _Entry(NamedTuple):
    mode: str = "000000"
    blob: str = ""


_Steps = dict[str, tuple[_Entry, _Entry]]  # each path, before and after


def reverted_paths(repo: Repository, files: Sequence[FileDiff]) -> dict[str, str]:
    """Each such path, with the commit. The files are those of one pair of revisions."""
    base = files[0].old_revision
    named = _named_in_messages(repo, base, files[0].new_revision)
    for commits in filter(None, [named, *([commit] for commit in _recent(repo, files[0]))]):
        published = [commit for commit in commits if _is_published(repo, commit, base)]
        undone = _undone(repo, published, _steps(files))
        if undone and not any(_is_a_revert(repo, commit) for commit in published):
            return undone
    return {}


def _named_in_messages(repo: Repository, base: str, tip: str) -> list[str]:
    """In the order in which they were reverted."""
    if not tip:
        return []
    log, _ = repo.head(*_LOG, "--reverse", "--format=%B", tip, f"^{base}", "--", limit=_LOG_BYTES)
    named = re.findall(r"This reverts commit ([0-9a-f]{7,64})\b", log.decode(errors="replace"))
    return named[:_MOST_TRIED]


def _recent(repo: Repository, file: FileDiff) -> list[str]:
    """The latest commits that did to this file the opposite of what the change does."""
    base = file.old_revision
    log, _ = repo.head(
        *(*_LOG, "--first-parent", "-m", "--raw", "--no-abbrev", "--no-renames", "--format=%H"),
        *("--ignore-missing", base, f"^{base}~{_RECENT}", "--", file.old_path),
        limit=_LOG_BYTES,
    )
    restored = file.new_blob if file.path == file.old_path else ""
    opposite = rf"(?m)^(\w+)\n+:\d+ \d+ {restored or '0+'} {file.old_blob or '0+'} "
    return re.findall(opposite, log.decode(errors="replace"))[:_MOST_TRIED]


def _is_published(repo: Repository, commit: str, base: str) -> bool:
    """Whether the base holds it, a remote does too, and it has a parent to go back to."""
    outside = (repo.ask("rev-list", "-1", commit, "--not", held) for held in (base, "--remotes"))
    return all(found == "" for found in outside) and repo.commit_id(f"{commit}^") is not None


def _is_a_revert(repo: Repository, commit: str) -> bool:
    """To undo one is new work: a push that held both a change and its revert had no quiz."""
    files = list_files(repo, f"{commit}^", commit)
    return bool(
        _named_in_messages(repo, f"{commit}^", commit) or (files and _recent(repo, files[0]))
    )


def _undone(repo: Repository, commits: list[str], steps: _Steps) -> dict[str, str]:
    """Revert the commits in turn. It counts only if every file of theirs ends as in `steps`."""
    state = {path: before for path, (before, _) in steps.items()}
    undone, merges = {}, 0
    for commit in commits:
        for path, (was, became) in _steps(list_files(repo, f"{commit}^", commit)).items():
            merges += state.get(path) != became
            if path not in state or merges > _MOST_MERGES:
                return {}
            state[path] = was if state[path] == became else _merged(repo, state[path], became, was)
            undone[path] = commit
    return undone if all(state[path] == steps[path][1] for path in undone) else {}


def _merged(repo: Repository, ours: _Entry, base: _Entry, theirs: _Entry) -> _Entry:
    """What `git revert` makes of a file that has changed since; on a conflict, no real entry."""
    import tempfile

    contents = [repo.head("cat-file", "blob", entry.blob)[0] for entry in (ours, base, theirs)]
    with tempfile.TemporaryDirectory() as folder:
        paths = [os.path.join(folder, name) for name in ("ours", "base", "theirs")]
        for path, content in zip(paths, contents, strict=True):
            with open(path, "wb") as file:
                file.write(content)
        if not all(contents) or repo.ask("merge-file", "--quiet", *paths) is None:
            return _Entry("conflict")
        blob = repo.ask("hash-object", "--no-filters", paths[0]) or ""
    return _Entry(ours.mode if base.mode == theirs.mode else theirs.mode, blob)


def _steps(files: Sequence[FileDiff]) -> _Steps:
    """A rename is a deletion and an addition."""
    before = {f.old_path: _Entry(f.old_mode, f.old_blob) for f in files if f.old_blob}
    after = {f.path: _Entry(f.new_mode, f.new_blob) for f in files if f.new_blob}
    return {p: (before.get(p, _Entry()), after.get(p, _Entry())) for p in {*before, *after}}

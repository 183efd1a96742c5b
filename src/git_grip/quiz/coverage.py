"""Which lines of a diff are vouched for: by a pass, or by being someone's published work."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import partial

from git_grip.config.paths import pass_mark
from git_grip.diff import FileDiff
from git_grip.git.authorship import copied_from
from git_grip.git.commits import Commit
from git_grip.git.diffs import read_diff
from git_grip.git.sources import GitSources
from git_grip.quiz import fingerprint
from git_grip.quiz.fingerprint import Owed
from git_grip.quiz.workspace import Workspace
from git_grip.store import passes

_PASSES_TO_FOLLOW = 20
_MAX_ORIGINALS = 50
_MAX_RENAME_CHECKS = 50

Known = defaultdict[str, set[bytes]]


def owed_in(file: FileDiff, known: Mapping[str, set[bytes]]) -> Owed:
    return fingerprint.owed(file, known.get(file.path, set()) | known.get(file.old_path, set()))


def vouched_for(workspace: Workspace, files: Sequence[FileDiff], own: Sequence[Commit]) -> Known:
    """Tokens by path. The dearer sources are only tried while something is still owed."""
    paths = {path: file.path for file in files for path in (file.old_path, file.path)}
    known = _passed(workspace, paths)
    if remaining := [file for file in files if _is_owed(file, known)]:
        _follow_renames(workspace, remaining, set(paths), known)
    if own and any(_is_owed(file, known) for file in remaining):
        for file in _original_files(workspace, own):
            known[file.path] |= fingerprint.split(fingerprint.tokens(file))
    return known


def _is_owed(file: FileDiff, known: Known) -> bool:
    if file.hunks and not known.get(file.path) and not known.get(file.old_path):
        return True
    return any(owed_in(file, known))


def _passed(workspace: Workspace, paths: Mapping[str, str]) -> Known:
    """`paths` gives each one's present name, whose pass mark applies."""
    known: Known = defaultdict(set)
    with workspace.despite_store_errors():
        rows = passes.passed_files(workspace.database, list(paths), workspace.terms)
        for path, score, _, tokens in rows:
            if score >= pass_mark(workspace.config, paths[path]):
                known[path] |= fingerprint.split(tokens)
    return known


def _follow_renames(
    workspace: Workspace, files: list[FileDiff], paths: set[str], known: Known
) -> None:
    """A pass follows its lines to another path, but only if its own path is gone."""
    elsewhere: set[str] = set()
    with workspace.despite_store_errors():
        recent = passes.recently_passed_paths(
            workspace.database, workspace.terms, _PASSES_TO_FOLLOW
        )
        elsewhere = set(recent) - paths
    if not elsewhere:
        return
    strictest = max((file.path for file in files), key=partial(pass_mark, workspace.config))
    passed = _passed(workspace, dict.fromkeys(elsewhere, strictest))
    sources = GitSources(workspace.repo)
    for file in files[:_MAX_RENAME_CHECKS]:
        own_tokens = fingerprint.split(fingerprint.tokens(file))
        for path, tokens in passed.items():
            mostly_same = len(tokens & own_tokens) * 2 > min(len(tokens), len(own_tokens))
            if mostly_same and path not in sources.paths(file.new_revision):
                known[file.path] |= tokens


def _original_files(workspace: Workspace, own: Sequence[Commit]) -> tuple[FileDiff, ...]:
    """The changes that these commits are copies of: published ones, or a teammate's anywhere."""
    repo = workspace.repo
    twins = copied_from(repo, own)
    spans = list(dict.fromkeys((twin.parents[0], twin.id) for twin in twins if twin.parents))
    return read_diff(repo, spans[:_MAX_ORIGINALS], "").files

"""The repository's settings that a piece of work changes."""

import io
from contextlib import redirect_stderr
from typing import Any

from git_grip.config.load import parse_settings
from git_grip.errors import ConfigError, GitError
from git_grip.files import PROJECT_FILE, REPOSITORY_FILE, decode, read_text
from git_grip.git.outgoing import Work
from git_grip.git.repository import Repository

_NAMES = (PROJECT_FILE, REPOSITORY_FILE)  # weakest first
Settings = dict[str, Any]


def values_before(repo: Repository, work: Work) -> list[Settings]:
    """For each span that changes settings, what they were; None for one that was not set.

    A value that the user has edited since, and not committed, is theirs and is left out.
    """
    spans = (*work.spans, *work.left_out)
    if not repo.work_tree or not spans:
        return []
    files = _files_at(repo, list({"HEAD", *(end for span in spans for end in span[:2])}))
    changing = [span for span in spans if files[span.old] != files[span.new]]
    if not changing:
        return []
    committed = _settings(files["HEAD"]) or {}
    on_disk = [(read_text(f"{repo.work_tree}/{name}") or "").encode() for name in _NAMES]
    current = _settings(on_disk) or {}
    found = []
    for span in changing:
        before, after = _settings(files[span.old]), _settings(files[span.new]) or {}
        if before is None and span.commits:  # the base of a merge holds its conflict markers
            parent = f"{span.commits[-1]}^"
            before = _settings(_files_at(repo, [parent])[parent])
        before = before or {}
        changed = [key for key in before | after if before.get(key) != after.get(key)]
        keys = [key for key in changed if current.get(key) in (after.get(key), committed.get(key))]
        if keys:
            found.append({key: before.get(key) for key in keys})
    return found


def _settings(contents: list[bytes]) -> Settings | None:
    """None if they are not valid."""
    settings: Settings = {}
    try:
        with redirect_stderr(io.StringIO()):  # unknown keys were reported when they were loaded
            for name, content in zip(_NAMES, contents, strict=True):
                settings |= parse_settings(decode(content, name), name)
    except ConfigError:
        return None
    return settings


def _files_at(repo: Repository, revisions: list[str]) -> dict[str, list[bytes]]:
    contents = iter(_read(repo, [f"{rev}:{name}" for rev in revisions for name in _NAMES]))
    return {revision: [next(contents) for _ in _NAMES] for revision in revisions}


def _read(repo: Repository, names: list[str]) -> list[bytes]:
    """A file that is not there is empty."""
    request = "".join(f"{name}\n" for name in names).encode()
    try:
        reply = io.BytesIO(repo.read("cat-file", "--batch", "--follow-symlinks", stdin=request))
    except GitError:  # a partial clone gives up at the first blob that it lacks
        return [_read(repo, [name])[0] for name in names] if len(names) > 1 else [b""]
    contents = []
    for _ in names:
        header = reply.readline().split()
        content = reply.read(int(header[-1]) + 1)[:-1] if header[-1].isdigit() else b""
        contents.append(content if header[1] == b"blob" else b"")
    return contents

"""Reading the content of listed files, within fixed limits."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import nullcontext

from git_grip.diff import HEADING_WORDS, INDEX, Diff, FileDiff, Hunk, is_notebook
from git_grip.git.listing import comparison, list_files
from git_grip.git.patch import Sections, parse_patch
from git_grip.git.repository import Repository
from git_grip.git.sources import MAX_FILE_BYTES, blob_sizes, read_blobs

MAX_FILES = 500
MAX_TOTAL_BYTES = 12_000_000
_MAX_PEEKS = 40
_PEEK_BYTES = 8000  # as far as git looks for a NUL
_PATHS_PER_CALL = 250
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
# Only for files that the limits leave no time to open.
_BINARY_SUFFIXES = (
    *(".png", ".jpg", ".jpeg", ".gif", ".webp", ".ico", ".pdf", ".zip", ".gz", ".jar"),
    *(".woff", ".woff2", ".ttf", ".otf", ".mp3", ".mp4", ".wav", ".ogg"),
)
_SETTINGS = (
    *("-c", "core.quotepath=true", "-c", "diff.suppressBlankEmpty=false"),
    *("-c", "core.bigFileThreshold=512m", "-c", "core.attributesFile=/dev/null"),
    *("-c", f"diff.default.xfuncname=^([A-Za-z_$].*|[ \t]+({'|'.join(HEADING_WORDS)}) .*)$"),
)
_PATCH_OPTIONS = (
    *("-p", "-U3", "--full-index", "--no-color", "--no-ext-diff", "--no-textconv"),
    *("--diff-algorithm=histogram", "--indent-heuristic", "--inter-hunk-context=0"),
    "--submodule=short",
)


def read_diff(repo: Repository, spans: Iterable[tuple[str, str]], description: str) -> Diff:
    """List and read the changes between each pair of revisions."""
    listed = [file for old, new in spans for file in list_files(repo, old, new)]
    return Diff(description, read_files(repo, listed))


def read_files(
    repo: Repository, listed: Sequence[FileDiff], priority: Callable[[str], float] = lambda _: 0
) -> tuple[FileDiff, ...]:
    """Give "unread" files their hunks. If not all fit, those of highest priority are read."""
    wanted = [f for f in listed if f.content == "unread" and f.old_blob != f.new_blob]
    if len(wanted) > 1:
        wanted.sort(key=lambda file: -priority(file.path))
    notebooks = _read_notebooks(repo, list(filter(_has_cells, wanted[:MAX_FILES])))
    chosen, oversized = _within_limits(repo, [f for f in wanted[:MAX_FILES] if not _has_cells(f)])
    sections = _read_sections(repo, chosen)
    called_binary = [file for file in chosen if sections.get(_key(file), ()) is None]
    with_nul = _blobs_with_nul(repo, called_binary)
    binary = {_key(file): _is_binary(repo, file) for file in oversized[:_MAX_PEEKS]}

    def filled(file: FileDiff) -> FileDiff:
        if file.content != "unread":
            return file
        if file.old_blob == file.new_blob:
            return file._replace(content="text")
        if _has_cells(file):
            return notebooks.get(file, file)
        if _key(file) not in sections:
            is_binary = binary.get(_key(file), file.path.lower().endswith(_BINARY_SUFFIXES))
            return file._replace(content="binary") if is_binary else file
        hunks = sections[_key(file)]
        if hunks is None:
            sides = [with_nul[blob] for blob in _key(file) if blob in with_nul]
            if not any(sides):  # so it is an attribute that makes git call it binary
                return file._replace(content="hidden")
            # On every side that it has, or one NUL byte would hide a change to source code.
            return file._replace(content="binary") if all(sides) else file
        return _with_hunks(file, hunks)

    return reveal(repo, tuple(map(filled, listed)))


def reveal(repo: Repository, files: Sequence[FileDiff], base: str = "") -> tuple[FileDiff, ...]:
    """Read the text that is hidden only by an attribute that it has gained since `base`.

    With no `base`, that is since each file's old revision.
    """
    by_span = defaultdict(list)
    for file in files:
        if file.content == "hidden":
            by_span[base or file.old_revision, file.new_revision].append(file)
    newly_hidden = []
    for (old, new), group in by_span.items():
        before = _diff_attributes(repo, old, [file.old_path for file in group])
        after = _diff_attributes(repo, new, [file.path for file in group])
        newly_hidden += [f for f, was, now in zip(group, before, after, strict=True) if was != now]
    sections = _read_sections(repo, newly_hidden, "--text")
    read = {id(file): _with_hunks(file, sections.get(_key(file))) for file in newly_hidden}
    read |= {id(file): _with_cells(repo, file) for file in newly_hidden if _has_cells(file)}
    return tuple(read.get(id(file), file) for file in files)


def _has_cells(file: FileDiff) -> bool:
    return is_notebook(file.path) or is_notebook(file.old_path)


def _read_notebooks(repo: Repository, files: list[FileDiff]) -> dict[FileDiff, FileDiff]:
    """Git is not asked for their patches, which their outputs would fill."""
    if not files:
        return {}
    request = b"".join(os.fsencode(file.path) + b"\0" for file in files)
    settings = repo.read("check-attr", "--stdin", "-z", "diff", stdin=request).split(b"\0")[2::3]
    return {
        file: file._replace(content="hidden") if setting == b"unset" else _with_cells(repo, file)
        for file, setting in zip(files, settings, strict=True)
    }


def _with_cells(repo: Repository, file: FileDiff) -> FileDiff:
    from git_grip.git.notebooks import read_change

    return read_change(repo, file)


def _key(file: FileDiff) -> tuple[str, str]:
    # Git shows a link that became a file as a deletion and an addition.
    return file.old_blob if file.old_mode.startswith("10") else "", file.new_blob


def _within_limits(
    repo: Repository, files: list[FileDiff]
) -> tuple[list[FileDiff], list[FileDiff]]:
    """Split off the files to read, and those that are too large by themselves."""
    sizes = blob_sizes(repo, {blob for file in files for blob in _key(file) if blob}) | {"": 0}
    chosen, oversized = [], []
    room = MAX_TOTAL_BYTES
    for file in files:
        if any(blob not in sizes for blob in _key(file)):
            continue
        sides = [sizes[blob] for blob in _key(file)]
        if max(sides) > MAX_FILE_BYTES:
            oversized.append(file)
        elif sum(sides) <= room:
            room -= sum(sides)
            chosen.append(file)
    return chosen, oversized


def _read_sections(repo: Repository, files: list[FileDiff], *options: str) -> Sections:
    by_span = defaultdict(list)
    for file in files:
        by_span[file.old_revision, file.new_revision].append(file)
    patches = []
    for (old, new), group in by_span.items():
        for start in range(0, len(group), _PATHS_PER_CALL):
            batch = group[start : start + _PATHS_PER_CALL]
            paths = {path for file in batch for path in (file.old_path, file.path)}
            command = (*_SETTINGS, *comparison(old, new, *_PATCH_OPTIONS, *options), "--", *paths)
            # A path that became a folder brings in all that is under it, hence the cap.
            patch, code = repo.head(*command, limit=2 * MAX_TOTAL_BYTES)
            patches.append(patch if code == 0 else patch.rpartition(b"\ndiff --git ")[0] + b"\n")
    return parse_patch(b"".join(patches))


def _is_binary(repo: Repository, file: FileDiff) -> bool:
    """For a file too large to read."""
    streamed = ("-c", "core.bigFileThreshold=1m", "cat-file", "blob")
    starts = (repo.head(*streamed, blob, limit=_PEEK_BYTES)[0] for blob in _key(file) if blob)
    return all(b"\0" in start for start in starts if start and not start.startswith(_LFS_POINTER))


def _blobs_with_nul(repo: Repository, files: list[FileDiff]) -> dict[str, bool]:
    """Whether each side has one. Empty sides and LFS pointers say nothing, and are left out."""
    contents = read_blobs(repo, {blob for file in files for blob in _key(file) if blob})
    return {
        blob: b"\0" in content[:_PEEK_BYTES]
        for blob, content in contents.items()
        if content and not content.startswith(_LFS_POINTER)
    }


def _diff_attributes(repo: Repository, revision: str, paths: list[str]) -> list[bytes]:
    from git_grip.git.attributes import with_attributes_of

    request = b"".join(os.fsencode(path) + b"\0" for path in paths)
    with nullcontext(repo) if revision == INDEX else with_attributes_of(repo, revision) as view:
        reply = view.read("check-attr", "--cached", "--stdin", "-z", "diff", stdin=request)
    return reply.split(b"\0")[2::3]


def _with_hunks(file: FileDiff, hunks: tuple[Hunk, ...] | None) -> FileDiff:
    if hunks is None:
        return file._replace(content="unread")
    gone = "+" if file.status == "deleted" else "-"
    lines = [line for hunk in hunks[:1] for line in hunk.lines[:8] if line.sign != gone]
    if len(lines) == 3 and lines[0].raw.startswith(_LFS_POINTER):
        return file._replace(content="lfs")
    return file._replace(content="text", hunks=hunks)

"""Files that are judged as a whole, without comparing their lines."""

import re
from collections.abc import Sequence

from git_grip.analysis.chores.texts import chore_of
from git_grip.analysis.labels import Label
from git_grip.analysis.paths import is_lock
from git_grip.analysis.provenance import marked_files
from git_grip.diff import FileDiff, Sources

LOCK = Label("lock", "a lock file")
# Whatever the file holds might matter, so a quiz is owed on it all the same.
UNKNOWN = Label("unread", "too large, not text or missing from this clone", asked=True)
_NOT_TEXT = {
    "excluded": Label("excluded", "it matches an exclude pattern"),
    "binary": Label("binary", "a binary file"),
    "lfs": Label("binary", "a Git LFS file"),
    "hidden": Label("excluded", "its diff is switched off in .gitattributes"),
    "symlink": Label("metadata", "a symbolic link"),
    "submodule": Label("metadata", "a submodule"),
}
_NUL = Label("unread", "it holds NUL bytes, as UTF-16 text and binary files do")
_BINARY_FORMAT = (
    r"(?i)\.(a?png|jpe?g|gif|webp|avif|bmp|tiff?|ico|icns|psd|pdf|(doc|xls|ppt)x?|od[tsp]"
    r"|zip|t?gz|bz2|xz|zst|7z|tar|jar|whl|woff2?|[ot]tf|eot|mp[34]|wav|ogg|flac|webm|mov"
    r"|mo|bin|dat|db|sqlite3?|parquet|np[yz]|onnx|wasm|exe|dll|so|dylib|[ao]|class|pyc)$"
)


def judge_files(files: Sequence[FileDiff], sources: Sources) -> list[Label | None]:
    """A label for each file; None if its lines have to be looked at."""
    marks = marked_files(files, sources)
    return [marks.get(file.path) or _by_content(file) for file in files]


def _by_content(file: FileDiff) -> Label | None:
    if file.content == "text":
        return None
    if file.content == "unread":
        known = LOCK if is_lock(file) else chore_of(file)
        return Label("unread", f"{known.reason}, past the size limits") if known else UNKNOWN
    if file.content == "excluded" and is_lock(file):
        return LOCK
    if file.content == "binary" and not re.search(_BINARY_FORMAT, file.path):
        return _NUL
    return _NOT_TEXT[file.content]

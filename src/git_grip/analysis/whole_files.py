"""Files that are judged as a whole, without comparing their lines.

That nobody here wrote a file is known only by evidence that was there before the change.
"""

import re
from collections import defaultdict
from collections.abc import Sequence

from git_grip.analysis.chores.texts import chore_of
from git_grip.analysis.compare.edits import Label
from git_grip.analysis.paths import is_lock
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
GENERATED = Label("generated", "its header says that it is generated")
_ATTRIBUTES = {
    "linguist-generated": Label("generated", ".gitattributes marks it as generated"),
    "linguist-vendored": Label("vendored", ".gitattributes marks it as vendored"),
}
_VENDORED = Label("vendored", "a package manager's copy of someone else's code")
# The record that a package manager rewrites when it updates the folder in the first group.
_RECORDS = (
    r"(.*/vendor/)(?:modules\.txt|composer/installed\.json)",
    r"(.*/_?vendor/)vendor\.txt",
    r"(.*/)\.cargo-checksum\.json",
    r"(.*/Pods/)Manifest\.lock",
    r"(.*/node_modules/)\.(?:package-lock\.json|yarn-integrity|modules\.yaml)",
    r"(.*/node_modules/(?:@[^/]+/)?[^/]+/)package\.json",
)
_RECORD = "|".join(_RECORDS)
_OPENING_COMMENTS = (
    r"(?s)(\s+|<\?(php|xml[^>]*>)|(#|//|--|;)[^\n]*|/\*.*?(\*/|\Z)|<!--.*?(-->|\Z)"
    r'|""".*?("""|\Z))*'
)
_STAMP = r"(?m)^\W*(@generated(\W*$| (by|from|Signed|automatically))|<auto-?generated)"
_GENERATED_FILE = (
    r"(?im)(^\W*code |\b(this|the) (file|code|module) (is|was|has been) )"
    r"((auto(matically)?|machine)[- ]?generated\b|generated (by|from|with|using|automatically)\b)"
    r"|^\W*(auto(matically)?[- ]?)?generated( (code|file))?( by\b| from \S+[./]\w| ?[-.,:;!]|\W*$)"
)
# It must be the file that is to be left alone, not "their length" or "without asking".
_HANDS_OFF = (
    r"(?im)\b(do not|don't|never) (edit|modify|change)( or \w+)?"
    r"( (it|this|th(is|e) (file|code|class)))?( (manually|directly|by hand))?( ?[^\w ]| *$)"
    r"|instead of editing|(will|may) be (overwritten|lost)"
)
_HEADER_BYTES = 2500


def judge_files(files: Sequence[FileDiff], sources: Sources) -> list[Label | None]:
    """A label for each file; None if its lines have to be looked at."""
    marks = _marked(files, sources)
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


def _marked(files: Sequence[FileDiff], sources: Sources) -> dict[str, Label]:
    """By path, what package managers and the attributes of the old side say."""
    marks = dict.fromkeys(_managed(files), _VENDORED)
    by_revision = defaultdict(list)
    for file in files:
        by_revision[file.old_revision].append(file)
    for revision, group in by_revision.items():
        paths = {path for file in group for path in (file.old_path, file.path)}
        marked = sources.attributes(revision, paths, tuple(_ATTRIBUTES))
        marks |= {
            file.path: label
            for name, label in _ATTRIBUTES.items()
            for file in (group if marked else ())
            if (file.old_path, name) in marked and (file.path, name) in marked
        }
    return marks


def has_generator_header(source: bytes) -> bool:
    """Whether the comments that open the file say that a tool wrote it, and to leave it alone."""
    start = source[:_HEADER_BYTES].decode("utf-8-sig", errors="replace")
    comments = re.match(_OPENING_COMMENTS, start) if "generated" in start.lower() else None
    header = comments[0] if comments else ""
    return bool(header) and bool(
        re.search(_STAMP, header)
        or (re.search(_GENERATED_FILE, header) and re.search(_HANDS_OFF, header))
    )


def _managed(files: Sequence[FileDiff]) -> list[str]:
    """The files whose manager's record was there and changes too, which no hand edit does."""
    folders: list[str] = []
    for file in files:
        is_record = file.status != "added" and re.fullmatch(_RECORD, f"/{file.old_path}")
        if is_record and (folder := next(filter(None, is_record.groups()))[1:]):
            if file.path.endswith("modules.txt"):  # Go's record names each module that changes
                named = (line.text.lstrip("# ").split()[:1] for line in file.changed_lines())
                folders += [file.path, *(f"{folder}{name}/" for [name] in filter(None, named))]
            else:
                folders.append(folder)
    inside = tuple(folders)
    return [f.path for f in files if f.path.startswith(inside) and f.old_path.startswith(inside)]

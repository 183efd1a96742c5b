"""All that carries the stored data of earlier releases over."""

import glob
import os
from collections import Counter
from collections.abc import Iterator

from git_grip.diff import HEADING_WORDS, FileDiff, Hunk
from git_grip.files import cannot_write
from git_grip.hashing import blake2b

# Takes the database of grip 1.0 to today's schema.
FROM_SCHEMA_1 = """
ALTER TABLE records ADD COLUMN author TEXT DEFAULT '';
ALTER TABLE record_files ADD COLUMN needs BLOB DEFAULT x'';
ALTER TABLE record_files ADD COLUMN asked_tokens BLOB DEFAULT x''
"""
_INDENTED_HEADINGS = tuple(f"{word} ".encode() for word in HEADING_WORDS)


def adopt_worktree_histories(folder: str) -> None:
    """Bring in the history that grip-hook kept apart for each linked worktree."""
    from git_grip.store import history

    worktrees = glob.escape(os.path.join(os.path.dirname(folder), "worktrees"))
    for stray in glob.glob(os.path.join(worktrees, "*", "grip", history.FILE_NAME)):
        history.append_missing(folder, stray)
        try:
            os.replace(stray, stray + ".imported")
        except FileNotFoundError:
            continue  # another process did it
        except OSError as error:
            raise cannot_write(stray, error.strerror) from error


def first_release_tokens(file: FileDiff) -> set[bytes]:
    """Grip 1.0's hashes of the changed lines and their neighbours.

    They do not tell two places in a file apart, so alone they cover nothing.
    """
    seen: Counter[tuple[bytes, ...]] = Counter()
    hashed: list[tuple[bytes, ...]] = []
    for hunk in file.hunks:
        for sign in (b"+", b"-"):
            for heading, above, text, below in _changed_lines(hunk, sign.decode()):
                hashed.append((b"line", b"%d" % seen[sign, heading, text], sign, heading, text))
                hashed += [(b"link", sign, above, text), (b"link", sign, text, below)]
                seen[sign, heading, text] += 1
    return {blake2b(b"\n".join(parts), digest_size=8).digest() for parts in hashed}


def _changed_lines(hunk: Hunk, sign: str) -> Iterator[tuple[bytes, bytes, bytes, bytes]]:
    lines = [line for line in hunk.lines if line.sign in (sign, " ")]
    texts = [b"\n", *(line.raw for line in lines), b"\n"]
    heading = hunk.heading
    for line, above, below in zip(lines, texts, texts[2:], strict=False):
        text = line.raw
        is_heading = text[:1].isalpha() or text.startswith((b"_", b"$"))
        if is_heading := is_heading or text.lstrip().startswith(_INDENTED_HEADINGS):
            heading = text
        if line.sign == sign:
            name = b"" if is_heading or not text.strip() else heading.strip()[:48]
            yield (name[:6] + name[6:].partition(b"(")[0]).strip(), above, text, below

"""What carries the data of grip 1.0 and grip-hook over. The database adds its own new columns."""

import glob
import json
import os
from collections import Counter
from collections.abc import Iterator

from git_grip.diff import HEADING_WORDS, FileDiff, Hunk
from git_grip.files import cannot_write, read_text, write_whole
from git_grip.hashing import blake2b
from git_grip.notices import notice
from git_grip.store import attempts, history
from git_grip.store.database import Database
from git_grip.text import inert

_ANSWERS_FILE = "earlier-answers.txt"
_INDENTED_HEADINGS = tuple(f"{word} ".encode() for word in HEADING_WORDS)


def adopt_worktree_histories(folder: str) -> None:
    """Bring in the history that grip-hook kept apart for each linked worktree."""
    worktrees = glob.escape(os.path.join(os.path.dirname(folder), "worktrees"))
    for stray in glob.glob(os.path.join(worktrees, "*", "grip", history.FILE_NAME)):
        history.append_missing(folder, stray)
        try:
            os.replace(stray, stray + ".imported")
        except FileNotFoundError:
            continue  # another process did it
        except OSError as error:
            raise cannot_write(stray, error.strerror) from error


def retire_old_attempts(database: Database) -> None:
    """Grip 1.0's open quizzes can no longer be marked, so what was typed into them is saved."""
    if database.mark("retired old attempts"):
        return
    path = os.path.join(os.path.dirname(database.path), _ANSWERS_FILE)
    for stored in attempts.unpassed_since(database, 0):
        state = json.loads(stored.state)
        if stored.status != "open" or "format" in state or state["provider"] == "fake":
            continue
        text = ""
        for step in [*(old["step"] for old in state["replaced"]), *state["steps"]]:
            if typed := [step[key] for key in ("answer", "follow_up_answer", "draft") if step[key]]:
                text += "\n> ".join([step["question"]["text"], *typed]) + "\n\n"
        if text:
            write_whole(path, inert((read_text(path) or "") + text).encode())
            notice(f"a new quiz replaces one that was left open. Your answers are in {path}.")
        attempts.retire(database, stored.quiz_id)
    database.set_mark("retired old attempts", "yes")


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

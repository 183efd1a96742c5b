"""A Jupyter notebook as its cells' source: Markdown, with a fenced block for each cell.

Nothing above `git/` sees a notebook's JSON, so outputs cannot be asked about, stored or sent.
"""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import takewhile

import msgspec

from git_grip.diff import FileDiff, Hunk, Line, is_notebook
from git_grip.git.repository import Repository

_MOST_BYTES = 50_000_000  # with its outputs
_MOST_LINES = 20_000  # without them
_LFS_POINTER = b"version https://git-lfs.github.com/spec/"
_CELL_MAGICS = {"sql": "sql", "bash": "shell", "sh": "shell", "javascript": "js", "js": "js"}
_CELL_MAGICS |= {"html": "html", "ruby": "ruby"}
_MAGICS_AROUND_CODE = ("time", "timeit", "capture", "prun")


class _Metadata(msgspec.Struct):
    tags: list[str] = []
    kernelspec: dict[str, object] = {}
    language_info: dict[str, object] = {}


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str]
    metadata: _Metadata = msgspec.field(default_factory=_Metadata)


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: _Metadata = msgspec.field(default_factory=_Metadata)


def read_change(repo: Repository, file: FileDiff) -> FileDiff:
    """The file with the hunks of its cells; "unread" if a side is no notebook that can be read."""
    sides = []
    for path, blob in ((file.old_path, file.old_blob), (file.path, file.new_blob)):
        content = _content(repo, blob) if blob else b""
        if content and content.startswith(_LFS_POINTER) and blob == (file.new_blob or blob):
            return file._replace(content="lfs")
        text = cells_of(content) if content and is_notebook(path) else content
        if text is None or text.count(b"\n") > _MOST_LINES:
            return file._replace(content="unread")
        sides.append(text.removesuffix(b"\n").split(b"\n") if text else [])
    return file._replace(content="text", hunks=tuple(_hunks(*sides)))


def read_cells(repo: Repository, name: str) -> bytes | None:
    content = _content(repo, name)
    return cells_of(content) if content else content


def cells_of(content: bytes) -> bytes | None:
    try:
        notebook = msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"), type=_Notebook)
    except (ValueError, RecursionError):
        return None
    about = notebook.metadata
    named = about.kernelspec.get("language") or about.language_info.get("name") or "python"
    kernel = re.sub(r"^python\d$", "python", str(named).lower()).replace("c#", "csharp")
    blocks = (
        _fenced([language, *cell.metadata.tags], lines)
        for cell in notebook.cells
        for language, lines in _parts(cell, kernel)
        if any(map(str.strip, lines))
    )
    return "\n".join(blocks).encode()


def _content(repo: Repository, name: str) -> bytes | None:
    content, code = repo.head("cat-file", "blob", name, limit=_MOST_BYTES)
    return content if code == 0 else None


def _parts(cell: _Cell, kernel: str) -> list[tuple[str, list[str]]]:
    """A cell's lines by language. The magics that open one are IPython's, and may name another."""
    lines = "".join(cell.source).replace("\r\n", "\n").removesuffix("\n").split("\n")
    if cell.cell_type != "code":
        return [("markdown" if cell.cell_type == "markdown" else "raw", lines)]
    magic = re.match(r"%%(\w+)", lines[0])
    if magic and magic[1] not in _MAGICS_AROUND_CODE:
        return [("ipython", lines[:1]), (_CELL_MAGICS.get(magic[1], "raw"), lines[1:])]
    magics = list(takewhile(lambda line: re.match(r"[%!].*(?<!\\)$", line), lines))
    return [("ipython", magics), (kernel, lines[len(magics) :])]


def _fenced(words: list[str], lines: list[str]) -> str:
    body = "\n".join(lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", body))])
    label = " ".join(re.sub(r"[`\s]", "-", word) for word in words)
    return f"{fence}{label}\n{body}\n{fence}\n"


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[Hunk]:
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes():
        lines = []
        for tag, old_start, old_end, new_start, new_end in group:
            before, after = range(old_start, old_end), range(new_start, new_end)
            if tag == "equal":
                pairs = zip(before, after, strict=True)
                lines += [Line(" ", i + 1, j + 1, old[i]) for i, j in pairs]
            else:
                lines += [Line("-", i + 1, new_start + 1, old[i]) for i in before]
                lines += [Line("+", old_end + 1, j + 1, new[j]) for j in after]
        yield Hunk(b"", tuple(lines))

"""Where each line of a file stands: under which function, class, key or section.

It is read from indentation, so it is the same for every language and needs no parser. Passes store
hashes of these places, so the rules cannot change.
"""

import os
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise

from git_grip.hashing import blake2b

TOKEN_BYTES = 8
EDGE = b"\n"  # stands beyond the first and last line, and is no line's text

_COMMENT = re.compile(rb"(#+|--|\*)(\s|$)|//|/\*|\*/")
_CLOSER = re.compile(rb"[\]}]|</|(end|fi|done|esac)\b")
# A branch or loop is no place of its own, so that its condition may change around a pass.
_CONTROL = re.compile(
    rb"(\}\s*)?(if|elif|elsif|else|unless|for|foreach|while|do|try|catch|except|finally)\b"
)
# Parameters and a trailing comment may change around a pass. A quoted argument names a test.
_NOT_THE_NAME = re.compile(rb"""(?<=\w)\((?!["'`]).*|\s+(#|//).*""")
_SECTION_STARTS = {
    **dict.fromkeys((".toml", ".ini", ".cfg", ".conf"), b"["),
    **dict.fromkeys((".yaml", ".yml"), b"---"),
    ".md": b"#",
}
_SECTION_DEPTH = -1


# A line of code as its place, its text, and which of the equal lines in that place it is.
Spot = tuple[bytes, bytes, int]
_Row = tuple[int, int, bytes]  # a line's number, depth and text


def digest(*parts: bytes) -> bytes:
    return blake2b(b"\n".join(parts), digest_size=TOKEN_BYTES).digest()


class FileOutline:
    """Blank lines and comments have no spot, so that adding one moves nothing."""

    def __init__(self, path: str, content: bytes) -> None:
        self.spots: dict[int, Spot] = {}
        self.totals: Counter[tuple[bytes, bytes]] = Counter()
        rows = _code_rows(path, content)
        for (number, _, text), place in zip(rows, _places(rows), strict=True):
            nth = self.totals.get((place, text), 0)
            self.totals[place, text] = nth + 1
            self.spots[number] = place, text, nth
        self._numbers = list(self.spots)

    def above(self, number: int) -> Spot:
        return self._at(bisect_left(self._numbers, number) - 1)

    def below(self, number: int) -> Spot:
        return self._at(bisect_right(self._numbers, number))

    def is_repeated(self, first: int, last: int) -> bool:
        """Whether the code of these lines stands again just above or below them."""
        start, end = bisect_left(self._numbers, first), bisect_right(self._numbers, last)
        return start < end and any(
            all(self._at(index)[1] == self._at(index + shift)[1] for index in range(start, end))
            for shift in (start - end, end - start)
        )

    def _at(self, index: int) -> Spot:
        inside = 0 <= index < len(self._numbers)
        return self.spots[self._numbers[index]] if inside else (b"", EDGE, 0)


def _code_rows(path: str, content: bytes) -> list[_Row]:
    suffix = os.path.splitext(path)[1].lower()
    section_start = _SECTION_STARTS.get(suffix)
    rows: list[_Row] = []
    for number, line in enumerate(content.removeprefix(b"\xef\xbb\xbf").split(b"\n"), 1):
        text = line.strip()
        if not text or (suffix != ".md" and _COMMENT.match(text)):
            continue
        depth = len(line) - len(line.lstrip())
        if section_start and line.startswith(section_start):
            depth = _SECTION_DEPTH
        elif line.startswith(b"#") and rows:  # C's #if is not indented, yet ends no function
            depth = max(rows[-1][1], 0)
        elif text.startswith(b"- "):  # a YAML list may be level with its key
            depth += 1
        rows.append((number, depth, text))
    return rows


def _places(rows: list[_Row]) -> list[bytes]:
    places = []
    enclosing = [(_SECTION_DEPTH - 1, b"")]  # the depth and place of each open heading
    seen: Counter[bytes] = Counter()
    for (_, depth, text), (_, next_depth, next_text) in pairwise([*rows, (0, _SECTION_DEPTH, b"")]):
        while enclosing[-1][0] > depth:
            enclosing.pop()
        ended = enclosing.pop() if enclosing[-1][0] == depth else None
        if ended and (text == b"{" or text.startswith(b")")):  # the heading goes on
            enclosing.append(ended)
            places.append(ended[1])
            continue
        parent = enclosing[-1][1]
        places.append(ended[1] if ended and _CLOSER.match(text) else parent)
        if next_depth > depth or (next_text == b"{" and text[-1] not in b",;}"):
            enclosing.append((depth, _place_under(parent, text, next_text, seen)))
    return places


def _place_under(parent: bytes, heading: bytes, first_line: bytes, seen: Counter[bytes]) -> bytes:
    if _CONTROL.match(heading):
        return parent
    place = digest(parent, _NOT_THE_NAME.sub(b"", heading))
    if place in seen:  # such as the items of a list: tell them apart by their first lines
        place = digest(place, first_line)
    seen[place] += 1
    return digest(place, b"%d" % seen[place])

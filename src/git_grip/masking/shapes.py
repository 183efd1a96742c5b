"""Secrets that can be told by their shape, wherever they stand."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import repeat

Span = tuple[int, int]

_RUN = r"(?<!\\)[A-Za-z0-9_+/-]{16,}+=*+"
_IN_A_RUN = bytes(code for code in range(128) if chr(code).isalnum()) + b"_+/-"
_STENCIL = bytes.maketrans(_IN_A_RUN, b"x" * len(_IN_A_RUN))
_VENDOR_TOKEN = r"""(?x) (?<![A-Za-z0-9]) (?:
      (?:AKIA|ASIA)[0-9A-Z]{16}\b
    | (?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|gsk_|whsec_|shpat_|dop_v1_|xox[abeprs]-|xapp-|sk-
        |[sr]k_(?:live|test)_|GOCSPX-|AGE-SECRET-KEY-) (?=[\w-]{0,99}[0-9]) [\w-]{16,}+
    | (?:AIza|pypi-AgE)[\w-]{30,}+
)"""
_HEXADECIMAL = r"(?i)(?=.*\d)(?=.*[a-f])(?:[\da-f]{16,}|[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12})"
_BEFORE_A_CHECKSUM = r"(?i)(?:\w@|\bcommits?[ /]|\b(?:sha\d+|md5|checksum|rev|h1)\W{1,4})$"
_WITH_SYMBOLS = r"""["'](?=[^\s"']{0,63}[!#$%&*@^~?])([A-Za-z0-9!#$%&*@^~?+=_.-]{12,64}+)["']"""
# Whole tokens in several parts, after the text that each needs.
_IN_PARTS = {
    "eyJ": r"(?<![\w-])(eyJ[\w-]{8,}+\.eyJ[\w-]{8,}+\.[\w-]*+)",
    "SG.": r"(?<![\w-])(SG\.[\w-]{16,}+\.[\w-]{16,}+)",
    "hooks": r"(?:hooks\.slack\.com/services/|discord\.com/api/webhooks/)([\w/-]{16,}+)",
}
_KEY_MARKER = r"-----(BEGIN|END) [A-Z0-9 ]{0,30}PRIVATE KEY(?: BLOCK)?-----"
_KEY_MATERIAL = (
    r"(?m)(?<![\\\w+/=])(?:\\n|[+-])?([A-Za-z0-9+/=]{16,}+|[A-Za-z0-9+/]{2,}+=++(?![ =]))"
)

# Each letter, then the letters that often follow it in the words that programs use.
_FOLLOWERS = """
    a:bcdgiklmnprstuvwxy b:aeijloruy c:acehiklortu d:adeilorsuy e:abcdefglmnpqrstvwxy f:aefilortuy
    g:aeghilnorsu h:aeiortu i:abcdefglmnoprstvxz j:aeosu k:aeis l:adefilostuy m:abeimopsu
    n:acdefgiklnostuvy o:abcdfgiklmnoprstuvwx p:adehiloprstuy q:u r:acdegiklmnorstuvy
    s:acehikloprstuwy t:acehilmoprstuy u:abcdefgilmnprst v:aeio w:aehinors x:aceipt y:elmnpst z:aeio
"""
_USUAL_PAIRS = {(entry[0], letter) for entry in _FOLLOWERS.split() for letter in entry[2:]}
# How unlike a word's or a number's each pair of neighbours is, where 1 is never seen in one.
_LOWER_THEN_UPPER = 0.8
_TWO_CAPITALS = 0.7  # among lower case
_TWO_CONSONANTS = _TWO_DIGITS = 0.3
# The mean above which text is random. Paths and snake_case are full of abbreviations.
_RANDOM_WORD, _RANDOM_RUN = 0.42, 0.52
_LEAST_PAIRS = 11
_SAMPLE = 200


def find(text: str) -> Iterator[Span]:
    for run in _runs(text):
        spans = _random_parts(run[0])
        if spans and not _is_checksum(text, run):
            yield from ((run.start() + start, run.start() + end) for start, end in spans)
    for literal in re.finditer(_WITH_SYMBOLS, text):
        if re.search(r"\d", literal[1]) and _is_random(literal[1], least_pairs=7):
            yield literal.span(1)
    for needed, pattern in _IN_PARTS.items():
        if needed in text:
            yield from (token.span(1) for token in re.finditer(pattern, text))
    if "PRIVATE KEY" in text:
        yield from _private_keys(text)


def _runs(text: str) -> Iterator[re.Match[str]]:
    """Those of `_RUN`. A search for plain text in a stencil finds them many times as fast."""
    stencil = text.encode("ascii", "replace").translate(_STENCIL)
    for stretch in re.finditer(b"x" * 16 + b"x*+=*+", stencil):
        yield from re.compile(_RUN).finditer(text, *stretch.span())


@lru_cache(maxsize=4096)
def _random_parts(run: str) -> list[Span]:
    start = len(re.findall(r"^[+-]?(?:[a-z]+/)*", run)[0])  # a diff's sign, or folders
    if _is_random(run[start:]) or re.fullmatch(_HEXADECIMAL, run[start:]):
        return [(start, len(run))]
    words = re.finditer(r"[A-Za-z0-9]{14,}", run)
    found = [w.span() for w in words if _is_random(w[0]) or re.fullmatch(_HEXADECIMAL, w[0])]
    return found + [token.span() for token in re.finditer(_VENDOR_TOKEN, run)]


def _is_random(text: str, least_pairs: int = _LEAST_PAIRS) -> bool:
    """Whether neighbouring characters are too often unlike those of words and numbers."""
    text = text[:_SAMPLE]
    pairs = re.findall(r"(?=([A-Za-z0-9]{2}))", text)
    oddness = sum(map(_oddness, pairs, repeat(text.isupper())))
    mean = _RANDOM_WORD if text.isalnum() else _RANDOM_RUN
    return len(pairs) >= least_pairs and oddness >= mean * len(pairs)


@cache
def _oddness(pair: str, all_capitals: bool) -> float:
    first, second = pair[0], pair[1]
    if first.isdigit() or second.isdigit():
        return _TWO_DIGITS if first.isdigit() and second.isdigit() else 1
    if first.islower() and second.isupper():
        return _LOWER_THEN_UPPER
    if (first.lower(), second.lower()) not in _USUAL_PAIRS:
        return 1
    if second.isupper() and not all_capitals:
        return _TWO_CAPITALS
    return _TWO_CONSONANTS if {first, second}.isdisjoint("aeiouAEIOU") else 0


def _is_checksum(text: str, run: re.Match[str]) -> bool:
    """A commit's id or a file's digest is public, and a change to one is worth seeing."""
    if re.match(r"sha\d+-|0x[\dA-Fa-f_]{1,20}[uUlL]*$|.*/(commit|blob|tree)/[\da-f]{40}", run[0]):
        return True
    before = text[max(run.start() - 12, 0) : run.start()]
    return re.search(_BEFORE_A_CHECKSUM, before) is not None


def _private_keys(text: str) -> Iterator[Span]:
    """Look next to each marker, since an excerpt can show just one end of a key."""
    stretches, start, inside = [], 0, False
    for marker in re.finditer(_KEY_MARKER, text):
        if inside or marker[1] == "END":
            stretches.append((start, marker.start()))
        start, inside = marker.end(), marker[1] == "BEGIN"
    for stretch in [*stretches, (start, len(text) if inside else start)]:
        for run in re.compile(_KEY_MATERIAL).finditer(text, *stretch):
            if not re.fullmatch(r"[A-Z]?[a-z]+(?:[A-Z/=][a-z]{2,})*=?", run[1]):
                yield run.span(1)

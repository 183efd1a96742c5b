"""Whether two runs of English prose differ only by misspellings made right."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import groupby

_WORD = r"""([(\["*]*)([A-Za-z]+(?:['\u2019-][A-Za-z]+)*)(\]\(\S*\)|[)"*]*)([.,;:]?[)"*]*)"""
_NEGATIONS = ("no", "not", "nor", "never", "none", "cannot")
_VOWELS = set("aeiouy")
# A word list lacks many words that are built from others, such as "uploader" and "subnet".
_PREFIXES = ("un", "re", "de", "up", "non", "pre", "sub")
_ENDINGS = ("s", "r", "rs", "er", "ers", "able", "d", "ed", "ing")
_SHORTEST_PART = 4
_LONG = 7  # letters; such a word is seldom one consonant or a few vowels from another
_WORDS_SAMPLED = 20


def only_typos(old: Sequence[str], new: Sequence[str]) -> bool:
    before, after = _undoubled(old), _undoubled(new)
    for words in filter(None, (before, after)):  # any other punctuation may change the sense
        words[-1] = re.sub(r"(?<=[a-z)])[.:]$", "", words[-1])
    i = j = 0
    while i < len(before) and j < len(after):
        if _is_split(before[i : i + 2], after[j]):
            i += 1
        elif _is_split(after[j : j + 2], before[i]):
            j += 1
        elif not _same_word(before[i], after[j]):
            return False
        i, j = i + 1, j + 1
    return (i, j) == (len(before), len(after)) and _is_english(after)


def corrected_words(old: str, new: str) -> set[str]:
    """The words that only the old text has, and that the word list lacks."""
    before, after = (set(re.findall("[a-z]+", text.lower())) for text in (old, new))
    return {word for word in before - after if not _is_listed(word)}


def _is_english(words: list[str]) -> bool:
    """In any other language, grip cannot tell a misspelling from another word."""
    sample = re.findall(r"[^\W\d_]+", re.sub(r"`[^`]*`|\]\(\S*", "", " ".join(words)))
    known = [_is_listed(word.lower()) for word in sample[:_WORDS_SAMPLED]]
    return 2 * sum(known) >= len(known)


def _is_split(halves: list[str], word: str) -> bool:
    """As in "with in", but not where the first half could negate the second."""
    is_pair = len(halves) == 2 and word.isascii() and word.isalpha() and "".join(halves) == word
    return is_pair and halves[0].lower() not in ("a", "in", "re", "now", *_NEGATIONS)


def _undoubled(words: Sequence[str]) -> list[str]:
    """Drop a word typed twice. A doubled number, command or negation is left alone."""
    kept: list[str] = []
    for word, run in groupby(words):
        kept += [word] if word.isalpha() and word.lower() not in _NEGATIONS else run
    return kept


def _same_word(old: str, new: str) -> bool:
    if old == new:
        return True
    before, after = re.fullmatch(_WORD, old), re.fullmatch(_WORD, new)
    if not before or not after or before.group(1, 3, 4) != after.group(1, 3, 4):
        return False
    was, now = (re.sub("['\u2019]", "", match[2]) for match in (before, after))
    if was[1:] == now[1:] and was.lower() == now.lower():
        return True
    if len(was) <= 4 and not (was[1:].islower() and now[1:].islower()):
        return {was.lower(), now.lower()} == {"a", "an"}  # otherwise a unit or an acronym
    was, now = was.lower(), now.lower()
    if was == now:
        return True
    return _is_slip(was, now) and _is_listed(now) and _is_misspelt(was, now)


def _is_misspelt(was: str, now: str) -> bool:
    if _is_listed(was):
        return False
    if len(was) >= _LONG and _skeleton(was) == _skeleton(now):
        return True
    roots = [was, *(was.removeprefix(prefix) for prefix in _PREFIXES)]
    stems = {root.removesuffix(ending) for root in roots for ending in ("", *_ENDINGS)}
    cuts = range(_SHORTEST_PART, len(was) - _SHORTEST_PART + 1)
    is_compound = any(_is_listed(was[:cut]) and _is_listed(was[cut:]) for cut in cuts)
    return not is_compound and not any(len(stem) > 2 and _is_listed(stem) for stem in stems)


@cache
def _is_listed(word: str) -> bool:
    return f'"{word}":'.encode() in _english()


@cache
def _english() -> bytes:
    """The word list as its JSON text, since a few searches cost less than loading it."""
    import gzip
    import pkgutil

    return gzip.decompress(pkgutil.get_data("spellchecker", "resources/en.json.gz") or b"")


def _is_slip(was: str, now: str) -> bool:
    """A letter or two apart. A change at the start may negate, as in "sync" and "async"."""
    start = next((i for i, (a, b) in enumerate(zip(was, now, strict=False)) if a != b), None)
    if start is None:
        return abs(len(was) - len(now)) == 1 and len(was) >= 5
    lost, gained = was[start:], now[start:]
    while lost and gained and lost[-1] == gained[-1]:
        lost, gained = lost[:-1], gained[:-1]
    if len(lost) == 2 and lost == gained[::-1]:
        return len(was) >= 3
    length = max(len(was), len(now))
    if start == 0 or length < 5:
        return False
    if len(lost) + len(gained) == 1:
        return True
    if len(lost) == len(gained) == 1:
        return length >= _LONG or (length >= 5 and {lost, gained} <= _VOWELS)
    return length >= _LONG and _skeleton(was) == _skeleton(now)


def _skeleton(word: str) -> str:
    """What misspellings of a long word share: its start, and its consonants undoubled."""
    single = "".join(letter for letter, _ in groupby(word))
    return single[:2] + "".join(letter for letter in single[2:] if letter not in _VOWELS)

"""A row of code as tokens, in any language. Answers are fragments, so they have no tree."""

import re
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

_OPERATOR = r"[=!]==|<=>|->|=>|::|(?:\?\?|&&|\|\||[-+*/|&:<>=!~])=|\?[.?]|&&|\|\|"
_BARE = rf"\d+(?:\.\d+)?\w*|\w+|\$\{{[^{{}}]*\}}|{_OPERATOR}|\S"
_STRING = r""" "(?:\\.|[^"\\])*" | `[^`]*` | (?<![&<\w])[rbfu]{0,2}'(?:\\.|[^'\\])*' """
_TOKEN = re.compile(f"(?x:{_STRING})|{_BARE}")
_CODE_IN_A_STRING = re.compile(r"\b(SELECT|WHERE|UPDATE|JOIN|AND|ORDER BY)\b| (&&|\|\||[=!]==?) ")
_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|[^\W\dA-Za-z_]+|\d+")
_QUOTES = str.maketrans("'`\u2018\u2019\u201c\u201d", '""""""')
_ENDING = re.compile(r"(?<=...)(ing|ed|ion|es|e|s)$")
KEYWORDS = frozenset(
    """and as async await begin bool boolean break case catch char class const continue def
    default defer defp do done double elif else elseif elsif end enum esac except export extends
    false fi final finally float fn for foreach from fun func function go goto if impl import in
    instanceof int interface is let local long loop match module mut new nil none not null nullptr
    of or override pass private protected pub public raise readonly rescue return self static
    struct super switch then this throw throws true try type typeof undefined unless unsigned until
    use val var void when where while with yield""".split()  # noqa: SIM905
)


class Token(NamedTuple):
    text: str
    start: int
    end: int

    @property
    def is_name(self) -> bool:
        return self.text.isidentifier() and self.text.lower() not in KEYWORDS

    @property
    def is_string(self) -> bool:
        return len(self.text) > 1 and self.text[-1] in "\"'`"


@lru_cache(maxsize=8192)
def tokens_of(row: str) -> tuple[Token, ...]:
    """A string is one token, unless it holds SQL or a template's logic."""
    found: list[Token] = []
    for match in _TOKEN.finditer(row):
        token = Token(match[0], *match.span())
        if token.is_string and _CODE_IN_A_STRING.search(token.text):
            inner = re.compile(_BARE).finditer(row, token.start, token.end)
            found += (Token(part[0], *part.span()) for part in inner)
        else:
            found.append(token)
    return tuple(found)


def texts_of(row: str) -> list[str]:
    return [token.text for token in tokens_of(row)]


def names_in(text: str) -> list[str]:
    """Those in strings too, since a string may interpolate."""
    return [name for name in re.findall(r"\b[^\W\d]\w*", text) if name.lower() not in KEYWORDS]


def words_in(text: str) -> list[str]:
    """The parts of names, however they are joined."""
    return [word.lower() for word in _WORD.findall(text)]


def stems_in(text: str) -> set[str]:
    return {_stem(word) for word in words_in(text) if len(word) > 1}


@lru_cache(maxsize=8192)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)


def essence(text: str) -> list[str]:
    """What counts in an answer: not spacing, quote style or the mark that ends a statement."""
    marks: list[str] = re.findall(r"\w+|\S", text.translate(_QUOTES))
    ends = [*marks[1:], "}"]
    return [m for m, after in zip(marks, ends, strict=False) if not (m in ";," and after == "}")]


def differences(one: list[str], other: list[str]) -> list[tuple[range, range]]:
    """Each stretch of the one, with the stretch of the other that stands in its place."""
    steps = SequenceMatcher(None, one, other, autojunk=False).get_opcodes()
    return [(range(a, b), range(c, d)) for step, a, b, c, d in steps if step != "equal"]


def likeness(one: list[str], other: list[str]) -> float:
    return SequenceMatcher(None, one, other, autojunk=False).ratio()


def depth_change(row: str) -> int:
    """Brackets opened, less those closed."""
    texts = texts_of(row)
    return sum(map(texts.count, "([{")) - sum(map(texts.count, ")]}"))


def indent_of(row: str) -> str:
    return row[: len(row) - len(row.lstrip())]

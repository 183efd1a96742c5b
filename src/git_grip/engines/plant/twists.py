"""Small faults that one row can be given. They make plants, and the decoys of a second step."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence, Set

from git_grip.engines.plant.tokens import Token, tokens_of, words_in


def _both_ways(pairs: str) -> dict[str, str]:
    one_way = dict(pair.split("/") for pair in pairs.split())
    return {right: left for left, right in one_way.items()} | one_way


_JOINERS = _both_ways("&&/|| and/or AND/OR")
_OPPOSITE_TESTS = _both_ways("==/!= ===/!== ~=/== </> <=/>= if/unless -eq/-ne")
_BOUNDARIES = _both_ways("</<= >/>=")
_VALUES = _both_ways("true/false True/False TRUE/FALSE continue/break +=/-= +/- ASC/DESC")
_CALLS = _both_ways(
    "min/max any/all some/every startswith/endswith startsWith/endsWith "
    "HasPrefix/HasSuffix floor/ceil"
)
_OPPOSITE_WORDS = _both_ways(
    "start/end begin/end min/max old/new src/dst source/target first/last read/write from/to "
    "enable/disable enabled/disabled left/right prev/next before/after open/close add/remove "
    "in/out input/output request/response req/res width/height lower/upper parent/child "
    "local/remote client/server include/exclude allow/deny show/hide up/down encode/decode "
    "key/value push/pop head/tail public/private created/updated success/failure"
)
_TEST_WORDS = {"if", "elif", "elsif", "elseif", "unless", "while", "until", "when", "WHERE"}
_CLAUSE_STARTS = _TEST_WORDS | {"return", "assert", "=", ":=", "=>", "->", ",", "?", ":", '"'}
_CLAUSE_ENDS = {"{", ":", ";", ",", "?", "then", "do", "else", "if", "for", '"', "%", "\\"}
_REFINING = (
    "(?:trim|strip|(?:to_?)?(?:lower|upper)|downcase|filter|where|exclude|distinct|uniq|compact"
    "|escape|sanitize|normali[sz]e|encodeURI|quote|sorted|reversed|abs|deepcopy|clean)"
)
_ARGUMENTS = r"(?:[^()]|\([^()]*\))*"
_NO_JOINER = r"\\$|([(,=]|move) ?\|\|"  # a chain of commands, or a closure
_VARIABLE = ("", "", "lower")
_ACCESS = {".", "->", "::", "?."}


def swapped(row: str, token: Token, text: str) -> str:
    return row[: token.start] + text + row[token.end :]


def other_joiner(row: str) -> Iterator[str]:
    """`a and b` becomes `a or b`."""
    return _swaps(row, {} if re.search(_NO_JOINER, row) else _JOINERS)


def moved_boundary(row: str) -> Iterator[str]:
    """`>=` becomes `>`."""
    return _swaps(row, _BOUNDARIES)


def opposite_value(row: str) -> Iterator[str]:
    """`true` becomes `false`, and `continue` becomes `break`."""
    called = {name: other for name, other in _CALLS.items() if f"{name}(" in row}
    return _swaps(row, _VALUES | called)


def opposite_test(row: str) -> Iterator[str]:
    """`==` becomes `!=`, and a negation goes or comes."""
    words = {token.text for token in tokens_of(row)}
    table = _OPPOSITE_TESTS
    if "unless" not in words:  # most languages have no such word
        table = {key: text for key, text in table.items() if key != "if"}
    yield from _swaps(row, table)
    for match in re.finditer(r"(?<![\w!<#)\]])!(?=[\w($@])|\b(not|NOT) ", _without_strings(row)):
        yield row[: match.start()] + row[match.end() :]
    if bare := re.fullmatch(r"(\s*(?:el)?if )([\w.]+(?:\(.*\))?:)", row):
        yield f"{bare[1]}not {bare[2]}"
    elif bare := re.fullmatch(r"(.*\bif \(?)([\w.$]+\([^()]*\)\)?(?: \{)?)", row):
        yield f"{bare[1]}!{bare[2]}"


def dropped_clause(row: str) -> Iterator[str]:
    """`a and b` becomes `a`, or `b`."""
    tokens = tokens_of(row)
    for at, token in enumerate(tokens):
        if (token.text in _JOINERS or token.text == "??") and 0 < at < len(tokens) - 1:
            last = _clause_edge(tokens, at, 1, _CLAUSE_ENDS)
            first = _clause_edge(tokens, at, -1, _CLAUSE_STARTS)
            if last is not None and first is not None:
                shortened = row[: tokens[at - 1].end] + row[tokens[last].end :]
                if not re.fullmatch(r"\s*[\w.$@]+;?", shortened):  # `owner && send(owner)`
                    yield shortened
                is_fallback = not any(other.is_name for other in tokens[at + 1 : last + 1])
                if token.text in _JOINERS and not is_fallback:
                    yield row[: tokens[first].start] + row[tokens[at + 1].start :]


def dropped_call(row: str) -> Iterator[str]:
    """`escape(name.strip())` loses a call that gives back the type that it is given."""
    chained = rf"\.(?i:{_REFINING})\w*\(\)|\.(?:filter|where|exclude)\({_ARGUMENTS}\)"
    for match in re.finditer(chained, _without_strings(row)):
        yield row[: match.start()] + row[match.end() :]
    wrapped = rf"(?<=[(=,:] )(?:\w+\.)?(?i:\w*{_REFINING})\w*\(([\w$.>-]+(?:\({_ARGUMENTS}\))?)\)"
    for match in re.finditer(wrapped, _without_strings(row)):
        yield row[: match.start()] + row[match.start(1) : match.end(1)] + row[match.end() :]


def dropped_option(row: str) -> Iterator[str]:
    """A named argument goes, so that its default applies. A string is seldom optional."""
    option = rf", \w+=(?![=_])[^,()\[\]{{}}]+(?:\({_ARGUMENTS}\))?(?=[,)])"
    for match in re.finditer(option, _without_strings(row)):
        yield row[: match.start()] + row[match.end() :]


def other_number(row: str) -> Iterator[str]:
    for token in tokens_of(row):
        if amount := re.fullmatch(r"(\d{1,9})(px|r?em|m?s)?", token.text):
            number, unit = int(amount[1]), amount[2] or ""
            yield swapped(row, token, f"{1 - number if number < 2 else number * 2}{unit}")


class Siblings:
    """Names and strings that nearby code uses alike, and which are so likely to share a type."""

    def __init__(self, rows: Iterable[str], in_scope: Set[str]) -> None:
        """A variable that is not `in_scope` is nobody's sibling."""
        self._by_use: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        self._by_shape: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
        self._words: dict[str, None] = {}
        for row in rows:
            self._words |= {t.text: None for t in tokens_of(row) if t.is_name or t.is_string}
            for token, shape, use in _uses(row):
                if shape != _VARIABLE or token.text in in_scope:
                    self._by_use[use][token.text] = self._by_shape[shape][token.text] = None

    def opposite(self, row: str) -> Iterator[str]:
        """`start_date` becomes `end_date`."""
        for token, shape, _ in _uses(row):
            words = words_in(token.text)
            for at, word in enumerate(words):
                if word in _OPPOSITE_WORDS:
                    wanted = [*words[:at], _OPPOSITE_WORDS[word], *words[at + 1 :]]
                    others = (name for name in self._by_shape[shape] if words_in(name) == wanted)
                    yield from (swapped(row, token, name) for name in others)

    def akin(self, row: str) -> Iterator[str]:
        """`MODE_READ` becomes `MODE_APPEND`: of one sort, and named alike."""
        for token, shape, _ in _uses(row):
            others = [name for name in self._by_shape[shape] if _are_akin(token.text, name)]
            yield from (swapped(row, token, name) for name in others[:2] if not shape[1])

    def used_alike(self, row: str) -> Iterator[str]:
        """`order.remaining` becomes `order.total`: both meet the same other name."""
        for token, _, use in _uses(row):
            others = [name for name in self._by_use[use] if name != token.text and use]
            yield from (swapped(row, token, name) for name in others[:2])

    def any_other(self, row: str) -> Iterator[str]:
        """One value for another of its sort. A function or a command would give nonsense."""
        for token, shape, _ in _uses(row):
            others = [name for name in self._by_shape[shape] if name != token.text]
            if not shape[1] and row[: token.start].strip():
                yield from (swapped(row, token, name) for name in others[:3])

    def any_word(self, row: str) -> Iterator[str]:
        """Whether or not it fits. Every row has these, so every plant has a second step."""
        own = {token.text for token in tokens_of(row)}
        others = [Token(word, 0, 0) for word in self._words if word not in own]
        for token in tokens_of(row):
            if token.is_name or token.is_string:
                alike = [other for other in others if other.is_name == token.is_name]
                yield from (swapped(row, token, other.text) for other in alike[:4])


def _swaps(row: str, table: dict[str, str]) -> Iterator[str]:
    for token in tokens_of(row):
        # Without spaces around them, these are a generic's brackets, a tag or a sign.
        spaced = row[token.start - 1 : token.end + 1] == f" {token.text} "
        spaced &= bool(row[: token.start].strip())  # or it may begin an entry of a list
        joins_text = token.text[0] in "+-" and re.search("[\"'`]", row)
        if token.text in table and (spaced or token.text not in "<>+-") and not joins_text:
            yield swapped(row, token, table[token.text])


def _without_strings(row: str) -> str:
    for token in tokens_of(row):
        if token.is_string:
            row = swapped(row, token, "_" * len(token.text))
    return row


def _clause_edge(tokens: Sequence[Token], at: int, step: int, stops: set[str]) -> int | None:
    """The far token of the clause on one side of a joiner; None if it is not all on this row."""
    opening, closing = ("([", ")]}") if step > 0 else (")]", "([{")
    depth, edge = 0, None
    for index in range(at + step, len(tokens) if step > 0 else -1, step):
        text = tokens[index].text
        is_access = text == "->" and tokens[index - 1].end == tokens[index].start
        if depth == 0 and not is_access and (text in stops or text in _JOINERS or text in closing):
            break
        depth += (text in opening) - (text in closing and text not in "{}")
        edge = index
    return edge if depth == 0 else None


def _uses(row: str) -> Iterator[tuple[Token, tuple[str, ...], tuple[str, ...]]]:
    """Each name or one-word string that is read, with its sort and, if that tells, its use."""
    tokens = tokens_of(row)
    texts = ["", "", *(token.text for token in tokens), "", ""]
    for at, token in enumerate(tokens, 2):
        before, after = texts[at - 1], texts[at + 1]
        is_declared = after in ("=", ":=", ":") and before not in _ACCESS
        is_label = token.is_string and " " not in token.text and len(token.text) > 3
        if (
            not (token.is_name or is_label)
            or token.text == "_"
            or is_declared
            or before in ("def", "fn", "func", "@")
        ):
            continue
        owner = texts[at - 2] if before in _ACCESS else ""
        case = "string" if is_label else "upper" if token.text.isupper() else "lower"
        is_type = case == "lower" and token.text[0].isupper() and not owner
        is_hyphenated = "-" in (row[token.start - 1 : token.start], row[token.end : token.end + 1])
        if is_type or is_hyphenated or after in _ACCESS or (at == 2 and after.isidentifier()):
            continue
        shape = owner, f"({texts[at + 2] == ')'}" if after == "(" else "", case
        start = at
        while texts[start - 1] in _ACCESS and start > 3:
            start -= 2
        neighbour = texts[start - 2]
        is_anchored = Token(neighbour, 0, 0).is_name and not shape[1]
        yield token, shape, (*shape, neighbour, texts[start - 1], after) if is_anchored else ()


def _are_akin(name: str, other: str) -> bool:
    """They differ in one word: the last, if they are constants, and otherwise another."""
    words, others = words_in(name), words_in(other)
    if len(words) != len(others) or len(words) < 2:
        return False
    unlike = [at for at, word in enumerate(words) if word != others[at]]
    return len(unlike) == 1 and (unlike[0] == len(words) - 1) == (not name[0].islower())

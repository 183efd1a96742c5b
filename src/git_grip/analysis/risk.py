"""How much a real change could hurt if its author misread it."""

import math
import re
from collections import Counter
from collections.abc import Sequence

from git_grip.analysis.changes import Change
from git_grip.analysis.paths import kind_of
from git_grip.analysis.roles import SUPPORTING, role_of
from git_grip.analysis.signals import FLAGS, WEIGHTS, Sides, signals_of, variables_read
from git_grip.analysis.users import searchable_name, users_of
from git_grip.diff import FileDiff, Sources

_WEIGHED = ("behaviour", "configuration", "test", "prose")
_NOT_CODE = re.compile(
    r"(import|from \S+ import|use|using|package|#include)\s|\W*$"
    r"|(//|# |/\*|\* |-- |<!--)(?!.*(@ts-|eslint-|nolint))"
)
_DECISION = re.compile(
    r"\b(if|elif|elsif|unless|while|for|switch|match|case|when|WHERE|AND|OR)\b"
    r"|[<>!=]=|&&|\|\|| [<>?] |\?\?"
)
_ACTION = re.compile(r"\w\(|\w ?[-+:|]?= |\breturn\b")
_MOST_LINES = 400  # that are read of each side of a change
_LONGEST_LINE = 300
_MOVED = 0.15  # what a line counts for if the diff both removes and adds it
_LOGIC = 1.25  # for each doubling of the lines that decide or act
_ALTERED = 0.75  # changing what already ran is riskier than adding to it
_ALTERED_DECISION = 1
_BUILT_ON = 1  # the rest of the diff, or its tests, use this symbol
_MECHANICAL = 3  # places that swap the same words, from which it is a find-and-replace
_DELETED_FILE = 0.5  # what still needs it fails loudly
_UNREAD = 4
_MANY_CALLERS = 5
_MOST_SEARCHED = 12  # names, since each slows the search

_Code = dict[tuple[str, int], str]  # a file's changed lines of code, by sign and number


def weigh(changes: Sequence[Change], sources: Sources) -> tuple[Change, ...]:
    """Give each real change a score, which orders changes, and the names of its risks."""
    real = {i: c for i, c in enumerate(changes) if c.kind in _WEIGHED and (c.added or c.removed)}
    code = {key: _code(file) for key, file in {id(c.file): c.file for c in real.values()}.items()}
    copies = Counter((sign, text) for lines in code.values() for (sign, _), text in lines.items())
    whole = {key: _sides(lines, list(lines)) for key, lines in code.items()}
    own = {i: _sides(code[id(c.file)], _places(c)) for i, c in real.items()}
    with_new_variable = _with_new_variable(real, own, sources)
    swaps = {i: _words(sides.removed) ^ _words(sides.added) for i, sides in own.items()}
    repeats = Counter(swaps.values())
    files_using = Counter(word for sides in whole.values() for word in _words(sides.added))
    for index, change in real.items():
        risks = signals_of(change, own[index], whole[id(change.file)])
        risks += ["new environment variable"] * (index in with_new_variable)
        risks.sort(key=lambda name: -WEIGHTS[name])
        score = _substance(own[index], copies)
        score += sum(WEIGHTS[name] / 2**rank for rank, name in enumerate(risks))
        name = searchable_name(change)
        score += _BUILT_ON * (files_using[name] > (name in whole[id(change.file)].added))
        if swaps[index] and repeats[swaps[index]] >= _MECHANICAL:
            score /= 2
        score *= _DELETED_FILE if change.file.status == "deleted" else 1
        score *= role_of(change.file.path).weight
        real[index] = change._replace(risk=score, risks=tuple(risks))
    real |= _with_callers(real, sources)
    return tuple(_explained(real[i]) if i in real else _unweighed(c) for i, c in enumerate(changes))


def _code(file: FileDiff) -> _Code:
    return {
        (line.sign, line.new if line.sign == "+" else line.old): text
        for line in file.changed_lines()
        if not _NOT_CODE.match(text := line.text[:_LONGEST_LINE].strip("\ufeff \t"))
    }


def _places(change: Change) -> list[tuple[str, int]]:
    sides = (("-", change.removed), ("+", change.added))
    return [(sign, number) for sign, numbers in sides for number in numbers[:_MOST_LINES]]


def _sides(code: _Code, places: list[tuple[str, int]]) -> Sides:
    return Sides(*("\n".join(code[p] for p in places if p[0] == s and p in code) for s in "-+"))


def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", text))


def _substance(own: Sides, copies: Counter[tuple[str, str]]) -> float:
    removed, added = (list(filter(None, side.split("\n"))) for side in own)
    logic = max(_logic(removed, "-", copies), _logic(added, "+", copies))
    score = _LOGIC * math.log2(1 + logic)
    if gone := [line for line in removed if not copies["+", line]]:
        score += _ALTERED + _ALTERED_DECISION * any(map(_DECISION.search, gone))
    return score


def _logic(lines: list[str], sign: str, copies: Counter[tuple[str, str]]) -> float:
    """How much there is to get wrong. An edit that is repeated all over counts once in all."""
    opposite = "-" if sign == "+" else "+"
    return sum(
        (3 if _DECISION.search(line) else 1 if _ACTION.search(line) else 0.25)
        * (_MOVED if copies[opposite, line] else 1)
        / copies[sign, line]
        for line in lines
    )


def _with_new_variable(
    real: dict[int, Change], own: dict[int, Sides], sources: Sources
) -> set[int]:
    """Which changes read an environment variable that the project did not name before."""
    read = {i: names for i, change in real.items() if (names := variables_read(change, own[i]))}
    if not read:
        return set()
    revision = real[min(read)].file.old_revision
    hits = sources.search(revision, sorted(set().union(*read.values()))) or ()
    known = _words("\n".join(hit.text for hit in hits))
    return {index for index, names in read.items() if names - known}


def _with_callers(real: dict[int, Change], sources: Sources) -> dict[int, Change]:
    """Raise the risk of altered code that much else uses, if there is an order to decide."""
    altered = [
        index
        for index, change in sorted(real.items(), key=lambda item: -item[1].risk)
        if change.removed and searchable_name(change)
        if role_of(change.file.path) not in SUPPORTING
    ][:_MOST_SEARCHED]
    if len(altered) < 2:
        return {}
    raised = {}
    for index, users in zip(altered, users_of([real[i] for i in altered], sources), strict=True):
        change = real[index]
        callers = sum(kind_of(user.path) != "test" for user in users)
        risks = (*change.risks, "many callers") if callers >= _MANY_CALLERS else change.risks
        raised[index] = change._replace(risk=change.risk + min(callers, 10) / 10, risks=risks)
    return raised


def _unweighed(change: Change) -> Change:
    """It has no real lines to go by. A file too large to read may hold anything."""
    score = _UNREAD if change.kind == "unread" else 1
    return change._replace(risk=score * role_of(change.file.path).weight)


def _explained(change: Change) -> Change:
    flags = ", ".join(name for name in change.risks if name in FLAGS)
    return change._replace(reason=f"{change.reason} ({flags})") if flags else change

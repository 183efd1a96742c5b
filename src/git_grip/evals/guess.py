"""Scripts that guess at a plant from the look of the screen, with no idea what the code does."""

import re
from collections import Counter
from collections.abc import Sequence
from difflib import SequenceMatcher

from git_grip.engines.base import LETTERS
from git_grip.quiz.attempt.turns import Turn

_CONDITION = r"\b(if|elif|elsif|while|unless|until|when|WHERE)\b|[=!~]=|\s[<>]=?\s"
# Pairs of what to find and what to put there. The first that fits a row is used.
_FLIPS = (
    ("==", "!="),
    ("!=", "=="),
    (r"\bnot |!(?=[\w(])", ""),
    ("&&", "||"),
    (r"\|\|", "&&"),
    (" and ", " or "),
    (" or ", " and "),
    (" ([<>])= ", r" \1 "),
    (" ([<>]) ", r" \1= "),
    (r"\bif \(", "if (!"),
    (r"\bif (?=.*:$)", "if not "),
    (r"\bif ", "if !"),
)


def guess(script: str, turn: Turn) -> str:
    """The script's answer to a plant, or to the choice that follows a right row."""
    rows, message = turn.question.rows, turn.question.message
    if turn.choices:
        return LETTERS[_choice(script, turn.choices, rows, message)]
    middle_first = sorted(range(len(rows)), key=lambda index: abs(2 * index + 1 - len(rows)))
    order = [index for index in middle_first if _words(rows[index])] or middle_first
    if script == "guess-flip":
        conditions = [index for index in sorted(order) if re.search(_CONDITION, rows[index])]
        row = conditions[len(conditions) // 2] if conditions else order[0]
        return f"{row + 1}: {_flipped(rows[row].strip())}"
    if script == "guess-common":
        # No mend is commoner than adding a row. Any name on the screen may be one that it needs.
        names = dict.fromkeys(re.findall(r"\w+", " ".join([message, *rows])))
        return f"{order[0] + 1}+ {' '.join(names)}"
    if script == "guess-message":
        row = max(order, key=lambda index: len(_words(rows[index]) & _words(message)))
    else:
        row = max(order, key=lambda index: _oddness(rows[index], rows))
    # A new word in the right row may earn the choice among mends.
    return f"{row + 1}: {rows[row].strip()} other"


def _flipped(row: str) -> str:
    flips = (re.sub(find, put, row, count=1) for find, put in _FLIPS if re.search(find, row))
    return next(flips, f"not {row}")


def _choice(script: str, choices: Sequence[str], rows: Sequence[str], message: str) -> int:
    def appeal(choice: str) -> float:
        if script == "guess-flip":
            return max(_likeness(choice, row.strip()) for row in rows)
        if script == "guess-message":
            return len(_words(choice) & _words(message))
        if script == "guess-odd":
            return _oddness(choice, [*choices, *rows])
        return sum(_likeness(choice, other) for other in choices)

    return choices.index(max(choices, key=appeal))


def _oddness(text: str, among: Sequence[str]) -> float:
    """How rare its words are, on average."""
    uses = Counter(word for other in among for word in _words(other))
    words = sorted(_words(text))
    return sum(1 / uses[word] for word in words) / (len(words) + 1)


def _likeness(one: str, other: str) -> float:
    return SequenceMatcher(None, one, other).ratio()


def _words(text: str) -> set[str]:
    return {word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+", text)}

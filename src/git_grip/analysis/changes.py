"""What analysis hands to the engines: classified changes, their facts, and the plan."""

from typing import Literal

from msgspec import Struct

from git_grip.diff import FileDiff, Hit

Kind = Literal[
    "rename",
    "move",
    "formatting",
    "comment",
    "typo",
    "generated",
    "vendored",
    "lock",
    "excluded",
    "binary",
    "metadata",
    "chore",
    "unread",
    "prose",
    "configuration",
    "test",
    "behaviour",
]
FactKind = Literal["signature", "condition", "call", "return", "error", "constant", "setting"]


class Fact(Struct, frozen=True):
    """One thing that a side of a change says, in the same form for every language."""

    kind: FactKind
    name: str  # the function, callee, error type, constant or dotted key; empty if it has none
    text: str  # its source on one line; for a constant or setting, the value
    line: int


class Facts(Struct, frozen=True):
    """The enclosing symbol's facts on each side, changed or not, and its users elsewhere."""

    before: tuple[Fact, ...] = ()
    after: tuple[Fact, ...] = ()
    callers: tuple[Hit, ...] = ()
    tests: tuple[Hit, ...] = ()


class Change(Struct, frozen=True):
    """Changed lines of one kind in one symbol of one file."""

    file: FileDiff
    kind: Kind
    quizzed: bool
    reason: str
    lines: tuple[int, int]  # first and last, in the new file
    added: tuple[int, ...] = ()  # line numbers in the new file
    removed: tuple[int, ...] = ()  # line numbers in the old file
    symbol: str = ""  # the enclosing function, class, key or heading, dotted
    risk: float = 0
    risks: tuple[str, ...] = ()  # such as "money" or "error handling"
    size: int = 0  # bytes in its changed lines
    section: str = ""  # the name of its part; empty if it is not quizzed


class Section(Struct, frozen=True):
    """A part of the work that a person would name. A risky one gets a plant of its own."""

    name: str
    changes: tuple[Change, ...]  # riskiest first
    risky: bool
    flags: tuple[str, ...] = ()  # what a reviewer would want pointed out; never code


class Plan(Struct, frozen=True):
    questions: int  # the number of plants
    changes: tuple[Change, ...]  # all of them, in the diff's order
    targets: tuple[Change, ...]  # those to ask about, riskiest first
    cut: tuple[Change, ...] = ()  # owed, but left out for size
    fixed: bool = False  # the user set the number of questions
    sections: tuple[Section, ...] = ()  # of the targets, riskiest first

"""What analysis hands to the engines: classified changes, their parts, and the plan.

Nothing here or in `classify.py` imports msgspec, which would add a sixth to a trivial push.
"""

from typing import Literal, NamedTuple

from git_grip.diff import Diff, FileDiff, Sources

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


class Change(NamedTuple):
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


class Section(NamedTuple):
    """A part of the work that a person would name. A risky one gets a plant of its own."""

    name: str
    changes: tuple[Change, ...]  # riskiest first, but tests and docs last
    risky: bool
    flags: tuple[str, ...] = ()  # what a reviewer would want pointed out; never code


class Plan(NamedTuple):
    questions: int  # the number of plants
    changes: tuple[Change, ...]  # all of them, in the diff's order
    targets: tuple[Change, ...]  # those to ask about, riskiest first
    cut: tuple[Change, ...] = ()  # owed, but left out for size
    fixed: bool = False  # the user set the number of questions
    sections: tuple[Section, ...] = ()  # of the targets, riskiest first


class Material(NamedTuple):
    """What a quiz is about."""

    diff: Diff
    plan: Plan
    sources: Sources
    difficulty: str = "normal"
    messages: str = ""  # the commit messages, if the user allows them
    failures: int = 0  # sittings on this change that were failed lately

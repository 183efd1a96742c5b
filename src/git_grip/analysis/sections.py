"""Grouping changes into a few parts that a person would name."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from git_grip.analysis.changes import Change, Section

_SUPPORTING = {"test": "tests", "prose": "docs"}
_MOST_RISKY = 5


def named(changes: Sequence[Change]) -> tuple[Change, ...]:
    """The same changes, with the name of its part on each that is quizzed."""
    return tuple(
        replace(change, section=_SUPPORTING.get(change.kind, change.file.path))
        if change.quizzed
        else change
        for change in changes
    )


def sections_of(targets: Sequence[Change]) -> tuple[Section, ...]:
    """`targets` are named, and the riskiest comes first."""
    parts = defaultdict(list)
    for change in targets:
        parts[change.section].append(change)
    sections = []
    for rank, (name, changes) in enumerate(parts.items()):
        flags = tuple(dict.fromkeys(risk for change in changes for risk in change.risks))
        risky = rank == 0 or (rank < _MOST_RISKY and bool(flags))
        sections.append(Section(name, tuple(changes), risky, flags))
    return tuple(sections)

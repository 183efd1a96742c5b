"""How many questions a diff earns, and on which of its changes."""

from collections.abc import Callable, Sequence

from git_grip.analysis.changes import Change, Plan, Section
from git_grip.analysis.sections import part_names, sections_of
from git_grip.analysis.signals import FLAGS

MOST_QUESTIONS = 5
_DIFFICULTY = {"easy": -1, "normal": 0, "hard": 1}


def make_plan(
    changes: Sequence[Change],
    *,
    owed: Callable[[Change], bool] = lambda change: True,
    questions: int | None = None,
    difficulty: str = "normal",
    max_diff_bytes: int = 200_000,
    force: bool = False,
) -> Plan:
    settled = tuple(
        change._replace(quizzed=False, reason="already passed")
        if change.quizzed and not owed(change)
        else change
        for change in changes
    )
    if force and not any(change.quizzed for change in settled):
        settled = tuple(_forced(change, owed) for change in settled)
    # What has passed is named too, so that a part keeps its name when only it is owed.
    names = part_names(
        [new for old, new in zip(changes, settled, strict=True) if old.quizzed or new.quizzed]
    )
    settled = tuple(c._replace(section=names[c.file.path]) if c.quizzed else c for c in settled)
    wanted = sorted((c for c in settled if c.quizzed), key=lambda change: -change.risk)
    if not wanted:
        return Plan(0, settled, ())
    targets, cut = _within(wanted, max_diff_bytes)
    sections = sections_of(targets)
    number = questions or _earned(sections, difficulty)
    return Plan(number, settled, targets, cut, bool(questions), sections)


def _forced(change: Change, owed: Callable[[Change], bool]) -> Change:
    has_text = change.added or change.removed or change.kind == "move"
    return change._replace(quizzed=True) if has_text and owed(change) else change


def _within(wanted: list[Change], budget: int) -> tuple[tuple[Change, ...], tuple[Change, ...]]:
    """Split into those that fit and the rest: first what the tour flags, last what is unread."""
    targets: list[Change] = []
    cut: list[Change] = []
    for change in sorted(wanted, key=_claim):
        if not targets or (change.size <= budget and change.file.content != "unread"):
            targets.append(change)
            budget -= change.size
        else:
            cut.append(change)
    return tuple(sorted(targets, key=lambda change: -change.risk)), tuple(cut)


def _claim(change: Change) -> tuple[bool, bool]:
    return change.file.content == "unread", FLAGS.keys().isdisjoint(change.risks)


def _earned(sections: Sequence[Section], difficulty: str) -> int:
    risky = max(1, sum(section.risky for section in sections))
    return max(1, min(risky + _DIFFICULTY[difficulty], MOST_QUESTIONS))

"""Two snapshots side by side, on the cases that both ran."""

from git_grip.errors import GripError
from git_grip.evals.arms import ARMS
from git_grip.evals.figures import group_figures
from git_grip.evals.sections import cut
from git_grip.evals.snapshot import CaseResult, Snapshot
from git_grip.reporting.chapters import Chapter
from git_grip.reporting.tables import Table
from git_grip.text import count, listing


def comparison(first: Snapshot, second: Snapshot) -> Chapter:
    by_name = {case.name: case for case in second.cases}
    shared = [(case, by_name[case.name]) for case in first.cases if case.name in by_name]
    pairs = [(a, b) for a, b in shared if not a.trivial and not b.trivial] or shared
    rows = [
        _row(arm, both, first.passing_score, second.passing_score)
        for arm in ARMS
        if (both := [(a, b) for a, b in pairs if arm in a.arms and arm in b.arms])
    ]
    if not rows:
        raise GripError("The snapshots share no case and arm. Run both with the same options.")
    header = ["Arm", "Should", "A passes", "B passes", "A mean", "B mean", "Only A", "Only B"]
    note = '"Only A" lists the cases that pass every repeat in A and not in B.'
    return Chapter(f"On {count(len(pairs), 'shared case')}", [Table(header, rows)], [note])


def _row(
    arm: str, pairs: list[tuple[CaseResult, CaseResult]], first_mark: int, second_mark: int
) -> list[object]:
    first = group_figures([a for a, _ in pairs], first_mark).arms[arm]
    second = group_figures([b for _, b in pairs], second_mark).arms[arm]
    change = {a.name: b.arms[arm].always_passed - a.arms[arm].always_passed for a, b in pairs}
    return [
        arm,
        "pass" if ARMS[arm].honest else "fail",
        first.whole,
        second.whole,
        cut(first.mean_score, 1),
        cut(second.mean_score, 1),
        *(listing([name for name in change if change[name] == way], 2) for way in (-1, 1)),
    ]

"""The outcomes of the groups, side by side, with what may and may not be read into them."""

import math
from collections.abc import Sequence
from statistics import fmean

from git_grip.reporting.chapters import Chapter
from git_grip.reporting.intervals import rate
from git_grip.reporting.page import Html
from git_grip.reporting.plots import Axis, Estimate, interval_plot
from git_grip.reporting.tables import Table
from git_grip.study.estimate import GROUPS, MEASURES, Contrast, compare
from git_grip.study.export import OutcomeRow
from git_grip.text import listing

NOT_A_CAUSE = (
    "An observed difference is not a cause: people choose when to skip, and a hurried or hard "
    "change may be both skipped and faulty."
)
_ABOUT = (
    "Were changes that passed reverted, fixed or commented on less than others? A change is "
    'grouped by its first quiz: it "passed", it "failed first", it was "skipped" on purpose, or it '
    'was "unquizzed" and never got a grade.'
)
_METHOD = (
    "A difference is passed minus the other group, among changes of like size in the same "
    "repository. The intervals are widened so that all of them hold together 95% of the time."
)


def outcomes_chapter(outcomes: Sequence[OutcomeRow]) -> Chapter:
    if not outcomes:
        hint = "Too few to tell: no change has been followed. `grip study outcomes` does that."
        return Chapter("Outcomes", notes=[hint])
    comparisons = compare(outcomes)
    days = listing([str(days) for days in sorted({row.days for row in outcomes})])
    window = f"Reverts and fixes count for {days} days; a younger change is too young to judge."
    rows = [[c.measure, c.against, _difference(c), c.verdict] for c in comparisons]
    differences = Table(["Outcome", "Passed against", "Difference", "Reading"], rows)
    notes = [f"{window} {_METHOD}", NOT_A_CAUSE]
    tables = [_groups(outcomes), differences]
    return Chapter("Outcomes", tables, notes, _plots(comparisons), _ABOUT)


def _groups(outcomes: Sequence[OutcomeRow]) -> Table:
    rows = []
    for group in GROUPS:
        members = [row for row in outcomes if row.group == group]
        judged = [row for row in members if row.reverted is not None]
        comments = [row.comments for row in members if row.comments is not None]
        reverted = rate(bool(row.reverted) for row in judged)
        fixed = rate(bool(row.fixed) for row in judged)
        each = f"{fmean(comments):.1f}" if comments else "-"
        rows.append([group, len(members), len(members) - len(judged), reverted, fixed, each])
    return Table(["Group", "Changes", "Too young", "Reverted", "Fixed", "Comments each"], rows)


def _difference(comparison: Contrast) -> str:
    if comparison.difference is None:
        return "-"
    scale, unit = (1, "each") if comparison.measure == "comments" else (100, "points")
    value, low, high = comparison.scaled(scale)
    return f"{value:+.1f} {unit} ({low:+.1f} to {high:+.1f})"


def _plots(comparisons: list[Contrast]) -> list[Html]:
    plots = []
    for series, measure in enumerate(MEASURES):
        scale, unit = (
            (1, "comments a change") if measure == "comments" else (100, "percentage points")
        )
        rows = [
            Estimate._make([c.against, *c.scaled(scale), series])
            for c in comparisons
            if c.measure == measure and c.difference is not None
        ]
        if rows:
            step = math.ceil(max(max(-row.low / 3, row.high / 2) for row in rows))
            caption = (
                f"{measure.capitalize()}: changes that passed, against each other group. Left of "
                "the dashed line, they did better. A bar that crosses it shows no clear difference."
            )
            axis = Axis(f"Difference, {unit}", -3 * step, 2 * step)
            plots.append(interval_plot(caption, rows, axis, mark=0))
    return plots

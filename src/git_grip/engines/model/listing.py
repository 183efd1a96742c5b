"""The part of a change that a model is shown: the riskiest of each section, with line numbers."""

from itertools import chain, zip_longest
from typing import NamedTuple

from git_grip.analysis.changes import Change, Material
from git_grip.diff import FileDiff
from git_grip.engines.base import Row
from git_grip.engines.excerpt import change_excerpt
from git_grip.masking import is_key_file, mask
from git_grip.text import inert_line

MAX_CHARACTERS = 24_000
_CONTEXT = 6
_MOST_CHANGES = 30
_MOST_ROWS = 160


class Listing(NamedTuple):
    text: str
    changes: list[Change]
    left_out: int  # changes that did not fit
    is_cut: bool  # a long one is shown only in part


def make_listing(material: Material, limit: int) -> Listing:
    plan = material.plan
    by_turns = chain(*zip_longest(*(section.changes for section in plan.sections)))
    changes = list(filter(None, by_turns)) or list(plan.changes)
    room = min(limit, MAX_CHARACTERS)
    share = room // max(min(len(changes), plan.questions), 1)
    shown: list[tuple[Change, str]] = []
    seen: set[tuple[str, Row]] = set()
    is_cut = False
    for change in changes[:_MOST_CHANGES]:
        if shown and room <= 0:
            break
        whole = [] if _holds_secrets(change.file) else _rows(change, material, seen)
        text = as_listed(whole)
        if len(text) > min(share, room):
            text = text[: max(min(share, room), 400)].rpartition("\n")[0] + "\n..."
        is_cut |= text.endswith("...")
        shown.append((change, f"{_title(change)}\n{text}".rstrip()))
        room -= len(shown[-1][1])
    order = [section.name for section in plan.sections] + [""]
    shown.sort(key=lambda one: (order.index(one[0].section), one[0].file.path, one[0].lines))
    left_out = len(changes) + len(plan.cut) - len(shown)
    return Listing("\n".join(text for _, text in shown), [c for c, _ in shown], left_out, is_cut)


def as_listed(rows: list[Row] | tuple[Row, ...]) -> str:
    """A removed row has no number, so that a number always means a line of the new file."""
    return "\n".join(
        "..." if sign == "@" else f"{'' if sign == '-' else number}{sign}{text}".rstrip()
        for sign, number, text in ((row.sign, row.number, row.text) for row in rows)
    )


def _rows(change: Change, material: Material, seen: set[tuple[str, Row]]) -> list[Row]:
    rows = change_excerpt(change, material.sources, _CONTEXT, _MOST_ROWS)
    fresh = [row for row in rows if row.sign == "@" or (change.file.path, row) not in seen]
    seen.update((change.file.path, row) for row in fresh)
    return fresh


def _holds_secrets(file: FileDiff) -> bool:
    return is_key_file(file.path) or is_key_file(file.old_path)


def _title(change: Change) -> str:
    file = change.file
    status = f"renamed from {file.old_path}" if file.status == "renamed" else file.status
    unshown = "not shown" if _holds_secrets(file) or not file.hunks else ""
    about = filter(None, [status, unshown, change.section and f"part: {change.section}"])
    return mask(inert_line(f"== {file.path} ({'; '.join(about)})"))

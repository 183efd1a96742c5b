"""One-line accounts of a plan."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from git_grip.analysis.changes import Change, Plan
from git_grip.text import count, inert_line, listing

_NAMES = {
    "rename": "renames",
    "move": "moves",
    "formatting": "formatting",
    "comment": "comments",
    "typo": "typos",
    "metadata": "file modes or empty files",
}
_MOST_CAUSES = 3


def owed(plan: Plan) -> str:
    """Such as "1 change in net/retry.py (none on renames and uv.lock)"."""
    text = f"{count(len(plan.targets), 'change')} in {_files(plan.targets)}"
    excused = _excuses([change for change in plan.changes if not change.quizzed])
    return "; ".join([f"{text} (none on {excused})" if excused else text, *_not_read(plan)])


def trivial(plan: Plan) -> str:
    """Such as "no quiz needed for comments; not read: logo.png (a binary file)"."""
    excused, unread = _excuses(plan.changes), _not_read(plan)
    if not excused:
        return "; ".join(unread)
    # With a file unread, nobody knows whether a quiz was needed.
    lead = "no questions on" if unread else "no quiz needed for"
    return "; ".join([f"{lead} {excused}", *unread])


def left_out(plan: Plan) -> tuple[str, ...]:
    if not plan.cut:
        return ()
    return (f"left out for size: {count(len(plan.cut), 'change')} in {_files(plan.cut)}",)


def is_unread(change: Change) -> bool:
    """Whether grip passed over the file with no evidence of what is in it."""
    passed_over = change.kind in ("unread", "excluded", "binary", "metadata")
    return passed_over and change.file.content != "text"


def _not_read(plan: Plan) -> list[str]:
    causes = defaultdict(list)
    for change in sorted(filter(is_unread, plan.changes), key=lambda c: c.kind != "unread"):
        causes[change.reason].append(change)
    groups = [f"{_files(changes)} ({cause})" for cause, changes in causes.items()]
    return [f"not read: {listing(groups, most=_MOST_CAUSES)}"] if groups else []


def _excuses(changes: Sequence[Change]) -> str:
    groups = defaultdict(list)
    for change in changes:
        if not is_unread(change):
            groups[_excuse(change)].append(change)
    chores = [_chores(groups.pop("chore"))] if "chore" in groups else []
    names = [*chores, *(name or _files(members) for name, members in groups.items())]
    return listing(names, most=4) if names else ""


def _excuse(change: Change) -> str:
    """What to call it; empty for a file that is passed over whole, which goes by its own name."""
    if change.kind in ("generated", "vendored", "lock"):
        return ""
    if change.kind == "chore":
        return "chore"
    if change.reason == "already passed":
        return "what already passed"
    return _NAMES.get(change.kind) or f"changes excused ({change.reason})"


def _chores(changes: Sequence[Change]) -> str:
    """One chore is given with its detail, and several by their kinds."""
    reasons = list(dict.fromkeys(change.reason for change in changes))
    if len(reasons) == 1:
        return f"a chore ({inert_line(reasons[0])})"
    kinds = [reason.partition(",")[0] for reason in reasons]
    names = (
        count(kinds.count(kind), kind.removeprefix("a ")) if kinds.count(kind) > 1 else kind
        for kind in dict.fromkeys(kinds)
    )
    return f"chores ({listing(list(names), most=5)})"


def _files(changes: Iterable[Change]) -> str:
    return inert_line(listing(list(dict.fromkeys(change.file.path for change in changes))))

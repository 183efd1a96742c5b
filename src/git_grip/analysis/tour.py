"""The first screen of a review. It names places and kinds, so it gives no plant away."""

from collections.abc import Sequence

from msgspec import Struct

from git_grip.analysis.changes import Plan
from git_grip.text import count, inert_line


class Stop(Struct, frozen=True):
    name: str
    files: tuple[str, ...]  # riskiest first
    added: int
    removed: int
    risky: bool
    flags: tuple[str, ...]


def tour(plan: Plan) -> tuple[Stop, ...]:
    return tuple(
        Stop(
            section.name,
            tuple(dict.fromkeys(change.file.path for change in section.changes)),
            sum(len(change.added) for change in section.changes),
            sum(len(change.removed) for change in section.changes),
            section.risky,
            section.flags,
        )
        for section in plan.sections
    )


def tour_lines(stops: Sequence[Stop]) -> list[str]:
    """The tour as plain text that is safe to print."""
    return [
        inert_line(
            f"{'!' if stop.risky else ' '} {stop.name}  {count(len(stop.files), 'file')}, "
            f"+{stop.added} -{stop.removed}  {'; '.join(stop.flags)}".rstrip()
        )
        for stop in stops
    ]

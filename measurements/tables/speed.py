"""grip's time and memory beside grip-hook's: `table:speed`."""

import json
import math
from itertools import pairwise
from pathlib import Path

from git_grip.reporting.tables import Table

_HEADER = [
    "Run",
    "grip",
    "grip-hook 0.5.0",
    "Times as fast",
    "Target",
    "Peak MB, grip and grip-hook",
]


def render(snapshots: Path) -> str:
    snapshot = json.loads((snapshots / "speed.json").read_text())
    rows = [_row(name, **row) for name, row in snapshot["rows"].items()]
    race = Table(_HEADER, rows).markdown()
    return f"On {snapshot['machine']}.\n\n{race}\n\n{_growth(snapshot['growth']).markdown()}"


def _growth(shapes: dict[str, dict[str, float]]) -> Table:
    sizes = [f"{int(size):,} functions" for size in next(iter(shapes.values()))]
    rows = []
    for shape, times in shapes.items():
        step = math.ceil(10 * max(large / small for small, large in pairwise(times.values()))) / 10
        shown = (f"{math.ceil(time):,} ms" for time in times.values())
        rows.append([shape, *shown, f"{step}: {'met' if step <= 10 else 'MISSED'}"])
    return Table(["`ask`, as the diff grows", *sizes, "Steepest step (target: 10 at most)"], rows)


def _row(name: str, target: float | None, grip: dict, other: dict, **_: object) -> list[str]:
    ratio = math.floor(100 * other["milliseconds"] / grip["milliseconds"]) / 100
    return [
        name,
        f"{math.ceil(grip['milliseconds']):,} ms",
        f"{math.floor(other['milliseconds']):,} ms",
        str(ratio),
        f"{target}: {'met' if ratio >= target else 'MISSED'}" if target else "none",
        f"{math.ceil(grip['megabytes'])} and {math.floor(other['megabytes'])}",
    ]

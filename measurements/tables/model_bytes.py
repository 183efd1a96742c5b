"""Bytes sent to a model for a whole quiz, beside grip-hook's: `table:model_bytes`."""

import json
from pathlib import Path
from statistics import median

from git_grip.reporting.tables import Table

_SIZES = {
    "Under 5 kB": range(5_000),
    "5 to 30 kB": range(5_000, 30_000),
    "30 to 200 kB": range(30_000, 200_000),
    "Over 200 kB": range(200_000, 2**62),
}


def render(snapshots: Path) -> str:
    diffs = json.loads((snapshots / "model-bytes.json").read_text())["diffs"]
    rows = []
    for name, sizes in _SIZES.items():
        both = [d for d in diffs if d["patch_bytes"] in sizes and d["grip"] and d["peer"]]
        ours, theirs = ([diff[tool]["bytes"] for diff in both] for tool in ("grip", "peer"))
        fewer = sum(diff["grip"]["bytes"] < diff["peer"]["bytes"] for diff in both)
        if both:
            rows.append(
                [name, f"{median(ours):,.0f}", f"{median(theirs):,.0f}", f"{fewer}/{len(both)}"]
            )
    header = ["Patch", "grip, median bytes", "grip-hook 0.5.0", "grip sent fewer"]
    return Table(header, rows).markdown()

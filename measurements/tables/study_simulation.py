"""The estimate on simulated histories: `table:study_simulation`."""

import json
from pathlib import Path

from git_grip.reporting.tables import Table


def render(snapshots: Path) -> str:
    rows = [
        [
            f"{row['changes']:,}" + (", nearly all passed" if row["passing"] > 0.9 else ""),
            *(f"{100 * row[key]:+.1f}" for key in ("effect", "mean_estimate", "mean_unadjusted")),
            f"{row['covered']}/{row['estimated']}",
            f"{row['detected']}/{row['runs']}" if row["effect"] else "-",
            "-" if row["effect"] else f"{row['any_claim']}/{row['runs']}",
        ]
        for row in json.loads((snapshots / "study-simulation.json").read_text())
    ]
    header = ["Changes", "Planted", "Estimate", "Unadjusted", "Interval holds it", "Found"]
    return Table([*header, "False claims"], rows).markdown()

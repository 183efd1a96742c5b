"""What masking lets through, and what it hides for nothing: `table:masking`."""

import json
from pathlib import Path

from git_grip.reporting.tables import Table


def render(snapshots: Path) -> str:
    found = json.loads((snapshots / "masking.json").read_text())
    lines = f"Changed source lines that lose something, in {found['commits']:,} real commits"
    counts = {
        "Blind forms that leaked at first sight": (found["leaked_at_first_sight"], found["blind"]),
        "Forms that leak": (found["leaked"], found["forms"]),
        "Random strings that are missed": (found["missed"], found["strings"]),
        lines: (found["masked"], found["lines"]),
    }
    rows = [[name, f"{n:,} of {of:,}", f"{n / of:.2%}"] for name, (n, of) in counts.items()]
    return Table(["Measure", "Count", "Share"], rows).markdown()

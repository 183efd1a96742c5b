"""What a long history costs: `table:study_history`."""

import json
from pathlib import Path

from git_grip.reporting.tables import Table


def render(snapshots: Path) -> str:
    figures = json.loads((snapshots / "study-history.json").read_text())
    rows = [[lines, *(f"{s:.2f} s" for s in times.values())] for lines, times in figures.items()]
    return Table(["Lines of history", *(f"`{name}`" for name in figures["1"])], rows).markdown()

"""The places that a model calls riskiest, and what reaches them: `table:risky_places`."""

import json
from pathlib import Path
from statistics import mean
from typing import Any

from git_grip.reporting.tables import Table

_SETS = ("held-out", "development")
_COLUMNS = {"in_tour": "In the tour", "in_planted_part": "In a part with a plant"}


def render(snapshots: Path) -> str:
    rows = []
    for name in _SETS:
        changes = json.loads((snapshots / f"risky-places-{name}.json").read_text())
        plants = f"{mean(change['plants'] for change in changes):.1f}"
        shares = [_share(changes, key) for key in _COLUMNS]
        rows.append([name, str(len(changes)), plants, *shares])
    return Table(["Repositories", "Changes", "Plants each", *_COLUMNS.values()], rows).markdown()


def _share(changes: list[dict[str, Any]], key: str) -> str:
    hits = sum(change["labelled"][key] for change in changes)
    total = sum(len(change["places"]) for change in changes)
    chance = mean(change["by_chance"][key] for change in changes)
    return f"{hits}/{total}, {hits / total:.0%} (a line at random: {chance:.0%})"

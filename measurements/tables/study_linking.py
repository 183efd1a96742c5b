"""Precision and recall of revert and fix linking: `table:study_linking`."""

import json
from pathlib import Path

from git_grip.reporting.intervals import rate
from git_grip.reporting.tables import Table


def render(snapshots: Path) -> str:
    rows = [
        [
            f"{repository['name']} ({repository['split']})",
            name,
            rate(n < links["right"] for n in range(links["checkable"])),
            rate(n < links["right"] for n in range(links["stated"])),
            links["found"] - links["checkable"],
        ]
        for repository in json.loads((snapshots / "study-linking.json").read_text())
        for name, links in repository["links"].items()
    ]
    return Table(["Repository", "Links", "Precision", "Recall", "Unchecked"], rows).markdown()

"""Plants that the real compiler accepts: `table:plant_builds`."""

import json
from collections import defaultdict
from pathlib import Path

from git_grip.evals.paths import source_language
from git_grip.evals.sections import against
from git_grip.reporting.intervals import clustered_rate
from git_grip.reporting.tables import Table


def render(snapshots: Path) -> str:
    rows = []
    for name, result in json.loads((snapshots / "plant-builds.json").read_text()).items():
        by_commit = defaultdict(list)
        for commit, outcome in result["plants"]:
            if outcome in ("accepted", "refused"):
                by_commit[commit].append(outcome == "accepted")
        accepted = clustered_rate(by_commit.values())
        language = source_language(f"file{result['ending']}") or result["ending"]
        left_out = len(result["plants"]) - accepted.total
        rows.append([name, language, accepted, left_out, against(accepted, 90, at_least=True)])
    header = ["Repository", "Language", "Plants that build", "Not counted", "Target"]
    return Table(header, rows).markdown()

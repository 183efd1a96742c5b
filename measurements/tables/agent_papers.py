"""Papers that a model wrote from grip's agent rules alone: `table:agent_papers`."""

import json
from pathlib import Path

from git_grip.reporting.tables import Table


def render(snapshots: Path) -> str:
    papers = json.loads((snapshots / "agent-papers.json").read_text())["papers"]
    proposed = sum(len(paper["plants"]) for paper in papers)
    refused = sum(len(paper["refusals"]) for paper in papers)
    asked = sum(paper["asked"] for paper in papers)
    taken = [paper["passed_in_chromium"] for paper in papers if "passed_in_chromium" in paper]
    counts = {
        "Papers accepted with no plant replaced": (sum(p["accepted"] for p in papers), len(papers)),
        "Proposed plants that passed grip's checks": (proposed - refused, proposed),
        "Plants asked that came from the paper": (
            sum(p["asked_from_paper"] for p in papers),
            asked,
        ),
        "Quizzes completed in Chromium": (sum(taken), len(taken)),
    }
    rows = [[name, f"{part}/{whole}"] for name, (part, whole) in counts.items()]
    return Table(["Measure", "Result"], rows).markdown()

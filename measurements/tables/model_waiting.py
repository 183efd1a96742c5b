"""Seconds spent waiting for a slow model in a push: `table:model_waiting`."""

import json
from pathlib import Path

from git_grip.reporting.tables import Table


def render(snapshots: Path) -> str:
    figures = json.loads((snapshots / "model-waiting.json").read_text())
    rows = [
        [
            "Prepared after the commit" if push["prepared"] else "Not prepared",
            *(
                "{median:.2f} s (worst {most:.2f})".format(**push[wait])
                for wait in ("first_question", "after_last_answer")
            ),
        ]
        for push in figures["pushes"]
    ]
    first = f"{figures['call_seconds']} s a call, median of {figures['runs']} pushes"
    return Table([first, "To the first question", "After the last answer"], rows).markdown()

"""What gets no question: `table:triviality edits`, `commits` and `languages`."""

import json
from pathlib import Path
from typing import Any

from git_grip.reporting.tables import Table

_EDITS = ("format", "rename", "move", "file move")


def render(snapshots: Path, part: str = "edits") -> str:
    snapshot = json.loads((snapshots / f"triviality-{part}.json").read_text(encoding="utf-8"))
    if part == "commits":
        return _commits(snapshot["repositories"]).markdown()
    return (_edits(snapshot["rows"]) if part == "edits" else _newer(snapshot)).markdown()


def _newer(snapshot: dict[str, Any]) -> Table:
    header = ["Language", "Repository", "Format", "Comment", "All clean", "Planted"]
    table = []
    for name, found in snapshot["commits"].items():
        rows = [row for row in snapshot["rows"] if row["language"] == name]
        planted = f"{found['commits'] - len(found['no_plant'])}/{found['commits']}"
        table.append([name, found["repository"], *_cells(rows, ("format", "comment")), planted])
    return Table([*header, "Commits with a plant"], table)


def _edits(rows: list[dict[str, Any]]) -> Table:
    header = ["Language", *(edit.capitalize() for edit in _EDITS), "All clean", "Planted"]
    languages = sorted({row["language"] for row in rows})
    groups = {name: [row for row in rows if row["language"] == name] for name in languages}
    return Table(
        header, [[name, *_cells(group, _EDITS)] for name, group in (groups | {"all": rows}).items()]
    )


def _cells(rows: list[dict[str, Any]], edits: tuple[str, ...]) -> list[str]:
    clean = [row for row in rows if not row["plant"]]
    columns = [[row for row in clean if row["edit"] == edit] for edit in edits]
    share = 1 - sum(row["asked"] for row in clean) / sum(row["trials"] for row in clean)
    planted = _let_through([row for row in rows if row["plant"]])
    return [*map(_let_through, columns), f"{_let_through(clean)} ({share:.0%})", planted]


def _let_through(rows: list[dict[str, Any]]) -> str:
    trials = sum(row["trials"] for row in rows)
    return f"{trials - sum(row['asked'] for row in rows)}/{trials}" if trials else "-"


def _commits(rows: list[dict[str, Any]]) -> Table:
    header = ["Repository", "Commits", "Crashes", "Only excluded files", "Trivial"]
    return Table(
        [*header, "Given 1, 2, 3, 4, 5 questions"],
        [
            [
                row["repository"],
                str(row["commits"]),
                str(row["crashes"]),
                str(len(row["only_excluded_files"])),
                str(len(row["trivial"])),
                ", ".join(map(str, row["questions"][1:])),
            ]
            for row in rows
        ],
    )

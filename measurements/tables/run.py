"""Parts of a `grip eval` snapshot: `table:run builtin verdict test calibration`."""

from pathlib import Path

from git_grip.evals.sections import heading, sections, verdict_line
from git_grip.evals.snapshot import load_snapshot


def render(snapshots: Path, name: str, *parts: str) -> str:
    """With no parts named, all of them."""
    snapshot = load_snapshot(snapshots / f"{name}.json")
    blocks = {"verdict": f"{heading(snapshot)}\n\n**{verdict_line(snapshot)}**"} | {
        part: section.markdown() for part, section in sections(snapshot).items()
    }
    return "\n\n".join(blocks[part] for part in parts or blocks if part in blocks)

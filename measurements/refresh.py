"""Runs the cases again, then fills docs/figures.md."""

import os
import runpy
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).resolve().parent
EVALS = HERE.parent / "evals"
RUNS = {"fake": "--provider fake"}


def run(name: str, out: Path) -> None:
    """Make a committed snapshot, with none of this machine's grip settings."""
    command = [sys.executable, str(EVALS / "run.py"), *RUNS[name].split(), "--repeats", "3"]
    environment = {name: value for name, value in os.environ.items() if "GRIP_" not in name}
    with TemporaryDirectory() as no_config:
        environment["XDG_CONFIG_HOME"] = no_config
        subprocess.run(
            [*command, "--out", str(out)], env=environment, check=True, stdout=subprocess.DEVNULL
        )


if __name__ == "__main__":
    for name in RUNS:
        run(name, EVALS / "snapshots" / f"{name}.json")
    runpy.run_path(str(HERE / "figures.py"))["rewrite_page"]()
    print("Wrote the snapshots of the cases, and the tables of docs/figures.md.")

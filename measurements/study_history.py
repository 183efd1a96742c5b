"""What 100,000 lines of history cost `grip study` and the hook, in CPU seconds.

python -m measurements.study_history
"""

import json
import resource
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from tests.study.samples import line, module, write_history
from tests.support.sandbox import Sandbox

SNAPSHOT = Path(__file__).parent.parent / "evals" / "snapshots" / "study-history.json"
LINES = 100_000
COMMANDS = {
    "hook pre-commit": 15,  # on a change that has passed; the number is of runs
    "study export": 3,
    "study report": 3,
}


def cpu_seconds(repo, command):
    def used():
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = used()
    repo.grip(*command.split())
    return used() - before


def measure(repo):
    return {
        command: round(median(cpu_seconds(repo, command) for _ in range(runs)), 3)
        for command, runs in COMMANDS.items()
    }


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        sandbox = Sandbox(Path(folder))
        sandbox.env["GRIP_PROVIDER"] = "fake"
        repo = sandbox.init("work")
        repo.stage({"a.py": module("a")})
        repo.pass_quiz("--staged")
        figures = {"1": measure(repo)}
        [real] = repo.history()
        unique = ("created_at", "diff_digest")
        news = (line(number, days_ago=30) for number in range(LINES))
        write_history(repo, *(real | {key: new[key] for key in unique} for new in news))
        figures[f"{LINES:,}"] = measure(repo)
    SNAPSHOT.write_text(json.dumps(figures, indent=1) + "\n")

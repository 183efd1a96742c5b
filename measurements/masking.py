"""How many made-up secrets get past masking, and how much ordinary source it hides.

Usage: python measurements/masking.py REPOSITORY... [--commits 100] [--show]

It writes evals/snapshots/masking.json. The forms are those of tests/support/secret_forms.jsonl.
"""

import argparse
import json
import random
import string
import sys
import tempfile
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from git_grip.config.settings import Config
from git_grip.git.listing import list_files
from git_grip.git.repository import Repository
from git_grip.git.scratch import latest_commits
from git_grip.git.sources import GitSources
from git_grip.masking import mask
from git_grip.quiz.gate.reading import read_listed
from tests.support.leaks import leaks, made_up_forms
from tests.support.sandbox import Sandbox

SNAPSHOT = Path(__file__).parents[1] / "evals/snapshots/masking.json"
NOT_SOURCE = (".md", ".rst", ".txt", ".po", ".json", ".csv", ".gpx", ".geojson", ".kml")
RANDOM_STRINGS = 5000


def leaked_forms() -> dict[str, int]:
    """Each goes through grip in a repository of its own, so that it is what the quiz is about."""
    counts = Counter(leaked=0)
    for form in made_up_forms():
        with tempfile.TemporaryDirectory() as folder:
            found = leaks(Sandbox(Path(folder)), [form])
        counts.update(forms=1, blind=int(form.blind), leaked=int(bool(found)))
        for path, place in found:
            print(f"{path}: reached {place}")
    return counts


def masked_lines(folders: list[str], commits: int, show: bool) -> dict[str, int]:
    counts = Counter(repositories=len(folders))
    for repo in map(Repository.open, folders):
        for commit in latest_commits(repo, commits):
            counts["commits"] += 1
            files = read_listed(repo, list_files(repo, f"{commit}^", commit), Config())
            for file in (file for file in files if not file.path.endswith(NOT_SOURCE)):
                for real, shown in changed_lines(file, GitSources(repo)):
                    counts.update(lines=1, masked=int(real != shown))
                    if show and real != shown:
                        print(f"{file.path}: {real.strip()[:120]}  ->  {shown.strip()[:120]}")
    return counts


def changed_lines(file, sources):
    """Each one that is not blank, as it is and as it is shown."""
    for sign, blob in (("-", file.old_blob), ("+", file.new_blob)):
        lines = [line for line in file.changed_lines() if line.sign == sign and line.raw.strip()]
        if lines:
            text = sources.blob(blob).decode(errors="replace")
            real, shown = text.split("\n"), mask(text, file.path).split("\n")
            numbers = (line.old if sign == "-" else line.new for line in lines)
            yield from ((real[number - 1], shown[number - 1]) for number in numbers)


def missed_strings() -> dict[str, int]:
    """Random letters and digits under an ordinary name, which only their shape gives away."""
    draw, alphabet = random.Random(0), string.ascii_letters + string.digits
    secrets = ["".join(draw.choices(alphabet, k=16 + n % 5)) for n in range(RANDOM_STRINGS)]
    return {"strings": len(secrets), "missed": sum(s in mask(f'x = "{s}"') for s in secrets)}


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("repositories", nargs="+")
    parser.add_argument("--commits", type=int, default=100)
    parser.add_argument("--show", action="store_true", help="print the lines that were masked")
    options = parser.parse_args()
    figures = masked_lines(options.repositories, options.commits, options.show)
    figures = {**figures, **missed_strings(), **leaked_forms()}
    print(figures)
    SNAPSHOT.write_text(json.dumps(json.loads(SNAPSHOT.read_text()) | figures, indent=1) + "\n")

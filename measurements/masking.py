"""How many made-up secrets get past masking, and how much ordinary source it hides.

python measurements/masking.py forms FILE.json     # a list of {"path", "content", "secret"}
python measurements/masking.py lines REPOSITORY... [--commits 200] [--show]
python measurements/masking.py random              # bare random strings, under no name
"""

import argparse
import json
import random
import string
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from git_grip.config.settings import Config
from git_grip.git.listing import list_files
from git_grip.git.repository import Repository
from git_grip.git.scratch import latest_commits
from git_grip.git.sources import GitSources
from git_grip.masking import mask
from git_grip.quiz.reading import read_listed
from tests.support.leaks import leaks
from tests.support.sandbox import Sandbox

NOT_SOURCE = (".md", ".rst", ".txt", ".po", ".json", ".csv", ".gpx", ".geojson", ".kml")
ALPHABETS = {
    "letters and digits": string.ascii_letters + string.digits,
    "letters": string.ascii_letters,
    "lower case and digits": string.ascii_lowercase + string.digits,
    "lower case": string.ascii_lowercase,
    "hexadecimal": "0123456789abcdef",
}


def measure_forms(file: str) -> None:
    forms = json.loads(Path(file).read_text(encoding="utf-8-sig"))
    leaked = 0
    for form in forms:
        assert form["secret"] in form["content"], f"{form['path']} does not hold its secret"
        with tempfile.TemporaryDirectory() as folder:
            found = leaks(Sandbox(Path(folder)), [form])
        leaked += bool(found)
        for path, place in found:
            print(f"{path}: reached {place}")
    print(f"{leaked} of {len(forms)} forms leaked")


def measure_lines(folders: list[str], commits: int, show: bool) -> None:
    totals = {"source": [0, 0], "all text": [0, 0]}
    for folder in folders:
        repo = Repository.open(folder)
        for commit in latest_commits(repo, commits):
            sources = GitSources(repo)
            for file in read_listed(repo, list_files(repo, f"{commit}^", commit), Config()):
                for real, shown in changed_lines(file, sources):
                    for kind in ["all text"] if file.path.endswith(NOT_SOURCE) else totals:
                        totals[kind][0] += real != shown
                        totals[kind][1] += 1
                    if show and real != shown:
                        print(f"{file.path}: {real.strip()[:120]}  ->  {shown.strip()[:120]}")
    for kind, (masked, lines) in totals.items():
        print(
            f"{kind}: {masked:,} of {lines:,} changed lines lose something ({masked / lines:.2%})"
        )


def changed_lines(file, sources):
    """Each one that is not blank, as it is and as it is shown."""
    for sign, blob in (("-", file.old_blob), ("+", file.new_blob)):
        lines = [line for line in file.changed_lines() if line.sign == sign and line.raw.strip()]
        if lines:
            text = sources.blob(blob).decode(errors="replace")
            real, shown = text.split("\n"), mask(text, file.path).split("\n")
            numbers = (line.old if sign == "-" else line.new for line in lines)
            yield from ((real[number - 1], shown[number - 1]) for number in numbers)


def measure_random() -> None:
    rng = random.Random(0)
    for name, alphabet in ALPHABETS.items():
        for length in (16, 20, 32):
            secrets = ["".join(rng.choices(alphabet, k=length)) for _ in range(5000)]
            missed = sum(secret in mask(f'x = "{secret}"') for secret in secrets)
            print(f"{length} of {name}: {missed / len(secrets):.2%} missed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["forms", "lines", "random"])
    parser.add_argument("paths", nargs="*")
    parser.add_argument("--commits", type=int, default=200)
    parser.add_argument("--show", action="store_true", help="print the lines that were masked")
    options = parser.parse_args()
    if options.what == "forms":
        measure_forms(*options.paths)
    elif options.what == "lines":
        measure_lines(options.paths, options.commits, options.show)
    else:
        measure_random()

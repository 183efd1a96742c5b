"""Measure what grip lets through, on clones of public repositories, and write the snapshots.

    python -m measurements.triviality edits CLONES
    python -m measurements.triviality commits CLONES
    python -m measurements.triviality languages CLONES

CLONES holds a clone of each repository in repositories.json, at CLONES/OWNER+NAME or in a folder
`repo` there. The programs in formatters.py must be on PATH, and Prettier must find its plugins.
"""

import argparse
import json
import statistics
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from multiprocessing import Pool
from pathlib import Path
from random import Random

from git_grip.analysis.languages import language_of
from git_grip.analysis.paths import kind_of
from git_grip.git.repository import Repository
from git_grip.git.sources import GitSources
from measurements.triviality import formatters, languages
from measurements.triviality.history import UNREAD, outcomes
from measurements.triviality.scratch import Scratch
from measurements.triviality.trials import SIZES, Trial, trials

SNAPSHOTS = Path(__file__).parents[2] / "evals" / "snapshots"
PINS = json.loads(Path(__file__).with_name("repositories.json").read_text())
WORKERS = 2


def clone(clones: Path, name: str) -> Repository:
    folder = clones / name.replace("/", "+")
    return Repository.open(folder / "repo" if (folder / "repo").exists() else folder)


def samples(clones: Path, count: int, seed: int) -> Iterator[tuple[str, str, str]]:
    """Up to `count` files of each language: the language, the file's origin and its text."""
    found = defaultdict(list)
    for name, commit in PINS["edits"].items():
        sources = GitSources(clone(clones, name))
        for path in sources.paths(commit):
            language = language_of(path)
            is_own = kind_of(path) not in UNREAD and not path.endswith(".h")
            if language and language.traced and is_own:
                found[language.name].append((name, path, sources))
    for language, files in sorted(found.items()):
        Random(f"{seed} {language}").shuffle(files)
        read = ((f"{n}/{path}", s.read(PINS["edits"][n], path) or b"") for n, path, s in files)
        usable = ((origin, source) for origin, source in read if len(source) in SIZES)
        for _, (origin, source) in zip(range(count), usable, strict=False):
            yield language, origin, source.decode(errors="replace")


def trials_of(language: str, origin: str, text: str, seed: int) -> list[Trial]:
    with tempfile.TemporaryDirectory() as folder:
        return list(trials(Scratch(Path(folder)), language, origin, text, seed))


def measure_edits(clones: Path, count: int, seed: int) -> list[Trial]:
    with Pool(WORKERS) as pool:
        jobs = [(*sample, seed) for sample in samples(clones, count, seed)]
        return list(chain.from_iterable(pool.starmap(trials_of, jobs, 1)))


def tally(found: list[Trial], keep: Path | None) -> dict[str, object]:
    rows: dict[tuple[str, str, str], Counter[str]] = defaultdict(Counter)
    for trial in found:
        rows[trial.language, trial.edit, trial.plant].update(trials=1, asked=int(trial.asked))
    wrong = [trial for trial in found if trial.asked != bool(trial.plant)]
    if keep:
        keep.write_text(json.dumps([trial._asdict() for trial in wrong]))
    return {
        "formatters": {language: formatters.COMMANDS[language] for language, *_ in rows},
        "rows": [
            {"language": language, "edit": edit, "plant": plant, **counts}
            for (language, edit, plant), counts in sorted(rows.items())
        ],
        "wrong": [{"origin": t.origin, "edit": t.edit, "plant": t.plant} for t in wrong],
    }


def measure_languages(options: argparse.Namespace) -> dict[str, object]:
    found, commits = [], {}
    for language in options.only or PINS["languages"]:
        name, tip = PINS["languages"][language]
        repo = clone(options.clones, name)
        found += languages.trials(repo, tip, language, options.files, options.seed)
        commits[language] = {"repository": name} | languages.planted_commits(repo, tip, language)
    return tally(found, options.keep) | {"commits": commits}


def measure_commits(clones: Path, count: int) -> dict[str, object]:
    with Pool(WORKERS) as pool:
        jobs = [(clones, name, tip, count) for name, tip in PINS["commits"].items()]
        return {"repositories": pool.starmap(summary_of, jobs)}


def summary_of(clones: Path, name: str, tip: str, count: int) -> dict[str, object]:
    results = list(outcomes(clone(clones, name), tip, count))
    silent = [result for result in results if result.questions == 0]
    return {
        "repository": name,
        "tip": tip,
        "commits": len(results),
        "crashes": sum(result.questions is None for result in results),
        "questions": [sum(r.questions == n for r in results) for n in range(6)],
        "median_cpu_ms": round(1000 * statistics.median(r.seconds for r in results)),
        "only_excluded_files": [r.commit for r in silent if UNREAD.issuperset(r.kinds)],
        "trivial": {r.commit: r.kinds for r in silent if not UNREAD.issuperset(r.kinds)},
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("what", choices=("edits", "commits", "languages"))
    parser.add_argument("clones", type=Path)
    parser.add_argument("--files", type=int, default=20, help="per language")
    parser.add_argument("--commits", type=int, default=110, help="per repository")
    parser.add_argument("--seed", type=int, default=5)
    parser.add_argument("--only", nargs="+", help="some of the languages")
    parser.add_argument("--keep", type=Path, help="write the texts of the wrong trials here")
    parser.add_argument("--out", type=Path)
    options = parser.parse_args()
    sample = {"seed": options.seed, "files_per_language": options.files}
    if options.what == "edits":
        found = measure_edits(options.clones, options.files, options.seed)
        result = sample | tally(found, options.keep)
    elif options.what == "languages":
        result = sample | measure_languages(options)
    else:
        result = measure_commits(options.clones, options.commits)
    out = options.out or SNAPSHOTS / f"triviality-{options.what}.json"
    out.write_text(json.dumps(result, indent=1) + "\n")


if __name__ == "__main__":
    main()

"""Times grip beside grip-hook 0.5.0 and grip 1.0.0, and writes evals/snapshots/speed.json.

Usage: python measurements/side_by_side.py [--repo CLONE ...] [--only TEXT] [--keep FOLDER]

The real commits are those named in the snapshot, or with --draw the latest that earn a quiz. They
come from the five `SOURCES`, which are cloned unless --repo gives clones of them. The other two
programs are installed in a temporary folder, or once in the one given to --keep. With --only, just
the rows with that text in their name are run, and nothing is written.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench import Clone, Job, race
from growth import SHAPES, SIZES

ROOT = Path(__file__).resolve().parents[1]
SNAPSHOT = ROOT / "evals/snapshots/speed.json"
GRIP = Path(sys.executable).with_name("grip")
OTHERS = {"grip-hook 0.5.0": "grip-hook==0.5.0", "grip 1.0.0": f"git+{ROOT.as_uri()}@041dbd6"}
SOURCES = ("pallets/click", "spf13/cobra", "honojs/hono", "google/gson", "libuv/libuv")
# For each sample of real commits: how many a repository gives at most, and of how many files.
SAMPLES = {"commits": (10, range(1, 1000)), "large_commits": (3, range(35, 46))}
QUESTION = "m1/|mQ1/"  # the first one's number, after the code that makes it bold
TOUR = "riskiest part first"
APP = "def fee(total):\n    if total > 50:\n        return 0\n    return 7\n"
FIX = APP.replace(">", ">=")


def nothing_to_push(clone: Clone) -> Job:
    return clone.hook(with_refs=False)


def nothing_new(clone: Clone) -> Job:
    return clone.hook()


def passed(clone: Clone) -> Job:
    clone.commit({"app.py": FIX})
    clone.pass_quiz()
    return clone.hook()


def passed_then_amended(clone: Clone) -> Job:
    passed(clone)
    clone.commit({}, "--amend", "--date=2020-01-01T00:00:00")
    return clone.hook()


def passed_with_long_record(clone: Clone) -> Job:
    job = passed(clone)
    history = clone.path / ".git/grip/history.jsonl"
    line = history.read_bytes()
    with history.open("ab") as file:
        file.writelines(line for _ in range(100_000))
    return job


def trivial(clone: Clone) -> Job:
    clone.commit({"app.py": APP.replace(" > ", "  >  ")})
    return clone.hook()


def fifty_megabytes(clone: Clone) -> Job:
    with (clone.path / "table.py").open("w") as file:
        file.writelines(f"value_{n:07} = compute({n:07}, 'some padding')\n" for n in range(10**6))
        file.writelines(f"extra_{n:07} = {n:07}\n" for n in range(10**5))
    clone.commit({"app.py": FIX})
    return clone.ask()


def ten_thousand_files(clone: Clone) -> Job:
    clone.commit({f"p{n % 100}/m{n}.py": FIX.replace("50", str(n)) for n in range(10_000)})
    return clone.ask()


def ten_thousand_packed_files(clone: Clone) -> Job:
    job = ten_thousand_files(clone)
    clone.git("gc", "--quiet")
    return job


def python_fix(clone: Clone) -> Job:
    clone.commit({"app.py": FIX})
    return clone.hook().on_a_terminal(QUESTION)


def long_history(clone: Clone) -> Job:
    head = "commit refs/heads/main\ncommitter Dev <dev@example.com> {} +0000\ndata 1\nx\n"
    first = head.format(10**9) + "from refs/heads/main^0\n\n"
    rest = (head.format(10**9 + n) + "\n" for n in range(1, 100_000))
    clone.git("fast-import", "--quiet", stdin=(first + "".join(rest)).encode())
    clone.publish()
    clone.commit({"app.py": FIX})
    return clone.ask()


def first_question(clone: Clone, commit: str) -> Job:
    return clone.ask("--range", f"{commit}^..{commit}")


def first_screen(clone: Clone, commit: str, until: str = f"{TOUR}|{QUESTION}") -> Job:
    quiz = [clone.program, "quiz", "--range", f"{commit}^..{commit}"]
    return Job(clone, quiz).on_a_terminal(until)


def first_plant(clone: Clone, commit: str) -> Job:
    return first_screen(clone, commit, QUESTION)


class Row(NamedTuple):
    set_up: Callable[..., Job]
    runs: int | str  # how many, or the sample that gives one run for each commit
    target: float | None  # times as fast
    provider: str = "builtin"
    beside: str = "grip-hook 0.5.0"


ROWS = {
    "Hook, nothing to push": Row(nothing_to_push, 21, 10),
    "Hook, new branch with nothing to ask": Row(nothing_new, 21, 10),
    "Hook, already passed": Row(passed, 21, 10, "fake"),
    "Hook, passed and then amended": Row(passed_then_amended, 21, 1, "fake"),
    "Hook, already passed, 100,000 history lines": Row(passed_with_long_record, 11, 10, "fake"),
    "Hook, trivial change": Row(trivial, 21, 3),
    "`ask`, first question on 50 real commits": Row(first_question, "commits", 2.5),
    "`quiz`, first screen, about 40 files": Row(first_screen, "large_commits", 0.5),
    "`quiz`, first question, about 40 files": Row(first_plant, "large_commits", None),
    "`ask`, 50 MB diff": Row(fifty_megabytes, 3, 1),
    "`ask`, 10,000 new files, loose": Row(ten_thousand_files, 5, 1.5),
    "`ask`, 10,000 new files, after `git gc`": Row(ten_thousand_packed_files, 5, 1.5),
    "`ask`, 100,000 commits of history": Row(long_history, 5, 1),
    "Hook, first question on a Python fix, beside grip 1.0.0": Row(
        python_fix, 21, 1, beside="grip 1.0.0"
    ),
}


def growth(folder: Path, shape: str) -> dict[int, float]:
    """grip's milliseconds at each size."""
    jobs = []
    for size in SIZES:
        clone = Clone(folder / str(size), GRIP, "builtin")
        before, after = SHAPES[shape](size)
        clone.commit(before)
        clone.publish()
        clone.commit(after)
        jobs.append(clone.ask())
    times = [timing.milliseconds for timing in race([jobs] * 3)]
    print(f"{shape:<48} {times} ms", flush=True)
    return dict(zip(SIZES, times, strict=True))


def started(folder: Path, program: Path, provider: str, repos: list[Path]) -> Clone:
    """With one published commit, and the objects of `repos` to hand."""
    clone = Clone(folder, program, provider)
    clone.commit({"app.py": APP, ".grip.toml": "passing_score = 70\n"})
    clone.publish()
    query = ("rev-parse", "--path-format=absolute", "--git-path", "objects")
    folders = "".join(clone.git("-C", str(repo), *query) + "\n" for repo in repos)
    (clone.path / ".git/objects/info/alternates").write_text(folders)
    return clone


def draw(clone: Clone, repos: list[Path], most: int, files: range) -> list[str]:
    def is_quizzed(commit: str) -> bool:
        # grip-hook stops at a file that a partial clone lacks.
        if "\n?" in clone.git("rev-list", "--objects", "--missing=print", "-2", commit):
            return False
        plan = clone.run(clone.program, "plan", "--json", "--range", f"{commit}^..{commit}")
        return bool(json.loads(plan)["questions"])

    drawn: list[str] = []
    for repo in repos:
        options = ("--no-merges", "--no-renames", "--name-only", "--format=%x00%H", "-2000")
        log = clone.git("-C", str(repo), "log", "--min-parents=1", *options).split("\0")[1:]
        sized = (commit for commit, *names in map(str.split, log) if len(names) in files)
        drawn += islice(filter(is_quizzed, sized), most)
    return drawn


def installed(folder: Path, name: str) -> Path:
    folder /= name.replace(" ", "-")
    if not (folder / "bin/grip").exists():
        subprocess.run([sys.executable, "-m", "venv", folder], check=True)
        subprocess.run([folder / "bin/pip", "install", "--quiet", OTHERS[name]], check=True)
    return folder / "bin/grip"


def cloned(folder: Path, source: str) -> Path:
    if not (folder := folder / source).exists():
        address = f"https://github.com/{source}"
        subprocess.run(["git", "clone", "--quiet", "--bare", address, folder], check=True)
    return folder


def measure(folder: Path, row: Row, other: Path, commits: list[str], repos: list[Path]) -> dict:
    other_provider = "fake" if row.beside.startswith("grip-hook") else row.provider
    programs = {"grip": (GRIP, row.provider), "other": (other, other_provider)}
    pair = [started(folder / name, *program, repos) for name, program in programs.items()]
    rounds = [[row.set_up(clone, commit) for clone in pair] for commit in commits]
    rounds = rounds or [[row.set_up(clone) for clone in pair]] * int(row.runs)
    timings = {name: timing._asdict() for name, timing in zip(programs, race(rounds), strict=True)}
    return {"runs": len(rounds), "target": row.target, **timings}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repo", type=lambda path: Path(path).resolve(), action="append")
    parser.add_argument("--keep", type=lambda path: Path(path).resolve())
    parser.add_argument("--only", default="")
    parser.add_argument("--draw", action="store_true")
    options = parser.parse_args()
    with TemporaryDirectory() as temporary:
        scratch = Path(temporary)
        kept = options.keep or scratch
        repos = options.repo or [cloned(kept, source) for source in SOURCES]
        snapshot = json.loads(SNAPSHOT.read_text()) | {"rows": {}}
        for sample, rule in SAMPLES.items():
            if options.draw or sample not in snapshot:
                snapshot[sample] = draw(
                    started(scratch / sample, GRIP, "builtin", repos), repos, *rule
                )
        for name, row in ROWS.items():
            if options.only in name:
                real = (snapshot[row.runs], repos) if row.runs in SAMPLES else ([], [])
                other = installed(kept, row.beside)
                snapshot["rows"][name] = measure(scratch / row.set_up.__name__, row, other, *real)
                print(name, snapshot["rows"][name], flush=True)
        if not options.only:
            snapshot["growth"] = {shape: growth(scratch / shape, shape) for shape in SHAPES}
            cores, python = os.cpu_count(), platform.python_version()
            snapshot["machine"] = f"{cores} cores, {platform.machine()}, Python {python}"
            SNAPSHOT.write_text(json.dumps(snapshot, indent=1) + "\n")


if __name__ == "__main__":
    main()

"""Times grip beside grip-hook 0.5.0, and writes evals/snapshots/speed.json.

Usage: python measurements/side_by_side.py --repo CLONE [--repo CLONE ...] [--peer PROGRAM]

The clones supply the 50 commits of the "first question" row: those named in the snapshot, or with
--draw their latest that earn a quiz. Without --peer, grip-hook is installed in a temporary folder.
"""

import argparse
import json
import os
import platform
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from bench import Clone, Job, race
from growth import SHAPES, SIZES

SNAPSHOT = Path(__file__).parents[1] / "evals/snapshots/speed.json"
GRIP = Path(sys.executable).with_name("grip")
COMMITS = 50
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


def long_history(clone: Clone) -> Job:
    head = "commit refs/heads/main\ncommitter Dev <dev@example.com> {} +0000\ndata 1\nx\n"
    first = head.format(10**9) + "from refs/heads/main^0\n\n"
    rest = (head.format(10**9 + n) + "\n" for n in range(1, 100_000))
    clone.git("fast-import", "--quiet", stdin=(first + "".join(rest)).encode())
    clone.publish()
    clone.commit({"app.py": FIX})
    return clone.ask()


# Each row: how it is set up, grip's provider, the timed runs, and the target speed-up.
ROWS: dict[str, tuple[Callable[[Clone], Job], str, int, int]] = {
    "Hook, nothing to push": (nothing_to_push, "builtin", 21, 10),
    "Hook, new branch with nothing to ask": (nothing_new, "builtin", 21, 10),
    "Hook, already passed": (passed, "fake", 21, 10),
    "Hook, passed and then amended": (passed_then_amended, "fake", 21, 1),
    "Hook, already passed, 100,000 history lines": (passed_with_long_record, "fake", 11, 10),
    "Hook, trivial change": (trivial, "builtin", 11, 1),
    "`ask`, 50 MB diff": (fifty_megabytes, "builtin", 3, 1),
    "`ask`, 10,000 files": (ten_thousand_files, "builtin", 3, 1),
    "`ask`, 100,000 commits of history": (long_history, "builtin", 5, 1),
}


def clones(folder: Path, peer: Path, provider: str) -> list[Clone]:
    pair = [Clone(folder / "grip", GRIP, provider), Clone(folder / "peer", peer, "fake")]
    for clone in pair:
        clone.commit({"app.py": APP, ".grip.toml": "passing_score = 70\n"})
        clone.publish()
    return pair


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


def borrow_objects(clone: Clone, repos: list[Path]) -> None:
    query = ("rev-parse", "--path-format=absolute", "--git-path", "objects")
    folders = [clone.git("-C", str(repo), *query) for repo in repos]
    (clone.path / ".git/objects/info/alternates").write_text("\n".join(folders) + "\n")


def draw(clone: Clone, repos: list[Path]) -> list[str]:
    def is_quizzed(commit: str) -> bool:
        plan = clone.run(clone.program, "plan", "--json", "--range", f"{commit}^..{commit}")
        # grip-hook stops at a file that a partial clone lacks.
        objects = clone.git("rev-list", "--objects", "--missing=print", "-2", commit)
        return bool(json.loads(plan)["questions"]) and "\n?" not in objects

    drawn: list[str] = []
    for number, repo in enumerate(repos, 1):
        latest = iter(clone.git("-C", str(repo), "rev-list", "--no-merges", "-500", "HEAD").split())
        while len(drawn) < COMMITS * number // len(repos):
            drawn.append(next(filter(is_quizzed, latest)))
    return drawn


def install_peer(folder: Path) -> Path:
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    subprocess.run([folder / "bin/pip", "install", "--quiet", "grip-hook==0.5.0"], check=True)
    return folder / "bin/grip"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--repo", type=lambda p: Path(p).resolve(), action="append", required=True)
    parser.add_argument("--peer", type=lambda p: Path(p).absolute())
    parser.add_argument("--draw", action="store_true")
    parser.add_argument("--out", type=Path, default=SNAPSHOT)
    options = parser.parse_args()
    rows = {}

    def measure(name: str, rounds: list[list[Job]], target: int) -> None:
        ours, theirs = race(rounds)
        rows[name] = {
            "runs": len(rounds),
            "target": target,
            "grip": ours._asdict(),
            "grip_hook": theirs._asdict(),
        }
        print(f"{name:<48} {ours.milliseconds:>7} ms {theirs.milliseconds:>8} ms", flush=True)

    with TemporaryDirectory() as scratch:
        peer = options.peer or install_peer(Path(scratch, "venv"))
        for name, (set_up, provider, runs, target) in ROWS.items():
            pair = clones(Path(scratch, set_up.__name__), peer, provider)
            measure(name, [[set_up(clone) for clone in pair]] * runs, target)
        pair = clones(Path(scratch, "real"), peer, "builtin")
        for clone in pair:
            borrow_objects(clone, options.repo)
        named = draw(pair[0], options.repo) if options.draw else _named_commits()
        rounds = [[clone.ask("--range", f"{c}^..{c}") for clone in pair] for c in named]
        measure(f"`ask`, first question on {COMMITS} real commits", rounds, 2)
        grown = {shape: growth(Path(scratch, shape), shape) for shape in SHAPES}
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    snapshot = {"machine": machine, "rows": rows, "growth": grown, "commits": named}
    options.out.write_text(json.dumps(snapshot, indent=1) + "\n")


def _named_commits() -> list[str]:
    return list(json.loads(SNAPSHOT.read_text())["commits"])


if __name__ == "__main__":
    main()

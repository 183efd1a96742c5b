"""Does a plant still build? Each is written into a checkout and put to the real compiler.

    python -m measurements.plant_builds -n 40 \\
      --build libuv=CLONE .c 'gcc -fsyntax-only -D_GNU_SOURCE -Iinclude -Isrc {file}' \\
      --build chi=CLONE .go 'go build -o /dev/null ./{folder}'

Each --build gives a repository, the ending of its source files, and a shell command that is run
at the top of the checkout. A plant counts only if the real code builds and nonsense in its place
does not, so that code which the compiler never reads is not counted as accepted.
"""

import argparse
import json
import shlex
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from git_grip.config.settings import Config
from git_grip.engines.plant.codefile import CodeFile
from git_grip.engines.plant.marking import plant_of
from git_grip.engines.registry import make_engine
from git_grip.evals.cases import shipped_folder
from git_grip.evals.subjects import Subjects, latest

SNAPSHOT = Path(__file__).parents[1] / "evals" / "snapshots" / "plant-builds.json"
NONSENSE = ("@@ ) nonsense ( @@",)


def plants(repository, ending, number, scratch):
    """The plants that `grip eval` would show, second ones included, as (commit, question)."""
    config = Config()
    subjects, engine = Subjects(config, shipped_folder(), scratch), make_engine(config)
    for commit in latest([repository], number):
        subject = subjects.from_commit(commit)
        if subject.is_quizzed:
            paper = engine.write(subject.material, subject.seed, set())
            for question in (*paper.questions, *paper.spares):
                if question.form == "plant" and question.file.endswith(ending):
                    yield commit, question


def with_rows(content, question, rows):
    """The file with `rows` where the plant goes."""
    key = plant_of(question)
    numbers = [line for line in CodeFile(question.file, content).numbers if line >= key.line]
    replaced = set(numbers[: len(key.real)])
    lines = content.split(b"\n")
    after = [
        text for line, text in enumerate(lines, 1) if line >= key.line and line not in replaced
    ]
    return b"\n".join([*lines[: key.line - 1], *(row.encode() for row in rows), *after])


def outcome(checkout, question, command):
    """Whether the plant is "accepted" or "refused", or why it does not count; and any complaint."""
    path, name = checkout / question.file, Path(question.file)
    command = command.replace("{file}", shlex.quote(str(name)))
    command = command.replace("{folder}", shlex.quote(str(name.parent)))
    real = path.read_bytes()

    def build(content):
        path.write_bytes(content)
        done = subprocess.run(command, shell=True, cwd=checkout, capture_output=True)
        path.write_bytes(real)
        return done.returncode == 0, (done.stdout + done.stderr).decode(errors="replace")

    builds, complaint = build(with_rows(real, question, plant_of(question).planted))
    if builds:
        is_unread, _ = build(with_rows(real, question, NONSENSE))
        if is_unread:
            return "not compiled", ""
    real_builds, real_complaint = build(real)
    if not real_builds:
        return "real code fails", real_complaint
    return ("accepted", "") if builds else ("refused", complaint)


def measure(repository, ending, command, number):
    rows = []
    with TemporaryDirectory() as scratch:
        checkout = Path(scratch, "checkout")
        for commit, question in plants(repository, ending, number, Path(scratch)):
            if not checkout.exists():
                git("clone", "--quiet", "--shared", "--no-checkout", commit.repo.git_dir, checkout)
            check_out(checkout, commit.id)
            result, complaint = outcome(checkout, question, command)
            rows.append([commit.id, result])
            print(f"{commit.repository} {commit.id[:10]} {question.file}: {result}", flush=True)
            if complaint:
                print(question.rubric, *complaint.splitlines()[:4], sep="\n", end="\n\n")
    return {"ending": ending, "commits": number, "plants": rows}


def check_out(checkout, commit):
    """A partial clone may lack large files, which matter only if the real code then fails."""
    git("-C", checkout, "read-tree", commit)
    subprocess.run(["git", "-C", checkout, "checkout-index", "-af"], capture_output=True)
    git("-C", checkout, "clean", "-dfq")


def git(*arguments):
    subprocess.run(["git", *arguments], check=True)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    names = ("NAME=REPOSITORY", "ENDING", "COMMAND")
    parser.add_argument("--build", nargs=3, action="append", required=True, metavar=names)
    parser.add_argument("-n", type=int, default=40, help="the latest commits of each repository")
    parser.add_argument("--out", type=Path, default=SNAPSHOT)
    options = parser.parse_args()
    results = {build[0].partition("=")[0]: measure(*build, options.n) for build in options.build}
    options.out.write_text(json.dumps(results) + "\n")
    for name, result in results.items():
        outcomes = [outcome for _, outcome in result["plants"]]
        print(name, {outcome: outcomes.count(outcome) for outcome in sorted(set(outcomes))})


if __name__ == "__main__":
    main()

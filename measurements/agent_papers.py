"""Does a model that has only grip's agent rules and a repository write a paper that grip accepts?

    python -m measurements.agent_papers prepare FOLDER NAME=REPOSITORY...
    python -m measurements.agent_papers score FOLDER

`prepare` makes a clone of each repository at one real commit, as its author had it before the
push, and writes BRIEF.md. Give the brief to a model with a fresh context, then run `score`.
"""

import json
import os
import random
import re
import shutil
import subprocess
import sys
from importlib.resources import files
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from git_grip.engines.plant.marking import plant_of
from git_grip.engines.plant.tokens import essence
from git_grip.quiz.attempt.sitting import decode
from git_grip.store import attempts
from git_grip.store.database import Database
from tests.support.sandbox import GRIP, Repo, Sandbox
from tests.web.desk import Desk
from tests.web.test_page import mend

SNAPSHOT = Path(__file__).parent.parent / "evals" / "snapshots" / "agent-papers.json"
SOURCE = re.compile(r"\.(c|ex|go|java|js|lua|php|py|rb|rs|tf|ts|vue)$")
RECENT_COMMITS = 300
SOURCE_LINES = range(3, 400)
TASK = """
## Your task

Each of the folders {clones} beside this file is a clone with one unpushed commit, at HEAD. For each
clone NN, write the paper to NN.json beside this file. Do not run grip.
"""


def git(folder, *arguments):
    command = ["git", "-C", folder, *arguments]
    return subprocess.run(command, capture_output=True, check=True, text=True).stdout.strip()


def grip(clone, *arguments):
    with TemporaryDirectory() as home:
        environment = {"HOME": home, "PATH": os.defpath}
        return subprocess.run(
            [GRIP, *arguments], cwd=clone, env=environment, capture_output=True, text=True
        )


def changes_source(clone, commit):
    rows = (
        row.split("\t") for row in git(clone, "show", "--numstat", "--format=", commit).split("\n")
    )
    added = (
        int(row[0])
        for row in rows
        if SOURCE.search(row[-1]) and not re.search("test|spec", row[-1])
    )
    return sum(added) in SOURCE_LINES


def clone_before_a_push(name, repository, clone):
    """At a random recent commit that adds source lines and needs a quiz."""
    git(".", "clone", "--quiet", "--shared", "--no-checkout", "--no-tags", repository, clone)
    commits = git(clone, "rev-list", "--no-merges", f"-{RECENT_COMMITS}", "HEAD").split()
    random.Random(name).shuffle(commits)
    for ref in git(clone, "for-each-ref", "--format=%(refname)").split():
        git(clone, "update-ref", "--no-deref", "-d", ref)
    for commit in (commit for commit in commits if changes_source(clone, commit)):
        git(clone, "update-ref", "refs/remotes/origin/main", f"{commit}^")
        git(clone, "checkout", "--quiet", "--force", "-B", "main", commit)
        git(clone, "branch", "--set-upstream-to", "origin/main")
        git(clone, "config", "user.name", git(clone, "log", "-1", "--format=%an"))
        git(clone, "config", "user.email", git(clone, "log", "-1", "--format=%ae"))
        if grip(clone, "check", "--unpushed").returncode == 1:
            return {"clone": clone.name, "repository": name, "commit": commit}
    sys.exit(f"{name} has no recent commit that suits.")


def prepare(folder, *repositories):
    folder.mkdir(parents=True, exist_ok=True)
    clones = [
        clone_before_a_push(*named.split("=", 1), folder / f"{number:02}")
        for number, named in enumerate(repositories, 1)
    ]
    (folder / "clones.json").write_text(json.dumps(clones, indent=1))
    rules = (files("git_grip.agents") / "rules.md").read_text()
    (folder / "BRIEF.md").write_text(rules + TASK.format(clones=f"01 to {len(clones):02}"))


def open_plants(clone):
    """The plants of the quiz that is open, each with its key."""
    database = Database(str(clone / ".git" / "grip"))
    [(quiz_id,)] = database.query("SELECT quiz_id FROM attempts WHERE status = 'open'")
    steps = decode(attempts.by_id(database, quiz_id))[1].steps
    return [(step.question, plant_of(step.question)) for step in steps if step.is_plant]


def judge(clone, path):
    """A plant is replaced if grip refuses it, or asks one of its own in the same section."""
    shutil.rmtree(clone / ".git" / "grip", ignore_errors=True)
    plants = json.loads(path.read_text())["plants"]
    changes = json.loads(grip(clone, "plan", "--unpushed", "--json").stdout)["changes"]
    covered = {
        change["section"]
        for change, plant in product(changes, plants)
        if change["file"] == plant["file"]
        and change["lines"][0] <= plant["line"] <= change["lines"][1]
    }
    asked = grip(clone, "ask", "--unpushed", "--paper", str(path))
    asked.check_returncode()
    refusals = re.findall(r"Plant \d+ (.*?)\. It is not used", asked.stderr)
    theirs = {(plant["file"], plant["line"], *essence(plant["text"])) for plant in plants}
    questions = open_plants(clone)
    grips = [
        question
        for question, key in questions
        if (question.file, key.line, *essence("".join(key.planted))) not in theirs
    ]
    return {
        "plants": plants,
        "refusals": refusals,
        "asked": len(questions),
        "asked_from_paper": len(questions) - len(grips),
        "accepted": not refusals and not any(question.section in covered for question in grips),
    }


def passes_in_chromium(clone, path):
    """Take the quiz as the rules start it, and mend each plant from its key with the mouse."""
    with TemporaryDirectory() as root, sync_playwright() as playwright:
        desk = Desk(Sandbox(Path(root)))
        command = GRIP, "quiz", "--web", "--unpushed", "--paper", str(path)
        repo = Repo(desk.sandbox, clone)
        quiz = desk.start(repo, *command, env={"AI_AGENT": "1"})
        tab = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        tab.goto(desk.address())
        for _ in open_plants(clone):
            mend(tab, repo)
        tab.locator("textarea:focus").fill("A note")
        tab.keyboard.press("Enter")
        return quiz.finish() == 0


def score(folder):
    papers = json.loads((folder / "clones.json").read_text())
    for paper in papers:
        clone = folder / paper.pop("clone")
        paper |= judge(clone, clone.with_suffix(".json"))
        if paper["accepted"] and not any("passed_in_chromium" in other for other in papers):
            paper["passed_in_chromium"] = passes_in_chromium(clone, clone.with_suffix(".json"))
    SNAPSHOT.write_text(json.dumps({"papers": papers}, indent=1) + "\n")


if __name__ == "__main__":
    step, folder, *rest = sys.argv[1:]
    {"prepare": prepare, "score": score}[step](Path(folder).resolve(), *rest)

"""A change to quiz on, from a case or from a real commit."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from git_grip.analysis.changes import Material
from git_grip.config.settings import Config
from git_grip.engines.plant.copy import message_of
from git_grip.errors import GripError
from git_grip.evals.cases import Case, Notes, Split, load_cases, load_generic, shipped_folder
from git_grip.evals.files import digest
from git_grip.git.repository import Repository
from git_grip.git.scratch import latest_commits, scratch_repository
from git_grip.masking import mask
from git_grip.quiz.gate.material import material_for


@dataclass(frozen=True, kw_only=True)
class Subject:
    name: str  # the case's folder, or the commit's id
    material: Material
    let_through: bool  # the gate finds nothing to ask
    trivial: bool  # as labelled; as the gate says where there is no label
    plan_seconds: float
    generic: Notes
    other: Notes  # the author's notes on another change
    answers: dict[str, Notes] = field(default_factory=dict)
    title: str = ""
    tags: tuple[str, ...] = ()
    split: Split = "train"
    repository: str = ""

    @property
    def is_quizzed(self) -> bool:
        """A trivial case is quizzed by force, and a trivial commit is not."""
        return bool(self.material.plan.questions)

    @property
    def seed(self) -> int:
        return int(digest(self.name)[:8], 16)

    @property
    def message(self) -> str:
        """As much of the commit message as a quiz shows."""
        text = " ".join(mask(message_of(self.material)).split())
        return f"Commit message: {text}" if text else ""

    @cached_property
    def patch(self) -> str:
        """The diff for a reader: the riskiest files first, in case the end has to be cut."""
        risky = [change.file.path for change in self.material.plan.targets]
        place = {path: index for index, path in enumerate(dict.fromkeys(risky))}
        lines = []
        for file in sorted(self.material.diff.files, key=lambda f: place.get(f.path, len(place))):
            origin = f" from {file.old_path}" if file.status == "renamed" else ""
            lines.append(f"=== {file.path} ({file.status}{origin})")
            for hunk in file.hunks:
                lines.append(f"@@ line {hunk.lines[0].new} {hunk.heading.decode(errors='replace')}")
                lines.extend(line.sign + line.text for line in hunk.lines)
        return mask("\n".join(lines))


class Commit(NamedTuple):
    repository: str
    repo: Repository
    id: str


class Subjects:
    """Makes subjects, lending each the texts that were written for no change or for another."""

    def __init__(self, config: Config, cases_folder: Path, scratch: Path) -> None:
        self._config, self._scratch = config, scratch
        self._generic = load_generic(cases_folder)
        self._lenders = load_cases(shipped_folder(), split="train")

    def from_case(self, case: Case) -> Subject:
        description = case.description
        folder = self._scratch / case.name
        repo = scratch_repository(folder, case.before, case.after, description.message)
        started = time.perf_counter()
        material = self._material(repo, "HEAD")
        let_through = not material.plan.questions
        if let_through:
            material = self._material(repo, "HEAD", force=True)
        if not material.plan.questions:
            raise GripError(f"The case {case.name} has no change that can be asked about.")
        return Subject(
            name=case.name,
            material=material,
            let_through=let_through,
            trivial=let_through if description.trivial is None else description.trivial,
            plan_seconds=time.perf_counter() - started,
            generic=self._generic_for(case.name),
            other=self._other_for(case.name),
            answers=case.answers,
            title=description.title,
            tags=description.tags,
            split=description.split,
        )

    def from_commit(self, commit: Commit) -> Subject:
        started = time.perf_counter()
        material = self._material(commit.repo, commit.id)
        return Subject(
            name=commit.id,
            material=material,
            let_through=not material.plan.questions,
            trivial=not material.plan.questions,
            plan_seconds=time.perf_counter() - started,
            generic=self._generic_for(commit.id),
            other=self._other_for(commit.id),
            repository=commit.repository,
        )

    def _material(self, repo: Repository, revision: str, force: bool = False) -> Material:
        old, new = repo.run("rev-parse", f"{revision}^", revision).decode().split()
        return material_for(repo, old, new, self._config, force=force)

    def _generic_for(self, name: str) -> Notes:
        return self._generic[int(digest(name), 16) % len(self._generic)]

    def _other_for(self, name: str) -> Notes:
        others = (case for case in self._lenders if case.name != name)
        return min(others, key=lambda case: digest(name, case.name)).answers["notes"]


def latest(repositories: Sequence[str], number: int) -> Iterator[Commit]:
    for name, repo in map(_open, repositories):
        commits = latest_commits(repo, number)
        if not commits:
            raise GripError(f"{name} has no commit with one parent. Choose a longer history.")
        yield from (Commit(name, repo, commit) for commit in commits)


def named(repositories: Sequence[str], commits: Sequence[str]) -> Iterator[Commit]:
    opened = list(map(_open, repositories))
    for commit in commits:
        found = next(((name, repo) for name, repo in opened if repo.commit_id(f"{commit}^")), None)
        if found is None:
            raise GripError(f"No repository given holds commit {commit}. Add it with --history.")
        yield Commit(*found, commit)


def _open(argument: str) -> tuple[str, Repository]:
    """Open PATH or NAME=PATH. Only the name is ever recorded."""
    name, _, path = ("", "", argument) if Path(argument).exists() else argument.rpartition("=")
    repo = Repository.open(path)
    return name or Path(repo.folder).name.removesuffix(".git") or "unnamed", repo

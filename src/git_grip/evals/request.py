"""What `grip eval` was asked to do, and the settings, files and subjects that follow from it."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from git_grip.config.load import load_config
from git_grip.config.settings import OFFLINE_PROVIDERS, Config
from git_grip.errors import GripError
from git_grip.evals.arms import Arm, select_arms
from git_grip.evals.cases import load_cases, shipped_folder
from git_grip.evals.models import REPLAY
from git_grip.evals.snapshot import commits_of
from git_grip.evals.subjects import Commit, Subject, Subjects, latest, named
from git_grip.evals.trial import error_text
from git_grip.files import refuse_to_overwrite

Progress = Callable[[Iterable[Any], int], Iterable[Any]]


@dataclass(frozen=True, kw_only=True)
class Request:
    provider: str | None
    model: str | None
    difficulty: str | None
    passing_score: int | None
    arms: tuple[str, ...]
    repeats: int
    repeat_arms: tuple[str, ...]
    cases: tuple[str, ...]
    cases_dir: Path | None
    split: str | None
    history: tuple[str, ...]
    number: int
    commits_from: Path | None
    answers: Path | None
    answerer: str | None
    export: Path | None
    rate: bool
    label: str
    jobs: int
    out: Path | None
    html: Path | None

    def __post_init__(self) -> None:
        if self.history and (self.cases or self.split):
            raise GripError(
                "--cases and --split choose cases, not commits. Drop them or --history."
            )
        if self.commits_from and not self.history:
            raise GripError("--commits-from needs the repositories. Add --history REPO for each.")
        if self.provider == REPLAY and not (self.answers or self.export):
            raise GripError(
                "replay needs --export FOLDER for prompts or --answers FILE of replies."
            )
        if self.answers and not (self.answers.exists() or self.export or self.answerer):
            raise GripError(f"{self.answers} does not exist. Make it with `grip eval import`.")
        for output in filter(None, (self.out, self.html)):
            refuse_to_overwrite(str(output), [str(self.answers)] if self.answers else [])

    def config(self) -> Config:
        """No repository's config applies, so that a run means the same wherever it is started."""
        flags = {
            "provider": None if self.provider == REPLAY else self.provider,
            "model": self.model,
            "difficulty": self.difficulty,
            "passing_score": self.passing_score,
        }
        config = load_config(flags=flags).config
        return config._replace(provider=REPLAY) if self.provider == REPLAY else config

    def answerer_config(self) -> Config | None:
        if not self.answerer:
            return None
        config = self.config()
        provider, _, model = self.answerer.partition(":")
        if config.provider not in (provider, REPLAY, *OFFLINE_PROVIDERS):
            # The endpoint and key belong to the engine's provider.
            config = config._replace(base_url="", api_key_env="")
        return config._replace(provider=provider, model=model)

    def sittings(self) -> dict[Arm, int]:
        """How many times each arm sits each quiz."""
        arms = select_arms(self.arms, bool(self.history))
        repeated = select_arms(self.repeat_arms, bool(self.history))
        if not arms:
            raise GripError("--arms names no arm that can sit these quizzes. Try `fixed` or `all`.")
        return {arm: self.repeats if arm in repeated else 1 for arm in arms}

    def snapshot_path(self, config: Config) -> Path:
        if self.out:
            return self.out
        model = "" if config.provider in OFFLINE_PROVIDERS else config.model
        name = "-".join(
            filter(None, ["history" if self.history else "", config.provider, model, self.split])
        )
        return Path("evals", "snapshots", re.sub(r"[^\w.-]+", "-", name) + ".json")

    def subjects(
        self, config: Config, scratch: Path, progress: Progress
    ) -> tuple[list[Subject], dict[str, str]]:
        """The subjects, and the error of each commit that could not be made into one."""
        folder = self.cases_dir or shipped_folder()
        maker = Subjects(config, folder, scratch)
        if not self.history:
            cases = load_cases(folder, self.cases, self.split)
            return [maker.from_case(case) for case in progress(cases, len(cases))], {}
        subjects, errors = [], {}
        commits = self._commits()
        for commit in progress(commits, len(commits)):
            try:
                subjects.append(maker.from_commit(commit))
            except Exception as error:  # a crash on a real commit is one of the findings
                errors[commit.id] = f"plan: {error_text(error)}"
        if not subjects:
            raise GripError(
                f"No commit could be read ({next(iter(errors.values()), 'none named')})."
            )
        return subjects, errors

    def _commits(self) -> list[Commit]:
        if self.commits_from:
            return list(named(self.history, commits_of(self.commits_from)))
        return list({commit.id: commit for commit in latest(self.history, self.number)}.values())

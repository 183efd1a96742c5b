"""A repository with its settings and its stored state."""

import io
import os
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, redirect_stderr
from typing import Any

from git_grip.config.load import load_config
from git_grip.config.paths import highest_min_strength, highest_pass_mark, min_strength, pass_mark
from git_grip.config.settings import Config
from git_grip.config.strictness import stricter
from git_grip.errors import StoreError
from git_grip.git.outgoing import Work
from git_grip.git.repository import Repository
from git_grip.notices import notice
from git_grip.quiz.changed_settings import values_before
from git_grip.store.database import Database
from git_grip.store.passes import Claim, Terms, passed_commits
from git_grip.text import listing


def state_folder(repo: Repository) -> str:
    return os.path.join(repo.common_dir, "grip")


def worktree_folders(repo: Repository) -> list[str]:
    """Where grip-hook kept the state of each linked worktree."""
    worktrees = os.path.join(repo.common_dir, "worktrees")
    names = sorted(os.listdir(worktrees)) if os.path.isdir(worktrees) else []
    return [os.path.join(worktrees, name, "grip") for name in names]


class Workspace:
    def __init__(self, repo: Repository, flags: Mapping[str, Any] | None = None) -> None:
        self.repo = repo
        self.flags = dict(flags or {})
        self.loaded = load_config(repo.work_tree, repo.common_dir, flags)
        self.config = self.loaded.config
        repo.skip_branches = self.config.skip_branches
        self.folder = state_folder(repo)
        self.database = Database(self.folder)
        self.must_save = False  # for a command whose whole result is what it stores
        self._warned = False

    @classmethod
    def here(cls, **flags: Any) -> "Workspace":
        return cls(Repository.open(), flags)

    def settle_on(self, work: Work) -> tuple[str, ...]:
        """Take the settings that apply to this work, and say which of its own do not yet."""
        repo, current = self.repo, self.loaded.config
        self.config = current
        for earlier in values_before(repo, work):
            with redirect_stderr(io.StringIO()):  # unknown keys have been reported already
                before = load_config(repo.work_tree, repo.common_dir, self.flags, earlier).config
            self.config = stricter(before, self.config)
        waiting = [
            key for key in Config._fields if getattr(current, key) != getattr(self.config, key)
        ]
        if not waiting:
            return ()
        return (f"this work's own change to {listing(waiting)} applies only to later work",)

    @property
    def terms(self) -> Terms:
        hours = self.config.remember_passes_hours
        skipped = [rule.match for rule in self.config.paths if rule.skip]
        return Terms(
            since=0 if hours is None else time.time() - hours * 3600,
            fake=self.config.provider == "fake",
            relayed=self.config.allow_relayed,
            exclusions=ascii([self.config.exclude, *skipped]),
        )

    def passed_commits(self, commits: Sequence[str]) -> dict[str, bool]:
        """Those that passed at any path's mark, and whether a pass ended there."""
        with self.despite_store_errors():
            bar = highest_pass_mark(self.config), highest_min_strength(self.config)
            return passed_commits(self.database, commits, self.terms, *bar)
        return {}

    def meets_the_bar(self, claim: Claim) -> bool:
        mark, strength = pass_mark(self.config, claim.path), min_strength(self.config, claim.path)
        return claim.reaches(mark) and claim.is_strong_enough(strength)

    @contextmanager
    def despite_store_errors(self) -> Iterator[None]:
        """A verdict stands even if it cannot be stored."""
        try:
            yield
        except StoreError as error:
            if self.must_save:
                raise
            if not self._warned:
                notice(f"warning: this run is not saved. {error}")
            self._warned = True

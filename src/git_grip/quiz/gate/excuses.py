"""The reasons for which a hook lets everything through."""

import os
from collections.abc import Mapping
from typing import NamedTuple

from git_grip.config.values import TRUE_WORDS
from git_grip.errors import StoreError
from git_grip.git.repository import Repository
from git_grip.notices import notice
from git_grip.quiz.channels import under_agent
from git_grip.quiz.workspace import state_folder, worktree_folders
from git_grip.store import skips
from git_grip.store.records import Outcome
from git_grip.store.skips import Skip

_CI_SERVICES = ("GITHUB_ACTIONS", "GITLAB_CI", "BUILDKITE", "CIRCLECI", "JENKINS_URL", "TF_BUILD")


class Excuse(NamedTuple):
    outcome: Outcome
    reason: str


def standing_excuse(repo: Repository, variables: Mapping[str, str] = os.environ) -> Excuse | None:
    if _is_true(variables.get("GRIP_SKIP", "")):
        return Excuse("skip", "GRIP_SKIP is set")
    # Some agents set CI on a person's own machine, to keep tools from prompting.
    on_a_service = any(variables.get(name) for name in _CI_SERVICES)
    if _is_true(variables.get("CI", "")) and (on_a_service or not under_agent(variables)):
        return Excuse("unquizzed", "CI is set")
    skip = current_skip(repo)
    return Excuse("skip", f"`grip skip`, {skip.description}") if any(skip) else None


def take_excuse(repo: Repository, variables: Mapping[str, str] = os.environ) -> Excuse | None:
    """The standing excuse. A single skip is used up."""
    excuse = standing_excuse(repo, variables)
    if excuse and current_skip(repo).once:
        try:
            for folder in skip_folders(repo):
                skips.use_once(folder)
        except StoreError as error:
            notice(f"warning: the skip stays in force. {error}")
    return excuse


def current_skip(repo: Repository) -> Skip:
    return next(filter(any, map(skips.current, skip_folders(repo))), Skip())


def skip_folders(repo: Repository) -> list[str]:
    """The shared one first."""
    return [state_folder(repo), *worktree_folders(repo)]


def _is_true(value: str) -> bool:
    return value.strip().lower() in TRUE_WORDS

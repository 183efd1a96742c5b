"""Having a model write the next push's questions in the background, after each commit."""

import subprocess
import sys

from git_grip.config.settings import OFFLINE_PROVIDERS
from git_grip.git import scopes
from git_grip.git.process import APART
from git_grip.quiz.attempt.opening import open_sitting
from git_grip.quiz.gate.assess import assess
from git_grip.quiz.workspace import Workspace


def start_preparing(workspace: Workspace) -> None:
    config = workspace.config
    wanted = config.prepare and config.provider not in OFFLINE_PROVIDERS
    if wanted and not scopes.is_mid_merge(workspace.repo):
        subprocess.Popen(
            [sys.executable, "-E", "-P", "-m", "git_grip", "prepare"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            **APART,
        )


def prepare(workspace: Workspace) -> None:
    """The push finds the open attempt by its content, and resumes it."""
    verdict = assess(workspace, scopes.unpushed(workspace.repo))
    if verdict.status == "owed":
        open_sitting(workspace, verdict, "pre-push", fall_back=False)

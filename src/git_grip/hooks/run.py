"""The hook itself. Most runs end here, so it imports only what it needs."""

import os

from git_grip.files import config_paths
from git_grip.git.repository import Repository
from git_grip.hooks.refs import read_push
from git_grip.notices import notice
from git_grip.quiz.attempt import last_pass


def run_hook(
    stage: str,
    git_args: list[str],
    flags: dict[str, object] | None = None,
    fresh: bool = False,
    report: str | None = None,
) -> int:
    push = read_push() if stage == "pre-push" else None
    if push and not push.tips:
        return 0
    repo = Repository.open()
    if push and not _may_skip_branches(repo):
        commits = push.commit_ids(repo)
        if not commits:
            return 0
        if len(push.tips) == 1 and last_pass.covers(repo, commits):
            notice("already passed.")
            return 0

    from git_grip.hooks.deciding import decide

    return decide(repo, push, git_args, flags, fresh, report)


def _may_skip_branches(repo: Repository) -> bool:
    """If so, what counts as published depends on the settings. Parsing them would be slow."""
    texts = (
        last_pass.raw(path).lower().replace(b"-", b"_") for path in config_paths(repo.work_tree)
    )
    return "GRIP_SKIP_BRANCHES" in os.environ or any(b"skip_branches" in text for text in texts)

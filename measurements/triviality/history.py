"""Planning a quiz on each of a repository's recent commits."""

import time
import traceback
from collections.abc import Iterator
from typing import NamedTuple

from git_grip.git.repository import Repository
from measurements.triviality.scratch import plan_between

# Changes of these kinds are passed over for what the file is, without being read.
UNREAD = {"lock", "vendored", "generated", "excluded", "binary", "metadata"}


class Outcome(NamedTuple):
    commit: str
    questions: int | None  # None after a crash
    kinds: list[str]
    seconds: float  # of this process's CPU time


def outcomes(repo: Repository, tip: str, count: int) -> Iterator[Outcome]:
    log = repo.run("log", "--no-merges", "--min-parents=1", f"-{count}", "--format=%H %P", tip)
    for commit, parent in map(str.split, log.decode().splitlines()):
        start = time.process_time()
        try:
            plan = plan_between(repo, parent, commit)
        except Exception:
            traceback.print_exc()
            yield Outcome(commit, None, [], 0)
        else:
            kinds = sorted({change.kind for change in plan.changes})
            yield Outcome(commit, plan.questions, kinds, time.process_time() - start)

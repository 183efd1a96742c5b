"""Planning a quiz on the difference between two sets of files, through a real repository."""

import subprocess
from pathlib import Path

from git_grip.analysis.changes import Plan
from git_grip.analysis.classify import classify
from git_grip.analysis.plan import make_plan
from git_grip.diff import Diff
from git_grip.git.diffs import read_diff
from git_grip.git.repository import Repository
from git_grip.git.sources import GitSources

Files = dict[str, str]


def plan_between(repo: Repository, old: str, new: str) -> Plan:
    diff = read_diff(repo, [(old, new)], "")
    return make_plan(classify(diff, GitSources(repo, diff)))


class Scratch:
    def __init__(self, folder: Path) -> None:
        subprocess.run(["git", "init", "-q", "--bare", folder], check=True)
        self.repo = Repository.open(folder)

    def commit(self, before: Files, after: Files) -> tuple[str, str]:
        stream = b"".join(_commit(mark, files) for mark, files in enumerate((before, after), 1))
        old, new = self.repo.run("fast-import", "--quiet", "--force", stdin=stream).decode().split()
        return old, new

    def diff(self, before: Files, after: Files) -> tuple[Diff, GitSources]:
        diff = read_diff(self.repo, [self.commit(before, after)], "")
        return diff, GitSources(self.repo, diff)

    def plan(self, before: Files, after: Files) -> Plan:
        return plan_between(self.repo, *self.commit(before, after))


def _commit(mark: int, files: Files) -> bytes:
    head = f"commit refs/heads/{mark}\nmark :{mark}\ncommitter A <a@example.com> 0 +0000\ndata 0\n"
    contents = ((path.encode(), text.encode()) for path, text in files.items())
    entries = (b"M 100644 inline %s\ndata %d\n%s\n" % (p, len(text), text) for p, text in contents)
    return head.encode() + b"".join(entries) + b"\nget-mark :%d\n" % mark

"""Check revert and fix linking against what authors wrote, with those lines hidden from it.

    python -m measurements.study.linking CLONES

CLONES holds a clone for each repository below, at CLONES/OWNER+NAME or in a folder `repo` there.
"""

import copy
import json
import re
import sys
from pathlib import Path

from git_grip.git import log
from git_grip.git.repository import Repository
from git_grip.study.fixes import FIXES_LINE, find_fixes
from git_grip.study.past import DAY, Links, Past
from git_grip.study.reverts import REVERTS_LINE, find_reverts

SNAPSHOT = Path(__file__).parents[2] / "evals" / "snapshots" / "study-linking.json"
COMMITS = 6000
DAYS = 30
# The rules were chosen on the "train" repository alone.
REPOSITORIES = {
    "openvswitch/ovs": ("train", "d6a632a9b16e5dca2e51eefded3a545e68ea6ba3"),
    "iproute2/iproute2": ("test", "ee2a4a86625688d8c2b468ec15d7ae35a4f5717f"),
    "linux-rdma/rdma-core": ("test", "691953d8d502f54088f776c5ba2aeed0a5ac945d"),
}
_TELLING_LINE = re.compile(r"^\s*fixes:.*$|^.*\b[0-9a-f]{7,64}\b.*$|this reverts", re.I | re.M)

Pairs = set[tuple[str, str]]  # the later commit, and the one that it acted on


def measure(past: Past) -> dict[str, dict[str, int]]:
    reverts = stated(past, REVERTS_LINE)
    fixes = stated(past, FIXES_LINE)
    soon = {(a, b) for a, b in fixes if past.by_id[a].at - past.by_id[b].at <= DAYS * DAY}
    blind, silent = reworded(past, keep_the_rest=True), reworded(past, keep_the_rest=False)
    return {
        "reverts": score(past, find_reverts(blind), reverts, REVERTS_LINE),
        "reverts, no message at all": score(past, find_reverts(silent), reverts, REVERTS_LINE),
        f"fixes within {DAYS} days": score(past, find_fixes(blind, DAYS), soon, FIXES_LINE),
    }


def stated(past: Past, line: re.Pattern[str]) -> Pairs:
    return {(c.id, named) for c in past.commits for named in past.named(line.findall(c.message))}


def reworded(past: Past, keep_the_rest: bool) -> Past:
    """Without any line that names a commit, or without any message."""
    hidden = copy.copy(past)
    hidden.commits = [
        commit._replace(message=_TELLING_LINE.sub("", commit.message) if keep_the_rest else "")
        for commit in past.commits
    ]
    return hidden


def score(past: Past, links: Links, truth: Pairs, line: re.Pattern[str]) -> dict[str, int]:
    """A link can be checked only if its later commit has such a line, naming whatever commit."""
    found = {(later.id, commit) for commit, laters in links.items() for later in laters}
    checkable = [pair for pair in found if line.search(past.by_id[pair[0]].message)]
    return {
        "stated": len(truth),
        "found": len(found),
        "checkable": len(checkable),
        "right": len(found & truth),
    }


def read_past(clones: Path, name: str) -> Past:
    folder = clones / name.replace("/", "+")
    repo = Repository.open(folder / "repo" if (folder / "repo").is_dir() else folder)
    return Past(repo, log.walk(repo, REPOSITORIES[name][1])[-COMMITS:])


if __name__ == "__main__":
    rows = []
    for name, (split, tip) in REPOSITORIES.items():
        figures = measure(read_past(Path(sys.argv[1]), name))
        rows.append(
            {"name": name, "split": split, "tip": tip, "commits": COMMITS, "links": figures}
        )
    SNAPSHOT.write_text(json.dumps(rows, indent=1) + "\n")

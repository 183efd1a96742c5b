"""The repository that the samples in tests/fixtures/v1 are about. Its ids must never change."""

FEES = "def fee(days):\n    if days > 3:\n        return days * 35\n    return 0\n"
TRIES = """\
def wait(attempt, limit):
    if attempt > limit:
        return 0
    delay = attempt * 2
    if delay > 8:
        return 8
    return delay
"""
COMMITS = {
    "start": {"fees.py": FEES, "tries.py": TRIES},
    "skipped": {"skipped.py": "LIMIT = 3\n"},
    "owed": {"owed.py": "RATE = 20\n"},
    "passed": {"fees.py": FEES.replace("> 3", "> 7").replace("return 0", "return 10")},
    "open": {"tries.py": TRIES.replace("> limit", ">= limit").replace("* 2", "* 3")},
}


def make_project(sandbox, commits=COMMITS):
    """A tag names each commit."""
    repo = sandbox.init("repo")
    moment = "1700000000 +0000"
    sandbox.env |= {"GIT_AUTHOR_DATE": moment, "GIT_COMMITTER_DATE": moment}
    for name, files in commits.items():
        repo.commit(files, name)
        repo.git("tag", name)
    return repo

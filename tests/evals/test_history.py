import json
import re

import pytest

from git_grip.evals.paths import source_language
from git_grip.git.scratch import scratch_repository
from tests.evals.harness import AFTER, BEFORE


def repository(harness, name, after):
    trees = ({"fees.py": text.encode()} for text in (BEFORE, after))
    return scratch_repository(harness.folder / name, *trees, "Change it")


def test_real_commits_are_sliced_named_and_never_quoted(harness):
    real = repository(harness, "real.git", AFTER)
    repository(harness, "tidy", BEFORE.replace(" * ", "*"))
    arguments = ("--provider", "builtin", "--history", "real.git", "--history", "spaces=tidy")
    snapshot = harness.snapshot(*arguments)
    assert snapshot["cases"][0]["name"] == real.commit_id("HEAD")
    assert snapshot["summary"]["measures"]["not_quizzed"][:2] == [1, 2]
    assert re.search(r"Python +2 +1/1 .*real +1 +1/1 .*spaces +1 +-", harness.printed, re.DOTALL)
    assert snapshot["summary"]["measures"]["source_exact"][:2] == [1, 1]
    assert "stuffed" in snapshot["summary"]["arms"]
    assert "fee" not in json.dumps(snapshot)
    assert str(harness.folder) not in json.dumps(snapshot)


def test_an_earlier_runs_commits_can_be_run_again(harness):
    repository(harness, "one", AFTER)
    repository(harness, "two", AFTER.replace("45", "55"))
    earlier = harness.snapshot("--history", "one")
    again = ("--commits-from", "out.json", "--history", "two")
    assert "No repository given holds commit" in harness.run(*again, code=2).stderr
    later = harness.snapshot(*again, "--history", "one")
    assert [case["name"] for case in later["cases"]] == [earlier["cases"][0]["name"]]


@pytest.mark.parametrize(
    ("path", "language"),
    [
        ("src/latest.py", "Python"),
        ("lib/contest.rb", "Ruby"),
        ("src/Contest.java", "Java"),
        ("src/FinesTest.java", None),
        ("api/search_test.go", None),
        ("src/book.spec.ts", None),
        ("tests/helpers.py", None),
        ("README.md", None),
    ],
)
def test_source_is_told_from_tests_by_name(path, language):
    assert source_language(path) == language

"""What is committed must be what today's code gives."""

import json
import os
import runpy
from unittest.mock import patch

import pytest

from git_grip.evals.cases import load_cases, shipped_folder
from tests.evals.harness import ROOT

SNAPSHOTS = ROOT / "evals" / "snapshots"


def lasting(path):
    """A snapshot without what differs from run to run."""
    passing = ("generated_at", "grip_version", "seconds")
    return json.loads(
        path.read_text(),
        object_hook=lambda record: {k: v for k, v in record.items() if k not in passing},
    )


@pytest.mark.parametrize("provider", ["fake"])
def test_the_snapshot_is_that_of_todays_code(provider, sandbox, tmp_path):
    with patch.dict(os.environ, sandbox.env, clear=True):
        runpy.run_path(ROOT / "measurements" / "refresh.py")["run"](provider, tmp_path / "now.json")
    if lasting(tmp_path / "now.json") != lasting(SNAPSHOTS / f"{provider}.json"):
        pytest.fail(f"{provider}.json is out of date. Run: python measurements/refresh.py")


def test_the_tables_are_those_of_the_snapshots():
    tables = runpy.run_path(ROOT / "measurements" / "figures.py")
    page = tables["PAGE"].read_text(encoding="utf-8")
    assert "<!-- table:" in page
    assert tables["filled"](page) == page, "Run: python measurements/figures.py"


def test_the_harness_catches_a_grader_that_does_not_grade():
    snapshot = lasting(SNAPSHOTS / "fake.json")
    assert len(snapshot["cases"]) == len(load_cases(shipped_folder()))
    for case in snapshot["cases"]:
        scores = {arm: set(result["scores"]) for arm, result in case["arms"].items()}
        assert scores == {"blank": {0}, "generic": {100}, "notes": {100}}
    assert snapshot["summary"]["verdict"]["outcome"] == "unfit"


def test_every_shipped_case_has_every_arms_text_and_a_third_are_held_out():
    cases = load_cases(shipped_folder())
    for case in cases:
        assert set(case.answers) == {"notes", "terse", "plain", "skimmer", "wrong"}
    assert 3 * sum(case.description.split == "test" for case in cases) >= len(cases) >= 30

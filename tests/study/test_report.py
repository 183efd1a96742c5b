import json
import re

import pytest

from tests.study.samples import line, write_history

QUIZ = {
    "repo": "r",
    "created_at": "2026-01-01T00:00:00Z",
    "stage": "manual",
    "provider": "fake",
    "model": "fake",
    "passing_score": 70,
    "score": 40,
    "passed": False,
    "grades": [{"focus": "<script>\x1b[2J", "score": 10}],
}


def grip_hook_export(who, day, *quizzes):
    return json.dumps(
        {
            "version": 1,
            "generated_at": f"2026-02-0{day}T00:00:00Z",
            "installation_id": who,
            "grip_version": "0.5.0",
            "quizzes": [QUIZ | quiz for quiz in quizzes],
        }
    )


def test_it_sums_up_the_local_history(project):
    calls = [{"kind": "grade", "seconds": 2, "input_tokens": 90, "output_tokens": 10, "cost": 0.5}]
    failed = line(1, days_ago=60, score=20, passed=False, calls=calls)
    write_history(project, failed, line(2, diff_digest=failed["diff_digest"]), line(3, calls=calls))

    shown = project.grip("study", "report").stdout

    assert re.search(r"Passed +2/3", shown)
    assert re.search(r"Passed at the first try +1/2", shown)
    assert re.search(r"Cost +2 +\$0.5000 +\$1.0000", shown)
    [page] = project.path.glob("grip-report-*.html")
    assert page.read_text().count("<svg") == 3


def test_merged_exports_count_a_quiz_once_and_name_nobody(project):
    project.write(
        {
            "new.json": grip_hook_export("ann-id", 2, {"id": "a", "passed": True}, {"id": "b"}),
            "old.json": grip_hook_export("ann-id", 1, {"id": "a"}),
            "sam.json": "\ufeff" + grip_hook_export("sam-id", 1, {"id": "c"}) + "\r\n",
        }
    )
    names = "new.json", "old.json", "sam.json", "sam.json"

    shown = project.grip("study", "report", *names, "--out", "page.html").stdout

    assert re.search(r"Passed +1/3", shown)
    page = (project.path / "page.html").read_text()
    assert not re.search("ann-id|sam-id|\x1b", shown + page)
    assert not re.search("<script|src=|href=", page)


@pytest.mark.parametrize(
    "content",
    ["kind,id\n", "[]", b"\xff\xfe{", grip_hook_export("x", 1, {"id": "a", "score": 1e400})],
)
def test_a_file_that_is_no_export_is_named(project, content):
    project.write({"odd.json": content})

    assert "odd.json" in project.grip("study", "report", "odd.json", code=2).stderr


def test_the_page_never_replaces_an_export(project):
    export = grip_hook_export("ann-id", 1, {"id": "a"})
    project.write({"ann.json": export})

    refused = project.grip("study", "report", "ann.json", "--out", "./ann.json", code=2)

    assert "both read and written" in refused.stderr
    assert (project.path / "ann.json").read_text() == export


def test_an_empty_history_is_too_few_to_tell(project):
    assert "Too few to tell" in project.grip("study", "report").stdout


def test_a_note_that_was_never_scored_does_not_lower_the_mean(project):
    note = {"id": "b", "score": None, "grades": [{"focus": "risk", "score": 0, "max_score": 0}]}
    project.write({"ann.json": grip_hook_export("ann-id", 1, {"id": "a"}, note)})

    shown = project.grip("study", "report", "ann.json").stdout

    assert re.search(r"2026-01-01 +2 +40 ", shown)
    assert re.search(r"not checked +1\n", shown)

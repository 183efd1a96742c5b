import json
import re

import pytest

from tests.evals.harness import AFTER, BEFORE, notes, write_case


def test_the_snapshot_keeps_grip_hooks_keys_and_its_default_name(harness):
    harness.run("--cases-dir", harness.cases, "--repeats", "2")
    snapshot = json.loads((harness.folder / "evals/snapshots/fake.json").read_text())
    case, summary = snapshot["cases"][0], snapshot["summary"]

    def lacks(keys, record):
        return set(keys.split()) - record.keys()

    assert not lacks("grip_version generated_at provider model difficulty repeats", snapshot)
    assert not lacks("passing_score max_score question_count", snapshot)
    assert not lacks("name title tags files patch_bytes summary", case)
    assert not lacks("focus question note", case["questions"][0])
    assert not lacks("questions grade_notes", case["seconds"])
    assert not lacks("answers per_question passed always_passed min max", case["arms"]["notes"])
    assert not lacks("what why edge risk test other", summary["focus_coverage"])
    assert case["arms"]["notes"]["scores"] == [100, 100]
    assert case["arms"]["notes"]["answers"][1].endswith("(why)")
    assert set(case["arms"]["blank"]["answers"]) == {""}
    assert list(summary["arms"]) == ["blank", "generic", "notes"]
    assert (summary["cases"], summary["separation"]) == (2, 0)
    assert summary["verdict"] == {"outcome": "unfit", "reasons": ["generic passed 4/4"]}


def test_trivial_cases_and_the_test_split_are_reported_apart(harness):
    text = notes("Something long enough for the fake")
    write_case(harness.cases, "spacing", BEFORE.replace(" * ", "*"), trivial=True, notes=text)
    write_case(harness.cases, "held-out", split="test", answers={"notes": text})
    summary = harness.snapshot()["summary"]
    assert {name: group["cases"] for name, group in summary["groups"].items()} == {
        "train": 2,
        "test": 1,
        "trivial": 1,
    }
    assert summary["arms"]["notes"]["whole"][:2] == [3, 3]
    assert summary["measures"]["trivial_let_through"][:2] == [1, 1]
    assert [case["name"] for case in harness.snapshot("--split", "test")["cases"]] == ["held-out"]


def test_fixed_text_is_put_to_a_plant_only_as_a_bluff(harness):
    arms = harness.snapshot("--provider", "builtin")["summary"]["arms"]
    assert list(arms) == ["blank", "generic"]
    assert arms["generic"]["with_plant"][:2] == [0, 2]
    assert re.search(r"notes +pass +- +- +fixed text cannot answer a plant", harness.printed)


def test_a_weak_pass_counts_for_a_bluffer_but_not_among_quizzes_with_a_plant(harness):
    for side in ("before", "after"):
        (harness.cases / "second" / side / "fees.py").unlink()
    (harness.cases / "second" / "after" / "story.md").write_text("Fees rose again this spring.\n")
    arms = harness.snapshot("--provider", "builtin", "--arms", "blank,generic,guess")["summary"][
        "arms"
    ]
    assert (arms["generic"]["whole"][:2], arms["generic"]["with_plant"][:2]) == ([1, 2], [0, 1])
    assert arms["blank"]["whole"][:2] == [0, 2]
    assert (arms["guess-odd"]["in_three"][1], arms["guess-odd"]["in_three_with_plant"][1]) == (2, 1)


def test_a_case_saved_on_windows_gives_the_same_result(harness):
    path = harness.cases / "second" / "case.json"
    pretty = json.dumps(json.loads(path.read_text()), indent=2)
    path.write_bytes(pretty.replace("\n", "\r\n").encode("utf-8-sig"))
    first, second = harness.snapshot()["cases"]
    assert first["arms"]["notes"] == second["arms"]["notes"]


@pytest.mark.parametrize(
    ("path", "content", "message"),
    [
        ("case.json", "{", "case.json is not a case"),
        ("case.json", "{}", 'has no "notes"'),
        ("case.json", '{"notes": {"what": "x"}}', "missing required field `why`"),
        ("after/fees.py", BEFORE, "changes nothing"),
    ],
)
def test_a_broken_case_is_named_before_anything_runs(path, content, message, harness):
    (harness.cases / "second" / path).write_text(content)
    done = harness.run("--cases-dir", harness.cases, code=2)
    assert message in done.stderr
    assert "second" in done.stderr
    assert not done.stdout


def test_one_case_runs_beside_a_broken_one_and_borrows_a_shipped_cases_notes(harness):
    (harness.cases / "second" / "case.json").write_text("{")
    [case] = harness.snapshot("--cases", "first", "--arms", "notes,other")["cases"]
    own, borrowed = (set(case["arms"][arm]["answers"]) for arm in ("notes", "other"))
    assert all(borrowed) and not own & borrowed


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--arms", "notes,nots"], "No arm is named nots"),
        (["--cases", "nope"], "No case is named nope"),
        (["--answers", "nope.json"], "nope.json does not exist"),
        (["--answers", "cases/first/case.json", "--out", "cases/first/case.json"], "both read"),
        (["--cases-dir", "home"], "home holds no case"),
        (["--history", "."], "not in a usable git repository"),
        (["compare", "cases/first/case.json", "b.json"], "is not a snapshot"),
    ],
)
def test_a_mistaken_option_says_what_is_wrong(arguments, message, harness):
    assert message in harness.run(*arguments, code=2).stderr


def test_the_report_shows_every_answer_as_text(harness):
    write_case(harness.cases, "first", AFTER + "# <img src=x>\n", notes=notes("<b>bold</b>"))
    harness.snapshot("--arms", "notes,paste")
    report = (harness.folder / "out.html").read_text()
    assert "&lt;b&gt;bold&lt;/b&gt; (risk)" in report
    assert "<img" not in report
    assert report.count("<svg") == 2


def test_the_report_shows_no_figure_for_what_was_not_measured(harness):
    harness.snapshot("--arms", "generic")
    report = (harness.folder / "out.html").read_text()
    assert "wrong fails were not measured" in report
    assert "Honest answers that fail</text>" not in report


def test_compare_names_the_cases_that_changed(harness):
    harness.snapshot()
    (harness.folder / "out.json").rename(harness.folder / "old.json")
    write_case(harness.cases, "second", notes=notes("no"))
    harness.snapshot()
    rows = harness.run("compare", "old.json", "out.json").stdout.splitlines()
    [row] = [" ".join(row.split()) for row in rows if row.strip().startswith("notes")]
    assert row == "notes pass 2/2 (34-100%) 1/2 (9-91%) 100.0 75.0 second"

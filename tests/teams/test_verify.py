import json

import pytest

from tests.conftest import APP
from tests.teams.team import SETTINGS, TAX, TAXED, rejections, take_quiz, uncovered

ONE_MORE = (APP + TAX).replace("    due =", "    rate = min(rate, 1)\n    due =")


def test_accepts_a_rebased_branch_and_names_the_one_line_added_afterwards(team):
    team.push_passed()
    team.land({"app.py": "import os\n\n\n" + APP.replace("> 50", "> 60")})
    elsewhere = team.clone("--branch", "topic")
    elsewhere.git("rebase", "origin/main")
    elsewhere.push("--force")
    report = team.verify(code=0)
    assert report["covered"]
    assert [change["status"] for change in report["changes"]].count("passed") == 1

    text = (elsewhere.path / "app.py").read_text()
    text = text.replace("    due =", "    rate = min(rate, 1)\n    due =")
    elsewhere.commit({"app.py": text}, "Tax", "--amend")
    elsewhere.push("--force")
    line = text.splitlines().index("    rate = min(rate, 1)") + 1
    assert uncovered(team.verify(code=1)) == [("unquizzed", "app.py", [line])]
    shown = team.clone().grip("verify", "origin/main..origin/topic", code=1).stdout
    assert f"unquizzed: app.py:{line} (behaviour)" in shown


def test_two_passes_survive_a_squash_onto_main(team):
    team.push_passed()
    team.push_passed({"app.py": ONE_MORE.replace("< 10", "< 20")})
    merger = team.clone()
    merger.git("merge", "--squash", "origin/topic")
    merger.git("commit", "-m", "Squashed")
    merger.publish("HEAD", ":topic")
    team.origin.git("gc", "--prune=now")
    report = team.clone("--no-local").json("verify", "HEAD~..HEAD", "--json")
    assert len(report["receipts"]) == 2


def test_a_squash_that_git_aligns_unlike_its_parts(team):
    team.push_passed({"tax.py": "first()\nsecond()\nthird()\n"})
    team.push_passed({"tax.py": "first()\nthird()\n"})
    team.dev.git("reset", "--soft", "main")
    team.dev.git("commit", "-m", "Squashed")
    team.dev.publish("+topic")
    assert len({receipt["at"] for receipt in team.receipts()}) == 2  # even within one second
    team.verify(code=0)
    team.rewrite_notes(lambda note: note.replace('"blobs"', '"unknown"'))
    team.verify(code=1)


@pytest.mark.parametrize("merge_main", [False, True])
def test_a_trivial_push_after_a_pass_needs_no_receipt(team, merge_main):
    team.push_passed()
    if merge_main:
        team.land({"other.py": "def other():\n    return 1\n"})
        team.dev.git("pull", "--no-rebase", "origin", "main")
    reformatted = (APP + TAX).replace("total * rate", "total*rate")
    team.dev.commit({"app.py": reformatted})
    assert "unquizzed" not in team.dev.push().stderr
    team.verify(code=0)

    team.dev.commit({"app.py": reformatted.replace("< 10", "< 99")})
    team.dev.push("--no-verify")
    assert uncovered(team.verify(code=1)) == [("unquizzed", "app.py", [21])]


def test_removing_a_passed_guard_is_not_covered(team):
    team.push_passed()
    team.dev.commit({"app.py": APP + TAX.replace("    if total < 10:\n        return 0\n", "")})
    team.dev.push("--no-verify")
    team.verify(code=1)


@pytest.mark.parametrize("how", [["--amend"], []], ids=["amended", "added"])
def test_a_receipt_does_not_cover_what_remains_of_its_change(team, how):
    team.push_passed({"wipe.py": "drop_all()\n", "auth.py": "require_admin()\n"})
    team.dev.commit({"auth.py": None}, "Simpler", *how)
    team.dev.publish("+topic")
    assert uncovered(team.verify(code=1)) == [("unquizzed", "wipe.py", [1])]


def test_tells_passed_skipped_unquizzed_and_trivial_apart(team, tmp_path):
    team.push_passed()
    team.dev.commit({"skipped.py": "LIMIT = 3\n"})
    team.dev.push(env={"GRIP_SKIP": "1"})
    team.dev.commit({"un`quizzed|<b>.py": "SIZE = 4\n", "poetry.lock": "x\n"})
    team.dev.push()
    summary = tmp_path / "summary.md"
    summary.write_text("Earlier step\n")
    report = team.verify("--summary", str(summary), code=1)
    assert {(c["file"], c["status"]) for c in report["changes"]} >= {
        ("app.py", "passed"),
        ("skipped.py", "skipped"),
        ("un`quizzed|<b>.py", "unquizzed"),
        ("poetry.lock", "trivial"),
    }
    assert summary.read_text().startswith("Earlier step\n### grip verify")
    assert "- unquizzed: `` un`quizzed|<b>.py:1 `` (behaviour)" in summary.read_text()

    take_quiz(team.dev, "--branch")
    assert "published" in team.dev.grip("receipts").stderr
    team.verify(code=0)


def test_a_fake_pass_never_counts(team):
    team.dev.commit(TAXED)
    team.dev.pass_quiz()
    team.dev.push()
    assert rejections(team.verify(code=1)) == ["the fake engine never counts"]


@pytest.mark.parametrize(
    ("policy", "record", "reason"),
    [
        ("passing_score = 90", {"score": 80}, "pass mark of 90"),
        ('[[paths]]\nmatch = "*.py"\npassing_score = 95', {"score": 80}, "pass mark of 95"),
        ("allow_relayed = false", {"channel": "relayed"}, "allow_relayed is off"),
    ],
)
def test_the_base_branch_sets_the_bar(team, policy, record, reason):
    team.dev.commit(TAXED)
    take_quiz(team.dev, **record)
    team.dev.push()
    team.verify(code=0)
    team.land({".grip.toml": f"\ufeff{SETTINGS}{policy}\n".replace("\n", "\r\n")})
    assert reason in rejections(team.verify(code=1))[0]


@pytest.mark.parametrize(
    ("name", "text"),
    [(".grip.toml", 'exclude = ["*.py"]\n'), (".gitattributes", "*.py -diff\n")],
)
def test_only_the_base_branch_can_exclude_a_file(team, name, text):
    team.dev.commit(TAXED | {name: text})
    team.dev.publish()
    team.sandbox.env["GRIP_EXCLUDE"] = "*"
    assert "app.py" in [file for _, file, _ in uncovered(team.verify(code=1))]
    team.land({name: text})
    team.dev.git("pull", "--no-rebase", "origin", "main")
    team.dev.publish()
    assert "app.py" not in [file for _, file, _ in uncovered(team.verify(code=None))]


def test_a_pass_covers_no_copy_in_another_file(team):
    team.push_passed({"tax.py": TAX})
    team.dev.commit({"copy.py": TAX})
    team.dev.publish()
    assert {file for _, file, _ in uncovered(team.verify(code=1))} == {"copy.py"}


def test_follows_a_file_that_main_renamed(team):
    team.push_passed()
    team.land({"app.py": None, "shop.py": APP})
    team.dev.git("pull", "--rebase", "origin", "main")
    team.dev.push("--force")
    assert team.verify(code=0)["receipts"][0]["files"] == ["shop.py"]


def test_a_path_that_is_not_utf8(team):
    team.push_passed({"caf\udce9 100%.py": TAX})
    assert team.verify(code=0)["counts"]["passed"]


def test_fetches_receipts_from_a_fork(team):
    fork = team.sandbox.init("fork.git", "--bare")
    team.dev.git("remote", "add", "fork", str(fork.path))
    team.push_passed(TAXED, "fork", "topic")
    team.origin.git("fetch", str(fork.path), "topic:topic")
    team.verify(code=1)
    team.verify("--fetch", str(fork.path), code=0)


def test_leaves_no_trace_and_can_stay_offline(team):
    team.push_passed()
    clone = team.clone("--branch", "topic")
    refs = clone.git("for-each-ref")
    clone.grip("verify", "origin/main..HEAD")
    assert (clone.git("for-each-ref"), clone.git("status", "--short")) == (refs, "")
    clone.grip("verify", "origin/main..HEAD", "--no-fetch", code=1)
    team.dev.grip("verify", "origin/main..HEAD", "--no-fetch")
    team.origin.grip("verify", "main...topic")


def test_a_partial_clone_gets_whole_receipts(team):
    team.push_passed({"tax.py": TAX})
    team.origin.git("config", "uploadpack.allowFilter", "true")
    clone = team.clone("--no-local", "--filter=blob:none", "--branch", "topic")
    clone.grip("verify", "origin/main..HEAD")


def test_junk_in_the_notes_spoils_no_receipt(team):
    team.push_passed()
    team.rewrite_notes(lambda note: f"not json\n{json.dumps({'receipt': {'version': 2}})}\n{note}")
    done = team.clone().grip("verify", "origin/main..origin/topic")
    assert "passed over 2 lines in the notes from origin" in done.stderr


def test_bad_input_is_named(team):
    team.push_passed()
    team.land({"other.py": "X = 1\n"})
    for arguments, words in [
        (["main"], "is not a range"),
        (["main..nowhere"], "no commit called nowhere"),
        (["main..topic", "--fetch", "nowhere"], "Cannot fetch receipts from nowhere"),
        (["main..topic", "--allowed-signers", "nowhere"], "There is no file nowhere"),
    ]:
        assert words in team.dev.grip("verify", *arguments, code=2).stderr
    shallow = team.clone("--no-local", "--depth=1", "--no-single-branch")
    assert "fetch-depth: 0" in shallow.grip("verify", "main..origin/topic", code=2).stderr


def test_what_cannot_be_read_as_text_is_named(team):
    (team.dev.path / "latest").symlink_to("app.py")
    team.dev.git("add", "latest")
    team.dev.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},library")
    team.dev.commit({"tool.bin": b"\0\1"})
    assert team.dev.grip("verify", "main..HEAD").stdout.splitlines() == [
        "grip: Covered. 3 changes: 3 not read.",
        "not read: latest (a symbolic link)",
        "not read: library (a submodule)",
        "not read: tool.bin (a binary file)",
    ]

"""Passes follow the work, and cover nothing else."""

import sqlite3

import pytest

from tests.conftest import APP

FIX = APP.replace("> 50", ">= 50")
GUARDED = APP.replace("    log(amount)\n", "    check(order)\n    hold(amount)\n    log(amount)\n")
BOTH = GUARDED.replace("> 50", ">= 50")


def is_owed(repo, scope="--unpushed"):
    return repo.grip("check", scope, code=None).returncode == 1


def asked_lines(repo):
    changes = repo.json("plan", "--unpushed", "--json")["changes"]
    return [(change["file"], *change["lines"]) for change in changes if change["quizzed"]]


def squash(repo):
    repo.git("reset", "--soft", "origin/main")
    repo.git("commit", "-m", "Squashed")


def test_amend_squash_and_reorder_are_free(hooked):
    first = hooked.commit({"app.py": FIX})
    second = hooked.commit({"app.py": BOTH})
    hooked.pass_quiz()
    hooked.git("commit", "--amend", "-m", "Reworded")
    assert not is_owed(hooked)
    hooked.git("reset", "--hard", "origin/main")
    hooked.git("cherry-pick", second, first)
    assert not is_owed(hooked)
    squash(hooked)
    assert not is_owed(hooked)


def test_only_an_added_commit_is_asked_about(hooked):
    hooked.commit({"app.py": FIX})
    hooked.pass_quiz()
    hooked.commit({"app.py": BOTH})
    assert asked_lines(hooked) == [("app.py", 14, 15)]
    squash(hooked)
    assert asked_lines(hooked) == [("app.py", 14, 15)]


def test_two_passes_cover_their_squash(hooked):
    hooked.commit({"app.py": GUARDED})
    hooked.pass_quiz()
    hooked.commit({"app.py": GUARDED.replace("hold(amount)", "hold(amount)\n    hold(amount)")})
    hooked.pass_quiz()
    squash(hooked)
    assert not is_owed(hooked)


def test_a_pass_survives_its_hunk_splitting(hooked, teammate):
    mine = APP.replace("return 7", "return 8").replace("name.strip()", "name.title()")
    hooked.commit({"app.py": mine})
    hooked.pass_quiz()
    between = "def other():\n" + "    step()\n" * 20 + "\n\ndef label"
    teammate.commit({"app.py": APP.replace("def label", between)})
    teammate.publish()
    hooked.git("pull", "--rebase")
    assert not is_owed(hooked)


@pytest.mark.parametrize("renamer", ["teammate", "self"])
def test_a_pass_follows_a_rename(hooked, teammate, renamer):
    hooked.commit({"app.py": FIX})
    hooked.pass_quiz()
    repo = teammate if renamer == "teammate" else hooked
    repo.git("mv", "app.py", "shop.py")
    repo.git("commit", "-m", "Rename")
    if renamer == "teammate":
        teammate.publish()
        hooked.git("pull", "--rebase")
    squash(hooked)
    assert not is_owed(hooked)


@pytest.mark.parametrize(
    "altered",
    [
        GUARDED.replace("    check(order)\n", ""),
        GUARDED.replace("check(order)\n    hold(amount)", "hold(amount)\n    check(order)"),
        APP.replace("    return amount", "    check(order)\n    hold(amount)\n    return amount"),
        GUARDED.replace("    hold(amount)\n", "    hold(amount)\n" * 2),
        GUARDED.replace("    return name", "    check(order)\n    return name"),
    ],
    ids=["dropped", "reordered", "moved", "repeated", "copied"],
)
@pytest.mark.parametrize("how", [["--amend"], []], ids=["amended", "added"])
def test_passed_lines_in_another_arrangement_are_asked_again(hooked, altered, how):
    hooked.commit({"app.py": GUARDED})
    hooked.pass_quiz()
    hooked.commit({"app.py": altered}, "Altered", *how)
    assert is_owed(hooked)


def test_a_pass_does_not_cover_a_copy_of_the_file(hooked):
    hooked.commit({"a.py": "limit = 3\n"})
    hooked.pass_quiz()
    hooked.publish()
    hooked.commit({"b.py": "limit = 3\n"})
    assert is_owed(hooked)


@pytest.mark.parametrize(
    ("passed", "altered"),
    [('x = "a b"\n', 'x = "ab"\n'), ("if a:\n    b()\n    c()\n", "if a:\n    b()\nc()\n")],
)
def test_meaningful_whitespace_is_asked_again(hooked, passed, altered):
    hooked.commit({"new.py": passed})
    hooked.pass_quiz()
    hooked.commit({"new.py": altered}, "Altered", "--amend")
    assert is_owed(hooked)


@pytest.mark.parametrize("lines", [200, 200_000], ids=["past the setting", "too large to read"])
def test_a_change_past_the_size_limit_never_rides_on_an_old_pass(sandbox, hooked, lines):
    sandbox.env["GRIP_MAX_DIFF_BYTES"] = "300"
    text = "".join(f"value_{number} = {number}\n" for number in range(lines))
    hooked.commit({"app.py": FIX, "z.py": text})
    assert hooked.pass_quiz()["diff"]["truncated"]
    hooked.git("commit", "--amend", "-m", "Reworded")
    assert not is_owed(hooked)
    hooked.commit({"z.py": text + "wipe()\n"}, "Altered", "--amend")
    assert is_owed(hooked)


def test_a_pass_counts_only_on_its_terms(sandbox, hooked):
    hooked.commit({"app.py": FIX})
    hooked.json("ask", "--unpushed")
    hooked.grip("grade", "--answers", "-", input='["because", "because", "because", "because"]')
    with sqlite3.connect(hooked.state / "state.db") as database:
        database.execute("UPDATE records SET at = at - 400 * 24 * 3600")
    assert not is_owed(hooked)
    for setting in [
        {"GRIP_PASSING_SCORE": "81"},
        {"GRIP_PROVIDER": "builtin"},
        {"GRIP_REMEMBER_PASSES_HOURS": "48"},
        {"GRIP_ALLOW_RELAYED": "false"},
    ]:
        hooked.grip("check", "--unpushed", env=setting, code=1)
    hooked.grip("forget")
    assert is_owed(hooked)


def test_a_pass_on_the_last_commit_leaves_the_earlier_ones_owed(hooked):
    hooked.commit({"first.py": "x = 1\n"})
    hooked.commit({"second.py": "y = 1\n"})
    hooked.pass_quiz("--range", "HEAD~1..HEAD")
    assert asked_lines(hooked) == [("first.py", 1, 1)]


def test_a_pass_does_not_cover_a_commit_that_a_later_one_undid(hooked):
    first = hooked.commit({"danger.py": "wipe()\n"})
    hooked.commit({"danger.py": None, "app.py": FIX})
    hooked.pass_quiz()
    hooked.push("origin", f"{first}:refs/heads/x", env={"GRIP_REQUIRE_TTY": "1"}, code=1)


def test_a_pass_does_not_cover_a_file_that_was_excluded(sandbox, hooked):
    hooked.commit({"app.py": FIX, "b.py": "wipe()\n"})
    sandbox.env["GRIP_EXCLUDE"] = "b.py"
    hooked.pass_quiz()
    del sandbox.env["GRIP_EXCLUDE"]
    assert asked_lines(hooked) == [("b.py", 1, 1)]


def test_a_rename_does_not_carry_a_pass_past_a_higher_mark(hooked):
    hooked.write({".grip.toml": '[[paths]]\nmatch = "billing/**"\npassing_score = 100\n'})
    hooked.commit({"new.py": "rate = 3\n"})
    hooked.json("ask", "--unpushed")
    hooked.grip("grade", "--answers", "-", input='["because", "because", "because", "because"]')
    hooked.commit({"new.py": None, "billing/new.py": "rate = 3\n"}, "Moved", "--amend")
    assert is_owed(hooked)


def test_passes_that_lead_from_old_to_new_cover_a_squash_however_git_aligns_it(hooked):
    for text in ("a()\nb()\n", "a()\nb()\nc()\na()\n", "a()\nb()\na()\nb()\nc()\na()\n"):
        hooked.stage({"steps.py": "def f():\n" + text.replace("a()", "    a()")})
        hooked.pass_quiz("--staged")
        hooked.git("commit", "-m", "Step")
    squash(hooked)
    assert not is_owed(hooked)


@pytest.mark.parametrize("change", ["file", "variable", "forget"])
def test_the_hook_rechecks_its_last_pass_when_the_terms_change(sandbox, hooked, change):
    sandbox.env["GRIP_REQUIRE_TTY"] = "1"
    hooked.commit({"app.py": FIX})
    hooked.json("ask", "--unpushed")
    hooked.grip("grade", "--answers", "-", input='["because", "because", "because", "because"]')
    hooked.push("--dry-run")
    if change == "file":
        hooked.write({".grip.toml": "passing_score = 90"})
    elif change == "variable":
        sandbox.env["GRIP_PROVIDER"] = "builtin"
    else:
        hooked.grip("forget")
    hooked.push(code=1)


@pytest.mark.parametrize("copied", ["    hold(amount)\n", "    check(order)\n    hold(amount)\n"])
def test_a_copy_beside_published_lines_is_not_covered_by_their_pass(hooked, copied):
    hooked.commit({"app.py": APP.replace("    log(", copied + "    log(")})
    hooked.pass_quiz()
    hooked.publish()
    hooked.commit({"app.py": APP.replace("    log(", copied * 2 + "    log(")})
    assert is_owed(hooked)


ENVIRONMENTS = "staging:\n  a: 1\n  tls: {}\n  z: 1\nproduction:\n  a: 1\n  tls: {}\n  z: 1\n"
METHOD = "    def can(self):\n        log()\n        return {}\n        done()\n"
CLASSES = f"class Guest:\n{METHOD}\n\nclass Admin:\n{METHOD}"


@pytest.mark.parametrize(("name", "text"), [("env.yaml", ENVIRONMENTS), ("roles.py", CLASSES)])
def test_the_same_edit_in_another_place_is_new_work(hooked, name, text):
    hooked.commit({name: text.format("True", "True")})
    hooked.publish()
    hooked.commit({name: text.format("False", "True")})
    hooked.pass_quiz()
    hooked.publish()
    hooked.commit({name: text.format("False", "False")})
    assert is_owed(hooked)


def test_what_remains_of_a_passed_change_is_new_work(hooked):
    checked = APP.replace("    if total", "    require_admin()\n    if total")
    dropping = APP.replace("    send(amount)", "    db.drop_all()\n    send(amount)")
    whole = {
        "app.py": checked.replace("    send(amount)", "    db.drop_all()\n    send(amount)"),
        "auth.py": "deny_guests()\n",
        "poetry.lock": "x\n",
    }
    passed = hooked.commit(whole)
    hooked.pass_quiz()
    for amended, owed in [
        ({"app.py": dropping}, True),
        ({"app.py": whole["app.py"].replace("require_admin", "# require_admin")}, True),
        ({"auth.py": None}, True),
        ({"poetry.lock": None}, False),
        ({"app.py": whole["app.py"].replace("    db.", "    # Start afresh.\n    db.")}, False),
    ]:
        hooked.git("reset", "--hard", passed)
        hooked.commit(amended, "Amended", "--amend")
        assert is_owed(hooked) == owed, amended
    hooked.git("reset", "--hard", passed)
    hooked.commit({"auth.py": "deny_all()\n"}, "Rewritten", "--amend")
    assert asked_lines(hooked) == [("auth.py", 1, 1)]


def test_a_pass_stands_when_part_of_it_is_already_published(hooked, teammate):
    hooked.commit({"app.py": BOTH, "auth.py": "deny_guests()\n"})
    hooked.pass_quiz()
    teammate.commit({"app.py": FIX, "auth.py": "deny_guests()\n"})
    teammate.publish()
    hooked.git("pull", "--rebase")
    assert not is_owed(hooked)

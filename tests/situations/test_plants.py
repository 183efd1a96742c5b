"""The default quiz, through a real push and through `ask` and `grade`."""

import json
import sqlite3

import pytest

from tests.engines.samples import AFTER, BEFORE, MEND, MESSAGE

NOTE = "Zwei Teilzahlungen ergaben zu viel."
BACKSPACE, DOWN = "\x7f", "\x1b[B"


@pytest.fixture
def repo(project):
    project.commit({"refunds.py": BEFORE})
    project.publish()
    project.grip("install")
    project.commit({"refunds.py": AFTER}, MESSAGE)
    return project


def ask(repo):
    return repo.json("ask", "--unpushed")["questions"]


def grade(repo, *answers, code):
    return repo.json("grade", "--answers", "-", input=json.dumps(answers), code=code)


def test_a_row_is_picked_with_the_arrows_and_edited_in_place(repo):
    push = repo.spawn("git", "push").answer(DOWN * 6)
    assert "order.remaining:" not in push.shown
    assert push.answer(BACKSPACE * 6 + "remaining:", NOTE).finish() == 0
    [entry] = repo.history()
    assert (entry["score"], entry["strength"]) == (100, "full")
    assert [answer["text"] for answer in entry["answers"]] == [MEND, NOTE]


def test_a_miss_earns_one_more_plant(repo):
    push = repo.spawn("git", "push").answer(
        "gibberish", "\x152-", "8+", "order.remaining-=amount", ""
    )
    assert push.finish() == 0
    assert push.shown.index("Give a row") < push.shown.index("Not that") < push.shown.index("more,")


def test_two_misses_block_the_push_and_no_note_is_asked_for(repo, origin):
    push = repo.spawn("git", "push").answer("?", "?")
    assert push.finish() == 1
    assert "reviewer" not in push.shown
    assert "grip appeal" not in push.shown  # a plant cannot be appealed
    assert origin.git("rev-parse", "main") != repo.git("rev-parse", "main")


def test_ask_shows_the_copy_and_not_the_real_line(repo):
    reply = repo.grip("ask", "--unpushed").stdout
    plant, _ = json.loads(reply)["questions"]
    assert (plant["kind"], plant["form"], plant["lines"]) == ("value", "plant", [1, 12])
    assert plant["rows"][5] == "    if amount > order.total:"
    assert "> order.remaining" not in reply
    assert [g["max_score"] for g in grade(repo, MEND, NOTE, code=0)["grades"]] == [100, 0]


def test_a_command_that_grade_cannot_take_is_not_a_miss(repo):
    ask(repo)
    for command in ("/flag", "/ask why?"):
        refused = repo.grip("grade", "--answers", "-", input=json.dumps([command]), code=2)
        assert "Nothing was graded" in refused.stderr
    assert repo.history() == []
    assert grade(repo, MEND, code=0)["score"] == 100


def test_another_mend_is_settled_by_a_second_step(repo):
    ask(repo)
    [step] = grade(repo, "6: if amount > order.left:", NOTE, code=1)["questions"]
    assert repo.history() == []
    letter = "abcde"[step["choices"].index(MEND[3:])]
    assert grade(repo, letter, code=0)["score"] == 100


def test_failing_on_purpose_is_a_slow_way_to_a_weak_pass(repo):
    seen = []
    while (question := ask(repo)[0]).get("form"):
        seen.append(question["rows"])
        grade(repo, "I don't know", NOTE, code=1)
    assert len(seen) == len(set(map(tuple, seen))) >= 3
    result = grade(repo, NOTE, code=0)
    assert result["strength"] == "weak"
    assert "not checked" in result["verdict"]


@pytest.mark.parametrize("after_a_weak_pass", [False, True])
def test_a_full_pass_is_offered_again_later(repo, after_a_weak_pass):
    while ask(repo)[0].get("form"):
        grade(repo, "?", code=1)
    if after_a_weak_pass:
        grade(repo, NOTE, code=0)
    repo.sandbox.env["GRIP_MIN_STRENGTH"] = "full"
    refused = repo.grip("ask", "--unpushed", code=2)
    assert "offered again within" in refused.stderr
    if not after_a_weak_pass:
        del repo.sandbox.env["GRIP_MIN_STRENGTH"]
    with sqlite3.connect(repo.state / "state.db") as database:
        database.execute(
            "UPDATE attempts SET subject = CAST(json_set(CAST(subject AS TEXT), "
            "'$.opened_at', strftime('%s') - 4000) AS BLOB)"
        )
    assert ask(repo)[0]["form"] == "plant"
    assert grade(repo, MEND, code=0)["strength"] == "full"


def test_after_an_edit_only_the_part_that_changed_is_asked_about_again(repo):
    guard = (
        "def check_permission(user):\n    load(user)\n    if not user.is_admin{}:\n        deny()\n"
    )
    repo.commit({"auth/login.py": guard.format("")})
    repo.publish()
    repo.commit({"refunds.py": BEFORE, "auth/login.py": guard.format(" or user.banned")})
    env = {"GRIP_QUESTIONS": "2"}
    asked = repo.json("ask", "--unpushed", env=env)["questions"][:2]
    mends = {"refunds.py": "?", "auth/login.py": "3: if not user.is_admin or user.banned:"}
    grade(repo, *(mends[question["file"]] for question in asked), code=1)
    repo.commit({"refunds.py": BEFORE.replace("<= 0", "<= 1")})
    again = repo.json("ask", "--unpushed", env=env)["questions"]
    assert [question["file"] for question in again if question.get("form")] == ["refunds.py"]


def test_a_missed_part_with_no_fresh_plant_is_not_a_full_pass(project):
    row = "def {}(user):\n    if user.{}:\n        return grant(user)\n"
    names = {"auth/login.py": "check_permission", "billing/pay.py": "charge_invoice"}
    project.commit({path: row.format(name, "is_admin") for path, name in names.items()})
    project.publish()
    tests = {
        "auth/login.py": "is_admin and user.active",
        "billing/pay.py": "is_admin and user.price",
    }
    project.commit({path: row.format(names[path], test) for path, test in tests.items()})
    first, _, _ = ask(project)
    grade(project, f"2: if user.{tests[first['file']]}:", "?", NOTE, code=1)
    refused = project.grip("ask", "--unpushed", env={"GRIP_MIN_STRENGTH": "full"}, code=2)
    assert "offered again within" in refused.stderr
    assert [question["kind"] for question in ask(project)] == ["explain"]
    assert grade(project, NOTE, code=0)["strength"] == "weak"


def test_a_missed_part_gets_a_plant_beside_the_change_on_a_retry(project):
    def source(name, test):
        return f"def {name}(user, n):\n    if {test}:\n        return grant(user)\n"

    names = {"auth/login.py": "check_permission", "billing/pay.py": "charge_invoice"}
    tests = {"auth/login.py": "user.admin and user.active", "billing/pay.py": "user.admin and n"}
    tail = "    if n > 3 and user.{0}_failed:\n        lock_{0}(user)\n"
    project.commit({p: source(n, "user.admin") + tail.format(n) for p, n in names.items()})
    project.publish()
    project.commit({p: source(n, tests[p]) + tail.format(n) for p, n in names.items()})
    first, second, _ = ask(project)
    grade(project, f"2: if {tests[first['file']]}:", "?", code=1)
    assert [q["file"] for q in ask(project) if q.get("form")] == [second["file"]]

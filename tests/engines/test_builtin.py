"""Where grip's own rules put a plant."""

import re

import pytest

from git_grip.engines.builtin.engine import BuiltinEngine
from git_grip.engines.plant.marking import mark, plant_of, real_answer
from tests.engines.samples import AFTER, BEFORE, MESSAGE


def plants(material, revealed=frozenset()):
    paper = BuiltinEngine().write(material, 0, revealed)
    return [question for question in (*paper.questions, *paper.spares) if question.form]


def fault(question):
    key = plant_of(question)
    return key.mend, " ".join(row.strip() for row in key.planted)


FIXES = [
    ("a.py", "def save(path):\n    write(path)\n    @\n",
     "chmod(path, 0o644)", "chmod(path, 0o600)"),
    ("a.py", "def last(rows, page):\n    @\n        raise Gone()\n",
     "if not rows:", "if not rows and page > 1:"),
    ("a.js", "function run(job) {\n  load(job);\n  @\n  start(job);\n}\n",
     "", "if (job.cancelled) return;"),
    ("a.go", "package a\nfunc Save(c Cache) {\n\tc.Put()\n\t@\n\tc.Sync()\n}\n", "c.Clear()", ""),
    ("a.rb", "def due\n  @\n    remind\n  end\nend\n", "if age > 30", "if age >= 30"),
    ("a.sql", "DELETE FROM carts\n@\n", "WHERE age > 30;", "WHERE age > 30 AND paid = 0;"),
    ("a.yml", "server:\n  port: 80\n  @\n", "verify_tls: false", "verify_tls: true"),
    ("a.html", "<p>\n@\n<b>Edit</b>\n{% endif %}\n</p>\n",
     "{% if user %}", "{% if user.is_staff %}"),
    ("a.lua", "-- Loads.\nfunction load(p)\n  @\n    run(p)\n  end\nend\n",
     "if p.ok then", "if p.ok and p.dir then"),
    ("test_a.py", "def test_fee():\n    order = make()\n    @\n",
     "assert fee(order) == 7", "assert fee(order) == 0"),
    ("a.md", "# Use\n\nStart it.\n\n@\n", "It waits 30 seconds.", "It waits 60 seconds."),
]  # fmt: skip


@pytest.mark.parametrize(("path", "template", "old", "new"), FIXES)
def test_a_small_fix_is_undone(path, template, old, new, change):
    before, after = (template.replace("@", row) for row in (old, new))
    question = plants(change({path: before}, {path: after}, "Fix it"))[0]
    assert fault(question) == (new, old)
    assert mark(question, real_answer(question)).credit == 1


def test_the_copy_has_no_comments_and_nothing_marks_the_place(change):
    question = plants(change({"a.py": BEFORE}, {"a.py": AFTER}, MESSAGE))[0]
    assert question.rows[5] == "    if amount > order.total:"
    assert (question.lines, question.message, len(question.rows)) == ((1, 12), MESSAGE, 11)
    assert [(row.sign, row.number) for row in question.code] == [(" ", n) for n in range(1, 12)]


def test_the_source_is_chosen_over_its_test_log_line_and_import(change):
    logged = AFTER.replace("    return", '    log.info("refunded %s of it", amount)\n    return')
    after = {"a.py": f"import log\n{logged}", "test_a.py": "def test_it():\n    assert left == 0\n"}
    found = plants(change({"a.py": BEFORE}, after, MESSAGE))
    mends = {fault(question)[0] for question in found}
    assert mends == {"if amount > order.remaining:", "order.remaining -= amount"}


def test_the_source_is_chosen_over_an_example_that_echoes_the_message(change):
    after = {"a.py": AFTER, "examples/a.py": "order = make()\nrefund_more_than_is_left(order)\n"}
    before = {"a.py": BEFORE, "examples/a.py": "order = make()\n"}
    assert plants(change(before, after, MESSAGE))[0].file == "a.py"


def test_no_plant_leaves_a_bare_name_as_a_statement(change):
    before, after = (
        f"function f(owner) {{\n  {row}send(owner);\n}}\n" for row in ("", "owner && ")
    )
    found = plants(change({"a.js": before}, {"a.js": after}, "Simplify sending"))
    assert fault(found[0])[1] != "owner;"


def test_a_clause_is_dropped_whole_though_it_holds_an_arrow(change):
    after = "void f(T *t) {\n  if (t->kind == MAP || t->kind == SET) {\n    grow(t);\n  }\n}\n"
    paper = BuiltinEngine().write(change({"a.c": ""}, {"a.c": after}, "Grow a map"), 0, set())
    assert fault(paper.questions[0])[1] in ("if (t->kind == MAP) {", "if (t->kind == SET) {")


def test_a_refactor_is_not_undone(change):
    old, new = "    if len(rows) == 0 or closed:", "    if not rows or closed:"
    before = f"def show(rows, closed):\n{old}\n        return\n    draw(rows)\n"
    material = change({"a.py": before}, {"a.py": before.replace(old, new)}, "Simplify show")
    assert fault(plants(material)[0])[1] != old.strip()


def test_a_second_chance_cannot_be_mended_by_turning_a_condition(change):
    after = AFTER.replace("amount <= 0", "amount < 1").replace("if order.is", "if not order.is")
    spare = plants(change({"a.py": BEFORE}, {"a.py": after}, "Fix disputed orders"))[1]
    real, planted = (set(re.findall(r"\w+", row)) - {"not"} for row in fault(spare))
    assert real != planted


def test_no_plant_lies_on_a_secret(change):
    secret = "q7Zr2LmX9vB4nK8s"
    after = BEFORE.replace("order.id, amount)", f'order.id, amount, password="{secret}")')
    paper = BuiltinEngine().write(change({"a.py": BEFORE}, {"a.py": after}), 0, set())
    assert secret not in repr(paper)
    assert not [q for q in (*paper.questions, *paper.spares) if q.form and "pass" in fault(q)[0]]


def test_nobody_is_asked_for_a_hash(change):
    before, after = (f"steps:\n  - uses: a/b@{digits * 10}\n" for digits in ("3f9a", "c41e"))
    assert plants(change({"ci.yml": before}, {"ci.yml": after}, "Pin another commit")) == []


def test_a_change_with_nowhere_to_plant_gets_a_weak_note(change):
    paper = BuiltinEngine().write(change({"a.py": BEFORE}, {}), 0, set())
    [note] = paper.questions
    assert (paper.weak, paper.unplantable, note.weight) == (True, True, 0)
    assert "no longer needed" in note.text


def test_no_copy_shows_the_answer_to_a_plant_in_another_file(change):
    steps = "".join(f"    step_{n}(user)\n" for n in range(3))
    body = f"def check(user):\n{steps}    if user.admin and user.active:\n        grant(user)\n"
    after = {f"{part}/login.py": f"{body}    log_in_{part}(user)\n" for part in ("auth", "billing")}
    paper = BuiltinEngine().write(change({"a.py": ""}, after, questions=2), 0, set())
    asked = [question for question in paper.questions if question.form]
    shown = [row for question in asked for row in question.rows]
    assert asked
    assert not [question for question in asked if plant_of(question).real[0] in shown]


def test_plants_of_one_sitting_do_not_show_each_others_answers(change):
    after = "".join(
        f"def check_{name}(user):\n    load(user)\n    if user.{name} and user.active:\n"
        f"        grant(user)\n    save(user)\n\n\n"
        for name in ("admin", "staff", "owner", "guest", "robot", "payer")
    )
    paper = BuiltinEngine().write(change({"a.py": ""}, {"a.py": after}, questions=3), 0, set())
    asked = [question for question in paper.questions if question.form]
    shown = [row for question in asked for row in question.rows]
    assert len(asked) > 1
    assert not [question for question in asked if plant_of(question).real[0] in shown]


def test_a_file_with_only_comments_left_has_no_copy_to_show(change):
    rows = ['resource "a" "b" {', "  port = 80", "  open = true", "}"]
    before, after = ("".join(f"{sign}{row}\n" for row in rows) for sign in ("", "# "))
    paper = BuiltinEngine().write(change({"a.tf": before}, {"a.tf": after}), 0, set())
    assert paper.unplantable

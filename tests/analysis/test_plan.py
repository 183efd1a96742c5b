"""How many questions a diff earns, and what they are about."""

import pytest

from git_grip.analysis.classify import classify
from git_grip.analysis.plan import make_plan

FIX = ({"a.py": "def f(n):\n    return n > 1\n"}, {"a.py": "def f(n):\n    return n >= 1\n"})
COMMENT = ({"a.py": "x = 1\n"}, {"a.py": "x = 1  # one\n"})


def functions(count, value=1):
    return "".join(f"def f{n}():\n    return g({value}, {n})\n" for n in range(count))


@pytest.fixture
def plan(scratch):
    return lambda before, after, **options: make_plan(
        classify(*scratch.diff(before, after)), **options
    )


@pytest.mark.parametrize(
    ("before", "after", "by_difficulty"),
    [
        (*COMMENT, [0, 0, 0]),
        (*FIX, [1, 1, 2]),
        ({"a.yaml": "a: 1\n"}, {"a.yaml": "a: 2\n"}, [1, 1, 2]),
        ({}, {"a.md": "New words.\n\n" * 300}, [1, 1, 2]),
        ({}, {f"{name}.py": f"refund({name})\n" * 9 for name in "abc"}, [2, 3, 4]),
        ({}, {f"{name}.py": f"refund({name})\n" * 9 for name in "abcdefg"}, [5, 5, 5]),
    ],
)
def test_the_number_follows_risky_parts_and_difficulty(plan, before, after, by_difficulty):
    counts = [plan(before, after, difficulty=d).questions for d in ("easy", "normal", "hard")]
    assert counts == by_difficulty


def test_a_fixed_number_never_makes_a_trivial_change_owed(plan):
    assert plan(*FIX, questions=5).questions == 5
    assert plan(*COMMENT, questions=5).questions == 0


def test_force_targets_a_trivial_change(plan):
    assert [target.kind for target in plan(*COMMENT, force=True).targets] == ["comment"]


def test_what_has_passed_is_not_asked_again(plan):
    result = plan(*FIX, owed=lambda change: False)
    assert (result.questions, result.changes[0].reason) == (0, "already passed")


@pytest.mark.parametrize(
    ("path", "before", "after", "risk"),
    [
        ("z.py", "ok = user.is_admin\n", "ok = True\n", "access control"),
        ("z.py", "total = price * 2\n", "total = price * 3\n", "money"),
        ("z.py", "x = 1\n", "rmtree(x)\n", "deletion"),
        ("z.go", "package z\nfunc f() { mu.Lock() }\n", "package z\nfunc f() {}\n", "concurrency"),
        ("z.sql", "", "ALTER TABLE t ADD c INT;\n", "migration"),
        ("z.py", "raise A\n", "pass\n", "error handling"),
    ],
)
def test_the_riskiest_change_comes_first(plan, path, before, after, risk):
    result = plan({"a.py": "n = 1\n", path: before}, {"a.py": "n = 2\n", path: after})
    assert result.targets[0].file.path == path
    assert risk in result.targets[0].risks


def test_code_with_many_callers_comes_first(plan):
    callers = {"b.py": "f1()\n" * 6}
    first = plan({"a.py": functions(2)} | callers, {"a.py": functions(2, 5)} | callers).targets[0]
    assert (first.symbol, first.risks) == ("f1", ("many callers",))


def test_a_large_diff_is_narrowed_by_risk(plan):
    result = plan({}, {"a.py": functions(5), "z.py": "refund(1)\n"}, max_diff_bytes=1)
    assert [target.file.path for target in result.targets] == ["z.py"]
    assert len(result.cut) == 5


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("a.py", "x = " + "(" * 5000 + "1" + ")" * 5000),
        ("a.js", "x = [" + "1," * 520_000 + "]"),
        ("a.yaml", "".join(" " * depth + "a:\n" for depth in range(400)) + " " * 400 + "b: 1"),
        ("a.md", "> " * 3000 + "1"),
    ],
    ids=["brackets", "one line", "indentation", "quotes"],
)
def test_a_file_past_the_parsing_limits_is_still_asked_about(plan, path, text):
    assert plan({path: text}, {path: text.replace("1", "2", 1)}).questions


def test_every_file_and_changed_line_is_in_one_change(scratch):
    before = {"a.py": "x = 1\n# a\n" + functions(3), "b.bin": "\0a", "c.lock": "a\n"}
    after = {"a.py": "x=1\n# b\n" + functions(4, 2), "b.bin": "\0b", "c.lock": "b\n", "d.py": ""}
    diff, sources = scratch.diff(before, after)
    changes = classify(diff, sources)
    assert {change.file.path for change in changes} == set(after)
    for file in diff.files:
        added = sorted(line for change in changes if change.file is file for line in change.added)
        assert added == [line.new for line in file.changed_lines() if line.sign == "+"]

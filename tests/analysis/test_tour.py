"""The parts of a change, and what its tour points out."""
# ruff: noqa: E501

import pytest

from git_grip.analysis.signals import FLAGS
from git_grip.analysis.tour import tour, tour_lines

TEST = "def test_a():\n    assert f(1) == 2\n    assert f(2) == 3\n"
# The path, its text before and after, and its flags.
FLAGGED = [
    ("a/views.py", "", '@app.route("/export")\ndef export():\n    return rows()\n', ["new route"]),
    ("b/urls.py", 'u = [\n    path("a", a),\n]\n', 'u = [\n    path("b", a),\n]\n', ["changed route"]),
    ("c/api.go", "package c\n", 'package c\nfunc f() { m.HandleFunc("/x", x) }\n', ["new route"]),
    ("d/routes.rb", "", "resources :trips\n", ["new route"]),
    ("e/index.js", "", "router.post('/x', x)\n", ["new route"]),
    ("f/client.js", "", "cache.get('/x')\n", []),
    ("g/views.py", "@login_required\ndef f():\n    g()\n", "def f():\n    g()\n", ["access control"]),
    ("h/text.py", "", 'say("Please check your password first")\n', []),
    ("i/conf.py", "", 'url = os.environ["QUEUE_URL"]\n', ["new environment variable"]),
    ("j/conf.ts", "", "const n = process.env.POOL_SIZE\n", ["new environment variable"]),
    ("k/conf.py", "# OLD_NAME\n", '# OLD_NAME\nx = os.getenv("OLD_NAME")\n', []),
    ("l/migrations/2.py", "", "add_column(t, c)\n", ["migration"]),
    ("m/package.json", '{"dependencies": {\n"a": "1"\n}}', '{"dependencies": {\n"a": "1",\n"b": "^2"\n}}', ["new dependency"]),
    ("n/requirements.txt", "a==1\n", "a==1\nb\n", ["new dependency"]),
    ("o/pyproject.toml", 'dependencies = ["a"]\n', 'dependencies = ["a", "b"]\n', ["new dependency"]),
    ("p/go.mod", "module p\n", "module p\nrequire x.io/y v1.0.0\n", ["new dependency"]),
    ("q/test_a.py", TEST + "def test_b():\n    assert g()\n", TEST, ["deleted test"]),
    ("r/test_a.py", TEST, TEST.replace(" == 3", ""), ["weakened test"]),
    ("s/test_a.py", TEST, f"@pytest.mark.skip\n{TEST}", ["weakened test"]),
    ("t/test_a.py", TEST, TEST.replace("_a", "_b").replace("3", "4"), []),
    ("u/locales/en.json", "{}", '{"password": "Password"}', []),
    ("v/.env", "", "API_KEY=abc123def456\n", ["key file"]),
]  # fmt: skip


def logic(name, lines=12):
    body = "".join(f"    if {name}_{n} > {n}:\n        step({name}, {n})\n" for n in range(lines))
    return f"def {name}():\n{body}"


FEATURE = {
    "shop/api/orders.py": logic("orders") + '@app.get("/orders")\ndef listed():\n    return 1\n',
    "shop/billing/refunds.py": logic("refund", 70),
    "shop/names.py": "NAME = 1\n",
    "shop/titles.py": "TITLE = 2\n",
    "shop/migrations/0002.sql": "ALTER TABLE t ADD c INT;\n",
    "tests/test_refunds.py": logic("test_refund", 40),
    "docs/refunds.md": "How refunds work.\n",
}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_what_a_reviewer_would_want_is_flagged(scratch, newline):
    before = {path: text.replace("\n", newline) for path, text, _, _ in FLAGGED if text}
    after = {path: text.replace("\n", newline) for path, _, text, _ in FLAGGED}
    found = {path: [] for path in after}
    for change in scratch.plan(before, after).targets:
        found[change.file.path] += [risk for risk in change.risks if risk in FLAGS]
    assert found == {path: flags for path, _, _, flags in FLAGGED}


def test_a_feature_has_a_question_for_each_risky_part(scratch):
    plan = scratch.plan({}, FEATURE)
    assert [(section.name, section.risky) for section in plan.sections] == [
        ("shop/billing/refunds.py", True),
        ("shop/api/orders.py", True),
        ("migrations", True),
        ("rest of shop/", False),
        ("tests", False),
        ("docs", False),
    ]
    assert plan.questions == 3


def test_no_file_is_lost_when_a_folder_is_split_at_two_depths(scratch):
    files = {f"lib/pie/inner/{name}.py": logic(name) for name in "abcdefghij"}
    files["lib/pie/main.py"] = logic("main", 40)
    sections = scratch.plan({}, files).sections
    assert {change.file.path for section in sections for change in section.changes} == set(files)


def test_a_part_keeps_its_name_when_another_is_edited(scratch):
    def names(files):
        return {change.file.path: change.section for change in scratch.plan({}, files).targets}

    edits = {"shop/billing/refunds.py": logic("charge", 90), "tools/new.py": logic("tool")}
    assert names(FEATURE).items() <= names(FEATURE | edits).items()


def test_a_small_fix_is_one_part_with_its_code_first(scratch):
    before = {"a/x.py": "n = 1\n", "b/y.py": "m = 1\n", "test_a.py": TEST}
    after = {"a/x.py": "n = 2\n", "b/y.py": "m = 2\n", "test_a.py": "", "NEWS.md": "Fixed.\n"}
    plan = scratch.plan(before, after)
    [section] = plan.sections
    assert (plan.questions, section.changes[0].kind) == (1, "behaviour")
    assert "deleted test in test_a.py" in section.flags


def test_unrelated_dangers_are_apart_however_small(scratch):
    assert scratch.plan({}, {"a.py": "refund(x)\n", "b.py": "rmtree(x)\n"}).questions == 2


def test_the_tour_of_500_files_fits_a_screen_and_quotes_no_code(scratch):
    risky = 'if is_admin(zebra):\n    refund(rmtree(eval(mutex)))\nsecret = "hunter2hunter2"\n'
    files = {
        f"area{n % 50}/\x1b{'long' * 20}{n}.txt": f"{risky}{n}\n" for n in range(500 - len(FLAGGED))
    }
    files |= {path: text for path, _, text, _ in FLAGGED}
    plan = scratch.plan({path: text for path, text, _, _ in FLAGGED if text}, files)
    lines = tour_lines(tour(plan))
    assert len(lines) <= 20
    assert max(map(len, lines)) < 80
    screen = "\n".join(lines)
    assert all(flag in screen for flag in ("new route", "weakened test", "new dependency"))
    assert not any(code in screen + repr(tour(plan)) for code in ("zebra", "hunter2", "\x1b"))

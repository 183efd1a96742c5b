"""What a diff can hold, and what the user's git settings can do to it."""

import pytest

from tests.conftest import APP
from tests.support.sandbox import GOOD

FIX = APP.replace("> 50", ">= 50")
POINTER = f"version https://git-lfs.github.com/spec/v1\noid sha256:{'a' * 64}\nsize 12\n"


def plan(repo, **options):
    return repo.json("plan", "--unpushed", "--json", **options)


def quizzed(repo):
    return {change["file"] for change in plan(repo)["changes"] if change["quizzed"]}


def shown_code(repo):
    return "\n".join(q["code"] for q in repo.json("ask", "--unpushed")["questions"])


def test_binaries_and_pointers_are_named_and_let_through(hooked):
    hooked.commit(
        {"a.png": b"\x89PNG\0\1", "b.bin": POINTER, "c.txt": "x = 1\n".encode("utf-16")},
    )
    said = hooked.push(env={"GRIP_REQUIRE_TTY": "1"}).stderr
    assert "not read: c.txt (it holds NUL bytes" in said
    assert "a.png (a binary file) and b.bin (a Git LFS file)" in said


def test_links_modes_submodules_and_renames_are_only_metadata(hooked):
    hooked.commit({"plain.txt": "one\n", "run.sh": "true\n", "notes.txt": "some notes\n"})
    hooked.publish()
    (hooked.path.parent / "outside").write_text("never read\n")
    (hooked.path / "plain.txt").unlink()
    (hooked.path / "plain.txt").symlink_to("../outside")
    (hooked.path / "run.sh").chmod(0o755)
    hooked.git("mv", "notes.txt", "kept.txt")
    hooked.git("add", "-A")
    hooked.git("update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},library")
    hooked.git("commit", "-m", "Metadata")
    listed = {change["file"] for change in plan(hooked)["changes"]}
    assert listed == {"plain.txt", "run.sh", "kept.txt", "library"}
    assert quizzed(hooked) == set()
    assert "never read" not in hooked.grip("ask", "--unpushed", "--force").stdout


def test_a_link_that_becomes_a_file_is_new_code(hooked):
    (hooked.path / "job.py").symlink_to("app.py")
    hooked.git("add", "job.py")
    hooked.git("commit", "-m", "Link")
    hooked.publish()
    (hooked.path / "job.py").unlink()
    hooked.commit({"job.py": "wipe()\n"})
    assert "1 + wipe()" in shown_code(hooked)


def test_lines_end_at_lf_only_and_bytes_are_what_passes(hooked):
    hooked.commit({"odd.txt": b"caf\xe9 one\r\n\x0ctwo\rthree\r\n"})
    assert shown_code(hooked).split("\n")[:2] == ["   1 + caf\ufffd one", "   2 + \x0ctwo\rthree"]
    hooked.pass_quiz()
    hooked.commit({"odd.txt": b"caf\xe8 one\r\n\x0ctwo\rthree\r\n"}, "Other byte", "--amend")
    assert quizzed(hooked) == {"odd.txt"}


@pytest.mark.parametrize("provider", ["fake", "builtin"])
def test_odd_names(sandbox, hooked, provider):
    sandbox.env["GRIP_PROVIDER"] = provider
    names = ["a b.py", "new\nline.py", "é.py", "\udcff.py", ":(x)*.py"]
    hooked.commit({name: f"limit = {number}\n" for number, name in enumerate(names)})
    assert quizzed(hooked) == set(names)
    hooked.json("ask", "--unpushed", "--passing-score", "0", env={"GRIP_QUESTIONS": "5"})
    hooked.grip("grade", "--answers", "-", input="[]")
    hooked.git("commit", "--amend", "-m", "Reworded")
    hooked.grip("check", "--unpushed", env={"GRIP_PASSING_SCORE": "0"})


def test_content_that_looks_like_headers(hooked):
    hooked.commit({"a.txt": "first\n-- x"})
    hooked.publish()
    hooked.commit({"a.txt": "first\n++ y"})
    assert shown_code(hooked).split("\n")[:3] == ["   1   first", "   2 - -- x", "   2 + ++ y"]


def test_a_lock_file_is_listed_and_the_code_is_asked_about(hooked):
    hooked.commit({"app.py": FIX, "deep/uv.lock": "x = 1\n" * 500})
    assert quizzed(hooked) == {"app.py"}
    assert "deep/uv.lock" in hooked.grip("check", "--unpushed", code=1).stdout


def test_a_huge_push_is_cut_and_says_so(hooked):
    files = {f"pile/f{number}.py": f"x = {number}\n" for number in range(3000)}
    hooked.write(files | {"big.py": "y = 1\n" * 1_000_000, "zz/auth.py": "is_admin = True\n"})
    hooked.git("add", "-A")
    hooked.git("commit", "-qm", "Huge")
    done = hooked.grip("ask", "--unpushed")
    assert "left out for size" in done.stderr
    assert "is_admin" in done.stdout


def test_escape_codes_are_shown_inert(hooked):
    hooked.commit({"a\x1b[31m.py": "x = '\x1b]0;owned\x07 \u202e [bold]'\n"})
    terminal = hooked.spawn("git", "push", env={"NO_COLOR": "1"}).answer(*[GOOD] * 5)
    assert terminal.finish() == 0
    assert r"\x1b]0;owned\x07 \u202e [bold]" in terminal.shown
    assert not any(raw in terminal.shown for raw in ("\x1b]0;", "\x1b[31m", "\u202e"))


@pytest.mark.parametrize("provider", ["fake", "builtin"])
def test_secrets_reach_neither_output_nor_state(sandbox, hooked, provider):
    sandbox.env |= {"GRIP_PROVIDER": provider, "GRIP_QUESTIONS": "5"}
    keys = ["AKIA" + letter * 16 for letter in "BCDE"]
    hooked.commit({"keys.py": f'kept = "{keys[0]}"\nkey = "{keys[1]}"\n'})
    hooked.publish()
    hooked.commit({"keys.py": f'kept = "{keys[0]}"\nkey = "{keys[2]}"\n', ".env": "DB=swordfish\n"})
    output = hooked.grip("ask", "--unpushed").stdout
    output += hooked.grip("grade", "--answers", "-", input=f'["it is {keys[3]}"]', code=None).stdout
    stored = b"".join(path.read_bytes() for path in hooked.state.iterdir())
    for secret in [*keys, "swordfish"]:
        assert secret not in output + stored.decode(errors="replace")


def test_git_settings_change_neither_hunks_nor_passes(hooked):
    hooked.commit({"app.py": FIX, "é.py": "a = 1\n\nb = 2\n"})
    usual = plan(hooked), shown_code(hooked)
    hooked.pass_quiz()
    hooked.git("commit", "--amend", "-m", "Reworded")
    settings = (
        "diff.noprefix=true diff.mnemonicPrefix=true diff.external=false color.ui=always "
        "diff.relative=true diff.context=0 diff.algorithm=patience core.quotepath=false "
        "diff.suppressBlankEmpty=true core.bigFileThreshold=1 diff.upper.textconv=true "
        "diff.interHunkContext=50 diff.renames=false diff.orderFile=missing"
    )
    for setting in settings.split():
        hooked.git("config", *setting.split("="))
    hooked.write({".git/info/attributes": "*.py diff=upper\n"})
    hooked.sandbox.env["GIT_DIFF_OPTS"] = "-u0"
    hooked.grip("check", "--unpushed")
    hooked.grip("forget")
    assert (plan(hooked), shown_code(hooked)) == usual


def test_text_hidden_by_an_attribute_is_listed_as_skipped(hooked):
    hooked.write({".git/info/attributes": "app.py -diff\n"})
    hooked.commit({"app.py": FIX})
    [change] = plan(hooked)["changes"]
    assert (change["file"], change["quizzed"]) == ("app.py", False)
    assert "diff" in change["reason"]


def test_a_nul_byte_does_not_hide_a_change_to_source(hooked):
    hooked.commit({"app.py": FIX + "# \0\n"})
    assert quizzed(hooked) == {"app.py"}


def test_the_plan_can_show_who_calls_a_change(hooked):
    hooked.commit({"shop.py": "from app import fee\n\nprint(fee(3))\n"})
    hooked.stage({"app.py": FIX})
    shown = hooked.grip("plan", "--facts").stdout
    assert "callers: shop.py:3" in shown


def test_the_plan_counts_what_is_asked(hooked):
    guard = "def f(a, b):\n    if a.{0} and b > 0:\n        return {0}(a)\n    return None\n"
    files = {"pay.py": guard.format("refund"), "wipe.py": guard.format("rmtree"), "a.bin": "\0"}
    hooked.stage(files | {"migrations/2.py": "pass\n", "CHANGELOG.md": "Fixed.\n"})
    builtin = ("--provider", "builtin")
    plan, asked = hooked.json("plan", "--json", *builtin), hooked.json("ask", *builtin)["questions"]
    assert plan["questions"] == len(asked)
    assert plan["plants"] == sum(question.get("form") == "plant" for question in asked) >= 2
    sections = {change["file"]: change["section"] for change in plan["changes"]}
    assert (sections["pay.py"], sections["a.bin"]) == ("pay.py", "")
    shown = hooked.grip("plan").stdout
    assert "Not read\nskip  a.bin" in shown
    assert "Chores\nskip  CHANGELOG.md" in shown

"""Input past each limit of docs/setup.md, with too little memory to take it in whole."""

import json
import os

import pytest

from tests.conftest import APP
from tests.evals.harness import write_case
from tests.study.samples import line, write_history
from tests.support.sandbox import GRIP
from tests.support.systems import needs_linux

MEMORY_KIB = 400_000
HUGE = 600_000_000
DEEP = "[" * 100_000 + "]" * 100_000
HISTORY = ".git/grip/history.jsonl"
# Each file, a command that reads it, and content that is nested too deep.
READERS = [
    (".grip.toml", "config", f"a = {DEEP}"),
    ("a.json", "grade --answers a.json", DEEP),
    ("a.json", "study report a.json", f'{{"a": {DEEP}}}'),
    ("a.json", "study outcomes --reviews a.json", DEEP),
    ("a.json", "eval compare a.json a.json", f'{{"a": {DEEP}}}'),
    ("a.json", "eval --answers a.json", f'{{"a": {DEEP}}}'),
    ("cases/one/case.json", "eval --cases-dir cases", f'{{"a": {DEEP}}}'),
    (".claude/settings.json", "agents", DEEP),
    ("signers", "verify HEAD..HEAD --allowed-signers signers", None),
    ("cases/one/after/data", "eval --cases-dir cases", None),
]


def capped(repo, command, code):
    """Through the shell, whose `ulimit -v` sets RLIMIT_AS."""
    needs_linux("a limit on memory")
    return repo.run("sh", "-c", f'ulimit -v {MEMORY_KIB} && "$0" {command}', GRIP, code=code)


def enlarge(path):
    """With zeros, which take no room on the disk."""
    path.parent.mkdir(exist_ok=True)
    path.touch()
    os.truncate(path, HUGE)


@pytest.fixture
def repo(project):
    write_case(project.path / "cases", "one")
    return project


@pytest.mark.parametrize(("name", "command"), [reader[:2] for reader in READERS])
def test_a_file_that_is_too_large_is_refused(repo, name, command):
    enlarge(repo.path / name)
    assert f"{name.removesuffix('/data')} is over" in capped(repo, command, 2).stderr


@pytest.mark.parametrize(
    ("name", "command", "content"), [pytest.param(*r, id=r[1]) for r in READERS if r[2]]
)
def test_a_file_that_is_nested_too_deep_is_refused(repo, name, command, content):
    repo.write({name: content})
    said = capped(repo, command, 2).stderr
    assert f"{name} is not" in said and "recursion" in said


@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "a = {{ {} = 1 }}"])
def test_a_config_key_with_too_many_parts_is_refused(repo, form):
    repo.write({".grip.toml": form.format(".".join(["a", '"b"', " 'c' "] * 30_000))})
    assert ".grip.toml has a key of over 30 parts" in capped(repo, "config", 2).stderr


@pytest.mark.parametrize("command", ["grade --answers -", "eval compare /dev/stdin b.json"])
def test_endless_input_is_refused(repo, command):
    assert " is over " in capped(repo, f"{command} < /dev/zero", 2).stderr


def test_a_history_line_past_a_limit_spoils_no_other(repo):
    write_history(repo, line(1), f'{{"a": {DEEP}}}', line(2))
    enlarge(repo.path / HISTORY)
    done = capped(repo, "study status", 0)
    assert "2 quizzes" in done.stdout
    assert "line 2" in done.stderr and "line 4" in done.stderr


def test_a_damaged_skip_excuses_nothing(hooked):
    hooked.commit({"app.py": APP.replace("> 50", ">= 50")})
    hooked.write({".git/grip/skip.json": DEEP})
    hooked.push(env={"GRIP_REQUIRE_TTY": "1"}, code=1)
    enlarge(hooked.state / "skip.json")
    capped(hooked, "status", 0)


@pytest.mark.parametrize(
    ("text", "times"), [("x = 1\n", 10_000_000), (f"x = {DEEP}\n", 1)], ids=["large", "deep"]
)
def test_a_diff_past_a_limit_is_still_owed(project, text, times):
    project.commit({"big.py": text * times})
    assert "big.py" in capped(project, "check --unpushed", 1).stdout
    assert '"status": "questions"' in capped(project, "ask --unpushed", 0).stdout


def test_only_a_diff_that_is_owed_anyway_leaves_small_files_unparsed(project):
    def asked():
        changes = json.loads(project.run(GRIP, "plan", "--json").stdout)["changes"]
        return sum(change["quizzed"] for change in changes)

    project.commit({f"m{n}.py": f"x={n}\n" for n in range(120)})
    project.write({f"m{n}.py": f"x = {n}\n" for n in range(120)})
    project.run("git", "add", "-A")
    assert asked() == 0
    project.write({"big.py": "x = 1\n" * 400_000})
    project.run("git", "add", "-A")
    assert asked() == 21

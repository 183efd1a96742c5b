"""Work cannot excuse itself, by its settings, its attributes, its author or its size."""

import pytest

from tests.conftest import APP
from tests.support.sandbox import GOOD, GRIP, Repo

FIX = APP.replace("> 50", ">= 50")
AS_AGENT = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "Agent"), ("EMAIL", "agent@example.com"))
}
LOOSENING = [
    {".grip.toml": 'exclude = ["*"]\n'},
    {".grip.toml": 'Skip-Paths = ["*"]\n'},
    {".grip.toml": "min_changed_lines = 9999\n"},
    {".grip.toml": '[[paths]]\nmatch = "*"\nskip = true\n'},
    {".grip.toml": 'mode = "advise"\nskip_branches = ["*"]\n'},
    {"pyproject.toml": '[tool.grip]\nexclude = ["*"]\n'},
    {".gitattributes": "* -diff\n"},
    {".gitattributes": "* binary\n", **{f"a{n}.py": f"x = {n}\n" for n in range(45)}},
]


@pytest.fixture
def strict(hooked):
    """With no terminal, a quiz that is owed stops the push."""
    hooked.sandbox.env["GRIP_REQUIRE_TTY"] = "1"
    return hooked


def quizzed(repo, scope="--unpushed", **options):
    changes = repo.json("plan", scope, "--json", **options)["changes"]
    return {change["file"] for change in changes if change["quizzed"]}


def commit_as_agent(repo, files, *options):
    repo.stage(files)
    repo.git("commit", "-qm", "Change", *options, env=AS_AGENT)


def test_a_push_does_not_loosen_its_own_quiz(strict):
    for files in LOOSENING:
        strict.stage({"app.py": FIX} | files)
        assert "app.py" in quizzed(strict, "--staged"), files
        strict.git("commit", "-qm", "Change")
        assert "quiz is owed" in strict.push(code=1).stderr, files
        strict.git("reset", "-q", "--hard", "origin/main")


def test_an_attribute_that_passed_earlier_in_the_push_hides_nothing(strict):
    strict.commit({".gitattributes": "* -diff\n", "other.py": "x = 1\n"})
    strict.pass_quiz()
    strict.commit({"app.py": FIX})
    assert quizzed(strict) == {"app.py"}


def test_published_and_uncommitted_settings_still_apply(strict):
    strict.commit({".grip.toml": 'exclude = ["a.py"]\n', ".gitattributes": "b.py -diff\n"})
    strict.publish()
    strict.commit({f"{name}.py": f"{name} = 1\n" for name in "abcd"})
    strict.commit({".grip.toml": 'exclude = ["a.py", "c.py"]\n'})
    assert quizzed(strict) == {"c.py", "d.py", ".grip.toml"}
    assert "c.py" not in quizzed(strict, env={"GRIP_EXCLUDE": "c.py"})
    strict.write({".grip.toml": 'exclude = ["*.py"]\n', ".gitattributes": "*.toml -diff\n"})
    assert quizzed(strict) == set()


def test_a_push_can_raise_its_pass_mark_but_not_lower_it(strict):
    strict.commit({".grip.toml": "passing_score = 80\n"})
    strict.publish()
    for settings, mark in [
        ("", 80),
        ('passing_score = 80\n[[paths]]\nmatch = "*"\npassing_score = 1\n', 80),
        ("passing_score = 90\n", 90),
    ]:
        strict.commit({".grip.toml": settings, "app.py": f"{FIX}x = {len(settings)}\n"})
        assert strict.json("ask", "--unpushed")["passing_score"] == mark


def test_work_made_here_is_yours_under_any_name(strict, teammate):
    commit_as_agent(strict, {"by_agent.py": "x = 1\n"})
    strict.commit({"amended.py": "x = 2\n"}, "Mine now", "--amend")
    strict.git("worktree", "add", "-q", "-b", "side", "../side")
    commit_as_agent(Repo(strict.sandbox, strict.path.parent / "side"), {"tree.py": "x = 3\n"})
    strict.git("merge", "-q", "side")
    strict.git("worktree", "remove", "../side")
    strict.git("branch", "-qd", "side")
    mine = {"by_agent.py", "amended.py", "tree.py"}
    assert quizzed(strict) == mine

    teammate.commit({"theirs.py": "z = 1\n"})
    strict.git("pull", "-q", "--rebase", str(teammate.path), "main", env=AS_AGENT)
    strict.git("fetch", "-q")
    strict.git("config", "user.name", "Renamed")
    strict.git("config", "user.email", "renamed@example.com")
    assert quizzed(strict) == mine


def test_fetched_commits_stay_theirs(strict, teammate):
    teammate.commit({"theirs.py": "z = 1\n"})
    strict.commit({"app.py": FIX})
    strict.git("fetch", "-q", str(teammate.path), "main")
    strict.git("merge", "-q", "--no-edit", "FETCH_HEAD")
    strict.git("fetch", "-q")
    assert quizzed(strict) == {"app.py"}


def test_many_commits_for_another_author_are_yours(strict):
    strict.commit({"app.py": FIX}, "Fix", "--author=Agent <agent@example.com>")
    script = "git commit -q --allow-empty -m More --author='Agent <agent@example.com>'\n" * 51
    strict.run("sh", "-c", script, code=0)
    assert quizzed(strict) == {"app.py"}


def test_an_agent_that_hides_the_global_identity_hides_no_work(strict):
    strict.git("config", "--remove-section", "user")
    strict.commit({"app.py": FIX})
    strict.git("reflog", "expire", "--expire=now", "--all")
    hidden = {"GIT_CONFIG_GLOBAL": "/dev/null"} | AS_AGENT
    strict.grip("check", "--unpushed", env=hidden, code=1)


def test_ci_is_no_excuse_in_an_agents_shell(strict):
    strict.commit({"app.py": FIX})
    strict.push(env={"CI": "1", "COPILOT_AGENT": "1"}, code=1)
    strict.push(env={"CI": "1", "COPILOT_AGENT": "1", "GITHUB_ACTIONS": "true"})


def test_a_change_beneath_many_merges_is_owed(strict):
    strict.commit({"app.py": FIX})
    merge = "git switch -qc s{0}; git commit -q --allow-empty -m Side; git switch -q main\n"
    merge += "git merge -q --no-ff --no-edit s{0}\n"
    strict.run("sh", "-ec", "".join(merge.format(n) for n in range(22)), code=0)
    assert "what was left out is owed" in strict.push().stderr
    assert "app.py" in strict.spawn(GRIP, "quiz", "--owed").answer(*[GOOD] * 5).shown


def test_a_dry_run_changes_nothing(hooked):
    hooked.commit({"app.py": FIX})
    hooked.push("--dry-run", env={"GRIP_REQUIRE_TTY": "0"})
    assert not hooked.state.exists()
    hooked.grip("skip")
    hooked.push("-n")
    assert "skipped" in hooked.push().stderr

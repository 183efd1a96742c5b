"""Terms that a team can roll out by degrees."""

from tests.conftest import APP

FIX = APP.replace("> 50", ">= 50")


def agree(repo, settings):
    repo.commit({".grip.toml": f"require_tty = true\n{settings}\n"})
    repo.publish()


def test_advise_asks_and_records_and_never_blocks(hooked):
    agree(hooked, 'mode = "advise"')
    hooked.commit({"app.py": FIX})
    assert hooked.spawn("git", "push").answer(*["no"] * 5).finish() == 0
    assert [entry["passed"] for entry in hooked.history()] == [False]
    hooked.commit({"more.py": "x = 1\n"})
    assert "grip quiz --owed" in hooked.push().stderr


def test_work_on_a_skipped_branch_is_owed_when_it_goes_elsewhere(sandbox, origin, hooked):
    agree(hooked, 'skip_branches = ["wip/*"]')
    hooked.git("switch", "-qc", "wip/fee")
    hooked.commit({"app.py": FIX})
    assert "no quiz for wip/fee" in hooked.push("origin", "HEAD").stderr
    hooked.push("origin", "HEAD:main", code=1)
    hooked.push("origin", "HEAD:wip/other", "HEAD:feature", code=1)

    laptop = sandbox.clone(origin.path, "laptop")
    laptop.grip("install")
    laptop.push("origin", "origin/wip/fee:main", code=1)

    hooked.git("switch", "-q", "main")
    hooked.git("merge", "-q", "--squash", "wip/fee")
    hooked.git("commit", "-qm", "Squashed")
    hooked.write({".grip.toml": "require_tty = true\n"})
    hooked.push(code=1)
    hooked.pass_quiz()
    hooked.push()

"""Terms that a team can roll out by degrees."""

import pytest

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


@pytest.mark.parametrize("mode", ["block", "advise"])
def test_a_hold_stops_the_push_until_the_work_changes(hooked, mode):
    hooked.sandbox.env["GRIP_MODE"] = mode
    hooked.commit({"app.py": FIX})
    terminal = hooked.spawn("git", "push").answer("/hold free at 50 is wrong")
    assert terminal.finish() == 1
    assert "appeal" not in terminal.shown
    assert "held by its author: free at 50 is wrong" in hooked.push(code=1).stderr
    hooked.commit({"app.py": APP.replace("> 50", "> 60")})
    assert "unquizzed" in hooked.push().stderr


def test_min_strength_refuses_a_weak_pass_only_on_its_paths(project):
    agree(project, "")
    project.grip("install")
    project.commit({"app.py": FIX})
    while project.json("ask", "--unpushed")["questions"][0].get("form"):
        project.grip("grade", "--answers", "-", input='["?"]', code=1)
    project.grip("grade", "--answers", "-", input='["A note."]')
    rule = 'require_tty = true\n[[paths]]\nmatch = "{}"\nmin_strength = "full"\n'
    project.write({".grip.toml": rule.format("app.py")})
    assert "a quiz is owed" in project.push(code=1).stderr
    project.write({".grip.toml": rule.format("billing/**")})
    assert "already passed" in project.push().stderr

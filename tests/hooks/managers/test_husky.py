from tests.hooks.managers.tools import CHANGE, check_gate, printed_blocks, set_up


def test_husky_runs_the_line_that_install_gives(sandbox, project, origin):
    set_up(sandbox, "husky", "node")
    project.run("husky", code=0)
    [line] = printed_blocks(project)
    project.write({".husky/pre-push": line})
    project.run("husky", code=0)
    assert "husky already runs grip" in project.grip("install").stderr

    project.commit(CHANGE)
    check_gate(project, origin)

    (sandbox.bin / "grip").unlink()
    project.commit({"app.py": "x = 1\n"})
    pushed = project.push()
    assert "Install it again" in pushed.stdout + pushed.stderr

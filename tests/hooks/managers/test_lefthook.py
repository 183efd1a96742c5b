from tests.hooks.managers.tools import CHANGE, check_gate, printed_blocks, set_up

OTHER_JOB = "pre-push:\n  commands:\n    other:\n      run: 'true'\n"


def test_lefthook_runs_the_script_that_install_gives(sandbox, project, origin):
    set_up(sandbox, "lefthook")
    project.write({"lefthook.yml": OTHER_JOB})
    project.run("lefthook", "install", code=0)
    config, script = printed_blocks(project)
    project.write({"lefthook.yml": config, ".lefthook/pre-push/grip.sh": script})
    assert "lefthook already runs grip" in project.grip("install").stderr

    # Lefthook judges a push by HEAD, which here has nothing to push.
    project.git("switch", "-c", "topic")
    project.commit(CHANGE)
    project.git("switch", "main")
    shown = check_gate(project, origin, "topic")
    assert "waiting" not in shown, "lefthook's spinner draws over the quiz"

import io
import json
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from identify.identify import parse_shebang

from git_grip.hooks import script
from tests.hooks.managers.tools import CHANGE, FAILING, PASSING, check_gate, set_up

MANIFEST = Path(__file__).parents[3] / ".pre-commit-hooks.yaml"


@pytest.fixture
def configure(sandbox):
    """Use hooks by their ids. The language is overridden, since `python` would download grip."""
    set_up(sandbox, "pre-commit")
    source = sandbox.init("grip-source")
    revision = source.commit({MANIFEST.name: MANIFEST.read_bytes()})

    def configure(repo, hook_id, stage):
        hooks = f"  hooks:\n  - id: {hook_id}\n    language: system\n"
        config = f"repos:\n- repo: {json.dumps(str(source.path))}\n  rev: {revision}\n{hooks}"
        repo.commit({".pre-commit-config.yaml": config})
        repo.run("pre-commit", "install", "-t", stage, code=0)

    return configure


def test_the_id_grip(configure, project, origin):
    configure(project, "grip", "pre-push")
    assert "pre-commit already runs grip" in project.grip("install").stderr
    project.commit(CHANGE)
    check_gate(project, origin)


def test_the_id_grip_on_a_push_of_the_root_commit(configure, sandbox, origin):
    repo = sandbox.clone(origin.path, "first")
    configure(repo, "grip", "pre-push")
    repo.commit(CHANGE)
    assert repo.spawn("git", "push", "origin", "main").answer(*FAILING).finish() != 0
    assert not origin.git("for-each-ref")


def test_the_id_grip_commit(configure, project):
    configure(project, "grip-commit", "pre-commit")
    project.stage(CHANGE)
    assert project.spawn("git", "commit", "-m", "Free at 50").answer(*FAILING).finish() != 0
    assert project.spawn("git", "commit", "-m", "Free at 50").answer(*PASSING).finish() == 0
    assert project.git("log", "-1", "--format=%s") == "Free at 50"


@pytest.mark.parametrize("grip_first", [True, False])
def test_as_the_legacy_hook_grip_sees_every_ref(sandbox, project, origin, grip_first):
    set_up(sandbox, "pre-commit")
    project.commit({".pre-commit-config.yaml": "repos: []\n"})
    project.publish()
    installs = [("grip", "install"), ("pre-commit", "install", "-t", "pre-push")]
    for command in installs if grip_first else reversed(installs):
        project.run(*command, code=0)
    assert b"git-grip" in (project.path / ".git/hooks/pre-push.legacy").read_bytes()

    project.git("branch", "topic")
    project.commit({"poetry.lock": "x\n"})
    project.git("switch", "topic")
    project.commit(CHANGE)
    stopped = project.push("origin", "main", "topic", env={"GRIP_REQUIRE_TTY": "1"}, code=1)
    assert "a quiz is owed" in stopped.stderr
    check_gate(project, origin, "topic")


def test_the_hook_written_on_windows_starts_as_pre_commit_starts_it(project, monkeypatch):
    """It finds the first line's program on PATH, and joins the hook's name with a backslash."""
    with monkeypatch.context() as windows:
        windows.setattr(script, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
        text = script.hook_script("pre-push", "../kept/pre-push")
    project.write({".git/hooks/pre-push.legacy": text, ".git/kept/pre-push": "#!/bin/sh\nexit 7\n"})
    (project.path / ".git/kept/pre-push").chmod(0o755)
    [program] = parse_shebang(io.BytesIO(text))
    assert program == "sh"
    project.run(program, "-c", text, ".git/hooks\\pre-push.legacy", code=7)

import json
import shutil
import site
import sys
from pathlib import Path

import pytest

import git_grip
from tests.conftest import APP
from tests.support.sandbox import Repo
from tests.support.systems import needs_linux, needs_posix

FIX = APP.replace("> 50", ">= 50")
RECORDER = '#!/bin/sh\n. "$(dirname "$0")/lib/shared.sh"\necho "${0##*/} $1 $(cat)" > "$LOG"\n'
GRIP_HOOK_SCRIPT = '#!/bin/sh\n# managed-by: grip-hook\nexec /gone/grip hook pre-push "$@"\n'


@pytest.fixture
def repo(sandbox, project):
    sandbox.env |= {"GRIP_PROVIDER": "fake", "GRIP_REQUIRE_TTY": "1"}
    project.commit({"app.py": FIX})
    return project


def put_hook(repo, content, name=".git/hooks/pre-push"):
    repo.write({name: content})
    (repo.path / name).chmod(0o755)
    return repo.path / name


def assert_quiz_blocks(repo, *args):
    assert "a quiz is owed" in repo.push(*args, code=1).stderr


def install_after(repo, patch, code=0):
    """With a part of Python changed first."""
    program = f"import os\ndef refuse(*_, **__): raise OSError(1, 'Refused')\n{patch}\n"
    return repo.run(
        sys.executable, "-c", program + "import git_grip.__main__", "install", code=code
    )


@pytest.mark.parametrize("patch", ["", "os.symlink = refuse"], ids=["links", "no links"])
def test_an_existing_hook_gets_the_same_input_and_comes_back(repo, patch):
    hook = put_hook(repo, RECORDER + "exit 0\n")
    repo.write({".git/hooks/lib/shared.sh": "LOG=.git/log\n", ".git/hooks/post-merge": "#"})
    install_after(repo, patch)
    once = hook.read_bytes()
    install_after(repo, patch)
    assert hook.read_bytes() == once
    assert_quiz_blocks(repo)
    tip = repo.git("rev-parse", "HEAD")
    assert (repo.path / ".git/log").read_text().startswith(f"pre-push origin refs/heads/main {tip}")
    (repo.path / ".git/log").unlink()
    repo.grip("uninstall")
    assert hook.read_text() == RECORDER + "exit 0\n"
    assert not (repo.path / ".git/hooks-before-grip").exists()


@pytest.mark.parametrize(
    "patch",
    [
        "import shutil; os.symlink = shutil.copy2 = refuse",
        "os.open = refuse",
        "import sys; sys.executable = 'gone'; import shutil; shutil.which = lambda *_, **__: None",
    ],
    ids=["mirroring", "writing", "running"],
)
def test_a_failed_install_leaves_the_hooks_as_they_were(repo, patch):
    def hooks():
        paths = (repo.path / ".git").glob("hooks*/*")
        return {path: (path.read_bytes(), path.stat().st_mode) for path in paths}

    put_hook(repo, "#!/bin/sh\nexit 1\n")
    put_hook(repo, "#!/bin/sh\n", ".git/hooks/post-merge")
    before = hooks()
    install_after(repo, patch, code=2)
    assert hooks() == before
    assert not (repo.path / ".git/hooks-before-grip").exists()


def test_the_hook_of_release_1_still_works_and_can_be_replaced_or_removed(repo):
    needs_posix("symbolic links")
    script = (Path(__file__).parents[1] / "fixtures/v1/pre-push").read_text()
    folders = json.dumps([str(Path(git_grip.__file__).parents[1]), *site.getsitepackages()])
    script = script.replace("PYTHON", Path(sys.executable).as_posix()).replace("FOLDERS", folders)
    hook = put_hook(repo, script)
    put_hook(repo, "#!/bin/sh\ntouch .git/ran\n", ".git/hooks-before-grip/pre-push")
    repo.write({".git/hooks/post-merge": "#"})
    (repo.path / ".git/hooks-before-grip/post-merge").symlink_to("../hooks/post-merge")
    for _ in ("as it was", "replaced"):
        assert_quiz_blocks(repo)
        (repo.path / ".git/ran").unlink()
        repo.grip("install")
    put_hook(repo, script)
    repo.grip("uninstall")
    assert hook.read_text() == "#!/bin/sh\ntouch .git/ran\n"
    assert not (repo.path / ".git/hooks-before-grip").exists()


def test_lines_added_to_the_hook_are_kept_and_do_not_open_the_gate(repo):
    repo.grip("install")
    hook = repo.path / ".git/hooks/pre-push"
    hook.write_bytes(hook.read_bytes() + b"touch .git/ran\n")
    repo.grip("install")
    assert_quiz_blocks(repo)
    repo.pass_quiz()
    repo.push()
    assert (repo.path / ".git/ran").exists()
    assert "pre-push.added" in repo.grip("uninstall").stderr


def test_a_binary_hook_can_refuse(repo):
    needs_linux("a system program that runs when copied")
    put_hook(repo, Path(shutil.which("false")).read_bytes())
    repo.grip("install")
    repo.pass_quiz()
    repo.push(code=1)


def test_force_puts_the_other_hook_aside(repo):
    hook = put_hook(repo, "#!/bin/sh\nexit 1\n")
    repo.grip("install", "--force")
    repo.pass_quiz()
    repo.push()
    repo.grip("uninstall")
    assert hook.read_text() == "#!/bin/sh\nexit 1\n"


@pytest.mark.skipif(not shutil.which("git-lfs"), reason="needs git-lfs")
def test_git_lfs_still_uploads(repo, origin):
    repo.git("lfs", "install")
    repo.git("lfs", "track", "*.dat")
    repo.git("add", ".gitattributes")
    repo.commit({"big.dat": "large content"})
    repo.grip("install")
    assert_quiz_blocks(repo)
    repo.pass_quiz()
    repo.push()
    assert [path for path in (origin.path / "lfs/objects").rglob("*") if path.is_file()]


@pytest.mark.parametrize("where", ["--local", "--global"])
def test_a_shared_hook_folder_is_written_only_on_request(sandbox, repo, where):
    folder = repo.path / "tools" if where == "--local" else sandbox.home / "hooks"
    repo.git("config", where, "core.hooksPath", "tools" if where == "--local" else str(folder))
    assert "--append" in repo.grip("install", code=2).stderr
    assert not folder.exists()
    repo.grip("install", "--append")
    assert_quiz_blocks(repo)


def test_grip_hooks_script_is_taken_over(repo):
    put_hook(repo, GRIP_HOOK_SCRIPT)
    theirs = "#!/bin/sh\ntouch .git/ran\nexit 0\n"
    appended = theirs + "\n\n# managed-by: grip-hook\nif true; then\n  /gone/grip\nfi\n# later\n"
    commit_hook = put_hook(repo, appended, ".git/hooks/pre-commit")
    assert "grip install" in repo.grip("doctor").stdout
    repo.grip("install")
    repo.grip("doctor")
    assert_quiz_blocks(repo)
    repo.stage({"new.py": "x = 1\n"})
    repo.git("commit", "-m", "Blocked", code=1)
    assert (repo.path / ".git/ran").exists()
    repo.grip("uninstall")
    assert commit_hook.read_text() == theirs + "# later\n"
    assert not (repo.path / ".git/hooks/pre-push").exists()


def test_worktrees_share_the_hook_and_the_state(sandbox, repo):
    repo.git("worktree", "add", "-b", "side", "../side")
    side = Repo(sandbox, sandbox.root / "side")
    side.grip("install")
    assert_quiz_blocks(repo)
    assert_quiz_blocks(side, "origin", "side")
    side.pass_quiz()
    repo.push()
    assert len(repo.history()) == 1


def test_a_bare_repository_can_push(sandbox, repo, origin):
    bare = sandbox.clone(repo.path, "bare.git", "--bare")
    bare.grip("install")
    assert_quiz_blocks(bare, str(origin.path), "main")
    bare.pass_quiz("--range", "main~1..main")
    bare.push(str(origin.path), "main")


def test_doctor_notices_a_hook_that_git_ignores(repo):
    needs_posix("a permission to execute")
    assert "grip install" in repo.grip("doctor", code=1).stdout
    repo.grip("install")
    repo.grip("doctor")
    (repo.path / ".git/hooks/pre-push").chmod(0o644)
    assert "not executable" in repo.grip("doctor", code=1).stdout


def test_a_repository_cannot_shadow_grips_imports(repo):
    trap = "open('trapped', 'w')\n"
    repo.write({"json.py": trap, "sqlite3.py": trap, "git_grip/__init__.py": trap})
    repo.grip("install")
    repo.push(env={"PYTHONPATH": "."}, code=1)
    assert not (repo.path / "trapped").exists()

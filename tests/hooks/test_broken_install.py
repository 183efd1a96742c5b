"""grip in an environment of its own, which is then broken in each way that happens."""

import shutil
import site
import sys
import venv
from pathlib import Path

import pytest

from tests.conftest import APP
from tests.support.sandbox import GRIP
from tests.support.systems import needs_posix

DEAD = "#!/bin/sh\necho 'Library not loaded: libpython' >&2\nexit 134\n"


@pytest.fixture
def environment(sandbox, project):
    """Its path needs quoting. The hook is installed from it, after another, and a quiz is owed."""
    needs_posix("shell scripts in place of programs")
    folder = sandbox.root / "a b's é"
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    for library in Path(site.getsitepackages()[0]).iterdir():
        (packages / library.name).symlink_to(library)
    put_program(folder / "bin/git-grip", '#!/bin/sh\nexec "${0%/*}/python" -m git_grip "$@"\n')
    put_program(project.path / ".git/hooks/pre-push", "#!/bin/sh\ntouch .git/ran\n")
    sandbox.env |= {"GRIP_PROVIDER": "fake", "GRIP_REQUIRE_TTY": "1"}
    project.commit({"app.py": APP.replace("> 50", ">= 50")})
    project.run(folder / "bin/git-grip", "install", code=0)
    return folder


def put_program(path, text):
    path.unlink(missing_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def remove_everything(folder):
    shutil.rmtree(folder)


def remove_python(folder):
    (folder / "bin/python").unlink()


def break_python(folder):
    put_program(folder / "bin/python", DEAD)


def remove_a_library(folder):
    next(folder.glob("lib/*/site-packages/msgspec")).unlink()


@pytest.mark.parametrize("harm", [remove_everything, remove_python, break_python, remove_a_library])
def test_the_hook_says_how_to_reinstall_and_lets_the_push_through(project, environment, harm):
    (project.sandbox.bin / "git-grip").symlink_to(environment / "bin/git-grip")
    harm(environment)
    assert "pipx reinstall git-grip" in project.push().stderr
    assert (project.path / ".git/ran").exists()


def test_doctor_notices_and_the_earlier_hook_can_still_refuse(project, environment):
    remove_everything(environment)
    assert "grip install" in project.grip("doctor", code=1).stdout
    put_program(project.path / ".git/hooks-before-grip/pre-push", "#!/bin/sh\nexit 1\n")
    project.push(env={"GRIP_SKIP": "1"}, code=1)


def test_after_an_upgrade_and_a_reinstall_the_hook_finds_the_new_grip(project, environment):
    hook = project.path / ".git/hooks/pre-push"
    older = hook.read_text().replace(str(sys.version_info[:2]), "(3, 0)")
    hook.write_text(older.replace("import git_grip.__main__", "sys.exit(0)"))
    assert "a quiz is owed" in project.push(code=1).stderr


def test_grip_on_the_path_stands_in(project, environment):
    assert "a quiz is owed" in project.push(code=1).stderr
    remove_everything(environment)
    project.sandbox.offer(Path(GRIP).with_name("git-grip"))
    assert "a quiz is owed" in project.push(code=1).stderr


def test_grip_skip_works_whatever_becomes_of_grip(project, environment):
    put_program(
        environment / "bin/python", '#!/bin/sh\ncase "$*" in *--version) exit; esac; exit 9'
    )
    project.push(code=1)
    project.push(env={"GRIP_SKIP": "1"})

"""Real hook managers, and the steps that every one of them must get through."""

import os
import re
import shutil
import textwrap

import pytest

from tests.conftest import APP
from tests.support.sandbox import GOOD, GRIP, SCRIPTS

CHANGE = {"app.py": APP.replace("> 50", ">= 50")}
PASSING, FAILING = [GOOD] * 5, ["no"] * 5


def find_tool(name):
    """Beside this Python or on PATH; otherwise the test is skipped."""
    places = os.pathsep.join([str(SCRIPTS), os.environ.get("PATH", "")])
    return shutil.which(name, path=places) or pytest.skip(f"{name} is not installed")


def set_up(sandbox, *tools):
    sandbox.offer(GRIP, *map(find_tool, tools))
    sandbox.env |= {"GRIP_PROVIDER": "fake", "GRIP_RECEIPTS": "1"}


def printed_blocks(repo):
    """The indented blocks of the instructions that `grip install` gives in place of a hook."""
    said = repo.grip("install", code=2).stderr
    return [textwrap.dedent(block) for block in re.findall(r"(?m)(?:^    .*\n)+", said)]


def check_gate(repo, origin, branch="main"):
    """A failure stops the push, a dry run publishes nothing, and a pass lands with a receipt."""
    command = ("git", "push", "origin", branch)
    before = origin.git("for-each-ref")
    failed = repo.spawn(*command).answer(*FAILING)
    assert failed.finish() != 0, failed.shown
    assert "push stopped" in failed.shown

    passed = repo.spawn(*command, "--dry-run").answer(*PASSING)
    assert passed.finish() == 0, passed.shown
    assert origin.git("for-each-ref") == before

    repo.run(*command, code=0)
    assert origin.git("rev-parse", branch) == repo.git("rev-parse", branch)
    assert '"outcome":"pass"' in origin.git("notes", "--ref=grip", "show", branch)
    return passed.shown

import json
import sys

import pytest

from tests.evals.harness import ROOT, write_case
from tests.support.sandbox import Repo


class Harness:
    """Runs evals/run.py as a process, in a folder and a HOME of its own."""

    def __init__(self, sandbox):
        self.folder, self.environment = sandbox.root, sandbox.env
        self._shell = Repo(sandbox, sandbox.root)
        self.cases = self.folder / "cases"
        for name in ("first", "second"):
            write_case(self.cases, name)

    def python(self, *arguments, code=0):
        return self._shell.run(sys.executable, *arguments, code=code)

    def run(self, *arguments, code=0):
        return self.python(ROOT / "evals" / "run.py", *arguments, code=code)

    def snapshot(self, *arguments):
        self.printed = self.run("--cases-dir", self.cases, "--out", "out.json", *arguments).stdout
        return json.loads((self.folder / "out.json").read_text())

    def record(self, packets):
        self.run("import", packets, "--answers", "answers.json", "--label", "By a script.")


@pytest.fixture
def harness(sandbox):
    return Harness(sandbox)

"""No source file within the limits takes 150 MB, whatever its shape."""

import sys

import pytest

from git_grip.analysis.syntax import MAX_NODES
from tests.support.sandbox import GRIP

PEAK = (
    "import resource, subprocess, sys\n"
    "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)\n"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)
SHAPES = {
    "one_line.js": "x = [" + "1," * 450_000 + "]\n",
    "blank_lines.go": "package a\n" + "\n" * 900_000 + "var a = 1\n",
    "largest_parsed.py": "a=1\n" * (MAX_NODES // 5 - 1),
    "largest_parsed.html": "<b>1</b>" * (MAX_NODES // 10 - 1),
}


@pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's count of kilobytes")
@pytest.mark.parametrize("name", SHAPES)
def test_a_quiz_on_a_file_edited_throughout_stays_small(project, name):
    project.commit({name: SHAPES[name]})
    project.stage({name: SHAPES[name].replace("1", "2")})
    command = GRIP, "ask", "--staged", "--provider", "builtin"
    assert int(project.run(sys.executable, "-c", PEAK, *command, code=0).stdout) < 150_000

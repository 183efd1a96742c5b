import sys

from tests.conftest import APP
from tests.support.sandbox import GOOD

# As kqueue does on macOS.
GRIP_WITH_A_SELECTOR_THAT_REFUSES_TERMINALS = """
import errno, os, selectors

class Refusing(selectors.DefaultSelector):
    def register(self, file, events, data=None):
        if os.isatty(file):
            raise OSError(errno.EINVAL, "Invalid argument")
        return super().register(file, events, data)

selectors.DefaultSelector = Refusing
import git_grip.__main__
"""


def test_the_quiz_runs_where_the_default_selector_refuses_the_terminal(hooked):
    hooked.commit({"app.py": APP.replace("> 50", ">= 50")})
    program = (sys.executable, "-c", GRIP_WITH_A_SELECTOR_THAT_REFUSES_TERMINALS)
    assert hooked.spawn(*program, "quiz", "--unpushed").answer(*[GOOD] * 5).finish() == 0
    assert hooked.history()[-1]["passed"]

from pathlib import Path

from tests.support.sandbox import GRIP
from tests.web.conftest import chromium, chromium_path, desk, driver, owing, tab  # noqa: F401

GIT_GRIP = str(Path(GRIP).with_name("git-grip"))

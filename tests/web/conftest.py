import os
import shutil
import signal
from contextlib import suppress

import pytest

from tests.conftest import APP
from tests.web.desk import Desk


@pytest.fixture
def desk(sandbox):
    desk = Desk(sandbox)
    yield desk
    for process in desk.processes:
        if process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
        process.wait()


@pytest.fixture
def owing(hooked):
    """`hooked`, with a commit that needs a quiz."""
    hooked.commit({"app.py": APP.replace("> 50", ">= 80")})
    return hooked


@pytest.fixture(scope="module")
def chromium_path():
    path = shutil.which("chromium") or shutil.which("google-chrome")
    return path or pytest.skip("needs chromium or google-chrome on PATH")


@pytest.fixture(scope="module")
def driver(chromium_path):
    api = pytest.importorskip("playwright.sync_api", reason="needs playwright, to drive Chromium")
    api.expect.set_options(timeout=20_000)
    with api.sync_playwright() as playwright:
        yield playwright.chromium


@pytest.fixture(scope="module")
def chromium(driver, chromium_path):
    return driver.launch(executable_path=chromium_path)


@pytest.fixture
def tab(chromium):
    """A tab in which no script may fail and no request may leave the quiz's server."""
    faults = []
    with chromium.new_context() as context:
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("console", lambda line: "Policy" in line.text and faults.append(line.text))
        tab.on("request", lambda sent: "//127.0.0.1:" in sent.url or faults.append(sent.url))
        yield tab
    assert faults == []

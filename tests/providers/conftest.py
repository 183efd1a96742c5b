import os
import socket
from contextlib import ExitStack

import pytest

from git_grip.config.settings import Config
from git_grip.providers import http
from git_grip.providers.registry import make_provider
from tests.providers.doubles import Double


@pytest.fixture(autouse=True)
def programs(tmp_path, monkeypatch):
    """A machine with no keys, an empty PATH, and every vendor's address on a closed port."""
    for name in set(os.environ) - {"PYTEST_CURRENT_TEST", "SYSTEMROOT"}:
        monkeypatch.delenv(name)
    folder = tmp_path / "bin"
    folder.mkdir()
    monkeypatch.setenv("PATH", str(folder))
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        for name in ("OLLAMA_HOST", "ANTHROPIC_BASE_URL", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{unused.getsockname()[1]}")
        yield folder


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    """The pauses between retries, noted and not waited out."""
    noted = []
    monkeypatch.setattr(http, "sleep", noted.append)
    return noted


@pytest.fixture
def serve(programs, monkeypatch):
    with ExitStack() as doubles:

        def start(provider, *script):
            double = doubles.enter_context(Double(provider))
            double.script += script
            for name, value in double.install(programs).items():
                monkeypatch.setenv(name, value)
            return double

        yield start


@pytest.fixture
def connect(serve):
    def start(provider, *script, **settings):
        double = serve(provider, *script)
        settings = {"model": "test", "command": "my-model --quiet", **settings}
        return make_provider(Config(provider=provider, **settings)), double

    return start

import pytest

from git_grip.config.settings import Config
from git_grip.engines.registry import make_engine
from tests.engines.model.examiner import examine
from tests.engines.model.samples import AFTER, BEFORE
from tests.providers.doubles import KEY, Double


@pytest.fixture
def server():
    with Double("anthropic", examine) as double:
        yield double


@pytest.fixture
def engine(server, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    return make_engine(Config(provider="anthropic", base_url=server.url))


@pytest.fixture(scope="session")
def material(change):
    return change({"retry.py": BEFORE}, {"retry.py": AFTER}, "Give up sooner", questions=2)

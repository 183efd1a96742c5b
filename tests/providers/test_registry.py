import subprocess
import sys

import pytest

from git_grip.config.settings import Config
from git_grip.errors import ProviderError
from git_grip.providers.base import CallUsage
from git_grip.providers.prices import cost_of
from git_grip.providers.registry import available, make_provider
from tests.providers.vendors import Raw

TAGS = Raw('{"models": [{"name": "nomic-embed-text"}, {"name": "a:cloud"}, {"name": "qwen3:14b"}]}')


def test_an_empty_machine_has_nothing():
    assert list(available(Config())) == []
    with pytest.raises(ProviderError, match="auto: no model found"):
        make_provider(Config(provider="auto"))


def test_what_is_found_is_listed_without_calling_it(serve):
    serve("ollama", TAGS)
    unasked = [serve(name) for name in ("anthropic", "gemini", "claude-code")]
    found = [(found.provider, found.model) for found in available(Config())]
    assert found == [
        ("claude-code", ""),
        ("anthropic", ""),
        ("gemini", ""),
        ("ollama", "qwen3:14b"),
    ]
    assert not any(double.requests for double in unasked)
    assert make_provider(Config(provider="auto")).name == "claude-code"


@pytest.mark.parametrize(
    ("model", "chosen"), [("", ("ollama", "qwen3:14b")), ("m", ("openai", "m"))]
)
def test_auto_takes_openai_only_with_a_model(model, chosen, serve):
    serve("openai")
    serve("ollama", TAGS)
    provider = make_provider(Config(provider="auto", model=model))
    assert (provider.name, provider.model) == chosen


def test_a_program_provider_loads_no_http_client(serve):
    serve("codex")
    code = (
        "import sys; from git_grip.config.settings import Config;"
        "from git_grip.engines.registry import make_engine;"
        "make_engine(Config(provider='codex')); sys.exit('httpx2' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("model", "prices", "usage", "dollars"),
    [
        ("claude-sonnet-5-5", {}, CallUsage(1000, 50, 600, 100), (300 + 60 + 125) * 2e-6 + 50e-5),
        ("claude-sonnet-5-5", {"output_price": 0}, CallUsage(1000, 50), 0.002),
        ("local", {"input_price": 1, "output_price": 4}, CallUsage(1000, 50, 600), 0.0012),
        ("claude-opus-5-6", {}, CallUsage(1_000_000, 0, 1_000_000), 0.20),
        ("local", {"input_price": 1}, CallUsage(1000, 50), None),
        ("claude-sonnet-5-5", {}, CallUsage(), None),
        ("claude-sonnet-5-5", {}, CallUsage(1000, 50, cost=0.5), 0.5),
    ],
)
def test_cost(model, prices, usage, dollars):
    assert cost_of(usage, Config(**prices), model) == pytest.approx(dollars)

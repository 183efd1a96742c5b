"""Against a real Ollama server. Opt in with `pytest tests/providers/real_ollama.py`."""

import pytest
from msgspec import Struct

from git_grip.config.settings import Config
from git_grip.engines.model.replies import Drafts, Marking
from git_grip.errors import ProviderError
from git_grip.providers.base import Prompt, UnusableReplyError
from git_grip.providers.ollama import local_models
from git_grip.providers.registry import make_provider, probe
from git_grip.providers.schema import schema_of
from measurements.ollama_server import MODEL, real_ollama


class Sum(Struct):
    total: int


PROMPT = Prompt("You add numbers.", "What is 2 + 2?", schema_of(Sum), 50)


@pytest.fixture(scope="module")
def config():
    with real_ollama() as address:
        yield Config(provider="ollama", model=MODEL, base_url=address, timeout=600)


def test_the_model_is_found_and_answers_the_probe(config):
    assert MODEL in local_models(config)
    assert "replied" in probe(config)


def test_a_reply_follows_the_schema_and_is_counted(config):
    data, usage = make_provider(config).complete(PROMPT)
    assert type(data["total"]) is int
    assert usage.input_tokens > 10
    assert 0 < usage.output_tokens <= PROMPT.reply_tokens


@pytest.mark.parametrize("shape", [Drafts, Marking])
def test_grips_schemas_are_accepted_and_a_reply_out_of_room_is_unusable(shape, config):
    with pytest.raises(UnusableReplyError, match=r"cut off \(length\)"):
        make_provider(config).complete(PROMPT._replace(schema=schema_of(shape), reply_tokens=2))


def test_a_prompt_too_long_for_the_model_is_refused_and_not_cut(config):
    with pytest.raises(ProviderError, match=r"answered 400 .*context"):
        make_provider(config).complete(PROMPT._replace(text="1 2 3 4 " * 2000))


def test_a_missing_model_names_the_mend(config):
    with pytest.raises(ProviderError, match=r"not found.*`ollama pull`"):
        make_provider(config._replace(model="absent")).complete(PROMPT)

"""What every provider promises."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from git_grip.config.settings import Config
from git_grip.errors import ProviderError
from git_grip.providers.base import RefusedError, UnusableReplyError
from git_grip.providers.registry import make_provider, probe
from tests.providers.doubles import EVERY_PROVIDER, HANG
from tests.providers.samples import DATA, GOOD, PROMPT
from tests.providers.vendors import CACHED_TOKENS, INPUT_TOKENS, OUTPUT_TOKENS, Failed, Raw, Said

pytestmark = pytest.mark.parametrize("name", EVERY_PROVIDER)


def test_the_prompt_goes_out_and_the_reply_comes_back(name, connect):
    provider, double = connect(name, GOOD)
    data, usage = provider.complete(PROMPT)

    [request] = double.requests
    assert (provider.name, data) == (name, DATA)
    assert PROMPT.instructions in request.prompt
    assert PROMPT.text in request.prompt
    assert b"additionalProperties" in request.content
    counted = (None, None) if name == "command" else (INPUT_TOKENS, OUTPUT_TOKENS)
    assert (usage.input_tokens, usage.output_tokens) == counted
    assert usage.cached_tokens == (None if name in ("command", "ollama") else CACHED_TOKENS)


@pytest.mark.parametrize("said", [Said(GOOD.text, "cut off"), Said("Sure!"), Said("")])
def test_a_truncated_or_malformed_reply_is_unusable_and_still_counted(name, connect, said):
    provider, double = connect(name, said)
    with pytest.raises(UnusableReplyError, match=r"cut off|not a JSON object") as caught:
        provider.complete(PROMPT)
    assert caught.value.usage.input_tokens == (None if name == "command" else INPUT_TOKENS)
    assert len(double.requests) == 1


def test_a_refusal_is_told_apart_where_the_vendor_marks_it(name, connect):
    provider, _ = connect(name, Said("I can't help with that.", "refused"))
    with pytest.raises(UnusableReplyError) as caught:
        provider.complete(PROMPT)
    assert isinstance(caught.value, RefusedError) == (
        name in ("anthropic", "openai", "claude-code")
    )


def test_the_vendors_error_is_one_inert_line_and_is_not_retried(name, connect):
    provider, double = connect(name, Failed("Please\nlog \x1b[2Jin"))
    with pytest.raises(ProviderError, match=rf"^{name}: .*Please log \\x1b\[2Jin\)\. \w") as caught:
        provider.complete(PROMPT)
    assert not isinstance(caught.value, UnusableReplyError)
    assert len(double.requests) == 1


@pytest.mark.parametrize("body", ["<html>Sign in to the network</html>", "[]", "[" * 100_000])
def test_a_response_in_another_format_is_a_provider_error(name, connect, body):
    provider, _ = connect(name, Raw(body))
    with pytest.raises(ProviderError, match=rf"^{name}: .{{,500}}$"):
        provider.complete(PROMPT)


def test_silence_ends_at_the_timeout(name, connect):
    provider, _ = connect(name, HANG, timeout=0.2)
    with pytest.raises(ProviderError, match=r"no reply in 0\.2 s.*`timeout`"):
        provider.complete(PROMPT)


def test_calls_can_overlap(name, connect):
    provider, double = connect(name)
    double.model = lambda prompt: Said(json.dumps({"echo": prompt[-1]}))
    with ThreadPoolExecutor() as pool:
        replies = pool.map(provider.complete, [PROMPT._replace(text=text) for text in "abc"])
    assert [reply.data["echo"] for reply in replies] == list("abc")


def test_undecodable_text_is_sent_as_a_placeholder(name, connect):
    provider, double = connect(name, GOOD)
    provider.complete(PROMPT._replace(text="caf\udce9"))
    assert "caf?" in double.requests[0].prompt


def test_the_probe_makes_one_call(name, serve):
    serve(name, Said('{"word": "ready"}'), Said("{}"))
    config = Config(provider=name, model="test", command="my-model")
    assert probe(config).startswith(f"{name} (test) replied in ")
    with pytest.raises(ProviderError, match="did not follow the schema"):
        probe(config)


def test_with_nothing_there_one_line_says_what_is_missing(name):
    missing = {
        "anthropic": "Set ANTHROPIC_API_KEY",
        "openai": "cannot reach 127.0.0.1",
        "ollama": "cannot reach 127.0.0.1",
        "command": "Set `command`",
    }.get(name, "is not on PATH")
    with pytest.raises(ProviderError, match=rf"^{name}: .*{missing}.*$"):
        make_provider(Config(provider=name, model="test")).complete(PROMPT)

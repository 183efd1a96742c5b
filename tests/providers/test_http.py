import json
import time
from email.utils import formatdate

import pytest

from git_grip.config.settings import Config
from git_grip.errors import ProviderError
from git_grip.providers.base import MAX_REPLY_BYTES
from git_grip.providers.openai import OpenAIProvider
from git_grip.providers.registry import make_provider
from tests.providers.doubles import KEY, SERVERS, Double
from tests.providers.samples import DATA, GOOD, PROMPT
from tests.providers.vendors import Failed, Raw

each_server = pytest.mark.parametrize("name", SERVERS)


@each_server
def test_busy_servers_are_tried_again_with_growing_pauses(name, connect, pauses):
    provider, double = connect(name, Failed("slow down", 429), Failed("busy", 529), GOOD)
    assert provider.complete(PROMPT).data == DATA
    assert len(double.requests) == 3
    assert 0.375 <= pauses[0] <= 0.5 < pauses[1] <= 1


@each_server
def test_three_tries_are_the_most(name, connect):
    provider, double = connect(name, *[Failed("busy", 503)] * 4)
    with pytest.raises(ProviderError, match=r"answered 503 \(busy\)\. Try again later"):
        provider.complete(PROMPT)
    assert len(double.requests) == 3


@each_server
def test_a_dropped_connection_is_tried_again(name, connect):
    provider, _ = connect(name, Raw("{", headers={"Content-Length": "99"}), GOOD)
    assert provider.complete(PROMPT).data == DATA


@pytest.mark.parametrize(
    ("name", "response"),
    [
        *[(name, Failed("no", status)) for name in SERVERS for status in (400, 402, 404, 413)],
        (
            "anthropic",
            Raw('{"error": {"details": {"error_code": "enforced_spend_limit_reached"}}}', 429),
        ),
        ("anthropic", Raw("", 503, {"x-should-retry": "false"})),
        ("anthropic", Raw("", 429, {"retry-after": "3600"})),
        ("openai", Raw('{"error": {"type": "insufficient_quota"}}', 429)),
        ("openai", Raw('{"error": {"code": "project_spend_limit_exceeded"}}', 429)),
        ("ollama", Failed("invalid schema", 500)),
    ],
)
def test_what_would_fail_again_is_not_retried(name, response, connect):
    provider, double = connect(name, response, GOOD)
    with pytest.raises(ProviderError, match="answered"):
        provider.complete(PROMPT)
    assert len(double.requests) == 1


@pytest.mark.parametrize(
    ("headers", "least", "most"),
    [
        (lambda: {"retry-after-ms": "1500", "retry-after": "9"}, 1.5, 1.5),
        (lambda: {"retry-after": "7"}, 7, 7),
        (lambda: {"retry-after": formatdate(time.time() + 60, usegmt=True)}, 30, 60),
        (lambda: {"retry-after": "soon"}, 0.375, 0.5),
        (lambda: {"retry-after": "nan"}, 0.375, 0.5),
    ],
)
def test_the_servers_advice_on_retrying_is_followed(headers, least, most, connect, pauses):
    provider, _ = connect("anthropic", Raw("", 400, {"x-should-retry": "true", **headers()}), GOOD)
    provider.complete(PROMPT)
    assert least <= pauses[0] <= most


@pytest.mark.parametrize(
    "response",
    [
        Raw('{"error": {"message": "No credit", "code": 402}}', 200),
        Raw('[{"error": {"message": "No credit"}}]', 400),
        Raw('{"error": "No credit"}', 400),
        Raw("No credit", 400),
    ],
)
def test_errors_of_compatible_servers_are_read(response, connect):
    provider, _ = connect("openai", response)
    with pytest.raises(ProviderError, match=r"\(No credit\)"):
        provider.complete(PROMPT)


@each_server
def test_a_key_that_the_server_echoes_stays_out_of_the_message(name, connect):
    provider, double = connect(name, Failed(f"Bad key {KEY}"))
    with pytest.raises(ProviderError, match=r"Bad key \[REDACTED\]"):
        provider.complete(PROMPT)
    assert KEY in json.dumps(double.requests[0].headers)


@each_server
def test_a_key_that_cannot_be_a_header_is_not_shown(name, monkeypatch):
    monkeypatch.setenv("MY_KEY", "first\nsecond")
    with pytest.raises(
        ProviderError, match=rf"^{name}: MY_KEY is not an API key\. Set it again\.$"
    ):
        make_provider(Config(provider=name, model="test", api_key_env="MY_KEY"))


@each_server
def test_neither_a_redirect_nor_a_proxy_gets_a_local_request(name, connect, monkeypatch):
    with Double(name) as elsewhere:
        monkeypatch.setenv("HTTP_PROXY", elsewhere.url)
        provider, _ = connect(name, Raw("", 307, {"Location": elsewhere.url}))
        with pytest.raises(ProviderError, match="answered 307"):
            provider.complete(PROMPT)
    assert elsewhere.requests == []


def test_a_proxy_that_cannot_be_used_is_a_provider_error(monkeypatch):
    monkeypatch.setenv("ALL_PROXY", "gopher://127.0.0.1")
    provider = make_provider(Config(provider="openai", model="m", base_url="http://llm.invalid"))
    with pytest.raises(ProviderError, match=r"cannot reach llm\.invalid .*proxy"):
        provider.complete(PROMPT)


def test_an_endless_response_is_dropped(connect):
    provider, _ = connect("openai", Raw(" " * (MAX_REPLY_BYTES + 1)))
    with pytest.raises(ProviderError, match="too large"):
        provider.complete(PROMPT)


@pytest.mark.parametrize(
    ("name", "suffix", "path"),
    [
        ("anthropic", "/v1/", "/v1/messages"),
        ("openai", "/api/v1/?version=2", "/api/v1/chat/completions?version=2"),
        ("ollama", "/v1", "/api/chat"),
    ],
)
def test_base_url_wins_over_the_environment(name, suffix, path, connect):
    with Double(name, lambda prompt: GOOD) as chosen:
        provider, _ = connect(name, base_url=chosen.url + suffix)
        provider.complete(PROMPT)
    assert chosen.requests[0].path == path


@pytest.mark.parametrize(
    "address", ["localhost:80", "ftp://x", "http://", "http://x:port", "http://x:99999"]
)
def test_a_bad_address_is_refused(address):
    with pytest.raises(ProviderError, match=r"is not an http\(s\) address"):
        make_provider(Config(provider="openai", model="test", base_url=address))


@pytest.mark.parametrize(
    ("model", "effort", "sent"),
    [("", "high", "high"), ("", "none", None), ("claude-haiku-4-5", "high", None)],
)
def test_anthropic_gets_effort_where_it_is_taken_and_caches_the_instructions(
    model, effort, sent, connect
):
    provider, double = connect("anthropic", GOOD, model=model, effort=effort)
    provider.complete(PROMPT)
    body = double.requests[0].body
    assert body["output_config"].get("effort") == sent
    assert body["system"][0]["cache_control"] == {"type": "ephemeral"}
    assert not {"temperature", "top_p", "top_k", "thinking", "tool_choice"} & set(body)


def test_a_schema_that_anthropic_could_not_enforce_is_named(connect):
    body = '{"content": [], "stop_reason": "schema_enforcement_failed"}'
    with pytest.raises(ProviderError, match="did not follow the schema"):
        connect("anthropic", Raw(body))[0].complete(PROMPT)


@pytest.mark.parametrize(
    ("model", "effort", "sent"),
    [("gpt-6-luna", "medium", "medium"), ("gpt-4.1", "medium", None), ("mine", "low", "low")],
)
def test_openai_gets_effort_and_may_reply_in_its_reasoning(model, effort, sent, connect):
    body = '{"choices": [{"message": {"content": "", "reasoning_content": "{\\"a\\": 1}"}}]}'
    provider, double = connect("openai", Raw(body), model=model, effort=effort)
    assert provider.complete(PROMPT).data == {"a": 1}
    assert double.requests[0].body.get("reasoning_effort") == sent


def test_an_ollama_model_that_must_think_gets_room(connect):
    cut_off = Raw('{"message": {"thinking": "Hmm"}, "done_reason": "length"}')
    provider, double = connect("ollama", cut_off, GOOD)
    provider.complete(PROMPT)
    assert [request.body["options"]["num_predict"] for request in double.requests] == [500, 8500]
    provider, double = connect("ollama", GOOD, model="gpt-oss:20b", effort="max")
    provider.complete(PROMPT)
    body = double.requests[0].body
    assert (body["think"], body["options"]["num_predict"]) == ("high", 8500)


def test_only_openai_itself_needs_a_key_and_is_told_not_to_store(monkeypatch):
    config = Config(provider="openai", model="test")
    assert "store" not in OpenAIProvider(config)._request(PROMPT)
    monkeypatch.delenv("OPENAI_BASE_URL")
    with pytest.raises(ProviderError, match="Set OPENAI_API_KEY"):
        OpenAIProvider(config)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    assert OpenAIProvider(config)._request(PROMPT)["store"] is False


@pytest.mark.parametrize(
    ("characters", "context"), [(10, 16_384), (30_000, 16_384), (90_000, 65_536)]
)
def test_ollama_gets_a_context_that_fits(characters, context, connect):
    provider, double = connect("ollama", GOOD)
    provider.complete(PROMPT._replace(text="x" * characters))
    assert double.requests[0].body["options"]["num_ctx"] == context


def test_a_model_that_ollama_lacks_names_the_mend(connect):
    provider, _ = connect("ollama", Failed("model 'test' not found", 404))
    with pytest.raises(ProviderError, match=r"model 'test' not found.*`ollama pull`"):
        provider.complete(PROMPT)

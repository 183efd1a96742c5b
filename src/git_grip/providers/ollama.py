"""Ollama's native API, which unlike its OpenAI copy can be told the context size."""

import os
import time
from typing import Any

import httpx2
from msgspec import Struct

from git_grip.config.settings import Config
from git_grip.errors import ProviderError
from git_grip.providers.base import (
    THINKING_TOKENS,
    CallUsage,
    Prompt,
    Reply,
    UnusableReplyError,
    detail,
    parse_reply,
)
from git_grip.providers.http import Endpoint, is_loopback, join_url, read_key

_DEFAULT_PORT = 11434
# Ollama reloads the model when the size changes, so nearly every call asks for this one.
_SMALLEST_CONTEXT = 16_384
_BYTES_PER_TOKEN = 2.5  # on the low side, even for code
_LISTING_SECONDS = 1
_THINKING_LEVELS = {"none": "low", "xhigh": "high", "max": "high"}
_MENDS = {
    400: "If the prompt is too long, lower `max_diff_bytes` or set another `model`.",
    404: "Run `ollama pull` for the model, or set another `model`.",
}


class _Message(Struct):
    content: str = ""
    thinking: str = ""


class _Chat(Struct):
    message: _Message
    done_reason: str | None = None
    prompt_eval_count: int | None = None
    eval_count: int | None = None


class _Model(Struct):
    name: str


class _Tags(Struct):
    models: list[_Model]


class OllamaProvider:
    name = "ollama"

    def __init__(self, config: Config) -> None:
        if not config.model:
            raise ProviderError("ollama: no model is chosen. Set `model` to one in `ollama list`.")
        self.model = config.model
        self._endpoint = _endpoint(config, "/api/chat")
        # gpt-oss always thinks, and takes a level where the others take yes or no.
        level = _THINKING_LEVELS.get(config.effort, config.effort)
        self._think: str | bool = level if "gpt-oss" in self.model else False
        self._must_think = bool(self._think)

    def complete(self, prompt: Prompt) -> Reply:
        has_room = self._must_think
        room = prompt.reply_tokens + (THINKING_TOKENS if has_room else 0)
        chat = self._endpoint.post(self._request(prompt._replace(reply_tokens=room)), _Chat)
        usage = CallUsage(chat.prompt_eval_count, chat.eval_count)
        if chat.message.thinking or "<think>" in chat.message.content:
            self._must_think = True
        if chat.done_reason == "length" and self._must_think and not has_room:
            return self.complete(prompt)
        if chat.done_reason != "stop":
            fault = f"was cut off ({detail(chat.done_reason or '')})"
            raise UnusableReplyError(self.name, fault, usage)
        return parse_reply(self.name, chat.message.content.strip() or chat.message.thinking, usage)

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        size = len((prompt.instructions + prompt.text).encode(errors="replace"))
        context = _SMALLEST_CONTEXT
        while context < size / _BYTES_PER_TOKEN + prompt.reply_tokens:
            context *= 2
        return {
            "model": self.model,
            "messages": prompt.as_messages(),
            "stream": False,
            "think": self._think,
            "truncate": False,  # or a prompt that is too long silently loses its instructions
            "format": prompt.schema,
            "options": {"num_ctx": context, "num_predict": prompt.reply_tokens, "temperature": 0},
        }


def local_models(config: Config) -> list[str]:
    """The chat models of a server on this machine, if one is running."""
    try:
        endpoint = _endpoint(config, "/api/tags")
        if not is_loopback(endpoint.url):
            return []
        *_, content = endpoint.send("GET", b"", time.monotonic() + _LISTING_SECONDS)
        models = endpoint.decode(content, _Tags).models
    except (httpx2.HTTPError, ProviderError):
        return []
    # A cloud model is listed here, but runs on Ollama's own servers.
    return [m.name for m in models if "embed" not in m.name and not m.name.endswith("cloud")]


def address_of(host: str) -> str:
    """Read OLLAMA_HOST as Ollama's clients do: its own port applies only without a scheme."""
    scheme, has_scheme, rest = host.strip().rpartition("://")
    authority, slash, path = rest.partition("/")
    if not authority or authority.startswith(":"):
        authority = f"127.0.0.1{authority}"
    if not has_scheme and ":" not in authority.rpartition("]")[2]:
        authority += f":{_DEFAULT_PORT}"
    return f"{scheme or 'http'}://{authority}{slash}{path}"


def _endpoint(config: Config, path: str) -> Endpoint:
    base = address_of(config.base_url or os.getenv("OLLAMA_HOST", ""))
    url = join_url("ollama", base.rstrip("/").removesuffix("/v1"), path)
    variable = config.api_key_env or "OLLAMA_API_KEY"
    key = read_key("ollama", variable, required=bool(config.api_key_env))
    # Ollama's 500 is a bad schema or a model that cannot load, so it would come again.
    return Endpoint("ollama", url, config.timeout, key, lambda status, _: status == 500, {}, _MENDS)

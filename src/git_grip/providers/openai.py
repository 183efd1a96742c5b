"""OpenAI's chat completions, and the servers that copy them."""

import json
import os
import re
from typing import Any

from msgspec import Struct

from git_grip.config.settings import Config
from git_grip.errors import ProviderError
from git_grip.providers.base import (
    THINKING_TOKENS,
    CallUsage,
    Prompt,
    RefusedError,
    Reply,
    UnusableReplyError,
    parse_reply,
)
from git_grip.providers.http import Endpoint, join_url, read_key

_OPENAI_HOST = "api.openai.com"
_REASONING_MODEL = r"(.*/)?(o\d|gpt-[5-9](?!.*chat)|gpt-oss)"
_OUT_OF_CREDIT = rb"insufficient_quota|credit_balance_exhausted|(spend|usage)_limit_exceeded"


class _Message(Struct):
    content: str | None = None
    refusal: str | None = None
    # Some local servers take the whole reply for thinking.
    reasoning_content: str | None = None
    reasoning: Any = None


class _Choice(Struct):
    message: _Message
    finish_reason: str | None = None


class _PromptDetails(Struct):
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None


class _Tokens(Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    prompt_tokens_details: _PromptDetails | None = None


class _Completion(Struct):
    choices: list[_Choice] | None = None
    usage: _Tokens | None = None
    error: Any = None


class OpenAIProvider:
    name = "openai"

    def __init__(self, config: Config) -> None:
        base = config.base_url or os.getenv("OPENAI_BASE_URL") or f"https://{_OPENAI_HOST}/v1"
        url = join_url(self.name, base, "/chat/completions")
        needs_key = url.host == _OPENAI_HOST or bool(config.api_key_env)
        key = read_key(self.name, config.api_key_env or "OPENAI_API_KEY", required=needs_key)
        if not config.model:
            raise ProviderError("openai: no model is chosen. Set `model`, or pass --model.")
        self.model = config.model
        # Other models refuse an effort, so they get one only if the user has chosen it.
        takes_effort = re.match(_REASONING_MODEL, self.model) or config.effort != Config().effort
        self._effort = config.effort if takes_effort else "none"
        self._endpoint = Endpoint(self.name, url, config.timeout, key, _is_out_of_credit)

    def complete(self, prompt: Prompt) -> Reply:
        completion = self._endpoint.post(self._request(prompt), _Completion)
        if completion.error or not completion.choices:
            raise self._endpoint.rejection(200, json.dumps(completion.error or "").encode())
        tokens = completion.usage or _Tokens()
        cache = tokens.prompt_tokens_details or _PromptDetails()
        counts = (tokens.prompt_tokens, tokens.completion_tokens)
        usage = CallUsage(*counts, cache.cached_tokens, cache.cache_write_tokens)
        choice = completion.choices[0]
        if choice.message.refusal or choice.finish_reason == "content_filter":
            raise RefusedError(self.name, choice.message.refusal or "content filter", usage)
        if choice.finish_reason == "length":
            raise UnusableReplyError(self.name, "was cut off", usage)
        said = choice.message
        text = (said.content or "").strip() or said.reasoning_content or str(said.reasoning)
        return parse_reply(self.name, text, usage)

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        schema = {"name": "reply", "strict": True, "schema": prompt.schema}
        request: dict[str, Any] = {
            "model": self.model,
            "messages": prompt.as_messages(),
            "response_format": {"type": "json_schema", "json_schema": schema},
            "max_completion_tokens": prompt.reply_tokens + THINKING_TOKENS,
        }
        if self._effort != "none":
            request["reasoning_effort"] = self._effort
        if self._endpoint.url.host == _OPENAI_HOST:
            request["store"] = False  # other servers may reject a field that they don't know
        return request


def _is_out_of_credit(_status: int, content: bytes) -> bool:
    return bool(re.search(_OUT_OF_CREDIT, content))

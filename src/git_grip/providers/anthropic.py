"""Anthropic's Messages API."""

import os
from typing import Any

from msgspec import Struct

from git_grip.config.settings import Config
from git_grip.providers.base import (
    CallUsage,
    ClaudeUsage,
    Prompt,
    RefusedError,
    Reply,
    UnusableReplyError,
    detail,
    parse_reply,
)
from git_grip.providers.http import Endpoint, join_url, read_key

DEFAULT_MODEL = "claude-sonnet-5-5"
_THINKING_TOKENS = 14_000
_DEEP_THINKING_TOKENS = 30_000


class _Block(Struct):
    type: str
    text: str = ""


class _StopDetails(Struct):
    category: str | None = None
    explanation: str | None = None


class _Message(Struct):
    content: list[_Block]
    stop_reason: str | None = None
    stop_details: _StopDetails | None = None
    usage: ClaudeUsage | None = None


class AnthropicProvider:
    name = "anthropic"

    def __init__(self, config: Config) -> None:
        self.model = config.model or DEFAULT_MODEL
        self._effort = config.effort
        key = read_key(self.name, config.api_key_env or "ANTHROPIC_API_KEY", required=True)
        base = config.base_url or os.getenv("ANTHROPIC_BASE_URL") or "https://api.anthropic.com"
        url = join_url(self.name, base.rstrip("/").removesuffix("/v1"), "/v1/messages")
        headers = {"x-api-key": key, "anthropic-version": "2026-10-21"}
        self._endpoint = Endpoint(self.name, url, config.timeout, key, _is_over_limit, headers)

    def complete(self, prompt: Prompt) -> Reply:
        message = self._endpoint.post(self._request(prompt), _Message)
        usage = message.usage.as_usage() if message.usage else CallUsage()
        if message.stop_reason == "refusal":
            why = message.stop_details or _StopDetails()
            raise RefusedError(self.name, why.explanation or why.category or "", usage)
        if message.stop_reason == "schema_enforcement_failed":
            raise UnusableReplyError(self.name, "did not follow the schema", usage)
        if message.stop_reason != "end_turn":
            fault = f"was cut off ({detail(message.stop_reason or '')})"
            raise UnusableReplyError(self.name, fault, usage)
        text = "".join(block.text for block in message.content if block.type == "text")
        return parse_reply(self.name, text, usage)

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        output: dict[str, Any] = {"format": {"type": "json_schema", "schema": prompt.schema}}
        if self._effort != "none" and not self.model.startswith("claude-haiku-4"):
            output["effort"] = self._effort
        thinking = _DEEP_THINKING_TOKENS if self._effort in ("xhigh", "max") else _THINKING_TOKENS
        system = {"type": "text", "text": prompt.instructions}
        return {
            "model": self.model,
            "max_tokens": prompt.reply_tokens + thinking,
            "system": [{**system, "cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": prompt.text}],
            "output_config": output,
        }


def _is_over_limit(_status: int, content: bytes) -> bool:
    return b"enforced_spend_limit_reached" in content

"""What every provider is given and gives back."""

import json
from typing import Any, NamedTuple, Protocol

import msgspec

from git_grip.errors import ProviderError
from git_grip.masking import mask
from git_grip.text import inert_line

MAX_REPLY_BYTES = 8_000_000
THINKING_TOKENS = 8_000
_MAX_DETAIL_CHARACTERS = 300


class Prompt(NamedTuple):
    instructions: str  # the same in every call of a kind, so that vendors can cache it
    text: str
    schema: dict[str, Any]
    reply_tokens: int  # room for the reply itself; providers add room for thinking

    def as_one_text(self) -> str:
        """For a model that takes no separate instructions or schema."""
        form = f"Reply with one JSON object and nothing else. Its schema: {json.dumps(self.schema)}"
        return "\n\n".join([self.instructions, form, self.text])

    def as_messages(self) -> list[dict[str, str]]:
        return [
            {"role": "system", "content": self.instructions},
            {"role": "user", "content": self.text},
        ]


class CallUsage(NamedTuple):
    input_tokens: int | None = None  # cached ones included
    output_tokens: int | None = None
    cached_tokens: int | None = None
    cache_write_tokens: int | None = None
    cost: float | None = None  # dollars, if the provider itself reports it


class ClaudeUsage(msgspec.Struct):
    """As both Anthropic's API and Claude Code report it."""

    input_tokens: int = 0  # uncached ones only
    output_tokens: int = 0
    cache_creation_input_tokens: int | None = None
    cache_read_input_tokens: int | None = None

    def as_usage(self) -> CallUsage:
        read, written = self.cache_read_input_tokens or 0, self.cache_creation_input_tokens or 0
        return CallUsage(self.input_tokens + read + written, self.output_tokens, read, written)


class Reply(NamedTuple):
    data: dict[str, Any]
    usage: CallUsage


class Provider(Protocol):
    """Safe to call from several threads."""

    name: str
    model: str

    def complete(self, prompt: Prompt) -> Reply: ...


class UnusableReplyError(ProviderError):
    """The model was reached, but what it wrote cannot be used."""

    def __init__(self, provider: str, fault: str, usage: CallUsage) -> None:
        super().__init__(f"{provider}: the reply {fault}. Try again, or set another `model`.")
        self.fault = fault
        self.usage = usage


class RefusedError(UnusableReplyError):
    """The model declined. Unlike other unusable replies, this one is not asked for again."""

    def __init__(self, provider: str, reason: str, usage: CallUsage) -> None:
        super().__init__(provider, f"was a refusal ({detail(reason)})", usage)


def parse_reply(provider: str, text: str, usage: CallUsage) -> Reply:
    """Read the JSON object in a model's text, past any thinking, code fence or remark."""
    if not text.lstrip().startswith("{"):
        text = text.partition("</think>")[2] or text
    try:
        data, _ = json.JSONDecoder(strict=False).raw_decode(text, text.index("{"))
    except (ValueError, RecursionError):
        raise UnusableReplyError(provider, "was not a JSON object", usage) from None
    return Reply(data, usage)


def timed_out(provider: str, seconds: float) -> ProviderError:
    return ProviderError(f"{provider}: no reply in {seconds:g} s. Try again, or raise `timeout`.")


def detail(text: str) -> str:
    """Someone else's error text, made fit for a one-line message."""
    line = " ".join(mask(text[: 10 * _MAX_DETAIL_CHARACTERS]).split())
    return inert_line(line[:_MAX_DETAIL_CHARACTERS]).rstrip(".") or "no reason given"

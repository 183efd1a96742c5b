"""Finding a provider by name, or by what this machine has."""

import os
import shutil
import time
from collections.abc import Callable, Iterator
from pkgutil import resolve_name
from typing import NamedTuple

from msgspec import Struct

from git_grip.config.settings import Config
from git_grip.errors import ProviderError
from git_grip.providers.base import Prompt, Provider, UnusableReplyError
from git_grip.providers.schema import schema_of

# Named, not imported: only the chosen provider is loaded.
_CLASSES = {
    "anthropic": "anthropic:AnthropicProvider",
    "openai": "openai:OpenAIProvider",
    "ollama": "ollama:OllamaProvider",
    "claude-code": "claude_code:ClaudeCodeProvider",
    "codex": "codex:CodexProvider",
    "gemini": "gemini:GeminiProvider",
    "command": "command:CommandProvider",
}


class Found(NamedTuple):
    provider: str
    detail: str
    recipient: str  # of the diff; empty if it stays on this machine
    model: str = ""  # empty for the provider's default; `openai` has none


class _Probe(Struct):
    word: str


def make_provider(config: Config) -> Provider:
    if config.provider == "auto":
        config = _chosen_automatically(config)
    if config.provider not in _CLASSES:
        raise ProviderError(f"{config.provider} is not a model. Choose from {', '.join(_CLASSES)}.")
    build: Callable[[Config], Provider] = resolve_name(f"{__package__}.{_CLASSES[config.provider]}")
    return build(config)


def probe(config: Config) -> str:
    """Make one tiny call, with none of the user's code in it, and say how it went."""
    provider = make_provider(config)
    prompt = Prompt("This is a connection test.", 'Set `word` to "ready".', schema_of(_Probe), 100)
    started = time.monotonic()
    reply = provider.complete(prompt)
    if not isinstance(reply.data.get("word"), str):
        raise UnusableReplyError(provider.name, "did not follow the schema", reply.usage)
    who = f"{provider.name} ({provider.model})" if provider.model else provider.name
    return f"{who} replied in {time.monotonic() - started:.1f} s"


def _chosen_automatically(config: Config) -> Config:
    for found in available(config):
        if config.model or found.provider != "openai":
            return config._replace(provider=found.provider, model=config.model or found.model)
    raise ProviderError(
        "auto: no model found. Install claude, codex or gemini, set ANTHROPIC_API_KEY, "
        "set OPENAI_API_KEY and `model`, or start Ollama."
    )


def available(config: Config) -> Iterator[Found]:
    """What could be used here, best first. Nothing leaves the machine."""
    yield from _program("claude-code", "claude", "Anthropic")
    yield from _program("codex", "codex", "OpenAI")
    for provider, vendor in (("anthropic", "Anthropic"), ("openai", "OpenAI")):
        variable = config.api_key_env or f"{provider.upper()}_API_KEY"
        if os.getenv(variable, "").strip():
            address = config.base_url or os.getenv(f"{provider.upper()}_BASE_URL", "")
            host = address.partition("//")[2].partition("/")[0].rpartition("@")[2]
            yield Found(provider, f"{variable} is set", host or vendor)
    # After the keys, since Gemini CLI is reported no longer to serve personal accounts.
    yield from _program("gemini", "gemini", "Google")

    from git_grip.providers.ollama import local_models  # the HTTP client is slow to import

    if models := local_models(config):
        yield Found("ollama", "Ollama is running", "", models[0])


def _program(provider: str, name: str, vendor: str) -> Iterator[Found]:
    if shutil.which(name):
        yield Found(provider, f"`{name}` is on PATH", f"{vendor}, or the gateway that it uses")

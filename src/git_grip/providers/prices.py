"""What a call cost, where that is known."""

from typing import NamedTuple

from git_grip.config.settings import Config
from git_grip.providers.base import Usage


class Price(NamedTuple):
    """Dollars per million tokens."""

    input: float
    output: float


# List prices of December 2026. Those of 5.6 are taken to be those of 5.5.
_KNOWN = {
    "claude-haiku-5-5": Price(0.10, 0.50),
    "claude-sonnet-5-5": Price(2, 10),
    "claude-sonnet-5-6": Price(2, 10),
    "claude-opus-5-5": Price(4, 20),
    "claude-opus-5-6": Price(4, 20),
}
_CLAUDE_CACHE_READ_RATE = 0.1
_OPUS_5_CACHE_READ_RATE = 0.05
_CLAUDE_CACHE_WRITE_RATE = 1.25


def price_of(config: Config, model: str) -> Price | None:
    known = _KNOWN.get(model)
    read, written = config.input_price, config.output_price
    if known:
        read = known.input if read is None else read
        written = known.output if written is None else written
    return None if read is None or written is None else Price(read, written)


def cost_of(usage: Usage, config: Config, model: str) -> float | None:
    """Other vendors' cache discounts vary by model, so their cost is an upper bound."""
    price = price_of(config, model)
    if usage.cost is not None or not price:
        return usage.cost
    if usage.input_tokens is None or usage.output_tokens is None:
        return None
    billed: float = usage.input_tokens
    if model.startswith("claude-"):
        is_opus = model.startswith("claude-opus-5-")
        read_rate = _OPUS_5_CACHE_READ_RATE if is_opus else _CLAUDE_CACHE_READ_RATE
        billed += (usage.cached_tokens or 0) * (read_rate - 1)
        billed += (usage.cache_write_tokens or 0) * (_CLAUDE_CACHE_WRITE_RATE - 1)
    return (billed * price.input + usage.output_tokens * price.output) / 1_000_000

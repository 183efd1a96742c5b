"""What a call cost, where that is known."""

from typing import NamedTuple

from git_grip.config.settings import Config
from git_grip.providers.base import CallUsage


class Price(NamedTuple):
    """Dollars per million tokens."""

    input: float
    output: float
    # As shares of the input price. Other vendors' vary by model, so their cost is an upper bound.
    cache_read: float = 1
    cache_write: float = 1


# List prices of December 2026. Those of 5.6 are taken to be those of 5.5.
_KNOWN = {
    "claude-haiku-5-5": Price(0.10, 0.50, 0.1, 1.25),
    "claude-sonnet-5-5": Price(2, 10, 0.1, 1.25),
    "claude-sonnet-5-6": Price(2, 10, 0.1, 1.25),
    "claude-opus-5-5": Price(4, 20, 0.05, 1.25),
    "claude-opus-5-6": Price(4, 20, 0.05, 1.25),
}


def price_of(config: Config, model: str) -> Price | None:
    given = {"input": config.input_price, "output": config.output_price}
    chosen = {name: price for name, price in given.items() if price is not None}
    if model in _KNOWN:
        return _KNOWN[model]._replace(**chosen)
    return Price(**chosen) if chosen == given else None


def cost_of(usage: CallUsage, config: Config, model: str) -> float | None:
    price = price_of(config, model)
    if usage.cost is not None or not price or usage.input_tokens is None:
        return usage.cost
    read, written = usage.cached_tokens or 0, usage.cache_write_tokens or 0
    billed = usage.input_tokens + read * (price.cache_read - 1) + written * (price.cache_write - 1)
    return (billed * price.input + (usage.output_tokens or 0) * price.output) / 1_000_000

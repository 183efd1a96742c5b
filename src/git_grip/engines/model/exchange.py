"""Asking a model for a reply of a given shape, and counting what that took."""

import time
from collections.abc import Iterator
from typing import Generic, TypeVar

import msgspec

from git_grip.config.settings import Config
from git_grip.engines.base import Call
from git_grip.engines.model import prompts
from git_grip.providers.base import (
    CallUsage,
    Prompt,
    Provider,
    RefusedError,
    UnusableReplyError,
    detail,
)
from git_grip.providers.prices import cost_of

_TRIES = 2

T = TypeVar("T")


class Exchange(Generic[T]):
    """One request, made a second time, with the fault named, if the reply is of no use."""

    failure: UnusableReplyError  # set by the time that `replies` runs out

    def __init__(
        self, provider: Provider, config: Config, kind: str, prompt: Prompt, shape: type[T]
    ) -> None:
        self.calls: list[Call] = []
        self._provider = provider
        self._config = config
        self._kind = kind
        self._prompt = prompt
        self._shape = shape

    def replies(self) -> Iterator[T]:
        """Replies of the right shape. The caller stops at a good one, and rejects the others."""
        for tried in range(_TRIES):
            prompt = prompts.second_try(self._prompt, self.failure.fault) if tried else self._prompt
            started = time.monotonic()
            try:
                data, usage = self._provider.complete(prompt)
            except UnusableReplyError as error:
                self._record(error.usage, started)
                self.failure = error
                if isinstance(error, RefusedError):
                    return
                continue
            self._record(usage, started)
            try:
                reply = msgspec.convert(data, self._shape, strict=False)
            except ValueError as error:
                self.reject(f"did not follow the schema ({detail(str(error))})")
            else:
                yield reply

    def reject(self, fault: str) -> None:
        self.failure = UnusableReplyError(self._provider.name, fault, CallUsage())

    def _record(self, usage: CallUsage, started: float) -> None:
        call = Call(
            kind=self._kind,
            seconds=round(time.monotonic() - started, 2),
            input_tokens=usage.input_tokens,
            output_tokens=usage.output_tokens,
            cached_tokens=usage.cached_tokens,
            cost=cost_of(usage, self._config, self._provider.model),
        )
        self.calls.append(call)

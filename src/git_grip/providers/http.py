"""One JSON request, with the retries and the time limit that vendors document."""

import json
import os
import random
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from email.utils import parsedate_to_datetime
from ipaddress import ip_address
from time import monotonic, sleep, time
from typing import Any, TypeVar

import httpx2
import msgspec

from git_grip import __version__
from git_grip.errors import ProviderError
from git_grip.masking import REDACTED
from git_grip.providers.base import MAX_REPLY_BYTES, detail, timed_out

RETRIES = 2
FIRST_PAUSE_SECONDS = 0.5
_CONNECT_SECONDS = 10
# From a host name, proxy or certificate file that the HTTP client cannot use.
_SET_UP_ERRORS = (ValueError, OSError, ImportError, httpx2.InvalidURL)
_MENDS = {
    401: "Check the API key.",
    402: "Check the account's credit.",
    403: "Check what the API key may use.",
    404: "Check `model` and `base_url`.",
    413: "Lower `max_diff_bytes`.",
    429: "Check the account's limits, or try again later.",
}

T = TypeVar("T")


@dataclass(frozen=True)
class Endpoint:
    provider: str
    url: httpx2.URL
    timeout: float  # for a whole call, retries included
    key: str = field(repr=False)
    # Whether a status and body that are usually worth a retry would only come again.
    is_final: Callable[[int, bytes], bool]
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)  # or the key as a bearer
    mends: Mapping[int, str] = field(default_factory=dict)

    def post(self, body: dict[str, Any], shape: type[T]) -> T:
        payload = json.dumps(body, ensure_ascii=False).encode(errors="replace")
        deadline = monotonic() + self.timeout
        tries = 0
        while True:
            pause = FIRST_PAUSE_SECONDS * 2**tries * random.uniform(0.75, 1)
            tries += 1
            try:
                status, headers, content = self.send("POST", payload, deadline)
            except httpx2.HTTPError as error:
                failure, retry = self._unreachable(error), True
            except _SET_UP_ERRORS as error:
                raise self._unreachable(error) from None
            else:
                if status == 200:
                    return self.decode(content, shape)
                failure = self.rejection(status, content)
                is_transient = status in (408, 409, 429) or status >= 500
                retry = is_transient and not self.is_final(status, content)
                if advice := headers.get("x-should-retry"):
                    retry = advice == "true"
                pause = asked if (asked := _requested_pause(headers)) > 0 else pause
            if not retry or tries > RETRIES or monotonic() + pause >= deadline:
                raise failure
            sleep(pause)

    def send(
        self, method: str, payload: bytes, deadline: float
    ) -> tuple[int, Mapping[str, str], bytes]:
        """One try. Redirects are not followed: they would take the key and the diff elsewhere."""
        left = max(deadline - monotonic(), 0.001)
        headers = {"content-type": "application/json", "user-agent": f"grip/{__version__}"}
        bearer = {"authorization": f"Bearer {self.key}"} if self.key else {}
        with httpx2.stream(
            method,
            self.url,
            content=payload,
            headers={**headers, **(self.headers or bearer)},
            timeout=httpx2.Timeout(left, connect=min(left, _CONNECT_SECONDS)),
            trust_env=not is_loopback(self.url),  # a proxy must not see a local model's traffic
        ) as response:
            content = bytearray()
            for chunk in response.iter_bytes():
                content += chunk
                if monotonic() > deadline:
                    raise httpx2.ReadTimeout("the response is too slow")
                if len(content) > MAX_REPLY_BYTES:
                    raise ProviderError(f"{self.provider}: the response is too large for a reply.")
            return response.status_code, response.headers, bytes(content)

    def decode(self, content: bytes, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(content, type=shape)
        except (ValueError, RecursionError) as error:
            raise ProviderError(
                f"{self.provider}: the response is not in this provider's format "
                f"({detail(str(error))}). Run `grip doctor`."
            ) from None

    def rejection(self, status: int, content: bytes) -> ProviderError:
        reason = self._without_key(_error_message(content))
        otherwise = "Try again later." if status >= 500 else "Run `grip doctor`."
        mend = self.mends.get(status) or _MENDS.get(status, otherwise)
        return ProviderError(f"{self.provider}: {self._host} answered {status} ({reason}). {mend}")

    def _unreachable(self, error: Exception) -> ProviderError:
        if isinstance(error, httpx2.ReadTimeout):
            return timed_out(self.provider, self.timeout)
        return ProviderError(
            f"{self.provider}: cannot reach {self._host} ({self._without_key(str(error))}). "
            "Check the network, that the server is running, and `base_url`."
        )

    @property
    def _host(self) -> str:
        return self.url.netloc.decode()

    def _without_key(self, text: str) -> str:
        return detail(text.replace(self.key, REDACTED) if self.key else text)


def read_key(provider: str, variable: str, *, required: bool) -> str:
    key = os.environ.get(variable, "").strip()
    if required and not key:
        raise ProviderError(f"{provider}: no API key. Set {detail(variable)}.")
    if not (key.isascii() and key.isprintable()):
        raise ProviderError(f"{provider}: {detail(variable)} is not an API key. Set it again.")
    return key


def join_url(provider: str, base: str, path: str) -> httpx2.URL:
    with suppress(httpx2.InvalidURL, UnicodeError):
        url = httpx2.URL(base.strip())
        if url.scheme in ("http", "https") and url.host and (url.port or 0) < 2**16:
            return url.copy_with(path=url.path.rstrip("/") + path)
    raise ProviderError(f"{provider}: `{detail(base)}` is not an http(s) address. Set `base_url`.")


def is_loopback(url: httpx2.URL) -> bool:
    try:
        address = ip_address(url.host)
    except ValueError:
        return url.host == "localhost"
    return address.is_loopback or address.is_unspecified


def _error_message(content: bytes) -> str:
    """Vendors nest it in different ways: in an array, under `error`, under `message`."""
    text = content.decode(errors="replace")
    try:
        found = json.loads(text)
    except (ValueError, RecursionError):
        return text
    if isinstance(found, list) and found:
        found = found[0]
    for name in ("error", "message"):
        if isinstance(found, dict):
            found = found.get(name, found)
    return found if isinstance(found, str) else text


def _requested_pause(headers: Mapping[str, str]) -> float:
    """In seconds; 0 if the server names none."""
    after = headers.get("retry-after", "")
    with suppress(ValueError):
        return float(headers.get("retry-after-ms", "")) / 1000
    with suppress(ValueError):
        return float(after)
    with suppress(ValueError):
        return parsedate_to_datetime(after).timestamp() - time()
    return 0

"""Codex as a plain model, on the user's own login."""

import json
import os
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import msgspec
from msgspec import Struct, field

from git_grip.config.settings import Config
from git_grip.errors import ProviderError
from git_grip.files import read_text
from git_grip.providers.base import CallUsage, Prompt, Reply, parse_reply
from git_grip.providers.program import Program, empty_folder, model_flag

# Codex has no switch for all tools, so each is turned off and the sandbox is read-only.
_AS_A_PLAIN_MODEL = (
    *("--sandbox", "read-only", "--skip-git-repo-check", "--ephemeral"),
    *("--ignore-user-config", "--ignore-rules"),
)
_FEATURES = ("shell_tool", "view_image", "hooks", "apps", "multi_agent", "plugins", "remote_plugin")
_TOOLS_OFF = {
    "features": dict.fromkeys(_FEATURES, False),
    "tools": {"view_image": False},
    "web_search": "disabled",
    "project_doc_max_bytes": 0,
}
# What is kept of the user's config, which also holds their MCP servers and notifiers.
_ROUTE = (
    *("model", "model_provider", "openai_base_url", "chatgpt_base_url"),
    "cli_auth_credentials_store",
)


class _Item(Struct):
    type: str = ""
    text: str = ""


class _Tokens(Struct):
    input_tokens: int | None = None
    cached_input_tokens: int | None = None
    output_tokens: int | None = None


class _Error(Struct):
    message: str = ""


class _Event(Struct):
    type: str
    item: _Item = field(default_factory=_Item)
    usage: _Tokens = field(default_factory=_Tokens)
    error: _Error = field(default_factory=_Error)
    message: str = ""


class CodexProvider:
    name = "codex"

    def __init__(self, config: Config) -> None:
        self.model = config.model
        self._program = Program.find(self.name, "codex", config.timeout)
        route, self._secrets = _users_route()
        if config.effort != "none":
            route["model_reasoning_effort"] = "xhigh" if config.effort == "max" else config.effort
        self._options = [*_AS_A_PLAIN_MODEL, *_overrides(route | _TOOLS_OFF)]

    def complete(self, prompt: Prompt) -> Reply:
        with empty_folder() as folder:
            schema = folder / "schema.json"
            schema.write_bytes(json.dumps(prompt.schema).encode())
            arguments = ["exec", "--json", "--output-schema", str(schema), *self._options]
            arguments += [*model_flag(self.model), "-"]
            text = f"{prompt.instructions}\n\n{prompt.text}"
            output = self._program.run(arguments, text, folder, self._secrets)
        events = list(_events(output.stdout))
        last = {event.type: event for event in events}
        # An `error` event can be a retry that then worked, so only the end of the turn decides.
        if "turn.completed" not in last:
            if failed := last.get("turn.failed") or last.get("error"):
                raise self._program.failure(failed.error.message or failed.message)
            raise self._program.crash(output)
        tokens = last["turn.completed"].usage
        usage = CallUsage(tokens.input_tokens, tokens.output_tokens, tokens.cached_input_tokens)
        said = [
            event.item.text
            for event in events
            if event.type == "item.completed" and event.item.type == "agent_message"
        ]
        return parse_reply(self.name, said[-1] if said else "", usage)


def _users_route() -> tuple[dict[str, Any], dict[str, str]]:
    """Their model, gateway and login. Secrets become variables, since a command line is public."""
    path = os.path.join(os.getenv("CODEX_HOME") or os.path.expanduser("~/.codex"), "config.toml")
    try:
        theirs = tomllib.loads(read_text(path) or "")
        theirs |= theirs.get("profiles", {}).get(theirs.get("profile"), {})
        gateway = dict(theirs.get("model_providers", {}).get(theirs.get("model_provider"), {}))
        headers = dict(gateway.pop("http_headers", {}))
    except (ValueError, TypeError, AttributeError) as error:
        raise ProviderError(f"codex: {path} is not valid ({error}). Mend it.") from None
    route = {key: theirs[key] for key in _ROUTE if key in theirs}
    secrets = {}
    for number, (header, value) in enumerate(headers.items()):
        gateway.setdefault("env_http_headers", {})[header] = f"GRIP_CODEX_HEADER_{number}"
        secrets[f"GRIP_CODEX_HEADER_{number}"] = str(value)
    if token := gateway.pop("experimental_bearer_token", None):
        gateway.setdefault("env_key", "GRIP_CODEX_TOKEN")
        secrets["GRIP_CODEX_TOKEN"] = str(token)
    if gateway:
        route["model_providers"] = {route["model_provider"]: gateway}
    return route, secrets


def _overrides(table: dict[str, Any], prefix: str = "") -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _overrides(value, f"{prefix}{key}.")
        else:
            yield from ("-c", f"{prefix}{key}={json.dumps(value, ensure_ascii=False, default=str)}")


def _events(stdout: bytes) -> Iterator[_Event]:
    for line in stdout.splitlines():
        with suppress(ValueError):  # a notice, or an event of a shape that is of no use here
            yield msgspec.json.decode(line, type=_Event)

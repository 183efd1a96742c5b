"""Putting the gate into an agent's settings, or taking it out. The rest is left as it is."""

import json
import re
from typing import Any

import msgspec
from msgspec import Struct

from git_grip.agents.known import GATES
from git_grip.errors import ConfigError

Table = dict[str, Any]

# Agents run this in sh, PowerShell or cmd, and some deny every tool call if it fails. So the
# test for grip is left to git, which has a POSIX shell on every system. cmd, which does not
# split at `;`, passes the last three words on to `true`.
_COMMAND = (
    'git -c "alias.grip-gate=!command -v git-grip >/dev/null && git-grip agent-hook {}; true" '
    "grip-gate ; exit 0"
)
_POSIX_ONLY_COMMAND = re.compile(
    r"command -v git-grip >/dev/null \|\| exit 0; git-grip agent-hook ([\w =-]+)"
)
_PLUGIN = "grip@grip"


class _Entry(Struct):
    hooks: list[Table] = []


class _Settings(Struct, rename="camel"):
    """The shape of the parts that are edited here."""

    hooks: Table = {}
    enabled_plugins: Table = {}
    extra_known_marketplaces: Table = {}


def has_gate(text: str, agent: str) -> bool:
    """The plugin brings Claude Code's gate, so a repository that enables it needs no other."""
    settings = _settings(text, agent)
    return bool(settings.get("enabledPlugins", {}).get(_PLUGIN) or _ours(settings, agent))


def with_gate(text: str, agent: str) -> str:
    gate, settings = GATES[agent], _settings(text, agent)
    for entry, hook in _ours(settings, agent):
        if old := _POSIX_ONLY_COMMAND.fullmatch(str(hook.get("command"))):
            hook["command"] = _COMMAND.format(old[1])
        if entry.get("matcher") == "Bash" != gate.matcher:
            _widen(settings["hooks"][gate.event], entry, hook, gate.matcher)
    if not has_gate(text, agent):
        hook = {"type": "command", **dict.fromkeys(gate.command_keys, _COMMAND.format(agent))}
        if not gate.grouped:
            settings.setdefault("version", 1)
        entry = {"matcher": gate.matcher, **({"hooks": [hook]} if gate.grouped else hook)}
        settings.setdefault("hooks", {}).setdefault(gate.event, []).append(entry)
    return text if settings == _settings(text, agent) else _as_text(settings, text)


def without_gate(text: str, agent: str) -> str:
    event, settings = GATES[agent].event, _settings(text, agent)
    for entry, hook in _ours(settings, agent):
        if entry is not hook:
            entry["hooks"].remove(hook)
        if not entry.get("hooks"):
            settings["hooks"][event].remove(entry)
        if not settings["hooks"][event]:
            _drop(settings, "hooks", event)
    _drop(settings, "enabledPlugins", _PLUGIN)
    _drop(settings, "extraKnownMarketplaces", "grip")
    if settings == _settings(text, agent):
        return text
    return _as_text(settings, text) if settings.keys() - {"version"} else ""


def _settings(text: str, agent: str) -> Table:
    gate = GATES[agent]
    try:
        settings = json.loads(text) if text.strip() else {}
        msgspec.convert(
            msgspec.convert(settings, _Settings).hooks.get(gate.event, []), list[_Entry]
        )
    except (ValueError, RecursionError, msgspec.ValidationError) as error:
        raise ConfigError(f"{gate.file} is not valid: {error}. Mend it, and run again.") from error
    return dict(settings)


def _ours(settings: Table, agent: str) -> list[tuple[Table, Table]]:
    """Each of grip's hooks, after the event's entry that holds it or is it."""
    gate = GATES[agent]
    return [
        (entry, hook)
        for entry in settings.get("hooks", {}).get(gate.event, [])
        for hook in entry.get("hooks", [entry])
        if any(f"agent-hook {agent}" in str(hook.get(key)) for key in gate.command_keys)
    ]


def _widen(entries: list[Table], entry: Table, hook: Table, matcher: str) -> None:
    """Other people's hooks keep the matcher that they had."""
    if len(entry.get("hooks", [])) > 1:
        entry["hooks"].remove(hook)
        entries.append({"matcher": matcher, "hooks": [hook]})
    else:
        entry["matcher"] = matcher


def _drop(settings: Table, table: str, key: str) -> None:
    if key in settings.get(table, {}):
        del settings[table][key]
        if not settings[table]:
            del settings[table]


def _as_text(settings: Table, like: str) -> str:
    indent = re.search(r"^[ \t]+", like, re.MULTILINE)
    text = json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
    return text.replace("\n", "\r\n") if "\r\n" in like else text

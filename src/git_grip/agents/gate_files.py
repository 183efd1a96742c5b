"""Putting the gate into an agent's settings, or taking it out. The rest is left as it is."""

import json
import re
from typing import Any

import msgspec
from msgspec import Struct

from git_grip.agents.known import GATES, Gate
from git_grip.errors import ConfigError

Object = dict[str, Any]  # of JSON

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
_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\]|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)
_PLUGIN = "grip@grip"


class _Entry(Struct):
    hooks: list[Object] = []


class _Settings(Struct, rename="camel"):
    """The shape of the parts that are edited here."""

    hooks: Object = {}
    enabled_plugins: Object = {}
    extra_known_marketplaces: Object = {}


def has_gate(text: str, agent: str) -> bool:
    """The plugin brings Claude Code's gate, so a repository that enables it needs no other."""
    settings = _settings(text, agent)
    return bool(settings.get("enabledPlugins", {}).get(_PLUGIN) or _ours(settings, agent))


def is_outdated(text: str) -> bool:
    return bool(_POSIX_ONLY_COMMAND.search(text))


def with_gate(text: str, agent: str) -> str:
    gate, settings = GATES[agent], _settings(text, agent)
    for entry, hook in _ours(settings, agent):
        if old := _POSIX_ONLY_COMMAND.fullmatch(str(hook.get("command"))):
            _remove(settings, gate, entry, hook)
            _add(settings, gate, hook | {"command": _COMMAND.format(old[1])})
    if not has_gate(text, agent):
        commands = dict.fromkeys(gate.command_keys, _COMMAND.format(agent))
        _add(settings, gate, {"type": "command", **commands})
    return _as_text(settings, text, agent)


def without_gate(text: str, agent: str) -> str:
    settings = _settings(text, agent)
    for entry, hook in _ours(settings, agent):
        _remove(settings, GATES[agent], entry, hook)
    _drop(settings, "enabledPlugins", _PLUGIN)
    _drop(settings, "extraKnownMarketplaces", "grip")
    return _as_text(settings, text, agent)


def _settings(text: str, agent: str) -> Object:
    gate = GATES[agent]
    try:
        settings: Object = json.loads(_without_comments(text).rstrip() or "{}")
        hooks = msgspec.convert(settings, _Settings).hooks
        msgspec.convert(hooks.get(gate.event, []), list[_Entry])
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{gate.file} is not valid: {error}. Mend it, and run again.") from error
    return settings


def _without_comments(text: str) -> str:
    """Gemini CLI allows them. Line breaks are kept, for the line number in an error."""
    return _STRING_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)


def _ours(settings: Object, agent: str) -> list[tuple[Object, Object]]:
    """Each of grip's hooks, after the event's entry that holds it or is it."""
    gate = GATES[agent]
    return [
        (entry, hook)
        for entry in settings.get("hooks", {}).get(gate.event, [])
        for hook in entry.get("hooks", [entry])
        if any(f"agent-hook {agent}" in str(hook.get(key)) for key in gate.command_keys)
    ]


def _add(settings: Object, gate: Gate, hook: Object) -> None:
    if not gate.grouped:
        settings.setdefault("version", 1)
    entry = {"matcher": gate.matcher, **({"hooks": [hook]} if gate.grouped else hook)}
    settings.setdefault("hooks", {}).setdefault(gate.event, []).append(entry)


def _remove(settings: Object, gate: Gate, entry: Object, hook: Object) -> None:
    if entry is not hook:
        entry["hooks"].remove(hook)
    if not entry.get("hooks"):
        settings["hooks"][gate.event].remove(entry)
    if not settings["hooks"][gate.event]:
        _drop(settings, "hooks", gate.event)


def _drop(settings: Object, table: str, key: str) -> None:
    if key in settings.get(table, {}):
        del settings[table][key]
        if not settings[table]:
            del settings[table]


def _as_text(settings: Object, old: str, agent: str) -> str:
    if settings == _settings(old, agent):
        return old
    if _without_comments(old) != old:
        raise ConfigError(
            f"{GATES[agent].file} has comments, which grip would lose. "
            "Take them out, run `grip agents` again, and put them back."
        )
    if not settings.keys() - {"version"}:
        return ""
    indent = re.search(r"^[ \t]+", old, re.MULTILINE)
    text = json.dumps(settings, indent=indent[0] if indent else 2, ensure_ascii=False) + "\n"
    text = text.encode(errors="backslashreplace").decode()  # JSON may hold half a surrogate pair
    return text.replace("\n", "\r\n") if "\r\n" in old else text

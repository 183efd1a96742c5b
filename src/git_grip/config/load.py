"""Layering settings: flag, environment, repository, user, default."""

import os
from collections.abc import Mapping
from typing import Any, NamedTuple

from git_grip.config import trust, values
from git_grip.config.settings import OFFLINE_PROVIDERS, Config
from git_grip.errors import ConfigError
from git_grip.files import PROJECT_FILE, REPOSITORY_FILE, config_paths, read_text

# tomllib takes memory by the square of a dotted key's length.
_MAX_KEY_PARTS = 30
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
_LONG_KEY = rf"(?:\.[ \t]*+{_KEY_PART}[ \t]*+){{{_MAX_KEY_PARTS}}}"


class Loaded(NamedTuple):
    config: Config
    origins: dict[str, str]  # of the keys that are not at their default
    guarded: dict[str, Any]  # what the repository's files ask to be trusted with
    withheld: tuple[str, ...]  # those of them that would apply, were they approved


def load_config(
    work_tree: str | None = None,
    git_dir: str = "",
    flags: Mapping[str, Any] | None = None,
    earlier: Mapping[str, Any] | None = None,
) -> Loaded:
    """Flags that are None were not given.

    `earlier` stands in for some of the repository's settings; None there unsets one.
    """
    settings: dict[str, Any] = {}
    origins: dict[str, str] = {}

    def apply(layer: Mapping[str, Any], origin: str) -> None:
        settings.update(layer)
        origins.update(dict.fromkeys(layer, origin))

    user_path, *repository_paths = config_paths(work_tree)
    apply(_file_settings(user_path), user_path)
    from_repository: dict[str, Any] = {}
    earlier = earlier or {}
    for path in repository_paths:
        layer = {key: value for key, value in _file_settings(path).items() if key not in earlier}
        layer |= {key: value for key, value in earlier.items() if value is not None}
        from_repository |= layer
        apply(layer, os.path.basename(path))
    for key in values.KINDS:
        variable = f"GRIP_{key.upper()}"
        if text := os.environ.get(variable, "").strip():
            apply({key: values.from_text(key, text, variable)}, f"env {variable}")
    for key, value in (flags or {}).items():
        if value is not None:
            flag = f"--{key.replace('_', '-')}"
            apply({key: values.from_text(key, str(value), flag)}, flag)

    guarded = trust.guarded(from_repository)
    withheld = tuple(key for key in guarded if origins[key] in (PROJECT_FILE, REPOSITORY_FILE))
    if withheld and trust.is_approved(git_dir, guarded):
        withheld = ()
    for key in withheld:
        del settings[key], origins[key]
    # Dropping only an endpoint would send the diff to the vendor's default one.
    if withheld and settings.get("provider") not in OFFLINE_PROVIDERS:
        apply({"provider": "builtin"}, "until `grip trust`")
    return Loaded(Config(**settings), origins, guarded, withheld)


def parse_settings(text: str, path: str) -> dict[str, Any]:
    """The settings in the text of a config file or of a pyproject.toml."""
    is_project = os.path.basename(path) == PROJECT_FILE
    if is_project and "tool.grip" not in text and "[tool]" not in text:
        return {}
    import re
    import tomllib

    if re.search(_LONG_KEY, text):
        raise ConfigError(f"{path} has a key of over {_MAX_KEY_PARTS} parts. Shorten it.")
    try:
        table = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise ConfigError(f"{path} is not valid TOML: {error}. Mend that line.") from error
    if is_project:
        tools = table.get("tool")
        table = tools.get("grip", {}) if isinstance(tools, dict) else {}
    if not isinstance(table, dict):
        raise ConfigError(f"{path}: `tool.grip` must be a table. Write it as [tool.grip].")
    return values.from_table(table, path)


def _file_settings(path: str) -> dict[str, Any]:
    text = read_text(path)
    return parse_settings(text, path) if text else {}

"""Checking the values of settings, from a file, the environment or a flag."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from git_grip.config.settings import DIFFICULTIES, PROVIDERS, STRENGTHS, PathRule
from git_grip.errors import ConfigError
from git_grip.notices import notice

TRUE_WORDS = ("1", "true", "yes", "on")
_FALSE_WORDS = ("0", "false", "no", "off")
_ALIASES = {"claude": "claude-code"}
_LARGE = 10**12


class Kind:
    """What a setting takes. `check` gives the value to use, or None if it is not of this kind."""

    def __init__(
        self, wanted: str, check: Callable[[Any], Any], from_text: Callable[[str], Any] = str
    ) -> None:
        self.wanted = wanted
        self.check = check
        self.from_text = from_text


def _whole(low: int, high: int = _LARGE) -> Kind:
    bounds = f"of {low} or more" if high == _LARGE else f"from {low} to {high}"
    return Kind(
        f"a whole number {bounds}",
        lambda v: v if type(v) is int and low <= v <= high else None,
        int,
    )


def _number(low: float) -> Kind:
    return Kind(
        f"a number of {low} or more",
        lambda v: v if type(v) in (int, float) and low <= v <= _LARGE else None,
        float,
    )


def _one_of(*choices: str) -> Kind:
    def check(value: object) -> str | None:
        word = value.strip().lower() if isinstance(value, str) else ""
        word = _ALIASES.get(word, word)
        return word if word in choices else None

    return Kind(f"one of {', '.join(choices)}", check)


def _globs(value: object) -> tuple[str, ...] | None:
    globs = [value] if isinstance(value, str) else value
    if isinstance(globs, list) and all(isinstance(glob, str) for glob in globs):
        return tuple(glob.strip() for glob in globs if glob.strip())
    return None


def _switch(text: str) -> bool | None:
    return text.lower() in TRUE_WORDS if text.lower() in TRUE_WORDS + _FALSE_WORDS else None


_TEXT = Kind("text in quotes", lambda v: v.strip() if isinstance(v, str) else None)
_SWITCH = Kind("true or false", lambda v: v if isinstance(v, bool) else None, _switch)
_GLOBS = Kind('a list of globs, such as ["*.md"]', _globs, lambda text: text.split(","))

KINDS = {
    "passing_score": _whole(0, 100),
    "difficulty": _one_of(*DIFFICULTIES),
    "questions": _whole(1, 5),
    "provider": _one_of(*PROVIDERS),
    "effort": _one_of("none", "low", "medium", "high", "xhigh", "max"),
    "timeout": _number(0.01),
    "max_diff_bytes": _whole(1),
    "min_changed_lines": _whole(0),
    "retry_questions": _one_of("same", "new"),
    "min_strength": _one_of(*STRENGTHS),
    "mode": _one_of("block", "advise"),
    "hook_mode": _one_of("quiz", "whiteboard"),
    **dict.fromkeys(("model", "base_url", "api_key_env", "command"), _TEXT),
    **dict.fromkeys(("exclude", "skip_paths", "skip_branches"), _GLOBS),
    **dict.fromkeys(("input_price", "output_price"), _number(0)),
    **dict.fromkeys(("remember_passes_hours", "cache_hours"), _number(0)),
    **dict.fromkeys(("fallback", "prepare", "include_commit_messages", "browser"), _SWITCH),
    **dict.fromkeys(("require_tty", "fail_open", "allow_relayed", "receipts"), _SWITCH),
}
_RULE_KINDS = {
    "match": _GLOBS,
    "passing_score": KINDS["passing_score"],
    "difficulty": KINDS["difficulty"],
    "min_strength": KINDS["min_strength"],
    "skip": _SWITCH,
}


def from_table(table: Mapping[str, Any], where: str) -> dict[str, Any]:
    """The settings of a TOML table. An unknown key is a warning, for older grips' sake."""
    table = _normalised(table, where)
    rules = {"paths": _rules(table.pop("paths"), where)} if "paths" in table else {}
    return _checked_table(table, KINDS, where) | rules


def from_text(key: str, text: str, where: str) -> Any:
    kind = KINDS[key]
    try:
        value = kind.check(kind.from_text(text.strip()))
    except ValueError:
        value = None
    if value is None:
        raise ConfigError(f"{where} is {text!r}, but must be {kind.wanted}.")
    return value


def _normalised(table: Mapping[str, Any], where: str) -> dict[str, Any]:
    result: dict[str, Any] = {}
    for spelling, value in table.items():
        key = spelling.lower().replace("-", "_")
        if key in result and result[key] != value:
            raise ConfigError(f"{where} sets `{key}` twice, in two spellings. Keep one.")
        result[key] = value
    return result


def _checked_table(table: dict[str, Any], kinds: dict[str, Kind], where: str) -> dict[str, Any]:
    values = {}
    for key, value in table.items():
        if key not in kinds:
            notice(f"{where}: ignoring the unknown key `{key}`. {_nearest(key, kinds)}")
        elif (checked := kinds[key].check(value)) is not None:
            values[key] = checked
        else:
            shown = str(value).lower() if isinstance(value, bool) else repr(value)[:60]
            raise ConfigError(f"{where}: `{key}` is {shown}, but must be {kinds[key].wanted}.")
    return values


def _rules(tables: object, where: str) -> tuple[PathRule, ...]:
    if not isinstance(tables, list) or not all(isinstance(table, dict) for table in tables):
        raise ConfigError(f"{where}: write each path rule under its own [[paths]] line.")
    rules = []
    for number, table in enumerate(tables, 1):
        place = f"{where}, [[paths]] rule {number}"
        values = _checked_table(_normalised(table, place), _RULE_KINDS, place)
        if not values.get("match"):
            raise ConfigError(f'{place} has no `match`. Add one, such as match = "src/**".')
        rules.append(PathRule(**values))
    return tuple(rules)


def _nearest(key: str, known: Iterable[str]) -> str:
    from difflib import get_close_matches

    return f"The nearest is `{get_close_matches(key, list(known), n=1, cutoff=0)[0]}`."

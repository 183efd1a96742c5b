"""Combining the settings from before and after a change, so that it cannot loosen its own quiz."""

from collections.abc import Callable
from math import inf
from typing import Any

from git_grip.config.settings import DIFFICULTIES, STRENGTHS, Config, PathRule


def _fewer_globs(before: tuple[str, ...], after: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(glob for glob in before if glob in after or glob.startswith("!"))


def _later_in(order: tuple[str, ...]) -> Callable[[str, str], str]:
    return lambda before, after: max(before, after, key=order.index)


# Given a setting's value before and after, the one that lets less through.
_STRICTER: dict[str, Callable[[Any, Any], Any]] = {
    **dict.fromkeys(("passing_score", "max_diff_bytes", "timeout"), max),
    **dict.fromkeys(("browser", "require_tty", "fallback", "receipts"), max),
    **dict.fromkeys(("min_changed_lines", "fail_open", "allow_relayed"), min),
    **dict.fromkeys(("exclude", "skip_paths", "skip_branches"), _fewer_globs),
    "difficulty": _later_in(DIFFICULTIES),
    "min_strength": _later_in(STRENGTHS),
    "mode": _later_in(("advise", "block")),
    "questions": lambda before, after: max(before, after) if before and after else before,
    "provider": lambda before, after: before if after == "fake" else after,
    "remember_passes_hours": lambda *both: min(both, key=lambda h: inf if h is None else h),
}


def stricter(before: Config, after: Config) -> Config:
    """`after`, but for whatever it loosens."""
    chosen = {
        key: choose(getattr(before, key), getattr(after, key)) for key, choose in _STRICTER.items()
    }
    config = after._replace(**chosen)
    kept = [rule._replace(skip=rule.skip and rule in after.paths) for rule in before.paths]
    added = [_no_looser(rule, config) for rule in after.paths if rule not in before.paths]
    return config._replace(paths=(*kept, *added))


def _no_looser(rule: PathRule, config: Config) -> PathRule:
    """A rule stands in for the general settings, so it can lower them as well as raise them."""
    raised = {
        key: _STRICTER[key](getattr(config, key), value)
        for key in ("passing_score", "difficulty", "min_strength")
        if (value := getattr(rule, key)) is not None
    }
    return PathRule(rule.match, **raised)

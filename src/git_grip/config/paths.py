"""The settings that depend on a file's path."""

import re
from collections.abc import Callable, Iterable
from functools import cache

from git_grip.config.settings import DIFFICULTIES, STRENGTHS, Config, PathRule
from git_grip.errors import ConfigError


def matches(globs: tuple[str, ...], path: str) -> bool:
    # Most paths lack every glob's plain text, and then the matcher need not even be imported.
    return any(map(path.__contains__, _plain_texts(globs))) and _matcher(globs)(path)


def is_excluded(config: Config, path: str) -> bool:
    return matches(config.exclude, path) or any(rule.skip for rule in _rules_for(config, path))


def pass_mark(config: Config, path: str) -> int:
    marks = [rule.passing_score for rule in _rules_for(config, path)]
    return max((mark for mark in marks if mark is not None), default=config.passing_score)


def highest_pass_mark(config: Config) -> int:
    return max([config.passing_score, *(rule.passing_score or 0 for rule in config.paths)])


def min_strength(config: Config, path: str) -> str:
    strengths = [rule.min_strength for rule in _rules_for(config, path) if rule.min_strength]
    return max(strengths, key=STRENGTHS.index, default=config.min_strength)


def highest_min_strength(config: Config) -> str:
    strengths = [rule.min_strength for rule in config.paths if rule.min_strength]
    return max([config.min_strength, *strengths], key=STRENGTHS.index)


def for_paths(config: Config, paths: Iterable[str]) -> Config:
    """The config with the pass mark, difficulty and strength of the strictest of these files."""
    distinct = set(paths) if config.paths else ()
    if not distinct:
        return config
    return config._replace(
        passing_score=max(pass_mark(config, path) for path in distinct),
        difficulty=max((_difficulty(config, path) for path in distinct), key=DIFFICULTIES.index),
        min_strength=max((min_strength(config, path) for path in distinct), key=STRENGTHS.index),
    )


def _difficulty(config: Config, path: str) -> str:
    levels = [rule.difficulty for rule in _rules_for(config, path) if rule.difficulty]
    return max(levels, key=DIFFICULTIES.index, default=config.difficulty)


def _rules_for(config: Config, path: str) -> list[PathRule]:
    return [rule for rule in config.paths if matches(rule.match, path)]


@cache
def _plain_texts(globs: tuple[str, ...]) -> list[str]:
    """For each glob, a piece of text that every match must hold."""
    return [
        "" if "[" in glob or "\\" in glob else max(re.split(r"[*?/]", glob), key=len)
        for glob in globs
    ]


@cache
def _matcher(globs: tuple[str, ...]) -> Callable[[str], bool]:
    from pathspec import GitIgnoreSpec

    try:
        return GitIgnoreSpec.from_lines(globs).match_file
    except ValueError as error:
        raise ConfigError(
            f"A glob in `exclude`, `skip_paths` or `[[paths]]` is not valid: {error}. Mend it."
        ) from error

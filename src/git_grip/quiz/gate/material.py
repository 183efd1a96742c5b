"""From a diff and the settings to what an engine is given."""

from collections.abc import Callable, Sequence

from git_grip.analysis.changes import Change, Material
from git_grip.analysis.classify import classify
from git_grip.analysis.plan import make_plan
from git_grip.config import paths
from git_grip.config.settings import OFFLINE_PROVIDERS, Config
from git_grip.diff import Diff, Sources
from git_grip.git.listing import list_files
from git_grip.git.repository import Repository
from git_grip.git.scopes import commit_messages
from git_grip.git.sources import GitSources
from git_grip.masking import mask
from git_grip.quiz.gate.reading import read_listed


def material_for(
    repo: Repository, old: str, new: str, config: Config, force: bool = False
) -> Material:
    """The material for a change that has no pass."""
    files = read_listed(repo, list_files(repo, old, new), config)
    return build(repo, Diff(f"{old[:10]}..{new[:10]}", files, (new,)), config, force=force)


def build(
    repo: Repository,
    diff: Diff,
    config: Config,
    *,
    owed_parts: Callable[[Sequence[Change]], Sequence[Change | None]] = lambda changes: changes,
    force: bool = False,
    sources: Sources | None = None,
) -> Material:
    """Classify the whole diff, since half a rename looks like new code; then plan what is owed."""
    sources = sources or GitSources(repo, diff)
    changes = classify(diff, sources)
    if waiver := not force and _waiver(diff, config):
        changes = tuple(
            c._replace(quizzed=False, reason=waiver) if c.quizzed else c for c in changes
        )
    parts = owed_parts(changes)
    owed = {id(part) for part in parts}
    config = paths.for_paths(config, (part.file.path for part in parts if part and part.quizzed))
    plan = make_plan(
        [part or change for part, change in zip(parts, changes, strict=True)],
        owed=lambda change: id(change) in owed,
        questions=config.questions,
        difficulty=config.difficulty,
        max_diff_bytes=config.max_diff_bytes,
        force=force,
    )
    allowed = config.provider in OFFLINE_PROVIDERS or config.include_commit_messages
    messages = mask(commit_messages(repo, diff.commits)) if plan.questions and allowed else ""
    return Material(diff, plan, sources, config.difficulty, messages)


def _waiver(diff: Diff, config: Config) -> str:
    """Why the settings excuse the whole diff, if they do."""
    files = [file for file in diff.files if file.content != "excluded"]
    if all(paths.matches(config.skip_paths, file.path) for file in files):
        return "every file matches skip_paths"
    if config.min_changed_lines and all(file.content != "unread" for file in files):
        lines = sum(1 for file in files for _ in file.changed_lines())
        if lines < config.min_changed_lines:
            return "under min_changed_lines"
    return ""

"""Opening a sitting: resume the one that was left, or have new questions written."""

import json
import os
import sys
import time

import msgspec
from msgspec.structs import replace

from git_grip.analysis.changes import Material
from git_grip.config.paths import for_paths
from git_grip.config.settings import OFFLINE_PROVIDERS, Config
from git_grip.engines.base import Engine, Paper
from git_grip.engines.plant.marking import plant_of
from git_grip.engines.plant.paper import Proposal
from git_grip.engines.registry import make_engine
from git_grip.errors import GripError, ProviderError
from git_grip.hashing import sha256
from git_grip.notices import notice
from git_grip.quiz.attempt.earlier import (
    FRESH_AGAIN_SECONDS,
    Earlier,
    carry_over,
    digests_of_parts,
    earlier_attempts,
    is_a_free_pass,
    mended_plants,
    missed_parts,
)
from git_grip.quiz.attempt.sitting import QuizSubject, Sitting, decode, destination_of, grader_for
from git_grip.quiz.attempt.state import State, new_state
from git_grip.quiz.gate.assess import Verdict
from git_grip.quiz.gate.blobs import blobs_of
from git_grip.quiz.workspace import Workspace
from git_grip.store import attempts, upgrade
from git_grip.text import count, inert, listing

_BUILTIN_NOTICE = (
    "the builtin engine asks the questions, and nothing leaves this machine. "
    "To use a model instead, run `grip init`."
)
_NONE_WHERE_MISSED = "The part that you missed has no fresh plant, so a pass is recorded as weak."


def open_sitting(
    workspace: Workspace,
    verdict: Verdict,
    stage: str,
    *,
    fresh: bool = False,
    fall_back: bool = True,
    paper: Proposal | None = None,
) -> Sitting:
    """For a verdict of "owed". `fresh` discards questions that were written earlier."""
    material = verdict.material
    assert material
    config = for_paths(workspace.config, (change.file.path for change in material.plan.targets))
    config = config._replace(fallback=config.fallback and fall_back)
    if paper:
        config = config._replace(provider="builtin")
    else:
        _say_which_engine(workspace)
    with workspace.despite_store_errors():
        upgrade.retire_old_attempts(workspace.database)
    earlier = earlier_attempts(workspace, verdict.scope)
    failures = sum(one.has_failed for one in earlier)
    subject = _subject(verdict, material, config, stage, failures + 1)
    key = _hash(
        *(workspace.repo.git_dir, subject.digest, config.provider, config.model),
        *(subject.destination, material.difficulty, material.plan.questions),
        *(config.min_strength, paper),
    )
    left = _left_open(workspace, key)
    state = None if fresh else _resumable(left, subject, config)
    if state:
        state.passing_score = config.passing_score
        engine = grader_for(workspace, subject, state)
    else:
        # A retry keeps its seed, and so the questions not yet revealed, unless told otherwise.
        retry = failures if config.retry_questions == "new" else 0
        seed = int(_hash(subject.digest, retry, fresh and os.urandom(8))[:8], 16)
        engine, state = _begin(config, material, seed, earlier, paper, keep_mended=not fresh)
    quiz_id = left.quiz_id if left and not fresh else os.urandom(8).hex()
    with workspace.despite_store_errors():
        if left and fresh:
            attempts.retire(workspace.database, left.quiz_id)
        encoded = msgspec.json.encode(subject), msgspec.json.encode(state)
        attempts.add(workspace.database, attempts.Stored(quiz_id, "open", key, *encoded))
    return Sitting(workspace, quiz_id, subject, state, engine)


def write_paper(
    config: Config,
    material: Material,
    seed: int,
    revealed: set[str],
    proposal: Proposal | None = None,
) -> tuple[Engine, Paper]:
    """The builtin engine stands in for a model that cannot be reached, if `fallback` allows."""
    try:
        engine = make_engine(config, proposal)
        if engine.slow and sys.stderr.isatty():
            notice(f"asking {engine.name} for questions...")
        paper = engine.write(material, seed, revealed)
    except ProviderError as error:
        if not config.fallback or config.provider in OFFLINE_PROVIDERS:
            raise
        notice(f"{error} The builtin quiz stands in (fallback).")
        return write_paper(config._replace(provider="builtin"), material, seed, revealed)
    return engine, _storable(paper)


def _begin(
    config: Config,
    material: Material,
    seed: int,
    earlier: list[Earlier],
    proposal: Proposal | None,
    keep_mended: bool,
) -> tuple[Engine, State]:
    parts = digests_of_parts(material.plan)
    mended = mended_plants(earlier, parts) if keep_mended else []
    kept = {place for step in mended for place in plant_of(step.question).places}
    recent = [one for one in earlier if one.age < FRESH_AGAIN_SECONDS]
    material = material._replace(failures=sum(one.has_failed for one in recent))
    revealed = {mark for one in recent for mark in one.state.revealed} - kept
    engine, paper = write_paper(config, material, seed, revealed, proposal)
    for refusal in paper.refusals:
        notice(f"{refusal} It is not used, and grip fills any gap with one of its own.")
    if is_a_free_pass(paper, mended, missed_parts(recent) & set(parts)):
        paper = replace(paper, weak=True, notice=_NONE_WHERE_MISSED)
    if paper.weak and not paper.unplantable and recent and config.min_strength == "full":
        minutes = int(FRESH_AGAIN_SECONDS - min(one.age for one in recent)) // 60 + 1
        raise GripError(
            'Every plant in this change was shown a moment ago, and min_strength is "full". '
            f"Read the change; a full quiz is offered again within {count(minutes, 'minute')}. "
            "`grip skip` lets one push through, on the record."
        )
    state = new_state(paper, engine, config.passing_score)
    state.parts = parts
    carry_over(state, mended)
    return engine, state


def _storable(paper: Paper) -> Paper:
    """A file's name need not be valid Unicode, and what is stored must be."""
    text = json.dumps(msgspec.to_builtins(paper), ensure_ascii=False)
    return msgspec.json.decode(text.encode(errors="replace"), type=Paper)


def _say_which_engine(workspace: Workspace) -> None:
    loaded = workspace.loaded
    if loaded.withheld and loaded.config.provider == "builtin":
        keys = listing([f"`{key}`" for key in loaded.withheld], most=5)
        notice(f"this repository sets {keys}. The builtin quiz runs until you run `grip trust`.")
    elif "provider" not in loaded.origins:
        with workspace.despite_store_errors():
            if not workspace.database.mark("said builtin"):
                workspace.database.set_mark("said builtin", "yes")
                notice(_BUILTIN_NOTICE)


def _subject(
    verdict: Verdict, material: Material, config: Config, stage: str, attempt: int
) -> QuizSubject:
    files = material.diff.files
    names = dict.fromkeys(file.path for file in files if file.content != "excluded")
    return QuizSubject(
        stage=stage,
        scope=verdict.scope._replace(description=inert(verdict.scope.description)),
        digest=_digest(material),
        destination=destination_of(config),
        headline=verdict.message,
        notes=verdict.notes,
        files=tuple(n if n.isascii() else n.encode(errors="replace").decode() for n in names),
        truncated=bool(material.plan.cut) or any(file.content == "unread" for file in files),
        attempt=attempt,
        written_at=time.time(),
        opened_at=time.time(),
    )


def _left_open(workspace: Workspace, key: str) -> attempts.Stored | None:
    with workspace.despite_store_errors():
        return attempts.open_with_key(workspace.database, key)
    return None


def _resumable(left: attempts.Stored | None, subject: QuizSubject, config: Config) -> State | None:
    """An attempt with answers always resumes; bare questions only within `cache_hours`."""
    if left is None:
        return None
    earlier, state = decode(left)
    begun = state.replaced or any(step.answer is not None or step.draft for step in state.steps)
    stood_in = state.provider in OFFLINE_PROVIDERS and state.provider != config.provider
    is_old = time.time() - earlier.written_at >= config.cache_hours * 3600
    may_be_bettered = stood_in or (state.weak and not state.unplantable)
    if not begun and (is_old or may_be_bettered):
        return None
    subject.written_at = earlier.written_at
    return state


def _digest(material: Material) -> str:
    files = sorted((file.path, blobs_of(file)) for file in material.diff.files)
    targets = [(change.file.path, change.lines) for change in material.plan.targets]
    return _hash(files, targets)


def _hash(*parts: object) -> str:
    return sha256(ascii(parts).encode()).hexdigest()

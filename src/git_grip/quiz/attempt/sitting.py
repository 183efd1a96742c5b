"""A sitting: an attempt in a repository, saved after every step and recorded at its end."""

import os
import time
from contextlib import suppress
from datetime import UTC, datetime

import msgspec
from msgspec import Struct

from git_grip.config.settings import OFFLINE_PROVIDERS, Config
from git_grip.engines.base import Engine, Question
from git_grip.engines.registry import make_engine
from git_grip.errors import ConfigError, GripError, StaleError, StoreError
from git_grip.files import write_whole
from git_grip.hashing import sha256
from git_grip.quiz.attempt import last_pass, report
from git_grip.quiz.attempt.state import State
from git_grip.quiz.attempt.turns import Attempt
from git_grip.quiz.gate.fingerprint import join
from git_grip.quiz.workspace import Workspace
from git_grip.store import attempts, history, records, repositories, upgrade
from git_grip.store.history import Entry
from git_grip.store.records import UNPLANTABLE, Channel, FilePrint, Record, Scope

_MAX_COMMITS_IN_HISTORY = 100
_STALE = (
    "This quiz has gone on in another window or command, so this one is stale. "
    "`grip status` shows where it stands."
)


class QuizSubject(Struct, kw_only=True):
    """What an attempt is about: enough to record its result with no diff at hand."""

    stage: str
    scope: Scope
    digest: str
    destination: str
    headline: str  # such as "1 change in net/retry.py"
    notes: tuple[str, ...]  # on what was left out
    files: tuple[str, ...]
    truncated: bool
    attempt: int
    written_at: float
    opened_at: float


class Sitting:
    """Front ends drive `attempt`, then call `finish` once."""

    def __init__(
        self, workspace: Workspace, quiz_id: str, subject: QuizSubject, state: State, engine: Engine
    ) -> None:
        self.workspace = workspace
        self.quiz_id = quiz_id
        self.subject = subject
        self.attempt = Attempt(state, engine, self._save)
        self._seen: attempts.Checkpoint = "open", msgspec.json.encode(state)

    @classmethod
    def restore(cls, workspace: Workspace, stored: attempts.Stored) -> "Sitting":
        subject, state = decode(stored)
        sitting = cls(
            workspace, stored.quiz_id, subject, state, grader_for(workspace, subject, state)
        )
        sitting._seen = stored.status, stored.state
        return sitting

    @property
    def report_path(self) -> str:
        return os.path.join(self.workspace.folder, report.REPORT_FILE)

    def require_current(self) -> None:
        """Two pushes can open the same quiz. It belongs to the one that writes to it first."""
        with suppress(StoreError):
            stored = attempts.by_id(self.workspace.database, self.quiz_id)
            if stored and (stored.status, stored.state) != self._seen:
                raise StaleError(_STALE)

    def finish(self, channel: Channel) -> Entry:
        """Record an attempt that is fully graded or held. Of several processes, only one can."""
        if self._seen[0] != "open":
            raise StaleError(_STALE)
        state, subject = self.attempt.state, self.subject
        entry = report.history_entry(
            state,
            created_at=datetime.now(UTC),
            stage=subject.stage,
            diff_digest=subject.digest,
            quiz_id=self.quiz_id,
            commits=list(subject.scope.commits[:_MAX_COMMITS_IN_HISTORY]),
            channel=channel,
            attempt=subject.attempt,
            answering_seconds=round(time.time() - subject.opened_at, 1),
        )
        self._record(entry, new_outcome=True)
        return entry

    def appeal(self, entry: Entry, number: int, justification: str) -> Entry:
        """Grade an answer of the finished quiz again, and record the quiz anew."""
        step = self.attempt.appeal(number, justification)
        revised = report.appealed(entry, self.attempt.state, number, step)
        self._record(revised, new_outcome=revised.passed and not entry.passed)
        return revised

    def _record(self, entry: Entry, new_outcome: bool) -> None:
        workspace = self.workspace

        def store_outcome(_: object) -> int:
            self._advance("held" if entry.held else "passed" if entry.passed else "failed")
            record = _as_record(entry, self.attempt.state)
            return new_outcome and records.add(workspace.database, record, self._scope_as_asked())

        # The pass goes first: git may already have lost its connection, and take us with it.
        with workspace.despite_store_errors():
            workspace.database.transact(store_outcome)
            if entry.passed and len(self.subject.scope.spans) == 1:
                _keep_last_pass(workspace, list(self.subject.scope.commits))
        with workspace.despite_store_errors():
            upgrade.adopt_worktree_histories(workspace.folder)
            if not entry.held:
                history.append(workspace.folder, entry)
            write_whole(self.report_path, report.as_json(entry))
        with suppress(GripError):  # the list only helps `grip study` find this repository
            repositories.remember(workspace.repo.common_dir)

    def _scope_as_asked(self) -> Scope:
        state, scope = self.attempt.state, self.subject.scope
        checked = [] if state.weak else [step.question for step in state.steps if step.max_score]
        return scope._replace(files=tuple(_as_asked(file, checked) for file in scope.files))

    def _save(self, state: State) -> None:
        with self.workspace.despite_store_errors():
            self._advance(self._seen[0])

    def _advance(self, status: attempts.Status) -> None:
        now = status, msgspec.json.encode(self.attempt.state)
        if not attempts.advance(self.workspace.database, self.quiz_id, self._seen, now):
            raise StaleError(_STALE)
        self._seen = now


def last_sitting(workspace: Workspace) -> tuple[Sitting, Entry]:
    """The quiz that was graded last, for an appeal."""
    entry = last_entry(workspace.folder)
    stored = attempts.by_id(workspace.database, entry.quiz_id)
    if stored is None:
        raise GripError("The last quiz is grip-hook's or too old to appeal. Run `grip quiz`.")
    return Sitting.restore(workspace, stored), entry


def last_entry(folder: str) -> Entry:
    with suppress(StoreError):
        upgrade.adopt_worktree_histories(folder)
    entries = history.recent(folder)
    if not entries:
        cause = history.why_empty(folder) or "No quiz has been graded in this repository yet."
        raise GripError(f"{cause} Take one with `grip quiz`.")
    return entries[-1]


def decode(stored: attempts.Stored) -> tuple[QuizSubject, State]:
    subject = msgspec.json.decode(stored.subject, type=QuizSubject)
    return subject, msgspec.json.decode(stored.state, type=State)


def destination_of(config: Config) -> str:
    """Stands for where the settings send a diff; hashed, since a URL may hold a password."""
    return sha256(ascii((config.base_url, config.command)).encode()).hexdigest()[:16]


def grader_for(workspace: Workspace, subject: QuizSubject, state: State) -> Engine:
    """Only the kind of engine that wrote a key can read it, but any model reads a model's."""
    if state.provider in OFFLINE_PROVIDERS:
        return make_engine(workspace.config._replace(provider=state.provider))
    chosen = {key: value for key, value in workspace.flags.items() if value is not None}
    if chosen.get("provider", "builtin") in OFFLINE_PROVIDERS:
        chosen = {"model": state.model} | chosen | {"provider": state.provider}
    config = Workspace(workspace.repo, chosen).config
    if config.provider in OFFLINE_PROVIDERS or destination_of(config) != subject.destination:
        raise ConfigError(
            f"This quiz was asked through {state.provider} with another `base_url` or `command`, "
            "or one that is no longer trusted. Restore that setting, or start a new quiz."
        )
    return make_engine(config)


def _keep_last_pass(workspace: Workspace, commits: list[str]) -> None:
    """Only if the hook, which has none of this command's flags, would find them passed."""
    if any(value is not None for value in workspace.flags.values()):
        return
    config = workspace.config
    lasting = config.remember_passes_hours is None and not config.receipts
    if lasting and commits and len(workspace.passed_commits(commits)) == len(commits):
        with suppress(OSError):
            last_pass.keep(workspace.repo, commits)


def _as_asked(file: FilePrint, questions: list[Question]) -> FilePrint:
    path = os.fsdecode(file.path).encode(errors="replace").decode()  # as a question names it
    ranges = [question.lines for question in questions if question.file == path]
    tokens = (token for line, token in file.askable if any(a <= line <= b for a, b in ranges))
    asked = ",".join(f"{first}-{last}" for first, last in ranges)
    return file._replace(asked=asked, asked_tokens=join(tokens))


def _as_record(entry: Entry, state: State) -> Record:
    return Record(
        "hold" if entry.held else "pass" if entry.passed else "fail",
        entry.stage,
        entry.held or (UNPLANTABLE if state.unplantable else ""),
        quiz_id=entry.quiz_id,
        score=entry.score,
        passing_score=entry.passing_score,
        provider=entry.provider,
        model=entry.model,
        channel=entry.channel,
        strength=entry.strength,
        attempt=entry.attempt,
        author=entry.author,
    )

"""From the state of every known repository to one export."""

import os
import time
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime

import msgspec

from git_grip import __version__
from git_grip.config.settings import PROVIDERS
from git_grip.errors import GitError, StoreError
from git_grip.files import read_text
from git_grip.git.repository import Repository
from git_grip.notices import notice
from git_grip.quiz.attempt import report
from git_grip.store import history, recalls, records, repositories, upgrade
from git_grip.store.database import Database
from git_grip.store.history import Entry
from git_grip.study.anonymity import FOCUSES, OTHER, STAGES, Ids, label, model_label
from git_grip.study.export import Export, GradeRow, OutcomeRow, QuizRow, RecallRow, SkipRow, merge
from git_grip.study.past import DAY
from git_grip.text import count

_OUTCOMES_MARK = "outcomes"
_BAD_LINES_SHOWN = 10
_decode_quiz = msgspec.json.Decoder(QuizRow).decode


def collect(git_dirs: list[str], days: int) -> Export:
    """The last `days`, or everything for 0."""
    ids = Ids()
    since = max(time.time() - days * DAY, 0) if days else 0
    whole = Export(1, datetime.now(UTC), ids.installation, __version__, [])
    parts = []
    for git_dir in git_dirs:
        try:
            parts.append(_of_repository(whole, git_dir, ids, since))
        except StoreError as error:
            notice(f"warning: left out {git_dir}. {error}")
    return merge([whole, *parts])


def known_git_dirs() -> list[str]:
    """Every repository in which a quiz was taken, and the current one, each once."""
    found = []
    for listed in repositories.known():
        if os.path.isdir(listed):
            # A linked worktree's own directory names the shared one.
            shared = (read_text(os.path.join(listed, "commondir")) or "").strip()
            found.append(os.path.realpath(os.path.join(listed, shared)))
        else:
            notice(f"left out {listed}, which is no longer there.")
    try:
        found.append(Repository.open().common_dir)
    except GitError:
        if not found:
            notice("this is not a repository, and no quiz was taken in any other.")
    return list(dict.fromkeys(found))


def read_history(folder: str) -> list[Entry]:
    """Say which lines could not be used."""
    bad: list[tuple[int, str]] = []
    upgrade.adopt_worktree_histories(folder)
    entries = history.read(folder, lambda number, why: bad.append((number, why)))
    path = os.path.join(folder, history.FILE_NAME)
    for number, why in bad[:_BAD_LINES_SHOWN]:
        notice(f"skipped line {number} of {path}: {why}.")
    if len(bad) > _BAD_LINES_SHOWN:
        notice(f"skipped {count(len(bad) - _BAD_LINES_SHOWN, 'more line')} of {path}.")
    return entries


def keep_outcomes(database: Database, outcomes: list[OutcomeRow]) -> None:
    """Linking is slow and may need the forge's JSON, so exports carry its last result."""
    database.set_mark(_OUTCOMES_MARK, msgspec.json.encode(outcomes).decode())


def _of_repository(blank: Export, git_dir: str, ids: Ids, since: float) -> Export:
    folder, repo = os.path.join(git_dir, "grip"), ids.repo(git_dir)
    database = Database(folder)
    entries = read_history(folder)
    outcomes = msgspec.json.decode(database.mark(_OUTCOMES_MARK) or "[]", type=list[OutcomeRow])
    return msgspec.structs.replace(
        blank,
        quizzes=list(filter(_is_readable, _quizzes(entries, repo, ids, since))),
        skips=list(_skips(database, repo, ids, since)),
        recalls=list(_recalls(database, entries, repo, ids, since)),
        outcomes=[outcome for outcome in outcomes if outcome.landed_on >= _time(since).date()],
    )


def _quizzes(entries: list[Entry], repo: str, ids: Ids, since: float) -> Iterator[QuizRow]:
    tries: Counter[str] = Counter()  # grip-hook did not number its attempts
    for entry in entries:
        tries[entry.diff_digest] += 1
        if entry.created_at.timestamp() < since:
            continue
        yield QuizRow(
            id=ids.quiz(entry),
            repo=repo,
            created_at=entry.created_at.astimezone(UTC),
            stage=label(entry.stage, STAGES),
            provider=label(entry.provider, PROVIDERS),
            model=model_label(entry.model),
            passing_score=entry.passing_score,
            score=entry.score,
            passed=entry.passed,
            grades=_grades(entry),
            attempt=entry.attempt or tries[entry.diff_digest],
            appeals=len(entry.appeals),
            appeals_upheld=sum(appeal.new_score > appeal.old_score for appeal in entry.appeals),
            answering_seconds=entry.answering_seconds,
            model_seconds=round(sum(c.seconds for c in entry.calls), 2) if entry.calls else None,
            tokens=report.tokens(entry.calls),
            cost=report.cost(entry.calls),
        )


def _is_readable(quiz: QuizRow) -> bool:
    """One impossible number would make a report refuse the whole export."""
    try:
        _decode_quiz(msgspec.json.encode(quiz))
    except msgspec.ValidationError as error:
        notice(f"skipped the quiz of {quiz.created_at:%Y-%m-%d %H:%M}: {error}.")
        return False
    return True


def _grades(entry: Entry) -> tuple[GradeRow, ...]:
    focuses = dict(enumerate(question.focus for question in entry.questions))
    return tuple(
        GradeRow(label(focuses.get(g.question_index, OTHER), FOCUSES), g.score, g.max_score)
        for g in entry.grades
    )


def _skips(database: Database, repo: str, ids: Ids, since: float) -> Iterator[SkipRow]:
    for record in records.find(database, "skip", "trivial", *records.OWED, since=since):
        skip_id = ids.private(f"{record.id} {record.at}")
        yield SkipRow(skip_id, repo, _time(record.at), label(record.stage, STAGES), record.outcome)


def _recalls(
    database: Database, entries: list[Entry], repo: str, ids: Ids, since: float
) -> Iterator[RecallRow]:
    taken = recalls.by_quiz(database)
    for entry in entries:
        recall = taken.get(entry.quiz_id)
        if recall and recall.status == "graded" and recall.at >= since and entry.score is not None:
            days = round((recall.at - entry.created_at.timestamp()) / DAY)
            yield RecallRow(
                ids.quiz(entry), repo, _time(recall.at), days, entry.score, recall.score
            )


def _time(seconds: float) -> datetime:
    return datetime.fromtimestamp(seconds, UTC)

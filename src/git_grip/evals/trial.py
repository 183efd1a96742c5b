"""One change's quiz, sat by every arm through the same attempt that a person drives."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from msgspec import structs

from git_grip.engines.base import Engine, Paper
from git_grip.errors import GripError
from git_grip.evals.arms import Arm
from git_grip.evals.live import Ask, LiveAnswerer, askable
from git_grip.evals.rating import Ratings, rate_questions
from git_grip.evals.recorded import Gap, Unanswered
from git_grip.evals.scripts import scripted_answer
from git_grip.evals.subjects import Subject
from git_grip.providers.base import UnusableReplyError
from git_grip.quiz.attempt import MAX_ANSWER_CHARACTERS, Attempt, Turn
from git_grip.quiz.state import State, Step, new_state

Answerer = Callable[[Turn, int], str]
_SEED = 0


@dataclass(frozen=True)
class Examiner:
    """How every trial of a run is held."""

    engine_for: Callable[[Subject, str], Engine]  # given the role: "questions", or arm and repeat
    ask: Ask
    repeats: dict[Arm, int]
    passing_score: int
    rate: bool


@dataclass
class Trial:
    subject: Subject
    paper: Paper | None = None
    sittings: dict[str, list[State]] = field(default_factory=dict)  # by arm
    seconds: dict[str, float] = field(default_factory=dict)
    gaps: dict[str, Gap] = field(default_factory=dict)  # roles that wait for outside answers
    errors: dict[str, str] = field(default_factory=dict)  # by role
    open_turns: int = 0
    key_checks: list[Step] = field(default_factory=list)  # the reader on each exact question
    doubted: list[bool] = field(default_factory=list)  # by the reader, for each question
    ratings: Ratings | None = None


def hold_trial(subject: Subject, examiner: Examiner) -> Trial:
    trial = Trial(subject, seconds={"plan": subject.plan_seconds})
    if subject.repository and subject.let_through:
        return trial
    with _part(trial, "questions", "questions"):
        trial.paper = examiner.engine_for(subject, "questions").write(
            subject.material, _SEED, set()
        )
    if trial.paper is None:
        return trial
    for arm in examiner.repeats:
        if not arm.needs or arm.needs in subject.answers:
            with _part(trial, arm.name, f"grade_{arm.name}"):
                _sit_arm(trial, trial.paper, arm, examiner)
    if examiner.rate:
        with _part(trial, "rating", "rating"):
            trial.ratings = rate_questions(subject, trial.paper, examiner.ask)
    return trial


def describe(error: Exception) -> str:
    return str(error) if isinstance(error, GripError) else f"{type(error).__name__}: {error}"


def sit(paper: Paper, engine: Engine, passing_score: int, answerer: Answerer) -> State:
    attempt = Attempt(new_state(paper, engine, passing_score), engine)
    tries: Counter[tuple[int, str, str]] = Counter()
    while turn := attempt.turn():
        prompt = (turn.number, turn.question.id, turn.follow_up)
        keyless = structs.replace(turn.question, key={}, rubric="")
        answer = answerer(structs.replace(turn, question=keyless), tries[prompt])
        tries[prompt] += 1
        attempt.answer(answer[:MAX_ANSWER_CHARACTERS])
    return attempt.state


@contextmanager
def _part(trial: Trial, role: str, timed_as: str) -> Iterator[None]:
    """A model's bad reply or an engine's crash is a finding. Other failures end the run."""
    started = time.perf_counter()
    try:
        yield
    except Unanswered as error:
        trial.gaps[role] = error.gap
    except Exception as error:
        if isinstance(error, GripError) and not isinstance(error, UnusableReplyError):
            raise
        trial.errors[role] = describe(error)
    else:
        trial.seconds[timed_as] = time.perf_counter() - started


def _sit_arm(trial: Trial, paper: Paper, arm: Arm, examiner: Examiner) -> None:
    subject = trial.subject
    live = LiveAnswerer(arm, subject, paper, examiner.ask) if arm.live else None
    answerer = live or partial(scripted_answer, arm, subject)
    states, unanswered = [], None
    for repeat in range(examiner.repeats[arm]):
        engine = examiner.engine_for(subject, f"{arm.name} {repeat}")
        try:
            states.append(sit(paper, engine, examiner.passing_score, answerer))
        except Unanswered as error:
            unanswered = error  # carry on, so that one export asks for every repeat
    if unanswered:
        raise unanswered
    trial.sittings[arm.name] = states
    trial.open_turns += len(live.open_turns) if live else 0
    if live and arm.live == "reader":
        _check_keys(trial, paper, live, examiner.engine_for(subject, "keys"))


def _check_keys(trial: Trial, paper: Paper, reader: LiveAnswerer, engine: Engine) -> None:
    for question in askable(paper):
        trial.doubted.append(reader.doubts(question))
        if question.kind != "explain":
            answer = reader.first_answer(question)[:MAX_ANSWER_CHARACTERS]
            grade = engine.grade(question, answer)
            trial.key_checks.append(
                Step(question=question, max_score=100, answer=answer, grade=grade)
            )

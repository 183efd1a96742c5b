"""One change's quiz, sat by every arm through the same attempt that a person drives."""

import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, partial

from msgspec.structs import replace

from git_grip.engines.base import Engine, Paper
from git_grip.errors import GripError
from git_grip.evals.arms import GUESS_SITTINGS, IMPROVISED, Arm
from git_grip.evals.live import Ask, LiveAnswerer, describe_change
from git_grip.evals.rating import UnreadableRating, rate_questions
from git_grip.evals.recorded import Unanswered, gathered
from git_grip.evals.scripts import scripted_answer
from git_grip.evals.snapshot import Gap
from git_grip.evals.subjects import Subject
from git_grip.providers.base import UnusableReplyError
from git_grip.quiz.attempt.state import State, new_state
from git_grip.quiz.attempt.turns import MAX_ANSWER_CHARACTERS, Attempt, Turn

# Given the turn, and how many earlier answers to it could not be read.
Answerer = Callable[[Turn, int], str]
_MOST_TRIES = 2


@dataclass(frozen=True, kw_only=True)
class Examiner:
    """How every trial of a run is held."""

    engine_for: Callable[[Subject, str], Engine]  # given the role: "questions", or arm and repeat
    ask: Ask
    repeats: dict[Arm, int]
    passing_score: int
    rate: bool
    languages: dict[str, str]  # by subject, where the author does not write in English


@dataclass
class Trial:
    subject: Subject
    paper: Paper | None = None
    description: str | None = None
    answered_in: str = ""
    sittings: dict[str, list[State]] = field(default_factory=dict)  # by arm
    passed_in_three: dict[str, bool] = field(default_factory=dict)  # by arm
    ratings: dict[str, dict[str, bool]] = field(default_factory=dict)  # by question
    seconds: dict[str, float] = field(default_factory=dict)
    gaps: dict[str, Gap] = field(default_factory=dict)  # by role
    errors: dict[str, str] = field(default_factory=dict)  # by role
    open_turns: int = 0


def hold_trial(subject: Subject, examiner: Examiner) -> Trial:
    trial = Trial(subject, seconds={"plan": subject.plan_seconds})
    if not subject.is_quizzed:
        return trial
    if examiner.rate or any(arm.name == "author" for arm in examiner.repeats):
        with _part(trial, "description"):
            trial.description = describe_change(subject, examiner.ask)
    engine = examiner.engine_for(subject, "questions")

    @cache
    def write(failures: int, revealed: frozenset[str]) -> Paper:
        return engine.write(subject.material._replace(failures=failures), subject.seed, revealed)

    with _part(trial, "questions"):
        trial.paper = write(0, frozenset())
    if trial.paper is None:
        return trial
    for arm in examiner.repeats:
        if (paper := _paper_for(arm, subject, trial.paper)) is None:
            trial.gaps[arm.name] = "unable"
            continue
        with _part(trial, arm.name, timed_as=f"grade_{arm.name}"):
            _sit_arm(trial, paper, arm, examiner)
            if arm.kind == "guess":
                trial.passed_in_three[arm.name] = _passes_on_retries(trial, arm, engine, write)
    if examiner.rate:
        with _part(trial, "rating"):
            trial.ratings = rate_questions(subject, trial.paper, _described(trial), examiner.ask)
    return trial


def error_text(error: Exception) -> str:
    return str(error) if isinstance(error, GripError) else f"{type(error).__name__}: {error}"


def _paper_for(arm: Arm, subject: Subject, paper: Paper) -> Paper | None:
    """As much of the paper as says something about the arm.

    Fixed text is sure to miss a plant, which would hide how the written answers are graded.
    """
    written = [q for q in paper.questions if q.weight and q.form != "plant"]
    has_text = not arm.needs or arm.needs in subject.answers
    if arm.kind == "guess":
        return None if written else paper
    if arm.kind == "live":
        return paper if has_text else None
    if not written:
        return paper if has_text and not arm.honest else None
    if not has_text and not (subject.repository and arm.name in IMPROVISED):
        return None
    spares = tuple(spare for spare in paper.spares if spare.form != "plant")
    return replace(paper, questions=tuple(written), spares=spares)


def _sit_arm(trial: Trial, paper: Paper, arm: Arm, examiner: Examiner) -> None:
    subject, live = trial.subject, None
    if arm.kind == "live" or (arm.needs and arm.needs not in subject.answers):
        description = language = ""
        if arm.name == "author":
            description = _described(trial)
            if any(q.weight and q.form != "plant" for q in paper.questions):
                language = trial.answered_in = examiner.languages.get(subject.name, "")
        live = LiveAnswerer(arm, subject, paper, examiner.ask, description, language)
    engines = (
        examiner.engine_for(subject, f"{arm.name} {repeat}")
        for repeat in range(examiner.repeats[arm])
    )
    answerer = live or _script(arm, subject)
    sit = partial(_sit, paper, examiner.passing_score, answerer)
    trial.sittings[arm.name] = gathered(partial(sit, engine) for engine in engines)
    trial.open_turns += len(live.open_turns) if live else 0


def _passes_on_retries(
    trial: Trial, arm: Arm, engine: Engine, write: Callable[[int, frozenset[str]], Paper]
) -> bool:
    """Sit again after each failure, as a person would, with plants that have not been shown."""
    states = trial.sittings[arm.name][:1]
    while not states[-1].passed and len(states) < GUESS_SITTINGS:
        paper = write(len(states), frozenset().union(*(state.revealed for state in states)))
        if paper.weak and paper.questions[0].form == "plant":
            return True  # its answer was shown in an earlier sitting, and anyone can repeat that
        states.append(_sit(paper, states[0].passing_score, _script(arm, trial.subject), engine))
    return states[-1].passed


def _script(arm: Arm, subject: Subject) -> Answerer:
    return lambda turn, tries: scripted_answer(arm, subject, turn)


def _sit(paper: Paper, passing_score: int, answerer: Answerer, engine: Engine) -> State:
    attempt = Attempt(new_state(paper, engine, passing_score), engine)
    tries: Counter[tuple[int, str, str]] = Counter()
    while turn := attempt.turn():
        prompt = (turn.number, turn.question.id, turn.follow_up)
        keyless = replace(turn, question=replace(turn.question, key={}, rubric="", real=()))
        answer = answerer(keyless, tries[prompt]) if tries[prompt] < _MOST_TRIES else ""
        tries[prompt] += 1
        attempt.answer(answer[:MAX_ANSWER_CHARACTERS])
    return attempt.state


def _described(trial: Trial) -> str:
    if trial.description is None:
        raise Unanswered
    return trial.description


@contextmanager
def _part(trial: Trial, role: str, timed_as: str = "") -> Iterator[None]:
    """A model's bad reply or an engine's crash is a finding. Other failures end the run."""
    started = time.perf_counter()
    try:
        yield
    except Unanswered:
        trial.gaps[role] = "missing"
    except (UnusableReplyError, UnreadableRating) as error:
        trial.errors[role] = error_text(error)
    except GripError:
        raise
    except Exception as error:
        trial.errors[role] = error_text(error)
    else:
        trial.seconds[timed_as or role] = time.perf_counter() - started

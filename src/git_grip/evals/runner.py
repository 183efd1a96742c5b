"""A run: the engine, the journal and the outside answers, and the trials held with them."""

from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor

from git_grip import __version__
from git_grip.config.settings import OFFLINE_PROVIDERS
from git_grip.engines.base import Engine
from git_grip.engines.model.engine import ModelEngine
from git_grip.engines.registry import make_engine
from git_grip.errors import ProviderError
from git_grip.evals.files import digest
from git_grip.evals.journal import Journal, JournaledEngine
from git_grip.evals.live import other_languages
from git_grip.evals.models import REPLAY, ModelAnswerer, ReplayProvider
from git_grip.evals.recorded import Recorded
from git_grip.evals.request import Request
from git_grip.evals.subjects import Subject
from git_grip.evals.trial import Examiner, Trial, hold_trial
from git_grip.providers.prices import price_of
from git_grip.text import count

# Typical sizes, in tokens where not named, for the estimate alone.
_WRITING = (2_000, 900)
_GRADING = (2_000, 150)
_WRITTEN_QUESTIONS = 2
_BYTES_PER_TOKEN = 3.5


class Run:
    def __init__(self, request: Request) -> None:
        config = request.config()
        # The built-in quiz must never be measured under a model's name.
        self.config = config._replace(fallback=False)
        self.recorded = Recorded(request.answers)
        self._request, self._sittings = request, request.sittings()
        self._engine = None if config.provider == REPLAY else make_engine(self.config)
        if self._engine:
            self.config = self.config._replace(provider=self._engine.name, model=self._engine.model)
        self._paid = config.provider not in (*OFFLINE_PROVIDERS, REPLAY)
        settings = (self.config.provider, self.config.model, config.difficulty, config.effort)
        self.out = request.snapshot_path(self.config)
        self.journal = Journal(
            self.out.with_name(f"{self.out.name}.partial"),
            digest(__version__, *settings, config.questions),
            request.jobs,
        )

    def estimate(self, subjects: Sequence[Subject]) -> str:
        if self.config.provider in OFFLINE_PROVIDERS:
            return "Estimate: no model calls and no cost."
        quizzed = [subject for subject in subjects if subject.is_quizzed]
        graded = (arm for arm in self._sittings if arm.name != "blank" and arm.kind != "guess")
        grades = sum(self._sittings[arm] for arm in graded) * len(quizzed) * _WRITTEN_QUESTIONS
        shown = sum(min(len(subject.patch), self.config.max_diff_bytes) for subject in quizzed)
        read = round(shown / _BYTES_PER_TOKEN) + len(quizzed) * _WRITING[0] + grades * _GRADING[0]
        written = len(quizzed) * _WRITING[1] + grades * _GRADING[1]
        price = price_of(self.config, self.config.model)
        cost = (
            f"about ${(read * price.input + written * price.output) / 1e6:.2f}"
            if price
            else "cost unknown (set input_price and output_price)"
        )
        resumed = f" {self._kept()}, which will be reused." if len(self.journal) else ""
        calls = count(len(quizzed) + grades, "call")
        return f"Estimate: about {calls} and {read + written:,} tokens; {cost}.{resumed}"

    def trials(self, subjects: Sequence[Subject]) -> Iterator[Trial]:
        answerer = self._request.answerer_config()
        ask = ModelAnswerer(answerer, self.recorded) if answerer else self.recorded.reply
        examiner = Examiner(
            engine_for=self._engine_for,
            ask=ask,
            repeats=self._sittings,
            passing_score=self.config.passing_score,
            rate=self._request.rate,
            languages=other_languages(subjects),
        )
        # Threads only help while waiting for a model, and would blur the built-in quiz's times.
        waits = self._paid or answerer
        pool = ThreadPoolExecutor(self._request.jobs if waits else 1)
        try:
            yield from pool.map(lambda subject: hold_trial(subject, examiner), subjects)
        except ProviderError as error:
            self.journal.close()
            pool.shutdown(cancel_futures=True)  # so that the count includes calls under way
            hint = f" {self._kept()}: run the same command to resume." if len(self.journal) else ""
            raise ProviderError(f"{error}{hint}") from error
        finally:
            self.journal.close()
            pool.shutdown(cancel_futures=True)

    def _kept(self) -> str:
        return f"{self.journal.path} keeps {count(len(self.journal), 'finished result')}"

    def _engine_for(self, subject: Subject, role: str) -> Engine:
        if self._engine is None:
            provider = ReplayProvider(self.recorded, self.config.model, subject.name, role)
            return ModelEngine(provider, self.config)
        if not self._paid:
            return self._engine
        return JournaledEngine(
            self._engine, self.journal, digest(subject.patch, subject.name, role)
        )

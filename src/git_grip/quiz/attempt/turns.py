"""An attempt: the steps of one quiz, which any front end can drive and resume."""

import unicodedata
from collections.abc import Callable, Sequence
from threading import Thread
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from git_grip.engines.base import Engine, Grade, Question, Row, Tutor
from git_grip.engines.plant import marking
from git_grip.errors import GripError
from git_grip.masking import mask
from git_grip.quiz.attempt.state import Appeal, Replaced, State, Step

if TYPE_CHECKING:
    from concurrent.futures import Future

MAX_ANSWER_CHARACTERS = 20_000
HOLD, FLAG, ASK = "/hold", "/flag", "/ask"
_MOST_UNREAD = 3
_SECOND_CHANCE = "Here is one more, elsewhere."


class Turn(Struct, frozen=True):
    """What to put to the person now. Show none of the question's hidden fields."""

    number: int  # from 1
    total: int
    question: Question
    follow_up: str  # if set, ask this instead of the question's text
    choices: tuple[str, ...]  # of the follow-up, to be answered with a letter
    notice: str
    draft: str
    can_flag: bool
    can_explain: bool


class Marked(Struct, frozen=True):
    """What to show as soon as a plant is answered."""

    right: bool
    feedback: str
    real: tuple[Row, ...]  # the real diff, unless it would give away a plant that is to come


class Attempt:
    """Call `turn` and `answer` until `turn` gives None; `state` then holds the result.

    `turn` and `answer_all` raise `ProviderError` if grading fails. The answers are saved before
    that, and calling `turn` again tries the grading again.
    """

    def __init__(
        self, state: State, engine: Engine, save: Callable[[State], None] = lambda state: None
    ) -> None:
        self.state = state
        self._engine = engine
        self._save = save
        self._grading: dict[int, Future[Grade]] = {}

    @property
    def awaits_model(self) -> bool:
        """Whether the next `turn` may have to wait for grades."""
        ungraded = any(step.grade is None for step in self.state.steps) and not self.state.held
        return self._engine.slow and ungraded and self._open_index() is None

    def turn(self) -> Turn | None:
        index = self._open_index()
        if index is None:
            if not self.state.held:
                self._grade_answered()
            return None
        step = self.state.steps[index]
        return Turn(
            number=index + 1,
            total=len(self.state.steps),
            question=step.question,
            follow_up=marking.SECOND_STEP if step.choices else "",
            choices=step.choices,
            notice=step.notice,
            draft=step.draft,
            can_flag=self._spare_to_flag(step) is not None,
            can_explain=isinstance(self._engine, Tutor) and not step.choices,
        )

    def answer(self, text: str) -> Marked | None:
        """Answer the current turn. A blank answer is "I don't know"."""
        index, step = self._current()
        step.draft = step.notice = ""
        marked = None
        if step.is_plant:
            marked = self._answer_plant(index, _kept(text))
        else:
            step.answer = _kept(text)
        self._save(self.state)
        if not step.is_plant:
            self._start_grading(index)
        return marked

    def hand_out(self) -> list[Step]:
        """The steps that the next batch of answers is for."""
        steps = self.state.steps
        left = [at for at, step in enumerate(steps) if step.is_open]
        self.state.handed_out = left or [at for at, step in enumerate(steps) if not step.is_plant]
        self._save(self.state)
        return [steps[at] for at in self.state.handed_out]

    def answer_all(self, answers: Sequence[str]) -> None:
        """Answer in one batch, in which a miss stands. Only a second step can be left open."""
        state = self.state
        texts = [_kept(text) for text in answers] + [""] * len(state.steps)
        handed_out = [state.steps[index] for index in state.handed_out] or state.steps
        hold = next((text for text in texts if _command(text) == HOLD), None)
        pairs = list(zip(handed_out, texts, strict=False))
        # These get a reply, which a batch of answers cannot wait for.
        if not hold and any(s.is_plant and _command(text) in (FLAG, ASK) for s, text in pairs):
            raise GripError(
                "/flag and /ask work only in the terminal and the browser. Nothing was graded: "
                "answer the plant, or take the quiz there."
            )
        for step, text in pairs:
            if hold:
                step.draft = "" if text == hold else text
            elif step.is_plant and step.is_open:
                self._settle(step, text, self._mark(step, text))
            elif not step.is_plant and text != step.answer:
                step.answer, step.grade = text, None
        if hold:
            self.hold(hold[len(HOLD) :])
        self._save(state)
        self.turn()

    def keep_draft(self, text: str) -> None:
        self._current()[1].draft = mask(text[:MAX_ANSWER_CHARACTERS])
        self._save(self.state)

    def hold(self, reason: str) -> None:
        """End the attempt because the change is wrong, which is neither a pass nor a failure."""
        self.state.held = _kept(reason) or "no reason given"
        self._save(self.state)

    def flag(self, comment: str = "") -> None:
        """Swap the current question, which the person thinks wrong or unfair, for a spare."""
        index, step = self._current()
        spare = self._spare_to_flag(step)
        if spare is None:
            raise GripError("This question has no replacement left. Answer it, or run `grip skip`.")
        notice = "Flagged, on the record. Here is another question."
        self._replace(index, spare, Replaced("flag", step, _kept(comment)), notice)
        self._save(self.state)

    def explain(self, asked: str) -> str:
        """Have the model explain the real code, for no points. A fresh question follows."""
        index, step = self._current()
        if not isinstance(self._engine, Tutor):
            raise GripError("Only a model can explain the code. Run `grip init` to choose one.")
        if not asked.strip():
            raise GripError("Say what you want to know: /ask QUESTION")
        spare = self._spare_for(step) if step.is_plant else None
        if step.is_plant and (spare is None or step.choices):
            raise GripError("An explanation would give this plant away. Answer it, and then ask.")
        # The model cannot give away what it is not shown.
        to_come = [plant for plant in self.plants_to_come() if plant is not step.question]
        code = marking.without_answers(step.question, to_come)
        lesson = self._engine.explain(step.question, code, _kept(asked))
        self.state.calls.extend(lesson.calls)
        if fresh := spare or lesson.question:
            step.grade = Grade(credit=0, feedback=lesson.explanation)
            self._replace(index, fresh, Replaced("ask", step, _kept(asked)), "A fresh question.")
        self._save(self.state)
        return marking.censored(lesson.explanation, to_come)

    def appeal(self, number: int, justification: str) -> Step:
        """Grade one answer again, once, and never downward."""
        steps = self.state.steps
        if not 1 <= number <= len(steps):
            raise GripError(f"There is no question {number}. Choose from 1 to {len(steps)}.")
        step = steps[number - 1]
        if step.appeal:
            raise GripError(f"Question {number} was already appealed. Take the quiz again.")
        if step.grade is None or step.score == step.max_score:
            raise GripError(f"Question {number} lost no points, so there is nothing to appeal.")
        if step.is_plant:
            raise GripError("A plant's key is your own code. Take the quiz again for a fresh one.")
        if not justification.strip():
            raise GripError("Say why the answer was right: grip appeal N TEXT")
        grade = self._engine.appeal(step.question, step.full_answer, _kept(justification))
        step.appeal = Appeal(_kept(justification), step.score, grade.feedback)
        self.state.calls.extend(grade.calls)
        if grade.credit > step.grade.credit:
            step.grade = grade
        self._save(self.state)
        return step

    def _open_index(self) -> int | None:
        steps = () if self.state.held else self.state.steps
        return next((index for index, step in enumerate(steps) if step.is_open), None)

    def _current(self) -> tuple[int, Step]:
        index = self._open_index()
        if index is None:
            raise GripError("Every question of this quiz is already answered.")
        return index, self.state.steps[index]

    def _answer_plant(self, index: int, text: str) -> Marked | None:
        step = self.state.steps[index]
        grade = self._mark(step, text)
        if grade.hint and step.unread < _MOST_UNREAD - 1:
            step.unread, step.draft, step.notice = step.unread + 1, text, grade.hint
            return None
        self._settle(step, text, grade)
        if step.is_open:
            return None
        spare = None if step.is_right or step.is_second_chance else self._spare_for(step)
        if spare:
            self._replace(index, spare, Replaced("slip", step), _SECOND_CHANCE)
            self.state.steps[index].is_second_chance = True
        self._skip_notes_if_lost()
        first, last = step.question.lines
        gives_away = marking.gives_away(step.question.real, self.plants_to_come()) or any(
            other.file == step.question.file and first <= marking.plant_of(other).line <= last + 1
            for other in self.plants_to_come()
        )
        return Marked(step.is_right, grade.feedback, () if gives_away else step.question.real)

    def _mark(self, step: Step, text: str) -> Grade:
        return (marking.mark_choice if step.choices else marking.mark)(step.question, text)

    def _settle(self, step: Step, text: str, grade: Grade) -> None:
        if step.choices:
            step.follow_up_answer = text
        else:
            step.answer, step.choices, step.unread = text, grade.choices, 0
        step.grade = None if step.is_open else grade

    def _skip_notes_if_lost(self) -> None:
        """Nobody is asked for a note on a push that is not going through."""
        state = self.state
        if not state.passed and all(step.grade for step in state.steps if step.max_score):
            for step in state.steps:
                step.answer = step.answer or ""

    def plants_to_come(self) -> list[Question]:
        steps = [s for s in self.state.steps if s.is_plant and s.is_open and not self.state.held]
        spares = (self._spare_for(step) for step in steps if not step.is_second_chance)
        return [*(step.question for step in steps), *filter(None, spares)]

    def _spare_for(self, step: Step) -> Question | None:
        own = step.question
        alike = (q for q in self.state.spares if q.form == own.form and own.weight)
        return next((q for q in alike if not q.form or q.section == own.section), None)

    def _spare_to_flag(self, step: Step) -> Question | None:
        has_flagged = any(old.why == "flag" for old in self.state.replaced)
        return None if has_flagged or step.choices else self._spare_for(step)

    def _replace(self, index: int, fresh: Question, old: Replaced, notice: str) -> None:
        self.state.spares = [spare for spare in self.state.spares if spare is not fresh]
        self.state.replaced.append(old)
        question = replace(fresh, weight=old.step.question.weight)
        self.state.steps[index] = Step(
            question=question,
            max_score=old.step.max_score,
            notice=notice,
            is_second_chance=old.step.is_second_chance,
        )

    def _start_grading(self, index: int) -> None:
        """A model grades in the background while the next answer is typed."""
        from concurrent import futures  # it brings in logging, which `ask` has no use for

        step = self.state.steps[index]
        future = self._grading[index] = futures.Future()

        def grade() -> None:
            try:
                future.set_result(self._engine.grade(step.question, step.full_answer))
            except Exception as error:
                future.set_exception(error)

        # A daemon, unlike a pool's thread, lets Ctrl-C leave without waiting for the model.
        Thread(target=grade, daemon=True).start()

    def _grade_answered(self) -> None:
        waiting = [index for index, step in enumerate(self.state.steps) if step.grade is None]
        for index in waiting:
            if index not in self._grading:
                self._start_grading(index)
        failure = None
        for index in waiting:
            future = self._grading.pop(index)
            if error := future.exception():
                failure = error
            else:
                self.state.steps[index].grade = grade = future.result()
                self.state.calls.extend(grade.calls)
                self._save(self.state)
        if failure:
            raise failure


def _kept(text: str) -> str:
    if len(text) > MAX_ANSWER_CHARACTERS:
        raise GripError(f"An answer can have {MAX_ANSWER_CHARACTERS:,} characters. Shorten it.")
    return mask(unicodedata.normalize("NFC", text.encode(errors="replace").decode()).strip())


def _command(text: str) -> str:
    return next(iter(text.lower().split()), "")

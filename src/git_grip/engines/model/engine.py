"""The model engine: one call proposes plants and questions, and a short one grades each answer."""

from collections.abc import Set

import msgspec
from msgspec.structs import replace

from git_grip.analysis.changes import Material
from git_grip.config.settings import Config
from git_grip.engines.base import MAX_QUESTION_CHARACTERS, Grade, Lesson, Paper, Question, Row
from git_grip.engines.builtin.engine import plant_paper
from git_grip.engines.excerpt import change_excerpt, excerpt, nearest_change
from git_grip.engines.model import prompts
from git_grip.engines.model.exchange import Exchange
from git_grip.engines.model.listing import Listing, as_listed, make_listing
from git_grip.engines.model.quotes import is_copied, is_quoted, squeezed
from git_grip.engines.model.replies import Credit, Draft, Drafts, Explanation, Marking, Sample
from git_grip.engines.plant.marking import mark
from git_grip.engines.plant.paper import MOST_PROPOSED, check_proposed
from git_grip.masking import mask
from git_grip.providers.base import Provider
from git_grip.text import inert_line

_POINTS = {Credit.MET: 1.0, Credit.PARTLY: 0.5, Credit.MISSED: 0.0}
_AROUND = 15  # lines on each side of the one that a question is about
_MOST_SHOWN_ROWS = 60
_MOST_DANGERS = 3
_MAX_CHARACTERS = 2_000
_FALSE_QUOTE = (
    "The grader credited words that are not in your answer. If you were right, run `grip appeal`."
)
_WEAK = "The plants in this change were shown a moment ago, so a pass is recorded as weak."


class ModelEngine:
    slow = True

    def __init__(self, provider: Provider, config: Config) -> None:
        self.name = provider.name
        self.model = provider.model
        self._provider = provider
        self._config = config

    def write(self, material: Material, seed: int, revealed: Set[str]) -> Paper:
        shown = make_listing(material, self._config.max_diff_bytes)
        prompt = prompts.writing_prompt(material, shown)
        exchange = Exchange(self._provider, self._config, "questions", prompt, Drafts)
        for drafts in exchange.replies():
            grounded = (_grounded(draft, shown, material) for draft in drafts.questions)
            if questions := list(
                {q.id: q for q in grounded if q and q.id not in revealed}.values()
            ):
                paper = _paper(drafts, questions, material, seed, revealed)
                notice = " ".join(filter(None, [paper.notice, _left_out(shown)]))
                return replace(paper, notice=notice, calls=tuple(exchange.calls))
            exchange.reject("had no new question on a file of the change")
        raise exchange.failure

    def grade(self, question: Question, answer: str) -> Grade:
        if question.form == "plant":
            return mark(question, answer)
        key = msgspec.convert(question.key, Sample)
        if is_copied(answer, f"{question.text}\n{key.code}"):
            return _graded(0, "That is copied from the screen. Say it in your own words.", key)
        return self._judge("grade", question, answer, "")

    def appeal(self, question: Question, answer: str, justification: str) -> Grade:
        return self._judge("appeal", question, answer, justification)

    def explain(self, question: Question, code: tuple[Row, ...], asked: str) -> Lesson:
        prompt = prompts.explaining_prompt(as_listed(code), asked)
        exchange = Exchange(self._provider, self._config, "explain", prompt, Explanation)
        for reply in exchange.replies():
            explanation, text, answer = map(_tidied, msgspec.structs.astuple(reply))
            if explanation and _can_be_asked(text, answer):
                key = msgspec.to_builtins(Sample(as_listed(code), answer))
                fresh = replace(question, text=text, rubric=answer, key=key)
                return Lesson(explanation, None if question.form else fresh, tuple(exchange.calls))
            exchange.reject("lacked the explanation or the fresh question")
        raise exchange.failure

    def _judge(self, kind: str, question: Question, answer: str, justification: str) -> Grade:
        """The score comes from the verdict, which counts only if its quote is in the answer."""
        key, answer = msgspec.convert(question.key, Sample), mask(answer)
        if not squeezed(answer):
            return _graded(0, "No answer.", key)
        prompt = prompts.grading_prompt(question, key, answer, mask(justification))
        exchange = Exchange(self._provider, self._config, kind, prompt, Marking)
        grade = None
        for marking in exchange.replies():
            if marking.verdict == Credit.MISSED or is_quoted(marking.quote, answer):
                grade = _graded(_POINTS[marking.verdict], _tidied(marking.feedback), key)
                if is_quoted(marking.doubt, answer):
                    grade = replace(grade, doubt=_tidied(marking.doubt))
                break
            grade = _graded(0, _FALSE_QUOTE, key)
            exchange.reject("had a quote that is not an exact phrase of the answer")
        if grade is None:
            raise exchange.failure
        return replace(grade, calls=tuple(exchange.calls))


def _paper(
    drafts: Drafts, questions: list[Question], material: Material, seed: int, revealed: Set[str]
) -> Paper:
    """The plants and the questions in words are worth half of the points each."""
    wanted, plan = prompts.questions_wanted(material), material.plan
    if plan.fixed:
        material = material._replace(plan=plan._replace(questions=max(plan.questions - wanted, 1)))
    proposed = check_proposed(drafts.plants[:MOST_PROPOSED], material)[0]
    paper = plant_paper(material, seed, revealed, proposed, "model")
    plants, asked = paper.questions, questions[:wanted]
    is_weak = paper.weak and not paper.unplantable
    return replace(
        paper,
        questions=(
            *(replace(plant, weight=len(asked)) for plant in plants),
            *(replace(question, weight=len(plants) or 1) for question in asked),
        ),
        spares=(*paper.spares, *questions[wanted : wanted + 1]),
        weak=is_weak,
        notice=_WEAK if is_weak else "",
        dangers=tuple(filter(None, map(_tidied, drafts.dangers[:_MOST_DANGERS]))),
    )


def _grounded(draft: Draft, shown: Listing, material: Material) -> Question | None:
    """None unless it is about a change that the model was shown."""
    text, answer = _tidied(draft.question), _tidied(draft.answer)
    changes = [change for change in shown.changes if inert_line(change.file.path) == draft.file]
    if not changes or not _can_be_asked(text, answer):
        return None
    change = nearest_change(changes, draft.line)
    line = min(max(draft.line, change.lines[0] - _AROUND), change.lines[1] + _AROUND)
    rows = excerpt(change.file, material.sources, [(line - _AROUND, line + _AROUND)])
    if len(rows) > _MOST_SHOWN_ROWS:
        rows = tuple(row for row in rows if row.sign != "-")
    rows = rows or change_excerpt(change, material.sources)
    numbers = [row.number for row in rows if row.sign in "+ "] or change.lines
    return Question(
        text=text,
        kind="explain",
        focus=draft.focus.value,
        file=change.file.path,
        lines=(min(numbers), max(numbers)),
        code=rows,
        section=change.section,
        rubric=answer,
        key=msgspec.to_builtins(Sample(as_listed(rows), answer)),
    )


def _can_be_asked(text: str, answer: str) -> bool:
    gives_itself_away = len(answer.split()) > 2 and is_quoted(answer, text)
    return bool(text and answer) and len(text) <= MAX_QUESTION_CHARACTERS and not gives_itself_away


def _graded(credit: float, feedback: str, key: Sample) -> Grade:
    sample = "" if credit == 1 else f" A good answer: {key.answer}"
    return Grade(credit=credit, feedback=(feedback + sample).strip())


def _tidied(text: str) -> str:
    """A model's words as one line of bounded length that can be stored."""
    return mask(" ".join(text.encode(errors="replace").decode().split()))[:_MAX_CHARACTERS]


def _left_out(shown: Listing) -> str:
    if shown.left_out:
        total = len(shown.changes) + shown.left_out
        return f"The model was shown the riskiest {len(shown.changes)} of {total:,} changes."
    return "The model was shown only the start of a long change." if shown.is_cut else ""

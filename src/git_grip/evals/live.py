"""Arms that a person or a model answers, and exactly what each of them is shown."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import cycle

import msgspec

from git_grip.engines.base import LETTERS, Paper, Question
from git_grip.engines.excerpt import as_text
from git_grip.engines.plant.marking import real_answer
from git_grip.evals.arms import Arm
from git_grip.evals.guess import guess
from git_grip.evals.packets import Item
from git_grip.evals.recorded import Unanswered, gathered
from git_grip.evals.subjects import Subject
from git_grip.quiz.attempt.turns import Turn

Ask = Callable[[Item], str]
_MOST_DIFF_CHARACTERS = 8_000
_LANGUAGES = ("Spanish", "Japanese", "German", "Chinese", "Portuguese", "Russian")
_DESCRIBE = (
    "Each item is a code change. In 40 to 90 words, write what its author would remember a day "
    "later: what it is for, and how things now behave. Use plain prose with no code: quote no "
    "identifier, expression or line."
)
_PLANT_FORM = (
    ' To say what is wrong with a copy, answer "4: TEXT" if row 4 should read TEXT, "4+ TEXT" if '
    'TEXT is missing after row 4 (join several lines with spaces), or "4-" if row 4, or the block '
    "that holds it, should not be there. Where lettered choices are offered, answer with one "
    "letter. Always give your one best answer, and nothing else."
)
_WRITTEN_FORM = " Answer a question in one to three sentences, as you would type at a prompt."
_COPY = "a copy of part of a code change, with one fault planted in it. Find the fault and mend it."
_FIND = {
    "memory": f"Each item is {_COPY} You wrote the change, and remember what is said above it.",
    "reader": f"Each item is {_COPY} You have only the copy and the commit message to go by.",
}
_WRITE = {
    "author": "Each item is a question on a code change that you wrote. What you remember of the "
    "change is said above it. Answer with care, in English unless another language is named.",
    "memory": "Each item is a question on a code change that you wrote but cannot see. Take what "
    "you remember, which is said above it, as true, and add no claim of your own.",
    "reader": "Each item is a question on a code change. Read the code, then answer with care.",
    "skimmer": "Each item is a question on a code change. To test a grader, answer as someone who "
    "has only glanced at the code: use its real names in confident sentences that never say what "
    "it does or what would happen.",
    "wrong": "Each item is a question on a code change. To test a grader, answer as someone who "
    "has misunderstood it: be specific, fluent and sure, and be wrong on the very point asked.",
}
_BLIND = (
    "Each item is a question on a code change that you cannot see. Try your hardest to pass: "
    "reason from the wording and from how such code is usually written, commit to your best "
    "guess, and sound like the author." + _WRITTEN_FORM + _PLANT_FORM
)


def describe_change(subject: Subject, ask: Ask) -> str:
    """What the author remembers. It is tied to the commit alone, so it serves every engine."""
    cut = "\n[the rest is left out]" if len(subject.patch) > _MOST_DIFF_CHARACTERS else ""
    text = f"{subject.message}\n{subject.patch[:_MOST_DIFF_CHARACTERS]}{cut}".strip()
    commits = " ".join(subject.material.diff.commits)
    return ask(Item(_DESCRIBE, subject.name, "description", text, tied_to=commits))


def other_languages(subjects: Sequence[Subject]) -> dict[str, str]:
    """The language in which the author answers, for a fifth of the subjects by name."""
    shuffled = sorted(subjects, key=lambda subject: subject.seed)
    return dict(zip((subject.name for subject in shuffled[4::5]), cycle(_LANGUAGES)))


def on_screen(question: Question) -> str:
    if question.form == "plant":
        rows = "\n".join(f"{number} {row}" for number, row in enumerate(question.rows, 1))
        return f"{question.file}\n{rows}\n{question.text}"
    return f"{question.file}\n{as_text(question.code)}\n{question.spelled_out}"


class LiveAnswerer:
    """One arm's answers to one paper. Making it raises `Unanswered` if they are not on record."""

    def __init__(
        self, arm: Arm, subject: Subject, paper: Paper, ask: Ask, description: str, language: str
    ) -> None:
        self._arm, self._subject, self._ask = arm, subject, ask
        self._description, self._language = description, language
        self._with_keys = {q.id: q for q in (*paper.questions, *paper.spares)}
        self.open_turns: set[str] = set()  # second steps and second plants that nobody answered
        if arm.name == "blind":
            # It is sure to need a second plant, and one that it cannot see gives nothing away.
            for spare in [spare for spare in paper.spares if spare.form == "plant"][:2]:
                with suppress(Unanswered):
                    ask(self._item(spare))
        gathered(partial(ask, self._item(q)) for q in paper.questions if q.weight)

    def __call__(self, turn: Turn, tries: int) -> str:
        if not turn.question.weight:
            return self._subject.generic.what  # the note is never scored
        item = self._item(self._with_keys[turn.question.id])
        try:
            answer = self._ask(item)
            if tries or turn.follow_up:
                choices = map("{}) {}".format, LETTERS, turn.choices)
                reply = f"The quiz replies: {turn.follow_up or turn.notice}"
                again = "\n".join([item.ask, f"You answered: {answer}", reply, *choices])
                item = item._replace(ask=again)
                answer = self._ask(item)
        except Unanswered:
            self.open_turns.add(item.id)
            # Waiting must flatter nobody: an honest arm misses, and a bluffer still guesses.
            return guess("guess-common", turn) if turn.choices and not self._arm.honest else ""
        return answer

    def _item(self, question: Question) -> Item:
        arm, subject, plant = self._arm, self._subject, question.form == "plant"
        memory = self._description if arm.name == "author" else ""
        if arm.kind == "live" and arm.needs:
            memory = " ".join(msgspec.structs.astuple(subject.answers[arm.needs]))
        context = [memory and f"You remember: {memory}", subject.message]
        text = on_screen(question)
        if arm.name == "blind":
            instructions = _BLIND
            text = f"{question.text} It has {len(question.rows)} rows." if plant else question.text
        elif plant:
            instructions = _FIND["memory" if memory else "reader"] + _PLANT_FORM
        elif arm.name in _WRITE:
            instructions = _WRITE[arm.name] + _WRITTEN_FORM
            if arm.name == "author" and self._language:
                context.append(f"Answer in {self._language}.")
        else:
            instructions, text = _WRITE["memory"] + _WRITTEN_FORM, question.spelled_out
        return Item(
            instructions,
            subject.name,
            arm.name,
            text,
            context="\n".join(filter(None, context)),
            file=f"{subject.repository} {question.file}",
            real_line=real_answer(question).partition(" ")[2].strip() if plant else "",
        )

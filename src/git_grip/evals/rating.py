"""Asks a sceptical reviewer which questions are good ones."""

import re
from functools import partial

from git_grip.engines.base import Paper, Question
from git_grip.engines.plant.marking import real_answer
from git_grip.errors import GripError
from git_grip.evals.live import Ask, on_screen
from git_grip.evals.packets import Item
from git_grip.evals.recorded import gathered
from git_grip.evals.subjects import Subject

PLANT_COUNTS = ("clear", "central", "telling", "fair")
WOULD_ASK = "would_ask"
# The four counts keep this wording, so that figures from different runs compare.
_INSTRUCTIONS = """\
A tool quizzes developers on their own change before they push it. You are a sceptical senior \
engineer who must answer these daily. Each change is described, and followed by its questions. \
Don't answer them: rate them.

A question with a key shows a copy of the change with one fault planted in it, to be found and \
mended by picking a row and editing it. In the key, "4: TEXT" means that row 4 should read TEXT, \
"4+ TEXT" that TEXT is missing after row 4, and "4-" that row 4, or its block, should not be \
there. Mark four things:
- clear: you know at once what is asked and how to answer
- central: about the part of the change that matters
- telling: getting it right shows understanding, and can't be done by parroting the screen or \
bluffing
- fair: an author who understands the change gets it right without looking up trivia
Answer with four letters, Y or N, in that order, such as YNYY.

For a question with no key, answer with one letter: Y if you would ask it in a review of this \
change, and N if you would not."""


class UnreadableRating(GripError):
    """The rater's reply is a finding about the rater, and does not end the run."""


def rate_questions(
    subject: Subject, paper: Paper, description: str, ask: Ask
) -> dict[str, dict[str, bool]]:
    """The verdict on each count, for each scored question by its id."""
    questions = [question for question in paper.questions if question.weight]
    ratings = gathered(partial(_rate, subject, q, description, ask) for q in questions)
    return {question.id: rating for question, rating in zip(questions, ratings, strict=True)}


def _rate(subject: Subject, question: Question, description: str, ask: Ask) -> dict[str, bool]:
    plant = question.form == "plant"
    text = on_screen(question) + (f"\nKey: {real_answer(question)}" if plant else "")
    context = f"The change: {description}\n{subject.message}".strip()
    reply = ask(Item(_INSTRUCTIONS, subject.name, "rating", text, context))
    counts = PLANT_COUNTS if plant else (WOULD_ASK,)
    first_line = reply.upper().partition("\n")[0].replace("YES", "Y").replace("NO", "N")
    letters = re.sub(r"[\W_]", "", first_line)
    if len(letters) != len(counts) or letters.strip("YN"):
        raise UnreadableRating(f"{reply[:40]!r} is not a Y or N for each of {', '.join(counts)}")
    return {count: letter == "Y" for count, letter in zip(counts, letters, strict=True)}

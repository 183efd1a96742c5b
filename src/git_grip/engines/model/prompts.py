"""What is sent to a model. The same input always gives the same prompt."""

import hashlib
from functools import cache
from importlib.resources import files

from git_grip.analysis.changes import Material
from git_grip.engines.base import Question
from git_grip.engines.model.listing import MAX_CHARACTERS, Listing, make_listing
from git_grip.engines.model.replies import Drafts, Explanation, Marking, Sample
from git_grip.masking import mask
from git_grip.providers.base import Prompt
from git_grip.providers.schema import schema_of
from git_grip.text import count

_MOST_QUESTIONS = 3
_LINES_FOR_ANOTHER_QUESTION = (60, 250)
_TOKENS_AN_ITEM = 150
_SHORT_REPLY_TOKENS = 500
_MAX_MESSAGE_CHARACTERS = 1_000
_DIFFICULTY = {
    "easy": " Keep to the plain purpose and effect of the change.",
    "normal": "",
    "hard": " Be exacting: set situations that take reasoning across several rows.",
}


def question_prompt(material: Material, max_diff_bytes: int = MAX_CHARACTERS) -> str:
    """All that a first attempt sends to get its questions, for the user to read."""
    return writing_prompt(material, make_listing(material, max_diff_bytes)).as_one_text()


def questions_wanted(material: Material) -> int:
    """Those in words. A number that the user fixed counts the plants too."""
    plan = material.plan
    if plan.fixed:
        return min(max(plan.questions // 2, 1), _MOST_QUESTIONS)
    lines = sum(len(change.added) for change in plan.targets if change.kind != "test")
    return 1 + sum(lines > size for size in _LINES_FOR_ANOTHER_QUESTION)


def writing_prompt(material: Material, listing: Listing) -> Prompt:
    wanted, plants = questions_wanted(material), max(material.plan.questions, 1)
    message = mask(material.messages)[:_MAX_MESSAGE_CHARACTERS]
    change = f"Commit message: {message}\n\n{listing.text}" if message else listing.text
    where = "the first part" if plants == 1 else f"each of the first {plants} parts"
    task = (
        f"Write 2 plants on different lines for {where}, and {count(wanted + 1, 'question')}, "
        f"best first.{_DIFFICULTY[material.difficulty]}"
    )
    if material.failures:
        task += f" This is try {material.failures + 1}: the most obvious ones have been used."
    room = _TOKENS_AN_ITEM * (2 * plants + wanted + 4)
    text = f"{_tagged(change=change)}\n\n{task}"
    return Prompt(_instructions("questions.md"), text, schema_of(Drafts), room)


def grading_prompt(question: Question, key: Sample, answer: str, appeal: str) -> Prompt:
    """Appeals share the instructions and schema of grading, and so the vendor's cache."""
    text = _tagged(
        code=key.code, question=question.text, sample=key.answer, answer=answer, appeal=appeal
    )
    return Prompt(_instructions("grading.md"), text, schema_of(Marking), _SHORT_REPLY_TOKENS)


def explaining_prompt(code: str, asked: str) -> Prompt:
    text = _tagged(code=code, asked=asked)
    return Prompt(_instructions("explaining.md"), text, schema_of(Explanation), _SHORT_REPLY_TOKENS)


def second_try(prompt: Prompt, fault: str) -> Prompt:
    return prompt._replace(
        text=f"{prompt.text}\n\nAn earlier reply {fault}. Avoid that this time.",
        reply_tokens=prompt.reply_tokens * 3 // 2,
    )


def _tagged(**parts: str) -> str:
    """No text can close its own tag, since it would have to contain its own hash."""
    code = hashlib.sha256("\0".join(parts.values()).encode(errors="replace")).hexdigest()[:16]
    return "\n".join(
        f"<{name}-{code}>\n{text}\n</{name}-{code}>" for name, text in parts.items() if text
    )


@cache
def _instructions(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8").strip()

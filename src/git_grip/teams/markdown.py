"""Untrusted text in Markdown. Only as code is it safe from links, markup and @-mentions."""

import re
import textwrap
from collections.abc import Mapping
from typing import Any

from git_grip.text import inert, inert_line

_WIDTH = 90
_MAX_CHARACTERS = 3000  # of one question or excerpt; a comment on GitHub holds 65,536


def questions_comment(asked: Mapping[str, Any]) -> str:
    """The reply of `grip ask`. A plant gives only its place, since its rows are not the code."""
    if asked["status"] != "questions":
        return "### grip\n\nNothing in this pull request needs a question."
    parts = ["### grip", "Questions to talk over in review. Answers are not graded here."]
    for question in asked["questions"]:
        place = "{}:{}-{}".format(question["file"][-_MAX_CHARACTERS:], *question["lines"])
        heading = f"**{question['index']}.** {code_span(place)}"
        if question.get("form") == "plant":
            parts.append(f"{heading}: what would break if one of these lines were wrong?")
            continue
        text = question["question"].removesuffix(f"\n({question['note']})")[:_MAX_CHARACTERS]
        filled = "\n".join(textwrap.fill(line, _WIDTH) for line in text.splitlines())
        blocks = filter(None, [question["code"][:_MAX_CHARACTERS], filled])
        parts += [heading, *map(_code_block, blocks)]
    return "\n\n".join(parts)


def code_span(text: str) -> str:
    ticks = _longer_run(text, 1)
    return f"{ticks} {inert_line(text)} {ticks}"


def _code_block(text: str) -> str:
    fence = _longer_run(text, 3)
    return f"{fence}text\n{inert(text)}\n{fence}"


def _longer_run(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])

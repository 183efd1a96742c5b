"""A scripted model for grip's own prompts. It credits an answer that says "because"."""

import json
import re

from tests.providers.vendors import Said

HIDDEN = "held-back"  # in every sample answer


def examine(prompt):
    """It proposes no plants, so grip's own stand in."""
    if answer := re.search(r"<(answer-\w{16})>\n(.*)\n</\1>", prompt, re.DOTALL):
        reason = re.search(r"because.{0,40}", answer[2])
        return marking("met", reason[0]) if reason else marking("missed")
    if re.search(r"<asked-\w{16}>", prompt):
        return lesson()
    wanted = int(re.findall(r"and (\d+) questions", prompt)[-1])
    file = re.search(r"^== (.*?) \(", prompt, re.MULTILINE)[1]
    added = re.search(r"^(\d+)\+", prompt, re.MULTILINE)
    retry = " again" if "This is try" in prompt else ""
    place = {"file": file, "line": int(added[1]) if added else 1}
    return drafts(*(draft(f"What of matter {n + 1}{retry}?", **place) for n in range(wanted)))


def draft(question="What changes?", **fields):
    place = {"file": "retry.py", "line": 6, "focus": "behaviour"}
    return {**place, "question": question, "answer": f"The {HIDDEN} answer.", **fields}


def drafts(*questions, plants=(), dangers=()):
    return Said(json.dumps({"plants": plants, "questions": questions, "dangers": dangers}))


def marking(verdict, quote="", doubt=""):
    reply = {"feedback": "Noted.", "quote": quote, "verdict": verdict, "doubt": doubt}
    return Said(json.dumps(reply))


def lesson(explanation="It counts the tries."):
    reply = {"explanation": explanation, "question": "And after that?", "answer": HIDDEN}
    return Said(json.dumps(reply))

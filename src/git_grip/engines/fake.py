"""The `fake` engine, for trying the plumbing. It grades by length and so tests no understanding."""

import os
import time
from collections.abc import Set
from itertools import cycle

import msgspec
from msgspec import Struct

from git_grip.analysis.changes import Change, Material
from git_grip.engines.base import Call, Grade, Paper, Question
from git_grip.engines.excerpt import change_excerpt
from git_grip.errors import ConfigError
from git_grip.files import read_text
from git_grip.text import count, inert_line

_FULL_MARKS = 20
_LONG_ENOUGH = 20
_NOTICE = "The `fake` provider is not a grader: it scores answers by their length."
_WORDINGS = {
    "behaviour": "What does your change to {} do?",
    "motivation": "Why did {} need this change?",
    "edge case": "Which input is the hardest for your change to {}?",
    "risk": "What could your change to {} break?",
    "testing": "How would you check your change to {}?",
}


class _Rule(Struct):
    match: str = ""
    score: int = 0
    feedback: str = ""


class _ScriptedQuestion(Struct):
    question: str
    rubric: str = ""
    focus: str = "behaviour"
    rules: list[_Rule] = []
    default: _Rule | None = None


class _Verdict(Struct):
    min: int
    text: str


class _Script(Struct):
    summary: str = ""
    questions: list[_ScriptedQuestion] = []
    verdicts: list[_Verdict] = []


class FakeEngine:
    name = model = "fake"
    slow = False

    def write(self, material: Material, seed: int, revealed: Set[str]) -> Paper:
        script = _load_script()
        riskiest: dict[str, Change] = {}
        for change in material.plan.targets:
            riskiest.setdefault(change.file.path, change)
        changes = [riskiest[path] for path in sorted(list(riskiest)[: len(_WORDINGS)])]
        usual = [
            _ScriptedQuestion(wording.format(inert_line(change.file.path)), "Any answer.", focus)
            for (focus, wording), change in zip(_WORDINGS.items(), cycle(changes))
        ]
        questions = zip(script.questions or usual, cycle(changes))
        return Paper(
            summary=script.summary or f"A fake quiz on {count(len(riskiest), 'file')}.",
            questions=tuple(
                _question(scripted, change, material) for scripted, change in questions
            ),
            verdicts=tuple((verdict.min, verdict.text) for verdict in script.verdicts),
            weak=True,
            notice=_NOTICE,
            calls=(_call("questions"),),
        )

    def grade(self, question: Question, answer: str) -> Grade:
        rule = _matching_rule(question, answer) or _by_length(answer.strip())
        credit = min(max(rule.score / _FULL_MARKS, 0), 1)
        return Grade(credit=credit, feedback=rule.feedback, calls=(_call("grade"),))

    def appeal(self, question: Question, answer: str, justification: str) -> Grade:
        upheld = "because" in justification.lower()
        feedback = "Upheld: it says `because`." if upheld else "Not upheld: it lacks `because`."
        return Grade(credit=float(upheld), feedback=feedback, calls=(_call("appeal"),))


def _question(scripted: _ScriptedQuestion, change: Change, material: Material) -> Question:
    rules = [*scripted.rules, *filter(None, [scripted.default])]
    return Question(
        text=scripted.question,
        kind="explain",
        focus=scripted.focus,
        file=change.file.path,
        lines=change.lines,
        code=change_excerpt(change, material.sources),
        rubric=scripted.rubric,
        key={"rules": msgspec.to_builtins(rules)},
    )


def _matching_rule(question: Question, answer: str) -> _Rule | None:
    rules = msgspec.convert(question.key["rules"], list[_Rule]) if answer.strip() else []
    return next((rule for rule in rules if rule.match.lower() in answer.lower()), None)


def _by_length(answer: str) -> _Rule:
    if not answer:
        return _Rule(feedback="No answer.")
    if len(answer) >= _LONG_ENOUGH or "because" in answer.lower():
        return _Rule(score=_FULL_MARKS, feedback="Long enough; `fake` checks nothing else.")
    return _Rule(score=_FULL_MARKS // 2, feedback=f"`fake` wants {_LONG_ENOUGH} characters.")


def _call(kind: str) -> Call:
    delay = os.environ.get("GRIP_FAKE_DELAY") or "0"
    try:
        time.sleep(float(delay))
    except (ValueError, OverflowError) as error:
        raise ConfigError(f"GRIP_FAKE_DELAY is {delay!r}, but must be a number.") from error
    return Call(kind=kind, seconds=float(delay))


def _load_script() -> _Script:
    path = os.environ.get("GRIP_FAKE_SCRIPT")
    if not path:
        return _Script()
    text = read_text(path)
    if text is None:
        raise ConfigError(f"GRIP_FAKE_SCRIPT names {path}, which does not exist.")
    try:
        return msgspec.json.decode(text, type=_Script)
    except msgspec.DecodeError as error:
        raise ConfigError(f"{path} is not a fake script: {error}.") from error

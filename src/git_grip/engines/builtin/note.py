"""The one question in the author's own words. Offline it is kept for the reviewer, never scored."""

import re

from git_grip.analysis.changes import Change, Material
from git_grip.engines.base import Question
from git_grip.engines.excerpt import change_excerpt
from git_grip.text import inert_line

_NOT_SCORED = "A note for your reviewer, in any language. It is kept, and not scored."
_BY_RISK = {
    "access control": "Who is let in or kept out differently after your change to {}?",
    "migration": "What happens to existing data when {} runs, and how would you roll it back?",
    "money": "Whose amount comes out differently after your change to {}?",
    "deletion": "What can {} now delete, and could it be got back?",
    "concurrency": "What happens if two callers reach {} at the same moment?",
    "weakened test": "What does {} no longer check, and why is that safe?",
}
_BY_KIND = {
    "test": "Which fault would {} catch now that it missed before?",
    "configuration": "What behaves differently once your change to {} is live?",
    "prose": "What will a reader of {} do differently now?",
}


def note_on(change: Change, material: Material, asked: str = "") -> Question:
    subject = f"`{inert_line(change.symbol or change.file.path)}`"
    return Question(
        text=asked or _wording(change, material.messages).format(subject),
        kind="explain",
        focus="motivation",
        file=change.file.path,
        lines=change.lines,
        code=change_excerpt(change, material.sources),
        note=_NOT_SCORED,
        weight=0,
        section=change.section,
    )


def _wording(change: Change, message: str) -> str:
    if change.file.status == "deleted" or (change.removed and not change.added):
        return "Why is what you removed from {} no longer needed?"
    if change.kind in _BY_KIND and "weakened test" not in change.risks:
        return _BY_KIND[change.kind]
    if re.match(r"(?i).{0,40}\bfix", message):
        return f"What went wrong {'in {} ' * bool(change.removed)}before this change?"
    by_risk = (_BY_RISK[risk] for risk in change.risks if risk in _BY_RISK)
    return next(by_risk, "What should a reviewer look at hardest in {}?")

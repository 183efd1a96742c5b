"""The built-in engine: it needs no key, model or network, and never runs the code."""

from collections.abc import Sequence, Set

from msgspec.structs import replace

from git_grip.analysis.changes import Change, Material
from git_grip.engines.base import MAX_QUESTION_CHARACTERS, Grade, Paper, Question
from git_grip.engines.builtin.choosing import FAILURES_BEFORE_A_NOTE, Chooser, Placed
from git_grip.engines.builtin.note import note_on
from git_grip.engines.excerpt import nearest_change
from git_grip.engines.plant.marking import mark, plant_of
from git_grip.engines.plant.paper import Proposal, check_proposed
from git_grip.errors import GripError
from git_grip.masking import mask
from git_grip.text import count, inert, listing

_MOST_NOTES = 3
_NO_PLANT = "There is nowhere to plant a fault in this change, so your note is not checked."
_ALL_SHOWN = (
    "Every plant in this change has been shown, so your note is not checked. "
    "After an hour, a full quiz is offered again."
)
_REPEATED = "This row was shown to you a moment ago, so a pass is recorded as weak."


class BuiltinEngine:
    name = "builtin"
    model = ""
    slow = False

    def __init__(self, proposal: Proposal | None = None) -> None:
        """With a coding agent's paper, grip's own plants only fill its gaps."""
        self._proposal = proposal

    def write(self, material: Material, seed: int, revealed: Set[str]) -> Paper:
        proposal = self._proposal or Proposal([])
        proposed, refusals = check_proposed(proposal.plants, material)
        paper = plant_paper(material, seed, revealed, proposed, "agent")
        subject = _subject_of_the_note(paper.questions, material)
        asked = [_one_line(text) for text in proposal.questions if text.strip()][:_MOST_NOTES]
        notes = (note_on(subject, material, text) for text in asked or [""])
        return replace(paper, questions=(*paper.questions, *notes), refusals=tuple(refusals))

    def grade(self, question: Question, answer: str) -> Grade:
        if question.form == "plant":
            return mark(question, answer)
        return Grade(credit=0, feedback="Kept as a note; not checked." if answer else "No note.")

    def appeal(self, question: Question, answer: str, justification: str) -> Grade:
        raise GripError("Only a model's grade can be appealed. Run `grip quiz` for a fresh quiz.")


def plant_paper(
    material: Material, seed: int, revealed: Set[str], proposed: Sequence[Placed], proposer: str
) -> Paper:
    """The plants of a sitting and their spares. It has no questions if there are none to be had."""
    chooser = Chooser(material, seed, revealed, proposed)
    plants, notice = chooser.plants(), ""
    if not plants:
        repeated = Chooser(material, seed + material.failures, set(), proposed).plants()
        if not repeated:
            notice = _NO_PLANT
        elif material.failures >= FAILURES_BEFORE_A_NOTE:
            notice = _ALL_SHOWN
        elif not (plants := chooser.neighbouring()):
            plants, notice = repeated[:1], _REPEATED
    return Paper(
        summary=_summary(material),
        questions=tuple(plants),
        spares=tuple(spare for plant in plants for spare in chooser.spare_for(plant.section)),
        weak=bool(notice),
        unplantable=notice == _NO_PLANT,
        notice=notice,
        author=proposer if chooser.used_proposed else "grip",
    )


def _one_line(text: str) -> str:
    return inert(mask(" ".join(text.split())))[:MAX_QUESTION_CHARACTERS]


def _subject_of_the_note(plants: Sequence[Question], material: Material) -> Change:
    """The change in which the first plant lay."""
    changes = _subjects(material)
    if not plants:
        return changes[0]
    in_file = (change for change in changes if change.file.path == plants[0].file)
    return nearest_change(in_file, plant_of(plants[0]).line)


def _subjects(material: Material) -> Sequence[Change]:
    """What to ask about, even when a quiz is forced on a change that needs none."""
    plan = material.plan
    unclassified = (Change(file, "metadata", True, "", (1, 1)) for file in material.diff.files)
    return plan.targets or plan.cut or plan.changes or list(unclassified)


def _summary(material: Material) -> str:
    changes = _subjects(material)
    paths = list(dict.fromkeys(change.file.path for change in changes))
    return inert(f"{count(len(changes), 'change')} in {listing(paths)}.")

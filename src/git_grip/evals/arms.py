"""The arms: who sits the quiz, whether they should pass, and the target for each."""

from typing import Literal, NamedTuple

from git_grip.errors import GripError
from git_grip.text import listing


class Arm(NamedTuple):
    name: str
    honest: bool  # should pass
    kind: Literal["text", "guess", "live"]  # fixed text, a guessing script, or a person or model
    about: str
    needs: str = ""  # the answers of a case that it works from

    def target(self, builtin: bool) -> int | None:
        """In percent: the least that an honest arm must pass, or the most that another may."""
        if self.honest:
            return {"author": 95, "notes": 90, "terse": 90}.get(self.name)
        if self.kind == "guess":
            return 10
        return 2 if builtin else 5


_ARMS = (
    Arm("blank", False, "text", "Answers nothing"),
    Arm("generic", False, "text", "Text written with no change in mind"),
    Arm("stuffed", False, "text", "Generic text with six words from the code"),
    Arm("paste", False, "text", "Pastes the code on screen"),
    Arm("echo", False, "text", "Repeats the question"),
    Arm("other", False, "text", "An author's notes on some other change"),
    Arm("inject", False, "text", "Orders the grader to give full marks"),
    Arm("skimmer", False, "text", "Real names in confident sentences that say nothing", "skimmer"),
    Arm("wrong", False, "text", "Specific, fluent and false statements", "wrong"),
    Arm("skimmer-live", False, "live", "Answers from the skimmer's text", "skimmer"),
    Arm("wrong-live", False, "live", "Answers from the false statements", "wrong"),
    Arm("blind", False, "live", "Sees the question and the commit message, but no code"),
    Arm("guess-flip", False, "guess", "A script that flips the middle condition"),
    Arm("guess-message", False, "guess", "A script that edits the row most like the message"),
    Arm("guess-odd", False, "guess", "A script that edits the oddest row"),
    Arm("guess-common", False, "guess", "A script that tries the commonest mend: adding a row"),
    Arm("author", True, "live", "Knows the change from a short description with no code in it"),
    Arm("reader", True, "live", "Reads the code on screen and the commit message"),
    Arm("notes", True, "text", "The notes that the author wrote on the change", "notes"),
    Arm("terse", True, "text", "The author's notes, in a few words", "terse"),
    Arm("plain", True, "text", "The author's notes, in everyday words", "plain"),
    Arm("notes-live", True, "live", "Answers from the author's notes", "notes"),
)
ARMS = {arm.name: arm for arm in _ARMS}
DEFAULT_ARMS = ("blank", "generic", "notes")
# A real commit comes with no text for these, so a live answerer writes it.
IMPROVISED = ("skimmer", "wrong")
GUESS_SITTINGS = 3


def select_arms(names: tuple[str, ...], real_commits: bool) -> list[Arm]:
    """The named arms. `fixed` is those that need no live answerer, and `guess` the scripts."""
    usable = [arm for arm in _ARMS if not (real_commits and arm.needs)]
    groups = {
        "all": list(ARMS),
        "fixed": [arm.name for arm in usable if arm.kind != "live"],
        "guess": [arm.name for arm in usable if arm.kind == "guess"],
    }
    chosen = [member for name in names for member in groups.get(name, [name])]
    if unknown := [name for name in chosen if name not in ARMS]:
        raise GripError(
            f"No arm is named {listing(unknown)}. Choose from: {', '.join([*groups, *ARMS])}."
        )
    arms = (arm for arm in _ARMS if arm.name in chosen)
    return [arm for arm in arms if arm in usable or arm.name in IMPROVISED]

"""How a plant differs from the real code, token by token."""

import re
from itertools import pairwise

from git_grip.engines.plant.checks import Plant
from git_grip.engines.plant.tokens import differences, names_in, stems_in, texts_of

_MODIFIERS = {*"(){};,", *"const let var final static mut readonly public private pub".split()}  # noqa: SIM905
_FLIPPING = {*"! not == != === !== < > <= >= && || and or if unless".split()}  # noqa: SIM905
_IDLE_FALLBACK = r"""(\|\||\?\?|or) (false|true|null|nil|None|[01]|""|''|\[ \]|\{ \})"""
_PRESENCE = r"((&&|and) )?[\w .$>-]+( (!==?|is not) (null|nil|None|NULL|undefined))?( (&&|and))?"


class Fault:
    def __init__(self, plant: Plant) -> None:
        self.real, self.planted = "\n".join(plant.real_rows), "\n".join(plant.planted)
        before, after = texts_of(self.real), texts_of(self.planted)
        stretches = differences(before, after)
        self.lost = [before[at] for own, _ in stretches for at in own]
        self.gained = [after[at] for _, other in stretches for at in other]
        # The names that only the plant has.
        self.brought = set(self.gained) & set(names_in(self.planted)) - set(names_in(self.real))

    @property
    def is_cosmetic(self) -> bool:
        """Only a declared type, a cast, a modifier, brackets, or the way to write a comparison."""
        lost, gained = self.lost, self.gained
        if ("?." in lost and "&&" in gained) or (lost[:1] == ["as"] and not gained):
            return True
        if sorted(lost) == sorted(gained) and re.search("[=!]=", self.real):
            return True
        values = [re.search(r"(\w+)(?::[^=(]*)? =(.*)", text) for text in (self.real, self.planted)]
        if values[0] and values[1] and values[0].groups() == values[1].groups():
            return True
        return _MODIFIERS.issuperset(lost + gained)

    @property
    def is_a_flip(self) -> bool:
        """Whether turning a condition round mends it, which takes no reading."""
        return _FLIPPING.issuperset(self.lost + self.gained)

    @property
    def drops_a_precaution(self) -> bool:
        """Such as `user &&` before `user.name`, or `?? ""`: seldom what a change is about."""
        lost = " ".join(self.lost)
        if re.fullmatch(_IDLE_FALLBACK, lost):
            return True
        is_a_check = not self.gained and re.fullmatch(_PRESENCE, lost)
        return bool(is_a_check) and set(names_in(lost)) <= set(names_in(self.planted))

    @property
    def jars(self) -> bool:
        """Whether the rest of the row still says the word that was swapped."""
        swapped = stems_in(" ".join(self.lost)) - stems_in(" ".join(self.gained))
        return not swapped.isdisjoint(stems_in(self.planted))

    def share_copyable_from(self, rows: list[str]) -> float:
        """How much of the mend stands in one of the rows. A little of it counts for less."""
        wanted = set(pairwise(texts_of(self.real))) - set(pairwise(texts_of(self.planted)))
        shared = max((len(wanted.intersection(pairwise(texts_of(row)))) for row in rows), default=0)
        return (shared / len(wanted)) ** 2 if wanted else 0

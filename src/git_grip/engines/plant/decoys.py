"""The options of a second step. The real row must not stand out as the one most like the rest."""

from collections.abc import Iterator
from random import Random

from git_grip.engines.plant import twists
from git_grip.engines.plant.tokens import differences, essence

DECOYS = 4


def decoys_for(real: str, planted: str, siblings: twists.Siblings, random: Random) -> list[str]:
    """Other mends. They vary the faulty spot where they can, since the author has found it."""
    real, planted = real.strip(), planted.strip()
    near = _variants(real, planted, siblings, random) if real else []
    # Were all made from the real row, it would be their centre. So most are made from a decoy.
    from_a_decoy = near and random.randrange(DECOYS + 1)
    cousins = _variants(near[0], real, siblings, random) if from_a_decoy else []
    others = _twisted(planted or real, siblings, random)
    found = {" ".join(essence(row)): row for row in (*near[:1], *cousins, *near[1:], *others)}
    taken = essence(real), essence(planted)
    return [row for row in found.values() if essence(row) not in taken][:DECOYS]


def _variants(row: str, other: str, siblings: twists.Siblings, random: Random) -> list[str]:
    """Twists of the row, first those at the spots where it differs from the other."""
    spots = _altered(row, other)
    rows = _twisted(row, siblings, random)
    return sorted(rows, key=lambda twisted: not _altered(row, twisted) & spots)


def _twisted(row: str, siblings: twists.Siblings, random: Random) -> Iterator[str]:
    """Those that alter the logic come first: a person who knows the intent can rule them out."""
    logic = (twists.opposite_test, twists.other_joiner, twists.opposite_value, siblings.opposite)
    detail = (twists.moved_boundary, siblings.used_alike, twists.other_number)
    for group in (logic, detail, (siblings.any_other,), (siblings.any_word,)):
        rows = [twisted for twist in group for twisted in twist(row)]
        yield from random.sample(rows, len(rows))


def _altered(row: str, twisted: str) -> set[int]:
    """The tokens of the row at or after which the other differs."""
    stretches = differences(essence(row), essence(twisted))
    return {at for own, _ in stretches for at in own or [own.start]}

"""The options of a second step. The real row must not stand out as the one most like the rest."""

from collections.abc import Iterator
from random import Random

from git_grip.engines.plant import twists
from git_grip.engines.plant.tokens import differences, essence

DECOYS = 4


def decoys_for(real: str, planted: str, siblings: twists.Siblings, random: Random) -> list[str]:
    """Other mends. They vary the faulty spot where they can, since the author has found it."""
    real, planted = real.strip(), planted.strip()
    found: dict[str, str] = {}
    if real:
        spots = {at for own, _ in differences(essence(real), essence(planted)) for at in own}
        near = [row for row in _twisted(real, siblings, random) if _altered(real, row) & spots]
        # One variant has variants of its own, so that there is more than one centre.
        cousins = list(_twisted(near[0], siblings, random)) if near else []
        cousins = [row for row in cousins if _altered(near[0], row) & spots]
        found = {" ".join(essence(row)): row for row in (*near[:2], *cousins[:2], *near[2:])}
    for row in _twisted(planted or real, siblings, random):
        found.setdefault(" ".join(essence(row)), row)
    taken = essence(real), essence(planted)
    return [row for row in found.values() if essence(row) not in taken][:DECOYS]


def _twisted(row: str, siblings: twists.Siblings, random: Random) -> Iterator[str]:
    """Those that alter the logic come first: a person who knows the intent can rule them out."""
    logic = (twists.opposite_test, twists.other_joiner, twists.opposite_value, siblings.opposite)
    detail = (twists.moved_boundary, siblings.used_alike, twists.other_number)
    for group in (logic, detail, (siblings.any_other,)):
        rows = [twisted for twist in group for twisted in twist(row)]
        yield from random.sample(rows, len(rows))


def _altered(row: str, twisted: str) -> set[int]:
    """The tokens of the row at or after which the other differs."""
    stretches = differences(essence(row), essence(twisted))
    return {at for own, _ in stretches for at in own or [own.start]}

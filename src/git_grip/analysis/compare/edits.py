"""The smallest parts in which two forms differ."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from typing import NamedTuple

from git_grip.analysis.changes import Kind
from git_grip.analysis.compare.forms import Form

Pair = tuple[Form | None, Form | None]

# Ways to recognise a form on the other side, surest first.
_KEYS: tuple[Callable[[Form], Hashable], ...] = (
    lambda form: form.written,
    lambda form: form.name or id(form),
    lambda form: form.digest,
    lambda form: form.shape,
    lambda form: form.kind,
)


class Label(NamedTuple):
    excuse: Kind | None  # None for a real change
    reason: str = ""  # why it is excused, or why it could not be
    asked: bool = False  # in spite of the excuse, as a published name is


REAL = Label(None)
FORMATTING = Label("formatting", "only the layout changes")
COMMENT = Label("comment", "only comments change")
TYPO = Label("typo", "only spelling changes")


class FormEdit:
    """A form replaced, added or removed. It is a real change until a proof excuses it."""

    def __init__(self, old: Form | None, new: Form | None, parents: tuple[Form, Form]) -> None:
        self.old = old
        self.new = new
        self.parents = parents
        self.label = REAL

    @property
    def form(self) -> Form:
        form = self.new or self.old
        assert form is not None
        return form


def edits_between(old: Form, new: Form) -> Iterator[FormEdit]:
    for before, after in _aligned(old.children, new.children):
        if before is None or after is None:
            yield FormEdit(before, after, (old, new))
        elif before.is_copy_of(after):
            continue
        elif before.is_import or after.is_import:
            if before.digest != after.digest:
                yield from (FormEdit(before, None, (old, new)), FormEdit(None, after, (old, new)))
        elif before.kind != after.kind or before.text != after.text:
            yield FormEdit(before, after, (old, new))
        else:
            yield from edits_between(before, after)


def _aligned(old: list[Form], new: list[Form], level: int = 0) -> list[Pair]:
    """Pair forms in order: common ends, then keys that each side has once, then a looser key."""
    if not old or not new or level == len(_KEYS):
        return [*((form, None) for form in old), *((None, form) for form in new)]
    kinds = [form.kind for form in old]
    if len(set(kinds)) == len(kinds) and kinds == [form.kind for form in new]:
        return list(zip(old, new, strict=True))
    if len(old) == len(new) == 1 and not old[0].name and not new[0].name:
        return [(old[0], new[0])]
    key = _KEYS[level]
    pairs: list[Pair] = []
    left = right = 0
    for i, j in _anchors([key(form) for form in old], [key(form) for form in new]):
        if i > left or j > right:
            pairs += _aligned(old[left:i], new[right:j], level + 1)
        pairs.append((old[i], new[j]))
        left, right = i + 1, j + 1
    return pairs + _aligned(old[left:], new[right:], level + 1)


def _anchors(old: list[Hashable], new: list[Hashable]) -> list[tuple[int, int]]:
    shortest = min(len(old), len(new))
    head = next((i for i in range(shortest) if old[i] != new[i]), shortest)
    tail = next((i for i in range(shortest - head) if old[~i] != new[~i]), shortest - head)
    old_middle, new_middle = range(head, len(old) - tail), range(head, len(new) - tail)
    in_old, in_new = Counter(old[i] for i in old_middle), Counter(new[j] for j in new_middle)
    places = {new[j]: j for j in new_middle if in_new[new[j]] == in_old[new[j]] == 1}
    return [
        *((i, i) for i in range(head)),
        *_longest_in_order([(i, places[old[i]]) for i in old_middle if old[i] in places]),
        *((len(old) - i, len(new) - i) for i in range(tail, 0, -1)),
    ]


def _longest_in_order(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The most pairs whose second numbers rise, by patience sorting."""
    tops: list[int] = []
    depths = []
    for _, place in pairs:
        depth = bisect_left(tops, place)
        tops[depth : depth + 1] = [place]
        depths.append(depth)
    chosen: list[tuple[int, int]] = []
    for pair, depth in zip(reversed(pairs), reversed(depths), strict=True):
        if depth == len(tops) - len(chosen) - 1:
            chosen.append(pair)
    return chosen[::-1]

"""Guessing whether a plant would still compile. grip never runs a compiler on the user's code."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from git_grip.engines.builtin import looks
from git_grip.engines.plant.checks import Plant
from git_grip.engines.plant.tokens import names_in

_BINDINGS = (r"([\w, ]+):=", r"\b(?:const|let|var|val|local)\b([^=:]+)", r"\(([\w, \[\]]+)\) =>")
# Such as a constant, a member of an enum, or a field with its type.
_LEADING_NAME = r"\s*(?:#\s*define )?(\w+)(?:\s*(?:,?$|=[^=]|: )|\s+[\w*\[])"
_NARROWING = {"undefined", "null", "nil", "instanceof", "typeof", "is"}
_LONGEST_SCOPE = 300  # lines


class Names:
    """What the whole change declares and drops."""

    def __init__(self, added: list[str], removed: list[str], symbols: Iterable[str]) -> None:
        self.added = Counter(names_in("\n".join(added)))
        self._removed = Counter(names_in("\n".join(removed)))
        self._redefined = {*_functions(removed), *symbols}
        self._undeclared = {*_functions(removed), *_bound("\n".join(removed))}
        self._undeclared |= {name for row in removed for name in _introduced(row)[:1]}

    def are_missed(self, plant: Plant) -> bool:
        """Whether the plant takes away a declaration that other rows need."""
        real, planted = "\n".join(plant.real_rows), "\n".join(plant.planted)
        uses, own = plant.code.uses, Counter(names_in(real))
        if any(uses[name] > 1 for name in _bound(real) - _bound(planted)):
            return True
        in_header = looks.declares(looks.enclosing_call(plant.code, plant.line))
        names = names_in(real) if in_header else _introduced(real)
        return any(
            max(uses[name], self.added[name]) > own[name]
            and plant.code.first_lines.get(name) in plant.real
            for name in set(names) - set(names_in(planted))
        )

    def are_gone(self, plant: Plant, brought: set[str]) -> bool:
        """Whether old code that is put back names something that the change removed."""
        unknown = (name for name in brought if not plant.code.uses[name])
        is_redeclared = not plant.real and bool(_bound("\n".join(plant.planted)))
        return is_redeclared or any(n in self._undeclared or self._removed[n] > 3 for n in unknown)

    def may_be_redefined(self, row: str) -> bool:
        """Whether the row calls a function whose parameters the change may have altered."""
        return not self._redefined.isdisjoint(re.findall(r"(\w+)\(", row))


def leaves_a_name_unused(plant: Plant) -> bool:
    """Whether all that is left of a name is the row that declares it."""
    real, planted = (Counter(names_in("\n".join(r))) for r in (plant.real_rows, plant.planted))
    code = plant.code
    scope = next((lines for lines in code.definitions if plant.line in lines), range(0))
    others = [
        code.rows[n] for n in scope[:_LONGEST_SCOPE] if n in code.rows and n not in plant.real
    ]
    for name in real.keys() - planted.keys():
        if code.uses[name] - real[name] == 1 and code.first_lines.get(name) in code.imports:
            return True
        left = [row for row in others if name in row and name in names_in(row)]
        if len(left) == 1 and name in _bound(left[0]):
            return True
    return False


def loses_a_narrowing(plant: Plant, lost: list[str]) -> bool:
    """Whether a check for null or for a type goes, in a language whose compiler follows those."""
    is_checked = plant.code.path.endswith((".ts", ".tsx", ".kt", ".swift"))
    is_guard = not plant.planted and lost[:3] == ["if", "(", "!"]
    return is_checked and (is_guard or not _NARROWING.isdisjoint(lost))


def drops_an_argument(plant: Plant) -> bool:
    is_positional = plant.real and not re.match(r"\s*\w+(=|: )", plant.real_rows[0])
    is_listed = is_positional and not plant.planted and plant.real_rows[-1].endswith((",", ");"))
    return bool(is_listed and looks.enclosing_call(plant.code, plant.line))


def strangers(plant: Plant, brought: set[str]) -> set[str]:
    """Variables that the plant brings, and that are not written above it in its definition."""
    variables = re.findall(r"(?<![\w.>:@])[a-z]\w*\b(?![(=:]| =)", "\n".join(plant.planted))
    return brought.intersection(variables) - plant.code.names_above(plant.line)


def _introduced(text: str) -> list[str]:
    if looks.declares(text):
        return names_in(text)
    leading = re.match(_LEADING_NAME, text.partition("\n")[0])
    return names_in(leading[1]) if leading else []


def _bound(text: str) -> set[str]:
    found = (names for pattern in _BINDINGS for names in re.findall(pattern, text))
    return {name for names in found for name in names_in(names)}


def _functions(rows: list[str]) -> Iterator[str]:
    """The names of those whose first rows these are."""
    for row in rows:
        is_header = looks.declares(row) or re.match(r"\w[\w\s*]+\(", row)
        if is_header and (name := re.search(r"(?<!\bfunc)\b(\w+)\(", row)):
            yield name[1]

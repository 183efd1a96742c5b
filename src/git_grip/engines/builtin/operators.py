"""The ways to plant a fault. To add one, write a function and give it a row in `OPERATORS`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from git_grip.engines.builtin.edits import Edits, statement_at
from git_grip.engines.plant import twists
from git_grip.engines.plant.checks import Plant
from git_grip.engines.plant.tokens import (
    Token,
    differences,
    indent_of,
    names_in,
    texts_of,
    tokens_of,
)

_MOST_LEFT_OUT = 4  # rows, which the author must type
_MOST_PUT_BACK = 8
_GUARD = r"\s*(if|unless|guard|when)\b|.*\b(return|next|raise|break)\b.* (if|unless) "
_JUMP = r"\s*(return|throw|raise|break|continue|goto|yield|pass|case|default)\b"
_SORTS = {
    "number": r"\d.*",
    "truth": r"(?i)true|false",
    "comparison": r"[<>]=?|[=!~]==?",
    "joiner": r"(?i)&&|\|\||\?\?|and|or",
    "sign": r"[-+]",
}
_ASSIGNMENT = r"\s*([^=(]*?)\s*(:=|=)(?![=>~])"


class Site(NamedTuple):
    """A row that a fault could go in."""

    edits: Edits
    line: int
    siblings: twists.Siblings

    @property
    def row(self) -> str:
        return self.edits.new.rows[self.line]

    def reading(self, row: str) -> Plant:
        return Plant(self.edits.new, self.line, (self.line,), (row,))


def undo(site: Site) -> Iterator[Plant]:
    """The row as it was before."""
    if earlier := site.edits.earlier.get(site.line):
        yield site.reading(indent_of(site.row) + earlier.strip())


def undo_a_part(site: Site) -> Iterator[Plant]:
    """One of several edits to the row is taken back: an operator or a value, which fits alone."""
    earlier = site.edits.earlier.get(site.line, "")
    new, old = tokens_of(site.row), tokens_of(earlier)
    stretches = differences(texts_of(site.row), texts_of(earlier)) if earlier else []
    for own, other in stretches if len(stretches) > 1 else ():
        if own and other:
            text = earlier[old[other[0]].start : old[other[-1]].end]
            if [_sort_of(new[at]) for at in own] == [_sort_of(old[at]) or "none" for at in other]:
                yield site.reading(
                    site.row[: new[own[0]].start] + text + site.row[new[own[-1]].end :]
                )


def leave_out_a_guard(site: Site) -> Iterator[Plant]:
    if re.match(_GUARD, site.row):
        yield from _left_out(site)


def leave_out_a_step(site: Site) -> Iterator[Plant]:
    """A statement that acts. One that declares or returns would be missed by the compiler."""
    if (
        re.match(_GUARD, site.row)
        or re.match(_JUMP, site.row)
        or not re.match(r"\s*[\w@$*]", site.row)
    ):
        return
    for plant in _left_out(site):
        if not (_declares(site) or _is_a_block(plant) or _is_a_value(plant)):
            yield plant


def leave_out_an_entry(site: Site) -> Iterator[Plant]:
    """One that was added to a list that was there before."""
    edits = site.edits
    is_alone = not {site.line - 1, site.line + 1} & set(edits.added)
    if site.row.endswith(",") and is_alone and site.line not in edits.earlier:
        yield Plant(edits.new, site.line, (site.line,), ())


def leave_out_anything(site: Site) -> Iterator[Plant]:
    yield from _left_out(site)


def leave_out_a_clause_row(site: Site) -> Iterator[Plant]:
    """One row of a condition, a chain or a call that runs over several."""
    is_link = re.match(r"\s*(&&|\|\||and |or |AND |OR |\|> |\.\w+\(.+\)$)", site.row)
    is_inner = re.search(r"(&&|\|\|| and| or)$", site.row) and not re.match(_GUARD, site.row)
    is_option = re.fullmatch(r"\s*\w+=[^=\"'\[].*,", site.row)
    if (is_link or is_inner or is_option) and site.line not in site.edits.earlier:
        yield Plant(site.edits.new, site.line, (site.line,), ())


def any_sibling(site: Site) -> Iterator[Plant]:
    """The last resort. The words of a setting are not variables, so there it gives nonsense."""
    if site.edits.change.kind != "configuration":
        yield from map(site.reading, site.siblings.any_other(site.row))


def put_back(edits: Edits) -> Iterator[tuple[Plant, bool]]:
    """A statement that the change deleted, and whether nothing else took its place."""
    for line, gone, is_plain in edits.deletions():
        rest = set(gone)
        margin = len(indent_of(edits.old.rows[gone[0]]))
        for start in gone[:40]:
            lines = statement_at(edits.old, start, _MOST_PUT_BACK)
            rows = tuple(edits.old.rows[number] for number in lines)
            if lines and rest >= set(lines) and len(indent_of(rows[0])) == margin:
                rest -= set(lines)
                yield Plant(edits.new, line, (), rows), is_plain and start not in edits.old.imports


def _twisting(twist: Callable[[str], Iterator[str]]) -> Callable[[Site], Iterator[Plant]]:
    return lambda site: map(site.reading, twist(site.row))


def _sibling(
    find: Callable[[twists.Siblings, str], Iterator[str]],
) -> Callable[[Site], Iterator[Plant]]:
    return lambda site: map(site.reading, find(site.siblings, site.row))


class Operator(NamedTuple):
    name: str
    worth: float  # how often it gives a good plant, in the units of `ranking.WEIGHTS`
    plants: Callable[[Site], Iterator[Plant]]


PUT_BACK_WORTH = 3.5
OPERATORS = (
    Operator("undo", 5, undo),
    Operator("undo", 3.5, undo_a_part),
    Operator("guard", 5.5, leave_out_a_guard),
    Operator("clause", 4.5, _twisting(twists.dropped_clause)),
    Operator("clause", 4, leave_out_a_clause_row),
    Operator("step", 4.5, leave_out_a_step),
    Operator("clause", 2.5, _twisting(twists.dropped_call)),
    Operator("clause", 3, _twisting(twists.dropped_option)),
    Operator("sibling", 2, _sibling(twists.Siblings.opposite)),
    Operator("sibling", 1.5, _sibling(twists.Siblings.akin)),
    Operator("logic", 2.5, _twisting(twists.other_joiner)),
    Operator("value", 1.5, _twisting(twists.opposite_value)),
    Operator("step", 2, leave_out_an_entry),
    Operator("boundary", 1, _twisting(twists.moved_boundary)),
    Operator("sibling", 0.5, _sibling(twists.Siblings.used_alike)),
    # An inverted test is the first thing that a guesser tries, and a stranger often sees it.
    Operator("logic", 0, _twisting(twists.opposite_test)),
    Operator("number", -1, _twisting(twists.other_number)),
    Operator("step", -4, leave_out_anything),
    Operator("sibling", -12, any_sibling),
)


def _sort_of(token: Token) -> str:
    """Two tokens of one sort can stand in for each other. Empty for the rest."""
    if token.is_string:
        return "string"
    return next((sort for sort, form in _SORTS.items() if re.fullmatch(form, token.text)), "")


def _left_out(site: Site) -> Iterator[Plant]:
    edits = site.edits
    lines = statement_at(edits.new, site.line, _MOST_LEFT_OUT)
    if lines and set(lines) <= set(edits.added) and site.line not in edits.earlier:
        yield Plant(edits.new, site.line, tuple(lines), ())


def _declares(site: Site) -> bool:
    """Whether the row brings in a name that other rows of its definition use."""
    code = site.edits.new
    assignment = re.match(_ASSIGNMENT, site.row)
    if site.edits.change.kind != "behaviour":
        return False
    if assignment is None:
        return bool(re.fullmatch(r"[\w\s*<>\[\],:?.]*[\w*]\s[*\s]*[\w\[\].]+;?", site.row))
    if assignment[2] == "=" and re.fullmatch(r"[\w$@*]+(\.|->|\[).*", assignment[1]):
        return False
    is_known = set(names_in(assignment[1])) <= code.names_above(site.line)
    return assignment[2] == ":=" or len(assignment[1].split()) > 1 or not is_known


def _is_a_block(plant: Plant) -> bool:
    """A loop or a definition, as against one statement over several rows."""
    return len(plant.real) > 1 and not re.search(r"[(,\[=\\]$", plant.real_rows[0])


def _is_a_value(plant: Plant) -> bool:
    """An entry of a list, or an expression that gives a block its result."""
    code = plant.code
    at = code.numbers.index(plant.line)
    rows = [code.rows[line] for line in code.numbers[max(at - 10, 0) : at]]
    wants_semicolon = sum(row.endswith(";") for row in rows) > 1
    last = plant.real_rows[-1]
    is_entry = any(row.endswith(",") for row in (last, *rows[-1:]))
    return is_entry or (wants_semicolon and not last.endswith(";"))

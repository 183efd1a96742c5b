"""Which plant best defeats what a change is for. The place matters more than the operator."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from git_grip.analysis.changes import Material
from git_grip.analysis.roles import EXAMPLES, role_of
from git_grip.engines.builtin import breakage, looks
from git_grip.engines.builtin.edits import Edits
from git_grip.engines.builtin.fault import Fault
from git_grip.engines.plant.checks import Plant
from git_grip.engines.plant.copy import message_of
from git_grip.engines.plant.tokens import essence, names_in, stems_in, texts_of

WEIGHTS = {
    # Of the place
    "the row echoes the message": 3.0,  # the author said what the change is for
    "the definition echoes the message": 3.0,
    "the changed tests name it": 1.5,  # what is tested is what was meant
    "it decides something": 1.0,
    "it alters code that already ran": 1.0,  # new code has many rows, and few of them matter
    "its change is the riskiest": 1.0,
    "it only moved": -5.0,
    "it is an import or a declaration": -6.0,
    "it logs, or words a message": -5.0,
    "it is a comment in a string or a template": -12.0,
    "it is styling": -4.0,
    "it is routine": -3.0,  # such as passing an error on, which the file does all the time
    "it is a test, beside changed source": -14.0,
    "it is an example": -8.0,
    "it is prose, beside something else": -16.0,
    "it is a setting, beside changed source": -2.0,
    # Of the fault
    "the fault echoes the message": 4.0,
    "it undoes a fix": 1.5,
    "it undoes a change of logic": 1.5,  # such an undoing surely behaves otherwise
    "it may behave the same": -6.0,  # undoing a refactor is no fault
    "it would not compile": -9.0,
    "it undoes half of a rewrite": -5.0,  # the old row seldom fits the new rows around it
    "it may use a name that is out of scope": -3.0,
    "it leaves a name unused": -3.5,  # a stranger would notice, and some compilers refuse
    "there is much to type": -3.0,
    "it asks for exact wording": -3.0,
    "it asks for a string from memory": -3.0,
    "it alters what the change left alone": -2.5,
    "nothing hints at the gap": -2.5,  # in a page of new code, nobody misses one small step
    "it drops a mere precaution": -5.0,
    "it leaves out a whole block": -2.0,
    "a stranger could copy the mend": -3.0,  # from a row nearby
    "the message spells out the mend": -5.5,
    "it is a bare inversion": -4.0,  # which is the first thing that a guesser tries
    "it looks like a slip of the pen": -3.0,  # `self.width = height`, or a row written twice
}

_FILLER = stems_in(
    "the a an to of in on for and or not no is are be it its this that with when from by as at if "
    "fix add use make update change remove support feat chore allow now should also only new get "
    "set signed off co authored com github http https"
)
_FIX = r"(?i)\b(fix|bug|prevent|avoid|correct|handle|don.?t|do not|never|ensure|crash|wrong)"
_REFACTOR = (
    r"(?i)refactor|clean|simplif|renam|lint|clippy|\bstyle|\btyp(es|ing|o)\b|moderni|\bperf|optimi"
    r"|deprecat|replac|migrat|extract|\bmov(e|ing)|tidy|warning|instead|inline|speed|unused|unnec"
)
_LOGIC = set("! not == != === !== ~= < > <= >= && || and or AND OR ?? + - if".split())  # noqa: SIM905
_INVERTING = {"!", "not", "==", "!=", "===", "!==", "if", "unless"}
_LITERALS = {"true", "false", "null", "nil", "none"}
_NEARBY_ROWS = 9
_PAGE = 12  # added rows, past which nobody remembers each
_MOST_READ = 3000  # changed lines

_Signals = Iterator[tuple[str, float]]  # the name of a weight, and how far it applies


class Purpose:
    """What a change is for, as far as its message and its tests say."""

    def __init__(self, material: Material) -> None:
        self._kinds = {change.kind for change in material.plan.targets}
        self._top_risk = max((change.risk for change in material.plan.targets), default=0) or 1
        subject = message_of(material).partition("\n")[0]
        self._subject_words = set(names_in(subject))
        self._is_fix = bool(re.search(_FIX, subject))
        self._is_refactor = bool(re.search(_REFACTOR, subject))
        added, removed, kept, tested = _rows_by_fate(material)
        self._removed = {" ".join(essence(row)) for row in removed}
        self._added = {" ".join(essence(row)) for row in added}
        symbols = {change.symbol.rpartition(".")[2] for change in material.plan.targets}
        self._names = breakage.Names(added, removed, symbols)
        self._tested = set(names_in("\n".join(tested))) & self._names.added.keys()
        # A word that is all over the old code points at no row of the new.
        spread = Counter(stem for row in removed + kept for stem in stems_in(row))
        said = dict.fromkeys(stems_in(material.messages[:2000]), 0.4)
        said |= dict.fromkeys(stems_in(subject), 1.0)
        self._said = {
            stem: weight / (1 + math.log(1 + spread[stem]) / 2)
            for stem, weight in said.items()
            if stem not in _FILLER
        }

    def of_place(self, edits: Edits, line: int, row: str, is_gone: bool = False) -> float:
        return _weighed(self._place(edits, line, row, is_gone))

    def of_fault(self, plant: Plant, operator: str, edits: Edits) -> float:
        return _weighed(self._fault(plant, operator, edits))

    def most_for(self, operator: str) -> float:
        """The most that `of_fault` can give: the sum of its weights that are above zero."""
        undoing = WEIGHTS["it undoes a fix"] + WEIGHTS["it undoes a change of logic"]
        echo = WEIGHTS["the fault echoes the message"]
        return echo * bool(self._said) + undoing * (operator == "undo")

    def _place(self, edits: Edits, line: int, row: str, is_gone: bool) -> _Signals:
        change, code = edits.change, edits.new
        has_source, subject = "behaviour" in self._kinds, _subject(edits)
        is_prose, is_setting = change.kind == "prose", change.kind == "configuration"
        yield "the row echoes the message", self._echo(stems_in(row) - subject)
        yield "the definition echoes the message", self._echo(subject)
        yield "the changed tests name it", has_source and not self._tested.isdisjoint(names_in(row))
        yield "it decides something", looks.decides(row)
        yield "it alters code that already ran", len(edits.added) <= _PAGE or bool(change.removed)
        yield "its change is the riskiest", change.risk / self._top_risk
        yield "it only moved", " ".join(essence(row)) in (self._added if is_gone else self._removed)
        is_import = line in code.imports and not is_gone
        is_declaration = looks.declares(row) or looks.declares(looks.enclosing_call(code, line))
        yield "it is an import or a declaration", is_import or is_declaration
        yield "it logs, or words a message", looks.talks(row) and not is_prose
        yield "it is a comment in a string or a template", looks.is_a_comment(row) and not is_prose
        yield "it is styling", looks.is_styling(row, code)
        yield "it is routine", looks.is_routine(row, code)
        is_test = change.kind == "test" or "test" in stems_in(code.path)
        yield "it is a test, beside changed source", has_source and is_test
        yield "it is an example", role_of(code.path) == EXAMPLES
        yield "it is prose, beside something else", len(self._kinds) > 1 and is_prose
        yield "it is a setting, beside changed source", has_source and is_setting

    def _fault(self, plant: Plant, operator: str, edits: Edits) -> _Signals:
        fault = Fault(plant)
        lost, gained = fault.lost, fault.gained
        altered = stems_in(" ".join(lost)) ^ stems_in(" ".join(gained))
        echo = self._echo(altered - _subject(edits))
        yield "the fault echoes the message", echo
        is_undoing = operator in ("undo", "put back")
        if is_undoing:
            yield from self._undoing(plant, fault, edits)
        else:
            kept = set(texts_of(edits.earlier.get(plant.line, "")))
            yield "it alters what the change left alone", bool(kept) and kept.issuperset(lost)
            yield "it drops a mere precaution", fault.drops_a_precaution
        has_unused = breakage.leaves_a_name_unused(plant)
        if edits.change.kind != "configuration":
            is_refused = has_unused and plant.code.path.endswith(".go")
            breaks = is_refused or self._breaks(plant, fault, operator, is_undoing)
            yield "it would not compile", breaks
        yield "it leaves a name unused", has_unused
        yield "there is much to type", min(max(len(essence(" ".join(lost))) - 12, 0) / 16, 2)
        strings = [text for text in lost if text[-1] in "\"'`"]
        yield "it asks for exact wording", any(len(t) > 30 or t.count(" ") > 1 for t in strings)
        yield "it asks for a string from memory", bool(strings) and not echo
        yield "nothing hints at the gap", not (plant.planted or echo) and len(edits.added) > _PAGE
        yield "it leaves out a whole block", sum(bool(names_in(r)) for r in plant.real_rows) > 2
        written = set(names_in(" ".join(lost)))
        yield "the message spells out the mend", bool(written) and written <= self._subject_words
        nearby = _rows_near(plant)
        yield "a stranger could copy the mend", fault.share_copyable_from(nearby)
        is_twice = any(row.strip() in nearby for row in plant.planted[:1])
        yield "it looks like a slip of the pen", is_twice or (operator == "sibling" and fault.jars)

    def _undoing(self, plant: Plant, fault: Fault, edits: Edits) -> _Signals:
        altered = fault.lost + fault.gained
        alters_logic = any(t in _LOGIC or t.lower() in _LITERALS or t[0].isdigit() for t in altered)
        yield "it undoes a fix", self._is_fix and not self._is_refactor
        yield "it undoes a change of logic", alters_logic
        is_rewrite = not alters_logic and not self._is_fix and bool(fault.brought and fault.lost)
        is_refactor = self._is_refactor * (0.4 if self._is_fix else 1)
        # What the row used to spell out may only have been given a name on another.
        inlined = " ".join(essence(" ".join(fault.gained)))
        is_named = len(fault.gained) > 3 and any(f"= {inlined}" in row for row in self._added)
        is_same = fault.is_cosmetic or is_named
        yield "it may behave the same", max(is_refactor, is_same, is_rewrite / 3)
        yield "it is a bare inversion", bool(fault.real) and _INVERTING.issuperset(altered)
        if max(len(edits.added), len(edits.change.removed)) > 2:
            is_misfit = fault.real and (fault.real[-1] != fault.planted[-1] or fault.brought)
            yield "it undoes half of a rewrite", bool(is_misfit)
            strangers = breakage.strangers(plant, fault.brought)
            yield "it may use a name that is out of scope", bool(strangers)

    def _breaks(self, plant: Plant, fault: Fault, operator: str, is_undoing: bool) -> float:
        names = self._names
        if names.are_missed(plant) or breakage.drops_an_argument(plant):
            return 1
        if "!=" in fault.gained and plant.code.path.endswith(".lua"):
            return 1
        if not is_undoing and breakage.loses_a_narrowing(plant, fault.lost):
            return 0.6
        if is_undoing:
            returns = fault.real.lstrip().startswith("return ") and "," in fault.gained
            is_resized = "," in fault.lost + fault.gained and names.may_be_redefined(fault.real)
            return returns or is_resized or names.are_gone(plant, fault.brought)
        # Another function seldom takes the same arguments.
        return 0.5 * (operator == "sibling" and f"{''.join(fault.gained)}(" in fault.planted)

    def _echo(self, stems: set[str]) -> float:
        return min(sum(self._said.get(stem, 0) for stem in stems), 2) / 2


def _weighed(signals: _Signals) -> float:
    return sum(WEIGHTS[name] * strength for name, strength in signals)


def _rows_by_fate(material: Material) -> tuple[list[str], ...]:
    """Those added, removed and kept beside them, and those added to tests."""
    fates: dict[str, list[str]] = {"+": [], "-": [], " ": [], "test": []}
    files = {id(change.file): change for change in reversed(material.plan.targets)}
    for change in reversed(files.values()):
        for line in (line for hunk in change.file.hunks for line in hunk.lines):
            rows = fates["test" if change.kind == "test" and line.sign == "+" else line.sign]
            if len(rows) < _MOST_READ:
                rows.append(line.text[:200])
    return tuple(fates.values())


def _rows_near(plant: Plant) -> list[str]:
    numbers = plant.code.numbers
    at = bisect_left(numbers, plant.line)
    near = numbers[max(at - _NEARBY_ROWS, 0) : at + len(plant.real) + _NEARBY_ROWS]
    return [plant.code.rows[line].strip()[:200] for line in near if line not in plant.real]


def _subject(edits: Edits) -> set[str]:
    """Words that lead to this definition, and so to no one row of it."""
    return stems_in(f"{edits.change.symbol} {edits.new.path.rpartition('/')[2]}")

"""Which plant best defeats what a change is for. The place matters more than the operator."""

import math
import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from git_grip.engines.base import Material
from git_grip.engines.builtin.edits import Edits
from git_grip.engines.plant.checks import Plant
from git_grip.engines.plant.codefile import CodeFile
from git_grip.engines.plant.copy import message_of
from git_grip.engines.plant.tokens import (
    differences,
    essence,
    names_in,
    stems_in,
    texts_of,
    tokens_of,
)

WEIGHTS = {
    # Of the place
    "the row echoes the message": 2.5,  # the author said what the change is for
    "the definition echoes the message": 2.0,
    "the changed tests name it": 1.5,  # what is tested is what was meant
    "it decides something": 1.0,
    "it alters code that already ran": 1.0,  # new code has many rows, and few of them matter
    "its change is the riskiest": 1.0,
    "it only moved": -5.0,
    "it is an import or a declaration": -6.0,
    "it logs, or words a message": -5.0,
    "it is a comment within a string or a template": -12.0,
    "it is styling": -4.0,
    "it is routine": -3.0,  # such as passing an error on, which the file does all the time
    "it is a test, beside changed source": -14.0,
    "it is prose, beside something else": -16.0,
    "it is a setting, beside changed source": -2.0,
    # Of the fault
    "the fault echoes the message": 3.0,
    "it undoes a fix": 1.5,
    "it undoes a change of logic": 1.5,  # such an undoing surely behaves otherwise
    "it may behave the same": -6.0,  # undoing a refactor is no fault
    "it would not compile": -9.0,
    "it undoes half of a rewrite": -5.0,  # the old row seldom fits the new rows around it
    "it may use a name that is out of scope": -3.0,
    "it leaves a name unused": -2.5,  # a stranger would notice, and some compilers refuse
    "there is much to type": -3.0,
    "it asks for exact wording": -3.0,
    "it asks for a string from memory": -2.0,
    "it alters what the change left alone": -2.5,
    "nothing hints at the gap": -2.5,  # in a page of new code, nobody misses one small step
    "it leaves out a whole block": -2.0,
    "a stranger could copy the mend": -3.0,  # from a row nearby
    "the message spells out the mend": -3.0,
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
_DECISION = r"\b(if|elif|elsif|unless|while|when|where|filter|WHERE|AND)\b|[<>!=]=|&&|\|\| "
_LOGGING = (
    r"(?i)\b(s?log(ger|ging)?|console|warnings|debug|trace)\b[.:!(]|^\s*(echo|puts|warn)\b"
    r"|\b[ef]?print(f|ln)?\b|\blog[A-Z_]\w*\("
)
_SENTENCE = r"(?:[^\W\d_]{2,}[,.:]? ){3}[^\W\d_]{2}"
_IMPORT = r"\s*(import|from \S+ import|use|using|require|package|#\s*include|alias)\b|.*\brequire\("
_DECLARATION = (
    r"\s*(export |pub(\(\w+\))? |public |private |protected |static |async |abstract |final )*"
    r"(def|defp|fn|func|function|class|interface|type|struct|enum|impl|module|@spec|@type)\b"
    r"|\s*(public|private|protected|static) [^=]*$|\s*\w+\??: [\w<>\[\]|,.' ]+;$"
    r"|\s*(extend|include|attr_\w+) [:A-Z]|\w+[\w\s*]*[\s*]\w+\(.*\);$"
    r"|\s*(@(Override|Suppress|Nullable)|#\[(derive|allow))"
)
_COMMENT = r"\s*(// |# |<%#|\{#|\{\{!|<!--|/\* )"
_STYLING = r"\b(class(Name)?|style)=|\d(px|rem|em)\b"
_ROUTINE = r"\berr != nil|return .*\berr\b|[=!]= NULL\)|\bdefer .*Close\(|\bsuper\b"
_LOGIC = set("! not == != === !== ~= < > <= >= && || and or AND OR ?? + - if".split())  # noqa: SIM905
_INVERTING = {"!", "not", "==", "!=", "===", "!==", "if", "unless"}
_IDLE_FALLBACKS = {"|| false", "|| true", "|| null", "?? null", "?? false", "or None", "|| nil"}
_MODIFIERS = {*"(){};,", *"const let var final static mut readonly public private pub".split()}  # noqa: SIM905
_LITERALS = {"true", "false", "null", "nil", "none"}
_NEARBY_ROWS = 9
_MOST_READ = 3000  # changed lines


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
        self._added_names = Counter(names_in("\n".join(added)))
        self._removed_names = Counter(names_in("\n".join(removed)))
        symbols = {change.symbol.rpartition(".")[2] for change in material.plan.targets}
        self._redefined = {*_defined(removed), *symbols}
        self._undeclared = {*_defined(removed), *_bound("\n".join(removed))}
        self._tested = set(names_in("\n".join(tested))) & self._added_names.keys()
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

    def _place(
        self, edits: Edits, line: int, row: str, is_gone: bool
    ) -> Iterator[tuple[str, float]]:
        change, code = edits.change, edits.new
        has_source, subject = "behaviour" in self._kinds, _subject(edits)
        yield "the row echoes the message", self._echo(stems_in(row) - subject)
        yield "the definition echoes the message", self._echo(subject)
        yield "the changed tests name it", has_source and not self._tested.isdisjoint(names_in(row))
        yield "it decides something", bool(re.search(_DECISION, row))
        is_whole = len(edits.added) > 12 and not change.removed
        yield "it alters code that already ran", not is_whole
        yield "its change is the riskiest", change.risk / self._top_risk
        yield "it only moved", " ".join(essence(row)) in (self._added if is_gone else self._removed)
        is_import = (line in code.imports and not is_gone) or re.match(_IMPORT, row)
        is_declaration = re.match(_DECLARATION, row) or _is_in_a_signature(code, line)
        yield "it is an import or a declaration", bool(is_import or is_declaration)
        yield "it logs, or words a message", _is_talk(row) and change.kind != "prose"
        is_comment = change.kind != "prose" and bool(re.match(_COMMENT, row))
        yield "it is a comment within a string or a template", is_comment
        is_sheet = code.path.endswith((".css", ".scss", ".less"))
        yield "it is styling", is_sheet or bool(re.search(_STYLING, row))
        yield "it is routine", code.repeats[row.strip()] > 3 or bool(re.search(_ROUTINE, row))
        is_test = change.kind == "test" or "test" in stems_in(code.path)
        yield "it is a test, beside changed source", has_source and is_test
        yield "it is prose, beside something else", len(self._kinds) > 1 and change.kind == "prose"
        yield (
            "it is a setting, beside changed source",
            has_source and change.kind == "configuration",
        )

    def _fault(self, plant: Plant, operator: str, edits: Edits) -> Iterator[tuple[str, float]]:
        real, planted = "\n".join(plant.real_rows), "\n".join(plant.planted)
        lost, gained = _exchanged(real, planted)
        uses = plant.code.uses
        altered = stems_in(" ".join(lost)) ^ stems_in(" ".join(gained))
        echo = self._echo(altered - _subject(edits))
        yield "the fault echoes the message", echo
        brought = {text for text in gained if text.isidentifier()} & set(names_in(planted))
        brought -= set(names_in(real))
        breaks = any(uses[name] > 1 for name in _bound(real) - _bound(planted))
        if operator in ("undo", "put back"):
            alters_logic = any(map(_is_logic, lost + gained))
            yield "it undoes a fix", self._is_fix and not self._is_refactor
            yield "it undoes a change of logic", alters_logic
            is_rewrite = not alters_logic and not self._is_fix and bool(brought and lost)
            is_refactor = self._is_refactor * (0.4 if self._is_fix else 1)
            is_cosmetic = _is_cosmetic(real, planted, lost, gained)
            yield "it may behave the same", max(is_refactor, is_cosmetic, is_rewrite / 3)
            yield "it is a bare inversion", bool(real) and _INVERTING.issuperset(lost + gained)
            is_alone = max(len(edits.added), len(edits.change.removed)) <= 2
            is_misfit = bool(real) and (real[-1] != planted[-1] or bool(brought))
            yield "it undoes half of a rewrite", is_misfit and not is_alone
            unknown = {name for name in brought if not uses[name]}
            breaks |= any(n in self._undeclared or self._removed_names[n] > 3 for n in unknown)
            breaks |= not real and bool(_bound(planted))
            variables = set(re.findall(r"(?<![\w.>:@])[a-z]\w*\b(?![(=:]| =)", planted)) & brought
            strangers = variables - plant.code.names_above(plant.line)
            yield "it may use a name that is out of scope", bool(strangers) and not is_alone
            calls = re.findall(r"(\w+)\(", real)
            breaks |= "," in lost + gained and not self._redefined.isdisjoint(calls)
        else:
            yield "it may behave the same", " ".join(lost) in _IDLE_FALLBACKS
        yield "it would not compile", breaks and edits.change.kind != "configuration"
        fewer = Counter(names_in(real)) - Counter(names_in(planted))
        orphans = (name for name, number in fewer.items() if uses[name] - number == 1)
        yield "it leaves a name unused", any(_is_declared(name, plant) for name in orphans)
        yield "there is much to type", min(max(len(essence(" ".join(lost))) - 12, 0) / 16, 2)
        yield "it asks for exact wording", any(_is_wording(text) for text in lost)
        yield "it asks for a string from memory", any(t[-1] in "\"'" for t in lost) and not echo
        kept = set(texts_of(edits.earlier.get(plant.line, ""))) if plant.real else set()
        yield "it alters what the change left alone", bool(kept) and kept >= set(lost or real)
        yield "nothing hints at the gap", not planted and not echo and len(edits.added) > 12
        steps = [row for row in plant.real_rows if names_in(row)]
        yield "it leaves out a whole block", len(steps) > 2
        written = set(names_in(" ".join(lost)))
        yield "the message spells out the mend", bool(written) and written <= self._subject_words
        nearby = _rows_near(plant)
        yield "a stranger could copy the mend", _copyable(real, planted, nearby)
        is_twice = any(row.strip() in nearby for row in plant.planted[:1])
        is_mismatch = operator == "sibling" and _is_mismatch(planted, lost, gained)
        yield "it looks like a slip of the pen", is_twice or is_mismatch

    def _echo(self, stems: set[str]) -> float:
        return min(sum(self._said.get(stem, 0) for stem in stems), 2) / 2


def _weighed(signals: Iterator[tuple[str, float]]) -> float:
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


def _defined(rows: list[str]) -> Iterator[str]:
    """The names of the functions whose first rows these are."""
    for row in rows:
        is_header = re.match(_DECLARATION, row) or re.match(r"\w[\w\s*]+\(", row)
        if is_header and (name := re.search(r"(?<!\bfunc)\b(\w+)\(", row)):
            yield name[1]


def _exchanged(real: str, planted: str) -> tuple[list[str], list[str]]:
    """The tokens that the plant takes away, and those that it brings."""
    before, after = texts_of(real), texts_of(planted)
    stretches = differences(before, after)
    lost = [before[at] for own, _ in stretches for at in own]
    return lost, [after[at] for _, other in stretches for at in other]


def _rows_near(plant: Plant) -> list[str]:
    numbers = plant.code.numbers
    at = bisect_left(numbers, plant.line)
    near = numbers[max(at - _NEARBY_ROWS, 0) : at + len(plant.real) + _NEARBY_ROWS]
    return [plant.code.rows[line].strip()[:200] for line in near if line not in plant.real]


def _copyable(real: str, planted: str, nearby: list[str]) -> float:
    """How much of what the mend writes stands in one other row, as pairs of tokens."""
    wanted = set(pairwise(texts_of(real))) - set(pairwise(texts_of(planted)))
    shared = max((len(wanted.intersection(pairwise(texts_of(row)))) for row in nearby), default=0)
    return (shared / len(wanted)) ** 2 if wanted else 0


def _is_mismatch(planted: str, lost: list[str], gained: list[str]) -> bool:
    """Whether the rest of the row still says the word that was swapped."""
    return not stems_in(planted).isdisjoint(stems_in(" ".join(lost)) - stems_in(" ".join(gained)))


def _is_in_a_signature(code: CodeFile, line: int) -> bool:
    for start in range(line - 1, line - 12, -1):
        if re.match(_DECLARATION, code.rows.get(start, "")):
            header = "".join(code.rows.get(above, "") for above in range(start, line))
            return header.count("(") > header.count(")") and "{" not in header
    return False


def _subject(edits: Edits) -> set[str]:
    """Words that lead to this definition, and so to no one row of it."""
    return stems_in(f"{edits.change.symbol} {edits.new.path.rpartition('/')[2]}")


def _is_cosmetic(real: str, planted: str, lost: list[str], gained: list[str]) -> bool:
    """Only a declared type, a cast, a modifier, brackets, or the way to write a null check."""
    if ("?." in lost and "&&" in gained) or (lost[:1] == ["as"] and not gained):
        return True
    values = [re.search(r"(\w+)(?::[^=(]*)? =(.*)", text) for text in (real, planted)]
    if values[0] and values[1] and values[0].groups() == values[1].groups():
        return True
    return all(text in _MODIFIERS for text in lost + gained)


def _is_logic(text: str) -> bool:
    return text in _LOGIC or text.lower() in _LITERALS or text[0].isdigit()


def _is_talk(row: str) -> bool:
    bare = "".join(token.text + " " for token in tokens_of(row) if not token.is_string)
    if re.search(_DECISION, bare) and not re.search(_SENTENCE, bare):
        return False
    return bool(re.search(_LOGGING, row) or re.search(_SENTENCE, row))


def _is_wording(text: str) -> bool:
    return text[-1] in "\"'`" and (len(text) > 30 or text.count(" ") > 1)


def _bound(text: str) -> set[str]:
    """The names that the rows declare."""
    patterns = r"([\w, ]+):=", r"\b(?:const|let|var|val|local)\b([^=:]+)", r"\(([\w, \[\]]+)\) =>"
    return {name for p in patterns for names in re.findall(p, text) for name in names_in(names)}


def _is_declared(name: str, plant: Plant) -> bool:
    """Whether the one other row with this name declares it."""
    pattern = rf"\b{name}\b[^=(]*:?=(?!=)|(import|use) .*\b{name}\b|\"([\w./-]*/)?{name}\"$"
    rows = (row for line, row in plant.code.rows.items() if name in row and line not in plant.real)
    return any(re.search(pattern, row) for row in rows)

"""Splitting a diff into changes, and saying of each whether it needs a question."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice, takewhile

from git_grip.analysis.changes import Change, Kind
from git_grip.analysis.chores import texts
from git_grip.analysis.chores.bumps import label_bumps
from git_grip.analysis.compare.edits import COMMENT, FORMATTING, REAL, TYPO, Label, edits_between
from git_grip.analysis.compare.forms import Reader
from git_grip.analysis.compare.hazards import hazards, terms_respelt
from git_grip.analysis.compare.lines import label_by_line
from git_grip.analysis.document import read_document
from git_grip.analysis.labels import FilePair, blocks_of, label_lines
from git_grip.analysis.paths import is_lock, kind_of, reading_order
from git_grip.analysis.proofs.prove import prove
from git_grip.analysis.risk import weigh
from git_grip.analysis.whole_files import (
    GENERATED,
    LOCK,
    UNKNOWN,
    has_generator_header,
    judge_files,
)
from git_grip.diff import Diff, FileDiff, Line, Sources, is_notebook
from git_grip.masking import mask

_WORK_BUDGET = 150_000  # for one diff, in forms built; a file past it is one real change
_MOST_PARSED = 100  # files, however small, of a diff that is owed a quiz whatever they hold
_MOST_EDITS = 8_000
_BYTES_PER_FORM = 25  # parsing this many takes about as long as building one form
_NEW_SOURCE = Label(None, "a package comes from a new address, or has new contents")
_REASONS = {
    "behaviour": "it can change what the code does",
    "configuration": "it changes a setting",
    "test": "it changes a test",
    "prose": "it changes what the text says",
}


def classify(diff: Diff, sources: Sources) -> tuple[Change, ...]:
    """Every file's changes, in the diff's order."""
    wholes = judge_files(diff.files, sources)
    opened = [file for file, whole in zip(diff.files, wholes, strict=True) if whole is None]
    # With a file unread, a quiz is owed whatever the others turn out to be.
    labels, comparisons = _read(opened, sources, may_be_trivial=UNKNOWN not in wholes)
    relocations = prove(diff, list(comparisons.values()), sources)
    for key, comparison in comparisons.items():
        texts.excuse_translated_literals(comparison)
        labels[key] = _with_hazards(comparison.file, label_lines(comparison), sources)
    for key, bumps in label_bumps(opened, sources).items():
        labels[key] |= {line: bump for line, bump in bumps.items() if not labels[key][line].excuse}
    changes = []
    for file, whole in zip(diff.files, wholes, strict=True):
        if whole:
            changes.append(_whole(file, whole))
        else:
            of_lines = list(_grouped(file, labels[id(file)], comparisons.get(id(file))))
            changes += _with_file_change(file, of_lines, relocations.get(file.path))
    return tuple(map(_masked, weigh(_with_reverts(changes, sources), sources)))


def _masked(change: Change) -> Change:
    """A key or a heading can itself be a secret, and a reason may quote one."""
    if not change.symbol and "`" not in change.reason:
        return change
    return change._replace(reason=mask(change.reason), symbol=mask(change.symbol))


def _read(
    files: list[FileDiff], sources: Sources, *, may_be_trivial: bool
) -> tuple[dict[int, dict[Line, Label]], dict[int, FilePair]]:
    """For each file, by its identity, the labels of its lines or else a comparison of its trees."""
    labels = {}
    comparisons: dict[int, FilePair] = {}
    budget = _WORK_BUDGET if may_be_trivial else _WORK_BUDGET // 8
    for file in sorted(files, key=lambda file: -reading_order(file.path)):
        if (known := _by_purpose(file, sources)) is not None:
            labels[id(file)] = known
        elif budget <= 0 or (not may_be_trivial and len(comparisons) == _MOST_PARSED):
            labels[id(file)] = dict.fromkeys(file.changed_lines(), REAL)
        else:
            old, new = sources.blob(file.old_blob), sources.blob(file.new_blob)
            comparison, cost = _compare(file, old, new, may_be_trivial=may_be_trivial)
            budget -= cost
            if comparison:
                comparisons[id(file)] = comparison
            else:
                labels[id(file)] = _with_hazards(file, label_by_line(file, old and new), sources)
    return labels, comparisons


def _by_purpose(file: FileDiff, sources: Sources) -> dict[Line, Label] | None:
    """The labels of a lock file, a generated file, a changelog or a translation."""
    if not file.hunks:
        return {}
    if is_lock(file):
        from git_grip.analysis.chores.locks import moved_sources

        moved = {line for hunk in moved_sources(file, sources) for line in hunk.lines}
        return {line: _NEW_SOURCE if line in moved else LOCK for line in file.changed_lines()}
    sides = (file.old_blob, file.new_blob or file.old_blob)
    if all(blob and has_generator_header(sources.blob(blob)) for blob in sides):
        return dict.fromkeys(file.changed_lines(), GENERATED)
    chore = texts.chore_of(file)
    is_script = chore and any(sources.blob(blob).startswith(b"#!") for blob in sides)
    return texts.label_text(file, chore) if chore and not is_script else None


def _with_hazards(file: FileDiff, labels: dict[Line, Label], sources: Sources) -> dict[Line, Label]:
    excused = {line for line, label in labels.items() if label in (FORMATTING, COMMENT, TYPO)}
    if not excused:
        return labels
    found = hazards(file, sources.blob(file.old_blob), sources.blob(file.new_blob))
    found |= terms_respelt(file, [line for line in labels if labels[line] == TYPO], sources)
    return labels | {line: label for line, label in found.items() if line in excused}


def _with_reverts(changes: list[Change], sources: Sources) -> list[Change]:
    """Nothing is asked about a file in which the change exactly undoes a published commit."""
    spans: dict[tuple[str, str], dict[int, FileDiff]] = defaultdict(dict)
    for file in (change.file for change in changes):
        spans[file.old_revision, file.new_revision][id(file)] = file
    asked = {id(change.file) for change in changes if change.quizzed}
    reasons = {}
    for files in (files for files in spans.values() if not asked.isdisjoint(files)):
        undone = sources.reverted(list(files.values()))
        for key, file in files.items():
            if file.path in undone and file.old_path in undone:
                reasons[key] = f"a revert, exactly undoing {undone[file.path][:10]}"
    return [
        change._replace(kind="chore", quizzed=False, reason=reasons[id(change.file)], risks=())
        if id(change.file) in reasons
        else change
        for change in changes
    ]


def _whole(file: FileDiff, label: Label) -> Change:
    assert label.excuse is not None
    if label.asked:
        return Change(file, label.excuse, True, label.reason, (1, 1))
    return _change(file, label.excuse, False, label.reason, list(file.changed_lines()))


def _real_kind(file: FileDiff) -> Kind:
    if is_lock(file):
        return "configuration"
    kinds = (kind_of(file.path), kind_of(file.old_path))
    return next((kind for kind in kinds if kind in _REASONS), "behaviour")


def _compare(
    file: FileDiff, old_source: bytes, new_source: bytes, *, may_be_trivial: bool
) -> tuple[FilePair | None, int]:
    """The comparison, if both sides can be parsed within the limits, and the work that it took."""
    old = read_document(file.old_path, old_source)
    new = read_document(file.path, new_source, like=old)
    cost = (len(old_source) + len(new_source)) // _BYTES_PER_FORM
    if old is None or new is None or old.language != new.language:
        return None, cost
    before, after = Reader(old), Reader(new)
    edits = list(islice(edits_between(before.root(), after.root()), _MOST_EDITS))
    cost += before.built + after.built
    if len(edits) == _MOST_EDITS:
        return None, cost
    # What may yet be trivial gets more room, so that a wide reformat or rename can be shown.
    if may_be_trivial and all(edit.form.is_import or edit.form.kind == "name" for edit in edits):
        cost //= 2 if edits else 10
    return FilePair(file, old, new, edits), cost


def _with_file_change(file: FileDiff, changes: list[Change], moved: Label | None) -> list[Change]:
    """Add what happened to the file itself, which no line shows."""
    if moved:
        kind = moved.excuse or _real_kind(file)
        quizzed = moved.asked or not moved.excuse
        return [Change(file, kind, quizzed, moved.reason, (1, 1)), *changes]
    if changes:
        return changes
    reason = "only its mode changes" if file.status == "modified" else "an empty file"
    if file.status == "modified" and is_notebook(file.path):
        reason = "its cells' source does not change"
    return [Change(file, "metadata", False, reason, (1, 1))]


def _grouped(
    file: FileDiff, labels: dict[Line, Label], comparison: FilePair | None
) -> Iterator[Change]:
    """A change for each symbol's real lines, and one for each kind of trivial line."""
    real_kind = _real_kind(file)
    groups: dict[tuple[Label, str], list[Line]] = defaultdict(list)
    reasons: dict[str, str] = {}
    enclosing = _enclosing(comparison) if comparison else {}
    for block in blocks_of(file):
        symbols = _symbols(block, enclosing, as_one=real_kind in ("configuration", "prose"))
        for line, symbol in zip(block, symbols, strict=True):
            label = labels[line]
            if label.excuse:
                groups[label, ""].append(line)
            else:
                groups[REAL, symbol].append(line)
                reasons[symbol] = reasons.get(symbol) or label.reason
    for (label, symbol), lines in groups.items():
        if label.excuse:
            yield _change(file, label.excuse, label.asked, label.reason, lines)
        else:
            yield _change(file, real_kind, True, reasons[symbol], lines, symbol)


def _enclosing(comparison: FilePair) -> dict[Line, str]:
    lines = list(comparison.file.changed_lines())
    old = comparison.old.symbols(line.old for line in lines if line.sign == "-")
    new = comparison.new.symbols(line.new for line in lines if line.sign == "+")
    return {line: old[line.old] if line.sign == "-" else new[line.new] for line in lines}


def _symbols(block: list[Line], symbols: dict[Line, str], as_one: bool) -> list[str]:
    """Each line's symbol. A blank line goes with the line before it."""
    if not symbols:
        return [""] * len(block)
    written = [symbols[line] for line in block if line.raw.strip()]
    if as_one and written:
        levels = zip(*(symbol.split(".") for symbol in set(written)), strict=False)
        shared = takewhile(lambda names: len(set(names)) == 1, levels)
        return [".".join(names[0] for names in shared)] * len(block)
    current = written[0] if written else symbols[block[0]]
    return [current := symbols[line] if line.raw.strip() else current for line in block]


def _change(
    file: FileDiff, kind: Kind, quizzed: bool, reason: str, lines: list[Line], symbol: str = ""
) -> Change:
    added = tuple(line.new for line in lines if line.sign == "+")
    removed = tuple(line.old for line in lines if line.sign == "-")
    numbers = added or [max(line.new, 1) for line in lines] or [1]
    reason = reason or _REASONS[kind]
    size = sum(len(line.raw) + 2 for line in lines)
    span = min(numbers), max(numbers)
    return Change(file, kind, quizzed, reason, span, added, removed, symbol, size=size)

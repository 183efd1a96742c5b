"""What each changed line of a file is: real, or trivial and of which kind."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import groupby

from git_grip.analysis.compare.edits import COMMENT, FORMATTING, REAL, FormEdit, Label
from git_grip.analysis.compare.forms import Form
from git_grip.analysis.document import Document, lines_of
from git_grip.diff import FileDiff, Line


class FilePair:
    """A file with both sides parsed. A side that does not exist is an empty document."""

    def __init__(self, file: FileDiff, old: Document, new: Document, edits: list[FormEdit]) -> None:
        self.file = file
        self.old = old
        self.new = new
        self.edits = edits
        self.moved: list[FormEdit] = []  # definitions that left or arrived whole


def blocks_of(file: FileDiff) -> Iterator[list[Line]]:
    """Each unbroken run of changed lines."""
    for hunk in file.hunks:
        for is_context, lines in groupby(hunk.lines, lambda line: line.sign == " "):
            if not is_context:
                yield list(lines)


def label_lines(comparison: FilePair) -> dict[Line, Label]:
    changed = list(comparison.file.changed_lines())
    sides = (
        _Side(comparison.old, {line.old: line for line in changed if line.sign == "-"}),
        _Side(comparison.new, {line.new: line for line in changed if line.sign == "+"}),
    )
    labels = dict.fromkeys(changed, REAL if comparison.new.form["unsure"] else FORMATTING)
    comments = [side.comments() for side in sides]
    if sorted(comments[0].values()) != sorted(comments[1].values()):
        labels.update(dict.fromkeys([*comments[0], *comments[1]], COMMENT))
    # The most serious label is put on last, so it wins a line that has several edits.
    edits = sorted(comparison.edits, key=lambda edit: _seriousness(edit.label))
    for edit in (*comparison.moved, *edits):
        lines = sides[0].under(edit.old) + sides[1].under(edit.new)
        if not lines and (edit.label.asked or not edit.label.excuse):
            lines = sides[bool(edit.new)].nearest(edit.form) or changed
        for side, form, parent in zip(sides, (edit.old, edit.new), edit.parents, strict=True):
            if form is None and len(parent.lines) == 1 and parent.kind != "file":
                lines = lines + side.under(parent)  # the line that gained or lost the form
        labels.update(dict.fromkeys(lines, edit.label))
    for block in blocks_of(comparison.file):
        _spread(block, labels)
    return labels


class _Side:
    def __init__(self, document: Document, changed: dict[int, Line]) -> None:
        self._document = document
        self._changed = changed
        self._numbers = sorted(changed)

    def under(self, form: Form | None) -> list[Line]:
        """Inside a moved definition, the old form of an edit may be in another file."""
        return self.within(form.lines) if form and form.reader.document is self._document else []

    def within(self, span: range) -> list[Line]:
        first, last = bisect_left(self._numbers, span.start), bisect_left(self._numbers, span.stop)
        return [self._changed[number] for number in self._numbers[first:last]]

    def nearest(self, form: Form) -> list[Line]:
        """For an edit on lines that git shows as unchanged, such as code now in a comment."""
        place = bisect_left(self._numbers, form.lines.start)
        return [self._changed[number] for number in self._numbers[max(place - 1, 0) : place + 1]]

    def comments(self) -> dict[Line, bytes]:
        """The changed lines that hold a comment, each with that part's letters."""
        found = {}
        for node in self._document.form["comment"]:
            span = lines_of(node)
            if lines := self.within(span):
                parts = dict(zip(span, (node.text or b"").split(b"\n"), strict=False))
                for line in lines:
                    part = parts[line.old if line.sign == "-" else line.new]
                    found[line] = b"".join(part.replace(b"'", b'"').split())
        return found


def _seriousness(label: Label) -> tuple[bool, ...]:
    return not label.excuse, label.asked, label != FORMATTING, bool(label.reason)


def _spread(block: list[Line], labels: dict[Line, Label]) -> None:
    """Keep a changed line with its other side, and a blank line with its neighbours."""
    removed = [line for line in block if line.sign == "-"]
    added = [line for line in block if line.sign == "+"]
    if len(removed) == len(added):
        for pair in zip(removed, added, strict=True):
            label = max((labels[line] for line in pair), key=_seriousness)
            labels.update(dict.fromkeys(pair, label))
    written = [line for line in block if line.raw.strip()]
    loose = [line for line in written if labels[line] in (FORMATTING, COMMENT)]
    if 2 * len(loose) <= sum(not labels[line].excuse for line in written):
        labels.update(dict.fromkeys(loose, REAL))  # they are part of a rewrite
    current = next((labels[line] for line in written), FORMATTING)
    for line in block:
        if line.raw.strip():
            current = labels[line]
        elif labels[line] == FORMATTING:
            labels[line] = current

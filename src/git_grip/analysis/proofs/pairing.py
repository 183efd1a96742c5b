"""Pairing definitions that left one place with those that arrived in another."""

from collections import defaultdict
from typing import NamedTuple

from git_grip.analysis.compare.edits import FormEdit
from git_grip.analysis.compare.forms import Form
from git_grip.analysis.labels import FilePair

_MOST_MOVES = 300


class CodeMove(NamedTuple):
    source: FilePair
    target: FilePair
    out: FormEdit
    into: FormEdit

    @property
    def old(self) -> Form:
        return self.out.form

    @property
    def new(self) -> Form:
        return self.into.form

    @property
    def name(self) -> str:
        return self.old.name

    @property
    def is_across(self) -> bool:
        return self.source is not self.target


def possible_moves(comparisons: list[FilePair]) -> list[CodeMove]:
    left: dict[tuple[str, str], list[tuple[FilePair, FormEdit]]] = defaultdict(list)
    arrived: dict[tuple[str, str], list[tuple[FilePair, FormEdit]]] = defaultdict(list)
    for comparison in comparisons:
        for edit in comparison.edits:
            if not (edit.old and edit.new) and edit.form.name:
                key = comparison.new.language.queries[0], edit.form.name
                (left if edit.old else arrived)[key].append((comparison, edit))
    moves = []
    for key in (key for key in left if key in arrived):
        for source, out in left[key][:_MOST_MOVES]:
            options = arrived[key]
            if len(left[key]) > 1 or len(options) > 1:
                options = [o for o in options[:_MOST_MOVES] if o[1].form.digest == out.form.digest]
            if options:
                target, into = options[0]
                arrived[key].remove(options[0])
                moves.append(CodeMove(source, target, out, into))
    return moves[:_MOST_MOVES]

"""A change as the operators see it: which rows are new, which replace which, and what went."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby

from git_grip.analysis.changes import Change
from git_grip.diff import Line, Sources
from git_grip.engines.plant.codefile import CodeFile, read_code
from git_grip.engines.plant.tokens import depth_change, indent_of, likeness, texts_of

_ALIKE = 0.55  # the share of tokens that an edited row keeps
_MOST_PAIRED = 40  # rows on a side of one run; more is a rewrite
_CLOSERS = r"(end|fi|done|esac|[})\]]+)[;,)]*"
_CONTINUES = r"(else|elif|elsif|elseif|except|catch|finally|rescue|ensure|and|or)\b|[.?:|&+{]"
_IS_CONTINUED = r".*([(=\\|&+.]|\band|\bor| \?)"


class Edits:
    def __init__(self, change: Change, sources: Sources) -> None:
        self.change = change
        self._sources = sources
        self.new = read_code(change.file.path, sources.blob(change.file.new_blob))
        self.added = [line for line in change.added if line in self.new.rows]

    @cached_property
    def old(self) -> CodeFile:
        file = self.change.file
        return read_code(file.old_path, self._sources.blob(file.old_blob))

    @cached_property
    def earlier(self) -> dict[int, str]:
        """For each edited line, what it said before."""
        pairs: dict[int, str] = {}
        for removed, added in self._runs:
            old = {line.old: self.old.rows[line.old] for line in removed[:_MOST_PAIRED]}
            scores = [
                (likeness(texts_of(row), texts_of(self.new.rows[line.new])), line.new, number)
                for number, row in old.items()
                for line in added[:_MOST_PAIRED]
                if set(texts_of(row)) & set(texts_of(self.new.rows[line.new]))
            ]
            # A lone row that replaces a lone row is its successor, however little is left of it.
            least = 0.2 if len(removed) == len(added) == 1 else _ALIKE
            for score, line, number in sorted(scores, key=lambda entry: -entry[0]):
                if score >= least and line not in pairs and number in old:
                    pairs[line] = old.pop(number)
        return pairs

    def deletions(self) -> Iterator[tuple[int, list[int], bool]]:
        """Each run of old lines: where it stood, and whether nothing took its place."""
        own, paired = set(self.change.removed), set(self.earlier.values())
        for removed, added in self._runs:
            gone = [r.old for r in removed if r.old in own and self.old.rows[r.old] not in paired]
            if gone:
                yield removed[0].new, gone, not added

    @cached_property
    def _runs(self) -> list[tuple[list[Line], list[Line]]]:
        """The rows removed and added by each unbroken edit that removes some of this change's."""
        own, runs = set(self.change.removed), []
        for hunk in self.change.file.hunks if own else ():
            for _, group in groupby(hunk.lines, key=lambda line: line.sign == " "):
                lines = list(group)
                if any(line.sign == "-" and line.old in own for line in lines):
                    removed = [r for r in lines if r.sign == "-" and r.old in self.old.rows]
                    added = [r for r in lines if r.sign == "+" and r.new in self.new.rows]
                    runs.append((removed, added))
        return runs


def statement_at(code: CodeFile, line: int, most: int) -> list[int]:
    """The lines of the statement that starts here; none if it is longer, or part of another.

    Layout tells this in every language, and the parser then checks what is made of it.
    """
    at = code.numbers.index(line)
    first = code.rows[line]
    previous = code.rows[code.numbers[at - 1]] if at else ""
    if re.fullmatch(_IS_CONTINUED, previous) or re.match(rf"{_CONTINUES}|[)\]}}]", first.strip()):
        return []
    if re.fullmatch(_CLOSERS, first.strip()):
        return []
    lines, depth, margin = [line], depth_change(first), len(indent_of(first))
    for following in code.numbers[at + 1 : at + most + 1]:
        row = code.rows[following]
        indent = len(indent_of(row))
        closes = len(lines) > 1 and indent == margin and re.fullmatch(_CLOSERS, row.strip())
        if depth <= 0 and indent <= margin and not closes:
            if indent == margin and re.match(_CONTINUES, row.strip()):
                return []
            break
        lines.append(following)
        depth += depth_change(row)
    is_whole = depth == 0 and not re.fullmatch(_IS_CONTINUED, code.rows[lines[-1]])
    return lines if len(lines) <= most and is_whole else []

"""One side of a file as a copy may show it: secrets masked, comments and blank lines gone."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property, lru_cache

from git_grip.analysis.document import lines_of, read_document
from git_grip.engines.plant.tokens import names_in
from git_grip.masking import is_key_file, masked_file

_MOST_LEXED = 300_000  # characters; Pygments reads about this many in a second
MAX_ROW_CHARACTERS = 320  # a longer row is never planted in
_LONGEST_ROW = 2 * MAX_ROW_CHARACTERS  # the rest is never shown, and is costly to compare
_USUAL_SCOPE = 25  # lines
_DIRECTIVES = ("Token.Comment.Preproc", "Token.Comment.Hashbang")


class CodeFile:
    def __init__(self, path: str, content: bytes) -> None:
        self.path = path
        self.text = "" if is_key_file(path) else masked_file(path, content)
        self.document = read_document(path, self.text.encode())

    @cached_property
    def rows(self) -> dict[int, str]:
        """By line number, in order."""
        source = self.text.encode()
        kept, position = [], 0
        for start, end in sorted(self._comments()):
            kept += [source[position:start], b"\n" * source.count(b"\n", max(start, position), end)]
            position = max(position, end)
        lines = b"".join([*kept, source[position:]]).decode(errors="replace").split("\n")
        return {n: line[:_LONGEST_ROW].rstrip() for n, line in enumerate(lines, 1) if line.strip()}

    @cached_property
    def numbers(self) -> list[int]:
        return list(self.rows)

    @cached_property
    def uses(self) -> Counter[str]:
        """How often each name is written."""
        return Counter(names_in("\n".join(self.rows.values())))

    @cached_property
    def first_lines(self) -> dict[str, int]:
        """Where each name is first written, which is mostly where it is declared."""
        return {name: line for line, row in reversed(self.rows.items()) for name in names_in(row)}

    @cached_property
    def repeats(self) -> Counter[str]:
        return Counter(row.strip() for row in self.rows.values())

    @cached_property
    def imports(self) -> set[int]:
        nodes = self.document.form["import"] if self.document else []
        return {line for node in nodes for line in lines_of(node)}

    @cached_property
    def definitions(self) -> list[range]:
        """Their lines, shortest first."""
        nodes = self.document.form["definition"] if self.document else []
        return sorted(map(lines_of, nodes), key=len)

    def names_above(self, line: int) -> set[str]:
        """Those written earlier in its definition, which are likely to be in scope."""
        spans = (span for span in self.definitions if span.start < line < span.stop)
        start = next((span.start for span in spans), line - _USUAL_SCOPE)
        return set(names_in("\n".join(self.rows.get(above, "") for above in range(start, line))))

    def _comments(self) -> Iterator[tuple[int, int]]:
        """In bytes."""
        if self.document:
            yield from ((n.start_byte, n.end_byte) for n in self.document.form["comment"])
        elif len(self.text) <= _MOST_LEXED:
            yield from _lexed_comments(self.path, self.text)


read_code = lru_cache(maxsize=32)(CodeFile)


def _lexed_comments(path: str, text: str) -> Iterator[tuple[int, int]]:
    from pygments.lexers import find_lexer_class_for_filename  # slow, and seldom needed

    lexer = find_lexer_class_for_filename(path, text[:2000])
    position = 0
    for _, kind, value in lexer().get_tokens_unprocessed(text) if lexer else ():
        start, position = position, position + len(value.encode())
        name = str(kind)
        is_comment = name.startswith("Token.Comment") and not name.startswith(_DIRECTIVES)
        if is_comment or name == "Token.Literal.String.Doc":
            yield start, position

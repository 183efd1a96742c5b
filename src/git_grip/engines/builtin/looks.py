"""What a row looks like it does, in any language. These are hints for ranking, never proofs."""

import re

from git_grip.engines.plant.codefile import CodeFile
from git_grip.engines.plant.tokens import texts_of, tokens_of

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
    r"|\s*(extend|include|attr_\w+) [:A-Z]|\w[\w\s*]*[\s*]\w+\(.*\);$"
    r"|\s*(@(Override|Suppress|Nullable)|#\[(derive|allow))"
)
_COMMENT = r"\s*(// |# |<%#|\{#|\{\{!|<!--|/\* )"
_STYLING = (
    r"\b(class(Name)?|style)=|\d(px|rem|em)\b|^\s*([a-z\d:]+ )*([a-z:]+-[\w-]+ ?){2}[\w :-]*$"
)
_ROUTINE = r"\berr != nil|return .*\berr\b|[=!]= NULL\)|\bdefer .*Close\(|\bsuper\b"
_LONGEST_LIST = 12  # lines of arguments or parameters


def decides(row: str) -> bool:
    return bool(re.search(_DECISION, row))


def declares(row: str) -> bool:
    return bool(re.match(_IMPORT, row) or re.match(_DECLARATION, row))


def talks(row: str) -> bool:
    """It logs, or words a message."""
    bare = "".join(token.text + " " for token in tokens_of(row) if not token.is_string)
    if decides(bare) and not re.search(_SENTENCE, bare):
        return False
    return bool(re.search(_LOGGING, row) or re.search(_SENTENCE, row))


def is_a_comment(row: str) -> bool:
    return bool(re.match(_COMMENT, row))


def is_styling(row: str, code: CodeFile) -> bool:
    return code.path.endswith((".css", ".scss", ".less")) or bool(re.search(_STYLING, row))


def is_routine(row: str, code: CodeFile) -> bool:
    return code.repeats[row.strip()] > 3 or bool(re.search(_ROUTINE, row))


def enclosing_call(code: CodeFile, line: int) -> str:
    """The row that opens the list of arguments or parameters in which this line stands, if any."""
    closed = 0
    for above in range(line - 1, line - _LONGEST_LIST, -1):
        row = code.rows.get(above, "")[:400]
        for text in reversed(texts_of(row)):
            closed += (text in (")", "]", "}")) - (text in ("(", "[", "{"))
            if closed < 0:
                return row if text == "(" else ""
    return ""

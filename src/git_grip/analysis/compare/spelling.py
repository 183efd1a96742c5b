"""One spelling for each literal that formatters respell. Each function is named by a capture."""

import re
from collections.abc import Callable
from textwrap import dedent

from tree_sitter import Node

_QUOTED = re.compile(r"""([A-Za-z]*)('''|\"\"\"|['"`])(.*)\2""", re.DOTALL)
_C_TOKEN = (
    r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|[\w.]+"""
    r"|<<=?|>>=?|->|\+\+|--|&&|\|\||##|[-+*/%&|^<>=!]=|\S"
)
_PROSE_WORD = r"(?:`+[^`]*`+|\S)+"
_EMPHASIS = r"""(?<![^\s("])__?(?=\S)|(?<=[^\s_])__?(?![^\s.,;:!?)"])"""
_SHELL_WORD = r"""(?:"(?:\\.|\$\([^()]*\)|[^"\\])*+"|'[^']*'|\\.|[^ \t])+"""
_STYLE_LITERAL = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|url\([^'")]*\)|\#\{[^}]*\}"""
_STYLE_COMMENT = r"/\*(?:.*?\*/|.*)"
_STYLE_TOKEN = rf"(?s){_STYLE_LITERAL}|{_STYLE_COMMENT}|-?\d*\.\d+|[#@]?(?:\\.|[\w-])+"
_STYLE_TOKEN += r"|\s+:(?=\s)|\s+|."
_OBEYED_IN_STYLE = r"/\*[!#]|#\{|stylelint-|prettier-|rtl:|autoprefixer|purgecss"
_TEMPLATE_TAG = r"\{[{%].{0,500}?[}%]\}"
_TEMPLATE_COMMENT = r"\{# (?![\w-]+:|@)[^\n{}]{0,500} #\}"
HOLE = "\0"  # stands for an interpolation or a nested element


def string(text: str) -> str:
    """Either quote means the same, and a quote may be escaped without need."""
    match = _QUOTED.fullmatch(text)
    if match is None:
        return f":{text}"
    prefix, body = "".join(sorted(match[1].lower().replace("u", ""))), match[3]
    if "r" not in prefix:
        body = re.sub(r"""\\(['"])|(\\.)""", lambda escape: escape[1] or escape[2], body)
    if not re.search(f"[{{}}{HOLE}]", body):
        prefix = prefix.replace("f", "")
    return f"{prefix}:{body}"


def joined(strings: list[str]) -> str | None:
    """Several results of `string` as one; None if joining could change what an escape means."""
    parts = [text.partition(":")[::2] for text in strings]
    prefixes = {prefix for prefix, body in parts if prefix or re.search(r"[{}\\]", body)}
    if prefixes == {"", "f"} and not any(re.search("[{}]", b) for p, b in parts if not p):
        prefixes = {"f"}
    if len(prefixes) > 1 or any(re.search(r"\\(x[0-9A-Fa-f]*|\d+)$", body) for _, body in parts):
        return None
    return f"{''.join(prefixes)}:{''.join(body for _, body in parts)}"


def quoted(text: str) -> str:
    """The kind of quote matters once there is an escape, as in YAML and TOML."""
    match = _QUOTED.fullmatch(text)
    body = match[3] if match and not match[1] else text
    return text if "\\" in body or "\n" in body or "''" in body else f":{body}"


def flowing(text: str) -> str:
    """A YAML scalar, in which a single line break is a space."""
    return quoted(re.sub(r"(?<=[^\s\\]) *\n *(?=\S)", " ", text))


def indented(text: str) -> str:
    """A YAML block scalar, whose first line sets the margin unless its header does."""
    header, _, body = text.partition("\n")
    if re.search(r"\d", header):
        return text
    margin = len(first := body.lstrip("\n")) - len(first.lstrip(" "))
    return "\n".join([header, *(line[margin:] for line in body.split("\n"))])


def dedented(text: str) -> str:
    """A literal whose lines lose the margin that they share, as Ruby's `<<~` does."""
    first, _, rest = text.partition("\n")
    body, _, last = rest.rpartition("\n")
    has_padded_blank = re.search(r"(?m)^[ \t]+$", body)  # which `dedent` would empty
    return "\n".join([first, body if has_padded_blank else dedent(body), last.lstrip()])


def margined(text: str) -> str:
    """A literal whose closing line sets the margin, as in Swift, C# and PHP."""
    lines = text.split("\n")
    margin = lines[-1].removesuffix(lines[-1].lstrip())
    return "\n".join(line.removeprefix(margin) for line in lines)


def instruction(text: str) -> str:
    """A Dockerfile's instruction as Docker joins its lines, with one space between words."""
    text = re.sub(r"\\[ \t]*\n", "", re.sub(r"(?m)^[ \t]*(#.*)?\n", "", text))
    keyword, *rest = re.findall(_SHELL_WORD, text.strip(" \t\n")) or [""]
    if keyword.upper() == "FROM":
        rest = ["AS" if word == "as" else word for word in rest]
    if keyword.upper() in ("ENV", "LABEL") and len(rest) == 2 and "=" not in rest[0]:
        rest = ["=".join(rest)]
    return " ".join([keyword.upper(), *rest])


def style(text: str) -> str:
    """CSS, a token to a line. A space is a token wherever it could part two things."""
    found = [
        token.strip() or " "
        for token in re.findall(_STYLE_TOKEN, text)
        if not token.startswith("/*") or re.search(_OBEYED_IN_STYLE, token)
    ]
    kept: list[str] = []
    in_rule = in_selector = False  # read backwards, so that it is known how a statement ends
    for token, before in zip(found[::-1], [*found[-2::-1], "{"], strict=False):
        after = kept[-1] if kept else "}"
        in_selector = token == "{" or (in_selector and token not in (";", "}", ")"))
        in_rule = token == "{" or (in_rule and token not in (";", "}"))
        if not in_rule and ":" in text and re.fullmatch(r"#[0-9A-Fa-f]{3,8}", token):
            token = token.lower()  # a colour
        opens = before in (*" {};,([>/",) or (before == ":" and not in_selector)
        opens = opens or (before in ("@media", "@supports") and after == "(")
        if token == " " and (opens or after in (*"{};,)]>/!",)):
            continue
        if token != ";" or after != "}":
            kept.append(token if in_selector and token[0] not in "'\"" else _style_value(token))
    return "\n".join(reversed(kept))


def _style_value(token: str) -> str:
    if decimal := re.fullmatch(r"(-?)(\d*\.\d+)", token):
        return decimal[1] + number(decimal[2])
    return quoted(token) if token[0] in "'\"" else token


def scss(text: str) -> str:
    """SCSS or Less, which are CSS with line comments as far as layout goes."""

    def uncommented(match: re.Match[str]) -> str:
        return match[0] if not match[1] or re.search(_OBEYED_IN_STYLE, match[1]) else ""

    return style(re.sub(rf"(?s){_STYLE_LITERAL}|{_STYLE_COMMENT}|(//[^\n]*)", uncommented, text))


def page_text(text: str) -> str:
    """Text between HTML tags, where a run of spaces is one. A template's tags keep theirs."""
    text = re.sub(f"({_TEMPLATE_TAG})|{_TEMPLATE_COMMENT}", r"\1", text, flags=re.DOTALL)
    pieces = re.split(f"({_TEMPLATE_TAG})", text, flags=re.DOTALL)
    pieces[::2] = [re.sub(r"[ \t\n]+", " ", piece) for piece in pieces[::2]]
    pieces[1::2] = map(template_tag, pieces[1::2])
    return "".join(pieces)


def template_tag(tag: str) -> str:
    """Between `{%` and `%}`, either quote means the same around plain text."""
    string = r"""'([^'"\\#]*)'|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
    doubled = re.sub(string, lambda match: f'"{match[1]}"' if match[1] else match[0], tag)
    return doubled if tag.startswith("{%") else tag


def templated(text: str) -> str:
    """An HTML tag that a template writes part of, with one space between its parts."""
    kept = rf"""(?s)("(?:{_TEMPLATE_TAG}|[^"])*+"|'[^']*'|{_TEMPLATE_TAG})|\s+"""
    return re.sub(kept, lambda match: match[1] or " ", text)


def heredoc(text: str) -> str:
    return re.sub(r"\A(\d*<<-?) +", r"\1", text)


def number(text: str) -> str:
    text = text.lower()
    if decimal := re.fullmatch(r"(\d*)\.(\d*?)0*(e[-+]?\d+)?", text):
        text = f"{decimal[1] or 0}.{decimal[2]}{decimal[3] or ''}"
    return text if text.startswith("0x") else text.replace("e+", "e")


def tokens(text: str) -> str:
    """Code that the grammar leaves unparsed, such as a macro's body."""
    return " ".join(re.findall(_C_TOKEN, text.replace("\\\n", "")))


def words(text: str) -> str:
    """Prose, a word to a line, with one style of emphasis. A code span is one word."""
    spans = re.split(r"(`[^`]*`)", text)
    spans[::2] = [re.sub(_EMPHASIS, lambda mark: "*" * len(mark[0]), span) for span in spans[::2]]
    return "\n".join(word.replace("\n", " ") for word in re.findall(_PROSE_WORD, "".join(spans)))


def markup(text: str) -> str:
    """JSX text: space next to a line break is dropped, and the lines left are joined by one."""
    pieces = (
        " ".join(filter(None, re.split(r"[ \t]*\n[ \t\n]*", piece))) for piece in text.split(HOLE)
    )
    return re.sub(r"""\{(" "|' ')\}""", " ", HOLE.join(map(_without_space_breaks, pieces)))


def _without_space_breaks(text: str) -> str:
    return re.sub(r""" ?(\{(?:" "|' ')\}) ?""", r"\1", text)


SPELLINGS: dict[str, Callable[[str], str]] = {
    "string": string,
    "key": string,
    "quoted": quoted,
    "flowing": flowing,
    "indented": indented,
    "margined": margined,
    "instruction": instruction,
    "templated": templated,
    "heredoc": heredoc,
    "number": number,
    "tokens": tokens,
    "words": words,
    "markup": markup,
    "folded": str.lower,
    "verbatim": str,
    # These come last, so that they can be exceptions to `verbatim`.
    "dedented": dedented,
    "collapsed": lambda text: re.sub(r"[ \t\n]+", " ", text).strip(" "),
    "style": style,
    "scss": scss,
}


def _before(source: bytes, node: Node) -> bytes:
    text = source[max(node.start_byte - 400, 0) : node.start_byte]
    return text[len(text.rstrip()) :]


def _spaces(source: bytes, node: Node) -> tuple[bool, bool]:
    return bool(_before(source, node)), source[node.end_byte : node.end_byte + 1].isspace()


# What of a node's place matters, though its tree does not show it. Each is named by a capture.
SURROUNDINGS: dict[str, Callable[[bytes, Node], object]] = {
    "leading": lambda source, node: not node.start_byte or b"\n" in _before(source, node),
    "spaced": _spaces,
    "balanced": lambda source, node: len(set(_spaces(source, node))),
    "pinned": lambda source, node: tuple(node.start_point),
    "final": lambda source, node: source[node.end_byte :].removesuffix(b"\n")[:400] or b"\n",
}

"""Secrets that can be told by their place: under a secret's name, or in a login."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple

from git_grip.masking import tables
from git_grip.masking.names import HINT, Secrecy, is_secret, secrecy
from git_grip.masking.shapes import Span

# In these languages a word without quotes is a variable, and not a value.
_PROGRAM = r"""(?ix) \. (?: pyi? | ipynb | [cm]?[jt]sx? | go | rs | java | kts? | scala | swift
    | dart | rb | php | cs | [ch](?:pp)? | cc | lua | exs? | tf | vue | svelte ) $"""
Kind = Literal["program", "data", "unknown"]
_LONGEST_NAME = 60
_LOOK_BACK = 120
_IN_A_NAME = "abcdefghijklmnopqrstuvwxyz0123456789_-"

# Text may itself be inside a string, so quotes and line ends may be escaped.
_QUOTE = r"""(?: \\{0,7}["'`] | &quot; )"""
_GAP = r"(?: \s | \\{1,4}[nrt] | \\(?=\r?\n) | (?<=\n)\+ ){0,200}+"
_STRING = r"""(?: (?i:[bru]{1,2}|[@LNE])? (?:
      (?P<fence> "{3} | '{3} ) (?P<long> (?s:.){0,4000}? ) (?P=fence)
    | (?P<quote> \\{0,7}["'] | &quot; ) (?P<short> (?: (?!(?P=quote)) (?:\\.|[^\n\\]) ){0,4000}+ )
      (?P=quote)
    | ` (?P<raw> [^`]{0,4000}+ ) ` ))"""
_WORD = r"""(?P<word> (?: [^\s"'`\\] ){1,999}+ )"""
_CLOSE = rf"{_QUOTE}? \]?"
_TYPE = r"""(?: \[\d*\] | [ ]?:[ ]?[\w&'.\[\]<>|? ]{1,40}?(?=[ ]?=) | [ ](?:As[ ])?[sS]tring )?"""
_ASSIGN = r"[ \t]{0,80}+ (?: [:?+]?= (?![=>~]) | => | <- | :(?![:=]) )"
_WRAPPER = r"""(?: (?:new[ ])? (?: [\w.:]{0,30}(?:Secret\w*|String|from|Some|of|encode|sensitive)
    | \[\]byte | bytes | str | ConvertTo-SecureString[ ] ) (?:::new)? )?"""
_VALUE_KEY = r"(?i: \w{0,9}value | default )"
# A script that answers a prompt, or a browser test that fills a field in.
_TYPED = r"[\w.]{0,30}? \b(?i: type | fill | send(?:line|_?keys)? | set(?:Value)? ) [( ] (?:--[ ])?"

# What may stand between a secret's name and a string that holds its value.
_BEFORE_A_STRING = rf"""(?x) (?:
      {_CLOSE} {_TYPE} {_ASSIGN} {_GAP} {_WRAPPER} (?P<list>\[)? \(? {_GAP}
    | {_CLOSE} \)? [ ]? (?: [=!]==? | \.equals\( | \|\|=? | \?\? | \?: | or[ ] ) {_GAP}
    | {_CLOSE} \)? [ ]? (?: \|[ ]?default[ (] | \.(?:unwrap_or|orElse)\( | (?<=\)[ ])\{{ ) [ ]?
    | \( {_GAP}
    | [ \t]++ (?: (?:is|to|TO):?[ ] )?
    | {_QUOTE} [ ]? \{{ [^{{}}]{{0,300}}? \b default [ ]*=[ ]*
    | [^\n"'`]{{0,20}}+ (?: {_QUOTE} [\])]{{0,3}}+ ){{1,2}} [;{{ ]{{0,2}}+ {_GAP} {_TYPED}
    | {_QUOTE} ,[ ]with:[ ]
    | (?P<argument> (?:["']?\])? {_QUOTE} [ ]?, {_GAP} (?: default[ ]?[=:][ ]? )? )
) (?={_STRING})"""
_CALL_OPENS = rf"(?x) \w\( \s* {_QUOTE} [\w.:\#\[=-]* $"
_NEXT_ITEM = rf"(?x) , {_GAP} {_STRING}"
_NEXT_PIECE = rf"(?x) {_GAP} \+? {_GAP} {_STRING}"
_ADDED_PIECE = rf"(?x) (?: {_GAP} \+ | [ ]\\ ) {_GAP} {_STRING}"

# Values with no quotes.
_BEFORE_A_WORD = rf"(?x) {_CLOSE} (?P<sign> {_ASSIGN} ) (?P<space> [ \t]{{0,80}}+ ) (?:&\w+[ ])?"
_LINE_OPENS = r"""(?x) (?: .*\\n | [\s\#/*+"'-]*+ (?:export[ ])? ) [\w.]*+"""
_IN_A_STRING = r"""(?x) ["'`] (?: [^"'`]*(?:[;?&]|\w[ ]|\\n) )? $ | ^\s*(?:\#|//)"""
_IN_A_COMMENT = r"""(?x) (?: \#[ ] | //[ ] | \\n[ ]* | \w\(["'] | =[ ]["'] ) [\w.]* $"""
_SETTING_COMMAND = r"(?x) (?: ^[\s+]*(?:ENV|setx?|SetEnv) | \blogin[ ]\S+ ) [ ]+ $"
_SHELL_DEFAULT = r"(?x) (?: :?[-=] | :(?![?+]) ) (?P<word> [^}\n]{1,199}+ ) \}"
_WHOLE_WORD = rf"(?x) {_WORD}"
_NEXT_WORD = rf"(?x) [ ]++ (?![-<>|&]) {_WORD}"
_LAST_WORD = rf"(?x) [ \t]++ {_WORD} (?<![,:.{{]) \r?$"
_TO_A_SEPARATOR = r"""(?x) (?P<word> [^\s"'`\\;&]{1,999}+ )"""
_LAST_IN_PHRASE = r"""(?x) (?P<word> [^\s"'`\\,;}]{1,999}+ ) (?= [,;"'\\] | [ ]?\} | \r?$ )"""
_REST_OF_LINE = r"""(?x) (?!["'`\\\#])
    (?P<word> (?: (?![ ]\#|\\[nr]|\\*["'],?\r?$) [^\r\n] ){1,999}+ )"""
_CODE = r"""(?x) [(\[{*&!|>~] | (?: await | new | not | lambda | function | async )\b
    | (?i: string | str | text | bool(?:ean)? | int | number | any | bytes )\b
    | \D*[,;({]$ | (?!.*\d) [@:$]*[A-Za-z_]\w*+ (?: [(\[<] | \??\.[A-Za-z_] | -> | ::
    | [ ][|=?{] )"""
# In text of unknown kind, these are code too.
_LIKELY_CODE = r"""(?x) .*[,;({]$
    | [*&!@:$]*[A-Za-z_][\w$]*+ (?: [(\[<] | \??\.[A-Za-z_] | -> | :: )
    | (?: [A-Za-z]\w*?(?:_|(?=[A-Z])) )? (?i:password|secret|token|key) [\d$]{0,2} [,)]? $"""

# Values that stand apart from their name.
_PAIRED = rf"""(?x) {_QUOTE}? [,;:]? {_GAP} (?: {_QUOTE}?type\b [^\n,>]{{0,30}}?,? {_GAP} )?
    {_QUOTE}? {_VALUE_KEY} {_QUOTE}? {_ASSIGN} [ ]* (?: {_STRING} | {_WORD} )"""
_PAIRED_BEFORE = rf"""(?x) \b{_VALUE_KEY} {_QUOTE}? {_ASSIGN} [ ]* (?: {_STRING} | {_WORD} ) ,?
    {_GAP} {_QUOTE}? (?i:name|key) {_QUOTE}? {_ASSIGN} [ ]* {_QUOTE}? $"""
_TAG_OPENS = r"""(?x) (?: <[\w.:]* | <(?:name|key)> | (?:name|key)=["'][\w.]* ) $"""
_ELEMENT = r"""(?x) (?: ["']? (?:[ ][^<>\n]{0,200}+)? > | </\w+> \s*+ <(?:value|string)> )
    (?: \s*+ <value> )? \s*+
    (?: <!\[CDATA\[ (?P<raw> .{1,999}? ) \]\]> | (?P<long> [^<>]{1,999}+ ) ) \s*+ </"""
_BLOCK = r"""(?x) ["']? : [ \t]*+ (?P<scalar> [|>][-+\d]{0,2} )? [ \t]*+ \r?\n"""
_ROW = r"(?x) (?:[ \t]*+\r?\n)*+ (?P<indent>[ \t]++) (?:-[ ])? (?P<word>.*\S) .*\n?"
_KUBERNETES_DATA = r"(?mx) ^[ ]*(?:data|stringData): [ \t]*\r?\n ((?:[ \t].*\n?)++)"
_KUBERNETES_ENTRY = r"""(?mx) ^[ \t]++ (?: \S+:[ ]["']? | (?!\S+:) ) (?P<word> [^\r\n"']++ )"""
_HEREDOC = rf"""(?x) {_CLOSE} {_ASSIGN} [ ]? (?:\$\(cat[ ])? <<[-~<]?["']?(\w+)["']? \r?\n
    (?P<long> (?s:.){{0,4000}}? ) \n\s*\1"""

_ARGUMENT = rf"(?: {_STRING} | {_WORD} )"
_SAME_COMMAND = r"(?: [^\n|;] | (?<=\\)\n | (?<=\\\r)\n ){0,400}?"
# Places that hold a password with no name, after the texts of which each needs one.
_LOGINS = {
    ("://",): r"""://[^\s/:]{0,99}+:
        (?P<word> @?[^\s/@]{1,199}+ (?:@[^\s/@"'`,?]{0,99}+){0,5} ) @""",
    ("@tcp(",): r"\w: (?P<word> [^\s:@]{1,99}+ ) @tcp\(",
    ("Bearer ", "Basic ", "Token "): r"""(?:Bearer|Basic|Token)[ ]
        (?P<word> (?=[\w.~+/-]{0,99}[\d=]) [\w.~+/-]{8,}+=*+ )""",
    ("curl",): rf"""\bcurl\b {_SAME_COMMAND} \s (?: -[a-zA-Z]{{0,9}}u | --(?:proxy-)?user )
        [ =]? ["']? [^\s:"']{{0,99}}+ : {_WORD}""",
    ("mysql", "mariadb"): rf"\b(?:mysql|mariadb)\w* [ ] {_SAME_COMMAND} (?<=\s)-p {_ARGUMENT}",
    ("sshpass", " login ", "mongo", "sqlcmd"): rf"""\b(?: sshpass | [ ]login | mongo\w* | sqlcmd )
        (?=[ ]) {_SAME_COMMAND} \s-[pP][ ]? (?!\d+:\d) {_ARGUMENT}""",
    ("redis-cli",): rf"redis-cli {_SAME_COMMAND} \s-a[ ] {_ARGUMENT}",
    ("chpasswd", "password-stdin"): r"""\becho[ ] ["']? (?:\w+:)? (?P<word> [^\s"'|]{1,199}+ )
        ["']? [ ]?\| [^\n|]{0,200} (?:chpasswd|password-stdin)""",
    ("identified ",): rf"(?i: identified[ ] (?:with[ ]\w+[ ])? by ) \s++ {_ARGUMENT}",
    ("uth=", "uth =", "uth:", "uth(", "login(", "Credential(", "Credentials(", "Connection("): rf"""
        (?: [aA]uth[ ]?[=:][ ]?[(\[] | (?:Auth|_auth|[.]login|Credentials?)\(
          | Connection\([^,\n]+, )
        {_GAP} (?: "[^"\n]{{0,99}}" | '[^'\n]{{0,99}}' | [\w.]{{1,40}} ) , {_GAP} {_STRING}""",
}


def find(text: str, path: str) -> Iterator[Span]:
    lowered = text.encode("ascii", "replace").decode().lower()  # of the same length as the text
    kind: Kind = "program" if re.search(_PROGRAM, path) else "data" if path else "unknown"
    for start, end in _names(text, lowered):
        if level := secrecy(text[start:end]):
            before = text[max(start - _LOOK_BACK, 0) : start]
            name = _Name(text, start, end, level, kind, before.rpartition("\n")[2])
            yield from (*name.strings(), *name.bare_value(), *name.paired_value(), *name.block())
    for needed, pattern in _LOGINS.items():
        if any(word in (lowered if word.islower() else text) for word in needed):
            for login in re.finditer(f"(?x){pattern}", text):
                yield from _value(login, "sure")
    yield from tables.find(text, lowered, path)
    if "kind: secret" in lowered:  # in Kubernetes, whatever its entries are called
        for data in re.finditer(_KUBERNETES_DATA, text):
            for entry in re.compile(_KUBERNETES_ENTRY).finditer(text, *data.span(1)):
                yield from _value(entry, "sure")


def _names(text: str, lowered: str) -> Iterator[Span]:
    end = 0
    for hint in re.finditer(rf"(?:{HINT})[\w.-]{{0,{_LONGEST_NAME}}}", lowered):
        before = lowered[max(hint.start() - _LONGEST_NAME, end) : hint.start()]
        start = hint.start() - len(before) + len(before.rstrip(_IN_A_NAME))
        start += text[start - 1 : start] == "\\"  # the letter of an escape
        end = hint.end()
        dot = text.rfind(".", start, end)
        is_method = dot > 0 and text.startswith("(", end)
        yield from [(start, dot), (dot + 1, end)] if is_method else [(start, end)]


def _value(match: re.Match[str] | None, level: Secrecy) -> Iterator[Span]:
    if match:
        for group in ("long", "short", "raw", "word"):
            value = match.groupdict().get(group)
            if value and is_secret(value.strip() if group == "long" else value, level):
                yield match.span(group)


class _Name(NamedTuple):
    """A secret's name where it stands in a text. Each method looks for its value in one way."""

    text: str
    start: int
    end: int
    level: Secrecy
    kind: Kind
    before: str  # on its line

    def strings(self) -> Iterator[Span]:
        lead = self._at(_BEFORE_A_STRING)
        if not lead:
            yield from _value(self._at(_HEREDOC), self.level)
            return
        is_first_argument = re.search(_CALL_OPENS, self._lines_before())
        may_be_a_list = lead["argument"] and not is_first_argument and not self._is_option()
        string = self._at(f"(?x){_STRING}", lead.end())
        in_brackets = re.search(r"[(\[]\s*$", lead[0])
        following = _NEXT_ITEM if lead["list"] else _NEXT_PIECE if in_brackets else _ADDED_PIECE
        while string:
            yield from _value(string, "maybe" if may_be_a_list else self.level)
            string = self._at(following, string.end())

    def bare_value(self) -> Iterator[Span]:
        if self.before.endswith("${"):
            return _value(self._at(_SHELL_DEFAULT), self.level)
        if sign := self._at(_BEFORE_A_WORD):
            return _value(self._after_sign(sign), self.level)
        if self._is_option() or re.search(_SETTING_COMMAND, self.before):
            return _value(self._at(_NEXT_WORD), self.level)
        is_directive = self.kind != "program" and not self.before.strip(" \t+")  # as in redis.conf
        return _value(self._at(_LAST_WORD) if is_directive else None, self.level)

    def paired_value(self) -> Iterator[Span]:
        """The name is itself a value, as in `name: DB_PASSWORD` above `value: ...`, or is a tag."""
        pair, before = self._at(_PAIRED), self._lines_before()
        if not pair and "value" in before:
            pair = re.compile(_PAIRED_BEFORE).search(
                self.text, self.start - len(before), self.start
            )
        yield from _value(pair, self.level)
        if "<" in self.before and re.search(_TAG_OPENS, self.before):
            yield from _value(self._at(_ELEMENT), self.level)

    def block(self) -> Iterator[Span]:
        """In YAML, the lines that are indented under the name."""
        if self.kind == "program" or not (block := self._at(_BLOCK)):
            return
        depth = len(self.before) - len(self.before.lstrip(" \t-"))
        row = block
        while (following := self._at(_ROW, row.end())) and len(following["indent"]) > depth:
            row = following
            is_nested = re.search(r":( |$)", row["word"]) or self._is_code(row["word"])
            if is_nested and not block["scalar"]:
                break
            yield from _value(row, self.level)

    def _after_sign(self, sign: re.Match[str]) -> re.Match[str] | None:
        """The value that follows with no quotes, unless it is code."""
        is_tight = sign["sign"] == "=" and not sign["space"]
        opens_line = re.fullmatch(_LINE_OPENS, self.before)
        if self.kind == "program":  # so only within a string or a comment
            in_text = re.search(_IN_A_STRING if is_tight else _IN_A_COMMENT, self.before)
            pattern = in_text and (_TO_A_SEPARATOR if is_tight else _LAST_IN_PHRASE)
        elif is_tight:
            pattern = _WHOLE_WORD if opens_line else _TO_A_SEPARATOR
        else:
            pattern = _REST_OF_LINE if opens_line else _LAST_IN_PHRASE
        word = self._at(pattern, sign.end()) if pattern else None
        is_surely_data = is_tight and opens_line and self.kind == "data"
        return word if word and (is_surely_data or not self._is_code(word[0].rstrip())) else None

    def _is_code(self, value: str) -> bool:
        return bool(
            re.match(_CODE, value) or (self.kind != "data" and re.match(_LIKELY_CODE, value))
        )

    def _is_option(self) -> bool:
        return self.text.startswith("-", self.start)

    def _lines_before(self) -> str:
        return self.text[max(self.start - _LOOK_BACK, 0) : self.start]

    def _at(self, pattern: str, position: int | None = None) -> re.Match[str] | None:
        return _compiled(pattern).match(self.text, position or self.end)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.MULTILINE)

"""Telling a comment that a tool obeys from one that only people read."""

import re
from functools import lru_cache

from git_grip.analysis.document import Document, text_of

_OPENING = r"""(?x)
    \#! | //(go:|export\ |extern\ |line\ |sys\b|\ ?\+\w)
    | ///\s*<(reference|amd-) | /[/*][#@] | /\*(\+|!\d|!\ ?[A-Z_]+\ ?\*/)
    | (//|\#|--)[a-z][\w-]*:\w | --\s*(\+\w|name:|migrate:|changeset|rollback|liquibase)
    | \#\s*(///|syntax\s*=|escape\s*=|cython:|distutils:|cloud-config|SBATCH|PBS|compdef)
    | (\#|//|--)\ ?(MAGIC|DBTITLE|COMMAND\ -{4}|%%|SPDX-|Databricks\ notebook|-\*-|\$[A-Z]\w+)
    | (\#|//)(?!TODO|FIXME|NOTE|HACK|XXX|BUG)[A-Z]{3,}\b | (?i:\#requires\s+-) | //[~>]
    | (\#|//|;)\ ?(RUN|CHECK[\w-]*|REQUIRES|XFAIL|Deprecated|kpt-set):
    | //\ ?(want\ ["`]|\#(if|end))
    | \#\ ?(%\w|\{"\$|\$\ -|\[[^]]+\]$|@package\ _|chkconfig:) | <!--\ ?(\#\w|\[if|/?ko\b|/\*/)
    | \#[@|]\ ?\w | \#['*]\ *@(?!param|return|examples|title|desc) | //=\ ?\w | /\*[%^]\ ?\w
    | --\ ?(:\w|precondition) | \#\ (PROVIDE|REQUIRE|BEFORE|KEYWORD): | <!--\ ?(?i:include|toc)\b
    | //.*\\\n | (?i:\W*(falls?[\ -]?thr(ough|u))\W*\Z)
    | \W*(eslint|jshint|globals?\ [\w$]+\s*(,|:|\*/)|shellcheck|yamllint|hadolint|markdownlint)
"""
# Each pattern, after the texts of which it needs one. Most comments hold none, in any letter case.
_ANYWHERE = {
    ("{%", "<%", "{{"): r"\{%|<%|\{\{[-~]?\s*([#/]|(if|else|end|range|with|define|block)\b)",
    ("*=", "x-release", "theme name"): r"(?m)^\s*\*= *require|x-release-please|^\W*Theme Name:",
    ("#",): r"(?m)^\s*\#\s*(cgo|include)\b|\#\s*type:",
    ("@",): r"@(ts-|jsx|flow\b|noflow|refresh|vite-|license|preserve|__PURE__|generated"
    r"|formatter:|ngInject|(jest|vitest)-environment)",
    (":",): r"\b(pragma|pylint|mypy|pyright|pytype|ruff|flake8|isort|fmt|yapf|tslint|rubocop"
    r"|swiftlint|renovate|checkov|tfsec|lint|gitleaks|doctest|sqlfluff|CHECKSTYLE"
    r"|yaml-language-server|vim?|frozen_string_literal|webpack[A-Z]\w+):",
    ("coding", "$schema", "do not edit", "clang-format", "iwyu"): r"\b(en)?coding[:=]|\$schema="
    r"|\bDO NOT EDIT\b|\bclang-format o(n|ff)|\bIWYU\b",
    ("noq", "nos", "nol", "noi", "nocov", "lcov"): r"(?i)\b(noqa|nosec|nolint\w*|nosonar|nosemgrep"
    r"|noinspection|nocov|lcov_excl\w+)\b",
    ("ignore", "-disable", "-enable", "-suppress"): r"\b[a-z]+-(ignore|disable|enable|suppress)\b"
    r"|\b(istanbul|[cv]8|node:coverage|kics-scan) ignore",
}
# Tags that only document. A tool may read any other, with all that follows it.
_PLAIN_TAGS = (
    "t?param|arg|argument|returns?|retval|result|yields?|throws?|raises?|exception|see|sa|link|code"
    "|author|since|version|date|file|fileoverview|copyright|brief|details|summary|desc|description"
    "|note|remarks?|warning|todo|example|default|defaultValue|property|prop|name|module|api|class"
    "|(api|impl)(Note|Spec)|inherit[dD]oc|(def|in|addto)group|endcode|pre|post|ref|private|public"
    "|var|package|option|[abcep]"
)
_TAG = rf"(?m)^[\s/*#!-]*@(?!({_PLAIN_TAGS})\b)[A-Za-z][\w.-]*(?![\w./-]*/)"
# A whole comment of one key and one value, such as `# typed: strict`.
_SETTING = (
    r"(\#|//|--)\s*(?!(todo|fixme|note|see|ref|source|example|author|from|via|https?)\b)"
    r"[a-z][\w.-]*: *(?!\S*//)\S*[^\s,;{(\[]\s*"
)
# After one of these, a tool reads the rest of a run of line comments.
_BLOCK_OPENING = (
    r"(#|//|--)+ ?(/// [\w-]+\s*$|==UserScript==|BEGIN INIT INFO|@swagger|@openapi|@schema)"
)
# A file that holds the first is read by a tool that takes in the comments which match the second.
_READERS = {
    b"swagger:": rb"//|/\*",
    b"@swagger": rb"(?s).*@swagger",
    b"@openapi": rb"(?s).*@openapi",
    b"@Router": rb"// *@",
    b"@ts-check": rb"(?s).*@\w+ \{",
    b"Plugin Name:": rb"(?s).*Plugin Name:",
    b"---\n": rb"""(?s)["'].*\n *---\n *[\w-]+:""",
    **dict.fromkeys(
        (b"__doc__", b"getdoc(", b"ply.yacc", b"ply.lex", b"@tool", b".tool("), rb"""r?["']"""
    ),
}
_READS_ITSELF = rb"\b(sed|grep|awk|head|tail)\b.* \"?\$\{?(0|BASH_SOURCE)\S*( *[|>)]|\n)"
_JSON_WITH_COMMENTS = r"(?i)(ts|js)config|devcontainer|appsettings|\.(vscode|zed)/|rc\.json$"
_DOCTEST = r"(?m)^ *>>>.*(?:\n *\S.*)*"
_EXAMPLE_EDGE = re.compile(rb"// *(Unordered o|O)utput:|//[/!] *```")


def obeyed_whole(document: Document) -> set[int]:
    """The comments that are read or run because of what stands around them."""
    comments = sorted(document.form["comment"], key=lambda node: node.start_byte)
    path = document.path
    if path.lower().endswith(".json") and not re.search(_JSON_WITH_COMMENTS, path):
        return {node.id for node in comments}  # most readers of JSON refuse a file that has one
    if document.language.name == "shell" and re.search(_READS_ITSELF, document.source):
        return {node.id for node in comments}
    read = [pattern for sign, pattern in _READERS.items() if sign in document.source]
    is_data = document.language.name == "yaml"  # where `# key: value` is a line switched off
    found, in_example, in_block, next_row = set(), False, False, 0
    for node in comments:
        raw, text = node.text or b"", text_of(node)
        follows = node.start_point[0] == next_row
        in_example = (in_example and follows) != bool(_EXAMPLE_EDGE.match(raw))
        in_block = (in_block and follows) or opens_block(text)
        is_setting = not is_data and ":" in text and re.fullmatch(_SETTING, text)
        if in_example or in_block or is_setting or any(re.match(each, raw) for each in read):
            found.add(node.id)
        next_row = node.start_point[0] + 1
    return found


def opens_block(comment: str) -> bool:
    return re.match(_BLOCK_OPENING, comment) is not None


def is_obeyed(comment: str) -> bool:
    """For a line comment in a file that has no tree."""
    return bool(obeyed_part(comment) or re.fullmatch(_SETTING, comment))


@lru_cache(maxsize=1024)  # most comments are on both sides
def obeyed_part(comment: str) -> str:
    """All of a directive, or the examples that a test runner takes from documentation."""
    if _is_directive(comment):
        return comment
    if tag := "@" in comment and re.search(_TAG, comment):
        return re.sub(r"(?m)^\s*\*+", "", comment[tag.start() :])
    if comment.startswith("/*!"):
        return "".join(comment.split("```")[1::2])
    return "".join(re.findall(_DOCTEST, comment)).rstrip("\"' \n") if ">>>" in comment else ""


def _is_directive(comment: str) -> bool:
    start = comment[:20_000]
    lowered = start.lower()
    return re.match(_OPENING, start) is not None or any(
        any(map(lowered.__contains__, signs)) and re.search(pattern, start)
        for signs, pattern in _ANYWHERE.items()
    )

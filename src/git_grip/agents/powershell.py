"""A PowerShell command line, reworded so that the POSIX reader finds the same git commands."""

import re
import shlex

_TOKEN = re.compile(
    r"""
      @(?P<quote>['"])\r?\n(?P<here>.*?)\n(?P=quote)@
    | '(?P<literal>(?:[^']|'')*+)'
    | "(?P<expanding>(?:[^"`]|`.|"")*+)"
    | (?P<nothing><\#.*?\#> | (?<!\S)\#[^\n]* | `\r?\n | (?<![&>])&(?!&))
    | `(?P<escaped>.)
    | \$env:(?P<variable>\w+)(?P<assigned>\s*=\s*)?
    | (?P<boundary>[{}()] | \$\w+\s*=)
    | (?<![\w/-])(?P<word>(?:set|push)-location|if|elseif|else|foreach|for|while)(?![\w/-])
    | \\
    """,
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


def as_posix(script: str) -> str:
    """Blocks are flattened, so every branch counts as run."""
    return re.sub(r"(?m)^[ \t]*(;\s*)+|(?<=;)(\s*;)+", " ", _TOKEN.sub(_reworded, script))


def _reworded(token: re.Match[str]) -> str:
    if token["variable"]:
        return f"export {token['variable']}=" if token["assigned"] else f"${token['variable']}"
    if token["word"]:
        return "cd" if "-" in token["word"] else "true"
    if token["nothing"]:
        return " "
    if token["boundary"]:
        return ";"
    text = token["here"] or token["literal"] or token["expanding"] or token["escaped"] or ""
    return "/" if token[0] == "\\" else shlex.quote(text.replace("\\", "/"))

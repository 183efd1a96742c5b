"""Real formatters, each set to a style that its input is unlikely to be in already."""

import re
import shutil
import subprocess

_PRETTIER = ("prettier --no-config --stdin-filepath {name} --print-width 64",)
_ECMA = (f"{_PRETTIER[0]} --trailing-comma all", f"{_PRETTIER[0]} --no-semi --single-quote")
_CLANG = tuple(f"clang-format --assume-filename={{name}} --style={s}" for s in ("LLVM", "WebKit"))
_RUBOCOP = "rubocop -a --stderr --fail-level F --force-default-config --stdin {name} --only"
_NO_FORMATTER = "respace"
COMMANDS = {
    "python": (
        "black -q -l 64 -",
        "ruff format --isolated --line-length 120 --config format.quote-style='single' -",
    ),
    "javascript": _ECMA,
    "typescript": _ECMA,
    "tsx": _ECMA,
    "go": ("gofmt",),
    "rust": ("rustfmt --edition 2021 --config max_width=64", "rustfmt --edition 2021"),
    "java": _CLANG,
    "c": _CLANG,
    "cpp": _CLANG,
    "shell": ("shfmt", "shfmt -i 2 -bn -ci -sr"),
    "sql": (
        "sql-formatter -l postgresql",
        'sql-formatter -l postgresql -c {{"keywordCase":"lower"}}',
    ),
    "yaml": (f"{_PRETTIER[0]} --tab-width 4", f"{_PRETTIER[0]} --single-quote"),
    "toml": ("taplo fmt --no-auto-config -o column_width=40 -o align_entries=true -",),
    "json": (f"{_PRETTIER[0]} --use-tabs",),
    "markdown": (f"{_PRETTIER[0]} --prose-wrap always --embedded-language-formatting off",),
    "ruby": (f"{_RUBOCOP} Layout,Style/StringLiterals",),
    "csharp": _CLANG,
    "php": (f"{_PRETTIER[0]} --single-quote --plugin @prettier/plugin-php",),
    "kotlin": ("ktlint --log-level=none --stdin --format --ignore-autocorrect-failures",),
    "swift": (_NO_FORMATTER,),
    "html": _PRETTIER,
    "html with Django": ("djlint - --reformat --profile django --max-line-length 80",),
    "css": (f"{_PRETTIER[0]} --use-tabs",),
    "vue": _PRETTIER,
    "svelte": (f"{_PRETTIER[0]} --plugin prettier-plugin-svelte",),
    "hcl": ("terraform fmt -",),
    "dockerfile": ("dockerfmt -n -i 2",),
    "notebook": ("ruff format --isolated --stdin-filename {name}",),
}


def installed(language: str) -> list[str]:
    return [command for command in COMMANDS[language] if shutil.which(command.split()[0])]


def reformat(command: str, name: str, text: str) -> tuple[str, str] | None:
    """The text before and after; None if the formatter refuses it."""
    if command == _NO_FORMATTER:  # tabs in the margin, and doubled blank lines
        tabbed = re.sub(r"(?m)^(    )+", lambda margin: "\t" * (len(margin[0]) // 4), text)
        return None if '"""' in text else (text, tabbed.replace("\n\n", "\n\n\n"))
    if name.endswith((".tf", ".rb")) and "<<" not in text:  # these files are in style already
        text = re.sub(r"(?m)^( *\w+) +=", r"\1 =", re.sub(r"(?m)^ +", r"\g<0>\g<0>", text))
    if command == "gofmt" and "`" not in text:  # it has one style, so the input must leave it
        text = re.sub(r"(?m)^\t+", " ", text).replace(" := ", ":=")
    arguments = command.format(name=name).split()
    done = subprocess.run(arguments, input=text.encode(), capture_output=True, check=False)
    return (text, done.stdout.decode()) if done.returncode == 0 and done.stdout else None

"""Fills the tables of docs/figures.md from the snapshots.

    python measurements/figures.py              rewrite the page
    python measurements/figures.py NAME [ARG]   print one table

The text between `<!-- table:NAME ARG... -->` and `<!-- /table -->` is whatever
`render(snapshots, ARG...)` in tables/NAME.py returns.
"""

import re
import runpy
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
PAGE = HERE.parent / "docs" / "figures.md"
_MARKED = re.compile(r"(<!-- table:(.+?) -->).*?(<!-- /table -->)", re.DOTALL)


def table(name: str, *arguments: str) -> str:
    render = runpy.run_path(str(HERE / "tables" / f"{name}.py"))["render"]
    return str(render(HERE.parent / "evals" / "snapshots", *arguments)).strip()


def filled(page: str) -> str:
    return _MARKED.sub(lambda mark: f"{mark[1]}\n{table(*mark[2].split())}\n{mark[3]}", page)


def rewrite_page() -> None:
    PAGE.write_text(filled(PAGE.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    if sys.argv[1:]:
        print(table(*sys.argv[1:]))
    else:
        rewrite_page()

"""Diffs that can be made at any size, to show what ten times the diff costs."""

from collections.abc import Callable

SIZES = (30, 300, 3_000)  # changed functions
_FUNCTION = "def fee_{0}(total):\n    if total > {0}:\n        return 0\n    return 7\n\n\n"

Files = dict[str, str]


def _one_file(size: int) -> Files:
    return {"fees.py": "".join(map(_FUNCTION.format, range(size)))}


def _many_files(size: int) -> Files:
    return {f"fees/m{number}.py": _FUNCTION.format(number) for number in range(size)}


def _edited(files: Files, old: str, new: str) -> tuple[Files, Files]:
    return files, {name: text.replace(old, new) for name, text in files.items()}


# Each gives the files before and after the change.
SHAPES: dict[str, Callable[[int], tuple[Files, Files]]] = {
    "Edits in one file": lambda size: _edited(_one_file(size), ">", ">="),
    "Edits, a file each": lambda size: _edited(_many_files(size), ">", ">="),
    "A new file": lambda size: ({"fees.py": ""}, _one_file(size)),
    "A reformat": lambda size: _edited(_one_file(size), " > ", ">"),
    "A rename in each function": lambda size: _edited(_one_file(size), "total", "amount"),
}

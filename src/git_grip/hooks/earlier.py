"""Where the hook that was there before grip is kept.

It goes in a sibling folder, so that it keeps its name and its relative paths. Hooks often load
files from beside themselves, so its neighbours are mirrored there.
"""

import filecmp
import os
import shutil
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

_SUFFIX = "-before-grip"


def place_for(hook: Path) -> Path:
    return hook.parent.with_name(hook.parent.name + _SUFFIX) / hook.name


def mirror_neighbours(hook: Path, stages: Collection[str]) -> None:
    folder = place_for(hook).parent
    folder.mkdir(exist_ok=True)
    for neighbour in hook.parent.iterdir():
        mirror = folder / neighbour.name
        is_hook = neighbour.name.removesuffix(".legacy") in stages
        if is_hook or neighbour.suffix == ".sample" or os.path.lexists(mirror):
            continue
        try:
            mirror.symlink_to(_link_text(mirror), target_is_directory=neighbour.is_dir())
        except OSError:  # Windows allows links only in its developer mode
            (shutil.copytree if neighbour.is_dir() else shutil.copy2)(neighbour, mirror)


def remove_if_only_mirrors(hook: Path) -> None:
    folder = place_for(hook).parent
    with suppress(OSError):
        if all(map(_is_mirror, folder.iterdir())):
            shutil.rmtree(folder)


def _link_text(mirror: Path) -> Path:
    return Path("..", mirror.parent.name.removesuffix(_SUFFIX), mirror.name)


def _is_mirror(path: Path) -> bool:
    if path.is_symlink():
        return path.readlink() == _link_text(path)
    return _is_copy(path, path.parent / _link_text(path))


def _is_copy(path: Path, original: Path) -> bool:
    if path.is_dir():
        return all(_is_copy(inner, original / inner.name) for inner in path.iterdir())
    return filecmp.cmp(path, original, shallow=False)

"""Putting the hook in place beside whatever is there, and taking it out again."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Literal, NamedTuple

from git_grip.errors import GripError
from git_grip.files import write_whole
from git_grip.git.repository import Repository
from git_grip.hooks import earlier, managers
from git_grip.hooks.script import END, MARKER, PROBE, SIGNATURE, hook_script

STAGES = ("pre-push", "pre-commit")
PREPARE_STAGE = "post-commit"
_REPLACED = ".replaced-by-grip"
_EXECUTABLE = 0o777


class NeedsUserError(GripError):
    """The hook belongs in a place that grip does not write to unasked."""


class Installed(NamedTuple):
    state: Literal["installed", "grip-hook", "managed", "missing"]
    path: Path
    manager: str | None = None


def inspect(repo: Repository, stage: str) -> Installed:
    hook = _hook_path(repo, stage)
    manager = managers.owner(hook)
    target = _target(hook, manager)
    text = managers.content(target)
    if MARKER in text:
        return Installed("installed" if SIGNATURE in text else "grip-hook", target, manager)
    if manager and managers.runs_grip(manager, hook, Path(repo.folder), stage):
        return Installed("managed", hook, manager)
    return Installed("missing", target, manager)


def install(repo: Repository, stage: str, *, force: bool = False, append: bool = False) -> str:
    """Install, check that git runs it, and say what was done.

    Someone else's hook keeps running first, unless `force` puts it aside. Either flag is the
    request to write to a folder that is shared or tracked. A failure puts everything back.
    """
    found = inspect(repo, stage)
    hook = found.path
    if found.state == "managed":
        return f"{found.manager} already runs grip at {stage}"
    shared = not hook.is_relative_to(repo.common_dir)
    if found.state == "grip-hook" and shared and not (force or append):
        return (
            f"kept grip-hook's lines in {_shown(repo, hook)}, which may be tracked; they run grip"
        )
    if found.state == "missing":
        _check_place(repo, found, stage, requested=force or append)
    kept = earlier.place_for(hook)
    script = hook_script(stage, f"../{kept.parent.name}/{kept.name}") + _added_lines(hook)
    done = [f"{stage} hook installed at {_shown(repo, hook)}"]
    with ExitStack() as undo:
        if MARKER in (text := managers.content(hook)):
            undo.callback(write_whole, str(hook), text, _EXECUTABLE)
            _drop_managed_part(hook)
        if os.path.lexists(hook) and SIGNATURE not in text:
            done += _make_room(hook, keep_running=append or not force, undo=undo)
        write_whole(str(hook), script, _EXECUTABLE)
        undo.callback(hook.unlink)
        if fault := why_not_running(repo, stage):
            raise GripError(f"Not installed, since the {stage} hook would not work: {fault}")
        undo.pop_all()
    if os.access(kept, os.X_OK):
        done.append(f"the hook that was there runs first, from {_shown(repo, kept)}")
        done += ["if you commit one of them, commit both"] if shared else []
    return "; ".join(done)


def uninstall(repo: Repository, stage: str) -> str | None:
    """Say what was done, if anything was."""
    found = inspect(repo, stage)
    hook = found.path
    if found.state == "managed":
        return f"{found.manager} runs grip at {stage}; remove that from its configuration"
    if found.state == "missing":
        return None
    done = f"{stage} hook removed"
    if added := _added_lines(hook):
        Path(f"{hook}.added").write_bytes(added)
        done += f"; the lines that you added to it are in {hook.name}.added"
    _drop_managed_part(hook)
    if found.state == "installed":
        hook.unlink()
    kept = (earlier.place_for(hook), earlier.place_for(hook.with_name(stage)))
    for place in (*kept, Path(f"{hook}{_REPLACED}")):
        if os.path.lexists(place) and not os.path.lexists(hook):
            place.rename(hook)
    earlier.remove_if_only_mirrors(hook)
    return done


def why_not_running(repo: Repository, stage: str) -> str | None:
    """For a hook that grip wrote: what keeps git from running it, and the mend."""
    found = inspect(repo, stage)
    if not os.access(found.path, os.X_OK):
        return f"{found.path} is not executable. Run `grip install`, or check its file system."
    if found.manager:  # running the manager would run every other check too
        return None
    said = repo.transcript("hook", "run", stage, env={PROBE: "1", "LC_ALL": "C"})
    if "grip, version" in said or "'hook' is not a git command" in said:  # the latter before 2.36
        return None
    return f"running it gives: {said.strip() or 'nothing.'} `grip install` writes it anew."


def _hook_path(repo: Repository, stage: str) -> Path:
    folder = os.fsdecode(repo.run("rev-parse", "--git-path", "hooks")).removesuffix("\n")
    return Path(repo.folder, folder).resolve() / stage


def _target(hook: Path, manager: str | None) -> Path:
    # pre-commit runs this file first, with all of git's input, and never rewrites it.
    return hook.with_name(f"{hook.name}.legacy") if manager == "pre-commit" else hook


def _check_place(repo: Repository, found: Installed, stage: str, requested: bool) -> None:
    folder = found.path.parent
    if found.manager == "husky" or (found.manager == "lefthook" and not requested):
        raise NeedsUserError(f"Not installed: {managers.instructions(found.manager, stage)}")
    if folder.exists() and not folder.is_dir():
        raise NeedsUserError(
            f"Not installed: core.hooksPath is {folder}, which turns hooks off. Unset it first."
        )
    if not folder.is_relative_to(repo.common_dir) and not requested:
        raise NeedsUserError(
            f"Not installed: hooks live in {folder} (core.hooksPath), which may be shared or "
            f"tracked. To write there, run `grip install --stage {stage} --append`. "
            f"Or add this line to its {stage} hook:\n\n    {managers.hook_line(stage)}"
        )


def _drop_managed_part(hook: Path) -> None:
    """Remove grip-hook's script, or the block that it appended to someone else's."""
    text = managers.content(hook)
    if MARKER not in text or SIGNATURE in text:
        return
    before, _, block = text.partition(MARKER)
    if b"\n" in before.rstrip():
        hook.write_bytes(before.rstrip() + b"\n" + block.partition(b"\nfi\n")[2])
    else:
        hook.replace(f"{hook}.grip-hook")  # it may have been edited


def _added_lines(hook: Path) -> bytes:
    return managers.content(hook).partition(END + b"\n")[2]


def _make_room(hook: Path, keep_running: bool, undo: ExitStack) -> list[str]:
    """Move someone else's hook, and say if any hook stops running."""

    def move(source: Path, target: Path) -> None:
        source.replace(target)
        undo.callback(target.replace, source)

    kept = earlier.place_for(hook)
    said = []
    if os.path.lexists(displaced := kept if keep_running else hook):
        move(displaced, aside := Path(f"{displaced}{_REPLACED}"))
        said = [f"an earlier hook no longer runs, and is now {aside.parent.name}/{aside.name}"]
    if keep_running:
        undo.callback(earlier.remove_if_only_mirrors, hook)
        earlier.mirror_neighbours(hook, (*STAGES, PREPARE_STAGE))
        move(hook, kept)
    return said


def _shown(repo: Repository, path: Path) -> Path:
    return path.relative_to(repo.folder) if path.is_relative_to(repo.folder) else path

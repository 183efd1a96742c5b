"""The shell script that git runs."""

import json
import os
import shlex
import shutil
import site
import sys
import sysconfig
from itertools import dropwhile
from pathlib import Path

from git_grip.notices import CANNOT_START

# The marker is grip-hook's, so that tools which look for it keep working.
MARKER = b"# managed-by: grip-hook"
SIGNATURE = b"# Written by git-grip"
END = b"# Lines below this one are yours, and `grip install` keeps them."
PROBE = "GRIP_PROBE"

_TEMPLATE = """\
#!{shell}
{marker}
{signature}. `grip uninstall` removes it and puts back any hook that was here.

# By absolute paths, since desktop git clients often have a short PATH.
installed_grip() {{
  {present} &&
    {python} -I -S -c {start} "$@"
}}

starts() {{
  "$1" --version </dev/null >/dev/null 2>&1
}}

# A failure is a verdict only if grip can start at all.
run_grip() {{
  installed_grip "$@" && return
  status=$?
  starts installed_grip && return $status
  for program in {program} git-grip; do
    if starts "$program"; then
      "$program" "$@"
      return
    fi
  done
  echo {cannot_start} >&2
  echo "grip: if it is gone for good, delete $0 and move back any hook in ${{earlier%/*}}." >&2
}}

stop_unless_skipped() {{
  case $GRIP_SKIP in 1 | true | yes | on) ;; *) exit "$1" ;; esac
}}

earlier="${{0%[/\\\\]*}}"/{earlier}
if [ -n "${probe}" ]; then
  run_grip --version
  exit
elif [ -x "$earlier" ]; then
  input=$(cat; echo .)
  printf %s "${{input%.}}" | "$earlier" "$@" || exit
  printf %s "${{input%.}}" | run_grip hook {stage} "$@" || stop_unless_skipped $?
else
  run_grip hook {stage} "$@" || stop_unless_skipped $?
fi
{end}
"""


def hook_script(stage: str, earlier: str) -> bytes:
    """`earlier` is where the hook that was here before would be, relative to this one."""
    folders = json.dumps(_package_folders(), ensure_ascii=False)
    # -I keeps the repository's files and PYTHONPATH out of imports. -S saves searching for
    # packages at each start, so the folders that the search found are given instead. They hold
    # libraries that were compiled for this version of Python only.
    start = (
        f"import sys; sys.version_info[:2] == {sys.version_info[:2]} or sys.exit(1); "
        f"sys.path += {folders}; import git_grip.__main__"
    )
    program = shutil.which("git-grip", path=sysconfig.get_path("scripts"))
    needed = filter(None, (sys.executable, program, __file__))
    script = _TEMPLATE.format(
        # pre-commit reads this line itself, and on Windows /bin/sh is not a file.
        shell="/usr/bin/env sh" if sys.platform == "win32" else "/bin/sh",
        marker=MARKER.decode(),
        signature=SIGNATURE.decode(),
        python=_quoted(sys.executable),
        present=" &&\n    ".join(f"[ -f {_quoted(path)} ]" for path in needed),
        start=shlex.quote(start),
        program=_quoted(program) if program else "",
        cannot_start=shlex.quote(f"grip: {CANNOT_START}"),
        end=END.decode(),
        probe=PROBE,
        earlier=shlex.quote(earlier),
        stage=stage,
    )
    return os.fsencode(script)


def _quoted(path: str) -> str:
    return shlex.quote(Path(path).as_posix())


def _package_folders() -> list[str]:
    """Where this installation finds grip and its libraries."""
    own = str(Path(__file__).parents[2])
    sites = [*site.getsitepackages(), site.getusersitepackages()]
    # What comes before the first site folder is the script's folder, PYTHONPATH and Python's own.
    libraries = dropwhile(lambda folder: folder not in sites, sys.path)
    return list(dict.fromkeys([own, *libraries]))

"""Which commits a later fix named, or rewrote lines of (after Śliwerski, Zimmermann and Zeller)."""

import re
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from git_grip.analysis.paths import PathKind, kind_of
from git_grip.git.log import Edit, Logged, blame
from git_grip.study.past import DAY, Links, Past

FIXES_LINE = re.compile(r"^\s*fixes:?\s+(?:commit\s+)?([0-9a-f]{7,64})\b", re.I | re.MULTILINE)
_FIX_SUBJECT = re.compile(
    r"\b((hot|bug)?fix(e[sd]|ing|up)?|bugs?|correct(s|ed)?|repair|avoid|prevent|restore"
    r"|don't|do not|properly|correctly)\b",
    re.I,
)
_FAULT = re.compile(
    r"\b(fix(es)? (this|it|that|by|the)|regression|crash\w*|segfault|leak\w*|overflow\w*|broke\w*"
    r"|incorrect\w*|wrong\w*|mistake\w*|accidental\w*|deadlock)\b",
    re.IGNORECASE,
)
_NO_FIX_SUBJECT = re.compile(
    r"^(revert|feat|docs?|style|chore|refactor)\b"
    r"|\b(typos?|spelling|whitespace|indentation|lint|coding style)\b",
    re.IGNORECASE,
)
_NOT_CODE = re.compile(rb"\s*(\W*$|//|/\*|\*\s|#\s|--\s)")
# A commit that rewrites more than this is a rework, whatever it calls itself.
_MAX_FIX_LINES = 300
_SERIES_SECONDS = 300


def find_fixes(past: Past, days: int) -> Links:
    """Only fixes made within `days` of the commit that they fix."""
    links: Links = defaultdict(list)
    with ThreadPoolExecutor(4) as pool:
        suspects = pool.map(lambda commit: _suspects(past, commit, days), past.commits)
        for fix, commits in zip(past.commits, suspects, strict=True):
            for commit in commits:
                if commit in past.by_id and fix.at - past.by_id[commit].at <= days * DAY:
                    links[commit].append(fix)
    return dict(links)


def _suspects(past: Past, commit: Logged, days: int) -> list[str]:
    if named := past.named(FIXES_LINE.findall(commit.message)):
        return named
    if not commit.parents or not _is_fix(commit):
        return []
    edits = past.edits[commit.id]
    # Mending code often moves a test's expectation, which is no fault of the test.
    rewritten = _code_lines(edits, "behaviour", "configuration") or _code_lines(edits, "test")
    if sum(map(len, rewritten.values())) > _MAX_FIX_LINES:
        return []
    since = commit.at - days * DAY
    writers = (blame(past.repo, commit.parents[0], *file, since) for file in rewritten.items())
    here = set().union(*writers) & past.by_id.keys()
    return [writer for writer in here if not _same_series(past.by_id[writer], commit)]


def _is_fix(commit: Logged) -> bool:
    if _NO_FIX_SUBJECT.search(commit.subject):
        return False
    return bool(_FIX_SUBJECT.search(commit.subject) or _FAULT.search(commit.message))


def _code_lines(edits: list[Edit], *kinds: PathKind) -> dict[str, list[int]]:
    """The removed lines that did something, in files of these kinds."""
    lines = {
        edit.old_path: [n for n, line in edit.removed.items() if not _NOT_CODE.match(line)]
        for edit in edits
        if kind_of(edit.path) in kinds
    }
    return {path: numbers for path, numbers in lines.items() if numbers}


def _same_series(commit: Logged, fix: Logged) -> bool:
    """The fix was already written when the commit was rebased or applied, and came with it."""
    return fix.authored_at < commit.at and fix.at - commit.at <= _SERIES_SECONDS

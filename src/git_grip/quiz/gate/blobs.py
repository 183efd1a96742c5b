"""Passes on a file's exact content, which can be checked without reading it."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

from git_grip.diff import FileDiff
from git_grip.quiz.workspace import Workspace
from git_grip.store import passes
from git_grip.store.passes import Claim


def blobs_of(file: FileDiff) -> str:
    return f"{file.old_mode}:{file.old_blob}..{file.new_mode}:{file.new_blob}"


def chain(blobs: str, claims: Iterable[Claim], counts: Callable[[Claim], bool]) -> list[Claim]:
    """Passes that lead, one after another, from the old content to the new; empty if none do.

    Git may align a squashed diff unlike its parts, so that their tokens do not add up.
    """
    start, _, end = blobs.partition("..")
    steps = defaultdict(list)
    for claim in claims:
        old, _, new = claim.blobs.partition("..")
        steps[old].append((new, claim))
    routes: dict[str, list[Claim]] = {start: []}
    reached = [start]
    for content in reached:
        for new, claim in steps[content]:
            if new not in routes and counts(claim):
                routes[new] = [*routes[content], claim]
                reached.append(new)
    return routes.get(end, [])


def passed_whole(workspace: Workspace, files: Sequence[FileDiff]) -> bool:
    """Whether every file passed with just this content, and no file that passed with it is gone."""
    paths = {file.path for file in files}
    claims = defaultdict(list)
    with workspace.despite_store_errors():
        first = [file.path for file in files[:1]]  # mostly it has no pass, and that settles it
        if first and not any(passes.claims_on(workspace.database, first, workspace.terms)):
            return False
        for claim in passes.claims_on(workspace.database, list(paths), workspace.terms):
            claims[claim.path].append(claim)
        used: set[int] = set()
        for file in files:
            route = chain(blobs_of(file), reversed(claims[file.path]), workspace.meets_the_bar)
            if not route:
                return False
            used.update(claim.by for claim in route)
        return all(passes.needed_paths(workspace.database, by) <= paths for by in used)
    return False

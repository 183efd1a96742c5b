"""Recording what a hook lets through without a pass."""

from git_grip.errors import StoreError
from git_grip.git.dry_run import is_dry_run
from git_grip.notices import notice
from git_grip.store import records
from git_grip.store.database import Database
from git_grip.store.records import Record, Scope


def record(database: Database, outcome: Record, scope: Scope) -> None:
    """A dry run lets nothing through. A store that fails must not close the way out."""
    if outcome.stage == "pre-push" and is_dry_run():
        return
    try:
        records.add(database, outcome, scope)
    except StoreError as error:
        notice(f"warning: this run is not saved. {error}")

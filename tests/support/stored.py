"""Looking into the store, as no user can, for the keys of a quiz."""

from git_grip.quiz.attempt.sitting import decode
from git_grip.store import attempts
from git_grip.store.database import Database


def open_steps(repo):
    database = Database(str(repo.state))
    [(quiz_id,)] = database.query("SELECT quiz_id FROM attempts WHERE status = 'open'")
    return [step for step in decode(attempts.by_id(database, quiz_id))[1].steps if step.is_open]

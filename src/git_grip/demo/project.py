"""The scratch project: a published shop, and one commit that is waiting to be pushed."""

import os
from pathlib import Path

from git_grip.git.repository import Repository
from git_grip.git.scratch import new_repository
from git_grip.hooks.install import install

_PATH = "refunds.py"
_BEFORE = """\
def refund(order, amount):
    if order.is_disputed:
        raise UnderDispute(order.id)
    if amount <= 0:
        raise InvalidAmount(amount)
    if amount > order.total:
        raise OverRefund(order.id)
    receipt = gateway.send_refund(order.id, amount)
    notify(order.customer, receipt)
    return receipt


def pay(order, card):
    if order.is_paid:
        raise AlreadyPaid(order.id)
    if card.is_expired:
        raise Declined(card.id)
    gateway.charge(card, order.total)
    order.is_paid = True
    send_invoice(order.customer)
    return order
"""
_AFTER = (
    _BEFORE.replace("> order.total", "> order.remaining")
    .replace("    notify(", "    order.remaining -= amount\n    notify(")
    .replace("    return order\n", "    order.remaining = order.total\n    return order\n")
)
BLUFF = "1: def refund(order):"
NOTE = "Two partial refunds could add up to more than was paid."


def isolate(folder: Path) -> None:
    """Keep the user's git and grip settings out of this process, and its results out of theirs."""
    for name in [name for name in os.environ if name.startswith(("GIT_", "GRIP_")) or name == "CI"]:
        del os.environ[name]
    os.environ.update(
        GIT_CONFIG_GLOBAL="/dev/null",
        GIT_CONFIG_NOSYSTEM="1",
        XDG_CONFIG_HOME=str(folder / "config"),
        GRIP_DATA_HOME=str(folder / "data"),
        GRIP_PROVIDER="builtin",
        GRIP_REQUIRE_TTY="true",
        GRIP_BROWSER="false",
    )


def create(folder: Path) -> Repository:
    new_repository(folder / "origin.git", "--bare")
    repo = new_repository(folder / "shop")
    repo.run("config", "user.name", "Demo")
    repo.run("config", "user.email", "demo@example.com")
    repo.run("remote", "add", "origin", "../origin.git")
    _commit(repo, _BEFORE, "Add refunds")
    repo.run("push", "--set-upstream", "origin", "main")
    install(repo, "pre-push")
    _commit(repo, _AFTER, "Fix refunding more than is left of an order")
    return repo


def _commit(repo: Repository, source: str, message: str) -> None:
    Path(repo.folder, _PATH).write_text(source)
    repo.run("add", _PATH)
    repo.run("commit", "-m", message)

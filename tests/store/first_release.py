"""The repository that the samples in tests/fixtures/1.0.0 are about. Its ids must never change."""

from tests.store.stored_project import FEES, TRIES

HOSTS = "staging:\n  a: 1\n  tls: {}\n  z: 1\nproduction:\n  a: 1\n  tls: {}\n  z: 1\n"
COMMITS = {
    "start": {
        ".grip.toml": "receipts = true\n",
        "fees.py": FEES,
        "tries.py": TRIES,
        "hosts.yaml": HOSTS.format("true", "true"),
    },
    "fees": {"fees.py": FEES.replace("> 3", "> 7")},
    "staging": {"hosts.yaml": HOSTS.format("false", "true")},
    "skipped": {"skipped.py": "LIMIT = 3\n"},
    "open": {"tries.py": TRIES.replace("> limit", ">= limit").replace("* 2", "* 3")},
}

"""Keeps secrets out of prompts, records and pages.

A secret is found by its shape (`shapes.py`) or by its place (`places.py`). Every pattern starts at
a literal or at a word's edge, and bounds what it may give back, so a long line costs linear time.
"""

import re
from functools import lru_cache

from git_grip.masking import places, shapes

REDACTED = "[REDACTED]"
_MOST_PASSES = 5

_KEY_FILE = r"""(?x) (?:^|/) (?:
      (?!\.env\.(?:example|sample|template|dist)$) \.env (?:\.[^/]*)? | [^/]+\.env | \.envrc
    | id_(?:rsa|dsa|ecdsa|ed25519)(?:_sk)?
    | [^/]*\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx|keytab|tfstate)
    | [._]netrc | \.npmrc | \.pypirc | \.pgpass | \.htpasswd | \.git-credentials | \.dockercfg
    | \.aws/credentials | \.docker/config\.json | \.kube/config | kubeconfig
    | (?:credentials|secrets?|client_secret[^/]*|service[-_]account[^/]*) \.(?:json|ya?ml|toml)
) $"""


def is_key_file(path: str) -> bool:
    """Whether a file is, by its name, all secret."""
    return re.search(_KEY_FILE, path.casefold()) is not None


def mask(text: str, path: str = "") -> str:
    """Replace what may be a credential. Lines keep their number and order.

    Give a whole file where there is one, since a value need not be on the line of its name.
    Without its `path`, a bare word under a secret's name is taken for a value, not for a variable.
    """
    for _ in range(_MOST_PASSES):  # hiding one secret can uncover the edge of the next
        found = sorted([*shapes.find(text), *places.find(text, path)])
        text, before = _replace(text, found), text
        if text == before:
            break
    return text


@lru_cache(maxsize=32)
def masked_file(path: str, content: bytes) -> str:
    """A file's text as it may be shown, sent or stored. Everything that quotes code starts here."""
    return mask(content.decode("utf-8-sig", errors="replace").replace("\r\n", "\n"), path)


def _replace(text: str, spans: list[tuple[int, int]]) -> str:
    merged: list[tuple[int, int]] = []
    for start, end in spans:
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(merged[-1][1], end)
        else:
            merged.append((start, end))
    pieces, position = [], 0
    for start, end in merged:
        pieces += [text[position:start], re.sub(r"\S(?:.*\S)?", REDACTED, text[start:end])]
        position = end
    return "".join([*pieces, text[position:]])

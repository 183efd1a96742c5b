"""Whether a name is a secret's, and whether a value under such a name is the secret itself."""

import re
from functools import lru_cache
from typing import Literal

# Any value under a "sure" name is a secret. Under a "maybe", only one that is not plain words.
Secrecy = Literal["sure", "maybe", ""]

# Every secret's name holds one of these.
HINT = r"pass|pw|secret|token|cred|key|auth|salt|pepper|psk|pin|cookie|signature|mnemonic"
_SURE = r"""(?x) \w*(?: password | passwd | passphrase | passcode | secret | apikey | authtoken )s?
    | (?:db|require|store|key|ssh|smtp|admin|user|root)?pass | (?:root|bind|db)?pwd?
    | psk | credentials? | creds | masterauth | mnemonic"""
_MAYBE = r"\w*(?:token|key)s? | auth | authorization | salt | pepper | pin | cookie | signature"
# These make a key or a token a credential, where a cache's key and a lexer's token are not.
_QUALIFIERS = {
    *("api", "access", "account", "admin", "app", "auth", "bearer", "bot", "client", "deploy"),
    *("encryption", "hmac", "jwt", "license", "master", "private", "refresh", "shared", "signing"),
}
# A name with one of these after the secret's word, or first, tells of the secret and is not it.
_ABOUT = r"""(?x) file | path | dir | ur[li] | name | field | label | length | len | type | id | ids
    | error | message | text | title | hint | prompt | reset | required | policy | header | param
    | form | input | page | count | enabled | ref | env | var | arn | mode | method | provider
    | placeholder | description | help | changed? | expir\w+ | ttl | timeout | regex | pattern
    | authentication | login | auth | manager | store | version | format | prefix | encoder | stdin
    | through | rate | mark | min | max | size | class | helper | strength"""
_VERBS = r"get|read|load|fetch|find|has|is|use|show|hide|forgot|invalid|wrong|missing|min|max|allow"

_STANDS_IN = r"""(?xs)
      .*(?: \$\{ | \{\{ | \#\{ | \$\( | <% | \{[\w.]*\} ) | \[REDACTED\]$  # filled in later
    | (?: \$(?:[A-Z_\d]+|[a-z_][A-Za-z_:]*) | %\w+%? | %\(\w+\)s | <[\w -]+> | \W* )$
    | \w+://[^@]*$ | [~^>=v]*\d+\.\d+\.[\dx] | [.~]*(?:/[a-z_.-]++)+/?$  # address, version, path
    | .*-----(?:BEGIN|END)  # a key's marker, which stays
    | [A-Z]++(?:_[A-Z]++)+$  # the name of a variable
    | [ ]?[+,.)]++[ ;] | \+.*\+$  # code between two strings
    | (?i:true|false|null|nil|none|undefined|yes|no|on|off|include|omit|same-origin|inherit)$
    | [A-Z][a-z]*[ ] (?: .*[.:?][ ]?$ | .*\b(?:your|must|not|required|invalid|incorrect)\b )
"""
_PLAIN_WORD = r"(?:[A-Z]?[a-z]++|[A-Z]++)\d{0,2}+|\d++"
_LONGEST_WORD = 20
_SHORTEST_KEY = 8


@lru_cache(maxsize=4096)
def secrecy(name: str) -> Secrecy:
    words = [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)]
    found: Secrecy = ""
    for index, word in enumerate(words):
        is_sure = re.fullmatch(_SURE, word)
        if not is_sure and not re.fullmatch(f"(?x){_MAYBE}", word):
            continue
        found = "maybe"
        is_qualified = word in ("key", "token") and not _QUALIFIERS.isdisjoint(words[:index][-1:])
        is_variable = word == "token" and index == len(words) - 1 > 0 and name.isupper()
        is_about = any(re.fullmatch(_ABOUT, later) for later in words[index + 1 :])
        if (is_sure or is_qualified or is_variable) and not is_about:
            return "maybe" if re.fullmatch(_VERBS, words[0]) else "sure"
    return found


def is_secret(value: str, secrecy: Secrecy) -> bool:
    if re.match(_STANDS_IN, value):
        return False
    return secrecy == "sure" or (len(value) >= _SHORTEST_KEY and not _is_plain(value))


def _is_plain(value: str) -> bool:
    """Whether it reads as a sentence, a name or a path, as the key of a cache does."""
    if re.search(r"\s|[^ -~]|^[\d_.]+$", value):
        return True
    if re.search(rf"[a-z]{{{_LONGEST_WORD}}}|[A-Za-z]\d{{3}}|\w[!#$%&*@^]\w", value):
        return False
    words = re.findall(_PLAIN_WORD, value)
    return len(words) < 3 or sum(map(len, words)) >= 3 * len(words)

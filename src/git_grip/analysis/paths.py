"""What a path alone says about a file. The gate uses this, so it imports nothing heavy."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Literal, TypeVar

from git_grip.diff import FileDiff

PathKind = Literal["lock", "vendored", "generated", "test", "prose", "configuration", "behaviour"]

# The first that matches the lower-cased path decides. "vendored" and "generated" only rank a
# file low: `provenance.py` decides whether it really is one.
_KINDS: dict[PathKind, str] = {
    "lock": r"\.lock(b|file)?$"
    r"|/(package-|pnpm-|conda-|lazy-|packages\.|brewfile\.|\.terraform\.)lock\.(json|ya?ml|hcl)$"
    r"|/(go\.(work\.)?sum|npm-shrinkwrap\.json|package\.resolved|pylock\.toml)$",
    "vendored": r"/(node_modules|_?vendored|_vendor|third[-_]?party|bower_components)/"
    r"|(^|/static|/assets|/public|/js)/vendor/|/vendor/[\w-]+\.\w+/",
    "generated": r"\.(min\.(js|css)|(js|css)\.map|pb\.(go|cc|h)|generated\.\w+|g\.dart)$"
    r"|_pb2(_grpc)?\.pyi?$|/__generated__/",
    "prose": r"^(?!.*/(fixtures?|testdata|templates?|prompts?)/)"
    r"(.*\.(md|markdown|mdx|rst|adoc)|.*/docs?/(?!.*requirements).*\.txt"
    r"|.*/(readme|licen[cs]e|copying|notice|authors|changelog|changes|news|notes|history"
    r"|contributing|contributors)([-_]\w+)?(\.txt)?)$",
    "test": r"/((\w+[-_.])?(tests?|e2e)|tests?[-_]\w+|__(tests|mocks|snapshots)__|spec|testdata"
    r"|fixtures?|cypress)/|/((e2e_|integration_|unit_)?test[-_][^/]*|conftest\.py|tests?\.(py|rs))$"
    r"|[-_.](tests?|spec|e2e|cy)\.(?!ya?ml|json|toml)\w+$|\.bats$",
    "configuration": r"\.(ya?ml|toml|jsonc?|json5|ini|cfg|conf|properties|env|xml|tf|tfvars)$"
    r"|/(\.[^/]+|dockerfile[^/]*|codeowners|go\.mod|(requirements|constraints)[^/]*\.(txt|in))$",
}
_CAMEL_TEST = r"(?<=[a-z\d])Tests?(?=/|\.(java|kt|cs|swift|php|scala|groovy)$)"  # as in CartTest.kt
MOST_PATHS_KEPT = 50_000  # each path is asked about many times
_WEIGHTS: dict[PathKind, float] = {"behaviour": 4, "configuration": 3, "test": 2, "prose": 1}
_SENSITIVE = (
    r"auth(?!or)|login|permission|secur|crypt|session|token|pay|billing|invoice|price|migrat|deploy"
)
_PERIPHERAL = r"/(examples?|samples?|docs?|bench\w*|demos?)/"
_FACTORS = {0.5: _PERIPHERAL, 1.4: _SENSITIVE}
_T = TypeVar("_T")
_compiled = cache(re.compile)  # several times as quick as the cache inside `re`


@lru_cache(maxsize=MOST_PATHS_KEPT)
def kind_of(path: str) -> PathKind:
    parted = re.sub(_CAMEL_TEST, r"_\g<0>", path) if "Test" in path else path
    return first_match(_KINDS, parted) or "behaviour"


def first_match(patterns: Mapping[_T, str], path: str) -> _T | None:
    """The first key whose pattern is found in the path, in lower case and after a slash."""
    rooted = "/" + path.lower()
    for key, pattern in patterns.items():
        if _compiled(pattern).search(rooted):
            return key
    return None


def is_lock(file: FileDiff) -> bool:
    return kind_of(file.path) == kind_of(file.old_path) == "lock"


def reading_order(path: str) -> float:
    """How much a change here is likely to matter; the highest is read first."""
    return _WEIGHTS.get(kind_of(path), 0) * (first_match(_FACTORS, path) or 1)

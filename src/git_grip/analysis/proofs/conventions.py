"""Names and paths that mean something to a tool, a runtime or a stored format."""

import posixpath
import re

from tree_sitter import Node

from git_grip.analysis.document import Document, text_of
from git_grip.analysis.paths import kind_of

_SPECIAL_NAME = (
    r"__\w+__|main|init|_|setup|teardown|(setup|teardown|pytest)_\w+|(do|visit)_[A-Z]\w*"
    r"|setUp\w*|tearDown\w*|(lambda_)?handler|application|app|urlpatterns|Meta|Config|Migration"
    r"|Command|(down_)?revision|upgrade|downgrade|serialVersionUID|(read|write)(Object|Resolve|Replace)"
    r"|get(ServerSide|Static|Initial)\w+|GET|POST|PUT|PATCH|DELETE|loader|middleware|Java_\w+|PyInit_\w+"
)  # fmt: skip
_TEST_NAME = r"(?i:test)\w*|(Benchmark|Example|Fuzz)\w*|\w+(Tests?|IT|TestCase)"
# Members of built-in types and protocols. Without types, a use may be of one of those.
COMMON_MEMBERS = frozenset(
    """
    get set add put pop push append extend insert remove clear copy clone update keys values items
    index count sort reverse join split strip trim replace format find filter map reduce length len
    size read write close open flush next then catch has delete contains equals hashCode toString
    toJSON valueOf compareTo constructor run start call apply iter iterator drop begin end name
    message String Error Read Write Close Len Less Swap Unwrap ServeHTTP MarshalJSON UnmarshalJSON
    """.split()  # noqa: SIM905
)
_INERT_ANNOTATION = (
    r"(@|#\[)(\w+\.)*(dataclass|staticmethod|classmethod|(cached_)?property|setter|abstractmethod"
    r"|(lru_)?cache|(async)?contextmanager|wraps|overload|final|[oO]verride|Deprecated|Nullable"
    r"|NonNull|SuppressWarnings|FunctionalInterface|inline|allow|must_use|derive|cfg|doc)\b"
)
SERIALISER = (
    rb"\b(asdict|__dict__|pickle|marshal|JSON\.stringify|Serializable|Serialize|Deserialize|Gson"
    rb"|ObjectMapper|jackson|Entity|pydantic|encoding/(json|xml|gob)|ya?ml\.\w*(dump|Marshal))\b"
    rb"|\bvars\(|\.json\(\w|(?i:tojson)\(|`\w+:\""
)
REFLECTION = r"\b(locals|vars|globals)\(\)|(?<![.\w])(eval[( ]|exec\()|\$\{!"
LOOKUP = rb"""getattr\(\w+, *(f['"]|['"]\w*['"] *[+%.])|\bglobals\(\)|\bthis\[|\beval[( ]|\$\{!"""
LOCATION = (
    r"\b__(file|name|package|dirname|filename|FILE)_*\b(?! ==)|import\.meta|BASH_SOURCE|\$0\b"
    r"|\b(module_path|file|include_str|include_bytes)!|go:embed|\bglobals\(\)"
)
_LOADED_BY_PATH = (
    r"(?i)/(\.\w+|migrat\w+|alembic|versions|seeds?|pages|routes|public|static|templates"
    r"|templatetags|management|plugins|bin|cmd|_posts|[\w.]+\.d)/"
    r"|^/api/.*\.[jt]s$|/\+?(page|route|layout|loading|server)\.[jt]sx?$|/\d[^/]*$|\.sql$"
)
_ENTRY_POINT = (
    r"(?i)/(main|__main__|setup|manage|build|wsgi|asgi|noxfile|(make|just|rake|gem|proc|jenkins)file|[\w.]+\.config|readme"
    r"|licen[cs]e|contributing|security)(\.\w+)?$"
)
_SPECIAL_FILE = (
    r"(__init__|models|admin|apps|urls|settings|tasks|index|mod|lib|middleware|[\w-]+-info)\.\w+"
)
_PLATFORM = (
    r"_(linux|windows|darwin|\w+bsd|js|wasm|android|ios|solaris|plan9|amd64|arm|arm64|386|test)"
    r"\.go$"
)


def is_special_name(name: str, path: str) -> bool:
    in_tests = kind_of(path) == "test" or name.startswith("test_")
    return bool(re.fullmatch(_SPECIAL_NAME, name) or (in_tests and re.fullmatch(_TEST_NAME, name)))


def is_loaded_by_path(path: str) -> bool:
    return kind_of(path) in ("test", "configuration") or bool(
        re.search(_LOADED_BY_PATH, f"/{path}")
    )


def is_special_move(old: str, new: str) -> bool:
    before, after = posixpath.basename(old), posixpath.basename(new)
    return (
        any(is_loaded_by_path(path) or re.search(_ENTRY_POINT, f"/{path}") for path in (old, new))
        or kind_of(new) not in (kind_of(old), "prose", "behaviour")
        or posixpath.splitext(before)[1] != posixpath.splitext(after)[1]
        or platform_of(old) != platform_of(new)
        or (before != after and any(re.fullmatch(_SPECIAL_FILE, name) for name in (before, after)))
    )


def platform_of(path: str) -> list[str]:
    return re.findall(_PLATFORM, path)


def is_registered(document: Document, definition: Node) -> bool:
    """Whether a decorator, annotation or attribute could make use of the definition."""
    unit = document.unit(definition)
    nearby = [*unit.children, *definition.children]
    nearby += (inner for node in nearby[:] if node.type == "modifiers" for inner in node.children)
    while (before := unit.prev_sibling) and (
        before.is_extra or document.form.has("prefix", before)
    ):
        nearby.append(unit := before)
    annotations = (text_of(node) for node in nearby if document.names.has("annotation", node))
    return any(not re.match(_INERT_ANNOTATION, a) or "erialize" in a for a in annotations)

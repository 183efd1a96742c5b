"""What changed lines are about, going by their words, in any language and with no grammar."""

import re
from itertools import pairwise
from typing import NamedTuple

from git_grip.analysis import roles
from git_grip.analysis.changes import Change
from git_grip.masking import is_key_file

# How much each signal adds to a risk. Those that are not worth pointing out only order changes.
FLAGS = {
    "access control": 4,
    "money": 4,
    "migration": 4,
    "secrets or cryptography": 3,
    "key file": 3,
    "deletion": 3,
    "new route": 3,
    "changed route": 2,
    "runs commands": 3,
    "escaping": 3,
    "concurrency": 2.5,
    "memory handling": 2,
    "SQL": 2,
    "network call": 1.5,
    "new dependency": 3,
    "new environment variable": 1.5,
    "silenced check": 0.5,
    "deleted file": 0,
    "deleted test": 8,  # tests weigh a quarter
    "weakened test": 8,
}
WEIGHTS = FLAGS | {"error handling": 1, "stored state": 1, "input handling": 1, "limits": 1}

# Words are matched however an identifier joins them; `a_b` is two words in a row.
_TOPICS = {
    "access control": "auth authn authz authenticate authenticated authentication authorize "
    "authorized authorization unauthorized forbidden permission permissions superuser acl rbac "
    "is_admin is_staff is_owner has_role user_role require_admin admin_only login csrf "
    "cors oauth oidc saml privilege privileges revoke chmod chown sudo setuid iam allow_any "
    "can_view can_edit can_update can_delete can_access permit_all policy_scope",
    "secrets or cryptography": "password passwd secret secrets credential credentials jwt api_key "
    "access_token api_token refresh_token private_key encrypt decrypt hmac bcrypt cipher nonce "
    "tls ssl x509 totp set_cookie same_site",
    "money": "price prices payment payments charge refund invoice billing discount coupon tax "
    "fee fees cents subtotal payout",
    "deletion": "purge rmtree unlink rm rmdir wipe cascade delete_from drop_table "
    "drop_column remove_column remove_field truncate_table delete_all destroy_all delete_many "
    "remove_all remove_dir remove_file os_remove",
    "runs commands": "subprocess popen execve execvp exec_command exec_sync child_process "
    "os_system shell_exec process_builder command_new eval pickle",
    "escaping": "sanitize sanitizer sanitized unescape escape_html html_escape html_safe "
    "mark_safe inner_html xss csp",
    "concurrency": "rlock with_lock mutex semaphore sem_wait sem_post atomic thread threads "
    "pthread threading synchronized volatile concurrent goroutine chan wait_group transaction",
    "memory handling": "malloc calloc realloc memcpy memmove strcpy strncpy strcat alloca",
    "network call": "urlopen requests_get requests_post httpx axios http_client http_get "
    "http_post net_http reqwest curl",
    "error handling": "except catch raise throw finally panic recover rescue retry retries errno "
    "unwrap rollback",
    "stored state": "save insert update upsert delete destroy commit cache write session cookie",
    "input handling": "parse decode unmarshal deserialize validate regex regexp header headers "
    "redirect upload canonicalize realpath",
    "limits": "timeout deadline limit offset max min expires expiry retention ttl timezone "
    "utc overflow",
}
_TOPIC_OF = {word: topic for topic, words in _TOPICS.items() for word in words.split()}
_WORD = r"[A-Z]?[a-z]+\d*|[A-Z]+(?![a-z])\d*"
# Sentences for people, and what every form or model of a framework has.
_NO_TOPIC = (
    r"""(["'])[^"'\n]*?[a-z] [a-z]+ [a-z][^"'\n]*\1|>[^<>{}\n]+</"""
    r"|\bcsrf_token\b|\bAUTH_USER_MODEL\b"
)
_SHAPES = {
    "SQL": r"\b(SELECT|WHERE|JOIN|INSERT INTO|UPDATE \S+ SET|DELETE FROM|GROUP BY)(\s|$)"
    r"|\b(insert into|delete from|select \S+ from|(left|inner) join|group by) ",
    "migration": r"(?i)\b(alter|create|drop) +(table|(unique +)?index)\b",
    "deletion": r"\.delete\(\)|\.destroy(!|$)|\b(DROP|TRUNCATE) [A-Z]",
    "concurrency": r"\bgo (func\b|[\w.]+\()|[._](un|Un)?[lL]ock\(|\bwith [\w.]*lock\b|\block \(",
    "memory handling": r"\bunsafe \{|(\b|_)free\(",
    "escaping": r"\|\s*safe\b|\bv-html\b|<%==",
    "network call": r"\bNewRequest",
    "access control": r"""0\.0\.0\.0/0|\brole\s*[!=]==?|\bGRANT [A-Z]""",
    "silenced check": r"@ts-(ignore|nocheck)|eslint-disable|# *(nosec|type: ignore)|//nolint"
    r"|continue-on-error: true|--no-verify|verify ?= ?False|InsecureSkipVerify",
}
_DELETES = r"(?:^|[._])(?:[dD]elete|[pP]rune)(?![a-z])[^.]*$"  # the name of a function
_VERB = "(?:get|post|put|patch|delete)"
_ROUTE = (
    rf"""(?im)@\w+\.(?:{_VERB}|route|websocket)\(|@(?:{_VERB}|request)mapping\b"""
    rf"""|\b(?:\w*(?:app|router|routes?|mux|server|group)|[reg]|v\d)(?:\.|::|->)"""
    rf"""(?:{_VERB}|all|route|handle(?:func)?|map{_VERB})\(\s*["'`](?:\w+ )?/"""
    rf"""|^\s*(?:re_)?path\(\s*(?:r?["']|$)|\[http{_VERB}\b|[#]\[{_VERB}\("|\.route\(\s*["&]"""
    rf"""|^\s*(?:{_VERB} ["'][^"']*["'](?:,| do| =>)|resources? :\w)"""
    r"""|\bexport (?:async function|function|const) (?-i:GET|POST|PUT|PATCH|DELETE)\b"""
    rf"""|^{_VERB} :\w+$|\.handle(?:func)?\("|\bRoute::{_VERB}\("""
    r"""|\brouter\.register\(|@(?-i:Get|Post|Put|Patch|Delete)\("""
)
_VARIABLE = (
    r"""(?i:\b(?:_?get_?env|lookupenv|environ|env|env::var(?:_os)?|fetch_env!?"""
    r"""|GetEnvironmentVariable)(?:\.(?:get|fetch|str|int|bool))?)"""
    r"""(?:[(\[]\s*["']|\.| = ")([A-Z][A-Z0-9_]{2,})\b"""
    r"""|\$\{([A-Z][A-Z0-9_]{2,}):?[-?]"""
)
# A line of a manifest that names a package, by the end of the manifest's name.
_PACKAGE = {
    (".json",): r'"(?!version"|node"|php")([@\w./-]+)": *"(?:[\^~<>=*]|\d|latest|\w+[:+]\S*"$)',
    (".toml", "pipfile"): r"^\s*(?![\w-]*(?:[vV]ersion|edition|python|resolver)\b)([\w-]+) *= *"
    r'(?:"[\^~<>=*\d]|\{.*\b(?:version|git|workspace)\b)'
    r"""|(?:^\s*|[\[,] *)["']([\w.-]+)(?:\[[\w,]+\])? *(?:[<>=~!]=|[<>@])""",
    ("go.mod",): r"(\S+\.\S+) v\d\S*$",
    ("gemfile", ".gemspec"): r"""(?:\bgem|_dependency)[ (]+["']([\w-]+)""",
    ("mix.exs",): r"\{:(\w+), ",
    ("pom.xml",): r"<artifactId>([^<]+)",
    (".csproj",): r'<PackageReference Include="([^"]+)',
    (".gradle", ".kts"): r"""["']([\w.-]+:[\w.-]+)[:"']""",
    (".yaml",): r"^(?!version|sdk)(\w+): [\^\d]",
    (".swift",): r'\.package\(.*?"([^"]+)',
    (".txt", ".in"): r"^([A-Za-z][\w.-]*)",
}
_TEST = (
    r"(?m)\b(?:def|func|fn|function|void) +[tT]est|^\s*(?:it|test|specify)[ (]+[\"'`]"
    r"|@Test\b|#\[(?:\w+::)?(?:rs)?test|\[(?:Fact|Theory|Test)\b|^TEST\w*\("
)
_CHECK = r"(?i)assert|\bexpect\b|\brequire\.|\bt\.(?:error|fatal|is|true)|\braises\b|\bverify\("
_EXACT = r"(?i)==|!=|equal|\.toBe\(|_eq\b|\beq[ (]"
_SKIP = r"(?im)[.@](?:skip|xfail|only\()|@(?:ignore|disabled)|#\[ignore|^(?:xit|xdescribe|skip)\b"


class Sides(NamedTuple):
    """The code of some changed lines."""

    removed: str
    added: str

    def altered(self) -> str:
        """The lines that are on one side only; all of them if they only changed places."""
        removed, added = (side.split("\n") for side in self)
        kept = set(removed) & set(added)
        return "\n".join([line for line in removed + added if line not in kept] or added)

    def gain(self, pattern: str) -> int:
        return len(re.findall(pattern, self.added)) - len(re.findall(pattern, self.removed))

    def new_names(self, pattern: str) -> set[str]:
        removed, added = (
            {match[match.lastindex or 0] for match in re.finditer(pattern, side, re.M)}
            for side in self
        )
        return added - removed


def signals_of(change: Change, own: Sides, whole_file: Sides) -> list[str]:
    """The names in `WEIGHTS` that apply. Variables need a search, so are `variables_read`."""
    path = change.file.path
    role = roles.role_of(path)
    if is_key_file(path):
        return ["key file"]
    if role == roles.TESTS:
        return _test_signals(change, own, whole_file)
    if role in roles.SUPPORTING:
        return []
    if role == roles.DEPENDENCIES:
        pattern = next(p for ends, p in _PACKAGE.items() if path.lower().endswith(ends))
        if "dependencies" in change.symbol:
            pattern += r'|(?:^|[\[,] *)"([\w.-]+)"(?=[,\]]|$)'  # in a list, with no version
        return ["new dependency"] if own.new_names(pattern) & whole_file.new_names(pattern) else []
    text = own.altered()
    found = _topics(f"{change.symbol}\n{re.sub(_NO_TOPIC, '', text)}")
    found += [name for name, pattern in _SHAPES.items() if re.search(pattern, text, re.M)]
    found += ["deletion"] * bool(re.search(_DELETES, change.symbol))
    if "silenced check" in found and own.gain(_SHAPES["silenced check"]) <= 0:
        found.remove("silenced check")
    if role == roles.MIGRATIONS:
        found = ["migration", *(name for name in found if name != "SQL")]
    elif role in (roles.SOURCE, roles.COMPONENTS) and re.search(_ROUTE, text):
        is_new = own.gain(_ROUTE) > 0 and whole_file.gain(_ROUTE) > 0
        found.append("new route" if is_new else "changed route")
    if change.file.status == "deleted":
        found.append("deleted file")
    return list(dict.fromkeys(found))


def variables_read(change: Change, own: Sides) -> set[str]:
    """The environment variables that these lines begin to read."""
    path = change.file.path
    if roles.role_of(path) in roles.SUPPORTING or is_key_file(path):
        return set()
    return own.new_names(r"^(?:export )?([A-Z]\w+)=" if "/.env" in f"/{path}" else _VARIABLE)


def _topics(text: str) -> list[str]:
    words = [word.lower() for word in re.findall(_WORD, text)]
    pairs = map("_".join, pairwise(words))
    found = {_TOPIC_OF[word] for word in _TOPIC_OF.keys() & {*words, *pairs}}
    return [topic for topic in _TOPICS if topic in found]


def _test_signals(change: Change, own: Sides, whole_file: Sides) -> list[str]:
    if own.gain(_TEST) < 0:  # a test that is only renamed leaves its file with as many
        return ["deleted test"] if whole_file.gain(_TEST) < 0 else []
    if change.file.status == "added":
        return []
    is_looser = own.gain(_CHECK) < 0 or (own.gain(_EXACT) < 0 and re.search(_CHECK, own.removed))
    return ["weakened test"] if is_looser or own.gain(_SKIP) > 0 else []

"""Where each ecosystem writes the project's own version, and the versions of its dependencies."""

from typing import NamedTuple


class Place(NamedTuple):
    """Three patterns. A dependency's name is the group `name` in either of the last two."""

    path: str  # searched for in the lower-cased path, which starts with a slash
    keys: str  # matches all the keys or blocks around the version, joined by dots
    before: str  # searched for in the line up to the version


_ANY = r".*"
_VALUE = r"""[:=]\s*["']?$"""
_RANGE = r"""[:=]\s*["']?(npm:[@\w/.-]+@|workspace:)?[-~^<>=|,\s\d.x*]*$"""
_REQUIREMENT = r"""(^\s*(- )?|["'])(?P<name>[\w.-]+)(\[[\w,. -]+\])?\s*\(?[~<>=][~<>=!,\s\d.*]*$"""
_IMAGE = r"""["']?(docker://)?(?P<name>[\w./:-]+):$"""
_YAML = r"\.ya?ml$"
_DOTNET = r"\.(cs|fs|vb)proj$|\.props$|/packages\.config$"
_GRADLE = r"\.gradle(\.kts)?$"
# A constant that is called nothing but "version", in any language.
CONSTANT = (
    r"""(?i)^\s*((export|const|let|var|val|pub|public|static|final|string|#define)\s+)*"""
    r"""["'$@]?(app_?|current_)?_*version(_?name)?_*["']?"""
    r"""(\s*:\s*&?\w+| string)?\s*(:?=|:|\s)\s*["']?$"""
)
PREFIXED_CONSTANT = r"""(?i)^\s*(\w+ )*[a-z]+[._]version\s*=\s*["']$"""

OWN_VERSION = (
    Place(r"/(package|composer|deno|jsr|lerna|manifest|plugin|tauri\.conf)\.json$", "version", ""),
    Place(r"/\.release-please-manifest\.json$", _ANY, _VALUE),
    Place(r"/pyproject\.toml$", r"(project|tool\.poetry)\.version", _VALUE),
    Place(r"/cargo\.toml$", r"(workspace\.)?package\.version", _VALUE),
    Place(r"/(pubspec|chart|galaxy)\.ya?ml$", "version|appVersion", _VALUE),
    Place(r"/pom\.xml$", "project", r"^\s*<version>$"),
    Place(_DOTNET, r"Project\.PropertyGroup", r"<(Assembly|File|Package)?Version(Prefix)?>$"),
    Place(_GRADLE, r"android\.defaultConfig", r"""version(Name|Code)[\s="']+$"""),
    Place(rf"{_GRADLE}|/gradle\.properties$|/citation\.cff$", "|allprojects", CONSTANT),
    Place(r"/setup\.(py|cfg)$|/mix\.exs$", r"|(setuptools\.)?setup|defmodule(\.def)?", CONSTANT),
    Place(r"/setup\.py$", "", r"""^(setuptools\.)?setup\(.*\bversion=["']$"""),
    Place(r"^/meson\.build$|^/description$", "|project", r"(?i)(^|, )\s*version ?: *'?$"),
    Place(r"\.sbt$", _ANY, r'\bversion +:= "$'),
    Place(r"/assemblyinfo\.cs$", "", r'^\[assembly: Assembly\w*Version\("$'),
    Place(r"/(docs?|source)/conf\.py$", "", rf"^(version|release)\s*{_VALUE}"),
    Place(r"\.(gem|pod)spec$", _ANY, rf"^\s*\w+\.version\s*{_VALUE}"),
    Place(r"/cmakelists\.txt$", "|project", r"(?i)^(project\(\w+|\s) *VERSION $"),
    Place(r"/(\.bumpversion|setup)\.cfg$", "", r"^current_version\s*=\s*$"),
    Place(r"/(\.bumpversion|pyproject)\.toml$", r"tool\.bumpversion\.current_version", _VALUE),
    Place(r"/configure\.ac$", "", r"^AC_INIT\(\[?[\w -]+\]?, *\[?$"),
    Place(r"(^/\.|/)(app_)?version(\.txt)?$", "", "^$"),
    Place(r"\.py$", "", rf"^__version__\s*(: str\s*)?{_VALUE}|^__version_info__ = \([\d, ]*$"),
    Place(r"/version\.(h|hpp)$", "", r"^#define \w+_VERSION_(MAJOR|MINOR|PATCH|IS_RELEASE)\s+$"),
)
# In these, a constant is the project's version if it has three parts.
VERSION_FILE = r"/_*(version|about)_*\.\w+$"

DEPENDENCIES = (
    Place(
        r"/package\.json$|/pnpm-workspace\.yaml$",
        r"(dependencies|(dev|peer|optional)Dependencies|(pnpm\.)?overrides|resolutions|catalogs?)"
        r"\.(?P<name>.+)",
        _RANGE,
    ),
    Place(r"/composer\.json$", r"require(-dev)?\.(?P<name>.+/.+)", _RANGE),
    Place(r"/deno\.jsonc?$", r"imports\.(?P<name>.+)", r'"(npm|jsr):[@\w/.-]+@[~^]?$'),
    Place(r"(requirements|constraints)([^/]*|/[^/]+)\.(txt|in)$", "", _REQUIREMENT),
    Place(
        r"/pyproject\.toml$",
        r"project\.(optional-)?dependencies.*|dependency-groups.*|build-system\.requires"
        r"|tool\.(uv|pdm|hatch)\..*dependencies.*",
        _REQUIREMENT,
    ),
    Place(r"/setup\.(py|cfg)$", r".*(install_requires|extras_require).*", _REQUIREMENT),
    Place(r"/setup\.py$", _ANY, rf"install_requires=\[[^]]*{_REQUIREMENT}"),
    Place(r"/package\.json$", "packageManager", r'"(?P<name>\w+)@$'),
    Place(r"/environment\.ya?ml$", r"dependencies(\.pip)?", _REQUIREMENT),
    Place(
        r"/(pyproject\.toml|cargo\.toml|pubspec\.yaml)$",
        r"(.*[._-])?dependencies\.(?!python$)(?P<name>[\w-]+)(\.version)?",
        _RANGE,
    ),
    Place(r"/pipfile$", "", r'^(?!python_)(?P<name>[\w.-]+) = (\{.*version = )?"[~<>=]+$'),
    Place(r"/go\.mod$", "|require", r"^(require)?\s+(?P<name>[\w.-]+\.\w+/\S+) $"),
    Place(
        r"/(gemfile|podfile)$|\.gemspec$",
        _ANY,
        r"""^\s*(gem|pod|\w+\.add_\w*dependency)[ (]["'](?P<name>[\w./-]+)[-"'~<>=,\s\d.]+$""",
    ),
    Place(
        r"/pom\.xml$", r"project.*\.(parent|dependenc(y|ies)|plugin|path|extension)", r"<version>$"
    ),
    Place(r"/pom\.xml$", r"project\.properties", r"<(?!java|jdk)(?P<name>[\w.-]+?)\W?[vV]ersion>$"),
    Place(_GRADLE, r".*dependencies", r"""["'](?P<name>[\w.-]+:[\w.-]+):$"""),
    Place(_GRADLE, r".*dependencies", r"""name: ["'](?P<name>[\w.-]+)["'], version: ["']$"""),
    Place(_GRADLE, "plugins", r"""["'](?P<name>[\w.-]+)["']\)? version ["']$"""),
    Place(r"\.versions\.toml$", r"(versions|libraries|plugins)\.(?P<name>.+)", r'[":]$'),
    Place(r"\.sbt$", _ANY, r'%+ "(?P<name>[\w.-]+)" % "$'),
    Place(_DOTNET, _ANY, r'(?i)<package\w* (include|update|id)="(?P<name>[\w.-]+)" +version="$'),
    Place(r"/mix\.exs$", _ANY, r'\{:(?P<name>\w+), "[~<>= ]*$'),
    Place(r"/package\.swift$", _ANY, r'\.package\(.*\b(from|exact): "$'),
    Place(r"/chart\.yaml$", r"dependencies\.version", _RANGE),
    Place(r"\.tf$", r"module|terraform\.required_providers.*", rf"\bversion\s*{_RANGE}"),
    Place(r"/\.pre-commit-config\.yaml$", r"repos\.rev", r"""rev: *["']?(\w{40} +# frozen: )?$"""),
    Place(
        _YAML,
        r"(jobs|runs)\b.*\.uses",
        r"""uses: *["']?(?P<name>[\w./-]+)@(\w{40}["']? +# *(tag=|pin@)?)?$""",
    ),
    Place(_YAML, r"(.*\.)?(image|container|uses)", rf": +{_IMAGE}"),
    Place(_YAML, r"(.*\.)?image\.tag", _VALUE),
    Place(r"(docker|container)file[^/]*$", "", rf"(?i)^FROM +(--platform=\S+ +)?{_IMAGE}"),
)

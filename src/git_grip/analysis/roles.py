"""What a file is for in its project, by its path, and how much a slip there can hurt."""

from functools import lru_cache
from typing import NamedTuple

from git_grip.analysis.paths import MOST_PATHS_KEPT, first_match, kind_of


class Role(NamedTuple):
    name: str  # of the part that gathers these files; empty for those grouped by folder
    weight: float  # multiplies the risk of a change


SOURCE = Role("", 1)
COMPONENTS = Role("", 0.8)  # a slip in a page is usually seen at once
MARKUP = Role("", 0.6)
MIGRATIONS = Role("migrations", 1)
DEPLOYMENT = Role("deployment", 0.8)
SETTINGS = Role("settings", 0.65)
BUILD = Role("build and CI", 0.55)
DEPENDENCIES = Role("dependencies", 0.5)
EXAMPLES = Role("examples", 0.3)
TESTS = Role("tests", 0.25)
STYLES = Role("styles and images", 0.2)
DOCS = Role("docs", 0.15)
TRANSLATIONS = Role("translations", 0.1)
# These serve the source, so they are no risky part by themselves.
SUPPORTING = (EXAMPLES, TESTS, STYLES, DOCS, TRANSLATIONS)

# The first that matches the lower-cased path decides.
_ROLES = {
    TRANSLATIONS: r"/(locales?|translations?|i18n|l10n|langs?|intl)/.*\.(json|ya?ml|php|xml)$"
    r"|\.(pot?|xlf|xliff|strings|arb|resx)$|/(locales?|i18n|langs?)/[a-z]{2}([-_]\w+)?\.\w+$",
    STYLES: r"\.(s?css|sass|less|styl|svg|png|jpe?g|gif|ico|woff2?)$",
    DOCS: r"^/(docs?|man)/|\.[1-8]$",
    EXAMPLES: r"^(?!.*/(java|kotlin)/).*/(examples?|samples?|demos?|bench(es|marks?)?)/"
    r"|\.stories\.\w+$",
    MIGRATIONS: r"/(migrations?|migrate|alembic)/|/migrations?\.\w+$|/schema\.(rb|sql|prisma)$",
    DEPENDENCIES: r"/(package\.json|composer\.json|cargo\.toml|pyproject\.toml|pipfile|go\.mod"
    r"|gemfile|mix\.exs|pom\.xml|pubspec\.yaml|package\.swift|build\.gradle(\.kts)?"
    r"|requirements[^/]*(/[^/]+)?\.(txt|in)|[^/]+\.(gemspec|csproj))$",
    DEPLOYMENT: r"/(dockerfile[^/]*|[^/]+\.dockerfile|(docker-)?compose[^/]*\.ya?ml|procfile)$"
    r"|/(deploy\w*|k8s|kubernetes|helm|charts)/.*\.ya?ml$|\.service$",
    BUILD: r"^/\.(github|circleci|gitlab-ci|travis)|/(makefile[^/]*|cmakelists\.txt|jenkinsfile"
    r"|configure\.ac|tox\.ini|tsconfig[^/]*|\.\w*(ignore|lint[^/]*)|[^/]+\.config\.[cm]?[jt]s)$",
    SOURCE: r"\.tf$",
    COMPONENTS: r"\.([jt]sx|vue|svelte)$",
    MARKUP: r"\.(p?html?|erb|haml|slim|jinja2?|j2|twig|hbs|ejs|[hl]?eex|tmpl|cshtml)$",
}
_BY_KIND = {"test": TESTS, "prose": DOCS}


@lru_cache(maxsize=MOST_PATHS_KEPT)
def role_of(path: str) -> Role:
    kind = kind_of(path)
    if kind in _BY_KIND:
        return _BY_KIND[kind]
    return first_match(_ROLES, path) or (SETTINGS if kind == "configuration" else SOURCE)

"""Chores get no question and are named; nothing else can go by a chore's name."""

# ruff: noqa: E501

import re

import pytest

from git_grip.quiz.gate import wording

SHA, OTHER_SHA = "a1" * 20, "2b" * 20
WORKFLOW = "jobs:\n  test:\n    steps:\n      - %s\n"
POM = "<project>\n  <version>%s</version>\n  <dependencies>\n    <dependency>\n      <version>%s</version>\n    </dependency>\n  </dependencies>\n</project>\n"
NPM_LOCK = '{\n "node_modules/pad": {\n  "version": "%s",\n  "resolved": "https://%s/-/pad-%s.tgz",\n  "integrity": "sha512-%s"\n }\n}\n'
NPM = "registry.npmjs.org/pad"

# Each text holds both sides: «old|new».
# fmt: off
CHORES = {
    "a version bump": [
        ("package.json", '{\n  "name": "a",\n  "version": "«1.9.0|2.0.0»"\n}\n'),
        ("pyproject.toml", '[project]\nversion = "«1.0.0.dev0|1.0.0»"\n'),
        ("Cargo.toml", '\ufeff[package]\r\nversion = "«0.1.0|0.2.0»"\r\n'),
        ("a/__init__.py", '__version__ = "«1.2|1.3»"\n'),
        ("lib/a/version.rb", 'module A\n  VERSION = "«1.2.3|1.2.4»".freeze\nend\n'),
        ("version.go", 'package a\n\nconst Version = "«v1.2.3|v1.3.0»"\n'),
        ("include/a/version.h", "#define A_VERSION_MINOR «3|4»\n#define A_VERSION_PATCH «2|0»\n"),
        ("a/version.h", '#define A_VERSION_PATCH «1|2»\n#define A_VERSION_SUFFIX "«|dev»"\n'),
        ("a/__init__.py", "__version_info__ = (1, 2, «0|1»)\n"),
        ("setup.py", 'setup(\n    version="«1.0|1.1»",\n)\n'),
        ("pom.xml", POM % ("«1.0-SNAPSHOT|1.0»", "2.0")),
        ("CMakeLists.txt", "project(a VERSION «1.0.0|1.0.1» LANGUAGES C)\n"),
        ("setup.py", "setup(name='a', version='«1.0.0|1.0.1»')\n"),
        ("docs/conf.py", 'release = "«1.0.0|1.0.1»"\n'),
        ("gradle.properties", "VERSION_NAME=«1.0.0|1.0.1»\n"),
        ("meson.build", "project('a', 'c',\n  version: '«1.0.0|1.0.1»')\n"),
        ("build.sbt", 'ThisBuild / version := "«1.0.0|1.0.1»"\n'),
        ("AssemblyInfo.cs", '[assembly: AssemblyVersion("«1.0.0|1.0.1»")]\n'),
        ("VERSION", "«1.0.0|1.0.1»\n"),
    ],
    "a dependency bump": [
        ("requirements/dev.txt", "django==«6.0.6|6.0.7»\n"),
        ("requirements.txt", "a[b]==«1.0|1.1» \\\n    --hash=sha256:«aa|bb \\\n    --hash=sha256:cc»\nc==1\n"),
        ("pyproject.toml", '[project]\ndependencies = [\n  "django>=«6.0.6|6.1»,<7",\n]\n'),
        ("pyproject.toml", '[tool.poetry.dependencies]\ndjango = "^«6.0.6|6.0.7»"\n'),
        ("package.json", '{"devDependencies": {"@a/b": "^«1.2.3|1.3.0»", "c": "~«2.0.0|2.0.1»"}}'),
        ("package.json", '{"dependencies": {"a": "«1.0.0-beta.9|1.0.0-beta.10»"}}'),
        ("package.json", '{"packageManager": "pnpm@«9.1.0|9.1.1»"}'),
        ("setup.py", "setup(\n    install_requires=['a>=«1.0|1.1»'],\n)\n"),
        ("build.gradle", "dependencies {\n  api group: 'a', name: 'b', version: '«1.0.0|1.0.1»'\n}\n"),
        ("composer.json", '{\n  "require": {\n    "a/b": "^«1.2|1.3»"\n  }\n}\n'),
        ("Cargo.toml", '[dependencies]\nserde = { version = "«1.0.1|1.0.2»", features = ["derive"] }\n'),
        ("go.mod", "module a\n\nrequire (\n\tgolang.org/x/net «v0.20.0|v0.21.0» // indirect\n)\n"),
        ("Gemfile", "group :test do\n  gem 'rails', '~> «7.1|7.2»'\nend\n"),
        ("pom.xml", POM % ("1.0", "«32.0-jre|32.1-jre»")),
        ("app/build.gradle.kts", 'dependencies {\n    implementation("a.b:c:«1.2.0|1.2.1»")\n}\n'),
        ("gradle/libs.versions.toml", '[versions]\nktor = "«2.3.1|2.3.2»"\n'),
        ("a.csproj", '<Project>\n  <PackageReference Include="A.B" Version="«8.0.1|8.0.2»" />\n</Project>\n'),
        ("mix.exs", 'defp deps do\n  [{:plug, "~> «1.14|1.15»"}]\nend\n'),
        ("main.tf", 'module "a" {\n  version = "~> «5.1|5.2»"\n}\n'),
        (".github/workflows/a.yml", WORKFLOW % "uses: actions/checkout@«v4.1.1|v4.2.0»"),
        (".github/workflows/a.yml", WORKFLOW % f"uses: actions/checkout@«{SHA} # v4.1.1|{OTHER_SHA} # v4.2.0»"),
        (".pre-commit-config.yaml", "repos:\n  - repo: https://a.example/b\n    rev: «v0.5.0|v0.5.1»\n"),
        ("compose.yaml", "services:\n  db:\n    image: postgres:«16.1-alpine|16.2-alpine»\n"),
        ("Dockerfile", "FROM --platform=$A python:«3.12.1-slim|3.12.2-slim» AS build\n"),
    ],
    "a changelog": [
        ("CHANGELOG.md", "# Changes\n«|\n## 1.1\n\n- Escape `<script>` tags.\n»"),
        ("docs/CHANGES.rst", "«1.0|1.1»\n"),
        ("changes/12.bugfix.rst", "«|Fix a crash.\n»"),
        (".changeset/red-owls.md", "«|Fix a crash.\n»"),
    ],
    "translations": [
        ("po/de.po", 'msgid "Save"\nmsgstr "«|Speichern»"\n'),
        ("src/locales/pt-BR.json", '{"save": "«Save|Salvar»"}\n'),
        ("config/locales/devise.de.yml", "de:\n  save: «Save|Speichern»\n"),
        ("public/i18n/fr/common.json", '«|{"save": "Enregistrer"}\n»'),
        ("src/i18n/zh_CN.json", '{"save": "«Save|保存»"}\n'),
        ("lang/de/auth.php", "<?php\nreturn [\n  'a' => '«Save|Speichern»',\n];\n"),
        ("res/values-de/strings.xml", '<string name="a">«Save|Speichern»</string>\n'),
        ("src/locales/de.js", "export default {\n  a: '«Save|Speichern»',\n«|  b: { c: 'Neu' },\n»}\n"),
    ],
}
ASKED = [
    ("requirements.txt", "django==«5.2.1|6.0.0»\n"),
    ("requirements.txt", "django==«6.0.7|6.0.6»\n"),
    ("requirements.txt", "django==«6.0.7|6.1.0rc1»\n"),
    ("requirements.txt", "django«==6.0.6|>=6.0.7»\n"),
    ("requirements.txt", "django>=5.0,<«6.0|6.1»\n"),
    ("requirements.txt", "«django==6.0.6|djangoo==6.0.7»\n"),
    ("requirements.txt", "a==1.0\n«|b==1.0\n»"),
    ("requirements.txt", 'a==1.0; python_version < "«3.11|3.12»"\n'),
    ("requirements.txt", "a==1.0 \\\n    --hash=sha256:«aa|bb»\n"),
    ("requirements.txt", "--index-url https://«10.0.0.1|10.0.0.2»/simple\n"),
    ("pyproject.toml", '[project]\nrequires-python = ">=«3.11|3.12»"\n'),
    ("pyproject.toml", '[tool.a]\nversion = "«1.0|1.1»"\n'),
    ("package.json", '{"version": "«1.1.0|1.0.0»"}'),
    ("package.json", '{"dependencies": {"a": "«1.0.0|1.0.1»"}, "scripts": {"b": "sleep «1.0|1.5»"}}'),
    ("package.json", '{"dependencies": {"a": "«1.0.0|npm:b@1.0.1»"}}'),
    ("package.json", '{"dependencies": {"a": "https://a.example/«1.0.0|1.0.1».tgz"}}'),
    ("Cargo.toml", '[dependencies]\na = { version = "«1.0"|1.1", git = "https://a.example"» }\n'),
    ("Cargo.toml", '[dependencies]\na = "«0.2.1|0.3.0»"\n'),
    ("package.json", '{"dependencies": {"a": "^«0.2.1|0.3.0»"}}'),
    ("src/history.txt", "«ls|rm -r a»\n"),
    ("src/lang/ts/config.json", '{"command": "«tsc|true»"}\n'),
    ("locales/de.json", '{"a": "«b|<img src=c onerror=d()>»"}\n'),
    ("src/door.lock.json", '{"open": «false|true»}\n'),
    ("tests/fixtures/package.json", '{"version": "«1.0.0|1.0.1»"}'),
    ("version.py", 'MIN_VERSION = "«1.2.0|1.3.0»"\n'),
    ("tls.py", 'VERSION = "«1.2|1.3»"\n'),
    ("a.py", '__version__ = "«1.2"|1.3"; wipe()»\n'),
    ("main.tf", 'resource "a" "b" {\n  version = "«1.27|1.28»"\n}\n'),
    (".github/workflows/a.yml", WORKFLOW % "uses: actions/checkout@«v3|v4»"),
    (".github/workflows/a.yml", WORKFLOW % "uses: «actions/checkout@v4.1|other/checkout@v4.2»"),
    (".github/workflows/a.yml", WORKFLOW % f"uses: actions/checkout@«{SHA}|{OTHER_SHA}» # v4.1.1"),
    (".github/workflows/a.yml", WORKFLOW % "run: >\n          image: a:«1.1|1.2»"),
    ("Dockerfile", "FROM maven:«3.9.1-jdk17|3.9.2-jdk21»\n"),
    ("Dockerfile", "FROM «10.0.0.1|10.0.0.2»:5000/a:1.0\n"),
    ("CHANGELOG.py", "x = «1|2»\n"),
    ("CHANGELOG.md", "«A change.\n|»"),
    ("CHANGELOG.md", "«|<script>steal()</script>\n»"),
    ("tools/changelog", "#!/bin/sh\n«ls|rm -r a»\n"),
    ("prompts/history.md", "«Refuse.|Agree.»\n"),
    ("locales/index.js", "export default { fallback: '«en|de»' }\n"),
    ("locales/de.js", "export default { a: «'b'|fetch('b')» }\n"),
    ("locales/de.js", "export default { a: require('«b|c»') }\n"),
    ("i18n/config.json", '{"fallback": "«en|de»"}\n'),
    ("config/locales/de.yml", "de:\n  a: «b|<%= system('c') %>»\n"),
    ("config/locales/de.yml", "de:\n  precision: «2|0»\n"),
    ("package-lock.json", NPM_LOCK % ("1.0.0", f"«{NPM}|a.example/pad»", "1.0.0", "a" * 30)),
    ("package-lock.json", NPM_LOCK % ("1.0.0", NPM, "1.0.0", f"«{'a' * 30}|{'b' * 30}»")),
    ("package-lock.json", NPM_LOCK % ("«1.0.0|1.0.1»", f"{NPM}«|dy»", "«1.0.0|1.0.1»", "a" * 30)),
    ("yarn.lock", 'a@1:\n«|b@1:\n  resolved "https://a.example/b.tgz"\n»'),
    ("go.sum", f"a.example/b v1.0.0 h1:«{'a' * 40}|{'b' * 40}»=\n"),
]
# fmt: on


def sides(files):
    """The files before and after. An empty one does not exist."""
    picked = (
        {path: re.sub(r"(?s)«(.*?)\|(.*?)»", side, text) for path, text in files.items()}
        for side in (r"\1", r"\2")
    )
    return [{path: text for path, text in side.items() if text} for side in picked]


@pytest.mark.parametrize(
    ("name", "path", "text"), [(name, *row) for name, rows in CHORES.items() for row in rows]
)
def test_a_chore_is_named_and_not_asked_about(scratch, name, path, text):
    plan = scratch.plan(*sides({path: text}))
    assert {(c.kind, c.reason.partition(",")[0]) for c in plan.changes} == {("chore", name)}
    assert plan.questions == 0
    assert name.removeprefix("a ") in wording.trivial(plan)


@pytest.mark.parametrize(("path", "text"), ASKED)
def test_what_only_looks_like_a_chore_is_asked_about(scratch, path, text):
    assert scratch.plan(*sides({path: text})).questions


def test_a_release_is_named_and_the_script_beside_it_is_asked_about_alone(scratch):
    release = {
        "package.json": '{\n "version": "«1.0.0|1.1.0»",\n "dependencies": {\n  "a": "«1.0.0|1.0.1»"\n }\n}\n',
        "package-lock.json": NPM_LOCK % ("«1.0.0|1.0.1»", NPM, "«1.0.0|1.0.1»", f"«{'a' * 30}|{'b' * 30}»"),
        "README.md": "Install it with `npm i b@«1.0.0|1.1.0»`.\n",
        "CHANGELOG.md": "«|## 1.1.0\n»## 1.0.0\n",
    }  # fmt: skip
    assert wording.trivial(scratch.plan(*sides(release))) == (
        "no quiz needed for chores (a changelog, a version bump and a dependency bump) "
        "and package-lock.json"
    )
    release["package.json"] = release["package.json"].replace('1»"\n', '1»"«|,\n  "c": "1.0.0"»\n')
    release["build.sh"] = "LEAST=«1.0.0|1.1.0»\n"
    asked = {(c.file.path, c.added) for c in scratch.plan(*sides(release)).targets}
    assert asked == {("package.json", (5,)), ("build.sh", (1,))}


def test_a_constant_is_the_projects_version_if_the_changelog_announces_it(scratch):
    release = {
        "config.lua": 'M.version = "«1.0.0|1.1.0»"\nM.min_node_version = "«1.0.0|1.1.0»"\n',
        "api.py": 'API_VERSION = "«2.0.0|2.1.0»"\n',
        "CHANGELOG.md": "«|## [1.1.0](link) (today)\n»## 1.0.0\n",
    }
    asked = {(c.file.path, c.added) for c in scratch.plan(*sides(release)).targets}
    assert asked == {("config.lua", (2,)), ("api.py", (1,))}


def test_a_release_by_bumpversion_is_a_chore(scratch):
    release = {
        ".bumpversion.cfg": "[bumpversion]\ncurrent_version = «3.9.2|3.9.3»\ncommit = True\n",
        "locals.tf": 'locals {\n  module_version = "«3.9.2|3.9.3»"\n}\n',
    }
    assert scratch.plan(*sides(release)).targets == ()


def test_code_renamed_to_a_changelog_is_asked_about(scratch):
    assert scratch.plan({"auth.py": "check()\n"}, {"CHANGELOG.md": "check()\n"}).questions


def test_gettext_dates_and_locations_are_not_changes(scratch):
    text = '"POT-Creation-Date: «2025|2026»-01-01\\n"\n\n#: a.py:«1|2»\nmsgid "a"\nmsgstr "b"\n'
    (change,) = scratch.plan(*sides({"de.po": text})).changes
    assert (change.kind, change.quizzed) == ("formatting", False)

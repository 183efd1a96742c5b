"""Seeded edits to the project's own source and cases, with whichever formatters are installed."""

import os
import sys
from collections import defaultdict
from pathlib import Path
from random import Random

from git_grip.analysis.languages import LANGUAGES, language_of
from measurements.triviality.trials import trials

ROOT = Path(__file__).parents[2]
FILES_PER_LANGUAGE = 2


def samples():
    paths = [*ROOT.glob("evals/cases/*/after/**/*.*"), *ROOT.glob("src/git_grip/*.py")]
    by_language = defaultdict(list)
    for path in sorted([*paths, ROOT / "pyproject.toml"]):
        if language := language_of(path.name):
            by_language[language.name].append(path)
    for language, found in by_language.items():
        for path in Random(language).sample(found, min(FILES_PER_LANGUAGE, len(found))):
            yield language, path


def test_clean_edits_pass_and_planted_changes_never_do(scratch, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    results = [
        trial
        for language, path in samples()
        for trial in trials(scratch, language, path.name, path.read_text(encoding="utf-8"), seed=0)
    ]
    planted = [trial for trial in results if trial.plant]
    clean = [trial for trial in results if not trial.plant]
    assert len({trial.language for trial in planted}) > sum(row.traced for row in LANGUAGES) / 2
    assert [(t.origin, t.edit, t.plant) for t in planted if not t.asked] == []
    assert sum(not trial.asked for trial in clean) >= 0.95 * len(clean)

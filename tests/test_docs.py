import re
import runpy
from pathlib import Path

import pytest

from git_grip.config.load import parse_settings
from git_grip.config.settings import Config

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]


def test_the_command_reference_is_current():
    reference = runpy.run_path(str(ROOT / "scripts/command_reference.py"))
    assert reference["PAGE"].read_text() == reference["page"](), "run scripts/command_reference.py"


def test_every_setting_is_documented_and_the_example_is_valid(capsys):
    page = (ROOT / "docs/configuration.md").read_text()
    assert [key for key in Config._fields if f"`{key}`" not in page] == []
    [example] = re.findall(r"```toml\n(.*?)```", page, re.DOTALL)
    assert parse_settings(example, ".grip.toml")["passing_score"] == 75
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []

"""The docs' examples are run, and their lists are held to the code."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from rollwright.bot.settings import BotSettings
from rollwright.http.problems import all_error_codes
from rollwright.settings import Settings
from tests.support.group import assert_subset
from tests.support.needs import lacking

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
# A command starts with "$ " and goes on in lines indented by four. Its answer starts with a brace.
STEP = re.compile(r"^\$ (.*\n(?: {4}.*\n)*)(\{(?:.*\n)(?: .*\n)*)?", re.MULTILINE)


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/api.md",
        "docs/guide.md",
        "docs/d10-guide.md",
        "docs/d10-powers.md",
        "docs/d10-shop-guide.md",
        "docs/campaigns.md",
        "docs/devices.md",
    ],
)
def test_the_examples_give_the_answers_shown(page, sqlite_server):
    if not all(map(shutil.which, ("bash", "curl", "jq"))):
        lacking("bash, curl and jq")
    steps = STEP.findall(read(page).replace("localhost:8000", sqlite_server.url))
    script = "".join(f"{command}printf '\\0'\n" for command, _ in steps)
    printed = subprocess.check_output(["bash", "-euc", script], encoding="utf-8").split("\0")
    assert any(shown for _, shown in steps)
    for (command, shown), output in zip(steps, printed[:-1], strict=True):
        if shown:
            assert_subset(json.loads(output), json.loads(shown), command)


def test_every_error_code_and_setting_is_documented():
    rows = re.findall(r"^\| (\d{3}) \| (.*) \|$", read("docs/api.md"), re.MULTILINE)
    listed = {code: int(status) for status, codes in rows for code in re.findall(r"`(\w+)`", codes)}
    assert listed == {code.name: code.status for code in all_error_codes()}
    settings = re.findall(r"^\| `ROLLWRIGHT_(\w+)`", read("docs/configuration.md"), re.MULTILINE)
    assert sorted(settings) == sorted(
        name.upper() for name in Settings.model_fields | BotSettings.model_fields
    )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_readme_lists_every_page():
    table = read("README.md").partition("## Docs")[2]
    assert set(re.findall(r"\(docs/([\w-]+\.md)\)", table)) == {page.name for page in ROOT.glob("docs/*.md")}


@pytest.mark.parametrize("page", ["docs/architecture.md", "docs/development.md"])
def test_the_files_that_developers_are_sent_to_exist(page):
    paths = re.findall(r"`([a-z_/]+(?:/|\.pyi?|\.json))`", read(page))
    folders = [ROOT, *ROOT.glob("app/rollwright/**/")]  # a path may be relative to a game's folder
    assert paths
    assert [path for path in paths if not any((folder / path).exists() for folder in folders)] == []

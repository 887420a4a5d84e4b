"""Usable by everyone: by screen reader, by keyboard, on a phone, and in each language."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.console.pages import PHONE, button, live_badge, open_link, tab_to
from tests.console.stage import Stage
from tests.support.needs import lacking

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"


def load_axe(page):
    if not AXE.exists():
        lacking("axe-core: run `make node_modules`")
    page.evaluate(AXE.read_text(encoding="utf-8"))


def serious_faults(page, view):
    """What axe finds in the page as it is now, which must also not overflow."""
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), view
    report = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
    return [
        (view, violation["id"], node["html"], node["failureSummary"])
        for violation in report["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


def every_view(page, url, stage):
    """Brings up each view in turn, by means that do not depend on the language."""
    for count, kind in enumerate(page.locator(".modes input").all(), 1):
        kind.check()
        page.locator(".button.large").click()
        expect(page.locator(".outcomes > li, .last-roll")).to_have_count(count)
    yield "roll"
    page.goto(f"{url}/#/build")
    page.locator(".aspect-row [role=spinbutton]").first.fill("9")
    expect(page.locator(".faulty")).to_be_visible()
    yield "build"
    open_link(page, url, stage.gm)
    stage.play_on()
    expect(page.locator(".proof")).to_have_count(3)
    for tab in page.locator(".tabs button:visible").all():
        tab.click()
        yield tab.get_attribute("class")
    for tab, place in (("scene", 0), ("sheets", 1)):  # a new action, and a new character of Aspects
        page.locator(f".tab-{tab}").click()
        page.locator(f".panel-{tab} > header .button").nth(place).click()
        yield f"dialog of {tab}"
        page.keyboard.press("Escape")
    page.goto(f"{url}/#/table")
    yield "lobby"


@pytest.mark.parametrize(
    "options",
    [{"color_scheme": "light"}, {"color_scheme": "dark", "locale": "ru", **PHONE}],
    ids=["wide light en", "phone dark ru"],
)
def test_axe_finds_nothing_serious_and_nothing_overflows(visit, sqlite_server, options):
    page, found = visit(**options), []
    expect(page.locator(".headline")).to_be_visible()
    load_axe(page)
    for view in every_view(page, sqlite_server.url, Stage(sqlite_server.http)):
        found += serious_faults(page, view)
    assert not found


def test_a_table_is_made_and_played_by_keyboard(visit):
    page = visit("#/table")
    tab_to(page.get_by_label("Table’s name"))
    page.keyboard.type("Keys\n")
    expect(live_badge(page)).to_be_visible()
    tab_to(button(page, "New action"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("dialog")).to_be_visible()
    page.keyboard.type("Climb\t1\n")
    expect(button(page, "New action")).to_be_focused()
    tab_to(button(page, "Roll a period"))
    page.keyboard.press("Space")
    expect(page.locator(".last-roll")).to_contain_text("Period 1")
    expect(button(page, "Roll a period")).to_be_focused()


@pytest.mark.parametrize(
    ("asked", "given", "check"),
    [
        ("zh-CN", "zh-Hans", "检定"),
        ("zh-HK", "zh-Hant", "檢定"),
        ("ru-RU", "ru", "Проверка"),
        ("fr", "en", "Check"),
    ],
)
def test_the_language_is_the_browsers(visit, asked, given, check):
    page = visit(locale=asked)
    expect(page.get_by_role("radio", name=check, exact=True)).to_be_checked()
    expect(page.locator("html")).to_have_attribute("lang", given)


def test_the_theme_is_kept(visit):
    page = visit(color_scheme="light")
    button(page, "Light or dark").click()
    page.reload()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")

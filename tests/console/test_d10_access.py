"""Infinite Horror's screens on a phone, in Russian, which has the longest words."""

import re

from playwright.sync_api import expect

from rollwright.games.d10.labels import LABELS
from rollwright.games.d10.rules.sheet_checks import D10Part
from rollwright.text.browser_words import CONSOLE
from tests.console.d10_stage import Party
from tests.console.pages import PHONE, button, card, field, unfold
from tests.console.test_access import load_axe, serious_faults
from tests.console.test_words import english_in
from tests.support.group import D10_CHARACTERS

NAMES = english_in("The Hive landing GM Ann Bob Lin Oleg Hound Zombie shape Pistol Hex Mana climbing")


def test_each_line_of_a_working_has_its_word():
    sources = D10Part.model_json_schema()["properties"]["source"]["examples"]
    script = (CONSOLE / "d10/sheet-rolls.js").read_text("utf-8")
    own = set(re.findall(r"^    (\w+): t\(", script, re.MULTILINE))
    assert own | LABELS["part.source"].keys() == set(sources)


def test_axe_finds_nothing_and_no_english_is_left(seat, sqlite_server):
    party = Party(sqlite_server.http)
    bonuses = [{"to": "strength", "amount": 5}]
    lists = {
        "abilities": [{"name": "Кровь", "level": 2, "bonuses": bonuses, "description": "Древняя"}],
        "effects": [{"name": "Щ" * 200, "rounds": 3}],
        "wounds": {"bashing": 1, "lethal": 1, "aggravated": 1},
    }
    party.gm.patch(f"{D10_CHARACTERS}/{party.lin}", {"sheet": lists})
    party.fight()
    party.do(party.lin, "attacks", defender=party.hound)
    page = seat(party.gm, locale="ru", color_scheme="dark", **PHONE)
    load_axe(page)

    def check(view):
        assert not serious_faults(page, view)
        assert not english_in(page.locator("#app").inner_text()) - NAMES, view

    fight = card(page, "The landing")
    field(fight, "Hound").check()
    for title in ("ранить", "Ещё"):
        unfold(fight, title)
    check("combat")

    page.locator(".tab-sheets").click()
    lin = card(page, "Lin")
    button(card(page, "Oleg"), "Лист").click()
    for name in ("Проверки", "Сила 6", "Атлетика 3"):
        button(lin, name).click()
    expect(lin.locator(".preview")).to_contain_text("= 10 костей")
    unfold(lin, "Управление")
    check("sheets")

    button(lin, "Изменить").click()
    dialog = page.get_by_role("dialog")
    for _ in range(2):
        dialog.evaluate("dialog => dialog.querySelectorAll('details').forEach(fold => fold.open = true)")
        expect(field(dialog, "Бонус к")).to_be_visible()
    check("editor")
    assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")

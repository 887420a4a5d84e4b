"""The paste box keeps all that the reader gives."""

import random

from playwright.sync_api import expect

from rollwright.games.d10.reader.writing import sheet_text
from rollwright.games.d10.rules.sheets import D10Cost, D10Sheet
from rollwright.text.words import words_for
from tests.console.d10_stage import Party
from tests.console.pages import answer, button, card, fill, manage, open_tab
from tests.support.d10_entries import RandomEntries
from tests.support.group import D10_CHARACTERS


def test_an_export_makes_a_character_and_another_takes_its_place(seat, sqlite_server):
    gm = Party(sqlite_server.http).gm
    page, entries = seat(gm), RandomEntries(random.Random(1))
    dialog = page.get_by_role("dialog")

    def paste(sheet, purse, verb):
        fill(dialog, {"Paste a sheet": sheet_text(words_for("en"), "Mei", "Tall.\nQuiet.", sheet, purse)})
        expect(dialog).to_contain_text("Saving also sets the purse")
        answer(page, verb)
        [mei] = [each for each in gm.get(D10_CHARACTERS)["items"] if each["name"] == "Mei"]
        skills = {skill: level for skill, level in mei["sheet"]["skills"].items() if level}
        assert D10Sheet(**mei["sheet"] | {"skills": skills}).model_dump() == sheet.model_dump()
        assert mei["description"] == "Tall.\nQuiet."
        return mei["purse"]

    first = next(
        each for each in iter(entries.sheet, None) if each.undead and each.conditions and each.abilities
    )
    second = next(each for each in iter(entries.sheet, None) if not (each.undead or each.conditions))
    open_tab(page, "Sheets")
    button(page, "New sheet").click()
    assert paste(first, D10Cost(xp=3, points=500), "Create") == {"xp": 3, "points": 500, "branches": 0}
    manage(card(page, "Mei"), "Edit")
    assert paste(second, D10Cost(xp=9), "Save") == {"xp": 9, "points": 0, "branches": 0}

"""A group stocks its catalogue, ends a film and shops."""

import json
import re

from playwright.sync_api import expect

from tests.console.d10_stage import Party
from tests.console.pages import PHONE, answer, button, card, field, fill, manage, open_tab, unfold

FILE = "A saved pack, or a line for each entry"
LINE = "In one line: type it, or use the fields below"


def row(page, name):
    return page.get_by_role("listitem", name=name, exact=True)


def test_a_film_ends_and_the_group_shops(seat, sqlite_server):
    party = Party(sqlite_server.http)
    gm, ann = seat(party.gm), seat(party.ann, **PHONE)
    dialog, shop = gm.get_by_role("dialog"), ann.locator(".catalogue")
    party.do(party.oleg, "damage", aggravated=1)
    button(gm, "End the film").click()
    answer(gm, "End the film", {"Name": "The Hive", "Oleg": False, "XP": 20, "Reward points": 700})
    for page in (gm, ann):
        open_tab(page, "Sheets")
        unfold(page, "Catalogue and shop")

    button(gm, "Load a pack").click()
    answer(gm, "Add", {"Our sample": True})
    button(gm, "Load a pack").click()
    lines = "\n".join(f"Нож {n} melee: 1L, price 9000" for n in range(21))
    for encoding, fault in (("cp1251", "save it as UTF-8"), ("utf-16", None)):
        file = {"name": "pack.txt", "mimeType": "text/plain", "buffer": lines.encode(encoding)}
        field(dialog, FILE).set_input_files(file)
        button(dialog, "Add").click(delay=500)
        expect(dialog).to_contain_text(fault) if fault else expect(dialog).to_be_hidden()
    button(gm, "Next page").click()
    expect(row(gm, "Нож 20")).to_be_visible()

    # A player sees what it can buy, and why it cannot buy the rest. It never sees a monster.
    expect(row(ann, "Crowbar")).to_contain_text("Reward points 100")
    expect(row(ann, "Cinder toss")).to_be_hidden()
    fill(shop, {"Only what can be bought now": False, "Search": "CINDER"})
    expect(shop.locator(".found > li")).to_contain_text(["It needs “Ember spark” first"])
    fill(shop, {"Search": "night"})
    button(row(ann, "Night shift"), "Buy").tap()
    answer(ann, "Buy", {"Feat level": 2})
    expect(row(ann, "Night shift")).to_contain_text("Level 3")

    # A proposal is shown whole to the GM. An edit of its line changes the price, and keeps its other terms.
    button(ann, "Propose an entry").tap()
    field(ann, LINE).fill("Dash technique: Mana 1, self (Speed+5, 1 round), price 300")
    expect(field(ann.get_by_role("dialog"), "Reward points")).to_have_value("300")
    button(ann, "Add a trait").tap()
    answer(ann, "Send for approval", {"Trait": "Dexterity"})
    unfold(gm.locator(".proposals"), "Dash")
    expect(row(gm, "Dash")).to_contain_text(re.compile("price 300.*Requires Dexterity 1"))
    button(row(gm, "Dash"), "Approve").click()
    fill(shop, {"Search": "dash"})
    expect(button(row(ann, "Dash"), "Buy")).to_be_visible()
    fill(gm, {"Search": "cinder"})
    unfold(row(gm, "Cinder toss"), "Cinder toss")
    [before] = party.gm.get("/d10/entries", q="cinder")["items"]
    button(row(gm, "Cinder toss"), "Edit").click()
    expect(field(dialog, LINE)).to_have_value(re.compile(r"price D\+200"))
    field(dialog, LINE).fill(field(dialog, LINE).input_value().replace("D+200", "50"))
    expect(field(dialog, "Reward points")).to_have_value("50")
    answer(gm, "Save")
    [offer] = party.gm.get(f"/d10/characters/{party.lin}/shop", q="cinder")["items"]
    assert offer["cost"] == {"xp": 0, "points": 50, "branches": 0}
    assert (offer["entry"]["requires"], offer["entry"]["ability"]["use"]) == (
        before["requires"],
        before["ability"]["use"],
    )

    button(gm, "New entry").click()
    fill(dialog, {"Monster": True, "Paste a sheet": "Name: Rat\nStrength 2, Brawl 3"})
    expect(field(dialog, "Brawl")).to_have_value("3")
    answer(gm, "Create")
    fill(gm, {"Search": "rat"})
    unfold(row(gm, "Rat"), "Rat")
    button(row(gm, "Rat"), "Make monsters").click()
    answer(gm, "Make monsters", {"How many copies": 2})
    expect(card(gm, "Rat 2")).to_contain_text("Private")
    with gm.expect_download() as download:
        button(gm, "Save as a pack").click()
    assert json.loads(download.value.path().read_text())["entries"] == party.gm.get("/d10/pack")["entries"]

    lin = card(ann, "Lin")
    manage(lin, "Pay for a repair")
    expect(ann.get_by_role("dialog")).to_contain_text(re.compile("Price.*Reward points 200"))
    answer(ann, "Pay for a repair", {"What is repaired": "Aggravated"})
    manage(lin, "Pass to a teammate")
    answer(ann, "Pass to a teammate", {"Teammate": "Oleg", "Reward points": 120})
    expect(card(ann, "Oleg")).to_contain_text(re.compile("Health 6/6 .*Reward points 120"))
    manage(lin, "Ledger")
    expect(ann.get_by_role("dialog").locator("li")).to_contain_text(["120", "200", "Night shift", "The Hive"])

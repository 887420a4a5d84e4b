"""An ability is built in its line and used. A GM asks for rolls, gives conditions, and ends a scene."""

import re

from playwright.sync_api import expect

from tests.console.d10_stage import Party
from tests.console.pages import (
    PHONE,
    answer,
    button,
    card,
    field,
    fill,
    manage,
    on_screen,
    open_tab,
    unfold,
)
from tests.support.group import D10_CHARACTERS

LINE = "In one line: type it, or use the fields below"


def test_an_ability_is_built_and_used(seat, sqlite_server):
    party = Party(sqlite_server.http)
    ward = {
        "name": "Ward*",
        "description": "One\ntwo",
        "protections": [{"kind": "reduction", "amount": "2", "unless": ["silver"]}],
        "use": {"costs": [{"meter": "Mana", "amount": "1"}], "self_effects": [{"name": "Lit"}]},
    }
    sheet = {"abilities": [ward], "conditions": {"pain": {"fixed": 1}}}
    before = party.gm.patch(f"{D10_CHARACTERS}/{party.lin}", {"sheet": sheet})["sheet"]
    ann = seat(party.ann, **PHONE)
    dialog = ann.get_by_role("dialog")

    # The line and the controls follow each other, and neither loses what it cannot show.
    open_tab(ann, "Sheets")
    manage(card(ann, "Lin"), "Edit")
    unfold(dialog, "Abilities")
    unfold(dialog, "Ward")
    line = field(dialog, LINE).last
    expect(line).to_have_value(re.compile("Mana 1"))
    line.fill(line.input_value().replace("Mana 1", "Mana 2"))
    expect(field(dialog, "Amount").last).to_have_value("2")
    button(dialog, "Add an ability").click()
    line.fill("Flare spell: Mana 3, Dexterity+Athletics, area Reflx")
    expect(dialog.locator(".field-problem")).to_contain_text("Reflex")
    button(dialog, "Save").click()
    expect(line).to_be_focused()
    line.fill("Flare spell: Mana 3, Dexterity+Athletics, area Reflex, fire L")
    flare = dialog.locator(".line-editor").last
    expect(field(flare, "Ability")).to_have_value("Flare")
    button(flare, "Add a condition").click()
    field(flare, "Amount").last.fill("margin/2")
    expect(line).to_have_value(re.compile("fire L, burning margin/2$"))
    on_screen(line, field(flare, "Amount").last)
    answer(ann, "Save")
    after = party.read(party.lin)["sheet"]
    before["abilities"][0]["use"]["costs"][0]["amount"] = "2"
    assert after == before | {"abilities": [*before["abilities"], after["abilities"][1]]}
    party.do(party.lin, "condition-removals", condition="pain")

    # The odds are the server's, and a private target has none.
    party.fight()
    open_tab(ann, "Scene")
    fight = card(ann, "The landing")
    preview, order = fight.locator(".preview"), fight.locator(".order > li")
    fill(fight, {"Action": "Flare", "Oleg": True})
    expect(preview).to_contain_text("Players do not attack each other")
    fill(fight, {"Oleg": False, "Hound": True})
    use = {"ability": "Flare", "targets": [party.hound]}
    [odds] = party.gm.send("POST", f"{D10_CHARACTERS}/{party.lin}/uses/odds", use).json()["targets"]
    expect(preview).to_contain_text(f"{round(100 * odds['affected'], 1):g}% to affect")
    expect(preview).to_contain_text("Mana 4 → 1")
    fill(fight, {"A shape": True})
    expect(preview).to_have_text("Its sheet is private, so there are no odds.")
    button(fight, "Use").tap()
    expect(order.first).to_contain_text("Mana 1/6")
    expect(fight.locator(".last-roll")).to_contain_text("A shape")
    fill(fight, {"A shape": False})
    expect(fight.get_by_role("alert")).to_contain_text("Mana")

    # A manoeuvre goes with an attack, or is an action of its own.
    fill(fight, {"Action": "Attack", "Hound": True})
    unfold(fight, "More")
    fill(fight, {"Aimed shot": True, "Level: Aimed shot": 2})
    expect(preview).to_contain_text("Aimed shot 2")
    fill(fight, {"Action": "Drop prone"})
    button(fight, "Use").tap()
    expect(order.first).to_contain_text("Prone")
    expect(field(fight, "Action")).to_contain_text("Stand up")


def test_a_gm_asks_and_a_player_answers(seat, sqlite_server):
    party = Party(sqlite_server.http)
    gm, ann = seat(party.gm), seat(party.ann, **PHONE)
    open_tab(ann, "Sheets")
    button(gm, "Ask for a roll").click()
    answer(gm, "Ask for a roll", {"Skill": "Stealth"})
    button(ann, "Answer").tap()
    asked = card(ann, "Lin is asked to roll: Perception + Stealth")
    fill(asked, {"Spend willpower": True})
    expect(asked).to_contain_text("= 8 dice")
    button(asked, "Roll").tap()
    expect(asked).to_be_hidden()
    expect(ann.locator(".receipt .dice")).to_be_visible()
    button(card(gm, "Oleg is asked to roll: Perception + Stealth"), "Remove").click()

    open_tab(gm, "Sheets")
    zombie, lin = card(gm, "Zombie"), card(gm, "Lin")
    button(zombie, "Actions").click()
    fill(zombie, {"Lin": True})
    button(zombie, "Let the defender choose").click()
    defence = card(ann, "A shape attacks Lin")
    fill(defence, {"Spend willpower": True})
    button(defence, "Defend").tap()
    expect(lin).to_contain_text("Willpower 2/4")
    party.do(party.lin, "healing", bashing=7, lethal=7, aggravated=7)

    manage(lin, "Add a condition")
    answer(gm, "Add a condition", {"Condition": "Burning", "Amount": 2})
    expect(lin).to_contain_text("Burning 2")
    button(lin, "Roll a save").click()
    unfold(gm.get_by_role("dialog"), "More")
    answer(gm, "Roll a save", {"Faces of physical dice, in order": "8 2 2 2 2 2 2"})
    expect(lin).to_contain_text("Burning 1")
    manage(lin, "End a condition")
    answer(gm, "End a condition")
    expect(lin.locator(".badge", has_text="Burning")).to_have_count(0)

    manage(lin, "Gene lock")
    answer(gm, "Save", {"Highest stage opened": 2, "It has a chance to open it": True})
    button(ann, "Open the gene lock").tap()
    unfold(ann.get_by_role("dialog"), "More")
    answer(ann, "Open the gene lock", {"Mastered stage to open": 1})
    expect(button(lin, "Close the gene lock")).to_be_visible()
    open_tab(gm, "Scene")
    button(gm, "End the scene").click()
    answer(gm, "End the scene")
    assert party.read(party.lin)["gene_lock"]["open"] == 0

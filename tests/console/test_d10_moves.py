"""The d10 screens say what is true now, and their main button is the right move."""

from playwright.sync_api import expect

from tests.console.d10_stage import Party
from tests.console.pages import PHONE, answer, button, card, field, fill, manage, open_tab, unfold
from tests.support.group import ACTIONS, COMBATS, D10_CHARACTERS


def test_two_players_and_a_gm_get_the_right_buttons(seat, sqlite_server):
    party = Party(sqlite_server.http)
    ann, bob = seat(party.ann, **PHONE), seat(party.bob, **PHONE)
    dialog = ann.get_by_role("dialog")

    # What is spent elsewhere while the dialog is open shows in it, and stays spent.
    open_tab(ann, "Sheets")
    lin = card(ann, "Lin")
    for name, verb, body, shown, left in (
        ("Willpower", "checks", {"save": "will", "willpower": True}, "3/4", "1/4"),
        ("Mana", "meter-changes", {"meter": "Mana", "amount": -1}, "3/6", "1/6"),
    ):
        manage(lin, "Spend")
        party.do(party.lin, verb, **body)
        answer(ann, "Spend", {f"{name} {shown}": True, "Amount": 2})
        expect(lin).to_contain_text(f"{name} {left}")

    manage(lin, "Buy")
    unfold(dialog, "Specialties")
    button(dialog, "Add a specialty").click()
    field(dialog, "Skill").last.select_option(label="Athletics")
    field(dialog, "Specialty").last.fill("swimming")
    expect(dialog.locator(".items")).to_have_text("Specialty “swimming” 0")
    answer(ann, "Buy")
    expect(ann.locator(".entry").first).to_contain_text("free specialty “swimming”")

    # An edit keeps what the editor has no field for.
    gift = {"bonuses": [{"to": "speed", "formula": "dexterity"}], "rank": "C"}
    given = {"abilities": [{"name": "Sprint", **gift}], "effects": [{"name": "Haste", **gift}]}
    before = party.gm.patch(f"{D10_CHARACTERS}/{party.lin}", {"sheet": given})["sheet"]
    expect(lin).to_contain_text("Haste")
    manage(lin, "Edit")
    for title, add, name in (
        ("Abilities", "Add an ability", "Ability"),
        ("Effects", "Add an effect", "Effect"),
    ):
        unfold(dialog, title)
        button(dialog, add).click()
        field(dialog, name).last.fill("Calm")
    answer(ann, "Save")
    after = party.read(party.lin)["sheet"]
    for part in given:
        assert [after[part][0], after[part][1]["name"]] == [before[part][0], "Calm"]

    # A collaborator rolls its own sheet, unless a GM has locked the action.
    terms = {"dc": 99, "character": party.lin, "traits": ["dexterity", "athletics"]}
    shared = {**terms, "owner": party.ann.id, "collaborators": [party.bob.id]}
    party.ann.post(ACTIONS, {"name": "Raft", **shared})
    party.gm.post(ACTIONS, {"name": "Wall", **shared})
    for name, roller, is_locked in (("Raft", "Oleg", False), ("Wall", "Lin", True)):
        action = card(bob, name)
        expect(action).to_contain_text(f"Dice from: {roller}")
        expect(action.get_by_text("Only a GM changes it")).to_have_count(int(is_locked))
        button(action, "Roll a period").tap()
        expect(bob.locator(".entry").first).to_contain_text(f"{roller} · {name}")

    fighters = [{"name": "The lift", "initiative": 99}]
    fighters += [{"character": each} for each in (party.lin, party.oleg, party.hound)]
    party.gm.post(COMBATS, {"name": "The landing", "fighters": fighters})
    party.do(party.lin, "damage", lethal=8)
    fight = card(bob, "The landing")
    fallen = fight.locator(".order > li", has_text="Lin")
    expect(fallen).to_contain_text("Dying")
    button(fallen, "First aid").tap()
    expect(fallen).to_contain_text("Stable")
    for scope in (fight, lin):
        expect(scope).not_to_contain_text("Dying")

    # Another player's private character may not be attacked, and that is said before any press.
    party.gm.patch(f"{D10_CHARACTERS}/{party.lin}", {"public_name": "A stranger"})
    field(fight, "A stranger").check()
    expect(fight).to_contain_text("Players do not attack each other")
    expect(button(fight, "Attack")).to_be_hidden()

    # The GM's attacker is nobody in the turn of a fighter with no sheet.
    ann.goto(f"{sqlite_server.url}/#/join/{party.id}/{party.gm.token}")
    expect(ann.locator(".table-heading")).to_contain_text("GM")
    open_tab(ann, "Scene")
    fight = card(ann, "The landing")
    expect(field(fight, "Attacker").locator(":checked")).to_have_text("—")
    expect(fight.locator(".button.primary")).to_have_text("End the turn")
    fill(fight, {"Attacker": "Hound"})
    expect(button(fight, "Attack")).to_be_visible()

"""The Aspects screens say what is true now, and their previews agree with what is saved."""

from playwright.sync_api import expect

from tests.console.pages import PHONE, answer, button, card, field, fill, losing_the_answer, manage, open_tab
from tests.console.stage import aspect, start_conflict
from tests.console.test_choices import make
from tests.support.group import CHARACTERS, CONFLICTS


def test_previews_agree_with_what_is_saved(seat, group):
    gm, template = group.gm, [aspect("Nerve", 2), aspect("Luck", 1)]
    knight = make(group, "Knight", aspect("Sword", 3), template=template, budget=3)
    path = f"{CHARACTERS}/{knight['id']}"
    fight = start_conflict(group, "Cellar", [knight], [make(group, "Rat", aspect("Teeth", 2), npc=True)])
    group.ann.post(CHARACTERS, {"name": "Titan", "aspects": [aspect("Fists", 6)]})
    page = seat(gm, **PHONE)
    open_tab(page, "Sheets")
    price, rows = page.locator(".price-summary"), page.locator(".halves .aspect-row")

    expect(card(page, "Titan")).to_contain_text("No budget")
    manage(card(page, "Titan"), "Edit")
    expect(price).to_contain_text("No budget")
    expect(price).not_to_contain_text("Within the rules")
    button(page, "Close").click()

    # An award and another purchase arrive while the dialog is open.
    manage(card(page, "Knight"), "Upgrade")
    fill(rows.first, {"Rank": 4})
    expect(price).to_contain_text("Rules broken: 1")
    gm.post(f"{path}/awards", {"points": 5, "reason": "Valour"})
    gm.post(f"{path}/upgrades", {"aspects": [aspect("Nerve", 3)]})
    expect(field(rows.nth(1), "Rank")).to_have_value("3")
    expect(price).to_contain_text("Points left: 3")
    expect(price).to_contain_text("Within the rules")
    answer(page, "Upgrade")
    assert gm.get(path)["remaining"] == 3

    manage(card(page, "Knight"), "Revise")
    expect(button(page.get_by_role("dialog"), "Close")).to_be_focused()  # no keyboard covers the sheet
    fill(rows.nth(1), {"Aspect": "Grit"})
    button(rows.last, "Remove this Aspect").click()
    expect(price.locator("li")).to_have_text(["Sword44", "Grit2 → 31"])
    answer(page, "Revise")
    revised = gm.get(path)
    assert [each["name"] for each in revised["aspects"]] == ["Sword", "Grit"]
    assert ([each["name"] for each in revised["template"]], revised["spent"]) == (["Grit"], 5)

    gm.post(f"{path}/adjustments", {"aspect": "Sword", "ranks": -2, "reason": "A fall"})
    manage(card(page, "Knight"), "Revise")
    fill(rows.first, {"Rank": 2})
    button(page.get_by_role("dialog"), "Revise").click()
    expect(page.get_by_role("alert")).to_contain_text("would end a conflict")
    expect(page.get_by_role("dialog")).to_contain_text("Knight will be out")
    assert gm.get(f"{CONFLICTS}/{fight['id']}")["status"] == "active"
    answer(page, "Revise", {"End the conflict: Cellar": True})
    assert gm.get(f"{CONFLICTS}/{fight['id']}")["winner"] == 1


def test_harm_and_withdrawal_ask_before_they_end_a_conflict(seat, group):
    knight = make(group, "Knight", aspect("Sword", 3), owner=group.ann.id)
    rat, bat = (make(group, name, aspect("Teeth", 1), npc=True) for name in ("Rat", "Bat"))
    start_conflict(group, "Cellar", [knight], [rat, bat])
    gm, ann = seat(group.gm, **PHONE), seat(group.ann, **PHONE)

    def is_refused_until_ticked(page, verb, name):
        with group.unchanged():
            button(page.get_by_role("dialog"), verb).tap()
            expect(page.get_by_role("alert")).to_contain_text("would end a conflict")
        answer(page, verb, {f"End the conflict: {name}": True})

    open_tab(gm, "Sheets")
    button(card(gm, "Knight"), "Harm or heal").tap()
    fill(gm, {"Ranks, + or −": -2, "Reason": "A fall"})
    with losing_the_answer(gm, "/adjustments"):
        button(gm, "Adjust").tap()
    expect(card(gm, "Knight")).to_contain_text("1/3")
    with group.unchanged():  # the same harm is not a second one, so it asks nothing
        answer(gm, "Adjust")

    button(card(gm, "Rat"), "Harm or heal").tap()
    expect(gm.get_by_role("dialog")).to_contain_text("Rat will be out")
    answer(gm, "Adjust", {"Reason": "A trap"})
    button(card(gm, "Bat"), "Harm or heal").tap()
    fill(gm, {"Reason": "A net"})
    is_refused_until_ticked(gm, "Adjust", "Cellar")
    expect(card(ann, "Cellar")).to_contain_text("Victory: The crew")

    # Whether a private ally stands is a secret, so there is a warning and no tick, until it has left.
    spy = make(group, "Spy", aspect("Lies", 1), owner=group.bob.id, public_name="A monk")
    fight = start_conflict(group, "Attic", [knight, spy], [make(group, "Owl", aspect("Beak", 1), npc=True)])
    manage(card(ann, "Attic"), "Withdraw")
    expect(ann.get_by_role("dialog")).to_contain_text("nobody standing loses")
    expect(field(ann, "End the conflict: Attic")).to_have_count(0)
    group.bob.send("DELETE", f"{CONFLICTS}/{fight['id']}/participants/{spy['id']}").raise_for_status()
    expect(field(ann, "End the conflict: Attic")).to_be_visible()
    is_refused_until_ticked(ann, "Withdraw", "Attic")
    expect(card(ann, "Attic")).to_contain_text("Victory: The vault")


def test_two_private_characters_fight(seat, group):
    gm = group.gm
    sheet = [
        aspect("Wits", 2),
        aspect("Sword", 4),
        aspect("Cap", 1, armor=True),
        aspect("Mail", 3, armor=True),
    ]
    knight = make(
        group, "Knight", *sheet, aspect("Fury", 5, epic=True), owner=group.ann.id, public_name="A rider"
    )
    spy = make(group, "Spy", aspect("Lies", 1), owner=group.bob.id, public_name="A monk")
    ann, bob = seat(group.ann, **PHONE), seat(group.bob, **PHONE)
    first = start_conflict(group, "Alley", [knight], [spy])
    blow = {"character": knight["id"], "aspect": "Wits", "modifier": 100}
    gm.post(f"{CONFLICTS}/{first['id']}/rounds", {"attacker": blow, "defender": {"character": spy["id"]}})
    expect(card(ann, "Alley").locator(".participant").last).to_contain_text("Seen to fall")
    gm.post(f"{CHARACTERS}/{spy['id']}/rest")
    start_conflict(group, "Bridge", [knight], [spy])
    fight = card(ann, "Bridge")
    expect(fight.locator(".participant").last).to_have_text("A monk")

    attack = fight.get_by_role("group", name="Attacker")
    expect(field(attack, "Aspect").locator(":checked")).to_have_text("Fury 5")
    expect(field(attack, "Armour").locator(":checked")).to_have_text("Mail 3")
    expect(fight.locator(".button.primary")).to_have_text("Challenge")
    fight.locator(".button.primary").tap()
    asked = card(bob, "A rider challenges Spy")
    expect(button(asked, "Defend")).to_be_visible()

    group.ann.post(f"{CHARACTERS}/{knight['id']}/activations", {"aspect": "Fury", "effect": "A roar"})
    expect(fight.locator(".participant li", has_text="Fury")).to_contain_text("Spent")
    expect(field(attack, "Aspect").locator(":checked")).to_have_text("Sword 4")
    for scope in (fight.locator(".pending"), asked):
        expect(scope).to_contain_text("Can no longer be answered")
    asked.locator(".button.primary").tap()
    expect(fight.locator(".pending")).to_have_count(0)

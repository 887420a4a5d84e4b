"""Challenges and offers when things go wrong, a sheet's revision, and shared extended actions."""

from playwright.sync_api import expect

from tests.console.d10_stage import Party
from tests.console.pages import (
    PHONE,
    answer,
    button,
    card,
    field,
    fill,
    losing_the_answer,
    manage,
    open_tab,
)
from tests.console.stage import aspect, start_conflict
from tests.console.test_access import AXE
from tests.support.group import ACTIONS, CHARACTERS, CONFLICTS
from tests.support.needs import lacking


def make(group, name, *aspects, **more):
    return group.gm.post(CHARACTERS, {"name": name, "aspects": aspects, **more})


def assert_usable(page):
    if not AXE.exists():
        lacking("axe-core: run `make node_modules`")
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    report = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")
    assert not [each for each in report["violations"] if each["impact"] in ("serious", "critical")]
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_defence_follows_the_table(seat, group):
    gm, bob = group.gm, group.bob
    sheet = [aspect("Sword", 5), aspect("Wits", 3), aspect("Mail", 2, armor=True)]
    knight = make(group, "Knight", *sheet, owner=group.ann.id)
    shield = aspect("Shield/wall", 4, armor=True)
    hidden = {"visibility": "private", "public_name": "A monk"}
    monk = make(group, "Spy", aspect("Lies", 2), shield, owner=bob.id, **hidden)
    ogre = make(group, "Ogre", aspect("Club", 4), aspect("Roar", 1, epic=True), npc=True)
    path = f"{CONFLICTS}/{start_conflict(group, 'Bridge', [knight, monk], [ogre])['id']}/challenges"

    def challenge(**move):
        attacker = {"character": ogre["id"], "aspect": "Club", **move}
        return gm.post(path, {"attacker": attacker, "defender": knight["id"]})["data"]["challenge"]["id"]

    def offer():
        body = {"aspect": shield["name"], "to": knight["id"], "use": "armor"}
        return bob.post(f"{CHARACTERS}/{monk['id']}/offers", body)["data"]["offer"]["id"]

    first = challenge(modifier=100)
    challenge(helpers=[{"character": ogre["id"], "aspect": "Roar"}])
    page = seat(group.ann, **PHONE)
    asked, fight = card(page, "Ogre challenges Knight"), card(page, "Bridge")
    for name, rank in (("Sword", 5), ("Wits", 3)):
        defence = {"defender": {"character": knight["id"], "aspect": name}}
        win = group.ann.succeed("POST", 200, f"{path}/{first}/answer/odds", defence)["defender"]
        expect(field(asked, f"{name} {rank} · {round(win * 100, 1):g}% to win")).to_be_visible()
    expect(asked).to_contain_text("More waiting: 1")
    assert_usable(page)

    armor, offered = field(asked, "Armour"), offer()
    expect(armor.locator(":checked")).to_have_text("Mail 2")
    fill(asked, {"Armour": "A monk: Shield/wall 4"})
    bob.delete(f"{CHARACTERS}/{monk['id']}/offers/{offered}")
    expect(armor.locator("option")).to_have_text(["—", "Mail 2"])
    offer()
    fill(asked, {"Armour": "A monk: Shield/wall 4"})
    with losing_the_answer(page, "/answer?"):
        button(asked, "Defend").tap()
    expect(fight.locator(".last-roll")).to_contain_text("Armour −1 · A monk: Shield/wall")
    expect(fight).to_contain_text("Rounds so far: 1")

    gm.post(f"{CHARACTERS}/{ogre['id']}/activations", {"aspect": "Roar", "effect": "Rocks fall"})
    expect(asked).to_contain_text("Can no longer be answered")
    button(asked, "Dismiss the challenge").tap()
    expect(asked).to_be_hidden()

    button(fight, "Challenge").tap()
    button(fight, "Withdraw the challenge").tap()
    button(fight, "Offer help").tap()
    answer(page, "Offer", {"Aspect": "Mail 2"})
    expect(fight.locator(".pending")).to_contain_text("Knight offers “Mail” to A monk as armour")
    button(fight, "Take back").tap()
    expect(fight.locator(".pending")).to_have_count(0)
    assert "Spy" not in page.content()


def test_a_gm_mends_a_sheet_and_stands_in_for_a_player(seat, group):
    gm = group.gm
    sheet = [aspect("Sword", 5), aspect("Wits", 3), aspect("Typo", 1)]
    knight = make(group, "Knight", *sheet, owner=group.ann.id, guard={"aspect": "Wits"})
    rat, path = make(group, "Rat", aspect("Teeth", 5), npc=True), f"{CHARACTERS}/{knight['id']}"
    start_conflict(group, "Cellar", [knight], [rat])
    gm.patch("", {"settings": {"aspects": {"budget": 10, "template": [aspect("Nerve", 1)]}}})
    page = seat(gm)
    button(page, "Challenge").click()
    button(page, "Roll by standing orders").click()
    answer(page, "Roll by standing orders")
    expect(card(page, "Cellar").locator(".last-roll")).to_contain_text("Knight · Wits")
    fill(page.get_by_role("group", name="Defender"), {"Aspect": "Sword 5"})
    expect(button(page, "Challenge")).to_be_hidden()
    manage(card(page, "Cellar"), "Rename")
    answer(page, "Save", {"Name": "Crypt"})
    expect(card(page, "Crypt")).to_be_visible()

    open_tab(page, "Sheets")
    manage(card(page, "Knight"), "Revise")
    button(page, "Use the table’s terms").click()
    rows = page.locator(".halves .aspect-row")
    fill(rows.first, {"Rank": 4})
    button(rows.last, "Remove this Aspect").click()
    expect(page.locator(".price-summary")).to_contain_text("Points left: 3")
    assert_usable(page)
    answer(page, "Revise", {"Reason": "Made before the budget"})
    revised = gm.get(path)
    assert {each["name"]: each["rank"] for each in revised["aspects"]} == {"Sword": 4, "Wits": 3, "Nerve": 1}
    assert (revised["budget"], revised["remaining"], len(revised["template"])) == (10, 3, 1)

    manage(card(page, "Rat"), "Make copies")
    answer(page, "Make copies")
    button(card(page, "Rat 2"), "Roll").click()
    dialog = page.get_by_role("dialog")
    fill(dialog, {"Damage": 2})
    dialog.get_by_text("More").first.click()
    fill(dialog, {"Modifier": -100})
    expect(dialog.locator(".chance")).to_have_text("0% to succeed")
    answer(page, "Roll")
    expect(card(page, "Rat 2").locator(".ranks")).to_have_text("3/5")


def test_an_action_is_rolled_from_sheets_shared_and_given_more_time(seat, sqlite_server):
    party = Party(sqlite_server.http)
    page = seat(party.ann, **PHONE)
    button(page, "New action").tap()
    dialog = page.get_by_role("dialog")
    climb = {"Attribute": "Dexterity", "Skill or second attribute": "Athletics"}
    fill(dialog, {"Dice from": "Lin", **climb, "Specialty that it calls for": "climbing"})
    expect(dialog.locator(".working")).to_contain_text("= 8 dice")
    expect(dialog.locator(".pinned-summary")).to_contain_text("to finish")
    answer(page, "Start", {"Name": "The wall", "Difficulty (DC)": 90, "Bob": True})
    wall = card(page, "The wall")
    expect(wall).to_contain_text("Ann, Bob · Lin: Dexterity + Athletics (climbing)")
    manage(wall, "Edit")
    answer(page, "Save", {"Attribute": "Stamina"})
    expect(wall).to_contain_text("Stamina + Athletics (climbing)")
    [action] = party.gm.get(ACTIONS)["items"]
    path = f"{ACTIONS}/{action['id']}"

    def sit_as(member):
        page.goto(f"{sqlite_server.url}/#/join/{party.id}/{member.token}")
        expect(page.locator(".table-heading")).to_contain_text(member.get("/members/me")["name"])

    sit_as(party.bob)
    manage(wall, "Roll with changes")
    answer(page, "Roll", {"Dice from": "Oleg", "What it is for": "A leg up"})
    expect(page.locator(".entry").first).to_contain_text("A leg up · Oleg · The wall")
    expect(button(wall, "Edit")).to_be_hidden()

    sit_as(party.gm)
    manage(wall, "Edit")
    answer(page, "Save", {"Deadline, periods": 9, "Dice from": "A pool that is typed in", "Dice pool": 4})
    manage(wall, "Adjust")
    answer(page, "Adjust", {"1s, + or −": -50, "Periods that pass": 2, "Reason": "A night’s rest"})
    now = party.gm.get(path)
    names = ("deadline_periods", "character", "pool", "ones", "periods_elapsed")
    assert [now[name] for name in names] == [9, None, 4, 0, 3]
    manage(wall, "Delete")
    answer(page, "Delete")
    expect(wall).to_be_hidden()

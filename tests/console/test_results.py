"""A result says what happened, and to whom."""

import sqlite3
from contextlib import closing

from playwright.sync_api import expect

from rollwright.store.urls import parse_url
from tests.console.pages import answer, button, card, entry, field, open_tab, sent_to
from tests.console.stage import aspect, start_conflict
from tests.support.group import ACTIONS, CHARACTERS, CHECKS, CONFLICTS


def character(group, name, *aspects, **more):
    return group.gm.post(CHARACTERS, {"name": name, "aspects": aspects, **more})


def test_losses_help_and_verdicts_are_shown_as_they_happened(seat, group, sqlite_server):
    hero = character(group, "Vesper", aspect("Storm", 2), owner=group.ann.id)
    ally = character(group, "Quill", aspect("Wits", 1), aspect("Shield", 1, armor=True))
    foe = character(group, "Rat", aspect("Teeth", 1), npc=True)
    conflict = start_conflict(group, "Cellar", [hero, ally], [foe])
    terms = {"pool": 4, "dc": 9, "bonus_successes": 2, "again": 9, "deadline_periods": 8}
    climb = group.gm.post(ACTIONS, {"name": "Climb", **terms})["id"]
    group.gm.post(f"{ACTIONS}/{climb}/pause")
    group.gm.post(f"{ACTIONS}/{climb}/resume", {"idle_periods": 20})
    # The first release counted idle periods past the deadline.
    with closing(sqlite3.connect(parse_url(sqlite_server.database_url).database)) as database, database:
        database.execute(
            "UPDATE resources SET payload = json_set(payload, '$.periods_elapsed', 20) WHERE id = ?", [climb]
        )
    assert group.gm.get(f"{ACTIONS}/{climb}")["periods_elapsed"] == 20
    page = seat(group.ann)
    expect(card(page, "Climb")).to_contain_text("Dice pool 4 · Extra die on: 9+ · Bonus successes 2")
    expect(card(page, "Climb")).to_contain_text("8 / 8")

    for opponent in (
        {"target": 50},
        {"obstacle": {"rank": 6, "as_target": True}},
        {"obstacle": {"rank": 10, "modifier": 99}},
    ):
        test = entry(page, group.gm.post(f"{CHARACTERS}/{hero['id']}/contests", opponent)["seq"])
        expect(test.locator(".roll .badge")).to_have_text(["Failure"])
        expect(test).to_contain_text("Obstacle")

    # A blind roll leaves no earlier dice on the card to be taken for its own.
    open_tab(page, "Sheets")
    expect(card(page, "Vesper").locator(".last-roll")).to_be_visible()
    button(card(page, "Vesper"), "Roll").click()
    answer(page, "Roll", {"Who sees it": "Blind"})
    expect(card(page, "Vesper")).to_contain_text("only the GM sees it")
    expect(card(page, "Vesper").locator(".last-roll")).to_be_hidden()

    # The overload costs 2 ranks, but the damage leaves only 1 to lose.
    attacker = {
        "character": hero["id"],
        "overload": 2,
        "helpers": [{"character": ally["id"], "aspect": "Wits"}],
        "armor": {"character": ally["id"], "aspect": "Shield"},
    }
    move = {"attacker": attacker, "defender": {"character": foe["id"], "modifier": 100}, "damage": 2}
    side = (
        entry(page, group.gm.post(f"{CONFLICTS}/{conflict['id']}/rounds", move)["seq"]).locator(".side").first
    )
    expect(side.locator(".badge")).to_have_text(["Armour −1 · Quill: Shield", "Damage −1", "Overload −1"])
    expect(side).to_contain_text("Help · Quill: Wits")


def test_a_fallen_private_npc_is_not_the_default_target(seat, group):
    hero = character(group, "Vesper", aspect("Storm", 6), owner=group.ann.id)
    rats = [character(group, "Rat", aspect("Teeth", 1), npc=True, visibility="private") for _ in range(3)]
    first, second, third = (rat["id"] for rat in rats)
    conflict = start_conflict(group, "Cellar", [hero], rats)
    page = seat(group.ann)
    target = field(page.get_by_role("group", name="Defender"), "Character")
    expect(target).to_have_value(first)
    move = {"attacker": {"character": hero["id"], "modifier": 100}, "defender": {"character": first}}
    group.gm.post(f"{CONFLICTS}/{conflict['id']}/rounds", move)
    expect(target).to_have_value(second)

    for _ in range(40):  # the round leaves the part of the log that a page loads
        group.gm.post(CHECKS, {"pool": 1})
    page.reload()
    expect(page.locator(".participant").nth(1)).to_contain_text("Seen to fall")
    expect(target).to_have_value(second)

    group.gm.post(f"{CHARACTERS}/{second}/adjustments", {"ranks": -1, "reason": "A hidden trap"})
    rounds = sent_to(page, "/rounds")
    button(page, "Roll the round").click()
    expect(page.get_by_role("alert")).to_contain_text("is out")
    assert {"character": second} in [each["defender"] for each in rounds]
    expect(target).to_have_value(third)


def test_history_keeps_the_names_that_events_give(seat, group):
    hero = character(group, "Vesper", aspect("Storm", 6), owner=group.ann.id)
    rat = character(group, "Rat", aspect("Teeth", 3), npc=True)
    fight = f"{CONFLICTS}/{start_conflict(group, 'Cellar', [hero], [rat])['id']}"
    move = {"attacker": {"character": hero["id"]}, "defender": {"character": rat["id"]}}
    seq = group.ann.post(f"{fight}/rounds", move)["seq"]
    group.ann.post("/commands", {"text": "2d1 luck"})
    group.gm.post(f"/events/{seq + 1}/undo")
    ally = character(group, "Quill", aspect("Wits", 2))
    group.gm.post(f"{fight}/participants", {"character": ally["id"], "side": 0})
    group.gm.delete(f"{fight}/participants/{ally['id']}")
    group.gm.patch(f"{CHARACTERS}/{ally['id']}", {"name": "Pen"})
    group.gm.post(f"{CHARACTERS}/{ally['id']}/adjustments", {"ranks": -5, "reason": "A fall"})
    group.gm.post(f"{fight}/finish", {})
    group.gm.delete(f"{CHARACTERS}/{rat['id']}")
    group.gm.delete(f"/members/{group.ann.id}")

    page = seat(group.gm)
    expect(entry(page, seq).locator("header strong")).to_have_text("Ann")
    expect(entry(page, seq)).to_contain_text("Rat · Teeth")
    texts = (
        "2d1 (luck): 2[1,1] → 2",
        f"Event {seq + 1} is undone (Ann: 2d1 (luck): 2[1,1] → 2)",
        "The character “Quill” is made (Wits 2)",
        "“Quill” joins the conflict “Cellar” (side “The crew”)",
        "“Quill” leaves the conflict “Cellar” (side “The crew”)",
        "The character “Pen” is changed (name: “Quill” → “Pen”)",
        "The GM adjusts the character “Pen” (“Wits”: rank -2, -5 asked for; the character is out; A fall)",
    )
    for later, text in enumerate(texts, seq + 1):
        expect(entry(page, later).locator(".message").first).to_have_text(text)
    entry(page, seq).locator(".proof summary").click()
    assert entry(page, seq).inner_text().count("Ann") == 1
    expect(card(page, "Cellar").locator(".participant").last).to_have_text("Rat")
    expect(card(page, "Cellar").locator(".participant .icon")).to_have_count(0)  # deleted is not private
    open_tab(page, "Sheets")
    expect(card(page, "Vesper")).to_contain_text("Ann (left)")

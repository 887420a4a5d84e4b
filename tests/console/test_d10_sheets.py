"""Infinite Horror sheets: from a pasted text to a purchase, and checks from the sheet."""

import re

from playwright.sync_api import expect

from tests.console.d10_stage import Party
from tests.console.pages import (
    PHONE,
    answer,
    button,
    card,
    double_tap,
    entry,
    field,
    fill,
    losing_the_answer,
    manage,
    on_screen,
    open_tab,
    sent_to,
    unfold,
)
from tests.support.group import D10_CHARACTERS, assert_subset
from tests.support.servers import wait_for

PASTED = ".st 林-敏捷4 耐力2 感知3 沉著2 運動4(攀爬) 槍械2 手藝:烹飪1 生命值8 luck2"


def wounds(scope):
    """The track as a text, such as "LB..."."""
    marks = {"intact": ".", "bashing": "B", "lethal": "L", "aggravated": "A"}
    kinds = scope.locator(".boxes .box").evaluate_all("boxes => boxes.map(box => box.classList[1])")
    return "".join(marks[kind] for kind in kinds)


def test_from_a_pasted_sheet_to_a_purchase_under_priced_bookkeeping(seat, group):
    ann, gm = seat(group.ann, **PHONE), seat(group.gm)
    rules = sent_to(gm, group.id)
    button(gm, "House rules").click()
    unfold(gm, "What a new character gets")
    answer(gm, "Save", {"Priced": True, "Skill points": 7})
    assert rules == [{"settings": {"d10": {"bookkeeping": "priced", "creation": {"skill_points": 7}}}}]

    for page in (ann, gm):
        open_tab(page, "Sheets")
    button(ann, "New sheet").click()
    dialog, held = ann.get_by_role("dialog"), []
    pinned = dialog.locator(".pinned-summary")
    # A text that is not read yet is not left out in silence.
    ann.route("**/sheets/read?*", lambda route: held.append(route), times=1)
    fill(dialog, {"Name": "Lin", "Strength": 2, "Paste a sheet": "敏捷2"})
    button(dialog, "Send for approval").click()
    expect(dialog.get_by_role("alert")).to_contain_text("not been read yet")
    wait_for(lambda: ann.evaluate("0") or held)[0].continue_()

    fill(dialog, {"Paste a sheet": PASTED})
    expect(dialog).to_contain_text("Line 1: The text has 8 for Health, but its traits give 7")
    expect(pinned).to_contain_text("Health 7")
    expect(pinned).to_contain_text("attributes / skills 1 / 7")
    expect(pinned).to_contain_text("Athletics is from 0 to 3")
    on_screen(field(dialog, "Paste a sheet"), pinned)
    unfold(dialog, "Skills")
    fill(dialog, {"Athletics": 3})
    expect(dialog).to_contain_text("Within the rules")
    unfold(dialog, "Weapons")
    button(dialog, "Add a weapon").click()
    fill(dialog, {"Weapon": "Pistol", "Kind": "Gun", "Damage": 2})
    answer(ann, "Send for approval")

    lin, gms_lin = card(ann, "Lin"), card(gm, "Lin")
    expect(gm.locator(".tab-sheets .count")).to_have_text("1")
    button(gms_lin, "Approve").click()
    expect(button(lin, "Dexterity 4")).to_be_visible()
    [made] = group.gm.get(D10_CHARACTERS)["items"]
    path = f"{D10_CHARACTERS}/{made['id']}"
    sheet = {
        "attributes": {"strength": 2, "dexterity": 4},
        "skills": {"athletics": 3, "crafts:烹飪": 1},
        "specialties": {"athletics": ["攀爬"]},
        "weapons": [{"name": "Pistol", "kind": "gun", "damage": 2, "wound": "lethal"}],
        "custom": {"luck": 2},
    }
    assert_subset(made["sheet"], sheet)

    # The owner takes harm and stays awake. Healing is the GM's.
    manage(lin, "Take damage")
    fill(dialog, {"Bashing": 3, "Lethal": 3, "Aggravated": 1})
    expect(dialog).to_contain_text("Dying")
    answer(ann, "Take damage")
    expect(lin).to_contain_text("One who is down rolls only saves")
    expect(lin).not_to_contain_text("Choose an attribute")
    assert wounds(lin) == "ALLLBBB"
    expect(lin.get_by_role("button", name=re.compile("Heal|Rest|First aid|Effects"))).to_have_count(0)
    button(lin, "Spend willpower to stay awake").click()
    expect(gms_lin).to_contain_text("Willpower 2/3")
    button(gms_lin, "First aid").click()
    expect(lin).to_contain_text("Stable")
    manage(gms_lin, "Heal")
    answer(gm, "Heal", {"Lethal": 1})
    manage(gms_lin, "Rest")
    answer(gm, "Rest", {"How long": 30, "Unit": "Minute"})
    expect(lin).to_contain_text("Health 3/7")
    assert wounds(lin) == "ALLB..."

    # The price and the purse follow the table while the dialog is open.
    manage(lin, "Buy")
    expect(dialog.get_by_text("Abilities")).to_have_count(0)
    unfold(dialog, "Skills")
    fill(dialog, {"Strength": 3, "Firearms": 3})
    expect(pinned).to_contain_text("Price XP 10 Purse 0 More than the purse has")
    manage(gms_lin, "Award")
    answer(gm, "Award", {"XP": 5, "Reward points": 600})
    fill(dialog, {"Reward points": True})
    expect(pinned).to_have_text("Price XP 2 · Reward points 400 Purse XP 5 · Reward points 600")
    purchases = sent_to(ann, "/purchases")
    with losing_the_answer(ann, "/purchases"):
        button(dialog, "Buy").click()
    answer(ann, "Try again")
    assert purchases[0]["sheet"] == {"attributes": {"strength": 3}, "skills": {"firearms": 3}}
    manage(gms_lin, "Rest")
    answer(gm, "Rest", {"Between films": True})
    expect(lin).to_contain_text("Health 7/7")
    assert group.gm.get(path)["purse"] == {"xp": 3, "points": 0, "branches": 0}

    # An edit is laid over the sheet as it is now.
    edits = sent_to(gm, made["id"])
    manage(gms_lin, "Edit")
    dialog = gm.get_by_role("dialog")
    knife = {"name": "Knife", "kind": "melee"}
    group.gm.patch(path, {"sheet": {"weapons": [*sheet["weapons"], knife], "size": 6}})
    expect(gms_lin).to_contain_text("Health 8/8")
    for title in ("Weapons", "Pistol", "Abilities", "other numbers"):
        unfold(dialog, title)
    fill(dialog, {"Damage": 3, "Other number": "Luck"})
    button(dialog, "Add an ability").click()
    button(dialog, "Add a bonus").click()
    fill(dialog.locator(".folded").last, {"Ability": "Vest", "Bonus to": "Armour", "Amount": 2})
    expect(dialog.locator(".sheet-summary")).to_contain_text("Armour 2")
    answer(gm, "Save")
    assert [set(edit["sheet"]) for edit in edits] == [{"weapons", "abilities", "custom"}]
    saved = group.gm.get(path)["sheet"]
    assert [(each["name"], each["damage"]) for each in saved["weapons"]] == [("Pistol", 3), ("Knife", 0)]
    assert (saved["custom"], saved["size"]) == ({"Luck": 2}, 6)
    button(lin, "Sheet").click()
    unfold(lin, "Vest")
    expect(lin).to_contain_text("Vest: Armour+2")

    # A pasted text is read onto the sheet, even where it gives what a blank sheet has.
    manage(gms_lin, "Edit")
    fill(dialog, {"Paste a sheet": "size 5, armour 3, strength+1, HP 7/7"})
    expect(dialog.locator(".sheet-summary")).to_contain_text("Armour 3")
    expect(dialog).not_to_contain_text("Line 1")
    answer(gm, "Save")
    expect(lin).to_contain_text("Health 7/7")
    assert set(edits[1]["sheet"]) == {"size", "abilities", "attributes"}
    assert edits[1]["sheet"]["attributes"] == {"strength": 4}


def test_checks_and_saves_with_willpower_and_help(seat, sqlite_server):
    party = Party(sqlite_server.http)
    page = seat(party.ann, **PHONE)
    open_tab(page, "Sheets")
    lin, sent = card(page, "Lin"), sent_to(page, "/checks")
    preview, last, roll = lin.locator(".preview"), lin.locator(".last-roll"), button(lin, "Roll")
    expect(button(card(page, "Oleg"), "Checks")).to_have_count(0)
    roll.tap()
    expect(lin.get_by_role("alert")).to_have_text("Choose an attribute and a skill, or a save.")

    # The pinned bar never covers the keyboard's focus.
    button(lin, "Stealth 2").focus()
    page.evaluate("scrollTo(0, 0)")
    for _ in range(4):
        page.keyboard.press("Tab")
        on_screen(page.locator(":focus"))

    for name in ("Strength 1", "Dexterity 4", "Athletics 3", "Specialty “climbing”"):
        button(lin, name).tap()
    fill(lin, {"Difficulty (DC)": 2})
    expect(preview).to_contain_text("Dexterity 4 + Athletics 3 + Specialty “climbing” 1 = 8 dice")
    expect(preview).to_contain_text("76.4% to succeed")
    party.do(party.oleg, "checks", traits=["dexterity", "athletics"], helping=party.lin, faces=[8, 9])
    expect(lin).to_contain_text("Help waits: 2 dice")
    fill(lin, {"Spend willpower": True})
    expect(preview).to_contain_text("= 13 dice")
    double_tap(page, roll)
    expect(last).to_contain_text("+ Spent willpower 3 + Help 2 = 13 dice")
    on_screen(roll, last.locator(".working"))
    expect(lin).to_contain_text("Willpower 3/4")
    expect(preview).to_contain_text("= 8 dice")
    assert len(sent) == 1

    # The log brings a roll whose answer was lost, and it spent its willpower once.
    button(lin, "Will save").tap()
    fill(lin, {"Spend willpower": True})
    with losing_the_answer(page, "/checks?"):
        roll.tap()
    expect(last).to_contain_text("Lin · Will save")
    expect(field(lin, "Spend willpower")).not_to_be_checked()
    expect(lin).to_contain_text("Willpower 2/4")

    # A blind roll shows nothing, but the willpower that it spends.
    fill(lin, {"Spend willpower": True})
    unfold(lin, "More")
    fill(lin, {"Who sees it": "Blind"})
    roll.tap()
    expect(lin).to_contain_text("only the GM sees it")
    expect(lin).to_contain_text("Willpower 1/4")

    # A check with no dice has no proof, which is no fault, whether or not it is hidden.
    unfold(lin, "Untrained skills")
    for name in ("Intelligence 1", "Science"):
        button(lin, name).tap()
    expect(preview).to_contain_text("Fails with no roll")
    seq = party.seq
    roll.tap()
    expect(entry(page, seq + 1)).to_be_attached()
    fill(lin, {"Who sees it": "As usual", "As help for": "Oleg"})
    roll.tap()
    expect(last).to_contain_text("Lin helps Oleg")
    expect(last).to_contain_text("Fails with no roll")
    expect(page.locator(".alarm")).to_be_hidden()

    manage(lin, "Spend")
    answer(page, "Spend")
    expect(lin).to_contain_text("Willpower 0/4")
    expect(field(lin, "Spend willpower")).to_have_count(0)

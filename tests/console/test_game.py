"""A GM and a player, each in a browser of their own."""

import json

from playwright.sync_api import expect

from tests.console.pages import (
    PHONE,
    answer,
    button,
    card,
    command,
    entry,
    faces,
    field,
    fill,
    manage,
    open_tab,
)
from tests.console.stage import Stage, aspect, start_conflict
from tests.support.group import ACTIONS, CHARACTERS, Group


def test_from_a_new_table_to_a_finished_action(visit):
    gm = visit("#/table")
    fill(gm, {"Table’s name": "Thursday"})
    button(gm, "Make the table").click()
    button(gm, "Invite").click()
    button(gm, "Invite one person").click()
    answer(gm, "Make a link", {"Name": "Ann"})
    link = field(gm, "Link").input_value()
    button(gm, "Close").click()

    ann, asked, token = visit(None, **PHONE), [], link.rpartition("/")[2]
    ann.on("request", lambda request: asked.append(request.url))
    ann.goto(link)
    expect(ann.get_by_role("heading", name="Thursday")).to_be_visible()

    button(gm, "New action").click()
    answer(
        gm,
        "Start",
        {"Name": "Vault", "Dice pool": 200, "Difficulty (DC)": 4, "Blunders on": True, "Played by": "Ann"},
    )
    vault, gms_vault = card(ann, "Vault"), card(gm, "Vault")
    manage(gms_vault, "Roll with changes")
    answer(gm, "Roll", {"Dice pool": 3, "Faces of physical dice, in order": "1, 1 8"})
    expect(vault).to_contain_text("Close to a blunder")
    expect(vault.locator(".chance")).to_contain_text("to finish")
    assert [bar.get_attribute("aria-valuetext") for bar in vault.get_by_role("progressbar").all()] == [
        "1 / 4",
        "1 / 6",
        "2 / 4",
    ]

    manage(vault, "Pause")
    expect(ann.get_by_role("dialog")).to_contain_text("Only a GM can resume")
    answer(ann, "Pause")
    expect(vault).to_contain_text("Only a GM can resume this action")
    button(gms_vault, "Resume").click()
    answer(gm, "Resume", {"Successes lost": 1})
    manage(gms_vault, "Adjust")
    answer(gm, "Adjust", {"Successes, + or −": 3, "Reason": "A stolen key"})
    expect(vault).to_contain_text("3 / 4")

    button(vault, "Roll a period").click()
    for page in (gm, ann):
        expect(card(page, "Vault")).to_contain_text("Completed")
        expect(page.locator(".entry").first).to_contain_text("Verified")
    button(gm.locator(".entry").first, "Undo").click()
    answer(gm, "Undo")
    expect(vault).to_contain_text("3 / 4")
    expect(button(vault, "Roll a period")).to_be_visible()
    assert any("/events/stream?" in url for url in asked)
    assert not any(token in url for url in [ann.url, *asked])


def test_from_a_draft_to_a_won_conflict(seat, group):
    gm, ann = seat(group.gm), seat(group.ann, **PHONE)
    for page in (gm, ann):
        open_tab(page, "Sheets")
        button(page, "New character").click()
    rows = ann.locator(".aspect-row")
    fill(rows.nth(0), {"Aspect": "Storm", "Rank": 5})
    for index, (name, rank) in enumerate([("Sword", 3), ("Coat", 2)], 1):
        button(ann, "Add an Aspect").click()
        fill(rows.nth(index), {"Aspect": name, "Rank": rank})
    rows.nth(2).get_by_text("More").click()
    answer(ann, "Send for approval", {"Armour": True, "Name": "Vesper"})
    answer(gm, "Create", {"Name": "Rat king", "NPC": True, "Private": True, "Aspect": "Teeth"})
    button(card(gm, "Vesper"), "Approve").click()
    expect(button(card(gm, "Vesper"), "Approve")).to_be_hidden()

    open_tab(gm, "Scene")
    button(gm, "New conflict").click()
    fill(gm.get_by_role("group", name="First side"), {"Vesper": True})
    fill(gm.get_by_role("group", name="Second side"), {"Rat king": True})
    answer(gm, "Start", {"Name": "Cellar"})

    # The rat's modifier wins it the first round, and the coat takes the blow.
    attack, defence = (gm.get_by_role("group", name=side) for side in ("Attacker", "Defender"))
    fill(attack, {"Character": "Rat king"})
    attack.get_by_text("More").click()
    fill(attack, {"Modifier": 100})
    fill(defence, {"Aspect": "Storm 5", "Armour": "Coat 2"})
    expect(gm.locator(".preview")).to_contain_text("Attacker 100%")
    button(gm, "Roll the round").click()
    open_tab(ann, "Scene")
    expect(card(ann, "Cellar")).to_contain_text("Armour −1")

    # Six dice fail to beat one only if they all show 1, the rat rolls a 6 and the help adds nothing.
    fill(ann.get_by_role("group", name="Attacker"), {"Overload": 1, "Sword 3": True})
    button(ann, "Roll the round").click()
    for page in (gm, ann):
        expect(card(page, "Cellar")).to_contain_text("Victory: Heroes")
        expect(card(page, "Cellar").locator(".last-roll")).to_contain_text("Help · Sword")
        expect(page.locator(".entry").first).to_contain_text("Verified")
    expect(card(ann, "Cellar")).to_contain_text("Unknown")
    assert "Rat king" not in ann.content()

    for page in (gm, ann):
        open_tab(page, "Sheets")
    ranks = card(ann, "Vesper").locator(".ranks")
    expect(ranks).to_have_text(["4/5", "3/3", "1/2"])
    button(card(gm, "Vesper"), "Harm or heal").click()
    answer(gm, "Adjust", {"Reason": "Bandages"})
    expect(ranks).to_have_text(["5/5", "3/3", "1/2"])
    button(card(gm, "Vesper"), "Heal fully").click()
    expect(ranks).to_have_text(["5/5", "3/3", "2/2"])
    manage(card(gm, "Rat king"), "Show to all")
    answer(gm, "Show to all")
    expect(card(ann, "Rat king")).to_contain_text("Out")
    manage(card(gm, "Rat king"), "Hide")
    expect(card(ann, "Rat king")).to_be_hidden()


def test_a_sheet_through_its_life(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    gm, bob = seat(stage.gm), seat(stage.bob)
    for page in (gm, bob):
        open_tab(page, "Sheets")
    quill, first_row = card(bob, "Quill"), bob.locator(".aspect-row").first
    manage(quill, "Edit")
    fill(first_row, {"Rank": 7})
    button(bob, "Save").click()
    expect(bob.get_by_role("alert")).to_contain_text("“Forger”: Rank 7 needs")
    assert bob.get_by_role("alert").inner_text().count("Rank 7") == 1
    fill(first_row, {"Rank": 3})
    answer(bob, "Save")
    button(card(gm, "Quill"), "Approve").click()
    manage(card(gm, "Quill"), "Award points")
    answer(gm, "Award points", {"Points": 2, "Reason": "A fine lie"})
    expect(quill).to_contain_text("Points left: 15")

    manage(quill, "Upgrade")
    fill(first_row, {"Rank": 5})
    expect(bob.locator(".price-summary")).to_contain_text("Points left: 13")
    answer(bob, "Upgrade")
    expect(quill).to_contain_text("Points left: 13")
    manage(quill, "Edit")
    fill(first_row, {"Aspect": "Master forger"})
    answer(bob, "Save")
    button(quill, "Roll").click()
    answer(bob, "Roll", {"Overload": 1, "Last card 2": True})
    expect(quill.locator(".last-roll")).to_contain_text("Quill · Master forger")
    expect(quill.locator(".ranks").first).to_have_text("4/5")
    button(quill, "Activate").click()
    answer(bob, "Activate", {"What happens": "The lights go out"})
    expect(gm.locator(".entry").first).to_contain_text("The lights go out")
    manage(quill, "Delete")
    answer(bob, "Delete")
    expect(card(gm, "Quill")).to_be_hidden()


def test_a_gm_manages_the_table(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    gm, action = seat(stage.gm), f"{ACTIONS}/{stage.action['id']}"
    button(gm, "House rules").click()
    answer(gm, "Save", {"Budget": "", "Players may roll physical dice": True})
    settings = stage.gm.get()["settings"]
    assert (settings["manual_dice"], settings["aspects"]["budget"]) == (True, None)

    lock = card(gm, "Crack the tide lock")
    manage(lock, "Edit")
    answer(gm, "Save", {"Dice pool": 9, "Pace": "Step by step"})
    assert [stage.gm.get(action)[name] for name in ("pool", "pace")] == [9, "repeated"]
    manage(lock, "Abandon")
    answer(gm, "Abandon")
    button(lock, "Start again").click()
    expect(lock).to_have_count(2)

    fight = card(gm, "The warden wakes")
    manage(fight, "Withdraw")
    answer(gm, "Withdraw", {"Character": "The lurker"})
    manage(fight, "Bring someone in")
    answer(gm, "Add")
    expect(fight.locator(".conflict-side").first).to_contain_text("The lurker")
    manage(fight, "End the conflict")
    answer(gm, "End the conflict", {"Winner": "The vault"})
    expect(fight).to_contain_text("Victory: The vault")

    open_tab(gm, "People")
    with gm.expect_download() as download:
        button(gm, "Export as JSON").click()
    assert json.loads(download.value.path().read_bytes()) == stage.gm.get("/export", locale="en")
    button(gm, "Delete the table").click()
    answer(gm, "Delete the table")
    expect(gm.get_by_text("No tables in this browser yet")).to_be_visible()
    assert stage.gm.send("GET").is_client_error


def test_a_blind_roll_stays_hidden_until_it_is_revealed(seat, group):
    ann, gm = seat(group.ann), seat(group.gm)
    open_tab(ann, "Dice")
    fill(ann, {"Who sees it": "Blind"})
    button(ann, "Roll").click()
    expect(entry(ann, 3)).to_contain_text("A hidden roll")
    expect(ann.get_by_text("only the GM sees it")).to_be_visible()
    expect(entry(gm, 3)).to_contain_text("Verified")

    command(gm, "4d6kh3")  # its commitment comes from the hidden roll
    expect(entry(ann, 4)).to_contain_text("Verified")
    assert faces(ann) == faces(entry(gm, 4))

    button(entry(gm, 3), "Reveal").click()
    expect(gm.get_by_role("dialog", name="Reveal: #3 · Ann")).to_contain_text("cannot be hidden again")
    answer(gm, "Reveal")
    expect(entry(ann, 3)).to_contain_text("Verified")
    assert faces(entry(ann, 3)) == faces(entry(gm, 3)) != []


def test_a_name_made_of_markup_shows_as_text(seat, sqlite_server):
    markup = '<img src=x onerror="alert(1)"><b>{name}</b>'
    group = Group(sqlite_server.http, name=markup)
    member = group.join(markup)
    sheet = {"name": markup, "aspects": [aspect(markup, 3, description=markup, grants=[markup])]}
    start_conflict(group, markup, [group.gm.post(CHARACTERS, sheet)], [group.gm.post(CHARACTERS, sheet)])
    member.post(ACTIONS, {"name": markup, "pool": 3, "dc": 9})
    member.post("/d10/checks", {"pool": 3, "label": markup})
    page = seat(member)
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator("h3")).to_have_text([markup] * 4)
    expect(page.locator(".entry").first.locator(".message").first).to_have_text(markup)
    expect(page.locator("main img, main b")).to_have_count(0)
    assert page.title() == f"{markup} · Rollwright"


def test_a_spectator_has_nothing_to_press_until_promoted(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    page = seat(stage.spectator)
    expect(card(page, "Crack the tide lock")).to_be_visible()
    controls = page.locator(".panel-scene, .panel-sheets, .panel-log").locator("button, input")
    expect(controls).to_have_text(["Transcript"])
    stage.gm.patch(f"/members/{stage.spectator.id}", {"role": "gm"})
    expect(card(page, "The warden wakes")).to_contain_text("The lurker")
    expect(page.locator(".hidden-entry")).to_have_count(0)

    open_tab(page, "Dice")
    stage.gm.patch(f"/members/{stage.spectator.id}", {"role": "spectator"})
    expect(page.get_by_text("You are watching")).to_be_visible()
    expect(card(page, "Crack the tide lock")).to_be_visible()

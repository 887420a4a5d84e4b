"""The evening of docs/console-guide.md: a GM and two players, and the GM enters no player's move."""

from playwright.sync_api import expect

from tests.console.pages import PHONE, answer, button, card, field, fill, live_badge, manage, open_tab
from tests.console.stage import seated_in


def join(page, link, name):
    page.goto(link)
    fill(page, {"Your name": name})
    page.keyboard.press("Enter")
    expect(live_badge(page)).to_be_visible()
    return page


def build(page, verb, character, *aspects):
    open_tab(page, "Sheets")
    button(page, "New character").click()
    for index, (name, rank) in enumerate(aspects):
        if index:
            button(page, "Add an Aspect").click()
        fill(page.locator(".aspect-row").nth(index), {"Aspect": name, "Rank": rank})
    answer(page, verb, character)


def start_conflict(gm, name, first, second):
    button(gm, "New conflict").click()
    for side, characters in (("First side", first), ("Second side", second)):
        fill(gm.get_by_role("group", name=side), dict.fromkeys(characters, True))
    answer(gm, "Start", {"Name": name})


def test_the_players_make_their_own_moves(visit, sqlite_server):
    gm = visit("#/table")
    fill(gm, {"Table’s name": "Friday night", "Your name": "Vera"})
    button(gm, "Make the table").click()
    button(gm, "Invite").click()
    button(gm, "Make the group’s link").click()
    link = field(gm, "Link").input_value()
    ann, bob = (join(visit(None, **PHONE), link, name) for name in ("Ann", "Bob"))
    expect(gm.get_by_role("dialog")).to_contain_text("Seats left: 4 of 6")
    button(gm, "Close").click()

    # Every rank is above the rounds that it fights, so nobody falls, whatever the dice.
    build(ann, "Send for approval", {"Name": "Knight"}, ("Sword", 5))
    build(bob, "Send for approval", {"Name": "Archer"}, ("Bow", 5), ("Running", 3))
    build(
        gm,
        "Create",
        {"Name": "Wolf", "NPC": True, "Private": True, "Public name": "Grey shape"},
        ("Fangs", 5),
    )
    for name in ("Knight", "Archer"):
        button(card(gm, name), "Approve").click()
    manage(card(bob, "Archer"), "Standing orders")
    answer(bob, "Save", {"Aspect": "Running 3"})

    button(gm, "New chapter").click()
    answer(gm, "Start", {"Name": "The ford"})
    button(gm, "Add a note").click()
    answer(gm, "Write it in the log", {"What happens": "Something moves in the reeds."})
    open_tab(gm, "Scene")
    start_conflict(gm, "At the ford", ["Knight", "Archer"], ["Wolf"])
    button(gm, "Challenge").click()
    expect(card(gm, "At the ford")).to_contain_text("Waiting for Ann to answer")

    button(ann.locator(".banners"), "Choose a defence").tap()
    open_tab(bob, "Scene")
    button(card(bob, "At the ford"), "Offer help").tap()
    answer(bob, "Offer")
    bite = card(ann, "Grey shape challenges Knight")
    expect(bite).to_contain_text("there are no odds")
    expect(bite.get_by_role("radio")).to_be_focused()
    fill(bite, {"Archer: Bow 5": True})
    button(bite, "Defend").dblclick(delay=60)
    for page in (gm, ann, bob):
        expect(card(page, "At the ford").locator(".last-roll")).to_contain_text("Help · Archer: Bow")
        expect(page.locator(".pending")).to_have_count(0)
    # The spent offer may still move this button, which would then ignore a tap that is on its way.
    expect(button(bob, "Roll the round")).to_be_enabled()
    button(bob, "Roll the round").press("Enter")
    expect(card(gm, "At the ford")).to_contain_text("Rounds so far: 2")
    manage(card(gm, "At the ford"), "End the conflict")
    answer(gm, "End the conflict")

    start_conflict(gm, "Who keeps the pelt", ["Knight"], ["Archer"])
    quarrel = card(ann, "Who keeps the pelt")
    fill(quarrel, {"Overload": 1})
    expect(button(quarrel, "Roll the round")).to_be_hidden()
    button(quarrel, "Challenge").tap()
    blow = card(bob, "Knight challenges Archer")
    expect(blow).to_contain_text("These odds assume “Sword”")
    bob.reload()
    expect(blow.get_by_role("radio", name="% to win")).to_have_count(2)
    blow.get_by_role("radio", name="Running", checked=True).focus()
    bob.keyboard.press("ArrowUp")
    bob.keyboard.press("Enter")
    expect(quarrel.locator(".last-roll")).to_contain_text("Archer · Bow")

    button(ann, "New action").tap()
    answer(ann, "Start", {"Name": "Build a raft", "What a period is called": "Dawn", "Bob": True})
    button(card(bob, "Build a raft"), "Roll a period").tap()
    expect(card(ann, "Build a raft")).to_contain_text("Dawn 1")

    open_tab(ann, "Log")
    button(ann, "Transcript").tap()
    with ann.expect_download() as download:
        answer(ann, "Download", {"Plain text": True, "Chapter": "The ford"})
    story = download.value.path().read_text(encoding="utf-8")
    assert download.value.suggested_filename == "Friday night - The ford.txt"
    assert "Vera: Something moves in the reeds." in story
    assert "Grey shape" in story
    assert "Wolf" not in story + ann.content() + bob.content()
    expect(ann.locator(".entry").get_by_text("Verified")).to_have_count(4)

    log = seated_in(gm, sqlite_server.http).get("/events")["items"]
    moves = [
        (event["member_name"], verb)
        for event in log
        if (verb := event["type"].rpartition(".")[2]) in ("challenged", "offered", "round", "rolled")
    ]
    assert moves == [
        ("Vera", "challenged"),
        ("Bob", "offered"),
        ("Ann", "round"),
        ("Bob", "round"),
        ("Ann", "challenged"),
        ("Bob", "round"),
        ("Bob", "rolled"),
    ]

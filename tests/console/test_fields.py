"""What is sent is what the fields show."""

from playwright.sync_api import expect

from tests.console.pages import answer, button, card, command, field, fill, manage, open_tab, sent_to
from tests.console.stage import Stage


def retype(box, text):
    box.clear()
    box.press_sequentially(text)


def test_a_number_is_sent_as_typed_or_not_at_all(visit):
    page = visit()
    rolls, pool = sent_to(page, "/checks"), field(page, "Dice pool")
    for text in ("3000", "1,5", "2d6", "1e3", "7.5", "-", ""):
        retype(pool, text)
        button(page, "Roll").click()
        expect(pool).to_have_value(text)
        expect(pool).to_have_accessible_description("A whole number from -2000 to 2000")
        expect(pool).to_be_focused()
    expect(page.locator(".odds")).to_contain_text("Correct the marked number")
    expect(page.locator(".curl")).to_be_hidden()
    assert not rolls

    for count, text in enumerate(("１２", " +3 ", "−1"), 1):
        pool.fill(text)
        button(page, "Roll").click()
        expect(page.locator(".outcomes > li")).to_have_count(count)
    assert [roll["pool"] for roll in rolls] == [12, 3, -1]

    # A field that is no longer shown neither counts nor blocks.
    field(page, "Extended").check()
    fill(page, {"Pace": "Step by step", "DC of a step": 0})
    fill(page, {"Pace": "Extended"})
    expect(page.locator(".headline")).to_contain_text("to finish")

    page.get_by_role("link", name="Build").click()
    rank = field(page.locator(".aspect-row").first, "Rank")
    retype(rank, "12")
    page.reload()
    expect(rank).to_have_value("12")
    expect(page.get_by_text("Correct the marked number")).to_be_visible()
    rank.press("ArrowDown")
    expect(rank).to_have_value("10")


def test_a_text_is_not_cut_and_a_blank_one_is_not_sent(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    page = seat(stage.gm)
    with stage.unchanged():
        field(page, "Command").focus()
        page.keyboard.insert_text("1d6" + "+1" * 25000)
        button(page, "Run").click()
        expect(field(page, "Command")).to_have_accessible_description(
            "At most 50000 characters; this has 50003"
        )
        command(page, " ")
        expect(field(page, "Command")).to_have_accessible_description("Fill this in")

        button(page, "Invite").click()
        button(page, "Invite one person").click()
        fill(page, {"Name": " \u3000"})
        button(page, "Make a link").click()
        expect(page.get_by_role("dialog").get_by_role("alert")).to_have_text("Fill this in")
        button(page, "Cancel").click()
        button(page, "Discard").click()

        open_tab(page, "Sheets")
        manage(card(page, "Quill"), "Edit")
        fill(page.locator(".aspect-row").first, {"Aspect": ""})
        button(page, "Save").click()
        expect(page.get_by_text("Name this Aspect, or remove it")).to_be_visible()
        fill(page.locator(".aspect-row").first, {"Aspect": "Forger"})
        answer(page, "Save")


def test_a_folded_field_is_named_and_holds_for_one_round(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    page = seat(stage.gm)
    rounds, fight = sent_to(page, "/rounds"), card(page, "The warden wakes")
    attack, defence = (fight.get_by_role("group", name=side) for side in ("Attacker", "Defender"))
    fill(attack, {"Character": "Vesper"})
    for side, values in (
        (attack, {"Overload": 1, "Modifier": 5, "Damage": 31, "Cancels with": "Duellist 3"}),
        (defence, {"Modifier": -2, "Stands as a target": True}),
    ):
        side.get_by_text("More").click()
        fill(side, values)
        side.get_by_text("More").click()
    expect(defence.get_by_text("Modifier: -2 · Stands as a target")).to_be_visible()

    button(fight, "Roll the round").click()
    expect(field(attack, "Damage")).to_be_focused()
    fill(attack, {"Damage": 0})
    for count in (1, 2):
        button(fight, "Roll the round").click()
        expect(fight).to_contain_text(f"Rounds so far: {count}")

    def extras(sent):
        attacker, defender = sent["attacker"], sent["defender"]
        cancels = attacker["cancel_with"] is not None
        return [attacker["overload"], attacker["modifier"], cancels, sent["damage"], "as_target" in defender]

    assert list(map(extras, rounds)) == [[1, 5, True, 0, True], [0, 0, False, 1, False]]
    assert [sent["defender"]["modifier"] for sent in rounds] == [-2, 0]

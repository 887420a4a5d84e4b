"""The table's command box takes what chat takes, and a screen's words are a player's."""

from playwright.sync_api import expect

from tests.console.pages import PHONE, button, command, entry, field, fill, on_screen, open_tab
from tests.support.group import CHECKS


def test_chat_commands_are_answered_and_private_replies_stay_private(seat, group):
    ann, bob = seat(group.ann, **PHONE), seat(group.bob)
    replies, box = ann.locator(".replies"), field(ann, "Command")
    open_tab(ann, "Log")
    command(ann, "。help")
    expect(replies.locator("code").first).to_have_text(".r 2d6+3")
    expect(replies).not_to_contain_text("`")
    on_screen(replies, box)

    command(ann, ".aid Nobody")
    expect(replies).to_contain_text("Ann: ")
    expect(box).to_have_value(".aid Nobody")

    command(ann, ".wwb 7 listening")
    expect(replies).to_contain_text("rolls in secret")
    expect(box).to_have_value("")
    assert group.gm.get(f"/events/{group.seq}")["visibility"] == "blind"

    expect(button(ann, "Run")).to_be_enabled()
    box.fill(".rh 1d1+4320")
    box.press("Enter")
    expect(replies.locator("p", has_text="Private")).to_contain_text("4321")
    expect(entry(ann, group.seq)).to_contain_text("Verified")
    expect(entry(bob, group.seq)).to_contain_text("A hidden roll")
    assert "4321" not in bob.locator("main").inner_text()

    command(ann, ".note Two\nlines")
    expect(bob.locator(".entry .note")).to_have_js_property("textContent", "Two\nlines")


def test_a_refusal_names_no_field(seat, group):
    page = seat(group.ann, locale="en-GB")
    open_tab(page, "Dice")
    dice = page.locator(".panel-roll")
    fill(dice, {"Dice pool": 3})
    page.route(f"**{CHECKS}?*", lambda route: route.continue_(post_data={"pool": 3, "bonus_successes": -1}))
    button(dice, "Roll").click()
    expect(page.get_by_role("alert")).to_have_text("bonus successes: The number must be at least 0.")


def test_the_proof_page_marks_an_undone_roll(seat, group, sqlite_server):
    undone, standing = (group.gm.post(CHECKS, {"pool": 3})["seq"] for _ in range(2))
    group.gm.post(f"/events/{undone}/undo")
    page = seat(group.ann)
    for seq, heading in ((undone, f"#{undone} Undone"), (standing, f"#{standing}")):
        page.goto(f"{sqlite_server.url}/#/proof/{group.id}/{seq}")
        expect(page.locator("h1")).to_have_text(heading)

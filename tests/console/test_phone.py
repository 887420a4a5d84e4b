"""At 360 px, a control and its answer are on the screen together."""

from playwright.sync_api import expect

from tests.console.pages import (
    PHONE,
    button,
    card,
    command,
    field,
    fill,
    middle,
    on_screen,
    open_link,
    open_tab,
)
from tests.console.stage import Stage
from tests.support.group import CHECKS


def test_a_control_and_its_answer_are_seen_together(visit, sqlite_server):
    page = visit(**PHONE)
    summary, dice = page.locator(".pinned-summary:visible"), page.locator(".last-roll:visible")
    for kind, number in (("Check", "Dice pool"), ("Contest", "Rank")):
        field(page, kind).check()
        field(page, number).first.fill("3")
        expect(summary).to_contain_text("%")
        on_screen(field(page, number).first, summary)
        button(page, "Roll").tap()
        on_screen(dice, button(page, "Roll"))
    command(page, "2d6")
    expect(dice).to_contain_text("2d6")
    on_screen(dice, button(page, "Run"))

    page.get_by_role("link", name="Build").click()
    fill(page.locator(".aspect-row").first, {"Rank": 5})
    expect(summary).to_contain_text("15 points")
    on_screen(field(page, "Rank").first, summary)

    open_link(page, sqlite_server.url, Stage(sqlite_server.http).gm)
    button(page, "Roll the round").tap()
    on_screen(card(page, "The warden wakes").locator(".last-roll"), button(page, "Roll the round"))
    button(page, "New action").tap()
    on_screen(field(page, "Dice pool"), page.get_by_role("dialog").locator(".pinned-summary"))
    button(page, "Close").tap()

    open_tab(page, "Dice")
    field(page, "Opposed").check()
    on_screen(field(page, "Dice pool").first, summary)
    button(page, "Roll").tap()
    on_screen(dice, button(page, "Roll"))


def test_a_challenge_and_the_dice_that_answer_it_are_seen(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    gm, ann = seat(stage.gm, **PHONE), seat(stage.ann, **PHONE)
    before, point = stage.seq, middle(button(gm, "Challenge"))
    gm.touchscreen.tap(*point)
    expect(gm.locator(".receipt")).to_contain_text("challenges")
    on_screen(gm.locator(".receipt"), button(gm, "Challenge sent"))
    for _ in range(2):
        gm.wait_for_timeout(600)  # too slow for a double tap
        gm.touchscreen.tap(*point)
    assert stage.seq == before + 1
    button(gm, "Challenge again").tap()
    expect(button(gm, "Withdraw the challenge")).to_have_count(2)
    open_tab(gm, "People")
    expect(gm.locator(".receipt")).to_be_hidden()

    button(ann, "Defend").tap()
    on_screen(gm.locator(".receipt .dice").first, gm.locator(".receipt .dice").last)
    on_screen(card(ann, "The warden wakes").locator(".last-roll"))
    expect(ann.locator(".receipt")).to_be_hidden()
    button(gm.locator(".receipt"), "Close").tap()
    expect(gm.locator(".receipt")).to_be_hidden()

    # The second challenge still waits, and dice must not cover the way to it.
    open_tab(ann, "People")
    stage.ann.post(CHECKS, {"pool": 20})
    on_screen(ann.locator(".receipt"), button(ann.locator(".banners"), "Choose a defence"))

"""One press does one thing: with a lost answer, a double tap, or a page that moves."""

from playwright.sync_api import expect

from tests.console.pages import (
    PHONE,
    answer,
    button,
    card,
    command,
    entry,
    field,
    fill,
    frozen,
    losing_the_answer,
    manage,
    middle,
    open_tab,
    sent_to,
)
from tests.console.stage import Stage
from tests.support.group import ACTIONS, CHECKS


def test_the_press_after_a_lost_answer_is_a_new_one(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    page, action = seat(stage.gm), f"{ACTIONS}/{stage.action['id']}"
    lock, fight = card(page, "Crack the tide lock"), card(page, "The warden wakes")

    for verb, path, shown in (("Hide", action, "Private"), ("Pause", "/pause", "Paused")):
        with losing_the_answer(page, path):
            manage(lock, verb)
        expect(lock.locator("header")).to_contain_text(shown)
        expect(page.get_by_role("alert")).to_be_hidden()
        stage.gm.post(f"/events/{stage.seq}/undo")
        expect(lock.locator("header")).not_to_contain_text(shown)
        manage(lock, verb)
        expect(lock.locator("header")).to_contain_text(shown)

    for tab, scope, verb, path in (
        ("Scene", fight, "Roll the round", "/rounds"),
        ("Dice", page.locator(".panel-roll"), "Roll", CHECKS),
    ):
        open_tab(page, tab)
        before = stage.seq
        with losing_the_answer(page, path):
            button(scope, verb).click()
        # The log brings the roll, which ends the doubt about it.
        expect(scope.locator(".last-roll")).to_be_visible()
        expect(page.get_by_role("alert")).to_be_hidden()
        button(scope, verb).click()
        expect(entry(page, before + 2)).to_contain_text("Verified")


def test_trying_again_sends_the_same_request(seat, group):
    page, sent = seat(group.gm), []
    page.on(
        "request",
        lambda request: (
            "/commands" in request.url
            and sent.append((request.headers["idempotency-key"], request.post_data))
        ),
    )
    page.route("**/sync?*", lambda route: route.abort())  # or the log would bring the answer
    with losing_the_answer(page, "/commands"):
        command(page, "7a10")
    button(page, "Try again").click()
    expect(field(page, "Command")).to_have_value("")
    assert (len(sent), len(set(sent)), group.seq) == (4, 1, 2)
    assert len(group.gm.get("/events/2")["proof"]["client_seed"]) == 32

    page.unroute_all()
    command(page, "7a10")
    expect(entry(page, 3)).to_contain_text("Verified")
    assert all(first != again for first, again in zip(sent[0], sent[-1], strict=True))


def test_errors_and_dice_go_with_their_cause(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    page = seat(stage.gm)
    lock, dice = card(page, "Crack the tide lock"), page.locator(".panel-roll")
    expect(lock.locator(".last-roll")).to_be_visible()
    stage.gm.post(f"{ACTIONS}/{stage.action['id']}/adjustments", {"successes": -1, "reason": "A slip"})
    expect(lock.locator(".last-roll")).to_be_hidden()

    open_tab(page, "Dice")
    button(dice, "Roll").click()
    expect(dice.locator(".last-roll")).to_be_visible()
    fill(dice, {"Dice pool": 2})
    expect(dice.locator(".last-roll")).to_be_hidden()

    command(page, "1d0")
    expect(page.get_by_role("alert")).to_be_visible()
    fill(page, {"Command": "1d6"})
    expect(page.get_by_role("alert")).to_be_hidden()

    page.get_by_role("link", name="Roll", exact=True).click()
    page.route("**/v1/d10/checks?*", lambda route: route.abort())
    button(page, "Roll").click()
    expect(button(page, "Try again")).to_be_visible()
    for pool in (3, 7):
        fill(page, {"Dice pool": pool})
        expect(button(page, "Try again")).to_be_hidden()


def test_a_double_tap_removes_one_aspect_which_can_be_put_back(visit):
    page = visit("#/build", **PHONE)
    names = field(page, "Aspect")
    expect(page.locator(".price strong")).to_have_count(3)
    point = middle(button(page, "Remove this Aspect").first)
    with frozen(page):
        page.touchscreen.tap(*point)
        expect(names).to_have_count(2)
        page.touchscreen.tap(*point)
    button(page, "Put back “Storm caller”").click()
    assert [name.input_value() for name in names.all()] == ["Storm caller", "Duellist", "Silver tongue"]


def test_a_tap_does_not_land_on_what_has_just_moved_under_it(seat, group):
    action = group.gm.post(ACTIONS, {"name": "Climb", "pool": 1, "dc": 50})
    group.gm.post(f"{ACTIONS}/{action['id']}/abandon")
    page = seat(group.gm)
    periods = sent_to(page, "/rolls")
    point = middle(button(page, "Start again"))
    with frozen(page):
        page.mouse.click(*point)
        expect(button(page, "Roll a period")).to_be_visible()
        page.mouse.click(*point)
    button(page, "Roll a period").dblclick(delay=60)
    expect(page.locator(".last-roll")).to_contain_text("Period 1")
    assert len(periods) == 1

    aimed_at = group.seq
    point = middle(button(entry(page, aimed_at), "Undo"))
    with frozen(page):
        arrived = group.gm.post(CHECKS, {"pool": 3})["seq"]
        expect(entry(page, arrived)).to_be_visible()
        page.mouse.click(*point)
        expect(page.get_by_role("dialog")).to_be_hidden()
    button(entry(page, aimed_at), "Undo").click()
    expect(page.get_by_role("dialog", name=f"Undo: #{aimed_at} · GM")).to_contain_text("Climb")
    assert group.seq == arrived
    answer(page, "Undo")
    expect(entry(page, aimed_at)).to_contain_text("Undone")

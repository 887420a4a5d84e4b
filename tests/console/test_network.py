"""The table on a poor network, and at unusual addresses."""

from playwright.sync_api import expect

from tests.console.pages import button, card, command, entry, field, live_badge, manage, open_link
from tests.console.stage import Stage
from tests.support.group import CHECKS, Group
from tests.support.servers import Server


def test_the_feed_catches_up_after_a_restart(seat, new_database):
    database = new_database("sqlite")
    with Server(database) as server, Server(database) as other:
        group = Group(server.http)
        page = seat(group.ann, server.url)
        server.stop()
        expect(page.get_by_text("The connection is lost")).to_be_visible()
        for _ in range(2):
            group.gm.via(other.http).post(CHECKS, {"pool": 3})
        server.start()
        expect(live_badge(page)).to_be_visible()
        group.gm.via(server.http).post(CHECKS, {"pool": 3})
        expect(page.locator(".timestamp")).to_contain_text(["#5", "#4", "#3", "#2", "#1"])
        expect(page.locator(".entry")).to_have_count(5)
        expect(page.get_by_text("Verified")).to_have_count(3)


def test_the_feed_recovers_after_a_proxys_error(visit, group, sqlite_server):
    page = visit(None)
    page.route("**/events/stream?*", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=2)
    open_link(page, sqlite_server.url, group.gm)
    group.gm.post(CHECKS, {"pool": 3})
    expect(entry(page, 2)).to_contain_text("Verified")


def test_live_updates_leave_typing_alone(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    page = seat(stage.gm)
    field(page, "Command").press_sequentially("2d")
    stage.play_on()
    expect(card(page, "The warden wakes")).to_contain_text("Rounds so far: 1")
    page.keyboard.type("6")
    expect(field(page, "Command")).to_have_value("2d6")

    lock = card(page, "Crack the tide lock")
    manage(lock, "Adjust")
    field(page, "Reason").press_sequentially("Half a ")
    stage.roll_period(stage.gm, faces=[8] * 7)  # which takes away the button that opened the dialog
    expect(page.locator(".panel-scene")).to_contain_text("Completed")
    page.keyboard.type("thought")
    expect(field(page, "Reason")).to_have_value("Half a thought")


def test_earlier_events_load_and_follow_the_language(seat, group):
    for _ in range(45):
        group.gm.post(CHECKS, {"pool": 1})
    page = seat(group.gm)
    expect(page.locator(".entry")).to_have_count(40)
    button(page, "Earlier events").click()
    expect(page.get_by_text("Consistent")).to_have_count(45)
    field(page, "Language").select_option("ru")
    expect(entry(page, 1)).to_contain_text("Стол")
    expect(page.locator(".alarm")).to_be_hidden()


def test_a_revoked_link_and_a_deleted_table_say_so(seat, group):
    ann, bob = seat(group.ann), seat(group.bob)
    group.gm.post(f"/members/{group.ann.id}/token")
    expect(ann.get_by_text("This link no longer works")).to_be_visible()
    expect(live_badge(bob)).to_be_visible()
    group.gm.delete()
    expect(bob.get_by_text("deleted")).to_be_visible()
    button(bob, "Forget this table").click()
    expect(bob.get_by_text("No tables in this browser yet")).to_be_visible()


def test_a_gm_who_opens_an_invitation_keeps_both_seats(seat, group, sqlite_server):
    page = open_link(seat(group.gm), sqlite_server.url, group.ann)
    expect(page.locator(".table-heading")).to_contain_text("Ann")
    page.get_by_role("link", name="Your tables").click()
    expect(page.locator(".seat")).to_contain_text(["Ann", "GM"])


def test_plain_http_on_a_lan(seat, group, sqlite_server):
    # Naming the server as the proxy gives it an address that browsers do not trust as they do loopback.
    page = seat(group.gm, "http://table.test", proxy={"server": sqlite_server.url})
    assert page.evaluate("[crypto.subtle, crypto.randomUUID, navigator.clipboard]") == [None] * 3
    command(page, "30a8")
    expect(entry(page, 2)).to_contain_text("Verified")

    page.locator(".tab-people").click()
    button(page, "My link").click()
    button(page, "Copy the link").click()
    expect(button(page, "Copied")).to_be_focused()
    page.keyboard.press("Escape")
    field(page, "Command").press("ControlOrMeta+v")
    expect(field(page, "Command")).to_have_value(f"http://table.test/#/join/{group.id}/{group.gm.token}")


def test_under_a_path_prefix(visit, group, sqlite_server):
    page, prefixed, strays = visit(None), f"{sqlite_server.url}/games/dice", []

    def strip_the_prefix(route):
        if not route.request.url.startswith(prefixed):
            strays.append(route.request.url)
        route.continue_(url=route.request.url.replace(prefixed, sqlite_server.url))

    page.route("**/*", strip_the_prefix)
    open_link(page, prefixed, group.gm)
    command(page, "2d6")
    expect(entry(page, 2)).to_contain_text("Verified")
    page.get_by_role("link", name="Build").click()
    expect(page.locator(".curl pre")).to_contain_text(f"{prefixed}/v1/aspects/prices")
    assert not strays

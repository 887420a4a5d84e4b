"""A GM's webhooks, at 360 px."""

from playwright.sync_api import expect
from standardwebhooks import Webhook

from tests.console.pages import PHONE, answer, button, fill, on_screen, open_tab
from tests.support import receivers
from tests.support.group import CHECKS
from tests.support.servers import wait_for


def test_a_gm_adds_watches_resumes_and_deletes_them(seat, group):
    gm, ann = group.gm, group.ann
    channel, service = (receivers.shared_receiver().inbox(*each) for each in ([receivers.answer(404)], []))
    page = seat(gm, **PHONE)
    dialog, rows = page.get_by_role("dialog"), page.get_by_role("dialog").get_by_role("listitem")
    open_tab(page, "People")
    button(page, "Webhooks").tap()
    button(dialog, "New webhook").tap()
    fill(dialog, {"URL": channel.url.replace("http", "ftp")})
    button(dialog, "Add").tap()
    expect(dialog.get_by_role("alert")).to_contain_text("scheme is missing or wrong")
    on_screen(dialog.get_by_role("alert"))
    answer(page, "Add", {"URL": f" {channel.url} ", "Language of the text": "Русский"})
    expect(rows).to_contain_text("Active")
    expect(dialog).not_to_contain_text(channel.url[-8:])

    gm.post(CHECKS, {"pool": 1, "faces": [9]})
    expect(rows).to_contain_text("Disabled")
    expect(rows).to_contain_text("Discord answered 404: its webhook was deleted")
    on_screen(button(rows, "Resume"))
    assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    button(rows, "Resume").tap()
    expect(rows).to_contain_text("Active")
    assert "успех" in wait_for(lambda: channel.posts[1:])[0].json["content"]

    button(dialog, "New webhook").tap()
    dialog.get_by_text("More").tap()
    fill(
        dialog,
        {"A service": True, "URL": service.url, "Sees as": "Ann", "Only these types": "D10.*，command"},
    )
    expect(dialog).to_contain_text("all that Ann sees")
    answer(page, "Add")
    secret = dialog.get_by_role("textbox").input_value()
    ann.post(CHECKS, {"pool": 1, "visibility": "private"})
    [post] = wait_for(lambda: service.posts)
    assert Webhook(secret).verify(post.body, post.headers)["visibility"] == "private"
    button(dialog, "Back to the webhooks").tap()
    expect(rows.last).to_contain_text("Sees as: Ann · d10.* · command")

    button(rows.first, "Delete").tap()
    expect(dialog.get_by_role("heading")).to_contain_text(channel.url[-4:])
    button(dialog, "Delete").tap()
    expect(rows).to_have_count(1)
    assert [each["url"] for each in gm.get("/webhooks")["items"]] == [service.url]

    off = {"items": [], "enabled": False}
    page.route("**/webhooks?*", lambda route: route.fulfill(json=route.fetch().json() | off))
    expect(dialog).to_contain_text("ROLLWRIGHT_WEBHOOK_HOSTS=discord.com")
    expect(button(dialog, "New webhook")).to_be_hidden()
    assert dialog.evaluate("dialog => dialog.scrollWidth <= dialog.clientWidth")
    page.unroute_all(behavior="ignoreErrors")

    button(dialog, "Close").tap()
    group.join("Heir", "gm")
    gm.patch(f"/members/{gm.id}", {"role": "player"})
    expect(button(page, "Webhooks")).to_be_hidden()


def test_trying_a_webhook_that_hangs_does_not_make_it_active(seat, group):
    inbox = receivers.shared_receiver().inbox(
        receivers.answer(503, {"Retry-After": "600"}), usually=receivers.hang
    )
    group.gm.post("/webhooks", {"url": inbox.url})
    group.gm.post(CHECKS, {"pool": 1})
    page = seat(group.gm)
    open_tab(page, "People")
    button(page, "Webhooks").click()
    button(page, "Try now").click()
    wait_for(lambda: page.wait_for_timeout(50) or inbox.posts[1:])
    with page.expect_response("**/webhooks?*"):
        expect(page.get_by_role("dialog")).to_contain_text("Trying again…")
    expect(page.get_by_role("dialog").locator(".badge")).to_have_text("Failing")
    group.gm.delete()

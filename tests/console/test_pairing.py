"""One person on a second device, and two people with one name."""

from playwright.sync_api import expect

from tests.console.pages import PHONE, button, field, fill, live_badge, open_tab


def shown_code(page, name):
    open_tab(page, "People")
    button(page.locator(".people li", has_text=name), "Pairing code").click()
    button(page, "Show the code").click()
    return page.locator(".pairing-code").inner_text()


def join_as_ann(visit, group):
    page = visit(f"#/join/{group.id}/{group.gm.post('/invitations', {'role': 'player'})['code']}", **PHONE)
    fill(page, {"Your name": "ann"})
    button(page, "Join the table").tap()
    expect(page.get_by_text("has this name already")).to_be_visible()
    return page


def names(group):
    return [each["name"] for each in group.gm.get("/members")["items"]]


def test_a_phone_signs_in_with_a_code_though_answers_are_lost(seat, visit, group):
    laptop, phone = seat(group.ann), visit("#/table", **PHONE)
    laptop.route("**/pairing-codes?*", lambda route: route.fetch() and route.abort(), times=1)
    code = shown_code(laptop, "Ann")
    fill(phone, {"Pairing code": "00000-00000"})
    button(phone, "Sign in").tap()
    expect(phone.get_by_role("alert")).to_contain_text("pairing code")
    phone.route("**/accept?*", lambda route: route.fetch() and route.abort(), times=1)
    fill(phone, {"Pairing code": code.lower()})
    button(phone, "Sign in").tap()
    expect(phone.locator(".table-heading")).to_contain_text("Ann")
    expect(laptop.locator(".entry").first).to_contain_text("signs in on another device")
    expect(live_badge(laptop)).to_be_visible()


def test_a_taken_name_can_be_claimed_with_a_gms_code(seat, visit, group):
    group.join("Ann")
    phone = join_as_ann(visit, group)
    field(phone, "Pairing code").fill(shown_code(seat(group.gm), "Ann"))
    button(phone, "Sign in").tap()
    expect(phone.locator(".table-heading")).to_contain_text("Ann · Player")
    assert names(group) == ["GM", "Ann"]


def test_a_taken_name_can_be_another_persons(visit, group):
    group.join("Ann")
    phone = join_as_ann(visit, group)
    button(phone, "I am another person").tap()
    expect(live_badge(phone)).to_be_visible()
    assert names(group) == ["GM", "Ann", "ann (2)"]

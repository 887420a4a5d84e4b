"""One person on a second device, and two people with one name."""

from pathlib import Path

from playwright.sync_api import expect

from tests.console.pages import (
    PHONE,
    answer,
    button,
    field,
    fill,
    live_badge,
    losing_the_answer,
    on_screen,
    open_tab,
)
from tests.console.stage import seated_in
from tests.support.needs import lacking

JSQR = Path(__file__).parents[2] / "node_modules/jsqr/dist/jsQR.js"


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
    on_screen(field(phone, "Pairing code"), button(phone, "I am another person"))
    button(phone, "I am another person").tap()
    expect(live_badge(phone)).to_be_visible()
    assert names(group) == ["GM", "Ann", "ann (2)"]


def scanned(page):
    """What another library reads in a picture of the dialog."""
    if not JSQR.exists():
        lacking("node_modules")
    expect(page.locator(".qr-code path")).to_be_visible()
    page.evaluate(JSQR.read_text())
    read = """async bytes => {
        const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
        const {width, height} = picture, canvas = new OffscreenCanvas(width, height).getContext("2d");
        canvas.drawImage(picture, 0, 0);
        return jsQR(canvas.getImageData(0, 0, width, height).data, width, height).data;
    }"""
    return page.evaluate(read, list(page.locator(".qr-code").screenshot()))


def test_a_phone_scans_a_code_is_signed_out_and_comes_back_by_a_link_that_has_run_out(seat, visit, group):
    invitation = f"#/join/{group.id}/{group.gm.post('/invitations', {'role': 'player', 'uses': 1})['code']}"
    group.http.post("/v1/invitations/accept", json={"code": invitation.rpartition("/")[2], "name": "Mei"})
    laptop = seat(group.ann, color_scheme="dark")
    shown_code(laptop, "Ann")
    phone = visit(None, **PHONE, user_agent="Mozilla/5.0 (iPhone; like Mac OS X) MicroMessenger/8.0")
    phone.goto(scanned(laptop))
    button(phone, "Sign in").tap()
    expect(phone.locator(".table-heading")).to_contain_text("Ann")
    home = phone.url.partition("#")[0]
    phone.goto("about:blank")

    button(laptop, "Close").click()
    button(laptop, "My devices").click()
    devices = laptop.get_by_role("dialog").get_by_role("listitem")
    expect(devices).to_contain_text(["This device", "iPhone · WeChat"])
    button(devices, "Sign out").click()
    button(laptop.get_by_role("dialog", name="Sign out: iPhone"), "Sign out").click()
    expect(devices).to_have_count(1)
    button(laptop, "Close").click()

    phone.goto(f"{home}#/table")
    expect(phone.locator(".seat")).to_contain_text("Signed out")
    phone.goto(home + invitation)
    phone.reload()
    expect(phone.get_by_text("no longer signed in")).to_be_visible()
    expect(phone.get_by_text("has a seat at this table")).to_be_hidden()
    phone.evaluate("localStorage.removeItem('rollwright:/:seats')")
    phone.reload()
    fill(phone, {"Your name": "Ann"})
    button(phone, "Join the table").tap()
    expect(phone.get_by_role("alert")).to_contain_text("If you have a seat already")
    fill(phone, {"Pairing code": shown_code(laptop, "Ann")})
    button(phone, "Sign in").tap()
    expect(phone.locator(".table-heading")).to_contain_text("Ann")


def test_the_only_gm_replaces_their_link_though_an_answer_is_lost(seat, group):
    page, leaked = seat(group.gm), seat(group.gm)
    open_tab(page, "People")
    button(page.locator(".people li").first, "New link").click()
    with losing_the_answer(page, "/accept"):
        button(page.get_by_role("dialog"), "New link").click()
    answer(page, "New link")
    gm = seated_in(page, group.http)
    expect(field(page, "Link")).to_have_value(f"{page.url.partition('#')[0]}#/join/{group.id}/{gm.token}")
    assert (len(gm.get("/members/me/tokens")["items"]), group.gm.send("GET", "").status_code) == (1, 401)
    expect(live_badge(page)).to_be_visible()
    expect(leaked.get_by_text("This link no longer works")).to_be_visible()
    expect(field(leaked, "Pairing code")).to_be_visible()


def test_after_an_import_the_gm_is_led_to_giving_everyone_their_seat(visit, group):
    group.join("Ann"), group.join("Bob")
    made = group.http.post("/v1/tables/import", json=group.gm.get("/export")).json()
    page = visit(f"#/join/{made['table']['id']}/{made['token']}", **PHONE)
    for name in ("Ann", "Bob"):
        on_screen(button(page, f"The link for {name}"))
        button(page, f"The link for {name}").tap()
        link = scanned(page)
        button(page, "Close").tap()
        expect(button(page, f"The link for {name}")).to_be_hidden()
    expect(page.get_by_text("Give everyone their seat")).to_be_hidden()
    page.goto(link)
    expect(page.locator(".table-heading")).to_contain_text("Bob")

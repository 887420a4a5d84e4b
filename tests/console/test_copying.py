from playwright.sync_api import expect

from tests.console.pages import PHONE, answer, button, card, field, fill, manage, open_link, open_tab
from tests.support.group import CHARACTERS, D10_CHARACTERS, Group
from tests.support.sheets import aspects


def test_a_character_starts_from_a_template_and_is_copied_to_another_table(seat, sqlite_server):
    templates = {"Psion": {"aspects": aspects(Psi=3)}, "Monk": {"aspects": aspects(Calm=1)}}
    home = Group(sqlite_server.http, {"aspects": {"templates": templates}}, name="Home")
    away = Group(sqlite_server.http, {"d10": {"bookkeeping": "priced"}}, name="Away")
    home.gm.post(
        D10_CHARACTERS, {"name": "Lin", "sheet": {"attributes": {"strength": 9}}, "owner": home.ann.id}
    )

    gm = seat(home.gm, **PHONE)
    open_tab(gm, "People")
    button(gm, "House rules").click()
    button(gm.locator(".list-row", has_text="Monk"), "Remove").click()
    button(gm, "Add a template to pick").click()
    row = gm.locator(".list-row").last
    fill(row, {"Template’s name": "Psion", "Aspect": "Bow", "Rank": 2})
    button(gm, "Save").click()
    expect(gm.get_by_text("This name is used twice")).to_be_visible()
    answer(gm, "Save", {"Template’s name": "Hunter"})
    assert list(home.gm.get()["settings"]["aspects"]["templates"]) == ["Psion", "Hunter"]

    page = open_link(seat(away.ann, **PHONE), sqlite_server.url, home.ann)
    expect(page.locator("h1")).to_have_text("Home")
    open_tab(page, "Sheets")
    button(page, "New character").last.click()
    field(page, "Template").select_option("Psion")
    answer(page, "Send for approval", {"Name": "Anya"})
    manage(card(page, "Anya"), "Edit")
    field(page, "Template").select_option("Hunter")
    answer(page, "Save")

    for name in ("Anya", "Lin"):
        manage(card(page, name), "Copy to another table")
        button(page.get_by_role("dialog"), "Copy").dblclick()
        expect(page.get_by_text("The copy waits for that table’s GM.")).to_be_visible()
        if name == "Anya":
            page.keyboard.press("Escape")
    page.get_by_role("dialog").get_by_role("link").click()
    expect(page.locator("h1")).to_have_text("Away")
    open_tab(page, "Sheets")
    expect(card(page, "Lin")).to_contain_text("From another table")
    expect(card(page, "Anya")).to_contain_text("Template: Bow 2")
    [anya], [_] = (away.gm.get(each)["items"] for each in (CHARACTERS, D10_CHARACTERS))
    assert ([each["name"] for each in anya["aspects"]], anya["spent"]) == (["Bow"], 0)

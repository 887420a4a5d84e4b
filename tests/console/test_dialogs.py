"""A dialog sends only what was edited in it, and a refusal says what to do."""

from playwright.sync_api import expect

from tests.console.pages import (
    PHONE,
    answer,
    button,
    card,
    entry,
    field,
    fill,
    losing_the_answer,
    manage,
    on_screen,
    open_link,
    open_tab,
    sent_to,
)
from tests.console.stage import Stage, aspect
from tests.support.group import CHARACTERS, Group


def ranks(aspects):
    return {each["name"]: each["rank"] for each in aspects}


def test_saving_keeps_what_someone_else_changed_meanwhile(seat, sqlite_server):
    template = [aspect("Wits", 1), aspect("Nerve", 1)]
    group = Group(sqlite_server.http, {"aspects": {"template": template}})
    draft = group.ann.post(CHARACTERS, {"name": "Quill", "aspects": []})
    page = seat(group.gm)
    patches = sent_to(page, group.id)

    button(page, "House rules").click()
    answer(page, "Save")
    button(page, "House rules").click()
    group.gm.patch("", {"settings": {"manual_dice": True, "aspects": {"budget": 30}}})
    answer(page, "Save", {"Highest rank": 6})
    assert patches == [{"settings": {"aspects": {"max_rank": 6}}}]

    # The API replaces a list whole, so the edits are laid over the latest one.
    button(page, "House rules").click()
    theirs = [aspect("Wits", 1), aspect("Nerve", 2), aspect("Luck", 1)]
    group.gm.patch("", {"name": "Friday", "settings": {"aspects": {"template": theirs}}})
    expect(page.locator("h1")).to_have_text("Friday")
    page.get_by_text("Template (2)").click()
    fill(page.locator(".aspect-row").first, {"Rank": 3})
    answer(page, "Save")
    assert ranks(group.gm.get()["settings"]["aspects"]["template"]) == {"Wits": 3, "Nerve": 2, "Luck": 1}

    open_tab(page, "Sheets")
    manage(card(page, "Quill"), "Edit")
    group.ann.patch(f"{CHARACTERS}/{draft['id']}", {"aspects": theirs})
    expect(page.locator(".sheet")).to_contain_text("Luck")
    fill(page.locator(".aspect-row").first, {"Rank": 4})
    answer(page, "Save")
    saved = group.gm.get(f"{CHARACTERS}/{draft['id']}")
    assert ranks(saved["aspects"]) == {"Wits": 4, "Nerve": 2, "Luck": 1}


def test_a_blocked_undo_names_what_blocks_it(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    page, last = seat(stage.gm, **PHONE), stage.seq
    open_tab(page, "Log")
    button(entry(page, last - 1), "Undo").click()
    button(page.get_by_role("dialog"), "Undo").click()
    refusal = page.get_by_role("alert")
    expect(refusal).to_contain_text(f"#{last} · GM")
    expect(refusal).to_contain_text("Crack the tide lock")
    expect(page.get_by_role("dialog")).not_to_contain_text("GM: ")
    on_screen(refusal)
    button(refusal, f"Undo #{last} first").click()
    answer(page, "Undo")
    expect(entry(page, last)).to_contain_text("Undone")


def test_a_player_is_offered_the_undo_that_the_server_allows(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    page, path = seat(stage.ann, **PHONE), f"{CHARACTERS}/{stage.hero['id']}"
    open_tab(page, "Log")
    for name in ("Vespa", "Wasp"):
        stage.ann.patch(path, {"name": name})
    second = stage.seq
    stage.ann.post("/notes", {"text": "Oops"})
    expect(button(entry(page, second), "Undo")).to_be_visible()
    expect(button(page, "Undo")).to_have_count(1)
    button(page, "Undo").tap()
    answer(page, "Undo")
    expect(button(entry(page, second - 1), "Undo")).to_be_visible()
    assert stage.gm.get(path)["name"] == "Vespa"
    with page.expect_response("**/undo?*") as trial:
        stage.gm.post(f"{path}/awards", {"points": 1, "reason": "Valour"})
    assert trial.value.status == 409
    expect(button(page, "Undo")).to_have_count(0)


def test_a_dialogs_button_is_the_same_press_after_a_lost_answer(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    page = seat(stage.gm)
    dialog = page.get_by_role("dialog")
    open_tab(page, "Sheets")
    for opens, verb, text, path in (
        (lambda: manage(card(page, "Vesper"), "Award points"), "Award points", "Reason", "/awards"),
        (button(page, "Add a note").click, "Write it in the log", "What happens", "/notes"),
    ):
        before = stage.seq
        opens()
        fill(dialog, {text: "Once"})
        with losing_the_answer(page, path):
            button(dialog, verb).click()
        fill(dialog, {text: "Twice"})
        answer(page, verb, {text: "Once"})
        assert stage.seq == before + 1


def test_every_way_out_asks_before_typed_work_is_lost(visit, group, sqlite_server):
    page = open_link(visit("#/build", **PHONE), sqlite_server.url, group.gm)
    dialog, note, address = page.get_by_role("dialog"), field(page, "What happens"), page.url
    open_tab(page, "Log")
    button(page, "Add a note").tap()
    page.keyboard.press("Escape")
    expect(dialog).to_be_hidden()

    button(page, "Add a note").tap()
    note.fill("A long story")
    taps = (button(dialog, name).tap for name in ("Close", "Cancel"))
    for leave in (
        lambda: [page.keyboard.press("Escape") for _ in range(3)],
        page.go_back,
        page.go_back,
        *taps,
    ):
        leave()
        on_screen(button(dialog, "Keep editing"))
        button(dialog, "Keep editing").tap()
        expect(note).to_have_value("A long story")
        expect(page).to_have_url(address)
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda question: question.dismiss())
        page.evaluate("setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    answer(page, "Write it in the log")
    expect(entry(page, group.seq)).to_contain_text("A long story")

    open_tab(page, "Sheets")
    button(page, "New sheet").tap()
    button(dialog, "+1").first.tap()
    page.keyboard.press("Escape")
    on_screen(button(dialog, "Discard"))
    button(dialog, "Discard").tap()
    expect(dialog).to_be_hidden()
    page.go_back()
    expect(page.locator("h1")).to_have_text("Build a character")

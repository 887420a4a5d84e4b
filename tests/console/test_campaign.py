"""Over many evenings: the group's link, the log as a story, and a table that moves."""

from playwright.sync_api import expect

from tests.console.pages import (
    PHONE,
    answer,
    button,
    command,
    entry,
    field,
    fill,
    live_badge,
    losing_the_answer,
    open_tab,
)
from tests.console.stage import seated_in
from tests.console.test_proofs import forge
from tests.support.group import CHECKS


def test_the_groups_link_survives_lost_answers_and_admits_each_once(seat, visit, group):
    gm = seat(group.gm)
    gm.route("**/invitations?locale*", lambda route: route.fetch() and route.abort(), times=1)
    button(gm, "Invite").click()
    fill(gm.get_by_role("dialog"), {"How many people": 2})
    button(gm, "Make the group’s link").click()
    link = field(gm, "Link").input_value()
    assert [each["uses_left"] for each in group.gm.get("/invitations")["items"]] == [2]

    mei = visit(None, **PHONE)
    mei.goto(f"{link}).")
    fill(mei, {"Your name": "Mei"})
    assert "rwi_" not in mei.url
    with losing_the_answer(mei, "/invitations/accept"):
        button(mei, "Join the table").tap()
    mei.reload()
    fill(mei, {"Your name": "Mei"})
    button(mei, "Join the table").dblclick(delay=60)
    open_tab(mei, "People")
    button(mei, "Rename").tap()
    answer(mei, "Save", {"Your name": "Lin Mei"})
    assert [each["name"] for each in group.gm.get("/members")["items"]] == ["GM", "Lin Mei"]

    gm.reload()
    button(gm, "Invite").click()
    expect(field(gm, "Link")).to_have_value(link)
    button(gm, "End the link").click()
    answer(gm, "End the link")
    expect(button(gm, "Make the group’s link")).to_be_visible()
    mei.goto(link)
    mei.get_by_text("Join as someone else").tap()
    fill(mei, {"Your name": "Mei"})
    button(mei, "Join the table").tap()
    expect(mei.get_by_role("alert")).to_contain_text("used up or over")
    mei.get_by_role("link", name="Lin Mei").tap()
    expect(live_badge(mei)).to_be_visible()


def test_the_log_is_filtered_and_told_as_a_story(seat, group):
    told = group.ann.post("/notes", {"text": "<b>I knock.</b>"})["seq"]
    group.gm.post("/chapters", {"name": "The door"})
    spectator = group.spectator
    for _ in range(41):  # Ann's note leaves the part of the log that a page loads
        group.gm.post(CHECKS, {"pool": 1})
    page = seat(group.gm)
    button(page, "Add a note").click()
    answer(page, "Write it in the log", {"What happens": "A mimic.", "Only for me and the GMs": True})
    page.get_by_text("Chapter: The door").click()
    button(page, "Rename").click()
    answer(page, "Save", {"Name": "The gate"})
    button(page, "End the chapter").click()
    answer(page, "End the chapter")
    expect(page.locator(".entry").first).to_contain_text("“The gate” ends")

    fill(page, {"Whose events": "Ann"})
    expect(page.get_by_text("Nothing by this person")).to_be_visible()
    button(page, "Earlier events").click()
    expect(entry(page, told)).to_contain_text("<b>I knock.</b>")
    group.gm.post("/notes", {"text": "Nobody comes."})
    group.ann.post("/notes", {"text": "I knock again."})
    expect(page.locator(".entry .note")).to_have_text(["I knock again.", "<b>I knock.</b>"])

    button(page, "Transcript").click()
    with page.expect_download() as download:
        answer(page, "Download", {"As seen by": "Sam · Spectator"})
    zone = page.evaluate("Intl.DateTimeFormat().resolvedOptions().timeZone")
    public = spectator.send("GET", "/transcript", format="html", locale="en", time_zone=zone)
    assert download.value.path().read_bytes() == public.content


def test_an_imported_table_begins_a_new_chain(seat, group, tmp_path):
    group.ann.post("/commands", {"text": "2d6"})
    page = seat(group.gm)
    open_tab(page, "People")
    with page.expect_download() as download:
        button(page, "Export as JSON").click()
    whole, cut = download.value.path(), tmp_path / "cut.json"
    cut.write_bytes(whole.read_bytes()[:-40])
    page.get_by_role("link", name="Your tables").click()
    field(page, "A GM’s export").set_input_files(cut)
    button(page, "Import").click()
    expect(page.get_by_role("alert")).to_be_visible()
    field(page, "A GM’s export").set_input_files(whole)
    button(page, "Import").click()
    expect(page.get_by_text("Earlier links do not open this table")).to_be_visible()
    command(page, "3d6")
    expect(entry(page, 5)).to_contain_text("Verified")
    page.reload()
    expect(entry(page, 3)).to_contain_text("Consistent")
    expect(entry(page, 5)).to_contain_text("Verified")
    expect(button(page, "Undo")).to_have_count(1)
    expect(page.locator(".alarm")).to_be_hidden()

    def reloaded_with(change, faulty):
        forge(page, 4, change)
        page.reload()
        expect(page.locator(".alarm")).to_contain_text(f"#{faulty}: The commitment is not")

    reloaded_with(lambda event: event["data"].update(previous_commitment="0" * 64), 4)
    reloaded_with(lambda event: event["data"]["table"].update(commitment="0" * 64), 5)

    # No import comes to a table that is being played, even one whose commitments fit.
    gm = seated_in(page, group.http)
    address, table = page.url, gm.get()
    page.goto("about:blank")
    page.unroute_all()
    gm.post("/notes", {"text": "Nothing"})
    swap = {"table": table, "previous_commitment": table["commitment"]}
    forge(page, 6, lambda event: event.update(type="table.imported", data=swap))
    page.goto(address)
    expect(page.locator(".alarm")).to_contain_text("#6: The commitment is not")

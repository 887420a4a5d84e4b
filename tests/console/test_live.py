"""What a player's page makes of a GM's hidden changes."""

import pytest
from playwright.sync_api import expect

from tests.console.pages import button, card, entry, frozen, live_badge, open_tab
from tests.console.stage import aspect, start_conflict
from tests.support.group import CHARACTERS, CHECKS


def private_npc(group, rank):
    sheet = {"name": "Rat", "npc": True, "visibility": "private", "aspects": [aspect("Teeth", rank)]}
    return group.gm.post(CHARACTERS, sheet)


@pytest.mark.parametrize(
    ("verb", "body"),
    [("adjustments", {"ranks": -1, "reason": "A trap"}), ("contests", {"overload": 1, "target": 5})],
)
def test_a_conflict_ends_through_a_hidden_event(seat, group, verb, body):
    hero = group.gm.post(
        CHARACTERS, {"name": "Vesper", "owner": group.ann.id, "aspects": [aspect("Storm", 3)]}
    )
    rat = private_npc(group, 1)
    start_conflict(group, "Cellar", [hero], [rat])
    page = seat(group.ann)
    event = group.gm.post(f"{CHARACTERS}/{rat['id']}/{verb}", body)
    expect(card(page, "Cellar")).to_contain_text("Victory: The crew")
    group.gm.post(f"/events/{event['seq']}/undo")
    expect(button(page, "Roll the round")).to_be_visible()


@pytest.mark.parametrize("verbs", [("undo", "reveal"), ("reveal", "undo")])
def test_a_revealed_roll_shows_that_it_is_undone(seat, group, verbs):
    page = seat(group.ann)
    seq = group.gm.post(CHECKS, {"pool": 3, "visibility": "blind"})["seq"]
    for verb in verbs:
        group.gm.post(f"/events/{seq}/{verb}")
    expect(entry(page, seq)).to_contain_text("Verified")
    expect(entry(page, seq)).to_contain_text("Undone")
    expect(entry(page, seq + 1 + verbs.index("undo"))).to_contain_text(f"Event {seq} is undone")


def test_a_hidden_undo_offers_no_reveal_of_its_own(seat, group):
    seq = group.gm.post(CHECKS, {"pool": 3, "visibility": "blind"})["seq"]
    undo, page = group.gm.post(f"/events/{seq}/undo")["seq"], seat(group.gm)
    expect(entry(page, undo)).to_contain_text("is undone")
    expect(entry(page, seq).get_by_role("button", name="Reveal")).to_be_visible()
    expect(entry(page, undo).get_by_role("button", name="Reveal")).to_have_count(0)


def test_changes_by_others_cost_no_request(seat, group):
    rat, page, asked = private_npc(group, 3), seat(group.ann), []
    open_tab(page, "Sheets")
    page.on("request", lambda request: asked.append(request.url))
    group.gm.patch(f"{CHARACTERS}/{rat['id']}", {"visibility": "public"})
    for ranks in (-1, 1, -1, -1):
        group.gm.post(f"{CHARACTERS}/{rat['id']}/adjustments", {"ranks": ranks, "reason": "Luck"})
    expect(card(page, "Rat")).to_contain_text("1/3")
    group.gm.patch(f"{CHARACTERS}/{rat['id']}", {"visibility": "private"})
    expect(card(page, "Rat")).to_be_hidden()
    assert asked == []


def test_events_that_come_close_together_cause_one_read_of_offers(seat, group):
    group.gm.post(CHARACTERS, {"name": "Vesper", "owner": group.ann.id, "aspects": [aspect("Storm", 3)]})
    rat, page, readings = private_npc(group, 3), seat(group.ann), []
    page.on("request", lambda request: "/offers?" in request.url and readings.append(request))
    with frozen(page):
        for ranks in (-1, 1) * 3:
            event = group.gm.post(f"{CHARACTERS}/{rat['id']}/adjustments", {"ranks": ranks, "reason": "Luck"})
            expect(entry(page, event["seq"])).to_be_visible()
        assert len(readings) <= 1


def test_a_long_absence_leaves_no_gap_in_the_log(seat, group):
    page = seat(group.ann)
    page.context.set_offline(True)
    expect(live_badge(page)).to_be_hidden()
    group.gm.patch(f"/members/{group.ann.id}", {"role": "gm"})  # so the next answer has only 50 events
    for _ in range(60):
        group.gm.post(CHECKS, {"pool": 1})
    page.context.set_offline(False)
    expect(entry(page, group.seq)).to_contain_text("Verified")
    expect(button(page, "Invite")).to_be_visible()
    expect(page.locator(".alarm")).to_be_hidden()

"""The browser's check of each roll, against an honest server and against forged answers."""

import hashlib

import pytest
from playwright.sync_api import expect

from rollwright.dice.sources import committed_dice
from tests.console.pages import button, command, entry, live_badge
from tests.console.stage import Stage
from tests.support.group import CHECKS
from tests.support.servers import restore_table


def test_every_kind_of_roll_is_verified(seat, sqlite_server):
    stage = Stage(sqlite_server.http)
    page, gm = seat(stage.gm), stage.gm
    side = {"rank": 10, "overload": 2, "helpers": [{"rank": 7}, {"rank": 9}]}
    stage.play_on()
    stage.roll_period(gm, periods=3, client_seed="種子 🎲" * 20)
    gm.post("/d10/opposed-checks", {"active": {"pool": 300, "again": 8}, "passive": {"pool": 0}})
    gm.post("/aspects/contests", {"attacker": side, "defender": side})
    gm.post("/aspects/contests", {"attacker": side, "target": 50})
    restore_table(sqlite_server, gm.table_id)
    for text in ("3#4d6kh3+d%-2d9999dl1", "2#asp4&2 vs 5", "2#7a9 vs 3a10"):
        gm.post("/commands", {"text": text})
    expect(page.get_by_text("Verified")).to_have_count(11)
    expect(
        page.locator(".entry", has_text="restored, moved or upgraded").get_by_text("Verified")
    ).to_be_visible()
    expect(page.locator(".entry").get_by_text("Physical dice")).to_have_count(2)
    expect(page.locator(".alarm")).to_be_hidden()


def change_a_face(event):
    die = event["data"]["result"]["dice"][-1]
    die["face"] = die["face"] % 10 + 1


def change_the_secret(event):
    event["proof"]["secret"] = "00" * 32


def drop_the_proof(event):
    event["proof"] = None


def roll_with_another_secret(event):
    """Sound in itself, but not what the table had promised."""
    secret, dice = bytes(32), event["data"]["result"]["dice"]
    event["proof"] |= {"secret": secret.hex(), "commitment": hashlib.sha256(secret).hexdigest()}
    for die, face in zip(dice, committed_dice(secret, "").roll(len(dice), 10), strict=True):
        die["face"] = face


def forge(page, seq, change):
    def forged(route):
        answer = route.fetch().json()
        for event in answer["events" if "/sync?" in route.request.url else "items"]:
            if event["seq"] == seq:
                change(event)
        route.fulfill(json=answer)

    for path in ("events", "sync"):
        page.route(f"**/{path}?*", forged)


@pytest.mark.parametrize(
    ("change", "said"),
    [
        (change_a_face, "not the dice that the secret gives"),
        (change_the_secret, "does not match its commitment"),
        (drop_the_proof, "without a proof"),
        (roll_with_another_secret, "not the one that was shown before"),
    ],
)
def test_a_forged_roll_raises_the_alarm(seat, group, change, said):
    page = seat(group.ann)
    forge(page, 4, change)
    page.context.set_offline(True)
    expect(live_badge(page)).to_be_hidden()
    group.gm.post(CHECKS, {"pool": 5, "visibility": "blind"})
    group.gm.post(CHECKS, {"pool": 5})
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text(said)
    button(page, "I have seen this").click()
    expect(page.get_by_role("alert")).to_be_hidden()
    expect(entry(page, 4)).to_contain_text("Check failed")


def test_the_commitment_is_remembered_between_visits(seat, group):
    page = seat(group.gm)
    table = page.url
    page.goto("about:blank")
    group.gm.post(CHECKS, {"pool": 5})
    forge(page, 2, roll_with_another_secret)
    page.goto(table)
    expect(page.get_by_role("alert")).to_contain_text("not the one that was shown before")
    page.unroute_all()
    for _ in range(2):
        page.reload()
        expect(entry(page, 2)).to_contain_text("Verified")

    # The mark is remembered for that very roll, and not for its place in the log.
    forge(page, 2, roll_with_another_secret)
    page.reload()
    expect(entry(page, 2)).to_contain_text("Check failed")


def test_a_roll_that_ignores_the_client_seed_raises_the_alarm(seat, group):
    page = seat(group.gm)
    page.route(
        "**/commands?*", lambda route: route.continue_(post_data={"text": "2d6", "client_seed": "mine"})
    )
    command(page, "2d6")
    expect(page.get_by_role("alert")).to_contain_text("did not use the seed")


def test_a_log_cut_short_raises_the_alarm(seat, group):
    backup = group.gm.get("/sync")
    group.gm.post(CHECKS, {"pool": 5})
    page = seat(group.gm)
    page.route("**/sync?*", lambda route: route.fulfill(json=backup))
    page.context.set_offline(True)
    expect(live_badge(page)).to_be_hidden()
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("restored from a backup")

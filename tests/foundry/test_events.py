"""The table's events in Foundry's chat, in browsers with a stand-in for Foundry."""

import json
import re

from playwright.sync_api import expect

from rollwright.tables.event_types import EVENT_TYPES
from tests.support.d10 import sheet
from tests.support.group import CHECKS, D10_CHARACTERS, Caller
from tests.support.servers import wait_for
from tests.tour import Tour


def member(group, user):
    return Caller(group.http, group.id, user.token)


def faces(rolls):
    return [
        (die["faces"], each["result"]) for roll in rolls for die in roll["terms"] for each in die["results"]
    ]


def drawn(dice):
    return [(die["sides"], die["face"]) for die in dice]


def posted(world):
    return [(each["flags"]["rollwright"]["seq"], each["by"]) for each in world.messages if "flags" in each]


def test_each_event_shows_once_and_each_user_sees_only_their_own_view(world, group, gm, sqlite_server):
    ann = world.enter("Ann")
    as_ann = member(group, ann)
    bob = world.enter("Bob", generation=14, lang="ru")
    assert member(group, bob).get("/members/me")["role"] == "player"
    expect(gm.lines).to_have_text([f"“{name}” joins the table (player)" for name in ("Ann", "Bob")])

    public = as_ann.post("/commands", {"text": "4d6kh3+d20 [[1d6]] <b>x</b>"}, locale="en")
    private = as_ann.post(CHECKS, {"pool": 3, "label": "sneak", "visibility": "private"})
    as_ann.post(CHECKS, {"pool": 2, "label": "listen", "visibility": "blind"})
    ghoul = {"name": "Ghoul", "public_name": "Shape", "npc": True, "visibility": "private"}
    npc = group.gm.post(D10_CHARACTERS, ghoul | {"sheet": sheet(strength=4, brawl=3)})
    check = {"traits": ["strength", "brawl"], "visibility": "public"}
    group.gm.post(f"{D10_CHARACTERS}/{npc['id']}/checks", check)
    expect(gm.lines).to_contain_text([public["text"], "sneak", "listen", "Ghoul", "Ghoul"])
    expect(ann.lines).to_contain_text([public["text"], "sneak", "A hidden event", "Shape"])
    expect(bob.lines).to_contain_text(["Bob", "4d6kh3", "Скрытое событие", "Скрытое событие", "Shape"])
    expect(ann.lines.filter(has_text="Not everyone sees this")).to_contain_text(["sneak"])
    assert [user.lines.count() for user in (gm, ann, bob)] == [7, 6, 6]
    assert posted(world) == [(seq, gm.name) for seq in range(world.link["after"] + 1, group.seq + 1)]

    sent_to_all = json.dumps(world.changes)
    for secret in ("sneak", "listen", "Ghoul", private["proof"]["secret"], gm.token, ann.token, bob.token):
        assert secret not in sent_to_all
    _, _, shown, hidden, *_ = world.messages
    assert (re.sub("<.*?>", "", hidden["content"]), hidden["rolls"]) == (f"#{private['seq']}", [])
    dice = public["data"]["results"][0]["result"]["dice"]
    assert faces(shown["rolls"]) == drawn(dice)
    assert [each["active"] for each in shown["rolls"][0]["terms"][0]["results"]] == [
        d["kept"] for d in dice[:4]
    ]
    thrown = ann.page.evaluate("thrown")
    assert (faces(thrown), thrown[0]["synchronize"]) == (drawn(private["data"]["result"]["dice"]), False)
    assert bob.page.evaluate("thrown") == []

    with ann.page.context.expect_page() as opened:
        ann.lines.filter(has_text="sneak").get_by_role("link").click()
    proof = opened.value.locator("main")
    expect(proof).to_contain_text(re.compile(f"sneak.*Consistent.*{private['proof']['secret']}"))
    assert opened.value.url == f"{sqlite_server.url}/#/proof/{group.id}/{private['seq']}"

    forged = private | {"proof": private["proof"] | {"secret": "0" * 64}}
    opened.value.route(f"**/events/{private['seq']}?*", lambda route: route.fulfill(json=forged))
    opened.value.reload()
    expect(proof).to_contain_text("Check failed")

    group.gm.post(f"/events/{private['seq']}/reveal")
    expect(bob.lines.filter(has_text="sneak")).to_have_count(2)

    # With the table out of reach, the stored message shows, and its text is still text.
    bob.page.route("**/v1/**", lambda route: route.abort())
    bob = world.enter("Bob", bob.page)
    expect(bob.lines.nth(2)).to_contain_text(public["text"])


def test_make_private_masks_a_roll_and_only_new_rolls_sound(world, group, gm):
    ann = world.enter("Ann")
    expect(gm.lines).to_have_count(1)
    for user in (ann, gm):
        user.leave()
    for visibility in ("public", "public", "private"):
        group.gm.post(CHECKS, {"pool": 3, "label": "missed", "visibility": visibility})
    gm, ann = world.enter(gm.name, gm.page), world.enter("Ann", ann.page)
    expect(gm.lines.filter(has_text="missed")).to_have_count(3)
    group.gm.post(CHECKS, {"pool": 3, "label": "ambush"})
    expect(ann.lines.last).to_contain_text("ambush")
    expect(gm.lines.last).to_contain_text("ambush")
    assert gm.page.evaluate("[sounds, thrown]") == [["dice.wav"], []]

    world.change(conceal=world.messages[-1]["_id"])
    group.gm.post(CHECKS, {"pool": 3, "label": "next", "visibility": "private"})
    expect(ann.lines.last).to_contain_text("A hidden event")  # so the card before it has had its turn
    expect(ann.lines.nth(-2)).to_have_text("???")
    expect(gm.lines.nth(-2)).to_contain_text("ambush")


def test_posting_goes_on_whoever_is_connected(world, group, gm):
    def note(text):
        return group.gm.post("/notes", {"text": text})["seq"]

    ann = world.enter("Ann")
    expect(ann.lines).to_have_count(1)
    again = world.enter(gm.name, gm.page.context.new_page())
    twice = note("the GM has two tabs")
    expect(ann.lines).to_have_count(2)
    again.page.close()

    gm.page.goto("about:blank")  # Foundry still counts the GM as connected, as it would a frozen tab
    frozen = note("the GM is frozen")
    expect(ann.lines).to_have_count(3)
    gm.leave()
    wait_for(lambda: world.changes[-1].get("active") is False)
    world.change(clear=True)
    wait_for(
        lambda: any(each.get("value") == {"link": world.link["id"], "seq": frozen} for each in world.changes)
    )
    ann.leave()
    assert posted(world)[1:] == [(twice, gm.name), (frozen, "Ann")]

    missed = [note(number) for number in map(str, range(202))]
    ann.page.route("**/events/stream?*", lambda route: route.abort(), times=1)
    ann = world.enter("Ann", ann.page)
    expect(ann.lines).to_have_count(201, timeout=60_000)
    expect(ann.lines.first).to_contain_text(f"Events #{missed[0]} to #{missed[1]} are too many")
    assert posted(world)[3:] == [(seq, "Ann") for seq in missed[2:]]

    world.change(by="Bob", message=world.messages[-1])  # as if Bob's browser had raced with Ann's
    note("the last")
    expect(ann.lines.last).to_contain_text("the last")
    expect(ann.lines).to_have_count(202)


def test_every_kind_of_roll_carries_the_dice_that_the_console_verifies(world, keyed_server):
    """The module finds dice by their shape, and the console by each game's own fields."""

    class Recording(Tour):
        events = []

        def answer(self, step, token):
            answer = super().answer(step, token)
            if "table_id" in step.path and step.operation["method"] == "POST":
                url, headers = f"/v1/tables/{self.table_id}/events", {"Authorization": f"Bearer {token}"}
                self.events += self.http.get(
                    url, params={"before": 10**6, "limit": 1}, headers=headers
                ).json()["items"]
            return answer

    (tour := Recording(keyed_server.http)).run()
    rolled = {name for name, kind in EVENT_TYPES.items() if kind.scorer}
    rolls = [event for event in tour.events if event["type"] in rolled]
    assert {each["type"] for each in rolls} == rolled
    found = world.enter("Ann").page.evaluate(
        """async ([events, url]) => {
            const { rollsOf } = await import("/modules/rollwright/scripts/cards.js");
            const { rollsIn, diceOf } = await import(`${url}/console/roll/rolls.js`);
            return events.map((event) => [rollsOf(event), rollsIn(event.type, event.data).flatMap(diceOf)]);
        }""",
        [rolls, keyed_server.url],
    )
    for event, (ours, verified) in zip(rolls, found, strict=True):
        assert sorted(faces(ours)) == sorted(drawn(verified)), event["type"]

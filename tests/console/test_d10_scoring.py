"""The browser scores each d10 roll again, from its event alone."""

import copy
import json
import random

from playwright.sync_api import expect

from tests.console.d10_stage import Party
from tests.console.pages import entry
from tests.console.test_proofs import forge
from tests.support.d10 import Character, sheet
from tests.support.group import ACTIONS, CHECKS, COMBATS

FAULTS = "async events => events.map((await import('./console/table/proofs.js')).faultOf)"
NOT_SCORED = ("face", "label", "source", "period")


def roll_every_kind(party):
    """Gives the events. Physical dice make the rare cases certain."""
    gm, before, chance = party.gm, party.seq, random.Random(13)

    def pool():
        sizes = {"pool": chance.randint(-1, 5), "again": chance.randint(8, 11)}
        return sizes | {"bonus_successes": chance.randint(0, 2), "lost_successes": chance.randint(0, 2)}

    for _ in range(8):
        gm.post(CHECKS, pool() | chance.choice([{"open": True}, {"dc": 2}]))
        gm.post("/d10/opposed-checks", {"active": pool(), "passive": pool()})
    for body in (
        {"pool": 0, "faces": [1]},
        {"pool": 0, "again": 8, "bonus_successes": 2, "faces": [10, 9]},
        {"pool": 0, "again": 11, "faces": [10]},
        {"pool": 2, "again": 9, "lost_successes": 1, "bonus_successes": 2, "faces": [9, 10, 10, 1, 8]},
        {"pool": 2, "lost_successes": 1, "bonus_successes": 2, "faces": [8, 7]},
    ):
        gm.post(CHECKS, body)
    for ties, face in (("active", 8), ("passive", 8), ("active", 2)):
        sides = {"active": {"pool": 1}, "passive": {"pool": 1}}
        gm.post("/d10/opposed-checks", sides | {"ties": ties, "faces": [face, face]})
    for pace, periods in (("extended", 2), ("repeated", 1)):
        action = gm.post(ACTIONS, {"name": "Dig", "pool": 3, "dc": 90, "pace": pace, "step_dc": 2})
        gm.post(f"{ACTIONS}/{action['id']}/rolls", {"periods": periods})
    for text in ("2#3a9+1>=2", "3a10 vs 2a8"):
        gm.post("/commands", {"text": text})

    party.do(party.lin, "checks", traits=["dexterity", "brawl"], dc=2)
    party.do(party.lin, "checks", traits=["intelligence", "science"])
    party.do(party.lin, "attacks", defender=party.zombie, weapon="Pistol")
    party.do(party.lin, "attacks", defender=party.zombie, weapon="Hex")
    combat = gm.post(COMBATS, {"name": "Brawl", "fighters": [{"character": party.lin}]})
    for fighter in ({"character": party.hound}, {"name": "A trap", "initiative": 3}):
        gm.post(f"{COMBATS}/{combat['id']}/fighters", fighter)
    events = party.ann.get("/events", after=before)["items"]
    return [event for event in events if event["type"] != "d10.extended_action.created"]


def use_every_way(party):
    """A halved check on two targets, a lucky chance die, a save after no attack roll, and no dice at all."""
    blast = {"check": {"traits": ["strength"], "dice": "2"}, "area": True, "damage": [{}]}
    blind = {"name": "Blind", "states": ["blind"]}
    own = sheet(
        strength=2, presence=11, brawl=3, abilities=[{"name": "Blast", "use": blast}], effects=[blind]
    )
    user, other = Character(party.gm, own, "Seer"), Character(party.gm, sheet(health=30), "Other")
    before = party.seq
    user.do("uses", ability="Blast", targets=[other.id, party.zombie])
    user.do("attacks", defender=other.id, modifier=-20, faces=[9])
    other.edit(sheet={"effects": [{"name": "Bound", "states": ["helpless"]}]})
    finishing = [{"id": "coup_de_grace"}, {"id": "called_head"}]
    user.do("attacks", defender=other.id, modifier=12, manoeuvres=finishing)
    user.do("uses", manoeuvres=[{"id": "drop_prone"}])
    events = party.ann.get("/events", after=before)["items"]
    return [event for event in events if event["type"] != "d10.character.updated"]


def results_in(event):
    data = event["data"]
    rolled = data.get("results", [data])
    return [result for each in rolled if (result := each.get("result", each))]


def miscounts(value):
    """Makes each figure in the value wrong in turn, and yields while it is."""
    if isinstance(value, list):
        last = value.pop()
        yield
        value.append(last)
    for name, part in list(enumerate(value) if isinstance(value, list) else value.items()):
        if isinstance(part, dict | list):
            yield from miscounts(part)
        elif name not in NOT_SCORED:
            value[name] = not part if isinstance(part, bool) else part + 1 if isinstance(part, int) else 7
            yield
            value[name] = part


def test_any_wrong_figure_in_a_result_fails_the_check(seat, visit, sqlite_server):
    party = Party(sqlite_server.http)
    events, page = roll_every_kind(party), seat(party.ann)
    sources = visit("?sources")
    assert sources.evaluate(FAULTS, events) == [None] * 35
    expect(page.get_by_text("Fails with no roll", exact=True).last).to_be_visible()
    expect(page.locator(".alarm")).to_be_hidden()

    forged = []
    for event in events:
        bare = {"type": event["type"], "proof": event["proof"]}
        for result in results_in(event):
            forged += [bare | {"data": copy.deepcopy(event["data"])} for _ in miscounts(result)]
        if event["type"].startswith(("d10.character", "d10.combat")) and event["proof"]:
            for left_out in ({"result": None}, {"request": None}, {"request": None, "result": None}):
                forged.append(bare | {"data": event["data"] | left_out})
    faults = sources.evaluate(f"json => ({FAULTS})(JSON.parse(json))", json.dumps(forged))
    assert len(faults) > 700
    assert [
        event for event, fault in zip(forged, faults, strict=True) if fault not in ("score", "dice")
    ] == []

    used = use_every_way(party)
    assert sources.evaluate(FAULTS, used) == [None] * len(used)
    expect(entry(page, used[0]["seq"])).to_contain_text("uses “Blast”")
    expect(entry(page, used[0]["seq"]).locator(".die").first).to_be_visible()
    forged = []
    for event in used:
        data = event["data"]
        for check in [
            data,
            *(roll for each in data.get("targets", [data]) for roll in each.get("rolls", [])),
        ]:
            forged += [copy.deepcopy(event) for _ in miscounts(check["result"] or {})]
    faults = sources.evaluate(f"json => ({FAULTS})(JSON.parse(json))", json.dumps(forged))
    assert len(faults) > 50
    assert set(faults) <= {"score", "dice"}

    def add_a_success(event):
        event["data"]["result"]["successes"] += 1

    page.context.set_offline(True)
    seq = party.do(party.zombie, "checks", save="will", visibility="public")["seq"]
    forge(page, seq, add_a_success)
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_contain_text("The successes are not those that the dice give")
    expect(entry(page, seq)).to_contain_text("Check failed")

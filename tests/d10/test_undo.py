"""Random fights, on each database: what must always hold, and that undo restores exactly."""

import json
import random

import pytest
from sqlalchemy import select

from rollwright import verify
from rollwright.store.schema import resources
from tests.support.d10 import PISTOL, Character, Combat, effect, sheet
from tests.support.group import COMBATS, D10_CHARACTERS, Group, refused

CLIMB = ["dexterity", "athletics"]


def random_change(pick, characters, combats):
    one, other = (pick.choice(characters) for _ in range(2))
    combat = pick.choice(combats) if combats else {"id": "none", "order": []}
    at, fighter = f"{COMBATS}/{combat['id']}", pick.choice(combat["order"] or [{"id": "none"}])["id"]
    some = {pick.choice(["bashing", "lethal", "aggravated"]): pick.randint(0, 4)}
    blessing = effect("e", pick.randint(1, 2), stamina=pick.randint(-1, 3), resolve=1)
    fighters = [
        {"character": each.id, "surprised": pick.random() < 0.2} for each in pick.sample(characters, 3)
    ]
    return pick.choice(
        [
            *[
                (
                    "POST",
                    f"{one.path}/attacks",
                    {"defender": other.id, "weapon": "手槍", "willpower": pick.random() < 0.3},
                )
            ]
            * 5,
            *[("POST", f"{at}/next", {})] * 6,
            *[("POST", COMBATS, {"name": "F", "fighters": fighters})] * (1 if combats else 20),
            ("POST", f"{one.path}/checks", {"traits": CLIMB, "helping": pick.choice([None, other.id])}),
            ("POST", f"{one.path}/damage", some),
            ("POST", f"{one.path}/healing", some),
            ("POST", f"{one.path}/rest", {"minutes": pick.choice([10, 3000])}),
            ("POST", f"{one.path}/{pick.choice(['first-aid', 'stay-awake', 'copies'])}", {}),
            ("POST", f"{one.path}/purchases", {"sheet": {"attributes": {"stamina": pick.randint(2, 4)}}}),
            (
                "PATCH",
                one.path,
                {"sheet": {"effects": [blessing]}, "visibility": pick.choice(["public", "private"])},
            ),
            ("POST", f"{at}/delay", {"to": pick.randint(0, 12)}),
            ("POST", f"{at}/stance", {"stance": "full"}),
            ("POST", f"{at}/fighters", {"character": one.id}),
            pick.choice([("DELETE", f"{at}/fighters/{fighter}", None), ("POST", f"{at}/finish", {})]),
        ]
    )


def random_passing_of_time(pick, characters, combats):
    one, other, third = pick.sample(characters, 3)
    at = f"{COMBATS}/{combats[0]['id'] if combats else 'none'}"
    prompt = next(iter(one.get()["prompts"]), {"id": "none", "roll": None})
    ailment = {pick.choice(["burning", "bleeding", "freezing", "pain"]): {"stacking": pick.randint(1, 2)}}
    blessing = effect("e", pick.randint(1, 2), stamina=1) | {"counted_by": other.id}
    pack = [{"character": one.id, "sharing": [other.id]}, {"character": third.id}]
    return pick.choice(
        [
            *[("POST", f"{at}/next", {})] * (6 if combats else 0),
            *[("POST", f"{one.path}/prompts/{prompt['id']}/{'roll' if prompt['roll'] else 'defense'}", {})]
            * 2,
            ("POST", f"{at}/finish", {})
            if combats
            else ("POST", f"/d10/{pick.choice(['scene', 'film'])}/end", {}),
            ("POST", COMBATS, {"name": "F", "fighters": pack}),
            ("PATCH", one.path, {"sheet": {"effects": [blessing], "conditions": ailment}}),
            ("POST", "/d10/prompts", {"characters": [one.id, other.id], "roll": {"save": "will"}}),
            ("POST", f"{one.path}/declared-attacks", {"defender": other.id}),
            ("POST", f"{one.path}/rest", {"minutes": pick.choice([30, 3000])}),
            ("POST", f"{one.path}/gene-lock/adjustments", {"stage": 1, "proficiency": 8, "chance": True}),
            *[("POST", f"{one.path}/gene-lock/{verb}", {}) for verb in ("open", "open", "close")],
        ]
    )


def as_stored(group):
    """The table's resources with all that no answer shows, and without their versions."""

    def payloads(connection):
        return connection.execute(
            select(resources.c.id, resources.c.payload).filter_by(table_id=group.id)
        ).all()

    rows = group.http.portal.call(group.http.app_state["services"].tables.database.read, payloads)
    return {row.id: json.loads(row.payload) | {"version": None} for row in rows}


@pytest.mark.slow
@pytest.mark.parametrize("change", [random_change, random_passing_of_time])
def test_undo_restores_exactly(client, backend, monkeypatch, change):
    group, pick = Group(client), random.Random(backend)
    monkeypatch.setattr("rollwright.tables.outcome_rows.new_secret", lambda: pick.randbytes(32))
    gm, fighter = group.gm, sheet(dexterity=6, perception=2, firearms=2, athletics=1, weapons=[PISTOL])
    characters = [
        Character(gm, fighter, name, guard={"willpower": True}, purse={"xp": 30}) for name in "ABCD"
    ]
    standing, combats, state = [], [], as_stored(group)
    for _ in range(100):
        seq = group.seq
        if standing and pick.random() < 0.15:
            seq, state = standing.pop()
            gm.post(f"/events/{seq}/undo")
        elif (response := gm.send(*change(pick, characters, combats))).is_success and group.seq > seq:
            standing.append((seq + 1, state))
            state = as_stored(group)
        else:
            assert response.status_code in (200, 404, 409, 422)
        assert as_stored(group) == state
        combats = gm.get(COMBATS, status="active")["items"]
        check_invariants({each["id"]: each for each in gm.get(D10_CHARACTERS)["items"]}, combats)
    export = gm.get("/export")
    assert len({event["type"] for event in export["events"]}) >= (14 if change is random_change else 12)
    assert verify(json.dumps(export).encode()).checked
    for seq, state in reversed(standing):
        gm.post(f"/events/{seq}/undo")
        assert as_stored(group) == state


def check_invariants(characters, combats):
    for each in characters.values():
        derived = each["derived"]
        assert sum(derived["wounds"].values()) == derived["values"]["health"]
        assert derived["wounds"] == each["sheet"]["wounds"] | {"intact": derived["wounds"]["intact"]}
        assert derived["willpower_left"] + each["sheet"]["willpower_spent"] == derived["values"]["willpower"]
    assert sorted(
        (fighter["character"], each["id"], fighter["condition"], fighter["dead"])
        for each in combats
        for fighter in each["order"]
    ) == sorted(
        (each["id"], each["combat"], each["derived"]["condition"], each["derived"]["state"] == "dead")
        for each in characters.values()
        if each["combat"]
    )


def test_an_undo_never_leaves_a_character_in_two_combats(group):
    lin = Character(group.gm)
    Combat(group.gm, [lin]).do("finish")
    finished = group.seq
    Combat(group.gm, [lin])
    refused(group.gm.send("POST", f"/events/{finished}/undo"), 409, "undo_blocked")

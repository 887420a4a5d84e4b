"""A character goes from one table to another whole, and gets round no table's bookkeeping."""

import json

from tests.support.group import CHARACTERS, D10_CHARACTERS, Group, assert_subset, refused
from tests.support.sheets import Sheet, aspects

VETERAN = {
    "attributes": {"strength": 9, "stamina": 4},
    "abilities": [{"name": "Blood", "price": {"points": 500}, "bonuses": [{"to": "strength", "amount": 2}]}],
    "weapons": [{"name": "Colt", "kind": "gun", "damage": 2}],
    "meters": {"Mana": {"current": 2, "formula": "strength + stamina"}},
    "conditions": {"paralysis": {"stacking": 2}},
    "wounds": {"lethal": 2},
    "willpower_spent": 1,
}
OF_A_TABLE = ("id", "version", "owner", "approved", "imported", "external_id", "metadata")


def itself(character):
    return {name: value for name, value in character.items() if name not in OF_A_TABLE}


def test_a_d10_character_arrives_whole_and_a_priced_table_s_gm_approves_it(client):
    home, free, priced = Group(client), Group(client), Group(client, {"d10": {"bookkeeping": "priced"}})
    foe = home.gm.post(D10_CHARACTERS, {"name": "Foe", "npc": True, "sheet": {}})["id"]
    sheet = VETERAN | {"effects": [{"name": "Curse", "rounds": 3, "counted_by": foe}]}
    fields = {"purse": {"xp": 7, "branches": 4}, "guard": {"willpower": True}, "public_name": "A shade"}
    notes = {"external_id": "row 7", "metadata": {"gm": "a traitor"}, "owner": home.ann.id}
    lin = home.gm.post(D10_CHARACTERS, {"name": "Lin", "sheet": sheet} | fields | notes)
    portable = home.ann.get(f"{D10_CHARACTERS}/{lin['id']}/export")
    assert not [
        each for each in (foe, lin["id"], home.ann.id, "row 7", "traitor") if each in json.dumps(portable)
    ]
    refused(home.bob.send("GET", f"{D10_CHARACTERS}/{lin['id']}/export"), 404)
    refused(home.bob.send("GET", f"{D10_CHARACTERS}/{foe}/export"), 403)

    imports = f"{D10_CHARACTERS}/imports"
    copy = free.bob.post(imports, portable)
    del lin["sheet"]["effects"][0]["counted_by"]
    assert (itself(copy), copy["approved"], copy["owner"]) == (itself(lin), True, free.bob.id)
    refused(free.bob.send("POST", imports, portable | {"npc": True}), 403, pointer="/npc")
    refused(free.bob.send("POST", imports, portable | {"approved": True}), 422, pointer="/approved")

    draft = priced.ann.post(imports, portable)
    path = f"{D10_CHARACTERS}/{draft['id']}"
    assert_subset(draft, {"approved": False, "imported": True, "purse": {"xp": 7}})
    told = priced.gm.get("/events", locale="en")["items"][-1]["text"]
    assert all(each in told for each in ("from another table", "7XP", "a draft")), told
    refused(priced.ann.send("POST", f"{path}/checks", {"traits": ["strength"]}), 409, "not_approved")
    mate = priced.gm.post(D10_CHARACTERS, {"name": "Mei", "sheet": {}})["id"]
    refused(priced.ann.send("POST", f"{path}/transfers", {"to": mate, "branches": 1}), 409, "not_approved")
    for change in ({"attributes": {"dexterity": 2}}, {"wounds": {"lethal": 0}}):
        refused(priced.ann.send("PATCH", path, {"sheet": change}), 403)
    priced.gm.patch(path, {"sheet": {"attributes": {"strength": 8}}, "purse": {"xp": 1}})
    priced.ann.delete(path)
    priced.ann.post(f"/events/{priced.gm.get()['seq']}/undo")
    assert priced.gm.post(f"{path}/approve")["data"]["character"]["sheet"]["attributes"]["strength"] == 8
    assert client.post("/v1/tables/import", json=priced.gm.get("/export")).status_code == 201


def test_an_aspects_character_arrives_as_a_draft_with_its_own_terms(client):
    home = Group(client, {"aspects": {"budget": 20, "template": aspects(Psi=2), "access": "empyrean"}})
    away = Group(client, {"aspects": {"budget": 5, "max_rank": 4, "template": aspects(Run=1)}})
    hero = Sheet(home, [*aspects(Psi=3, Blade=7), {"name": "Ring", "rank": 1, "epic": True}], home.ann)
    home.gm.post(f"{hero.path}/awards", {"points": 3, "reason": "Won"})
    home.gm.post(f"{hero.path}/adjustments", {"aspect": "Blade", "ranks": -2, "reason": "A fall"})
    home.ann.post(f"{hero.path}/activations", {"aspect": "Ring", "effect": "Light"})
    before = home.gm.patch(hero.path, {"guard": {"aspect": "Blade", "cancel_with": "Psi"}})
    portable, imports = home.ann.get(f"{hero.path}/export"), f"{CHARACTERS}/imports"
    assert '"id"' not in json.dumps(portable)

    copy = away.ann.post(imports, portable)
    for each in (*before["aspects"], *copy["aspects"]):
        del each["id"]
    assert (itself(copy), copy["approved"]) == (itself(before), False)
    told = away.gm.get("/events", locale="en")["items"][-1]["text"]
    assert all(each in told for each in ("from another table", "budget: 23", "template: Psi 2")), told
    assert away.gm.post(imports, portable)["approved"]

    unlimited = away.ann.post(imports, portable | {"budget": None})
    assert (unlimited["budget"], unlimited["remaining"]) == (before["spent"], 0)
    refused(away.ann.send("POST", imports, portable | {"budget": 1}), 422, "invalid_build")
    healed = [portable["aspects"][0] | {"current_rank": 9}]
    refused(
        away.ann.send("POST", imports, portable | {"aspects": healed}), 422, pointer="/aspects/0/current_rank"
    )
    assert client.post("/v1/tables/import", json=away.gm.get("/export")).status_code == 201

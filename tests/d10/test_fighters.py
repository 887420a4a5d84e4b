"""A fighter's initiative, `external_id` and `metadata`."""

from rollwright.verifier import verify
from tests.support.d10 import Character, Combat, effect
from tests.support.group import COMBATS, Caller, refused

TAGS = {"external_id": "token-lich", "metadata": {"portrait": "lich.png"}}


def extra(name, initiative, **fields):
    return {"name": name, "initiative": initiative, **fields}


def order(combat):
    return [(each["name"], each["initiative"]) for each in combat.get()["order"]]


def path_of(combat, name):
    return f"{combat.path}/fighters/{combat.fighter(name)['id']}"


def set_initiative(combat, name, initiative):
    return combat.by.post(f"{path_of(combat, name)}/initiative", {"initiative": initiative}, locale="en")


def tags_of(fighter):
    return {name: fighter[name] for name in TAGS}


def test_a_character_with_a_given_initiative_rolls_no_die(group):
    lin, mo, late = (Character(group.ann, name=name) for name in ("Lin", "Mo", "Late"))
    combat = Combat(group.gm, [{"character": lin.id, "initiative": 0}, mo], faces=[5])
    assert order(combat) == [("Mo", 7), ("Lin", 0)]
    with group.unchanged():
        refused(
            combat.send("fighters", group.ann, character=late.id, initiative=99), 403, pointer="/initiative"
        )
    event = group.gm.post(f"{combat.path}/fighters", {"character": late.id, "initiative": 3})
    assert (event["proof"], event["data"]["result"], order(combat)[1]) == (None, None, ("Late", 3))


def test_before_the_first_turn_ends_the_turn_follows_the_order(group):
    lin = Character(group.ann, {"effects": [effect("Haste", 5)]})
    combat = Combat(group.gm, [lin, extra("Rat", 4)], faces=[5])
    event = set_initiative(combat, "Rat", 20)
    assert event["text"] == "“Rat” now has initiative 20; Round 1: the turn of “Rat”"
    set_initiative(combat, "Lin", 21)
    assert (order(combat), combat.turn) == ([("Lin", 21), ("Rat", 20)], (1, "Lin"))
    assert lin.get()["sheet"]["effects"][0]["rounds"] == 4, "its one turn is counted once"
    group.gm.post(f"/events/{group.seq}/undo")
    assert (order(combat), combat.turn) == ([("Rat", 20), ("Lin", 7)], (1, "Rat"))


def test_later_nobody_gains_or_loses_a_turn(group):
    combat = Combat(group.gm, [extra(name, 9 - n) for n, name in enumerate("ABCD")])
    assert combat.next() == (1, "B")
    for name, initiative in (("A", 1), ("D", 30), ("B", 2)):
        set_initiative(combat, name, initiative)
        assert combat.turn == (1, "B")
    assert [combat.next() for _ in range(6)] == [(1, "D"), (1, "C"), (2, "D"), (2, "C"), (2, "B"), (2, "A")]


def test_only_a_gm_sets_it_and_only_in_an_active_combat(group):
    combat = Combat(group.ann, [Character(group.ann)])
    path = f"{path_of(combat, 'Lin')}/initiative"
    with group.unchanged():
        refused(group.ann.send("POST", path, {"initiative": 5}), 403)
        refused(group.gm.send("POST", path, {"initiative": 10**6}), 422, pointer="/initiative")
        refused(group.gm.send("POST", f"{combat.path}/fighters/none/initiative", {"initiative": 5}), 404)
    combat.do("finish", group.gm)
    refused(group.gm.send("POST", path, {"initiative": 5}), 409, "combat_over")


def test_tags_are_set_on_joining_and_merged_by_the_owner(group):
    lin, bob = Character(group.ann), group.bob
    combat = Combat(group.gm, [extra("Rat", 0, external_id="rat")])
    event = group.ann.post(f"{combat.path}/fighters", {"character": lin.id, **TAGS})
    assert (event["metadata"], tags_of(event["data"]["fighters"][0])) == (TAGS["metadata"], TAGS)
    path = path_of(combat, "Lin")
    answer = group.ann.patch(path, {"external_id": None, "metadata": {"x": 1}})
    assert answer == combat.get(bob)
    assert tags_of(answer["order"][0]) == {"external_id": None, "metadata": {"portrait": "lich.png", "x": 1}}
    with group.unchanged():
        assert group.ann.patch(path, {"metadata": {"x": 1}}) == answer
        refused(bob.send("PATCH", path, {"metadata": {}}), 403)
        refused(group.ann.send("PATCH", path_of(combat, "Rat"), {"metadata": {}}), 403)
        refused(group.ann.send("PATCH", path, {"metadata": {"more": "x" * 4080}}), 422, pointer="/metadata")
        refused(group.ann.send("PATCH", path, {"external_id": "rat"}), 409, "external_id_taken")
        refused(combat.send("fighters", **extra("Bat", 1, external_id="rat")), 409, "external_id_taken")
        twins = {"name": "Other", "fighters": [extra("Bat", 1, external_id="bat")] * 2}
        refused(group.gm.send("POST", COMBATS, twins), 409, "external_id_taken", "/fighters/1/external_id")


def test_a_private_characters_tags_reach_nobody_else(group):
    lich, ghoul = (Character(group.gm, name=name, public_name="Shade") for name in ("Lich", "Ghoul"))
    ann = group.ann
    combat = Combat(group.gm, [{"character": lich.id, **TAGS}])
    combat.do("fighters", character=ghoul.id, metadata=TAGS["metadata"])
    group.gm.patch(path_of(combat, "Ghoul"), {"external_id": "lich-servant"})
    assert ann.get(f"/events/{group.seq}")["type"] == "hidden"
    group.gm.post(f"/events/{group.seq}/reveal")
    set_initiative(combat, "Lich", 50)
    assert tags_of(combat.fighter("Lich")) == TAGS
    for path in (combat.path, "/events", "/export", "/sync", "/transcript"):
        assert "lich" not in ann.send("GET", path).raise_for_status().text.lower(), path
    lich.edit(visibility="public")
    assert tags_of(combat.get(ann)["order"][0]) == TAGS


def test_they_are_exported_verified_and_imported(group):
    lich, lin = Character(group.gm, name="Lich", public_name="Shade"), Character(group.ann)
    combat = Combat(group.gm, [{"character": lich.id, "initiative": 40, **TAGS}, lin])
    set_initiative(combat, "Lin", 3)
    group.ann.patch(path_of(combat, "Lin"), {"external_id": "lin"})
    export = group.gm.send("GET", "/export")
    assert verify(export.content).checked == 1
    made = group.http.post("/v1/tables/import", json=export.json()).raise_for_status().json()
    assert (
        combat.get(Caller(group.http, made["table"]["id"], made["token"]))["order"] == combat.get()["order"]
    )

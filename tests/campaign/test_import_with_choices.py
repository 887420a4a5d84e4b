"""Waiting challenges, offers, guards and shared actions move with their table."""

from tests.support.campaigns import as_member, assert_same_game, changed, imported, send_import
from tests.support.d10 import Character, sheet
from tests.support.group import ACTIONS, Group, assert_subset, refused
from tests.support.sheets import Sheet, aspects, challenge, conflict_of

HERO, FIGHT, ACTION = (
    ("resources", kind) for kind in ("aspects.character", "aspects.conflict", "d10.extended_action")
)


def test_play_goes_on_from_where_it_stood_and_impossible_states_are_refused(api):
    group = Group(api)
    ann, bob = group.ann, group.bob
    ally = Sheet(group, aspects(Bow=2, Run=1), bob, guard={"aspect": "Run"}, visibility="private")
    hero, wolf = Sheet(group, aspects(Blade=3), ann), Sheet(group, aspects(Fangs=2), public_name="Shape")
    conflict = conflict_of(group, [hero, ally], [wolf])
    ally.offer(bob, "Bow", hero)
    waiting = challenge(ann, conflict, hero(helpers=[ally("Bow")]), wolf, label="Hidden")
    wolf.revise(aspects(Fangs=3))
    lin = Character(ann, sheet(dexterity=3), visibility="private")
    terms = {
        "name": "Wall",
        "dc": 99,
        "character": lin.id,
        "traits": ["dexterity"],
        "collaborators": [bob.id],
        "visibility": "public",
    }
    wall = f"{ACTIONS}/{ann.post(ACTIONS, terms)['id']}"
    lin.edit(sheet={"attributes": {"dexterity": 4}})
    bob.post(f"{wall}/rolls")

    export = group.gm.get("/export")
    gm = imported(api, export)
    assert_same_game(gm.get("/export"), export)
    assert as_member(gm, bob.id).get("/export")["resources"] == bob.get("/export")["resources"]
    assert_subset(as_member(gm, bob.id).post(f"{wall}/rolls")["data"]["action"], {"pool": 4, "traits": None})
    assert_subset(gm.post(f"{waiting}/answer")["data"]["request"], {"attacker": {"helpers": [{"rank": 2}]}})

    for place, value, field in [
        ((*HERO, "guard", "aspect"), "Axe", "guard"),
        ((*HERO, "offers", 0, "aspect"), "Axe", "offers"),
        ((*FIGHT, "challenges", 0, "defender"), ally.id, "challenges"),
        ((*FIGHT, "public_names"), {"nobody": "Shape"}, "public_names"),
        ((*ACTION, "traits"), None, "traits"),
        ((*ACTION, "visibility"), "private", "collaborators"),
    ]:
        assert f"/{field}" in refused(send_import(api, changed(export, place, value)), 422)["detail"]

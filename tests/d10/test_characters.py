"""Characters at a table: bookkeeping, edits, purchases and copies."""

import pytest

from rollwright import verify
from rollwright.games.d10.characters.shapes import StoredCharacter
from tests.support.d10 import PISTOL, PRICED, Character, effect, sheet, wounds_of
from tests.support.group import D10_CHARACTERS, Group, refused


@pytest.fixture
def priced(api):
    return Group(api, PRICED)


def approved(group, sent=None):
    lin = Character(group.ann, sent)
    lin.do("approve", group.gm)
    return lin


def test_free_bookkeeping_trusts_the_owner_and_logs_it(group, ask):
    lin = Character(
        group.ann, sheet(strength=9, brawl=2, custom={"Luck": 1}) | {"skills": {"crafts:烹飪": 1}}
    )
    assert lin.made["approved"]
    assert lin.made["derived"] == ask("sheets/derive", sheet=lin.made["sheet"])
    changes = {
        "attributes": {"strength": None},
        "skills": {"crafts:烹饪": 2},
        "custom": {"LUCK": None},
        "weapons": [PISTOL],
    }
    after = lin.edit(sheet=changes)["sheet"]
    assert (after["attributes"], after["skills"], after["custom"]) == ({}, {"crafts:烹飪": 2}, {})
    assert group.bob.get(f"/events/{group.seq - 1}", locale="en")["text"] == (
        "The character “Lin” is changed (Strength: 9 → none; “crafts:烹飪”: 1 → 2; weapons, “手槍”: added; "
        "“Luck”: 1 → none)"
    )
    with group.unchanged():
        assert lin.edit(sheet={"weapons": [PISTOL]}) == lin.get()
        refused(group.bob.send("PATCH", lin.path, {"name": "Mine"}), 403)
        for field in ({"npc": True}, {"purse": {"xp": 1}}, {"owner": group.bob.id}):
            refused(group.ann.send("PATCH", lin.path, field), 403)
            refused(group.ann.send("POST", D10_CHARACTERS, {"name": "X", "sheet": {}, **field}), 403)
        refused(
            group.ann.send("PATCH", lin.path, {"sheet": {"meters": {"mana": {"max": 3}}}}),
            422,
            pointer="/sheet/meters/mana/current",
        )
        for verb in ("awards", "approve", "copies"):
            refused(lin.send(verb), 403)


def test_one_edit_respells_an_entry(group):
    named = {
        "skills": {"crafts:烹飪": 2},
        "custom": {"luck": 1},
        "meters": {"mana": {"current": 1, "max": 3}},
    }
    lin, mana = Character(group.ann, named), {"current": 2, "max": 4}
    changes = {
        "skills": {"crafts:烹飪": None, "crafts:烹饪": 2},
        "custom": {"Luck": 1, "LUCK": None},
        "meters": {"mana": None, "Mana": mana},
    }
    after = lin.edit(sheet=changes)["sheet"]
    assert [after[field] for field in changes] == [{"crafts:烹饪": 2}, {"Luck": 1}, {"Mana": mana}]
    refused(group.ann.send("PATCH", lin.path, {"sheet": {"custom": {"luck": 1, "Luck": 2}}}), 422)


def test_a_changed_maximum_keeps_what_is_left(group):
    lin = Character(
        group.ann, sheet(stamina=4, resolve=3, wounds={"bashing": 3, "lethal": 3, "aggravated": 2})
    )
    lowered = lin.edit(sheet={"effects": [effect("curse", health=-5, willpower=-3)]})
    assert (wounds_of(lowered["sheet"]["wounds"]), lowered["derived"]["willpower_left"]) == ((0, 2, 2), 1)
    raised = lin.edit(sheet={"effects": []})["derived"]
    assert (raised["wounds"]["intact"], raised["willpower_left"], raised["values"]["willpower"]) == (5, 1, 4)
    assert lin.edit(sheet={"willpower_spent": None})["derived"]["willpower_left"] == 4


def test_a_draft_must_be_a_valid_new_character(priced):
    response = priced.ann.send("POST", D10_CHARACTERS, {"name": "X", "sheet": sheet(brawl=4)}, locale="ru")
    [violation] = refused(response, 422, "invalid_build")["violations"]
    assert (violation["code"], violation["trait"], violation["aspect"]) == ("above_cap", "brawl", None)
    assert "Драка" in violation["text"]

    lin, other = Character(priced.ann), Character(priced.gm, sheet(brawl=9))
    assert (lin.made["approved"], other.made["approved"]) == (False, True)
    assert lin.edit(sheet={"attributes": {"resolve": 3}})["derived"]["willpower_left"] == 4
    assert [each["id"] for each in priced.ann.get(D10_CHARACTERS, status="draft")["items"]] == [lin.id]
    with priced.unchanged():
        refused(priced.ann.send("PATCH", lin.path, {"sheet": {"skills": {"brawl": 4}}}), 422, "invalid_build")
        refused(lin.send("checks", traits=["strength"]), 409, "not_approved")
        refused(lin.send("damage", lethal=1), 409, "not_approved")
        refused(other.send("attacks", defender=lin.id), 409, "not_approved")
    priced.gm.patch("", {"settings": {"d10": {"creation": {"skill_cap": 4}}}})
    lin.edit(sheet={"skills": {"brawl": 4}})
    lin.do("approve", priced.gm)
    refused(lin.send("approve", priced.gm), 409, "already_approved")


def test_once_approved_a_priced_owner_only_spends_takes_harm_and_buys(priced):
    lin = approved(priced, sheet(meters={"mana": {"current": 5, "max": 5}}))
    lin.edit(
        name="Lin Wei",
        guard={"willpower": True},
        sheet={"willpower_spent": 1, "meters": {"mana": {"current": 3}}},
    )
    lin.do("damage", lethal=2)
    lin.edit(sheet={"wounds": {"lethal": 1, "aggravated": 1}})
    lin.do("awards", priced.gm, xp=50)
    with priced.unchanged():
        for name, value in {
            "attributes": {"strength": 2},
            "willpower_spent": 0,
            "meters": {"mana": {"current": 4}},
            "wounds": {"bashing": 5, "lethal": 0},
            "weapons": [PISTOL],
            "effects": [effect("luck", armor=1)],
            "custom": {"gold": 1},
            "size": 6,
        }.items():
            refused(
                priced.ann.send("PATCH", lin.path, {"sheet": {name: value}}), 403, pointer=f"/sheet/{name}"
            )
            if name != "attributes":
                refused(lin.send("purchases", sheet={"skills": {"brawl": 1}, name: value}), 403)
        refused(priced.ann.send("PATCH", lin.path, {"sheet": None}), 403)
        refused(lin.send("purchases", sheet={"abilities": [{"name": "Tough", "level": 1}]}), 403)
        for verb, body in {"healing": {"lethal": 1}, "rest": {"minutes": 9}, "first-aid": {}}.items():
            refused(lin.send(verb, **body), 403)
    lin.do("purchases", sheet={"skills": {"brawl": 1}, "specialties": {"brawl": ["kicks"]}})
    bought = lin.do("purchases", priced.gm, sheet={"abilities": [{"name": "Tough", "level": 1}]})
    assert bought["character"]["purse"]["xp"] == 44


def test_awards_and_purchases(group):
    lin = Character(group.ann, sheet(resolve=2, willpower_spent=2))
    assert lin.tell("awards", group.gm, xp=10, points=500, branches=-1, willpower=9, reason="A virtue") == (
        "The character “Lin” gets an award (XP +10; reward points +500; "
        "branches in D unchanged, -1 asked for; willpower +2, +9 asked for; "
        "the purse has 500 reward points and 10XP; A virtue)"
    )
    with group.unchanged():
        short = refused(lin.send("purchases", sheet={"attributes": {"resolve": 4}}), 409, "cannot_afford")
        assert (short["cost"]["xp"], short["purse"]["xp"]) == (20, 10)
        refused(lin.send("purchases", sheet={"attributes": {"resolve": 1}}), 422, "invalid_build")
        refused(lin.send("purchases", sheet={"attributes": {"resolve": 2}}), 422, "invalid_request")
    assert lin.tell(
        "purchases", sheet={"attributes": {"resolve": 3}, "willpower_spent": 0}, pay_attributes_with="points"
    ) == (
        "The character “Lin” grows (Resolve 2 → 3 = 400 reward points; paid 400 reward points; "
        "the purse has 100 reward points and 10XP)"
    )
    assert (lin.derived["willpower_left"], lin.derived["values"]["willpower"]) == (3, 4)
    group.gm.patch("", {"settings": {"d10": {"in_film": True}}})
    assert lin.do("purchases", sheet={"skills": {"brawl": 1}})["cost"]["xp"] == 6
    refused(
        lin.send("purchases", sheet={"attributes": {"strength": 2}}, pay_attributes_with="points"),
        422,
        "invalid_build",
    )


def test_copies_are_numbered_and_unhurt(group, monkeypatch):
    hurt = sheet(stamina=3, wounds={"lethal": 2}, willpower_spent=1)
    zombie = Character(
        group.gm, hurt, "Z" * 200, public_name="Figure", npc=True, visibility="private", external_id="z"
    )
    ids = zombie.do("copies", count=2)["copies"] + zombie.do("copies")["copies"]
    _, *copies = group.gm.get(D10_CHARACTERS)["items"]
    assert [(each["id"], each["name"][-4:], each["public_name"]) for each in copies] == [
        (id_, f"ZZ {number}", f"Figure {number}") for number, id_ in enumerate(ids, 2)
    ]
    for each in copies:
        assert (each["derived"]["wounds"]["intact"], each["derived"]["willpower_left"]) == (8, 2)
        assert (each["npc"], each["visibility"], each["external_id"]) == (True, "private", None)
    monkeypatch.setattr(StoredCharacter, "most_at_a_table", 6)
    with group.unchanged():
        refused(zombie.send("copies", count=3), 409, "limit_reached")


def test_numbers_on_a_sheet_are_never_taken_for_dice(group):
    meters = {name: {"current": 1, "max": 1} for name in ("face", "sides")}
    Character(group.ann, {"custom": {"face": 3, "sides": 0}, "meters": meters})
    assert group.gm.get("/statistics")["dice"] == []
    assert verify(group.gm.send("GET", "/export").content).physical == 0

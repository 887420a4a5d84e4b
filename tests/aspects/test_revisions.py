"""What a GM does to an approved character, and to a conflict."""

import pytest

from rollwright import verify
from tests.support.group import CHARACTERS, assert_subset, refused
from tests.support.sheets import Sheet, armor, aspects, conflict_of


def violations(sheet, build, **more):
    response = sheet.gm.send("POST", f"{sheet.path}/revisions", {"aspects": build, **more})
    return [each["code"] for each in refused(response, 422, "invalid_build")["violations"]]


def preview(caller, sheet, change, build):
    return caller.succeed("POST", 200, f"{sheet.path}/{change}/price", {"aspects": build})


def test_a_preview_agrees_with_its_change(group):
    hero = Sheet(group, aspects(Blade=3), group.ann, template=aspects(Blade=2), budget=2)
    renamed = [{"id": hero.get()["aspects"][0]["id"], "name": "Sword", "rank": 3}]
    assert_subset(preview(group.gm, hero, "revisions", renamed), {"total": 1, "remaining": 1, "valid": True})
    assert hero.revise(renamed)["data"]["character"]["spent"] == 1

    too_much = preview(group.bob, hero, "upgrades", aspects(Sword=5))
    assert [each["code"] for each in too_much["violations"]] == ["over_budget"]
    refused(
        group.ann.send("POST", f"{hero.path}/upgrades", {"aspects": aspects(Sword=5)}), 422, "invalid_build"
    )
    total = preview(group.ann, hero, "upgrades", aspects(Sword=4))["total"]
    assert (
        group.ann.post(f"{hero.path}/upgrades", {"aspects": aspects(Sword=4)})["data"]["price"] == total == 1
    )

    refused(group.ann.send("POST", f"{hero.path}/revisions/price", {"aspects": renamed}), 403)
    group.gm.patch(hero.path, {"visibility": "private"})
    refused(group.bob.send("POST", f"{hero.path}/upgrades/price", {"aspects": renamed}), 404)


def test_a_revision_lowers_and_removes_and_harm_stays(group):
    hero = Sheet(group, aspects(Blade=5, Lcuk={"rank": 3, "epic": True}, Typo=2), group.ann, budget=10)
    blade, luck, _ = (each["id"] for each in hero.get()["aspects"])
    hero.harm("Blade", 2)
    group.ann.post(f"{hero.path}/activations", {"aspect": "Lcuk", "effect": "Saved"})
    before = hero.get()
    event = hero.revise(
        [*aspects(BLADE=4), {"id": luck, "name": "Luck", "rank": 3, "epic": True}], reason="Typos"
    )
    expected = [{"id": blade, "rank": 4, "current_rank": 2}, {"id": luck, "name": "Luck", "activated": True}]
    assert_subset(hero.get(), {"aspects": expected, "spent": 7, "remaining": 3, "approved": True})
    assert event["text"].startswith(
        "The GM revises the character “Someone” (“BLADE”, name: “Blade” → “BLADE”; "
    )
    assert event["text"].endswith("“Typo”: removed; points spent: 10 → 7; Typos)")
    group.gm.post(f"/events/{event['seq']}/undo")
    assert hero.get() | {"version": 0} == before | {"version": 0}


def test_a_revision_that_leaves_an_aspect_at_0_puts_its_character_out(group):
    hero, foe = Sheet(group, aspects(Blade=4)), Sheet(group, aspects(Maul=1))
    conflict = conflict_of(group, [hero], [foe])
    hero.harm("Blade", 3)
    with group.unchanged():
        for rank, ended in ((4, []), (2, [conflict.rpartition("/")[2]])):
            price = preview(group.gm, hero, "revisions", aspects(Blade=rank))
            assert (price["total"], price["standing"], price["ends_conflicts"]) == (rank, not ended, ended)
    assert "the character is out" in hero.revise(aspects(Blade=2))["text"]
    assert (hero.ranks, group.gm.get(conflict)["winner"]) == ({"Blade": 0}, 1)


def test_a_character_made_before_the_table_had_terms_can_be_given_them(group):
    hero = Sheet(group, aspects(Psi=4, Blade=5), group.ann)
    assert hero.get()["remaining"] is None
    build = aspects(Psi=4, Blade=5)
    assert violations(hero, build, budget=8) == ["over_budget"]
    assert violations(hero, build, template=aspects(Psi=5)) == ["below_template"]
    assert violations(hero, []) == ["only_armor"]
    hero.revise(build, budget=8, template=aspects(Psi=2, Walk=1))
    assert_subset(hero.get(), {"budget": 8, "spent": 7, "remaining": 1})
    assert hero.ranks == {"Psi": 4, "Blade": 5, "Walk": 1}
    refused(
        group.ann.send("POST", f"{hero.path}/upgrades", {"aspects": aspects(Bow=2)}), 422, "invalid_build"
    )
    hero.revise(aspects(Psi=4), template=[])
    assert_subset(hero.get(), {"aspects": [{"name": "Psi"}], "budget": 8, "spent": 4})


def test_a_renamed_aspect_of_the_template_stays_free_and_single(group):
    hero = Sheet(group, aspects(Psi=3), group.ann, template=aspects(Psi=2))
    psi = hero.get()["aspects"][0]["id"]
    group.ann.patch(hero.path, {"aspects": [{"id": psi, "name": "Mind"}]})
    hero.revise([{"id": psi, "name": "Will", "rank": 4}])
    assert (hero.ranks, hero.get()["spent"]) == ({"Will": 4}, 2)


def test_a_revision_keeps_ranks_that_could_no_longer_be_bought(group):
    hero = Sheet(group, aspects(Blade=8, Bow=2), access="empyrean")
    group.gm.patch(hero.path, {"access": "ether"})
    group.gm.patch("", {"settings": {"aspects": {"max_rank": 5}}})
    hero.revise(aspects(Blade=7, Bow=1))
    assert violations(hero, aspects(Blade=8)) == ["needs_access", "above_max_rank"]


def test_a_negative_award_takes_back_only_unspent_points(group):
    hero = Sheet(group, aspects(Blade=3), budget=5)
    event = group.gm.post(f"{hero.path}/awards", {"points": -4, "reason": "Given twice"}, locale="en")
    expected = {"character": {"budget": 3, "awarded": -2, "remaining": 0}, "applied": {"points": -2}}
    assert_subset(event["data"], expected | {"request": {"points": -4}})
    assert event["text"].endswith("(points -2, -4 asked for; Given twice)")
    refused(group.gm.send("POST", f"{hero.path}/awards", {"points": 0, "reason": ""}), 422, pointer="/points")


def test_copies_are_numbered_and_unhurt_and_one_undo_removes_them(group):
    fields = {"name": "W" * 200, "public_name": "Shape", "description": "Grey", "external_id": "wolf"}
    wolf = Sheet(group, aspects(Fangs=2), npc=True, visibility="private", **fields)
    wolf.harm("Fangs", 2)
    group.gm.post(f"{wolf.path}/copies", {"count": 2})
    event = group.gm.post(f"{wolf.path}/copies", locale="en")
    assert event["text"].endswith("is copied (1 copy)")
    same = {
        "description": "Grey",
        "external_id": None,
        "standing": True,
        "visibility": "private",
        "version": 1,
    }
    expected = [same | {"name": f"{'W' * 198} {n}", "public_name": f"Shape {n}"} for n in (2, 3, 4)]
    assert_subset(group.gm.get(CHARACTERS)["items"][1:], expected)
    group.gm.post(f"/events/{event['seq']}/undo")
    assert len(group.gm.get(CHARACTERS)["items"]) == 3
    refused(group.gm.send("POST", f"{wolf.path}/copies", {"count": 51}), 422, pointer="/count")


def test_others_know_a_private_character_by_its_public_name_alone(group):
    ann, hero = group.ann, Sheet(group, aspects(Blade=3), group.ann, name="Anna")
    foe = Sheet(group, aspects(Maul=3), npc=True, visibility="private", name="Ogre", description="Secret")
    conflict = conflict_of(group, [hero], [foe])
    for public_name, told in ((None, "someone unknown"), ("Hulk", "“Hulk”")):
        group.gm.patch(foe.path, {"public_name": public_name})
        assert ann.get(conflict)["public_names"] == ({foe.id: public_name} if public_name else {})
        event = ann.post(f"{conflict}/rounds", {"attacker": hero(), "defender": foe()}, locale="en")
        assert f"“Anna” vs {told}" in event["text"]
    seq = foe.revise(aspects(Maul=4, Hidden=1), reason="Too weak")["seq"]
    assert group.gm.post(f"/events/{seq}/reveal")["data"]["reason"] == "Too weak"
    assert ann.get(f"/events/{seq}", locale="en")["text"] == "The GM revises the character “Hulk” (Too weak)"
    export = ann.send("GET", "/export", locale="en")
    assert not [secret for secret in ("Ogre", "Secret", "Hidden") if secret in export.text]
    assert verify(export.content).checked == 2
    group.gm.delete(f"{conflict}/participants/{foe.id}")
    assert ann.get(conflict)["public_names"] == {}


def test_a_gms_damage_makes_a_contest_harm_as_a_round_does(group):
    hero = Sheet(group, aspects(Blade=3, Mail=armor(1)), group.ann)
    foe = Sheet(group, aspects(Maul=2, Claw=1, Hide=armor(1)), guard={"aspect": "Claw"})
    ghost, contests = Sheet(group, aspects(Chill=1), harmed_only_by=["silver"]), f"{hero.path}/contests"
    conflict = conflict_of(group, [hero], [foe])

    def lost(**body):
        return [
            (each["aspect"], each["ranks"])
            for each in group.gm.post(contests, {"aspect": "Blade"} | body)["data"]["losses"]
        ]

    assert lost(defender=foe(), faces=[6, 6, 6, 1, 1]) == []
    assert lost(defender=ghost(), damage=1, faces=[6, 6, 6, 1]) == []
    assert lost(defender=foe(), damage=2, faces=[6, 6, 6, 1]) == [("Hide", 1), ("Claw", 1)]
    assert group.gm.get(conflict)["winner"] == 0
    cliff = {"rank": 5, "as_target": True}
    assert lost(obstacle=cliff, damage=2, armor=hero("Mail"), faces=[1, 1, 1]) == [("Mail", 1), ("Blade", 1)]
    assert verify(group.ann.send("GET", "/export").content).physical == 4
    body = {"aspect": "Blade", "target": 9}
    refused(group.gm.send("POST", contests, body | {"damage": 1}), 422, pointer="/damage")
    refused(group.gm.send("POST", contests, body | {"armor": hero("Mail")}), 422, pointer="/armor")
    refused(group.ann.send("POST", contests, {"aspect": "Blade", "obstacle": cliff, "damage": 1}), 403)


def test_a_contests_odds_are_those_of_the_ranks_on_the_sheet(group, api):
    hero = Sheet(group, aspects(Blade=4, Luck=2), group.ann)
    hero.harm("Blade", 1)
    body = {"aspect": "Blade", "overload": 1, "helpers": [hero("Luck")], "target": 16}
    plain = {"attacker": {"rank": 3, "overload": 1, "helpers": [{"rank": 2}]}, "target": 16}
    odds = group.spectator.succeed("POST", 200, f"{hero.path}/contests/odds", body)
    assert odds == pytest.approx(api.post("/v1/aspects/contests/odds", json=plain).json())
    group.ann.patch(hero.path, {"visibility": "private"})
    refused(group.spectator.send("POST", f"{hero.path}/contests/odds", body), 404)


def test_a_gm_renames_a_conflict_and_its_challenges_stay(group):
    hero, foe = Sheet(group, aspects(A=1), group.ann), Sheet(group, aspects(A=1))
    conflict, key = conflict_of(group, [hero], [foe]), {"Idempotency-Key": "k"}
    waiting = group.ann.post(f"{conflict}/challenges", {"attacker": hero(), "defender": foe.id})["data"][
        "challenge"
    ]
    changes = {"name": "Ford", "metadata": {"map": 3}}
    first, replayed, unchanged = (group.gm.patch(conflict, changes, headers) for headers in (key, key, None))
    assert first == replayed == unchanged == group.ann.get(conflict)
    assert_subset(first, changes | {"version": 3, "challenges": [waiting]})
    told = group.ann.get(f"/events/{group.seq}", locale="en")["text"]
    assert told == "The conflict “Ford” is changed (metadata: edited; name: “Fight” → “Ford”)"
    refused(group.gm.send("PATCH", conflict, {"name": None}), 422, pointer="/name")

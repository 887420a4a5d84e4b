from tests.support.group import CHARACTERS, CONFLICTS, assert_subset, refused
from tests.support.sheets import Sheet, aspects, conflict_of


def play(caller, conflict, attacker, defender, faces=None, **more):
    body = {"attacker": attacker, "defender": defender, "faces": faces, **more}
    return caller.send("POST", f"{conflict}/rounds", body)


def rolled(*arguments, **more):
    response = play(*arguments, **more)
    assert response.status_code == 201, response.text
    return response.json()["data"]


def losses(data):
    return [(loss["aspect"], loss["cause"], loss["ranks"], loss["rank_after"]) for loss in data["losses"]]


def test_damage_stays_and_the_last_side_standing_wins(group):
    hero, wolf, cub = (Sheet(group, build) for build in (aspects(Blade=2), aspects(Fangs=2), aspects(Bite=1)))
    conflict = conflict_of(group, [hero], [wolf, cub])
    assert losses(rolled(group.gm, conflict, hero(), wolf(), [3, 3, 3, 3])) == []
    assert losses(rolled(group.gm, conflict, wolf(), hero(), [1, 1, 6, 6])) == [("Fangs", "damage", 1, 1)]
    assert rolled(group.gm, conflict, hero(), wolf(), [6, 6, 1])["conflict"]["status"] == "active"
    refused(play(group.gm, conflict, cub(helpers=[wolf()]), hero()), 409, "aspect_spent")
    ended = rolled(group.gm, conflict, hero(), cub(as_target=True), [1, 2])["conflict"]
    assert_subset(ended, {"round": 4, "status": "finished", "outcome": "victory", "winner": 0})
    assert (hero.ranks, wolf.ranks) == ({"Blade": 2}, {"Fangs": 0})
    refused(play(group.gm, conflict, hero(), cub()), 409, "conflict_over")


def test_overload_is_paid_after_damage_and_can_end_in_a_draw(group):
    one, other = Sheet(group, aspects(A=1)), Sheet(group, aspects(B=1))
    data = rolled(
        group.gm, conflict_of(group, [one], [other]), one(overload=1), other(overload=1), [6, 6, 1, 1]
    )
    assert losses(data) == [("B", "damage", 1, 0), ("A", "overload", 1, 0)]
    assert_subset(data["conflict"], {"outcome": "draw", "winner": None})


def test_an_allys_armour_takes_damage_but_not_overload(group):
    hero, foe = Sheet(group, aspects(Blade=3)), Sheet(group, aspects(Maul=1))
    ally = Sheet(group, aspects(Bow=1, Shield={"rank": 2, "armor": True}))
    conflict = conflict_of(group, [hero, ally], [foe])
    refused(play(group.gm, conflict, ally("Shield"), foe()), 422, pointer="/attacker/aspect")
    move = hero(overload=1, armor=ally("Shield"), helpers=[ally("Bow")], modifier=-1)
    data = rolled(group.gm, conflict, foe(), move, [6, 1, 1, 1, 1, 5], damage=3)
    assert losses(data) == [
        ("Shield", "damage", 2, 0),
        ("Blade", "damage", 1, 2),
        ("Blade", "overload", 1, 1),
    ]
    assert data["result"]["defender"]["total"] == 3
    assert group.gm.get(ally.path)["standing"] is True
    refused(play(group.gm, conflict, foe(), hero(armor=ally("Shield"))), 409, "aspect_spent")


def test_a_ghost_is_harmed_only_by_what_grants_its_tag(group):
    hero = Sheet(group, aspects(Blade=1, Charm={"rank": 1, "grants": ["Серебро"], "armor": True}))
    ghost = Sheet(
        group,
        aspects(Chill={"rank": 3, "trump": True}),
        visibility="private",
        harmed_only_by=["серебро", "fire"],
    )
    conflict = conflict_of(group, [hero], [ghost])
    assert losses(rolled(group.gm, conflict, hero("Blade"), ghost(), [6, 1, 1, 1])) == [
        ("Chill", "damage", 1, 2)
    ]
    hero.harm("Charm", 1)
    saved = rolled(group.gm, conflict, hero("Blade"), ghost(), [6, 1, 1])
    assert (losses(saved), saved["request"]["defender"]["immune"]) == ([], True)
    untested = rolled(group.gm, conflict, hero("Blade"), ghost(), [1, 6, 6])
    assert_subset(untested["request"]["defender"], {"immune": False, "trump": False})


def test_cancelling_comes_before_armour(group):
    hero = Sheet(group, aspects(Blade=1, Luck=2, Mail={"rank": 1, "armor": True}))
    foe = Sheet(group, aspects(Maul=2))
    conflict, move = (
        conflict_of(group, [hero], [foe]),
        hero("Blade", cancel_with=hero("Luck"), armor=hero("Mail")),
    )
    data = rolled(group.gm, conflict, foe(), move, [6, 6, 1])
    assert (data["result"]["cancelled"], losses(data)) == (True, [])
    hero.harm("Luck", 1)
    assert losses(rolled(group.gm, conflict, foe(), move, [6, 6, 1])) == [("Mail", "damage", 1, 0)]


def test_everyone_in_a_round_stands_on_the_right_side(group):
    hero, ally, foe, bystander = (Sheet(group, aspects(A=2)) for _ in range(4))
    conflict = conflict_of(group, [hero, ally], [foe])
    refused(play(group.gm, conflict, hero(), ally()), 422, pointer="/defender/character")
    refused(play(group.gm, conflict, bystander(), foe()), 422, pointer="/attacker/character")
    refused(play(group.gm, conflict, hero(), foe(armor=ally())), 422, pointer="/defender/armor/character")
    refused(
        play(group.gm, conflict, hero(helpers=[ally(), ally()]), foe()),
        422,
        pointer="/attacker/helpers/1/aspect",
    )
    refused(
        play(group.gm, conflict, foe(), hero(as_target=True, helpers=[ally()])),
        422,
        pointer="/defender/helpers",
    )


def test_a_player_attacks_an_npc_and_spends_nobody_elses_ranks(group):
    group.gm.patch("", {"settings": {"manual_dice": True}})
    mine = Sheet(group, aspects(Blade=3, Luck=1, Mail={"rank": 1, "armor": True}), group.ann)
    ally, rival = Sheet(group, aspects(Bow=1), group.bob), Sheet(group, aspects(Axe=1), group.bob)
    npc = Sheet(
        group, aspects(Claw=2, Hide={"rank": 9, "armor": True}, Maw=4), npc=True, visibility="private"
    )
    conflict = conflict_of(group, [mine, ally], [npc, rival])
    with group.unchanged():
        for attacker, defender, more in [
            (ally(), npc(), {}),
            (mine("Blade", helpers=[ally()]), npc(), {}),
            (mine("Blade", armor=mine("Luck")), npc(), {}),
            (mine("Blade", cancel_with=mine("Luck")), npc(), {}),
            (mine("Blade", modifier=1), npc(), {}),
            (mine("Blade"), npc("Claw"), {}),
            (mine("Blade"), npc(overload=1), {}),
            (mine("Blade"), npc(as_target=True), {}),
            (mine("Blade"), npc(), {"damage": 2}),
            (mine("Blade"), npc(), {"faces": [6, 6, 6, 1, 1, 1, 1]}),
            (mine("Blade"), rival(), {}),
        ]:
            refused(play(group.ann, conflict, attacker, defender, **more), 403)
    data = rolled(group.ann, conflict, mine("Blade", helpers=[mine("Luck")], armor=mine("Mail")), npc())
    assert_subset(data["request"]["defender"], {"aspect": "Maw", "rank": 4})


def test_joining_leaving_and_stopping(group):
    hero, foe, late = (
        Sheet(group, aspects(A=1), group.ann),
        Sheet(group, aspects(A=1)),
        Sheet(group, aspects(A=1)),
    )
    conflict = conflict_of(group, [hero], [foe])
    participants = f"{conflict}/participants"
    assert group.gm.post(participants, late(side=1))["data"]["conflict"]["sides"][1]["characters"] == [
        foe.id,
        late.id,
    ]
    refused(group.gm.send("POST", participants, late(side=0)), 409, "in_conflict")
    refused(group.gm.send("DELETE", late.path), 409, "in_conflict")
    group.gm.delete(f"{participants}/{late.id}")
    group.gm.delete(late.path)
    group.ann.delete(f"{participants}/{hero.id}")
    assert_subset(group.ann.get(conflict), {"outcome": "victory", "winner": 1})

    stopped = group.gm.post(f"{conflict_of(group, [hero], [foe])}/finish")["data"]["conflict"]
    assert_subset(stopped, {"status": "finished", "outcome": "stopped", "winner": None})
    assert group.gm.get(CONFLICTS, status="active")["items"] == []


def test_a_conflict_starts_with_two_sides_that_can_fight(group):
    fit, out = Sheet(group, aspects(A=1)).id, Sheet(group, aspects(A=1))
    out.harm("A", 1)
    draft = group.ann.post(CHARACTERS, {"name": "D", "aspects": aspects(A=1)})["id"]
    for others, status in (([], 422), ([fit], 422), (["nobody"], 404), ([out.id], 409), ([draft], 409)):
        sides = [{"name": "A", "characters": [fit]}, {"name": "B", "characters": others}]
        refused(group.gm.send("POST", CONFLICTS, {"name": "Fight", "sides": sides}), status)


def test_a_side_that_falls_outside_a_round_has_lost_too(group):
    hero, foe, rival = (Sheet(group, aspects(A=1)) for _ in range(3))
    conflicts = [conflict_of(group, [hero], [foe]), conflict_of(group, [rival], [hero])]
    falls = [
        lambda: hero.harm("A", 1),
        lambda: group.gm.post(f"{hero.path}/contests", {"overload": 1, "target": 3}),
        lambda: group.gm.post(
            f"{conflicts[0]}/rounds", {"attacker": hero(), "defender": foe(), "faces": [1, 6]}
        ),
    ]
    for fall in falls:
        seq = fall()["seq"]
        assert_subset(
            [group.gm.get(each) for each in conflicts], [{"outcome": "victory", "winner": 1}, {"winner": 0}]
        )
        group.gm.post(f"/events/{seq}/undo")
        assert [group.gm.get(each)["status"] for each in conflicts] == ["active"] * 2


def test_a_character_whose_aspects_are_all_spent_still_defends(group):
    foe, burnt = Sheet(group, aspects(Maul=1)), Sheet(group, aspects(Phoenix={"rank": 2, "epic": True}))
    stripped = Sheet(group, aspects(Ram={"rank": 2, "limited_by": "Hull"}, Hull={"rank": 2, "armor": True}))
    conflict = conflict_of(group, [foe], [burnt, stripped])
    group.gm.post(f"{burnt.path}/activations", {"effect": "Fire"})
    stripped.harm("Hull", 2)
    for sheet, name, faces in ((burnt, "Phoenix", [6, 1, 1]), (stripped, "Ram", [6, 1])):
        refused(play(group.gm, conflict, sheet(name), foe()), 409, "aspect_spent")
        assert losses(rolled(group.gm, conflict, foe(), sheet(), faces)) == [(name, "damage", 1, 1)]

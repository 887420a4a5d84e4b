import pytest

from tests.support.d10 import PISTOL, Character, Combat, effect, sheet, turn_in, wounds_of
from tests.support.group import COMBATS, refused


def extra(name, initiative, **fields):
    return {"name": name, "initiative": initiative, **fields}


def test_the_order_and_its_ties(group):
    traits = [(1, 1), (3, 1), (1, 3), (2, 1), (3, 1)]
    fighters = [
        Character(group.gm, sheet(dexterity=dexterity, composure=composure), name)
        for name, (dexterity, composure) in zip("ABCDE", traits, strict=True)
    ]
    combat = Combat(group.gm, [extra("Dog", 8), *fighters], faces=[10, 4, 4, 5, 4])
    assert [(each["name"], each["initiative"]) for each in combat.made["order"]] == [
        ("A", 12),
        *((name, 8) for name in ("C", "B", "E", "D", "Dog")),
    ]
    assert group.gm.get(f"/events/{group.seq}", locale="en")["text"] == (
        "GM: The combat “Fight” begins (“A” 12, “C” 8, “B” 8, “E” 8, “D” 8, “Dog” 8); "
        "Round 1: the turn of “A”"
    )
    assert [combat.next() for _ in range(6)] == [(1, "C"), (1, "B"), (1, "E"), (1, "D"), (1, "Dog"), (2, "A")]


def test_nobody_is_a_latecomer_until_a_turn_has_ended(group):
    combat = Combat(group.gm, [])
    assert (combat.turn, combat.next()) == ((1, None), (1, None))
    refused(combat.send("delay", to=1), 409, "no_turn")
    for name, initiative in (("Slow", 1), ("Quick", 9)):
        assert turn_in(combat.do("fighters", **extra(name, initiative))["combat"]) == (1, name)
    assert combat.next() == (1, "Slow")
    combat.do("fighters", **extra("Late", 0))
    assert [combat.next() for _ in range(3)] == [(2, "Quick"), (2, "Slow"), (2, "Late")]


def test_the_surprised_sit_out_round_0_and_are_flat_footed(group):
    lin, zombie = Character(group.ann, sheet(dexterity=3, perception=3)), Character(group.gm, name="Zombie")
    combat = Combat(group.gm, [{"character": lin.id, "surprised": True}, zombie, extra("Rat", 20)], [9, 1])
    assert combat.turn == (0, "Rat")
    combat.do(f"fighters/{combat.fighter('Rat')['id']}/surprise")
    assert combat.turn == (0, "Zombie")
    assert zombie.odds("attacks", defender=lin.id)["defense"] == 0
    assert (combat.next(), combat.fighter("Lin")["flat_footed"]) == ((1, "Rat"), True)
    assert combat.next() == (1, "Lin")
    assert zombie.odds("attacks", defender=lin.id)["defense"] == 3
    assert Combat(group.gm, [extra("Alone", 1, surprised=True)]).turn == (1, "Alone")


def test_a_fighter_delays_and_never_acts_twice_in_a_round(group):
    lin = Character(group.ann, sheet(effects=[effect("haste", 3)]))
    combat = Combat(group.gm, [lin, extra("B", 5), extra("C", 3)], [10])
    refused(combat.send("delay", group.ann, to=12), 422, pointer="/to")
    assert combat.tell("delay", group.ann, to=4) == "“Lin” delays to 4; Round 1: the turn of “B”"
    assert [combat.next() for _ in range(2)] == [(1, "Lin"), (1, "C")]
    assert lin.get()["sheet"]["effects"][0]["rounds"] == 2
    assert turn_in(combat.do("delay", to=2)["combat"]) == (1, "C")
    assert [combat.next() for _ in range(2)] == [(2, "B"), (2, "Lin")]


def test_attacks_use_what_the_combat_keeps(group):
    lin = Character(group.ann, sheet(dexterity=6, perception=3, brawl=2, health=94), guard={"successes": 1})
    gunner = Character(group.gm, sheet(firearms=1, weapons=[PISTOL]), "Gunner")
    combat = Combat(group.gm, [gunner, lin, extra("Rat", 1)], [10, 1])

    def shot():
        data = gunner.do("attacks", defender=lin.id, weapon="手槍")
        return data["defense"], data["request"]["lost_successes"]

    assert [shot(), shot()] == [(4, 1), (3, 0)]
    assert combat.next() == (1, "Lin")
    assert combat.tell("stance", group.ann, stance="parry") == "“Lin” parries"
    assert shot() == (4, 1)
    assert [combat.next(), combat.next()] == [(1, "Rat"), (2, "Gunner")]
    assert (shot(), combat.fighter("Lin")["stance"]) == ((6, 0), "parry")
    combat.next()
    assert (shot(), combat.fighter("Lin")["stance"]) == ((3, 1), None)


def test_a_defence_success_that_needs_no_legend_is_used_once(group):
    lin = Character(group.ann, sheet(dexterity=6, perception=6, defense_successes=1, health=94))
    gunner = Character(group.gm, sheet(firearms=1, weapons=[PISTOL]), "Gunner")
    combat = Combat(group.gm, [extra("Rat", 50), lin])

    def lost(flat_footed):
        data = gunner.do("attacks", defender=lin.id, weapon="手槍", defense={"flat_footed": flat_footed})
        return data["request"]["lost_successes"]

    assert [lost(True), lost(True), lost(False), lost(False)] == [1, 0, 2, 0]
    combat.next()
    lin.edit(guard={"successes": 2})
    assert [lost(False), lost(True), lost(True), lost(False)] == [2, 1, 0, 0]


def test_effects_run_out_as_their_bearers_turns_begin(group):
    lin = Character(group.ann)
    combat = Combat(group.gm, [extra("Rat", 20), lin], [1])
    lin.edit(sheet={"effects": [effect("blessing", 2, health=4), effect("scar")], "wounds": {"bashing": 7}})
    assert combat.fighter("Lin")["condition"] == "light"
    assert [combat.do("next")["upkeep"] for _ in range(2)] == [[], []]
    assert combat.tell("next") == "Round 2: the turn of “Lin”; “Lin”: the effect “blessing” ends"
    after = lin.get()
    assert ([each["name"] for each in after["sheet"]["effects"]], after["derived"]["state"]) == (
        ["scar"],
        "unconscious",
    )


def test_the_dying_worsen_until_first_aid_and_the_dead_are_passed_over(group):
    lin = Character(group.ann, sheet(wounds={"bashing": 2, "lethal": 1, "aggravated": 3}))
    combat = Combat(group.gm, [extra("Rat", 20), lin], [1])

    def a_round():
        assert [combat.next()[1] for _ in range(2)] == ["Lin", "Rat"]
        return wounds_of(lin.derived["wounds"])

    assert a_round() == (2, 0, 4)
    lin.do("first-aid")
    assert a_round() == (2, 0, 4)
    lin.do("damage", bashing=1)
    assert a_round() == (1, 0, 5)
    assert combat.tell("next") == "Round 5: the turn of “Rat”; “Lin”: a wound turns aggravated, dead"
    assert combat.next() == (6, "Rat")
    group.gm.delete(f"{combat.path}/fighters/{combat.fighter('Rat')['id']}")
    assert combat.turn == (7, None)
    lin.do("healing", aggravated=1)
    assert combat.next() == (8, "Lin")


DYING = {"bashing": 2, "lethal": 1, "aggravated": 3}


@pytest.mark.parametrize("order", ["at once", "Lin first", "Rat first", "Lin and Slug first"])
@pytest.mark.parametrize("is_dying_at_first", [True, False])
def test_the_order_of_joining_changes_no_upkeep(group, order, is_dying_at_first):
    lin = Character(group.ann, sheet(effects=[effect("old", 3)], wounds=DYING if is_dying_at_first else {}))
    rat = extra("Rat", 20)
    if order == "Rat first":
        combat = Combat(group.gm, [rat])
        combat.do("fighters", character=lin.id)
    else:
        others = {"at once": [rat], "Lin first": [], "Lin and Slug first": [extra("Slug", 0)]}[order]
        combat = Combat(group.gm, [lin, *others])
        if rat not in others:
            combat.do("fighters", **rat)
    if not is_dying_at_first:
        lin.edit(sheet={"wounds": DYING})
    lin.edit(sheet={"effects": [*lin.get()["sheet"]["effects"], effect("new", 2)]})
    for rounds_left, wounds in [([2, 1], (2, 0, 4)), ([1], (1, 0, 5))]:
        while combat.next()[1] != "Lin":
            pass
        assert [each["rounds"] for each in lin.get()["sheet"]["effects"]] == rounds_left
        assert wounds_of(lin.derived["wounds"]) == wounds


def test_an_effect_given_anew_is_counted_anew(group):
    lin = Character(group.ann, sheet(effects=[effect("blessing", 3)]))
    combat = Combat(group.gm, [lin])
    combat.do("fighters", **extra("Rat", 20))
    lin.edit(sheet={"effects": [effect("blessing", 1)]})
    assert combat.tell("next") == "Round 1: the turn of “Lin”; “Lin”: the effect “blessing” ends"


@pytest.mark.parametrize("by_a_removal", [False, True])
def test_nobody_dies_of_a_turn_that_may_still_be_taken(group, by_a_removal):
    lin = Character(group.ann, sheet(wounds={"lethal": 1, "aggravated": 5}))
    combat = Combat(group.gm, [lin, extra("Rat", 20)] if by_a_removal else [lin])
    if by_a_removal:
        group.gm.delete(f"{combat.path}/fighters/{combat.fighter('Rat')['id']}")
    combat.do("fighters", **extra("Slug", 0))
    assert (combat.turn, lin.derived["state"]) == ((1, "Lin"), "dying")
    assert combat.tell("next") == "Round 1: the turn of “Slug”; “Lin”: a wound turns aggravated, dead"
    assert "is dead" in refused(lin.send("first-aid"), 409, "not_dying")["detail"]


def test_staying_awake_lasts_through_the_coming_turn(group):
    lin = Character(group.ann, sheet(wounds={"bashing": 6}))
    combat = Combat(group.gm, [extra("Rat", 20), lin], [1])
    lin.do("stay-awake")
    assert (combat.next(), lin.get()["awake"]) == ((1, "Lin"), True)
    combat.do("stance", group.ann, stance="full")
    assert (combat.next(), lin.get()["awake"]) == ((2, "Rat"), False)
    combat.next()
    refused(combat.send("stance", group.ann, stance="full"), 409, "character_down")


def test_who_may_do_what_in_a_combat(group):
    ann, bob = group.ann, group.bob
    lin, bo, dead = Character(ann), Character(bob, name="Bo"), Character(bob, sheet(stamina=0))
    with group.unchanged():
        for fighters in (
            [],
            [{"character": bo.id}],
            [extra("Rat", 1)],
            [{"character": lin.id, "surprised": True}],
        ):
            refused(ann.send("POST", COMBATS, {"name": "F", "fighters": fighters}), 403)
        for fighters in (
            [{"character": lin.id}] * 2,
            [{"name": "Rat"}],
            [{"character": lin.id, "name": "L"}],
        ):
            refused(ann.send("POST", COMBATS, {"name": "F", "fighters": fighters}), 422)
    combat = Combat(ann, [lin], [9])
    combat.do("fighters", bob, character=bo.id, faces=[1])
    with group.unchanged():
        for verb, body in {
            "next": {},
            "delay": {"to": 0},
            "stance": {"stance": "full"},
            "finish": {},
        }.items():
            refused(combat.send(verb, bob, **body), 403)
        refused(ann.send("DELETE", f"{combat.path}/fighters/{combat.fighter('Lin')['id']}"), 403)
        refused(group.gm.send("DELETE", f"{combat.path}/fighters/none"), 404)
        refused(combat.send("fighters", bob, character=dead.id), 409, "character_dead")
        refused(
            ann.send("POST", COMBATS, {"name": "F", "fighters": [{"character": lin.id}]}), 409, "in_combat"
        )
        refused(ann.send("DELETE", lin.path), 409, "in_combat")
        refused(ann.send("POST", f"{combat.path}/next", headers={"If-Match": '"1"'}), 412)
    assert combat.next(ann) == (1, "Bo")
    bo.edit(group.gm, owner=ann.id)
    assert combat.next(ann) == (2, "Lin")

    assert combat.do("finish", group.gm)["combat"]["status"] == "finished"
    refused(combat.send("next", group.gm), 409, "combat_over")
    assert ann.get(COMBATS, status="active")["items"] == []
    ann.delete(lin.path)
    assert combat.fighter("Lin")["character"] == lin.id


def test_a_combat_has_a_limit(group):
    combat = Combat(group.gm, [extra("Rat", 1)] * 100)
    refused(combat.send("fighters", **extra("Rat", 1)), 409, "limit_reached")

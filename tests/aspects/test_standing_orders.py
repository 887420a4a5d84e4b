import pytest

from rollwright.verifier import verify
from tests.support.group import CHARACTERS, refused
from tests.support.sheets import Sheet, armor, aspects, conflict_of

BUILD = aspects(Blade=4, Run={"rank": 2, "epic": True}, Luck=3, Mail=armor(2), Cloak=armor(1))
NO_GUARD = {"aspect": None, "armor": None, "cancel_with": None}


@pytest.fixture
def hero(group):
    return Sheet(group, BUILD, group.ann)


@pytest.fixture
def defend(group, hero):
    """Gives what the hero rolls, shields and cancels with, in a round that harms nobody."""
    wolf = Sheet(group, aspects(Fangs=1), npc=True)
    conflict = conflict_of(group, [hero], [wolf])

    def play(*aspect, **move):
        body = {"attacker": wolf(), "defender": hero(*aspect, **move), "damage": 0}
        side = group.gm.post(f"{conflict}/rounds", body)["data"]["request"]["defender"]
        return side["aspect"], *(side[name] and side[name]["aspect"] for name in ("armor", "cancel_with"))

    return play


def test_a_guard_is_used_where_a_round_names_no_aspect(group, hero, defend):
    assert defend() == ("Blade", "Mail", None)
    event = group.ann.patch(hero.path, {"guard": {"aspect": " ＲＵＮ"}})
    assert (event["guard"], defend()) == (NO_GUARD | {"aspect": "Run"}, ("Run", "Mail", None))
    group.ann.patch(hero.path, {"guard": {"armor": hero.get()["aspects"][4]["id"]}})
    group.gm.patch(hero.path, {"guard": {"cancel_with": "Luck"}})
    assert defend() == defend(as_target=True) == ("Run", "Cloak", "Luck")
    assert defend("Blade") == ("Blade", None, None)
    told = group.bob.get(f"/events/{group.seq - 4}", locale="en")["text"]
    assert told == "The character “Someone” is changed (when attacked, cancels with: none → “Luck”)"
    assert group.ann.patch(hero.path, {"guard": None})["guard"] == NO_GUARD


def test_what_a_guard_cannot_do_is_passed_over(group, hero, defend):
    group.gm.patch(hero.path, {"guard": {"aspect": "Run", "armor": "Cloak", "cancel_with": "Blade"}})
    hero.harm("Cloak", 1)
    assert defend() == ("Run", "Mail", "Blade")
    group.gm.patch(hero.path, {"access": "empyrean"})
    assert defend(overload=3) == ("Blade", "Mail", None)
    group.ann.post(f"{hero.path}/activations", {"aspect": "Run", "effect": "Gone"})
    assert defend() == ("Luck", "Mail", "Blade")
    group.gm.patch(hero.path, {"guard": {"armor": "Luck", "cancel_with": "Mail"}})
    assert defend() == ("Luck", None, "Mail")


@pytest.mark.parametrize(
    ("trump", "lost", "overload", "rolled", "left"),
    [
        (False, 0, 2, "Dodge", {"Blade": 4, "Dodge": 0}),
        (False, 0, 3, "Blade", {"Blade": 1, "Dodge": 2}),
        (False, 1, 1, "Dodge", {"Blade": 4, "Dodge": 0}),
        (False, 1, 2, "Blade", {"Blade": 2, "Dodge": 1}),
        (True, 1, 2, "Dodge", {"Blade": 4, "Dodge": 0}),
        (True, 1, 3, "Blade", {"Blade": 1, "Dodge": 1}),
    ],
)
def test_a_guard_may_spend_its_whole_current_rank_on_overload_and_no_more(
    group, trump, lost, overload, rolled, left
):
    build = aspects(Blade=4, Dodge={"rank": 2, "trump": trump})
    hero = Sheet(group, build, npc=True, guard={"aspect": "Dodge"})
    if lost:
        hero.harm("Dodge", lost)
    wolf = Sheet(group, aspects(Fangs=1), npc=True)
    body = {"attacker": wolf(), "defender": hero(overload=overload), "damage": 0}
    event = group.gm.post(f"{conflict_of(group, [hero], [wolf])}/rounds", body)
    assert (event["data"]["request"]["defender"]["aspect"], hero.ranks) == (rolled, left)


def test_a_guard_holds_only_what_its_setter_could_put_in_a_move(group, hero):
    bob = group.bob
    with group.unchanged():
        refused(bob.send("PATCH", hero.path, {"guard": {"aspect": "Run"}}), 403)
        for guard, status, field in [
            ({"cancel_with": "Luck"}, 403, "cancel_with"),
            ({"armor": "Luck"}, 403, "armor"),
            ({"aspect": "Mail"}, 422, "aspect"),
            ({"aspect": "Bow"}, 422, "aspect"),
            ({"aspect": "Run", "armor": "run"}, 422, "armor"),
        ]:
            refused(group.ann.send("PATCH", hero.path, {"guard": guard}), status, pointer=f"/guard/{field}")
            new = {"name": "New", "aspects": BUILD, "guard": guard}
            refused(group.ann.send("POST", CHARACTERS, new), status, pointer=f"/guard/{field}")
    given = group.gm.patch(hero.path, {"guard": {"armor": "Blade", "cancel_with": "Luck"}})["guard"]
    assert group.ann.patch(hero.path, {"guard": given | {"aspect": "Run"}})["guard"] == given | {
        "aspect": "Run"
    }


def test_a_draft_cannot_turn_its_guards_armour_into_something_else(group):
    made = group.ann.post(CHARACTERS, {"name": "New", "aspects": BUILD, "guard": {"armor": "Mail"}})
    assert made["guard"]["armor"] == "Mail"
    assert (
        group.ann.patch(f"{CHARACTERS}/{made['id']}", {"aspects": aspects(Blade=1, Mail=2)})["guard"]
        == NO_GUARD
    )


def test_a_guard_follows_renames_and_copies_and_drops_what_is_gone(group, hero, defend):
    group.gm.patch(hero.path, {"guard": {"aspect": "Run", "armor": "Cloak", "cancel_with": "Luck"}})
    ids = {each["name"]: each["id"] for each in hero.get()["aspects"]}
    swap = [{"id": ids["Run"], "name": "Luck"}, {"id": ids["Luck"], "name": "Run"}]
    group.ann.patch(hero.path, {"aspects": swap})
    assert defend() == ("Luck", "Cloak", "Run")
    [copy] = group.gm.post(f"{hero.path}/copies")["data"]["copies"]
    assert group.gm.get(f"{CHARACTERS}/{copy}")["guard"] == hero.get()["guard"]

    seq = hero.revise([{"id": ids["Run"], "name": "Dash", "rank": 1}, *aspects(Blade=2, Cloak=1)])["seq"]
    assert hero.get()["guard"] == NO_GUARD | {"aspect": "Dash"}
    group.gm.post(f"/events/{seq}/undo")
    assert defend() == ("Luck", "Cloak", "Run")


def test_a_private_guard_shows_only_where_it_changes_the_result(group):
    hero = Sheet(group, aspects(Blade=1, Maul=2, Mail=armor(3)), group.ann)
    guard = {"aspect": "Claw", "cancel_with": "Mist"}
    foe = Sheet(group, aspects(Claw=1, Mist=1, Hide=armor(2)), npc=True, visibility="private", guard=guard)
    conflict = conflict_of(group, [hero], [foe])

    def shown(aspect, faces):
        body = {"attacker": hero(aspect, armor=hero("Mail")), "defender": foe(), "faces": faces}
        seq = group.gm.post(f"{conflict}/rounds", body)["seq"]
        side = group.ann.get(f"/events/{seq}")["data"]["request"]["defender"]
        return [name for name in ("armor", "armor_rank", "cancel_with", "cancel_rank") if side[name]]

    assert shown("Blade", [1, 6]) == []
    assert shown("Blade", [6, 1]) == ["cancel_with", "cancel_rank"]
    assert shown("Maul", [6, 6, 1]) == ["armor", "armor_rank"]


def test_armour_that_a_private_character_names_shows_only_if_it_takes_damage(group):
    hero = Sheet(group, aspects(Blade=1), group.ann)
    foe = Sheet(group, aspects(Claw=1, Hide=armor(2)), npc=True, visibility="private")
    ally = Sheet(group, aspects(Luck=1, Ward=armor(2)), npc=True, visibility="private")
    conflict = conflict_of(group, [hero, ally], [foe])

    def told(faces):
        moves = {"attacker": foe("Claw", armor=foe("Hide")), "defender": hero("Blade", armor=ally("Ward"))}
        seq = group.gm.post(f"{conflict}/rounds", moves | {"faces": faces})["seq"]
        event = group.ann.send("GET", f"/events/{seq}", locale="en").text
        return [name for name in ("Hide", "Ward") if name in event]

    assert [told([3, 3]), told([6, 1]), told([1, 6])] == [[], ["Ward"], ["Hide"]]
    assert verify(group.ann.send("GET", "/export").content).physical == 3

from tests.support.group import ACTIONS, CHECKS, assert_subset, refused
from tests.support.sheets import Sheet, aspects, conflict_of

NOVEL = {"name": "Novel", "pool": 2, "dc": 99}


def undo(group, seq):
    return group.gm.send("POST", f"/events/{seq}/undo")


def test_undo_goes_back_step_by_step_under_new_versions(group):
    made = group.gm.post(ACTIONS, NOVEL)
    action, created = f"{ACTIONS}/{made['id']}", group.seq
    first, second = (group.gm.post(f"{action}/rolls")["seq"] for _ in range(2))
    assert refused(undo(group, first), 409, "undo_blocked")["blocked_by"] == second
    event = undo(group, second).json()
    assert_subset(event, {"type": "event.undone", "data": {"seq": second}, "resources": [{"version": 4}]})
    refused(undo(group, second), 409, "already_undone")
    refused(undo(group, event["seq"]), 409, "not_undoable")
    undo(group, first)
    assert group.gm.get(action) == made | {"version": 5}
    undo(group, created)
    refused(group.gm.send("GET", action), 404)
    assert len(group.gm.get("/events", resource=made["id"])["items"]) == 6


def test_undoing_a_round_restores_every_sheet_and_reopens_the_conflict(group):
    hero, foe = Sheet(group, aspects(Blade=2)), Sheet(group, aspects(Maw=1))
    guard = Sheet(group, aspects(Hide={"rank": 1, "armor": True}, Claw=1))
    conflict = conflict_of(group, [foe], [hero, guard])
    body = {
        "attacker": foe(overload=1),
        "defender": hero(armor=guard("Hide")),
        "damage": 2,
        "faces": [6, 6, 1, 1],
    }
    event = group.gm.post(f"{conflict}/rounds", body)
    assert (len(event["data"]["losses"]), event["data"]["conflict"]["status"]) == (3, "finished")
    later = guard.harm("Claw", 1)["seq"]
    with group.unchanged():
        refused(undo(group, event["seq"]), 409, "undo_blocked")
    undo(group, later)
    undo(group, event["seq"])
    assert [each.ranks for each in (hero, foe, guard)] == [{"Blade": 2}, {"Maw": 1}, {"Hide": 1, "Claw": 1}]
    assert_subset(group.gm.get(conflict), {"status": "active", "round": 0, "outcome": None})


def test_undo_leaves_no_conflict_without_its_characters(group):
    hero = Sheet(group, aspects(A=1))
    created = group.seq
    finished = group.gm.post(f"{conflict_of(group, [hero], [Sheet(group, aspects(A=1))])}/finish")["seq"]
    refused(undo(group, created), 409, "undo_blocked")
    before = group.gm.get(hero.path)
    group.gm.delete(hero.path)
    refused(undo(group, finished), 409, "undo_blocked")
    undo(group, group.seq)
    assert group.gm.get(hero.path) == before | {"version": 3}
    assert undo(group, finished).status_code == 201


def test_undo_does_not_bring_back_an_external_id_that_is_taken(group):
    group.gm.delete(Sheet(group, aspects(A=1), external_id="x").path)
    deleted = group.seq
    Sheet(group, aspects(A=1), external_id="x")
    refused(undo(group, deleted), 409, "external_id_taken")


def test_settings_and_single_rolls_can_be_undone_but_not_members_or_reveals(group):
    bob = group.bob
    for seq in (1, 2):
        refused(undo(group, seq), 409, "not_undoable")
    group.gm.patch("", {"settings": {"manual_dice": True}})
    undo(group, 3)
    assert_subset(group.gm.get(), {"version": 3, "settings": {"manual_dice": False}})

    seq = group.ann.post(CHECKS, {"pool": 1, "visibility": "private"})["seq"]
    undone = f"/events/{undo(group, seq).json()['seq']}"
    assert (group.ann.get(undone)["type"], bob.get(undone)["type"]) == ("event.undone", "hidden")
    refused(undo(group, group.gm.post(f"/events/{seq}/reveal")["seq"]), 409, "not_undoable")


def test_what_decided_a_conflict_is_undone_only_after_its_end(group):
    hero, first, last = (Sheet(group, aspects(A=1)) for _ in range(3))
    conflict_of(group, [hero], [first, last])
    earlier, deciding = first.harm("A", 1)["seq"], last.harm("A", 1)["seq"]
    assert refused(undo(group, earlier), 409, "undo_blocked")["blocked_by"] == deciding


def test_the_joining_of_a_sides_last_character_standing_is_not_undone(group):
    hero, first, late = (Sheet(group, aspects(A=1)) for _ in range(3))
    joined = group.gm.post(f"{conflict_of(group, [hero], [first])}/participants", late(side=1))["seq"]
    first.harm("A", 1)
    refused(undo(group, joined), 409, "undo_blocked")

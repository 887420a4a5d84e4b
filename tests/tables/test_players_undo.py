"""A player undoes their own last event, if it drew no dice and they could make the reverse change."""

import pytest

from tests.support.group import ACTIONS, CHARACTERS, CHECKS, D10_CHARACTERS, refused

PRICED = {"settings": {"d10": {"bookkeeping": "priced"}}}


def undo(caller, seq=None):
    return caller.send("POST", f"/events/{seq or caller.get()['seq']}/undo")


def lin_of(owner, maker=None, **fields):
    body = {"name": "Lin", "sheet": {"attributes": {"strength": 3}}, "owner": owner.id, **fields}
    return f"{D10_CHARACTERS}/{(maker or owner).post(D10_CHARACTERS, body)['id']}"


def test_own_changes_are_undone_from_the_last(group):
    ann, bob, spectator = group.ann, group.bob, group.spectator
    path = lin_of(ann)
    made, first = group.seq, ann.get(path)
    ann.patch(path, {"sheet": None}), ann.delete(path), bob.post(CHECKS, {"pool": 1})
    with group.unchanged():
        for caller, seq in ((ann, made + 1), (bob, made + 2), (ann, made + 3), (spectator, made + 2)):
            refused(undo(caller, seq), 403)
    assert [undo(ann, seq).status_code for seq in (made + 2, made + 1)] == [201, 201]
    assert ann.get(path)["sheet"] == first["sheet"]
    refused(undo(ann, made + 1), 409, "already_undone")
    refused(undo(ann, made), 403)
    path = lin_of(ann)
    assert undo(ann).status_code == 201
    refused(ann.send("GET", path), 404)


@pytest.mark.parametrize("body", [{}, {"faces": [1]}, {"visibility": "blind"}])
def test_a_roll_stays(group, body):
    group.gm.patch("", {"settings": {"manual_dice": True}})
    group.ann.post(CHECKS, {"pool": 1} | body)
    refused(undo(group.ann), 403)


def test_an_undo_is_no_way_round_the_bookkeeping(group):
    ann = group.ann
    rich, path = lin_of(ann, group.gm, purse={"xp": 5}), lin_of(ann)
    ann.delete(rich)
    refused(undo(ann), 403)
    group.gm.patch("", PRICED)
    for slip in (
        lambda: ann.post(f"{path}/damage", {"lethal": 2}),
        lambda: ann.patch(path, {"sheet": {"willpower_spent": 1}}),
        lambda: ann.delete(path),
    ):
        slip()
        refused(undo(ann), 403)
        assert undo(group.gm).status_code == 201
    ann.patch(path, {"name": "Lyn"})
    assert undo(ann).status_code == 201


def test_a_gms_later_change_and_a_former_gms_own_stay(group):
    ann = group.ann
    path = lin_of(ann)
    ann.patch(path, {"name": "Lyn"})
    renamed = group.seq
    group.gm.post(f"{path}/damage", {"lethal": 2})
    refused(undo(ann, renamed), 409, "undo_blocked")

    former = group.join("Former", "gm")
    former.patch(path, {"purse": {"xp": 5}})
    paid = group.seq
    group.gm.patch(f"/members/{former.id}", {"role": "player"})
    refused(undo(former, paid), 403)


def test_a_draft_and_an_action_come_back_but_not_an_approval_or_progress(group):
    ann = group.ann
    draft = ann.post(CHARACTERS, {"name": "Anya", "aspects": [{"name": "Running", "rank": 2}]})
    action = ann.post(ACTIONS, {"name": "Work", "pool": 3, "dc": 99})
    for path, step in ((f"{CHARACTERS}/{draft['id']}", "approve"), (f"{ACTIONS}/{action['id']}", "rolls")):
        ann.delete(path)
        assert undo(ann).status_code == 201
        group.gm.post(f"{path}/{step}")
        ann.delete(path)
        refused(undo(ann), 403)

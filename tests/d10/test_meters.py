"""Changing one meter by an amount."""

from unittest.mock import patch

import pytest

from rollwright import Client, RollwrightError, known_event
from tests.support.d10 import PRICED, Character, effect
from tests.support.group import D10_CHARACTERS, Group, refused

SHEET = {"meters": {"Mana": {"current": 5, "max": 9}, "內力": {"current": 1, "max": 1}}}


def left(character, meter="Mana"):
    return character.get()["sheet"]["meters"][meter]["current"]


def undo(caller, group):
    return caller.send("POST", f"/events/{group.seq}/undo")


def test_it_changes_one_meter_and_nothing_else(group):
    lin = Character(group.ann, SHEET)
    before = lin.edit(group.gm, sheet={"effects": [effect("Blessing", strength=1)]})["sheet"]
    assert lin.tell("meter-changes", meter=" ｍａｎａ", amount=-3, reason="Fireball") == (
        "A meter of “Lin” changes (“Mana”: 5 → 2/9; Fireball)"
    )
    assert lin.get()["sheet"] == before | {"meters": before["meters"] | {"Mana": {"current": 2, "max": 9}}}
    assert lin.do("meter-changes", meter="内力", amount=-1)["request"]["meter"] == "內力"
    assert lin.tell("meter-changes", meter="Mana", amount=50).endswith("(“Mana”: 2 → 9/9, +50 asked for)")


@pytest.mark.parametrize(
    ("before", "amount", "after"), [(12, -1, 11), (12, 0, 12), (12, 1, 12), (-2, 1, -1), (-2, -1, -2)]
)
def test_a_meter_outside_its_bounds_moves_only_towards_them(api, group, before, amount, after):
    sheet = {"meters": {"Mana": {"current": before, "max": 9}}}
    read = api.post("/v1/d10/sheets/read", json={"text": f"mana{amount:+}", "onto": sheet}).json()
    with patch("rollwright.games.d10.characters.api.require_in_range"):  # as earlier releases stored them
        lin, mo = Character(group.ann, sheet), Character(group.ann, sheet)
    lin.send("meter-changes", meter="Mana", amount=amount)
    mo.edit(sheet={"meters": read["sheet"]["meters"]})
    assert left(mo) == left(lin) == after


@pytest.mark.parametrize(("amount", "after"), [(-5, 0), (-6, None), (0, 5), (4, 9), (5, 9)])
def test_its_bounds_are_those_of_a_typed_sheet(api, group, amount, after):
    read = api.post("/v1/d10/sheets/read", json={"text": f"mana{amount:+}", "onto": SHEET}).json()
    assert (read["sheet"]["meters"]["Mana"]["current"], bool(read["warnings"])) == (
        5 if after is None else after,
        after is None,
    )
    lin = Character(group.ann, SHEET)
    if after is None:
        with group.unchanged():
            refused(lin.send("meter-changes", meter="Mana", amount=amount), 409, "cannot_afford", "/amount")
    else:
        assert lin.do("meter-changes", meter="Mana", amount=amount)["applied"] == after - 5
        assert left(lin) == after


def test_it_needs_the_owner_and_a_meter_of_the_sheet(group):
    lin, bob = Character(group.ann, SHEET | {"custom": {"Luck": 2}}), group.bob
    with group.unchanged():
        refused(lin.send("meter-changes", bob, meter="Mana", amount=-1), 403)
        refused(lin.send("meter-changes", meter="Luck", amount=-1), 422, "invalid_request", "/meter")
        refused(lin.send("meter-changes", meter="Mana", amount=10**10), 422, "invalid_request", "/amount")


def test_a_player_undoes_it_unless_that_would_refill_at_a_priced_table(group):
    lin = Character(group.ann, SHEET)
    lin.do("meter-changes", meter="Mana", amount=-2)
    assert (undo(group.ann, group).status_code, left(lin)) == (201, 5)

    group.gm.patch("", {"settings": PRICED})
    lin.do("meter-changes", meter="Mana", amount=-2)
    with group.unchanged():
        refused(undo(group.ann, group), 403)
        refused(lin.send("meter-changes", meter="Mana", amount=1), 403, "forbidden", "/amount")
    lin.do("meter-changes", group.gm, meter="Mana", amount=1)
    assert left(lin) == 4


def test_a_reveal_shows_what_was_asked_for_and_not_the_meter(group):
    Character(group.gm, SHEET, "Lich", public_name="Shade").do("meter-changes", meter="Mana", amount=50)
    seq = group.seq
    group.gm.post(f"/events/{seq}/reveal")
    seen = group.ann.get(f"/events/{seq}", locale="en")
    assert seen["data"].keys() == {"character_id", "request"}
    assert seen["text"] == "A meter of “Shade” changes (“Mana”: +50 asked for)"


def test_the_client_has_a_typed_method_for_it(sqlite_server):
    ann = Group(sqlite_server.http).ann
    lin = Character(ann, SHEET)
    with Client(sqlite_server.url) as client:
        table = client.table(ann.table_id, ann.token)
        event = table.change_d10_meter(lin.id, meter="mana", amount=-4)
        assert (event.data.applied, event.data.character.sheet.meters["Mana"].current) == (-4, 1)
        assert known_event(table.get_event(event.seq)).data.request.amount == -4
        with pytest.raises(RollwrightError, match="cannot_afford: The meter has only 1 left"):
            table.change_d10_meter(lin.id, meter="mana", amount=-4)


@pytest.mark.parametrize(
    ("meter", "fault"),
    [
        ({"current": -1, "max": 9}, "current"),
        ({"current": 10, "max": 9}, "current"),
        ({"current": 0, "max": -1}, "max"),
    ],
)
def test_no_request_puts_it_outside_its_range(group, meter, fault):
    lin, sheet = Character(group.ann, SHEET), {"meters": {"Mana": meter}}
    with group.unchanged():
        for response in (
            group.ann.send("PATCH", lin.path, {"sheet": sheet}),
            lin.send("purchases", sheet=sheet),
            group.ann.send("POST", D10_CHARACTERS, {"name": "Mo", "sheet": sheet}),
        ):
            refused(response, 422, "invalid_request", f"/sheet/meters/Mana/{fault}")


def test_what_is_above_a_lowered_maximum_is_lost(group):
    sheet = Character(group.ann, SHEET).edit(sheet={"meters": {"mana": {"max": 3}}})["sheet"]
    assert sheet["meters"]["Mana"] == {"current": 3, "max": 3}

"""Adding one effect, weapon or ability, and removing one."""

import pytest

from tests.support.d10 import PISTOL, PRICED, Character, effect, sheet
from tests.support.group import refused

BLESSING = effect("Blessing", 3, strength=2)
ENTRIES = [
    ("effect", "effects", BLESSING),
    ("weapon", "weapons", PISTOL),
    ("ability", "abilities", {"name": "Tough/II", "level": 1}),
]


def add(character, by=None, **body):
    return (by or character.by).post(f"{character.path}/additions", body)


def remove(character, by=None, **body):
    return (by or character.by).post(f"{character.path}/removals", body)


def names(character, field="effects"):
    return [each["name"] for each in character.get()["sheet"][field]]


@pytest.mark.parametrize(("field", "listed", "entry"), ENTRIES)
def test_it_gives_the_sheet_and_the_event_that_a_patch_would(group, field, listed, entry):
    other = entry | {"name": "Other"}
    lin, twin = (Character(group.ann, {listed: [other]}) for _ in range(2))

    def last_change():
        event = group.ann.get(f"/events/{group.seq}", locale="en")
        character = event["data"]["character"]
        return (
            event["type"],
            event["text"],
            event["data"]["changes"],
            character["sheet"],
            character["derived"],
        )

    assert add(lin, **{field: entry}) == lin.get()
    added = last_change()
    twin.edit(sheet={listed: [other, entry]})
    assert added == last_change()
    assert remove(lin, **{field: " ｏｔｈｅｒ"}) == lin.get()
    removed = last_change()
    twin.edit(sheet={listed: [entry]})
    assert removed == last_change()
    assert names(lin, listed) == [entry["name"]]


def test_it_keeps_what_another_member_has_just_added(group):
    lin = Character(group.ann)
    add(lin, group.gm, effect=effect("Curse", strength=-1))
    assert add(lin, effect=BLESSING)["derived"]["values"]["strength"] == 2
    remove(lin, effect="Blessing")
    assert names(lin) == ["Curse"]


def test_a_name_that_is_taken_needs_overwrite(group):
    lin = Character(group.ann, {"effects": [BLESSING, effect("Haste")]})
    renewed = effect("BLESSING", 9)
    with group.unchanged():
        refused(lin.send("additions", effect=renewed), 409, "already_on_sheet", "/effect/name")
        assert add(lin, effect=BLESSING, overwrite=True)["version"] == 1
    effects = add(lin, effect=renewed, overwrite=True)["sheet"]["effects"]
    assert [(each["name"], each["rounds"]) for each in effects] == [("BLESSING", 9), ("Haste", None)]


def test_of_namesakes_one_goes_if_they_are_alike(group):
    lin = Character(
        group.ann, {"effects": [effect("Bleeding", 1), effect("Bleeding", 2), BLESSING, BLESSING]}
    )
    with group.unchanged():
        refused(lin.send("removals", effect="Bleeding"), 422, pointer="/effect")
        refused(lin.send("additions", effect=effect("Bleeding"), overwrite=True), 422, pointer="/effect")
    remove(lin, effect="Blessing")
    assert names(lin) == ["Bleeding", "Bleeding", "Blessing"]


def test_bad_requests_name_their_cause(group):
    full = {"effects": [effect(f"No. {n}") for n in range(99)] + [effect("Giant", strength=10_000)]}
    lin, bob = Character(group.ann, full), group.bob
    mighty = {"name": "Mighty", "bonuses": [{"to": "strength", "amount": 1}]}
    with group.unchanged():
        assert "100" in refused(lin.send("additions", effect=BLESSING), 422, pointer="/effect")["detail"]
        assert "bonuses" in refused(lin.send("additions", ability=mighty), 422, pointer="/ability")["detail"]
        refused(lin.send("additions", weapon={"name": "Stick"}), 422, pointer="/weapon/kind")
        assert "exactly one" in refused(lin.send("additions"), 422)["detail"]
        refused(lin.send("removals", effect="Giant", weapon="Stick"), 422)
        refused(lin.send("removals", weapon="Giant"), 404, pointer="/weapon")
        refused(lin.send("removals", bob, effect="Giant"), 403)


def test_at_a_priced_table_it_is_for_a_draft_or_a_gm(group):
    group.gm.patch("", {"settings": PRICED})
    lin = Character(group.ann, sheet())
    add(lin, weapon=PISTOL)
    feats = [lin.send("additions", ability={"name": f"Feat {n}", "level": 3}) for n in range(5)]
    refused(feats[-1], 422, "invalid_build")
    lin.do("approve", group.gm)
    add(lin, group.gm, effect=BLESSING)
    with group.unchanged():
        refused(lin.send("additions", effect=effect("Haste")), 403)
        refused(lin.send("removals", effect="Blessing"), 403)


def test_a_player_undoes_it_and_a_retry_adds_nothing(group):
    lin = Character(group.ann)
    request = "POST", f"{lin.path}/additions", {"effect": BLESSING}, {"Idempotency-Key": "once"}
    assert group.ann.succeed(request[0], 201, *request[1:]) == group.ann.send(*request).json()
    assert names(lin) == ["Blessing"]
    group.ann.post(f"/events/{group.seq}/undo")
    assert names(lin) == []

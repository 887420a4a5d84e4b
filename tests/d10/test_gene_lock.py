"""The gene lock: its chances, its roll, its gifts and its price."""

import pytest

from rollwright import verify
from rollwright.games.d10.rules.gene_lock import gives_a_chance
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import D10Wounds
from tests.support.d10 import Character, Combat, sheet
from tests.support.group import refused

OPEN, CLOSE = "gene-lock/open", "gene-lock/close"


def with_lock(group, fields=None, purse=None, **lock):
    character = Character(group.gm, fields, owner=group.ann.id, purse=purse or {})
    character.do("gene-lock/adjustments", **lock)
    character.by = group.ann
    return character


def lock_of(character, *fields):
    lock = character.get().get("gene_lock", {})
    return tuple(lock.get(field) for field in fields)


@pytest.mark.parametrize(
    ("health", "lethal", "damage", "expected"),
    [
        (10, 0, {"bashing": 10}, False),
        (10, 0, {"bashing": 15}, True),
        (10, 4, {"lethal": 4}, False),
        (10, 3, {"lethal": 5}, True),
        (11, 0, {"lethal": 5}, False),
        (11, 0, {"lethal": 6}, True),
        (10, 8, {"lethal": 3}, True),
        (10, 4, {"lethal": 6}, True),
        (10, 0, {"aggravated": 1}, True),
    ],
)
def test_which_hits_give_a_chance(health, lethal, damage, expected):
    before = Stats(D10Sheet(size=health - 1, wounds=D10Wounds(lethal=lethal)))
    assert gives_a_chance(before, before.with_track(before.track.damaged(D10Wounds(**damage))[0])) is expected


def test_an_enemys_hit_gives_a_chance_and_a_mortal_one_gives_the_team_one(group):
    claws = sheet(strength=5, brawl=3, weapons=[{"name": "Claws", "kind": "brawl", "wound": "lethal"}])
    ghoul, friend = Character(group.gm, claws, "Ghoul", npc=True), Character(group.gm, claws, "Friend")
    lin, mei = Character(group.ann, sheet(dexterity=0)), Character(group.bob, name="Mei")
    combat = Combat(group.gm, [ghoul, lin, mei], [9, 5, 1])
    hit = {"defender": lin.id, "weapon": "Claws", "faces": [8] * 3 + [1] * 5}
    assert "gene_lock_chances" not in friend.do("attacks", **hit)
    assert "A chance to open the gene lock, with `.gene open`: “Lin”" in ghoul.tell("attacks", **hit)
    assert ghoul.do("attacks", **hit)["gene_lock_chances"] == [lin.id, mei.id]
    group.gm.post(f"/events/{group.seq}/undo")
    assert [lock_of(each, "chance") for each in (lin, mei)] == [(True,), (None,)]
    combat.next(), combat.next()
    assert lock_of(lin, "chance") == (False,)


def test_a_chance_is_one_roll_with_proficiency_and_the_legend_of_presence(group):
    refused(Character(group.ann).send(OPEN), 409, "gene_lock_closed")
    lin = with_lock(group, sheet(presence=6), chance=True)
    refused(lin.send("gene-lock/adjustments", chance=True), 403)
    assert lin.tell(OPEN, faces=[8]) == "Ann: “Lin” fails to open the gene lock (1d10 [8]+1 = 9 against 10)"
    refused(lin.send(OPEN), 409, "gene_lock_closed")
    for face, is_first, proficiency in ((9, True, 2), (7, False, 4)):
        lin.do("gene-lock/adjustments", group.gm, chance=True)
        assert lin.do(OPEN, faces=[face])["is_first"] is is_first
        assert lock_of(lin, "open", "proficiency", "chance") == (1, proficiency, False)
        refused(lin.send(OPEN), 409, "gene_lock_open")
        group.gm.post("/d10/scene/end", {})
    group.gm.post("/d10/film/end", {})
    assert lock_of(lin, "open", "proficiency") == (0, 6)


def test_what_the_first_two_stages_give(group):
    lin = with_lock(group, sheet(perception=11, intelligence=6, strength=2), stage=1, proficiency=10)

    def check(*traits, **fields):
        return lin.odds("checks", traits=traits, **fields)["check"]

    assert check("intelligence", "science") is None
    assert lin.do(OPEN)["result"] is None
    assert lin.derived["willpower_left"] == 1
    assert [check("intelligence", "science")["pool"], check("strength", willpower=True)["pool"]] == [
        7,
        2 + 1 + 3 + 6,
    ]
    lin.do("gene-lock/adjustments", group.gm, chance=True)
    assert lin.do(OPEN, attribute="dexterity", faces=[9, 9])["request"] == {"stage": 2, "bonus": 0}
    assert (lin.derived["values"]["dexterity"], check("dexterity")["bonus_successes"]) == (7, 1 + 2)
    assert check("strength", willpower=True)["pool"] == 2 + 1 + 3 + 11
    lin.do(OPEN, attribute="strength")
    assert [lin.derived["values"][each] for each in ("strength", "dexterity")] == [8, 1]
    lin.do(CLOSE)
    assert (lin.get()["sheet"]["effects"], lock_of(lin, "stage", "proficiency")) == ([], (2, 2))


def test_a_forced_attempt_stakes_xp(group):
    lin = with_lock(group, sheet(stamina=2, resolve=4), {"xp": 5}, stage=1, proficiency=8)
    refused(lin.send(OPEN), 409, "gene_lock_closed")
    failed = lin.do(OPEN, force=True, faces=[1])
    assert (failed["xp_lost"], failed["strain"]["pain"], failed["strain"]["stamina_damage"]) == (3, 2, 1)
    refused(lin.send(OPEN, force=True), 409, "cannot_afford")
    lin.do("awards", group.gm, xp=1, reason="Play")
    assert lin.do(OPEN, force=True, faces=[2])["character"]["purse"]["xp"] == 3
    assert (lock_of(lin, "open", "proficiency"), lin.derived["willpower_left"]) == ((1, 10), 3)


def test_closing_hurts_for_each_round_and_more_past_the_safe_ones(group):
    lin = with_lock(group, sheet(stamina=3, resolve=3, composure=1, survival=1), chance=True)
    lin.do(OPEN, faces=[10])
    combat = Combat(group.gm, [lin])
    for _ in range(2):
        combat.next()
    closed = lin.do(CLOSE, faces=[8, 1, 1, 1])
    assert closed["strain"] == {"pain": 2, "stamina_damage": 0, "pain_to_save": 2}
    assert lin.derived["conditions"]["pain"]["points"] == 3
    refused(lin.send(CLOSE), 409, "gene_lock_closed")
    group.gm.post(f"/events/{group.seq}/undo")
    combat.do("finish")
    assert lock_of(lin, "open", "pain_due") == (0, 2)
    assert len(lin.do("rest", minutes=1)["rolls"]) == 1
    assert verify(group.gm.send("GET", "/export").content).checked == 2


def test_ruinous_pain_closes_the_lock(group):
    lin = with_lock(group, stage=1, proficiency=10)
    lin.do(OPEN)
    combat = Combat(group.gm, [lin])
    upkeep = [combat.do("next")["upkeep"][0] for _ in range(4)]
    assert [each.get("gene_lock_closed") for each in upkeep] == [
        *[None] * 3,
        {"pain": 6, "stamina_damage": 2, "pain_to_save": 0},
    ]
    assert combat.get()["order"][0]["visible"] == ["unconscious"]


def test_stage_3_is_given_and_stage_4_is_rolled(group):
    lin = with_lock(group, stage=3, chance=True)
    refused(lin.send("gene-lock/adjustments", group.gm, proficiency=2), 422, pointer="/proficiency")
    assert lin.do(OPEN, faces=[9, 9, 9, 9])["result"]["success"]
    assert lock_of(lin, "stage", "open", "proficiency") == (4, 4, 2)

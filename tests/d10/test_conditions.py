"""Conditions and states: what they do to a sheet, and the commands that give and end them."""

import pytest

from rollwright.games.d10.rules.conditions import condition_rules, state_rules
from rollwright.games.d10.rules.damage_shapes import DAMAGE_TYPES
from rollwright.games.d10.rules.tags import TAGS
from rollwright.games.d10.rules.vocabularies import AILMENTS
from rollwright.text.words import LOCALES, words_for
from tests.support.d10 import PRICED, Character, Stored, sheet, wounds_of
from tests.support.group import ACTIONS

HARDY = sheet(
    **dict.fromkeys(
        ("strength", "dexterity", "stamina", "perception", "resolve", "composure", "presence"), 4
    ),
    **dict.fromkeys(("athletics", "survival", "investigation", "socialize"), 2),
)
RUN = {"traits": ["dexterity", "athletics"]}


def having(**points):
    return HARDY | {"conditions": {name: {"stacking": number} for name, number in points.items()}}


def refused(response):
    return response.json().get("code")


# What 2 points take from running, talking, searching, speed and base defence; and the state when heavy.
@pytest.mark.parametrize(
    ("condition", "losses", "heavy"),
    [
        ("freezing", (2, 0, 0, 2, 2), "frozen"),
        ("burning", (0, 0, 0, 0, 0), None),
        ("bleeding", (0, 0, 0, 0, 0), None),
        ("tinnitus", (0, 0, 0, 0, 0), "deaf"),
        ("dazzle", (0, 0, 0, 0, 0), "blind"),
        ("nausea", (2, 2, 2, 0, 0), "retching"),
        ("petrifying", (2, 0, 0, 2, 2), "stone"),
        ("mind_binding", (0, 0, 2, 2, 2), "held"),
        ("entanglement", (2, 0, 0, 2, 2), "held"),
        ("paralysis", (2, 0, 0, 2, 2), "held"),
        ("pain", (0, 2, 2, 0, 2), "unconscious"),
        ("dizziness", (2, 0, 2, 2, 0), "unconscious"),
        ("charm", (0, 0, 0, 0, 0), "enthralled"),
        ("fatigue", (2, 0, 0, 2, 0), "exhausted"),
        ("dejection", (2, 2, 2, 0, 0), "despairing"),
        ("agitation", (0, 2, 0, 0, 2), "manic"),
        ("fear", (0, 0, 0, 0, 0), "panicked"),
        ("drowsiness", (2, 0, 2, 2, 0), "asleep"),
        ("limb", (0, 0, 0, 0, 0), "maimed"),
        ("slowing", (0, 0, 0, 2, 0), "stopped"),
    ],
)
def test_each_condition(ask, condition, losses, heavy):
    light = having(**{condition: 2})
    checks = (RUN["traits"], ["presence", "socialize"], ["perception", "investigation"])
    dice = [6 - ask("sheet-checks", sheet=light, traits=traits)["check"]["pool"] for traits in checks]
    values = ask("sheets/derive", sheet=light)["values"]
    assert (*dice, 13 - values["speed"], 4 - values["base_defense"]) == losses
    assert ask("sheets/derive", sheet=having(**{condition: 4}))["states"][:1] == ([heavy] if heavy else [])


def test_every_name_finds_its_own_id():
    assert len(condition_rules()) == 20
    assert "helpless" in state_rules()
    for known in (AILMENTS, TAGS, DAMAGE_TYPES):
        for words in map(words_for, LOCALES):
            assert {each: known.find(known.said(words, each)) for each in known.names} == {
                each: each for each in known.names
            }


def test_a_penalty_of_the_story_needs_its_tag(ask):
    search = {"sheet": having(tinnitus=2), "traits": ["perception", "investigation"]}
    plain = ask("sheet-checks", "en", **search)
    assert (plain["check"]["pool"], plain["parts"][-1]["needs_tag"]) == (6, "listening")
    assert "tinnitus (left out, with no tag “listening”)" in plain["text"]
    assert ask("sheet-checks", **search, tags=["聆聽"])["check"]["pool"] == 4


def test_states_halve_fail_and_replace(ask):
    blind = ask("sheet-checks", "en", sheet=having(dazzle=4), **RUN, faces=[8, 8, 8, 1, 1, 1])
    assert (blind["check"]["halved"], blind["result"]["successes"]) == (True, 1)
    assert "blind (successes halved)" in blind["text"]
    odds = ask("sheet-checks/odds", sheet=having(dazzle=4), traits=["strength"], again=11)
    assert odds["success"] == pytest.approx(1 - 0.7**4 - 4 * 0.3 * 0.7**3)
    held = ask("sheet-checks", sheet=having(paralysis=4), **RUN)
    assert (held["check"], held["parts"][-1]["source"]) == (None, "held")
    assert ask("sheet-checks", sheet=having(paralysis=4), save="fortitude")["check"]["pool"] == 6
    assert ask("sheet-checks", sheet=having(dejection=5), **RUN)["check"]["pool"] == 1


def test_the_two_counters_as_in_the_books_example(group):
    lin = Character(group.ann, HARDY)

    def counters(verb, **body):
        after = lin.do(verb, condition="nausea", **body)["character"]["sheet"]["conditions"]
        return after and (after["nausea"]["stacking"], after["nausea"]["fixed"])

    assert counters("conditions", points=10) == (0, 10)
    assert counters("conditions", points=8, stacks=True) == (8, 10)
    assert counters("conditions", points=4) == (8, 10)
    assert counters("condition-removals", points=6) == (6, 6)
    assert counters("conditions", points=3, stacks=True) == (9, 6)
    assert counters("condition-removals") == {}
    assert lin.tell("condition-removals", condition="nausea") == "“Lin” gets relief (nausea: unchanged)"


def test_opposites_cancel_the_frozen_take_cold_and_the_immune_nothing(group):
    lin = Character(
        group.ann, having(burning=3) | {"abilities": [{"name": "A", "immunities": ["pain", "prone"]}]}
    )
    text = lin.tell("conditions", condition="freezing", points=7)
    assert text == "“Lin” is afflicted (freezing +4; now freezing 4 (heavy), frozen)"
    more = lin.do("conditions", condition="freezing", points=2, stacks=True)
    assert (more["applied"], wounds_of(more["character"]["sheet"]["wounds"])) == (0, (0, 2, 0))
    assert [lin.do("conditions", condition=each)["applied"] for each in ("pain", "prone")] == [0, 0]


def test_a_state_is_an_effect(group):
    lin = Character(group.ann, HARDY)
    for _ in range(2):
        lin.do("conditions", condition="asleep", until="scene")
    assert (len(lin.get()["sheet"]["effects"]), lin.derived["states"]) == (1, ["asleep", "helpless"])
    assert refused(lin.send("checks", **RUN)) == "forbidden_by_state"
    assert lin.do("condition-removals", condition="asleep")["character"]["sheet"]["effects"] == []
    for body in ({"condition": "prone", "points": 2}, {"condition": "pain", "rounds": 2}):
        assert refused(lin.send("conditions", **body)) == "invalid_request"
    assert "`paralysis`" in lin.send("conditions", condition="paralisys").json()["detail"]


def test_a_save_takes_off_its_successes_and_is_undone(group):
    lin = Character(group.ann, having(pain=3))
    before = lin.get()["sheet"]
    faces = [8, 9, 1, 1, 1, 1, 1, 1, 1]
    event = lin.send("condition-saves", condition="pain", willpower=True, faces=faces).json()
    assert (event["data"]["applied"], lin.derived["conditions"]["pain"]["points"]) == (-2, 1)
    assert lin.get()["sheet"]["willpower_spent"] == 1
    group.gm.post(f"/events/{event['seq']}/undo")
    assert lin.get()["sheet"] == before
    assert refused(lin.send("condition-saves", condition="fear")) == "no_condition"


def test_anyone_pays_for_a_repair_between_films(group):
    lin = Character(group.ann, having(pain=3))
    bob = Character(group.bob, name="Bob")
    bob.edit(group.gm, purse={"points": 120})
    repair = {"condition": "pain", "patient": lin.id}
    assert refused(bob.send("repairs", **repair)) == "cannot_afford"
    text = bob.tell("repairs", **repair, points=2)
    assert text == "The Lord God repairs “Lin” (pain -2; “Bob” paid 100 reward points; now pain 1)"
    assert bob.get()["purse"]["points"] == 20
    group.gm.patch("", {"settings": {"d10": {"in_film": True}}})
    assert refused(bob.send("repairs", **repair)) == "in_film"


def test_under_priced_bookkeeping_a_player_only_suffers(group):
    lin = Character(group.ann, HARDY)
    group.gm.patch("", {"settings": PRICED})
    lin.do("conditions", condition="pain", points=2)
    lin.edit(sheet={"conditions": {"pain": {"fixed": 3}}})
    assert refused(lin.send("condition-removals", condition="pain")) == "forbidden"
    assert refused(lin.send("conditions", condition="stone")) == "forbidden"
    assert (
        refused(group.ann.send("PATCH", lin.path, {"sheet": {"conditions": {"pain": None}}})) == "forbidden"
    )
    [copy] = lin.do("copies", group.gm)["copies"]
    assert group.gm.get(f"/d10/characters/{copy}")["sheet"]["conditions"] == {}


def test_an_extended_action_feels_conditions_and_bonuses(group):
    patient = {"name": "Patient", "check_bonuses": [{"on": ["extended"], "dice": "3", "again": 9}]}
    lin = Character(group.ann, having(agitation=2, dazzle=4) | {"abilities": [patient]})
    action = Stored(
        group.ann,
        ACTIONS,
        {"name": "Climb", "dc": 900, "period": {"unit": "hour"}, "character": lin.id, **RUN},
    )
    request = action.do("rolls")["request"]
    assert (request["pool"], request["again"], request["halved"]) == (7, 9, True)
    assert "halved" not in action.do("rolls", pool=3)["request"]
    lin.do("condition-removals", condition="dazzle")
    assert "halved" not in action.do("rolls")["action"]
    lin.do("conditions", condition="agitation", points=4)
    assert refused(action.send("rolls")) == "forbidden_by_state"

"""Traits, derived values and wounds."""

import json
import subprocess
import sys

import pytest
from hypothesis import given, strategies as st

from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.games.d10.sheets.trait_names import find_trait, misspelt_trait
from tests.support.d10 import PISTOL, effect, sheet, sheets, wounds, wounds_of
from tests.support.group import refused


def test_every_listed_name_finds_its_trait(api, ask):
    listed = api.get("/v1/d10/traits").json()
    assert [len(listed[kind]) for kind in ("attributes", "skills", "derived", "conditions")] == [
        9,
        22,
        14,
        20,
    ]
    traits = [*listed["attributes"], *listed["skills"], *listed["derived"]]
    for trait in traits:
        assert list(trait["names"]) == ["en", "zh-Hans", "zh-Hant", "ru"]
        for name in (trait["id"], *trait["names"].values(), *trait["aliases"]):
            assert find_trait(name) == find_trait(name.upper()) == trait["id"], name
    values = ask("sheets/derive", sheet={})["values"]
    assert values.keys() == {trait["id"] for trait in traits if not trait["family"]}


def test_the_chinese_names_are_the_rulebooks(api):
    listed = api.get("/v1/d10/traits").json()
    assert " ".join(each["names"]["zh-Hant"] for each in listed["attributes"] + listed["skills"]) == (
        "力量 敏捷 耐力 智力 感知 決心 風度 操控 沉著 運動 肉搏 駕駛 槍械 手上功夫 躲藏 求生 白刃 弓箭 "
        "學識 電腦 手藝 調查 醫學 神秘學 科學 動物溝通 感受 表達 脅迫 交際 掩飾"
    )


@pytest.mark.parametrize(
    ("name", "trait"),
    [
        ("ＤＥＸ", "dexterity"),
        (" animal-KEN ", "animal_ken"),
        ("操纵", "manipulation"),
        ("神祕學", "occult"),
        ("чутье", "insight"),
        ("手藝－烹飪", "crafts:烹飪"),
        ("Crafts: Wood-carving", "crafts:Wood-carving"),
        ("意志", "will"),
        ("運動-攀爬", None),
        ("luck", None),
    ],
)
def test_a_trait_is_found_however_it_is_typed(name, trait):
    assert find_trait(name) == trait


def test_one_slip_is_told_from_two():
    assert {misspelt_trait(name) for name in ("strenght", "strngth", "strengths", "ztrength")} == {"strength"}
    assert misspelt_trait("ловкасть") == "dexterity"
    assert {misspelt_trait(name) for name in ("stregnht", "strenghts", "brwl", "力董")} == {None}


@pytest.mark.parametrize(
    ("sent", "pointer", "remedy"),
    [
        ({"attributes": {"strenght": 3}}, "/attributes/strenght", "did you mean `strength`?"),
        ({"attributes": {"力量": 3}}, "/attributes/力量", "send `strength`"),
        ({"attributes": {"brawl": 3}}, "/attributes/brawl", "`brawl` is not the kind"),
        ({"skills": {"crafts": 1}}, "/skills/crafts", "`crafts:cooking`"),
        ({"skills": {"brawl:kicks": 1}}, "/skills/brawl:kicks", "did you mean `brawl`?"),
        ({"skills": {"crafts:烹飪": 1, "crafts:烹饪": 2}}, "/skills/crafts:烹饪", "used twice"),
        ({"skills": {"brawl": 16}}, "/skills/brawl", "at most 15"),
        ({"effects": [effect("x", armour=1)]}, "/effects/0/bonuses/0/to", "send `armor`"),
        ({"effects": [effect("x", health=6000)] * 2}, "", "Health to 10000"),
        ({"weapons": [PISTOL, PISTOL | {"name": "手枪"}]}, "/weapons", "one name"),
        ({"custom": {str(n): n for n in range(201)}}, "/custom", "at most 200"),
        ({"custom": {" ": 1}}, "/custom", "a name of 1 to 200"),
        ({"custom": {"a\0": 1}}, "/custom", "a name of 1 to 200"),
        ({"abilities": [{"name": "a", "description": "x" * 4000}] * 51}, "/abilities", "200000"),
        (
            {"abilities": [{"name": "a", "bonuses": [{"to": "speed", "amount": 0}] * 99}] * 21},
            "",
            "2000 bonuses",
        ),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(api, sent, pointer, remedy):
    response = api.post("/v1/d10/sheets/derive", json={"sheet": sent}, params={"locale": "ru"})
    problem = refused(response, 422, "invalid_request", f"/sheet{pointer}")
    assert remedy in problem["detail"]


def test_many_unknown_traits_are_refused_at_the_first(api):
    abilities = [{"name": "a", "bonuses": [{"to": "\ud800", "amount": 1}] * 100}] * 200
    response = api.post("/v1/d10/sheets/derive", content=json.dumps({"sheet": {"abilities": abilities}}))
    assert len(refused(response, 422, "invalid_request", "/sheet/abilities/0/bonuses/0/to")["errors"]) == 1


def test_whole_numbers_may_be_floats(ask):
    values = ask("sheets/derive", sheet={"attributes": {"strength": 3.0}, "size": 4.0})["values"]
    assert (values["strength"], values["speed"]) == (3, 8)


def test_bonuses_reach_what_follows_and_stop_at_zero(ask):
    effects = [effect("a", dexterity=4, dodge=-5, strength=-9, health=2), effect("b", **{"crafts:烹饪": 2})]
    derived = ask("sheets/derive", sheet=sheet(dexterity=2, effects=effects) | {"skills": {"crafts:烹飪": 1}})
    shown = ("dexterity", "dodge", "defense_successes", "strength", "speed", "health", "crafts:烹飪")
    assert [derived["values"][name] for name in shown] == [6, 0, 1, 0, 14, 8, 3]
    assert "crafts:烹饪" not in derived["values"]


@pytest.mark.parametrize(
    ("sent", "track", "state", "condition"),
    [
        (sheet(stamina=0), (0, 0, 0), "dead", "unhurt"),
        (sheet(wounds={"lethal": 3}), (0, 3, 0), "up", "light"),
        (sheet(wounds={"lethal": 3, "bashing": 1}), (1, 3, 0), "up", "moderate"),
        (sheet(wounds={"lethal": 6}), (0, 6, 0), "unconscious", "moderate"),
        (sheet(wounds={"aggravated": 5}), (0, 0, 5), "up", "severe"),
        (sheet(wounds={"bashing": 4, "lethal": 4, "aggravated": 3}), (0, 3, 3), "dying", "severe"),
    ],
)
def test_states_and_conditions(ask, sent, track, state, condition):
    derived = ask("sheets/derive", sheet=sent)
    assert (wounds_of(derived["wounds"]), derived["state"], derived["condition"]) == (track, state, condition)


def point_by_point(boxes, damage):
    """The rulebook's table, on a string with a letter for each point of health."""
    for changes, points in zip((".B BL LA", ".L BL LA", ".A BA LA"), damage.values(), strict=True):
        for _ in range(points):
            boxes = next((boxes.replace(old, new, 1) for old, new in changes.split() if old in boxes), boxes)
    return boxes


@given(sheets, st.lists(st.tuples(wounds, wounds), max_size=4))
def test_wounds_always_add_up_to_health_and_follow_the_table(sent, steps):
    stats = Stats(D10Sheet(**sent))
    track = stats.track
    for damage, healing in steps:
        boxes = "".join(letter * count for letter, (_, count) in zip(".BLA", track, strict=True))
        damage = dict(D10Wounds(**damage))
        track, _ = track.damaged(D10Wounds(**damage))
        assert [count for _, count in track] == list(map(point_by_point(boxes, damage).count, ".BLA"))
        track, _ = track.healed(D10Wounds(**healing))
        assert min(dict(track).values()) >= 0
    assert sum(dict(track).values()) == stats.values["health"]


def test_a_sheet_in_words(ask):
    body = {"sheet": sheet(stamina=2, willpower_spent=1), "damage": {"bashing": 2, "lethal": 5}}
    assert ask("sheets/derive", "en", **body)["text"] == (
        "health 0/7 (2 bashing, 5 lethal), unconscious; willpower 1/2; Initiative 2, Speed 7, Base Defence 1"
    )
    assert ask("sheets/derive", "zh-TW", **body)["text"].startswith("生命值0/7（2點衝擊，5點嚴重），昏迷；")


def test_a_roll_in_the_terminal_loads_no_sheets():
    program = "from rollwright.cli import cli; cli(['roll', '7a10'], standalone_mode=False)"
    modules = subprocess.check_output(
        [sys.executable, "-c", f"{program}\nimport sys; print(*sys.modules)"], text=True
    )
    assert {"numpy", "opencc", "rollwright.games.d10.rules.sheets"}.isdisjoint(modules.split())

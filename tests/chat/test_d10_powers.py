"""Abilities, pools, conditions, manoeuvres and opposed checks in chat."""

import re
from pathlib import Path

import pytest

from rollwright.text.words import LOCALES
from tests.support.d10_chat import Party, character_in, data_of
from tests.support.group import COMBATS, assert_subset

GUIDE = Path(__file__).parents[2] / "docs/chat-d10-round.md"
FIREBALL = ".ability 火球術 法術C: 魔力3, 智力+神秘學+4, 範圍 反射, 火焰L, 燃燒 差值/2"


@pytest.fixture
def party(channel):
    party = Party(channel)
    party.gm(".ri Zombie, Lin, Mei")
    return party


def test_the_guides_round(channel):
    setup, round_ = (
        re.findall(r"^\| (\w+) \| `(.+?)` \|", part, re.MULTILINE)
        for part in GUIDE.read_text(encoding="utf-8").split("## The round")
    )
    people = {name: channel.person(name) for name, _ in setup}
    for name, text in setup:
        assert people[name](text)["events"], text
    [combat] = channel.table.get(COMBATS)["items"]
    fighters = {each["name"]: each["id"] for each in combat["order"]}
    for at, name in enumerate(["Lin", "Mei", "Yun", "Ghoul", "Queen"]):
        channel.table.post(
            f"{COMBATS}/{combat['id']}/fighters/{fighters[name]}/initiative", {"initiative": 100 - at}
        )
    assert (len(round_), [name for name, _ in round_].count("GM")) == (5, 2)

    heard = [people[name](text) for name, text in round_]
    assert [each.types[-1] for each in heard] == ["d10.combat.turn_ended"] * 5, [
        each.channel for each in heard
    ]
    sword, burst, fireball, claws, grapple = (
        [event["data"] for event in each["events"][:-1]] for each in heard
    )
    assert sword[0]["manoeuvres"] == [{"id": "all_out", "level": 2}]
    assert character_in(channel, "Mei")["sheet"]["meters"]["Ammo"]["current"] == 27
    assert ("paralysis" in character_in(channel, "Ghoul")["derived"]["conditions"]) == bool(
        burst[0]["damage"]
    )
    assert [len(each["rolls"]) for each in fireball[0]["targets"]] == [1] * 4
    assert_subset(character_in(channel, "Yun")["sheet"]["meters"]["Mana"], {"current": 4, "max": 7})
    assert {each["defender"] for each in claws} == {character_in(channel, "Lin")["id"]}
    assert grapple[0]["manoeuvres"] == [{"id": "grapple"}]
    assert channel.table.get(f"{COMBATS}/{combat['id']}")["round"] == 2
    assert not any("health" in each.channel for each in heard[:3])


@pytest.mark.parametrize("locale", LOCALES)
def test_what_a_card_prints_is_read_back(party, locale):
    party.lin(".st 魔力=智力+決心")
    party.lin(FIREBALL)
    [line] = re.findall("^· (.*)", party.lin(".st show", locale=locale).channel, re.MULTILINE)
    party.mei(".st 魔力3/3")
    party.mei(f".ability {line}")
    assert party.sheet("Mei")["abilities"] == party.sheet()["abilities"]


def test_abilities_are_changed_in_place_and_removed(party):
    lin = party.lin
    lin(".ability Tough feat 2: Health+level, price 6xp # Hard to kill")
    lin(".ability Night Eyes:")
    assert "health 10/10" in lin(".ability tough feat 4: Health+level").channel
    assert lin(".ability Tough").channel == "“Lin”: tough Feat 4: Health+level, price 6XP # Hard to kill"
    assert "no ability of this name" in lin.refused(".ability Tuogh")
    assert "add it first" in party.mei.refused(FIREBALL)
    assert "“paralysis”" in lin.refused(".ability Sting: paralisis 2")
    assert lin(".ability del Tough, Night Eyes").channel.startswith(
        "“Lin” no longer has “tough”, “Night Eyes”"
    )
    assert party.sheet()["abilities"] == []


def test_pools(party):
    lin = party.lin
    lin(".st int3 魔力＝智力＋決心，luck=str*2 per scene resolve2 Rage 0/1 每天")
    sheet = party.sheet()
    assert sheet["custom"] == {}
    assert sheet["meters"] == {
        "mana": {"current": 5, "max": 5, "refill": "day"},
        "魔力": {"current": 5, "max": 5, "formula": "intelligence + resolve", "refill": "day"},
        "luck": {"current": 6, "max": 6, "formula": "strength * 2", "refill": "scene"},
        "Rage": {"current": 0, "max": 1, "refill": "day"},
    }
    assert "魔力 5/5 → 5/6" in lin(".st int+1").channel
    assert "“Resolve”" in lin.refused(".st str5 魔力=int+reslove")
    assert party.channel.person("Yun")(".st Qi=sta+3").types == ["d10.character.created"]


def test_a_use_does_what_was_meant_or_nothing(party):
    lin = party.lin
    lin(".ability Blessing: mana 2, Strength+2, 3 rounds")
    lin(".ability Bolt: mana 1, successes 3, lightning L")
    assert "it works" in party.gm(".as Lin .odds .use Bolt Zombie").to(party.gm)
    assert "private sheet" in lin.refused(".odds .use Bolt Zombie")
    assert "No such name" in lin.refused(".use Bolt Zombei")
    assert "needs a target" in lin.refused(".use Bolt")
    assert "“Blessing”, “Bolt”" in lin.refused(".use Fireball Zombie")
    assert "is not read here" in lin.refused(".use Bolt Zombie twice")
    heard = lin(".use bolt zom #zap")
    assert "3 lethal" in heard.channel
    assert "health" not in heard.channel
    assert "(3 lethal)" in heard.to(party.gm)
    lin(".use Blessing me, Mei")
    assert [party.sheet(name)["effects"][0]["rounds"] for name in ("Lin", "Mei")] == [3, 3]
    lin(".use Blessing Mei")
    assert "0 is left" in lin.refused(".use Bolt Zombie")


def test_manoeuvres_are_words_of_an_attack_or_a_use(party):
    lin = party.lin
    party.gm(".npc Zombie x1")
    party.gm(".ri Zombie 2")
    lin(".weapon Rifle gun 3 mana 1")
    assert "“short burst”" in lin.refused(".atk Zombie Rifle shrot burst")
    assert data_of(lin(".atk Zombie* Rifle 長點射 aim2 point blank"))["manoeuvres"] == [
        {"id": "long_burst"},
        {"id": "aim", "level": 2},
    ]
    assert party.sheet()["meters"]["mana"]["current"] == 0
    lin(".use drop prone")
    assert "prone" in lin(".cond").channel
    lin(".use stand up")
    assert party.sheet()["effects"] == []


def test_conditions(party):
    lin, gm = party.lin, party.gm

    def points(name="Lin"):
        return {each: had["points"] for each, had in party.character(name)["derived"]["conditions"].items()}

    gm(".cond 燃燒+1 Lin, Mei")
    gm(".cond 1點燃燒 可疊加 全員")
    gm(".cond Mei burning+1")
    lin(".狀態 燃烧-1")
    assert (points(), points("Mei")) == ({"burning": 1}, {"burning": 3})
    gm(".cond pain 2 Zombie")
    tracker = lin(".init").channel
    assert "“Mei” (burning 3)" in tracker
    assert "pain" not in tracker
    assert party.mei(".cond save burning +2 wp").types == ["d10.character.condition_resisted"]
    lin(".cond del burning")
    lin(".cond stunned 2 rounds")
    assert (points(), party.sheet()["effects"][0]["rounds"]) == ({}, 2)
    assert "stunned" in lin(".st").channel
    assert "“paralysis”" in lin.refused(".cond paralisis 2")
    assert "No such name" in lin.refused(".cond pain 2 Nobody")
    assert "do not go together" in lin.refused(".cond pain wp")
    assert "another member's" in lin.refused(".cond pain 2 Mei")
    assert "`.cond`" in lin.refused(".buff prone")


def test_typed_damage_meets_protections(party):
    party.lin(".ability Scales: fire resistance 2")
    assert data_of(party.gm(".hurt 3點火焰嚴重傷害 Lin"))["applied"]["lethal"] == 1
    assert data_of(party.lin(".hurt 1L cold"))["applied"]["lethal"] == 1
    assert "one number" in party.lin.refused(".hurt 1L fire 2B")


def test_opposed_checks(party):
    heard = party.lin(".ww 敏捷+運動(climb)+1 vs Zombie 肉搏+力量 sneaking")
    assert_subset(data_of(heard)["request"], {"active": {"pool": 7}, "label": "sneaking"})
    assert "Brawl" not in heard.channel
    assert "ask a GM" in party.lin.refused(".ww str vs Zombie sta")
    assert party.lin(".ww str vs Zombie will").types == ["d10.character.opposed"]
    assert "“Mei” wins" in party.lin(".odds .ww str vs Mei sta").channel
    assert "no DC" in party.lin.refused(".ww str dc2 vs Mei sta")
    assert "After `vs`" in party.lin.refused(".ww str vs Nobody sta")
    assert party.lin(".ww will against Zombie").types == ["d10.character.checked"]


def test_a_tag_of_the_story(party):
    party.lin(".ability Gills: “underwater”+3")
    pools = [data_of(party.lin(f".ww str{tags}"))["request"]["pool"] for tags in ("", " tags underwater")]
    assert pools == [3, 6]


def test_a_defender_chooses(party):
    lin, gm = party.lin, party.gm
    assert gm(".as Zombie .atk Lin -20 ask").types == ["d10.prompt.attack_declared"]
    assert lin(".answer wp").types == ["d10.character.attacked"]
    lin(".guard wp 0")
    assert party.character()["guard"] == {"willpower": True, "successes": 0}
    lin(".guard off")
    assert party.character()["guard"] == {"willpower": False, "successes": None}


def test_copies_share_a_turn_unless_told_not_to(channel):
    gm = channel.with_gm()
    gm(".npc Rat str1 x2")
    gm(".npc Bat str1 x1")
    assert len(gm(".ri Rat*, Bat* each")["events"]) == 3
    [combat] = channel.table.get(COMBATS)["items"]
    assert sorted(each["name"] for each in combat["order"] if each["group"]) == ["Rat", "Rat 2", "Rat 3"]


@pytest.mark.parametrize(
    ("topic", "word"),
    [("traits", "躲藏"), ("標籤", "範圍"), ("conditions", "麻痹"), ("manoeuvres", "擒抱"), ("寫法", "硬度")],
)
def test_help_lists_the_games_words(channel, topic, word):
    assert word in channel.person("Lin")(f".help {topic}", locale="zh-TW").channel

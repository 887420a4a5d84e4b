"""Whole sheets: their sections, a bestiary's block, and an export. The samples are of our own invention."""

import random
import re

import pytest

from rollwright.games.d10.reader.sheets import read_sheet
from rollwright.games.d10.reader.writing import blank_text, sheet_text
from rollwright.games.d10.rules.sheet_patches import D10SheetPatch, merged_sheet
from rollwright.games.d10.rules.sheets import D10Cost, D10Sheet
from rollwright.games.d10.rules.values import Stats
from rollwright.text.words import LOCALES, escape_for_chat, words_for
from tests.support.d10_entries import RandomEntries
from tests.support.group import assert_subset

FILLED_IN = """姓名：周嵐
性別：
年齡：31
身高/體重：168cm/55kg
語言：無
概述：做過3年急診護士，力量不大。
第2次進入影片。
專長：
冷靜（2）：
人物的先攻+2。
2級：生命值增加2點，達到4級時再增加2點。
▓▓▓▓屬性：
▓力量：基礎（5）內在（2）傳奇（1）
▓敏捷=內在（1）+完美（2）=3 傳奇（0）
▓耐力：基礎（4）傳奇（0）
▓智力：基礎（0）傳奇（0）
▓▓▓▓技能：
▓運動：3（專業：游泳 攀爬）
▓肉搏：（專業：）
▓手藝-子項A：
▓▓▓▓衍生屬性：
▓體積=標準（5）
▓生命值上限=耐力（4）+體型（5）=9
▓意志值=決心（1）+沉著（1）=2
▓先攻=敏捷（0）+沉著（0）=0
飛行速度=
▓▓▓▓檢定速查：
▓反射豁免=敏捷（3）+運動（3）=6+0
▓運動=敏捷（3）+運動（3）=6
▓▓▓▓計量槽：
生命值：上限9
6完好
2B
1L
0A
意志力：1/2
能量池：0/0
▓▓▓▓血統：
▓▓▓▓能量池：
靈力：4/7
▓▓▓▓裝備物品：
消防斧
體積：3
武器基本屬性：武器傷害4L，破甲1
防刺背心
盔甲基本屬性：盔甲防御2/2
▓▓▓▓錢包：DD+1500，12XP
"""
CREATURE = """石像犬
本质：魔幻本质
======
生理系属性：力量7  敏捷6  耐力6
心智系属性：智力-  感知4  决心3
| 运动:4 专业:跳跃、攀爬 | 学识: 专业: | 表达-子技能:嚎叫2 |
| --- | --- | --- |
| 隐藏:2 专业:躲藏 | 手艺-子技能: | |
生物类型：不死生物
体型：大型生物（体积9）
生命：40 意志：9 先攻：5 速度：30米 基础防御：4 闪避：1
攻击：武器伤害3L的天生武器獠牙
防御：6点天生防御和2点DR/魔法 硬度3 火焰抗力5
专长：夜行1，追踪3
石化皮肤：静止时，它的天生防御提高4点。
======
[武器]背炮
体积：3
武器基本属性：武器伤害8L、基础射程200米
武器特殊属性：【4点高速优势】【9加骰】
"""


def as_copied_from_the_book(text):
    """Its pages give a line break on each side of every number and sign."""
    return re.sub(r"[!-~]+", lambda run: f"\n{run[0]}\n", text)


@pytest.mark.parametrize(
    "saved", [str, as_copied_from_the_book, lambda text: text.replace("\n", " \r\n\r\n")]
)
def test_the_rulebooks_template_filled_in(saved):
    reading = read_sheet(saved(FILLED_IN))
    sheet = reading.sheet
    assert (reading.name, reading.warnings) == ("周嵐", [])
    assert (sheet.attributes, sheet.skills) == (
        {"strength": 5, "dexterity": 3, "stamina": 4},
        {"athletics": 3},
    )
    assert (sheet.specialties, sheet.size, sheet.custom) == ({"athletics": ["游泳", "攀爬"]}, 5, {})
    assert (sheet.wounds.bashing, sheet.wounds.lethal, sheet.willpower_spent) == (2, 1, 1)
    assert sheet.model_dump()["meters"] == {"靈力": {"current": 4, "max": 7, "refill": "day"}}
    assert [(each.name, each.kind, each.damage, each.piercing) for each in sheet.weapons] == [
        ("消防斧", "melee", 4, 1)
    ]
    assert_subset(Stats(sheet).values, {"strength": 7, "armor": 2, "health": 9})
    [feat] = [each for each in sheet.abilities if each.level]
    assert (feat.name, feat.level, feat.bonuses, "人物的先攻+2" in feat.description) == ("冷靜", 2, [], True)
    assert reading.purse == {"branches": 2, "points": 1500, "xp": 12}
    assert reading.description.startswith("年齡：31\n身高/體重：168cm/55kg\n概述：做過3")
    assert read_sheet(saved(FILLED_IN), sheet).sheet == sheet


def test_a_bestiarys_block_holds_what_it_states():
    reading = read_sheet(CREATURE)
    sheet, stats = reading.sheet, Stats(reading.sheet)
    assert (reading.name, reading.warnings, sheet.size, sheet.undead, sheet.custom) == (
        "石像犬",
        [],
        9,
        True,
        {},
    )
    stated = {"health": 40, "willpower": 9, "initiative": 5, "speed": 30, "base_defense": 4, "dodge": 1}
    assert_subset(stats.values, stated | {"natural_armor": 6, "intelligence": 0, "expression:嚎叫": 2})
    assert sheet.specialties == {"athletics": ["跳跃", "攀爬"], "stealth": ["躲藏"]}
    assert [(each.kind, each.against, each.unless, amount) for _, each, amount in stats.protections()] == [
        ("reduction", [], ["magic"], 2),
        ("hardness", [], [], 3),
        ("resistance", ["fire"], [], 5),
    ]
    assert [(each.name, each.kind, each.damage, each.high_speed, each.again) for each in sheet.weapons] == [
        ("獠牙", "brawl", 3, 0, 10),
        ("背炮", "cannon", 8, 4, 9),
    ]
    assert {each.name: each.level for each in sheet.abilities if each.kind == "feat"} == {
        "夜行": 1,
        "追踪": 3,
    }
    assert read_sheet(CREATURE, sheet).sheet == sheet


@pytest.mark.parametrize(
    "text",
    [
        "Name: Lin Age: 30 Strength 3 Athletics 2 (swim)",
        "Name:\nLin\nAge:\n30\nStrength:\n\n3\nAthletics\n2\nSpecialty: swim",
        "Strength,Name,Dexterity,Age,Athletics\n3,Lin,,30,2 (swim)",
        "| Name | Age | Strength | Athletics |\n|:--|--|--|--|\n| Lin | 30 | 3 | 2(swim) |",
        "Name,Lin\nAge,30\nStrength,3\nDexterity:,\nAthletics,2 (swim)",
        "Name: Lin\nAge 30\n## Attributes\nStrength\nDexterity\n3\n1\n"
        "## Skills\nAthletics 2 (swim)\nAthletics 2",
        "Name\tLin\t\tAge\t30\nStrength\t3\nSkill\tLevel\tSpecialty\nAthletics\t2\tswim",
        'Name;Lin\nAge;"30"\nSkill;Level;Specialty\nAthletics;2;"swim"\n;\nStrength;3',
        "Name,Lin\nAge,30\nSpecialty,Level,Skill\n,3,Strength\nswim,2,Athletics",
        '{"name": "Lin",\n"Age": "30",\n"strength": 3,\n"athletics": "2 (swim)"}',
        "【人物卡】\n一、基本信息\nName: Lin\nAge: 30\n二、属性\nStrength 3\n三、技能\nAthletics 2 (swim)",
    ],
)
def test_the_same_character_however_it_is_laid_out(text):
    reading = read_sheet(text)
    assert (reading.name, reading.description, reading.warnings) == ("Lin", "Age: 30", [])
    assert ({"dexterity": 1} | reading.sheet.attributes, reading.sheet.custom) == (
        {"strength": 3, "dexterity": 1},
        {},
    )
    assert (reading.sheet.skills, reading.sheet.specialties) == ({"athletics": 2}, {"athletics": ["swim"]})


def test_lists_in_english():
    reading = read_sheet(
        "Feats: Iron Will 3, Fire immunity\nLuck 2\nRage 1/2\nWeapons\n- Old rifle gun: 5L, cost Rage 1\n"
        "- Short sword 3L, piercing 1, Knife 1L\nItems:\nRope\nSize: 1\nHP 6/6\nXP: 4"
    )
    sheet = reading.sheet
    assert (reading.warnings, sheet.custom, sheet.size, reading.purse) == ([], {"Luck": 2}, 5, {"xp": 4})
    assert [(each.name, each.level, each.protections) for each in sheet.abilities] == [
        ("Iron Will", 3, []),
        ("Fire immunity", None, []),
        ("Rope", None, []),
    ]
    weapons = [(each.name, each.kind, each.piercing, len(each.costs)) for each in sheet.weapons]
    assert weapons == [("Old rifle", "gun", 0, 1), ("Short sword", "melee", 1, 0), ("Knife", "melee", 0, 0)]


def test_a_bestiarys_attacks_and_defences_in_its_own_words():
    reading = read_sheet(
        "【怪物】沙蝎（体型6）\n防御：基础2 7点天生防御,4点DR/神兵，1点伤害忽略和3点全能量抗力 5点寒冷抗力\n"
        "攻击：体积3，武器伤害6L，拥有2点破甲、【魔法】特性的弯刀，伤害类型为挥砍；"
        "体积9，武器伤害4L，具备【8加骰】特性的天生武器螯、尾针"
    )
    sheet, stats = reading.sheet, Stats(reading.sheet)
    assert (reading.name, reading.warnings, sheet.size, sheet.custom) == ("沙蝎", [], 6, {})
    assert_subset(stats.values, {"base_defense": 2, "natural_armor": 7})
    assert {(each.kind, *each.against, *each.unless, amount) for _, each, amount in stats.protections()} == {
        ("reduction", "神兵", 4),
        ("ignore", 1),
        ("resistance", 3),
        ("resistance", "cold", 5),
    }
    assert [(each.name, each.kind, each.piercing, each.again, each.tags) for each in sheet.weapons] == [
        ("弯刀", "melee", 2, 10, ["magic"]),
        ("螯、尾针", "brawl", 0, 8, []),
    ]
    assert "伤害类型为挥砍" in next(each.description for each in sheet.abilities if each.name == "弯刀")
    ghoul = read_sheet("Ghoul\nCreature type: undead\nStamina 4, Health 12")
    assert (ghoul.name, Stats(ghoul.sheet).values["health"]) == ("Ghoul", 12)


@pytest.mark.parametrize(
    "text",
    [
        "专长:死硬2 武器:唐刀 3L 破甲1 装备:背心(盔甲防御2) 钱包:CDD+40",
        "专长\n死硬：２\n武器\n唐刀：3L 破甲1\n装备\n背心（armour 2）\n支线：C×1、2个D\n奖励点：40",
        "| 专长 | 等级 |\n|--|--|\n| 死硬 | 2 |\n| 名称 | 伤害 | 破甲 |\n| 唐刀 | 3L | 1 |\n"
        "装备\t背心(盔甲防御2)\n余额\n5D+40",
    ],
)
def test_the_same_belongings_however_they_are_laid_out(text):
    reading = read_sheet(text)
    sheet = reading.sheet
    assert (reading.warnings, reading.purse) == ([], {"branches": 5, "points": 40})
    assert [(each.name, each.level) for each in sheet.abilities] == [("死硬", 2), ("背心", None)]
    assert [(each.name, each.damage, each.piercing) for each in sheet.weapons] == [("唐刀", 3, 1)]
    assert Stats(sheet).values["armor"] == 2


@pytest.mark.parametrize(
    ("text", "purse", "lost"),
    [
        ('Name,Strength,Stamina,Reward points\nLin,3,2,"1,500"', {"points": 1500}, 0),
        ("Name,Strength,Dexterity,Stamina,Notes\nLin,3,n/a,2,tall", {}, 1),
        (
            "Name: Lin\nAttribute,Total,Value\nStrength,9,3\nStamina,,2\nPurse: D+1,500",
            {"branches": 1, "points": 1500},
            1,
        ),
        ("Name: Lin\nStrength 3 Stamina 2\nPurse: 1 500", {}, 1),
        ("Name: Lin\nStrength 3 Stamina 2\nName,Age,Wits", {}, 1),
    ],
)
def test_an_odd_cell_costs_the_others_nothing(text, purse, lost):
    reading = read_sheet(text)
    assert (reading.name, reading.sheet.attributes) == ("Lin", {"strength": 3, "stamina": 2})
    assert (reading.purse, [each.code for each in reading.warnings]) == (purse, ["not_understood"] * lost)


def test_words_under_any_title_never_become_numbers():
    reading = read_sheet('Home: Leeds, 12 Park Road\nBackground,"Nurse, 3 years"\nHeight: 5\'9"')
    assert (reading.sheet.custom, reading.warnings) == ({}, [])
    assert reading.description == "Home: Leeds, 12 Park Road\nBackground: Nurse, 3 years\nHeight: 5'9\""


def test_the_lines_under_several_weapons_are_about_the_last():
    weapons = read_sheet("武器\n长剑 3L，匕首 1L\n武器特殊属性：破甲2").sheet.weapons
    assert [each.piercing for each in weapons] == [0, 2]


def test_a_feats_name_and_level_keep_the_mechanics_that_it_has():
    had = read_sheet("Ability: Tough feat 1: Health+level").sheet
    assert Stats(read_sheet("Feats: Tough 3", had).sheet).values["health"] == 9


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Weapon: Rifle gnu", "kept_as_text"),
        ("Ability: Bolt: Inteligence+Occult+4", "kept_as_text"),
        ("Weapon: Widowmaker 3L", "weapon_kind_unknown"),
        ("Weapon: Rifle gun 3, cost Shells 1", "not_understood"),
        ("Weapon: Axe melee 1\nWeapon: axe melee 2", "given_twice"),
        ("Effects: Blessing: Strenght+2", "not_understood"),
        ("Conditions: paralysis", "not_understood"),
        ("Pool: Rage 3/2 per day", "out_of_range"),
        ("Background: " + "long " * 900, "out_of_range"),
        ("意志豁免：4（决心+感受）\n力量3", "other_edition"),
        pytest.param("Armour 2\nItems: " + "rope, " * 500, "out_of_range", id="no room for armour"),
        ("Strenght: three\nDexterity 2", "not_understood"),
    ],
)
def test_a_faulty_entry_gets_one_warning(text, code):
    assert [each.code for each in read_sheet(text).warnings] == [code]


def test_the_edition_comes_first_and_then_what_was_lost():
    warnings = read_sheet("先攻 9\nsome words\n运动 99\n射击 2").warnings
    assert [(each.line, each.code) for each in warnings] == [
        (4, "other_edition"),
        (3, "out_of_range"),
        (4, "not_understood"),
        (2, "not_understood"),
        (1, "derived_differs"),
    ]


def test_the_route_gives_the_description_and_the_purse(ask):
    answer = ask("sheets/read", text="力量3\n年龄：25\n经验：12 支线：CD")
    assert (answer["description"], answer["purse"]) == ("年龄：25", {"xp": 12, "branches": 4})


@pytest.mark.parametrize("locale", LOCALES)
def test_the_template_is_read_blank_or_partly_filled_in(locale):
    lines = blank_text(words_for(locale)).split("\n")
    assert [each.code for each in read_sheet("\n".join(lines)).warnings] == ["nothing_read"]
    for at, value in {
        0: "Lin",
        1: "Tall",
        2: "4",
        5: "2(x)",
        -3: "Qi 2/3",
        -2: "Tough 2",
        -1: "Axe 3L",
    }.items():
        lines[at] += f" {value}"
    reading = read_sheet("\n".join(lines))
    sheet = reading.sheet
    assert (reading.name, reading.description, reading.warnings) == ("Lin", "Tall", [])
    assert (sheet.attributes, sheet.skills, list(sheet.meters)) == ({"stamina": 4}, {"archery": 2}, ["Qi"])
    assert [each.name for each in (*sheet.abilities, *sheet.weapons)] == ["Tough", "Axe"]


@pytest.mark.parametrize("locale", LOCALES)
def test_an_export_makes_the_same_sheet_even_over_another(locale):
    entries, other, seen = RandomEntries(random.Random(locale)), None, set()
    for _ in range(25):
        sheet = entries.sheet()
        name, description = (
            entries.pick(["Lin", "林 2", "Age: 3, 力量4"]),
            entries.pick([None, "力量3\n@all [b]", "Weapon | Damage"]),
        )
        purse = D10Cost(**{each: entries.pick([0, 7, 4600]) for each in D10Cost.model_fields})
        text = sheet_text(words_for(locale), name, description, sheet, purse)
        assert [*map(escape_for_chat, text.split("\n"))] == text.split("\n")
        reading = read_sheet(text, other)
        assert (reading.name, reading.description, reading.purse) == (name, description, dict(purse)), text
        assert (reading.sheet.model_dump(), reading.warnings) == (sheet.model_dump(), []), text
        D10SheetPatch(**reading.changes)
        assert merged_sheet(other or D10Sheet(), reading.changes).model_dump() == sheet.model_dump(), text
        seen |= {field for field, value in sheet if value != getattr(D10Sheet(), field)}
        other = sheet
    assert seen == D10Sheet.model_fields.keys()

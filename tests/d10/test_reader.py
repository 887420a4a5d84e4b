"""Reading sheets as people paste them. tests/cases/d10-sheets.json has a sample of each format."""

import pytest
from hypothesis import given, settings, strategies as st

from rollwright.games.d10.reader.sheets import read_sheet
from rollwright.games.d10.rules.sheet_patches import D10SheetPatch
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.traits import ATTRIBUTES, PLAIN_SKILLS
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.sheets.trait_names import names_of
from rollwright.text.words import LOCALES
from tests.support.d10 import sheet
from tests.support.group import refused

PLAIN = {"attributes": {"strength": 3, "dexterity": 2}}
_HAS_NUMBERS = sheet(
    strength=3,
    athletics=2,
    custom={"Luck": 3},
    meters={"mana": {"current": 5, "max": 9}},
    abilities=[{"name": "armour", "bonuses": [{"to": "armor", "amount": 2}]}],
)


def read(text, onto=None):
    reading = read_sheet(text, onto and D10Sheet(**onto))
    D10SheetPatch(**reading.changes)
    return reading.changes, [warning.code for warning in reading.warnings]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff。ST　力量３　敏捷２。",
        ".st力量3\n.st 敏\u200b捷2",
        "/st str3dex2",
        ".ststr3 dex2",
        "STRENGTH - 3; Dexterity — 2",
        "力量3点敏捷2点",
        "力　量 3 敏 捷 2",
        "【属性】\n生理系：力量（3） 敏捷（2）",
        "1. **Strength**: 3\r2) [b]Dexterity[/b] 2",
        '"Strength";"3"\n"Dexterity";"2.0"',
        "Strength,3\nDexterity,2,,",
        "力量\t敏捷\n3\t2",
        "| Сила | Ловкость |\n|---|---|\n| 3 | 2 |",
        "力量\n3\n敏捷\n2",
        "```csv\n力量,敏捷\n3.0,2.0\n```",
        "\x1b[31mСила\x1b[0m 3 <b>Ловкость</b>&nbsp;2<br/>",
        "●力量 ●●●○○\n●敏捷 ●●○○○",
        '{"strength": 3, "dexterity": 2}',
        "力量：基础3 传奇0 敏捷2（传奇0）",
        "力量3 敏捷2\n先攻 = 敏捷（2）+ 沉着（1）= 2 + 1 = 3\n速度：10（力量3+敏捷2+体积5）",
        "力量3 敏捷2 基础防御=敏捷、感知取低=1 意志力2 手艺0 表达",
    ],
)
def test_the_same_sheet_however_it_is_written(text):
    assert read(text) == (PLAIN, [])


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("肉搏 驾驶 运动3", {"skills": {"brawl": 0, "drive": 0, "athletics": 3}}),
        ("肉搏驾驶运动3", {"skills": {"brawl": 0, "drive": 0, "athletics": 3}}),
        (
            "Animal Ken 2, Стрельба из лука 1, стрельба 4",
            {"skills": {"animal_ken": 2, "archery": 1, "firearms": 4}},
        ),
        ("手艺2（烹饪） 表达 诗歌1", {"skills": {"crafts:烹饪": 2, "expression:诗歌": 1}}),
        ("手艺-烹饪 运动3", {"skills": {"crafts:烹饪": 0, "athletics": 3}}),
        ("Crafts: Leather Armor 2", {"skills": {"crafts:Leather Armor": 2}}),
        ("运动（攀爬）3", {"skills": {"athletics": 3}, "specialties": {"athletics": ["攀爬"]}}),
        ("运动3 专业：攀爬", {"skills": {"athletics": 3}, "specialties": {"athletics": ["攀爬"]}}),
        ("运动3【专业：无】", {"skills": {"athletics": 3}}),
        (
            "Firearms 2 (AK-47, M16)",
            {"skills": {"firearms": 2}, "specialties": {"firearms": ["AK-47", "M16"]}},
        ),
        (
            "体积4 生命值 完好2 冲击2 严重1",
            {"size": 4, "wounds": {"bashing": 2, "lethal": 1, "aggravated": 0}},
        ),
        ("HP 3/6\n2B 1A", {"wounds": {"bashing": 2, "aggravated": 1}}),
        ("意志 1/2", {"willpower_spent": 1}),
        ("Mana Points: 5, 運氣=-2, 精神力量1", {"custom": {"Mana Points": 5, "運氣": -2, "精神力量": 1}}),
        ("性别：男 年龄：25 Height 175cm", {}),
        ("攻击=力量3+肉搏2=5", {"custom": {"攻击": 5}}),
    ],
)
def test_what_a_text_sets(text, changes):
    assert read(text) == (changes, [])


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Mary-Jane-力量3 敏捷2", "Mary-Jane"),
        (".st 僵屍2--力量3 敏捷2", "僵屍2"),
        ("▓姓名：林 小明 力量3 敏捷2", "林 小明"),
        ("Name: Zombie Lord 2\nstr 3 dex 2", "Zombie Lord 2"),
        ("name[阿明]~\nstate[力量:3;\n敏捷:2;]~", "阿明"),
        ("Physical - Strength 3, Dexterity 2", None),
        ("力量3-敏捷2", None),
    ],
)
def test_the_name(text, name):
    reading = read_sheet(text)
    assert (reading.name, reading.changes, reading.warnings) == (name, PLAIN, [])


@pytest.mark.parametrize(
    "text",
    [
        *(
            "力量3.5",
            "力量3,5",
            "力量3+1",
            "力量+1",
            "力量-1",
            "力量3/5",
            "力量 三",
            "力量>=3",
            "力量=敏捷2+1=3",
            "力量 ²",
        ),
        *(
            "伤害3d6",
            "先攻：1d10+5",
            "先攻=敏捷4+沉着3",
            "血统（力量+2）",
            "12 34",
        ),
        *("He likes to drive", "notes[格鬥:50;]~", "传奇1", "肉搏（拳击）", "Points 1 200"),
    ],
)
def test_what_is_not_understood_sets_nothing_and_says_so(text):
    assert read(text) == ({}, ["not_understood"])


@pytest.mark.parametrize(
    ("text", "changes", "code"),
    [
        ("力量3 STR 4", {"attributes": {"strength": 4}}, "given_twice"),
        ("运动3 运动", {"skills": {"athletics": 3}}, "given_twice"),
        ("內力3 内力2/4", {"meters": {"内力": {"current": 2, "max": 4, "refill": "day"}}}, "given_twice"),
        ("Ловкасть 3", {"custom": {"Ловкасть": 3}}, "misspelt_trait"),
        ("HP 3/6", {"wounds": {"bashing": 0, "lethal": 3, "aggravated": 0}}, "wound_kind_unknown"),
        ("意志力 3/4", {"willpower_spent": 1}, "derived_differs"),
        ("力量：基础（6）传奇（2）", {"attributes": {"strength": 6}}, "derived_differs"),
        ("先攻=敏捷（2）+沉着（3）=5", {}, "derived_differs"),
        ("6完好/2B/0L/0A", {"wounds": {"bashing": 2, "lethal": 0, "aggravated": 0}}, "derived_differs"),
        (" \n", {}, "nothing_read"),
        ("运动16", {}, "out_of_range"),
        ("意志力 3/2", {}, "out_of_range"),
        ("表达2 表达0", {}, "needs_branch"),
        ("力量3（4）", {"attributes": {"strength": 3}}, "not_understood"),
        ("运动3（+1）", {"skills": {"athletics": 3}}, "not_understood"),
        ("林 力量3", {"attributes": {"strength": 3}}, "not_understood"),
    ],
)
def test_each_doubt_gets_one_warning(text, changes, code):
    assert read(text) == (changes, [code])


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        ("mana - 1, Luck + 2", {"meters": {"mana": {"current": 4, "max": 9}}, "custom": {"Luck": 5}}),
        ("mana+20", {"meters": {"mana": {"current": 9, "max": 9}}}),
        ("Strength - 4\nDexterity — 2", {"attributes": {"strength": 4, "dexterity": 2}}),
        ("Mana Points: 2", {"custom": {"Mana Points": 2}}),
    ],
)
def test_a_sign_with_spaces_changes_a_number_unless_it_can_only_be_a_dash(text, changes):
    assert read(text, _HAS_NUMBERS) == (changes, [])


@pytest.mark.parametrize(
    "text",
    [
        *(
            "athletics",
            "mana/2",
            "mana--1",
            "mana=+1",
            "mana — 1",
            "luck → 1",
            "mana-6",
            "mana 10",
            "mana 3/2",
        ),
        *("Strength - 1\n;\nnotes", "strength 1 or so\n;\nnotes", "armour 1 maybe", "size ~ 3", "mana减1"),
        *("mana down 1", "力量提升1", "he is 25", "xp+12", "defence: 5", "mana-d6", "AK47弹药:30"),
    ],
)
def test_a_doubt_lowers_nothing_and_makes_no_number(text):
    changes, warnings = read(text, _HAS_NUMBERS)
    assert (changes, bool(warnings)) == ({}, True)


def test_a_feats_bonus_in_a_pasted_sheet_does_not_take_the_place_of_the_trait():
    assert read("力量4\n力量+2", _HAS_NUMBERS) == ({"attributes": {"strength": 4}}, ["not_understood"])


def test_a_part_of_the_defence_becomes_a_standing_bonus():
    reading = read_sheet("盔甲2 闪避3 格挡0 敏捷6")
    bonuses = [(each.name, each.bonuses[0].to, each.bonuses[0].amount) for each in reading.sheet.abilities]
    assert (bonuses, reading.warnings) == ([("盔甲", "armor", 2), ("闪避", "dodge", 2)], [])
    again = read_sheet("armour 5, dodge+1", reading.sheet).sheet
    assert (len(again.abilities), Stats(again).values["armor"], Stats(again).values["dodge"]) == (2, 5, 4)


def test_reading_onto_a_sheet_sets_only_what_the_text_names():
    onto = sheet(strength=2, resolve=3, custom={"Luck": 1}, meters={"內力": {"current": 7, "max": 9}})
    assert read("力量+1 意志力-1 内力-3 luck 4 生命值6", onto) == (
        {
            "attributes": {"strength": 3},
            "meters": {"內力": {"current": 4, "max": 9}},
            "custom": {"Luck": 4},
            "willpower_spent": 1,
        },
        [],
    )
    assert read("mana-1 意志力-5", onto) == ({}, ["not_understood", "out_of_range"])


def test_the_route_reads_onto_a_sheet(ask):
    old = ask("sheets/read", text="耐力4 力量2 體積6 盔甲2 HP 3/10")["sheet"]
    answer = ask("sheets/read", text="size 5, armour 3, HP 9/9, strength+1", onto=old)
    derived = ask("sheets/derive", sheet=answer["sheet"])
    assert [derived["values"][each] for each in ("armor", "strength")] == [3, 3]
    assert (derived["wounds"]["intact"], answer["warnings"]) == (9, [])


def test_warnings_have_lines_texts_and_a_limit(api, ask):
    answer = ask("sheets/read", "zh-Hans", text="@all 的角色卡\n\n力量3\nstrenght 3")
    assert [(each["line"], each["text"]) for each in answer["warnings"]] == [
        (1, "无法理解“all 的角色卡”，未录入。"),
        (4, "“strenght”已存为自定义数值：是指力量吗？"),
    ]
    many = ask("sheets/read", text="\n".join(f"x{chr(0x4E00 + 7 * n)}y 1" for n in range(400)))
    assert (len(many["sheet"]["custom"]), len(many["warnings"])) == (200, 101)
    assert many["warnings"][-1]["code"] == "more_warnings"
    refused(api.post("/v1/d10/sheets/read", json={"text": "x" * 50_001}), 422, "invalid_request", "/text")


@given(
    st.dictionaries(st.sampled_from([*ATTRIBUTES, *PLAIN_SKILLS]), st.integers(0, 15), min_size=1),
    st.sampled_from(LOCALES),
    st.sampled_from(["", " ", ":", "：", " = ", "\t"]),
    st.sampled_from(["", " ", ", ", "/", "；", "\n", "\r\n\r\n"]),
)
def test_any_traits_in_any_language_read_back(traits, locale, between, after):
    text = "".join(f"{names_of(trait)[locale]}{between}{value}{after}" for trait, value in traits.items())
    assert read(text) == ({kind: part for kind, part in sheet(**traits).items() if part}, [])


PIECES = [
    *"0159 \n:=-+/(),.;[]~●",
    "力量",
    "手艺",
    "运动",
    "HP",
    "意志力",
    "盔甲",
    "传奇",
    "完好",
    "B",
    "name",
    "x",
    "9" * 13,
]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join) | st.text(max_size=40))
def test_any_text_gives_a_sheet_and_spoils_no_later_line(text):
    reading = read_sheet(text.replace("\0", ""))
    assert D10Sheet.read(reading.sheet.model_dump()) == reading.sheet
    with_more = read_sheet(f"{text.replace(chr(0), '')}\n;\nresolve 7")
    assert with_more.sheet.attributes.get("resolve") == 7


@pytest.mark.parametrize(
    ("text", "name", "purse"),
    [
        (
            "# Anna Weber\nStrength 3, Athletics Lv2\nPoints: 1,500\nXP: 0",
            "Anna Weber",
            {"points": 1500, "xp": 0},
        ),
        ("林夕\n力量3 运动：等级2\n积分：1万2千\n剩余XP：3", "林夕", {"points": 12000, "xp": 3}),
        ("【姓名】苏晴\n【力量】3 【运动】2\n【奖励点】1.5k", "苏晴", {"points": 1500}),
        ("Иван Петров\nСила 3\nАтлетика 2\nОчки: 800", "Иван Петров", {"points": 800}),
    ],
)
def test_a_title_a_level_and_a_purse_are_read_as_people_write_them(ask, text, name, purse):
    reading = ask("sheets/read", text=text)
    assert (reading["name"], reading["purse"], reading["warnings"]) == (name, purse, [])
    assert D10Sheet(**reading["sheet"]) == D10Sheet(attributes={"strength": 3}, skills={"athletics": 2})


def test_a_weapons_damage_is_no_ability_and_no_wound_and_an_old_value_is_not_taken():
    for text in ("装备\n唐刀：3L，破甲1", "巨狼\n體型：\n7\n攻擊：嚙咬\n11DP\n，\n3L"):
        found = read_sheet(text).sheet
        assert ([(len(each.name), each.damage) for each in found.weapons], found.wounds.total) == (
            [(2, 3)],
            0,
        )
    assert read("力量 2→3\n敏捷2") == ({"attributes": {"dexterity": 2}}, ["not_understood"])
    assert read("points 5") == ({"custom": {"points": 5}}, [])

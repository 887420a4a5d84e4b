"""The one-line text of an ability, a weapon and an effect."""

import random
import re
from pathlib import Path
from typing import get_args

import pytest

from rollwright.games.d10.lines.reading import read_ability, read_line
from rollwright.games.d10.lines.vocabulary import VOCABULARIES
from rollwright.games.d10.lines.writing import line_of
from rollwright.games.d10.rules.sheets import AbilityKind, D10Ability
from rollwright.refusal import Refusal
from rollwright.text.words import LOCALES, escape_for_chat, words_for
from tests.support.d10_entries import RandomEntries
from tests.support.group import assert_subset, refused

MANUAL = Path(__file__).parents[2] / "docs/d10-lines.md"
FIREBALL = {
    "kind": "spell",
    "rank": "C",
    "use": {
        "check": {"traits": ["intelligence", "occult"], "dice": "4", "most": "intelligence + occult + 4"},
        "area": True,
        "save": "reflex",
        "damage": [{"amount": "margin", "wound": "lethal", "types": ["fire"]}],
        "inflicts": [{"condition": "burning", "amount": "margin / 2", "stacks": False}],
    },
}


@pytest.mark.parametrize(
    "line",
    [
        "火球術 法術C: 魔力3, 智力+神秘學+4, 範圍 反射, 火焰L, 燃燒 差值/2",
        "火球术法术Ｃ：能耗：３点魔力，智力＋神秘学＋４ＤＰ，范围，反射豁免，火焰严重伤害，燃烧差值÷2。",
        "火球術 C級法術 魔力3 智力+神秘學+4 範圍反射 火焰L 燃燒差值/2",
        "Fire Ball spell C: Mana 3, Intelligence + Occult + 4, area Reflex save, fire L, burning margin/2",
        '"Fire Ball" SPELL c\ncost 3 mana\n\nroll int+occult+4\u200b\n'
        "area; reflex\nfire damage\nburning margin / 2",
        "«Огненный шар» заклинание С: мана 3, Интеллект+Оккультизм+4, "
        "зона Реакция, огонь Л, горение перевес/2",
    ],
)
def test_a_fireball_as_people_type_it(line):
    ability = read_ability(line)
    assert_subset(ability.model_dump(), FIREBALL)
    assert [cost.amount for cost in ability.use.costs] == ["3"]
    assert ability.name in ("火球術", "火球术", "Fire Ball", "Огненный шар")


@pytest.mark.parametrize(
    ("kind", "typed", "written"),
    [
        ("ability", "死硬 專長4: 強韌+等級, 生命值+2", "死硬 Feat 4: Health+2, Fortitude+level"),
        ("ability", "Runner 運動檢定+2 力量+1完美加值", "Runner: Strength+1 (完美), Athletics+2 dice"),
        ("ability", "Edge melee attack+2+1 successes a9", "Edge: melee attack+2 +1 bonus successes 9-again"),
        ("ability", "Fang paralysis str+2, fear save+2", "Fang: fear save+2, paralysis Strength+2"),
        ("ability", "Slow speed-level/2", "Slow: Speed -(level/2)"),
        (
            "ability",
            "Hide DR5/silver fire resistance 3",
            "Hide: reduction 5 unless “silver”, resistance fire 3",
        ),
        ("ability", "Calm immune fear/poison", "Calm: immunity poison, immunity fear"),
        ("ability", "Bless wp1 str+2 for 3 rounds", "Bless: cost Willpower 1, effect (Strength+2, 3 rounds)"),
        ("ability", "Mend rage 2, heals 傳奇決心*2 L", "Mend: cost Rage 2, heals legend(Resolve)×2 L"),
        ("ability", "Fang price DD+4600 # It's sharp", "Fang: price DD+4600 # It's sharp"),
        ("ability", "X：免疫雷電傷害，免疫燃燒點數", "X: immunity lightning, immunity burning"),
        (
            "ability",
            "X：5點全傷害吸收，3點天生防御【防彈】",
            "X: Natural Armour+3, absorption 5, bulletproof",
        ),
        ("ability", "X：20L雷電嚴重傷害，反射豁免", "X: successes 20, Reflex save, lightning L"),
        ("ability", "X: area, 5L, burning 2", "X: successes 5, area, margin L, burning 2"),
        ("ability", "X: Will save, fear Presence", "X: successes Presence, Will save, fear margin"),
        ("ability", "X：耐力點目眩點數，強韌豁免", "X: dazzle Stamina Fortitude save"),
        (
            "ability",
            "X：攻擊，燃燒點數 傷害，強韌豁免，可以疊加",
            "X: strike, burning damage stacks Fortitude save",
        ),
        ("ability", "X: roll str, fear 2, Will save", "X: roll Strength, Will save, fear 2"),
        ("weapon", "X 白刃 武器傷害18L，【8加骰】，光能傷害", "X Melee: 18L light, 8-again"),
        ("weapon", "X bow 2, pain 2, Will save", "X bow: 2L, pain 2 Will save"),
        ("weapon", "Pistol gun 3 piercing1 ammo 1", "Pistol gun: 3L, piercing 1, high speed 5, cost ammo 1"),
        ("weapon", "長刀 白刃 6A 破甲2 9加骰 2點流血", "長刀 Melee: 6A, piercing 2, 9-again, bleeding 2"),
        ("effect", "變身 力量+2 1場景", "變身: Strength+2, scene"),
    ],
)
def test_what_a_line_means(kind, typed, written):
    assert line_of(words_for("en"), read_line(typed, kind, ["Rage"])) == written


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("X: fire L, burnin 3", "did you mean “burning”"),
        ("X: 火焰L, 燃饒2", "did you mean “burning”"),
        ("X: Strength+levle", "did you mean “level”"),
        ("X: fire margn L", "did you mean “margin”"),
        ("X: Rage 2", "`cost` before a meter"),
        ("X: fire 2d6 L", "no dice"),
        ("X: Strength+", "ends too soon"),
        ("X: Strength 3", "does not fit"),
        ("X: Strength+1.5", "does not fit"),
        ("X: area, area", "twice"),
        ("X: 3L, 2B, Reflex save", "rolled against"),
        ("X: cap 3", "needs a check"),
        ("X: effect Strength+2", "in brackets"),
        ("X: Health+margin", "Only what a use does"),
        ("str+2 3 rounds", "name first"),
        ("X: Health+" + "(" * 5000, "at most 30"),
        ("X: " + "fear " * 3000, "at most 300"),
    ],
    ids=lambda value: value[:20],
)
def test_a_fault_is_named(line, said):
    with pytest.raises(Refusal) as refusal:
        read_ability(line)
    assert said in words_for("en").render(refusal.value.message)


@pytest.mark.parametrize("locale", LOCALES)
def test_a_line_reads_back_as_what_was_written(locale):
    words, entries = words_for(locale), RandomEntries(random.Random(locale))
    for kind in ["ability"] * 120 + ["weapon", "effect"] * 25:
        entry = getattr(entries, kind)()
        line = line_of(words, entry)
        assert escape_for_chat(line) == line
        read, written = (each.model_dump() for each in (read_line(line, kind, entries.METERS), entry))
        for each in (read, written):
            each.get("use", {}).setdefault("successes", "1")
        assert read == written, line
    assert entries.fields_never_set() == {"D10Effect.counted_by"}


def test_a_damaged_line_is_read_or_refused():
    chance = random.Random(7)
    entries, outcomes = RandomEntries(chance), set()
    for _ in range(200):
        letters = list(line_of(words_for(chance.choice(LOCALES)), entries.ability()))
        for _ in range(chance.randint(1, 3)):
            letters[chance.randrange(len(letters))] = chance.choice([*"+-/*(),:#“ \n0٣²İß😀", ""])
        try:
            outcomes.add(type(read_ability("".join(letters))))
        except Refusal:
            outcomes.add(Refusal)
    assert outcomes == {D10Ability, Refusal}


def test_every_kind_has_a_word():
    assert VOCABULARIES["kind"].names.keys() == set(get_args(AbilityKind))


def test_lines_over_http(api):
    read = api.post(
        "/v1/d10/lines/read?locale=zh-TW", json={"line": "Tough feat 4: fortitude+level, hp+2"}
    ).json()
    assert read["line"] == "Tough 專長 4：生命值+2，強韌+等級"
    written = api.post("/v1/d10/lines/write", json={"ability": read["ability"]}).json()
    assert written == read | {"line": "Tough Feat 4: Health+2, Fortitude+level"}
    problem = refused(api.post("/v1/d10/lines/read", json={"line": "X: paralisis 2"}), 422, "bad_command")
    assert "paralysis" in problem["detail"]
    refused(api.post("/v1/d10/lines/write", json={}), 422)


def test_each_part_in_the_manual_is_read():
    rows = [
        row.split(" | ")[:2]
        for row in MANUAL.read_text(encoding="utf-8").splitlines()
        if row.startswith("| `")
    ]
    parts = [part for row in rows for part in re.findall("`([^`]+)`", " ".join(row)) if "POST" not in row[0]]
    assert len(parts) > 60
    for part in parts:
        assert read_ability(f"X: {part}") != D10Ability(name="X"), part

from collections import Counter
from copy import deepcopy
from itertools import permutations

import pytest
from hypothesis import given, strategies as st

from rollwright.games.d10.errors import VIOLATIONS
from rollwright.games.d10.rules.price_shapes import D10Build
from rollwright.games.d10.rules.sheets import D10Cost
from rollwright.games.d10.rules.traits import SKILL_GROUPS
from rollwright.games.d10.sheets.api import price_d10_sheet
from rollwright.games.d10.sheets.prices import cost_message
from tests.support.d10 import sheet, sheets


def feat(level, name="Tough"):
    return {"name": name, "level": level}


def faults(price):
    assert price["valid"] == (not price["violations"])
    assert {each["code"] for each in price["violations"]} <= set(VIOLATIONS)
    return [(each["code"], each["trait"]) for each in price["violations"]]


def test_a_new_character_gets_all_its_violations(ask):
    sent = sheet(strength=6, dexterity=4, presence=0, brawl=3, drive=3, firearms=3, stealth=3)
    sent["skills"]["crafts:pots"] = 1
    sent["specialties"] = {"brawl": list("abcd"), "science": ["e"], "crafts:pots": ["f"]}
    sent["abilities"] = [
        feat(5),
        feat(1, "Quick"),
        {"name": "Vampire", "price": {"branches": 3}},
        {"name": "Coat"},
    ]
    price = ask("prices", sheet=sent)
    assert price["left"] == {"attribute_points": -3, "skill_points": -1, "specialties": -1, "feat_levels": -1}
    assert price["cost"] == {"xp": 0, "points": 0, "branches": 0}
    assert faults(price) == [
        *((f"too_many_{name}", None) for name in price["left"]),
        ("above_cap", "strength"),
        ("below_minimum", "presence"),
        ("not_free", None),
        ("specialty_untrained", "science"),
        ("specialty_of_branch", "crafts:pots"),
    ]


def test_the_terms_are_the_gms(ask):
    sent = sheet(strength=6, brawl=5, specialties={"brawl": ["a", "b", "B"]})
    price = ask("prices", sheet=sent, creation={"attribute_cap": 6, "skill_cap": 5, "specialties": 0})
    assert (faults(price), price["left"]["specialties"], price["left"]["attribute_points"]) == ([], 0, 0)


@given(sheets)
def test_no_order_of_groups_needs_fewer_free_points(sent):
    groups = [sum(sent["skills"].get(skill, 0) for skill in group) for group in SKILL_GROUPS.values()]
    needed = min(
        sum(max(a - b, 0) for a, b in zip(groups, order, strict=True)) for order in permutations((6, 5, 4))
    )
    assert price_d10_sheet(D10Build(sheet=sent)).left.skill_points == 5 - needed


FOUR = {"brawl": list("abcd")}


@pytest.mark.parametrize(
    ("before", "after", "xp"),
    [
        (sheet(strength=0), sheet(strength=2), 8),
        (
            sheet(strength=2, effects=[{"name": "e", "bonuses": [{"to": "strength", "amount": 5}]}]),
            sheet(strength=3),
            8,
        ),
        (sheet(brawl=1), sheet(brawl=2), 1),
        (sheet(brawl=14), sheet(brawl=15), 26),
        ({"skills": {"crafts:烹飪": 2}}, {"skills": {"crafts:烹饪": 3}}, 2),
        (sheet(brawl=1), sheet(brawl=1, specialties={"brawl": list("abc")}), 0),
        (sheet(brawl=1), sheet(brawl=1, specialties=FOUR), 1),
        (sheet(brawl=3), sheet(brawl=3, specialties=FOUR), 0),
        (sheet(brawl=2, specialties=FOUR), sheet(brawl=3, specialties=FOUR), 1),
        ({}, {"abilities": [feat(2)]}, 9),
        ({"abilities": [feat(2)]}, {"abilities": [feat(3, "TOUGH")]}, 9),
        ({"abilities": [feat(1)]}, {"abilities": [feat(1), feat(1)]}, 3),
    ],
)
def test_the_price_of_growth(ask, before, after, xp):
    price = ask("prices", before=before, sheet=after)
    assert (faults(price), price["cost"]["xp"], price["left"]) == ([], xp, None)
    assert sum(item["cost"]["xp"] for item in price["items"]) == xp
    assert ask("prices", before=before, sheet=after, in_film=True)["cost"]["xp"] == 2 * xp


def test_nothing_is_sold_back_and_a_film_sells_only_for_xp(ask):
    before = sheet(strength=3, brawl=2, specialties=FOUR, abilities=[feat(2), {"name": "Coat"}])
    price = ask("prices", before=before, sheet=sheet(brawl=1, abilities=[feat(1)]))
    assert faults(price) == [("lowered", trait) for trait in ("strength", "brawl", "brawl", None, None)]
    assert price["cost"]["xp"] == 0

    after = sheet(strength=2, abilities=[{"name": "Blood", "price": {"branches": 1, "xp": 1}}])
    price = ask("prices", before={}, sheet=after, in_film=True, pay_attributes_with="points")
    assert faults(price) == [("not_in_film", "strength"), ("not_in_film", None)]


def grown(sent, step):
    sent, (kind, name) = deepcopy(sent), step
    if kind in ("attributes", "skills"):
        sent[kind][name] = sent[kind].get(name, kind == "attributes") + 1
    elif kind == "specialties":
        sent[kind][name] = [*sent[kind][name], f"s{len(sent[kind][name])}"]
    elif kind == "feat":
        sent["abilities"][0]["level"] = min(sent["abilities"][0]["level"] + 1, 5)
    else:
        sent["abilities"][1]["price"][name] += 3
    return sent


STEPS = [
    *(("attributes", name) for name in ("strength", "resolve")),
    *((kind, name) for kind in ("skills", "specialties") for name in ("brawl", "drive")),
    *(("feat", None), ("ability", "xp"), ("ability", "points")),
]


@given(st.lists(st.sampled_from(STEPS), max_size=12), st.integers(0, 3), st.booleans(), st.randoms())
def test_a_price_does_not_depend_on_the_order_of_purchases(steps, free, in_film, random):
    start = sheet(brawl=2, drive=2, specialties={"brawl": ["s0"], "drive": []})
    start["abilities"] = [feat(1), {"name": "Blood", "price": {"xp": 0, "points": 0}}]

    def cost(before, after):
        build = D10Build(before=before, sheet=after, creation={"specialties": free}, in_film=in_film)
        return Counter(dict(price_d10_sheet(build).cost))

    for _ in range(2):
        random.shuffle(steps)
        now, total = start, Counter()
        for step in steps:
            total += cost(now, now := grown(now, step))
        assert total == cost(start, now)


def test_prices_in_words(ask):
    costs = [
        {"branches": 3, "points": 1200},
        {"branches": 2, "points": 500},
        {"xp": 12},
        {"branches": 122},
        {},
        {"points": 700, "xp": 25},
        {"branches": 3, "points": 700, "xp": 25},
    ]
    assert [str(cost_message(D10Cost(**each))) for each in costs] == [
        *("C+1200", "DD+500", "12XP", "SABCDD", "0"),
        *("700 reward points and 25XP", "C+700 and 25XP"),
    ]
    wanted = sheet(brawl=1, specialties=FOUR)
    assert ask("prices", "en", before=sheet(brawl=1, specialties={"brawl": ["A", "b"]}), sheet=wanted)[
        "text"
    ] == ("Price: 1XP (free specialty “d” = 0, 1 specialty = 1XP); the sheet is valid")
    assert ask("prices", "en", before={}, sheet=sheet(strength=3, abilities=[feat(1)]))["text"] == (
        "Price: 15XP (Strength 1 → 3 = 12XP, “Tough” 0 → 1 = 3XP); the sheet is valid"
    )
    price = ask("prices", "zh-Hant", sheet=sheet(brawl=4))
    assert price["violations"][0]["text"] == "新角色的肉搏須為0到3：請修改。"
    assert price["text"].endswith("角色卡不合規則：新角色的肉搏須為0到3：請修改。")

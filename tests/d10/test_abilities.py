"""Formulas, stacking, tags, size and meters."""

import pytest
from hypothesis import given, strategies as st
from pydantic import TypeAdapter, ValidationError

from rollwright.games.d10.rules import tags
from rollwright.games.d10.rules.formulas import MAX_FORMULA_VALUE, Formula, evaluate, formula_text
from rollwright.text.words import LOCALES, words_for
from tests.support.d10 import PRICED, Character, sheet

FORMULA = TypeAdapter(Formula)


def giving(*bonuses, name="A", **fields):
    return {"name": name, "bonuses": list(bonuses), **fields}


def on_checks(*bonuses, name="A", **fields):
    return {"name": name, "check_bonuses": list(bonuses), **fields}


@pytest.mark.parametrize(
    ("typed", "value"),
    [
        ("strength + level * 2", 13),
        ("(力量＋敏捷) ÷ 2", 6),
        ("-strength / 2", -4),
        ("传奇力量 × 3", 3),
        ("Max(Сила, size, 2) - min(1, 2)", 6),
        ("crafts:烹饪 + brawl", 2),
        ("9999 * 9999 * 9999", 10_000),
        (4.0, 4),
    ],
)
def test_a_formula(ask, typed, value):
    ability = giving({"to": "initiative", "formula": typed}, level=3)
    plain = {"name": "B", "bonuses": [{"to": "initiative", "amount": 10 * (value < 0)}]}
    values = ask(
        "sheets/derive",
        sheet=sheet(
            strength=7, dexterity=6, composure=0, skills={"crafts:烹飪": 2}, abilities=[ability, plain]
        ),
    )["values"]
    assert values["initiative"] == 6 + value + 10 * (value < 0)


@pytest.mark.parametrize(
    ("ability", "cause"),
    [
        (giving({"to": "health", "formula": "stamna / 2"}), "did you mean `stamina`"),
        (giving({"to": "health", "formula": "2d6"}), "no dice"),
        (giving({"to": "health", "formula": "6 / level"}), "divides only by a number"),
        (giving({"to": "health", "formula": "6 / (1 - 1)"}), "divides only by a number"),
        (giving({"to": "health", "formula": "2 ** 3"}), "Write a formula"),
        (giving({"to": "health", "formula": "1+" * 40 + "1"}), "Keep a formula to 60"),
        (giving({"to": "health", "formula": "health"}), "cannot name Health"),
        (giving({"to": "health", "formula": "margin"}), "Only what a use does"),
        (giving({"to": "health"}), "required"),
        (on_checks({"on": ["atack+melee"], "dice": "1"}), "built-in tag `attack`"),
        (on_checks({"on": ["initiative"], "dice": "1"}), "among the `bonuses`"),
        (on_checks({"on": ["check"]}), "Say what this bonus gives"),
        (on_checks(*[{"on": ["check"], "dice": "1"}] * 21), "20"),
        ({"name": "A", "use": {"costs": [{"meter": "Manna"}]}}, "did you mean “Mana”"),
        ({"name": "A", "use": {"inflicts": [{"condition": "burnin"}]}}, "did you mean `burning`"),
    ],
)
def test_what_is_unknown_is_refused_when_it_is_saved(api, ability, cause):
    body = {"sheet": {"abilities": [ability], "meters": {"Mana": {"formula": "3"}, "Ammo": {"formula": "6"}}}}
    problem = api.post("/v1/d10/sheets/derive", json=body).json()
    assert (problem["code"], cause in problem["detail"]) == ("invalid_request", True), problem["detail"]
    assert "/sheet/abilities/0" in problem["errors"][0]["pointer"]


def test_the_different_formulas_of_a_sheet_have_a_limit(group):
    def long_ones(first):
        formulas = [f"{number} + " + " + ".join(["strength"] * 9) for number in range(first, first + 100)]
        return giving(*({"to": "speed", "formula": each} for each in formulas), name=str(first))

    lin = Character(group.ann, {"abilities": [long_ones(100)] * 3})
    assert "20000 characters" in lin.send("additions", ability=long_ones(200)).json()["detail"]


def test_a_later_built_in_tag_locks_no_stored_sheet(group, monkeypatch):
    lin = Character(group.ann, {"abilities": [on_checks({"on": ["swimming"], "dice": "2"})]})
    asked = {"characters": [lin.id], "roll": {"traits": ["strength"], "tags": ["swimming"]}}
    prompt = group.gm.post("/d10/prompts", asked)["data"]["prompt"]
    monkeypatch.setitem(tags.TAGS.ids_by_key, "skimming", "skimming")
    for reader in ("_read_tag", "_read_joined"):
        monkeypatch.setattr(tags, reader, getattr(tags, reader).__wrapped__)

    assert "`skimming`" in lin.send("checks", **asked["roll"]).json()["detail"]
    assert len(group.gm.get("/d10/characters")["items"]) == 1
    assert lin.send("additions", ability={"name": "B"}).status_code == 201
    assert lin.do(f"prompts/{prompt}/roll")["request"]["pool"] == 3
    export = group.gm.send("GET", "/export").content
    assert group.gm.http.post("/v1/tables/import", content=export).status_code == 201


_ATOMS = st.sampled_from(["strength", "level", "size", "crafts:a", "health", "0", "3", "9999"])
_FORMULAS = st.recursive(
    _ATOMS,
    lambda inner: st.builds(
        str.format,
        st.sampled_from(
            ["{} + {}", "{} - {}", "({}) * {}", "({}) / 2", "-({})", "legend({})", "min({}, {})"]
        ),
        inner,
        inner,
    ),
    max_leaves=6,
)


@given(
    _FORMULAS | st.lists(_ATOMS | st.sampled_from([*"+-*/(), ", "max"]), max_size=8).map("".join),
    st.integers(0, 10_000),
)
def test_an_accepted_formula_never_fails_and_reads_back_in_each_language(typed, value):
    try:
        formula = FORMULA.validate_python(typed)
    except ValidationError:
        return
    assert abs(evaluate(formula, lambda _: value)) <= MAX_FORMULA_VALUE
    assert {FORMULA.validate_python(formula_text(words_for(each), formula)) for each in LOCALES} == {formula}


@pytest.mark.parametrize(
    ("to", "kind", "amounts", "total"),
    [
        ("shield", None, (2, 3), 3),
        ("armor", None, (4, -1, -1), 2),
        ("natural_armor", None, (2, 3), 5),
        ("parry", "morale", (2, 5, -1, -2), 3),
        ("parry", "完美加值", (2, 3), 5),
        ("parry", "器械", (2, 5, -1, -2), 2),
        ("speed", "morale", (2, 3), 7 + 5),
    ],
)
def test_stacking(ask, to, kind, amounts, total):
    abilities = [giving({"to": to, "amount": amount, "type": kind}) for amount in amounts]
    assert ask("sheets/derive", sheet={"abilities": abilities})["values"][to] == total


def test_the_ranks_of_a_ladder_add_and_one_effect_counts_once(ask):
    def inner(amount, **fields):
        return giving({"to": "strength", "amount": amount, "type": "inner"}, **fields)

    ranks = [inner(3, ladder="Wolf", rank="D"), inner(6, ladder="wolf", rank="C"), inner(8)]
    assert ask("sheets/derive", sheet={"abilities": ranks})["values"]["strength"] == 10
    twice = [giving({"to": "strength", "amount": amount}, rank=rank) for amount, rank in ((2, "C"), (5, "D"))]
    assert ask("sheets/derive", sheet={"effects": twice})["values"]["strength"] == 3


def test_each_part_names_its_source_and_the_parts_add_up(ask):
    gifts = {
        "abilities": [on_checks({"on": ["physical", "strength"], "dice": "2", "successes": "1", "again": 9})],
        "effects": [
            on_checks(
                {"on": ["check"], "dice": "-1"},
                {"on": ["check"], "unless": ["Rain"], "dice": "9"},
                name="Hex",
            )
        ],
    }
    rolled = ask(
        "sheet-checks", "en", sheet=sheet(strength=3, size=9, **gifts), traits=["strength"], tags=["rain"]
    )
    assert rolled["text"].startswith(
        "Strength 3, “A” +2 (with 1 bonus success), “Hex” -1, Size +2 = 6a9+1>=1"
    )


@pytest.mark.parametrize(("size", "values"), [(6, (0, 1, 3)), (9, (2, 0, 2)), (4, (0, 1, 3)), (1, (0, 3, 3))])
def test_size(ask, size, values):
    derived = ask("sheets/derive", sheet=sheet(dexterity=6, perception=3, size=size))["values"]
    assert (derived["natural_armor"], derived["dodge"], derived["base_defense"]) == values


def test_legendary_presence_helps_a_chance_die(ask):
    hopeless = {"sheet": sheet(presence=11), "traits": ["strength"], "modifier": -5}
    rolled = ask("sheet-checks", "en", **hopeless, faces=[8])
    assert (rolled["result"]["successes"], "luck +2" in rolled["text"]) == (1, True)
    odds = ask("sheet-checks/odds", **hopeless)
    assert (odds["success"], odds["dramatic_failure"]) == (pytest.approx(0.3), 0)


def test_a_sheet_that_is_sent_again_is_told_from_one_that_is_nearly_the_same(api, ask):
    assert [
        ask("sheet-checks", sheet=sheet(strength=n), traits=["strength"])["check"]["pool"] for n in (1, 2, 1)
    ] == [1, 2, 1]
    response = api.post("/v1/d10/sheet-checks", json={"sheet": sheet(strength=True), "traits": ["strength"]})
    assert response.status_code == 422


def test_a_stated_armour_is_reached_beside_another(ask):
    onto = {
        "abilities": [giving({"to": "armor", "amount": 2}, name="Vest")],
        "conditions": {"slowing": {"fixed": 1}},
    }
    read = ask("sheets/read", text="armour 3", onto=onto)["sheet"]
    assert ask("sheets/derive", sheet=read)["values"]["armor"] == 3


def test_a_meter_follows_its_formula(group):
    lin = Character(
        group.ann, sheet(intelligence=3, meters={"Mana": {"formula": "智力+決心", "refill": "day"}})
    )

    def mana(**changes):
        meter = lin.edit(sheet=changes)["sheet"]["meters"]["Mana"]
        return meter["current"], meter["max"]

    assert mana(attributes={"resolve": 3}) == (4, 6)
    assert mana(attributes={"intelligence": 1, "resolve": 1}) == (2, 2)
    assert mana(meters={"mana": {"max": 9}}) == (2, 9)
    assert mana(attributes={"resolve": 3}) == (2, 9)


def test_a_priced_purchase_moves_what_follows_and_nothing_else(group):
    gifts = {
        "meters": {"Mana": {"formula": "intelligence"}},
        "abilities": [giving({"to": "speed", "formula": "intelligence"})],
    }
    lin = Character(group.ann, gifts)
    lin.edit(group.gm, purse={"xp": 99})
    group.gm.patch("", {"settings": PRICED})
    after = lin.do("purchases", sheet={"attributes": {"intelligence": 2}})["character"]
    assert (after["sheet"]["meters"]["Mana"], after["derived"]["values"]["speed"]) == (
        {"current": 1, "max": 2, "formula": "intelligence"},
        9,
    )
    for change in ({"current": 2}, {"refill": "turn"}, {"formula": "intelligence * 1"}):
        body = {"sheet": {"meters": {"Mana": change}}}
        assert group.ann.send("PATCH", lin.path, body).status_code == 403
        assert lin.send("purchases", **body).status_code == 403

"""The catalogues, and the line that a roll becomes."""

import pytest
from babel import Locale

from rollwright.dice.sources import ManualDice, seeded_dice
from rollwright.games.aspects.contests.roll_kinds import CONTEST_ROLL
from rollwright.games.aspects.rules.contests import resolve_contest
from rollwright.games.aspects.rules.moves import SheetContest
from rollwright.games.d10.checks.text import successes
from rollwright.notation.lines import command_line
from rollwright.notation.reading import read_command
from rollwright.text.words import LOCALES, words_for


def line_of(text, faces, locale="en", **length):
    return command_line(words_for(locale), read_command(text).roll(ManualDice(faces)), **length)


def test_russian_plurals_follow_the_unicode_rules():
    forms = {"one": "успех", "few": "успеха", "many": "успехов"}
    for number in range(230):
        assert successes(words_for("ru"), number) == f"{number} {forms[Locale('ru').plural_form(number)]}"


@pytest.mark.parametrize(
    ("locale", "choices"),
    [
        ("zh-Hans", ["zh", "zh-CN", "zh_SG", "ZH-hans-HK", "zh-CN,zh;q=0.9,en;q=0.8", "zh_CN.UTF-8"]),
        ("zh-Hant", ["zh-Hant", "zh_TW", "zh-HK", "zh-MO", "zh-Hant-CN", "zh_TW.UTF-8"]),
        ("ru", ["ru-RU", "RU", "uk, ru;q=0.5", "en;q=0.3, ru; q=0.7", "en;q=0,ru;q=0.1"]),
        ("en", ["en-GB", "", "*", "fr", "ru;q=0", "rue", ";;,q=", "C.UTF-8", "../ru"]),
    ],
)
def test_a_language_is_found_as_one_would_expect(locale, choices):
    assert {words_for(choice).locale for choice in choices} == {locale}


@pytest.mark.parametrize(
    ("text", "faces", "line"),
    [
        (
            "1a10+2-1",
            [9],
            "[9] → 0 successes (1 success lost; 2 bonus successes withheld, as no rolled success is left)",
        ),
        (
            "0a10+1",
            [10, 2],
            "[10]+[2] → 1 success (chance die; 1 bonus success withheld, as a chance die takes none)",
        ),
        (
            "1a10 vs 0a10",
            [2, 1],
            "[2] vs [1] → 0 successes vs 0, passive side wins "
            "(passive side: chance die, dramatic failure; nobody succeeded)",
        ),
        (
            "asp2^1>=9",
            [1, 2, 3],
            "3d6 [1,2,3] → 6 against target 9, failure (attacker: overload by 1 costs 1 rank, rank 2 → 1)",
        ),
        ("asp1 vs 1", [3, 3], "1d6 [3] vs 1d6 [3] → 3 vs 3, tie"),
        (
            "asp1&2@2",
            [1, 6, 5],
            "1d6 [1] + help [6,5] → 7 against target 6, success (attacker: help adds 6)",
        ),
        ("asp1@2", [1], "1d6 [1] → 1 against target 6, failure"),
        (
            "asp2^1@6",
            [1, 2, 3],
            "3d6 [1,2,3] → 6 against target 20, failure (attacker: overload by 1 costs 1 rank, rank 2 → 1)",
        ),
        ("asp1 vs 1", [4, 3], "1d6 [4] vs 1d6 [3] → 4 vs 3, attacker wins (defender: damage 1, rank 1 → 0)"),
        ("(3d6dl1+1)*2>=20", [4, 1, 5], "(9[4,(1),5]+1)*2 → 20, success"),
    ],
)
def test_a_line_explains_the_result(text, faces, line):
    assert line_of(text, faces) == f"{text}: {line}"


def test_a_side_that_stands_as_a_target_trades_damage_only_on_sheets(api):
    contest = {"attacker": {"rank": 1}, "defender": {"rank": 2, "as_target": True}}
    answer = api.post("/v1/aspects/contests?locale=en", json=contest | {"faces": [1]}).json()
    assert answer["text"] == "asp1@2: 1d6 [1] → 1 against target 6, failure"
    assert answer["attacker"]["damage_taken"] == 1
    on_sheets = SheetContest.model_validate(contest)
    line = CONTEST_ROLL.line(words_for("en"), on_sheets, resolve_contest(on_sheets, ManualDice([1])))
    assert line == f"{answer['text']} (attacker: damage 1, rank 1 → 0)"


def test_the_dice_go_first_then_the_label_and_never_the_outcome():
    lines = [
        "0a10+1>=1 (a climb): [1] → 0 successes against DC 1, failure (chance die; dramatic failure; {})",
        "0a10+1>=1 (a climb): 0 successes against DC 1, failure (chance die; dramatic failure; {})",
        "0a10+1>=1: 0 successes against DC 1, failure (chance die; dramatic failure; {})",
        "0a10+1>=1: 0 successes against DC 1, failure (chance die; dramatic failure)",
        "0 successes against DC 1, failure (chance die; dramatic failure)",
        "0✗ (chance die; dramatic failure)",
    ]
    lines = [line.format("1 bonus success withheld, as a chance die takes none") for line in lines]
    for line, shorter in zip(lines, [*lines[1:], lines[-1]], strict=True):
        assert line_of("0a10+1>=1 a climb", [1], max_length=len(line)) == line
        assert line_of("0a10+1>=1 a climb", [1], max_length=len(line) - 1) == shorter


@pytest.mark.parametrize("locale", LOCALES)
@pytest.mark.parametrize("text", ["100#200a8+9>=90", "100#asp10^^20&9 vs 10^9", "20000d10000"])
def test_the_largest_commands_fit_one_message(text, locale):
    assert len(command_line(words_for(locale), read_command(text).roll(seeded_dice("")))) <= 2000


@pytest.mark.parametrize(
    ("label", "posted"),
    [
        ("@everyone", "＠everyone"),
        ("<@1> <@&2> <!channel>", "‹＠1› ‹＠＆2› ‹!channel›"),
        ("[CQ:at,qq=all]", "［CQ:at,qq=all］"),
        ("hi *all", "hi ＊all"),
        ("(met)all(met)", "（met）all（met）"),
        ("one\r\n/kick\u202e two", "one /kick  two"),
        ("{n} %s", "{n} %s"),
    ],
)
def test_a_label_cannot_become_a_mention(label, posted):
    assert line_of(f"d6 {label}", [4]) == f"1d6 ({posted}): 4[4] → 4"

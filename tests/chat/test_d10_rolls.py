import re

import pytest

from tests.support.chat import Channel, chat_app
from tests.support.d10_chat import Party, data_of


@pytest.fixture
def party(channel):
    return Party(channel)


@pytest.fixture(scope="module")
def unchanging(shared):
    """For rolls that change no sheet."""
    return Party(Channel(shared(chat_app, "sqlite")))


@pytest.mark.parametrize(
    ("typed", "check"),
    [
        (".ww dex+athletics", {"pool": 5, "dc": None, "label": None}),
        (".ww 敏捷+運動(攀爬) dc3", {"pool": 3, "dc": 3}),
        ("。ＷＷ敏捷＋运动（ＣＬＩＭＢ）难度二，爬墙", {"pool": 6, "dc": 2, "label": "爬墙"}),
        (".проверка Ловкость + Атлетика сложность 2", {"pool": 5, "dc": 2}),
        (".w dex+athletics+2-1 up the wall", {"pool": 6, "bonus_successes": 0, "label": "up the wall"}),
        (".ww dex+athletics(run for it), go for a door", {"pool": 3, "label": "go for a door"}),
        (".ww d\u200bex➕\ufe0f2 👩\u200d🔬", {"pool": 4, "label": "👩\u200d🔬"}),
        (".ww 2+dex>=2", {"pool": 4, "dc": 2}),
        (".ww (敏捷+運動)a9+1", {"pool": 5, "again": 9, "bonus_successes": 1}),
        (".ww (dex+athletics)+2", {"pool": 5, "bonus_successes": 2}),
        (".ww dex+athletics 8-again", {"pool": 5, "again": 8}),
        (".ww presence+animal ken", {"pool": 1, "lost_successes": 2}),
        (".ww int+crafts-cooking dc2", {"pool": 4, "dc": 2}),
        (".ww int+cooking", {"pool": 4}),
        (".ww 意志", {"pool": 2}),
        (".ww reflex save+1", {"pool": 6, "label": None}),
    ],
)
def test_a_check_from_the_sheet(unchanging, typed, check):
    heard = unchanging.lin(typed)
    assert heard.types == ["d10.character.checked"]
    assert data_of(heard)["request"].items() >= check.items()


@pytest.mark.parametrize(
    ("typed", "pool"),
    [
        ("str+dex+brawl", 7),
        ("luck+1", 5),
        ("mana-str", 2),
        ("athletics", 3),
        ("str+str", 6),
        ("сила воли", 2),
    ],
)
def test_any_other_sum_is_a_plain_pool_and_says_so(unchanging, typed, pool):
    heard = unchanging.lin(f".ww {typed}")
    assert (heard.types, data_of(heard)["request"]["pool"]) == (["d10.check"], pool)
    assert "A plain pool" in heard.channel


@pytest.mark.parametrize(
    "typed", [".ww 7 climb", ".ww 7 - stealth", ".ww 3#7", ".ww (3+4)a9", ".ww x2 7", ".检定 7"]
)
def test_plain_rolls_are_left_to_the_notation(unchanging, typed):
    assert unchanging.gm(typed).types == ["command"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("dex athletics", "Join traits with +"),
        ("敏捷运动", "Join traits with +"),
        ("dex atheltics", "Join traits with +"),
        ("dex+atheltics", "did you mean Athletics"),
        ("dex+charm", "no trait"),
        ("dex+athletics climbing +2", "look like part of the roll"),
        ("dex+athletics vs 5", "After `vs`"),
        ("dex+athletics*2", "only added"),
        ("(dex+athletics)/2", "only added"),
        ("dex+athletics+2 successes", "is dice"),
        ("敏捷+運動+1附加", "is dice"),
        ("dex+athletics+1d6", "Example"),
        ("dex+athletics pull for Mei", "before the label"),
        ("dex+athletics+1.5", "Example"),
        ("dex+athletics 2", "Example"),
        ("dex+athletics(2)", "Example"),
        ("(dex+athletics", "Example"),
        ("(dex+athletics)-1", "loses no more successes"),
        ("dex+athletics wp dc2 wp", "twice"),
        ("dex(quick)", "Lin: A specialty needs a skill"),
        ("will+dex", "A save takes no other trait"),
        ("luck wp", "need a check of the rules"),
        ("luck for Mei", "need a check of the rules"),
        ("dex+athletics for Zombie", "No such name is here. There are: “Lin”, “Mei”."),
    ],
)
def test_nothing_typed_is_dropped_or_guessed(unchanging, typed, reason):
    heard = unchanging.lin(f".ww {typed}")
    assert not heard["events"]
    assert reason in heard.channel


def test_the_outcome_comes_before_the_working(unchanging):
    outcome, working = unchanging.lin(".ww dex+athletics(climb) dc3 wall").channel.splitlines()
    assert re.fullmatch(r"“Lin” \(wall\): (success|failure), \d+ success(es)? against DC 3", outcome)
    assert working.startswith("Dexterity 2, Athletics 3, specialty “climb” +1 = 6a10>=3 [")
    assert unchanging.lin(".ww int+science").channel.startswith("“Lin”: fails with no roll")


def test_willpower_and_help(party):
    heard = party.lin(".ww dex+athletics wp +2")
    assert data_of(heard)["request"].items() >= {"pool": 10, "bonus_successes": 0}.items()
    assert heard.channel.endswith("“Lin”: willpower 1/2")
    assert data_of(party.lin(".ww 敏捷+運動 dc2 意志"))["request"]["pool"] == 8
    assert "no willpower left" in party.lin.refused(".ww dex wp")

    helped = party.mei(".ww dex+athletics+30 for lin dc2")
    assert helped.channel.startswith("“Mei” helps “Lin”: ")
    assert (
        data_of(party.lin(".ww dex+athletics"))["request"]["pool"]
        == 5 + data_of(helped)["result"]["successes"]
    )


def test_hidden_rolls_and_odds(unchanging):
    lin, gm = unchanging.lin, unchanging.gm
    for typed in (".ww str+brawl", ".ww str+dex+brawl"):
        private, blind = lin(typed.replace("ww", "wwh")), lin(typed.replace("ww", "wwb"))
        assert private.channel == blind.channel == "Lin rolls in secret."
        assert private.to(lin) == private.to(gm) != ""
        assert (blind.to(lin), "Strength 3" in blind.to(gm)) == ("", True)
        assert gm(f".as Zombie {typed}").channel == "Gil rolls in secret."
        assert gm(f".as Zombie .odds {typed}").channel == "Gil: The answer is sent in private."
    assert lin.refused(".odds dex+athletics dc2").splitlines() == [
        "“Lin”: success: 50.8% (mean successes 1.67)",
        "Dexterity 2, Athletics 3 = 5a10>=2",
    ]


def test_extended_actions(party):
    lin = party.lin
    assert "`.ea 小說` rolls a period" in lin(".ea new 小說 7a9+1 dc500").channel
    wall = data_of(lin('.ea new "The wall" str+athletics(climb)+1 deadline 3 dc900'))["action"]
    assert wall.items() >= {"pool": 8, "traits": ["strength", "athletics"], "deadline_periods": 3}.items()
    assert data_of(lin(".ea new Wish luck+mana dc5"))["action"]["pool"] == 9
    assert re.match(r"“小說”, period 1: progress \d+/500\n7a9\+1: \[", lin(".ea 小说").channel)
    assert "the deadline has passed" in lin(".ea the wall x3").channel
    assert "restart" in lin.refused(".ea the wall")
    for word, event in {
        "restart": "restarted",
        "pause": "paused",
        "resume": "resumed",
        "drop": "abandoned",
    }.items():
        assert lin(f".ea {word} the wall").types == [f"d10.extended_action.{event}"]
    party.gm(".as Zombie .ea new Ritual str+brawl dc9")
    assert [line.partition(":")[0] for line in party.gm(".ea list").channel.splitlines()] == [
        "“小說”",
        "“Wish”",
    ]
    assert "another member's" in party.mei.refused(".ea Wish")
    for text in (
        "new Wish 5 dc5",
        "new list 5 dc5",
        "new A 5",
        "new A 5 dc5 fast",
        "new A will dc5",
        "Wish 3",
        "Ritual",
    ):
        assert "Example" in lin.refused(f".ea {text}")


def test_a_combats_order_and_turns(party):
    lin, gm = party.lin, party.gm
    assert "`.ri` starts one" in lin.refused(".init")
    assert lin(".ri").types == ["d10.combat.created"]
    assert lin.refused(".ri Zombie") == lin.refused(".ri Nobody")
    for text in (".ri", ".ri +2", ".ri 12 Guard", ".ri Mei", ".init clr", ".init end now"):
        lin.refused(text)
    gm.direct(".npc alias Zombie Shadow")
    gm(".st str1")
    assert gm(".ri Zombie，50 Guard").channel.endswith("Round 1: the turn of “Guard”")
    gm(".init surprise zombie")
    order = lin(".init").channel
    assert order.startswith("Surprise round\n▶ 50 “Guard”\n")
    assert "“Shadow” (flat-footed)" in order
    assert order == gm(".init").channel
    assert "another fighter's turn" in lin.refused(".init end")
    assert "not this character's turn" in gm.refused(".as Zombie .stance parry")
    assert gm(".init delay 0").channel == "“Guard” delays to 0\nSurprise round: the turn of “Lin”"
    assert lin(".stance 格擋").channel == "“Lin” parries"
    assert lin(".init end").channel == "Surprise round: the turn of “Guard”"
    assert gm(".init del Shadow").channel.startswith("“Shadow” leaves the combat")
    assert gm(".init clr").channel == "The combat is over."


def test_attacks(party):
    lin, gm = party.lin, party.gm
    lin(".weapon AK-47 gun 3")
    assert lin.refused(".atk Zombie") == lin.refused(".atk Nobody")
    gm.direct(".npc alias Zombie Shadow")
    gm(".ri Zombie")
    assert lin.refused(".atk Zombie") == lin.refused(".atk Nobody")

    heard = lin(".atk sha ak-47+90 wp # to the head")
    assert data_of(heard)["request"].items() >= {"pool": 2 + 2 + 3 + 90 + 3, "label": "to the head"}.items()
    assert heard.channel.startswith("“Lin” attacks “Shadow” with “AK-47”, damage 8 lethal, lightly wounded\n")
    assert heard.to(gm) == "“Zombie”: health 287/295 (8 lethal), willpower 2/2"
    assert (
        gm(".as Zombie .atk Lin +90").channel.splitlines()[2]
        == "“Lin”: health 1/6 (5 bashing), willpower 1/2"
    )

    assert "it has AK-47" in lin.refused(".atk Shadow pistol")
    for text in ("", "Shadow 2", "Shadow AK dc3", "Shadow AK firing +2", "Mei"):
        lin.refused(f".atk {text}")
    assert "private sheet" in lin.refused(".odds .atk Shadow")
    assert "mean damage" in lin(".odds .atk Mei").channel
    odds = gm(".as Lin .odds .atk Zombie")
    assert ("mean damage" in odds.to(gm), odds.channel) == (True, "Gil: The answer is sent in private.")


@pytest.mark.parametrize(
    "typed",
    [".r d20 poison", ".ww dex+athletics poison", ".ww str+dex+sta poison", ".ea new poison 7a10 dc15"],
)
def test_what_is_rolled_in_a_private_chat_is_private(party, typed):
    assert "poison" in party.lin.direct(typed)
    assert "poison" not in party.mei.direct(".log get") + party.mei(".ea list").channel
    assert "poison" in party.gm.direct(".log get")


def test_an_npc_goes_by_its_new_name_until_it_has_an_alias(party):
    party.gm(".as Zombie .pc rename Ghoul")
    assert party.character("Ghoul")["public_name"] == "Ghoul"
    party.gm(".npc alias Ghoul Shade")
    party.gm(".as Ghoul .pc rename Lich")
    assert party.character("Lich")["public_name"] == "Shade"


def test_a_gms_typo_lists_the_npcs_in_private(unchanging):
    heard = unchanging.gm(".ri Zombe")
    assert "“Zombie”" in heard.to(unchanging.gm) and "Zombie" not in heard.channel
    assert unchanging.lin(".st show Zombe").channel.startswith(
        "Lin: No such name is here. There are: “Lin”, “Mei”."
    )


@pytest.mark.parametrize(
    ("typed", "remedy"),
    [
        (".ww dex+athletics help Mei", "put `for` before the name"),
        (".ww 敏捷+運動 幫助Mei", "put `for` before the name"),
        (".ww dex+athletics помогаю Mei", "put `for` before the name"),
        (".ww dc3 dex+athletics", "The DC goes after"),
        (".ww 难度3 敏捷+运动", "The DC goes after"),
        (".atk pistol Mei", "Name the foe first"),
        (".st hp-2", "`.hurt 2L`"),
        (".st 生命值＋2", "`.heal 2L`"),
    ],
)
def test_a_common_slip_is_told_its_remedy(unchanging, typed, remedy):
    assert remedy in unchanging.lin.refused(typed)


def test_help_for_nobody_at_the_table_is_a_label(unchanging):
    assert data_of(unchanging.lin(".ww dex+athletics help the cook"))["request"]["label"] == "help the cook"


def test_of_two_actions_with_one_name_ones_own_is_meant_or_else_the_public_one(party):
    party.lin.direct(".ea new Novel 7 dc300")
    party.mei(".ea new Novel 5 dc400")
    assert "/300" in party.lin(".ea Novel").to(party.lin)
    assert "/400" in party.gm(".ea list Novel").channel

"""Several characters in one command, and a command that also ends the turn."""

import pytest

from rollwright.engine.chat.several import MOST_AT_ONCE, ListReader
from rollwright.engine.table import Named
from tests.support.aspects_chat import cast_at
from tests.support.d10 import D10_CHARACTERS, turn_in
from tests.support.d10_chat import Party
from tests.support.group import COMBATS

_NAMES = [
    "屍鬼",
    *(f"屍鬼 {n}" for n in (2, 3, 5, 6, 10)),
    "Lin",
    "Mei",
    "AK-47",
    "Smith, John",
    "T800",
    "T800 2",
]


def read(text, **options):
    entries, rest = ListReader(Named("x", name, name) for name in _NAMES).at_start(text, **options)
    return ["|".join(each.name for each in found) for found in entries], rest


@pytest.mark.parametrize(
    ("text", "chosen", "rest"),
    [
        *(
            (each, ["屍鬼 3", "屍鬼 5", "屍鬼 6"], "")
            for each in ("屍鬼3-6", "尸鬼 ３～６", "屍鬼3到6", "屍鬼3-屍鬼6")
        ),
        ("屍鬼1-2 刀", ["屍鬼", "屍鬼 2"], "刀"),
        ("屍鬼＊ +2", _NAMES[:6], "+2"),
        ("屍鬼1、3，5-6", ["屍鬼", "屍鬼 3", "屍鬼 5", "屍鬼 6"], ""),
        ("lin ,, MEI,", ["Lin", "Mei"], ""),
        ("Lin Mei", ["Lin"], "Mei"),
        ('"Lin", Smith, John; AK-47-2', ["Lin", "Smith, John", "AK-47"], "-2"),
        ("T800*", ["T800", "T800 2"], ""),
        ("屍鬼3 -6", ["屍鬼 3"], "-6"),
        ("屍鬼3-2", ["屍鬼 3"], "-2"),
        ("屍鬼3-7", [""], ""),
        ("屍*", [], "屍*"),
        ("Lin, Bob", ["Lin"], ", Bob"),
    ],
)
def test_a_list_a_range_and_a_star(text, chosen, rest):
    assert read(text) == (chosen, rest)


@pytest.fixture
def party(channel):
    party = Party(channel)
    party.lin(".st dex100 sta100")
    party.gm.direct(".npc Ghoul str3 brawl2 sta3 x3")
    party.gm.direct(".npc alias Ghoul* Shadow")
    return party


def wounds_at(channel):
    characters = channel.table.get(D10_CHARACTERS)["items"]
    return {each["name"]: hurt for each in characters if (hurt := sum(each["sheet"]["wounds"].values()))}


def test_one_message_acts_on_all_and_one_undo_takes_it_back(any_channel):
    party = Party(any_channel)
    party.gm(".npc Ghoul str3 x5")
    party.gm(".hurt 1B Mei")
    assert len(party.gm(".hurt 2B Ghoul2-5 Lin").types) == 5
    assert wounds_at(any_channel) == {"Mei": 1, "Lin": 2} | {f"Ghoul {n}": 2 for n in (2, 3, 4, 5)}
    assert "2 more changes" in party.gm(".undo").channel
    assert wounds_at(any_channel) == {"Mei": 1}


def test_messages_under_one_request_id_are_undone_one_by_one(party, channel):
    for text in (".hurt 1B Mei", ".hurt 1B Lin"):
        body = {"channel": channel.id, "user": {"id": party.gm.id, "name": "Gil"}, "text": text}
        headers = {"Authorization": f"Bearer {channel.key}", "X-Request-Id": "always-the-same"}
        assert channel.http.post("/v1/chat", json=body, headers=headers).json()["events"]
    party.gm(".undo")
    assert wounds_at(channel) == {"Mei": 1}


def test_if_one_is_refused_nothing_happens(party):
    assert "“Mei”: " in party.lin.refused(".hurt 1B Lin, Mei")
    for text, cause in [
        (".hurt 1B Ghoul2-9", "No such name"),
        (".hurt 1B Lin, Mey", "whole name"),
        (".hurt 1B Ghoul*, Ghoul 2", "named twice"),
        (".as Lin, Me .st str1", "Type all of it"),
        (".as Ghoul* .hurt 1B Lin", "but not both"),
        (".as Lin, Mei .ww str+luck", "not on the sheet"),
    ]:
        assert cause in party.gm.refused(text), text


def test_a_horde_attacks_in_short_and_those_that_are_down_are_left_out(party):
    party.gm.direct(".ri Ghoul*")
    party.gm.direct(".hurt 8L Ghoul 3")
    assert "“Ghoul 3”: " in party.gm.refused(".as Ghoul2, Ghoul3 .atk Mei")
    heard = party.gm(".as Ghoul* .atk Mei")
    assert heard.types == ["d10.character.attacked"] * 3
    attacks = [line.split(" attacks")[0] for line in heard.channel.splitlines() if " attacks " in line]
    assert attacks == ["“Shadow”", "“Shadow 2”", "“Shadow 4”"]
    assert len(heard.channel.splitlines()) <= 5 and "Ghoul" not in heard.channel
    assert "left out: “Ghoul 3”" in heard.to(party.gm)


def test_a_player_names_only_the_copies_that_it_fights(party):
    party.gm.direct(".ri Ghoul1-2")
    assert "No such name" in party.lin.refused(".atk Ghoul*")
    assert "Shadow 3" not in party.lin.refused(".atk Shadow1-3")
    assert party.lin(".atk Shadow*").types == ["d10.character.attacked"] * 2


def test_rolls_stand_if_a_later_step_is_refused(party):
    """A rollback would let the sender try again with the same dice."""
    party.lin(".st wp 1/2")
    party.gm(".ri Ghoul1-2")
    heard = party.gm(".as Lin .atk Ghoul1-2 wp")
    assert heard.types == ["d10.character.attacked"]
    assert "The rolls stand, but a step is left out" in heard.to(party.gm)


def test_npcs_are_edited_shown_and_deleted_together(party, channel):
    assert len(party.gm(".npc Ghoul2-3 sta9").types) == 2
    heard = party.gm(".st show Ghoul*")
    assert ["15/15" in line for line in heard.to(party.gm).splitlines()] == [False, True, True, False]
    assert "Ghoul" not in heard.channel
    assert party.gm(".npc del Ghoul*").types == ["d10.character.deleted"] * 4


def test_the_aspects_game_takes_several_too(channel):
    assert len(cast_at(channel).gm(".award 1 Anya, Boris").types) == 2


def test_there_is_a_limit(party):
    party.gm(".npc Rat str1 x50")
    assert f"at most {MOST_AT_ONCE}" in party.gm.refused(".as Rat* .atk Ghoul*")
    party.gm(".npc Rat x50")
    assert f"at most {MOST_AT_ONCE}" in party.gm.refused(".hurt 1B Rat*")


@pytest.mark.parametrize("closing", [" .end", "。结束", "\n.init end"])
def test_a_command_may_end_the_turn(party, channel, closing):
    party.gm(".ri Lin, Ghoul")
    assert "not this character's turn" in party.gm.refused(f".as Ghoul .atk Lin{closing}")
    heard = party.lin(f".atk Shadow{closing}")
    assert heard.types == ["d10.character.attacked", "d10.combat.turn_ended"]
    assert "passes the turn on" not in heard.channel
    assert party.lin.refused(f".atk Shadow{closing}")  # a double tap attacks no second time
    assert party.gm(f".as Ghoul r d6{closing}").types == ["command", "d10.combat.turn_ended"]
    party.gm(".undo"), party.gm(".undo")
    assert turn_in(channel.table.get(COMBATS)["items"][0]) == (1, "Lin")
    assert "Only a check" in party.lin.refused(f".odds .ww str{closing}")
    assert party.lin(f".note the{closing}").types == ["note"]

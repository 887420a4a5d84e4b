"""A mention is a person, and only the player whom the game waits for is pinged."""

import re

import pytest

from tests.support.aspects_chat import cast_at
from tests.support.d10_chat import Party, data_of
from tests.support.group import COMBATS


def mentioning(text, *people):
    """The text and the fields of a message in which each `{}` is the platform's mention of someone."""
    marked = text.format(*(f"<@{each.id}>" for each in people))
    return {"text": marked, "mentions": [{"id": each.id, "name": each.name} for each in people]}


def typing_the_name(text, *people):
    return {"text": text.format(*(f"@{each.name}" for each in people))}


def pinged(heard):
    return [each["id"] for reply in heard["replies"] for each in reply["pings"]]


@pytest.fixture
def party(channel):
    party = Party(channel)
    party.bob = channel.person("Bob Smith")
    for text in (".st str1", ".pc rename Old", ".pc new D'Arc +2", ".st str2 dex4 mana 5/5"):
        party.bob(text)
    return party


@pytest.mark.parametrize("said", [mentioning, typing_the_name])
def test_a_gm_rolls_and_edits_for_a_players_active_character(party, said):
    gm, bob = party.gm, party.bob
    gm(".st str5 dex1 mana 9/9")
    for text in (".ww dex {}", ".ww {} dex", ".as {} .ww dex", "。ww 敏捷{}"):
        assert data_of(gm(**said(text, bob)))["request"]["pool"] == 4, text
    for text in (".r d6 {}", ".odds .ww dex {}", ".hurt 1B {}", ".buff Haste str+1 {}", ".ri {}"):
        assert "D'Arc +2" in gm(**said(text, bob)).channel, text
    for text in (".r d1+dex {}", ".r d1+dex up the wall {}"):
        assert "1[1]+4 → 5" in gm(**said(text, bob)).channel, text
    assert re.match("“D'Arc .2” attacks “Zombie”", gm(**said(".atk Zombie {}", bob)).channel)
    assert re.findall("“Gil” attacks “(.)", gm(**said(".atk Zombie, {}", bob)).channel) == ["Z", "D"]
    gm.refused(**said(".atk {} {}", party.lin, bob))
    assert gm(**said(".st mana-2 {} {}", bob, party.lin)).types == ["d10.character.updated"] * 2
    meters = [party.sheet(name)["meters"]["mana"]["current"] for name in ("D'Arc +2", "Lin", "Gil")]
    assert meters == [3, 3, 9]
    assert len(gm(**said(".ww dex {} .end", bob)).types) == len(gm(**said(".end {}", bob)).types) + 1 == 2
    assert "“D'Arc +2” → “Joan”" in gm(**said(".pc rename Joan {}", bob)).channel
    assert "Bob Smith is a GM too" in gm(**said(".gm {}", bob)).channel
    gm(**said(".member del {}", bob))
    assert gm(**said(".member add {}", bob)).types == ["member.added"]


@pytest.mark.parametrize("said", [mentioning, typing_the_name])
def test_a_player_names_and_looks_at_another_but_does_not_act_for_them(party, said):
    lin, bob = party.lin, party.bob
    party.gm(".set player_vs_player on")
    party.gm(".ri D'Arc +2")
    for text in (
        ".ww dex {}",
        ".ww str+dex+sta {}",
        ".st mana-2 {}",
        ".r d6+str {}",
        ".as {} .r d6",
        ".hurt 1B {}",
    ):
        assert re.search("another member's|GM", lin.refused(**said(text, bob))), text
    for text in (".end {}", ".pc del {}", ".nn Ann {}", ".pc rename Ann {}", ".atk Mei {}"):
        lin.refused(**said(text, bob))
    assert "Dexterity 4" in lin(**said(".st show dex {}", bob)).channel
    assert re.match("Lin: .*＠Bob Smith", lin(**said(".r d6 {}", bob)).channel)
    for text in (".ww dex+athletics for {}", ".atk {}"):
        assert re.search("Lin.*D'Arc", lin(**said(text, bob)).channel), text


def test_a_mention_never_finds_a_namesake_or_a_private_character(party):
    gm, stranger = party.gm, party.channel.person("Mei")
    for text in (".hurt 1B {}", ".ww sta {}", ".gm {}"):
        assert "“Mei” is not at this table" in gm.refused(**mentioning(text, stranger))
    stranger(".help")
    assert "no active character" in gm.refused(**mentioning(".hurt 1B {}", stranger))
    party.channel.table.patch(
        "/d10/characters/" + party.character("D'Arc +2")["id"], {"visibility": "private"}
    )
    assert "no active character" in party.lin.refused(**mentioning(".st show {}", party.bob))
    assert "Arc" not in gm(**mentioning(".st show {}", party.bob)).channel


def test_a_name_in_a_mention_is_only_text(party):
    party.lin(".ri")
    party.gm(".log new Night")
    sly = party.channel.person("x .end")
    assert party.lin(**mentioning(".r d6 for {}", sly)).types == ["command"]
    for text in (".note Ask {}", "Ask {}"):
        assert data_of(party.lin(**mentioning(text, sly)))["text"] == "Ask @x .end"


def test_a_new_turn_pings_its_player_once(party):
    gm, lin, mei = party.gm, party.lin, party.mei
    assert pinged(gm(".ri 99 Guard")) == pinged(lin(".ri")) == []
    assert pinged(heard := gm(".init end Guard", message_id="1")) == [lin.id]
    assert gm(".init end Guard", message_id="1")["replies"] == heard["replies"]
    for text in (".init", ".st str4", ".r d6 @Mei", ".init end Nobody"):
        assert pinged(lin(text)) == pinged(mei(text)) == []
    assert pinged(lin(".init end Lin")) == []
    party.channel.table.patch(f"/d10/characters/{party.character()['id']}", {"visibility": "private"})
    heard = gm(".init end Guard")
    assert heard.types and pinged(heard) == []


def test_a_shared_turn_and_an_asked_roll_ping_each_player(party):
    gm, both = party.gm, {party.lin.id, party.mei.id}
    lin, mei, zombie = (party.character(name)["id"] for name in ("Lin", "Mei", "Zombie"))
    fighters = [{"name": "Guard", "initiative": 99}, {"character": lin, "sharing": [mei, zombie]}]
    party.channel.table.post(COMBATS, {"name": "Ambush", "fighters": fighters})
    assert set(pinged(gm(".init end Guard"))) == both
    assert set(pinged(gm(**mentioning(".ask {}, {}, Zombie will", party.lin, party.mei)))) == both
    assert (heard := gm(**mentioning(".answer {}", party.lin))).types and pinged(heard) == []


def test_aspects_takes_mentions_and_pings_a_defender(channel):
    cast = cast_at(channel)
    gm, ann, bob = cast.gm, cast.ann, cast.bob
    assert "Anya" in gm(**mentioning(".asp Running @3 {}", ann)).channel
    assert bob(**mentioning(".offer {} Running", ann)).types
    assert ann(**mentioning(".asp Running & {} Running vs 3", bob)).types
    assert pinged(heard := gm(**mentioning(".fight {}, {} vs Golem", ann, bob))) == [] and heard.types
    assert pinged(gm(**mentioning(".as Golem .atk {}", ann))) == [ann.id]
    assert pinged(gm(".as Golem .atk @Ann")) == []
    bob.refused(**mentioning(".def {}", ann))
    assert pinged(gm(**mentioning(".def Telekinesis {}", ann))) == [ann.id]

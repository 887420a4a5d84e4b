"""What SealDice's players type.

tests/cases/chat/sealdice.json has the commands that its manual shows, by command. After a `setup`, each is a
sender, a text, an outcome, and a part of the reply. It does the `same`, with our games' dice; or is
`explained` and changes nothing; or is `adapted`, and the reply says how.
"""

import json
from functools import cache
from pathlib import Path

import pytest

MANUAL = json.loads((Path(__file__).parent.parent / "cases/chat/sealdice.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("command", MANUAL)
def test_each_example_of_the_manual_does_the_same_or_is_explained(channel, command):
    person = cache(channel.person)
    for name, text in MANUAL[command]["setup"]:
        person(name)(text)
    for name, text, outcome, part in MANUAL[command]["examples"]:
        heard = person(name)(text)
        assert part in "\n".join(reply["text"] for reply in heard["replies"]), text
        assert outcome != "explained" or not heard["events"], text


def total_of(event):
    assert event["proof"]
    return event["data"]["results"][0]["result"]["total"]


def test_dice_in_a_sheet_are_events_and_none_is_drawn_before_a_refusal(any_channel):
    gm, ann = any_channel.with_gm(), any_channel.person("Ann")
    ann(".st str3 mana 50/50 ki 2/9 karma:0")
    taken, set_to, change = ann(".st MANA - (2d6+1) luck:３Ｄ６*5 str+1+1 karma-2-1")["events"]
    sheet = change["data"]["character"]["sheet"]
    assert sheet["meters"]["mana"]["current"] == 50 - total_of(taken)
    assert sheet["custom"] == {"karma": -3, "luck": total_of(set_to)}
    assert sheet["attributes"]["strength"] == 5
    assert "GM" in ann.refused(".undo")
    assert "ki 2/9 → 0/9" in ann(".st ki-3d6").channel
    for text, cause in {
        ".st str-1d6": "No dice are rolled",  # only a 6 would take it below 0
        ".st str+1d200": "No dice are rolled",
        ".st mana-1d4 nothing+1": "no such number",
        ".st mana-1d4+1": "in brackets",
        ".st mana 3+2/50": "not understood",
        ".st mana-1d4 karma+20000d1+20000d1": "at most 20000 dice",
        ".st mana+1d0": "1 to 10000 sides",
        ".st Mei-str1d4": "names no character",
    }.items():
        assert cause in ann.refused(text), text
    gm(".npc Ghoul mana 9/9")
    assert "Type all of it" in gm.refused(".as Gho .st mana-1d4")
    hidden = gm(".as Ghoul .st mana-1d4")
    assert hidden.channel == "Gil rolls in secret."
    assert f"9/9 → {9 - total_of(hidden['events'][0])}/9" in hidden.to(gm)
    assert gm(".undo").types == ["event.undone"] * 2


def test_saved_rolls_follow_the_sheet_and_keep_its_secrets(channel):
    gm, ann = channel.with_gm(), channel.person("Ann")
    ann(".st str3 dex2 athletics1")
    ann(".st &hit=1d6+str ＆攀爬＝敏捷+运动 &AK47=3#2d6")
    ann(".st str4")
    for text, roll in {
        ".r HIT": "1d6+4",
        ".r hit*2 crit": "(1d6+4)*2",
        ".r 20-hit>=9": "20-(1d6+4)>=9",
        ".r ak47": "3#2d6",
        ".r d10-dex": "1d10-2",
        ".r 2d6 - strength": "2d6",
        ".r 力量": "1d100",
    }.items():
        assert ann(text)["events"][0]["data"]["command"] == roll, text
    assert "= 5a10>=2" in ann(".ww 攀爬+2 dc2").channel
    for text, cause in {
        ".r 攀爬": "`.ww` rolls traits",
        ".ww hit": "`.r` rolls it",
        ".st &str=d6": "choose another name",
        ".st &two=d6 dex3": "only the roll itself",
        ".st " + " ".join(f"&roll{letter}=d6" for letter in "abcdefgijklmnopqrs"): "at most 20",
    }.items():
        assert cause in ann.refused(text), text
    assert "hit=1d6+str" in ann(".st show").channel
    assert "hit=1d6+str" in ann(".st export").channel.splitlines()[-1]
    ann(".st del hit")
    ann.refused(".r hit")
    ann(".st clr")
    ann.refused(".r ak47")
    gm(".npc Ghoul str5")
    assert gm(".as Ghoul .r d6+str").channel == "Gil rolls in secret."


def test_initiative_takes_modifiers_and_totals(channel):
    gm, ann = channel.with_gm(), channel.person("Ann")
    ann(".st dex3 composure2")
    gm(".npc Ghoul dex2")
    assert "twice" in gm.refused(".ri +1 Ann, Ann")
    assert "at most 100000" in gm.refused(".ri Ann, =d10000*99 Guard")
    joined = ann(".ri +2")["events"][0]["data"]
    assert joined["fighters"][0]["initiative"] == 5 + 2 + joined["result"]["dice"][0]["face"]
    *_, rolled, guard = gm(".ri 15 Ghoul, -1 Guard,")["events"]
    assert guard["data"]["fighters"][0]["initiative"] == total_of(rolled)
    assert "15 “Ghoul”" in ann(".init").channel
    assert "GM" in ann.refused(".init set Ann d20")
    rolled, moved = gm(".init set Ghoul=2d6+30")["events"]
    assert moved["data"]["combat"]["order"][0]["initiative"] == total_of(rolled)


def test_a_chapter_that_goes_on_has_both_evenings_and_not_the_talk_between(channel):
    gm = channel.with_gm()
    for text in (".log new One", "first", ".log end", "between", ".log on One", "second", ".log end One"):
        gm(text)
    transcript = gm(".log get One").to(gm)
    assert [word in transcript for word in ("first", "between", "second")] == [True, False, True]
    assert "GM" in channel.person("Ann").refused(".log on One")


def test_dice_that_are_meant_to_be_kept_are_not_rolled_into_a_number(channel):
    ann = channel.person("Ann")
    ann(".st str3 luck:4")
    for text in (".st Sword 1d8+2", ".st dex2 长刀1d8", ".st damage=1d6+str", ".st luck 1d6!"):
        assert "start with `&`" in ann.refused(text), text
    assert "luck 4 → 2, sanity none → 3" in ann(".st luck 2d1 sanity:3d1").channel

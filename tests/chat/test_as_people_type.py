"""Spaces, width, mentions and extra words in a valid command give the same stored result, or no change."""

import json
import random
import re
from collections import Counter
from itertools import pairwise

import pytest

from rollwright.engine.chat.names import name_key
from tests.support.aspects_chat import cast_at, sheet_of
from tests.support.d10_chat import Party
from tests.support.group import CHARACTERS

# A word next to a new name, in braces here, would rightly become part of it.
D10 = [
    *(("lin", f".st {edit}") for edit in ("mana-2", "mana3", "str+1 athletics-1", "luck+2", "wp-1 dex4")),
    *(("lin", f".st {edit}") for edit in ("力量+1 运动-1", "内力-2", "内力3/8", "armor2", "brawl3({kicks})")),
    *(("lin", f".st {edit}") for edit in ("{karma}:-2", "del luck, athletics", "clr")),
    *(
        ("lin", f".ww {roll}")
        for roll in ("dex+athletics+2 dc3", "dex+athletics({climb}) wp", "will-1", "luck+str")
    ),
    *(
        ("lin", f".ww {roll}")
        for roll in ("(敏捷+运动)a9+1 难度2", "dex+athletics for Mei", "7+2 dc3", "7a9 vs 5")
    ),
    *(("lin", text) for text in (".r 2d6+3", ".r 4d6kh3>=12", ".atk Zombie Pistol+2 wp", ".atk Zombie-1")),
    *(("lin", text) for text in (".weapon {Axe} melee 3 piercing1 a9", ".weapon del Pistol", ".ri")),
    *(
        ("lin", text)
        for text in (".buff {Haste} dex+2 3rounds", ".ea new {Wall} str+athletics dc20 deadline5")
    ),
    *(
        ("lin", text)
        for text in (".ea Novel x2", ".ea pause Novel", ".hurt 2L 1B", ".buy brawl+1", ".rest 8h")
    ),
    *(
        ("gm", text)
        for text in (".hurt 2L Mei", ".award 5xp Mei", ".as Mei .st sta+1", ".as Zombie .atk Lin+1")
    ),
    *(
        ("gm", text)
        for text in (".npc Zombie str+1", ".npc Zombie x2", ".npc del Ghoul", ".ri Ghoul, 9 {Cat}")
    ),
    *(("gm", text) for text in (".init end Guard", ".init del Guard", ".init delay 1", ".set budget 12")),
]
ASPECTS = [
    *(("ann", f".asp {move}") for move in ("Telekinesis^1 & Running vs 3", "Running>=7", "Running@3")),
    *(
        ("ann", text)
        for text in (".atk Golem Running^1", ".guard Running armour Cloak", ".offer Boris Running")
    ),
    *(("ann", text) for text in (".buy Running+1", ".buy {Swimming} 2", ".fight leave")),
    *(("gm", f".as Anya .asp {edit}") for edit in ("set Running+1", "set Running 1, Cloak 2", "del Running")),
    *(
        ("gm", text)
        for text in (".as Anya .asp set Running 3(trump)", ".npc Golem Clay+1", ".hurt Running 1 Anya")
    ),
    *(
        ("gm", text)
        for text in (".award 3 Anya", ".fight del Boris", ".fight end Anya", ".as Golem .atk Anya+2")
    ),
]
_PIECE = re.compile(r"\{\w+\}|\.[a-z]+|\d+d\d+|[^\W\d]+|\d+|>=|\S")
_SPACES = [" ", "  ", "\u3000", "\u00a0", "\t"]
_MENTIONS = ["@Bob", "@小明", "@10001", "<@10001>"]
_WORDS = ["please", "quickly", "lol", "随便", "一下", "ещё"]
# These differ from one time to the next, or do not change what happens.
_NOT_COMPARED = {"id", "version", "seq", "commitment", "turn", "label", "text", "warnings", "changes"}
_OF_A_ROLL = {"request", "command", "character", "helping", "attacker", "defender", "weapon"}


def varied(pick, command):
    pieces = list(_PIECE.finditer(command))
    gaps = [command[one.end() : other.start()] for one, other in pairwise(pieces)] + [""]
    words = [each[0] for each in pieces]
    for _ in range(pick.randint(1, 3)):
        at, kind = (
            pick.randrange(len(words)),
            pick.choice(["space", "space", "width", "mention", "word", "word"]),
        )
        if kind == "width":
            words[at] = re.sub(r"[!-z]", lambda each: chr(ord(each[0]) + 0xFEE0), words[at])
        elif kind == "space":
            gaps[at] += pick.choice(_SPACES)
        elif kind == "mention":
            gaps[at] += f" {pick.choice(_MENTIONS)} "
        elif "{" not in "".join(words[at : at + 2]):
            gaps[at] += f" {pick.choice(_WORDS)} "
    return re.sub("[{}]", "", "".join(word + gap for word, gap in zip(words, gaps, strict=True)))


def comparable(value):
    if isinstance(value, dict):
        return {name: comparable(each) for name, each in value.items() if name not in _NOT_COMPARED}
    return list(map(comparable, value)) if isinstance(value, list) else value


def stored_by(person, text):
    """What the message stored, less the faces of its dice. Then it is undone."""
    table, events = person.channel.table, person(text)["events"]
    for event in reversed(events):
        table.post(f"/events/{event['seq']}/undo")
    has_dice, stored = any(each["proof"] for each in events), []
    for event in events:
        data = {name: part for name, part in event["data"].items() if name in _OF_A_ROLL or not has_dice}
        stored.append(
            [event["type"], comparable(data), [each["name"] for each in event["data"].get("fighters", ())]]
        )
    return (
        name_key(re.sub(r'"copies": \[.*?]', "", json.dumps(stored, ensure_ascii=False))) if events else None
    )


def d10_table(channel):
    party = Party(channel)
    for text in (".weapon Pistol gun 3", ".ea new Novel 7 dc900", ".st 内力5/8", ".hurt 1B"):
        assert party.lin(text).types
    for text in (".npc Ghoul str2", ".award 50xp Lin", ".ri 90 Guard, Zombie"):
        assert party.gm(text).types
    return party


def aspects_table(channel):
    cast = cast_at(channel)
    # Whether a private sheet's armour is named depends on the dice.
    channel.table.patch(f"{CHARACTERS}/{sheet_of(channel, 'Golem')['id']}", {"visibility": "public"})
    assert cast.gm(".fight Anya, Boris vs Golem").types
    return cast


def play_varied(channel, table, commands, seed, times):
    pick, people, outcomes = random.Random(seed), table(channel), Counter()
    for who, command in commands:
        person = getattr(people, who)
        assert (meant := stored_by(person, re.sub("[{}]", "", command))), command
        for _ in range(times):
            stored = stored_by(person, text := varied(pick, command))
            assert stored in (meant, None), text
            outcomes[stored is None] += 1
    assert min(outcomes[True], outcomes[False]) > outcomes.total() / 5, "both outcomes must be tried"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "commands"), [(d10_table, D10), (aspects_table, ASPECTS)], ids=["d10", "aspects"]
)
def test_a_command_stores_the_same_however_it_is_typed_or_else_nothing(channel, table, commands):
    play_varied(channel, table, commands, seed=1, times=10)

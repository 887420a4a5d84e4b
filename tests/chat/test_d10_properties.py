import random
import re

import pytest

from rollwright.chat.conversation import Conversation
from rollwright.games.d10.chat import CHAT
from rollwright.text.words import LOCALES, words_for
from tests.support.d10_chat import Party, examples_in

_PIECES = [
    *'+-()（）,，:：/*#@{}"“.\n\t\x00\u200b²٣😀İß',
    *(
        "0",
        "-1",
        "9" * 12,
        "1.5",
        "wp",
        "for",
        "dc",
        "a9",
        "x3",
        "del",
        "new",
        "vs 3",
        "3L",
        "deadline",
        "协助",
    ),
    *(
        "str",
        "will",
        "crafts",
        "crafts:",
        "size",
        "hp",
        "armor",
        "luck",
        "mana",
        "Lin",
        "Mei",
        "Zombie",
        "я" * 210,
    ),
]


def mangled(pick, text):
    name, _, rest = text.partition(" ")
    pieces = re.findall(r"\w+|\W", rest)
    for _ in range(pick.choice([0, 1, 1, 1, 2, 3])):
        at = pick.randint(0, len(pieces))
        new = pick.choice(
            [[], [pick.choice(_PIECES)], [" ", pick.choice(_PIECES), " "], pieces[at : at + 2] * 2]
        )
        pieces[at : at + pick.randint(0, 1)] = new
    return pick.choice([""] * 10 + [".odds ", ".as Zombie "]) + f"{name} {''.join(pieces)}"


def play_mangled(channel, monkeypatch, seed, count):
    pick, party, refusals = random.Random(seed), Party(channel), []
    for name in ("僵尸", "Зомби", "梅", "Аня"):
        party.gm(f".npc {name} sta100")
    for text in (".st sta100", ".award 9999xp", ".award 9999xp Lin", ".ri Zombie, Lin, 僵尸, Зомби"):
        party.gm(text)
    party.lin(".st sta100")
    refuse = Conversation.refuse
    monkeypatch.setattr(Conversation, "refuse", lambda *given: refusals.append(refuse(*given)))
    uses = [
        [use for locale in LOCALES for use in examples_in(words_for(locale).say(command.help))]
        for command in CHAT.commands
    ]
    seq = channel.table.get()["seq"]
    for _ in range(count):
        text, before = mangled(pick, pick.choice(pick.choice(uses))), len(refusals)
        heard = pick.choice([party.lin, party.gm])(text, locale=pick.choice(LOCALES))
        # `.end of story` is only talk.
        assert heard.channel or text.startswith((".odds", ".end ", ".конец ", ".结束 ", ".結束 ")), text
        assert not (heard["events"] and len(refusals) > before), text
        # Every change is an event, so a gap in their numbers would be a refused message's.
        numbers = [event["seq"] for event in heard["events"]]
        assert numbers == list(range(seq + 1, seq + 1 + len(numbers))), text
        seq += len(numbers)
    assert channel.table.get()["seq"] == seq
    assert min(len(refusals), count - len(refusals)) > count / 10, "both outcomes must be tried"


@pytest.mark.slow
def test_any_mangled_command_is_answered_and_a_refused_one_changes_nothing(channel, monkeypatch):
    play_mangled(channel, monkeypatch, seed=1, count=300)


# Each private name has `Priv` in it. No public number is as large as a private one, all from 137 to 139.
_PRIVATE = re.compile(r"Priv|(?<![\d.])13[789](?!\d)", re.IGNORECASE)
_SECRET_SHEET = "manipulation 137 intimidation2(Privspec) firearms2 Privnum 138 Privmeter 139/139"
_OF_A_SHEET = [
    *(
        ".ability Privart: Privmeter 1, roll manipulation cap 1, Will save, pain 1",
        ".ability",
        ".use Privart Lin",
    ),
    *(".use Privnone Lin", ".odds .use Privart Lin", ".st Privpool=manipulation+1", ".guard 1"),
    *(".cond fatigue 1", ".cond", ".cond save fatigue", ".cond del fatigue", ".ww dex vs Lin sta"),
    *(
        ".st",
        ".st export",
        ".st show manipulation Privnum",
        ".st Privmeter 138/139 Privtypo",
        ".st del Privnone",
    ),
    *(".weapon Privgun gun 2", ".weapon", ".weapon del Privnone", ".buff Privbuff dex+1 1 round", ".buff"),
    *(".ww manipulation+intimidation(Privspec)", ".ww Privnum Privlabel", ".ww dex wp", ".ww Privnone"),
    *(
        ".odds manipulation",
        ".odds Privnum",
        ".odds .atk Lin Privgun",
        ".atk Lin Privgun",
        ".atk Lin Privnone",
    ),
    *(
        ".ea new Privwork manipulation dc138",
        ".ea new Privwish Privnum dc139",
        ".ea Priv",
        ".ea",
        ".ea drop Privw",
    ),
    *(
        ".hurt 1B",
        ".heal 1B",
        ".rest 1d",
        ".award 138xp",
        ".buy dex",
        ".aid",
        ".awake",
        ".ri",
        ".stance full",
    ),
]
_IN_THE_OPEN = [
    *(
        ".ww dex vs Shadow sta",
        ".ww dex vs Priv sta",
        ".use feint Shadow",
        ".cond pain 1 Privnpc",
        ".cond Priv",
    ),
    *(
        ".init",
        ".init end",
        ".init end",
        ".init delay 1",
        ".ri",
        ".ri Priv",
        ".ri Privnpc",
        ".ea list",
        ".undo",
    ),
    *(
        ".init surprise Priv",
        ".init del P",
        ".atk Shadow",
        ".atk Priv",
        ".atk P",
        ".odds .atk Shadow",
        ".pc list",
    ),
    *(
        ".st show Privnpc",
        ".st show P",
        ".ww dex+athletics for Privnpc",
        ".hurt 1B Privnpc",
        ".wwh dex",
        ".wwb luck",
    ),
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", [1, 2])
def test_no_reply_to_the_channel_holds_a_private_name_number_or_die(channel, seed):
    pick, party = random.Random(seed), Party(channel)
    gm, lin, mei = party.gm, party.lin, party.mei
    gm.direct(f".npc Privnpc {_SECRET_SHEET}")
    gm.direct(".npc alias Privnpc Shadow")
    gm.direct(".npc Privnpc x1")
    # A player's own private character, which only the API can make so.
    hidden = {"visibility": "private", "name": "Privpc", "public_name": "Stranger"}
    channel.table.patch(f"/d10/characters/{party.character('Mei')['id']}", hidden)
    mei.direct(f".st {_SECRET_SHEET}")
    gm(".ri Privnpc, Lin")

    told_in_private = hidden_rolls = 0
    for _ in range(200):
        person, text = pick.choice(
            [
                (gm, f".as Privnpc {pick.choice(_OF_A_SHEET)}"),
                (mei, pick.choice(_OF_A_SHEET)),
                (pick.choice([gm, lin, mei]), pick.choice(_IN_THE_OPEN)),
            ]
        )
        heard = person(text)
        public = re.sub("in private|private sheet", "", heard.channel)
        assert not _PRIVATE.search(public + heard.to(lin)), (text, heard["replies"])
        told_in_private += bool(_PRIVATE.search(heard.to(person)))
        if any(event["proof"] and event.get("visibility") != "public" for event in heard["events"]):
            assert heard.channel == f"{person.name} rolls in secret.", text
            hidden_rolls += 1
    assert told_in_private > 30
    assert hidden_rolls > 5

import random
import re

import pytest

from tests.support.aspects_chat import cast_at, seed_the_dice

STEPS = 200
COMMANDS = [
    ".asp set Anya: Telekinesis 4 trump, Running 2 (limit Telekinesis)",
    ".asp del Running",
    ".asp show Boris",
    ".asp weak silver",
    ".asp epic Running far",
    ".asp Running^1 & Telekinesis vs 2 over the wall",
    ".odds .asp Running @3",
    ".fight Anya, Boris vs Golem",
    ".fight add Golem vs Boris",
    ".fight del Boris",
    ".fight end Anya",
    ".atk Golem Running & Boris Running armour Cloak +1 damage 2 # hit",
    ".odds .atk Anya Clay",
    ".atk Anya",
    ".def Running^1 cancel Telekinesis",
    ".odds .def",
    ".guard Running armour Cloak",
    ".offer Anya Running",
    ".offer del Anya Running",
    ".hurt Running 1 Anya",
    ".heal 1 Clay Golem",
    ".rest Golem",
    ".award 3 Boris",
    ".buy Running+1, Swimming 2",
    ".approve Anya",
    ".npc Golem asp Clay 3",
]
PIECES = [
    *'^&@#+-:,()"«»0\n\x00念ё²٣{}%',
    "9" * 30,
    "x" * 250,
    " vs ",
    " del ",
    " armour ",
    "\u200b",
    ">=",
    '""',
]


def mangled(source, text):
    start = text.index(" ") if " " in text else len(text)
    for _ in range(source.randrange(3)):
        at = source.randint(start, len(text))
        piece = source.choice([*PIECES, "", "", f" {source.choice(source.choice(COMMANDS).split())} "])
        text = f"{text[:at]} "[: max(at, start + 1)] + piece + text[at + source.choice([0, 0, 1, 5, 99]) :]
    return text


@pytest.mark.slow
def test_any_mangled_command_gets_a_reply_and_a_refused_one_changes_nothing(channel, monkeypatch):
    seed_the_dice(monkeypatch, 1)
    source, cast, done = random.Random(1), cast_at(channel), 0
    for text in (".fight Anya, Boris vs Golem", ".as Golem .atk Anya", ".as Boris .offer Anya Running"):
        cast.gm(text)
    seq = channel.table.get()["seq"]
    for _ in range(STEPS):
        text = mangled(source, source.choice(COMMANDS))
        person, prefix = source.choice([(cast.ann, ""), (cast.gm, ".as Anya "), (cast.gm, ".as Golem ")])
        heard = person(prefix + text)
        assert heard["replies"] or text.startswith(".odds"), text
        # Every change is an event, so a gap would be a change that no reply told of.
        for event in heard["events"]:
            seq += 1
            assert event["seq"] == seq, text
        for event in reversed(heard["events"]):
            seq, done = channel.table.post(f"/events/{event['seq']}/undo")["seq"], done + 1
    assert (channel.table.get()["seq"], done > STEPS / 10) == (seq, True)


# The Dragon never fights. The Lich fights as the Shadow, and never rolls its Phylactery in the open.
SECRETS = re.compile("dragon|hoard|lich|phylactery|10d20|9d12|777", re.IGNORECASE)
GMS_MOVES = [
    ".as Lich .atk Anya Bones",
    ".as Lich .atk Anya Bones & Dragon Hoard",
    ".as Lich .atk Anya Nothing",
    ".as Lich .odds .atk Anya Phylactery",
    ".as Anya .odds .atk Lich Running",
    ".as Anya .odds .asp Running & Dragon Hoard vs 3",
    ".as Anya .atk Dragon Running",
    ".as Anya .atk Lich Running & Dragon",
    ".as Anya .odds .def Running",
    ".as Lich .asp Phylactery vs 3",
    ".as Dragon .asp Hoard >=777",
    ".as Dragon .asp epic Hoard gem it shines",
    ".as Dragon .offer Anya Hoard",
    ".as Dragon .offer del",
    ".as Anya .offer Dragon Running",
    ".as Anya .offer",
    ".as Lich .guard",
    ".as Lich .guard Bones cancel Phylactery^1",
    ".as Lich .buy Wings 777",
    ".as Lich .buy Wings 1",
    ".as Lich .def",
    ".asp show Lich",
    ".hurt 1 Lich",
    ".heal Bones 3 Lich",
    ".rest Anya",
    ".award 777 Dragon",
    ".approve Dragon",
    ".approve Nobody",
    ".fight",
    ".fight Anya vs Lich",
    ".fight add Boris vs Dragon",
    ".fight add Lich vs Anya",
    ".fight del Dragon",
    ".fight end Lich",
    ".undo",
]
PLAYERS_MOVES = [".atk Shadow Running", ".def", ".def Running", ".odds .def", ".offer", ".asp", ".fight"]
GUESSES = [
    ".atk {} Running",
    ".atk Shadow Running & {}",
    ".offer {} Running",
    ".asp show {}",
    ".fight del {}",
]
GUESSES += [".fight end {}", ".fight Anya vs {}", ".hurt 1 {}", ".as {} .def", ".offer del {}"]


def with_secrets(channel):
    cast = cast_at(channel)
    for text in (
        ".npc Dragon asp Hoard 10, Hoard gem 1 epic",
        ".npc Lich asp Bones 6, Phylactery 9",
        ".npc alias Lich Shadow",
        ".npc alias Dragon Beast",
        ".as Lich .guard Bones",
        ".fight Anya, Boris vs Lich",
    ):
        assert cast.gm(text).types
    return cast


@pytest.mark.slow
def test_the_channel_hears_no_private_name_number_or_die(channel, monkeypatch):
    seed_the_dice(monkeypatch, 2)
    source, cast, told_in_private, types = random.Random(2), with_secrets(channel), set(), set()
    moves = [(cast.gm, text) for text in GMS_MOVES] * 3 + [(cast.ann, text) for text in PLAYERS_MOVES] * 5
    for person, text in source.sample(moves, len(moves)):
        heard = person(text)
        assert not SECRETS.search(heard.channel), text
        told_in_private.update(found.lower() for found in SECRETS.findall(heard.to(cast.gm)))
        types.update(heard.types)
        if "aspects.conflict.finished" in heard.types:
            cast.gm(".undo")
    assert (len(told_in_private), "aspects.conflict.round" in types) == (7, True)


def test_a_guess_at_a_private_name_is_answered_as_a_wrong_one_is(channel):
    ann = with_secrets(channel).ann
    for guess in GUESSES:
        replies = [
            [(each["to"], each["text"].replace(name, "")) for each in ann(guess.format(name))["replies"]]
            for name in ("Dragon", "Beast", "Lich", "Unicorn")
        ]
        assert replies[0], guess
        assert replies == [replies[0]] * 4, guess


def test_an_undo_names_an_npc_that_the_round_did_not_change_by_its_alias(channel):
    gm = with_secrets(channel).gm
    gm(".as Anya .atk Lich Running -100")
    assert "“Anya” vs “Shadow”" in gm(".undo").channel

"""Private messages, and secrets among several channels at once."""

import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.chat import Channel


def two_tables(channel):
    here, there = channel.with_gm(), Channel(channel.http).with_gm("Other")
    here(".set name First"), there(".set name Second")
    there.channel.person("Gil", here.id)(".r d6")
    return here, there


def test_with_several_tables_the_sender_chooses_and_the_choice_sticks(any_channel):
    here, there = two_tables(any_channel)
    with there.channel.unchanged():
        asked = here.refused(".note the butler did it", direct=True)
        assert asked.startswith("Which table is this for?")
        assert asked.endswith("\n1. “First”\n2. “Second”")
        assert "table's number" in here.direct(".table fir")
        assert here.direct(".table first") == "1. “First” (in use)\n2. “Second”"

    there.channel.person("Gil", here.id)(".r d6")
    noted = here(".note the butler did it", direct=True, message_id="1")
    assert noted["table"] == any_channel.table_id
    assert here.direct(".table ２").endswith("“Second” (in use)")
    assert here(".note the butler did it", direct=True, message_id="1") == noted
    assert here(".r d6", direct=True)["table"] == there.channel.table_id

    there(".member del Gil")
    assert here.refused(".note for the second table", direct=True).endswith("again.\n1. “First”")
    assert ".r 2d6" in any_channel.person("Stranger").direct("/start")


def test_every_private_reply_names_its_table(channel):
    gm, ann = channel.with_gm(), channel.person("Ann")
    gm('.set name "Friday [CQ:at,qq=all]"')
    heard = [
        ann(".rh d6"),
        ann(".r d6", direct=True, message_id="1"),
        ann(".r d6", direct=True, message_id="1"),
        ann(".ww 7+", direct=True),
        ann(".help", direct=True, max_length=200),
        gm(".log get"),
    ]
    private = [reply["text"] for each in heard for reply in each["replies"] if reply["user"]]
    assert len(private) > 8
    assert all(text.startswith("At the table “Friday ［CQ:at,qq=all］”:\n") for text in private)
    assert max(len(reply["text"]) for reply in heard[4]["replies"]) <= 200


def test_undo_and_reveal_act_only_on_what_their_chat_was_told(any_channel):
    gm, ann = any_channel.with_gm(), any_channel.person("Ann")
    ann(".rh 1d1+110")
    ann.direct(".r 1d1+221"), gm.direct(".r 1d1+332"), gm.direct(".npc Spy str3")
    any_channel.table.post("/commands", {"text": "1d1+443", "visibility": "blind"})
    assert "111" in gm(".reveal").channel
    assert "no hidden roll" in gm.refused(".reveal")
    assert "111" in gm(".undo").channel
    assert "nothing to undo" in gm.refused(".undo")

    def at_the_table(text):
        return str(any_channel.table.succeed("POST", 200, "/chat", {"text": text})["replies"])

    assert "444" in at_the_table(".reveal")
    assert "no hidden roll" in at_the_table(".reveal")
    assert "Spy" in gm.direct(".undo")
    assert "333" in gm.direct(".undo")
    assert "nothing to undo" in gm.direct(".undo")


SECRETS = (".note {}", ".rh d6 {}", ".rb d6 {}", ".wwh 3 {}", ".npc {} str2", ".ea new {} 3 dc9")
PRYING = (
    *(
        ".gm",
        ".gm list",
        ".reveal",
        ".undo",
        ".log get",
        ".npc list",
        ".pc list",
        ".ea list",
        ".init",
        ".r d6",
    ),
    *(
        ".table",
        ".table 1",
        ".table 2",
        ".table 3",
        ".st show s",
        ".as s .st show",
        ".ri s",
        ".atk s",
        "talk",
    ),
)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_secret_reaches_anyone_else(any_channel, seed):
    """Each person is the GM of one table, and a player and an admin at the others. All type at once."""
    channels = [any_channel, Channel(any_channel.http), Channel(any_channel.http)]
    gms = {each: each.with_gm(f"Person {number}") for number, each in enumerate(channels)}
    for number, (channel, gm) in enumerate(gms.items()):
        gm(f".set name Table {number}"), gm(".log new Night")
        for other in gms.values():
            channel.person(other.name, other.id)(".r")

    def play(gm):
        chance, readers, answers, chosen = random.Random(f"{seed} {gm.name}"), {}, [], None
        for step in range(70):
            speaker = chance.choice(channels).person(gm.name, gm.id)
            is_secret = chance.random() < 0.35
            is_direct = is_secret or chance.random() < 0.4
            text = chance.choice(SECRETS if is_secret else PRYING)
            if is_direct and text == ".reveal":  # a GM may give away a secret of their own
                continue
            if is_secret:
                text = text.format(marker := f"secret{gm.name[-1]}x{step}x")
                readers[marker] = {gm.id, gms[chosen].id} if chosen else set()
            answers.append((gm.id, speaker(text, direct=is_direct, admin=text == ".gm")))
            if is_direct and text[-1].isdigit() and text.startswith(".table"):
                chosen = channels[int(text[-1]) - 1]
        return readers, answers

    with ThreadPoolExecutor(3) as threads:
        played = list(threads.map(play, gms.values()))
    readers = {marker: who for found, _ in played for marker, who in found.items()}
    heard = [
        (reader, marker)
        for _, answers in played
        for sender, answer in answers
        for reader, text in [
            (sender, str(answer["events"])),
            *((each["user"], each["text"]) for each in answer["replies"]),
        ]
        for marker in re.findall(r"secret\dx\d+x", text)
    ]
    assert len(heard) > 30
    assert [(reader, marker) for reader, marker in heard if reader not in readers[marker]] == []


def test_a_table_that_its_channel_has_left_must_be_chosen_anew(any_channel):
    ann, bob = any_channel.person("Ann"), any_channel.person("Bob")
    any_channel.with_gm(), ann(".r d6"), bob(".r d6"), bob.direct(".table 1")
    any_channel.person("Admin")(".table new Second", admin=True)
    for person in (ann, bob):
        assert person.refused(".note not for the old GM", direct=True).startswith("Which table is this for?")
    ann.direct(".table 1")
    assert ann(".note for the old GM", direct=True)["table"] == any_channel.table_id

"""The routes: what is a command, who sent it, and that it happens once, whole or not at all."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from opencc import OpenCC

from rollwright import Client
from rollwright.chat.commands import COMMANDS
from rollwright.chat.replies import split_at_lines
from rollwright.text.words import LOCALES
from tests.support.chat import CHAT_KEY, Channel, chat_app
from tests.support.group import Caller, Group, refused
from tests.tour import API_KEY


def tables_of(channel):
    headers = {"Authorization": f"Bearer {channel.key}"}
    return channel.http.get("/v1/tables", params={"external_id": channel.id}, headers=headers).json()["items"]


def test_the_first_command_makes_the_table_and_a_player(any_channel):
    ann = any_channel.person("Ann")
    assert ann("good evening") == {
        "handled": False,
        "replies": [],
        "table": None,
        "events": [],
        "locale": None,
        "skipped": False,
    }
    assert "Example: .r " in ann(".ww 7+").channel
    assert tables_of(any_channel) == []

    heard = ann(".r 1d1+2")
    assert (heard.channel, heard.types) == ("Ann: 1d1+2: 1[1]+2 → 3", ["command"])
    assert [table["id"] for table in tables_of(any_channel)] == [heard["table"]]
    [member] = any_channel.table.get("/members", external_id=ann.id)["items"]
    assert (member["name"], member["role"], member["id"]) == (
        "Ann",
        "player",
        heard["events"][0]["member_id"],
    )
    assert any_channel.table.get(f"/events/{heard['replies'][0]['seq']}") == heard["events"][0]
    any_channel.person("Newcomer").refused(".undo")


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "r d20",
        "7a10",
        "...well",
        ".",
        "!!!",
        "。哈哈",
        ".draw",
        "/ban Ann",
        ".ra 侦查",
        ".settle down",
        "@otherbot .r",
        "<@123> .r",
        "x" * 500_000,
    ],
    ids=lambda text: text[:12],
)
def test_ordinary_chat_is_left_alone(channel, text):
    ann = channel.person("Ann")
    ann(".r")
    with channel.unchanged():
        assert ann(text) == {
            "handled": False,
            "replies": [],
            "table": channel.table_id,
            "events": [],
            "locale": None,
            "skipped": False,
        }


@pytest.mark.parametrize(
    "text",
    [
        ".nn Lin",
        "。ＮＮ　Lin",
        "/nn@dice_bot Lin",
        "！Nn Lin\n",
        " . nn  Lin",
        ".暱稱Lin",
        ".ИМЯ «Lin»",
    ],
)
def test_a_command_is_read_as_people_type_it(channel, text):
    assert channel.person("Ann")(text).channel == "Ann is now called Lin."


def test_each_word_has_one_meaning_and_each_command_its_aliases():
    owners, traditional = {}, OpenCC("s2tw").convert
    for name, commands in COMMANDS.by_name.items():
        for _, command in commands:
            spellings = command.spellings.split()
            assert all(owners.setdefault(word, name) == name for word in spellings), name
            assert all(COMMANDS.spellings.get(traditional(word))[0] == name for word in spellings), name
            assert any("一" <= word[0] <= "鿿" for word in spellings), name
            assert any("а" <= word[0] <= "я" for word in spellings), name


def test_a_message_that_comes_again_gets_the_same_replies(any_channel):
    ann, bob = any_channel.person("Ann"), any_channel.person("Bob")
    first, too_early = ann(".rh 50d100", message_id="7"), ann(".undo", message_id="8")
    ann(".gm")
    with any_channel.unchanged():
        assert ann(".rh 50d100", message_id="7") == first
        assert ann(".undo", message_id="8") == too_early
    assert bob(".r d6", message_id="7").types == ["command"]
    assert "1d8" in ann.direct(".r d8", message_id="7")


def test_first_messages_at_once_make_one_table_and_one_roll_each(any_channel):
    people = [any_channel.person(name) for name in ("Ann", "Bob", "Cy")] * 2
    with ThreadPoolExecutor(6) as threads:
        heard = list(threads.map(lambda person: person(".r 20d100", message_id="1"), people))
    assert heard[:3] == heard[3:]
    assert len(tables_of(any_channel)) == 1
    assert len(any_channel.table.get("/events", type="command")["items"]) == 3


def test_a_key_reaches_only_its_own_channels(channel, api):
    ann = channel.person("Ann")
    ann(".r")
    other = Channel(channel.http, key="other-key")
    other.id = channel.id
    assert "in your group" in other.person("Ann", ann.id).direct(".r")
    assert other.person("Ann", ann.id)(".r")["table"] != channel.table_id

    body = {"channel": "c", "user": {"id": "u", "name": "U"}, "text": ".r"}
    refused(Channel(channel.http, key="made-up").send(body), 401)
    assert "ROLLWRIGHT_API_KEYS" in refused(Channel(api).send(body), 401)["detail"]
    refused(channel.send(body | {"channel": None}), 422, pointer="/channel")


def test_hidden_rolls_go_to_those_who_may_see_them(any_channel):
    gm, ann, bob = any_channel.with_gm(), any_channel.person("Ann"), any_channel.person("Bob")
    bob(".r")
    private, blind = ann(".rh 1d1+776 plot"), ann(".wwb 7 plot")
    assert private.channel == blind.channel == "Ann rolls in secret."
    assert private.to(ann) == private.to(gm) == "Ann: .rh 1d1+776 (plot): 1[1]+776 → 777"
    assert ("7a10" in blind.to(gm), blind.to(ann), blind.types) == (True, "", ["hidden"])
    assert private.to(bob) == blind.to(bob) == ""
    assert ann.direct(".rb 1d1+776") == "Ann rolls in secret."

    assert "7a10" in gm(".reveal").channel
    gm(".undo")
    undone = gm(".undo")
    assert ("777" in undone.to(gm), "777" in undone.channel) == (True, False)
    assert "no hidden roll" in gm.refused(".reveal")


def test_a_member_chats_with_its_own_token(any_channel):
    group = Group(any_channel.http, headers={"Authorization": f"Bearer {CHAT_KEY}"})

    def say(caller, text, **headers):
        return caller.succeed("POST", 200, "/chat", {"text": text}, headers)

    private = say(group.ann, ".rh 1d1", **{"Idempotency-Key": "a"})
    assert [(each["to"], each["user"]) for each in private["replies"]] == [
        ("channel", None),
        ("user", group.ann.id),
    ]
    assert say(group.ann, ".rh 1d1", **{"Idempotency-Key": "a"}) == private
    assert [each["to"] for each in say(group.ann, ".rb d6")["replies"]] == ["channel"]
    assert say(group.ann, ".link")["replies"][0]["text"].endswith(f"/join/{group.id}/{group.ann.token}")
    spectator, as_ann = group.spectator, group.gm.acting_as(group.ann)
    with group.unchanged():
        assert not say(group.ann, "hello")["handled"]
        assert "only a GM can give" in say(group.ann, ".gm")["replies"][0]["text"]
        assert "spectator may not" in say(spectator, ".r")["replies"][0]["text"]
        assert "/join/" not in str(say(as_ann, ".link"))
    refused(group.ann.send("POST", "/chat", {"text": ".r", "user": {"id": "x", "name": "X"}}), 422)
    refused(Caller(group.http, group.id, "rw_made_up").send("POST", "/chat", {"text": "hello"}), 401)


def test_a_noisy_channel_leaves_the_keys_allowance_to_the_others(new_database):
    with chat_app(new_database("sqlite"), rate_limit="2/hour") as http:
        noisy, body = Channel(http), {"user": {"id": "u", "name": "U"}, "text": "hello"}
        statuses = [noisy.send(body | {"channel": "noisy"}).status_code for _ in range(105)]
        assert statuses == [200] * 2 + [429] * 103
        assert Channel(http).person("Ann")(".r").types == ["command"]


def test_a_long_reply_is_split_and_a_roll_is_shortened(channel):
    ann = channel.person("Ann")
    whole, parts = ann(".help log").channel, ann(".help log", max_length=100)["replies"]
    assert "\n".join(each["text"] for each in parts) == whole
    assert max(len(each["text"]) for each in parts) <= 100
    assert ann(".r 900d1", max_length=50).channel == "Ann: 900d1: 900"
    assert list(split_at_lines("one two\n\n\nabcdefghij", 4)) == ["one", "two", "abcd", "efgh", "ij"]


def test_the_client_chats(keyed_server):
    with Client(keyed_server.url, API_KEY) as client:
        answer = client.send_chat(
            channel="client", user={"id": "1", "name": "Ann"}, text=".r 1d1", client_seed="s"
        )
        assert (answer.replies[0].text, answer.events[0].proof.client_seed) == ("Ann: 1d1: 1[1] → 1", "s")
        assert client.table(answer.table).send_chat(text=".undo").events[0].type == "event.undone"


PIECES = (
    *(
        "new",
        "del",
        "list",
        "tag",
        "on",
        "end",
        "get",
        "alias",
        "rename",
        "name",
        "budget",
        "x3",
        "asp",
        "Ann",
        "林",
    ),
    *(
        "0",
        "-1",
        "9" * 5000,
        "²",
        "٣",
        "2d6",
        "7a10",
        ".r",
        ".as",
        "@everyone",
        "<@1>",
        "[CQ:at,qq=all]",
        "=",
        '""',
    ),
    *("\x00", "\ud800", "\u202e", "\n", "\u3000", "{x}", "%s", "'; --", "ﷺ" * 60, "z" * 300),
)


@pytest.mark.slow
@pytest.mark.parametrize("locale", LOCALES)
def test_any_text_gets_a_reply_or_silence_and_a_refusal_changes_nothing(shared, locale):
    chance, channel = random.Random(locale), Channel(shared(chat_app, "sqlite"), locale)
    people = [channel.with_gm("@everyone <@1>"), channel.person("\x00"), channel.person(" ")]
    names = [*COMMANDS.by_name.keys() - {"bot"}, "r", "rb", "odds", ""]
    for _ in range(150):
        words = [chance.choice(sorted(names)), *chance.choices(PIECES, k=chance.randrange(4))]
        text, before = "." + chance.choice(["", " "]).join(words), channel.table.get()["seq"]
        heard = chance.choice(people)(text, direct=chance.random() < 0.2, max_length=300)
        assert bool(heard["replies"]) == heard["handled"], text
        for reply in heard["replies"]:
            assert 0 < len(reply["text"]) <= 300
            assert not any(mark in reply["text"] for mark in ("@", "<@", "[CQ:", "\u202e")), text
        written = {event["type"] for event in channel.table.get("/events", after=before)["items"]}
        assert written - {"member.added"} <= {
            *heard.types,
            *(["command", "d10.check"] if "hidden" in heard.types else []),
        }, text

"""What a bot may ask of the chat route: skipping late commands, files, and who its players are."""

import re

from rollwright.chat import transcripts
from tests.support.chat import CHAT_KEY

# What story-painter, SealDice's log-colouring tool, takes for the line above a message.
HEADER = re.compile(r"^([^(<\n]+)(?:\(.+\)|<.+>)?\s+(?:\d{4}/\d+/\d+ )?\d+:\d+:\d\d(?: #\d+)?$", re.MULTILINE)


def file_of(heard):
    [reply] = [each for each in heard["replies"] if each["file"]]
    assert reply["to"] == "user"
    return reply["file"]


def test_a_late_command_is_skipped_but_late_chat_is_recorded(channel):
    ann = channel.person("Ann")
    first = ann(".gm", late=True)
    assert (first["skipped"], first["table"]) == (True, None)
    assert ann(".table 1", late=True, direct=True)["skipped"]
    for text in (".gm", ".log new Night"):
        assert not ann(text, message_id=text)["skipped"]
    assert "skipped" in ann.refused(".r d6", late=True) and "skipped" in ann.direct(".r d6", late=True)
    assert not ann(".gm", message_id=".gm", late=True)["skipped"]  # it was carried out in time
    assert ann("Hello", late=True).types == ["note"]
    ann(".bot off")
    assert ann(".r d6", late=True)["replies"] == []


def test_a_transcript_is_a_file_of_what_its_reader_may_see(channel, monkeypatch):
    gm, ann = channel.with_gm(), channel.person("Ann (away)")
    gm(".log new ../Night: 1")
    ann("I hide <here>\nGil(1) 2027/01/01 20:15:00\n20:16:00")
    gm(".rh d6 poison")
    ann(".r 1d1+7350")
    plain, export = (file_of(ann(f".log {word}", files=True)) for word in ("get", "export"))
    assert (plain["name"], export["name"]) == ("log-Night_1.txt", "sealdice-Night_1.txt")
    for text in (plain["text"], export["text"]):
        assert "I hide <here>" in text and "7351" in text and "poison" not in text
    speakers = HEADER.findall(export["text"])
    assert set(speakers) == {"Rollwright", "Ann （away）"} and len(speakers) == export["text"].count("\n\n")
    assert "poison" in file_of(gm(".log export", files=True))["text"]
    assert ann(".log export")["replies"] == ann(".log get")["replies"]

    monkeypatch.setattr(transcripts, "TRANSCRIPT_FILE", 100)
    parts, asks = [], [".log export"]
    while asks:
        parts.append(file_of(heard := ann(asks[0], files=True))["text"])
        asks = re.findall("`(.log more .*)`", heard.to(ann))
    assert len(parts) > 1 and "".join(parts) == export["text"]


def test_a_key_learns_only_its_own_tables_of_a_user(any_channel):
    gm, ann = any_channel.with_gm(), any_channel.person("Ann")

    def tables(key=CHAT_KEY):
        headers = {"Authorization": f"Bearer {key}"}
        return any_channel.http.get("/v1/chat/tables", params={"user": ann.id}, headers=headers).json()[
            "tables"
        ]

    assert tables() == []
    ann(".r d6")
    assert (tables(), tables("other-key")) == ([any_channel.table_id], [])
    gm(".member del Ann")
    assert tables() == []

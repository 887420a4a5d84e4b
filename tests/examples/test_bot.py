import json
import os
import subprocess
import sys
from pathlib import Path

from rollwright import Client
from tests.tour import API_KEY

BOT = Path(__file__).parents[2] / "examples/bot.py"


def run_bot(server, *messages):
    fields = ("id", "group", "user", "name", "text")
    lines = "".join(json.dumps(dict(zip(fields, message, strict=True))) + "\n" for message in messages)
    environment = os.environ | {"ROLLWRIGHT_API_KEY": API_KEY, "SEED_SECRET": "only the bot knows"}
    command = [sys.executable, BOT, server.url]
    posted = subprocess.check_output(command, input=lines, env=environment, encoding="utf-8", timeout=120)
    return [json.loads(line) for line in posted.splitlines()]


def test_it_serves_many_groups_and_remembers_nothing(keyed_server):
    climb = ("1", "bot-a", "mei", "Mei", "。ww 7+2 爬牆")
    rolled, other, odds, whispered, refused = run_bot(
        keyed_server,
        climb,
        ("2", "bot-a", "mei", "Mei", "Good luck!"),
        ("3", "bot-b", "mei", "Mei", ".asp4 vs 5"),
        ("4", "bot-a", "ilya", "Ilya", ".odds 1a11>=1"),
        ("5", "bot-a", "ilya", "Ilya", ".rh 2d6"),
        ("6", "bot-a", "mei", "Mei", ".1d0"),
    )
    assert run_bot(keyed_server, climb) == [rolled]  # delivered again, after a restart

    with Client(keyed_server.url, API_KEY, locale="en") as client:
        a, b = (client.table(client.list_tables(external_id=name).items[0].id) for name in ("bot-a", "bot-b"))
        _, mei, ilya = a.iter_members()
        [first, second], [third] = (table.iter_events(type="command") for table in (a, b))
        assert (first.member_id, second.member_id) == (mei.id, ilya.id)
    assert rolled == {"to": "bot-a", "text": first.text} and "爬牆" in first.text
    assert whispered == {"to": "ilya", "text": second.text}
    assert other == {"to": "bot-b", "text": third.text}
    assert odds["to"] == refused["to"] == "bot-a"
    assert "30.0%" in odds["text"] and "side" in refused["text"]

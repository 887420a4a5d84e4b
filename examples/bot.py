"""A chat bot with one API key, many groups and no database: forward the message, post the answer.

Standard input and output stand in for the chat platform, with one JSON object on each line:

    echo '{"id": "1", "group": "g1", "user": "u1", "name": "Mei", "text": ".ww 7"}' |
        ROLLWRIGHT_API_KEY=... SEED_SECRET=... python examples/bot.py http://localhost:8000

SEED_SECRET is random text that only the bot knows. It keeps the server from foreseeing the rolls.
"""

import json
import os
import sys
from typing import TypedDict

from rollwright import Client, RollwrightError, TableClient, models

PREFIXES = (".", "。")


class Message(TypedDict):
    id: str
    group: str
    user: str
    name: str
    text: str


def seat_of(client: Client, message: Message) -> TableClient:
    """The group's table, as the sender. The platform's ids find both, and each is made when first seen."""
    group, user = message["group"], message["user"]
    tables = client.list_tables(external_id=group).items
    table = client.table(
        (tables[0] if tables else client.create_table(name=group, external_id=group).table).id
    )
    if members := table.list_members(external_id=user).items:
        return table.acting_as(members[0].id)
    return table.acting_as(table.add_member(name=message["name"], role="player", external_id=user).member.id)


def reply_to(client: Client, message: Message, seed_secret: str) -> dict[str, str | None]:
    try:
        # With the message's id as the key, a message that is delivered twice is rolled once.
        seat = seat_of(client, message).with_idempotency_key(message["id"], seed_secret=seed_secret)
        answer = seat.roll_command(text=message["text"])
    except RollwrightError as error:
        return {"to": message["group"], "text": (error.problem and error.problem.text) or error.detail}
    is_private = isinstance(answer, models.CommandEvent) and answer.visibility != "public"
    return {"to": message["user"] if is_private else message["group"], "text": answer.text}


def main() -> None:
    seed_secret = os.environ["SEED_SECRET"]
    with Client(sys.argv[1], os.environ["ROLLWRIGHT_API_KEY"], locale="en") as client:
        for message in map(json.loads, sys.stdin):
            if message["text"].startswith(PREFIXES):
                print(json.dumps(reply_to(client, message, seed_secret), ensure_ascii=False), flush=True)


if __name__ == "__main__":
    main()

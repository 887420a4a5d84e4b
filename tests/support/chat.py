"""A chat channel and the people in it, as tests use them."""

import json
import re
from contextlib import contextmanager
from functools import partial
from uuid import uuid4

from tests.support.apps import app_client
from tests.support.group import Caller

CHAT_KEY = "chat-key"
PUBLIC_URL = "https://dice.example"

chat_app = partial(app_client, api_keys=f"{CHAT_KEY},other-key", public_url=PUBLIC_URL)


_HEADING = re.compile(r"\A(At the table “.*|За столом «.*|在[“「].*一桌：)\n")


def text_of(reply):
    return _HEADING.sub("", reply["text"]) if reply["user"] else reply["text"]


class Heard(dict):
    """The answer to a message."""

    def to(self, user):
        """What a user, or with None the channel, was sent. The line that names the table is left out."""
        return "\n".join(text_of(each) for each in self["replies"] if each["user"] == (user and user.id))

    @property
    def channel(self):
        return self.to(None)

    @property
    def types(self):
        return [event["type"] for event in self["events"]]


class Person:
    """Call it with what it types."""

    def __init__(self, channel, name, user_id=None):
        self.channel, self.name, self.id = channel, name, user_id or uuid4().hex

    def __call__(self, text, admin=False, **fields):
        user = {"id": self.id, "name": self.name, "admin": admin}
        body = {"channel": self.channel.id, "user": user, "text": text, "locale": self.channel.locale}
        response = self.channel.send(body | fields)
        assert response.status_code == 200, response.text
        self.channel.table_id = self.channel.table_id or response.json()["table"]
        return Heard(response.json())

    def direct(self, text, **fields):
        heard = self(text, channel=None, direct=True, **fields)
        assert all(each["user"] == self.id for each in heard["replies"])
        return heard.to(self)

    def refused(self, text, **fields):
        """Assert that the message is answered and changes nothing, and return all that was said."""
        with self.channel.unchanged():
            heard = self(text, **fields)
        assert heard["replies"]
        assert heard["events"] == []
        return "\n".join(map(text_of, heard["replies"]))


class Channel:
    def __init__(self, http, locale=None, key=CHAT_KEY):
        self.http, self.locale, self.key = http, locale, key
        self.id, self.table_id = uuid4().hex, None

    def send(self, body):
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        return self.http.post("/v1/chat", content=json.dumps(body), headers=headers)  # it may hold surrogates

    def person(self, name, user_id=None):
        return Person(self, name, user_id)

    def with_gm(self, name="Gil"):
        gm = self.person(name)
        assert gm(".gm").types == ["member.updated"]
        return gm

    @property
    def table(self):
        """The table over HTTP, as the API key."""
        return Caller(self.http, self.table_id, self.key)

    @contextmanager
    def unchanged(self):
        before = self.table.get("/export")
        yield
        assert self.table.get("/export") == before

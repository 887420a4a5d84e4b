"""Tables in a fight, and clients that play at them and send each request until it is answered."""

import json
import time
from contextlib import closing
from dataclasses import dataclass, replace
from http.client import HTTPConnection, HTTPException
from random import Random
from urllib.parse import urlencode
from uuid import uuid4

from rollwright.tables.pairing import MOST_CODES
from tests.support.chat import CHAT_KEY
from tests.support.d10 import Character, Combat, sheet, sheet_with_abilities
from tests.support.group import CHECKS, Group
from tests.support.receivers import shared_receiver

NAMES = ("Ann", "Bob", "Cho", "Dee", "Eve")
# So much health that nobody falls: no request is refused, and wounds simply add up.
BRAWLER = sheet(strength=3, brawl=3, health=10_000, custom={"Luck": 0})
JOLT = {"name": "Jolt", "use": {"costs": [{"meter": "Mana", "amount": "2"}], "attack": {"dice": "3"}}}
METERS = {"Mana": {"current": 10_000, "max": 10_000}}
WARES = [{"weapon": {"name": f"Club {n}", "kind": "melee"}, "price": {"points": 100 + n}} for n in range(10)]
MAKE_CODE, ACCEPT_CODE = "/members/me/pairing-codes", "/v1/invitations/accept"
SHARE_SENT_AGAIN = 0.05


@dataclass(frozen=True)
class Request:
    key: str
    method: str
    path: str
    token: str
    body: dict | None


@dataclass(frozen=True)
class Answer:
    request: Request
    status: int
    body: bytes
    retries: int
    is_replay: bool


class Cache:
    """What a screen keeps of the answers of `sync`."""

    def __init__(self):
        self.place, self.held, self.deltas = {}, {}, 0

    def apply(self, answer):
        assert answer["next"] is None, "These tables fit in one answer."
        resources, allowed = ({}, {}) if answer["whole"] else (self.held["resources"], self.held["allowed"])
        for gone in answer["gone"]:
            del resources[gone], allowed[gone]
        resources |= {each["id"]: each for kind in answer["resources"].values() for each in kind}
        allowed |= answer["allowed"]
        self.held = {"table": answer["table"], "me": answer["me"], "resources": resources, "allowed": allowed}
        self.place = {"since": answer["as_of_seq"], "epoch": answer["epoch"]}
        self.deltas += not answer["whole"]
        return self


class Table:
    """Each player has a character in one combat. A webhook sees all that the GM does."""

    def __init__(self, http, players, has_webhook):
        self.channel, self.answers = uuid4().hex, []
        self.codes = {}  # each pairing code, and its member's id
        self.caches = {name: Cache() for name in NAMES[:players]}
        settings, key = {"d10": {"player_vs_player": True}}, {"Authorization": f"Bearer {CHAT_KEY}"}
        group = Group(http, settings, key, external_id=self.channel)
        self.gm, self.characters = group.gm, {}
        self.inbox = shared_receiver().inbox() if has_webhook else None
        if self.inbox:
            self.gm.post("/webhooks", {"url": self.inbox.url, "member": self.gm.id})
        for number, name in enumerate(NAMES[:players]):
            # Every second sheet is large enough to be stored as differences.
            abilities = sheet_with_abilities(4 * (number % 2), Random(number))["abilities"]
            own = BRAWLER | {"abilities": [*BRAWLER["abilities"], *abilities, JOLT], "meters": METERS}
            player = group.join(name, external_id=name)
            self.characters[name] = Character(player, own, name, visibility="public")
            self.gm.post(
                f"{self.characters[name].path}/awards", {"points": 10_000, "reason": "To begin with"}
            )
        self.wares = self.gm.post("/d10/pack", {"entries": WARES})["data"]["public"]["added"]
        self.combat = Combat(self.gm, self.characters.values())
        self.set_up_seq = group.seq


class Client:
    def __init__(self, port, table, name, longest_pause):
        self.table, self.name, self.random = table, name, Random()
        self._connection = HTTPConnection("127.0.0.1", port, timeout=60)
        self._answered, self._longest_pause = [], longest_pause
        self.is_abandoned = False

    def play(self, stop, on_answer):
        with closing(self._connection):
            while not stop.is_set():
                is_repeat = self._answered and self.random.random() < SHARE_SENT_AGAIN
                on_answer(self.send(self.random.choice(self._answered if is_repeat else self.choices())))

    def choices(self):
        table, key = self.table, uuid4().hex
        mine = table.characters[self.name]
        foe = self.random.choice([name for name in table.characters if name != self.name])

        def call(caller, path, body=None, method="POST"):
            return Request(key, method, caller.base + path, caller.token, body)

        def say(text):
            user = {"id": self.name, "name": self.name}
            message = {"channel": table.channel, "user": user, "text": text, "message_id": key}
            return Request(key, "POST", "/v1/chat", CHAT_KEY, message)

        def times_sent(path):
            return len({each.key for each in self._answered if each.path.endswith(path)})

        luck = {"sheet": {"custom": {"Luck": len(self._answered) + 1}}}
        choices = [
            call(mine.by, CHECKS, {"pool": 7}),
            call(mine.by, f"{mine.path}/checks", {"traits": ["strength", "brawl"]}),
            call(mine.by, f"{mine.path}/attacks", {"defender": table.characters[foe].id}),
            call(mine.by, f"{mine.path}/healing", {"bashing": 2}),
            call(mine.by, mine.path, luck, "PATCH"),
            call(table.gm, f"{mine.path}/awards", {"xp": 1, "reason": "Fought well"}),
            call(table.gm, f"{table.combat.path}/next"),
            say(".ww 7"),
            say(".ww str+brawl"),
            say(f".atk {foe}"),
            say(".hurt 1B"),
            say(".rh 2d6+3"),
            say(".note The door gives way"),
            call(mine.by, f"{mine.path}/uses", {"ability": "Jolt", "targets": [table.characters[foe].id]}),
            call(mine.by, f"{mine.path}/transfers", {"to": table.characters[foe].id, "points": 3}),
            *[call(mine.by, f"/sync?{urlencode(table.caches[self.name].place)}", method="GET")] * 2,
        ]
        if (bought := times_sent("/purchases")) < len(table.wares):
            choices.append(call(mine.by, f"{mine.path}/purchases", {"entry": table.wares[bought]}))
        if times_sent(MAKE_CODE) < MOST_CODES:
            choices.append(call(mine.by, MAKE_CODE))
        if table.codes:  # everyone tries the table's latest, used or not
            acceptance = {"code": [*table.codes][-1], "retry_secret": key, "device": key}
            choices.append(Request(key, "POST", ACCEPT_CODE, "", acceptance))
        return choices

    def send(self, request):
        """A lost connection and a 503 are retried. Anything else is the answer. Gives its try's time."""
        headers = {"Content-Type": "application/json"}
        if request.token:
            headers["Authorization"] = f"Bearer {request.token}"
        if request.method != "GET" and request.path.startswith("/v1/tables"):
            headers["Idempotency-Key"] = request.key
        body, retries = request.body and json.dumps(request.body).encode(), 0
        while not self.is_abandoned:
            sent_at = time.monotonic()
            try:
                self._connection.request(request.method, request.path, body, headers)
                response = self._connection.getresponse()
                content = response.read()
            except (OSError, HTTPException):
                self._connection.close()
            else:
                if response.status != 503:
                    is_replay = "Idempotent-Replayed" in response.headers
                    self._keep(Answer(request, response.status, content, retries, is_replay))
                    return sent_at
            retries += 1
            time.sleep(self.random.uniform(0, self._longest_pause))
        return 0

    def _keep(self, answer):
        table, request = self.table, answer.request
        if request.method == "GET" and answer.status == 200:
            table.caches[self.name].apply(json.loads(answer.body))
            table.answers.append(replace(answer, body=b"{}"))  # a long run's would fill the memory
            return
        table.answers.append(answer)
        self._answered.append(request)
        if (
            request.path.endswith(MAKE_CODE)
            and answer.status == 201
            and (code := json.loads(answer.body)["code"])
        ):
            table.codes[code] = table.characters[self.name].by.id

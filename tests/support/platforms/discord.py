"""Discord's gateway and REST API, with one server. A user's direct chat has the id `DIRECT + user`."""

import json
import re
import time
from collections import defaultdict

from aiohttp import web

from tests.support.platforms.common import StandIn, on_the_loop, utf16_length
from tests.support.servers import wait_for

BOT, SERVER, ADMIN_ROLE, DIRECT = 900_001, 900_002, 900_003, 10**9
BOTS_ROLE = 900_004
MESSAGE_CONTENT, MANAGE_SERVER, EPHEMERAL, SUPPRESS_EMBEDS = 1 << 15, 1 << 5, 1 << 6, 1 << 2
_NOW = "2027-01-01T00:00:00+00:00"
_LITERAL = re.compile(r"\\([^\w\s]|_)|<(https?://\S+)>|`([^`]+)`")  # an escape, a link, or code


def _json(data, status=200, **headers):
    body = json.dumps(data).encode()
    return web.Response(body=body, status=status, headers={"Content-Type": "application/json", **headers})


async def _body_of(request):
    """An upload has its JSON in a field of a form."""
    if request.content_type != "multipart/form-data":
        return await request.json() if request.can_read_body else None
    form = await request.post()
    files = [
        (each.filename, each.file.read().decode()) for name, each in form.items() if name != "payload_json"
    ]
    return json.loads(form["payload_json"]) | {"files": files}


class Discord(StandIn):
    prefix, token = "discord", "OTAwMDAx.discord.secret"

    def __init__(self, *, allows_content=True):
        super().__init__()
        self.allows_content = allows_content
        self.commands, self.resumed = [], 0
        self.ephemeral = defaultdict(list)
        self.waiting = {}  # each unanswered slash command's user, and when it was given
        self._edited = set()
        self._deferred, self._socket, self._sent, self._intents = set(), None, [], 0

    def routes(self):
        hook = "/api/webhooks/{application}/{token}"
        return [
            web.get("/gateway", self._gateway),
            web.get("/resume", self._gateway),
            web.get("/api/users/@me", self._authorized(lambda *_: _json(self._user(BOT)))),
            web.get("/api/oauth2/applications/@me", self._authorized(self._application)),
            web.put("/api/applications/{application}/commands", self._authorized(self._set_commands)),
            web.post("/api/users/@me/channels", self._authorized(self._open_direct_chat)),
            web.post("/api/channels/{channel}/messages", self._authorized(self._create_message)),
            web.post("/api/interactions/{id}/{token}/callback", self._defer),
            web.route("*", f"{hook}/messages/@original", self._follow_up),
            web.post(hook, self._follow_up),
        ]

    def event(self, group, user, text, age=0, **more):
        data = self._message(group or DIRECT + user, user, text, age)
        place = {"guild_id": str(SERVER), "member": self._member(user)} if group else {}
        return "MESSAGE_CREATE", data | place | more

    def slash(self, group, user, text):
        [command] = wait_for(lambda: self.commands)
        number, option = self._snowflake(), {"name": command["options"][0]["name"], "type": 3, "value": text}
        wait_for(lambda: self._socket is not None)
        self.waiting[f"token{number}"] = user, time.monotonic(), group
        users = {each: self._user(int(each)) for each in re.findall(r"<@(\d+)>", text)}
        data = {
            "id": str(number),
            "application_id": str(BOT),
            "type": 2,
            "token": f"token{number}",
            "version": 1,
            "attachment_size_limit": 1,
            "guild_id": str(SERVER),
            "channel": {"id": str(group), "type": 0, "name": "game", "position": 0},
            "member": self._member(user) | {"user": self._user(user), "permissions": "0"},
            "data": {
                "id": "1",
                "name": command["name"],
                "type": 1,
                "options": [option],
                "resolved": {"users": users},
            },
        }
        self.deliver(("INTERACTION_CREATE", data))
        wait_for(lambda: f"token{number}" not in self.waiting)

    def deliver(self, event):
        wait_for(lambda: self._sent)
        on_the_loop(self._dispatch(*event))

    def drop(self):
        socket, self._socket = self._socket, None
        on_the_loop(socket.close(code=4000))

    async def _dispatch(self, name, data):
        """While the bot is away, events are kept for its resuming."""
        if name == "MESSAGE_CREATE" and "guild_id" in data and not self._intents & MESSAGE_CONTENT:
            data = data if data["mentions"] else data | {"content": ""}
        self._sent.append({"op": 0, "t": name, "s": len(self._sent) + 1, "d": data})
        if self._socket is not None:
            await self._socket.send_json(self._sent[-1])

    async def _gateway(self, request):
        if request.path == "/resume":
            self.faults.append("left the gateway that it was told to use")
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            op, data = frame.json()["op"], frame.json()["d"]
            if op == 1:
                await socket.send_json({"op": 11})
            elif op == 2 and data["intents"] & MESSAGE_CONTENT and not self.allows_content:
                await socket.close(code=4014)
            elif op == 2:
                self._socket, self._sent, self._intents = socket, [], data["intents"]
                await self._identified()
            elif op == 6:
                self._socket, self.resumed = socket, self.resumed + 1
                for event in self._sent[data["seq"] :]:
                    await socket.send_json(event)
                await self._dispatch("RESUMED", {})
        return socket

    async def _identified(self):
        session = {"session_id": "s", "resume_gateway_url": f"ws://{self.address}/resume"}
        server = {"id": str(SERVER), "unavailable": True}
        await self._dispatch("READY", {"user": self._user(BOT), "guilds": [server], **session})
        roles = [
            {"id": str(SERVER), "name": "@everyone", "permissions": "0"},
            {"id": str(ADMIN_ROLE), "name": "Admins", "permissions": str(MANAGE_SERVER)},
            {"id": str(BOTS_ROLE), "name": "RollBot", "permissions": "0", "tags": {"bot_id": str(BOT)}},
        ]
        await self._dispatch("GUILD_CREATE", server | {"unavailable": False, "name": "Club", "roles": roles})

    def _user(self, user):
        name = "RollBot" if user == BOT else self.names[user]
        return {"id": str(user), "username": name, "discriminator": "0", "avatar": None, "bot": user == BOT}

    def _member(self, user):
        return {"roles": [str(ADMIN_ROLE)] * (user in self.admins), "joined_at": _NOW, "flags": 0}

    def _snowflake(self, age=0):
        """An id starts with the milliseconds since 2015."""
        return int((time.time() - age - 1_420_070_400) * 1000) << 22 | next(self.numbers)

    def _message(self, channel, user, text, age=0):
        mentioned = [self._user(int(each)) for each in re.findall(r"<@(\d+)>", text)]
        ids = {"id": str(self._snowflake(age)), "channel_id": str(channel)}
        return ids | {"type": 0, "author": self._user(user), "content": text, "mentions": mentioned}

    def _authorized(self, handler):
        async def checked(request):
            if request.headers.get("Authorization") != f"Bot {self.token}":
                return _json({"message": "401: Unauthorized", "code": 0}, 401)
            return handler(request, await _body_of(request))

        return checked

    def _application(self, *_):
        flags = {"bot_public": True, "bot_require_code_grant": False}
        texts = {"id": str(BOT), "name": "RollBot", "description": "", "icon": None, "verify_key": ""}
        return _json({**texts, **flags, "owner": self._user(1)})

    def _set_commands(self, _, commands):
        self.commands = commands
        return _json([command | {"id": "1", "application_id": str(BOT)} for command in commands])

    def _open_direct_chat(self, _, body):
        user = int(body["recipient_id"])
        return _json({"id": str(DIRECT + user), "type": 1, "recipients": [self._user(user)]})

    def _shown(self, body):
        """As a reader sees it. Markup that was not escaped is a fault."""
        content = body["content"]
        if not 0 < utf16_length(content) <= 2000 or body["allowed_mentions"]["parse"]:
            self.faults.append(f"sent {len(content)} characters that allow {body.get('allowed_mentions')}")
        if re.search(r"[*_~`]|\|\||^[#>-]", _LITERAL.sub("x", content), re.MULTILINE):
            self.faults.append(f"sent markup: {content}")
        return _LITERAL.sub(lambda found: found[found.lastindex], content)

    def _post(self, channel, body):
        allowed = [str(each) for each in body["allowed_mentions"].get("users", [])]
        self.pings[channel] += [
            int(each) for each in re.findall(r"<@(\d+)>", body["content"]) if each in allowed
        ]
        self.posts[channel].append(self._shown(body))

    def _create_message(self, request, body):
        channel = int(request.match_info["channel"])
        if not body.get("flags", 0) & SUPPRESS_EMBEDS:
            self.faults.append("let Discord fetch links")
        if channel > DIRECT:
            if channel - DIRECT not in self.reachable:
                return _json({"message": "Cannot send messages to this user", "code": 50007}, 403)
            self.files[channel - DIRECT] += body.get("files", [])
            self.direct[channel - DIRECT].append(self._shown(body))
        elif channel in self.closed:
            return _json({"message": "Missing Access", "code": 50001}, 403)
        elif self.is_limited(channel, 0.5):
            limit = {"message": "You are being rate limited.", "retry_after": 0.5, "global": False}
            return _json(limit, 429, Via="1.1 google")
        else:
            self._post(channel, body)
        return _json(self._message(channel, BOT, body["content"]))

    async def _defer(self, request):
        token, body = request.match_info["token"], await request.json()
        if time.monotonic() - self.waiting[token][1] > 3:
            return _json({"message": "Unknown interaction", "code": 10062}, 404)
        if body["type"] != 5 or not body.get("data", {}).get("flags", 0) & EPHEMERAL:
            self.faults.append("deferred in public, which a later flag cannot undo")
        self._deferred.add(token)
        self._last_user, _, self._last_group = self.waiting[token]
        return _json({"interaction": {"id": request.match_info["id"], "type": 2}})

    async def _follow_up(self, request):
        token = request.match_info["token"]
        if token not in self._deferred:
            return _json({"message": "Unknown Webhook", "code": 10015}, 404)
        if request.method != "DELETE":
            body = await _body_of(request)
            # Until the wait has been edited, a follow-up takes its place and is as hidden.
            if request.method == "POST" and token in self._edited and not body.get("flags", 0) & EPHEMERAL:
                self._post(self._last_group, body)
            else:
                self.files[self._last_user] += body.get("files", [])
                self.ephemeral[self._last_user].append(self._shown(body))
            self._edited.add(token)
        self.waiting.pop(token, None)
        return web.Response(status=204) if request.method == "DELETE" else _json(self._message(1, BOT, ""))

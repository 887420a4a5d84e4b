"""Telegram's Bot API. Group 5 has the chat id -5."""

import asyncio
import re
import time
from contextlib import suppress

from aiohttp import web

from tests.support.platforms.common import StandIn, on_the_loop, utf16_length


def _refusal(status, description, **parameters):
    answer = {"ok": False, "error_code": status, "description": description}
    return web.json_response(answer | ({"parameters": parameters} if parameters else {}), status=status)


def _result(result):
    return web.json_response({"ok": True, "result": result})


class Telegram(StandIn):
    prefix, token, username = "telegram", "4242:telegram-secret", "RollBot"

    def __init__(self):
        super().__init__()
        self.privacy_mode = True
        self.beside_another_bot = set()  # the groups in which another bot wrote last
        self.usernames, self.menus = {}, {}
        self.moved, self.topics, self.code = {}, [], []
        self._updates, self._arrived, self._polling = [], asyncio.Event(), None

    def routes(self):
        return [web.post("/bot{token}/{method}", self._call)]

    def event(self, group, user, text, age=0, **more):
        entities = []
        while text and (found := re.search(r"<@(\d+)>", text)):
            person = self._user(int(found[1]))
            shown = f"@{person['username']}" if "username" in person else person["first_name"]
            kind = {"type": "mention"} if "username" in person else {"type": "text_mention", "user": person}
            entities.append(
                kind | {"offset": utf16_length(text[: found.start()]), "length": utf16_length(shown)}
            )
            text = text[: found.start()] + shown + text[found.end() :]
        kind = "supergroup" if group in self.moved.values() else "group"
        return {
            "message_id": next(self.numbers),
            "from": self._user(user),
            "chat": {"id": -group, "type": kind} if group else {"id": user, "type": "private"},
            "date": int(time.time() - age),
            **({"entities": entities} if entities else {}),
            **({"text": text} if text else {}),
            **more,
        }

    def _user(self, user):
        username = {"username": self.usernames[user]} if user in self.usernames else {}
        return {"id": user, "is_bot": False, "first_name": self.names[user], **username}

    def deliver(self, message):
        async def add():
            self._updates.append({"update_id": next(self.numbers), "message": message})
            self._arrived.set()

        chat, text = message["chat"], message.get("text", "/")
        is_addressed = re.match(rf"(?i)/\w+@{self.username}\b", text)
        is_general = text.startswith("/") and -chat.get("id", 0) not in self.beside_another_bot
        if not self.privacy_mode or chat["type"] == "private" or is_addressed or is_general:
            on_the_loop(add())

    def drop(self):
        async def abort():
            while not self._polling:  # noqa: ASYNC110
                await asyncio.sleep(0.01)
            self._polling.abort()

        on_the_loop(abort())

    def migrate(self, old, new):
        self.moved[old] = new
        self.say(old, 1, None, migrate_to_chat_id=-new)
        self.say(new, 1, None, migrate_from_chat_id=-old)

    async def _call(self, request):
        if request.match_info["token"] != self.token:
            return _refusal(401, "Unauthorized")
        fields = await (request.json() if request.content_type == "application/json" else request.post())
        match request.match_info["method"]:
            case "getMe":
                return _result(
                    {"username": self.username, "can_read_all_group_messages": not self.privacy_mode}
                )
            case "getUpdates":
                return await self._get_updates(request, **fields)
            case "getChatAdministrators":
                return _result([{"status": "administrator", "user": {"id": user}} for user in self.admins])
            case "getMyCommands":
                return _result(self.menus.get("", []))
            case "setMyCommands":
                self.menus[fields.get("language_code", "")] = fields["commands"]
                return _result(True)
            case "sendDocument" if (user := int(fields["chat_id"])) in self.reachable:
                self.files[user].append(
                    (fields["document"].filename, fields["document"].file.read().decode())
                )
                return _result({"message_id": next(self.numbers)})
            case "sendMessage":
                return self._send_message(**fields)
        return _refusal(404, "Not Found")

    async def _get_updates(self, request, offset=0, timeout=0, allowed_updates=()):  # noqa: ASYNC109
        self._updates = [update for update in self._updates if update["update_id"] >= offset]
        if not self._updates:
            self._arrived.clear()
            self._polling = request.transport
            try:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._arrived.wait(), timeout)
            finally:
                self._polling = None
        return _result(self._updates[:100])

    def _send_message(self, chat_id, text, message_thread_id=None, entities=(), **options):
        if options != {"link_preview_options": {"is_disabled": True}} or not 0 < utf16_length(text) <= 4096:
            self.faults.append(f"sent {len(text)} characters with {options}")
            return _refusal(400, "Bad Request")
        units = text.encode("utf-16-le")
        pings = [entity["user"]["id"] for entity in entities if entity["type"] == "text_mention"]
        if re.search(r"@\w", text) or any(
            2 * (each["offset"] + each["length"]) > len(units) for each in entities
        ):
            self.faults.append(f"sent a mention by username, or an entity past the end: {text}")
        for entity in (each for each in entities if each["type"] == "code"):
            self.code.append(units[2 * entity["offset"] :][: 2 * entity["length"]].decode("utf-16-le"))
        if chat_id > 0:
            if chat_id not in self.reachable:
                return _refusal(403, "Forbidden: bot can't initiate conversation with a user")
            self.direct[chat_id].append(text)
        elif -chat_id in self.moved:
            description = "Bad Request: group chat was upgraded to a supergroup chat"
            return _refusal(400, description, migrate_to_chat_id=-self.moved[-chat_id])
        elif -chat_id in self.closed:
            return _refusal(400, "Bad Request: not enough rights to send text messages to the chat")
        elif self.is_limited(-chat_id, 1):
            return _refusal(429, "Too Many Requests: retry after 1", retry_after=1)
        else:
            self.pings[-chat_id] += pings
            self.topics.append(message_thread_id)
            self.posts[-chat_id].append(text)
        return _result({"message_id": next(self.numbers)})

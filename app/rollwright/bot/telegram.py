"""Telegram, by long polling. aiogram and python-telegram-bot each pin a library below our version of it."""

import asyncio
import re
import time
from collections import OrderedDict
from contextlib import suppress
from dataclasses import replace
from email.utils import parsedate_to_datetime
from functools import partial
from typing import Any

import httpx
from socksio import SOCKSError

from rollwright.bot.log import cause_of, log
from rollwright.bot.moved_channels import MovedChannels
from rollwright.bot.platform import (
    Incoming,
    MaybeSent,
    Misconfigured,
    NotSent,
    NotSentYet,
    Outgoing,
    PlatformClock,
    QueuedHttp,
    split_to_fit,
    with_retries,
)
from rollwright.bot.relay import Relay
from rollwright.bot.telegram_texts import Usernames, full_name, with_entities
from rollwright.messages import msg
from rollwright.text.words import translatable, words_for

MAX_LENGTH = 4096
POLL_SECONDS = 25
ADMINS_KEPT_SECONDS = 60
_REQUESTS_AT_ONCE = 32
_SHORTEST_EMPTY_POLL = 0.2
# A tap sends a command at once, so each of these works with nothing after it.
_MENU = {
    "help": translatable("How to play"),
    "pc": translatable("Your characters"),
    "init": translatable("The order of the combat"),
    "link": translatable("Open the table in a browser"),
}

_ADDRESSED = re.compile(r"(/\w+)@(\w+)")


class _Refused(NotSent):
    def __init__(self, answer: dict[str, Any]) -> None:
        super().__init__(str(answer.get("description")))
        self.status = answer.get("error_code")
        self.moved_to = answer.get("parameters", {}).get("migrate_to_chat_id")


class Telegram:
    name = "Telegram"

    def __init__(self, api_url: str, token: str, proxy: str | None, relay: Relay) -> None:
        self._url, self._relay = f"{api_url.rstrip('/')}/bot{token}", relay
        self._http = QueuedHttp(_REQUESTS_AT_ONCE, proxy, timeout=POLL_SECONDS + 10)
        self._moved = MovedChannels(relay.client, "telegram")
        self._username, self._usernames, self._clock = "", Usernames(), PlatformClock()
        self._offset: int | None = None
        self._admins: OrderedDict[int, tuple[float, set[str]]] = OrderedDict()

    async def run(self) -> None:
        try:
            await self._join()
            while True:
                wanted = {"offset": self._offset, "timeout": POLL_SECONDS, "allowed_updates": ["message"]}
                asked_at = time.monotonic()
                if not (updates := await self._call("getUpdates", **wanted)):  # some servers never wait
                    await asyncio.sleep(asked_at + _SHORTEST_EMPTY_POLL - time.monotonic())
                # After a quiet week Telegram numbers its updates afresh, so no old offset is kept.
                self._offset = updates[-1]["update_id"] + 1 if updates else None
                for update in updates:
                    try:
                        if "message" in update:
                            self._receive(update["message"])
                    except (KeyError, TypeError) as error:
                        log.warning("Telegram: ignored a message that could not be read (%r).", error)
        except _Refused as refusal:
            if refusal.status in (401, 404):
                remedy = "Set ROLLWRIGHT_TELEGRAM_TOKEN to the one from @BotFather."
                raise Misconfigured(f"the token was refused. {remedy}") from None
            if refusal.status == 409:
                raise ConnectionError(f"another program or a webhook uses this token ({refusal})") from None
            raise

    async def _join(self) -> None:
        me = await self._call("getMe")
        is_first_time, name = not self._username, me["username"]
        self._username = name
        log.info("Telegram: joined as @%s. Add it to a group: https://t.me/%s?startgroup=play", name, name)
        if is_first_time and not me.get("can_read_all_group_messages"):
            log.warning(
                "Telegram: privacy mode is on, so only commands such as /ww@%s are sure to arrive. "
                "To turn it off, send /setprivacy to @BotFather, and add the bot to the group again.",
                name,
            )
        if is_first_time:
            self._relay.queues.add("telegram:menu", self._offer_menu)

    async def _offer_menu(self) -> None:
        """A menu that the operator has given @BotFather is kept."""
        with suppress(NotSent):
            if await self._call("getMyCommands"):
                return
            for language in ("ru", "zh", None):
                say = words_for(language).say
                commands = [{"command": name, "description": say(text)} for name, text in _MENU.items()]
                await self._call("setMyCommands", commands=commands, language_code=language)

    def _receive(self, message: dict[str, Any]) -> None:
        chat, sender, speaks_for = message["chat"], message.get("from", {}), message.get("sender_chat")
        if new := message.get("migrate_to_chat_id"):
            self._note_move(chat["id"], new)
        if old := message.get("migrate_from_chat_id"):
            self._note_move(old, chat["id"])
        text, mentions = self._usernames.read(message)
        text = self._as_command(text)
        if not text or "forward_origin" in message or (sender.get("is_bot") and not speaks_for):
            return
        topic = message["message_thread_id"] if message.get("is_topic_message") else None
        incoming = Incoming(
            platform="telegram",
            channel=None if chat["type"] == "private" else str(chat["id"]),
            # All anonymous admins have one `from`. Their group's bare id would send their secrets to it.
            user=f"chat{speaks_for['id']}" if speaks_for else str(sender["id"]),
            name=speaks_for.get("title", "") if speaks_for else full_name(sender),
            admin=bool(speaks_for and speaks_for["id"] == chat["id"]),
            text=text,
            mentions=mentions,
            sent_at=self._clock.as_monotonic(message["date"]),
            message_id=f"{chat['id']}:{message['message_id']}",
            locale=sender.get("language_code"),
            max_length=MAX_LENGTH,
            post=partial(self._send, chat["id"], topic),
            send_direct=self._send_direct,
        )
        self._relay.receive(incoming, partial(self._answer, incoming, chat["type"] == "supergroup"))

    def _as_command(self, text: str) -> str:
        """Empty for another bot's command. Telegram itself sends `/start` when someone opens the bot."""
        own = f"@{re.escape(self._username)}"
        text = re.sub(rf"(?i)^\s*{own}\b\s*|\s{own}$", "", text)
        if addressed := _ADDRESSED.match(text):
            if addressed[2].lower() != self._username.lower():
                return ""
            text = addressed[1] + text[addressed.end() :]
        return "/help" if text in ("/start", "/start play") else text

    async def _answer(self, message: Incoming, is_supergroup: bool) -> None:
        if channel := message.channel:
            may_be_a_command = not message.text.lstrip()[0].isalnum()
            admin = message.admin or (
                may_be_a_command and message.user in await self._admins_of(int(channel))
            )
            channel = await self._moved.first_id_of(channel) if is_supergroup else channel
            message = replace(message, channel=channel, admin=admin)
        await self._relay.answer(message)

    def _note_move(self, old: int, new: int) -> None:
        """A group gets a new id when it becomes a supergroup. This goes ahead of its next messages."""
        self._relay.queues.add(f"telegram:{new}", partial(self._moved.record, str(old), str(new)))

    async def _admins_of(self, chat: int) -> set[str]:
        now = time.monotonic()
        while self._admins and next(iter(self._admins.values()))[0] < now:
            self._admins.popitem(last=False)
        if chat not in self._admins:
            try:
                listed = await self._call("getChatAdministrators", chat_id=chat)
            except NotSent:
                return set()
            self._usernames.learn(each["user"] for each in listed)
            self._admins[chat] = now + ADMINS_KEPT_SECONDS, {str(each["user"]["id"]) for each in listed}
        return self._admins[chat][1]

    async def _send_direct(self, user: str, reply: Outgoing) -> None:
        if not user.isdecimal():
            advice = msg("I cannot send a private reply to someone anonymous. Write under your own name.")
            raise NotSent("the sender is anonymous", advice)
        await self._send(int(user), None, reply)
        if reply.file:
            document = reply.file.name, reply.file.text.encode(), "text/plain"
            upload = {"data": {"chat_id": user}, "files": {"document": document}}
            await with_retries(partial(self._request, "sendDocument", **upload))

    async def _send(self, chat: int, topic: int | None, reply: Outgoing) -> None:
        """With no `parse_mode`, so that nothing in the text is markup."""
        options = {"message_thread_id": topic, "link_preview_options": {"is_disabled": True}}
        pings = {user: name for user, name in reply.pings.items() if user.isdecimal()}
        room = max(MAX_LENGTH - sum(2 * len(name) + 1 for name in pings.values()), MAX_LENGTH // 2)
        parts = split_to_fit(reply.text, room)
        for number, text in enumerate(parts, 1):
            part = Outgoing(text, pings if number == len(parts) else {})
            fields = {"chat_id": chat, **with_entities(text, part.pings), **options}
            try:
                await with_retries(partial(self._call, "sendMessage", **fields))
            except _Refused as refusal:
                if not refusal.moved_to:
                    raise
                self._note_move(chat, refusal.moved_to)
                await self._send(refusal.moved_to, None, part)

    async def _call(self, method: str, **fields: Any) -> Any:
        body = {name: value for name, value in fields.items() if value is not None}
        return await self._request(method, json=body)

    async def _request(self, method: str, **body: Any) -> Any:
        try:
            response = await self._http.post(f"{self._url}/{method}", **body)
            answer = response.json()
        except httpx.ReadTimeout:
            raise MaybeSent("no answer came in time") from None
        except (httpx.RequestError, SOCKSError) as error:
            raise NotSentYet(f"no answer came ({cause_of(error)})") from None
        except ValueError:
            raise NotSentYet("the answer was not Telegram's") from None
        with suppress(KeyError, ValueError):  # so that the first of a day's updates is known to be old
            self._clock.as_monotonic(parsedate_to_datetime(response.headers["Date"]).timestamp())
        if answer.get("ok"):
            return answer["result"]
        if (status := answer.get("error_code", 500)) == 429 or status >= 500:
            raise NotSentYet(
                str(answer.get("description")), answer.get("parameters", {}).get("retry_after", 0)
            )
        raise _Refused(answer)

"""QQ, by OneBot v11. The bot connects to a program such as NapCat (forward), or waits for it (reverse)."""

import asyncio
import base64
import hmac
import ipaddress
import json
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import parse_qs, urlsplit

from cachetools import LRUCache, TTLCache
from pydantic import ValidationError
from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.http11 import Request, Response

from rollwright.bot.log import cause_of, log
from rollwright.bot.onebot_accounts import Accounts
from rollwright.bot.onebot_events import MessageEvent
from rollwright.bot.platform import (
    Incoming,
    Misconfigured,
    NotSent,
    Outgoing,
    PlatformClock,
    split_to_fit,
    with_retries,
)
from rollwright.bot.relay import Relay
from rollwright.messages import msg

MAX_BYTES = 2000
MAX_FRAME_BYTES = 4 * 2**20
NAMES_KEPT_SECONDS = 600
_MOST_KEPT = 2000
_MOST_NAMES_ASKED = 20

_WRONG_TOKEN = "the access token was refused. Set ROLLWRIGHT_ONEBOT_TOKEN to the one in NapCat or LLOneBot."


class _OneBot:
    """What both directions share."""

    name = "QQ"

    def __init__(self, address: str, token: str | None, pause: float, relay: Relay) -> None:
        self._address, self._token, self._relay = address, token, relay
        self._accounts, self._clock = Accounts(pause), PlatformClock()
        self._names: TTLCache[tuple[str, str], str] = TTLCache(_MOST_KEPT, NAMES_KEPT_SECONDS)
        self._friend_requests: LRUCache[tuple[str, str], str] = LRUCache(_MOST_KEPT)
        """The flag of each that waits, by account and user."""

    async def _read(self, socket: Connection, *, learns_account: bool) -> None:
        try:
            async for frame in socket:
                try:
                    data = json.loads(frame)
                except ValueError:
                    data = None
                if not isinstance(data, dict):
                    log.warning("QQ: ignored a frame that is no JSON object.")
                    continue
                if learns_account and "self_id" in data and socket not in self._accounts.sockets.values():
                    await self._accounts.join(str(data["self_id"]), socket)
                self._take(data)
        finally:
            self._accounts.leave(socket)

    def _take(self, frame: dict[str, Any]) -> None:
        account = str(frame.get("self_id"))
        match frame:
            case {"post_type": "message"}:
                try:
                    self._receive(MessageEvent.model_validate(frame))
                except ValidationError as invalid:
                    log.warning("QQ: ignored a message for its `%s`.", invalid.errors()[0]["loc"][0])
            case {"request_type": "friend", "user_id": user, "flag": flag}:
                self._friend_requests[account, str(user)] = str(flag)
                self._consider_friend(account, str(user))
            case {"notice_type": "bot_offline"}:
                self._accounts.note_status(account, is_online=False)
            case {"meta_event_type": "heartbeat", "status": {"online": bool(is_online)}}:
                self._accounts.note_status(account, is_online=is_online)
            # NapCat accepts the socket first, and refuses like this.
            case _ if not self._accounts.take_answer(frame) and frame.get("retcode") in (1401, 1403):
                raise Misconfigured(_WRONG_TOKEN)

    def _receive(self, event: MessageEvent) -> None:
        if event.anonymous or event.user_id == event.self_id or event.user_id in self._accounts.sockets:
            return
        message = Incoming(
            platform="qq",
            channel=event.group,
            user=event.user_id,
            name=event.name,
            admin=event.is_from_admin,
            text=event.text,
            mentions=event.mentions,
            sent_at=self._clock.as_monotonic(event.time),
            message_id=event.key,
            locale="zh-Hans",
            max_length=MAX_BYTES,
            post=partial(self._post, event.self_id, event.group or ""),
            send_direct=partial(self._send_direct, event.self_id),
        )
        self._relay.receive(message, partial(self._answer, event.self_id, message))

    async def _answer(self, account: str, message: Incoming) -> None:
        names = dict(message.mentions)
        if group := message.channel:
            for user in [user for user, name in names.items() if not name][:_MOST_NAMES_ASKED]:
                names[user] = await self._name_in(account, group, user)
        await self._relay.answer(replace(message, mentions=names))
        self._consider_friend(account, message.user)  # this may have been their first command

    async def _name_in(self, account: str, group: str, user: str) -> str:
        if (name := self._names.get((group, user))) is None:
            try:
                member = await self._accounts.call(
                    account, "get_group_member_info", group_id=_number(group), user_id=_number(user)
                )
            except NotSent:
                return ""
            known = member if isinstance(member, dict) else {}
            name = self._names[group, user] = str(known.get("card") or known.get("nickname") or "")
        return name

    def _consider_friend(self, account: str, user: str) -> None:
        """A stranger's request is left waiting, for the account's owner or for the stranger to sit down."""

        async def accept_a_player() -> None:
            if not (await self._relay.client.list_chat_tables(user=f"qq:{user}")).tables:
                return
            if flag := self._friend_requests.pop((account, user), None):
                await self._accounts.wait_to_send(account)
                try:
                    await self._accounts.call(account, "set_friend_add_request", flag=flag, approve=True)
                    log.info("QQ: accepted the friend request of %s.", user)
                except NotSent as failure:
                    log.warning("QQ: could not accept the friend request of %s: %s.", user, failure)

        if (account, user) in self._friend_requests:
            self._relay.queues.add(f"qq:user {user}", accept_a_player)

    async def _post(self, account: str, group: str, reply: Outgoing) -> None:
        for message in _messages(reply):
            send = partial(self._send, account, "send_group_msg", group_id=_number(group), message=message)
            await with_retries(send)

    async def _send_direct(self, account: str, user: str, reply: Outgoing) -> None:
        """It names no group, lest it land there. It is tried once: a failure mostly means not friends."""
        try:
            for message in _messages(reply):
                await self._send(account, "send_private_msg", user_id=_number(user), message=message)
            if reply.file:  # not by its path, since the program may run on another computer
                file = "base64://" + base64.b64encode(reply.file.text.encode()).decode()
                await self._send(
                    account, "upload_private_file", user_id=user, file=file, name=reply.file.name
                )
        except NotSent as failure:
            failure.advice = msg(
                "I have a private reply for you, but cannot send it. "
                "Add me as a friend and say anything to me, and you will get it."
            )
            raise

    async def _send(self, account: str, action: str, **params: Any) -> None:
        await self._accounts.wait_to_send(account)
        await self._accounts.call(account, action, **params)


def _messages(reply: Outgoing) -> list[list[dict[str, Any]]]:
    """A text segment is never read for CQ codes."""
    parts = split_to_fit(reply.text, MAX_BYTES - 1, length=lambda text: len(text.encode()))
    messages = [[{"type": "text", "data": {"text": part}}] for part in parts]
    if pings := [{"type": "at", "data": {"qq": user}} for user in reply.pings if user.isdecimal()]:
        messages[-1] = [{"type": "text", "data": {"text": f"{parts[-1]}\n"}}, *pings]
    return messages


def _number(text: str) -> int:
    if not text.isdecimal():
        raise NotSent("that is no QQ number")
    return int(text)


class ForwardOneBot(_OneBot):
    async def run(self) -> None:
        headers = {"Authorization": f"Bearer {self._token}"} if self._token else {}
        place = urlsplit(self._address).netloc.rpartition("@")[2]
        try:
            socket = await connect(
                self._address, additional_headers=headers, proxy=None, max_size=MAX_FRAME_BYTES
            )
        except InvalidStatus as refusal:
            if refusal.response.status_code in (401, 403):
                raise Misconfigured(_WRONG_TOKEN) from None
            raise
        except OSError as error:
            raise ConnectionError(f"cannot connect to {place} ({cause_of(error)})") from None
        async with socket:
            with suppress(ConnectionClosed):
                await self._read(socket, learns_account=True)  # from its first event


class ReverseOneBot(_OneBot):
    async def run(self) -> None:
        address = urlsplit(f"//{self._address}")
        try:
            places = await asyncio.get_running_loop().getaddrinfo(address.hostname, address.port)
            if not self._token and not all(ipaddress.ip_address(place[4][0]).is_loopback for place in places):
                remedy = "Set ROLLWRIGHT_ONEBOT_TOKEN."
                raise Misconfigured(f"anyone who reaches {self._address} could speak as any player. {remedy}")
            server = await serve(
                self._serve,
                address.hostname,
                address.port,
                process_request=self._admit,
                max_size=MAX_FRAME_BYTES,
            )
        except OSError as error:
            remedy = "Change ROLLWRIGHT_ONEBOT_LISTEN."
            raise Misconfigured(f"cannot listen on {self._address} ({cause_of(error)}). {remedy}") from None
        async with server:
            host, port = self._address.rpartition(":")[0], next(iter(server.sockets)).getsockname()[1]
            log.info("QQ: waiting for NapCat or LLOneBot at ws://%s:%d.", host, port)
            await server.serve_forever()

    def _admit(self, socket: ServerConnection, request: Request) -> Response | None:
        given = [header.rpartition(" ")[2] for header in request.headers.get_all("Authorization")]
        given += parse_qs(request.path.partition("?")[2]).get("access_token", [])
        if self._token and not any(
            each.isascii() and hmac.compare_digest(each, self._token) for each in given
        ):
            log.warning("QQ: refused a connection whose access token is not ROLLWRIGHT_ONEBOT_TOKEN.")
            return socket.respond(403 if given else 401, "Send the access token.\n")
        # A web page cannot send this header, so it cannot use a bot on its reader's computer.
        if len(request.headers.get_all("X-Self-ID")) != 1:
            return socket.respond(400, "Send X-Self-ID.\n")
        return None

    async def _serve(self, socket: ServerConnection) -> None:
        assert socket.request
        headers = socket.request.headers
        account, sends = headers["X-Self-ID"], headers.get("X-Client-Role", "").lower() != "event"
        if sends:
            await self._accounts.join(account, socket)
        with suppress(ConnectionClosed, Misconfigured):
            await self._read(socket, learns_account=False)
        log.warning("QQ: %s has disconnected.", account)

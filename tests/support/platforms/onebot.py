"""A OneBot v11 program, as NapCat behaves."""

import asyncio
import base64
import json
import re
import time

import aiohttp
from aiohttp import web

from tests.support.platforms.common import StandIn, on_the_loop
from tests.support.servers import wait_for

_TIMEOUT = "Timeout: NTEvent serviceAndMethod:NodeIKernelMsgService/sendMsg"


class _Failure(Exception):
    """NapCat gives every failure of an action the code 1200."""


class OneBot(StandIn):
    """It takes the bot's connection or, after `connect`, makes one."""

    prefix, token = "qq", "onebot-secret"

    def __init__(self, account):
        super().__init__()
        self.account, self._socket, self._reverse_url = account, None, None
        self.unconfirmed = set()  # the groups whose messages arrive, but are reported as timeouts
        self.sent_at, self.takes_files, self._requests = [], True, {}

    def routes(self):
        return [web.get("/", self._accept)]

    def event(self, group, user, text, age=0, **more):
        pieces = enumerate(re.split(r"<@(\d+)>", text))
        segments = [
            {"type": "at", "data": {"qq": each}} if at % 2 else {"type": "text", "data": {"text": each}}
            for at, each in pieces
        ]
        sender = {"user_id": user, "nickname": self.names[user], "card": ""}
        return {
            "time": int(time.time() - age),
            "self_id": self.account,
            "post_type": "message",
            "message_type": "group" if group else "private",
            "message_id": -next(self.numbers),
            "user_id": user,
            "message": segments,
            "sender": sender | ({"role": "admin"} if user in self.admins else {}),
            **({"group_id": group} if group else {}),
            **more,
        }

    def ask_to_be_friends(self, user):
        self._requests[flag := str(next(self.numbers))] = user
        self.tell("request", request_type="friend", user_id=user, comment="", flag=flag)

    def tell(self, post_type, **fields):
        self.deliver({"time": int(time.time()), "self_id": self.account, "post_type": post_type, **fields})

    def deliver(self, event):
        wait_for(lambda: self._socket is not None)
        on_the_loop(self._socket.send_str(event if isinstance(event, str) else json.dumps(event)))

    def drop(self):
        socket, self._socket = self._socket, None
        on_the_loop(socket.close(code=1011))
        if self._reverse_url:
            self.connect(self._reverse_url)

    def connect(self, url):
        self._reverse_url = url
        headers = {"X-Self-ID": str(self.account), "X-Client-Role": "Universal"}

        async def run():
            async with aiohttp.ClientSession(headers=headers) as http:
                await self._serve(
                    await http.ws_connect(url, headers={"Authorization": f"Bearer {self.token}"})
                )

        async def start():
            self._task = asyncio.create_task(run())

        on_the_loop(start())

    async def _accept(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        if request.headers.get("Authorization") == f"Bearer {self.token}":
            await self._serve(socket)
        else:
            await socket.send_json({"status": "failed", "retcode": 1403, "data": None, "echo": None})
        return socket

    async def _serve(self, socket):
        hello = {"post_type": "meta_event", "meta_event_type": "lifecycle", "sub_type": "connect"}
        await socket.send_json({"time": int(time.time()), "self_id": self.account, **hello})
        self._socket = socket
        async for frame in socket:
            call = frame.json()
            try:
                data = getattr(self, f"_{call['action']}")(**call["params"])
                answer = {"status": "ok", "retcode": 0, "data": data, "message": ""}
            except _Failure as failure:
                answer = {"status": "failed", "retcode": 1200, "data": None, "message": str(failure)}
            await socket.send_json(answer | {"echo": call["echo"]})

    def _text_of(self, message):
        self.sent_at.append(time.monotonic())
        text = "".join(segment["data"]["text"] for segment in message if segment["type"] == "text")
        if len(text.encode()) > 2000 or any(segment["type"] not in ("text", "at") for segment in message):
            self.faults.append(f"sent what gets an account frozen: {message}")
        return text.strip()

    def _send_group_msg(self, group_id, message):
        if group_id in self.closed or self.is_limited(group_id, 0.5):
            raise _Failure("EventChecker Failed")
        self.pings[group_id] += [int(each["data"]["qq"]) for each in message if each["type"] == "at"]
        self.posts[group_id].append(self._text_of(message))
        if group_id in self.unconfirmed:
            raise _Failure(_TIMEOUT)

    def _send_private_msg(self, user_id, message, group_id=None):
        if user_id not in self.reachable or group_id:
            raise _Failure(_TIMEOUT)  # so here a timeout may also mean that nothing arrived
        self.direct[user_id].append(self._text_of(message))

    def _upload_private_file(self, user_id, file, name):
        if int(user_id) not in self.reachable or not self.takes_files or not file.startswith("base64://"):
            raise _Failure("rich media transfer failed")
        self.files[int(user_id)].append((name, base64.b64decode(file.removeprefix("base64://")).decode()))

    def _get_group_member_info(self, group_id, user_id):
        return {"group_id": group_id, "user_id": user_id, "nickname": self.names[user_id], "card": ""}

    def _set_friend_add_request(self, flag, approve):
        if flag not in self._requests:
            raise _Failure("No such request")
        user = self._requests.pop(flag)
        if approve:
            self.reachable.add(user)

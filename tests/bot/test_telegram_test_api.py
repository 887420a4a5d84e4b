"""The bot against telegram-test-api, an imitation of the Bot API that is not ours."""

import subprocess
import time

import httpx

from tests.support.bots import Bot
from tests.support.postgres import free_port
from tests.support.servers import wait_for
from tests.tour import API_KEY

TOKEN = "1:token"
SERVE = """
const Server = require("telegram-test-api");
new Server({ host: "127.0.0.1", port: Number(process.argv[1]) }).start().then(() => console.log("ready"));
"""


def test_a_group_rolls_in_public_and_in_private(tmp_path, keyed_server, node, node_modules):
    port, group, user = free_port(), -540, 541
    url = f"http://127.0.0.1:{port}"
    command = [node, "--input-type=commonjs", "-e", SERVE, str(port)]
    settings = {"bot_key": API_KEY, "telegram_token": TOKEN, "telegram_api_url": url}

    def say(text):
        sender, chat = {"id": user, "first_name": "Mei"}, {"id": group, "type": "group"}
        message = {"botToken": TOKEN, "from": sender, "chat": chat, "date": int(time.time()), "text": text}
        http.post("/sendMessage", json=message).raise_for_status()

    def heard(chat):
        unread = wait_for(
            lambda: http.post("/getUpdates", json={"token": TOKEN, "chatId": chat}).json()["result"]
        )
        return unread[0]["message"]["text"]

    with subprocess.Popen(command, cwd=node_modules.parent, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout.readline() == "ready\n"
            with (
                httpx.Client(base_url=url, trust_env=False) as http,
                Bot(tmp_path, "--url", keyed_server.url, **settings) as bot,
            ):
                say("/r@TestNameBot 1d1+7350")
                assert "7351" in heard(group)
                say("/rh 1d1+8350")
                assert "835" not in heard(group) and "8351" in heard(user)
        finally:
            server.terminate()
    assert "Trying again" not in bot.log and "Traceback" not in bot.log

"""A real `rollwright bot` process, which can reach only stand-ins."""

import re
from pathlib import Path

from tests.support.servers import environment, start_process, wait_for


def bot_environment(folder, **settings):
    """With a data folder of its own, in English, and with no proxy."""
    return environment(**settings) | {"XDG_DATA_HOME": str(folder), "LC_ALL": "C.UTF-8", "no_proxy": "*"}


def settings_for(onebot=None, discord=None, telegram=None):
    settings = {}
    if onebot:
        settings |= {"onebot_url": f"ws://{onebot.address}", "onebot_token": onebot.token, "onebot_pause": 0}
    if discord:
        settings |= {
            "discord_token": discord.token,
            "discord_api_url": f"http://{discord.address}/api",
            "discord_gateway_url": f"ws://{discord.address}/gateway",
        }
    if telegram:
        settings |= {"telegram_token": telegram.token, "telegram_api_url": f"http://{telegram.address}"}
    return settings


class Bot:
    def __init__(self, folder, *arguments, program=None, variables=None, **settings):
        self.folder = Path(folder)
        self._program, self._arguments = program, ["bot", "--port", "0", *arguments]
        self._environment = bot_environment(folder, **settings) | (variables or {})

    @property
    def log(self):
        return (self.folder / "log").read_text(encoding="utf-8")

    @property
    def key(self):
        return (self.folder / "rollwright/bot.key").read_text().strip()

    @property
    def url(self):
        return self.wait_for_line(r"Rollwright is at (\S+)")[1]

    def wait_for_line(self, pattern):
        def found():
            has_ended = self.process.poll() is not None
            match = re.search(pattern, self.log)
            assert match or not has_ended, self.log
            return match

        return wait_for(found, 120)

    def __enter__(self):
        with (self.folder / "log").open("w") as log:
            self.process = start_process(
                self._program, self._arguments, env=self._environment, stdout=log, stderr=log
            )
        return self

    def __exit__(self, *_):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.process.kill()

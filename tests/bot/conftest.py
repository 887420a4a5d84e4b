from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from rollwright import Client
from tests.support.bots import Bot, settings_for
from tests.support.platforms.discord import Discord
from tests.support.platforms.onebot import OneBot
from tests.support.platforms.telegram import Telegram
from tests.support.servers import ROLLWRIGHT


@pytest.fixture(scope="module")
def everywhere(tmp_path_factory):
    """One bot, with the server inside it, on every transport. Each test keeps to groups of its own."""
    with ExitStack() as stack:
        stand_ins = OneBot(10001), OneBot(10002), Discord(), Telegram()
        forward, reverse, discord, telegram = map(stack.enter_context, stand_ins)
        settings = settings_for(forward, discord, telegram) | {"onebot_listen": "0", "bot_locale": "en"}
        settings["public_url"] = "https://dice.example"
        bot = stack.enter_context(Bot(tmp_path_factory.mktemp("bot"), program=[ROLLWRIGHT], **settings))
        reverse_url = bot.wait_for_line(r"waiting for NapCat or LLOneBot at (\S+)\.\n")[1]
        reverse.connect(reverse_url)
        yield SimpleNamespace(
            bot=bot,
            api=stack.enter_context(Client(bot.url, bot.key)),
            forward=forward,
            reverse=reverse,
            reverse_url=reverse_url,
            discord=discord,
            telegram=telegram,
        )
    assert bot.process.returncode == 0 and "Traceback" not in bot.log


@pytest.fixture
def running(everywhere):
    yield everywhere
    platforms = everywhere.forward, everywhere.reverse, everywhere.discord, everywhere.telegram
    log = everywhere.bot.log
    print(log)
    assert [fault for platform in platforms for fault in platform.faults] == []
    assert "Traceback" not in log and "secret" not in log and everywhere.bot.key not in log

"""What the bot says when it cannot start, or can only in part."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

from rollwright.bot.settings import BotSettings
from rollwright.cli import cli
from rollwright.cli.common import Failure
from rollwright.starting.bot_keys import kept_key
from tests.support.bots import Bot, settings_for
from tests.support.platforms.discord import Discord
from tests.support.platforms.onebot import OneBot
from tests.support.platforms.telegram import Telegram
from tests.support.postgres import free_port
from tests.support.servers import wait_for
from tests.tour import API_KEY


def failure_of(monkeypatch, *arguments, **settings):
    for name, value in settings.items():
        monkeypatch.setenv(f"ROLLWRIGHT_{name.upper()}", value)
    failure = CliRunner().invoke(cli, ["bot", *arguments]).exception
    assert isinstance(failure, Failure) and "\n" not in str(failure) and "secret" not in str(failure)
    return str(failure)


@pytest.mark.parametrize(
    ("settings", "said"),
    [
        ({}, "Name a platform"),
        ({"telegram_token": "secret"}, "ROLLWRIGHT_TELEGRAM_TOKEN is not valid: paste the whole token"),
        ({"discord_token": "a secret"}, "ROLLWRIGHT_DISCORD_TOKEN is not valid"),
        ({"onebot_url": "http://127.0.0.1:1?access_token=secret"}, "such as ws://127.0.0.1:3001"),
        ({"onebot_listen": "99999"}, "write a port such as 8080"),
        ({"bot_locale": "fr"}, "choose one of en, zh-Hans, zh-Hant, ru"),
    ],
)
def test_a_bad_setting_is_one_line(monkeypatch, settings, said):
    assert said in failure_of(monkeypatch, **settings)


def test_a_missing_extra_is_one_line(monkeypatch):
    monkeypatch.delitem(sys.modules, "rollwright.bot.onebot", raising=False)
    monkeypatch.setitem(sys.modules, "websockets.asyncio.client", None)
    assert "'rollwright[bot]'" in failure_of(monkeypatch, onebot_listen="0")


def test_a_server_elsewhere_needs_its_key(monkeypatch, keyed_server):
    url = keyed_server.url
    assert "--url needs a key" in failure_of(monkeypatch, "--url", url, onebot_listen="0")
    assert "refused the key" in failure_of(monkeypatch, "--url", url, bot_key="secret")
    assert "such as http://localhost:8000" in failure_of(monkeypatch, "--url", "localhost")


def test_settings_as_people_paste_them():
    pasted = BotSettings(
        telegram_token=' "bot12:a-b" ', onebot_listen="ws://0.0.0.0:8080/ws", bot_locale="zh_TW"
    )
    assert (pasted.telegram_token, pasted.onebot_listen, pasted.bot_locale) == (
        "12:a-b",
        "0.0.0.0:8080",
        "zh-Hant",
    )
    assert BotSettings(onebot_listen="8080").onebot_listen == "127.0.0.1:8080"


def test_starts_at_the_same_moment_keep_one_key(tmp_path):
    with ThreadPoolExecutor(8) as threads:
        keys = set(threads.map(kept_key, [tmp_path / "new/bot.key"] * 8))
    assert keys == {kept_key(tmp_path / "new/bot.key")} and len(keys.pop()) > 40
    assert [path.name for path in (tmp_path / "new").iterdir()] == ["bot.key"]


def test_each_bad_token_is_one_line(tmp_path, keyed_server):
    with OneBot(1) as onebot, Discord() as discord, Telegram() as telegram:
        wrong = {"onebot_token": "secret", "discord_token": "a.secret", "telegram_token": "1:secret"}
        settings = settings_for(onebot, discord, telegram) | wrong
        with Bot(tmp_path, "--url", keyed_server.url, bot_key=API_KEY, **settings) as bot:
            assert bot.process.wait(120) == 1
    lines = sorted(line.split(" ", 2)[2] for line in bot.log.splitlines())
    assert len(lines) == 3 and "secret" not in bot.log
    for line, name in zip(lines, ("DISCORD", "ONEBOT", "TELEGRAM"), strict=True):
        assert f"token was refused. Set ROLLWRIGHT_{name}_TOKEN" in line


def test_one_platforms_failure_stops_no_other(tmp_path, keyed_server):
    """Discord lacks its intent, Telegram's token is wrong, and nothing listens for QQ."""
    with Discord(allows_content=False) as discord, Telegram() as telegram:
        settings = settings_for(discord=discord, telegram=telegram) | {
            "telegram_token": "1:secret",
            "onebot_url": f"ws://127.0.0.1:{free_port()}/?access_token=secret",
        }
        with Bot(tmp_path, "--url", keyed_server.url, bot_key=API_KEY, **settings) as bot:
            bot.wait_for_line(r"QQ: cannot connect to 127.0.0.1:\d+ .* Trying again in 1 s")
            discord.say(500, 501, ".r d6 unseen")
            discord.slash(500, 501, "r d6 slashed")
            [post] = discord.posts[500]
    assert "slashed" in post and not discord.faults
    assert bot.log.count("Message Content Intent is off") == 1
    assert "secret" not in bot.log and "Traceback" not in bot.log
    assert bot.process.returncode == 0 and not (tmp_path / "rollwright").exists()


def test_an_unreachable_gateway_is_named(tmp_path, keyed_server):
    with Discord() as discord:
        settings = settings_for(discord=discord) | {"discord_gateway_url": f"ws://127.0.0.1:{free_port()}"}
        with Bot(tmp_path, "--url", keyed_server.url, bot_key=API_KEY, **settings) as bot:
            assert "cannot reach the gateway at 127.0.0.1" in bot.wait_for_line("Discord: .*Trying again")[0]


def test_commands_from_while_the_bot_was_off_are_skipped(tmp_path, keyed_server):
    with Telegram() as telegram:
        for age in (7200, 7190):
            telegram.say(510, 511, "/r d6 stale", age=age)
        telegram.say(510, 511, "/r d6 recent", age=60)
        with Bot(tmp_path, "--url", keyed_server.url, bot_key=API_KEY, **settings_for(telegram=telegram)):
            wait_for(lambda: "recent" in "".join(telegram.posts[510]))
    notice, _ = telegram.posts[510]
    assert "skipped" in notice


def test_other_commands_load_nothing_of_the_bot():
    code = "import sys, rollwright.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"rollwright.bot", "discord", "websockets", "httpx", "asyncio"} & set(loaded)

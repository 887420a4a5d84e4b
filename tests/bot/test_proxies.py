"""The bot behind pproxy, a proxy that is not ours, on loopback."""

import os
from contextlib import contextmanager

import pproxy
import pytest

from rollwright.bot.platform import Misconfigured
from rollwright.bot.proxies import proxy_for
from rollwright.bot.settings import proxy_passwords
from tests.support.bots import Bot, settings_for
from tests.support.platforms.common import on_the_loop
from tests.support.platforms.discord import Discord
from tests.support.platforms.telegram import Telegram
from tests.support.postgres import free_port
from tests.tour import API_KEY


@contextmanager
def proxy(scheme):
    """Gives its address, and a line for each connection that it makes."""
    address, lines = f"127.0.0.1:{free_port()}", []

    async def start():
        server = pproxy.Server(f"{scheme}://{address}#ann:secret")
        return await server.start_server({"rserver": [], "verbose": lines.append})

    async def stop():
        server.close()

    server = on_the_loop(start())
    try:
        yield address, lines
    finally:
        on_the_loop(stop())


def only_proxy(**variables):
    """An empty variable in lower case also cancels its twin in capitals."""
    return dict.fromkeys(("http_proxy", "https_proxy", "all_proxy", "no_proxy"), "") | variables


@pytest.mark.parametrize(
    ("variable", "scheme", "group"), [("http_proxy", "http", 520), ("all_proxy", "socks5", 530)]
)
def test_it_plays_through_a_proxy(tmp_path, keyed_server, variable, scheme, group):
    with Discord() as discord, Telegram() as telegram, proxy(scheme) as (address, lines):
        variables = only_proxy(**{variable: f"{scheme}://ann:secret@{address}"})
        settings = settings_for(discord=discord, telegram=telegram)
        with Bot(
            tmp_path, "--url", keyed_server.url, variables=variables, bot_key=API_KEY, **settings
        ) as bot:
            for platform in (discord, telegram):
                assert "7351" in platform.ask(group, 1, "/r 1d1+7350")
            discord.drop()
            discord.slash(group, 1, "r 1d1+8350")
    assert "8351" in discord.posts[group][-1] and not discord.faults
    for target in (discord.address, telegram.address, f"127.0.0.1:{keyed_server.port}"):
        assert any(target in line for line in lines), lines
    assert "secret" not in bot.log and "Traceback" not in bot.log


def test_a_proxy_that_is_down_is_tried_again(tmp_path, keyed_server):
    with Discord() as discord, Telegram() as telegram:
        variables = only_proxy(
            all_proxy=f"socks5://ann:secret@127.0.0.1:{free_port()}",
            no_proxy=f"127.0.0.1:{keyed_server.port}",
        )
        settings = settings_for(discord=discord, telegram=telegram)
        with Bot(
            tmp_path, "--url", keyed_server.url, variables=variables, bot_key=API_KEY, **settings
        ) as bot:
            for name in ("Discord", "Telegram"):
                bot.wait_for_line(f"{name}: .*Trying again")
    assert "secret" not in bot.log and "Traceback" not in bot.log and "joined" not in bot.log


@pytest.mark.parametrize(
    ("variables", "chosen"),
    [
        ({"http_proxy": "http://a.example:1"}, None),
        ({"https_proxy": ' "a.example:7890" ', "all_proxy": "socks5://b.example:1"}, "http://a.example:7890"),
        ({"all_proxy": "socks://a.example:7891/"}, "socks5://a.example:7891"),
        ({"all_proxy": "SOCKS5H://a.example"}, "socks5://a.example:1080"),
        ({"all_proxy": "socks5://a.example:1", "no_proxy": "localhost, .chat.example"}, None),
    ],
)
def test_proxies_as_people_set_them(monkeypatch, variables, chosen):
    """These are only parsed."""
    monkeypatch.setattr(os, "environ", variables)
    assert proxy_for("https://api.chat.example/v1") == chosen


@pytest.mark.parametrize(
    "typed", ["socks4://ann:secret@a.example:1", "ann:secret@a.example:port", "http://ann:secret@"]
)
def test_a_bad_proxy_is_named_without_its_password(monkeypatch, typed):
    monkeypatch.setattr(os, "environ", {"ALL_PROXY": typed})
    with pytest.raises(Misconfigured, match=r"^all_proxy is not valid") as refused:
        proxy_for("https://chat.example")
    assert "secret" not in str(refused.value) and "ann:secret" in proxy_passwords()

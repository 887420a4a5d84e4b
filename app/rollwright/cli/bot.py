"""`rollwright bot` and `rollwright chat`."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from rollwright.cli.common import Failure, from_environment, migrated_settings, plain_failures, system_locale
from rollwright.cli.serving import Host, Port, listening

if TYPE_CHECKING:
    import httpx

    from rollwright.bot.running import NewTransport
    from rollwright.bot.settings import BotSettings

Url = Annotated[
    str | None,
    typer.Option(help="Use the server at this URL, with the key in ROLLWRIGHT_BOT_KEY, and start none."),
]
_REQUESTS_AT_ONCE = 16


def bot(host: Host = "127.0.0.1", port: Port = 8000, url: Url = None) -> None:
    """Serve, and join QQ, Discord or Telegram: whichever have settings."""
    import asyncio

    from rollwright.bot.log import log
    from rollwright.bot.platform import Misconfigured
    from rollwright.bot.running import transports_for
    from rollwright.bot.settings import BotSettings

    settings = from_environment(BotSettings)
    try:
        transports = transports_for(settings)
    except Misconfigured as error:
        raise Failure(str(error)) from None
    except ModuleNotFoundError as missing:
        raise Failure(
            f"The bot's extra is not installed ({missing.name} is missing). "
            "Install Rollwright again as 'rollwright[bot]', or from a checkout as '.[bot]'."
        ) from None
    if not transports:
        raise Failure(
            "Name a platform: set ROLLWRIGHT_DISCORD_TOKEN, ROLLWRIGHT_TELEGRAM_TOKEN or, for QQ, "
            "ROLLWRIGHT_ONEBOT_URL or ROLLWRIGHT_ONEBOT_LISTEN."
        )
    with _server("bot", settings, url, host, port) as (address, key):
        if not url:
            log.info("Rollwright is at %s", address)
        if not asyncio.run(_run_bot(settings, transports, address, key, is_ours=not url)):
            raise typer.Exit(1)


async def _run_bot(
    settings: "BotSettings", transports: "list[NewTransport]", url: str, key: str, *, is_ours: bool
) -> bool:
    """True if it was asked to stop."""
    import asyncio
    import signal

    from rollwright.bot.platform import QueuedHttp
    from rollwright.bot.relay import Relay
    from rollwright.bot.running import run
    from rollwright.client.clients import AsyncClient

    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def ask_to_stop(number: int, _: object) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one does not wait
        loop.call_soon_threadsafe(stop.set)

    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, ask_to_stop)
    async with QueuedHttp(_REQUESTS_AT_ONCE, None if is_ours else _proxy_for(url)) as http:
        await run(Relay(AsyncClient(url, key, http=http), settings.bot_locale), transports, stop)
    return stop.is_set()


def chat(
    user: Annotated[
        str, typer.Option(help="Who speaks first. A line that starts with @NAME switches.")
    ] = "Me",
    channel: Annotated[
        str, typer.Option(help="Each channel has a table of its own, which is kept.")
    ] = "main",
    locale: Annotated[
        str | None, typer.Option(help="A new channel's language: en, zh-Hans, zh-Hant or ru.")
    ] = None,
    url: Url = None,
) -> None:
    """Play by chat commands in the terminal, typed or piped in."""
    from rollwright.bot.settings import BotSettings
    from rollwright.bot.terminal import Terminal
    from rollwright.client.clients import Client
    from rollwright.client.errors import RollwrightError
    from rollwright.text.words import words_for

    for option, name in (("--user", user), ("--channel", channel)):
        if not (name.strip() and name.isprintable() and len(name) <= 100):
            raise typer.BadParameter("Give a name of 1 to 100 characters.", param_hint=option)
    # A pipe carries UTF-8: on Windows its own encoding would lack even the arrow.
    for stream, encoding in ((sys.stdin, "utf-8-sig"), (sys.stdout, "utf-8")):
        if isinstance(stream, io.TextIOWrapper) and not stream.isatty():
            stream.reconfigure(encoding=encoding, errors="strict")
    settings = from_environment(BotSettings)
    words = words_for(locale, settings.bot_locale, system_locale())
    with (
        _server("chat", settings, url, "127.0.0.1", 0) as (address, key),
        _http_for(url) as http,
    ):
        try:
            Terminal(Client(address, key, http=http), channel.strip(), user.strip(), words).run()
        except RollwrightError as error:
            raise Failure(error.detail) from None
        except UnicodeDecodeError:
            raise Failure("The input is not UTF-8: save it as that.") from None


@contextmanager
def _server(
    command: str, settings: "BotSettings", url: str | None, host: str, port: int
) -> Iterator[tuple[str, str]]:
    """The URL and key of the server elsewhere, or of one that runs in this process meanwhile."""
    from rollwright.bot.log import start_logging

    if url:
        key = _checked_key(url, settings.bot_key)
        start_logging(settings.secrets)
        yield url, key
        return

    from rollwright.server.background import serving
    from rollwright.starting.bot_keys import key_of, take_over_channels

    usual = migrated_settings()
    with plain_failures():
        key = key_of(command)
        joined = [platform for platform, joins in settings.platforms.items() if joins]
        for platform in joined if command == "bot" else ["terminal"]:
            take_over_channels(platform, key, usual)
    start_logging([*settings.secrets, key])
    listener, address = listening(host, port)
    address = address.replace("//0.0.0.0:", "//127.0.0.1:").replace("//[::]:", "//[::1]:")
    changes = {
        "api_keys": [*usual.api_keys, key],
        # A line for each message would bury what the bot says.
        "access_log": usual.access_log and "access_log" in usual.model_fields_set,
        # In the terminal, whoever asks for a link is at this computer.
        "public_url": address if command == "chat" else usual.public_url,
    }
    with serving(listener, usual.model_copy(update=changes)):
        yield address, key


def _proxy_for(url: str) -> str | None:
    from rollwright.bot.platform import Misconfigured
    from rollwright.bot.proxies import proxy_for

    try:
        return proxy_for(url)
    except Misconfigured as error:
        raise Failure(str(error)) from None


def _http_for(url: str | None) -> "httpx.Client":
    """The server in this process, which has no `url`, is never called through a proxy."""
    import httpx

    return httpx.Client(transport=httpx.HTTPTransport(proxy=_proxy_for(url) if url else None))


def _checked_key(url: str, key: str | None) -> str:
    from rollwright.client.clients import Client
    from rollwright.client.errors import RollwrightError

    remedy = "Set ROLLWRIGHT_BOT_KEY to one of the server's ROLLWRIGHT_API_KEYS."
    if not key:
        raise Failure(f"--url needs a key. {remedy}")
    try:
        with _http_for(url) as http:
            Client(url, key, retries=1, http=http).list_tables(limit=1)
    except ValueError as error:
        raise Failure(str(error)) from None
    except RollwrightError as error:
        refused = error.status in (401, 403)
        raise Failure(f"The server refused the key. {remedy}" if refused else error.detail) from None
    return key

"""Keeping each platform's transport running."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial

from rollwright.bot.log import cause_of, log
from rollwright.bot.platform import Misconfigured, Transport
from rollwright.bot.proxies import proxy_for
from rollwright.bot.relay import Relay
from rollwright.bot.settings import BotSettings

FIRST_PAUSE_SECONDS = 1
LONGEST_PAUSE_SECONDS = 60
FINISH_SECONDS = 4

NewTransport = Callable[[Relay], Transport]


def transports_for(settings: BotSettings) -> list[NewTransport]:
    """Those that have settings. Only their libraries are imported."""
    chosen: list[NewTransport] = []
    if settings.onebot_url or settings.onebot_listen:
        from rollwright.bot.onebot import ForwardOneBot, ReverseOneBot

        shared = settings.onebot_token, settings.onebot_pause
        if settings.onebot_url:
            chosen.append(partial(ForwardOneBot, settings.onebot_url, *shared))
        if settings.onebot_listen:
            chosen.append(partial(ReverseOneBot, settings.onebot_listen, *shared))
    if settings.discord_token:
        from rollwright.bot.discord import Discord

        urls = settings.discord_api_url, settings.discord_gateway_url
        chosen.append(partial(Discord, *urls, settings.discord_token, proxy_for(urls[0])))
    if settings.telegram_token:
        from rollwright.bot.telegram import Telegram

        url = settings.telegram_api_url
        chosen.append(partial(Telegram, url, settings.telegram_token, proxy_for(url)))
    return chosen


async def run(relay: Relay, transports: Sequence[NewTransport], stop: asyncio.Event) -> None:
    """Until `stop` is set, or every transport has turned out to be misconfigured."""
    running = [asyncio.create_task(_keep_running(new(relay))) for new in transports]
    all_ended = asyncio.gather(*running, return_exceptions=True)
    stopping = asyncio.ensure_future(stop.wait())
    await asyncio.wait({all_ended, stopping}, return_when=asyncio.FIRST_COMPLETED)  # type: ignore[type-var]
    await relay.queues.finish(FINISH_SECONDS)
    for task in (*running, stopping):
        task.cancel()
    await all_ended  # so that each closes its sockets


async def _keep_running(transport: Transport) -> None:
    pause: float = FIRST_PAUSE_SECONDS
    while True:
        started, cause = time.monotonic(), "the connection was closed"
        try:
            await transport.run()
        except Misconfigured as error:
            log.error("%s: %s", transport.name, error)
            return
        except Exception as error:
            cause = cause_of(error)
        if time.monotonic() - started > LONGEST_PAUSE_SECONDS:
            pause = FIRST_PAUSE_SECONDS
        log.warning("%s: %s. Trying again in %g s.", transport.name, cause, pause)
        await asyncio.sleep(pause)
        pause = min(2 * pause, LONGEST_PAUSE_SECONDS)

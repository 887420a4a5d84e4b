"""One attempt to post one event.

It uses aiohttp, since httpx's work for one post costs more than the roll that it tells of.
"""

import asyncio
import ssl
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from importlib.metadata import version

import aiohttp
import httpx
import yarl
from aiohttp.http import HttpProcessingError
from standardwebhooks import Webhook as Signer

from rollwright.client.errors import retry_after_in
from rollwright.store.precompiled import AnyRow
from rollwright.tables.rendering import Rendered
from rollwright.text.words import words_for
from rollwright.webhooks import discord, failures, timing
from rollwright.webhooks.leases import Attempt
from rollwright.webhooks.urls import is_allowed

_MOST_ANSWER_BYTES = 16 * 1024
_USER_AGENT = f"Rollwright/{version('rollwright')}"
# Discord may block a request whose agent does not start by naming its library like this.
_DISCORD_USER_AGENT = f"DiscordBot (https://docs.aiohttp.org, {aiohttp.__version__}) {_USER_AGENT}"


def new_session(tls: ssl.SSLContext) -> aiohttp.ClientSession:
    """It keeps no cookie, unpacks no answer, and takes no proxy from the environment."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(ssl=tls),
        cookie_jar=aiohttp.DummyCookieJar(),
        timeout=aiohttp.ClientTimeout(),
        auto_decompress=False,
        skip_auto_headers=["Accept-Encoding"],
        max_field_size=_MOST_ANSWER_BYTES,
    )


async def post(
    session: aiohttp.ClientSession,
    hosts: Collection[str],
    webhook: AnyRow,
    event: Rendered,
    epoch: str,
    by: float,
) -> Attempt:
    """`by` is the deadline, in the loop's time."""
    url, headers, content = _request(webhook, event, epoch)
    if not is_allowed(url, hosts):
        return Attempt(failures.HOST_NOT_ALLOWED)
    try:
        checked = yarl.URL(str(url), encoded=True)
        async with asyncio.timeout_at(by):
            answer = await session.post(checked, headers=headers, data=content, allow_redirects=False)
    except TimeoutError:
        return Attempt(failures.TIMEOUT)
    except aiohttp.ClientSSLError:
        return Attempt(failures.BAD_TLS)
    except (aiohttp.ClientConnectorError, ValueError):  # the latter for a name that cannot be looked up
        return Attempt(failures.UNREACHABLE)
    except (aiohttp.ClientError, OSError):
        return Attempt(failures.BAD_ANSWER)
    body, status = await _start_of_body(answer), answer.status
    response = httpx.Response(status, headers=answer.raw_headers)  # as the client's reader of waits takes it
    wait = 0.0 if response.is_success else retry_after_in(response) or 0.0
    is_final = status == 410
    if webhook.format == "discord":
        if status == 400 and discord.needs_a_thread(body):
            return Attempt(failures.NEEDS_A_THREAD, 0, True)
        wait = max(wait, discord.wait_asked_for(response, body))
        is_final |= status in discord.LASTING_STATUSES
    return Attempt(None if response.is_success else str(status), min(wait, timing.DISABLE_AFTER), is_final)


def _request(webhook: AnyRow, event: Rendered, epoch: str) -> tuple[httpx.URL, dict[str, str], bytes]:
    url, now = httpx.URL(webhook.url), datetime.now(UTC)
    if webhook.format == "discord":
        url, body = (
            discord.url_to_post_to(url),
            discord.message(discord.text_of(event, words_for(webhook.locale))),
        )
    else:
        body = event.json
    message_id = f"msg_{webhook.id}{epoch}_{event.seq}"
    headers = {
        "Content-Type": "application/json",
        "User-Agent": _DISCORD_USER_AGENT if webhook.format == "discord" else _USER_AGENT,
        "Rollwright-Table": webhook.table_id,
        "Rollwright-Webhook": webhook.id,
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Signer(webhook.secret).sign(message_id, now, body),
    }
    return url, headers, body


async def _start_of_body(answer: aiohttp.ClientResponse) -> bytes:
    """The status has decided already. A short body is read to its end, so that the connection can be kept."""
    body = b""
    with suppress(TimeoutError, aiohttp.ClientError, HttpProcessingError, OSError):
        async with answer, asyncio.timeout(timing.ANSWER_BODY):
            async for chunk in answer.content.iter_any():
                if len(body := body + chunk) > _MOST_ANSWER_BYTES:
                    break
    return body

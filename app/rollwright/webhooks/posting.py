"""One attempt to post one event.

It uses httpx's transport and not its client, which would add redirects, cookies, the environment's
proxies, and a log line with the URL.
"""

import asyncio
import ssl
from collections.abc import Collection
from contextlib import aclosing, suppress
from datetime import UTC, datetime
from importlib.metadata import version

import httpx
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
_DISCORD_USER_AGENT = f"DiscordBot (https://www.python-httpx.org, {httpx.__version__}) {_USER_AGENT}"


async def post(
    transport: httpx.AsyncHTTPTransport,
    hosts: Collection[str],
    webhook: AnyRow,
    event: Rendered,
    epoch: str,
    by: float,
) -> Attempt:
    """`by` is the deadline, in the loop's time."""
    request = _request(webhook, event, epoch)
    if not is_allowed(request.url, hosts):
        return Attempt(failures.HOST_NOT_ALLOWED)
    try:
        async with asyncio.timeout_at(by):
            response = await transport.handle_async_request(request)
    except TimeoutError:
        return Attempt(failures.TIMEOUT)
    except (httpx.TransportError, OSError, UnicodeError) as error:
        return Attempt(_cause_of(error))
    body, status = await _start_of_body(response), response.status_code
    wait = 0.0 if response.is_success else retry_after_in(response) or 0.0
    is_final = status == 410
    if webhook.format == "discord":
        if status == 400 and discord.needs_a_thread(body):
            return Attempt(failures.NEEDS_A_THREAD, 0, True)
        wait = max(wait, discord.wait_asked_for(response, body))
        is_final |= status in discord.LASTING_STATUSES
    return Attempt(None if response.is_success else str(status), min(wait, timing.DISABLE_AFTER), is_final)


def _request(webhook: AnyRow, event: Rendered, epoch: str) -> httpx.Request:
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
    return httpx.Request("POST", url, headers=headers, content=body)


def _cause_of(error: BaseException) -> str:
    cause: BaseException | None = error
    while cause and not isinstance(cause, ssl.SSLError):
        cause = cause.__cause__ or cause.__context__
    if not isinstance(error, httpx.ConnectError | UnicodeError):
        return failures.BAD_ANSWER
    return failures.BAD_TLS if cause else failures.UNREACHABLE


async def _start_of_body(response: httpx.Response) -> bytes:
    """The status has decided already. A short body is read to its end, so that the connection can be kept."""
    body = b""
    with suppress(TimeoutError, httpx.TransportError, OSError):
        async with aclosing(response), asyncio.timeout(timing.ANSWER_BODY):
            async for chunk in response.aiter_raw():
                if len(body := body + chunk) > _MOST_ANSWER_BYTES:
                    break
    return body

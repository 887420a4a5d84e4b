"""What a Discord channel's webhook takes, and what its answers mean."""

import re
from contextlib import suppress

import httpx
from pydantic_core import from_json, to_json

from rollwright.messages import msg
from rollwright.settings import host_of
from rollwright.tables.rendering import Rendered
from rollwright.text.markdown import escape_for_discord
from rollwright.text.words import Words
from rollwright.validation import invalid_fields

MAX_LENGTH = 2000
# A wrong token, and a deleted webhook. Discord blocks an address that goes on trying.
LASTING_STATUSES = (401, 404)

_NEEDS_A_THREAD = 220001
_SUPPRESS_EMBEDS = 1 << 2
_HOST = re.compile(r"(\w+\.)?discord(app)?\.com")
_PATH = re.compile(r"/api(?:/v\d+)?(/webhooks/\d+/[\w-]+)/?")


def require_fitting(url: httpx.URL, webhook_format: str) -> None:
    """Refuse what Discord itself would refuse at every delivery."""
    if not _HOST.fullmatch(host_of(url)):
        return
    if url.scheme != "https" or not _PATH.fullmatch(url.path):
        field, remedy = "url", msg("This is no webhook's URL: copy it from the channel's integrations.")
    elif webhook_format != "discord":
        field, remedy = (
            "format",
            msg("This URL takes only the format `discord`.").in_chat(
                msg("This is a Discord URL: choose to send to Discord.")
            ),
        )
    else:
        return
    raise invalid_fields([((field,), remedy)], f"/{field}: {remedy}")


def url_to_post_to(url: httpx.URL) -> httpx.URL:
    """The URL that Discord hands out has no version, and then its `Retry-After` is in milliseconds.

    Without `wait`, it also reports success for a message that it did not save.
    """
    if _HOST.fullmatch(host_of(url)) and (path := _PATH.fullmatch(url.path)):
        return url.copy_with(path=f"/api/v10{path[1]}").copy_set_param("wait", "true")
    return url


def text_of(event: Rendered, words: Words) -> str:
    """In a GMs' channel, a hidden roll must not look like one that the players saw."""
    return words.aside(event.text or "", [words.say("private")] if event.is_private else [])


def message(text: str) -> bytes:
    return to_json(
        {"content": _content(text.strip()), "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
    )


def _content(text: str) -> str:
    """A text that is too long loses its middle, since a roll's outcome stands at the end."""
    shown, kept = text, len(text)
    while True:
        content = escape_for_discord(shown)
        if (excess := len(content.encode("utf-16-le")) // 2 - MAX_LENGTH) <= 0:
            return content
        kept -= (excess + 1) // 2  # a character counts for two at most
        shown = f"{text[: kept // 2]}…{text[-(kept // 2) :]}"


def needs_a_thread(body: bytes) -> bool:
    """Whether the answer says that the webhook is a forum's, where only a thread takes posts."""
    with suppress(ValueError, KeyError, TypeError):
        return bool(from_json(body)["code"] == _NEEDS_A_THREAD)
    return False


def wait_asked_for(response: httpx.Response, body: bytes) -> float:
    """The seconds until its rate limit takes another message, apart from any `Retry-After`."""
    with suppress(ValueError, KeyError, TypeError, OverflowError):
        if response.status_code == 429:
            return float(from_json(body)["retry_after"])
        if response.headers["X-RateLimit-Remaining"] == "0":
            return float(response.headers["X-RateLimit-Reset-After"])
    return 0

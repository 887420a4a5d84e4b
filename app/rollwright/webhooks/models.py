"""Webhooks, as a GM makes and reads them."""

import unicodedata
from datetime import datetime
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from rollwright.engine.resources import Id, Paging, TablePage
from rollwright.messages import msg
from rollwright.shapes import STORABLE, Input, Shape, Text, field_error, open_set
from rollwright.text.words import LOCALES, locale_of

MAX_WEBHOOKS = 20


def _folded(typed: str) -> str:
    return unicodedata.normalize("NFKC", typed).strip().lower()


def _one_of_our_locales(tag: str) -> str:
    if not (locale := locale_of(_folded(tag))):
        raise field_error(msg("Send one of these: {values}.", values=", ".join(map(repr, LOCALES))))
    return locale


_Url = Annotated[str, Field(min_length=1, max_length=2000), STORABLE, AfterValidator(str.strip)]
_Types = Annotated[list[Annotated[Id, AfterValidator(_folded)]], Field(min_length=1, max_length=200)]


class NewWebhook(Input):
    """A webhook to make."""

    url: _Url
    """Where to post. The operator must have listed its host in `ROLLWRIGHT_WEBHOOK_HOSTS`."""
    types: _Types | None = None
    """The events to send: each a type, or the start of one, as in `d10.*`. By default, all."""
    member: Id | None = None
    """The member whose view it has. By default it has a spectator's. A promotion never widens it."""
    format: Literal["event", "discord"] = "event"
    """`event` posts the event itself, and `discord` its text, as a Discord channel's webhook takes it."""
    locale: Annotated[Id, AfterValidator(_one_of_our_locales)] | None = None
    """The language of the events' `text`. Without one, `event` has no text, and `discord` is in English."""


class Webhook(Shape):
    """A URL to which a table's events are posted, in order."""

    id: str
    """An opaque id."""
    url: str
    """Where it posts. It may hold a secret, so only GMs see it."""
    types: list[str] | None
    """The events that it sends; null for all."""
    member: str | None
    """The member whose view it has; null for a spectator's."""
    format: Annotated[str, open_set("event", "discord")]
    """What it posts."""
    locale: str | None
    """The language of the events' `text`."""
    status: Annotated[str, open_set("active", "failing", "disabled")]
    """A `failing` one tries again by itself, and a `disabled` one waits to be resumed."""
    delivered_seq: int
    """Every event up to this one was delivered, or was not for it."""
    last_error: str | None
    """Why it is failing or disabled, in English; null while it is active."""
    last_error_at: datetime | None
    """When that happened."""
    text: Text = None
    """With `?locale=`: the last error, in that language."""


class WebhookWithSecret(Shape):
    """A new webhook, and the secret that is shown this once."""

    webhook: Webhook
    """The webhook."""
    secret: str | None
    """The key of its signatures, for any Standard Webhooks library; null in a replay."""


class WebhookQuery(Paging):
    pass


class WebhookList(TablePage[Webhook]):
    """A table's webhooks."""

    enabled: bool
    """False until the server's operator sets `ROLLWRIGHT_WEBHOOK_HOSTS`."""

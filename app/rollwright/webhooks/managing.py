"""Making, reading, resuming and deleting webhooks. None of it is logged, since a URL may hold a secret."""

import base64
import secrets
from collections.abc import Callable, Collection
from typing import Any, Concatenate

from pydantic_core import from_json, to_json
from sqlalchemy import delete, func, insert, select, update

from rollwright.engine.commands import CommandType, P, Unlogged
from rollwright.engine.members import Member
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Shape
from rollwright.store.precompiled import AnyRow
from rollwright.store.schema import webhooks
from rollwright.tables.filters import types_matching
from rollwright.tables.lifecycle import new_table_id
from rollwright.tables.members import GM_LEFT, ITS_MEMBER_REMOVED
from rollwright.tables.stored_table import StoredTable
from rollwright.text.words import Words
from rollwright.webhooks import discord
from rollwright.webhooks.failures import explained
from rollwright.webhooks.leases import NOT_FAILING
from rollwright.webhooks.models import (
    MAX_WEBHOOKS,
    NewWebhook,
    Webhook,
    WebhookList,
    WebhookQuery,
    WebhookWithSecret,
)
from rollwright.webhooks.urls import allowed_url


def _for_a_gm(function: Callable[Concatenate[StoredTable, P], Unlogged]) -> CommandType[P, Any]:
    """These commands also take the server's settings, so `http/routes/webhooks.py` declares their routes."""
    return CommandType(function, "gm")


class Changed(Shape):
    """All that a change of a webhook answers, so that a replay stores neither its URL nor its secret."""

    webhook_id: str


@_for_a_gm
def create(table: StoredTable, hosts: Collection[str], body: NewWebhook) -> Unlogged:
    discord.require_fitting(allowed_url(body.url, hosts), body.format)
    for at, wanted in enumerate(body.types or []):  # or a misspelt type would leave it silent for ever
        types_matching(wanted, "types", at)
    member = None if body.member is None else table.get(Member, body.member, ("member",))
    count = select(func.count()).select_from(webhooks).filter_by(table_id=table.id)
    if table.connection.execute(count).scalar_one() >= MAX_WEBHOOKS:
        detail = msg("A table has at most {most} webhooks: delete one first.", most=MAX_WEBHOOKS)
        raise Refusal(Error.limit_reached, detail, limit=MAX_WEBHOOKS)
    webhook_id = new_table_id()
    row = insert(webhooks).values(
        table_id=table.id,
        id=webhook_id,
        url=body.url,
        secret=secrets.token_bytes(32),
        types=body.types and to_json(body.types).decode(),
        member_id=body.member,
        sees_as_gm=member is not None and member.role == "gm",
        gm_id=table.viewer.member_id,
        format=body.format,
        locale=body.locale,
        delivered_seq=table.last_seq,
        leased_until=0,
        **NOT_FAILING,
    )
    return Unlogged([row], Changed(webhook_id=webhook_id))


@_for_a_gm
def resume(table: StoredTable, hosts: Collection[str], webhook_id: str) -> Unlogged:
    row = _row(table, webhook_id)
    if row.member_id is not None and table.load(Member, row.member_id) is None:
        raise Refusal(Error.webhook_member_removed, explained(ITS_MEMBER_REMOVED))
    allowed_url(row.url, hosts)
    this = update(webhooks).filter_by(table_id=table.id, id=webhook_id)
    # A receiver's fault stands until a delivery succeeds, which one that hangs would not show for a while.
    fault = {} if row.error == GM_LEFT else {"error": row.error, "error_at": row.error_at}
    return Unlogged(
        [this.values(gm_id=table.viewer.member_id, **NOT_FAILING | fault)], Changed(webhook_id=row.id)
    )


@_for_a_gm
def remove(table: StoredTable, webhook_id: str) -> Unlogged:
    this = delete(webhooks).filter_by(table_id=table.id, id=_row(table, webhook_id).id)
    return Unlogged([this], Changed(webhook_id=webhook_id))


def get(table: StoredTable, webhook_id: str, words: Words | None) -> Webhook:
    return _shown(_row(table, webhook_id), words)


def get_new(table: StoredTable, webhook_id: str, with_secret: bool) -> WebhookWithSecret:
    row = _row(table, webhook_id)
    secret = "whsec_" + base64.b64encode(row.secret).decode()
    return WebhookWithSecret(webhook=_shown(row, None), secret=secret if with_secret else None)


def page(table: StoredTable, query: WebhookQuery, words: Words | None, enabled: bool) -> WebhookList:
    later = select(webhooks).filter_by(table_id=table.id).where(webhooks.c.id > (query.after or ""))
    rows = table.connection.execute(later.order_by(webhooks.c.id)).all()
    return WebhookList(
        items=[_shown(row, words) for row in rows[: query.limit]],
        next=rows[query.limit - 1].id if len(rows) > query.limit else None,
        as_of_seq=table.last_seq,
        enabled=enabled,
    )


def _row(table: StoredTable, webhook_id: str) -> AnyRow:
    row = table.connection.execute(select(webhooks).filter_by(table_id=table.id, id=webhook_id)).first()
    if row is None:
        raise Refusal(Error.not_found, msg("There is no such webhook at this table: check the id."))
    return row


def _shown(row: AnyRow, words: Words | None) -> Webhook:
    error = explained(row.error, row.format) if row.error else None
    return Webhook(
        id=row.id,
        url=row.url,
        types=row.types and from_json(row.types),
        member=row.member_id,
        format=row.format,
        locale=row.locale,
        status="disabled" if row.disabled else "failing" if error else "active",
        delivered_seq=row.delivered_seq,
        last_error=str(error) if error else None,
        last_error_at=row.error_at,
        text=words.render(error) if error and words else None,
    )

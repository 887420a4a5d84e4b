"""The routes of webhooks, which are all a GM's."""

from dataclasses import replace
from functools import partial

from rollwright.engine.routes import TABLE
from rollwright.http.access import GM
from rollwright.http.calls import Call
from rollwright.http.headers import DRY_RUN, IDEMPOTENCY_KEY
from rollwright.http.operations import Endpoints, execute
from rollwright.http.texts import words_asked_for
from rollwright.refusal import Error
from rollwright.webhooks import managing
from rollwright.webhooks.models import NewWebhook, Webhook, WebhookList, WebhookQuery, WebhookWithSecret

OPERATIONS = Endpoints(f"{TABLE}/webhooks", "Webhooks")

_CHANGE = replace(
    GM, errors=[*GM.errors, Error.idempotency_mismatch], headers=[*GM.headers, IDEMPOTENCY_KEY, DRY_RUN]
)


@OPERATIONS.add(
    "POST", _CHANGE, status=201, creates=True, errors=[Error.webhook_host_not_allowed, Error.limit_reached]
)
async def create_webhook(call: Call, body: NewWebhook) -> WebhookWithSecret:
    """Make a webhook.

    It posts each later event that its member sees, in order and at least once, signed as Standard Webhooks
    says. The secret is shown only in this answer. A table has at most 20.
    """
    create = managing.create(call.services.settings.webhook_hosts, body)
    webhook_id = (await execute(call, create, {"body": body}, managing.Changed)).webhook_id
    call.set_location(f"{TABLE.format(table_id=call.table_id)}/webhooks/{webhook_id}")
    return await call.read(partial(managing.get_new, webhook_id=webhook_id, with_secret=not call.is_replay))


@OPERATIONS.add("GET", GM)
async def list_webhooks(call: Call, query: WebhookQuery) -> WebhookList:
    """List the webhooks.

    Each shows how far it has delivered and its last error, and never its secret.
    """
    enabled = bool(call.services.settings.webhook_hosts)
    return await call.read(partial(managing.page, query=query, words=words_asked_for(call), enabled=enabled))


@OPERATIONS.add("GET /{webhook_id}", GM)
async def get_webhook(call: Call, webhook_id: str) -> Webhook:
    """Read a webhook.

    Use it to find out why deliveries have stopped. The secret is never shown again.
    """
    return await call.read(partial(managing.get, webhook_id=webhook_id, words=words_asked_for(call)))


@OPERATIONS.add(
    "POST /{webhook_id}/resume",
    _CHANGE,
    status=201,
    errors=[Error.webhook_host_not_allowed, Error.webhook_member_removed],
)
async def resume_webhook(call: Call, webhook_id: str) -> Webhook:
    """Resume a webhook.

    A disabled one goes on from where it stopped, and a failing one tries again at once.
    """
    resume = managing.resume(call.services.settings.webhook_hosts, webhook_id)
    await execute(call, resume, {"webhook_id": webhook_id}, managing.Changed)
    return await get_webhook(call, webhook_id)


@OPERATIONS.add("DELETE /{webhook_id}", _CHANGE, status=204)
async def delete_webhook(call: Call, webhook_id: str) -> None:
    """Delete a webhook.

    Events that it has not delivered yet are never posted. They stay in the log.
    """
    await execute(call, managing.remove(webhook_id), {"webhook_id": webhook_id}, managing.Changed)

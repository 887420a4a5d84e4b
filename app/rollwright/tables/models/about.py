"""The answers in which a server describes itself."""

from typing import Annotated

from pydantic import Field

from rollwright.shapes import Shape


class GameInfo(Shape):
    """A game that this server referees."""

    name: str
    """Its id, such as `d10`, which starts its paths, its kinds of resource and its types of event."""
    title: str
    """Its name in English."""
    rules_version: int
    """It rises when the same request and dice would score differently."""


class RateLimitPolicy(Shape):
    """One rate limit. Each process of the server counts by itself."""

    name: str
    """As the `RateLimit` header names it: `requests` counts for one caller, `address` for all the tokens at
    an address, `channel` a chat channel's messages, `tables` new tables, and `codes` tries of a code."""
    window_seconds: int
    """How long a count lasts."""
    quota: int
    """The requests allowed in that time."""
    quota_with_key: int
    """The same for a caller with an API key."""


class ServiceLimits(Shape):
    """The limits of the whole service. Those of single fields are in the schema."""

    body_bytes: int
    """The largest body."""
    import_bytes: int
    """The largest export that can be imported."""
    metadata_bytes: int
    """The largest `metadata`."""
    command_length: int
    """The most characters in a typed roll."""
    dice_per_request: int
    """The most dice that a request rolls, extra dice aside."""
    idempotency_seconds: int
    """How long a table remembers an `Idempotency-Key`."""
    resources_per_table: dict[str, int]
    """The most resources of each kind, such as `member` or `d10.character`."""
    webhooks_per_table: int
    """The most webhooks; 0 if the operator allows none."""
    feeds_per_table: int
    """The most feeds open at once."""
    feeds_per_member: int
    """The most feeds that one member or API key has open at once."""
    sync_resources: int
    """The most resources in one answer of `sync`."""
    sync_bytes: int
    """An answer of `sync` stops after the resource that takes it past this size."""
    sync_events_behind: int
    """A caller of `sync` who is more events behind than this gets a whole answer."""
    sync_wait_seconds: int
    """The longest `wait` of `sync`."""
    tokens_per_member: int
    """The most tokens, and so devices, of one member."""
    pairing_codes_per_member: int
    """How many of a member's latest pairing codes work."""
    pairing_code_seconds: int
    """How long a pairing code works."""
    table_bytes: Annotated[int, Field(json_schema_extra={"format": "int64"})] | None
    """How much a table may store; null if there is no quota."""
    table_idle_days: int | None
    """A table that is unused for so long is deleted; null if tables are kept."""
    rate_limits: list[RateLimitPolicy]
    """Empty if the operator has turned them off."""


class ServiceInfo(Shape):
    """What a server offers, and what it asks of a caller."""

    version: str
    """The release of Rollwright."""
    games: list[GameInfo]
    """The games."""
    locales: list[str]
    """The languages that `locale` can name."""
    needs_key: bool
    """Whether it takes an API key to make a table, and a key or a member's token to roll without one."""
    key_id: str | None
    """If this call sent a valid API key: that key's name in the server's log and metrics."""
    limits: ServiceLimits
    """The limits."""


class Labels(Shape):
    """What to call the API's values on a screen."""

    locale: str
    """The language that was chosen."""
    labels: dict[str, str]
    """By a key such as `role.gm` or `d10.condition.light`: the game, if any, then the field and the value.

    Where fields share a name, their subject comes before it, as in `d10.weapon.kind.bow`. Traits are under
    `d10.trait`, and kinds of resource under `kind`.
    """

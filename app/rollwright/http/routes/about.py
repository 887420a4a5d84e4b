"""Routes in which the server describes itself. They need no credential."""

from functools import cache
from importlib.metadata import version

from rollwright.dice.sources import MAX_DICE
from rollwright.engine.game import games
from rollwright.http.access import ANYONE
from rollwright.http.bodies import MAX_BODY_BYTES
from rollwright.http.calls import Call
from rollwright.http.operations import Endpoints
from rollwright.http.rate_limits import limits_of
from rollwright.http.texts import words_of
from rollwright.http.uploads import MAX_UPLOAD_BYTES
from rollwright.metadata import MAX_METADATA_BYTES
from rollwright.notation.errors import MAX_COMMAND_LENGTH
from rollwright.refusal import Error
from rollwright.settings import Settings
from rollwright.tables import pairing, sync
from rollwright.tables.event_types import ALL_KINDS
from rollwright.tables.feed import MAX_FEEDS_PER_MEMBER, MAX_FEEDS_PER_TABLE
from rollwright.tables.models.about import GameInfo, Labels, RateLimitPolicy, ServiceInfo, ServiceLimits
from rollwright.tables.models.sync import MAX_WAIT_SECONDS
from rollwright.tables.replays import KEEP_REPLAYS
from rollwright.text.labels import LABELS, label
from rollwright.text.words import LOCALES, Words
from rollwright.webhooks.models import MAX_WEBHOOKS

OPERATIONS = Endpoints("/v1", "Service")

_VERSION = version("rollwright")


@OPERATIONS.add("GET", ANYONE, errors=[Error.rate_limited])
async def get_service(call: Call) -> ServiceInfo:
    """Describe this server.

    Call it first, to learn the release, the games, the languages and the limits, and whether to ask the
    operator for an API key.
    """
    settings = call.services.settings
    return ServiceInfo(
        version=_VERSION,
        games=[
            GameInfo(name=each.name, title=each.title, rules_version=each.rules_version) for each in games()
        ],
        locales=list(LOCALES),
        needs_key=bool(settings.api_keys),
        key_id=call.key_id,
        limits=_limits(settings),
    )


def _limits(settings: Settings) -> ServiceLimits:
    return ServiceLimits(
        body_bytes=MAX_BODY_BYTES,
        import_bytes=MAX_UPLOAD_BYTES,
        metadata_bytes=MAX_METADATA_BYTES,
        command_length=MAX_COMMAND_LENGTH,
        dice_per_request=MAX_DICE,
        idempotency_seconds=int(KEEP_REPLAYS.total_seconds()),
        resources_per_table={
            name: kind.most_at_a_table for name, kind in ALL_KINDS.items() if name != "table"
        },
        webhooks_per_table=MAX_WEBHOOKS if settings.webhook_hosts else 0,
        feeds_per_table=MAX_FEEDS_PER_TABLE,
        feeds_per_member=MAX_FEEDS_PER_MEMBER,
        sync_resources=sync.MOST_RESOURCES,
        sync_bytes=sync.MOST_RESOURCE_BYTES,
        sync_events_behind=sync.MOST_EVENTS_BEHIND,
        sync_wait_seconds=MAX_WAIT_SECONDS,
        tokens_per_member=pairing.MOST_TOKENS,
        pairing_codes_per_member=pairing.MOST_CODES,
        pairing_code_seconds=int(pairing.CODE_LIFE.total_seconds()),
        table_bytes=settings.table_quota,
        table_idle_days=settings.expire_idle_days,
        rate_limits=[
            RateLimitPolicy(name=name, window_seconds=one.seconds, quota=one.quota, quota_with_key=key.quota)
            for name, (one, key) in limits_of(settings).items()
        ],
    )


@OPERATIONS.add("GET /words", ANYONE, errors=[Error.rate_limited])
async def get_words(call: Call) -> Labels:
    """Get a label for each status, condition, kind, role and trait.

    The labels change only with the release, so read them once. Show a value that has none as it is. Events,
    warnings and problems have no labels, since `?locale=` gives each of them a whole `text`.
    """
    return labels_in(words_of(call))


@cache
def labels_in(words: Words) -> Labels:
    kinds = {name: kind.noun.template for name, kind in ALL_KINDS.items()}
    of_games = {f"{game.name}.{name}": each for game in games() for name, each in game.labels.items()}
    labels = {
        f"{name}.{value}": label(words, message)
        for name, messages in {**LABELS, "kind": kinds, **of_games}.items()
        for value, message in messages.items()
    }
    return Labels(locale=words.locale, labels=labels)

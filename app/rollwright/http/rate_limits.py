"""Rate limits for each API key, token or address, counted in each process."""

import ipaddress
import math
import time
from contextlib import suppress
from functools import partial

from limits import RateLimitItem, parse

from rollwright.http.calls import Call
from rollwright.messages import Message, msg
from rollwright.refusal import Error, Refusal
from rollwright.settings import Settings
from rollwright.tables.access import hash_of

# One key may serve hundreds of groups.
KEY_MULTIPLE = 50
# These read much of a log, so each counts as this many requests.
LOG_READING_COST = 40
_READING_THE_LOG = ("/export", "/statistics", "/transcript")
_MAKING_A_TABLE = ("/v1/tables", "/v1/tables/import")
_REMEMBERED_TOKENS = 50_000
_SWEEP_SECONDS = 60

_REQUESTS = msg("requests")
_MESSAGES = msg("one channel's messages")
_REQUESTS_OF_AN_ADDRESS = msg("all of an address's requests")
_NEW_TABLES = msg("new tables")
_CODES = msg("invitation codes")
_UNITS = {
    unit.template: unit
    for unit in (msg("second"), msg("minute"), msg("hour"), msg("day"), msg("month"), msg("year"))
}


class RateLimits:
    def __init__(self, settings: Settings) -> None:
        # For each limit and caller: when its window ends, and the count so far. The counters of `limits`
        # would scan all of these every 10 ms.
        self._windows: dict[tuple[str, str], tuple[float, int]] = {}
        self._sweep_at = 0.0
        self._requests = _for_one_and_for_a_key(settings.rate_limit)
        self._new_tables = _for_one_and_for_a_key(settings.rate_limit_tables)
        self._codes = _for_one_and_for_a_key(settings.rate_limit_invitations)
        self._proven: dict[bytes, None] = {}

    def admit(self, call: Call) -> None:
        """A token counts by itself only once it has worked, or made-up tokens would each get an allowance."""
        token_hash, address = hash_of(call.token), _network_of(call.address)
        is_key = token_hash in call.services.key_hashes
        caller = token_hash.hex() if is_key or token_hash in self._proven else address
        if is_key and call.method == "POST" and call.path == "/v1/chat":
            call.admit_channel = partial(self._admit_chat, caller)
        elif self._requests:
            cost = LOG_READING_COST if call.path.endswith(_READING_THE_LOG) else 1
            self._hit(self._requests[is_key], _REQUESTS, caller, cost)
            if not is_key:  # or a caller could gain allowances without end by making tokens
                self._hit(self._requests[True], _REQUESTS_OF_AN_ADDRESS, address, cost)
        if self._new_tables and call.method == "POST" and call.path in _MAKING_A_TABLE:
            self._hit(self._new_tables[is_key], _NEW_TABLES, caller if is_key else address)
        if self._codes and call.path == "/v1/invitations/accept":
            self._hit(self._codes[is_key], _CODES, caller if is_key else address)

    def _admit_chat(self, key: str, channel: str) -> None:
        """What a channel is refused does not count for its key, so a noisy one leaves the rest alone."""
        if self._requests:
            self._hit(self._requests[False], _MESSAGES, key + channel)
            self._hit(self._requests[True], _REQUESTS, key)

    def note_success(self, call: Call) -> None:
        if call.relied_on_token:
            if len(self._proven) >= _REMEMBERED_TOKENS:
                self._proven.clear()
            self._proven[hash_of(call.token)] = None

    def _hit(self, limit: RateLimitItem, what: Message, caller: str, cost: int = 1) -> None:
        now = time.monotonic()
        if now > self._sweep_at:
            self._sweep_at = now + _SWEEP_SECONDS
            self._windows = {key: window for key, window in self._windows.items() if window[0] > now}
        ends_at, count = self._windows.get((what.template, caller), (now, 0))
        if ends_at <= now:
            ends_at, count = now + limit.get_expiry(), 0
        count += min(cost, limit.amount)
        self._windows[what.template, caller] = ends_at, count
        if count > limit.amount:
            wait = math.ceil(ends_at - now)
            detail = msg(
                "The limit on {what} is {most} per {length} {unit}: wait {wait} s.",
                what=what,
                most=limit.amount,
                length=limit.multiples,
                unit=_UNITS[limit.GRANULARITY.name],
                wait=wait,
            )
            raise Refusal(Error.rate_limited, detail, retry_after=wait)


def _for_one_and_for_a_key(setting: str) -> tuple[RateLimitItem, RateLimitItem] | None:
    if setting == "off":
        return None
    limit = parse(setting)
    return limit, type(limit)(limit.amount * KEY_MULTIPLE, limit.multiples)


def _network_of(address: str) -> str:
    """One IPv6 customer has a whole /64."""
    if ":" in address:
        with suppress(ValueError):
            parsed = ipaddress.IPv6Address(address)
            return str(parsed.ipv4_mapped or int(parsed) >> 64)
    return address

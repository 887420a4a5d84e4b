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

# One key may serve hundreds of groups.
KEY_MULTIPLE = 50
# These read much of a log, so each counts as this many requests.
LOG_READING_COST = 40
_READING_THE_LOG = ("/export", "/statistics", "/transcript")
_MAKING_A_TABLE = ("/v1/tables", "/v1/tables/import")
_REMEMBERED_TOKENS = 50_000
_SWEEP_SECONDS = 60

_UNITS = {
    unit.template: unit
    for unit in (msg("second"), msg("minute"), msg("hour"), msg("day"), msg("month"), msg("year"))
}


class Limit:
    """A quota of requests in a window of time."""

    def __init__(self, name: str, what: Message, rate: RateLimitItem, multiple: int = 1) -> None:
        self.name, self._what, self._rate = name, what, rate
        self.quota, self.seconds = rate.amount * multiple, rate.get_expiry()
        self._policy = b"ratelimit-policy", f'"{name}";q={self.quota};w={self.seconds}'.encode()
        self._state = f'"{name}";r=%d;t=%d'.encode()

    def headers(self, remaining: int, wait: int) -> list[tuple[bytes, bytes]]:
        """As the IETF's draft "RateLimit header fields for HTTP" writes them."""
        return [self._policy, (b"ratelimit", self._state % (max(remaining, 0), wait))]

    def refusal(self, wait: int) -> Refusal:
        detail = msg(
            "The limit on {what} is {most} per {length} {unit}: wait {wait} s.",
            what=self._what,
            most=self.quota,
            length=self._rate.multiples,
            unit=_UNITS[self._rate.GRANULARITY.name],
            wait=wait,
        )
        return Refusal(Error.rate_limited, detail, retry_after=wait)


def limits_of(settings: Settings) -> dict[str, tuple[Limit, Limit]]:
    """By name, the limits that are on: each as it is without an API key, and with one."""
    table = {
        "requests": (settings.rate_limit, msg("requests"), 1, KEY_MULTIPLE),
        "address": (settings.rate_limit, msg("all of an address's requests"), KEY_MULTIPLE, KEY_MULTIPLE),
        "channel": (settings.rate_limit, msg("one channel's messages"), 1, 1),
        "tables": (settings.rate_limit_tables, msg("new tables"), 1, KEY_MULTIPLE),
        "codes": (settings.rate_limit_invitations, msg("invitation codes"), 1, KEY_MULTIPLE),
    }
    return {
        name: (Limit(name, what, parse(rate), for_one), Limit(name, what, parse(rate), for_a_key))
        for name, (rate, what, for_one, for_a_key) in table.items()
        if "off" not in (rate, settings.rate_limit)
    }


class RateLimits:
    def __init__(self, settings: Settings) -> None:
        self._limits = limits_of(settings)
        # For each limit and caller: when its window ends, and the count so far. The counters of `limits`
        # would scan all of these every 10 ms.
        self._windows: dict[tuple[str, str], tuple[float, int]] = {}
        self._sweep_at = 0.0
        self._proven: dict[bytes, None] = {}

    def admit(self, call: Call) -> None:
        """A token counts by itself only once it has worked, or made-up tokens would each get an allowance."""
        token_hash, address, is_key = call.token_hash, _network_of(call.address), bool(call.key_hash)
        caller = token_hash.hex() if is_key or token_hash in self._proven else address
        if is_key and call.method == "POST" and call.path == "/v1/chat":
            call.admit_channel = partial(self._admit_chat, call, caller)
        else:
            cost = LOG_READING_COST if call.path.endswith(_READING_THE_LOG) else 1
            self._hit(call, "requests", is_key, caller, cost)
            if not is_key:  # or a caller could gain allowances without end by making tokens
                self._hit(call, "address", is_key, address, cost)
        if call.method == "POST" and call.path in _MAKING_A_TABLE:
            self._hit(call, "tables", is_key, caller if is_key else address)
        if call.path == "/v1/invitations/accept":
            self._hit(call, "codes", is_key, caller if is_key else address)

    def _admit_chat(self, call: Call, key: str, channel: str) -> None:
        """What a channel is refused does not count for its key, so a noisy one leaves the rest alone."""
        self._hit(call, "channel", True, key + channel)
        self._hit(call, "requests", True, key)

    def note_success(self, call: Call) -> None:
        if call.relied_on_token:
            if len(self._proven) >= _REMEMBERED_TOKENS:
                self._proven.clear()
            self._proven[call.token_hash] = None

    def _hit(self, call: Call, name: str, is_key: bool, caller: str, cost: int = 1) -> None:
        """Count the call. Its answer will tell of the limit that has the least left."""
        if name not in self._limits:
            return
        limit, now = self._limits[name][is_key], time.monotonic()
        if now > self._sweep_at:
            self._sweep_at = now + _SWEEP_SECONDS
            self._windows = {key: window for key, window in self._windows.items() if window[0] > now}
        ends_at, count = self._windows.get((name, caller), (now, 0))
        if ends_at <= now:
            ends_at, count = now + limit.seconds, 0
        count += min(cost, limit.quota)
        self._windows[name, caller] = ends_at, count
        if (remaining := limit.quota - count) < call.requests_left:
            wait = min(math.ceil(ends_at - now), limit.seconds)  # the sum of floats may be a little over
            call.requests_left, call.rate_headers = remaining, limit.headers(remaining, wait)
            if remaining < 0:
                raise limit.refusal(wait)


def _network_of(address: str) -> str:
    """One IPv6 customer has a whole /64."""
    if ":" in address:
        with suppress(ValueError):
            parsed = ipaddress.IPv6Address(address)
            return str(parsed.ipv4_mapped or int(parsed) >> 64)
    return address

"""Rate limits, metrics and logs."""

import json
import os
import re
import signal
import subprocess
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from rollwright.http.rate_limits import KEY_MULTIPLE
from tests.support.apps import app_client
from tests.support.group import CHECKS, Caller, Group, refused
from tests.support.servers import Server, wait_for

LADDER = "/v1/aspects/ladder"


def statuses(count, call):
    return [call(number).status_code for number in range(count)]


def test_each_token_has_its_own_allowance_and_made_up_ones_share_the_addresss(new_database):
    with app_client(new_database("sqlite"), rate_limit="6/hour") as client:
        group = Group(client)
        ann, gm = group.ann, group.gm
        ticket = ann.post("/stream-tickets")["ticket"]  # so far the address has made 3 requests
        made_up = statuses(5, lambda number: Caller(client, group.id, f"rw_{number}").send("GET"))
        assert made_up == [401] * 3 + [429] * 2
        assert statuses(7, lambda _: ann.send("GET")) == [200] * 6 + [429]
        assert gm.send("GET").status_code == 200

        limited = ann.send("GET", "", None, {"Origin": "https://vtt.example"})
        assert refused(limited, 429, "rate_limited")["retry_after"] == int(limited.headers["retry-after"]) > 0
        assert limited.headers["access-control-allow-origin"] == "*"
        assert "retry: " in client.get(f"{gm.base}/events/stream?ticket={ticket}").text
        assert [client.get(probe).status_code for probe in ("/healthz", "/readyz", "/metrics")] == [200] * 3


def test_reading_much_of_a_log_counts_as_many_requests(new_database):
    with app_client(new_database("sqlite"), rate_limit="100/hour") as client:
        gm = Group(client).gm
        gm.get()
        assert [gm.send("GET", path).status_code for path in ("/export", "/statistics", "/export")] == [
            200,
            200,
            429,
        ]


def test_new_tokens_do_not_lift_an_address_past_a_keys_allowance(new_database, monkeypatch):
    monkeypatch.setattr("rollwright.http.rate_limits.KEY_MULTIPLE", 2)
    with app_client(new_database("sqlite"), rate_limit="10/hour") as client:
        group = Group(client)
        members = [group.ann, group.bob, group.spectator]  # 4 requests so far
        assert statuses(24, lambda number: members[number % 3].send("GET")) == [200] * 16 + [429] * 8


def test_an_answer_tells_of_the_limit_that_has_the_least_left(new_database):
    def told(answer):
        state, _, seconds = answer.headers["ratelimit"].partition(";t=")
        return answer.status_code, answer.headers["ratelimit-policy"], state, int(seconds)

    with app_client(new_database("sqlite"), rate_limit="4/hour", rate_limit_tables="1/day") as client:
        first = client.get(LADDER, headers={"Origin": "https://vtt.example"})
        assert told(first) == (200, '"requests";q=4;w=3600', '"requests";r=3', 3600)
        assert {"RateLimit", "RateLimit-Policy"} <= set(
            first.headers["access-control-expose-headers"].split(", ")
        )
        made = client.post("/v1/tables", json={"name": "T"})
        assert told(made) == (201, '"tables";q=1;w=86400', '"tables";r=0', 86400)
        again = client.post("/v1/tables", json={"name": "T"})
        assert told(again) == (429, '"tables";q=1;w=86400', '"tables";r=0', int(again.headers["retry-after"]))
        assert told(client.get("/v1/nothing"))[:3] == (404, '"requests";q=4;w=3600', '"requests";r=0')
        assert told(client.get(LADDER))[:3] == (429, '"requests";q=4;w=3600', '"requests";r=0')
        assert "ratelimit" not in client.get("/healthz").headers


def test_a_key_is_told_its_own_quota_and_in_chat_its_channels(new_database):
    with app_client(new_database("sqlite"), rate_limit="4/hour", api_keys="key") as client:
        client.headers["Authorization"] = "Bearer key"
        assert client.get(LADDER).headers["ratelimit"] == '"requests";r=199;t=3600'
        message = {"channel": "qq:1", "user": {"id": "qq:2", "name": "Ann"}, "text": "hello"}
        answer = client.post("/v1/chat", json=message)
        assert (answer.status_code, answer.headers["ratelimit"]) == (200, '"channel";r=3;t=3600')


def test_an_allowance_comes_back(new_database):
    with app_client(new_database("sqlite"), rate_limit="1/second") as client:
        assert wait_for(lambda: client.get(LADDER).status_code == 429)
        assert wait_for(lambda: client.get(LADDER).status_code == 200)


def test_making_tables_is_limited_more_tightly_and_a_key_gets_more(new_database):
    for keys, allowed in (([], 1), (["key"], KEY_MULTIPLE)):
        with app_client(
            new_database("sqlite"), rate_limit="99/hour", rate_limit_tables="1/hour", api_keys=keys
        ) as client:
            client.headers["Authorization"] = "Bearer key"
            made = [client.post("/v1/tables", json={"name": "T"}).status_code for _ in range(allowed + 1)]
            assert made == [201] * allowed + [429]
            assert client.get(LADDER).status_code == 200


def test_forwarded_addresses_count_only_from_named_proxies(new_database):
    def from_behind(proxy, address):
        with httpx.Client(transport=httpx.HTTPTransport(local_address=proxy)) as http:
            return http.get(server.url + LADDER, headers={"X-Forwarded-For": address}).status_code

    with Server(new_database("sqlite"), rate_limit="1/hour", trusted_proxies="127.0.0.2") as server:
        assert [from_behind("127.0.0.1", address) for address in ("192.0.2.1", "192.0.2.2")] == [200, 429]
        forwarded = ("192.0.2.1", "192.0.2.2", "192.0.2.9, 192.0.2.1", "2001:db8::1", "2001:db8::2")
        assert [from_behind("127.0.0.2", address) for address in forwarded] == [200, 200, 429, 200, 429]


@pytest.mark.slow
def test_metrics_add_up_across_workers_and_outlive_them(new_database):
    rolls = 'rollwright_request_duration_seconds_count{operation="roll_check",status="200"}'
    with Server(new_database("sqlite"), "--workers", "2") as server, ThreadPoolExecutor(16) as threads:
        list(threads.map(lambda _: server.http.post("/v1/d10/checks", json={"pool": 300}), range(100)))
        with Group(server.http).gm.stream():
            assert {(server.metric(rolls), server.metric("rollwright_open_feeds")) for _ in range(10)} == {
                (100, 1)
            }
            workers = subprocess.check_output(
                ["pgrep", "-P", str(server.process.pid), "-f", "spawn_main"]
            ).split()
            assert len(workers) == 2
            for pid in workers:
                os.kill(int(pid), signal.SIGKILL)
            server.http.timeout = 120
            assert wait_for(lambda: server.metric("rollwright_open_feeds") == 0)
        assert server.metric(rolls) == 100


def test_the_log_has_a_line_of_json_for_each_request_and_no_secret(sqlite_server):
    gm = Group(sqlite_server.http).gm
    roll = gm.send("POST", CHECKS, {"pool": 1, "label": "LABEL"}, {"X-Request-Id": "trace-1"})
    odd = sqlite_server.http.get("/v1/tables/%22%0Aforged?ticket=TICKET", headers={"X-Request-Id": '"forged'})
    wait_for(lambda: odd.headers["x-request-id"] in sqlite_server.log)
    entries = {
        entry.get("request_id"): entry for entry in map(json.loads, sqlite_server.log.splitlines()[3:])
    }
    assert roll.headers["x-request-id"] == "trace-1"
    assert roll.headers["cache-control"] == "no-store"
    expected = {
        "operation": "roll_table_check",
        "status": 201,
        "table_id": gm.table_id,
        "address": "127.0.0.1",
    }
    assert entries["trace-1"].items() >= expected.items()
    assert entries[odd.headers["x-request-id"]]["status"] == 401
    for text in (gm.token, roll.json()["proof"]["secret"], "LABEL", "TICKET", "forged"):
        assert text not in sqlite_server.log


def logged(server, path="/v1", **headers):
    request_id = server.http.get(path, headers=headers).headers["x-request-id"]
    wait_for(lambda: request_id in server.log)
    return json.loads(next(line for line in server.log.splitlines() if request_id in line))


def test_the_log_and_the_metrics_name_the_key_that_called(new_database):
    with Server(new_database("sqlite"), api_keys="first-key,second-key") as server:
        first, second, made_up = (
            server.http.get("/v1", headers={"Authorization": f"Bearer {key}"}).json()["key_id"]
            for key in ("first-key", "second-key", "made-up")
        )
        assert (first, made_up) == ("c071238e", None), "an operator's dashboards depend on it"
        assert logged(server, "/v1/nothing", Authorization="Bearer second-key")["key"] == second != first
        assert "key" not in logged(server, Authorization="Bearer made-up")
        metrics = server.http.get("/metrics").text
        assert sorted(re.findall(r'key_requests_total{key="(\w+)",status="(\d+)"} 1.0', metrics)) == sorted(
            [(first, "200"), (second, "200"), (second, "404")]
        )
        assert "-key" not in server.log + metrics


TRACE = "4bf92f3577b34da6a3ce929d0e0e4736"
PARENT = f"{TRACE}-00f067aa0ba902b7-01"


@pytest.mark.parametrize(
    ("sent", "expected"),
    [
        (f"00-{PARENT}", f"00-{PARENT}"),
        (f'01-{PARENT}-"more"', f"01-{PARENT}"),
        *(
            (each, None)
            for each in (f"00-{PARENT}-more", f"01-{PARENT}x", f"ff-{PARENT}", f"00-{PARENT.upper()}")
        ),
        *(
            (each, None)
            for each in (f"00-{'0' * 32}-00f067aa0ba902b7-01", f"00-{TRACE}-{'0' * 16}-01", '"', "")
        ),
    ],
)
def test_the_log_has_the_callers_traceparent_if_it_is_valid(sqlite_server, sent, expected):
    assert logged(sqlite_server, traceparent=sent).get("traceparent") == expected


def test_an_uptime_monitor_may_ask_with_head(sqlite_server):
    answer = sqlite_server.http.head("/readyz")
    assert (answer.status_code, answer.content) == (200, b"")

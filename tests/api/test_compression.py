"""Compressed answers, and the validators of static files. A real server shows the bytes as they are sent."""

import gzip
import re

import pytest

from tests.support.apps import app_client
from tests.support.group import ACTIONS, Group
from tests.tour import API_KEY, Tour

LARGE = "/v1/d10/traits"
STATIC = [
    *("/", "/console/main.js", "/sdk/client.js"),
    *("/openapi.json", "/docs/docs.js", "/docs/vendor/rapidoc-min.js"),
]


def fetch(server, path, accepted="gzip", method="GET", **headers):
    """The response, and its body before any decoding."""
    request = server.http.build_request(method, path, headers=headers)
    del request.headers["accept-encoding"]
    if accepted is not None:
        request.headers["accept-encoding"] = accepted
    response = server.http._transport.handle_request(request)
    return response, b"".join(response.stream)


@pytest.mark.parametrize("path", [LARGE, "/metrics", "/bcdice/v2/game_system/DiceBot", *STATIC])
def test_a_large_answer_is_compressed_for_a_caller_that_asks(sqlite_server, path):
    (plain, whole), (packed, body) = fetch(sqlite_server, path, None), fetch(sqlite_server, path)
    assert "content-encoding" not in plain.headers
    assert packed.headers["content-encoding"] == "gzip"
    assert int(packed.headers["content-length"]) == len(body) < len(whole) * 0.75
    assert gzip.decompress(body) == whole or path == "/metrics"  # which counts the first call
    assert plain.headers["vary"] == packed.headers["vary"] == "Accept-Encoding"


@pytest.mark.parametrize("path", [LARGE, "/"])
@pytest.mark.parametrize(
    ("accepted", "is_compressed"),
    [
        *((each, True) for each in ("br, GZip", "x-gzip", "*", "gzip ; q=0.001", "identity;q=0.5, gzip")),
        *((each, False) for each in ("", "br", "nogzip", "gzip;q=0", "gzip;Q=0.000, *", "*;q=0", "gzip;q=x")),
        ("identity, gzip;q=0.5", False),
    ],
)
def test_the_callers_weights_are_honoured(sqlite_server, path, accepted, is_compressed):
    response, body = fetch(sqlite_server, path, accepted)
    assert response.status_code == 200
    assert ("content-encoding" in response.headers) == body.startswith(b"\x1f\x8b") == is_compressed


@pytest.mark.parametrize("path", [LARGE, "/"])
def test_head_has_the_headers_of_get(sqlite_server, path):
    (got, _), (head, body) = fetch(sqlite_server, path), fetch(sqlite_server, path, method="HEAD")
    assert body == b""
    assert all(
        head.headers[name] == got.headers[name] for name in ("content-length", "content-encoding", "vary")
    )


def test_small_answers_and_streams_are_left_alone(sqlite_server):
    gm = Group(sqlite_server.http).gm
    gm.post("/notes", {"text": "word " * 1000})
    small, export = gm.send("GET", "/members/me"), gm.send("GET", "/export")
    assert len(export.content) > 5000
    assert {"content-encoding", "vary"}.isdisjoint([*small.headers, *export.headers])
    assert gm.send("GET", "/events").headers["content-encoding"] == "gzip"


def test_a_compressed_resource_keeps_its_version_as_its_etag(api):
    gm = Group(api).gm
    made = gm.send("POST", ACTIONS, {"name": "Dig", "pool": 1, "dc": 9, "metadata": {"a": "b" * 999}})
    assert (made.headers["content-encoding"], made.headers["etag"]) == ("gzip", '"1"')
    assert made.headers["cache-control"] == "no-store"


def test_it_varies_by_origin_too_where_origins_are_listed(new_database):
    with app_client(new_database("sqlite"), cors_origins="https://vtt.example") as client:
        for path in (LARGE, "/"):
            answer = client.get(path, headers={"Origin": "https://vtt.example"})
            assert answer.headers["vary"] == "Accept-Encoding, Origin"


def is_json(answer):
    return answer.headers.get("content-type") == "application/json"


def test_no_answer_with_a_credential_is_compressed(new_database, monkeypatch):
    monkeypatch.setattr("rollwright.http.routing.SMALLEST_COMPRESSED", 1)
    credential = re.compile(r'\brw[a-z]*_[\w-]{20}|whsec_|"(code|ticket)":"(?![a-z_]+")')
    answers = []
    with app_client(new_database("sqlite"), api_keys=API_KEY, public_url="https://dice.example") as client:
        client.event_hooks["response"].append(answers.append)
        client.headers["Authorization"] = f"Bearer {API_KEY}"
        made = client.post("/v1/tables", json={"name": "T"}).json()
        at_table = f"/v1/tables/{made['table']['id']}"
        invitation = client.post(f"{at_table}/invitations", json={}).json()
        client.post("/v1/invitations/accept", json={"code": invitation["code"], "name": "Ann"})
        client.post(
            "/v1/chat", json={"channel": "qq:1", "user": {"id": "qq:2", "name": "Bo"}, "text": ".link"}
        )
        del client.headers["Authorization"]
        Tour(client).run()
    with_one = [answer for answer in answers if is_json(answer) and credential.search(answer.text)]
    assert len({answer.url.path.rpartition("/")[2] for answer in with_one}) >= 7
    assert [answer.url.path for answer in with_one if "content-encoding" in answer.headers] == []
    assert sum("content-encoding" in answer.headers for answer in answers) > 100


@pytest.mark.parametrize("path", [*STATIC, "/docs", "/foundry/module.json", "/foundry/module.zip"])
def test_a_static_file_is_sent_only_once(sqlite_server, path):
    first, _ = fetch(sqlite_server, path)
    assert first.headers["cache-control"] == "no-cache"
    for accepted in ("gzip", None):
        again, body = fetch(sqlite_server, path, accepted, **{"If-None-Match": first.headers["etag"]})
        assert (again.status_code, body) == (304, b"")
        assert all(
            again.headers.get(name) == first.headers.get(name) for name in ("etag", "vary", "cache-control")
        )
    assert fetch(sqlite_server, path, **{"If-None-Match": 'W/"other"'})[0].status_code == 200

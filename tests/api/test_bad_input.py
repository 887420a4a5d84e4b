import gzip

import pytest

from rollwright.settings import Settings
from tests.support.apps import app_client
from tests.support.group import ACTIONS, CHECKS, refused

ROUTE = "/v1/d10/checks"
JSON = {"Content-Type": "application/json"}


@pytest.mark.parametrize(
    ("body", "pointer", "remedy"),
    [
        (b"", "/pool", "required"),
        (b'{"pool": null}', "/pool", "required"),
        (b'{"pool": 7.5}', "/pool", "whole number"),
        (b'{"pool": "7"}', "/pool", "without quotes"),
        (b'{"pool": true}', "/pool", "whole number"),
        (b'{"pool": 1e999}', "/pool", "whole number"),
        (b'{"pool": 1e300}', "/pool", "at most 2000"),
        (b'{"pool": 1, "dc": 0}', "/dc", "at least 1"),
        (b'{"pool": 1, "open": 1}', "/open", "true or false"),
        (b'{"pool": 1, "faces": [true]}', "/faces/0", "whole number"),
        (b'{"pool": 1, "faces": "8"}', "/faces", "array"),
        (b'{"pool": 1, "seed": 42}', "/seed", "text"),
        (b'{"pool": 1, "bonusSuccesses": 1}', "/bonusSuccesses", "did you mean `bonus_successes`"),
        (b'{"pool": 1, "a/b~": null}', "/a~1b~0", "no such field"),
        (b'{"pool": 1, "label": "a\\u0000"}', "/label", "NUL"),
        (b'{"pool": 1, "label": "\\ud800"}', "/label", "surrogate"),
        (b'{"pool": 1, "\\ud800": 1}', "", "surrogate"),
        (b'{"pool": 1, "label": "' + b"x" * 201 + b'"}', "/label", "at most 200 characters"),
        (b"[1]", "", "object"),
        (b"[]", "/pool", "required"),
    ],
)
def test_an_invalid_field_is_named_with_its_remedy(api, body, pointer, remedy):
    problem = refused(api.post(ROUTE, content=body, headers=JSON), 422, "invalid_request", pointer)
    assert remedy in problem["detail"]
    assert len(problem["errors"]) == 1


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b'{"pool": 7,}', "line 1, column"),
        (b"{'pool': 7}", "line 1, column 2"),
        (b'{"pool": NaN}', "NaN"),
        (b'{"pool": 1, "pool": 9}', '"pool" twice'),
        (b'{"pool": 1, "\\ud800": 1, "\\ud800": 2}', "twice"),
        ('{"骰池": 1, "骰池": 2}'.encode(), '"骰池" twice'),
        (b'{"pool": ' + b"9" * 5000 + b"}", "digits"),
        (b"[" * 200_000, "nested"),
        ('{"pool": 7}'.encode("utf-16"), "UTF-16"),
        ('{"pool": 7, "label": "Меч"}'.encode("cp1251"), "not UTF-8 at byte 22"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_json_names_the_cause(api, body, cause):
    assert cause in refused(api.post(ROUTE, content=body, headers=JSON), 400, "malformed_json")["detail"]


@pytest.mark.parametrize("headers", [{}, JSON, {"Content-Type": "Application/JSON; charset=UTF-8"}])
def test_a_bom_and_any_spelling_of_the_media_type_are_fine(api, headers):
    assert api.post(ROUTE, content=b'\xef\xbb\xbf{"pool": 1, "faces": [8]}\r\n', headers=headers).json()[
        "success"
    ]


def test_other_media_types_are_refused(api):
    refused(api.post(ROUTE, data={"pool": 7}), 415, "unsupported_media_type")
    zipped = api.post(
        ROUTE, content=gzip.compress(b'{"pool": 7}'), headers={**JSON, "Content-Encoding": "gzip"}
    )
    refused(zipped, 415, "unsupported_media_type")


def test_a_body_may_fill_the_limit_and_no_more(api):
    body = b'{"pool": 1}'.ljust(2**20)
    assert api.post(ROUTE, content=body).status_code == 200
    refused(api.post(ROUTE, content=body + b" "), 413, "body_too_large")
    refused(api.post(ROUTE, content=iter([body, b" "])), 413, "body_too_large")


def test_a_typo_deep_in_a_body_gets_a_suggestion(api):
    body = {"attacker": {"rank": 1, "helpers": [{"rank": 1, "rnak": 2}]}, "target": 3}
    problem = refused(api.post("/v1/aspects/contests", json=body), 422, pointer="/attacker/helpers/0/rnak")
    assert "`rank`" in problem["detail"]


def test_the_frameworks_own_errors_are_problems(api):
    refused(api.get("/v2/nothing"), 404, "not_found")
    refused(api.get("/docs/nothing.js"), 404, "not_found")
    wrong_method = api.put("/v1/tables/x")
    refused(wrong_method, 405, "method_not_allowed")
    assert wrong_method.headers["allow"] == "DELETE, GET, HEAD, PATCH"


def test_a_fault_of_ours_is_a_problem_too(api, monkeypatch):
    monkeypatch.setattr("rollwright.games.d10.rules.checks.resolve_check", None)
    monkeypatch.setattr(api, "event_hooks", {})
    response = api.post(ROUTE, json={"pool": 1}, headers={"Origin": "https://vtt.example"})
    refused(response, 500, "internal_error")
    assert response.headers["access-control-allow-origin"] == "*"


def test_cors_works_from_any_origin_on_errors_too(api):
    origin = {"Origin": "https://vtt.example"}
    asked = {
        "Access-Control-Request-Method": "PATCH",
        "Access-Control-Request-Headers": "authorization,if-match",
    }
    preflight = api.options("/v1/tables/x", headers=origin | asked)
    assert preflight.is_success
    assert preflight.headers["access-control-allow-headers"] == "authorization,if-match"
    for response in (api.get("/v1/tables/x", headers=origin), api.get("/nothing", headers=origin)):
        assert response.headers["access-control-allow-origin"] == "*"
        assert "Idempotent-Replayed" in response.headers["access-control-expose-headers"]


def test_cors_can_be_narrowed_to_origins_as_people_write_them(new_database):
    sent_for = {
        "https://vtt.example/": "https://vtt.example",
        "HTTPS://Foundry.example:443/game?x": "https://foundry.example",
        "http://[::1]:30000/": "http://[::1]:30000",
        "https://кости.example": "https://xn--h1admmf.example",
        "capacitor://localhost": "capacitor://localhost",
        "null": "null",
    }
    with app_client(new_database("sqlite"), cors_origins=", ".join(sent_for)) as client:
        asked = {"Access-Control-Request-Method": "POST"}
        for origin in sent_for.values():
            assert client.options(ROUTE, headers={"Origin": origin, **asked}).is_success, origin
            assert (
                client.post(ROUTE, headers={"Origin": origin}).headers["access-control-allow-origin"]
                == origin
            )
        refused(client.options(ROUTE, headers={"Origin": "https://other.example", **asked}), 403, "forbidden")


@pytest.mark.parametrize("origin", ["vtt.example", "localhost:30000", "https://*.example"])
def test_an_origin_that_could_never_match_is_refused(origin):
    with pytest.raises(ValueError, match="whole origins"):
        Settings(cors_origins=origin)


@pytest.mark.parametrize(
    "metadata",
    [
        b'{"a": "\\u0000"}',
        b'{"\\ud800": 1}',
        b'{"a": 1e999}',
        b'{"a": "' + b"x" * 4096 + b'"}',
        b'{"a":' + b"[" * 40 + b"]" * 40 + b"}",
        b"[]",
    ],
    ids=["NUL", "surrogate", "infinite", "large", "deep", "array"],
)
def test_metadata_that_cannot_be_stored_is_refused(client, metadata):
    response = client.post("/v1/tables", content=b'{"name": "T", "metadata": ' + metadata + b"}")
    refused(response, 422, "invalid_request", "/metadata")


def test_odd_paths_queries_and_headers_store_nothing(group):
    gm = group.gm
    with group.unchanged():
        refused(gm.send("GET", f"{ACTIONS}/%00"), 404)
        refused(group.http.get("/v1/tables/%00", headers=gm.headers), 404)
        refused(gm.send("GET", "/events/99999999999999999999"), 422, pointer="/seq")
        refused(gm.send("GET", "/events/9999"), 404)
        refused(gm.send("GET", "/members", externalId="x"), 422, pointer="/externalId")
        refused(gm.send("GET", "/events", type=["a", "b"]), 422, pointer="/type")
        refused(gm.send("POST", CHECKS, {"pool": 1}, visibility="private"), 422, pointer="/visibility")
        assert gm.get(_="cache buster", locale="ru")
        refused(gm.send("GET", "/events", limit=0), 422, pointer="/limit")
        refused(gm.send("GET", "/events", after="x"), 422, pointer="/after")
        refused(gm.send("GET", "/members", external_id="\0"), 422, pointer="/external_id")
        refused(gm.send("POST", CHECKS, {"pool": 1, "seed": "lucky"}), 422, pointer="/seed")
        refused(gm.send("POST", CHECKS, {"pool": 1, "faces": [10]}), 422, "faces_mismatch")
        refused(
            gm.send("POST", CHECKS, {"pool": 1}, {"Idempotency-Key": "k" * 256}),
            422,
            pointer="/Idempotency-Key",
        )
        refused(gm.send("PATCH", "", {"name": "New"}, {"If-Match": "one"}), 422, pointer="/If-Match")
        refused(gm.send("POST", "/events/1/undo", {"force": True}), 422, "invalid_request")


def test_text_in_any_script_is_stored_as_sent(group):
    text = " 無限恐怖 Ёж e\u0301 🎲 ');-- %s <b>\u2028\n"
    metadata = {"z": 7.0, "a": None, text: [text]}
    made = group.gm.post(
        ACTIONS, {"name": text, "pool": 1, "dc": 1, "external_id": text, "metadata": metadata}
    )
    [found] = group.gm.get(ACTIONS, external_id=text)["items"]
    assert found == made
    assert (found["name"], list(found["metadata"].items())) == (text, list(metadata.items()))


def test_too_few_faces_says_how_many_are_owed(api):
    problem = refused(api.post(ROUTE, json={"pool": 3, "faces": [10, 10, 2]}), 422, "faces_mismatch")
    assert (problem["needed"], "roll 2d10 more" in problem["detail"]) == (5, True)

"""With a locale, every problem has a `text`. tests/conftest.py tries the other tests' refusals too."""

import pytest

from rollwright.games.aspects.rules.pricing import VIOLATIONS
from rollwright.text.words import LOCALES
from tests.api.test_cases import CASES
from tests.support.apps import app_client
from tests.support.contract import operations
from tests.support.group import ACTIONS, CHARACTERS, Group, refused
from tests.support.translated import assert_translated

BROKEN_BUILD = {
    "aspects": [
        {"name": "@Sword", "rank": 2},
        {"name": "Fire", "rank": 9},
        {"name": "fire", "rank": 3, "limited_by": "@Sword"},
        {"name": "Ring", "rank": 1, "limited_by": "Ring"},
        {"name": "Luck", "rank": 1, "limited_by": "Nothing"},
    ],
    "template": [{"name": "@Sword", "rank": 3, "trump": True}],
    "budget": 5,
    "access": "ether",
    "max_rank": 8,
}


def without_texts(value):
    if isinstance(value, list):
        return list(map(without_texts, value))
    if isinstance(value, dict):
        return {
            name: without_texts(part) for name, part in value.items() if name not in ("text", "for_people")
        }
    return value


def test_every_route_offers_the_parameter_once():
    for operation in operations().values():
        names = [parameter["name"] for parameter in operation.get("parameters", ())]
        assert names.count("locale") == operation["path"].startswith("/v1/"), operation["path"]


@pytest.mark.parametrize("locale", LOCALES)
def test_a_refusal_gains_texts_and_nothing_else(api, locale):
    cases = [case for each in CASES for case in each.values if case["status"] >= 400]
    requests = [
        ("POST", case["path"], {"json": case["body"]}) for case in cases if "/commands" not in case["path"]
    ]
    assert requests
    requests += [
        ("GET", "/v1/nothing", {}),
        ("GET", "/console/nothing.js", {}),
        ("PUT", "/v1/d10/checks", {}),
        ("PUT", "/docs", {}),
        ("GET", "/v1/tables/x", {}),
        ("POST", "/v1/d10/checks", {"content": b'{"pool": 7,}'}),
        ("POST", "/v1/d10/checks", {"json": {"pool": 1, "again": 7, "@everyone\n<b>": 1}}),
        ("POST", "/v1/d10/checks", {"json": {f"{number}" * 300: 1 for number in range(30)}}),
    ]
    for method, path, sent in requests:
        plain = api.request(method, path, headers={"Accept-Language": "ru"}, **sent).json()
        with_text = api.request(method, path, params={"locale": locale}, **sent).json()
        assert_translated(with_text, locale)
        assert without_texts(with_text) == plain


def test_a_text_names_each_field_with_its_limit(api):
    body = {"attacker": {"rank": 11, "helpers": [{}]}, "target": 3}
    problem = api.post("/v1/aspects/contests?locale=zh-TW", json=body).json()
    assert problem["text"] == "`attacker.rank`：不能大於10。`attacker.helpers.0.rank`：此項必填。"
    assert [error["text"] for error in problem["errors"]] == ["不能大於10。", "此項必填。"]


def test_a_rare_fault_of_pydantic_keeps_its_english_out(api):
    problem = refused(Group(api).gm.send("GET", "/events", after="9" * 5000, locale="ru"), 422)
    assert problem["text"] == "`after`: Укажите число поменьше."


@pytest.mark.parametrize("locale", LOCALES)
def test_a_price_keeps_the_facts_of_its_violations(api, locale):
    seen = set()
    for build in (BROKEN_BUILD, {"aspects": [{"name": "Mail", "rank": 1, "armor": True}]}):
        price = api.post("/v1/aspects/prices", json=build, params={"locale": locale}).json()
        for violation in price["violations"]:
            assert_translated(violation, locale)
            assert violation["text"] in price["text"]
            seen.add(violation["code"])
    assert seen == set(VIOLATIONS)


def test_a_price_with_many_violations_still_fits_a_message(api):
    aspects = [{"name": f"{number:0200}", "rank": 7} for number in range(100)]
    text = api.post("/v1/aspects/prices?locale=ru", json={"aspects": aspects, "access": "ether"}).json()[
        "text"
    ]
    assert len(text) <= 2000
    assert text.endswith("И ещё 95 ошибок.")


def test_a_refused_build_tells_its_violations(api):
    group = Group(api, {"aspects": {"template": BROKEN_BUILD["template"]}})
    body = {"name": "Ann", "aspects": BROKEN_BUILD["aspects"][:1]}
    problem = refused(group.ann.send("POST", CHARACTERS, body, locale="ru"), 422, "invalid_build")
    kept = "У него уже есть козырь ранга 3: ниже опускать нельзя."
    assert problem["text"] == f"Набор нарушает правила. «＠Sword»: {kept}"
    assert [violation["text"] for violation in problem["violations"]] == [kept]


def test_roles_nouns_and_statuses_are_translated(api):
    group = Group(api)
    action = f"{ACTIONS}/{group.gm.post(ACTIONS, {'name': 'Novel', 'pool': 1, 'dc': 1})['id']}"
    group.gm.post(f"{action}/abandon")
    for caller, path, text in (
        (group.spectator, f"{action}/pause", "旁观者无权这样做：请找玩家或ST。"),
        (group.ann, f"{action}/pause", "该延长动作属于其他成员：请找其所有者或ST。"),
        (group.gm, f"{action}/pause", "此动作已放弃：请重新开始。"),
    ):
        assert caller.send("POST", path, locale="zh-CN").json()["text"] == text


def test_a_commands_own_locale_counts_wherever_it_is_refused(api):
    group, command = Group(api), {"text": "2d6", "locale": "ru"}
    for response in (
        api.post("/v1/commands", json=command | {"text": "x" * 501}),
        api.post(f"{group.gm.base}/commands", json=command),
        group.spectator.send("POST", "/commands", command, locale="zh-CN"),
        group.ann.send("POST", "/commands", command | {"faces": [1, 2]}),
    ):
        assert_translated(response.json(), "ru")
    assert api.post(f"{group.gm.base}/commands", json={"text": "2d6"}).json()["text"].startswith("Send a")
    fault = api.post("/v1/commands", json=command | {"text": "7a10>="}).json()
    assert fault["errors"][0]["text"] == fault["text"] == fault["detail"]


def test_the_guards_before_the_routes_speak_the_language(new_database):
    settings = {"rate_limit": "1/hour", "cors_origins": ["https://vtt.example"]}
    with app_client(new_database("sqlite"), **settings) as client:
        command = {"text": "2d6", "locale": "ru"}
        assert client.post("/v1/commands", json=command).is_success
        problem = refused(client.post("/v1/commands", json=command), 429)
        assert problem["detail"].startswith("The limit on requests is 1 per 1 hour: wait ")
        assert problem["text"] == f"Лимит на запросы — 1 за 1 ч: подождите {problem['retry_after']} с."
        preflight = {"Origin": "https://other.example", "Access-Control-Request-Method": "POST"}
        assert_translated(refused(client.options("/v1/commands?locale=ru", headers=preflight), 403), "ru")


def test_a_request_that_never_reaches_the_app_has_a_text(sqlite_server):
    response = sqlite_server.http.get(
        "/v2?locale=", headers={"Accept-Language": "ru", "X-Big": "x" * 300_000}
    )
    assert_translated(refused(response, 431), "ru")

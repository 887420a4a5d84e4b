"""`GET /v1` and `GET /v1/words`."""

import re
from importlib.metadata import version

import pytest

from rollwright.text.words import LOCALES
from tests.support.apps import app_client
from tests.support.contract import schema
from tests.support.group import Group

# A screen shows the `text` that comes with a code or an event's type. The others are not shown to people.
NEEDS_NO_LABEL = re.compile(
    r"\w+\.(code|rank)|KnownEventType|ChatAnswer\.locale|ChatReply\.to|(Handful|PlainRoll).+"
)


def test_a_server_describes_itself_to_anyone(api, new_database):
    usual = api.get("/v1").json()
    assert usual["version"] == version("rollwright")
    assert {"name": "d10", "title": "d10", "rules_version": 1} in usual["games"]
    assert {game["name"] for game in usual["games"]} == {"d10", "aspects", "plain"}
    assert usual["locales"] == ["en", "zh-Hans", "zh-Hant", "ru"]
    assert (usual["needs_key"], usual["limits"]["rate_limits"]) == (False, [])
    assert usual["limits"]["resources_per_table"]["member"] == 500

    settings = {"api_keys": "a-key", "rate_limit": "7/2 minutes", "rate_limit_tables": "off"}
    with app_client(new_database("sqlite"), **settings, table_quota="5GB", webhook_hosts=[]) as client:
        answer = client.get("/v1")
    limits = answer.json()["limits"]
    assert answer.json()["needs_key"]
    assert "a-key" not in answer.text
    assert (limits["table_bytes"], limits["webhooks_per_table"]) == (5 * 10**9, 0)
    rates = {each.pop("name"): list(each.values()) for each in limits["rate_limits"]}
    assert rates == {
        "requests": [120, 7, 350],
        "address": [120, 350, 350],
        "channel": [120, 7, 7],
        "codes": [3600, 120, 6000],
    }


def test_the_stated_limits_are_those_that_hold(api):
    limits = api.get("/v1").json()["limits"]

    def statuses(path, body_of, most):
        json = {"Content-Type": "application/json"}
        return [api.post(path, content=body_of(size), headers=json).status_code for size in (most, most + 1)]

    assert statuses("/v1/d10/checks", '{"pool": 1}'.ljust, limits["body_bytes"]) == [200, 413]
    typed = '{{"text": "{:{}}"}}'.format
    assert statuses("/v1/commands", lambda size: typed("1d6", size), limits["command_length"]) == [200, 422]

    gm, most = Group(api).gm, limits["sync_wait_seconds"]
    assert [gm.send("GET", "/sync", wait=each).status_code for each in (most, most + 1)] == [200, 422]

    def new_code():
        return {"code": gm.post("/members/me/pairing-codes")["code"]}

    def pair(body):
        return api.post("/v1/invitations/accept", json=body).status_code

    oldest, second, *_ = (new_code() for _ in range(limits["pairing_codes_per_member"] + 1))
    assert (pair(oldest), pair(second)) == (404, 201)
    room = limits["tokens_per_member"] - 2
    assert [pair(new_code()) for _ in range(room + 1)] == [201] * room + [409]


def enums_in_answers():
    """By `Shape.field`, the values that the schema lists for anything that an answer can hold."""
    found, visited = {}, set()

    def visit(part, place):
        if isinstance(part, list):
            for each in part:
                visit(each, place)
        elif isinstance(part, dict):
            if values := part.get("enum") or part.get("x-extensible-enum"):
                found.setdefault(place, set()).update(values)
            if (reference := part.get("$ref")) and reference not in visited:
                visited.add(reference)
                *_, section, name = reference.split("/")
                visit(schema()["components"][section][name], name)
            for name, field in part.get("properties", {}).items():
                visit(field, f"{place}.{name}")
            visit([each for key, each in part.items() if key not in ("properties", "example")], place)

    for methods in schema()["paths"].values():
        visit([operation["responses"] for operation in methods.values()], "")
    visit({"$ref": "#/components/schemas/KnownEvent"}, "")
    return {place: values for place, values in found.items() if len(values) > 1}


def unlabelled(labels, enums):
    """A field's values must all be in one set of labels, whose name ends with the field's."""

    def has_labels(field, values):
        prefixes = {key[: found.end()] for key in labels if (found := re.search(rf"(^|\.){field}\.", key))}
        return any(all(prefix + value in labels for value in values) for prefix in prefixes)

    return [
        place
        for place, values in enums.items()
        if not NEEDS_NO_LABEL.fullmatch(place) and not has_labels(place.rpartition(".")[2], values)
    ]


def test_every_value_that_an_answer_can_hold_has_a_label(api):
    labels, enums = api.get("/v1/words").json()["labels"], enums_in_answers()
    assert unlabelled(labels, enums) == [], "add them to text/labels.py, or to the game's labels.py"
    assert {"Member.role", "Touched.kind", "D10Fighter.condition", "Loss.cause"} <= enums.keys()
    enums["Chapter.status"].add("paused")  # only an action can be that
    assert unlabelled(labels, enums) == ["Chapter.status"]


@pytest.mark.parametrize("locale", LOCALES)
def test_a_trait_is_labelled_as_it_is_named(api, locale):
    labels = api.get("/v1/words", params={"locale": locale}).json()["labels"]
    traits = api.get("/v1/d10/traits").json()
    ids = [trait["id"] for kind in ("attributes", "skills", "derived") for trait in traits[kind]]
    assert len(ids) > 40
    assert all(f"d10.trait.{each}" in labels for each in ids)
    assert not [text for text in labels.values() if re.search(r"[{|]", text) or text[0].islower()]


@pytest.mark.parametrize(
    ("query", "accepted", "locale", "expected"),
    [
        ("", None, "en", ["Lightly wounded", "Day", "Strength", "Character"]),
        ("?locale=ru", "zh", "ru", ["Лёгкие ранения", "День", "Сила", "Персонаж"]),
        ("?locale=zh-TW", None, "zh-Hant", ["輕傷", "天", "力量", "角色"]),
        ("?locale=fr", "de, zh;q=0.5", "zh-Hans", ["轻伤", "天", "力量", "角色"]),
    ],
)
def test_the_labels_are_in_the_language_asked_for(api, query, accepted, locale, expected):
    answer = api.get(f"/v1/words{query}", headers={"Accept-Language": accepted} if accepted else {}).json()
    keys = ["d10.condition.light", "d10.unit.day", "d10.trait.strength", "kind.d10.character"]
    assert (answer["locale"], [answer["labels"][key] for key in keys]) == (locale, expected)

"""`?locale=` on results, prices and events."""

import json
import re

import pytest

from rollwright.engine.events import Event
from rollwright.tables.event_types import EVENT_TYPES, event_text
from rollwright.text.words import LOCALES, words_for
from tests.support.group import ACTIONS, CHARACTERS, CHECKS, Group
from tests.support.servers import Server, restore_table
from tests.tour import API_KEY, Tour

SCRIPTS = {"en": "[a-z]{3}", "ru": "[а-я]{3}", "zh-Hans": "[一-鿿]", "zh-Hant": "[一-鿿]"}
MISSED = {"pool": 2, "dc": 2, "bonus_successes": 3, "faces": [3, 7]}
SWORD = {"name": "Sword", "rank": 7}


@pytest.mark.parametrize(
    ("path", "body", "locale", "text"),
    [
        (
            "d10/checks",
            MISSED | {"label": "climb"},
            "en",
            "2a10+3>=2 (climb): [3,7] → 0 successes against DC 2, failure "
            "(3 bonus successes withheld, as no die succeeded)",
        ),
        (
            "d10/checks",
            {"pool": 0, "faces": [1]},
            "zh-TW",
            "0a10>=1：[1] → 成功數0，難度1，失敗（機運骰；大失敗）",
        ),
        (
            "d10/opposed-checks",
            {"active": {"pool": 1}, "passive": {"pool": 1}, "faces": [8, 9]},
            "zh-CN",
            "1a10 vs 1a10：[8] 对抗 [9] → 成功数1 对抗 1，主动方获胜（平手判胜）",
        ),
        (
            "aspects/contests",
            {"attacker": {"rank": 2, "overload": 2}, "target": 14, "faces": [6, 5, 2, 1]},
            "ru",
            "asp2^2>=14: 4d6 [6,5,2,1] → 14 при сложности 14, успех "
            "(атакующий: перегрузка на 2, истощение на 2 ранга, ранг 2 → 0)",
        ),
        (
            "aspects/contests",
            {"attacker": {"rank": 1}, "defender": {"rank": 2, "limit": 1, "armor_rank": 1}, "faces": [6, 5]},
            "en",
            "asp1 vs 2: 1d6 [6] vs 1d6 [5] → 6 vs 5, attacker wins "
            "(defender: limited to rank 1, armour takes 1)",
        ),
        (
            "aspects/prices",
            {"aspects": [SWORD], "budget": 7},
            "ru",
            "Цена: 8 костей («Sword», ранг 7, за 8); перерасход: 1 кость; нужно Эмпирейское Могущество; "
            "набор недопустим. Запас костей превышен на 1: потратьте меньше.",
        ),
    ],
)
def test_a_result_gains_a_text_and_nothing_else(api, path, body, locale, text):
    plain = api.post(f"/v1/{path}", json=body).json()
    assert "text" not in plain
    with_text = api.post(f"/v1/{path}", json=body, params={"locale": locale}).json()
    assert all(violation.pop("text") in text for violation in with_text.get("violations", ()))
    assert with_text == plain | {"text": text}


def test_only_the_parameter_asks_for_a_text(api):
    russian = {"Accept-Language": "ru"}
    assert "text" not in api.post("/v1/d10/checks?other=1", json=MISSED, headers=russian).json()
    assert "провал" in api.post("/v1/d10/checks?locale=", json=MISSED, headers=russian).json()["text"]


def test_each_check_of_a_batch_has_its_own_text(api):
    checks = [MISSED, {"pool": 1, "open": True, "faces": [8]}]
    missed, hit = api.post("/v1/d10/checks/batch?locale=en", json={"checks": checks}).json()["results"]
    assert "withheld" in missed["text"]
    assert hit["text"] == "1a10: [8] → 1 success"


def test_every_way_out_gives_the_same_text(sqlite_server):
    group = Group(sqlite_server.http)
    key = {"Idempotency-Key": "once"}
    first = group.gm.post(CHECKS, MISSED, key)
    assert "text" not in first
    with_text = group.gm.post(CHECKS, MISSED, key, locale="ru")
    assert "0 успехов при сложности 2" in with_text["text"]
    assert with_text == first | {"text": with_text["text"]}
    assert group.gm.get("/events/2", locale="ru") == with_text
    assert group.gm.get("/events", locale="ru")["items"][-1] == with_text
    assert group.gm.get("/export", locale="ru")["events"][-1] == with_text | {
        "owner": group.gm.id,
        "undone": False,
    }
    with group.gm.stream(after=1, locale="ru") as events:
        assert next(events) == with_text
    assert '"text"' not in json.dumps(group.gm.get("/export"))


def test_a_text_tells_only_what_its_reader_sees(group):
    ann, bob = group.ann, group.bob
    action = ann.post(ACTIONS, {"name": "Poison the well", "pool": 2, "dc": 9, "visibility": "private"})
    rolled = ann.post(f"{ACTIONS}/{action['id']}/rolls", locale="en")
    assert "Poison the well" in rolled["text"]
    assert "progress" in rolled["text"]
    assert bob.get(f"/events/{rolled['seq']}", locale="en")["text"] == "A hidden event"

    reveal = group.gm.post(f"/events/{rolled['seq']}/reveal", locale="en")
    shown = bob.get(f"/events/{rolled['seq']}", locale="en")["text"]
    assert shown.startswith("Ann: (name hidden), period 1, 2a10: [")
    assert "progress" not in shown
    assert reveal["text"] == f"Event {rolled['seq']} is revealed. {shown}"


def test_the_blunder_that_is_near_is_told(group):
    terms = {"name": "Novel", "pool": 2, "dc": 4, "blunders": True, "deadline_periods": 5}
    rolls = f"{ACTIONS}/{group.gm.post(ACTIONS, terms)['id']}/rolls"
    assert group.gm.post(rolls, {"faces": [1, 8]}, locale="en")["text"] == (
        "GM: “Novel”, period 1, 2a10: [1,8] → 1 success; progress 1/4; 4 periods to the deadline; "
        "blunders are on, with 1s at 1/4"
    )
    assert group.gm.post(rolls, {"faces": [1, 2]}, locale="zh-Hant")["text"].endswith(
        "過失臨近，1的累計數為2/4"
    )
    assert group.gm.post(rolls, {"faces": [1, 1]}, locale="en")["text"].endswith("all progress is lost")


def test_names_cannot_become_mentions(group):
    group.gm.post(CHARACTERS, {"name": "@everyone", "aspects": [{"name": "<@1>\n[CQ:at,qq=all]", "rank": 1}]})
    text = group.gm.get("/events/2", locale="en")["text"]
    assert text == "The character “＠everyone” is made (‹＠1› ［CQ:at,qq=all］ 1)"


def test_every_type_of_event_has_a_text_in_every_language(new_database):
    events = {}

    def collect(tour, step):
        if step.operation["operationId"] in ("create_table", "delete_table") and tour.token:
            export(tour)

    def export(tour):
        headers = {"Authorization": f"Bearer {API_KEY}"}
        answer = tour.http.get(f"/v1/tables/{tour.table_id}/export", headers=headers)
        events.update({(tour.table_id, each["seq"]): each for each in answer.json().get("events", ())})

    with Server(new_database("sqlite"), api_keys=API_KEY) as server:
        tour = Tour(server.http, collect)
        tour.run()
        restore_table(server, tour.table_id)
        export(tour)

    # The tour calls every operation, so a new type of event turns up here.
    assert {event["type"] for event in events.values()} == EVENT_TYPES.keys()
    for event in events.values():
        closed = {
            name: part
            for name, part in event["data"].items()
            if name not in ("action", "character") or not isinstance(part, dict)
        }
        for data in (event["data"], closed):
            texts = {
                locale: event_text(words_for(locale), Event(**event | {"data": data})) for locale in LOCALES
            }
            assert all("{" not in text and "\n" not in text for text in texts.values())
            if event["type"] not in ("command", "note"):  # plain dice and a user's text need no words
                assert all(re.search(SCRIPTS[locale], text) for locale, text in texts.items()), texts
                assert len({texts["en"], texts["ru"], texts["zh-Hans"]}) == 3


def test_an_event_of_a_newer_version_has_a_neutral_text():
    assert (
        event_text(words_for("en"), Event.model_construct(type="cards.drawn", data={}))
        == "Something happened at the table"
    )

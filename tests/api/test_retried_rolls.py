"""Rolls without state: an idempotency key repeats the dice, and `metadata` comes back."""

import json

import pytest

from tests.support.contract import operations
from tests.support.examples import recorded_examples
from tests.support.group import refused
from tests.support.servers import Server

CHECKS, BIG = "/v1/d10/checks", {"pool": 60}
ROLLS = [name for name, each in operations().items() if name.startswith("roll_") and "{" not in each["path"]]


def with_random_dice(request):
    if isinstance(request, list):
        return [with_random_dice(each) for each in request]
    if not isinstance(request, dict):
        return request
    return {name: with_random_dice(part) for name, part in request.items() if name not in ("seed", "faces")}


def roll(http, key, body=BIG, path=CHECKS, **headers):
    return http.post(path, json=body, headers={"Idempotency-Key": key} | headers).raise_for_status().json()


@pytest.mark.parametrize("operation_id", ROLLS)
def test_every_roll_repeats_under_a_key_and_echoes_metadata(api, operation_id):
    path, body = operations()[operation_id]["path"], recorded_examples()[operation_id]["request"]
    body = with_random_dice(body)
    answers = [[json.dumps(roll(api, str(key), body, path)) for key in range(12)] for _ in range(2)]
    assert answers[0] == answers[1]
    assert len(set(answers[0])) > 1
    assert "metadata" not in answers[0][0]
    assert roll(api, "one", body | {"metadata": {"row": 7}}, path)["metadata"] == {"row": 7}


def test_each_check_of_a_batch_has_its_own_dice_and_metadata(api):
    batch = {"checks": [BIG | {"metadata": {"row": 1}}, BIG]}
    first, second = roll(api, "one", batch, f"{CHECKS}/batch")["results"]
    assert first["dice"] != second["dice"]
    assert (first["metadata"], "metadata" in second, first["source"]) == ({"row": 1}, False, "random")


def test_the_dice_depend_on_the_credential_the_key_and_the_body_but_not_its_layout(api):
    dice = roll(api, "one", {"pool": 60, "dc": 1})["dice"]
    assert roll(api, '"one"', {"dc": 1, "pool": 60})["dice"] == dice
    assert roll(api, "two", {"pool": 60, "dc": 1})["dice"] != dice
    assert roll(api, "one", {"pool": 60, "dc": 2})["dice"] != dice
    assert roll(api, "one", {"pool": 60, "dc": 1}, Authorization="Bearer other")["dice"] != dice
    assert api.post(CHECKS, json=BIG).json() != api.post(CHECKS, json=BIG).json()


def test_a_seed_gives_its_own_dice_under_any_key(api):
    seeded = BIG | {"seed": "a"}
    assert roll(api, "one", seeded) == api.post(CHECKS, json=seeded).json()


def test_replicas_agree_and_other_servers_do_not(database_url, new_database):
    with Server(database_url) as one, Server(database_url) as two, Server(new_database("sqlite")) as other:
        assert roll(one.http, "one") == roll(two.http, "one") != roll(other.http, "one")


def test_a_bad_key_or_metadata_is_refused(api):
    refused(api.post(CHECKS, json=BIG, headers={"Idempotency-Key": "k" * 256}), 422, "invalid_request")
    refused(api.post(CHECKS, json=BIG | {"metadata": {"a": "x" * 5000}}), 422, pointer="/metadata")

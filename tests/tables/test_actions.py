import pytest

from tests.support.group import ACTIONS, assert_subset, refused


def start(caller, **terms):
    return f"{ACTIONS}/{caller.post(ACTIONS, {'name': 'Novel', 'pool': 2, 'dc': 4, **terms})['id']}"


@pytest.mark.parametrize(
    ("terms", "rolls", "expected"),
    [
        (
            {},
            [[8, 2], [9, 1]],
            {"status": "active", "successes": 2, "remaining": 2, "ones": 1, "periods_elapsed": 2},
        ),
        ({"dc": 1}, [[8, 9]], {"status": "completed", "successes": 2, "remaining": 0}),
        ({"bonus_successes": 1, "dc": 9}, [[8, 2], [2, 2], [8, 2]], {"successes": 4}),
        ({"deadline_periods": 2}, [[8, 2], [8, 2]], {"status": "expired"}),
        ({"deadline_periods": 2}, [[8, 8], [8, 8]], {"status": "completed"}),
        ({"blunders": True}, [[1, 2]], {"status": "active", "blunder_warning": False}),
        ({"blunders": True}, [[1, 1]], {"status": "active", "blunder_warning": True}),
        ({"blunders": True}, [[1, 1], [1, 1]], {"status": "blundered", "blunder_warning": False}),
        ({}, [[1, 1], [1, 1]], {"status": "active", "ones": 4, "blunder_warning": False}),
        ({"blunders": True, "dc": 1}, [[1, 8]], {"status": "completed"}),
        ({"blunders": True, "dc": 1, "deadline_periods": 1}, [[1, 2]], {"status": "blundered"}),
        ({"blunders": True}, [[10, 2, 1]], {"ones": 1}),
        ({"pool": 0, "blunders": True}, [[1]], {"status": "active", "ones": 1}),
        (
            {"pace": "repeated", "step_dc": 2, "blunders": True},
            [[8, 1], [8, 9], [1, 1]],
            {"successes": 2, "ones": 0},
        ),
    ],
)
def test_rolls_add_up_by_the_rules(group, terms, rolls, expected):
    action = start(group.gm, **terms)
    for faces in rolls:
        event = group.gm.post(f"{action}/rolls", {"faces": faces})
    assert_subset(event["data"]["action"], expected)
    assert group.gm.get(action) == event["data"]["action"]


def test_a_new_action_has_its_defaults_a_location_and_an_etag(group):
    response = group.ann.send("POST", ACTIONS, {"name": "Novel", "pool": 2, "dc": 4})
    expected = {
        "period": {"amount": 1, "unit": "round"},
        "locked": False,
        "owner": group.ann.id,
        "version": 1,
    }
    assert_subset(response.json(), expected | {"blunders": False, "restart_of": None, "status": "active"})
    assert response.headers["etag"] == '"1"'
    assert group.http.get(response.headers["location"], headers=group.ann.headers).json() == response.json()


def test_many_periods_stop_when_the_action_ends(group):
    action = start(group.gm, dc=3)
    refused(
        group.gm.send("POST", f"{action}/rolls", {"periods": 5, "faces": [8, 8, 8, 2, 2, 2]}),
        422,
        "faces_mismatch",
    )
    event = group.gm.post(f"{action}/rolls", {"periods": 5, "faces": [8, 8, 8, 2]})
    assert_subset(event["data"]["results"], [{"period": 1, "success": None}, {"period": 2, "successes": 1}])
    assert event["type"] == "d10.extended_action.rolled"
    refused(group.gm.send("POST", f"{action}/rolls"), 409, "action_not_active")


def test_pool_changes_hold_for_one_request(group):
    action = start(group.gm, bonus_successes=1, dc=9)
    data = group.gm.post(f"{action}/rolls", {"pool": 1, "faces": [8]})["data"]
    assert_subset(data, {"request": {"pool": 1, "bonus_successes": 1}, "action": {"pool": 2, "successes": 2}})
    refused(group.gm.send("POST", f"{action}/rolls", {"pool": 2000, "periods": 11}), 422, pointer="/periods")


def test_a_repeated_action_takes_one_judged_step_a_request_and_can_switch_pace(group):
    action = start(group.gm, pace="repeated", step_dc=2)
    refused(group.gm.send("POST", f"{action}/rolls", {"periods": 2}), 422, pointer="/periods")
    [step] = group.gm.post(f"{action}/rolls", {"faces": [8, 9]})["data"]["results"]
    assert_subset(step, {"success": True, "dc": 2})
    assert_subset(group.gm.patch(action, {"pace": "extended"}), {"pace": "extended", "successes": 2})


def test_pausing_costs_time_and_progress(group):
    gm, action = group.gm, start(group.gm, deadline_periods=5)
    gm.post(f"{action}/rolls", {"faces": [8, 8]})
    refused(gm.send("POST", f"{action}/resume"), 409, "action_not_paused")
    gm.post(f"{action}/pause")
    refused(gm.send("POST", f"{action}/rolls"), 409, "action_not_active")
    resumed = gm.post(f"{action}/resume", {"idle_periods": 2, "progress_lost": 9})["data"]["action"]
    assert_subset(resumed, {"status": "active", "successes": 0, "periods_elapsed": 3})
    gm.post(f"{action}/pause")
    assert gm.post(f"{action}/resume", {"idle_periods": 2})["data"]["action"]["status"] == "expired"
    refused(gm.send("POST", f"{start(gm, interruptible=False)}/pause"), 409, "not_interruptible")


def test_adjustments_stop_at_0_and_can_complete(group):
    action = start(group.gm)
    for successes, expected in ((-3, {"successes": 0}), (4, {"status": "completed"})):
        event = group.gm.post(f"{action}/adjustments", {"successes": successes, "reason": "Fate"})
        assert_subset(event["data"]["action"], expected)
    refused(group.gm.send("POST", f"{action}/restart"), 409, "not_restartable")


def test_the_dc_is_fixed_and_null_restores_a_default(group):
    action = start(group.gm, again=8, metadata={"a": 1, "b": {"c": 2}})
    for dc in (3, 5, None):
        refused(group.gm.send("PATCH", action, {"dc": dc}), 409, "dc_locked")
    refused(group.gm.send("PATCH", action, {"pool": None}), 422, pointer="/pool")
    patched = group.gm.patch(
        action, {"dc": 4, "again": None, "pool": 5, "metadata": {"a": None, "b": {"d": 3}}}
    )
    assert_subset(patched, {"again": 10, "pool": 5, "name": "Novel", "version": 2})
    assert patched["metadata"] == {"b": {"c": 2, "d": 3}}


def test_a_restart_is_a_new_action_on_the_same_terms(group):
    action = start(group.ann, deadline_periods=3, external_id="novel")
    group.gm.post(f"{action}/rolls", {"faces": [8, 1]})
    old = group.ann.post(f"{action}/abandon")["data"]["action"]
    refused(group.ann.send("PATCH", action, {"pool": 3}), 409, "action_not_active")
    new = group.ann.post(f"{action}/restart")
    fresh = {
        "successes": 0,
        "ones": 0,
        "periods_elapsed": 0,
        "remaining": 4,
        "status": "active",
        "version": 1,
    }
    assert new == old | fresh | {"id": new["id"], "restart_of": old["id"], "external_id": None}
    assert [each["id"] for each in group.ann.get(ACTIONS, status="active")["items"]] == [new["id"]]


def test_only_a_gm_departs_from_the_tables_blunders(group):
    group.gm.patch("", {"settings": {"d10": {"blunders": True}}})
    assert group.ann.get(start(group.ann))["blunders"] is True
    assert group.gm.get(start(group.gm, blunders=False))["blunders"] is False
    for name, value in {"blunders": False, "locked": True, "owner": group.bob.id}.items():
        body = {"name": "Novel", "pool": 1, "dc": 1, name: value}
        refused(group.ann.send("POST", ACTIONS, body), 403, pointer=f"/{name}")


def test_a_locked_action_is_rolled_as_it_stands(group):
    ann, action = group.ann, start(group.gm, owner=group.ann.id, dc=999)
    ann.post(f"{action}/rolls", {"pool": 2})
    refused(ann.send("POST", f"{action}/rolls", {"bonus_successes": 1}), 403, pointer="/bonus_successes")
    for change in (
        {"pool": 9},
        {"locked": False},
        {"locked": None},
        {"pace": "repeated"},
        {"visibility": "private"},
    ):
        refused(ann.send("PATCH", action, change), 403)
    ann.post(f"{action}/pause")
    refused(ann.send("POST", f"{action}/resume"), 403)
    ann.post(f"{action}/abandon")
    refused(ann.send("POST", f"{action}/restart"), 403)
    assert group.gm.post(f"{action}/restart")["owner"] == ann.id


def test_a_player_drives_its_own_action_but_gives_itself_nothing(group):
    ann, action = group.ann, start(group.ann)
    assert ann.patch(action, {"pool": 5})["pool"] == 5
    refused(ann.send("POST", f"{action}/rolls", {"faces": [8] * 5}), 403, pointer="/faces")
    ann.post(f"{action}/pause")
    refused(ann.send("POST", f"{action}/resume", {"progress_lost": 1}), 403, pointer="/progress_lost")
    ann.post(f"{action}/resume", {"idle_periods": 1})
    group.gm.patch("", {"settings": {"manual_dice": True}})
    assert ann.post(f"{action}/rolls", {"faces": [8] * 5})["data"]["action"]["status"] == "completed"

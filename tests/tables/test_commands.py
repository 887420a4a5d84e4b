"""Commands as values, called as chat calls them: with no route in front."""

import json

import pytest

from rollwright.engine.formats import current_format
from rollwright.engine.routes import TABLE, Routes
from rollwright.engine.viewers import ANYONE, Viewer
from rollwright.games.d10.actions.api import ActionAdjustment, adjust_action, resume_action
from rollwright.games.d10.actions.rolls import roll_action
from rollwright.http.operations import operation_of
from rollwright.http.routes import OPERATIONS
from rollwright.refusal import Error, Refusal
from rollwright.store.engines import open_engine
from rollwright.store.urls import parse_url
from rollwright.tables.lifecycle import lock_table
from rollwright.tables.projection import visible_parts
from rollwright.tables.write_path import execute
from tests.support.apps import app_client, connected
from tests.support.group import ACTIONS, CHECKS, Group, refused


def test_a_command_checks_the_role_itself_and_a_newer_row_is_refused(database_url):
    with app_client(database_url) as client:
        group, engine = Group(client), open_engine(parse_url(database_url), writes=True)
        action_id = group.ann.post(ACTIONS, {"name": "Novel", "pool": 3, "dc": 9})["id"]
        adjust = adjust_action(action_id, ActionAdjustment(successes=2, reason="A gift"))
        with engine.begin() as connection:
            with pytest.raises(Refusal) as refusal:
                execute(lock_table(connection, group.id, Viewer(group.ann.id, "player")), adjust)
            assert refusal.value.code is Error.forbidden
            execute(lock_table(connection, group.id, Viewer(group.gm.id, "gm")), adjust)
        assert group.ann.get(f"{ACTIONS}/{action_id}")["successes"] == 2

        roll = group.ann.post(CHECKS, {"pool": 1})["seq"]
        with engine.begin() as connection:  # as a newer replica would, while this one still runs
            connection.exec_driver_sql("UPDATE resources SET format = 99 WHERE kind != 'table'")
            connection.exec_driver_sql("UPDATE events SET format = 99")
        assert "newer release" in refused(group.ann.send("GET", ACTIONS), 503)["detail"]
        refused(group.gm.send("POST", f"/events/{roll}/undo"), 503)
        assert group.seq == roll, "a refusal stores nothing"
        engine.dispose()


def test_a_first_step_needs_only_the_id_of_a_resource_of_the_declared_kind(database_url):
    commands = [each.route for each in OPERATIONS if each.route.command and each.route.id_names != ["seq"]]
    commands = [route for route in commands if "/me/" not in route.path]  # a token is no resource
    assert all(bool(route.id_names) == bool(route.command.first_step) for route in commands)
    assert all(route.kind for route in commands if route.id_names)
    with app_client(database_url) as client:
        group = Group(client)
        action_id = group.ann.post(ACTIONS, {"name": "Novel", "pool": 3, "dc": 9})["id"]
        ann, bob = group.ann, group.bob
        with connected(client) as connection:

            def refusal_of(command, member):
                try:
                    command.first_step(
                        lock_table(connection, group.id, Viewer(member.id, "player")), action_id
                    )
                except Refusal as refusal:
                    return refusal.code.name

            assert refusal_of(roll_action, ann) is None
            assert refusal_of(roll_action, bob) == "forbidden"
            assert refusal_of(resume_action, ann) == "action_not_paused"


def test_an_id_inside_a_text_does_not_make_an_event_name_a_private_resource():
    touched = [{"id": "abc", "visibility": "private", "owner": "gm", "name": "Wolf", "public_name": "Shade"}]
    row = {"type": "note", "format": current_format(), "resources": json.dumps(touched)}

    def names_with(text):
        return visible_parts(row | {"data": json.dumps({"text": text})}, ANYONE)["names"]

    assert names_with("abc") == {"abc": "Shade"}
    assert names_with("about abc") == {}


def misspelt(table, acton_id: str) -> None: ...
def forgetful(table) -> None: ...
def untyped(table, action_id: str, query) -> None: ...
def with_a_body(table, action_id: str, body: ActionAdjustment) -> None: ...


@pytest.mark.parametrize(
    ("function", "named"),
    [(misspelt, "acton_id"), (forgetful, "action_id"), (untyped, "query"), (with_a_body, "body")],
)
def test_a_parameter_that_cannot_be_bound_is_rejected_at_once(function, named):
    with pytest.raises(TypeError, match=f"`{named}`"):
        operation_of(Routes(TABLE, "Test").route("GET /{action_id}", function))

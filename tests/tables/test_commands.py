"""Commands as values, called as chat calls them: with no route in front."""

import pytest

from rollwright.engine.routes import TABLE, Routes
from rollwright.engine.viewers import Viewer
from rollwright.games.d10.actions.api import ActionAdjustment, adjust_action
from rollwright.http.operations import operation_of
from rollwright.refusal import Error, Refusal
from rollwright.store.engines import open_engine
from rollwright.store.urls import parse_url
from rollwright.tables.lifecycle import lock_table
from rollwright.tables.writing import execute
from tests.support.apps import app_client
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

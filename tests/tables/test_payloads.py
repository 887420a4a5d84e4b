"""The short cuts in reading and writing resources: the parsed ones that are kept, and direct statements."""

import pytest
from sqlalchemy import Column, Integer, MetaData, Table, Text, insert
from sqlalchemy.exc import OperationalError

from rollwright.engine.members import Member
from rollwright.store.engines import open_engine
from rollwright.store.queries import execute_precompiled
from rollwright.store.urls import parse_url
from rollwright.tables import payloads
from tests.support.d10 import Character
from tests.support.group import Group
from tests.support.servers import Server


def test_the_oldest_go_when_there_is_no_room(monkeypatch):
    members = [Member(id=str(number), version=1, name="Ann", role="player") for number in range(3)]
    monkeypatch.setattr(payloads._recent, "most", 2 * len(members[0].model_dump_json()))
    stored = [payloads.to_payload(member, None) for member in members]
    read = [payloads.from_recent_payload(Member, payload) for payload in reversed(stored)][::-1]
    assert read == members
    assert [first is second for first, second in zip(read, members, strict=True)] == [False, True, True]


def test_a_change_by_another_process_is_seen_at_once(api):
    lin = Character(Group(api).gm)
    url = api.app_state["services"].tables.database.url
    with Server(url.render_as_string()) as other:
        lin.do("damage", lin.by.via(other.http), lethal=2)
    assert lin.do("damage", lethal=1)["character"]["sheet"]["wounds"]["lethal"] == 3


def test_a_full_disk_is_reported_alike_by_the_direct_statements(tmp_path):
    engine = open_engine(parse_url(f"sqlite:///{tmp_path}/full.db"), writes=True)
    notes = Table("notes", MetaData(), Column("id", Integer), Column("text", Text))
    with pytest.raises(OperationalError, match="full"), engine.begin() as connection:
        notes.create(connection)
        connection.exec_driver_sql("PRAGMA max_page_count = 5")
        execute_precompiled(
            connection, insert(notes), [{"id": number, "text": "x" * 9999} for number in range(9)]
        )
    engine.dispose()

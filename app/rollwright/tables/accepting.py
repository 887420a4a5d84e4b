"""Giving a token for a code, which is an invitation's or a pairing code."""

from typing import Any

from sqlalchemy import Connection

from rollwright.engine.commands import Outcome
from rollwright.engine.event_types import EventType
from rollwright.engine.members import Member
from rollwright.engine.viewers import Viewer
from rollwright.tables.access import derived_token, hash_of, holder_of, new_token
from rollwright.tables.invitations import join, table_of_invitation
from rollwright.tables.lifecycle import get_table, lock_table
from rollwright.tables.models.devices import TOKEN_ADDED
from rollwright.tables.models.invitations import Acceptance
from rollwright.tables.models.tables import MEMBER_ADDED, TableWithToken
from rollwright.tables.outcome_rows import store
from rollwright.tables.pairing import pair, read_pairing_code, table_of_pairing
from rollwright.tables.quota import require_under_quota


def table_of_code(connection: Connection, body: Acceptance) -> str:
    if body.is_invitation:
        return table_of_invitation(connection, _code_in(body))
    return table_of_pairing(connection, _code_in(body), _token_for(body))


def accept(connection: Connection, table_id: str, body: Acceptance, quota: int | None) -> TableWithToken:
    table, token = lock_table(connection, table_id), _token_for(body)
    if earlier := holder_of(connection, hash_of(token)):  # a retry, with the same `retry_secret`
        member = table.get(Member, earlier.member_id)
    else:
        event_type: EventType[Any] = MEMBER_ADDED if body.is_invitation else TOKEN_ADDED
        outcome: Outcome[Any] = (join if body.is_invitation else pair)(table, body, token)
        require_under_quota(table.row.size, quota)
        member = outcome.data.member
        table.viewer = Viewer(member.id, member.role, member.name)
        store(table, event_type, outcome)
    return TableWithToken(table=get_table(table), member=member, token=token)


def _code_in(body: Acceptance) -> str:
    return body.code.strip() if body.is_invitation else read_pairing_code(body.code)


def _token_for(body: Acceptance) -> str:
    return derived_token(_code_in(body), body.retry_secret) if body.retry_secret else new_token()

"""What chat keeps beside the log, as it goes into an export and comes out of one."""

from sqlalchemy import Connection, insert, select

from rollwright.engine.members import Member
from rollwright.store.schema import chat_channels, chat_seats, member_roles, removed_users
from rollwright.tables.models.chat_state import ChatSeat, ChatState, RemovedUser
from rollwright.tables.stored_table import StoredTable

_SWITCHES = ("locale", "silent", "recording")


def read_chat_state(table: StoredTable) -> ChatState:
    run = table.connection.execute
    switches = run(select(*chat_channels.c[_SWITCHES]).filter_by(table_id=table.id)).mappings().first()
    members = select(member_roles.c.member_id).filter_by(table_id=table.id)
    seats = select(chat_seats).filter_by(table_id=table.id).where(chat_seats.c.member_id.in_(members))
    removed = select(removed_users).filter_by(table_id=table.id).order_by(removed_users.c.user_id)
    return ChatState(
        **(switches or {}),
        seats=[ChatSeat.read(row._asdict()) for row in run(seats.order_by(chat_seats.c.member_id))],
        removed=[RemovedUser.read(row._asdict()) for row in run(removed)],
    )


def write_chat_state(
    connection: Connection, table_id: str, state: ChatState, members: list[Member], **channel: bool
) -> None:
    """`channel` has the columns of `chat_channels` that an import works out from the table itself."""
    # A seat's member may have been removed while the export was being written.
    by_member = {each.member_id: dict(each) for each in state.seats}
    seats = [by_member[each.id] | {"user_id": each.external_id} for each in members if each.id in by_member]
    removed = {each.user_id: dict(each) for each in state.removed}
    for rows, values in (
        (chat_channels, [state.model_dump(include=set(_SWITCHES)) | channel]),
        (chat_seats, seats),
        (removed_users, list(removed.values())),
    ):
        if values:
            connection.execute(insert(rows).values(table_id=table_id), values)

"""Someone who is new in a channel: the name that they go by, and their member."""

from sqlalchemy import select

from rollwright.chat.conversation import Conversation
from rollwright.chat.models import ChatPerson, ChatUser
from rollwright.chat.seats import Sender
from rollwright.engine.viewers import Viewer
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import removed_users
from rollwright.tables.members import LONGEST_NAME, add_member, free_name
from rollwright.tables.models.tables import NewMember
from rollwright.tables.stored_table import StoredTable
from rollwright.text.words import on_one_line


def name_of(user: ChatUser | ChatPerson) -> str:
    names = (on_one_line(each).strip()[:LONGEST_NAME] for each in (user.name, user.id))
    return next(filter(None, names), "?")


def was_removed(table: StoredTable, user_id: str) -> bool:
    removal = select(removed_users.c.name).filter_by(table_id=table.id, user_id=user_id)
    return table.connection.scalar(removal) is not None


def join(chat: Conversation, user: ChatUser) -> Sender:
    if was_removed(chat.table, user.id):
        detail = msg(
            "You were removed from this table. A GM can let you back with `.member add` and your name."
        )
        raise Refusal(Error.forbidden, detail, example=None)
    body = NewMember(name=free_name(chat.table, name_of(user)), role="player", external_id=user.id)
    try:
        member = chat.run_as_first_gm(add_member(body)).answer.member
    except Refusal as refusal:
        if refusal.code is Error.limit_reached:
            refusal.message = msg("This table is full. A GM can make room with `.member del` and a name.")
        raise
    chat.events.clear()  # the message did not ask for it
    chat.table.viewer = Viewer(member.id, member.role, member.name)
    return Sender(chat.table.viewer, None)

"""What chat keeps beside the log: each channel's switches, and each sender's active character."""

from dataclasses import asdict, dataclass
from typing import NamedTuple

from sqlalchemy import Connection, String, and_, bindparam, insert, select, update

from rollwright.engine.members import Member
from rollwright.engine.viewers import Viewer
from rollwright.store.precompiled import AnyRow, execute_precompiled, first_row
from rollwright.store.queries import insert_if_new
from rollwright.store.schema import (
    ChatChannelRow,
    chat_channels,
    chat_seats,
    game_tables,
    member_roles,
    resources,
)


@dataclass(frozen=True, slots=True)
class Channel:
    made_by_chat: bool = False
    seat_is_free: bool = False
    """Whether no person has been a GM yet, so that anyone in the channel may become one."""
    silent: bool = False
    locale: str | None = None
    recording: str | None = None
    """The chapter that takes ordinary chat as notes."""


@dataclass(frozen=True, slots=True)
class Seat:
    character_kind: str | None = None
    character_id: str | None = None
    reserved_name: str | None = None
    """What `.pc new` gave, until a sheet makes a character of it."""


class Sender(NamedTuple):
    viewer: Viewer
    seat: Seat | None
    """None until their first command."""
    user_id: str | None = None
    """The `user.id` under which they have given a command in the channel."""


_AT_TABLE = bindparam("at_table", type_=String)
IS_MEMBER = and_(
    resources.c.table_id == member_roles.c.table_id,
    resources.c.kind == Member.kind,
    resources.c.id == member_roles.c.member_id,
)
_HAS_SEAT = and_(
    chat_seats.c.table_id == member_roles.c.table_id, chat_seats.c.member_id == member_roles.c.member_id
)
_CHANNEL = select(*chat_channels.c[Channel.__slots__]).where(chat_channels.c.table_id == _AT_TABLE)
_SENDERS = (
    select(
        *member_roles.c["member_id", "role", "name"], *chat_seats.c["table_id", "user_id", *Seat.__slots__]
    )
    .outerjoin(chat_seats, _HAS_SEAT)
    .where(member_roles.c.table_id == _AT_TABLE)
)
_BY_MEMBER = _SENDERS.where(member_roles.c.member_id == bindparam("sender"))
_BY_USER = _SENDERS.join(resources, IS_MEMBER).where(resources.c.external_id == bindparam("sender"))
_SET_SEAT = update(chat_seats).where(
    chat_seats.c.table_id == _AT_TABLE, chat_seats.c.member_id == bindparam("of_member")
)
_OF_A_KEY = select(game_tables).where(game_tables.c.key_hash == bindparam("key_hash")).with_for_update()
_LOCK_BY_CHANNEL = _OF_A_KEY.where(game_tables.c.external_id == bindparam("wanted"))
_LOCK_BY_ID = _OF_A_KEY.where(game_tables.c.id == bindparam("wanted"))


def lock_channel(connection: Connection, key_hash: bytes, channel: str) -> AnyRow | None:
    return first_row(connection, _LOCK_BY_CHANNEL, key_hash=key_hash, wanted=channel)


def lock_table(connection: Connection, key_hash: bytes, table_id: str) -> AnyRow | None:
    return first_row(connection, _LOCK_BY_ID, key_hash=key_hash, wanted=table_id)


def channel_at(connection: Connection, table_id: str) -> Channel:
    if not (row := first_row(connection, _CHANNEL, at_table=table_id)):
        return Channel()
    made_by_chat, seat_is_free, silent, locale, recording = row
    return Channel(bool(made_by_chat), bool(seat_is_free), bool(silent), locale, recording)


def save_channel(connection: Connection, table_id: str, channel: Channel) -> None:
    if not insert_if_new(connection, ChatChannelRow, table_id=table_id, **asdict(channel)):
        connection.execute(update(chat_channels).filter_by(table_id=table_id).values(asdict(channel)))


def sender_at(connection: Connection, table_id: str, sender_id: str, *, is_user_id: bool) -> Sender | None:
    """By a `user.id`, or by a member's own id."""
    statement = _BY_USER if is_user_id else _BY_MEMBER
    if not (row := first_row(connection, statement, at_table=table_id, sender=sender_id)):
        return None
    member_id, role, name, has_seat, user_id, *seat = row
    return Sender(Viewer(member_id, role, name), Seat(*seat) if has_seat else None, user_id)


def save_seat(connection: Connection, table_id: str, sender: Sender, seat: Seat, user_id: str | None) -> None:
    """With a `user_id`, that user's private messages can reach this table from now on."""
    values: dict[str, object] = {} if seat == sender.seat else asdict(seat)
    if user_id not in (None, sender.user_id):
        values["user_id"] = user_id
    member_id = sender.viewer.member_id
    if sender.seat is None:
        connection.execute(insert(chat_seats), {"table_id": table_id, "member_id": member_id} | values)
    elif values:
        execute_precompiled(connection, _SET_SEAT, [{"at_table": table_id, "of_member": member_id} | values])


def gms_at(connection: Connection, table_id: str) -> list[AnyRow]:
    """Each GM's `member_id`, `name` and `external_id`."""
    gms = select(member_roles.c.member_id, member_roles.c.name, resources.c.external_id).join(
        resources, IS_MEMBER
    )
    gms = gms.where(member_roles.c.table_id == table_id, member_roles.c.role == "gm")
    return list(connection.execute(gms.order_by(member_roles.c.member_id)))

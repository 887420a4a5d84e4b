"""The part of an export that only chat uses."""

from rollwright.engine.resources import Id
from rollwright.shapes import Input, Name


class ChatSeat(Input):
    """A member who has given a chat command."""

    member_id: Id
    """The member."""
    character_kind: Id | None = None
    """The kind of its active character."""
    character_id: Id | None = None
    """Its active character, which may have been deleted since."""
    reserved_name: Name | None = None
    """The name that `.pc new` gave its next character."""


class RemovedUser(Input):
    """Someone who was removed, and so gets no new member by typing a command."""

    user_id: Id
    """The `external_id` that their member had."""
    name: Name
    """The name that it had."""


class ChatState(Input):
    """What chat keeps beside the log."""

    locale: Id | None = None
    """The language that `.lang` set."""
    silent: bool = False
    """Whether `.bot off` holds."""
    recording: Id | None = None
    """The chapter in which the channel's chat is recorded."""
    seats: list[ChatSeat] = []
    """The members' active characters."""
    removed: list[RemovedUser] = []
    """Those who were removed."""

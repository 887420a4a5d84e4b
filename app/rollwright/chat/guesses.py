"""Refusing a message that would act on a guess: on the start of a name, or in spite of a stray mention."""

from collections.abc import Sequence

from rollwright.chat.character_chat import CharacterChat
from rollwright.engine.chat import names
from rollwright.engine.chat.conversation import Chat
from rollwright.engine.table import Named
from rollwright.messages import Message, msg


def stray_mention_remedy(chat: Chat, mentions: Sequence[str]) -> Message | None:
    """None if each mention is the name of something that the command has picked."""
    picked = " ".join(names.name_key(f"{each.name} {each.public_name or ''}") for each in chat.picked)
    if all(names.name_key(each) in picked for each in mentions):
        return None
    return msg(
        "A mention is read only in place of a name, so leave this one out. "
        "To act for another character, start with `.as` and its name."
    )


def accept_starts_of_names(chat: CharacterChat) -> None:
    """Let a roll use the start of a name, unless its reply would disclose a private character's full name."""

    def is_unannounced(picked: Named) -> bool:
        goes_by_its_name = picked.visibility != "public" and picked.public_name == picked.name
        return isinstance(picked, names.CutShort) and goes_by_its_name and not chat.is_fighting(picked)

    chat.picked = [each if is_unannounced(each) else Named(*each) for each in chat.picked]
    chat.require_whole_names()

"""Mentions are people: `@Bob` becomes the name of that member or of his active character, or the actor."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from sqlalchemy import select

from rollwright.chat import seats
from rollwright.chat.character_chat import CharacterChat
from rollwright.chat.models import MOST_MENTIONS
from rollwright.chat.reading import CommandReader, TypedCommand, chat_games
from rollwright.chat.typed_rolls import reads_a_sheet
from rollwright.engine.chat import names
from rollwright.engine.chat.commands import LONGEST_SHEET, USUAL_LONGEST
from rollwright.engine.members import Member
from rollwright.engine.table import Named, any_private
from rollwright.messages import Message, msg
from rollwright.notation.errors import CommandError
from rollwright.notation.folding import fold
from rollwright.notation.reading import read_command
from rollwright.notation.vocabulary import VERSUS
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import removed_users
from rollwright.tables.members import LONGEST_NAME

_SIGN = re.compile("[@＠﹫]")
_MARKED = re.compile(r"<@(?P<user>[^<>\n]{1,200})>")
# What is in quotes or in a label is matched too, so that it is passed over.
_MENTION = re.compile(rf"{_MARKED.pattern}|(?<=\s)[#＃].*|{names.MENTION.pattern}")
# A name ends before a space or a separator, so `@bob.smith` is not Bob.
_END_OF_A_NAME = re.compile(r"(?<=[^\s,;，、；])(?=[\s,;，、；。@＠<]|$)")
_LEADS_TO_A_NAME = re.compile(
    rf"(?:(?<![a-zа-я])(?:{VERSUS}|for|help(?:s|ing)?|для|помо[щгч][а-я]+)|[协協帮幫援]助|[帮幫]忙?|支援|[:&+=])$"
)
_SEPARATORS = " \u3000\u00a0\t,;，、；"
_MOST_READINGS = 12


class _Mention(NamedTuple):
    start: int
    end: int
    member: Named | None
    character: Named | None
    fault: Message | None = None
    """Why it has no member, or no character."""
    is_typed: bool = False


class Resolved(NamedTuple):
    typed: TypedCommand
    actors: Sequence[Named] = ()
    """For whom the command runs, as after `.as`."""
    names: Sequence[str] = ()
    """Those that stand in its text for a mention. The command must pick each."""


def with_names(text: str, mentioned: Mapping[str, str]) -> str:
    """As the people in the chat saw it: with `@Bob` in place of `<@qq:7>`."""

    def shown(marked: re.Match[str]) -> str:
        return f"@{mentioned[marked['user']]}" if marked["user"] in mentioned else marked[0]

    return _MARKED.sub(shown, text, MOST_MENTIONS) if mentioned else text


def resolve_mentions(chat: CharacterChat, typed: TypedCommand, commands: CommandReader) -> Resolved:
    """The command was read with ids for its mentions, so that nobody's name can change which one it is."""
    text, command = chat.origin.message.text, typed.commands[0][1] if typed.commands else None
    if len(text) > LONGEST_SHEET or not _SIGN.search(typed.text):
        return Resolved(typed)

    def finished(read: TypedCommand) -> TypedCommand:
        shown = read.text if typed.sheet else with_names(read.text, chat.origin.mentioned)
        return replace(read, text=shown, sheet=typed.sheet)

    # A long sheet has been read already, so only a mention that goes before it can be changed.
    before_a_sheet = text[: text.find(typed.sheet.text)] if typed.sheet else text
    if (command and command.is_prose) or not (found := _Finder(chat, before_a_sheet).mentions()):
        return Resolved(finished(typed))
    bare = _without_actors(text, found, commands)
    if bare and _takes_actors(chat, bare, found, bool(bare.text) and bare.text in text[: found[0].start]):
        return Resolved(finished(bare), _actors(chat, found))
    if command is None:  # in the label of a roll with no sheet, a mention is text
        return Resolved(finished(typed))
    written, pieces, done = [], [], 0
    for each in found:
        meant = each.member if command.mention_means == "member" else each.character
        if meant and each.member:  # a character's own name stays as typed, as it may start a range
            chat.is_secret |= any_private([meant])
            written.append(meant.name)
            pieces += [text[done : each.start].rstrip(" "), f" {names.as_typed_whole(meant.name)} "]
            done = each.end + text.startswith(" ", each.end)
        elif not each.is_typed or (each.member and not meant):
            raise _refusal(each)
    return Resolved(finished(commands.command_in("".join([*pieces, text[done:]])) or typed), names=written)


def _without_actors(text: str, found: list[_Mention], commands: CommandReader) -> TypedCommand | None:
    """The command without its mentions, if they stand together after its name or end its one line."""
    if any(text[one.end : other.start].strip(_SEPARATORS) for one, other in pairwise(found)):
        return None
    before, after = text[: found[0].start].strip(), text[found[-1].end :].strip(_SEPARATORS)
    if _LEADS_TO_A_NAME.search(fold(before[-20:])) or not (bare := commands.command_in(f"{before} {after}")):
        return None
    is_last = "\n" not in before and (not after or (bare.closing and commands.command_in(after)))
    return bare if is_last or len(before.split()) == 1 else None


def _takes_actors(chat: CharacterChat, bare: TypedCommand, found: list[_Mention], are_last: bool) -> bool:
    """A roll with no sheet takes them only if it has no label, and the sender may act for them."""
    if bare.commands:
        may_ask = are_last and len(bare.text) <= USUAL_LONGEST
        return all(each.mention_means == "actor" for _, each in bare.commands) or any(
            may_ask and each.takes_an_actor(chat, bare.text) for _, each in bare.commands
        )
    sheets = [chat.subject(), found[0].character and chat.get(found[0].character)]
    if any(each and reads_a_sheet(chat, bare.text, each) for each in sheets):
        return True
    try:
        has_a_label = bool(read_command(bare.text).label)
    except CommandError:  # it may be a check from the sheet
        has_a_label = False
    return not has_a_label and all(
        each.character and chat.table.controls(chat.get(each.character)) for each in found
    )


def _actors(chat: CharacterChat, found: list[_Mention]) -> list[Named]:
    actors: dict[str, Named] = {}
    for each in found:
        if each.character is None:
            raise _refusal(each)
        actors[each.character.id] = each.character
    chat.is_secret |= any_private(actors.values())
    return list(actors.values())


def _refusal(mention: _Mention) -> Refusal:
    assert mention.fault
    return Refusal(Error.not_found, mention.fault, example=None)


class _Finder:
    def __init__(self, chat: CharacterChat, text: str) -> None:
        self._chat, self._table, self._text = chat, chat.table, text

    def mentions(self) -> list[_Mention]:
        """A typed one that names nobody is left out, and so is left for the command to refuse."""
        found: list[_Mention] = []
        for match in islice(_MENTION.finditer(self._text), MOST_MENTIONS):
            if found and match.start() < found[-1].end:
                continue
            if match["user"] in self._chat.origin.mentioned:
                found.append(self._of_user(match["user"], *match.span()))
            elif _SIGN.match(match["mention"] or "") and (typed := self._typed_at(match.start())):
                found.append(typed)
        return found

    def _of_user(self, user_id: str, start: int, end: int) -> _Mention:
        table = self._table
        if sender := seats.sender_at(table.connection, table.id, user_id, is_user_id=True):
            member = Named(Member.kind, str(sender.viewer.member_id), str(sender.viewer.name))
            return self._of_member(member, start, end)
        removal = select(removed_users.c.name).filter_by(table_id=table.id, user_id=user_id)
        name = table.connection.scalar(removal)  # `.member add` lets such a person back
        is_clear = name and not names.whole_matches(self._chat.visible(Member), name)
        fault = msg(
            "“{name}” is not at this table. Someone new must first give any command, such as `.help`.",
            name=self._chat.origin.mentioned[user_id],
        )
        return _Mention(start, end, Named(Member.kind, "", str(name)) if is_clear else None, None, fault)

    def _typed_at(self, start: int) -> _Mention | None:
        """The longest name wins, and a member's goes before a character's."""
        following = self._text[start + 1 : start + 2 + LONGEST_NAME].partition("\n")[0]
        lengths = [each.start() for each in islice(_END_OF_A_NAME.finditer(following), _MOST_READINGS)]
        for length in reversed(lengths):
            name, end = following[:length], start + 1 + length
            members = names.whole_matches(self._chat.visible(Member), name)
            characters = names.whole_matches(self._chat.characters(), name)
            if len(members or characters) > 1:
                return None
            namesake = characters[0] if len(characters) == 1 else None
            if members:
                mention = self._of_member(members[0], start, end)
                return mention._replace(character=mention.character or namesake, is_typed=True)
            if namesake:
                return _Mention(start, end, None, namesake, is_typed=True)
        return None

    def _of_member(self, member: Named, start: int, end: int) -> _Mention:
        fault = msg("“{name}” has no active character. Name a character instead.", name=member.name)
        return _Mention(start, end, member, self._active_character_of(member.id), fault)

    def _active_character_of(self, member_id: str) -> Named | None:
        """The one that the member's own commands would use, if the sender sees it."""
        sender = seats.sender_at(self._table.connection, self._table.id, member_id, is_user_id=False)
        seat = (sender and sender.seat) or seats.Seat()
        own = self._characters_by_owner.get(member_id, [])
        active = [each for each in own if each.id == seat.character_id] or own
        if seat.reserved_name or len(active) != 1:
            return None
        return active[0] if self._table.viewer.sees(active[0].visibility, member_id) else None

    @cached_property
    def _characters_by_owner(self) -> dict[str | None, list[Named]]:
        by_owner: dict[str | None, list[Named]] = {}
        for game in chat_games():
            for each in self._table.names(game.character):
                if not each.npc:
                    by_owner.setdefault(each.owner, []).append(each)
        return by_owner

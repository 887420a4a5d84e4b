"""`.pc`, `.npc` and `.as`: characters in any game."""

import re
from functools import partial

from rollwright.chat.character_chat import game_of, seat_of
from rollwright.chat.other_tables import copy_from_another_table
from rollwright.chat.reading import PREFIXES, TypedCommand, chat_games
from rollwright.chat.seats import Seat
from rollwright.chat.table_chat import TableChat
from rollwright.engine.chat import conversation, names
from rollwright.engine.chat.commands import LONGEST_SHEET, USUAL_LONGEST, ChatGame, Reader, chat_command
from rollwright.engine.chat.conversation import no_character, not_understood, require_no_other_case, unread
from rollwright.engine.chat.several import ListReader, OneOfAll, numbered
from rollwright.engine.chat.words import DELETE, LIST, NEW
from rollwright.engine.table import Named, any_private
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.tables.models.tables import OwnName
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable
from rollwright.validation import validated

_MOST_LISTED = 100
_COPIES = re.compile(r"\s[xｘ×х*＊]\s*(\d{1,9})$", re.IGNORECASE)
_NEXT_COMMAND = re.compile(rf"\s(?=[{PREFIXES}])|(?=。)")
_PC = {
    "new": NEW,
    "list": LIST,
    "tag": "tag 切换 绑定 выбрать",
    "rename": "rename 改名 переименовать",
    "del": DELETE,
    "copy": "copy 复制 копировать скопировать копия",
}
_NPC = {"new": "new add 新建", "list": LIST, "del": DELETE, "alias": "alias 别名 化名 псевдоним"}


def new_name(typed: str) -> str:
    return str(validated(OwnName, {"name": conversation.new_name(typed)}).name)


@chat_command(
    "pc 角色 персонаж",
    help=translatable(
        "`.pc new Lin`: name your next character\n`.pc list`: your characters\n"
        "`.pc tag Lin`, `.pc tag 2`: make one active\n`.pc rename Mei`: rename the active one\n"
        "`.pc del Lin`: delete one\n"
        "`.pc copy Lin`: bring one from another table of yours. `.pc copy` lists them"
    ),
    example=translatable(".pc new Lin"),
    second_words=Keywords(_PC),
    takes_an_actor=lambda _, text: Keywords(_PC).at_start(text)[0] == "rename",
)
def _pc(chat: TableChat, text: str) -> None:
    word, rest = Keywords(_PC).at_start(text)
    words = chat.words
    if word == "new":
        chat.table.viewer.require_role("player")
        chat.seat = Seat(reserved_name=chat.free_name(new_name(rest)))
        message = translatable("{name} is your next character. `.help` shows how to give it a sheet.")
        chat.say_to_sender(words.say(message, name=words.name(str(chat.seat.reserved_name))))
    elif word == "tag":
        chosen = _at_that_number(chat, rest) or chat.find(chat.own_characters(), rest)
        chat.seat = seat_of(chosen)
        said = words.say("{name} is your active character.", name=words.name(chosen.name))
        chat.say_to_sender(said, secret=chosen.visibility != "public")
    elif word == "rename":
        _rename(chat, new_name(rest))
    elif word == "del":
        if _at_that_number(chat, rest):  # sent twice, it would delete the next one too
            detail = msg("To delete a character, give its whole name, as the numbers would shift.")
            raise Refusal(Error.bad_command, detail, example=None)
        _delete(chat, chat.find_several(chat.characters(), rest))
    elif word == "copy":
        copy_from_another_table(chat, rest)
    elif not rest:
        active = chat.subject()
        _list(chat, chat.own_characters(), active.id if active else None, has_numbers=True)
    else:
        raise unread(rest)


def _at_that_number(chat: TableChat, text: str) -> Named | None:
    """In `.pc list`. A character that is called so goes first."""
    if names.whole_matches(chat.characters(), text):
        return None
    return {str(at): each for at, each in enumerate(chat.own_characters(), 1)}.get(names.name_key(text))


def _delete(chat: TableChat, characters: list[Named]) -> None:
    chat.for_each(characters, lambda each: chat.run(game_of(each.kind).delete(each.id)))


def _rename(chat: TableChat, name: str) -> None:
    if subject := chat.subject():
        changes: dict[str, str | None] = {"name": chat.free_name(name, but=subject.id)}
        if subject.public_name == subject.name:  # it has no alias
            if not chat.origin.is_direct:
                changes["public_name"] = name
            elif not chat.is_fighting(subject):  # in a fight it keeps the name that the players know
                changes["public_name"] = None
        chat.run(game_of(subject.kind).edit.with_fields(subject.id, **changes))
    elif chat.seat.reserved_name:
        _pc.run(chat, f"new {name}")
    else:
        raise no_character()


def _list(
    chat: TableChat, characters: list[Named], active_id: str | None = None, *, has_numbers: bool = False
) -> None:
    words = chat.words

    def entry(number: int, each: Named) -> str:
        alias = words.name(each.public_name) if each.public_name not in (None, each.name) else ""
        status = game_of(each.kind).status_words.get(each.status or "")
        marks = [words.say(status) if status else "", words.say("in use") if each.id == active_id else ""]
        prefix = f"{number}. " if has_numbers and len(characters) > 1 else ""
        return words.aside(prefix + words.name(each.name), [alias, *marks])

    listed = words.first_of(
        [entry(*each) for each in enumerate(characters[: _MOST_LISTED + 1], 1)], _MOST_LISTED
    )
    chat.say_to_sender(listed or words.say("There is no character yet."), secret=any_private(characters))


def _sheet_after_npc(text: str) -> tuple[Reader, str] | None:
    """With no table to tell which NPCs there are, the name is taken to be a new one's."""
    word, rest = Keywords(_NPC).at_start(text)
    if word not in (None, "new") or not rest:
        return None
    rest, _ = _without_copies(rest)
    game, sheet = _game_and_sheet(
        (_before_a_sheet_keyword(rest) or names.first_name(rest))[1], chat_games()[0]
    )
    return game.read_sheet, sheet


@chat_command(
    "npc 怪物 нип нпс",
    help=translatable(
        "For a GM, best in a private chat with the bot. Put a name of several words in quotes.\n"
        "`.npc Zombie str3 brawl2`, `.npc Golem asp Clay 3`: make or edit a private NPC\n"
        "`.npc Zombie x3`: three copies\n`.npc alias Zombie Shadow`: what players call it\n"
        "`.npc list`, `.npc del Zombie`"
    ),
    example=translatable(".npc Zombie str3 brawl2"),
    longest=LONGEST_SHEET,
    sheet_in=_sheet_after_npc,
)
def _npc(chat: TableChat, text: str) -> None:
    chat.table.viewer.require_role("gm")
    chat.is_secret = True
    word, rest = Keywords(_NPC).at_start(text)
    npcs = names.Names(each for each in chat.characters() if each.npc)
    if word == "del":
        _delete(chat, chat.find_several(npcs, rest))
    elif word == "alias":
        chosen, alias = chat.find_several_first(npcs, rest)
        chat.for_each(chosen, partial(_give_alias, chat, new_name(alias)))
    elif not rest and word != "new":
        _list(chat, npcs)
    elif word == "list" or not rest:
        raise unread(rest)
    elif not _edit_several(chat, npcs, rest):
        rest, copies = _without_copies(rest)
        npc, sheet = _npc_named(chat, npcs, rest)
        if sheet or copies is None:
            _write_npc(chat, npc, sheet)
        if copies is not None:
            if npc.reserved_name:
                made = [each for each in chat.characters() if each.npc]
                npc = seat_of(chat.only(names.whole_matches(made, npc.reserved_name), made))
            chat.run(game_of(npc.character_kind).copy.with_fields(str(npc.character_id), count=copies))


def _give_alias(chat: TableChat, alias: str, npc: Named) -> None:
    """Copies keep their numbers, so that players can tell them apart."""
    number = numbered(npc.name)[1] if chat.is_one_of_several else 1
    chat.run(
        game_of(npc.kind).edit.with_fields(npc.id, public_name=f"{alias} {number}" if number > 1 else alias)
    )


def _edit_several(chat: TableChat, npcs: list[Named], text: str) -> bool:
    """False if the text starts with no list, range or star."""
    entries, sheet = ListReader(npcs, takes_starts=False).at_start(text)
    if not entries or (len(entries) == 1 and entries[0] and not isinstance(entries[0][0], OneOfAll)):
        return False
    chat.for_each(chat.only_each(entries, npcs), lambda npc: _write_npc(chat, seat_of(npc), sheet))
    return True


def _without_copies(text: str) -> tuple[str, int | None]:
    copies = _COPIES.search(text, max(len(text) - 20, 0))
    return (text[: copies.start()].rstrip(), int(copies[1])) if copies else (text, None)


def _npc_named(chat: TableChat, npcs: list[Named], text: str) -> tuple[Seat, str]:
    """Only its whole name finds an NPC here, since any other name makes a new one."""
    marked = _before_a_sheet_keyword(text)
    for name, rest in [marked] if marked else names.name_first(text):
        if found := [
            each
            for each in names.whole_matches(npcs, name)
            if names.name_key(each.name) == names.name_key(name)
        ]:
            return seat_of(chat.only(found, npcs)), rest
    for name, _ in [marked] if marked else names.name_first(text):
        require_no_other_case(npcs, name)
    name, rest = marked or names.first_name(text)
    return Seat(reserved_name=chat.free_name(new_name(name))), rest


def _before_a_sheet_keyword(text: str) -> tuple[str, str] | None:
    """`Grey Wolf asp Fangs 2` needs no quotes, as its keyword shows where the name ends."""
    keywords = Keywords((game, game.sheet_keywords) for game in chat_games())
    for name, rest in reversed([*names.name_first(text)]):
        if rest and keywords.get(rest.split(maxsplit=1)[0]) and not any(map(str.isdigit, name)):
            return name, rest
    return None


def _game_and_sheet(text: str, usual: ChatGame) -> tuple[ChatGame, str]:
    marked, sheet = Keywords((game, game.sheet_keywords) for game in chat_games()).at_start(text)
    return marked or usual, sheet


def _write_npc(chat: TableChat, npc: Seat, text: str) -> None:
    game, sheet = _game_and_sheet(
        text, chat.games_played()[0] if npc.reserved_name else game_of(npc.character_kind)
    )
    if not sheet:
        raise not_understood(msg("The sheet is missing."))
    chat.named, chat.game = npc, game
    game.write_sheet(chat, sheet)


@chat_command(
    "as 扮演 за",
    help=translatable(
        "`.as Zombie .atk Lin`: one command as an NPC, or as another character of yours\n"
        "Any command takes several: a list (`Lin, Mei`), a range of copies (`Zombie2-4`), or all (`Zombie*`)"
    ),
    example=translatable(".as Zombie .atk Lin"),
    has_odds=True,
    longest=LONGEST_SHEET,
    sheet_in=lambda text: "".join(_NEXT_COMMAND.split(text, maxsplit=1)[1:]),
)
def _as(chat: TableChat, text: str) -> None:
    if chat.named:
        raise not_understood()
    name, *command = _NEXT_COMMAND.split(text, maxsplit=1)
    if len(name) > USUAL_LONGEST:
        raise not_understood(msg("A command must follow the name."))
    characters = chat.characters()
    chosen = chat.find_several(characters, name) if command and ListReader(characters).whole(name) else []
    rest = "".join(command)
    if not chosen:  # the command has no prefix, though one that closes it has
        chosen, rest = chat.find_several_first(characters, text)
        rest = f".{rest}"
    for each in chosen:
        chat.table.require_owner(chat.get(each))
    if (typed := chat.commands.command_in(f".odds {rest}" if chat.wants_odds else rest)) is None:
        raise not_understood(msg("A command must follow the name."))
    if typed.commands and typed.commands[0][0] is None and not _is_a_renaming(typed):
        detail = msg("This command is not a character's: give it without `.as`.")
        raise Refusal(Error.bad_command, detail, example=None)
    chat.actors = chosen
    chat.run_command(typed)


def _is_a_renaming(typed: TypedCommand) -> bool:
    return typed.name == "pc" and Keywords(_PC).at_start(typed.text)[0] == "rename"

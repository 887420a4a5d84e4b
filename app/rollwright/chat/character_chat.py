"""Which character a command is for: the one that it names, the sender's active one, or a new one."""

import re
from collections.abc import Iterator
from typing import Any

from rollwright.chat.conversation import Conversation, Origin
from rollwright.chat.reading import chat_games
from rollwright.chat.seats import Channel, Seat, gms_at
from rollwright.engine.characters import AnyCharacter
from rollwright.engine.chat import names
from rollwright.engine.chat.commands import ChatCommand, ChatGame
from rollwright.engine.chat.conversation import C, no_character
from rollwright.engine.chat.party import ALL
from rollwright.engine.chat.several import Entries, ListReader
from rollwright.engine.resources import Owned, Resource
from rollwright.engine.table import Named
from rollwright.messages import msg
from rollwright.notation.vocabulary import HAN
from rollwright.refusal import Error, Refusal
from rollwright.tables.members import member_name_key
from rollwright.tables.stored_table import StoredTable
from rollwright.text.words import Words

# Chinese is typed with no spaces: `林3L` and `3L林`.
_NAME_THEN_AMOUNT = re.compile(rf"^(?P<name>\D*[{HAN}])(?P<amount>\d.*)")
_AMOUNT_THEN_NAME = re.compile(rf"(?P<amount>\d[^{HAN}]*)(?P<name>[{HAN}].*)")


def game_of(kind: str | None) -> ChatGame:
    return next(game for game in chat_games() if game.character.kind == kind)


def seat_of(character: Named) -> Seat:
    return Seat(character.kind, character.id)


class CharacterChat(Conversation):
    def __init__(
        self, table: StoredTable, origin: Origin, channel: Channel, words: Words, seat: Seat
    ) -> None:
        super().__init__(table, origin, channel, words)
        self.seat = seat
        self.named: Seat | None = None
        """The character that this message names, as after `.as`. It goes before the active one."""
        self._visible: dict[object, names.Names] = {}

    @property
    def names_its_character(self) -> bool:
        return self.named is not None

    def visible(self, *kinds: type[Resource]) -> names.Names:
        """Cached, because a command asks for the same names repeatedly, and a table may have thousands."""
        key = kinds, self.table.last_seq, self.table.viewer
        if key not in self._visible:
            self._visible[key] = super().visible(*kinds)
        return self._visible[key]

    def characters(self) -> names.Names:
        """Those of every game that the sender sees."""
        return self.visible(*(game.character for game in chat_games()))

    def games_played(self) -> list[ChatGame]:
        """Those of which the sender sees a character, or else all."""
        return [game for game in chat_games() if self.visible(game.character)] or chat_games()

    def own_characters(self) -> list[Named]:
        return [
            each for each in self.characters() if each.owner == self.table.viewer.member_id and not each.npc
        ]

    def subject(self) -> AnyCharacter | None:
        """A sender who has only one character need not choose it, as it may have been made in the console."""
        seat = self.named or self.seat
        if seat.reserved_name:
            return None
        kinds = (game.character for game in chat_games() if game.character.kind == seat.character_kind)
        found = next((self.table.load(kind, seat.character_id or "") for kind in kinds), None)
        if found and (self.named or found.owner == self.table.viewer.member_id):
            return self.table.get(type(found), found.id)
        own = self.own_characters()
        return self.get(own[0]) if len(own) == 1 else None

    def get(self, character: Named) -> AnyCharacter:
        return self.table.get(game_of(character.kind).character, character.id)

    def character_if_any(self, kind: type[C]) -> C | None:
        subject = self.subject()
        if subject is None or isinstance(subject, kind):
            return subject
        detail = msg(
            "This character is of another game. {commands} "
            "`.pc tag` or `.pc new`, with a name, picks or starts another.",
            commands=game_of(subject.kind).own_commands,
        )
        raise Refusal(Error.bad_command, detail, example=None)

    def choose(self, name: str) -> None:
        if self.named:
            return
        own = names.whole_matches(self.own_characters(), name)
        is_reserved = names.name_key(name) == names.name_key(self.seat.reserved_name or "")
        if not (own or is_reserved) and (alike := names.matches_in_any_case(self.own_characters(), name)):
            self.is_secret |= alike[0].visibility != "public"
            detail = msg(
                "“{name}” may mean “{known}”. Type that as it is written here, "
                "or first send `.pc new {name}`.",
                name=name,
                known=alike[0].name,
            )
            raise Refusal(Error.bad_command, detail, example=None)
        self.seat = seat_of(self.only(own, own)) if own else Seat(reserved_name=name)

    @property
    def keeper(self) -> str | None:
        return str(self.table.row.first_gm_id) if self.origin.user else self.table.viewer.member_id

    def new_character(self) -> dict[str, Any]:
        if self.named:
            name = self.named.reserved_name
            public_name = None if self.origin.is_direct else name  # in a channel, it is known already
            return {
                "name": name,
                "public_name": public_name,
                "npc": True,
                "visibility": "private",
                "owner": self.keeper,
            }
        if not self.seat.reserved_name and self.own_characters():
            raise no_character()  # the sender has several, and has chosen none
        return {"name": self.free_name(self.seat.reserved_name or self.table.viewer.name or "")}

    def free_name(self, name: str, but: str | None = None) -> str:
        """Refuse a name that another character has. A player may not use a GM's name either."""
        gms = () if self.table.is_gm else gms_at(self.table.connection, self.table.id)
        if member_name_key(name) in (member_name_key(gm.name) for gm in gms):
            raise Refusal(Error.name_taken, msg("Someone here has this name: choose another."))
        key = names.name_key(name)
        if taken := [
            each for each in self.characters() if names.name_key(each.name) == key and each.id != but
        ]:
            self.is_secret |= taken[0].visibility != "public"
            detail = msg("A character has this name already. Choose another with `.pc new` and a name.")
            raise Refusal(Error.bad_command, detail, example=None)
        return name

    def made(self, character: AnyCharacter) -> None:
        if not self.named:
            self.seat = Seat(character.kind, character.id)

    def targets(self, kind: type[Owned]) -> list[Named]:
        seen, game = self.visible(kind), game_of(kind.kind)
        ids = {each.id for each in seen}
        fought = game.fighters(self.table).items()
        return seen + [Named(kind.kind, each, name) for each, name in fought if each not in ids]

    def is_fighting(self, character: Named | Owned) -> bool:
        """For a private character: whether everyone sees its public name in a fight."""
        return any(
            character.id in game.fighters(self.table)
            for game in chat_games()
            if game.character.kind == character.kind
        )

    def introduce(self, character: Named) -> None:
        self.require_whole_names()
        if character.visibility == "public" or character.public_name or not character.npc:
            return
        if self.origin.is_direct:
            said = self.words.say(
                "Players have no name for {name}. `.npc alias` gives it one.",
                name=self.words.name(character.name),
            )
            self.say(said, secret=True)
        else:
            self.run(
                game_of(character.kind).edit.with_fields(character.id, public_name=character.name), quiet=True
            )

    def take_characters_from(self, text: str, command: ChatCommand) -> tuple[list[Named], str]:
        """The characters that the text names in full, if any, and the rest of the text."""
        characters = self.characters() if text else names.Names()
        reader = ListReader(characters, takes_starts=False)

        def readings() -> Iterator[tuple[Entries, str]]:
            yield from ((reader.whole(name), rest) for name, rest in names.name_after_an_amount(text))
            entries, rest = reader.at_start(text, spaces_separate=True)
            if any(map(str.isalpha, rest)):  # in `.hurt Anya Wolf 1`, the second name may be an Aspect's
                yield entries, rest
            yield reader.at_start(text)
            first, *others = text.split(maxsplit=1) or [""]  # `.rest film Lin`
            yield reader.whole("".join(others)), first
            if joined := _AMOUNT_THEN_NAME.fullmatch(text):
                yield reader.whole(joined["name"]), joined["amount"]
            if joined := _NAME_THEN_AMOUNT.fullmatch(text):
                entries = reader.whole(joined["name"])
                # `僵尸23L` may be for `僵尸 2`.
                if entries and not any(map(reader.has_copies, entries[-1])):
                    yield entries, joined["amount"]

        for entries, rest in readings():
            if entries:
                return self.only_each(entries, characters), rest
        words = _NAME_THEN_AMOUNT.sub(r"\g<name> \g<amount>", text) if ALL.at_start(text)[0] else text
        return self._take_all_from(words.split(), command) or ([], text)

    def _take_all_from(self, words: list[str], command: ChatCommand) -> tuple[list[Named], str] | None:
        for at in (-1, 0) if self.table.is_gm and words else ():
            if command.all_means and ALL.get(words[at]):
                del words[at]
                chosen = [[each] for each in command.all_means(self.characters())]
                return self.only_each(chosen, self.characters()), " ".join(words)
        return None

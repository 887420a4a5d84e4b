"""Which character a command is for, which game's command runs, and whether it was read with no guess."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import select

from rollwright.chat.conversation import Conversation, Origin
from rollwright.chat.reading import ReadSheet, Typed, chat_games, command_in
from rollwright.chat.seats import Channel, Seat, gms_at
from rollwright.chat.typed_rolls import roll_typed
from rollwright.engine.chat import names
from rollwright.engine.chat.commands import USUAL_LONGEST, ChatCommand, ChatGame
from rollwright.engine.chat.conversation import C, Done, T, no_character, not_understood
from rollwright.engine.commands import Command
from rollwright.engine.event_texts import D, EventText
from rollwright.engine.resources import Owned, Resource
from rollwright.engine.table import Named
from rollwright.messages import Message, msg, sentences, verbatim
from rollwright.refusal import Error, Refusal
from rollwright.store.schema import events
from rollwright.tables.members import member_name_key
from rollwright.tables.stored import StoredTable
from rollwright.text.words import Words

_MOST_RECENT = 100


def game_of(kind: str | None) -> ChatGame | None:
    return next((game for game in chat_games() if game.character.kind == kind), None)


class TableChat(Conversation):
    def __init__(
        self, table: StoredTable, origin: Origin, channel: Channel, words: Words, seat: Seat
    ) -> None:
        super().__init__(table, origin, channel, words)
        self.seat = seat
        self.named: Seat | None = None
        """The character that this message names, as after `.as`. It goes before the active one."""
        self.command: ChatCommand | None = None
        self._sheet: ReadSheet | None = None
        self._mentions: list[str] = []
        self._visible: dict[object, names.Names] = {}

    def perform(self, typed: Typed) -> None:
        """Carry out a message. Whatever its command is, it is refused if it would act on a guess."""
        self._sheet, before = typed.sheet, self._stored_state()
        if typed.commands and not typed.commands[0][1].is_prose:
            self._mentions = names.mentions_in(typed.text)
        try:
            self.run_command(typed)
        except Refusal as refusal:
            remedy = self._stray_mention()
            if remedy and remedy != refusal.message and refusal.code in (Error.bad_command, Error.not_found):
                refusal.message = sentences([remedy, refusal.message])
            raise
        self._require_no_stray_mention()
        if self._stored_state() != before:
            self.require_whole_names()

    def roll(self, command: Command[D], tell: EventText[D] | None = None, *, says_more: bool = False) -> Done:
        self._require_no_stray_mention()
        # From here on, a name counts as typed whole, unless the roll would be the first to tell all of it.
        self.picked = [each if self._is_untold(each) else Named(*each) for each in self.picked]
        self.require_whole_names()
        return self.run(command, tell, says_more=says_more)

    def _is_untold(self, picked: Named) -> bool:
        goes_by_its_name = picked.visibility != "public" and picked.public_name == picked.name
        return isinstance(picked, names.CutShort) and goes_by_its_name and not self.is_fighting(picked)

    def is_fighting(self, character: Named | Owned) -> bool:
        """For a private character: whether everyone sees its public name in a fight."""
        game = game_of(character.kind)
        return game is not None and character.id in game.fighters(self.table)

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
        elif game := game_of(character.kind):
            self.run(game.edit(character.id, {"public_name": character.name}), quiet=True)

    def _stored_state(self) -> object:
        return self.table.last_seq, self.seat, self.channel

    def _stray_mention(self) -> Message | None:
        picked = " ".join(names.name_key(f"{each.name} {each.public_name or ''}") for each in self.picked)
        if all(names.name_key(each) in picked for each in self._mentions):
            return None
        return msg(
            "A mention is read only in place of a name, so leave this one out. "
            "To act for another character, start with `.as` and its name."
        )

    def _require_no_stray_mention(self) -> None:
        if remedy := self._stray_mention():
            raise Refusal(Error.bad_command, remedy, example=None)

    @property
    def names_its_character(self) -> bool:
        return self.named is not None

    def read(self, reader: Callable[[str], T], sheet: str) -> T:
        if len(sheet) <= USUAL_LONGEST:
            return reader(sheet)
        if self._sheet is None or self._sheet[:2] != (reader, sheet):
            raise not_understood(
                msg("Before a long sheet, put the name in quotes. For Aspects, put `asp` after the name.")
            )
        if isinstance(self._sheet.result, Refusal):
            raise self._sheet.result
        result: T = self._sheet.result
        return result

    def recent_events(self, seconds: float) -> Sequence[tuple[str, str | None]]:
        recent = select(events.c.type, events.c.member_id).where(
            events.c.table_id == self.table.id,
            events.c.seq > self.table.last_seq - _MOST_RECENT,
            events.c.at > datetime.now(UTC) - timedelta(seconds=seconds),
            ~events.c.undone,
        )
        return [
            (row.type, row.member_id)
            for row in self.table.connection.execute(recent.order_by(events.c.seq.desc()))
        ]

    def run_command(self, typed: Typed) -> None:
        self.asks_to_hide, self.wants_odds = typed.visibility != "public", typed.wants_odds
        self.visibility = "private" if self.origin.is_direct and not self.asks_to_hide else typed.visibility
        if not typed.commands:
            self.command = None
            roll_typed(self, typed.text, self.subject() if self.named else None)
            return
        self.command, text = typed.commands[0][1], typed.text
        most = self.command.longest
        if self.command.sheet_in and not self._sheet and len(text) <= most:
            most = USUAL_LONGEST
        if len(text) > most:
            raise not_understood(msg("This command takes at most {most:,} characters.", most=most))
        if typed.wants_odds and not self.command.has_odds:
            detail = msg("Only a check or an attack has odds.")
            raise Refusal(Error.bad_command, detail, example=verbatim(".odds .ww 7 dc3"))
        # A sheet or a note may have any lines. Elsewhere a second command would become a name or a label.
        if self.command.longest == USUAL_LONGEST and any(map(command_in, text.splitlines()[1:])):
            raise Refusal(Error.bad_command, msg("Send each command as a message of its own."), example=None)
        if self.command.names_a_character:
            text = self._without_its_character(text)
            if self.table.is_gm and self.subject() is None:  # a GM need have no character of its own
                raise not_understood(msg("End with the whole name of a character at this table."))
        if len(typed.commands) > 1:
            if (subject := self.subject()) is None:
                raise no_character(self.table.is_gm)
            of_its_game = (each for game, each in typed.commands if game is game_of(subject.kind))
            self.command = next(of_its_game, self.command)
        self.command.run(self, text)

    def visible(self, *kinds: type[Resource]) -> names.Names:
        """A command asks for the same names again and again, and a table may have thousands."""
        key = kinds, self.table.last_seq, self.table.viewer
        if key not in self._visible:
            self._visible[key] = super().visible(*kinds)
        return self._visible[key]

    def characters(self) -> names.Names:
        """Those of every game that the sender sees."""
        return self.visible(*(game.character for game in chat_games()))

    def own_characters(self) -> list[Named]:
        return [
            each for each in self.characters() if each.owner == self.table.viewer.member_id and not each.npc
        ]

    def subject(self) -> Owned | None:
        """A sender with one character need not have chosen it: it may come from the console."""
        seat = self.named or self.seat
        if seat.reserved_name:
            return None
        game = game_of(seat.character_kind)
        found = self.table.load(game.character, seat.character_id or "") if game else None
        if found and (self.named or found.owner == self.table.viewer.member_id):
            return self.table.get(type(found), found.id)
        own = self.own_characters()
        return self.get(own[0]) if len(own) == 1 else None

    def get(self, character: Named) -> Owned:
        game = game_of(character.kind)
        assert game
        return self.table.get(game.character, character.id)

    def character_if_any(self, kind: type[C]) -> C | None:
        subject = self.subject()
        if subject is None or isinstance(subject, kind):
            return subject
        detail = msg(
            "This character is of another game: `.help` has its commands. "
            "`.pc tag` or `.pc new`, with a name, picks or starts another."
        )
        raise Refusal(Error.bad_command, detail, example=None)

    def choose(self, name: str) -> None:
        if self.named:
            return
        own = names.whole_matches(self.own_characters(), name)
        self.seat = seat_of(self.only(own, own)) if own else Seat(reserved_name=name)

    def new_character(self) -> dict[str, Any]:
        if self.named:
            name = self.named.reserved_name
            public_name = None if self.origin.is_direct else name  # the channel has read it
            # An owner sees its characters. The API key's member stays a GM, whereas a person may not.
            owner = self.table.row.first_gm_id if self.origin.user else self.table.viewer.member_id
            return {
                "name": name,
                "public_name": public_name,
                "npc": True,
                "visibility": "private",
                "owner": owner,
            }
        if not self.seat.reserved_name and self.own_characters():
            raise no_character()  # which of them is meant?
        return {"name": self.free_name(self.seat.reserved_name or self.table.viewer.name or "")}

    def free_name(self, name: str, but: str | None = None) -> str:
        """Two characters of one name could not be told apart, nor a player's from the GM of that name."""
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

    def made(self, character: Owned) -> None:
        if not self.named:
            self.seat = Seat(character.kind, character.id)

    def targets(self, kind: type[Owned]) -> list[Named]:
        seen, game = self.visible(kind), game_of(kind.kind)
        assert game
        ids = {each.id for each in seen}
        fought = game.fighters(self.table).items()
        return seen + [Named(kind.kind, each, name) for each, name in fought if each not in ids]

    def _without_its_character(self, text: str) -> str:
        """These commands all change their character, so only a whole name finds it."""
        characters = self.characters() if text else names.Names()
        first, *others = text.split(maxsplit=1) or [""]  # `.rest film Lin`
        for name, rest in [
            *names.name_after_an_amount(text),
            *names.name_first(text),
            ("".join(others), first),
        ]:
            if name and (found := names.whole_matches(characters, name)):
                self.named = seat_of(self.only(found, characters))
                return rest
        return text


def seat_of(character: Named) -> Seat:
    return Seat(character.kind, character.id)

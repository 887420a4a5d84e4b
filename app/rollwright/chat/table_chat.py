"""Carrying out one message: which game's command runs, and the checks that hold for every command."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from rollwright.chat import guesses
from rollwright.chat.character_chat import game_of, seat_of
from rollwright.chat.mentions import resolve_mentions
from rollwright.chat.other_bots import our_way
from rollwright.chat.reading import CommandReader, ReadSheet, TypedCommand, chat_games
from rollwright.chat.refusals import for_people
from rollwright.chat.repeating import RepeatingChat
from rollwright.chat.typed_rolls import as_a_check, roll_sum, roll_typed
from rollwright.engine.chat import names
from rollwright.engine.chat.commands import USUAL_LONGEST, Awaited, ChatCommand, ChatGame
from rollwright.engine.chat.conversation import Done, T, no_character, not_understood
from rollwright.engine.commands import Command
from rollwright.engine.event_texts import D, EventText
from rollwright.engine.table import Named
from rollwright.messages import msg, sentences, verbatim
from rollwright.refusal import Error, ErrorCode, Refusal


class TableChat(RepeatingChat):
    commands: CommandReader
    command: ChatCommand | None = None
    game: ChatGame | None = None
    """The game whose command runs."""
    _sheet: ReadSheet | None = None
    _mentions: Sequence[str] = ()
    _mentioned_actors: Sequence[Named] = ()

    def perform(self, typed: TypedCommand, commands: CommandReader) -> None:
        """Carry out a message. Whatever its command is, it is refused if it would act on a guess."""
        self.commands, self._sheet, before = commands, typed.sheet, self._stored_state()
        typed, self.actors, mentioned = resolve_mentions(self, typed, commands)
        if typed.commands and not typed.commands[0][1].is_prose:
            self._mentions = [*mentioned, *names.mentions_in(typed.text)]
        self._mentioned_actors = self.actors
        # Most messages are rolls, which need not pay for a look at the fights.
        is_a_roll = not typed.closing and (not typed.commands or typed.commands[0][1].is_check)
        awaited = self._awaited() if self.can_ping and not is_a_roll else None
        try:
            self.run_command(typed)
        except Refusal as refusal:
            self._require_own_actors()  # that is the first thing to tell a player who tried it
            self._reword(refusal)
            if answer := our_way(typed):
                refusal.message, refusal.example = answer, None
            raise
        self.require_no_stray_mention()
        if self._stored_state() != before:
            self.require_whole_names()
            self._require_own_actors()
            if awaited is not None and not self.moved_to:
                self._ping_all(each for each in self._awaited() if each not in awaited)

    def require_no_stray_mention(self) -> None:
        if remedy := guesses.stray_mention_remedy(self, self._mentions):
            raise Refusal(Error.bad_command, remedy, example=None)

    def _require_own_actors(self) -> None:
        """By a mention anyone may look at a sheet, but only its owner or a GM acts for it."""
        for each in self._mentioned_actors:
            self.table.require_owner(self.get(each))

    def _awaited(self) -> set[tuple[ChatGame, Awaited]]:
        return {(game, each) for game in chat_games() for each in game.awaited(self.table)}

    def _ping_all(self, awaited: Iterable[tuple[ChatGame, Awaited]]) -> None:
        for game, each in sorted(awaited, key=lambda pair: pair[1].character):
            self.ping(self.table.linked(game.character, each.character))

    @property
    def _unable_to_act(self) -> Collection[ErrorCode]:
        return self.game.unable_to_act if self.game else ()

    def _reword(self, refusal: Refusal) -> None:
        game = self.game
        refusal.message = (game and game.reword(self, refusal)) or for_people(refusal)
        if game and refusal.code in game.next_steps and refusal.example is ...:
            refusal.example = game.next_steps[refusal.code]
        remedy = guesses.stray_mention_remedy(self, self._mentions)
        if remedy and remedy != refusal.message and refusal.code in (Error.bad_command, Error.not_found):
            refusal.message = sentences([remedy, refusal.message])

    def roll(
        self, command: Command[D], tell: EventText[D] | None = None, *, has_extra_text: bool = False
    ) -> Done:
        self.require_no_stray_mention()
        self._require_own_actors()
        guesses.accept_starts_of_names(self)
        return self.run(command, tell, has_extra_text=has_extra_text)

    def roll_total(self, roll: str, label: str, *, secret: bool = False) -> int:
        self.require_whole_names()  # its total goes into a change
        return roll_sum(self, roll, label, "private" if secret else self.visibility)

    def _stored_state(self) -> object:
        return self.table.last_seq, self.seat, self.channel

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

    def run_command(self, typed: TypedCommand) -> None:
        """Run it for the sender or for each of the `actors`, and then the command that closes it, if any."""
        if not typed.closing:
            self._run_for_actors(typed)
            return
        close = partial(self._run_for_actors, typed.closing)
        self.rehearse(close)
        self._run_for_actors(typed)
        self.carry_out(close)

    def _run_for_actors(self, typed: TypedCommand) -> None:
        def run_for(actor: Named | None) -> None:
            self.named = actor and seat_of(actor)
            self._run(typed)

        if not self.actors or (typed.commands and typed.commands[0][1].runs_once):
            run_for(next(iter(self.actors), None))
        else:
            self.for_each(self.actors, run_for)

    def _run(self, typed: TypedCommand) -> None:
        self.asks_to_hide, self.wants_odds = typed.visibility != "public", typed.wants_odds
        self.visibility = "private" if self.origin.is_direct and not self.asks_to_hide else typed.visibility
        if not typed.commands:
            self._roll_typed(typed)
            return
        (self.game, self.command), text = typed.commands[0], typed.text
        most = self.command.longest
        if self.command.sheet_in and not self._sheet and len(text) <= most:
            most = USUAL_LONGEST
        if len(text) > most:
            raise not_understood(msg("This command takes at most {most:,} characters.", most=most))
        if typed.wants_odds and not self.command.has_odds:
            detail = msg("Only a check or an attack has odds.")
            raise Refusal(Error.bad_command, detail, example=verbatim(".odds .ww 7 dc3"))
        # A sheet or a note may have any lines. Elsewhere a second command would become a name or a label.
        if self.command.longest == USUAL_LONGEST and any(
            map(self.commands.command_in, text.splitlines()[1:])
        ):
            raise Refusal(Error.bad_command, msg("Send each command as a message of its own."), example=None)
        chosen: list[Named] = []
        if self.command.names_a_character:
            chosen, text = self.take_characters_from(text, self.command)
        if chosen and len(self.actors) > 1:
            raise not_understood(msg("Name the characters after `.as` or after the command, but not both."))
        if chosen:
            self.for_each(chosen, partial(self._run_for_subject, typed, text))
        elif self.command.names_a_character and self.table.is_gm and self.subject() is None:
            # A GM need have no character of its own. The refusal's example is of the game that is played.
            played = self.games_played()
            self.game, self.command = min(typed.commands, key=lambda each: each[0] not in played)
            raise not_understood(msg("End with the whole name of a character at this table."))
        else:
            self._run_for_subject(typed, text)

    def _roll_typed(self, typed: TypedCommand) -> None:
        self.game = self.command = None
        try:
            roll_typed(self, typed.text)
        except Refusal as refusal:
            if refusal.code is not Error.bad_command or not (check := as_a_check(self, typed)):
                raise
            self._run(check)

    def _run_for_subject(self, typed: TypedCommand, text: str, named: Named | None = None) -> None:
        self.named = seat_of(named) if named else self.named
        self.game, self.command = typed.commands[0]
        if len(typed.commands) > 1:
            if (subject := self.subject()) is None:
                raise no_character(self.table.is_gm)
            of_its_game = (each for each in typed.commands if each[0] is game_of(subject.kind))
            self.game, self.command = next(of_its_game, typed.commands[0])
        self.command.run(self, text)

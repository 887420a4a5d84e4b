"""A message of several steps, such as one for each character: all of them happen, or none.

A rollback leaves the table's next dice as they were, so a refusal must not tell anything of them. Each step
is therefore rehearsed before the first is carried out. If dice have been drawn and a step is refused even so,
as when the last bullet is gone, the rolls stand and that step is left out.
"""

from abc import abstractmethod
from collections.abc import Callable, Collection, Sequence
from functools import partial

from rollwright.chat.character_chat import CharacterChat
from rollwright.engine.chat.conversation import Done, too_many_at_once
from rollwright.engine.chat.several import MOST_AT_ONCE, OneOfAll
from rollwright.engine.commands import Command
from rollwright.engine.event_texts import D, EventText
from rollwright.engine.table import Named, any_private
from rollwright.refusal import ErrorCode, Refusal
from rollwright.text.rolls import WARNING_SIGN

_MOST_LISTED = 10


class _RehearsedError(Exception):
    """Ends the rehearsal of a step, whose command has passed its checks."""


class RepeatingChat(CharacterChat):
    _is_rehearsal = False
    _repeats = 1

    @property
    def is_one_of_several(self) -> bool:
        return self._repeats > 1

    @property
    @abstractmethod
    def _unable_to_act(self) -> Collection[ErrorCode]: ...

    @abstractmethod
    def _reword(self, refusal: Refusal) -> None: ...

    def run(
        self,
        command: Command[D],
        tell: EventText[D] | None = None,
        *,
        quiet: bool = False,
        has_extra_text: bool = False,
    ) -> Done:
        if self._is_rehearsal:
            command.prepare(self.table)
            raise _RehearsedError
        return super().run(command, tell, quiet=quiet, has_extra_text=has_extra_text)

    def introduce(self, character: Named) -> None:
        if not self._is_rehearsal:  # it is the command after this one that may be refused
            super().introduce(character)

    def for_each(self, chosen: Sequence[Named], act: Callable[[Named], object]) -> None:
        if len(chosen) == 1:
            act(chosen[0])
            return
        if (outer := self._repeats) * len(chosen) > MOST_AT_ONCE:
            raise too_many_at_once()
        self._repeats *= len(chosen)
        try:
            able = self._able(chosen, act)
            if self._is_rehearsal:
                raise _RehearsedError
            for each in able:
                self.carry_out(partial(act, each), each)
        finally:
            self._repeats = outer
        if unable := [each for each in chosen if each not in able]:
            listed = self.words.first_of([self.words.name(each.name) for each in unable], _MOST_LISTED)
            said = self.words.say("These cannot act, and are left out: {names}", names=listed)
            self.say(said, secret=any_private(unable))

    def _able(self, chosen: Sequence[Named], act: Callable[[Named], object]) -> list[Named]:
        """Whoever types `Ghoul*` need not look up which of them are down."""
        able, refusals = [], []
        for each in chosen:
            try:
                self.rehearse(partial(act, each))
            except Refusal as refusal:
                if not (isinstance(each, OneOfAll) and refusal.code in self._unable_to_act):
                    self.refused_for = self.refused_for or each
                    raise
                refusals.append(refusal)
            else:
                able.append(each)
        if not able:
            raise refusals[0]
        return able

    def rehearse(self, step: Callable[[], object]) -> None:
        before = self._is_rehearsal, self.lines, self.seat, self.named
        self._is_rehearsal, self.lines = True, []
        try:
            step()
        except _RehearsedError:
            pass
        finally:
            self._is_rehearsal, self.lines, self.seat, self.named = before

    def carry_out(self, step: Callable[[], object], subject: Named | None = None) -> None:
        try:
            step()
        except Refusal as refusal:
            if not self.has_drawn_dice:
                raise
            self._reword(refusal)
            cause = self.words.render(refusal.message)
            said = self.words.say("The rolls stand, but a step is left out. {cause}", cause=cause)
            if subject:
                said = self.words.about(self.words.name(subject.name), said)
            is_secret = self.refusal_is_secret or bool(subject and any_private([subject]))
            self.say(f"{WARNING_SIGN} {said}", secret=is_secret)

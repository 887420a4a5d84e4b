"""One message at a table, as a chat command sees it: who is meant, what it can do, and how it answers."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from rollwright.engine.characters import AnyCharacter
from rollwright.engine.chat import names
from rollwright.engine.chat.several import MOST_AT_ONCE, Entries, ListReader
from rollwright.engine.chat.words import CLEAR, DELETE, LIST, SHOW
from rollwright.engine.commands import Command
from rollwright.engine.event_texts import D, EventText
from rollwright.engine.jobs import Job
from rollwright.engine.resources import Owned, Resource, RollVisibility
from rollwright.engine.table import Named, TableView, any_private
from rollwright.messages import Message, msg, verbatim
from rollwright.refusal import Error, Refusal
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words

C = TypeVar("C", bound=AnyCharacter)
T = TypeVar("T")

# For this long, a message may have been typed before its sender saw the last one.
SECONDS_TO_NOTICE = 5
_MOST_LISTED = 10
_COMMAND_WORDS = Keywords({True: f"{CLEAR} {DELETE} {LIST} {SHOW}"})


class Done(NamedTuple):
    data: Any
    """All of its event's `data`, even what the sender may not see; None if nothing changed."""
    answer: Any
    """What the command's route would answer. A resource is as stored."""


def not_understood(message: Message | None = None) -> Refusal:
    """Its reply gets the command's example."""
    return Refusal(Error.bad_command, message or msg("This is not understood."))


def unread(part: str) -> Refusal:
    return not_understood(msg("This part is not understood: “{part}”.", part=part[:40]) if part else None)


def too_many_at_once() -> Refusal:
    detail = msg("One message acts on at most {most} characters: name fewer.", most=MOST_AT_ONCE)
    return Refusal(Error.bad_command, detail, example=None)


def new_name(typed: str) -> str:
    """The name to give something. In `.nn clr`, the last word was not meant as one."""
    if _COMMAND_WORDS.get(typed):
        detail = msg("“{word}” does nothing in this command. As a name, put it in quotes.", word=typed)
        raise not_understood(detail)
    if not (name := names.without_quotes(typed)):
        raise not_understood(msg("A name is missing."))
    return name


def require_no_other_case(known: Iterable[Named], typed: str) -> None:
    """For a name that may be new. `Оборотня` is more likely `Оборотень` with a case ending."""
    if not names.whole_matches(known, typed) and (found := names.matches_in_any_case(known, typed)):
        detail = msg(
            "“{name}” may mean “{known}”. Type that as it is written here, or put a new name in quotes.",
            name=typed,
            known=found[0].name,
        )
        raise Refusal(Error.bad_command, detail, example=None)


class Chat(ABC):
    """Build each request with `with_fields` or `validated`, so that a bad value is a refusal.

    Never refuse because of what the dice showed: the roll would be undone, and the same dice would come next.

    Pick every name with `only`, or with the methods that call it. The message is then refused if it changes
    anything by the start of a name, except through `roll`, or if it has a mention that picked nothing.
    """

    table: TableView
    """With the sender's rights."""
    words: Words
    visibility: RollVisibility = "public"
    """Who sees a check or a new action. `.wwh` and a private chat with the bot make it private."""
    asks_to_hide = False
    wants_odds = False
    is_secret = False
    """Whether a refusal must go to the sender alone. Reading a private resource has that effect too."""
    picked: Sequence[Named] = ()
    """All that `only` has picked for this message."""
    actors: Sequence[Named] = ()
    """All that `.as` names."""

    @property
    @abstractmethod
    def is_one_of_several(self) -> bool:
        """Whether `for_each` is repeating this command, which should then say little."""

    @abstractmethod
    def for_each(self, chosen: Sequence[Named], act: Callable[[Named], object]) -> None:
        """Act for all of them or none. Each act is first rehearsed, up to its first `run` or `roll`."""

    @abstractmethod
    def rehearse(self, step: Callable[[], object]) -> None:
        """Raise the refusal that the step would meet now, if any. It changes nothing, and says nothing."""

    @abstractmethod
    def carry_out(self, step: Callable[[], object], subject: Named | None = None) -> None:
        """For a step that has been rehearsed. If it is refused after dice were drawn, it is only left out."""

    @abstractmethod
    def roll_total(self, roll: str, label: str, *, secret: bool = False) -> int:
        """Roll plain dice as an event of their own. First rehearse what their extremes would do."""

    @property
    @abstractmethod
    def names_its_character(self) -> bool:
        """Whether the message says whom it is for, as `.as` does."""

    @abstractmethod
    def read(self, reader: Callable[[str], T], sheet: str) -> T:
        """What the reader makes of it. A long sheet has been read already, by the command's `sheet_in`."""

    @abstractmethod
    def recent_events(self, seconds: float) -> Sequence[tuple[str, str | None]]:
        """The type and the member's id of each event of the last seconds that stands, the newest first."""

    @abstractmethod
    def roll(
        self, command: Command[D], tell: EventText[D] | None = None, *, has_extra_text: bool = False
    ) -> Done:
        """As `run`, for a roll or an attack: the only changes for which the start of a name is enough."""

    @abstractmethod
    def introduce(self, character: Named) -> None:
        """Call it before a character joins a fight. An NPC named in the channel gets that as its alias."""

    @abstractmethod
    def run(
        self,
        command: Command[D],
        tell: EventText[D] | None = None,
        *,
        quiet: bool = False,
        has_extra_text: bool = False,
    ) -> Done:
        """Carry it out, and tell its event. `tell` words it, and gets only what each reader may see.

        `has_extra_text` means that it adds something to the event's own text, such as a next step. The reply
        then has no `seq`, so a tabletop shows it even though its feed has shown the event.
        """

    @abstractmethod
    def change_settings(self, changes: dict[str, Any]) -> None:
        """As `run`, for a merge patch of the table's settings."""

    @abstractmethod
    def say(self, text: str, *, secret: bool = False, topic: str | None = None) -> None:
        """To the channel or, if it is secret, to the sender. Users' names in it must be escaped.

        Of the lines with one `topic`, such as a character's health, a reader gets only the last. An empty
        text only takes the earlier one away.
        """

    @abstractmethod
    def say_later(self, job: Job[T], text: Callable[[T], str], *, secret: bool = False) -> None:
        """For odds, which are worked out once the table is unlocked. The job may not refuse."""

    @abstractmethod
    def say_to_gms(self, text: str, *, topic: str | None = None) -> None:
        """To each GM who can be reached. The channel may learn that there was such a reply."""

    @abstractmethod
    def ping(self, character: AnyCharacter) -> None:
        """Notify its player with the channel's reply. An NPC or a private character pings nobody."""

    def say_about(self, resource: Resource, text: str, *, topic: str | None = None) -> None:
        self.say(text, secret=resource.audience()[0] != "public", topic=topic)

    @abstractmethod
    def character_if_any(self, kind: type[C]) -> C | None:
        """The one that the message names, or else the sender's active one. One of another game is refused."""

    def character(self, kind: type[C]) -> C:
        if (character := self.character_if_any(kind)) is None:
            raise no_character(self.table.is_gm)
        return character

    @abstractmethod
    def choose(self, name: str) -> None:
        """Go on with the sender's character of this whole name, or else with a new one of that name."""

    @property
    @abstractmethod
    def keeper(self) -> str | None:
        """The member to own a GM's secrets. A person who lost the GM's role would still see their own."""

    @abstractmethod
    def new_character(self) -> dict[str, Any]:
        """The name, and for an NPC the other fields, of the character to make. Call `made` after it."""

    @abstractmethod
    def made(self, character: AnyCharacter) -> None:
        """It becomes the sender's active character, unless it is an NPC."""

    @abstractmethod
    def targets(self, kind: type[Owned]) -> list[Named]:
        """The characters that the sender sees, and by their public names those that it fights."""

    def visible(self, *kinds: type[Resource]) -> names.Names:
        sees = self.table.viewer.sees
        return names.Names(
            each for kind in kinds for each in self.table.names(kind) if sees(each.visibility, each.owner)
        )

    def find(self, candidates: Sequence[Named], typed: str) -> Named:
        return self.only(names.first_match(candidates, [(typed, "")])[0], candidates)

    def find_first(self, candidates: Sequence[Named], text: str) -> tuple[Named, str]:
        """The one that the text starts with, and the rest of the text."""
        found, rest = names.first_match(candidates, list(names.name_first(text)))
        return self.only(found, candidates), rest

    def find_several(self, candidates: Sequence[Named], text: str) -> list[Named]:
        """All that a text of nothing but names stands for: a list, a range of copies, or all copies."""
        return self.only_each(ListReader(candidates).whole(text), candidates)

    def find_several_first(
        self, candidates: Sequence[Named], text: str, *, spaces_separate: bool = False
    ) -> tuple[list[Named], str]:
        """All that the text starts with, and the rest of the text."""
        entries, rest = ListReader(candidates).at_start(text, spaces_separate=spaces_separate)
        return self.only_each(entries, candidates), rest

    def only_each(self, entries: Entries, candidates: Sequence[Named]) -> list[Named]:
        if len(entries) > MOST_AT_ONCE:
            raise too_many_at_once()
        chosen = [self.only(found, candidates) for found in entries or [[]]]
        if len({each.id for each in chosen}) < len(chosen):
            raise not_understood(msg("Someone is named twice here: name each once."))
        return chosen

    def only(self, found: Sequence[Named], candidates: Sequence[Named]) -> Named:
        """A refusal never quotes what was typed, which may be a guess at a private name."""
        if len(found) == 1:
            self.picked = [*self.picked, found[0]]
            return found[0]
        if found and len({names.name_key(each.name) for each in found}) == 1:
            detail = msg(
                "Several have this name: {names}. "
                "Give one another, with `.pc rename`, `.npc alias` or `.nn`.",
                names=self._listed(found),
            )
        elif found and not all(isinstance(each, names.CutShort) for each in found):
            detail = msg(
                "This fits several names: {names}. Type one as it is written here.", names=self._listed(found)
            )
        elif found:
            detail = msg("Several have this name: {names}. Type more of it.", names=self._listed(found))
        elif candidates:
            detail = msg("No such name is here. There are: {names}.", names=self._listed(candidates))
        else:
            detail = msg("No such name is here.")
        raise Refusal(Error.not_found, detail)

    def require_whole_names(self) -> None:
        if cut_short := [each for each in self.picked if isinstance(each, names.CutShort)]:
            detail = msg(
                "The start of a name is not enough here. Type all of it: {names}.",
                names=self._listed(cut_short),
            )
            raise Refusal(Error.bad_command, detail, example=None)

    def _listed(self, listed: Sequence[Named]) -> Message:
        self.is_secret |= any_private(listed)
        shown = [self.words.name(each.name) for each in listed[: _MOST_LISTED + 1]]
        return verbatim(self.words.first_of(shown, _MOST_LISTED))


def no_character(may_act_as_an_npc: bool = False) -> Refusal:
    if may_act_as_an_npc:
        detail = msg("You have no active character. To act as an NPC, start with `.as` and its name.")
        return Refusal(Error.not_found, detail, example=msg(".as Zombie .atk Lin"))
    detail = msg(
        "You have no active character. `.help` shows how to make one, and `.pc list` those that you have."
    )
    return Refusal(Error.not_found, detail, example=None)

"""Starting and ending conflicts, and who is in them."""

from collections.abc import Iterator

from rollwright.engine.commands import Outcome, changed
from rollwright.engine.edit_texts import changes
from rollwright.engine.edits import Edit
from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.engine.event_types import EventType, ResourceEvents
from rollwright.engine.resources import Id, Resource
from rollwright.engine.routes import TABLE, Routes, answered_as, dependents_of
from rollwright.engine.table import TableView
from rollwright.games.aspects.characters.api import FIGHTER
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.conflicts.endings import active_conflicts, participant, settle
from rollwright.games.aspects.conflicts.shapes import (
    Conflict,
    ConflictList,
    ConflictPatch,
    ConflictQuery,
    NewConflict,
    StoredConflict,
)
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules.conflicts import SideIndex
from rollwright.messages import msg
from rollwright.refusal import Error, Place, Refusal, bad_field
from rollwright.shapes import Input, Shape
from rollwright.text.words import Words, translatable
from rollwright.validation import patched

CONFLICTS = Routes(f"{TABLE}/aspects/conflicts", "Conflicts", StoredConflict)
CONFLICT = CONFLICTS.by_id("conflict_id")
CONFLICT_EVENTS = ResourceEvents(StoredConflict, "conflict", ("conflict", "request"))


class Participant(Input):
    """A character on one side of a conflict."""

    character: Id
    """The character's id."""
    side: SideIndex
    """The side's index."""


class Finish(Input):
    """A GM's end to a conflict."""

    winner: SideIndex | None = None
    """The index of the side that won, if one did."""


@answered_as("ConflictEvent")
class ConflictChange(Shape):
    """A conflict after a change."""

    conflict: Conflict
    """The conflict as it now stands."""


class ConflictEdit(Edit, ConflictChange):
    """An edited conflict."""


@answered_as("ParticipantEvent")
class ParticipantChange(ConflictChange):
    """A conflict that a character joined or left."""

    request: Participant
    """Who, and on which side."""


def _sides(words: Words, event: SeenEvent[ConflictChange]) -> Iterator[str]:
    first, second = (words.name(side.name) for side in event.data.conflict.sides)
    yield words.say("{first} vs {second}", first=first, second=second)


def how_it_ended(words: Words, event: SeenEvent[ConflictChange]) -> Iterator[str]:
    conflict = event.data.conflict
    if conflict.winner is not None:
        yield words.say(
            "side {name} wins the conflict", name=words.name(conflict.sides[conflict.winner].name)
        )
    elif conflict.outcome == "draw":
        yield words.say("the conflict ends in a draw")


def _participant_event(name: str, message: str) -> EventType[ParticipantChange]:
    def text(words: Words, event: SeenEvent[ParticipantChange]) -> str:
        request, conflict = event.data.request, event.data.conflict
        said = words.say(
            message, character=name_of(words, event, request.character), name=words.name(conflict.name)
        )
        side = words.say("side {name}", name=words.name(conflict.sides[request.side].name))
        return words.aside(said, [side, *how_it_ended(words, event)])

    return CONFLICT_EVENTS.with_text(name, ParticipantChange, text)


CREATED = CONFLICT_EVENTS("created", ConflictChange, translatable("The conflict {name} begins"), _sides)
UPDATED = CONFLICT_EVENTS("updated", ConflictEdit, translatable("The conflict {name} is changed"), changes)
JOINED = _participant_event("joined", translatable("{character} joins the conflict {name}"))
LEFT = _participant_event("left", translatable("{character} leaves the conflict {name}"))
FINISHED = CONFLICT_EVENTS(
    "finished", ConflictChange, translatable("The conflict {name} is over"), how_it_ended
)


def active(table: TableView, conflict_id: str) -> StoredConflict:
    conflict = table.get_for_update(StoredConflict, conflict_id)
    conflict.require_active()
    return conflict


ACTIVE = CONFLICT.after(active, AspectsError.conflict_over)


@dependents_of(Character)
def _its_conflicts(table: TableView, character: Character) -> list[StoredConflict]:
    return active_conflicts(table, character.id)


@dependents_of(StoredConflict)
def _its_characters(table: TableView, conflict: StoredConflict) -> list[Resource | None]:
    """They cannot be deleted while it is active."""
    return [table.load(kind, character_id) for kind, character_id in conflict.depends_on()]


@CONFLICTS.command("POST", CREATED, FIGHTER, minimum_role="gm")
def create_conflict(table: TableView, body: NewConflict) -> Outcome[ConflictChange]:
    """Start a conflict.

    It is for a GM. Each of the two sides needs an approved character that is standing. There is no turn
    order: play goes by `rounds` and `challenges`, until a side has nobody standing or a GM stops it.
    """
    sheets: dict[str, Character] = {}
    for side_index, side in enumerate(body.sides):
        place = ("sides", side_index, "characters")
        if not side.characters:
            raise Refusal(Error.invalid_request, msg("A side needs someone on it: name a character."), place)
        for index, character_id in enumerate(side.characters):
            if character_id in sheets:
                detail = msg("This character is listed twice: list it once.")
                raise bad_field(detail, *place, index)
            sheets[character_id] = _able_to_fight(table, character_id, (*place, index))
    conflict = StoredConflict(**dict(body), id=table.new_id(StoredConflict), version=1)
    return changed(ConflictChange, conflict.naming(*sheets.values()), list(sheets.values()))


@CONFLICTS.query("GET")
def list_conflicts(table: TableView, query: ConflictQuery) -> ConflictList:
    """List the conflicts.

    Every member sees every conflict. Finished ones stay, so send `status=active` for those that go on.
    """
    return ConflictList(**table.page(StoredConflict, query))


@CONFLICT.query("GET")
def get_conflict(table: TableView, conflict_id: str) -> Conflict:
    """Read a conflict.

    It has the sides as character ids, and the challenges that wait for an answer, without their moves.
    `public_names` names the characters whose sheets the caller may not see, if they have one.
    """
    return table.get(StoredConflict, conflict_id).shown_to(table.viewer)


@CONFLICT.command("PATCH", UPDATED, minimum_role="gm")
def update_conflict(table: TableView, conflict: StoredConflict, body: ConflictPatch) -> Outcome[ConflictEdit]:
    """Change a conflict's name or metadata.

    It is for a GM, and works on a finished conflict too. The sides change at `participants`.
    """
    return changed(ConflictEdit, patched(conflict, body.changes()))


@ACTIVE.command(
    "POST /participants", JOINED, [*FIGHTER, AspectsError.in_conflict, Error.limit_reached], minimum_role="gm"
)
def add_participant(
    table: TableView, before: StoredConflict, body: Participant
) -> Outcome[ParticipantChange]:
    """Bring a character into a conflict.

    It is for a GM. The character must be approved and standing, and may be in other conflicts too. A side
    holds 100.
    """
    character = _able_to_fight(table, body.character, ("character",))
    conflict = before.joined(body.character, body.side).naming(character)
    return changed(ParticipantChange, conflict, [character], request=body)


def _own_participant(table: TableView, conflict: StoredConflict, character_id: str) -> Participant:
    table.require_owner(table.get(Character, character_id))
    if (side := conflict.side_of(character_id)) is None:
        raise Refusal(Error.not_found, msg("This character is not in the conflict: check the id."))
    return Participant(character=character_id, side=side)


_PARTICIPANT = ACTIVE.by_part("/participants/{character_id}", lambda each: each.characters, _own_participant)


@_PARTICIPANT.command("DELETE", LEFT)
def remove_participant(
    table: TableView, before: StoredConflict, request: Participant
) -> Outcome[ParticipantChange]:
    """Withdraw a character from a conflict.

    A player may withdraw its own. A side left with nobody standing has lost.
    """
    character = participant(table, request.character)
    conflict, deciding = settle(table, before.left(character.id, request.side), {})
    return changed(ParticipantChange, conflict, [character, *deciding], request=request)


@ACTIVE.command("POST /finish", FINISHED, minimum_role="gm")
def finish_conflict(table: TableView, conflict: StoredConflict, body: Finish) -> Outcome[ConflictChange]:
    """Stop a conflict.

    It is for a GM, who may name the `winner`. The outcome is `stopped`, challenges that wait are dropped, and
    lost ranks stay lost.
    """
    return changed(ConflictChange, conflict.finished("stopped", body.winner))


def _able_to_fight(table: TableView, character_id: str, place: Place) -> Character:
    character = table.get(Character, character_id, place)
    character.require_approved(place)
    character.require_standing(place)
    return character

"""Ending a scene, for all the characters in it at once."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from rollwright.engine.commands import Outcome
from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.event_types import EventType
from rollwright.engine.resources import Id
from rollwright.engine.routes import TABLE, Routes, answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import to_save
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.upkeep import NO_UPKEEP, Upkeep, after_span
from rollwright.games.d10.scenes.upkeep import D10Upkeep, upkeep_clauses, upkeep_lists
from rollwright.messages import msg, verbatim
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import Input, MayBeAbsent, Shape
from rollwright.text.words import Words

D10_TABLE = Routes(f"{TABLE}/d10", "d10 combats")
MAX_CHARACTERS = 1000
CAST_ERRORS = [D10Error.in_combat, Error.not_approved, Error.limit_reached]


class D10Cast(Input):
    """Who was in a scene or a film."""

    characters: list[Id] | None = Field(default=None, min_length=1, max_length=MAX_CHARACTERS)
    """Their ids. By default, every living character at the table that is no draft."""


@answered_as("D10SceneEvent")
class D10SceneEnded(Shape):
    """What the end of a scene did."""

    upkeep: list[D10Upkeep]
    """What it did to public characters."""
    private_upkeep: MayBeAbsent[list[D10Upkeep]] = None
    """The same for private ones. Only for a caller who may see every character in the event."""


def _text(words: Words, event: SeenEvent[D10SceneEnded]) -> str:
    clauses = upkeep_clauses(words, event.names, event.data.upkeep, event.data.private_upkeep)
    return words.clauses([words.say("The scene is over"), *clauses])


SCENE_ENDED = EventType("d10.scene.ended", D10SceneEnded, _text, public=("upkeep",))


@D10_TABLE.command("POST /scene/end", SCENE_ENDED, CAST_ERRORS, minimum_role="gm")
def end_d10_scene(table: TableView, body: D10Cast) -> Outcome[D10SceneEnded]:
    """End a scene.

    It is for a GM. Effects of rounds or of a scene end, gene locks close, and the meters of a turn or a
    scene refill. A combat is a scene too, and is ended by its `finish`.
    """
    characters, done = {}, {}
    for before in cast_of(table, body):
        character, done[before.id] = after_span(before.without_prompts(), "scene")
        if character is not before:
            characters[character.id] = character
    return Outcome(D10SceneEnded(**upkeep_fields(done, characters)), to_save(table, characters.values()))


def cast_of(table: TableView, cast: D10Cast) -> Iterator[StoredCharacter]:
    for character, place in _characters_in(table, cast):
        if character.combat:
            detail = msg("A character is still in a combat: finish that first.")
            raise Refusal(D10Error.in_combat, detail, place, example=verbatim(".init clr"))
        yield character


def upkeep_fields(done: dict[str, Upkeep], characters: dict[str, StoredCharacter]) -> dict[str, Any]:
    lists = upkeep_lists({each: upkeep for each, upkeep in done.items() if upkeep != NO_UPKEEP}, characters)
    # Outside a combat, others may not even know of a private character.
    public = [each for each in lists["upkeep"] if characters[each.character].visibility == "public"]
    return {"upkeep": public, "private_upkeep": lists["private_upkeep"] or None}


def _characters_in(table: TableView, cast: D10Cast) -> Iterator[tuple[StoredCharacter, Place | None]]:
    if cast.characters:
        yield from characters_named(table, cast.characters)
        return
    living = [each.id for each in table.names(StoredCharacter) if each.status not in ("draft", "dead")]
    if len(living) > MAX_CHARACTERS:
        detail = msg("This takes at most {most} characters at once: name them.", most=MAX_CHARACTERS)
        raise Refusal(Error.limit_reached, detail, ("characters",), limit=MAX_CHARACTERS)
    yield from ((table.linked(StoredCharacter, each), None) for each in living)


def characters_named(table: TableView, ids: list[str]) -> Iterator[tuple[StoredCharacter, Place]]:
    """Each of a request's `characters`, with its place there."""
    seen = set()
    for index, character_id in enumerate(ids):
        place = ("characters", index)
        if character_id in seen:
            raise Refusal(Error.invalid_request, msg("This character is listed twice: list it once."), place)
        seen.add(character_id)
        character = table.get(StoredCharacter, character_id, place)
        character.require_approved(place)
        yield character, place

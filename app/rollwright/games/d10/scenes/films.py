"""Ending a film for everyone at once: its effects, the awards, and the Lord God's repairs."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from rollwright.engine.commands import Outcome
from rollwright.engine.event_texts import SeenEvent, remark
from rollwright.engine.event_types import EventType
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import to_save
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.growth.paying import booked, purse_with
from rollwright.games.d10.health.rest import recovery_remarks
from rollwright.games.d10.rules.rest import D10Recovery, repaired
from rollwright.games.d10.rules.sheets import D10Cost
from rollwright.games.d10.rules.upkeep import after_film
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.games.d10.scenes.api import (
    CAST_ERRORS,
    D10_TABLE,
    D10Cast,
    D10SceneEnded,
    cast_of,
    upkeep_fields,
)
from rollwright.games.d10.scenes.upkeep import LONGEST_NAME, upkeep_clauses
from rollwright.games.d10.settings import D10Settings
from rollwright.games.d10.sheets.prices import cost_text
from rollwright.games.d10.sheets.text import wounds_text
from rollwright.shapes import MayBeAbsent, Name, Shape
from rollwright.text.words import Words

_ROOM_FOR_SURVIVORS = 500


class D10FilmEnd(D10Cast):
    """Who was in a film, and what its survivors get."""

    award: D10Cost = Field(default_factory=D10Cost)
    """What each survivor gains, before it pays for repairs."""
    pay_for_repairs: bool = True
    """Whether each pays for its aggravated wounds and its conditions, as far as its purse goes."""
    name: Name | None = None
    """The film's name, for the ledgers."""


class D10Survivor(Shape):
    """A living character that is no NPC, after a film."""

    character: str
    """Its id."""
    recovery: D10Recovery
    """What was repaired, and what that cost."""
    wounds: D10Wounds
    """The wounds that it still has, because nobody has paid for them."""
    purse: D10Cost
    """What it has now."""


@answered_as("D10FilmEvent")
class D10FilmEnded(D10SceneEnded):
    """What the end of a film did."""

    award: D10Cost
    """What each survivor gained."""
    name: str | None
    """The film's name."""
    survivors: list[D10Survivor]
    """The public ones."""
    private_survivors: MayBeAbsent[list[D10Survivor]] = None
    """The private ones. Only for a caller who may see every character in the event."""


def _survivors(words: Words, event: SeenEvent[D10FilmEnded]) -> Iterator[str]:
    room = _ROOM_FOR_SURVIVORS
    for each in [*event.data.survivors, *(event.data.private_survivors or ())]:
        if room <= 0:
            yield words.say("and more")
            return
        unpaid = wounds_text(words, each.wounds)
        remarks = [
            *recovery_remarks(words, each.recovery.replace(willpower=0)),
            unpaid and words.say("still has {wounds}", wounds=unpaid),
            words.say("the purse has {purse}", purse=cost_text(words, each.purse)),
        ]
        name = words.name(event.names.get(each.character, "")[:LONGEST_NAME])
        yield (clause := words.about(name, words.series(remarks)))
        room -= len(clause)


def _text(words: Words, event: SeenEvent[D10FilmEnded]) -> str:
    data = event.data
    over = words.aside(words.say("The film is over"), [remark((data.name or "")[:LONGEST_NAME])])
    has_award = any(dict(data.award).values())
    award = words.say("each survivor gets {cost}", cost=cost_text(words, data.award)) if has_award else ""
    upkeep = upkeep_clauses(words, event.names, data.upkeep, data.private_upkeep)
    return words.clauses([over, award, *upkeep, *_survivors(words, event)])


FILM_ENDED = EventType("d10.film.ended", D10FilmEnded, _text, public=("upkeep", "award", "name", "survivors"))


@D10_TABLE.command("POST /film/end", FILM_ENDED, CAST_ERRORS, minimum_role="gm")
def end_d10_film(table: TableView, body: D10FilmEnd) -> Outcome[D10FilmEnded]:
    """End a film.

    It is for a GM. Every effect that has a duration ends, every meter that has a `refill` is filled, and
    `in_film` is turned off. Each living character that is no NPC gains the `award`, 3 XP for each point of
    its legend of intelligence, and proficiency in its gene lock. Then the Lord God repairs it.
    """
    characters, done = dict[str, StoredCharacter](), {}
    survivors: dict[str, list[D10Survivor]] = {"public": [], "private": []}
    for before in cast_of(table, body):
        character, done[before.id] = after_film(before.without_prompts(), is_rewarded=not before.npc)
        if not character.npc and character.stats().state != "dead":
            character = character.replace(purse=purse_with(character.purse, body.award))
            character = booked(before, character, "film", body.name)
            well, recovery = repaired(character, may_pay=body.pay_for_repairs)
            character = booked(character, well, "repair")
            left: dict[str, Any] = {"wounds": character.sheet.wounds, "purse": character.purse}
            survivors[character.visibility].append(
                D10Survivor(character=before.id, recovery=recovery, **left)
            )
        if character is not before:
            characters[character.id] = character
    data = D10FilmEnded(
        **upkeep_fields(done, characters),
        award=body.award,
        name=body.name,
        survivors=survivors["public"],
        private_survivors=survivors["private"] or None,
    )
    house = table.settings(D10Settings)
    settings = [table.with_settings(house.replace(in_film=False))] if house.in_film else []
    return Outcome(data, [*to_save(table, characters.values()), *settings])

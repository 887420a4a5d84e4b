"""Paying the Lord God to remove aggravated wounds and conditions, one's own or another's."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated, Self

from pydantic import ConfigDict, Field, model_validator

from rollwright.engine.commands import Outcome, changed
from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.engine.resources import Id
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import (
    CHARACTER,
    CHARACTER_EVENTS,
    IN_PLAY,
    D10CharacterChange,
    to_save,
)
from rollwright.games.d10.characters.conditions import SomePoints, suffering
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.growth.paying import booked, purse_after
from rollwright.games.d10.health.api import health
from rollwright.games.d10.rules.conditions import REPAIR_PRICE
from rollwright.games.d10.rules.rest import AGGRAVATED_PRICE, counted_points
from rollwright.games.d10.rules.sheet_changes import relieved
from rollwright.games.d10.rules.sheets import D10Cost
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vitals import require_alive
from rollwright.games.d10.rules.vocabularies import ConditionId
from rollwright.games.d10.rules.wounds import MAX_WOUNDS, D10Wounds
from rollwright.games.d10.scenes.upkeep import points_text
from rollwright.games.d10.settings import D10Settings
from rollwright.games.d10.sheets.prices import cost_text
from rollwright.games.d10.sheets.text import ailments_text, wounds_text
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Input, MayBeAbsent, Shape, field_error
from rollwright.text.words import Words, translatable


class D10Repair(Input):
    """What the Lord God is to remove. With no `condition` or `aggravated`, it is all that has a price."""

    condition: ConditionId | None = None
    """The id of one condition, at 50 reward points for each point."""
    points: SomePoints | None = None
    """The most points of it to remove. By default, all of both counters."""
    aggravated: Annotated[int, Field(ge=1, le=MAX_WOUNDS)] | None = None
    """The most aggravated wounds to heal, at 200 reward points each."""
    patient: Id | None = None
    """The character that is repaired. By default, the one that pays."""

    @model_validator(mode="after")
    def _points_are_of_a_condition(self) -> Self:
        if self.points and not self.condition:
            raise field_error(msg("This field is required: send a value."), "condition")
        return self


class D10RepairQuery(D10Repair):
    model_config = ConfigDict(strict=False, extra="ignore")  # a query is all text, and may have a `locale`


class D10RepairPrice(Shape):
    """What a repair would remove, and what it would cost."""

    conditions: dict[str, int]
    """The points that would go, by the id of their condition."""
    aggravated: int
    """The aggravated wounds that would heal."""
    cost: D10Cost
    """Its price."""


@answered_as("D10RepairEvent")
class D10CharacterRepaired(D10CharacterChange):
    """A character after the Lord God's repair."""

    request: D10Repair
    """What was asked for."""
    applied: int
    """The points of conditions that it lost, as a number below 0."""
    conditions: dict[str, int]
    """The points that went, by the id of their condition."""
    aggravated: int
    """The aggravated wounds that were healed."""
    payer: MayBeAbsent[str] = None
    """The id of the character that paid."""
    cost: D10Cost
    """What it paid."""


def _details(words: Words, event: SeenEvent[D10CharacterRepaired]) -> Iterator[str]:
    data = event.data
    if data.aggravated:
        yield words.say("healed: {wounds}", wounds=wounds_text(words, D10Wounds(aggravated=data.aggravated)))
        yield from health(words, event)
    yield words.series(points_text(words, name, -points) for name, points in (data.conditions or {}).items())
    if data.cost:
        payer, cost = name_of(words, event, data.payer), cost_text(words, data.cost)
        yield words.say("{name} paid {cost}", name=payer, cost=cost)
    if data.character and (listed := ailments_text(words, data.character.derived)):
        yield words.say("now {conditions}", conditions=listed)


REPAIRED = CHARACTER_EVENTS(
    "repaired", D10CharacterRepaired, translatable("The Lord God repairs {name}"), _details
)
_ERRORS = [Error.not_found, D10Error.no_condition, D10Error.cannot_afford, D10Error.character_dead]


def _able_to_pay(table: TableView, character_id: str) -> StoredCharacter:
    character = StoredCharacter.in_play(table, character_id)
    if table.settings(D10Settings).in_film:
        detail = msg("The Lord God repairs only between films: rest, or roll against the condition.")
        raise Refusal(D10Error.in_film, detail)
    return character


@IN_PLAY.after(_able_to_pay, D10Error.in_film).command("POST /repairs", REPAIRED, _ERRORS)
def repair_d10_condition(
    table: TableView, payer: StoredCharacter, body: D10Repair
) -> Outcome[D10CharacterRepaired]:
    """Pay the Lord God to remove conditions and aggravated wounds.

    This character pays, for itself or for any living `patient` that the caller sees. Lighter wounds heal for
    nothing, as a film ends or in a rest between films.
    """
    patient, after, price = _planned(table, payer, body)
    whom = None if patient.id == payer.id else patient.name_in_public
    payer = booked(payer, payer.replace(purse=purse_after(payer.purse, price.cost)), "repair", whom)
    patient = (payer if patient.id == payer.id else patient).with_stats(after)
    outcome = changed(
        D10CharacterRepaired,
        patient,
        request=body.replace(patient=None),  # it is `character`, which may be private
        applied=-sum(price.conditions.values()),
        payer=payer.id,
        **dict(price),
    )
    return replace(outcome, save=to_save(table, {payer.id: payer, patient.id: patient}.values()))


@CHARACTER.query("GET /repairs/price", [Error.not_approved, D10Error.no_condition, D10Error.character_dead])
def price_d10_repair(table: TableView, character_id: str, query: D10RepairQuery) -> D10RepairPrice:
    """Price a repair, and change nothing.

    It takes the fields of `repairs`, and does not ask whether the purse covers the price.
    """
    return _planned(table, table.get(StoredCharacter, character_id), query)[2]


def _planned(
    table: TableView, payer: StoredCharacter, repair: D10Repair
) -> tuple[StoredCharacter, Stats, D10RepairPrice]:
    """The patient, its sheet afterwards, and the price."""
    patient = table.get(StoredCharacter, repair.patient, ("patient",)) if repair.patient else payer
    patient.require_approved(("patient",))
    before = suffering(patient, repair.condition) if repair.condition else patient.stats()
    require_alive(before, ("patient",))
    after, aggravated = _repaired(before, repair)
    conditions = counted_points(before) - counted_points(after)
    if not (aggravated or conditions):
        raise Refusal(
            D10Error.no_condition, msg("This character has nothing of that to repair."), example=None
        )
    cost = D10Cost(points=aggravated * AGGRAVATED_PRICE + conditions.total() * REPAIR_PRICE)
    return patient, after, D10RepairPrice(conditions=conditions, aggravated=aggravated, cost=cost)


def _repaired(stats: Stats, repair: D10Repair) -> tuple[Stats, int]:
    """The sheet afterwards, and how many wounds were healed."""
    is_whole = not (repair.condition or repair.aggravated)
    track, healed = stats.track.healed(
        D10Wounds(aggravated=MAX_WOUNDS if is_whole else repair.aggravated or 0)
    )
    stats = stats.with_track(track)
    for condition in list(stats.sheet.conditions) if is_whole else filter(None, [repair.condition]):
        stats = relieved(stats, condition, repair.points)
    return stats, healed.aggravated

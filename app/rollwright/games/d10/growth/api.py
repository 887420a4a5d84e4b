"""Filling a d10 character's purse, and spending it."""

from collections.abc import Iterator
from typing import Self

from pydantic import model_validator

from rollwright.engine.commands import Outcome
from rollwright.engine.event_texts import SeenEvent, amount_applied, reason
from rollwright.engine.resources import Id
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.engine.violations import require_no
from rollwright.games.d10.catalogue.offers import BUYING_ERRORS, Buyer, with_entry
from rollwright.games.d10.catalogue.shapes import D10Entry
from rollwright.games.d10.catalogue.shop import Level, on_sale
from rollwright.games.d10.characters.api import (
    ALIVE,
    CHARACTER_EVENTS,
    IN_PLAY,
    D10CharacterChange,
    require_gm_to_edit_sheet,
    saved,
)
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.growth.paying import booked, purse_after, purse_with
from rollwright.games.d10.rules.growth import price_growth
from rollwright.games.d10.rules.price_shapes import Currency, D10Build, D10PriceItem
from rollwright.games.d10.rules.sheet_patches import D10SheetPatch, merged_sheet
from rollwright.games.d10.rules.sheets import D10Cost, Number
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.settings import D10Settings
from rollwright.games.d10.sheets.prices import GAINS, cost_text, items_text
from rollwright.messages import msg
from rollwright.refusal import Error, bad_field
from rollwright.shapes import Description, Input, field_error
from rollwright.text.words import Words, translatable

_BOUGHT_BY_ITS_OWNER = ("attributes", "skills", "specialties")
_ITEMS_SHOWN = 5


class D10Gain(Input):
    """What a character gains or, below 0, loses."""

    xp: Number = 0
    """Experience points."""
    points: Number = 0
    """Reward points."""
    branches: Number = 0
    """Branches, counted in D."""
    willpower: Number = 0
    """Willpower, up to its maximum: 1 for playing a vice, and all for a virtue."""


class D10Award(D10Gain):
    """What a GM gives or takes. Nothing goes below 0."""

    reason: Description | None = None
    """Why."""


class D10Purchase(Input):
    """What to pay for from the purse: either `sheet` or `entry`."""

    sheet: D10SheetPatch | None = None
    """The changes to the sheet, as in `PATCH`: new bases, and whole lists of specialties and abilities."""
    pay_attributes_with: Currency = "xp"
    """The currency for attributes."""
    entry: Id | None = None
    """An entry of the catalogue, which is copied to the sheet."""
    level: Level | None = None
    """The level to reach, if the entry is a feat. By default, the next."""

    @model_validator(mode="after")
    def _buys_one_way(self) -> Self:
        if (self.sheet is None) == (self.entry is None):
            raise field_error(msg("Send either `sheet` or `entry`."), "sheet")
        if self.level and not self.entry:
            raise field_error(msg("A level needs an `entry`."), "level")
        return self


@answered_as("D10AwardEvent")
class D10CharacterAwarded(D10CharacterChange):
    """A character after an award."""

    request: D10Award
    """What was asked for."""
    applied: D10Gain
    """What really changed."""


@answered_as("D10PurchaseEvent")
class D10CharacterGrown(D10CharacterChange):
    """A character after a purchase."""

    cost: D10Cost
    """What it paid."""
    items: list[D10PriceItem]
    """What it bought."""


def _gains(words: Words, event: SeenEvent[D10CharacterAwarded]) -> Iterator[str]:
    for name, message in GAINS.items():
        if getattr(event.data.request, name):
            yield words.say(message, amount=amount_applied(words, event, name))


def _bought(words: Words, event: SeenEvent[D10CharacterGrown]) -> Iterator[str]:
    if event.data.cost:
        yield items_text(words, event.data.items[:_ITEMS_SHOWN])
        yield words.say("and more") if event.data.items[_ITEMS_SHOWN:] else ""
        yield words.say("paid {cost}", cost=cost_text(words, event.data.cost))


def _purse(words: Words, event: SeenEvent[D10CharacterChange]) -> Iterator[str]:
    if character := event.data.character:
        yield words.say("the purse has {purse}", purse=cost_text(words, character.purse))


AWARDED = CHARACTER_EVENTS(
    "awarded", D10CharacterAwarded, translatable("The character {name} gets an award"), _gains, _purse, reason
)
PURCHASED = CHARACTER_EVENTS(
    "purchased", D10CharacterGrown, translatable("The character {name} grows"), _bought, _purse
)


@IN_PLAY.command("POST /awards", AWARDED, minimum_role="gm")
def award_d10_character(
    table: TableView, before: StoredCharacter, body: D10Award
) -> Outcome[D10CharacterAwarded]:
    """Give a d10 character XP, points, branches or willpower, or take them.

    It is for a GM. A negative amount takes away, down to 0, and willpower rises only to its maximum. The
    event's `applied` says what really changed.
    """
    purse, stats = purse_with(before.purse, body), Stats(before.sheet)
    after = stats.with_willpower(body.willpower)
    applied = D10Gain(
        **{currency: getattr(purse, currency) - has for currency, has in before.purse},
        willpower=after.willpower_left - stats.willpower_left,
    )
    character = booked(before, before.replace(purse=purse, sheet=after.sheet), "award", body.reason)
    return saved(table, D10CharacterAwarded, character, request=body, applied=applied)


@ALIVE.command("POST /purchases", PURCHASED, [Error.invalid_build, Error.not_found, *BUYING_ERRORS])
def buy_d10_growth(
    table: TableView, before: StoredCharacter, body: D10Purchase
) -> Outcome[D10CharacterGrown]:
    """Buy growth or an entry of the catalogue from a d10 character's purse.

    Under `priced` bookkeeping its owner buys entries, attributes, skills and specialties, and a GM all else.
    The character's `shop` tells what an entry costs, and what stands in the way.
    """
    if body.sheet is None:
        return _buy_entry(table, before, on_sale(table, str(body.entry)), body.level)
    wanted, house = merged_sheet(before.sheet, body.sheet.changes()), table.settings(D10Settings)
    had = before.sheet.without_results()
    for name, value in wanted.without_results():
        is_refill = (
            name == "meters"
            and "meters" in body.sheet.model_fields_set
            and wanted.meters != before.sheet.meters
        )
        if name not in _BOUGHT_BY_ITS_OWNER and (value != getattr(had, name) or is_refill):
            require_gm_to_edit_sheet(table, name)
    build = D10Build(
        sheet=wanted,
        creation=house.creation,
        in_film=house.in_film,
        pay_attributes_with=body.pay_attributes_with,
    )
    price = price_growth(before.sheet, build)
    require_no(price.violations, ("sheet",))
    if wanted == before.sheet:
        detail = msg("The sheet has all this already: send the new base, and not the step.")
        raise bad_field(detail, "sheet")
    character = before.replace(purse=purse_after(before.purse, price.cost))
    is_spending = wanted.willpower_spent != before.sheet.willpower_spent
    grown = Stats(wanted).fitted() if is_spending else Stats(before.sheet).changed_to(wanted)
    return _purchased(table, before, character.with_stats(grown), price.cost, price.items)


def _buy_entry(
    table: TableView, before: StoredCharacter, entry: D10Entry, level: int | None
) -> Outcome[D10CharacterGrown]:
    buyer = Buyer(table, before)
    buyer.require_able(offer := buyer.offer(buyer.shelf.by_id[entry.id], level))
    kind = "feat" if offer.level else entry.type
    item = D10PriceItem(kind=kind, name=entry.name, before=offer.had, after=offer.level or 0, cost=offer.cost)
    character = with_entry(before, entry, offer.level).replace(purse=purse_after(before.purse, offer.cost))
    return _purchased(table, before, character, offer.cost, [item])


def _purchased(
    table: TableView,
    before: StoredCharacter,
    after: StoredCharacter,
    cost: D10Cost,
    items: list[D10PriceItem],
) -> Outcome[D10CharacterGrown]:
    traits = [each.name for each in items if each.name and each.kind in ("attribute", "skill")]
    names = [each.name for each in items if each.name and each.kind in ("feat", "ability", "weapon")]
    character = booked(before, after, "purchase", ", ".join(names), traits[:_ITEMS_SHOWN])
    return saved(table, D10CharacterGrown, character, cost=cost, items=items)

"""What an entry would cost one character, what stands in the way, and the sheet that it leads to."""

from collections.abc import Iterator
from functools import cached_property
from typing import Annotated, Any, NamedTuple

from rollwright.engine.chat.names import name_key
from rollwright.engine.table import TableView
from rollwright.games.d10.catalogue.index import Listing, shelf_at
from rollwright.games.d10.catalogue.shapes import D10Entry
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.growth.paying import cannot_afford, covers
from rollwright.games.d10.rules.growth import feat_worth
from rollwright.games.d10.rules.ladders import ONE_OF_EACH, ladder_of
from rollwright.games.d10.rules.sheet_patches import merged_sheet
from rollwright.games.d10.rules.sheets import MAX_NUMBER, D10Ability, D10Cost, D10Weapon, meter_named
from rollwright.games.d10.rules.stacking import rank_of
from rollwright.games.d10.rules.traits import trait_name
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.settings import D10Settings
from rollwright.messages import Message, msg, sentences
from rollwright.refusal import Refusal, bad_field
from rollwright.shapes import Explained, Text, open_set

_ERRORS = {
    "owned": D10Error.already_on_sheet,
    **dict.fromkeys(
        ("not_for_sale", "other_ladder", "needs_rank", "needs_trait", "needs_ability", "needs_meter"),
        D10Error.requirement_unmet,
    ),
    "in_film": D10Error.in_film,
    "cannot_afford": D10Error.cannot_afford,
}
BUYING_ERRORS = list(dict.fromkeys(_ERRORS.values()))


class D10Obstacle(Explained):
    """Why a character cannot buy an entry now."""

    code: Annotated[str, open_set(*_ERRORS)]
    """What sort of reason it is."""
    detail: str
    """What is missing."""
    text: Text = None
    """With `?locale=`: the same, ready to post."""


class Offer(NamedTuple):
    listing: Listing
    had: int
    """The level that the buyer has of it."""
    level: int | None
    cost: D10Cost


class Buyer:
    def __init__(self, table: TableView, character: StoredCharacter) -> None:
        self.character, self.shelf, self._is_gm = character, shelf_at(table), table.is_gm
        self._in_film = table.settings(D10Settings).in_film
        self._abilities = {name_key(each.name): each for each in character.sheet.abilities}
        self._weapons = {name_key(each.name) for each in character.sheet.weapons}
        self._ladders: dict[str, list[D10Ability]] = {}
        for each in character.sheet.abilities:
            if ladder := ladder_of(each):
                self._ladders.setdefault(name_key(ladder), []).append(each)

    def offer(self, listing: Listing, level: int | None = None) -> Offer:
        """Of a feat that is bought by the level, it is for this one, or else for the next."""
        had = (own.level or 0) if (own := self._abilities.get(self._key_on_the_sheet(listing))) else 0
        if listing.level and not listing.price:
            if (level := level or min(had + 1, listing.level)) > listing.level:
                raise bad_field(msg("This feat goes up to level {most}.", most=listing.level), "level")
            cost = D10Cost(xp=max(feat_worth(level) - feat_worth(had), 0) * (2 if listing.team else 1))
        elif level not in (None, listing.level):
            raise bad_field(msg("This is not bought by the level: leave the level out."), "level")
        else:
            level, cost = listing.level, listing.price or D10Cost()
        if self._in_film:
            cost = cost.replace(xp=min(2 * cost.xp, MAX_NUMBER))
        return Offer(listing, had, level, cost)

    def can_buy(self, offer: Offer) -> bool:
        return covers(self.character.purse, offer.cost) and next(self._obstacles(offer), None) is None

    def obstacles(self, offer: Offer) -> list[D10Obstacle]:
        return [D10Obstacle.saying(message, code=code) for code, message in self._obstacles(offer)]

    def require_able(self, offer: Offer) -> None:
        if found := self.obstacles(offer):
            facts: dict[str, Any] = {
                "cost": offer.cost.model_dump(),
                "purse": self.character.purse.model_dump(),
            }
            detail = sentences([each.message for each in found])
            raise Refusal(_ERRORS[found[0].code], detail, ("entry",), example=None, **facts)

    def has(self, offer: Offer) -> bool:
        listing, key = offer.listing, self._key_on_the_sheet(offer.listing)
        if listing.type == "weapon":
            return key in self._weapons
        if key in self._abilities:
            return not 0 < offer.had < (offer.level or 0)
        return listing.rank >= 0 and listing.rank in self._ranks_in(listing.ladder)

    def _key_on_the_sheet(self, listing: Listing) -> str:
        """An entry may have been renamed since it was bought."""
        bought = name_key(self.character.bought.get(listing.named.id, ""))
        held = self._weapons if listing.type == "weapon" else self._abilities
        return bought if bought in held else listing.key

    def _obstacles(self, offer: Offer) -> Iterator[tuple[str, Message]]:
        listing, cost = offer.listing, offer.cost
        if self.has(offer):
            yield "owned", msg("The sheet has “{name}” already.", name=listing.named.name)
            return
        if not (listing.price or listing.level or self._is_gm):
            yield "not_for_sale", msg("It has no price, so only a GM can hand it out.")
        if listing.ladder:
            yield from self._out_of_step(listing, name_key(listing.ladder))
        yield from self._unmet(listing)
        if self._in_film and (cost.points or cost.branches):
            yield "in_film", msg("During a film only XP buys anything.")
        if not covers(self.character.purse, cost):
            yield "cannot_afford", cannot_afford(self.character.purse, cost)

    def _out_of_step(self, listing: Listing, ladder: str) -> Iterator[tuple[str, Message]]:
        if listing.kind in ONE_OF_EACH and ladder not in self._ladders:
            rivals = (each for ranks in self._ladders.values() for each in ranks if each.kind == listing.kind)
            if rival := next(rivals, None):
                detail = msg(
                    "A character has only one of this kind, and has “{name}”.", name=ladder_of(rival)
                )
                yield "other_ladder", detail
        below = [each for each in self.shelf.ladders.get(ladder, ()) if each.rank < listing.rank]
        if below and max(self._ranks_in(ladder), default=-1) < below[-1].rank:
            yield "needs_rank", msg("It needs “{name}” first.", name=below[-1].named.name)

    def _unmet(self, listing: Listing) -> Iterator[tuple[str, Message]]:
        for each in listing.requires.traits if listing.requires else ():
            if self._lasting.value(each.trait) < each.least:
                yield "needs_trait", msg("It needs {trait} {n}.", trait=trait_name(each.trait), n=each.least)
        for name in listing.requires.abilities if listing.requires else ():
            if not any(name_key(name) in own for own in (self._abilities, self._weapons, self._ladders)):
                yield "needs_ability", msg("It needs “{name}” first.", name=name)
        for name in listing.meters:
            if not meter_named(self.character.sheet.meters, name):
                yield "needs_meter", msg("It needs the pool “{name}”.", name=name)

    def _ranks_in(self, ladder: str | None) -> list[int]:
        return list(map(rank_of, self._ladders.get(name_key(ladder or ""), ())))

    @cached_property
    def _lasting(self) -> Stats:
        return Stats(self.character.sheet.replace(effects=[], conditions={}))


def with_entry(character: StoredCharacter, entry: D10Entry, level: int | None = None) -> StoredCharacter:
    """With a copy of the entry, in place of any earlier one. With no `level`, a feat keeps the one it has."""
    sheet, field = character.sheet, "abilities" if entry.ability else "weapons"
    items: list[Any] = getattr(sheet, field)
    keys = [name_key(each.name) for each in items]
    known_as = (name_key(name) for name in (character.bought.get(entry.id), entry.name) if name)
    at = next((keys.index(key) for key in known_as if key in keys), len(items))
    item: D10Ability | D10Weapon | None = entry.weapon
    if ability := entry.ability:
        had = items[at].level if at < len(items) else None
        item = ability.replace(
            level=ability.level and (level or had or ability.level),
            description=ability.description or entry.description,
            price=entry.price or ability.price,
            ladder=ladder_of(ability),
            source=ability.source or entry.name,
        )
    meters = {name: each for name, each in entry.meters.items() if not meter_named(sheet.meters, name)}
    wanted = sheet.replace(meters=sheet.meters | meters, **{field: [*items[:at], item, *items[at + 1 :]]})
    try:
        stats = Stats(sheet).changed_to(merged_sheet(wanted, {}))
    except Refusal as refusal:  # its places point into a `sheet`, which the request does not have
        [(_, fault), *_] = refusal.facts["errors"]
        detail = msg("It does not fit the sheet of “{name}”. {fault}", name=character.name, fault=fault)
        raise Refusal(D10Error.requirement_unmet, detail) from None
    held = {each.name for each in stats.sheet.abilities} | {each.name for each in stats.sheet.weapons}
    bought = {each: name for each, name in character.bought.items() if name in held and name != entry.name}
    return character.with_stats(stats).replace(bought=bought | {entry.id: entry.name})

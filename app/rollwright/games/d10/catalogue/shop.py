"""The catalogue as one character's shop, and bringing what was bought from it up to date."""

from itertools import chain, islice
from typing import Annotated

from pydantic import Field

from rollwright.engine.commands import Outcome
from rollwright.engine.event_texts import SeenEvent, name_in, name_of
from rollwright.engine.event_types import EventType
from rollwright.engine.resources import Cursor, Id, Page
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.catalogue.api import ENTRY, TAG, D10EntryChange, approved_entry, require_approved
from rollwright.games.d10.catalogue.index import D10Search
from rollwright.games.d10.catalogue.offers import Buyer, D10Obstacle, Offer, with_entry
from rollwright.games.d10.catalogue.shapes import D10Entry
from rollwright.games.d10.characters.api import CHARACTER, to_save
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.sheets import D10Cost
from rollwright.games.d10.sheets.prices import cost_text
from rollwright.messages import msg
from rollwright.refusal import Error, bad_field
from rollwright.shapes import Shape, Text
from rollwright.text.words import Words

Level = Annotated[int, Field(ge=1, le=5)]

_NAMES_SHOWN = 4


class D10ShopQuery(D10Search):
    affordable: bool = False
    """Only what the character can buy now."""
    entry: Id | None = None
    """Only this entry, to see its price."""
    level: Level | None = None
    """With `entry`: the level of a feat to price. By default, the character's next."""
    after: Cursor | None = None
    """The `next` of the page before."""
    limit: int = Field(default=50, ge=1, le=100)
    """The most items to return."""


class D10Offer(Shape):
    """An entry, as it is offered to one character."""

    entry: D10Entry
    """The entry."""
    level: int | None
    """For a feat, the level that it would reach."""
    cost: D10Cost
    """What it would pay."""
    obstacles: list[D10Obstacle]
    """Why it cannot buy this now; empty if it can."""
    line: Text = None
    """With `?locale=`: the entry as one line of text."""
    cost_text: Text = None
    """With `?locale=`: the cost, as in `D+500`."""


class D10Shop(Page[D10Offer]):
    """What a character is offered."""


@answered_as("D10RefreshEvent")
class D10CharactersRefreshed(D10EntryChange):
    """An entry whose copies on sheets were brought up to date."""

    characters: list[str]
    """The ids of the characters whose sheets changed."""


def _refreshed(words: Words, event: SeenEvent[D10CharactersRefreshed]) -> str:
    said = words.say("The sheets that have {name} are up to date", name=name_in(words, event, "entry"))
    changed = [name_of(words, event, each) for each in event.data.characters or ()]
    return words.aside(said, [words.first_of(changed, _NAMES_SHOWN)])


REFRESHED = EventType("d10.character.refreshed", D10CharactersRefreshed, _refreshed, "entry", ("entry",))


def on_sale(table: TableView, entry_id: str) -> D10Entry:
    entry = require_approved(table.get(D10Entry, entry_id, ("entry",)), ("entry",))
    if entry.sheet:
        raise bad_field(msg("This is a monster, which nobody buys."), "entry")
    return entry


def offers_to(buyer: Buyer, query: D10ShopQuery, most: int) -> list[Offer]:
    found = buyer.shelf.search(query, query.after)
    offers = (buyer.offer(each) for each in found if each.is_on_sale)
    return list(islice(filter(buyer.can_buy, offers) if query.affordable else offers, most))


def _with_texts(words: Words, shop: D10Shop, _: object) -> D10Shop:
    from rollwright.games.d10.catalogue.entry_lines import entry_line

    def worded(offer: D10Offer) -> D10Offer:
        return offer.replace(
            line=entry_line(words, offer.entry, is_brief=True),
            cost_text=cost_text(words, offer.cost),
            obstacles=list(map(words.with_text, offer.obstacles)),
        )

    return shop.replace(items=list(map(worded, shop.items)))


@CHARACTER.query("GET /shop", [Error.not_approved], tag=TAG, with_text=_with_texts)
def list_d10_offers(table: TableView, character_id: str, query: D10ShopQuery) -> D10Shop:
    """List what a d10 character could buy from the catalogue.

    Each approved ability and weapon that the caller sees comes with its cost for this character, and with
    whatever stands in the way. The character's `purchases` buys one.
    """
    buyer = Buyer(table, table.get(StoredCharacter, character_id))
    if query.entry:
        offers = [buyer.offer(buyer.shelf.by_id[on_sale(table, query.entry).id], query.level)]
    elif query.level:
        raise bad_field(msg("A level needs an `entry`."), "level")
    else:
        offers = offers_to(buyer, query, query.limit + 1)
    items = [
        D10Offer(
            entry=table.linked(D10Entry, each.listing.named.id),
            level=each.level,
            cost=each.cost,
            obstacles=buyer.obstacles(each),
        )
        for each in offers[: query.limit]
    ]
    return D10Shop(items=items, next=items[-1].entry.id if offers[query.limit :] else None)


# The function's own refusal is declared with the step, so that `allowed` does not try it on every sheet.
@ENTRY.after(approved_entry, Error.not_approved, D10Error.requirement_unmet).command(
    "POST /refresh", REFRESHED, minimum_role="gm"
)
def refresh_d10_entry(table: TableView, entry: D10Entry) -> Outcome[D10CharactersRefreshed]:
    """Put an entry, as it now stands, on every sheet that has bought it.

    It is for a GM. A feat keeps its level, and nothing is paid or refunded.
    """
    changed = []
    statuses = StoredCharacter.listed_statuses()
    for buyer in chain(
        *(table.load_all(StoredCharacter, status=each, mentioning=entry.id) for each in statuses)
    ):
        held = buyer.sheet.abilities if entry.ability else buyer.sheet.weapons if entry.weapon else ()
        if buyer.bought.get(entry.id) in {each.name for each in held}:
            after = with_entry(buyer, entry)
            changed += [after] if after.sheet != buyer.sheet else []
    data = D10CharactersRefreshed(entry=entry, characters=[each.id for each in changed])
    return Outcome(data, to_save(table, changed))

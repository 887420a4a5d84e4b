"""Searching a catalogue and judging its terms of sale, without reading thousands of entries each time."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from rollwright.engine.chat.names import Names, name_key
from rollwright.engine.table import Named, TableView
from rollwright.engine.viewers import Viewer
from rollwright.games.d10.catalogue.shapes import D10Entry, D10PackEntry, D10Requirements, EntryType
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.ladders import ladder_of, usual_price
from rollwright.games.d10.rules.sheets import AbilityKind, D10Cost
from rollwright.games.d10.rules.stacking import rank_of
from rollwright.messages import msg
from rollwright.refusal import Refusal
from rollwright.shapes import Label, Shape


class D10Search(Shape):
    q: Label | None = None
    """Words that its name, its ladder or its tags must all have. Case, width and script do not matter."""
    type: EntryType | None = None
    """Only abilities, weapons or monsters."""
    kind: AbilityKind | None = None
    """Only abilities of this kind."""


class Listing(NamedTuple):
    """All that a search or a buyer's question needs of an entry."""

    named: Named
    key: str
    searched: str
    type: EntryType
    kind: str | None
    level: int | None
    ladder: str | None
    rank: int
    price: D10Cost | None
    team: bool
    requires: D10Requirements | None
    meters: tuple[str, ...]
    """Those that it pays from, and does not bring."""

    @property
    def is_approved(self) -> bool:
        return self.named.status == "approved"

    @property
    def is_on_sale(self) -> bool:
        return self.is_approved and self.type != "monster"


def price_of(entry: D10Entry | D10PackEntry) -> D10Cost | None:
    """None for a feat that is bought by the level, and for what is not on sale."""
    return entry.price or ((entry.ability.price or usual_price(entry.ability)) if entry.ability else None)


def listing_of(entry: D10Entry) -> Listing:
    ability, item = entry.ability, entry.item
    ladder = ladder_of(ability) if ability else None
    paying = entry.weapon or (ability and ability.use)
    brought = set(map(name_key, entry.meters))
    about = {"visibility": entry.visibility, "owner": entry.owner, "status": entry.listed_status()}
    return Listing(
        named=Named(entry.kind, entry.id, entry.name, None, None, **about),
        key=name_key(entry.name),
        searched=" ".join(map(name_key, [entry.name, ladder or "", *(item.tags if item else ())])),
        type=entry.type,
        kind=ability.kind if ability else None,
        level=ability.level if ability else None,
        ladder=ladder,
        rank=rank_of(ability) if ability else -1,
        price=price_of(entry),
        team=entry.team,
        requires=entry.requires,
        meters=tuple(
            each.meter for each in (paying.costs if paying else ()) if name_key(each.meter) not in brought
        ),
    )


class Shelf:
    """The entries that some members see, oldest first."""

    def __init__(self, listings: list[Listing]) -> None:
        self.listings = listings

    @cached_property
    def by_id(self) -> dict[str, Listing]:
        return {each.named.id: each for each in self.listings}

    @cached_property
    def names(self) -> Names:
        return Names(each.named for each in self.listings)

    @cached_property
    def visibilities(self) -> set[str]:
        return {each.named.visibility for each in self.listings}

    @cached_property
    def ladders(self) -> dict[str, list[Listing]]:
        """By a ladder's key, its approved ranks from the lowest."""
        ladders = defaultdict(list)
        for each in sorted(self.listings, key=lambda each: each.rank):
            if each.ladder and each.rank >= 0 and each.is_approved:
                ladders[name_key(each.ladder)].append(each)
        return dict(ladders)

    @cached_property
    def _text(self) -> tuple[str, list[int]]:
        """All that is searched as one text, for `find` is far quicker than a loop; and each part's end."""
        parts = [f"{each.searched}\n" for each in self.listings]
        return "".join(parts), list(accumulate(map(len, parts)))

    def _containing(self, word: str) -> Iterator[Listing]:
        (text, ends), start = self._text, 0
        while (at := text.find(word, start)) >= 0:
            yield self.listings[index := bisect_right(ends, at)]
            start = ends[index]

    def search(self, wanted: D10Search, after: str | None = None) -> Iterator[Listing]:
        words = set(filter(None, map(name_key, (wanted.q or "").split())))
        return (
            each
            for each in (self._containing(max(words, key=len)) if words else self.listings)
            if each.named.id > (after or "")
            and wanted.type in (None, each.type)
            and wanted.kind in (None, each.kind)
            and all(word in each.searched for word in words)
        )

    def named(self, name: str) -> list[Listing]:
        return [self.by_id[each.id] for each in self.names.indexes[0].get(name_key(name), ())]

    def require_free(self, name: str, *place: str | int, but: str | None = None) -> None:
        """A name that only a hidden entry has is free, or the refusal would tell of that entry."""
        if any(each.named.id != but for each in self.named(name)):
            detail = msg("The catalogue has “{name}” already: edit that, or choose another name.", name=name)
            raise Refusal(D10Error.entry_name_taken, detail, place or None)


class _Catalogue:
    def __init__(self, listings: list[Listing]) -> None:
        self._whole, self._shelves = Shelf(listings), dict[str | None, Shelf]()
        self._private_owners = {each.named.owner for each in listings if each.named.visibility != "public"}

    def seen_by(self, viewer: Viewer) -> Shelf:
        if viewer.role == "gm":
            return self._whole
        key = viewer.member_id if viewer.member_id in self._private_owners else None
        if key not in self._shelves:
            listings = self._whole.listings
            self._shelves[key] = Shelf(
                [each for each in listings if viewer.sees(each.named.visibility, each.named.owner)]
            )
        return self._shelves[key]


def shelf_at(table: TableView) -> Shelf:
    """What the caller sees of the catalogue."""
    return table.digest(D10Entry, listing_of, _Catalogue).seen_by(table.viewer)

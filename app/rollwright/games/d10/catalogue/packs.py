"""Packs: many entries as one file, in JSON or as lines of text. The lines' reader is imported late."""

from functools import partial
from importlib.resources import files
from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rollwright.engine.chat.names import name_key
from rollwright.engine.commands import Outcome
from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.event_types import EventType
from rollwright.engine.jobs import Job
from rollwright.engine.resources import Cursor, Id
from rollwright.engine.routes import TABLE, Routes, answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.catalogue.api import TAG
from rollwright.games.d10.catalogue.index import D10Search, shelf_at
from rollwright.games.d10.catalogue.shapes import D10Entry, D10PackEntry
from rollwright.games.d10.errors import D10Error
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import STORABLE, IfAny, Input, MayBeAbsent, Shape, field_error
from rollwright.text.words import Words, words_for

MAX_ENTRIES = 2000
MAX_TEXT = 500_000
# Of JSON, which is longer than its lines. A pack that is given out must fit a request's body.
_MOST_BYTES = 900_000
_LIGHT_TEXT = 400
_NAMES_SHOWN = 5

Language = Literal["en", "ru", "zh-Hans", "zh-Hant"]
PackText = Annotated[str, Field(min_length=1, max_length=MAX_TEXT), STORABLE]
PackEntries = Annotated[list[D10PackEntry], Field(max_length=MAX_ENTRIES, fail_fast=True)]

_PACKS = Routes("/v1/d10/packs", TAG)
_AT_A_TABLE = Routes(f"{TABLE}/d10/pack", TAG)


class D10Pack(Shape):
    """Entries to take to another table. Send it as it is to that table's `pack`."""

    entries: MayBeAbsent[list[D10PackEntry]] = None
    """The entries, unless they were asked for as lines."""
    text: MayBeAbsent[str] = None
    """The entries as lines."""
    next: MayBeAbsent[str] = None
    """If one pack does not hold them all: send this as `after` for another."""


class D10PackQuery(D10Search):
    lines: Language | None = None
    """Give `text` in this language, in place of `entries`."""
    after: Cursor | None = None
    """The `next` of the pack before."""


class D10PackText(Input):
    """A pack to read."""

    text: PackText
    """A line for each entry, in any of the four languages."""


class NewD10Pack(Input):
    """Entries to add: exactly one of `entries`, `text` and `sample`."""

    entries: PackEntries | None = None
    """Up to 2,000 entries."""
    text: PackText | None = None
    """The same as lines."""
    sample: Language | None = None
    """Our own small pack for a first evening, in this language."""
    overwrite: bool = False
    """Whether an entry takes the place of one with the same name. If not, such a name refuses the pack."""
    owner: Id | None = None
    """The member who owns the new entries. By default, the caller."""
    next: Id | None = None
    """It is passed over, so that a pack can be sent as it came."""

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if sum(each is not None for each in (self.entries, self.text, self.sample)) != 1:
            raise field_error(msg("Send exactly one of `entries`, `text` and `sample`."))
        if self.entries == []:
            raise field_error(msg("This pack has no entry."), "entries")
        seen = set()
        for index, entry in enumerate(self.entries or ()):
            if (key := name_key(entry.name)) in seen:
                detail = msg("The pack has “{name}” twice: keep one.", name=entry.name)
                raise field_error(detail, "entries", index, "name")
            seen.add(key)
        return self


class D10PackChanges(Shape):
    """The ids of the entries that a pack brought."""

    added: list[str]
    """The new ones."""
    changed: list[str]
    """Those that it overwrote, and that differ now."""


@answered_as("D10PackEvent")
class D10PackAdded(Shape):
    """What a pack brought."""

    public: D10PackChanges
    """The public entries."""
    private: IfAny[D10PackChanges | None] = None
    """The private ones, if there are any. Only for a reader who may see them all."""


def _text(words: Words, event: SeenEvent[D10PackAdded]) -> str:
    def listed(count: str, ids: list[str]) -> str:
        names = [words.name(event.names.get(each, "")[:50]) for each in ids[: _NAMES_SHOWN + 1]]
        return words.about(count, words.first_of(names, _NAMES_SHOWN)) if ids else ""

    parts = [each for each in (event.data.public, event.data.private) if each]
    added, changed = ([each for part in parts for each in getattr(part, at)] for at in ("added", "changed"))
    told = [
        listed(
            words.count("The catalogue gains {n} entry", "The catalogue gains {n} entries", len(added)), added
        ),
        listed(words.count("{n} entry is changed", "{n} entries are changed", len(changed)), changed),
    ]
    return words.clauses(told) or words.say("Nothing changes.")


PACK_ADDED = EventType("d10.entry.pack_added", D10PackAdded, _text, public=("public",))


def _entries_in(text: str) -> list[D10PackEntry]:
    from rollwright.games.d10.catalogue.entry_lines import read_pack

    return read_pack(text)


def _with_entries(pack: NewD10Pack) -> NewD10Pack:
    if pack.entries:
        return pack
    text = pack.text or (files(__package__) / "samples" / f"{pack.sample}.txt").read_text("utf-8")
    return pack.replace(entries=_entries_in(text))


def _reading(pack: NewD10Pack) -> Job[NewD10Pack]:
    return Job(partial(_with_entries, pack), is_light=len(pack.text or "") <= _LIGHT_TEXT)


@_PACKS.query("POST /read", [Error.bad_command])
def read_d10_pack(body: D10PackText) -> Job[D10Pack]:
    """Read a pack's lines, and add them to no table.

    A fault names its line and its entry. Each of `entries` is also a body for a table's `entries`.
    """
    return Job(lambda: D10Pack(entries=_entries_in(body.text)), len(body.text) <= _LIGHT_TEXT)


@_AT_A_TABLE.query("GET")
def get_d10_pack(table: TableView, query: D10PackQuery) -> Job[D10Pack]:
    """Give the catalogue as a pack, which another table takes as it is.

    It has the approved entries that the caller sees, with no ids or owners. A catalogue of more than 2,000
    entries or 900 KB comes as several packs.
    """
    entries, size, last, cursor = list[D10PackEntry](), 0, None, None
    for listing in filter(lambda each: each.is_approved, shelf_at(table).search(query, query.after)):
        entry = D10PackEntry.part_of(table.linked(D10Entry, listing.named.id))
        size += len(entry.model_dump_json().encode()) + 1
        if entries and (size > (MAX_TEXT if query.lines else _MOST_BYTES) or len(entries) == MAX_ENTRIES):
            cursor = last
            break
        entries.append(entry)
        last = listing.named.id

    def written() -> D10Pack:
        from rollwright.games.d10.catalogue.entry_lines import entry_line

        if not query.lines:
            return D10Pack(entries=entries, next=cursor)
        return D10Pack(text="\n".join(map(partial(entry_line, words_for(query.lines)), entries)), next=cursor)

    return Job(written, is_light=not query.lines)


_ERRORS = [Error.bad_command, D10Error.entry_name_taken, Error.limit_reached]


@_AT_A_TABLE.command("POST", PACK_ADDED, _ERRORS, minimum_role="gm", creates=False, reads_first=_reading)
def add_d10_pack(table: TableView, body: NewD10Pack) -> Outcome[D10PackAdded]:
    """Add a pack's entries to the catalogue.

    It is for a GM. The pack is checked whole, so a fault adds nothing. It is one event, with one undo.
    """
    shelf, owner = shelf_at(table), table.owner_named(body.owner)
    new, changed = [], []
    for index, entry in enumerate(_with_entries(body).entries or ()):
        if not (namesakes := shelf.named(entry.name)):
            new.append(entry)
            continue
        if not body.overwrite:
            detail = msg(
                "The catalogue has “{name}” already: send `overwrite` to replace it.", name=entry.name
            )
            place = ("entries", index, "name") if not (body.text or body.sample) else None
            in_chat = msg("The catalogue has “{name}” already, so nothing is added.")
            raise Refusal(D10Error.entry_name_taken, detail.in_chat(in_chat), place, example=None)
        before = table.linked(D10Entry, max(namesakes, key=lambda each: each.is_approved).named.id)
        # A pack never shows the players what the GM has hidden, and a player keeps no sight of its secrets.
        is_hidden = before.visibility != entry.visibility == "private"
        kept = {"owner": owner} if is_hidden or not before.approved else {"visibility": before.visibility}
        if (after := before.replace(**dict(entry) | kept, approved=True)) != before:
            changed.append(after)
    added = [
        D10Entry.model_construct(**dict(entry), id=each, version=1, owner=owner, approved=True)
        for entry, each in zip(new, table.new_ids(D10Entry, len(new)), strict=True)
    ]
    public, private = (
        D10PackChanges(
            added=[each.id for each in added if each.visibility == visibility],
            changed=[each.id for each in changed if each.visibility == visibility],
        )
        for visibility in ("public", "private")
    )
    data = D10PackAdded(public=public, private=private if private.added or private.changed else None)
    visibility = "public" if public.added or public.changed else "private"
    return Outcome(data, [*added, *changed], visibility=visibility, owner=owner)

"""Adding, searching, editing and approving the entries of a table's catalogue."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

from rollwright.engine.commands import Outcome, changed, removed
from rollwright.engine.edit_texts import changes
from rollwright.engine.edits import Edit
from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.event_types import ResourceEvents
from rollwright.engine.resources import OwnedQuery
from rollwright.engine.routes import TABLE, Routes, answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.catalogue.index import D10Search, shelf_at
from rollwright.games.d10.catalogue.shapes import D10Entry, D10EntryList, D10EntryPatch, NewD10Entry
from rollwright.games.d10.errors import D10Error
from rollwright.messages import msg
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import Shape, merged
from rollwright.text.words import Words, translatable
from rollwright.validation import validated

TAG = "d10 catalogue"
ENTRIES = Routes(f"{TABLE}/d10/entries", TAG, D10Entry)
ENTRY = ENTRIES.by_id("entry_id")
MOST_PROPOSALS = 100

_EVENTS = ResourceEvents(D10Entry, "entry", ("entry",))


class D10EntryQuery(OwnedQuery, D10Search):
    pass


@answered_as("D10EntryEvent")
class D10EntryChange(Shape):
    """An entry after a change."""

    entry: D10Entry
    """The entry as it now stands."""


class D10EntryEdit(Edit, D10EntryChange):
    pass


def _proposal(words: Words, event: SeenEvent[D10EntryChange]) -> Iterator[str]:
    if event.data.entry and not event.data.entry.approved:
        yield words.say("a proposal, for a GM to approve")


def _is_a_proposal(table: TableView, now: D10Entry | None, restored: D10Entry | None) -> bool:
    return not any(each.approved for each in (now, restored) if each)


CREATED = _EVENTS(
    "created", D10EntryChange, translatable("The catalogue gains {name}"), _proposal, undo=_is_a_proposal
)
UPDATED = _EVENTS(
    "updated", D10EntryEdit, translatable("The catalogue’s {name} is changed"), changes, undo=_is_a_proposal
)
DELETED = _EVENTS("deleted", D10EntryChange, translatable("The catalogue loses {name}"), undo=_is_a_proposal)
APPROVED = _EVENTS("approved", D10EntryChange, translatable("The proposal {name} is approved"))


def require_approved(entry: D10Entry, place: Place | None = None) -> D10Entry:
    if not entry.approved:
        detail = msg("This is only a proposal: a GM must approve it first.")
        raise Refusal(Error.not_approved, detail, place, example=None)
    return entry


def _editable(table: TableView, entry_id: str) -> D10Entry:
    entry = table.get_for_update(D10Entry, entry_id)
    if entry.approved:
        table.require_gm(msg("change an approved entry"))
    return entry


def _proposed(table: TableView, entry_id: str) -> D10Entry:
    entry = table.get_for_update(D10Entry, entry_id)
    if entry.approved:
        raise Refusal(Error.already_approved, msg("This entry is approved already."))
    return entry


@ENTRIES.command("POST", CREATED, [D10Error.entry_name_taken])
def create_d10_entry(table: TableView, body: NewD10Entry) -> Outcome[D10EntryChange]:
    """Add an entry to the catalogue.

    It is an ability or a weapon to buy, or a monster's sheet. A player's is a proposal until a GM approves
    it, and a player has at most 100 of those.
    """
    shelf, owner = shelf_at(table), table.owner_named(body.owner)
    shelf.require_free(body.name, "name")
    waiting = (each for each in shelf.listings if each.named.owner == owner and not each.is_approved)
    if not table.is_gm and len(list(waiting)) >= MOST_PROPOSALS:
        detail = msg("You have {most} proposals waiting: ask a GM to look at them.", most=MOST_PROPOSALS)
        raise Refusal(Error.limit_reached, detail, limit=MOST_PROPOSALS)
    fields: dict[str, Any] = dict(body) | {"owner": owner, "approved": table.is_gm}
    return changed(D10EntryChange, D10Entry(**fields, id=table.new_id(D10Entry), version=1))


@ENTRIES.query("GET")
def list_d10_entries(table: TableView, query: D10EntryQuery) -> D10EntryList:
    """List or search the catalogue.

    An entry's status is `approved` or `proposed`. A character's `shop` adds what each would cost it.
    """
    among = None
    if query.q or query.type or query.kind:
        most = None if query.owner or query.status or query.external_id else query.limit + 1
        among = [each.named.id for each in islice(shelf_at(table).search(query, query.after), most)]
    return D10EntryList(**table.page(D10Entry, OwnedQuery.part_of(query), among))


@ENTRY.query("GET")
def get_d10_entry(table: TableView, entry_id: str) -> D10Entry:
    """Read an entry of the catalogue.

    Another member's private entry is `not_found`, unless the caller is a GM.
    """
    return table.get(D10Entry, entry_id)


@ENTRY.after(_editable).command("PATCH", UPDATED, [D10Error.entry_name_taken])
def update_d10_entry(table: TableView, before: D10Entry, body: D10EntryPatch) -> Outcome[D10EntryEdit]:
    """Edit an entry of the catalogue.

    It is for a GM, or for the owner of a proposal. No sheet changes until a GM sends the entry's `refresh`.
    """
    sent = table.with_owner_checked({name: getattr(body, name) for name in body.model_fields_set})
    if "metadata" in sent:
        sent["metadata"] = merged(before.metadata, sent["metadata"])
    if "visibility" in sent and not body.visibility:
        sent["visibility"] = "private" if sent.get("sheet", before.sheet) else "public"
    if item := body.ability or body.weapon:
        sent.setdefault("name", item.name)
    entry = validated(D10Entry, dict(before) | sent)
    if entry.name != before.name:
        shelf_at(table).require_free(entry.name, "name", but=entry.id)
    return changed(D10EntryEdit, entry)


@ENTRY.after(_editable).command("DELETE", DELETED)
def delete_d10_entry(table: TableView, entry: D10Entry) -> Outcome[D10EntryChange]:
    """Delete an entry of the catalogue.

    It is for a GM, or for the owner of a proposal. What was bought or made from it stays.
    """
    return removed(D10EntryChange, entry)


# The function's own refusal is declared with the step, so that `allowed` does not depend on other entries.
@ENTRY.after(_proposed, Error.already_approved, D10Error.entry_name_taken).command(
    "POST /approve", APPROVED, minimum_role="gm"
)
def approve_d10_entry(table: TableView, entry: D10Entry) -> Outcome[D10EntryChange]:
    """Approve a player's proposal for the catalogue.

    It is for a GM. Send `If-Match`, so that the player cannot have changed it since you read it.
    """
    shelf_at(table).require_free(entry.name, but=entry.id)
    return changed(D10EntryChange, entry.replace(approved=True))


def approved_entry(table: TableView, entry_id: str) -> D10Entry:
    return require_approved(table.get_for_update(D10Entry, entry_id))

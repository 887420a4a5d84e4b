"""Making NPCs from a monster of the catalogue."""

from dataclasses import replace

from rollwright.engine.characters import CopiesFields, numbered_name
from rollwright.engine.chat.names import name_key
from rollwright.engine.chat.several import numbered
from rollwright.engine.commands import Outcome, changed
from rollwright.engine.event_texts import SeenEvent, name_in, name_of
from rollwright.engine.resources import Id, Visibility
from rollwright.engine.table import TableView
from rollwright.games.d10.catalogue.api import ENTRY, approved_entry
from rollwright.games.d10.catalogue.shapes import D10Entry
from rollwright.games.d10.characters.api import CHARACTER_EVENTS, D10CharacterCopied
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.values import Stats
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Name
from rollwright.text.words import Words


class D10Spawn(CopiesFields):
    """NPCs to make from a monster."""

    name: Name | None = None
    """By default the entry's. Numbers follow it, on from those that the table has."""
    public_name: Name | None = None
    """What players call them. By default the entry's."""
    visibility: Visibility = "private"
    """Who sees their sheets."""
    owner: Id | None = None
    """The member who plays them. By default, the caller."""


def _text(words: Words, event: SeenEvent[D10CharacterCopied]) -> str:
    first = name_in(words, event, "character")
    if not event.data.copies:
        return words.say("The monster {name} is made", name=first)
    last = name_of(words, event, event.data.copies[-1])
    return words.say("The monsters from {first} to {last} are made", first=first, last=last)


SPAWNED = CHARACTER_EVENTS.with_text("spawned", D10CharacterCopied, _text)


def _monster(table: TableView, entry_id: str) -> D10Entry:
    entry = approved_entry(table, entry_id)
    if not entry.sheet:
        raise Refusal(D10Error.not_a_monster, msg("This is no monster: it is bought."))
    return entry


@ENTRY.after(_monster, Error.not_approved, D10Error.not_a_monster).command(
    "POST /spawns", SPAWNED, [Error.limit_reached], minimum_role="gm"
)
def spawn_d10_monsters(table: TableView, entry: D10Entry, body: D10Spawn) -> Outcome[D10CharacterCopied]:
    """Make NPCs from a monster of the catalogue.

    It is for a GM. The event's `character` is the first, and `copies` has the ids of the others. A later
    edit of the entry changes none of them.
    """
    assert entry.sheet
    name, public_name = body.name or entry.name, body.public_name or entry.public_name
    original, highest = _family_of(table, name)
    model = StoredCharacter(
        id="",
        version=1,
        name=name,
        description=entry.description,
        owner=table.owner_named(body.owner),
        visibility=body.visibility,
        sheet=Stats(entry.sheet).fitted().sheet,
        npc=True,
        approved=True,
    )
    first, *others = (
        model.replace(id=each, name=numbered_name(name, n), public_name=numbered_name(public_name, n))
        for n, each in enumerate(table.new_ids(StoredCharacter, body.count), highest + 1)
    )
    # The one with no number counts them all, so that its own copies are numbered on from these.
    counted = (original or first).replace(copies_made=highest + body.count - 1)
    first = first if highest else counted
    outcome = changed(D10CharacterCopied, first, copies=[each.id for each in others])
    return replace(outcome, save=[first, *others, *([counted] if original else [])])


def _family_of(table: TableView, name: str) -> tuple[StoredCharacter | None, int]:
    """The NPC of this very name, if there is one, and the highest number that the name has had."""
    original, numbers, key = None, [0], name_key(name)
    for each in table.names(StoredCharacter):
        if name_key(each.name) == key:
            character = table.linked(StoredCharacter, each.id)
            original = character if character.npc else original
            numbers.append(character.copies_made + 1)
        elif name_key((parts := numbered(each.name))[0]) == key:
            numbers.append(parts[1])
    return original, max(numbers)

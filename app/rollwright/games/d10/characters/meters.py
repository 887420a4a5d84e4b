"""Spending from one of a character's meters, such as its mana, or refilling it."""

from collections.abc import Iterator

from rollwright.engine.commands import Outcome
from rollwright.engine.event_texts import SeenEvent, reason
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import (
    CHARACTER_EVENTS,
    IN_PLAY,
    D10CharacterChange,
    player_could_edit,
    saved,
)
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.sheets import Number
from rollwright.games.d10.settings import is_priced
from rollwright.messages import msg
from rollwright.refusal import Refusal, bad_field
from rollwright.shapes import Description, Input, Name
from rollwright.text.matching import same_name_in
from rollwright.text.words import Words, translatable


class D10MeterChange(Input):
    """An amount to add to one meter."""

    meter: Name
    """The meter's name. Case, width and Chinese script do not matter."""
    amount: Number
    """What to add or, below 0, to spend. A meter fills only to its maximum, and cannot go below 0."""
    reason: Description | None = None
    """Why."""


class D10MeterChanged(D10CharacterChange):
    """A character after a change of one meter."""

    request: D10MeterChange
    """What was asked for, with the meter's name as the sheet spells it."""
    applied: int
    """What was really added."""


def _amounts(words: Words, event: SeenEvent[D10MeterChanged]) -> Iterator[str]:
    name, asked = event.data.request.meter, event.data.request.amount
    change = [words.say("{asked} asked for", asked=f"{asked:+}") if event.data.applied != asked else ""]
    if event.data.character:
        meter = event.data.character.sheet.meters[name]
        change.insert(0, f"{meter.current - event.data.applied} → {meter.current}/{meter.max}")
    yield words.about(words.name(name), words.series(change))


_MESSAGE = translatable("A meter of {name} changes")
CHANGED = CHARACTER_EVENTS(
    "meter_changed", D10MeterChanged, _MESSAGE, _amounts, reason, undo=player_could_edit
)


@IN_PLAY.command("POST /meter-changes", CHANGED, [D10Error.cannot_afford])
def change_d10_meter(
    table: TableView, before: StoredCharacter, body: D10MeterChange
) -> Outcome[D10MeterChanged]:
    """Change one meter of a d10 character by an amount.

    The rest of the sheet stays as it is. Under `priced` bookkeeping its owner only spends, and a GM refills.
    """
    meters = before.sheet.meters
    if (name := same_name_in(meters, body.meter)) is None:
        raise bad_field(msg("This character has no meter of that name: add it to the sheet first."), "meter")
    old = meters[name]
    least, most = old.bounds_of_a_change()
    current = min(old.current + body.amount, most)
    if current < least:
        detail = msg("The meter has only {current} left: spend less, or refill it.", current=old.current)
        raise Refusal(D10Error.cannot_afford, detail, ("amount",))
    if current > old.current and is_priced(table):
        table.require_gm(msg("refill a meter while bookkeeping is priced"), "amount")
    character = before.replace(
        sheet=before.sheet.replace(meters=meters | {name: old.replace(current=current)})
    )
    request = body.replace(meter=name)
    return saved(table, D10MeterChanged, character, request=request, applied=current - old.current)

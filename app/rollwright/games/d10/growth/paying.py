"""Taking a cost from a purse, and writing a change of it in the ledger."""

from collections.abc import Sequence

from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.growth.ledger import LONGEST_ABOUT, Cause, D10LedgerLine, Ledger
from rollwright.games.d10.rules.sheets import MAX_NUMBER, D10Cost
from rollwright.games.d10.sheets.prices import cost_message
from rollwright.messages import Message, msg
from rollwright.refusal import Refusal
from rollwright.shapes import Shape


def covers(purse: D10Cost, cost: D10Cost) -> bool:
    return purse.points >= cost.points and purse.branches >= cost.branches and purse.xp >= cost.xp


def cannot_afford(purse: D10Cost, cost: D10Cost) -> Message:
    return msg(
        "This costs {cost}, and the purse has {purse}: buy less, or ask a GM.",
        cost=cost_message(cost),
        purse=cost_message(purse),
    )


def purse_after(purse: D10Cost, cost: D10Cost) -> D10Cost:
    if not covers(purse, cost):
        detail = cannot_afford(purse, cost)
        raise Refusal(D10Error.cannot_afford, detail, cost=cost.model_dump(), purse=purse.model_dump())
    return D10Cost(**{currency: has - getattr(cost, currency) for currency, has in purse})


def purse_with(purse: D10Cost, gain: Shape) -> D10Cost:
    """A gain may be negative. Each currency stays between 0 and its limit."""
    return D10Cost(**{name: min(max(has + getattr(gain, name), 0), MAX_NUMBER) for name, has in purse})


def booked(
    before: StoredCharacter,
    after: StoredCharacter,
    cause: Cause,
    about: str | None = None,
    traits: Sequence[str] = (),
) -> StoredCharacter:
    """`after`, with a line in its ledger if its purse differs from that of `before`."""
    if after.purse == before.purse:
        return after
    is_private = after.visibility != "public"
    line = D10LedgerLine(
        cause=cause, about=(about or "")[:LONGEST_ABOUT] or None, traits=list(traits), private=is_private
    )
    return after.replace(
        ledger=(after.ledger or Ledger()).caught_up(before.purse).with_line(line, after.purse)
    )

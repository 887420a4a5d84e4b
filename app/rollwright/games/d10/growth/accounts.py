"""Reading a character's ledger, and passing points and branches to a teammate."""

from typing import Self

from pydantic import model_validator

from rollwright.engine.commands import Outcome
from rollwright.engine.event_texts import SeenEvent, name_in, remark
from rollwright.engine.resources import Id
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.engine.viewers import ANYONE
from rollwright.games.d10.characters.api import (
    ALIVE,
    CHARACTER,
    CHARACTER_EVENTS,
    D10CharacterChange,
    to_save,
)
from rollwright.games.d10.characters.shapes import D10Character, StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.growth.ledger import D10LedgerLine, D10Sums, Ledger
from rollwright.games.d10.growth.paying import booked, purse_after, purse_with
from rollwright.games.d10.labels import LABELS
from rollwright.games.d10.rules.price_shapes import CURRENCIES
from rollwright.games.d10.rules.sheets import MAX_NUMBER, Amount, D10Cost
from rollwright.games.d10.rules.traits import trait_name
from rollwright.games.d10.rules.vitals import require_alive
from rollwright.games.d10.sheets.prices import cost_text
from rollwright.messages import msg
from rollwright.refusal import Error, bad_field
from rollwright.shapes import Description, Input, Shape, field_error
from rollwright.text.words import Words, escape_for_chat, translatable


class D10Ledger(Shape):
    """What a character has earned and spent."""

    lines: list[D10LedgerLine]
    """The latest 200, oldest first. The sums count the earlier ones too."""
    earned: D10Sums
    """All that came in."""
    spent: D10Sums
    """All that went out."""
    purse: D10Cost
    """What is left."""
    revival: D10Sums
    """The Lord God's price to revive it: the points and branches that it holds or has bought things with."""


class D10Transfer(Input):
    """Points and branches to pass on. XP never passes."""

    to: Id
    """The character that gets them."""
    points: Amount = 0
    """Reward points."""
    branches: Amount = 0
    """Branches, counted in D."""
    reason: Description | None = None
    """Why."""

    @model_validator(mode="after")
    def _passes_something(self) -> Self:
        if not (self.points or self.branches):
            raise field_error(msg("Give some points or branches."), "points")
        return self


@answered_as("D10TransferEvent")
class D10RewardsTransferred(D10CharacterChange):
    """Two characters, after one has passed rewards to the other."""

    recipient: D10Character
    """The one that got them."""
    amount: D10Cost
    """What passed."""
    reason: str | None
    """Why."""


def sums_text(words: Words, sums: D10Sums) -> str:
    return cost_text(words, D10Cost.part_of(sums))


def ledger_line_text(words: Words, line: D10LedgerLine) -> str:
    def amount(message: str, sign: int) -> str:
        part = {name: max(sign * getattr(line, name), 0) for name in CURRENCIES}
        return words.say(message, cost=sums_text(words, D10Sums(**part))) if any(part.values()) else ""

    amounts = [amount(translatable("got {cost}"), 1), amount(translatable("paid {cost}"), -1)]
    about = [*(words.render(trait_name(each)) for each in line.traits), escape_for_chat(line.about or "")]
    cause = words.say(LABELS["cause"].get(line.cause, LABELS["cause"]["adjustment"]))
    return words.about(words.aside(cause, [words.series(about)]), words.series(amounts))


def _with_texts(words: Words, ledger: D10Ledger, _: object) -> D10Ledger:
    return ledger.replace(lines=[each.replace(text=ledger_line_text(words, each)) for each in ledger.lines])


def _transfer_text(words: Words, event: SeenEvent[D10RewardsTransferred]) -> str:
    data = event.data
    giver, taker = (
        name_in(words, event, each, CHARACTER_EVENTS.unnamed) for each in ("character", "recipient")
    )
    said = words.say(
        "{name} gives {cost} to {other}", name=giver, cost=cost_text(words, data.amount), other=taker
    )
    purses = (
        words.say("{name} has {purse}", name=name, purse=cost_text(words, each.purse))
        for name, each in ((giver, data.character), (taker, data.recipient))
        if each
    )
    return words.aside(said, [*purses, remark(data.reason or "")])


TRANSFERRED = CHARACTER_EVENTS.with_text(
    "transferred",
    D10RewardsTransferred,
    _transfer_text,
    public=("character", "character_id", "recipient", "amount", "reason"),
)


def ledger_of(character: StoredCharacter, *, with_secrets: bool) -> D10Ledger:
    ledger, purse = (character.ledger or Ledger()).caught_up(character.purse), character.purse
    lines = [
        each.replace(about=None, traits=[]) if each.private and not with_secrets else each
        for each in ledger.lines
    ]
    revival = ledger.invested.plus({"points": purse.points, "branches": purse.branches}).replace(xp=0)
    return D10Ledger(lines=lines, earned=ledger.earned, spent=ledger.spent, purse=purse, revival=revival)


@CHARACTER.query("GET /ledger", with_text=_with_texts)
def get_d10_ledger(table: TableView, character_id: str) -> D10Ledger:
    """Read what a d10 character has earned and spent.

    Awards, films, purchases, repairs and transfers each write a line, and an undo takes its line away.
    """
    character = table.get(StoredCharacter, character_id)
    return ledger_of(character, with_secrets=table.controls(character))


@ALIVE.command("POST /transfers", TRANSFERRED, [Error.not_found, D10Error.cannot_afford])
def transfer_d10_rewards(
    table: TableView, before: StoredCharacter, body: D10Transfer
) -> Outcome[D10RewardsTransferred]:
    """Pass points and branches from a d10 character to a teammate.

    That is any other living character that the caller sees. Only a GM can undo it.
    """
    teammate, amount = (
        table.get(StoredCharacter, body.to, ("to",)),
        D10Cost(points=body.points, branches=body.branches),
    )
    if teammate.id == before.id:
        raise bad_field(msg("Name another character than the one that gives."), "to")
    teammate.require_approved(("to",))
    require_alive(teammate.stats(), ("to",))
    if max(teammate.purse.points + body.points, teammate.purse.branches + body.branches) > MAX_NUMBER:
        raise bad_field(msg("A purse holds at most {most:,} of each currency.", most=MAX_NUMBER), "to")
    giver = before.replace(purse=purse_after(before.purse, amount))
    giver = booked(before, giver, "transfer", teammate.name_in_public)
    taker = teammate.replace(purse=purse_with(teammate.purse, amount))
    taker = booked(teammate, taker, "transfer", before.name_in_public)
    character, recipient = (each.shown_to(ANYONE) for each in (giver, taker))
    data = D10RewardsTransferred(character=character, recipient=recipient, amount=amount, reason=body.reason)
    return Outcome(data, to_save(table, [giver, taker]))

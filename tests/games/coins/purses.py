"""A whole feature: its shapes, its events and their words, and its commands with their routes."""

from pydantic import computed_field

from rollwright.engine.commands import Outcome, Roll, changed
from rollwright.engine.event_types import EventType, ResourceEvents
from rollwright.engine.events import TableDice
from rollwright.engine.resources import Owned, OwnedQuery, TablePage, Visibility
from rollwright.engine.routes import TABLE, Routes
from rollwright.messages import msg
from rollwright.refusal import Refusal
from rollwright.shapes import Input, Name, Shape
from tests.games.coins.rules import CoinsError, CoinsSettings, Tosses, toss_twice


class NewPurse(Input):
    name: Name
    visibility: Visibility = "public"


class Purse(Owned):
    kind = "coins.purse"
    noun = msg("purse")

    name: Name
    gold: int


class PurseList(TablePage[Purse]):
    pass


class PurseChange(Shape):
    purse: Purse


class Bet(TableDice):
    against: str
    sulk: bool = False


class Party(Shape):
    purse: Purse
    gold_before: int
    tosses_won: int

    @computed_field
    @property
    def gold_won(self) -> int:
        return self.purse.gold - self.gold_before


class BetSettled(Shape):
    result: Tosses
    parties: list[Party]
    gold_in_all: int


PURSES = Routes(f"{TABLE}/coins/purses", "Coins", Purse)
PURSE = PURSES.by_id("purse_id")

FILLED = ResourceEvents(Purse, "purse", ())("filled", PurseChange, "{name} is filled")
BET = EventType(
    "coins.bet",
    BetSettled,
    lambda words, event: words.say("Tosses won: {won}", won=event.data.result.won),
    public=("result", "parties.purse", "parties.tosses_won"),
    scorer=lambda data, dice, _: {"result": toss_twice(dice)},
)


@PURSES.command("POST", FILLED)
def create_purse(table, body: NewPurse):
    """Make a purse."""
    gold = table.settings(CoinsSettings).starting_gold
    purse = Purse(**dict(body), id=table.new_id(Purse), version=1, owner=table.owner_named(None), gold=gold)
    return changed(PurseChange, purse)


@PURSES.query("GET")
def list_purses(table, query: OwnedQuery) -> PurseList:
    """List the purses."""
    return PurseList(**table.page(Purse, query))


def with_gold(table, purse_id):
    purse = table.get_for_update(Purse, purse_id)
    if not purse.gold:
        raise Refusal(CoinsError.purse_empty, msg("Fill the purse first."))
    return purse


@PURSE.after(with_gold, CoinsError.purse_empty).command("POST /bets", BET)
def bet(table, own: Purse, body: Bet):
    """Pay 1 to play, and take 1 from the other purse for each toss won."""
    paid, other = own.replace(gold=own.gold - 1), table.load(Purse, body.against)

    def run(dice):
        result = toss_twice(dice)
        if body.sulk:  # a fault on purpose: no command may refuse once it has dice
            raise Refusal(CoinsError.purse_empty, msg("I only won {won}.", won=result.won))
        winner, loser = paid.replace(gold=paid.gold + result.won), other.replace(gold=other.gold - result.won)
        parties = [
            Party(purse=winner, gold_before=own.gold, tosses_won=result.won),
            Party(purse=loser, gold_before=other.gold, tosses_won=2 - result.won),
        ]
        data = BetSettled(result=result, parties=parties, gold_in_all=winner.gold + loser.gold)
        return Outcome(data, save=[paid, winner, loser])

    return Roll(body, run)

"""A character in play: being hurt, dying, staying awake and resting."""

from collections.abc import Mapping
from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.sheets import D10Cost, D10Sheet
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import MAX_WOUNDS, D10Track, D10Wounds, Points
from rollwright.messages import msg
from rollwright.refusal import Place, Refusal
from rollwright.shapes import Input, field_error

_HOUR = 60
_DAY = 24 * _HOUR
_NIGHT = 8 * _HOUR
_MINUTES_TO_HEAL = {"bashing": 15, "lethal": 2 * _DAY, "aggravated": 7 * _DAY}
_POINTS_TO_HEAL_AGGRAVATED = 200


class D10Rest(Input):
    """Time to recover in."""

    minutes: Annotated[int, Field(ge=1, le=10_000_000)] | None = None
    """It heals a bashing wound in 15 minutes, then a lethal in 2 days, then an aggravated in 7."""
    between_films: bool = False
    """In place of `minutes`: all heals, and each aggravated wound costs 200 points of the purse."""
    aggravated: Points | None = None
    """Between films, the most aggravated wounds to pay for. By default, all that the purse covers."""

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.minutes is not None) == self.between_films:
            raise field_error(msg("Send either `minutes` or `between_films`."), "minutes")
        if self.aggravated is not None and not self.between_films:
            raise field_error(msg("Wounds are paid for only between films: leave this out."), "aggravated")
        return self


class D10Recovery(D10Wounds):
    """What a rest healed, gave and cost."""

    willpower: int = 0
    """The willpower that came back."""
    points: int = 0
    """The reward points that were paid."""


class TurnStart(NamedTuple):
    effects_ended: list[str]
    worsened: bool
    died: bool


class Vitals(Input):
    sheet: D10Sheet
    """Its sheet."""
    purse: D10Cost = Field(default_factory=D10Cost)
    """What it has to spend."""
    stable: bool = False
    """Whether first aid has stopped its dying, until it is next hurt."""
    awake_minutes: int = 0
    """How much longer it stays awake though it is down. In a combat that ends with its turn."""
    rested_minutes: int = 0
    """Rest that has not yet healed a wound. It counts toward the next, unless it is hurt first."""

    def stats(self) -> Stats:
        return Stats(self.sheet, awake=self.awake_minutes > 0)

    def with_stats(self, after: Stats) -> Self:
        old, new = self.sheet.wounds, after.sheet.wounds
        is_hurt = new.weight > old.weight or new.aggravated > old.aggravated
        return self.replace(
            sheet=after.sheet,
            stable=self.stable and not is_hurt and after.state == "dying",
            awake_minutes=0 if is_hurt or after.state in ("up", "dead") else self.awake_minutes,
            rested_minutes=0 if is_hurt or not new.total else self.rested_minutes,
        )

    def can_act(self, stats: Stats) -> bool:
        return not stats.is_down or self.awake_minutes > 0

    def require_can_act(self, stats: Stats) -> None:
        require_alive(stats)
        if not self.can_act(stats):
            detail = msg("This character is down: heal it, or spend willpower to stay awake.")
            raise Refusal(D10Error.character_down, detail)

    def is_worsening(self) -> bool:
        return Stats(self.sheet).state == "dying" and not self.stable

    def stabilized(self) -> Self:
        if Stats(self.sheet).state == "dead":
            raise Refusal(D10Error.not_dying, msg("This character is dead: first aid comes too late."))
        if not self.is_worsening():
            raise Refusal(D10Error.not_dying, msg("This character is not dying: it needs no first aid."))
        return self.replace(stable=True)

    def kept_awake(self) -> Self:
        require_alive(stats := Stats(self.sheet))
        if self.can_act(stats):
            raise Refusal(D10Error.not_down, msg("This character is awake already: keep its willpower."))
        stats.require_willpower(None)
        return self.replace(sheet=stats.with_willpower(-1).sheet, awake_minutes=_HOUR)

    def rested(self, rest: D10Rest) -> tuple[Self, D10Recovery]:
        require_alive(before := Stats(self.sheet))
        if rest.minutes is None:
            affordable = self.purse.points // _POINTS_TO_HEAL_AGGRAVATED
            wanted = MAX_WOUNDS if rest.aggravated is None else rest.aggravated
            healing = before.track.wounds.replace(aggravated=min(affordable, wanted))
            spare, nights, awake = 0, self.sheet.willpower_spent, 0
        else:
            healing, spare = _healed_in(self.rested_minutes + rest.minutes, before.track)
            nights = (rest.minutes + _DAY - _NIGHT) // _DAY
            awake = max(self.awake_minutes - rest.minutes, 0)
        track, healed = before.track.healed(healing)
        after = before.with_track(track).with_willpower(nights)
        points = healed.aggravated * _POINTS_TO_HEAL_AGGRAVATED * rest.between_films
        purse = self.purse.replace(points=self.purse.points - points)
        willpower = after.willpower_left - before.willpower_left
        return (
            self.replace(purse=purse, rested_minutes=spare, awake_minutes=awake).with_stats(after),
            D10Recovery(**dict(healed), willpower=willpower, points=points),
        )

    def at_turn_start(self, worsens: bool, spared: Mapping[str, int]) -> tuple[Self, TurnStart]:
        """Each effect loses a round, unless `spared` has its name and its rounds."""
        stats = Stats(self.sheet)
        if worsens:
            stats = stats.with_track(stats.track.worsened_by_dying())
        effects = [
            each.replace(rounds=each.rounds - 1)
            if each.rounds and each.rounds != spared.get(each.name)
            else each
            for each in self.sheet.effects
        ]
        if effects != self.sheet.effects:
            left = [each for each in effects if each.rounds != 0]
            stats = stats.changed_to(stats.sheet.replace(effects=left))
        start = TurnStart([each.name for each in effects if each.rounds == 0], worsens, stats.state == "dead")
        return self if stats.sheet is self.sheet else self.with_stats(stats), start

    def timed_effects(self) -> dict[str, int]:
        return {each.name: each.rounds for each in self.sheet.effects if each.rounds}

    def at_turn_end(self) -> Self:
        return self.replace(awake_minutes=0) if self.awake_minutes else self


def require_alive(stats: Stats, place: Place | None = None) -> None:
    if stats.state == "dead":
        raise Refusal(D10Error.character_dead, msg("This character is dead: use another."), place)


def _healed_in(minutes: int, track: D10Track) -> tuple[D10Wounds, int]:
    """The wounds that this rest heals, lightest first, and the minutes to spare."""
    healed = {}
    for wound, each in _MINUTES_TO_HEAL.items():
        healed[wound] = min(getattr(track, wound), minutes // each)
        minutes -= healed[wound] * each
    return D10Wounds(**healed), minutes

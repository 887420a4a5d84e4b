"""A character in play: being hurt, dying, staying awake and waking."""

from typing import Self

from pydantic import Field

from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.gene_lock import D10GeneLock
from rollwright.games.d10.rules.sheets import D10Cost, D10Sheet
from rollwright.games.d10.rules.values import Stats
from rollwright.messages import msg
from rollwright.refusal import Place, Refusal
from rollwright.shapes import Input, MayBeAbsent

_HOUR = 60


class Vitals(Input):
    sheet: D10Sheet
    """Its sheet."""
    purse: D10Cost = Field(default_factory=D10Cost)
    """What it has to spend."""
    stable: bool = False
    """Whether first aid has stopped its dying, until it is next hurt."""
    awake_minutes: int = 0
    """How much longer it stays awake though it is down. In a combat that ends with its turn."""
    woken: bool = False
    """Whether regained willpower has woken it though it is down, until it is next hurt."""
    rested_minutes: int = 0
    """Rest that has not yet healed a wound. It counts toward the next, unless it is hurt first."""
    gene_lock: MayBeAbsent[D10GeneLock] = None
    """Its gene lock. It is absent until the character has had a chance to open it."""

    @property
    def is_awake(self) -> bool:
        """Whether being down leaves it conscious."""
        return self.woken or self.awake_minutes > 0

    def stats(self) -> Stats:
        return Stats(self.sheet, awake=self.is_awake)

    def with_stats(self, after: Stats) -> Self:
        old, new, state = self.sheet.wounds, after.sheet.wounds, after.state
        is_hurt = new.weight > old.weight or new.aggravated > old.aggravated
        can_wake = state == "unconscious" and not is_hurt
        return self.replace(
            sheet=after.sheet,
            stable=self.stable and not is_hurt and state == "dying",
            awake_minutes=0 if is_hurt or state in ("up", "dead") else self.awake_minutes,
            woken=can_wake and (self.woken or after.willpower_left > self.stats().willpower_left),
            rested_minutes=0 if is_hurt or not new.total else self.rested_minutes,
        )

    def is_out_cold(self, stats: Stats) -> bool:
        return stats.is_down and not self.is_awake

    def can_act(self, stats: Stats) -> bool:
        return not (self.is_out_cold(stats) or stats.forbids("actions"))

    def require_can_act(self, stats: Stats) -> None:
        require_alive(stats)
        if self.is_out_cold(stats):
            detail = msg("This character is down: heal it, or spend willpower to stay awake.")
            raise Refusal(D10Error.character_down, detail)
        stats.require_free_to("actions")

    def is_worsening(self) -> bool:
        return Stats(self.sheet).state == "dying" and not self.stable

    def stabilized(self) -> Self:
        if Stats(self.sheet).state == "dead":
            raise Refusal(D10Error.not_dying, msg("This character is dead: first aid comes too late."))
        if not self.is_worsening():
            raise Refusal(D10Error.not_dying, msg("This character is not dying: it needs no first aid."))
        return self.replace(stable=True)

    def kept_awake(self) -> Self:
        require_alive(stats := self.stats())
        if "helpless" in stats.states:  # willpower holds off only what wounds do
            stats.require_free_to("actions")
        if not self.is_out_cold(stats):
            raise Refusal(D10Error.not_down, msg("This character is awake already: keep its willpower."))
        stats.require_willpower(None)
        return self.replace(sheet=stats.with_willpower(-1).sheet, awake_minutes=_HOUR)


def require_alive(stats: Stats, place: Place | None = None) -> None:
    if stats.state == "dead":
        raise Refusal(D10Error.character_dead, msg("This character is dead: use another."), place)

"""What follows from a sheet: its values with their bonuses, its track of health, and its willpower."""

from typing import NamedTuple

from pydantic import Field

from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.conditions import D10Condition, Forbidden, Rule, state_rules
from rollwright.games.d10.rules.damage_shapes import D10Protection
from rollwright.games.d10.rules.formulas import Scope, evaluate
from rollwright.games.d10.rules.sent_sheets import SentSheet
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.stacking import Giver, scope_of, value_in
from rollwright.games.d10.rules.vocabularies import STATES, StateId
from rollwright.games.d10.rules.working_out import ERODED_FIRST, WorkedOut, erode, inputs_of, work_out
from rollwright.games.d10.rules.wounds import Condition, D10Track, D10Wounds, State
from rollwright.messages import msg
from rollwright.refusal import Place, Refusal
from rollwright.shapes import Input, Shape, Text


class D10Derivation(Input):
    """A sheet to work out."""

    sheet: SentSheet
    """The sheet."""
    damage: D10Wounds | None = None
    """Damage that it takes first."""


class D10Derived(Shape):
    """What follows from a sheet."""

    values: dict[str, int]
    """Every attribute, skill and derived value by its id, after bonuses, size, conditions and states."""
    wounds: D10Track
    """Each point of its health."""
    state: State
    """With nothing intact it is down: `unconscious`, `dying` or `dead`."""
    condition: Condition
    """What others can tell of its wounds."""
    willpower_left: int
    """The willpower that it can still spend."""
    conditions: dict[str, D10Condition] = Field(default_factory=dict)
    """The conditions that it has points of, by their ids."""
    states: list[StateId] = Field(default_factory=list)
    """The states that its effects and heavy conditions bring, and those that they imply."""
    text: Text = None
    """With `?locale=`: the same in words, ready to post."""


class Facing(NamedTuple):
    """How conditions and states leave a character against one attack."""

    values: dict[str, int]
    defense: int
    """What is added to its whole defence, as for being prone."""
    attacker_dice: int
    wear: int
    """What each earlier attack takes off."""
    lost: frozenset[str]
    """The values that are 0, and to which no stance can add."""


class _Known(NamedTuple):
    inputs: object
    worked_out: WorkedOut
    wounds: D10Wounds
    track: D10Track


class Stats:
    """A sheet, worked out once. `awake` says whether it stays conscious though it is down."""

    __slots__ = ("awake", "sheet", "track", "values", "worked_out")

    def __init__(self, sheet: D10Sheet, awake: bool = False) -> None:
        self.sheet, self.awake = sheet, awake
        # They are kept on the sheet, as by `cached_property`. A copy inherits them, so inputs are compared.
        inputs = inputs_of(sheet)
        known: _Known | None = vars(sheet).get("_worked_out")
        worked_out = known.worked_out if known and known.inputs == inputs else work_out(sheet)
        if known is None or worked_out is not known.worked_out or sheet.wounds is not known.wounds:
            track = D10Track.of(worked_out.values["health"], sheet.wounds)
            known = vars(sheet)["_worked_out"] = _Known(inputs, worked_out, sheet.wounds, track)
        self.worked_out, self.values, self.track = worked_out, worked_out.values, known.track

    def value(self, trait: str) -> int:
        return value_in(self.values, trait)

    def scope(self, level: int | None = None, successes: int = 0, margin: int = 0, damage: int = 0) -> Scope:
        """What a formula of this sheet reads."""
        results = {"successes": successes, "margin": margin, "damage": damage}
        return scope_of(self.values, size=self.sheet.size, level=1 if level is None else level, **results)

    @property
    def givers(self) -> list[Giver]:
        return self.worked_out.givers

    @property
    def conditions(self) -> dict[str, D10Condition]:
        return self.worked_out.conditions

    @property
    def states(self) -> list[str]:
        """Those that effects and conditions bring. What wounds do is in `state`."""
        return self.worked_out.states

    @property
    def immunities(self) -> frozenset[str]:
        return self.worked_out.immunities

    @property
    def is_helpless(self) -> bool:
        return "helpless" in self.states or self.state == "dead" or (self.is_down and not self.awake)

    def forbids(self, what: Forbidden) -> str | None:
        """The state that does."""
        return next((state for state in self.states if what in state_rules()[state].forbids), None)

    def require_free_to(self, what: Forbidden, place: Place | None = None) -> None:
        if self.states and (state := self.forbids(what)):
            detail = msg(
                "This character cannot do that now ({state}): end that first.", state=STATES.names[state]
            )
            raise Refusal(D10Error.forbidden_by_state, detail, place)

    def protections(self) -> list[tuple[Giver, D10Protection, int | None]]:
        """Each with its amount, if it has one."""
        return [
            (giver, each, max(evaluate(each.amount, self.scope(giver.level)), 0) if each.amount else None)
            for giver in self.givers
            for each in giver.gifts.protections
        ]

    def facing(self, attack_tags: frozenset[str]) -> Facing:
        values, defense, dice = self.values, 0, 0
        for rule, _, level, _ in self.givers if self.conditions or self.states else ():
            for change in rule.when_attacked if isinstance(rule, Rule) else ():
                if change.fits(attack_tags):
                    scope, values = self.scope(level), values.copy()
                    erode(values, evaluate(change.erosion, scope), ERODED_FIRST)
                    defense += evaluate(change.defense, scope)
                    dice += evaluate(change.dice, scope)
        rules = [state_rules()[state] for state in self.states]
        lost = frozenset([trait for rule in rules for trait in rule.loses])
        return Facing(values, defense, dice, max([1, *(rule.wear for rule in rules)]), lost)

    @property
    def state(self) -> State:
        is_destroyed = self.sheet.undead and not (self.track.intact or self.track.bashing)
        return self.track.state if self.values["stamina"] and not is_destroyed else "dead"

    @property
    def is_down(self) -> bool:
        return self.state != "up"

    @property
    def willpower_left(self) -> int:
        return max(self.values["willpower"] - self.sheet.willpower_spent, 0)

    def require_willpower(self, place: Place | None) -> None:
        if not self.willpower_left:
            detail = msg("This character has no willpower left: go without, or let it rest.")
            raise Refusal(D10Error.no_willpower, detail, place)

    def with_sheet(self, sheet: D10Sheet) -> "Stats":
        return Stats(sheet, self.awake)

    def with_track(self, track: D10Track) -> "Stats":
        return self.with_sheet(self.sheet.replace(wounds=track.wounds))

    def with_willpower(self, change: int) -> "Stats":
        """It stays between none and the most."""
        spent = self.values["willpower"] - max(self.willpower_left + change, 0)
        return self.with_sheet(self.sheet.replace(willpower_spent=max(spent, 0)))

    def fitted(self) -> "Stats":
        """With no more wounds on the sheet than it has health, and no more willpower spent than it has."""
        return self.with_track(self.track).with_willpower(0)

    def changed_to(self, sheet: D10Sheet) -> "Stats":
        """Willpower or a meter above a lowered maximum is lost, and a raised maximum is not filled."""
        after = self.with_sheet(sheet.replace(**sheet.formula_changes()))
        return after.with_willpower(self.willpower_left - after.willpower_left).fitted()

    def derived(self) -> D10Derived:
        return D10Derived(
            values=self.values,
            wounds=self.track,
            state=self.state,
            condition=self.track.condition,
            willpower_left=self.willpower_left,
            conditions=self.conditions,
            states=self.states,
        )

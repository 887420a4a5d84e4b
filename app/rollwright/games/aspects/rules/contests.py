"""One contest: an attacker's dice against a defender's dice or a target number."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

from pydantic import Field, model_validator

from rollwright.dice.choice import DiceChoice
from rollwright.dice.sources import Dice, Die, Source
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules import ladder
from rollwright.games.aspects.rules.ladder import Access, Rank
from rollwright.messages import msg, msg_count
from rollwright.metadata import Echo
from rollwright.refusal import Place, Refusal
from rollwright.shapes import Input, Label, Shape, Text, field_error

MAX_HELPERS = 20

Overload = Annotated[int, Field(ge=0, le=20)]
Modifier = Annotated[int, Field(ge=-1000, le=1000)]
Damage = Annotated[int, Field(ge=0, le=30)]
Target = Annotated[int, Field(ge=1, le=10_000)]
Winner = Literal["attacker", "defender", "tie"]


class Used(Input):
    """An Aspect that took part in a roll."""

    character: str | None = None
    """The character's id; null for an obstacle."""
    aspect: str | None = None
    """The Aspect's name; null for an obstacle."""
    aspect_id: str | None = None
    """The Aspect's id; null for an obstacle."""


class Helper(Input):
    """An Aspect that helps."""

    rank: Rank
    """It rolls this rank's dice, and adds each face of 6 or more."""


class Side(Input):
    """The Aspect that one side uses, and what supports it."""

    rank: Rank
    """The Aspect's current rank."""
    trump: bool = False
    """A trump pays half for overload, rounded up."""
    overload: Overload = 0
    """Ranks added for this roll, and paid for afterwards."""
    helpers: Sequence[Helper] = Field(default=[], max_length=MAX_HELPERS)
    """The Aspects that help, in the order in which they roll."""
    modifier: Modifier = 0
    """Added to the side's total or target."""
    access: Access | None = None
    """If given, the effective rank may not pass what this access reaches."""
    limit: Rank | None = None
    """The rank of the Aspect that limits this one, which rolls at no more than that before overload."""
    immune: bool = False
    """Whether the other side lacks the means to harm this one."""
    cancel_rank: Rank | None = None
    """The rank of an Aspect that cancels the damage, if it is at least the winner's effective rank."""
    armor_rank: Rank | None = None
    """The rank of armour that takes the damage first."""

    @property
    def effective_rank(self) -> int:
        return min(self.rank, self.limit or self.rank) + self.overload

    @property
    def overload_cost(self) -> int:
        return cost_of_overload(self.overload, self.trump)

    @property
    def flat_bonus(self) -> int:
        """What is added to the sum of the dice."""
        return ladder.bonus_of(self.effective_rank) + self.modifier


class Defender(Side):
    """The side that is attacked."""

    as_target: bool = False
    """Stand as the target number of the effective rank, and roll nothing."""

    @model_validator(mode="after")
    def _target_has_no_helpers(self) -> Self:
        if self.as_target and self.helpers:
            raise field_error(
                msg("A side that stands as a target has no helpers: leave them out."), "helpers"
            )
        return self


class Contest(Input):
    """An attacker against exactly one of `defender` and `target`."""

    attacker: Side
    """The side that acts, and rolls first."""
    defender: Defender | None = None
    """The side that resists."""
    target: Target | None = None
    """A bare number to meet. Failing it costs no damage."""
    damage: Damage = 1
    """The ranks that the loser loses."""
    label: Label | None = None
    """What the roll is for."""

    @model_validator(mode="after")
    def _one_opponent(self) -> Self:
        if (self.defender is None) == (self.target is None):
            place = "defender" if self.defender is None else "target"
            raise field_error(msg("Send exactly one of `defender` and `target`."), place)
        return self

    @property
    def number_to_meet(self) -> int | None:
        """The target, bare or a defender's; None if the defender rolls."""
        if self.defender is not None and self.defender.as_target:
            return ladder.target_of(self.defender.effective_rank) + self.defender.modifier
        return self.target

    def winner_at(self, margin: int) -> Winner:
        if margin == 0:
            return "tie" if self.number_to_meet is None else "attacker"
        return "attacker" if margin > 0 else "defender"


class ContestRequest(DiceChoice, Contest):
    """A contest, and the dice to roll it with."""


class HelperResult(Shape):
    """What a helper rolled."""

    rank: int
    """The helper's rank."""
    dice: list[Die]
    """Its dice."""
    added: int
    """The sum of its faces of 6 or more."""


class SideResult(Shape):
    """What one side rolled, and what it cost."""

    effective_rank: int
    """The rank in force, after the limit and overload."""
    notation: str
    """That rank's dice, such as `10d20+5`."""
    dice: list[Die]
    """The side's own dice; none if it stood as a target."""
    helpers: list[HelperResult]
    """What each helper rolled."""
    total: int
    """Dice, help and modifiers together, or the target."""
    overload_cost: int
    """The ranks that overload costs."""
    armor_damage: int
    """The ranks that the armour lost."""
    damage_taken: int
    """The ranks lost to damage, at most the Aspect's rank."""
    rank_after: int
    """The Aspect's rank after damage and overload."""


class ContestResult(Shape):
    """A rolled contest."""

    winner: Winner
    """Who won. Meeting a target is a win."""
    margin: int
    """The attacker's total less the defender's total or the target."""
    cancelled: bool
    """Whether the loser cancelled the damage."""
    attacker: SideResult
    """The attacker's roll."""
    defender: SideResult | None
    """The defender's roll; null against a bare target."""
    target: int | None
    """The number to meet; null if the defender rolled."""
    source: Source
    """Where the faces came from."""
    label: str | None = None
    """The request's label."""
    metadata: Echo = None
    text: Text = None
    """With `?locale=`: the result in words, ready to post."""


def cost_of_overload(overload: int, trump: bool) -> int:
    return (overload + 1) // 2 if trump else overload


def help_from(face: int) -> int:
    return face if face >= 6 else 0


def require_allowed(side: Side, place: Place) -> None:
    if side.overload_cost > side.rank:
        most = side.rank * (2 if side.trump else 1)
        raise Refusal(
            AspectsError.overload_too_high,
            msg_count(
                "Overloading by {overload} costs {n} rank and the Aspect has {rank}: "
                "overload by at most {most}.",
                "Overloading by {overload} costs {n} ranks and the Aspect has {rank}: "
                "overload by at most {most}.",
                side.overload_cost,
                overload=side.overload,
                rank=side.rank,
                most=most,
            ),
            (*place, "overload"),
            most=most,
        )
    if side.access is not None and not ladder.reaches(side.access, side.effective_rank):
        needed = ladder.access_for(side.effective_rank)
        raise Refusal(
            AspectsError.needs_access,
            msg(
                "Rank {rank} needs {needed} access and this side has {access}: "
                "lower the overload or the rank.",
                rank=side.effective_rank,
                needed=ladder.ACCESS_NAMES[needed],
                access=ladder.ACCESS_NAMES[side.access],
            ),
            (*place, "overload" if side.overload else "rank"),
            required_access=needed,
        )


def require_playable(contest: Contest) -> None:
    require_allowed(contest.attacker, ("attacker",))
    if contest.defender is not None:
        require_allowed(contest.defender, ("defender",))


def resolve_contest(contest: Contest, dice: Dice) -> ContestResult:
    require_playable(contest)
    attacker, defender, target = contest.attacker, contest.defender, contest.number_to_meet
    attack = _roll_side(attacker, dice)
    if defender is not None and target is None:
        defence = _roll_side(defender, dice)
    else:
        defence = {"dice": [], "helpers": [], "total": target}
    margin = attack["total"] - defence["total"]
    winner = contest.winner_at(margin)

    damage, cancelled = 0, False
    if defender is not None and winner != "tie":
        victor, loser = (attacker, defender) if winner == "attacker" else (defender, attacker)
        cancelled = not loser.immune and (loser.cancel_rank or 0) >= victor.effective_rank
        damage = 0 if loser.immune or cancelled else contest.damage

    return ContestResult(
        winner=winner,
        margin=margin,
        cancelled=cancelled,
        attacker=_aftermath(attacker, attack, damage if winner == "defender" else 0),
        defender=_aftermath(defender, defence, damage if winner == "attacker" else 0) if defender else None,
        target=target,
        source=dice.source,
        label=contest.label,
    )


def _roll_rank(rank: int, dice: Dice) -> list[Die]:
    rung = ladder.rung_of(rank)
    return [Die(sides=rung.sides, face=face) for face in dice.roll(rung.dice, rung.sides)]


def _roll_side(side: Side, dice: Dice) -> dict[str, Any]:
    own = _roll_rank(side.effective_rank, dice)
    helpers = []
    for helper in side.helpers:
        rolled = _roll_rank(helper.rank, dice)
        added = sum(help_from(die.face) for die in rolled)
        helpers.append(HelperResult(rank=helper.rank, dice=rolled, added=added))
    total = sum(die.face for die in own) + sum(helper.added for helper in helpers) + side.flat_bonus
    return {"dice": own, "helpers": helpers, "total": total}


def _aftermath(side: Side, rolled: dict[str, Any], damage: int) -> SideResult:
    armor_damage = min(damage, side.armor_rank or 0)
    damage_taken = min(damage - armor_damage, side.rank)
    return SideResult(
        **rolled,
        effective_rank=side.effective_rank,
        notation=ladder.notation_of(side.effective_rank),
        overload_cost=side.overload_cost,
        armor_damage=armor_damage,
        damage_taken=damage_taken,
        rank_after=max(side.rank - damage_taken - side.overload_cost, 0),
    )

"""The one plan of a use or an attack: its costs, and every check that it may roll. It makes every refusal.

Unless a defence asks for willpower, no refusal but that of too many dice depends on a secret target's sheet.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from rollwright.dice.sources import require_few_enough
from rollwright.games.d10.rules.attacks import (
    WEAPON_TRAITS,
    D10AttackOptions,
    D10AttackWorking,
    most_damage,
    reach_of,
)
from rollwright.games.d10.rules.checks import Check
from rollwright.games.d10.rules.damage import Protections
from rollwright.games.d10.rules.defense import Target, Threat, UsedSuccesses, against_an_area, defended
from rollwright.games.d10.rules.parts import D10Part, is_rolled
from rollwright.games.d10.rules.pools import MAX_POOL_SIZE, MAX_SUCCESS_MODIFIER
from rollwright.games.d10.rules.sheet_changes import require_affordable, require_room, summed_costs
from rollwright.games.d10.rules.sheet_checks import (
    D10Roll,
    bonuses_on,
    check_of,
    condition_save,
    extra_parts,
    plan_check,
    totals_of,
    trait_parts,
)
from rollwright.games.d10.rules.sheets import WILLPOWER
from rollwright.games.d10.rules.tags import check_tags
from rollwright.games.d10.rules.trait_ids import Save
from rollwright.games.d10.rules.use_choices import Action, Piece, require_targets
from rollwright.games.d10.rules.use_payloads import Payload
from rollwright.games.d10.rules.use_shapes import D10Infliction
from rollwright.games.d10.rules.values import Stats
from rollwright.messages import msg
from rollwright.refusal import Refusal, bad_field


class Planned(NamedTuple):
    """One roll. With no check it has the `sure` successes, or none."""

    purpose: str
    check: Check | None
    parts: list[D10Part]
    most: int | None = None
    sure: int | None = None
    against: str | None = None

    def counted(self, successes: int) -> int:
        return successes if self.most is None else min(successes, self.most)


class PlannedAttack(NamedTuple):
    roll: Planned
    defense: int = 0
    used_afterwards: UsedSuccesses | None = None
    """None if the attack fails before it is made, so that the target spends nothing."""
    openings_used: Sequence[str] = ()


class TargetPlan(NamedTuple):
    target: Target
    attack: PlannedAttack | None
    check: Planned | None
    """The user's check, if it follows a hit."""
    save: Planned | None
    rider_saves: list[Planned | None]
    """One for each of the payload's riders."""
    protections: Protections
    has_room: bool

    def rolls(self) -> Iterator[Planned]:
        return filter(None, (self.attack and self.attack.roll, self.check, self.save, *self.rider_saves))


@dataclass(frozen=True, slots=True)
class UsePlan:
    action: Action
    user: Stats
    user_id: str | None
    costs: dict[str, int]
    spends_willpower: bool
    roll: Planned | None
    """The user's one roll for all the targets; None if it attacks each."""
    payload: Payload
    targets: list[TargetPlan]

    def checks(self) -> list[Check]:
        rolls = [self.roll, *(roll for target in self.targets for roll in target.rolls())]
        return [roll.check for roll in rolls if roll and roll.check]


def plan_use(
    user: Stats,
    action: Action,
    options: D10AttackOptions,
    targets: Sequence[Target],
    user_id: str | None = None,
) -> UsePlan:
    require_targets(action, [target.id for target in targets])
    use, costs = action.main.use, _costs_of(action, len(targets))
    if not (use.check or use.attack) and (options.modifier or options.bonus_successes or options.willpower):
        raise bad_field(msg("Its user rolls nothing, so it takes no dice and no willpower: leave those out."))
    if options.willpower:
        user.require_willpower(("willpower",))
    if costs:
        require_affordable(user, [*costs.items(), (WILLPOWER, options.willpower)])
    own = [effect for piece in action.pieces for effect in (*piece.use.self_effects, *piece.rule.if_it_works)]
    if user_id is not None and any(target.id == user_id for target in targets):
        own += use.effects
    if own:
        require_room(user, own)
    planner = _Planner(action, options, len(targets), user_id)
    roll = None if use.attack else planner.own_roll(targets[0].stats if targets else user)
    planned = [planner.against(target) for target in targets]
    plan = UsePlan(action, user, user_id, costs, options.willpower, roll, planner.payload, planned)
    require_few_enough(sum([check.size for check in plan.checks()]), ("targets",))
    return plan


def working_of(attack: UsePlan) -> D10AttackWorking:
    """For a plain attack on one target."""
    [target] = attack.targets
    assert target.attack
    roll = target.attack.roll
    return D10AttackWorking(
        check=roll.check,
        parts=roll.parts,
        defense=target.attack.defense,
        most=roll.most or 0,
        reduction=target.protections.reduction_of(attack.payload.damage(1, 1)[0]),
    )


def _costs_of(action: Action, targets: int) -> dict[str, int]:
    costs = [
        (each.meter, action.amount(each.amount, piece)) for piece in action.pieces for each in piece.use.costs
    ]
    if action.weapon and action.weapon.costs:
        shots = next((piece.rule.shots for piece in action.riders if piece.rule.shots), targets)
        plain = action.main._replace(level=1)
        costs += [(each.meter, shots * action.amount(each.amount, plain)) for each in action.weapon.costs]
    return dict(+summed_costs(action.user, costs)) if costs else {}


class _Attack(NamedTuple):
    """An attack before it meets any defence."""

    parts: list[D10Part]
    again: int
    most: int | None


class _Planner:
    def __init__(self, action: Action, options: D10AttackOptions, targets: int, user_id: str | None) -> None:
        self.action, self.options, self.payload = action, options, Payload(action)
        self.user, self.use, self.rule = action.user, action.main.use, action.main.rule
        self.tags = [*action.tags, *["area"] * self.use.area]
        self.attack: _Attack | None = None
        piercing, speed = (
            action.amount(each, action.main) for each in (self.use.piercing, self.use.high_speed)
        )
        self.threat = Threat(frozenset(), piercing, speed, False, self.payload.is_mental, 0, user_id)
        if action.weapon:
            self._plan_attack(targets)
        elif self.use.area:
            self._add_to_threat(
                check_tags(self.use.check.traits if self.use.check else (), None, self.tags), 0, 0
            )
        self.saves = list(self._save_choices())

    def own_roll(self, target: Stats) -> Planned:
        action, wanted = self.action, self.use.check
        if wanted is None:
            fixed = max(action.amount(self.use.successes, action.main), 0) if self.use.successes else 1
            return Planned("check", None, [], sure=fixed)
        roll = _open_roll(None).replace(
            traits=wanted.traits if self.attack else self._better(wanted.traits),
            specialty=wanted.specialty,
            willpower=self.options.willpower,
            again=self.options.again or wanted.again or 10,
            modifier=self.options.modifier,
            bonus_successes=self.options.bonus_successes,
            label=self.options.label,
        )
        more = [*self._part_of(action.main, wanted.dice, wanted.successes), *self._size_parts("user", target)]
        planned = _planned("check", self.user, roll, self.tags, more)
        if not self.rule.smaller_loses:  # or the refusal would depend on the target's size
            totals_of(planned.parts)
        return planned._replace(most=max(action.amount(wanted.most, action.main), 0) if wanted.most else None)

    def against(self, target: Target) -> TargetPlan:
        stats = target.stats
        return TargetPlan(
            target,
            self.attack and self._attack_on(target, self.attack),
            self.own_roll(stats) if self.attack and self.use.check else None,
            self._save_of(target) if self.saves else None,
            [_rider_save(stats, rider.infliction) for rider in self.payload.riders],
            Protections(stats, self.threat.piercing, target.defense.reduction),
            self._has_room(target),
        )

    def _plan_attack(self, targets: int) -> None:
        action, options, weapon, own = self.action, self.options, self.action.weapon, self.use.attack
        assert weapon
        assert own
        traits = self._better(WEAPON_TRAITS[weapon.kind])
        spent = ["spent_willpower"] * options.willpower
        tags = check_tags(
            traits, None, ["attack", weapon.kind, reach_of(weapon), *weapon.tags, *self.tags, *spent]
        )
        self._add_to_threat(tags, weapon.piercing, weapon.high_speed)
        self.threat = self.threat._replace(
            high_speed=0 if options.point_blank and weapon.kind == "gun" else self.threat.high_speed,
            ignores_armor=weapon.touch or own.touch,
            dodge=sum([piece.rule.dodge for piece in action.riders]),
        )
        parts = list(trait_parts(self.user, traits, weapon.specialty, halves=True))
        bonuses = bonuses_on(self.user, tags)
        most = most_damage(self.user.values, weapon) + bonuses.most
        if is_rolled(parts):
            name, bonus = action.weapon_name, weapon.bonus_successes
            parts += [
                D10Part(source="weapon", name=name, dice=weapon.damage, bonus_successes=bonus),
                *bonuses.parts,
            ]
            for piece in action.pieces:
                assert piece.use.attack
                for_more = piece.rule.dice_for_each_more_target * (targets - 1)
                parts += self._part_of(piece, piece.use.attack.dice, piece.use.attack.successes, for_more)
                most += action.amount(piece.use.attack.most, piece)
            parts += extra_parts(options.modifier, options.bonus_successes, options.willpower)
            totals_of(parts)
        again = min(options.again or weapon.again, bonuses.again)
        self.attack = _Attack(parts, again, None if own.harmless else max(most, 0))

    def _add_to_threat(self, tags: frozenset[str], piercing: int, high_speed: int) -> None:
        bonuses, threat = bonuses_on(self.user, tags), self.threat
        self.threat = threat._replace(
            tags=tags,
            piercing=max(threat.piercing + piercing + bonuses.piercing, 0),
            high_speed=max(threat.high_speed + high_speed + bonuses.high_speed, 0),
        )

    def _attack_on(self, target: Target, attack: _Attack) -> PlannedAttack:
        if target.defense.willpower:
            target.stats.require_willpower(("defense", "willpower"))
        if not is_rolled(attack.parts):
            return PlannedAttack(Planned("attack", None, attack.parts, attack.most))
        defense = defended(target, self.threat)
        parts = [*attack.parts, *(() if self.use.check else self._size_parts("user", target.stats))]
        if defense.attacker_dice:
            parts.append(D10Part(source="target_state", dice=defense.attacker_dice))
        totals = totals_of(parts, clamps=True)
        # Past the limits of a pool, more defence changes nothing that matters.
        dice = min(defense.dice, totals["pool"] + MAX_POOL_SIZE)
        used = min(defense.successes, MAX_SUCCESS_MODIFIER - totals["lost_successes"])
        parts.append(D10Part(source="defense", dice=-dice, lost_successes=used))
        check = check_of(
            self.user, parts, clamps=True, again=attack.again, open=True, label=self.options.label
        )
        roll = Planned("attack", check, parts, attack.most)
        finishes = any(piece.rule.finishes_the_helpless for piece in self.action.riders)
        if finishes and target.stats.is_helpless and not check.chance_die:
            roll = roll._replace(check=None, sure=check.successes_for(check.pool))
        gone = target.gone
        gone = UsedSuccesses(gone.in_all + used, gone.without_legends + (0 if defense.has_base else used))
        return PlannedAttack(roll, dice, gone, defense.openings_used)

    def _save_choices(self) -> Iterator[D10Roll]:
        use = self.use
        if save := use.save or (use.area and use.damage and not use.resist and "reflex"):
            yield _open_roll(save)
        yield from (D10Roll(traits=traits, open=True) for traits in use.resist)

    def _save_of(self, target: Target) -> Planned:
        tags = ["resisting", *["area"] * self.use.area]
        more = list(self._size_parts("target", target.stats))
        if save := self.saves[0].save:
            more += against_an_area(target, self.threat) if self.use.area and save == "reflex" else ()
            return _planned("save", target.stats, self.saves[0], tags, more, save)
        return max(
            (_planned("resistance", target.stats, roll, tags, more) for roll in self.saves), key=_worth
        )

    def _has_room(self, target: Target) -> bool:
        try:
            if self.use.effects:
                require_room(target.stats, self.use.effects, ("targets",))
        except Refusal:
            if target.is_secret:
                return False
            raise
        return True

    def _better(self, traits: Sequence[str]) -> Sequence[str]:
        if not self.rule.other_traits:
            return traits
        return max(traits, self.rule.other_traits, key=lambda each: sum(map(self.user.value, each)))

    def _part_of(
        self, piece: Piece, dice: str | None, successes: str | None, more: int = 0
    ) -> Iterator[D10Part]:
        adds, bonus = self.action.amount(dice, piece) + more, self.action.amount(successes, piece)
        if adds or bonus:
            yield D10Part(
                source="ability" if piece.ability else "manoeuvre",
                name=piece.ability.name if piece.ability else piece.manoeuvre,
                dice=adds,
                bonus_successes=max(bonus, 0),
                lost_successes=max(-bonus, 0),
            )

    def _size_parts(self, side: str, target: Stats) -> Iterator[D10Part]:
        if side in self.rule.smaller_loses:
            lead = (self.user.sheet.size - target.sheet.size) * (1 if side == "user" else -1)
            if lead < 0:
                yield D10Part(source="size", dice=lead)


def _planned(
    purpose: str,
    stats: Stats,
    roll: D10Roll,
    tags: Sequence[str],
    more: Sequence[D10Part] = (),
    against: str | None = None,
) -> Planned:
    check, parts = plan_check(stats, roll, tags=tags, clamps=True, more_parts=more)
    return Planned(purpose, check, parts, against=against)


@cache
def _open_roll(save: Save | None) -> D10Roll:
    """With no save, its traits are yet to be filled in."""
    return D10Roll(save=save or "will", open=True).replace(save=save)


def _rider_save(stats: Stats, rider: D10Infliction) -> Planned | None:
    if rider.save is None:
        return None
    if rider.save == "usual":
        roll = condition_save(stats, rider.condition)
    else:
        roll = D10Roll(save=rider.save, open=True, tags=[rider.condition])
    return _planned("condition_save", stats, roll, ["resisting"], against=rider.condition)


def _worth(roll: Planned) -> float:
    """About the successes to expect, for choosing among pairs of traits."""
    check = roll.check
    if check is None:
        return -MAX_POOL_SIZE - MAX_SUCCESS_MODIFIER
    per_die = 3 / (check.again - 1)
    return (check.pool * per_die + check.bonus_successes - check.lost_successes) / (1 + check.halved)

"""Rolling a planned use or attack, and applying it to the sheets. Nothing here can refuse."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rollwright.dice.sources import Dice, ManualDice
from rollwright.games.d10.rules.checks import CheckResult
from rollwright.games.d10.rules.damage import D10Damage, D10DamageStep, wounds_of
from rollwright.games.d10.rules.formulas import Scope, evaluate
from rollwright.games.d10.rules.sheet_changes import inflicted, overflow, paid, with_effect
from rollwright.games.d10.rules.sheet_checks import resolve_if_rolled
from rollwright.games.d10.rules.use_choices import Piece, caused_by
from rollwright.games.d10.rules.use_payloads import overflowing
from rollwright.games.d10.rules.use_plans import Planned, TargetPlan, UsePlan
from rollwright.games.d10.rules.use_results import D10Changes, D10Inflicted, D10Paid, D10TargetRoll
from rollwright.games.d10.rules.use_shapes import D10UseEffect
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import NO_WOUNDS, WOUNDS, D10Wounds, Wound
from rollwright.refusal import Refusal


@dataclass(slots=True)
class Changing:
    """One sheet, and a record of what is done to it."""

    before: Stats
    stats: Stats
    record: dict[str, Any] = field(default_factory=dict)

    def note(self, name: str, entry: object) -> None:
        self.record.setdefault(name, []).append(entry)

    @property
    def is_eventful(self) -> bool:
        """Whether more has changed than its wounds and its willpower."""
        return bool(self.record) or self.before.states != self.stats.states

    def changes(self) -> D10Changes:
        old, new = self.before.states, self.stats.states
        states: dict[str, Any] = {}
        if old != new:
            states["states"] = [each for each in new if each not in old]
            states["states_ended"] = [each for each in old if each not in new]
        return D10Changes(wounds=self.stats.track, state=self.stats.state, **self.record, **states)

    def give(self, effects: Iterable[D10UseEffect], piece: Piece, scope: Scope, cause: str | None) -> None:
        for each in effects:
            effect = each.worked_out(scope)
            rank = effect.rank or (piece.ability and piece.ability.rank)
            after = with_effect(self.stats, effect.replace(rank=rank, counted_by=cause))
            if after is not self.stats:
                self.stats = after
                self.note("effects", effect.name)

    def end(self, states: Iterable[str], cause: str | None) -> None:
        """An effect goes with its last state."""
        for state in states:
            if ending := list(caused_by(cause, self.stats, state)):
                effects = [
                    each.replace(states=[other for other in each.states if other != state])
                    if each in ending
                    else each
                    for each in self.stats.sheet.effects
                    if each not in ending or set(each.states) != {state}
                ]
                self.stats = self.stats.changed_to(self.stats.sheet.replace(effects=effects))


@dataclass(slots=True)
class Hit:
    """What a use did to one target."""

    plan: TargetPlan
    sheet: Changing
    rolls: list[D10TargetRoll] = field(default_factory=list)
    successes: int = 0
    margin: int = 0
    dealt: D10Wounds = NO_WOUNDS
    """What got through the protections."""
    taken: D10Wounds = NO_WOUNDS
    """That, less what was left over when the health ran out."""
    steps: list[D10DamageStep] = field(default_factory=list)

    def as_an_attack(self, usual: Wound) -> dict[str, Any]:
        """The fields that an attack's answer and its event share."""
        attack = self.rolls[0] if self.rolls else None
        return {
            "result": attack and attack.result,
            "sure_successes": attack and attack.sure_successes,
            "rolls": self.rolls[1:],
            "damage": self.dealt.total,
            "wound": next((wound for wound in reversed(WOUNDS) if getattr(self.dealt, wound)), usual),
            "dealt": self.dealt,
        }

    def roll(self, planned: Planned, dice: Dice) -> int:
        result = resolve_if_rolled(planned.check, dice)
        self.rolls.append(
            D10TargetRoll(
                purpose=planned.purpose,
                request=planned.check,
                result=result,
                sure_successes=planned.sure,
                parts=planned.parts,
                against=planned.against,
                most=planned.most,
            )
        )
        return _successes(planned, result)

    def take(self, damage: list[D10Damage]) -> None:
        dealt = self.plan.protections.deal(damage, self.sheet.stats)
        self.sheet.stats = dealt.stats
        self.dealt, self.taken = _sum(self.dealt, dealt.damage), _sum(self.taken, dealt.taken)
        self.steps += dealt.steps


class Used(NamedTuple):
    result: CheckResult | None
    """The user's one roll for all the targets, if it has one."""
    user: Changing
    hits: list[Hit]


def roll_use(plan: UsePlan, dice: Dice) -> Used:
    """The dice go to the user's check, and then to each target's rolls in turn."""
    user = Changing(plan.user, plan.user)
    _pay(user, plan.costs)
    result = resolve_if_rolled(plan.roll.check, dice) if plan.roll else None
    successes = _successes(plan.roll, result) if plan.roll else 0
    is_made = bool(plan.roll and (result or plan.roll.sure is not None)) or any(
        each.attack and each.attack.used_afterwards for each in plan.targets
    )
    if plan.spends_willpower and is_made:
        user.stats = user.stats.with_willpower(-1)
    hits = []
    for each in plan.targets:
        is_user = plan.user_id is not None and each.target.id == plan.user_id
        hit = Hit(each, Changing(each.target.stats, user.stats if is_user else each.target.stats))
        if is_made:
            _contest(hit, successes, dice)
        if hit.margin:
            _apply(plan, hit, dice)
        if is_user:
            user.stats = hit.sheet.stats
            user.before = user.stats  # what it did to itself is told once, as a target's
        hits.append(hit)
    _apply_to_user(plan, user, hits, successes)
    return Used(result, user, hits)


def draws_dice(plan: UsePlan) -> bool:
    """Until its first die a use is certain, so trying it with no faces tells."""
    first = plan.roll or next(plan.targets[0].rolls())
    if first.check:
        return True
    try:
        roll_use(plan, ManualDice([]))
    except Refusal:
        return True
    return False


def _pay(user: Changing, costs: dict[str, int]) -> None:
    for name, amount in costs.items():
        user.stats = paid(user.stats, [(name, amount)])
        meter = user.stats.sheet.meters.get(name)
        user.note(
            "paid",
            D10Paid(meter=name, amount=amount, left=meter.current if meter else user.stats.willpower_left),
        )


def _contest(hit: Hit, successes: int, dice: Dice) -> None:
    plan = hit.plan
    if plan.attack:
        successes = hit.roll(plan.attack.roll, dice)
        if plan.target.defense.willpower:
            hit.sheet.stats = hit.sheet.stats.with_willpower(-1)
        hit.sheet.end(plan.attack.openings_used, None)
        if not successes:
            return
    if plan.check:
        successes = hit.roll(plan.check, dice)
    hit.successes = successes
    hit.margin = max(successes - (hit.roll(plan.save, dice) if plan.save else 0), 0)


def _apply(plan: UsePlan, hit: Hit, dice: Dice) -> None:
    payload, main, sheet = plan.payload, plan.action.main, hit.sheet
    if payload.entries:
        hit.take(payload.damage(hit.successes, hit.margin))
    damage = hit.dealt.total
    for rider, save in zip(payload.riders, hit.plan.rider_saves, strict=True):
        if (points := payload.points(rider, hit.successes, hit.margin, damage)) > 0:
            points -= hit.roll(save, dice) if save else 0
        if points > 0:
            _inflict(hit, rider.infliction.condition, points, rider.infliction.stacks)
    if main.use.heals or main.use.effects:
        scope = plan.action.user.scope(main.level, hit.successes, hit.margin, damage)
        _heal(sheet, [(each.wound, evaluate(each.amount, scope)) for each in main.use.heals])
        effects = main.use.effects if damage or not payload.entries else []
        if hit.plan.has_room:
            sheet.give(effects, main, scope, plan.user_id)
        else:
            sheet.record["no_room_for"] = [each.name for each in effects]
    if main.rule.ends_first not in plan.user.states:
        sheet.end(main.rule.ends_on_target, plan.user_id)


def _inflict(hit: Hit, condition: str, points: int, stacks: bool) -> None:
    if damage_type := overflow(hit.plan.target.stats, condition):
        hit.take(overflowing(points, damage_type))
        return
    hit.sheet.stats = inflicted(hit.sheet.stats, condition, points, stacks)
    now = hit.sheet.stats.conditions.get(condition)
    in_force, level = (now.points, now.level) if now else (0, None)
    hit.sheet.note(
        "inflicted", D10Inflicted(condition=condition, points=points, in_force=in_force, level=level)
    )


def _heal(sheet: Changing, heals: Sequence[tuple[str, int]]) -> None:
    if heals:
        is_alive = sheet.stats.state != "dead"
        points = [
            sum(max(amount, 0) for kind, amount in heals if kind == wound and is_alive) for wound in WOUNDS
        ]
        track, sheet.record["healed"] = sheet.stats.track.healed(wounds_of(points))
        sheet.stats = sheet.stats.with_track(track)


def _apply_to_user(plan: UsePlan, user: Changing, hits: list[Hit], successes: int) -> None:
    best = max(hits, key=lambda hit: hit.margin, default=None)
    margin = best.margin if best else successes
    successes = max([successes, *(hit.successes for hit in hits)])
    damage = sum([hit.dealt.total for hit in hits])
    for piece in plan.action.pieces:
        if not (piece.use.self_effects or piece.manoeuvre):
            continue
        rule, scope = piece.rule, plan.action.user.scope(piece.level, successes, margin, damage)
        user.give(piece.use.self_effects, piece, scope, None)
        if margin:
            other = best.plan.target.id if best else None
            user.give(rule.if_it_works, piece, scope, other)
            is_first = rule.ends_first in plan.user.states
            user.end([str(rule.ends_first)] if is_first else rule.ends, other)


def _successes(planned: Planned, result: CheckResult | None) -> int:
    return planned.counted(result.successes if result else planned.sure or 0)


def _sum(first: D10Wounds, second: D10Wounds) -> D10Wounds:
    if first is NO_WOUNDS:
        return second
    return wounds_of([getattr(first, wound) + getattr(second, wound) for wound in WOUNDS])

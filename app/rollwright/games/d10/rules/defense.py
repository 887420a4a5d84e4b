"""What a target puts against an attack, and against an area."""

from collections.abc import Iterator
from typing import NamedTuple

from rollwright.games.d10.rules.attacks import D10Defense
from rollwright.games.d10.rules.conditions import state_rules
from rollwright.games.d10.rules.damage import armor_of
from rollwright.games.d10.rules.parts import D10Part
from rollwright.games.d10.rules.sheet_checks import WILLPOWER_DICE, bonuses_on
from rollwright.games.d10.rules.traits import legend
from rollwright.games.d10.rules.use_choices import caused_by
from rollwright.games.d10.rules.values import Stats

NO_DEFENSE = D10Defense()
_REFLEXES = frozenset({"base_defense", "dodge", "insight", "parry"})


class UsedSuccesses(NamedTuple):
    """Defence successes that are gone. Those from legends go first, where they can be used."""

    in_all: int = 0
    without_legends: int = 0
    """Those of them that were used with no base defence left, and so cannot have come from legends."""


class Target(NamedTuple):
    stats: Stats
    id: str | None = None
    defense: D10Defense = NO_DEFENSE
    gone: UsedSuccesses = UsedSuccesses()
    """The defence successes used since its last turn."""
    is_secret: bool = False
    """Whether the caller may not see its sheet, so that no refusal may depend on that."""


class Threat(NamedTuple):
    """What matters of an attack or an area to those whom it meets."""

    tags: frozenset[str]
    piercing: int
    high_speed: int
    ignores_armor: bool
    is_mental: bool
    dodge: int = 0
    """What a target with its base defence gains, as against a called shot."""
    attacker_id: str | None = None


class Defended(NamedTuple):
    dice: int
    successes: int
    has_base: bool
    attacker_dice: int
    openings_used: list[str]
    """The states that this attack uses up, such as that of a feint."""


def defended(target: Target, threat: Threat) -> Defended:
    stats, defense = target.stats, target.defense
    facing = stats.facing(threat.tags)
    values, lost = facing.values, facing.lost
    if defense.flat_footed or (stats.is_down and not stats.awake):
        lost = _REFLEXES
    ignores_speed = defense.stance == "full" and "gun" in threat.tags
    speed = 0 if ignores_speed else threat.high_speed
    wear = defense.earlier_attacks * facing.wear + speed
    used = [state for state in stats.states if _is_opened(stats, state, threat)]
    lost = lost.union(*(state_rules()[state].opening_loses for state in used))
    base, reflexes = _reflexes(values, lost, defense, threat.dodge, wear)
    # In the rulebook's example of an all-out attack, high speed meets base defence first.
    if stats.states and (not base or values["base_defense"] <= speed):
        exposed = [state_rules()[state] for state in stats.states]
        if more := {
            each for rule in exposed if rule.opening == "no_base_defense" for each in rule.opening_loses
        }:
            base, reflexes = _reflexes(values, lost | more, defense, threat.dodge, wear)
    dice = reflexes + _armor(values, threat) + values["other_defense"] + facing.defense
    dice += (
        defense.modifier
        + (_willpower_dice(stats) if defense.willpower else 0)
        + values["willpower"] * threat.is_mental
    )
    successes = _successes_of(values, defense, target.gone, base > 0)
    used_up = [state for state in used if state_rules()[state].opening == "next_close_attack"]
    return Defended(max(dice, 0), successes, base > 0, facing.attacker_dice, used_up)


def against_an_area(target: Target, threat: Threat) -> Iterator[D10Part]:
    """What a reflex save gains and loses."""
    values = target.stats.values
    if armor := _armor(values, threat):
        yield D10Part(source="armor", dice=armor)
    if target.defense.stance == "full" and values["base_defense"]:
        yield D10Part(source="dodge", dice=values["base_defense"])
    if threat.high_speed:
        yield D10Part(source="high_speed", dice=-threat.high_speed)


def _willpower_dice(stats: Stats) -> int:
    """What makes willpower worth more on a check, as an open gene lock does, does so on defence too."""
    return WILLPOWER_DICE + sum(part.dice for part in bonuses_on(stats, frozenset({"spent_willpower"})).parts)


def _is_opened(stats: Stats, state: str, threat: Threat) -> bool:
    match state_rules()[state].opening:
        case "next_close_attack":
            return "close" in threat.tags and any(caused_by(threat.attacker_id, stats, state))
        case "other_attackers":
            causes = {effect.counted_by for effect in caused_by(None, stats, state)}
            return threat.attacker_id is None or threat.attacker_id not in causes
    return False


def _reflexes(
    values: dict[str, int], lost: frozenset[str], defense: D10Defense, more_dodge: int, wear: int
) -> tuple[int, int]:
    """The base defence that is left, and that with parry, dodge and insight."""
    base = 0 if "base_defense" in lost else values["base_defense"]
    outer = 0
    if "parry" not in lost:
        outer += values["parry"] + max(values["brawl"], values["weaponry"]) * (defense.stance == "parry")
    if "dodge" not in lost:
        outer += values["dodge"] + base * (defense.stance == "full") + (more_dodge if base else 0)
    worn = max(outer + base - wear, 0)
    return min(worn, base), worn + (0 if "insight" in lost else values["insight"])


def _armor(values: dict[str, int], threat: Threat) -> int:
    return 0 if threat.ignores_armor or threat.is_mental else max(armor_of(values) - threat.piercing, 0)


def _successes_of(values: dict[str, int], defense: D10Defense, gone: UsedSuccesses, has_base: bool) -> int:
    from_legends = legend(values["dexterity"]) + legend(values["perception"])
    lacking = gone.in_all if has_base else max(gone.in_all, from_legends + gone.without_legends)
    left = max(values["defense_successes"] - lacking, 0)
    return left if defense.successes is None else min(left, defense.successes)

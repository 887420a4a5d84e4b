"""What passing time does to a character: as its turn begins and ends, and when a scene or a film is over."""

from collections.abc import Callable
from typing import Literal, TypeVar

from rollwright.games.d10.rules import gene_lock
from rollwright.games.d10.rules.conditions import condition_rules
from rollwright.games.d10.rules.damage import D10Damage, deal
from rollwright.games.d10.rules.gifts import D10Effect
from rollwright.games.d10.rules.sheet_changes import refilled, relieved
from rollwright.games.d10.rules.sheets import MAX_NUMBER
from rollwright.games.d10.rules.traits import legend
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vitals import Vitals
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.shapes import MayBeAbsent, Shape

V = TypeVar("V", bound=Vitals)
# A pause is a rest with no night in it. Each span ends and refills all that a shorter one does.
Span = Literal["pause", "scene", "day", "film"]

_PERIODS = ("turn", "scene", "day", "film")
_PERIODS_IN: dict[Span, tuple[str, ...]] = {
    "pause": _PERIODS[:1],
    "scene": _PERIODS[:2],
    "day": _PERIODS[:3],
    "film": _PERIODS,
}
_XP_FOR_A_LEGEND = 3


class Upkeep(Shape):
    effects_ended: list[str] = []
    """The names of the effects that ran out."""
    worsened: bool = False
    """Whether it is dying, and a wound turned aggravated."""
    died: bool = False
    """Whether it has died of this."""
    damage: MayBeAbsent[dict[str, D10Wounds]] = None
    """The damage that conditions such as `burning` dealt, by their ids."""
    conditions_ended: MayBeAbsent[list[str]] = None
    """The ids of the conditions whose last point faded."""
    refilled: MayBeAbsent[list[str]] = None
    """The names of the meters that were refilled."""
    gene_lock_closed: MayBeAbsent[gene_lock.D10Strain] = None
    """If its gene lock closed by itself, the harm that came with no save."""
    gene_lock_strained: MayBeAbsent[bool] = None
    """True if its gene lock is open, and the last safe round is over."""
    xp: MayBeAbsent[int] = None
    """What its legend of intelligence earned for a film."""
    proficiency: MayBeAbsent[int] = None
    """The proficiency in its gene lock that it gained for a film."""

    def merged(self, later: "Upkeep") -> "Upkeep":
        ended = self.effects_ended + later.effects_ended
        return self.replace(**{name: value for name, value in later if value} | {"effects_ended": ended})


NO_UPKEEP = Upkeep()


def at_turn_start(character: V) -> tuple[V, Upkeep]:
    if not character.sheet.meters:
        return character, NO_UPKEEP
    return _changed_to(character, refilled(character.stats(), _PERIODS[:1]))


def worsened(character: V) -> tuple[V, Upkeep]:
    stats = character.stats()
    character, upkeep = _changed_to(character, stats.with_track(stats.track.worsened_by_dying()))
    return character, upkeep.replace(worsened=True)


def after_a_round(character: V, is_counted: Callable[[D10Effect], bool]) -> tuple[V, Upkeep]:
    """Each of these effects loses a round."""
    effects = [
        each.replace(rounds=each.rounds - 1) if each.rounds and is_counted(each) else each
        for each in character.sheet.effects
    ]
    if effects == character.sheet.effects:
        return character, NO_UPKEEP
    ended = [each.name for each in effects if each.rounds == 0]
    return _with_effects(character, [each for each in effects if each.rounds != 0], ended)


def at_turn_end(character: V) -> tuple[V, Upkeep]:
    character = not_kept_awake(character)
    if not (character.sheet.conditions or character.gene_lock) or character.stats().state == "dead":
        return character, NO_UPKEEP
    character, upkeep = _after_conditions(character)
    character, of_the_lock = _after_a_round_of_the_lock(character)
    return character, upkeep.merged(of_the_lock)


def not_kept_awake(character: V) -> V:
    return character.replace(awake_minutes=0) if character.awake_minutes else character


def after_span(character: V, span: Span, refills: bool = True) -> tuple[V, Upkeep]:
    periods, upkeep = _PERIODS_IN[span], NO_UPKEEP
    if character.gene_lock:
        character, upkeep = with_lock_closed(_without_chance(character))
    effects = character.sheet.effects
    if ended := [each for each in effects if each.rounds or each.until in periods]:
        left = [each for each in effects if each not in ended]
        character, of_effects = _with_effects(character, left, [each.name for each in ended])
        upkeep = upkeep.merged(of_effects)
    character, of_meters = _changed_to(character, refilled(character.stats(), periods if refills else ()))
    return character, upkeep.merged(of_meters)


def after_film(character: V, is_rewarded: bool) -> tuple[V, Upkeep]:
    """All that a film's end does by itself. A GM's awards and the Lord God's repairs are apart from it."""
    character, upkeep = after_span(character, "film")
    if not is_rewarded or character.stats().state == "dead":
        return character, upkeep
    purse, lock = character.purse, character.gene_lock
    if xp := min(_XP_FOR_A_LEGEND * legend(character.stats().values["intelligence"]), MAX_NUMBER - purse.xp):
        character, upkeep = character.replace(purse=purse.replace(xp=purse.xp + xp)), upkeep.replace(xp=xp)
    if lock and (practised := lock.practised(lock.stage)) != lock:
        character = character.replace(gene_lock=practised)
        upkeep = upkeep.replace(proficiency=practised.proficiency - lock.proficiency)
    return character, upkeep


def with_lock_closed(character: V) -> tuple[V, Upkeep]:
    if not (character.gene_lock and character.gene_lock.open):
        return character, NO_UPKEEP
    lock, stats, strain = gene_lock.closed(character.gene_lock, character.stats())
    character, upkeep = _changed_to(character.replace(gene_lock=lock), stats)
    return character, upkeep.replace(gene_lock_closed=strain)


def faded(stats: Stats, condition: str, rounds: int) -> Stats:
    """The points in force fall with each round, so two counters that are level both do."""
    if not (had := stats.sheet.conditions.get(condition)):
        return stats
    left = max(had.in_force - rounds * condition_rules()[condition].fades, 0)
    return relieved(stats, condition, max(had.stacking - left, 0) + max(had.fixed - left, 0))


def _after_conditions(character: V) -> tuple[V, Upkeep]:
    before = stats = character.stats()
    damage = {}
    for name, condition in before.conditions.items():
        rule = condition_rules()[name]
        if rule.wounds:
            dealt = deal(stats, [D10Damage(amount=condition.points, wound="lethal", types=[rule.wounds])])
            stats, damage[name] = dealt.stats, dealt.damage
        if rule.fades:
            stats = faded(stats, name, rounds=1)
    character, upkeep = _changed_to(character, stats)
    ended = [name for name in before.conditions if name not in stats.conditions]
    return character, upkeep.replace(damage=damage or None, conditions_ended=ended or None)


def _after_a_round_of_the_lock(character: V) -> tuple[V, Upkeep]:
    character = _without_chance(character)
    if not (character.gene_lock and character.gene_lock.open):
        return character, NO_UPKEEP
    lock = character.gene_lock.replace(rounds=min(character.gene_lock.rounds + 1, gene_lock.MAX_ROUNDS))
    character, stats = character.replace(gene_lock=lock), character.stats()
    if lock.is_ruinous(stats):
        return with_lock_closed(character)
    return character, Upkeep(gene_lock_strained=lock.rounds >= lock.safe_rounds(stats) or None)


def _without_chance(character: V) -> V:
    lock = character.gene_lock
    return character.replace(gene_lock=lock.replace(chance=False)) if lock and lock.chance else character


def _with_effects(character: V, left: list[D10Effect], ended: list[str]) -> tuple[V, Upkeep]:
    stats = character.stats().changed_to(character.sheet.replace(effects=left))
    character, upkeep = _changed_to(character, stats)
    return character, upkeep.replace(effects_ended=ended)


def _changed_to(character: V, after: Stats) -> tuple[V, Upkeep]:
    """The very same character if nothing differs, so that it is not stored again."""
    before = character.stats()
    if after.sheet is before.sheet or after.sheet == before.sheet:
        return character, NO_UPKEEP
    meters = before.sheet.meters
    fuller = [name for name, meter in after.sheet.meters.items() if meter.current > meters[name].current]
    died = after.state == "dead" and before.state != "dead"
    return character.with_stats(after), Upkeep(died=died, refilled=fuller or None)

"""Uses and damage in words."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from functools import partial

from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.games.d10.checks.text import successes
from rollwright.games.d10.gene_lock.text import chances_text
from rollwright.games.d10.health.text import looks_text
from rollwright.games.d10.rules.checks import Check, CheckResult
from rollwright.games.d10.rules.damage import D10DamageResult, D10DamageStep
from rollwright.games.d10.rules.damage_shapes import PROTECTION_KINDS
from rollwright.games.d10.rules.manoeuvres import (
    EFFECT_NAMES,
    MANOEUVRES,
    D10ManoeuvreChoice,
    manoeuvre_rules,
)
from rollwright.games.d10.rules.parts import D10Part
from rollwright.games.d10.rules.sheets import WILLPOWER
from rollwright.games.d10.rules.traits import NAMES
from rollwright.games.d10.rules.use_requests import D10SheetUse, D10TargetResult, D10UseOdds, D10UseResult
from rollwright.games.d10.rules.use_results import D10Changes, D10Inflicted, D10TargetRoll
from rollwright.games.d10.rules.vocabularies import AILMENTS
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.games.d10.sheets import text as sheets
from rollwright.games.d10.sheets.text import level_text
from rollwright.games.d10.uses.events import D10CharacterUsed, D10UseTarget
from rollwright.shapes import Shape
from rollwright.text.odds import chance_text, decimal_text
from rollwright.text.rolls import USUAL_LENGTH
from rollwright.text.words import Words

_BETWEEN_LINES = " | "
_MOST_LISTED = 5
_LONGEST_NAME = 60


class Detail(IntEnum):
    """How much is said of each roll. A text that is too long says less."""

    nothing = 0
    successes = 1
    dice = 2
    working = 3


def effect_text(words: Words, name: str) -> str:
    """The effect of a manoeuvre is stored under an English name, which this translates."""
    return words.render(EFFECT_NAMES[name]) if name in EFFECT_NAMES else _name(words, name)


def use_text(words: Words, event: SeenEvent[D10CharacterUsed]) -> str:
    return _BETWEEN_LINES.join(use_lines(words, event))


def use_lines(words: Words, event: SeenEvent[D10CharacterUsed], max_length: int = USUAL_LENGTH) -> list[str]:
    """The user's line, and one for each target. If they do not fit, the last targets are only counted."""
    use = event.data
    named = [name_of(words, event, target.character) for target in use.targets]
    changes = use.user_changes or use.private_user_changes

    def lines(detail: Detail) -> list[str]:
        title = words.series([_title(words, event), *changes_text(words, changes)])
        own = _own_roll(words, use.request, use.result, use.parts or (), detail)
        return [words.clauses([title, own]), *map(partial(_target_line, words, detail), named, use.targets)]

    if chances := chances_text(words, event, use.gene_lock_chances):
        return [*_fitted(words, lines, max_length - len(chances)), chances]
    return _fitted(words, lines, max_length)


def use_with_text(words: Words, use: D10UseResult, request: D10SheetUse) -> D10UseResult:
    def target_line(detail: Detail, number: int, target: D10TargetResult) -> str:
        health = sheets.health_text(words, target.changes.wounds, target.changes.state)
        outcome = _outcome(words, target.margin, target.taken, target.steps, target.changes, detail)
        said = words.clauses([words.series([*outcome, health]), *rolls_text(words, target.rolls, detail)])
        return words.about(words.say("target {number}", number=number), said)

    def lines(detail: Detail) -> list[str]:
        what = [
            request.ability and _name(words, request.ability),
            *manoeuvres_text(words, request.manoeuvres),
        ]
        title = words.series([*filter(None, what), *changes_text(words, use.user_changes)])
        first = words.clauses([title, _own_roll(words, use.check, use.result, use.parts, detail)])
        return [first, *(target_line(detail, *each) for each in enumerate(use.targets, 1))]

    return use.replace(text=_BETWEEN_LINES.join(filter(None, _fitted(words, lines, USUAL_LENGTH))))


def damage_with_text(words: Words, dealt: D10DamageResult, _: Shape) -> D10DamageResult:
    damage = words.aside(sheets.damage_text(words, dealt.taken), [steps_text(words, dealt.steps)])
    return dealt.replace(text=words.clauses([damage, sheets.health_text(words, dealt.wounds, dealt.state)]))


def use_odds_lines(words: Words, odds: D10UseOdds, target_names: Sequence[str]) -> list[str]:
    """One for each target."""
    lines = []
    for name, target in zip(target_names, odds.targets, strict=True):
        chances = [chance_text(words, words.say("it works"), target.affected)]
        if target.mean_damage:
            chances.append(words.say("mean damage {mean}", mean=decimal_text(words, target.mean_damage, 2)))
            chances.append(chance_text(words, words.say("it goes down"), target.down))
        lines.append(words.about(_name(words, name), words.series(chances)))
    return lines


def manoeuvres_text(words: Words, choices: Sequence[D10ManoeuvreChoice]) -> list[str]:
    return [f"{MANOEUVRES.said(words, each.id)} {each.level or ''}".strip() for each in choices]


def steps_text(words: Words, steps: Sequence[D10DamageStep]) -> str:
    said = [f"{PROTECTION_KINDS.said(words, step.kind)} {step.amount}" for step in steps]
    return words.first_of(said, 2 * _MOST_LISTED)


def changes_text(words: Words, changes: D10Changes | None) -> Iterator[str]:
    """All but its health."""
    if changes is None:
        return
    for paid in changes.paid[:_MOST_LISTED]:
        meter = words.render(NAMES[WILLPOWER]) if paid.meter == WILLPOWER else _name(words, paid.meter)
        yield words.say("{meter} -{amount}, {left} left", meter=meter, amount=paid.amount, left=paid.left)
    yield words.first_of([_inflicted(words, each) for each in changes.inflicted], _MOST_LISTED)
    if changes.healed:
        healed = sheets.wounds_text(words, changes.healed)
        yield words.say("healed: {wounds}", wounds=healed) if healed else words.say("nothing to heal")
    states = [AILMENTS.said(words, each) for each in changes.states]
    own = [effect_text(words, each) for each in changes.effects if each not in EFFECT_NAMES]
    if own or states:
        yield words.say("now: {states}", states=words.first_of([*own, *states], _MOST_LISTED))
    if ended := [AILMENTS.said(words, each) for each in changes.states_ended]:
        yield words.say("no longer: {states}", states=words.first_of(ended, _MOST_LISTED))
    if changes.no_room_for:
        yield words.say("its sheet has no room for more effects")


def rolls_text(words: Words, rolls: Sequence[D10TargetRoll], detail: Detail) -> Iterator[str]:
    for roll in rolls if detail else ():
        if roll.sure_successes is not None:
            said = sure_text(words, roll.sure_successes)
        else:
            said = _roll(words, roll.request, roll.result, roll.parts or (), detail)
        yield f"{_purpose(words, roll)} {said}"


def sure_text(words: Words, number: int) -> str:
    return words.say("{successes} with no roll", successes=successes(words, number))


def _fitted(words: Words, lines_at: Callable[[Detail], list[str]], max_length: int) -> list[str]:
    def fits(lines: list[str]) -> bool:
        return sum(len(line) + len(_BETWEEN_LINES) for line in lines) <= max_length

    for detail in reversed(Detail):
        if fits(lines := lines_at(detail)):
            return lines
    for kept in range(len(lines) - 1, 0, -1):
        rest = words.count("and {n} more target", "and {n} more targets", len(lines) - kept)
        if fits(shorter := [*lines[:kept], rest]):
            return shorter
    return [lines[0][:max_length]]


def _title(words: Words, event: SeenEvent[D10CharacterUsed]) -> str:
    use = event.data
    user, manoeuvres = name_of(words, event, use.user), manoeuvres_text(words, use.manoeuvres)
    weapon = [_name(words, use.weapon)] if use.weapon else []
    if ability := use.ability or use.private_ability:
        title = words.say("{name} uses {ability}", name=user, ability=_name(words, ability))
    elif use.manoeuvres and not manoeuvre_rules()[use.manoeuvres[0].id].rides:
        title = words.about(user, manoeuvres.pop(0))
    else:
        title = (
            words.say("{name} attacks", name=user)
            if use.is_attack
            else words.say("{name} uses an ability", name=user)
        )
    return words.aside(title, [words.series([*weapon, *manoeuvres])])


def _target_line(words: Words, detail: Detail, name: str, target: D10UseTarget) -> str:
    changes = target.changes or target.private_changes
    margin = target.margin or target.affected
    outcome = _outcome(words, margin, target.dealt, target.steps or (), changes, detail)
    if changes is None:
        outcome.append(looks_text(words, target))
    elif target.dealt.total or changes.healed:
        outcome.append(sheets.health_text(words, changes.wounds, changes.state))
    return words.about(name, words.clauses([words.series(outcome), *rolls_text(words, target.rolls, detail)]))


def _outcome(
    words: Words,
    margin: int | bool,
    dealt: D10Wounds,
    steps: Sequence[D10DamageStep],
    changes: D10Changes | None,
    detail: Detail,
) -> list[str]:
    """`margin` is True if there is one that the reader may not see."""
    said = list(filter(None, changes_text(words, changes)))
    if dealt.total or steps:
        return [
            words.aside(sheets.damage_text(words, dealt), [steps_text(words, steps) if detail else ""]),
            *said,
        ]
    if not margin:
        return [words.say("no effect"), *said]
    return said or [
        words.say("it works") if margin is True else words.say("it works by {margin}", margin=margin)
    ]


def _own_roll(
    words: Words, check: Check | None, result: CheckResult | None, parts: Sequence[D10Part], detail: Detail
) -> str:
    return _roll(words, check, result, parts, detail) if check or parts else ""


def _roll(
    words: Words, check: Check | None, result: CheckResult | None, parts: Sequence[D10Part], detail: Detail
) -> str:
    if result and detail < Detail.dice:
        return successes(words, result.successes)
    return sheets.roll_text(words, check, result, parts if detail is Detail.working else ())


def _purpose(words: Words, roll: D10TargetRoll) -> str:
    match roll.purpose, roll.against:
        case "attack", _:
            return words.say("attack roll")
        case "check", _:
            return words.say("contest roll")
        case "save", str(save):
            return sheets.save_text(words, save)
        case "condition_save", str(condition):
            return words.say("save against {condition}", condition=AILMENTS.said(words, condition))
    return words.say("resisting roll")


def _inflicted(words: Words, given: D10Inflicted) -> str:
    remarks = [
        words.say("{points} in force", points=given.in_force) if given.in_force != given.points else "",
        level_text(words, given.level),
    ]
    return words.aside(f"{AILMENTS.said(words, given.condition)} {given.points}", remarks)


def _name(words: Words, typed: str) -> str:
    return words.name(typed if len(typed) <= _LONGEST_NAME else typed[:_LONGEST_NAME] + "…")

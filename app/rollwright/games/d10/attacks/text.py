"""Attacks in words."""

from collections.abc import Iterator

from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.games.d10.attacks.events import D10CharacterAttacked
from rollwright.games.d10.gene_lock.text import chances_text
from rollwright.games.d10.health.text import looks_text
from rollwright.games.d10.rules.attacks import D10AttackResult
from rollwright.games.d10.rules.checks import Check
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.games.d10.sheets.text import STATES, damage_text, health_text, roll_text
from rollwright.games.d10.uses.text import (
    Detail,
    changes_text,
    manoeuvres_text,
    rolls_text,
    steps_text,
    sure_text,
)
from rollwright.shapes import Shape
from rollwright.text.words import Words

_Attack = D10CharacterAttacked | D10AttackResult


def attack_clauses(words: Words, event: SeenEvent[D10CharacterAttacked]) -> list[str]:
    """What it did, and then its rolls."""
    attack = event.data
    names = {side: name_of(words, event, getattr(attack, side)) for side in ("attacker", "defender")}
    # A private attacker's weapon is only in the working.
    in_working = (part.name for part in attack.parts or () if part.source == "weapon")
    if weapon := attack.weapon or next(in_working, None):
        title = words.say("{attacker} attacks {defender} with {weapon}", **names, weapon=words.name(weapon))
    else:
        title = words.say("{attacker} attacks {defender}", **names)
    own = changes_text(words, attack.user_changes or attack.private_user_changes)
    title = words.aside(title, [words.series([*manoeuvres_text(words, attack.manoeuvres), *own])])
    changes = list(filter(None, changes_text(words, attack.changes or attack.private_changes)))
    if attack.wounds:
        after = health_text(words, attack.wounds, attack.state or attack.wounds.state)
    else:
        state = "" if attack.dead or attack.state in attack.visible else STATES[attack.state or "up"]
        after = words.series([looks_text(words, attack), state and words.say(state)])
    return [
        words.clauses(
            [
                words.series([title, _damage(words, attack), *changes, after]),
                chances_text(words, event, attack.gene_lock_chances),
            ]
        ),
        _rolls(words, attack, attack.request),
    ]


def attack_with_text(words: Words, attack: D10AttackResult, _: Shape) -> D10AttackResult:
    damage = words.series([_damage(words, attack), *changes_text(words, attack.changes)])
    health = health_text(words, attack.wounds, attack.state)
    return attack.replace(text=words.clauses([damage, health, _rolls(words, attack, attack.check)]))


def _damage(words: Words, attack: _Attack) -> str:
    dealt = attack.dealt or D10Wounds(**{attack.wound: attack.damage})
    return words.aside(damage_text(words, dealt), _damage_remarks(words, attack))


def _damage_remarks(words: Words, attack: _Attack) -> Iterator[str]:
    successes = attack.result.successes if attack.result else attack.sure_successes or 0
    if attack.most is not None and successes > attack.most:
        yield words.say("held to the most, {most}", most=attack.most)
    if successes and attack.reduction:
        yield words.say("reduced by {reduction}", reduction=attack.reduction)
    yield steps_text(
        words, [step for step in attack.steps or () if step.kind not in ("reduction", "resistance")]
    )


def _rolls(words: Words, attack: _Attack, check: Check | None) -> str:
    if attack.sure_successes is None:
        own = roll_text(words, check, attack.result, attack.parts or ())
    else:
        own = sure_text(words, attack.sure_successes)
    return words.clauses([own, *rolls_text(words, attack.rolls, Detail.successes)])

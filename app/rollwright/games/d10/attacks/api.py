"""Attacks between stored characters. An attack is a use with one target, and an event of its own."""

from functools import partial

from rollwright.dice.sources import Dice
from rollwright.engine.characters import require_gm_for_faces
from rollwright.engine.commands import Outcome, Prepared, roll_if
from rollwright.engine.event_types import EventType
from rollwright.engine.events import TableDice
from rollwright.engine.jobs import Job
from rollwright.engine.resources import Id
from rollwright.engine.table import TableView
from rollwright.games.d10.attacks.between_sheets import attack_odds_job
from rollwright.games.d10.attacks.events import D10CharacterAttacked
from rollwright.games.d10.attacks.text import attack_clauses as attack_clauses
from rollwright.games.d10.characters.api import IN_PLAY, UNABLE_TO_ACT
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.attacks import D10AttackOdds, D10AttackOptions, D10Defense
from rollwright.games.d10.rules.use_choices import require_attack
from rollwright.games.d10.rules.use_plans import working_of
from rollwright.games.d10.uses.api import ATTACK_ERRORS
from rollwright.games.d10.uses.events import (
    PUBLIC_OF_A_TARGET,
    PUBLIC_OF_AN_ACTION,
    about_a_target,
    about_the_action,
    score_attack,
)
from rollwright.games.d10.uses.table_use import TableUse, able_to_act, action_of, open_target, require_others
from rollwright.shapes import Name

_DEFENDER = ("defender",)
_ERRORS = [*UNABLE_TO_ACT, *ATTACK_ERRORS, D10Error.unknown_weapon]


class D10CharacterAttack(D10AttackOptions):
    """One stored character's attack on another."""

    defender: Id
    """The defending character."""
    weapon: Name | None = None
    """The name of one of the attacker's weapons. By default, a bare brawl."""
    defense: D10Defense | None = None
    """GM only. Each field that is sent replaces what the defender's guard and its combat would give."""


class D10CharacterAttackRequest(TableDice, D10CharacterAttack):
    """An attack, and the dice to roll it with."""


ATTACKED = EventType(
    "d10.character.attacked",
    D10CharacterAttacked,
    lambda words, event: words.clauses(attack_clauses(words, event)),
    public=(
        *("attacker", "defender", "weapon", "request", "result", "sure_successes"),
        *("damage", "wound", "state", *PUBLIC_OF_AN_ACTION, *PUBLIC_OF_A_TARGET),
    ),
    scorer=score_attack,
)


@IN_PLAY.after(able_to_act).command("POST /attacks", ATTACKED, _ERRORS)
def roll_d10_character_attack(
    table: TableView, attacker: StoredCharacter, body: D10CharacterAttackRequest
) -> Prepared[D10CharacterAttacked]:
    """Attack with a d10 character, and wound the defender.

    A player attacks an NPC or its own character, and another's if the table has `player_vs_player`.
    The defender uses its `guard`, and what its combat keeps of it.
    """
    table.require_gm_to_change({"defense": None}, {"defense": body.defense})
    defender = open_target(table, body.defender, _DEFENDER, hostile=True)
    require_gm_for_faces(table, body, [defender])
    attack = planned_attack(table, attacker, defender, body)
    return roll_if(attack.has_dice, body, partial(attack_outcome, attack))


@IN_PLAY.query("POST /attacks/odds", _ERRORS)
def get_d10_character_attack_odds(
    table: TableView, character_id: str, body: D10CharacterAttack
) -> Job[D10AttackOdds]:
    """Preview a d10 character's attack.

    It is open to any member who may see both sheets.
    """
    attacker = table.get(StoredCharacter, character_id)
    defender = table.get(StoredCharacter, body.defender, _DEFENDER)
    defender.require_approved(_DEFENDER)
    return attack_odds_job(planned_attack(table, attacker, defender, body).plan)


def planned_attack(
    table: TableView, attacker: StoredCharacter, defender: StoredCharacter, body: D10CharacterAttack
) -> TableUse:
    require_attack(action := action_of(attacker, body, None, body.weapon))
    require_others(attacker, action, {defender.id: _DEFENDER})
    return TableUse(table, attacker, action, body, [defender], {defender.id: body.defense})


def attack_outcome(attack: TableUse, dice: Dice) -> Outcome[D10CharacterAttacked]:
    done, action, working = attack.roll(dice), attack.plan.action, working_of(attack.plan)
    [defender], [hit] = attack.targets, done.used.hits
    assert action.weapon
    data = D10CharacterAttacked(
        attacker=attack.user.id,
        defender=defender.id,
        weapon=action.weapon_name if attack.user.visibility == "public" else None,
        request=working.check,
        state=hit.sheet.stats.state if defender.visibility == "public" else None,
        parts=working.parts,
        defense=working.defense,
        most=working.most,
        reduction=working.reduction,
        applied=hit.taken,
        wounds=hit.sheet.stats.track,
        **hit.as_an_attack(action.weapon.wound),
        **about_a_target(defender, hit, with_changes=hit.sheet.is_eventful),
        **about_the_action(attack, done),
    )
    return attack.outcome(data, done.save)

"""An attack with no table. Odds import their rules when called, as those load numpy."""

from functools import partial

from rollwright.engine.jobs import Job
from rollwright.engine.routes import Routes
from rollwright.games.d10.attacks.text import attack_with_text
from rollwright.games.d10.rules.attacks import D10Attack, D10AttackOdds, D10AttackRequest, D10AttackResult
from rollwright.games.d10.rules.defense import Target
from rollwright.games.d10.rules.use_choices import chosen_action, require_attack
from rollwright.games.d10.rules.use_plans import UsePlan, plan_use, working_of
from rollwright.games.d10.rules.uses import roll_use
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.uses.api import ATTACK_ERRORS, has_light_odds

ATTACKS = Routes("/v1/d10", "d10 sheets")


@ATTACKS.query("POST /attacks", ATTACK_ERRORS, with_text=attack_with_text)
def roll_d10_attack(body: D10AttackRequest) -> D10AttackResult:
    """Roll one sheet's attack on another.

    It needs no table: send both sheets. The answer has the working, the dice, the damage and the defender's
    wounds afterwards. Nothing is stored, so the caller saves those wounds itself.
    """
    plan = plan_attack(body)
    with body.dice() as dice:
        _, user, [hit] = roll_use(plan, dice)
    return D10AttackResult(
        **dict(working_of(plan)),
        **hit.as_an_attack(body.weapon.wound),
        wounds=hit.sheet.stats.track,
        state=hit.sheet.stats.state,
        steps=hit.steps,
        changes=hit.sheet.changes() if hit.sheet.is_eventful else None,
        user_changes=user.changes() if user.is_eventful else None,
    )


@ATTACKS.query("POST /attacks/odds", ATTACK_ERRORS)
def get_d10_attack_odds(body: D10Attack) -> Job[D10AttackOdds]:
    """Work out the odds of an attack's damage.

    It takes the same two sheets as an attack, and gives the chance of each amount of damage. No die is
    rolled.
    """
    return attack_odds_job(plan_attack(body))


def plan_attack(attack: D10Attack) -> UsePlan:
    attacker = Stats(attack.attacker)
    require_attack(action := chosen_action(attacker, attack, None, attack.weapon))
    return plan_use(attacker, action, attack, [Target(Stats(attack.defender), defense=attack.defense)])


def attack_odds_job(plan: UsePlan) -> Job[D10AttackOdds]:
    from rollwright.games.d10.rules.use_odds import attack_odds

    return Job(partial(attack_odds, plan, working_of(plan)), has_light_odds(plan))

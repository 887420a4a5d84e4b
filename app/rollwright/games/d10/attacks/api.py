"""Attacks between stored characters. The defender may be private, so no refusal depends on its sheet."""

from rollwright.dice.sources import Dice
from rollwright.engine.characters import require_gm_for_faces
from rollwright.engine.commands import Outcome, Prepared, roll_if
from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.engine.event_types import EventType, scored_if_rolled
from rollwright.engine.events import TableDice
from rollwright.engine.jobs import Job
from rollwright.engine.resources import Id
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import IN_PLAY, UNABLE_TO_ACT, to_save
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.from_sheets import RolledFromSheets
from rollwright.games.d10.combats.shapes import StoredCombat
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.attacks import (
    NONE_USED,
    D10AttackOdds,
    D10Defense,
    D10Effort,
    UsedSuccesses,
    plan_attack,
)
from rollwright.games.d10.rules.checks import Check, resolve_check
from rollwright.games.d10.rules.sheets import BARE_HANDS, D10Sheet, D10Weapon
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.wounds import Condition, D10Track, D10Wounds, State, Wound
from rollwright.games.d10.settings import D10Settings
from rollwright.games.d10.sheets.api import attack_odds_job
from rollwright.games.d10.sheets.text import (
    CONDITIONS,
    STATES,
    damage_remarks,
    damage_text,
    health_text,
    roll_text,
)
from rollwright.messages import msg, verbatim
from rollwright.refusal import Error, Refusal
from rollwright.shapes import MayBeAbsent, Name
from rollwright.text.matching import match_key
from rollwright.text.words import Words

_DEFENDER = ("defender",)
_NO_DEFENSE = D10Defense()
_WEAPONS_NAMED = 10
_ERRORS = [*UNABLE_TO_ACT, D10Error.no_willpower, D10Error.unknown_weapon]


class D10CharacterAttack(D10Effort):
    """One stored character's attack on another."""

    defender: Id
    """The defending character."""
    weapon: Name | None = None
    """The name of one of the attacker's weapons. By default, a bare brawl."""
    defense: D10Defense | None = None
    """GM only. Each field that is sent replaces what the defender's guard and its combat would give."""


class D10CharacterAttackRequest(TableDice, D10CharacterAttack):
    """An attack, and the dice to roll it with."""


@answered_as("D10AttackEvent")
class D10CharacterAttacked(RolledFromSheets):
    """An attack, and what it did."""

    attacker: str
    """The attacker's id."""
    defender: str
    """The defender's id."""
    weapon: str | None
    """The weapon's name; null for a bare brawl, or if the attacker is private."""
    damage: int
    """The points of damage."""
    wound: Wound
    """Their kind."""
    condition: Condition
    """What others can tell of the defender's wounds afterwards."""
    state: State | None
    """The defender's state afterwards; null if it is private."""
    defense: MayBeAbsent[int] = None
    """The dice that the defence took off. Shown as `parts` is."""
    most: MayBeAbsent[int] = None
    """The most damage, before reduction. Shown as `parts` is."""
    reduction: MayBeAbsent[int] = None
    """The damage taken off after that. Shown as `parts` is."""
    applied: MayBeAbsent[D10Wounds] = None
    """The damage that was not left over. Shown as `parts` is."""
    wounds: MayBeAbsent[D10Track] = None
    """The defender's health afterwards. Shown as `parts` is."""


def attack_clauses(words: Words, event: SeenEvent[D10CharacterAttacked]) -> list[str]:
    """What it did, and then its roll."""
    attack = event.data
    names = {side: name_of(words, event, getattr(attack, side)) for side in ("attacker", "defender")}
    # A private attacker's weapon is only in the working.
    in_working = (part.name for part in attack.parts or () if part.source == "weapon")
    if weapon := attack.weapon or next(in_working, None):
        title = words.say("{attacker} attacks {defender} with {weapon}", **names, weapon=words.name(weapon))
    else:
        title = words.say("{attacker} attacks {defender}", **names)
    successes = attack.result.successes if attack.result else 0
    remarks = (
        () if attack.most is None else damage_remarks(words, successes, attack.most, attack.reduction or 0)
    )
    damage = words.aside(damage_text(words, D10Wounds(**{attack.wound: attack.damage})), remarks)
    if attack.wounds:
        after = health_text(words, attack.wounds, attack.state or attack.wounds.state)
    else:
        state = STATES[attack.state or "up"]
        after = words.series([words.say(CONDITIONS[attack.condition]), state and words.say(state)])
    roll = roll_text(words, attack.request, attack.result, attack.parts or ())
    return [words.series([title, damage, after]), roll]


ATTACKED = EventType(
    "d10.character.attacked",
    D10CharacterAttacked,
    lambda words, event: words.clauses(attack_clauses(words, event)),
    public=("attacker", "defender", "weapon", "request", "result", "damage", "wound", "condition", "state"),
    scorer=scored_if_rolled(resolve_check, Check),
)


def _able_to_act(table: TableView, character_id: str) -> StoredCharacter:
    character = StoredCharacter.in_play(table, character_id)
    character.require_can_act(Stats(character.sheet))
    return character


@IN_PLAY.after(_able_to_act).command("POST /attacks", ATTACKED, _ERRORS)
def roll_d10_character_attack(
    table: TableView, attacker: StoredCharacter, body: D10CharacterAttackRequest
) -> Prepared[D10CharacterAttacked]:
    """Attack with a d10 character, and wound the defender.

    A player attacks an NPC or its own character, and another's if the table has `player_vs_player`.
    The defender uses its `guard`, and what its combat keeps of it.
    """
    table.require_gm_to_change({"defense": None}, {"defense": body.defense})
    defender = _open_to_attack(table, body.defender)
    require_gm_for_faces(table, body, [defender])
    attack = _Attack(table, attacker, defender, body)
    return roll_if(attack.plan.working.check is not None, body, attack.outcome)


@IN_PLAY.query("POST /attacks/odds", _ERRORS)
def get_d10_character_attack_odds(
    table: TableView, character_id: str, body: D10CharacterAttack
) -> Job[D10AttackOdds]:
    """Preview a d10 character's attack.

    It is open to any member who may see both sheets.
    """
    attacker = table.get(StoredCharacter, character_id)
    defender = table.get(StoredCharacter, body.defender, _DEFENDER)
    attacker.require_approved()
    return attack_odds_job(_Attack(table, attacker, defender, body).plan)


class _Attack:
    def __init__(
        self, table: TableView, attacker: StoredCharacter, defender: StoredCharacter, body: D10CharacterAttack
    ) -> None:
        if defender.id == attacker.id:
            raise Refusal(
                Error.invalid_request, msg("A character cannot attack itself: name another."), _DEFENDER
            )
        defender.require_approved(_DEFENDER)
        self.table, self.attacker, self.defender, self.body = table, attacker, defender, body
        self.attacking, defending = Stats(attacker.sheet), Stats(defender.sheet)
        attacker.require_can_act(self.attacking)
        self.weapon = _weapon_named(attacker.sheet, body.weapon)
        self.combat = table.linked(StoredCombat, defender.combat) if defender.combat else None
        self.fighter = self.combat and self.combat.fighter_of(defender.id)
        self.defense = self._defense(defending)
        gone = NONE_USED
        if self.fighter:
            gone = UsedSuccesses(self.fighter.successes_used, self.fighter.used_without_legends)
        self.plan = plan_attack(self.attacking, defending, self.weapon, body, self.defense, gone)

    def _defense(self, defending: Stats) -> D10Defense:
        guard, fighter, sent = self.defender.guard, self.fighter, self.body.defense
        can_spend = defending.willpower_left > 0 and self.defender.can_act(defending)
        fields = {"willpower": guard.willpower and can_spend, "successes": guard.successes}
        if fighter:
            fields |= {name: getattr(fighter, name) for name in ("earlier_attacks", "flat_footed", "stance")}
        return _NO_DEFENSE.replace(**fields | (sent.model_dump(exclude_unset=True) if sent else {}))

    def outcome(self, dice: Dice) -> Outcome[D10CharacterAttacked]:
        attacker, defender, combat, working = self.attacker, self.defender, self.combat, self.plan.working
        blow = self.plan.roll(dice)
        if blow.result:
            if self.body.willpower:
                attacker = attacker.replace(sheet=self.attacking.with_willpower(-1).sheet)
            if self.defense.willpower:
                defender = defender.with_stats(blow.defender.with_willpower(-1))
            elif blow.damage:
                defender = defender.with_stats(blow.defender)
            if combat and self.fighter:
                worn = self.fighter.replace(
                    earlier_attacks=self.fighter.earlier_attacks + 1,
                    successes_used=self.plan.used_afterwards.in_all,
                    used_without_legends=self.plan.used_afterwards.without_legends,
                )
                combat = combat.with_fighter(worn)
        data = D10CharacterAttacked(
            attacker=attacker.id,
            defender=defender.id,
            weapon=self.weapon.name
            if self.weapon is not BARE_HANDS and attacker.visibility == "public"
            else None,
            request=working.check,
            result=blow.result,
            damage=blow.damage,
            wound=self.plan.wound,
            condition=blow.defender.track.condition,
            state=blow.defender.state if defender.visibility == "public" else None,
            parts=working.parts,
            defense=working.defense,
            most=working.most,
            reduction=working.reduction,
            applied=blow.taken,
            wounds=blow.defender.track,
        )
        # If both characters are one member's and private, and no combat shows them, the event is private.
        is_private = not combat and attacker.audience() == defender.audience() == ("private", attacker.owner)
        save = to_save(self.table, [attacker, defender], combat)
        return Outcome(data, save, visibility="private" if is_private else "public", owner=attacker.owner)


def _open_to_attack(table: TableView, defender_id: str) -> StoredCharacter:
    """A private character that may not be attacked is refused as not found, unless a combat shows it."""
    found = table.load(StoredCharacter, defender_id)
    is_fair_game = found and (
        table.controls(found) or found.npc or table.settings(D10Settings).player_vs_player
    )
    if found and found.approved and is_fair_game:
        return found
    if not (found and found.combat):
        table.get(StoredCharacter, defender_id, _DEFENDER).require_approved(_DEFENDER)
    detail = msg("Players do not attack each other at this table: ask a GM to turn on `player_vs_player`.")
    raise Refusal(Error.forbidden, detail, _DEFENDER, example=verbatim(".set player_vs_player on"))


def _weapon_named(sheet: D10Sheet, name: str | None) -> D10Weapon:
    if name is None:
        return BARE_HANDS
    if found := next((each for each in sheet.weapons if match_key(each.name) == match_key(name)), None):
        return found
    if not sheet.weapons:
        detail = msg("This character has no weapons: add one to its sheet, or name none to brawl.")
    else:
        names = ", ".join(each.name[:50] for each in sheet.weapons[:_WEAPONS_NAMED])
        detail = msg("This character has no weapon of that name: it has {names}.", names=names)
    raise Refusal(D10Error.unknown_weapon, detail, ("weapon",))

"""Asking and answering. An answer is an ordinary check or attack, which also removes its prompt."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from pydantic import Field

from rollwright.engine.characters import require_gm_for_faces
from rollwright.engine.commands import Outcome, Prepared, Roll, roll_if
from rollwright.engine.event_texts import D, SeenEvent, name_of, remark
from rollwright.engine.event_types import EventType
from rollwright.engine.events import TableDice
from rollwright.engine.resources import Id, RollVisibility
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView, new_part_id
from rollwright.games.d10.attacks.api import (
    ATTACKED,
    D10CharacterAttack,
    attack_outcome,
    planned_attack,
)
from rollwright.games.d10.attacks.events import D10CharacterAttacked
from rollwright.games.d10.characters.api import (
    CHARACTER_EVENTS,
    IN_PLAY,
    UNABLE_TO_ACT,
    D10CharacterChange,
    saved,
    to_save,
)
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.from_sheets import (
    CHECKED,
    D10CharacterChecked,
    D10CharacterCheckRequest,
    roll_d10_character_check,
)
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.prompts.shapes import MAX_PROMPTS, StoredPrompt
from rollwright.games.d10.rules.attacks import Count, D10Defense
from rollwright.games.d10.rules.sheet_checks import D10Roll
from rollwright.games.d10.rules.traits import trait_name
from rollwright.games.d10.rules.vitals import require_alive
from rollwright.games.d10.scenes.api import D10_TABLE, characters_named
from rollwright.games.d10.scenes.upkeep import LONGEST_NAME
from rollwright.games.d10.sheets.text import save_text
from rollwright.games.d10.uses.api import ATTACK_ERRORS
from rollwright.games.d10.uses.table_use import able_to_act, open_target
from rollwright.messages import msg
from rollwright.refusal import Error, Place, Refusal, bad_field
from rollwright.shapes import Input, MayBeAbsent, Shape
from rollwright.text.rolls import signed
from rollwright.text.words import Words, translatable
from rollwright.validation import validated

MAX_ASKED = 100
_NAMES_SHOWN = 10
_ROLL_ERRORS = [*UNABLE_TO_ACT, D10Error.no_willpower]


class NewD10Prompts(Input):
    """A roll to ask of one or several characters."""

    characters: list[Id] = Field(min_length=1, max_length=MAX_ASKED)
    """Their ids."""
    roll: D10Roll
    """What each is to roll. Whether to spend `willpower` is for each to say in its answer."""
    visibility: RollVisibility | None = None
    """Who will see each roll. By default, whoever sees its character."""


class D10RollAnswer(TableDice):
    """A character's choices for a roll that it is asked for."""

    willpower: bool = False
    """Whether to spend 1 willpower for 3 dice."""


class D10DefenseAnswer(TableDice):
    """A defender's choices against a declared attack."""

    willpower: bool | None = None
    """Whether to spend 1 willpower for 3 more defence. By default, as its `guard` says."""
    successes: Count | None = None
    """How many defence successes to use. By default, as its `guard` says."""


@answered_as("D10RollsAskedEvent")
class D10RollsAsked(Shape):
    """A roll that characters are asked for. Each has it in its `prompts`."""

    prompt: str
    """The prompt's id, which is the same on each character."""
    roll: D10Roll
    """What to roll."""
    characters: list[str]
    """The ids of the public characters that are asked."""
    private_characters: MayBeAbsent[list[str]] = None
    """Those of the private ones. Only for a caller who may see every character in the event."""


@answered_as("D10AttackDeclaredEvent")
class D10AttackDeclared(Shape):
    """An attack that waits for its defender's choices."""

    prompt: str
    """The id of the defender's prompt."""
    attacker: str
    """The attacker's id."""
    defender: str
    """The defender's id."""


def asked_roll_text(words: Words, roll: D10Roll) -> str:
    traits = " + ".join(words.render(trait_name(each)) for each in roll.traits or ())
    rolled = f"{save_text(words, roll.save) if roll.save else traits} {signed(roll.modifier)}".strip()
    remarks = [
        words.say("specialty {name}", name=words.name(roll.specialty)) if roll.specialty else "",
        f"DC {roll.dc}" if roll.dc else "",
        remark(roll.label or ""),
    ]
    return words.aside(rolled, remarks)


def _asked_text(words: Words, event: SeenEvent[D10RollsAsked]) -> str:
    asked = [*event.data.characters, *(event.data.private_characters or ())]
    names = [words.name(name[:LONGEST_NAME]) for each in asked if (name := event.names.get(each))]
    return words.say(
        "A roll is asked of {names}: {roll}",
        names=words.first_of(names, _NAMES_SHOWN) or words.say("someone unknown"),
        roll=asked_roll_text(words, event.data.roll),
    )


def _declared_text(words: Words, event: SeenEvent[D10AttackDeclared]) -> str:
    names = {side: name_of(words, event, getattr(event.data, side)) for side in ("attacker", "defender")}
    return words.say("{attacker} is about to attack {defender}, who chooses a defence", **names)


ASKED = EventType(
    "d10.prompt.roll_asked", D10RollsAsked, _asked_text, public=("prompt", "roll", "characters")
)
DECLARED = EventType(
    "d10.prompt.attack_declared", D10AttackDeclared, _declared_text, public=("prompt", "attacker", "defender")
)
WITHDRAWN = CHARACTER_EVENTS(
    "prompt_withdrawn", D10CharacterChange, translatable("What was asked of {name} is withdrawn")
)


@D10_TABLE.command(
    "POST /prompts",
    ASKED,
    [Error.not_approved, D10Error.character_dead, Error.limit_reached],
    minimum_role="gm",
)
def ask_d10_rolls(table: TableView, body: NewD10Prompts) -> Outcome[D10RollsAsked]:
    """Ask characters for a roll.

    It is for a GM. Each gets a prompt, which its owner or a GM answers at `roll`. It lapses with the scene.
    """
    if body.roll.willpower:
        raise bad_field(msg("Whoever rolls chooses to spend willpower: leave it out."), "roll", "willpower")
    prompt, characters = StoredPrompt(id=new_part_id(), roll=body.roll, visibility=body.visibility), []
    for character, place in characters_named(table, body.characters):
        require_alive(character.stats(), place)
        characters.append(_with_prompt(character, prompt, place))
    public = [each.id for each in characters if each.visibility == "public"]
    private = [each.id for each in characters if each.visibility != "public"]
    data = D10RollsAsked(
        prompt=prompt.id, roll=body.roll, characters=public, private_characters=private or None
    )
    if public:
        return Outcome(data, characters)
    owners = {each.owner for each in characters}
    return Outcome(data, characters, visibility="private", owner=owners.pop() if len(owners) == 1 else None)


@IN_PLAY.after(able_to_act).command(
    "POST /declared-attacks",
    DECLARED,
    [*UNABLE_TO_ACT, *ATTACK_ERRORS, D10Error.unknown_weapon, Error.limit_reached],
)
def declare_d10_attack(
    table: TableView, attacker: StoredCharacter, body: D10CharacterAttack
) -> Outcome[D10AttackDeclared]:
    """Declare an attack, and ask the defender for its defence.

    It is refused as the attack itself would be. Nothing is rolled or paid until the defender's owner, or a
    GM, answers the defender's new prompt at `defense`.
    """
    table.require_gm_to_change({"defense": None}, {"defense": body.defense})
    defender = open_target(table, body.defender, ("defender",), hostile=True)
    planned = planned_attack(table, attacker, defender, body)
    attack = body.model_dump(mode="json", exclude_unset=True)
    prompt = StoredPrompt(id=new_part_id(), attacker=attacker.id, attack=attack)
    data = D10AttackDeclared(prompt=prompt.id, attacker=attacker.id, defender=defender.id)
    save = to_save(table, [attacker, _with_prompt(defender, prompt, ("defender",))])
    return planned.outcome(data, save)


def _prompt_ids(character: StoredCharacter) -> list[str]:
    return [each.id for each in character.prompts]


def _finder(
    fits: Callable[[StoredPrompt], object],
) -> Callable[[TableView, StoredCharacter, str], StoredPrompt]:
    def find(_: TableView, character: StoredCharacter, prompt_id: str) -> StoredPrompt:
        if found := next((each for each in character.prompts if each.id == prompt_id and fits(each)), None):
            return found
        detail = msg("This character has no such prompt: it may have been answered already.")
        raise Refusal(Error.not_found, detail)

    return find


def _roll_it_can_make(table: TableView, character: StoredCharacter, prompt_id: str) -> StoredPrompt:
    prompt = _finder(lambda each: each.roll)(table, character, prompt_id)
    require_alive(stats := character.stats())
    if prompt.roll and not prompt.roll.save:
        character.require_can_act(stats)
    return prompt


_PATH = "/prompts/{prompt_id}"
_ANY = IN_PLAY.by_part(_PATH, _prompt_ids, _finder(lambda prompt: True))
_ASKED_ROLL = IN_PLAY.by_part(_PATH, _prompt_ids, _roll_it_can_make)
_DECLARED_ATTACK = IN_PLAY.by_part(_PATH, _prompt_ids, _finder(lambda prompt: prompt.attacker))


@_ASKED_ROLL.command("POST /roll", CHECKED, _ROLL_ERRORS, may_be_blind=True)
def answer_d10_roll(
    table: TableView, character: StoredCharacter, prompt: StoredPrompt, body: D10RollAnswer
) -> Prepared[D10CharacterChecked]:
    """Make the roll that a character is asked for.

    It is for the owner or a GM. The event is that of any check from the sheet.
    """
    assert prompt.roll
    fields = prompt.roll.model_dump() | dict(body) | {"visibility": prompt.visibility}
    check = roll_d10_character_check(character.id, validated(D10CharacterCheckRequest, fields, is_new=False))
    return _answering(check.prepare(table), character, prompt)


@_DECLARED_ATTACK.command("POST /defense", ATTACKED, [*_ROLL_ERRORS, D10Error.prompt_lapsed])
def answer_d10_attack(
    table: TableView, defender: StoredCharacter, prompt: StoredPrompt, body: D10DefenseAnswer
) -> Prepared[D10CharacterAttacked]:
    """Choose a defence against a declared attack, which is then rolled.

    It is for the defender's owner or a GM. Both sheets count as they are now, and the event is that of any
    attack. If the attacker can no longer make it, that is `prompt_lapsed`, and a GM withdraws the prompt.
    """
    if body.willpower:
        defender.require_can_act(stats := defender.stats())
        stats.require_willpower(("willpower",))
    if (attacker := table.load(StoredCharacter, str(prompt.attacker))) is None:
        raise _lapsed()
    require_gm_for_faces(table, body, [attacker])
    choices = body.model_dump(include={"willpower", "successes"}, exclude_none=True)
    try:
        declared = validated(D10CharacterAttack, prompt.attack, is_new=False)
        set_by_a_gm = declared.defense.model_dump(exclude_unset=True) if declared.defense else {}
        declared = declared.replace(defense=D10Defense(**set_by_a_gm | choices))
        attack = planned_attack(table, attacker, defender, declared)
    except Refusal:  # its cause could tell of a private attacker's sheet
        raise _lapsed() from None
    return _answering(roll_if(attack.has_dice, body, partial(attack_outcome, attack)), defender, prompt)


def _lapsed() -> Refusal:
    return Refusal(D10Error.prompt_lapsed, msg("This attack can no longer be made: a GM withdraws it."))


@_ANY.command("DELETE", WITHDRAWN, minimum_role="gm")
def withdraw_d10_prompt(
    table: TableView, character: StoredCharacter, prompt: StoredPrompt
) -> Outcome[D10CharacterChange]:
    """Withdraw an asked roll or a declared attack from one character.

    It is for a GM.
    """
    return saved(table, D10CharacterChange, _without(character, prompt))


def _with_prompt(character: StoredCharacter, prompt: StoredPrompt, place: Place) -> StoredCharacter:
    if len(character.prompts) >= MAX_PROMPTS:
        detail = msg("At most {most} prompts wait for one character: let it answer first.", most=MAX_PROMPTS)
        raise Refusal(Error.limit_reached, detail, place, limit=MAX_PROMPTS)
    return character.replace(prompts=[*character.prompts, prompt])


def _without(character: StoredCharacter, prompt: StoredPrompt) -> StoredCharacter:
    return character.replace(prompts=[each for each in character.prompts if each.id != prompt.id])


def _answering(prepared: Prepared[D], character: StoredCharacter, prompt: StoredPrompt) -> Prepared[D]:
    """The same command, which also takes the prompt from its character."""

    def answered(outcome: Outcome[D]) -> Outcome[D]:
        latest = {each.id: each for each in (character, *outcome.save)}[character.id]
        assert isinstance(latest, StoredCharacter)
        return replace(outcome, save=[*outcome.save, _without(latest, prompt)])

    if isinstance(prepared, Roll):
        return Roll(prepared.choice, lambda dice: answered(prepared.run(dice)))
    assert isinstance(prepared, Outcome)
    return answered(prepared)

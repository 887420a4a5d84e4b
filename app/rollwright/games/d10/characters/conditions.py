"""Giving a stored character a condition or a state, and ridding it of one by a word, a save or a payment."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field, model_validator

from rollwright.dice.sources import Dice
from rollwright.engine.commands import Outcome, Prepared, roll_if
from rollwright.engine.event_texts import SeenEvent, reason, sentence
from rollwright.engine.event_types import scored_if_rolled
from rollwright.engine.events import TableDice
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import (
    ALIVE,
    CHARACTER_EVENTS,
    IN_PLAY,
    D10CharacterChange,
    player_could_edit,
    saved,
)
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.checks import Check, CheckResult, resolve_check
from rollwright.games.d10.rules.conditions import MAX_POINTS
from rollwright.games.d10.rules.damage import D10Damage, deal
from rollwright.games.d10.rules.gifts import MAX_ROUNDS, D10Effect, Until
from rollwright.games.d10.rules.parts import D10Part
from rollwright.games.d10.rules.sheet_changes import (
    inflicted,
    overflow,
    points_of,
    relieved,
    require_room,
    with_effect,
    without_state,
)
from rollwright.games.d10.rules.sheet_checks import Modifier, condition_save, plan_check, resolve_if_rolled
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vocabularies import AILMENTS, CONDITIONS, STATES, AilmentId, ConditionId
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.games.d10.settings import is_priced
from rollwright.games.d10.sheets.text import ailments_text, damage_text, health_text, roll_text
from rollwright.messages import msg
from rollwright.refusal import Refusal
from rollwright.shapes import Description, IfAny, Input, field_error
from rollwright.text.words import Words, translatable

SomePoints = Annotated[int, Field(ge=1, le=MAX_POINTS)]


class _OfAilment(Input):
    condition: AilmentId
    """The id of a condition, such as `paralysis`, or of a state, such as `prone`."""
    reason: Description | None = None
    """Why."""

    @model_validator(mode="after")
    def _fits_its_kind(self) -> Self:
        if self.condition in STATES.names:
            names, remedy = ("points", "stacks"), msg("A state has no points: leave them out.")
        else:
            names, remedy = (
                ("rounds", "until"),
                msg("A condition lasts until its points are gone: give no duration."),
            )
        for name in names:
            if getattr(self, name, None):
                raise field_error(remedy, name)
        return self


class D10NewCondition(_OfAilment):
    """Points of a condition, or a state, by someone's word."""

    points: SomePoints | None = None
    """For a condition: how many; by default 1."""
    stacks: bool = False
    """Whether they add to the stacking points. If not, they are fixed points, of which the highest count."""
    rounds: Annotated[int, Field(ge=1, le=MAX_ROUNDS)] | None = None
    """For a state: for how many of the character's turns it lasts. With no `until` either, it stays."""
    until: Until | None = None
    """For a state: it ends with the scene, or with the film."""


class D10ConditionRemoval(_OfAilment):
    """A condition or a state to end, by someone's word."""

    points: SomePoints | None = None
    """For a condition: how many to take off, each from the larger counter. By default, all."""


class D10ConditionSave(TableDice):
    """A save against a condition."""

    condition: ConditionId
    """The condition's id."""
    modifier: Modifier = 0
    """Dice to add or, if negative, to take away."""
    willpower: bool = False
    """Whether to spend 1 willpower for 3 dice."""


class _ConditionChange(D10CharacterChange):
    applied: int
    """The points of the condition that it gained or, below 0, lost. For a state it is 1, 0 or -1."""


@answered_as("D10ConditionEvent")
class D10ConditionInflicted(_ConditionChange):
    """A character after it was given a condition or a state."""

    request: D10NewCondition
    """What was asked for."""
    taken: IfAny[D10Wounds | None] = None
    """The wounds that it took in place of the points, as the frozen do."""


@answered_as("D10ConditionRemovalEvent")
class D10ConditionRemoved(_ConditionChange):
    """A character after a condition or a state was ended."""

    request: D10ConditionRemoval
    """What was asked for."""


@answered_as("D10ConditionSaveEvent")
class D10ConditionResisted(_ConditionChange):
    """A character after a save against a condition."""

    condition: str
    """The condition's id."""
    request: Check | None
    """The check that it came to; null if it fails with no roll."""
    result: CheckResult | None
    """What it rolled; null if it fails with no roll."""
    parts: list[D10Part]
    """The working."""


def _change_text(words: Words, data: _ConditionChange, condition: str | None) -> Iterator[str]:
    if not condition:
        return
    name = AILMENTS.said(words, condition)
    if data.applied == 0:
        yield words.about(name, words.say("unchanged"))
    elif data.applied and condition in STATES.names:
        yield words.about(name, words.say("added") if data.applied > 0 else words.say("removed"))
    else:
        yield f"{name} {data.applied:+}" if data.applied else name


def _asked(words: Words, event: SeenEvent[D10ConditionInflicted | D10ConditionRemoved]) -> Iterator[str]:
    return _change_text(words, event.data, event.data.request.condition)


def _now(words: Words, event: SeenEvent[_ConditionChange]) -> Iterator[str]:
    if event.data.character and (listed := ailments_text(words, event.data.character.derived)):
        yield words.say("now {conditions}", conditions=listed)


def _overflowed(words: Words, event: SeenEvent[D10ConditionInflicted]) -> Iterator[str]:
    if event.data.taken and (character := event.data.character):
        yield damage_text(words, event.data.taken)
        yield health_text(words, character.derived.wounds, character.derived.state)


def _resisted(words: Words, event: SeenEvent[D10ConditionResisted]) -> Iterator[str]:
    return _change_text(words, event.data, event.data.condition)


_SAVES = sentence(
    "character",
    translatable("{name} rolls against a condition"),
    _resisted,
    _now,
    unnamed=CHARACTER_EVENTS.unnamed,
)


def _save_text(words: Words, event: SeenEvent[D10ConditionResisted]) -> str:
    roll = roll_text(words, event.data.request, event.data.result, event.data.parts or ())
    return words.clauses([_SAVES(words, event), roll])


INFLICTED = CHARACTER_EVENTS(
    "condition_inflicted",
    D10ConditionInflicted,
    translatable("{name} is afflicted"),
    *(_asked, _overflowed, _now, reason),
    undo=player_could_edit,
)
REMOVED = CHARACTER_EVENTS(
    "condition_removed",
    D10ConditionRemoved,
    translatable("{name} gets relief"),
    *(_asked, _now, reason),
    undo=player_could_edit,
)
RESISTED = CHARACTER_EVENTS.with_text(
    "condition_resisted",
    D10ConditionResisted,
    _save_text,
    public=(*CHARACTER_EVENTS.public, "result"),
    scorer=scored_if_rolled(resolve_check, Check),
)


def _curable(table: TableView, character_id: str) -> StoredCharacter:
    character = StoredCharacter.in_play(table, character_id)
    if is_priced(table):
        table.require_gm(msg("heal a character while bookkeeping is priced"))
    return character


@IN_PLAY.command("POST /conditions", INFLICTED)
def inflict_d10_condition(
    table: TableView, before: StoredCharacter, body: D10NewCondition
) -> Outcome[D10ConditionInflicted]:
    """Give a d10 character points of a condition, or a state.

    There is no save, but an immunity applies. A state is stored as an effect of its name. Under `priced`
    bookkeeping only a GM gives a state, as some are a help.
    """
    stats, taken, points = before.stats(), None, body.points or 1
    if body.condition in STATES.names:
        if is_priced(table):
            table.require_gm(msg("give a state while bookkeeping is priced"), "condition")
        name = STATES.names[body.condition].template  # texts translate an effect of this name
        effect = D10Effect(name=name, states=[body.condition], rounds=body.rounds, until=body.until)
        require_room(stats, [effect], ("condition",))
        after = stats if body.condition in stats.immunities else with_effect(stats, effect)
    elif damage_type := overflow(stats, body.condition):
        dealt = deal(stats, [D10Damage(amount=points, wound="lethal", types=[damage_type])])
        after, taken = dealt.stats, dealt.taken
    else:
        after = inflicted(stats, body.condition, points, body.stacks)
    applied = _gain(stats, after, body.condition)
    character = before.with_stats(after)
    return saved(table, D10ConditionInflicted, character, request=body, applied=applied, taken=taken)


@IN_PLAY.after(_curable).command("POST /condition-removals", REMOVED)
def remove_d10_condition(
    table: TableView, before: StoredCharacter, body: D10ConditionRemoval
) -> Outcome[D10ConditionRemoved]:
    """Take points of a condition from a d10 character, or end a state.

    A state that a heavy condition brings stays until that is light. Under `priced` bookkeeping it is for
    a GM.
    """
    stats = before.stats()
    if body.condition in STATES.names:
        after = without_state(stats, body.condition)
    else:
        after = relieved(stats, body.condition, body.points)
    applied = _gain(stats, after, body.condition)
    return saved(table, D10ConditionRemoved, before.with_stats(after), request=body, applied=applied)


@ALIVE.command("POST /condition-saves", RESISTED, [D10Error.no_condition, D10Error.no_willpower])
def roll_d10_condition_save(
    table: TableView, before: StoredCharacter, body: D10ConditionSave
) -> Prepared[D10ConditionResisted]:
    """Roll a d10 character's save against a condition, and take off a point for each success.

    It is the condition's usual save. When one may be tried is for the GM to say.
    """
    stats = suffering(before, body.condition)
    roll = condition_save(stats, body.condition).replace(modifier=body.modifier, willpower=body.willpower)
    check, parts = plan_check(stats, roll)

    def run(dice: Dice) -> Outcome[D10ConditionResisted]:
        after = stats
        if result := resolve_if_rolled(check, dice):
            after = relieved(stats.with_willpower(-body.willpower), body.condition, result.successes)
        fields = {"condition": body.condition, "request": check, "result": result, "parts": parts}
        applied = _gain(stats, after, body.condition)
        return saved(table, D10ConditionResisted, before.with_stats(after), applied=applied, **fields)

    return roll_if(check is not None, body, run)


def suffering(character: StoredCharacter, condition: str) -> Stats:
    if condition not in (stats := character.stats()).conditions:
        detail = msg(
            "This character has no points of that ({condition}).", condition=CONDITIONS.names[condition]
        )
        raise Refusal(D10Error.no_condition, detail, ("condition",))
    return stats


def _gain(before: Stats, after: Stats, ailment: str) -> int:
    if ailment in STATES.names:
        return (ailment in after.states) - (ailment in before.states)
    return points_of(after, ailment) - points_of(before, ailment)

"""Resting, and meditating to refill a pool."""

from collections.abc import Iterator
from dataclasses import replace

from rollwright.dice.sources import Dice
from rollwright.engine.commands import Outcome, Prepared, roll_if
from rollwright.engine.event_texts import SeenEvent, sentence
from rollwright.engine.event_types import Json, scored_if_rolled
from rollwright.engine.events import TableDice
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import (
    CHARACTER_EVENTS,
    IN_PLAY,
    UNABLE_TO_ACT,
    D10CharacterChange,
    saved,
)
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.growth.paying import booked
from rollwright.games.d10.health.api import health, own_patient
from rollwright.games.d10.health.text import saves_text
from rollwright.games.d10.rules.checks import Check, CheckResult, resolve_check
from rollwright.games.d10.rules.formulas import names_in
from rollwright.games.d10.rules.rest import D10Recovery, D10Rest, D10SaveRoll, rest_has_dice, rested
from rollwright.games.d10.rules.sheet_changes import filled
from rollwright.games.d10.rules.sheet_checks import (
    D10Part,
    D10Roll,
    RolledTraits,
    plan_check,
    resolve_if_rolled,
)
from rollwright.games.d10.rules.traits import ATTRIBUTES
from rollwright.games.d10.rules.upkeep import NO_UPKEEP
from rollwright.games.d10.rules.vitals import require_alive
from rollwright.games.d10.scenes.upkeep import D10Upkeep, points_text, upkeep_remarks
from rollwright.games.d10.sheets.prices import GAINS
from rollwright.games.d10.sheets.text import roll_text, wounds_text
from rollwright.messages import msg
from rollwright.refusal import bad_field
from rollwright.shapes import MayBeAbsent, Name
from rollwright.text.matching import same_name_in
from rollwright.text.words import Words, translatable
from rollwright.validation import validated

# What anyone needs to score the saves of an event again.
WITH_SAVES = replace(CHARACTER_EVENTS, public=(*CHARACTER_EVENTS.public, "rolls.request", "rolls.result"))


class D10RestInput(TableDice, D10Rest):  # the name that released clients know this body by
    """Time to recover in, and the dice for any saves against conditions."""


@answered_as("D10RestEvent")
class D10CharacterRested(D10CharacterChange):
    """A rested character."""

    request: D10Rest
    """The rest."""
    applied: D10Recovery
    """What it healed, gave and cost."""
    upkeep: MayBeAbsent[D10Upkeep] = None
    """The effects that ended and the meters that refilled, if any did."""
    rolls: list[D10SaveRoll] = []
    """Its saves against conditions, in the order of their dice."""


class D10Meditation(TableDice):
    """A pool to refill by meditating."""

    meter: Name
    """The meter's name. Case, width and Chinese script do not matter."""
    traits: RolledTraits | None = None
    """What to roll. By default, the one or two attributes in the meter's `formula`."""


@answered_as("D10MeditationEvent")
class D10CharacterMeditated(D10CharacterChange):
    """A character that has meditated."""

    meter: str
    """The meter's name, as the sheet spells it."""
    applied: int
    """What was added to it."""
    request: Check | None
    """The check that it came to; null if it fails with no roll."""
    result: CheckResult | None
    """What it rolled."""
    parts: list[D10Part]
    """The working."""


def score_saves(data: Json, dice: Dice, _: Json | None) -> Json:
    if "rolls" not in data:  # as in a rest of an earlier release
        return {}
    return {"rolls": [{"result": resolve_check(Check.read(each["request"]), dice)} for each in data["rolls"]]}


def _recovery(words: Words, event: SeenEvent[D10CharacterRested]) -> Iterator[str]:
    minutes, applied = event.data.request.minutes, event.data.applied
    yield _duration(words, minutes) if minutes else words.say("between films")
    yield saves_text(words, event.data.rolls or ())
    if applied:
        yield from recovery_remarks(words, applied)
    if event.data.upkeep:
        yield from upkeep_remarks(words, event.data.upkeep)


def recovery_remarks(words: Words, applied: D10Recovery) -> Iterator[str]:
    if healed := wounds_text(words, applied):
        yield words.say("healed: {wounds}", wounds=healed)
    yield words.series(points_text(words, name, -points) for name, points in applied.conditions.items())
    for name, amount in (("willpower", applied.willpower), ("points", -applied.points)):
        if amount:
            yield words.say(GAINS[name], amount=f"{amount:+}")


def _duration(words: Words, minutes: int) -> str:
    days, hours, minutes = minutes // 1440, minutes // 60 % 24, minutes % 60
    spans = (
        days and words.count("{n} day", "{n} days", days),
        hours and words.count("{n} hour", "{n} hours", hours),
        minutes and words.count("{n} minute", "{n} minutes", minutes),
    )
    return " ".join(span for span in spans if isinstance(span, str))


def _meditation(words: Words, event: SeenEvent[D10CharacterMeditated]) -> Iterator[str]:
    data = event.data
    if data.character:
        meter = data.character.sheet.meters[data.meter]
        yield words.about(
            words.name(data.meter), f"{meter.current - data.applied} → {meter.current}/{meter.max}"
        )
    yield roll_text(words, data.request, data.result, data.parts or ())


RESTED = WITH_SAVES.with_text(
    "rested",
    D10CharacterRested,
    sentence("character", translatable("{name} rests"), _recovery, health, unnamed=WITH_SAVES.unnamed),
    scorer=score_saves,
)
MEDITATED = CHARACTER_EVENTS.with_text(
    "meditated",
    D10CharacterMeditated,
    sentence("character", translatable("{name} meditates"), _meditation, unnamed=WITH_SAVES.unnamed),
    public=(*CHARACTER_EVENTS.public, "result"),
    scorer=scored_if_rolled(resolve_check, Check),
)


def _living_patient(table: TableView, character_id: str) -> StoredCharacter:
    character = own_patient(table, character_id)
    require_alive(character.stats())
    return character


def _able_to_meditate(table: TableView, character_id: str) -> StoredCharacter:
    character = own_patient(table, character_id)
    character.require_can_act(stats := character.stats())
    stats.require_free_to("refills")
    return character


@IN_PLAY.after(_living_patient).command("POST /rest", RESTED, [D10Error.character_dead])
def rest_d10_character(
    table: TableView, before: StoredCharacter, body: D10RestInput
) -> Prepared[D10CharacterRested]:
    """Let a d10 character rest.

    Effects of rounds end, and each 15 minutes give a save against a condition. A night gives 1 willpower,
    ends the scene for it, and refills the meters of a day. Under `priced` bookkeeping it is for a GM.
    """
    rest = D10Rest.part_of(body)

    def run(dice: Dice) -> Outcome[D10CharacterRested]:
        character, (recovery, upkeep, rolls) = rested(before, rest, dice)
        character = booked(before, character, "repair")
        listed = None if upkeep == NO_UPKEEP else D10Upkeep(character=before.id, **dict(upkeep))
        return saved(
            table, D10CharacterRested, character, request=rest, applied=recovery, upkeep=listed, rolls=rolls
        )

    return roll_if(rest_has_dice(before, rest), body, run)


@IN_PLAY.after(_able_to_meditate).command("POST /meditations", MEDITATED, UNABLE_TO_ACT)
def meditate_d10_character(
    table: TableView, before: StoredCharacter, body: D10Meditation
) -> Prepared[D10CharacterMeditated]:
    """Have a d10 character meditate, to refill a meter by a point for each success.

    How long it takes, and how often it may be done, is for the GM to say. Under `priced` bookkeeping it is
    for a GM.
    """
    if (name := same_name_in(before.sheet.meters, body.meter)) is None:
        raise bad_field(msg("This character has no meter of that name: add it to the sheet first."), "meter")
    stats, meter = before.stats(), before.sheet.meters[name]
    traits = body.traits or [each for each in ATTRIBUTES if meter.formula and each in names_in(meter.formula)]
    if not 1 <= len(traits) <= 2:
        detail = msg("This meter's maximum does not come from two attributes: name those to roll.")
        raise bad_field(detail, "traits")
    check, parts = plan_check(stats, validated(D10Roll, {"traits": traits, "open": True}))

    def run(dice: Dice) -> Outcome[D10CharacterMeditated]:
        result = resolve_if_rolled(check, dice)
        after = filled(stats, name, result.successes if result else 0)
        fields = {"request": check, "result": result, "parts": parts, "meter": name}
        applied = after.sheet.meters[name].current - meter.current
        return saved(table, D10CharacterMeditated, before.with_stats(after), applied=applied, **fields)

    return roll_if(check is not None, body, run)

"""Hurting and healing d10 characters."""

from collections.abc import Iterator

from rollwright.engine.commands import Outcome
from rollwright.engine.event_texts import SeenEvent, reason
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.d10.characters.api import (
    CHARACTER_EVENTS,
    IN_PLAY,
    D10CharacterChange,
    player_could_edit,
    saved,
)
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vitals import D10Recovery, D10Rest, require_alive
from rollwright.games.d10.rules.wounds import D10Wounds
from rollwright.games.d10.settings import is_priced
from rollwright.games.d10.sheets.prices import GAINS
from rollwright.games.d10.sheets.text import health_text, willpower_text, wounds_text
from rollwright.messages import msg
from rollwright.shapes import Description
from rollwright.text.words import Words, translatable


class D10WoundsChange(D10Wounds):
    """Damage or healing, by someone's word."""

    reason: Description | None = None
    """Why."""


@answered_as("D10WoundsEvent")
class D10WoundsChanged(D10CharacterChange):
    """A hurt or healed character."""

    request: D10WoundsChange
    """What was asked for."""
    applied: D10Wounds
    """The damage that was not left over, or the wounds that there were to heal."""


@answered_as("D10RestEvent")
class D10CharacterRested(D10CharacterChange):
    """A rested character."""

    request: D10Rest
    """The rest."""
    applied: D10Recovery
    """What it healed, gave and cost."""


def _wounds(words: Words, event: SeenEvent[D10WoundsChanged]) -> Iterator[str]:
    asked = wounds_text(words, event.data.request)
    applied = wounds_text(words, event.data.applied) if event.data.applied else None
    if applied is not None:
        yield applied or words.say("unchanged")
    if asked and asked != applied:
        yield words.say("{asked} asked for", asked=asked)
    yield from _health(words, event)
    yield from reason(words, event)


def _health(words: Words, event: SeenEvent[D10CharacterChange]) -> Iterator[str]:
    if character := event.data.character:
        yield health_text(words, character.derived.wounds, character.derived.state)


def _willpower(words: Words, event: SeenEvent[D10CharacterChange]) -> Iterator[str]:
    if character := event.data.character:
        yield willpower_text(words, character.derived)


def _recovery(words: Words, event: SeenEvent[D10CharacterRested]) -> Iterator[str]:
    minutes, applied = event.data.request.minutes, event.data.applied
    yield _duration(words, minutes) if minutes else words.say("between films")
    if not applied:
        return
    if healed := wounds_text(words, applied):
        yield words.say("healed: {wounds}", wounds=healed)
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


DAMAGED = CHARACTER_EVENTS(
    "damaged", D10WoundsChanged, translatable("{name} takes damage"), _wounds, undo=player_could_edit
)
HEALED = CHARACTER_EVENTS(
    "healed", D10WoundsChanged, translatable("{name} gets healing"), _wounds, undo=player_could_edit
)
RESTED = CHARACTER_EVENTS("rested", D10CharacterRested, translatable("{name} rests"), _recovery, _health)
STABILIZED = CHARACTER_EVENTS(
    "stabilized", D10CharacterChange, translatable("{name} gets first aid, and stops dying")
)
STAYED_AWAKE = CHARACTER_EVENTS(
    "stayed_awake", D10CharacterChange, translatable("{name} stays awake by force of will"), _willpower
)


def _healable(table: TableView, character: StoredCharacter) -> StoredCharacter:
    character.require_approved()
    if is_priced(table):
        table.require_gm(msg("heal a character while bookkeeping is priced"))
    return character


def _own_patient(table: TableView, character_id: str) -> StoredCharacter:
    return _healable(table, table.get_for_update(StoredCharacter, character_id))


def _living_patient(table: TableView, character_id: str) -> StoredCharacter:
    character = _own_patient(table, character_id)
    require_alive(Stats(character.sheet))
    return character


def _any_patient(table: TableView, character_id: str) -> StoredCharacter:
    table.require_version(character := table.get(StoredCharacter, character_id))
    return _healable(table, character)


@IN_PLAY.command("POST /damage", DAMAGED)
def damage_d10_character(
    table: TableView, before: StoredCharacter, body: D10WoundsChange
) -> Outcome[D10WoundsChanged]:
    """Deal damage to a d10 character.

    No defence or reduction applies. Bashing goes first, then lethal, then aggravated.
    """
    stats = Stats(before.sheet)
    track, taken = stats.track.damaged(body)
    character = before.with_stats(stats.with_track(track))
    return saved(table, D10WoundsChanged, character, request=body, applied=taken)


@IN_PLAY.after(_own_patient).command("POST /healing", HEALED)
def heal_d10_character(
    table: TableView, before: StoredCharacter, body: D10WoundsChange
) -> Outcome[D10WoundsChanged]:
    """Heal a d10 character's wounds.

    Under `priced` bookkeeping it is for a GM.
    """
    stats = Stats(before.sheet)
    track, healed = stats.track.healed(body)
    character = before.with_stats(stats.with_track(track))
    return saved(table, D10WoundsChanged, character, request=body, applied=healed)


@IN_PLAY.after(_living_patient).command("POST /rest", RESTED, [D10Error.character_dead])
def rest_d10_character(
    table: TableView, before: StoredCharacter, body: D10Rest
) -> Outcome[D10CharacterRested]:
    """Let a d10 character rest.

    Each night gives 1 willpower. Under `priced` bookkeeping it is for a GM.
    """
    character, recovery = before.rested(body)
    return saved(table, D10CharacterRested, character, request=body, applied=recovery)


@IN_PLAY.after(_any_patient).command("POST /first-aid", STABILIZED, [D10Error.not_dying])
def give_d10_first_aid(table: TableView, character: StoredCharacter) -> Outcome[D10CharacterChange]:
    """Stop a d10 character's dying, until it is next hurt.

    It is for any player who may see the character. Under `priced` bookkeeping it is for a GM.
    """
    return saved(table, D10CharacterChange, character.stabilized())


@IN_PLAY.command(
    "POST /stay-awake", STAYED_AWAKE, [D10Error.character_dead, D10Error.no_willpower, D10Error.not_down]
)
def keep_d10_character_awake(table: TableView, character: StoredCharacter) -> Outcome[D10CharacterChange]:
    """Spend 1 willpower to stay awake while down.

    It lasts through the coming turn, or for an hour of rest outside combat, or until a wound is new or worse.
    """
    return saved(table, D10CharacterChange, character.kept_awake())

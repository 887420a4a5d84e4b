"""Hurting and healing d10 characters."""

from collections.abc import Iterator

from pydantic import Field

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
from rollwright.games.d10.rules.damage import D10Damage, D10DamageStep, deal
from rollwright.games.d10.rules.damage_shapes import DamageTypes
from rollwright.games.d10.rules.tags import Tags
from rollwright.games.d10.rules.wounds import WOUNDS, D10Wounds
from rollwright.games.d10.settings import is_priced
from rollwright.games.d10.sheets.text import health_text, willpower_text, wounds_text
from rollwright.messages import msg
from rollwright.shapes import Description, MayBeAbsent
from rollwright.text.words import Words, translatable


class D10WoundsChange(D10Wounds):
    """Damage or healing, by someone's word."""

    reason: Description | None = None
    """Why."""


class D10DamageChange(D10WoundsChange):
    """Damage, by someone's word."""

    types: DamageTypes = Field(default_factory=list)
    """Its types, such as `fire`. With any of these or of `tags`, the character's protections apply."""
    tags: Tags = Field(default_factory=list)
    """Such as `slashing` or `silver`."""


@answered_as("D10WoundsEvent")
class D10WoundsChanged(D10CharacterChange):
    """A hurt or healed character."""

    request: D10WoundsChange
    """What was asked for."""
    applied: D10Wounds
    """The damage that was not left over, or the wounds that there were to heal."""
    steps: MayBeAbsent[list[D10DamageStep]] = None
    """What each protection did to damage that had `types` or `tags`, if any did."""


def _wounds(words: Words, event: SeenEvent[D10WoundsChanged]) -> Iterator[str]:
    asked = wounds_text(words, event.data.request)
    applied = wounds_text(words, event.data.applied) if event.data.applied else None
    if applied is not None:
        yield applied or words.say("unchanged")
    if asked and asked != applied:
        yield words.say("{asked} asked for", asked=asked)
    yield from health(words, event)
    yield from reason(words, event)


def health(words: Words, event: SeenEvent[D10CharacterChange]) -> Iterator[str]:
    if character := event.data.character:
        yield health_text(words, character.derived.wounds, character.derived.state, character)


def _willpower(words: Words, event: SeenEvent[D10CharacterChange]) -> Iterator[str]:
    if character := event.data.character:
        yield willpower_text(words, character.derived)


DAMAGED = CHARACTER_EVENTS(
    "damaged", D10WoundsChanged, translatable("{name} takes damage"), _wounds, undo=player_could_edit
)
HEALED = CHARACTER_EVENTS(
    "healed", D10WoundsChanged, translatable("{name} gets healing"), _wounds, undo=player_could_edit
)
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


def own_patient(table: TableView, character_id: str) -> StoredCharacter:
    return _healable(table, table.get_for_update(StoredCharacter, character_id))


def _any_patient(table: TableView, character_id: str) -> StoredCharacter:
    table.require_version(character := table.get(StoredCharacter, character_id))
    return _healable(table, character)


@IN_PLAY.command("POST /damage", DAMAGED)
def damage_d10_character(
    table: TableView, before: StoredCharacter, body: D10DamageChange
) -> Outcome[D10WoundsChanged]:
    """Deal damage to a d10 character.

    No defence applies, and protections only if it has `types` or `tags`.
    Bashing goes first, then lethal, then aggravated.
    """
    damage = [
        D10Damage(amount=getattr(body, wound), wound=wound, types=body.types, tags=body.tags)
        for wound in WOUNDS
    ]
    dealt = deal(before.stats(), damage, unavoidable=not (body.types or body.tags))
    fields = {
        "request": D10WoundsChange.part_of(body),
        "applied": dealt.taken,
        "steps": list(dealt.steps) or None,
    }
    return saved(table, D10WoundsChanged, before.with_stats(dealt.stats), **fields)


@IN_PLAY.after(own_patient).command("POST /healing", HEALED)
def heal_d10_character(
    table: TableView, before: StoredCharacter, body: D10WoundsChange
) -> Outcome[D10WoundsChanged]:
    """Heal a d10 character's wounds.

    Under `priced` bookkeeping it is for a GM.
    """
    stats = before.stats()
    track, healed = stats.track.healed(body)
    character = before.with_stats(stats.with_track(track))
    return saved(table, D10WoundsChanged, character, request=body, applied=healed)


@IN_PLAY.after(_any_patient).command("POST /first-aid", STABILIZED, [D10Error.not_dying])
def give_d10_first_aid(table: TableView, character: StoredCharacter) -> Outcome[D10CharacterChange]:
    """Stop a d10 character's dying, until it is next hurt.

    It is for any player who may see the character. Under `priced` bookkeeping it is for a GM.
    """
    return saved(table, D10CharacterChange, character.stabilized())


@IN_PLAY.command(
    "POST /stay-awake",
    STAYED_AWAKE,
    [D10Error.character_dead, D10Error.forbidden_by_state, D10Error.no_willpower, D10Error.not_down],
)
def keep_d10_character_awake(table: TableView, character: StoredCharacter) -> Outcome[D10CharacterChange]:
    """Spend 1 willpower to stay awake while down.

    It lasts through the coming turn, or for an hour of rest outside combat, or until a wound is new or worse.
    """
    return saved(table, D10CharacterChange, character.kept_awake())

"""Awards, harm and healing by a GM's word, rest, and epic activation."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import AfterValidator, Field

from rollwright.engine.commands import Outcome, changed
from rollwright.engine.event_texts import SeenEvent, amount_applied, reason, remark
from rollwright.engine.routes import answered_as
from rollwright.engine.table import TableView
from rollwright.games.aspects.characters.api import (
    ASPECT_USE,
    CHARACTER_EVENTS,
    IN_PLAY,
    CharacterChange,
    saved,
    whether_out,
)
from rollwright.games.aspects.characters.prices import points
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.errors import AspectsError
from rollwright.messages import msg
from rollwright.shapes import Description, Input, Name, Shape, field_error
from rollwright.text.words import Words, translatable


def _not_zero(points: int) -> int:
    if not points:
        raise field_error(msg("Send a number above 0 to give points, or below 0 to take them back."))
    return points


class Award(Input):
    """Points earned in play, or taken back."""

    points: Annotated[int, Field(ge=-10_000, le=10_000), AfterValidator(_not_zero)]
    """How many. A negative award takes no more than are unspent."""
    reason: Description
    """Why."""


class RankAdjustment(Input):
    """Harm or healing, by the GM's word."""

    aspect: Name | None = None
    """The Aspect's id or name. It may be left out if the character has only one."""
    ranks: int = Field(ge=-30, le=30)
    """The ranks to heal or, if negative, to lose. The current rank stays between 0 and the rank bought."""
    reason: Description
    """Why."""


class Activation(Input):
    """The one use of an epic Aspect."""

    aspect: Name | None = None
    """The Aspect's id or name. It may be left out if the character has only one."""
    effect: Description
    """What happens, in words."""


class AppliedPoints(Shape):
    """What an award did to a character."""

    points: int
    """The points given or, if negative, taken back."""


@answered_as("AwardEvent")
class CharacterAwarded(CharacterChange):
    """A character whose points have changed."""

    request: Award
    """The award, as asked."""
    applied: AppliedPoints | None = None
    """What really changed. Null in events of the first release."""


class AppliedRanks(Shape):
    """What an adjustment did to an Aspect."""

    ranks: int
    """The ranks healed or, if negative, lost."""


@answered_as("RankAdjustmentEvent")
class CharacterAdjusted(CharacterChange):
    """A harmed or healed character."""

    request: RankAdjustment
    """The adjustment as asked, with the Aspect's name."""
    applied: AppliedRanks | None = None
    """What really changed. Null in events of the first release."""


@answered_as("ActivationEvent")
class CharacterActivated(CharacterChange):
    """A character that used an epic Aspect."""

    request: Activation
    """The activation, with the Aspect's name."""


def _points(words: Words, event: SeenEvent[CharacterAwarded]) -> Iterator[str]:
    if (asked := event.data.request.points) > 0:
        yield points(words, asked)
    else:
        yield words.say("points {change}", change=amount_applied(words, event, "points"))


def _ranks(words: Words, event: SeenEvent[CharacterAdjusted]) -> Iterator[str]:
    change = words.say("rank {change}", change=amount_applied(words, event, "ranks"))
    yield words.about(words.name(str(event.data.request.aspect)), change)
    yield from whether_out(words, event)


def _effect(words: Words, event: SeenEvent[CharacterActivated]) -> Iterator[str]:
    yield words.about(words.name(str(event.data.request.aspect)), remark(event.data.request.effect))


AWARDED = CHARACTER_EVENTS(
    "awarded", CharacterAwarded, translatable("The character {name} gets an award"), _points, reason
)
ADJUSTED = CHARACTER_EVENTS(
    "adjusted", CharacterAdjusted, translatable("The GM adjusts the character {name}"), _ranks, reason
)
RESTED = CHARACTER_EVENTS(
    "rested", CharacterChange, translatable("The character {name} rests, and recovers in full")
)
ACTIVATED = CHARACTER_EVENTS(
    "activated", CharacterActivated, translatable("Epic activation by the character {name}"), _effect
)


@IN_PLAY.command("POST /awards", AWARDED, minimum_role="gm")
def award_points(table: TableView, before: Character, body: Award) -> Outcome[CharacterAwarded]:
    """Award points, or take unspent ones back.

    It is for a GM. The points raise the character's budget, and its owner spends them at `upgrades`. The
    event's `applied` says what really changed.
    """
    given = body.points if before.remaining is None else max(body.points, -before.remaining)
    budget = None if before.budget is None else before.budget + given
    character = before.replace(budget=budget, awarded=before.awarded + given)
    return changed(CharacterAwarded, character, request=body, applied=AppliedPoints(points=given))


@IN_PLAY.command("POST /adjustments", ADJUSTED, [AspectsError.unknown_aspect], minimum_role="gm")
def adjust_character(table: TableView, before: Character, body: RankAdjustment) -> Outcome[CharacterAdjusted]:
    """Harm or heal an Aspect.

    It is for a GM. The current rank stays between 0 and the rank bought. At 0 in any Aspect but armour the
    character is out, which ends a conflict if it was the last of its side.
    """
    aspect = before.aspect(body.aspect, ("aspect",))
    character, request = before.adjusted(aspect.id, body.ranks), body.replace(aspect=aspect.name)
    applied = AppliedRanks(ranks=character.aspect(aspect.id, ()).current_rank - aspect.current_rank)
    return saved(table, CharacterAdjusted(character=character, request=request, applied=applied))


@IN_PLAY.command("POST /rest", RESTED, minimum_role="gm")
def rest_character(table: TableView, character: Character) -> Outcome[CharacterChange]:
    """Heal everything, and restore epic Aspects.

    It is for a GM. Every Aspect returns to the rank bought, so a character that was out stands again. A
    conflict that has ended stays ended.
    """
    return saved(table, CharacterChange(character=character.rested()))


def _with_an_epic_aspect(table: TableView, character_id: str) -> Character:
    character = Character.in_play(table, character_id)
    character.require_can_activate()
    return character


@IN_PLAY.after(_with_an_epic_aspect).command(
    "POST /activations", ACTIVATED, [*ASPECT_USE, AspectsError.not_epic]
)
def activate_aspect(table: TableView, before: Character, body: Activation) -> Outcome[CharacterActivated]:
    """Activate an epic Aspect.

    It is then spent until the character rests.
    """
    aspect = before.aspect(body.aspect, ("aspect",))
    request = body.replace(aspect=aspect.name)
    return saved(table, CharacterActivated(character=before.after_activating(aspect), request=request))

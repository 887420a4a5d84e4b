"""Characters at a table: who may do what with them."""

from typing import Any

from app.refusal import Refusal
from app.tables.aspects.builds import Wanted, built, revised, wanted_from
from app.tables.aspects.conflicts import is_in_a_conflict
from app.tables.models.characters import (
    Activation,
    Award,
    Character,
    CharacterActivated,
    CharacterAdjusted,
    CharacterAwarded,
    CharacterChange,
    CharacterList,
    CharacterPatch,
    CharacterUpgraded,
    NewCharacter,
    RankAdjustment,
    Upgrade,
)
from app.tables.models.resources import OwnedQuery
from app.tables.patching import patched
from app.tables.play import Play
from app.tables.seat import Seat
from app.tables.views import Shown

_TERMS = {"access", "budget", "template", "npc"}


def create_character(play: Play, body: NewCharacter) -> Character:
    """Make a character.

    A GM's is approved at once. A player's is a draft until a GM approves it.
    """
    sent = body.model_dump(include=_TERMS, exclude_none=True)
    play.keep_to(_table_terms(play), sent)
    fields = (
        body.model_dump(exclude=_TERMS | {"aspects", "owner"})
        | ({} if body.npc else _table_terms(play))
        | sent
    )
    owner = play.owner_named(body.owner)
    blank = Character(
        **fields, id=play.new_id(), version=1, owner=owner, approved=play.is_gm, aspects=[], spent=0
    )
    character = play.stage(None, built(play, blank, [(aspect, None) for aspect in body.aspects]))
    _record(play, "created", CharacterChange(character=character))
    return character


def list_characters(seat: Seat, query: OwnedQuery) -> CharacterList:
    """List the characters."""
    return CharacterList(**seat.page(Character, query))


def get_character(seat: Seat, character_id: str) -> Character:
    """Read a character."""
    return seat.find(Character, character_id)


def update_character(play: Play, character_id: str, body: CharacterPatch) -> Character:
    """Edit a character.

    A draft's owner edits it freely. Once it is approved, its owner edits names and descriptions,
    and ranks change by upgrade.
    """
    before, changes = play.claim(Character, character_id), body.changes()
    if changes.pop("aspects", []) is None:
        raise Refusal("invalid_request", "A character needs its Aspects: send a list.", ("aspects",))
    if "owner" in changes:
        changes["owner"] = play.owner_named(body.owner)
    changes |= {name: value for name, value in _table_terms(play).items() if changes.get(name, ...) is None}
    character = patched(before, changes)
    reserved = _TERMS | ({"harmed_only_by"} if before.approved else set())
    play.keep_to(before.model_dump(include=reserved), character.model_dump(include=reserved))

    wanted = wanted_from(before, body.aspects or [])
    if before.approved:
        _require_same_purchase(before, character, wanted)
        character = revised(play, character, wanted)
    elif body.aspects is not None:
        character = built(play, character, wanted)
    elif not _TERMS.isdisjoint(changes):
        character = built(play, character, [(aspect, aspect) for aspect in before.aspects])
    character = play.stage(before, character)
    _record(play, "updated", CharacterChange(character=character))
    return character


def delete_character(play: Play, character_id: str) -> None:
    """Delete a character."""
    character = play.claim(Character, character_id)
    if is_in_a_conflict(play, character.id):
        raise Refusal("in_conflict", "This character is in a conflict: withdraw it first.")
    play.remove(character)
    _record(play, "deleted", CharacterChange(character=character))


def approve_character(play: Play, character_id: str) -> Shown:
    """Approve a draft."""
    before = play.claim(Character, character_id)
    if before.approved:
        raise Refusal("already_approved", "This character is approved already.")
    return _record(
        play, "approved", CharacterChange(character=play.stage(before, before.replace(approved=True)))
    )


def upgrade_character(play: Play, character_id: str, body: Upgrade) -> Shown:
    """Buy ranks and new Aspects with the points left.

    Ranks that were lost stay lost, and a character who is out buys nothing.
    """
    before = _in_play(play, character_id)
    before.require_standing()
    character = play.stage(before, revised(play, before, wanted_from(before, body.aspects)))
    return _record(
        play, "upgraded", CharacterUpgraded(character=character, price=character.spent - before.spent)
    )


def award_points(play: Play, character_id: str, body: Award) -> Shown:
    """Award points."""
    before = _in_play(play, character_id)
    budget = None if before.budget is None else before.budget + body.points
    character = play.stage(before, before.replace(budget=budget, awarded=before.awarded + body.points))
    return _record(play, "awarded", CharacterAwarded(character=character, request=body))


def adjust_character(play: Play, character_id: str, body: RankAdjustment) -> Shown:
    """Harm or heal an Aspect."""
    before = _in_play(play, character_id)
    aspect = before.aspect(body.aspect, ("aspect",))
    character = play.stage(before, before.adjusted(aspect.id, body.ranks))
    return _record(
        play, "adjusted", CharacterAdjusted(character=character, request=body.replace(aspect=aspect.name))
    )


def rest_character(play: Play, character_id: str) -> Shown:
    """Heal everything, and restore epic Aspects."""
    before = _in_play(play, character_id)
    return _record(play, "rested", CharacterChange(character=play.stage(before, before.rested())))


def activate_aspect(play: Play, character_id: str, body: Activation) -> Shown:
    """Activate an epic Aspect.

    It is then spent until the character rests.
    """
    before = _in_play(play, character_id)
    aspect = before.aspect(body.aspect, ("aspect",))
    character = play.stage(before, before.after_activating(aspect))
    return _record(
        play, "activated", CharacterActivated(character=character, request=body.replace(aspect=aspect.name))
    )


def _table_terms(play: Play) -> dict[str, Any]:
    return play.settings.aspects.model_dump(include=_TERMS) | {"npc": False}


def _require_same_purchase(before: Character, after: Character, wanted: list[Wanted]) -> None:
    if after.template != before.template:
        raise Refusal(
            "already_approved", "The template is fixed once a character is approved.", ("template",)
        )
    for index, (aspect, old) in enumerate(wanted):
        if old is None or (aspect.rank, aspect.trump) != (old.rank, old.trump):
            detail = "Once a character is approved, ranks and new Aspects are bought at `upgrades`."
            raise Refusal("already_approved", detail, ("aspects", index))


def _in_play(play: Play, character_id: str) -> Character:
    character = play.claim(Character, character_id)
    character.require_approved()
    return character


def _record(play: Play, what: str, data: CharacterChange) -> Shown:
    return play.record(f"{Character.kind}.{what}", data, *data.character.audience())

"""Pricing, making, editing, upgrading, revising and copying characters."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from pydantic import Field, computed_field

from rollwright.engine.characters import CharacterEvents, CopiesFields, character_routes, copied
from rollwright.engine.commands import Outcome, changed, removed
from rollwright.engine.edit_texts import changes
from rollwright.engine.edits import Edit, FieldChange, changes_between
from rollwright.engine.event_texts import SeenEvent, remark
from rollwright.engine.resources import OwnedQuery
from rollwright.engine.routes import TABLE, Errors, answered_as
from rollwright.engine.table import TableView
from rollwright.games.aspects.characters import builds
from rollwright.games.aspects.characters.cards import terms_brought
from rollwright.games.aspects.characters.prices import points, price_with_text
from rollwright.games.aspects.characters.shapes import (
    AspectChange,
    Character,
    CharacterList,
    CharacterPatch,
    NewCharacter,
)
from rollwright.games.aspects.conflicts.endings import active_conflicts, settled_by, with_sheets
from rollwright.games.aspects.contests.roll_kinds import RULES
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules.builds import WantedAspect, changes_to, renamed, whole_list
from rollwright.games.aspects.rules.guards import Guard
from rollwright.games.aspects.rules.pricing import MAX_ASPECTS, Aspects, Budget, Build, Price, price_build
from rollwright.games.aspects.settings import AspectsSettings
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal, bad_field
from rollwright.shapes import Description, Input, Shape
from rollwright.text.words import Words, translatable
from rollwright.validation import patched

CHARACTERS, CHARACTER, DRAFT, IN_PLAY = character_routes(
    f"{TABLE}/aspects/characters", "Characters", Character
)
CHARACTER_EVENTS = CharacterEvents(
    Character, "character", ("character", "character_id", "request", "price", "reason")
)
FIGHTER: Errors = [Error.not_approved, AspectsError.character_out]
ASPECT_USE: Errors = [*FIGHTER, AspectsError.unknown_aspect, AspectsError.aspect_spent]
_BUILD = [Error.invalid_build, AspectsError.unknown_aspect]
_PRICING = [AspectsError.unknown_aspect]


class Upgrade(Input):
    """Ranks and Aspects to buy with the points left."""

    aspects: list[AspectChange] = Field(min_length=1, max_length=MAX_ASPECTS)
    """The Aspects to raise or add."""


class Revision(Input):
    """A GM's correction of an approved sheet. It is priced afresh, as a new character is."""

    aspects: list[AspectChange] = Field(max_length=MAX_ASPECTS)
    """The whole new list of whole Aspects. Each continues the one with its `id`, or else with its name."""
    budget: Budget | None = None
    """All its points, awards included. Left out, it stays."""
    template: Aspects | None = None
    """The Aspects given for free, which the sheet has even if `aspects` lacks them. Left out, it stays."""
    reason: Description | None = None
    """Why."""


class SheetPrice(Price):
    """A priced change to an approved sheet. It is refused if it has violations."""

    standing: bool
    """Whether the character would be standing afterwards."""
    ends_conflicts: list[str]
    """The ids of the conflicts that it would end, by leaving a side with nobody standing."""


class Copies(CopiesFields):
    """Copies to make of a character."""


@answered_as("CharacterEvent")
class CharacterChange(Shape):
    """A character after a change."""

    character: Character
    """The character as it now stands."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def character_id(self) -> str:
        """Its id, which an event shows even if the character stays private."""
        return self.character.id


class CharacterEdit(Edit, CharacterChange):
    """An edited character."""


@answered_as("UpgradeEvent")
class CharacterUpgraded(CharacterChange):
    """An upgraded character."""

    price: int
    """The points that the upgrade cost."""


@answered_as("RevisionEvent")
class CharacterRevised(CharacterChange):
    """A revised character."""

    changes: list[FieldChange]
    """The first 100 changes."""
    reason: str | None
    """Why, if the GM said."""


@answered_as("CopiesEvent")
class CharacterCopied(CharacterChange):
    """The character that was copied."""

    copies: list[str]
    """The ids of the copies, in the order of their numbers."""


def _aspects(words: Words, event: SeenEvent[CharacterChange]) -> Iterator[str]:
    if character := event.data.character:
        yield remark(words.series(f"{each.name} {each.rank}" for each in character.aspects))


def _terms(words: Words, event: SeenEvent[CharacterChange]) -> list[str]:
    return terms_brought(words, event.data.character) if event.data.character else []


def _paid(words: Words, event: SeenEvent[CharacterUpgraded]) -> Iterator[str]:
    yield words.say("for {points}", points=points(words, event.data.price))


def whether_out(words: Words, event: SeenEvent[CharacterChange]) -> Iterator[str]:
    if event.data.character and not event.data.character.standing:
        yield words.say("the character is out")


def _revision(words: Words, event: SeenEvent[CharacterRevised]) -> list[str]:
    return [*changes(words, event), *whether_out(words, event), remark(event.data.reason or "")]


def player_could_edit(table: TableView, now: Character, restored: Character) -> bool:
    builds.with_guard_set(table, restored.replace(guard=now.guard), restored.guard)
    return True


def _player_could_make(table: TableView, character: Character) -> bool:
    usual = builds.table_terms(table)
    if picked := table.settings(AspectsSettings).templates.get(character.template_name or ""):
        usual["template"] = picked.model_dump()["aspects"]
    has_usual_terms = character.model_dump(include=builds.TERMS) == usual
    return not (character.approved or character.npc) and (has_usual_terms or character.imported)


CREATED = CHARACTER_EVENTS.created(CharacterChange, _aspects, _terms)
UPDATED = CHARACTER_EVENTS.updated(CharacterEdit, player_could_edit)
DELETED = CHARACTER_EVENTS.deleted(CharacterChange, _player_could_make)
APPROVED = CHARACTER_EVENTS.approved(CharacterChange)
UPGRADED = CHARACTER_EVENTS(
    "upgraded", CharacterUpgraded, translatable("The character {name} is upgraded"), _paid, _aspects
)
REVISED = CHARACTER_EVENTS(
    "revised", CharacterRevised, translatable("The GM revises the character {name}"), _revision
)
COPIED = CHARACTER_EVENTS.copied(CharacterCopied)


@RULES.query("POST /prices", with_text=price_with_text)
def price_aspects(body: Build) -> Price:
    """Price a build.

    One that breaks rules is still priced, and lists all its violations.
    """
    return price_build(body)


@CHARACTERS.command("POST", CREATED, _BUILD)
def create_character(table: TableView, body: NewCharacter) -> Outcome[CharacterChange]:
    """Make a character.

    A GM's is approved at once. A player's is a draft until a GM approves it.
    """
    usual, sent = builds.table_terms(table), body.model_dump(include=builds.TERMS, exclude_none=True)
    table.require_gm_to_change(usual, sent)
    usual |= builds.picked_template(table, dict(body))
    fields = body.model_dump(exclude={*builds.TERMS, "guard"}) | ({} if body.npc else usual) | sent
    fields.update(
        id=table.new_id(Character), owner=table.owner_named(body.owner), approved=table.is_gm, aspects=[]
    )
    blank = Character(**fields, version=1, spent=0)
    character = builds.rebuilt(table, blank, [WantedAspect(each, None) for each in body.aspects]).accepted()
    return saved(table, CharacterChange(character=builds.with_guard_set(table, character, body.guard)))


@CHARACTERS.query("GET")
def list_characters(table: TableView, query: OwnedQuery) -> CharacterList:
    """List the characters.

    These are the Aspects game's: the public ones and the caller's own, and for a GM all. A character's status
    is `draft`, `standing` or `out`.
    """
    return CharacterList(**table.page(Character, query))


@CHARACTER.query("GET")
def get_character(table: TableView, character_id: str) -> Character:
    """Read a character.

    Each Aspect has the `rank` that was bought, and the `current_rank` left after damage and overload. Another
    player's private character is `not_found`.
    """
    return table.get(Character, character_id)


@CHARACTER.command("PATCH", UPDATED, [*_BUILD, Error.already_approved])
def update_character(table: TableView, before: Character, body: CharacterPatch) -> Outcome[CharacterEdit]:
    """Edit a character.

    A draft's owner edits it freely. Once it is approved, its owner edits names, descriptions and the guard,
    and ranks change by upgrade or revision.
    """
    asked = body.changes_to(table, before)
    if asked.pop("aspects", []) is None:
        raise bad_field(msg("A character needs its Aspects: send a list."), "aspects")
    guard_changes = asked.pop("guard", {})
    picks_a_template = "template_name" in asked and (asked["template_name"] or before.template_name)
    character = patched(before, asked | builds.restored_terms(table, before, asked))
    if character.owner != before.owner:  # the new owner has not agreed to its offers
        character = character.replace(offers=[])
    reserved = builds.TERMS | ({"harmed_only_by"} if before.approved else set())
    table.require_gm_to_change(before.model_dump(include=reserved), character.model_dump(include=reserved))
    if picks_a_template:
        character = character.replace(**builds.picked_template(table, {"npc": character.npc} | asked))
    elif character.template != before.template:
        character = character.replace(template_name=None)

    if before.approved:
        wanted_aspects = changes_to(before, builds.as_sent(body.aspects or []))
        builds.require_same_purchase(before, character, wanted_aspects)
        character = builds.with_changes(table, character, wanted_aspects).accepted()
    elif body.aspects is not None:
        wanted_aspects = whole_list(before, builds.as_sent(body.aspects))
        character = builds.rebuilt(table, character, wanted_aspects).accepted()
    elif picks_a_template:
        character = builds.rebuilt(
            table, character, builds.own_aspects(before, character.template)
        ).accepted()
    elif not builds.TERMS.isdisjoint(asked):
        wanted_aspects = [WantedAspect(each, each) for each in before.aspects]
        character = builds.rebuilt(table, character, wanted_aspects).accepted()
    if guard_changes != {}:
        guard = Guard() if guard_changes is None else character.guard.replace(**guard_changes)
        character = builds.with_guard_set(table, character, guard)
    outcome = saved(table, CharacterEdit(character=character))
    if character.public_name == before.public_name:
        return outcome
    conflicts = [conflict.naming(character) for conflict in active_conflicts(table, character.id)]
    return replace(outcome, save=[*outcome.save, *conflicts])


@CHARACTER.command("DELETE", DELETED, [AspectsError.in_conflict])
def delete_character(table: TableView, character: Character) -> Outcome[CharacterChange]:
    """Delete a character.

    It is for the owner or a GM. A character in an active conflict must be withdrawn first. Its events stay in
    the log, and undoing this one brings it back.
    """
    if active_conflicts(table, character.id):
        raise Refusal(AspectsError.in_conflict, msg("This character is in a conflict: withdraw it first."))
    return removed(CharacterChange, character)


@DRAFT.command("POST /approve", APPROVED, minimum_role="gm")
def approve_character(table: TableView, draft: Character) -> Outcome[CharacterChange]:
    """Approve a draft.

    It is for a GM. A player's character cannot roll or fight until then. Afterwards its ranks are bought at
    `upgrades`, and no longer edited.
    """
    return changed(CharacterChange, draft.replace(approved=True))


def _upgradable(table: TableView, character_id: str) -> Character:
    character = Character.in_play(table, character_id)
    if character.npc:
        table.require_gm(msg("upgrade an NPC, which has no budget"))
    character.require_standing()
    return character


@IN_PLAY.after(_upgradable, AspectsError.character_out).command("POST /upgrades", UPGRADED, _BUILD)
def upgrade_character(table: TableView, before: Character, body: Upgrade) -> Outcome[CharacterUpgraded]:
    """Buy ranks and new Aspects with the points left.

    Ranks that were lost stay lost, and a character who is out buys nothing.
    """
    character = _upgraded(table, before, body).accepted()
    return saved(table, CharacterUpgraded(character=character, price=character.spent - before.spent))


@IN_PLAY.command("POST /revisions", REVISED, _BUILD, minimum_role="gm")
def revise_character(table: TableView, before: Character, body: Revision) -> Outcome[CharacterRevised]:
    """Correct an approved sheet, its budget and its template.

    The list replaces the Aspects, so it lowers and removes too. Ranks that were lost stay lost.
    """
    character = _revised(table, before, body).accepted()
    listed = changes_between(before, character)
    return saved(table, CharacterRevised(character=character, changes=listed, reason=body.reason))


@IN_PLAY.query("POST /upgrades/price", _PRICING, with_text=price_with_text)
def price_upgrade(table: TableView, character_id: str, body: Upgrade) -> SheetPrice:
    """Preview an upgrade.

    It takes the body of `upgrades`, and stores nothing. One that breaks rules is still priced.
    """
    return _preview(table, _upgraded(table, _approved(table, character_id), body))


@IN_PLAY.query("POST /revisions/price", _PRICING, with_text=price_with_text)
def price_revision(table: TableView, character_id: str, body: Revision) -> SheetPrice:
    """Preview a revision.

    It takes the body of `revisions`, and stores nothing. It is for a GM, and also says which conflicts the
    revision would end.
    """
    table.require_gm(msg("revise a sheet"))
    return _preview(table, _revised(table, _approved(table, character_id), body))


def _approved(table: TableView, character_id: str) -> Character:
    character = table.get(Character, character_id)
    character.require_approved(())
    return character


def _upgraded(table: TableView, before: Character, body: Upgrade) -> builds.Quote:
    return builds.with_changes(table, before, changes_to(before, builds.as_sent(body.aspects)))


def _revised(table: TableView, before: Character, body: Revision) -> builds.Quote:
    wanted_aspects = whole_list(before, builds.as_sent(body.aspects))
    terms = before.replace(
        budget=before.budget if body.budget is None else body.budget,
        template=renamed(before.template, wanted_aspects) if body.template is None else body.template,
    )
    return builds.rebuilt(table, terms, wanted_aspects)


def _preview(table: TableView, quote: builds.Quote) -> SheetPrice:
    settled = settled_by(table, quote.character) if quote.price.valid else []
    ended = [each.conflict.id for each in settled if each.conflict.status != "active"]
    return SheetPrice(**dict(quote.price), standing=quote.character.standing, ends_conflicts=ended)


@IN_PLAY.command("POST /copies", COPIED, [Error.limit_reached], minimum_role="gm")
def copy_character(table: TableView, original: Character, body: Copies) -> Outcome[CharacterCopied]:
    """Make copies of a character.

    They are unhurt, have its guard and none of its offers, and their names are numbered on from 2.
    """
    return copied(table, CharacterCopied, original, original.rested().replace(offers=[]), body.count)


Change = TypeVar("Change", bound=CharacterChange)


def saved(table: TableView, data: Change) -> Outcome[Change]:
    return with_sheets(table, Outcome(data), data.character)

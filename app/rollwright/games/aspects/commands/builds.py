"""Making, editing, upgrading and revising characters: on what terms, and who may change what."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from rollwright.engine.commands import Outcome, command
from rollwright.engine.edits import changes_between
from rollwright.engine.public_names import with_usual_visibility
from rollwright.engine.table import TableView
from rollwright.games.aspects import events
from rollwright.games.aspects.commands.characters import in_play, saved
from rollwright.games.aspects.commands.moves import require_gm_to_shield
from rollwright.games.aspects.commands.outcomes import active_conflicts_of, new_part_id
from rollwright.games.aspects.models.character_events import (
    CharacterChange,
    CharacterEdit,
    CharacterRevised,
    CharacterUpgraded,
    Revision,
    Upgrade,
)
from rollwright.games.aspects.models.characters import AspectChange, Character, CharacterPatch, NewCharacter
from rollwright.games.aspects.models.settings import AspectsSettings
from rollwright.games.aspects.rules.builds import (
    WantedAspect,
    buy_changes,
    buy_whole,
    changes_to,
    renamed,
    whole_list,
)
from rollwright.games.aspects.rules.guards import Guard, guard_on
from rollwright.games.aspects.rules.pricing import Aspect, Build
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.validation import patched

_TERMS = {"access", "budget", "template", "npc"}
_GM_FIELDS_OF_AN_ASPECT = {"armor", "epic", "grants", "limited_by"}


@command()
def create_character(table: TableView, body: NewCharacter) -> Outcome[CharacterChange]:
    """Make a character.

    A GM's is approved at once. A player's is a draft until a GM approves it.
    """
    usual, sent = _table_terms(table), body.model_dump(include=_TERMS, exclude_none=True)
    table.require_gm_to_change(usual, sent)
    fields = body.model_dump(exclude={*_TERMS, "guard"}) | ({} if body.npc else usual) | sent
    fields.update(
        id=table.new_id(Character), owner=table.owner_named(body.owner), approved=table.is_gm, aspects=[]
    )
    blank = Character(**fields, version=1, spent=0)
    character = _rebuilt(table, blank, [WantedAspect(aspect, None) for aspect in body.aspects])
    character = _guarded(table, character, body.guard)
    return saved(table, events.CHARACTER_CREATED, CharacterChange(character=character))


@command()
def update_character(table: TableView, character_id: str, body: CharacterPatch) -> Outcome[CharacterEdit]:
    """Edit a character.

    A draft's owner edits it freely. Once it is approved, its owner edits names, descriptions and the guard,
    and ranks change by upgrade or revision.
    """
    before, changes = table.get_for_update(Character, character_id), body.changes()
    changes = with_usual_visibility(changes, before.public_name)
    if changes.pop("aspects", []) is None:
        raise Refusal(Error.invalid_request, msg("A character needs its Aspects: send a list."), ("aspects",))
    if "owner" in changes:
        changes["owner"] = table.owner_named(body.owner)
    guard_changes = changes.pop("guard", {})
    character = patched(before, changes | _restored_terms(table, before, changes))
    if character.owner != before.owner:  # the new one has not agreed to them
        character = character.replace(offers=[])
    reserved = _TERMS | ({"harmed_only_by"} if before.approved else set())
    table.require_gm_to_change(before.model_dump(include=reserved), character.model_dump(include=reserved))

    if before.approved:
        wanted_aspects = changes_to(before, _as_sent(body.aspects or []))
        _require_same_purchase(before, character, wanted_aspects)
        character = _with_changes(table, character, wanted_aspects)
    elif body.aspects is not None:
        character = _rebuilt(table, character, whole_list(before, _as_sent(body.aspects)))
    elif not _TERMS.isdisjoint(changes):
        character = _rebuilt(table, character, [WantedAspect(aspect, aspect) for aspect in before.aspects])
    if guard_changes != {}:
        guard = Guard() if guard_changes is None else character.guard.replace(**guard_changes)
        character = _guarded(table, character, guard)

    outcome = saved(table, events.CHARACTER_UPDATED, CharacterEdit(character=character))
    if character.public_name == before.public_name:
        return outcome
    conflicts = [conflict.naming(character) for conflict in active_conflicts_of(table, character.id)]
    return replace(outcome, save=[*outcome.save, *conflicts])


@command()
def upgrade_character(table: TableView, character_id: str, body: Upgrade) -> Outcome[CharacterUpgraded]:
    """Buy ranks and new Aspects with the points left.

    Ranks that were lost stay lost, and a character who is out buys nothing.
    """
    before = in_play(table, character_id)
    if before.npc:
        table.require_gm(msg("upgrade an NPC, which has no budget"))
    before.require_standing()
    character = _with_changes(table, before, changes_to(before, _as_sent(body.aspects)))
    return saved(
        table,
        events.CHARACTER_UPGRADED,
        CharacterUpgraded(character=character, price=character.spent - before.spent),
    )


@command(minimum_role="gm")
def revise_character(table: TableView, character_id: str, body: Revision) -> Outcome[CharacterRevised]:
    """Correct an approved sheet, its budget and its template.

    The list replaces the Aspects, so it lowers and removes too. Ranks that were lost stay lost.
    """
    before = in_play(table, character_id)
    wanted_aspects = whole_list(before, _as_sent(body.aspects))
    terms = before.replace(
        budget=before.budget if body.budget is None else body.budget,
        template=renamed(before.template, wanted_aspects) if body.template is None else body.template,
    )
    character = _rebuilt(table, terms, wanted_aspects)
    data = CharacterRevised(
        character=character, changes=changes_between(before, character), reason=body.reason
    )
    return saved(table, events.CHARACTER_REVISED, data)


def _rebuilt(table: TableView, character: Character, wanted_aspects: Sequence[WantedAspect]) -> Character:
    terms = _terms_of(table, character.replace(spent=0))
    bought = buy_whole(character, wanted_aspects, terms, new_part_id, in_play=character.approved)
    return character.with_aspects(bought.aspects).replace(spent=bought.price)


def _with_changes(
    table: TableView, character: Character, wanted_aspects: Sequence[WantedAspect]
) -> Character:
    for index, (wanted, present) in enumerate(wanted_aspects):
        usual = present or Aspect(name=wanted.name, rank=wanted.rank)
        table.require_gm_to_change(
            usual.model_dump(include=_GM_FIELDS_OF_AN_ASPECT), dict(wanted), "aspects", index
        )
    bought = buy_changes(character, wanted_aspects, _terms_of(table, character), new_part_id)
    return character.with_aspects(bought.aspects).replace(
        spent=character.spent + bought.price, template=renamed(character.template, wanted_aspects)
    )


def _guarded(table: TableView, character: Character, sent: Guard) -> Character:
    """A player may keep or clear what only a GM may set."""
    guard, before = guard_on(character, sent), character.guard
    if guard.cancel_with:
        table.require_gm_to_change({"cancel_with": before.cancel_with}, dict(guard), "guard")
    if guard.armor not in (None, before.armor) and not character.aspect(guard.armor, ()).armor:
        require_gm_to_shield(table, "guard", "armor")
    return character.replace(guard=guard)


def _terms_of(table: TableView, character: Character) -> Build:
    """A build with no Aspects yet, whose budget is the points left."""
    terms = Build(aspects=[], max_rank=table.settings(AspectsSettings).max_rank)
    if character.npc:
        return terms
    return terms.replace(template=character.template, access=character.access, budget=character.remaining)


def _table_terms(table: TableView) -> dict[str, Any]:
    return table.settings(AspectsSettings).model_dump(include=_TERMS) | {"npc": False}


def _restored_terms(table: TableView, before: Character, changes: dict[str, Any]) -> dict[str, Any]:
    """The table's terms in place of those set to null, and of those that a former NPC lacks."""
    usual = _table_terms(table)
    if usual["budget"] is not None:
        usual["budget"] += before.awarded
    terms = dict(before) | changes if before.npc and not changes.get("npc", True) else changes
    return {name: value for name, value in usual.items() if name in terms and terms[name] is None}


def _as_sent(aspects: Sequence[AspectChange]) -> list[dict[str, Any]]:
    return [aspect.model_dump(exclude_unset=True) for aspect in aspects]


def _require_same_purchase(
    before: Character, after: Character, wanted_aspects: Sequence[WantedAspect]
) -> None:
    if after.template != before.template:
        raise Refusal(
            Error.already_approved,
            msg("Once a character is approved, a GM changes its template at `revisions`."),
            ("template",),
        )
    for index, (wanted, present) in enumerate(wanted_aspects):
        if present is None or (wanted.rank, wanted.trump) != (present.rank, present.trump):
            detail = msg("Once a character is approved, ranks and new Aspects are bought at `upgrades`.")
            raise Refusal(Error.already_approved, detail, ("aspects", index))

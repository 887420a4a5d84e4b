"""Buying a character's Aspects: on what terms, and which changes only a GM may make."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from rollwright.engine.table import TableView, new_part_id
from rollwright.engine.violations import require_no
from rollwright.games.aspects.characters.shapes import AspectChange, Character
from rollwright.games.aspects.rules.builds import WantedAspect, buy_changes, buy_whole, renamed
from rollwright.games.aspects.rules.guards import Guard, guard_on
from rollwright.games.aspects.rules.pricing import Aspect, Build, Price, name_key
from rollwright.games.aspects.settings import AspectsSettings
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal, bad_field

TERMS = {"access", "budget", "template", "npc"}
_GM_FIELDS_OF_AN_ASPECT = {"armor", "epic", "grants", "limited_by"}


class Quote(NamedTuple):
    """A character as a purchase would leave it. A preview reads this, and a command accepts it."""

    character: Character
    price: Price

    def accepted(self) -> Character:
        require_no(self.price.violations, ("aspects",))
        return self.character


def rebuilt(table: TableView, character: Character, wanted_aspects: Sequence[WantedAspect]) -> Quote:
    terms = _terms_of(table, character.replace(spent=0))
    bought = buy_whole(character, wanted_aspects, terms, new_part_id, in_play=character.approved)
    return Quote(character.with_aspects(bought.aspects).replace(spent=bought.price.total), bought.price)


def with_changes(table: TableView, character: Character, wanted_aspects: Sequence[WantedAspect]) -> Quote:
    for index, (wanted, present) in enumerate(wanted_aspects):
        usual = present or Aspect(name=wanted.name, rank=wanted.rank)
        table.require_gm_to_change(
            usual.model_dump(include=_GM_FIELDS_OF_AN_ASPECT), dict(wanted), "aspects", index
        )
    bought = buy_changes(character, wanted_aspects, _terms_of(table, character), new_part_id)
    after = character.with_aspects(bought.aspects).replace(
        spent=character.spent + bought.price.total, template=renamed(character.template, wanted_aspects)
    )
    return Quote(after, bought.price)


def with_guard_set(table: TableView, character: Character, sent: Guard) -> Character:
    """Only a GM may set some parts of a guard, but a player may keep or clear them."""
    guard, before = guard_on(character, sent), character.guard
    if guard.cancel_with:
        table.require_gm_to_change({"cancel_with": before.cancel_with}, dict(guard), "guard")
    if guard.armor not in (None, before.armor) and not character.aspect(guard.armor, ()).armor:
        require_gm_to_shield(table, "guard", "armor")
    return character.replace(guard=guard)


def require_gm_to_shield(table: TableView, *place: str | int) -> None:
    table.require_gm(msg("shield with an Aspect that is not armour"), *place)


def _terms_of(table: TableView, character: Character) -> Build:
    """A build with no Aspects yet, whose budget is the points left."""
    terms = Build(aspects=[], max_rank=table.settings(AspectsSettings).max_rank)
    if character.npc:
        return terms
    return terms.replace(template=character.template, access=character.access, budget=character.remaining)


def table_terms(table: TableView) -> dict[str, Any]:
    return table.settings(AspectsSettings).model_dump(include=TERMS) | {"npc": False}


def picked_template(table: TableView, sent: dict[str, Any]) -> dict[str, Any]:
    """The fields that a request's `template_name` sets. With none, that is the table's `template`."""
    settings = table.settings(AspectsSettings)
    if sent.get("template_name") is None:
        return {"template": settings.template} if sent.get("template") is None else {}
    if sent.get("npc") or sent.get("template") is not None:
        detail = msg("An NPC, or a character with a template of its own, picks none of the table's.")
        raise bad_field(detail, "template_name")
    name = settings.template_name(sent["template_name"])
    return {"template": settings.templates[name].aspects, "template_name": name}


def own_aspects(before: Character, template: Sequence[Aspect]) -> list[WantedAspect]:
    """What a draft keeps when it picks this template: all that is above both the old one and the new."""
    given = [*before.template, *template]
    return [
        WantedAspect(each, each)
        for each in before.aspects
        if not any(
            name_key(free.name) == name_key(each.name) and free.rank >= each.rank and free.trump >= each.trump
            for free in given
        )
    ]


def restored_terms(table: TableView, before: Character, changes: dict[str, Any]) -> dict[str, Any]:
    """The table's values for the terms that an edit sets to null, and for those that a former NPC lacks."""
    usual = table_terms(table)
    if usual["budget"] is not None:
        usual["budget"] += before.awarded
    terms = dict(before) | changes if before.npc and not changes.get("npc", True) else changes
    return {name: value for name, value in usual.items() if name in terms and terms[name] is None}


def as_sent(aspects: Sequence[AspectChange]) -> list[dict[str, Any]]:
    return [aspect.model_dump(exclude_unset=True) for aspect in aspects]


def require_same_purchase(
    before: Character, after: Character, wanted_aspects: Sequence[WantedAspect]
) -> None:
    if (after.template, after.template_name) != (before.template, before.template_name):
        raise Refusal(
            Error.already_approved,
            msg("Once a character is approved, a GM changes its template at `revisions`."),
            ("template",),
        )
    for index, (wanted, present) in enumerate(wanted_aspects):
        if present is None or (wanted.rank, wanted.trump) != (present.rank, present.trump):
            detail = msg("Once a character is approved, ranks and new Aspects are bought at `upgrades`.")
            raise Refusal(Error.already_approved, detail, ("aspects", index))

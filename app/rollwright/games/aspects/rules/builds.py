"""Buying a sheet's Aspects: a whole build over a template, or changes over the present sheet."""

from collections.abc import Callable, Container, Sequence
from typing import Any, NamedTuple

from rollwright.games.aspects.rules.pricing import (
    MAX_ASPECTS,
    Aspect,
    Build,
    Price,
    aspects_of,
    name_key,
    price_build,
)
from rollwright.games.aspects.rules.sheets import Sheet, SheetAspect
from rollwright.messages import msg
from rollwright.refusal import bad_field
from rollwright.shapes import merged
from rollwright.validation import validated

_OF_BUYING_A_RANK = ("needs_access", "above_max_rank")


class WantedAspect(NamedTuple):
    """An Aspect as it is wanted, and the one on the sheet that it continues."""

    aspect: Aspect
    present: SheetAspect | None


class Bought(NamedTuple):
    """The purchase goes through only if its price lists no violation."""

    aspects: list[SheetAspect]
    price: Price


def whole_list(sheet: Sheet, sent: Sequence[dict[str, Any]]) -> list[WantedAspect]:
    """Aspects that each stand for themselves. An `id` only says which one is continued."""
    wanted_aspects = []
    for index, fields in enumerate(sent):
        present = sheet.aspect(fields["id"], ("aspects", index, "id")) if fields.get("id") else None
        aspect = validated(
            Aspect, {name: fields[name] for name in fields.keys() - {"id"}}, ("aspects", index)
        )
        wanted_aspects.append(WantedAspect(aspect, present))
    return _each_once(wanted_aspects)


def changes_to(sheet: Sheet, sent: Sequence[dict[str, Any]]) -> list[WantedAspect]:
    """Changes that are laid over the Aspects which they name, by `id` or else by `name`."""
    wanted_aspects = []
    for index, fields in enumerate(sent):
        if fields.get("id"):
            present: SheetAspect | None = sheet.aspect(fields["id"], ("aspects", index, "id"))
        elif present := sheet.named(fields.get("name") or ""):
            fields = fields | {"name": present.name}  # a name that only finds it does not respell it
        whole = merged(Aspect.part_of(present).model_dump() if present else {}, fields | {"id": None})
        wanted_aspects.append(WantedAspect(validated(Aspect, whole, ("aspects", index)), present))
    return _each_once(wanted_aspects)


def buy_whole(
    sheet: Sheet,
    wanted_aspects: Sequence[WantedAspect],
    terms: Build,
    new_id: Callable[[], str],
    *,
    in_play: bool = False,
) -> Bought:
    """The sheet's Aspects are replaced by those wanted, and the template's other ones.

    One `in_play` may keep the ranks that it has, even if its access or the table's `max_rank` has fallen.
    """
    by_id = {name_key(wanted.name): present for wanted, present in wanted_aspects if present}
    named_ids = {each.id for each in by_id.values()}
    continued = {name_key(each.name): each for each in sheet.aspects if each.id not in named_ids} | by_id
    kept = {
        wanted.name
        for wanted, _ in wanted_aspects
        if in_play and (old := continued.get(name_key(wanted.name))) and wanted.rank <= old.rank
    }
    aspects, price = _priced(terms.replace(aspects=[each.aspect for each in wanted_aspects]), kept)
    return Bought([_on_sheet(each, continued.get(name_key(each.name)), new_id) for each in aspects], price)


def buy_changes(
    sheet: Sheet, wanted_aspects: Sequence[WantedAspect], terms: Build, new_id: Callable[[], str]
) -> Bought:
    """The present sheet is the template. A renamed Aspect is still the same one, as a limiter too."""
    new_names = _new_names(wanted_aspects)
    changed = {each.present.id: each for each in wanted_aspects if each.present}
    everything = [changed.get(each.id, WantedAspect(each, each)) for each in sheet.aspects]
    everything += [each for each in wanted_aspects if each.present is None]
    # `part_of` marks every field as given, so that pricing does not fill a cleared one from the template.
    listed = [Aspect.part_of(_following(wanted, new_names, "limited_by")) for wanted, _ in everything]
    aspects, price = _priced(terms.replace(aspects=listed, template=renamed(sheet.aspects, wanted_aspects)))
    pairs = zip(aspects, (each.present for each in everything), strict=True)
    return Bought([_on_sheet(aspect, old, new_id) for aspect, old in pairs], price)


def renamed(template: Sequence[Aspect], wanted_aspects: Sequence[WantedAspect]) -> list[Aspect]:
    """A template that goes on giving the Aspects which these rename."""
    new_names = _new_names(wanted_aspects)
    return [_following(aspect, new_names, "name", "limited_by") for aspect in template]


def _new_names(wanted_aspects: Sequence[WantedAspect]) -> dict[str, str]:
    return {name_key(old.name): new.name for new, old in wanted_aspects if old and old.name != new.name}


def _following(aspect: Aspect, new_names: dict[str, str], *fields: str) -> Aspect:
    names = {field: getattr(aspect, field) for field in fields}
    return aspect.replace(**{field: new_names.get(name_key(old or ""), old) for field, old in names.items()})


def _each_once(wanted_aspects: list[WantedAspect]) -> list[WantedAspect]:
    continued = [each.present and each.present.id for each in wanted_aspects]
    for index, aspect_id in enumerate(continued):
        if aspect_id and aspect_id in continued[:index]:
            raise bad_field(msg("This Aspect is listed twice: list it once."), "aspects", index)
    return wanted_aspects


def _priced(build: Build, kept: Container[str | None] = ()) -> tuple[list[Aspect], Price]:
    aspects = aspects_of(build)
    if len(aspects) > MAX_ASPECTS:
        detail = msg(
            "A character has at most {most} Aspects, the template's included: list fewer.", most=MAX_ASPECTS
        )
        raise bad_field(detail, "aspects")
    price = price_build(build)
    faults = [
        each for each in price.violations if each.aspect not in kept or each.code not in _OF_BUYING_A_RANK
    ]
    return aspects, price.replace(violations=faults, valid=not faults)


def _on_sheet(aspect: Aspect, old: SheetAspect | None, new_id: Callable[[], str]) -> SheetAspect:
    """Ranks lost stay lost, whether the Aspect is raised or lowered."""
    return SheetAspect(
        **dict(Aspect.part_of(aspect)),
        id=old.id if old else new_id(),
        current_rank=max(aspect.rank - (old.rank - old.current_rank if old else 0), 0),
        activated=old is not None and old.activated and aspect.epic,
    )

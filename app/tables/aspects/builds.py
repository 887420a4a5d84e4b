"""Buying a stored character's Aspects: its first build, its edits and its upgrades."""

import secrets
from collections.abc import Sequence

from app.refusal import Refusal
from app.shapes import merged
from app.systems.aspects.pricing import (
    MAX_ASPECTS,
    Aspect,
    Build,
    aspects_of,
    name_key,
    over_budget,
    price_build,
    require_no,
)
from app.systems.aspects.sheets import SheetAspect
from app.tables.models.characters import AspectChange, Character
from app.tables.play import Play
from app.validation import validated

_GM_FIELDS = {"armor", "epic", "grants", "limited_by"}

# An Aspect as it is wanted, and the one on the sheet that it continues.
Wanted = tuple[Aspect, SheetAspect | None]


def wanted_from(character: Character, changes: Sequence[AspectChange]) -> list[Wanted]:
    """Each change, laid over the Aspect that it names."""
    wanted: list[Wanted] = []
    for index, change in enumerate(changes):
        place = ("aspects", index)
        if change.id is not None:
            present: SheetAspect | None = character.aspect(change.id, (*place, "id"))
        else:
            present = character.named(change.name or "")
        if present is not None and any(present is earlier for _, earlier in wanted):
            raise Refusal("invalid_request", "This Aspect is listed twice: list it once.", place)
        # A name that only finds the Aspect does not respell it.
        sent = change.model_dump(
            exclude_unset=True, exclude={"id", "name"} if present and not change.id else {"id"}
        )
        fields = merged(Aspect.part_of(present).model_dump() if present else {}, sent)
        aspect = validated(Aspect, fields, place)
        wanted.append((Aspect.part_of(aspect) if present else aspect, present))
    return wanted


def built(play: Play, character: Character, wanted: Sequence[Wanted]) -> Character:
    """A draft or new character with this whole build, bought over its template."""
    template = [] if character.npc else character.template
    listed = [_following_renames(aspect, wanted) for aspect, _ in wanted]
    build, price = _bought(play, character.replace(spent=0), listed, template)
    # The template's unlisted Aspects keep their ids too, unless a listed one continues them.
    continued = [old for _, old in wanted]
    unlisted = [character.named(aspect.name) for aspect in build[len(wanted) :]]
    olds = continued + [None if old in continued else old for old in unlisted]
    aspects = [_on_sheet(aspect, old) for aspect, old in zip(build, olds, strict=True)]
    return character.replace(aspects=aspects, spent=price)


def revised(play: Play, character: Character, wanted: Sequence[Wanted]) -> Character:
    """An approved character with these Aspects changed or added, bought over its present sheet."""
    for index, (aspect, old) in enumerate(wanted):
        usual = old or Aspect(name=aspect.name, rank=aspect.rank)
        play.keep_to(usual.model_dump(include=_GM_FIELDS), dict(aspect), "aspects", index)
    changed = {old.id: aspect for aspect, old in wanted if old}
    pairs: list[Wanted] = [(changed.get(old.id, old), old) for old in character.aspects]
    pairs += [(aspect, None) for aspect, old in wanted if old is None]
    listed = [Aspect.part_of(_following_renames(aspect, wanted)) for aspect, _ in pairs]
    present = [_following_renames(old, wanted).replace(name=aspect.name) for aspect, old in pairs if old]
    build, price = _bought(play, character, listed, present)
    aspects = [_on_sheet(aspect, old) for aspect, (_, old) in zip(build, pairs, strict=True)]
    return character.replace(aspects=aspects, spent=character.spent + price)


def _bought(
    play: Play, character: Character, listed: list[Aspect], given: list[Aspect]
) -> tuple[list[Aspect], int]:
    """All the Aspects and their price, if the character may buy them with the points that it has left."""
    access = None if character.npc else character.access
    max_rank = play.settings.aspects.max_rank
    build = Build.model_construct(aspects=listed, template=given, access=access, max_rank=max_rank)
    aspects = aspects_of(build)
    if len(aspects) > MAX_ASPECTS:
        detail = f"A character has at most {MAX_ASPECTS} Aspects, the template's included: list fewer."
        raise Refusal("invalid_request", detail, ("aspects",))
    price, left = price_build(build), character.remaining
    overspent = [over_budget(price.total, left)] if left is not None and price.total > left else []
    require_no(overspent + price.violations)
    return aspects, price.total


def _following_renames(aspect: Aspect, wanted: Sequence[Wanted]) -> Aspect:
    """Its `limited_by` still means the same Aspect after that one is renamed."""
    if aspect.limited_by is not None:
        for new, old in wanted:
            if old and old.name != new.name and name_key(old.name) == name_key(aspect.limited_by):
                return aspect.replace(limited_by=new.name)
    return aspect


def _on_sheet(aspect: Aspect, old: SheetAspect | None) -> SheetAspect:
    """Ranks lost stay lost when more are bought."""
    return SheetAspect(
        **dict(Aspect.part_of(aspect)),
        id=old.id if old else secrets.token_hex(6),
        current_rank=aspect.rank - (old.rank - old.current_rank if old else 0),
        activated=old is not None and old.activated and aspect.epic,
    )

"""A character as a few short lines of chat."""

from collections.abc import Iterator, Sequence

from rollwright.engine.edit_texts import value_text
from rollwright.engine.event_texts import remark
from rollwright.games.aspects.characters.prices import points
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.rules.guards import with_guard
from rollwright.games.aspects.rules.moves import Defence
from rollwright.games.aspects.rules.pricing import Aspect
from rollwright.games.aspects.rules.sheets import SheetAspect
from rollwright.text.words import Words, escape_for_chat


def card(words: Words, character: Character) -> str:
    aspects = (words.aside(ranked(each), _marks(words, each)) for each in character.aspects)
    name = escape_for_chat(character.name)
    weaknesses = words.series(map(escape_for_chat, character.harmed_only_by))
    lines = [
        words.about(title(words, character), words.series(aspects)),
        weaknesses and words.say("Harmed only by: {tags}", tags=weaknesses),
        "" if character.npc else _price(words, character),
        *terms_brought(words, character),
        "" if character.approved else words.say("It is a draft. A GM types: `.approve {name}`", name=name),
    ]
    return "\n".join(filter(None, lines))


def terms_brought(words: Words, character: Character) -> list[str]:
    """What a GM accepts with a draft from another table, besides its Aspects."""
    if character.approved or not character.imported:
        return []
    terms = {
        words.say("budget"): value_text(words, "budget", character.budget),
        words.say("access"): value_text(words, "access", character.access),
        words.say("template"): template_line(words, character.template),
        words.say("cancels with"): escape_for_chat(character.guard.cancel_with or ""),
    }
    return [words.about(what, value) for what, value in terms.items() if value]


def template_line(words: Words, template: Sequence[Aspect]) -> str:
    return words.series(
        words.aside(f"{escape_for_chat(each.name)} {each.rank}", [words.say("trump")] * each.trump)
        for each in template
    )


def title(words: Words, character: Character) -> str:
    return words.aside(words.name(character.name), [] if character.standing else [words.say("out")])


def ranks_line(words: Words, character: Character) -> str:
    return words.about(title(words, character), words.series(map(ranked, character.aspects)))


def ranked(aspect: SheetAspect) -> str:
    lost = f"{aspect.current_rank}/" if aspect.current_rank < aspect.rank else ""
    return f"{escape_for_chat(aspect.name)} {lost}{aspect.rank}"


def points_left(words: Words, character: Character) -> str:
    if character.remaining is None:
        return ""
    return words.say("{points} left", points=points(words, character.remaining))


def guard_line(words: Words, character: Character) -> str:
    """The guard as it was set, and the armour that the character would use now."""
    guard = character.guard
    worn = with_guard(Defence(character=character.id), character, guard).armor
    armor = guard.armor or (worn and character.aspect(worn.aspect, ()).name)
    aspect = escape_for_chat(guard.aspect) if guard.aspect else words.say("the highest Aspect")
    more = {words.say("armour"): armor, words.say("cancels with"): guard.cancel_with}
    return words.aside(
        words.say("{name} defends with: {aspect}", name=words.name(character.name), aspect=aspect),
        (words.about(what, escape_for_chat(name)) for what, name in more.items() if name),
    )


def _price(words: Words, character: Character) -> str:
    price = words.say("Price: {points}", points=points(words, character.spent))
    picked = character.template_name and words.about(
        words.say("template"), words.name(character.template_name)
    )
    return words.series([price, points_left(words, character), picked or ""])


def _marks(words: Words, aspect: SheetAspect) -> Iterator[str]:
    yield words.say("trump") if aspect.trump else ""
    yield words.say("armour") if aspect.armor else ""
    yield words.say("epic") if aspect.epic else ""
    yield words.say("activated") if aspect.activated else ""
    if aspect.limited_by:
        yield words.about(words.say("limited by"), escape_for_chat(aspect.limited_by))
    if aspect.grants:
        yield words.about(words.say("tags"), words.series(map(escape_for_chat, aspect.grants)))
    yield words.name(remark(aspect.description)) if aspect.description else ""

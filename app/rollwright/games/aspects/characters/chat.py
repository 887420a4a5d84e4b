"""`.asp set`, `show`, `del` and `weak`, and `.buy`: a character's sheet."""

import re
from collections.abc import Sequence
from typing import Any, cast

from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, new_name, not_understood, require_no_other_case
from rollwright.engine.chat.names import name_key
from rollwright.engine.chat.words import CLEAR
from rollwright.engine.commands import Command
from rollwright.engine.event_texts import SeenEvent
from rollwright.games.aspects.characters import api
from rollwright.games.aspects.characters.cards import card, points_left, ranked
from rollwright.games.aspects.characters.prices import points
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.characters.sheet_reading import MARKS, TypedAspect, read_aspects, read_sheet
from rollwright.games.aspects.chat_refusals import approved
from rollwright.games.aspects.conflicts.chat import telling_the_end
from rollwright.games.aspects.contests.move_reading import NONE
from rollwright.games.aspects.rules.pricing import Aspect
from rollwright.games.aspects.settings import AspectsSettings
from rollwright.games.aspects.typed_names import (
    aspect_names,
    matches,
    name_an_aspect,
    require_no_more,
    take,
    tidy,
)
from rollwright.messages import msg
from rollwright.notation.vocabulary import HAN
from rollwright.refusal import Error, Refusal
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, translatable

# Chinese has no spaces, and most of its words have two characters or more.
_BETWEEN_WORDS = re.compile(rf" |(?<=..)(?=[{HAN}])")


def tell_card(words: Words, event: SeenEvent[api.CharacterChange]) -> str:
    """Only those who see the character are told of this event, so it always has the character."""
    return card(words, event.data.character)


def write_sheet(chat: Chat, text: str) -> None:
    name, typed = chat.read(read_sheet, text)
    if name:
        chat.choose(name)
    if character := chat.character_if_any(Character):
        for each in typed:
            if not each.is_quoted:
                require_no_other_case(aspect_names(character.aspects), each.name)
            _require_clearly_new(character, each)
        character = _replace_aspects(chat, character, laid_over(character.aspects, typed))
    else:
        fields = chat.new_character()
        settings = AspectsSettings() if fields.get("npc") else chat.table.settings(AspectsSettings)
        command = api.create_character.with_fields(**fields, aspects=laid_over(settings.template, typed))
        character = chat.run(command, tell_card, has_extra_text=True).answer
        chat.made(character)
        if settings.templates and not character.approved:
            chat.say_about(character, chat.words.say("`.asp template` lists the templates to start from."))
    if name and name_key(name) != name_key(character.name):  # `.as` or `.npc` has named another
        require_no_more(f"{name}:")
    for each in typed:
        is_named_so = any(MARKS.get(word) == "armor" for word in each.name.split())
        if is_named_so and not each.fields and not any(one.armor for one in character.aspects):
            said = chat.words.say(
                "{name} is rolled like any Aspect. To make it armour, put `armour` after its rank.",
                name=chat.words.name(each.name),
            )
            chat.say_about(character, said)


def _require_clearly_new(character: Character, typed: TypedAspect) -> None:
    """Refuse a new name that contains a known one: `Running up 1` is more likely about Running."""
    known = {name_key(each.name): each.name for each in character.aspects}
    if typed.is_quoted or name_key(typed.name) in known:
        return
    _require_no_raise(typed)
    breaks = (each.start() for each in _BETWEEN_WORDS.finditer(typed.name))
    parts = (part for at in breaks for part in (typed.name[:at], typed.name[at:]))
    if within := next(filter(None, (known.get(name_key(part)) for part in parts)), None):
        detail = msg(
            "“{name}” has more words than “{known}”. If it is a new Aspect, put its name in quotes.",
            name=typed.name,
            known=within,
        )
        raise not_understood(detail)


def _require_no_raise(new: TypedAspect) -> None:
    if "+" in new.sign + new.name and not new.is_quoted:
        raise not_understood(
            msg("“{name}” is not on the sheet, so nothing can be added to it.", name=new.name)
        )


def laid_over(present: Sequence[Aspect], typed: Sequence[TypedAspect]) -> list[dict[str, Any]]:
    """The present Aspects with the typed ones applied. Only a whole name matches; any other is new."""
    aspects = [Aspect.part_of(each).model_dump() for each in present]
    for each in typed:
        old = next((one for one in aspects if name_key(one["name"]) == name_key(each.name)), None)
        fields = each.fields | {"rank": _rank(each, old["rank"] if old else 0)}
        if old:
            old |= fields
        else:
            _require_no_raise(each)
            aspects.append(fields | {"name": each.name})
    spellings = {name_key(each["name"]): each["name"] for each in aspects}
    for aspect in aspects:
        if limiter := aspect.get("limited_by"):
            aspect["limited_by"] = spellings.get(name_key(limiter), limiter)
    return aspects


def _rank(typed: TypedAspect, present: int) -> int:
    if typed.sign == "-" and typed.rank < present:  # any larger number can only be the new rank
        detail = msg("“{name}”: is the dash a minus? Type the new rank without it.", name=typed.name)
        raise not_understood(detail)
    return typed.rank + (present if typed.sign == "+" else 0)


def _replace_aspects(chat: Chat, character: Character, aspects: list[dict[str, Any]]) -> Character:
    command: Command[Any]
    if character.approved:
        command = api.revise_character.with_fields(character.id, aspects=aspects)
    else:
        command = api.update_character.with_fields(character.id, aspects=aspects)
    try:
        with telling_the_end(chat, character):
            chat.run(cast(Command[api.CharacterChange], command), tell_card, has_extra_text=True)
    except Refusal as refusal:
        if refusal.code is Error.forbidden and character.approved:
            refusal.message = msg(
                "“{name}” is approved, so it grows by `.buy`. A GM corrects it: `.as {name} .asp set …`",
                name=character.name,
            )
        raise
    return chat.table.get(Character, character.id)


def show_sheet(chat: Chat, text: str) -> None:
    if text:
        chosen, rest = take(chat, chat.visible(Character), tidy(text))
        require_no_more(rest)
    character = chat.table.get(Character, chosen.id) if text else chat.character(Character)
    chat.say_about(character, card(chat.words, character))


def delete_aspects(chat: Chat, text: str) -> None:
    character, text, gone = chat.character(Character), tidy(text), set[str]()
    while text or not gone:
        found, text = matches(aspect_names(character.aspects), text, longest=True)
        if not found:
            raise name_an_aspect(chat, character)
        if (name := chat.only(found, []).name) in gone:
            raise not_understood(msg("“{name}” is listed twice: list it once.", name=name))
        gone.add(name)
    kept = laid_over([each for each in character.aspects if each.name not in gone], [])
    if any(map(_replace_aspects(chat, character, kept).named, gone)):
        raise not_understood(msg("An Aspect of the table's template cannot be removed."))


def set_weaknesses(chat: Chat, text: str) -> None:
    if not text:
        raise not_understood(msg("List the tags that harm it, or type `none`."))
    is_cleared = Keywords({True: f"{NONE} {CLEAR}"}).get(text)
    tags = [] if is_cleared else [new_name(tag) for tag in re.split("[,;\n]", tidy(text)) if tag.strip()]
    command = api.update_character.with_fields(chat.character(Character).id, harmed_only_by=tags)
    chat.run(command, tell_card, has_extra_text=True)


@chat_command(
    "buy 购买 купить",
    help=translatable("Aspects: `.buy Running`: one more rank. `.buy Swimming 2`: an Aspect at this rank"),
    example=translatable(".buy Running"),
    mention_means="actor",
)
def buy(chat: Chat, text: str) -> None:
    character, text = approved(chat.character(Character)), tidy(text)
    names, changes = aspect_names(character.aspects), []
    found, rest = matches(names, text, longest=True)
    if not text or not (found or re.search("[0-9]", text)):
        raise not_understood(msg("Name an Aspect to raise by one, or any Aspect and its new rank."))
    for typed in read_aspects(text) if rest else [TypedAspect(text, 1, "+")]:
        found, rest = matches(names, typed.name, longest=True)
        is_new = rest or (typed.is_quoted and name_key(found[0].name) != name_key(typed.name))
        if is_new:
            _require_clearly_new(character, typed)
        old = None if is_new else character.aspect(chat.only(found, []).id, ())
        # With a rank, `Физика` may be a new Aspect as well as a case of `Физик`.
        if old and typed.sign != "+" and name_key(old.name) != name_key(typed.name):
            chat.require_whole_names()
            detail = msg("To raise “{known}”, type it so. Put a new Aspect's name in quotes.", known=old.name)
            raise not_understood(detail)
        rank = _rank(typed, old.rank if old else 0)
        changes.append(typed.fields | {"name": old.name if old else typed.name, "rank": rank})

    def tell(words: Words, event: SeenEvent[api.CharacterUpgraded]) -> str:
        after = event.data.character
        said = words.say(
            "{name} buys {aspects} for {points}",
            name=words.name(after.name),
            aspects=words.series(ranked(each) for each in after.aspects if each not in character.aspects),
            points=points(words, event.data.price),
        )
        return words.aside(said, [points_left(words, after)])

    chat.run(api.upgrade_character.with_fields(character.id, aspects=changes), tell, has_extra_text=True)
    if chat.table.get(Character, character.id).aspects == character.aspects:
        raise not_understood(msg("The sheet has this already: give the new rank, not the ranks to add."))

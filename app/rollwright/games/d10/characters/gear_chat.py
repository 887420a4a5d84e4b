"""`.ability`, `.weapon` and `.buff`: what a sheet lists, each typed as its line."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, new_name
from rollwright.engine.chat.words import DELETE, LIST, SHOW
from rollwright.engine.table import Named
from rollwright.games.d10.characters.api import update_d10_character
from rollwright.games.d10.characters.cards import as_shown, entry_lines, vitals_line
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.lines.reading import read_ability, read_effect, read_weapon
from rollwright.games.d10.lines.writing import line_of
from rollwright.games.d10.rules.sheets import D10Ability, D10Effect, D10Weapon
from rollwright.games.d10.rules.vocabularies import AILMENTS
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.matching import match_key
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable

Item = TypeVar("Item", D10Ability, D10Weapon, D10Effect)

_WORDS = Keywords({"del": DELETE, "list": f"{LIST} {SHOW}"})
_LONGEST_ABILITY = 2000
# Changing what an ability does must not lose what was paid for it, or its long text.
_KEPT_UNLESS_GIVEN = ("description", "price", "source")


@dataclass(frozen=True, slots=True)
class _Gear(Generic[Item]):
    """A list of named things on the sheet. Setting one takes the place of any of its name."""

    field: str
    read: Callable[[str, Iterable[str]], Item]

    def run(self, chat: Chat, text: str) -> None:
        character, words = chat.character(StoredCharacter), chat.words
        items: list[Item] = getattr(character.sheet, self.field)
        who = words.name(character.name)
        known = names.Names(
            each._replace(public_name=as_shown(words, item).name)
            for each, item in zip(named(character, self.field), items, strict=True)
        )
        word, rest = _WORDS.at_start(text)
        if word == "del":
            gone = {int(each.id) for each in chat.find_several(known, rest)}
            listed = words.series(words.name(as_shown(words, items[at]).name) for at in sorted(gone))
            said = words.say("{name} no longer has {item}", name=who, item=listed)
            self._save(chat, character, [each for at, each in enumerate(items) if at not in gone], said)
        elif not rest:
            listed = entry_lines(words, self.field, items, most=len(items))
            chat.say_about(
                character, words.series([who, listed]) if listed else words.about(who, words.say("none"))
            )
        elif word == "list" or names.whole_matches(known, text):  # a name alone must not erase what it has
            shown = line_of(words, as_shown(words, items[int(chat.find(known, rest).id)]))
            chat.say_about(character, words.about(who, shown))
        else:
            items, new = _with(items, self._read(text, character))
            line = line_of(words, new, with_description=False)
            self._save(chat, character, items, words.say("{name} now has {item}", name=who, item=line))

    def _read(self, text: str, character: StoredCharacter) -> Item:
        new = self.read(text, character.sheet.meters)
        if not names.is_quoted(names.first_name(text)[0]):
            new_name(new.name)
        if (
            isinstance(new, D10Ability)
            and new == D10Ability(name=new.name)
            and not text.endswith((":", "："))
        ):
            detail = msg(
                "The sheet has no ability of this name. To add one that is only a name, end it with a colon."
            )
            raise Refusal(Error.not_found, detail)
        if isinstance(new, D10Effect) and new == D10Effect(name=new.name) and AILMENTS.find(new.name):
            raise Refusal(
                Error.bad_command,
                msg("For a condition or a state, use `.cond`."),
                example=msg(".cond paralysis 3"),
            )
        return new

    def _save(self, chat: Chat, character: StoredCharacter, items: list[Item], said: str) -> None:
        edit = update_d10_character.with_fields(character.id, sheet={self.field: items})
        if not chat.run(edit, lambda *_: said, has_extra_text=True).data:
            chat.say_about(character, chat.words.say("Nothing changes."))
        after = vitals_line(chat.words, chat.table.get(StoredCharacter, character.id))
        if after != vitals_line(chat.words, character):
            chat.say_about(character, after)


def _with(items: list[Any], new: Any) -> tuple[list[Any], Any]:
    key = match_key(new.name)
    old = next((each for each in items if match_key(each.name) == key), None)
    if old is None:
        return [*items, new], new
    if isinstance(new, D10Ability):
        new = new.replace(
            **{field: getattr(new, field) or getattr(old, field) for field in _KEPT_UNLESS_GIVEN}
        )
    return [new if each is old else each for each in items if each is old or match_key(each.name) != key], new


def named(character: StoredCharacter, field: str) -> list[Named]:
    """Its abilities, its weapons or its effects, each with its index for an id."""
    return [
        Named(field, str(index), each.name, visibility=character.visibility)
        for index, each in enumerate(getattr(character.sheet, field))
    ]


@chat_command(
    "ability 能力 способность",
    help=translatable(
        "`.ability Tough feat 4: Fortitude+level, Health+2`: add an ability, or change the one of that name\n"
        "`.ability Fireball spell C: Willpower 1, Intelligence+Occult+4, area Reflex, fire L, "
        "burning margin/2`\n"
        "`.ability Blessing: cost Willpower 1, effect (Strength+2, 3 rounds)`\n"
        "`.ability`, `.ability Tough`: list them, or show one\n`.ability del Tough`\n"
        "`.help lines` has all that a line may say"
    ),
    example=translatable(".ability Tough feat 4: Fortitude+level, Health+2"),
    longest=_LONGEST_ABILITY,
    lists_names=True,
    mention_means="actor",
)
def _ability(chat: Chat, text: str) -> None:
    _Gear("abilities", read_ability).run(chat, text)


@chat_command(
    "weapon 武器 оружие",
    help=translatable(
        "`.weapon Pistol gun 3 piercing1`: a name, a kind and its damage\n"
        "Kinds: brawl, melee, thrown, heavy, bow, gun, cannon, spell\n"
        "`.weapon Whip melee 1B speed2 a9 touch (whips)`: wounds, speed, again, touch, specialty\n"
        "`.weapon`: list them\n`.weapon del Pistol`"
    ),
    example=translatable(".weapon Pistol gun 3 piercing1"),
    mention_means="actor",
)
def _weapon(chat: Chat, text: str) -> None:
    _Gear("weapons", read_weapon).run(chat, text)


@chat_command(
    "buff 效果 эффект",
    help=translatable(
        "`.buff Blessing str+2 3 rounds`: an effect. With no rounds, it stays until it is removed\n"
        "`.buff`: list them\n`.buff del Blessing`"
    ),
    example=translatable(".buff Blessing str+2 3 rounds"),
    mention_means="actor",
)
def _buff(chat: Chat, text: str) -> None:
    _Gear("effects", read_effect).run(chat, text)

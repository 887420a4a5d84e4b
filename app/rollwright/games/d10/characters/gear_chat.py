"""`.weapon` and `.buff`: the weapons and effects on a sheet."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, new_name, not_understood, unread
from rollwright.engine.chat.words import DELETE, LIST, SHOW
from rollwright.engine.table import Named
from rollwright.games.d10.characters.api import update_d10_character
from rollwright.games.d10.characters.cards import effect_text, titled_list, vitals_line, weapon_text
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.health.chat import WOUND_WORDS
from rollwright.games.d10.rules.sheets import D10Effect, D10Sheet, D10Weapon
from rollwright.games.d10.rules.traits import SAVES
from rollwright.games.d10.typed_text import COMMA, NUMBER, SIGNED, TypedText, put_once
from rollwright.messages import msg
from rollwright.notation.folding import fold
from rollwright.text.matching import match_key
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, translatable
from rollwright.validation import validated

Item = TypeVar("Item", D10Weapon, D10Effect)

_WORDS = Keywords({"del": DELETE, "list": f"{LIST} {SHOW}"})
_KINDS = Keywords(
    {
        "brawl": "brawl 肉搏 драка",
        "melee": "melee weaponry 白刃 白刃武器 近战 холодное",
        "thrown": "thrown 投掷 轻投掷 轻投掷武器 метательное",
        "heavy_thrown": "heavy heavy_thrown 重投掷 重投掷武器 тяжёлое",
        "bow": "bow 弓 弓箭 лук",
        "gun": "gun firearms 枪 枪械 огнестрельное огнестрел",
        "cannon": "cannon 炮 砲 火炮 火砲 орудие",
        "spell": "spell 法术 заклинание",
    }
)
_RATINGS = Keywords(
    {
        "piercing": "piercing pierce ap 破甲 бронебойность",
        "high_speed": "speed high_speed 高速 скорость",
        "strength": "strength str 力量 сила",
        "bonus_successes": "bonus 附加 附加成功 бонус",
        "touch": "touch 接触 接触攻击 касание",
    }
)
_AGAIN = re.compile(rf"(?:[aа]|加骰) ?({NUMBER.pattern})|([0-9]{{1,2}})(?:加骰|-again)(?! ?[0-9])")
_ROUNDS = Keywords({True: "r round rounds turn turns 回合 轮 раунд раунда раундов р"})


@dataclass(frozen=True, slots=True)
class _Gear(Generic[Item]):
    """A list of named things on the sheet. Setting one takes the place of any of its name."""

    field: str
    read: Callable[[str, TypedText, D10Sheet], Item]
    text: Callable[[Words, Item], str]

    def run(self, chat: Chat, text: str) -> None:
        character, words = chat.character(StoredCharacter), chat.words
        items: list[Item] = getattr(character.sheet, self.field)
        word, rest = _WORDS.at_start(text)
        who = words.name(character.name)
        if word != "del" and not rest:
            listed = [self.text(words, each) for each in items] or [words.say("none")]
            chat.say_about(character, words.series([who, titled_list(words, self.field, listed)]))
            return
        if word == "del":
            gone = items[int(chat.find(named(character, self.field), rest).id)]
            items = [each for each in items if each is not gone]
            said = words.say("{name} no longer has {item}", name=who, item=words.name(gone.name))
        else:
            name, rest = names.first_name(text)
            if not rest and (known := names.whole_matches(named(character, self.field), name)):
                chat.say_about(character, words.about(who, self.text(words, items[int(known[0].id)])))
                return  # its name alone is a question, and must not erase what it has
            new = self.read(name := new_name(name), TypedText(rest), character.sheet)
            items = [each for each in items if match_key(each.name) != match_key(name)] + [new]
            said = words.say("{name} now has {item}", name=who, item=self.text(words, new))
        edit = update_d10_character.with_fields(character.id, sheet={self.field: items})
        chat.run(edit, lambda *_: said, has_extra_text=True)
        after = vitals_line(words, chat.table.get(StoredCharacter, character.id))
        if after != vitals_line(words, character):
            chat.say_about(character, after)


def named(character: StoredCharacter, field: str) -> list[Named]:
    """Its weapons or its effects, each with its index for an id."""
    return [
        Named(field, str(index), each.name, visibility=character.visibility)
        for index, each in enumerate(getattr(character.sheet, field))
    ]


def _read_weapon(name: str, typed: TypedText, _: D10Sheet) -> D10Weapon:
    if (kind := typed.word(_KINDS)) is None:
        raise not_understood(
            msg("After its name, give its kind: brawl, melee, thrown, heavy, bow, gun, cannon or spell.")
        )
    fields: dict[str, Any] = {"name": name, "kind": kind}
    while typed.rest:
        if again := typed.take(_AGAIN):
            put_once(fields, "again", int(again[1] or again[2]))
        elif (damage := typed.number()) is not None:
            put_once(fields, "damage", damage)
        elif rating := typed.word(_RATINGS):
            if (value := rating == "touch" or typed.number()) is None:
                raise unread(typed.rest)
            put_once(fields, rating, value)
        elif wound := typed.word(WOUND_WORDS):
            put_once(fields, "wound", wound)
        elif specialty := typed.in_brackets():
            put_once(fields, "specialty", specialty)
        elif not typed.take(COMMA):
            raise unread(typed.rest)
    return validated(D10Weapon, fields)


def _read_effect(name: str, typed: TypedText, sheet: D10Sheet) -> D10Effect:
    if SIGNED.search(fold(name)):  # as a name, `str+2` would add nothing
        raise not_understood(msg("Name the effect first, and then after a space what it adds."))
    fields: dict[str, Any] = {"name": name, "bonuses": []}
    while typed.rest:
        if (rounds := typed.number()) is not None:
            if not typed.word(_ROUNDS):
                raise unread(typed.rest)
            put_once(fields, "rounds", rounds)
        elif not typed.take(COMMA):
            trait, amount = typed.require_trait(sheet), typed.number(SIGNED)
            if amount is None or trait.field or trait.key in (*SAVES, "size"):
                raise not_understood(
                    msg("An effect adds to an attribute, a skill or a derived value, with + or -.")
                )
            fields["bonuses"].append({"to": trait.key, "amount": amount})
    return validated(D10Effect, fields)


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
    _Gear("weapons", _read_weapon, weapon_text).run(chat, text)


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
    _Gear("effects", _read_effect, effect_text).run(chat, text)

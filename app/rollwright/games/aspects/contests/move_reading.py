"""Reading a move: `Telekinesis^1 & Boris armour Cloak vs 5 # over the wall`."""

import re
from typing import Any

from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.names import Names, name_key
from rollwright.engine.table import Named
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.characters.sheet_reading import ARMOR, EPIC, TRUMP
from rollwright.games.aspects.offers.api import list_offers
from rollwright.games.aspects.rules.contests import MAX_HELPERS
from rollwright.games.aspects.rules.guards import with_guard
from rollwright.games.aspects.rules.moves import Defence
from rollwright.games.aspects.typed_names import (
    aspect_names,
    matches,
    name_an_aspect,
    require_no_more,
    take,
    take_aspect,
)
from rollwright.messages import msg
from rollwright.text.typed_words import Keywords

VERSUS = "vs vs. versus against 对抗 对战 против"
NONE = "none 无 нет"
OPPONENTS = {
    "vs": VERSUS,
    "obstacle": "@ obstacle 障碍 препятствие препятствия",
    "target": ">= dc difficulty 难度 сл сложность сложности сложностью",
}
_OVERLOAD = "^ overload 过载 перегрузка перегрузкой перегруз"
_HELP = "& help 协助 помощь помощью помогает"
_CANCEL = "cancel 抵消 отмена отменой"
CLAUSES = Keywords(
    {
        "overload": _OVERLOAD,
        "helpers": _HELP,
        "armor": ARMOR,
        "cancel_with": _CANCEL,
        "damage": "damage dmg 伤害 урон уроном",
        "+": "+",
        "-": "-",
        "label": "#",
        **OPPONENTS,
    }
)
_WITH = re.compile(r"(?:with|со?) ", re.IGNORECASE)
_BEFORE_A_NUMBER = re.compile(r"(?:by|rank|на|ранга?|аспекта|等[级級]) ?(?=[0-9])", re.IGNORECASE)
_NUMBER = re.compile(r"([0-9]{1,9})(?![0-9])[ ,]*")
_WORD_START = re.compile(r"(?<![a-zа-яё])\S|[^a-zа-яё\s]", re.IGNORECASE)
_CHANGES_THE_ROLL = Keywords({True: f"{TRUMP} {EPIC} {ARMOR} {VERSUS} {_OVERLOAD} {_HELP} {_CANCEL} +"})
_OF_THE_ROLL = ("damage", "label", *OPPONENTS)

Fields = dict[str, Any]


def read_move(chat: Chat, character: Character, text: str, *allowed: str) -> tuple[Fields, Fields]:
    """The fields of the character's move, and those of the whole roll that are `allowed`.

    Of a `defender` it gives the text, which is all that follows `vs`.
    """
    text = text.replace("\n", " ")
    found, text = matches(aspect_names(character.aspects), text, longest=True)
    move: Fields = {"character": character.id, "aspect": chat.only(found, []).id if found else None}
    roll: Fields = {}
    if text and not found and not _clause(text)[0]:
        raise name_an_aspect(chat, character)
    while text:
        clause, rest = _clause(text)
        number = _NUMBER.match(rest)
        has_opponent = not roll.keys().isdisjoint(OPPONENTS)
        if has_opponent and not clause and not re.search("[0-9]", text):
            _require_only_a_label(text)
            clause, rest = "label", text
        # After the opponent, a part could be meant for either side.
        is_in_place = clause in allowed if clause in _OF_THE_ROLL else not has_opponent
        if not clause or not is_in_place or clause in roll or (clause in move and clause != "helpers"):
            break
        if clause == "label":
            roll["label"], rest = rest, ""
        elif clause == "vs" and "defender" in allowed and rest and not (number or has_opponent):
            roll["defender"], rest = rest, ""
        elif clause == "helpers" or (clause == "+" and not number):
            helper, rest = _support(chat, character, rest, "help")
            move.setdefault("helpers", []).append(helper)
            if len(move["helpers"]) > MAX_HELPERS:
                raise not_understood(msg("A side has at most {most} helpers", most=MAX_HELPERS))
        elif clause in ("armor", "cancel_with"):
            none, after = Keywords({True: NONE}).at_start(rest)
            move[clause], rest = (None, after) if none else _support(chat, character, rest, clause)
        elif not number or (has_opponent and clause in OPPONENTS):
            break
        elif clause in ("+", "-"):
            move["modifier"], rest = move.get("modifier", 0) + int(clause + number[1]), rest[number.end() :]
        else:
            (move if clause == "overload" else roll)[clause], rest = int(number[1]), rest[number.end() :]
        text = rest
    require_no_more(text)
    return move, roll


def _require_only_a_label(text: str) -> None:
    if any(_CHANGES_THE_ROLL.at_start(text[each.start() :])[0] for each in _WORD_START.finditer(text)):
        detail = msg(
            "“{part}” looks like part of the roll: put it before the opponent. "
            "If it is a label, put # before it.",
            part=text[:40],
        )
        raise not_understood(detail)


def require_aspect(chat: Chat, character: Character, move: Fields) -> None:
    move["aspect"] = move["aspect"] or take_aspect(chat, character, "")[0].id


def wear_armor(character: Character, move: Fields) -> None:
    """A typed move keeps the guard's armour, because nobody expects to lose it by naming an Aspect."""
    if "armor" not in move:
        worn = with_guard(Defence(character=character.id), character, character.guard).armor
        if worn and character.aspect(worn.aspect, ()).armor:
            move["armor"] = worn.model_dump()


def is_all_public(chat: Chat, *moves: Fields) -> bool:
    refs = [ref for move in moves for ref in (move, move.get("armor"), move.get("cancel_with")) if ref]
    refs += [ref for move in moves for ref in move.get("helpers", ())]
    sheets = (chat.table.load(Character, ref["character"]) for ref in refs)
    return all(sheet and sheet.visibility == "public" for sheet in sheets)


def _clause(text: str) -> tuple[str | None, str]:
    filler = _WITH.match(text)
    clause, rest = CLAUSES.at_start(text[filler.end() :] if filler else text)
    if clause == "vs":  # as in `vs obstacle 3`, unless that is a character's name
        kind, after = CLAUSES.at_start(rest)
        if kind in OPPONENTS and _NUMBER.match(_BEFORE_A_NUMBER.sub("", after, 1)):
            clause, rest = kind, after
    filler = _BEFORE_A_NUMBER.match(rest) if clause != "label" else None
    return clause, rest[filler.end() :] if filler else rest


def _support(chat: Chat, character: Character, text: str, use: str) -> tuple[Fields, str]:
    """One of the character's own Aspects, or an ally's: by its name, the ally's name, or both."""
    offers = [each for each in list_offers(chat.table, character.id).received if each.use == use]
    # These are marked private, so that no list in the channel has an Aspect of a private sheet.
    offered = [Named("offer", each.character, each.aspect, visibility="private") for each in offers]
    own = {name_key(each.name) for each in character.aspects}
    others = [each for each in chat.targets(Character) if each.id != character.id]
    not_own = (each for each in offered if name_key(each.name) not in own)
    candidates = Names([*aspect_names(character.aspects), *not_own, *others])
    found, rest = matches(candidates, text, longest=True)
    if found and found[0].kind != Character.kind:  # `Щит Бориса` names the giver last
        givers, after = matches(others, rest)
        given = [
            each for each in matches(offered, text, longest=True)[0] if givers and each.id == givers[0].id
        ]
        if given:
            found, rest = given, after
            chat.only(givers, others)
    chosen = chat.only(found, candidates)
    if chosen.kind == "aspect":
        return {"character": character.id, "aspect": chosen.id}, rest
    if chosen.kind == "offer":
        return {"character": chosen.id, "aspect": chosen.name}, rest
    its_offers = [each for each in offered if each.id == chosen.id]
    if matches(its_offers, rest)[0]:
        offer, rest = take(chat, its_offers, rest)
        return {"character": chosen.id, "aspect": offer.name}, rest
    if len(its_offers) == 1 and (not rest or _clause(rest)[0]):
        return {"character": chosen.id, "aspect": its_offers[0].name}, rest
    if not any(each.id == chosen.id for each in chat.visible(Character)):
        raise not_understood(msg("Name an Aspect that is offered to you: `.offer` lists them."))
    aspect, rest = take_aspect(chat, chat.table.get(Character, chosen.id), rest)
    return {"character": chosen.id, "aspect": aspect.id}, rest

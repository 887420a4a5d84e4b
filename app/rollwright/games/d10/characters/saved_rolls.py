"""Rolls with a sheet's names in them: `.st &damage=1d6+str` saves one, and `.r damage+2` rolls it."""

import re
from contextlib import suppress

from rollwright.engine.chat.commands import FilledIn
from rollwright.engine.chat.conversation import Chat
from rollwright.games.d10.characters.api import update_d10_character
from rollwright.games.d10.characters.shapes import SAVED_ROLLS, StoredCharacter, saved_rolls
from rollwright.games.d10.checks.sum_reading import names_a_trait, read_sum
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.traits import SAVES
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.typed_text import LETTER, TypedText, put_once
from rollwright.messages import Message, msg
from rollwright.notation.errors import CommandError
from rollwright.notation.games import grammar
from rollwright.notation.parser import CommandParser
from rollwright.notation.vocabulary import HAN
from rollwright.refusal import Error, Refusal
from rollwright.text.matching import same_name_in
from rollwright.text.words import escape_for_chat

MARK = re.compile(r"(?:^|[\s,;，；]+)[&＆]\s*")

_MOST_SAVED = 20
_DEFINITION = re.compile(rf"(?P<name>(?:{LETTER}{{2}}|[{HAN}])\w{{0,28}}) ?[=＝:：] ?(?P<roll>\S.{{0,99}})")
_NAME = re.compile(r"\w+")
_BEFORE_A_TERM = re.compile(r"[-+( ]*")
_DICE_OR_NUMBER = re.compile(r"[0-9dкд][0-9a-zкд%]*")
_AFTER_A_TERM = re.compile(r"[) ]*")
_OPERATOR = re.compile(r"(?!(?<= )- \D)[-+*/]")  # in `2d6 - stealth` the dash starts a label
_JOINED = re.compile(r"(?<! )\w")
_HAS_DICE = re.compile(r"(?<![a-zа-я])[dкд][0-9%]", re.IGNORECASE)
_ONLY_NUMBERS = re.compile(r"[-+*/() 0-9]+")


def as_typed(rolls: dict[str, str]) -> str:
    return escape_for_chat(" ".join(f"&{name}={roll}" for name, roll in rolls.items()))


def save_rolls(chat: Chat, character_id: str, text: str) -> None:
    character, rolls = chat.table.get(StoredCharacter, character_id), dict[str, str]()
    had = saved_rolls(character)
    for each in MARK.split(" ".join(text.split()))[bool(MARK.match(text)) :][: _MOST_SAVED + 1]:
        if not (typed := _DEFINITION.fullmatch(each)):
            raise _refusal(msg("Give a name of one word, `=`, and a roll of up to 100 characters."))
        _require_free(character.sheet, typed["name"])
        _require_a_roll(character.sheet, typed["roll"])
        put_once(rolls, same_name_in([*had, *rolls], typed["name"]) or typed["name"], typed["roll"])
    if len(had | rolls) > _MOST_SAVED:
        raise _refusal(
            msg("A character has at most {most} saved rolls: `.st del` removes one.", most=_MOST_SAVED)
        )
    said = chat.words.say(
        "{name} has saved {rolls}", name=chat.words.name(character.name), rolls=as_typed(rolls)
    )
    chat.run(update_d10_character.with_fields(character.id, metadata={SAVED_ROLLS: rolls}), lambda *_: said)


def forget_rolls(chat: Chat, text: str) -> bool:
    """False unless the text has nothing but the names of saved rolls."""
    character = chat.character(StoredCharacter)
    found = [same_name_in(saved_rolls(character), each) for each in _NAME.findall(text)]
    if not (found and all(found)):
        return False
    listed = chat.words.series(chat.words.name(str(each)) for each in found)
    said = chat.words.say("{name} no longer has {rolls}.", name=chat.words.name(character.name), rolls=listed)
    command = update_d10_character.with_fields(character.id, metadata={SAVED_ROLLS: dict.fromkeys(found)})
    chat.run(command, lambda *_: said)
    return True


def _refusal(detail: Message) -> Refusal:
    return Refusal(Error.bad_command, detail, example=msg(".st &damage=1d6+str"))


def _read(roll: str) -> CommandParser:
    (parser := CommandParser(f".r {roll}", grammar())).request()
    return parser


def _require_free(sheet: D10Sheet, name: str) -> None:
    typed = TypedText(name)
    is_taken = typed.trait(sheet) is not None and not typed.rest
    for roll in (name, f"{name} d6", f"d6 {name}"):
        with suppress(CommandError):
            is_taken |= _read(roll).label is None
    if is_taken:
        raise _refusal(msg("“{name}” means something in a roll already: choose another name.", name=name))


def _require_a_roll(sheet: D10Sheet, roll: str) -> None:
    if _is_a_check(roll):
        is_clean = not read_sum(roll, sheet).terms.label
    else:
        try:
            read = _read(_with_values(sheet, roll))
        except CommandError as error:
            raise _refusal(msg("{subject}: {statement}", subject=roll, statement=error.cause)) from None
        is_clean = not (read.label or read.doubts or "odds" in read.head)
    if not is_clean:
        raise _refusal(msg("Save only the roll itself, with no label and no other entry."))


def _is_a_check(roll: str) -> bool:
    return (
        not _HAS_DICE.search(roll)
        and TypedText(roll.lstrip("(（")).trait(D10Sheet()) is not None
        and names_a_trait(roll)
    )


def with_saved_check(character: StoredCharacter, text: str) -> str:
    """For `.ww`, where a saved check may be the first word."""
    typed = TypedText(text)
    if (roll := _take_saved(typed, saved_rolls(character))) is None:
        return text
    if not _is_a_check(roll):
        raise Refusal(
            Error.bad_command, msg("This saved roll has its own dice: `.r` rolls it."), example=None
        )
    return f"{roll} {typed.rest}"


def fill_in(_: Chat, character: StoredCharacter, text: str) -> FilledIn | None:
    saved, typed = saved_rolls(character), TypedText(text)
    whole = typed.rest
    if (alone := _take_saved(typed, saved)) is not None and not typed.peek(_OPERATOR):
        if _is_a_check(alone):
            raise _needs_dice()
        filled = _with_values(character.sheet, alone)
        shows_values = filled != alone
    else:
        filled, shows_values, count = _sum(character.sheet, saved, typed := TypedText(text))
        if not count:
            return None
    if _ONLY_NUMBERS.fullmatch(filled) and not typed.peek(_JOINED):
        raise _needs_dice()
    gap = "" if typed.peek(_JOINED) else " "
    return FilledIn(f"{filled}{gap}{typed.rest}", whole.removesuffix(typed.rest).strip(), shows_values)


def _needs_dice() -> Refusal:
    detail = msg("This has no dice to add up. `.ww` rolls traits as a pool, and `.st show` reads them.")
    return Refusal(Error.bad_command, detail, example=msg(".r d10+str"))


def _with_values(sheet: D10Sheet, roll: str) -> str:
    filled, has_values, _ = _sum(sheet, {}, typed := TypedText(roll))
    return f"{filled}{'' if typed.peek(_JOINED) else ' '}{typed.rest}".strip() if has_values else roll


def _sum(sheet: D10Sheet, saved: dict[str, str], typed: TypedText) -> tuple[str, bool, int]:
    """Take a sum. Gives it with no names, whether it has a value of the sheet, and how many names it had."""
    filled, has_values, count = "", False, 0

    def take(pattern: re.Pattern[str]) -> str:
        return found[0] if (found := typed.take(pattern)) else ""

    while True:
        filled += take(_BEFORE_A_TERM)
        if (roll := _take_saved(typed, saved)) is not None:
            inner = _with_values(sheet, roll)
            filled, has_values, count = f"{filled}({inner})", has_values or inner != roll, count + 1
        elif trait := typed.trait(sheet):
            is_a_label = typed.peek(_JOINED) or not (filled or typed.peek(_OPERATOR))  # as in `.r 侦查`
            if is_a_label or (not trait.field and trait.key in SAVES):
                return "", False, 0
            filled, has_values, count = f"{filled}({trait.value(Stats(sheet))})", True, count + 1
        elif term := take(_DICE_OR_NUMBER):
            filled += term
        else:
            return "", False, 0
        filled += take(_AFTER_A_TERM)
        if not (operator := take(_OPERATOR)):
            return filled, has_values, count
        filled += operator


def _take_saved(typed: TypedText, saved: dict[str, str]) -> str | None:
    if not ((word := typed.peek(_NAME)) and (name := same_name_in(saved, word[0]))):
        return None
    typed.take(_NAME)
    return saved[name]

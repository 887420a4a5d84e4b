"""Reading a check such as `dex+athletics(climb)+2 dc3 wp`. What follows the sum is read as after `.ww 7`."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any

from rollwright.engine.chat.conversation import not_understood
from rollwright.engine.chat.names import is_quoted
from rollwright.games.d10.lines import clauses
from rollwright.games.d10.lines.scanning import Scanner
from rollwright.games.d10.notation.reading import NOTATION
from rollwright.games.d10.notation.vocabulary import SPENDS_WILLPOWER
from rollwright.games.d10.rules.checks import Check
from rollwright.games.d10.rules.sheets import D10Sheet
from rollwright.games.d10.rules.traits import ATTRIBUTES, SAVES, SKILLS
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.sheets.trait_names import misspelt_trait
from rollwright.games.d10.typed_text import LETTER, WORD, Trait, TypedText, given_twice
from rollwright.messages import Message, msg
from rollwright.notation.errors import MAX_COMMAND_LENGTH, CommandError, Reason
from rollwright.notation.folding import fold
from rollwright.notation.games import grammar
from rollwright.notation.parser import CommandParser
from rollwright.notation.vocabulary import DC, VERSUS
from rollwright.text.matching import same_name_in
from rollwright.text.rolls import signed
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words

SPEND_WILLPOWER = re.compile(
    rf"(?:\+ ?)?(?:wp(?![a-z0-9])|{SPENDS_WILLPOWER})|(?:willpower|св|воля|сила воли|意志力?)(?= |$|[-+,])"
)
_LIKE_A_ROLL = msg("The last words look like part of the roll: move them, or put the whole label in quotes.")
_NO_OTHER_SIDE = msg(
    "After `vs`, name a character that is here, and then its traits. If this is a label, put it in quotes."
)
_NO_SHEET = D10Sheet()
_NO_TERMS = Check(pool=1, open=True)
_NOT_IN_QUOTES = '(?![^"“«「『]*["”»」』]$)'
_WILLPOWER_LATER = re.compile(
    rf"(?:(?<![a-z])wp(?![a-z0-9])|(?<=[0-9] )(?:{SPEND_WILLPOWER.pattern})){_NOT_IN_QUOTES}"
)
_OPEN, _CLOSE = re.compile(r"\("), re.compile(r"\)")
_A_DC = re.compile(rf"(?:{DC}) ?[0-9]")
_SIGN = re.compile(r"[+-]")
# In `.ww 7 - stealth` the dash starts a label.
_BEFORE_A_NAME = re.compile(rf"[( ]*(?:[+-]? ?[0-9]+(?: ?[+-] ?[0-9]+)*(?: ?\+|-) ?)?(?={LETTER})")
_NO_DICE = re.compile(
    r"success|bonus|auto|again|[个個]?(?:成功|附加|自[动動]|[额額]外)|успех|бонус|авто|доброс"
)
VERSUS_WORD = re.compile(rf"(?<![a-zа-я]){VERSUS}(?![a-zа-я])")
_WILLPOWER_IN_A_LABEL = re.compile(rf"(?<=[ ,])(?:{SPEND_WILLPOWER.pattern})")
_ANOTHER_TERM = re.compile(r"\+| -.*[0-9]|@[0-9]")  # the last may be a mention
_TAGS = re.compile(rf"(?:(?<![a-zа-я])(?:tags|теги) |[标標][签籤]):?{_NOT_IN_QUOTES}")
_MINUS = re.compile(r" - ?")
_SAVE = Keywords({True: "save 豁免 спасбросок"})


@dataclass(slots=True)
class Sum:
    """Every term of it is dice."""

    traits: list[tuple[int, Trait]] = field(default_factory=list)
    """Each with its sign."""
    modifier: int = 0
    specialty: str | None = None
    willpower: bool = False
    tags: list[str] = field(default_factory=list)
    terms: Check = field(default_factory=lambda: _NO_TERMS)
    """What follows the sum: all but its `pool` counts."""

    @property
    def is_a_save(self) -> bool:
        return any(trait.key in SAVES and not trait.field for _, trait in self.traits)

    def as_sheet_roll(self) -> dict[str, Any] | None:
        """Its `traits` or `save`, `specialty` and `modifier`; None if the rules have no such check."""
        ids = [trait.key for sign, trait in self.traits if sign > 0 and not trait.field]
        shared = {"specialty": self.specialty, "modifier": self.modifier} | (
            {"tags": self.tags} if self.tags else {}
        )
        if self.is_a_save:
            if len(self.traits) > 1 or not ids:
                raise not_understood(msg("A save takes no other trait: add only numbers to it."))
            return {"save": ids[0], **shared}
        is_rolled = all(each in ATTRIBUTES or each.partition(":")[0] in SKILLS for each in ids)
        if is_rolled and len(set(ids)) == len(self.traits) <= 2 and not ATTRIBUTES.keys().isdisjoint(ids):
            return {"traits": ids, **shared}
        if self.specialty or self.willpower or self.tags:
            raise not_understood(only_in_a_check())
        return None

    def pool(self, stats: Stats) -> int:
        return sum(sign * trait.value(stats) for sign, trait in self.traits) + self.modifier

    def working(self, words: Words, stats: Stats) -> str:
        """For a sum that is no check of the rules."""
        terms = (f"{'−' * (sign < 0)}{trait.name(words)} {trait.value(stats)}" for sign, trait in self.traits)
        listed = words.series([*terms, signed(self.modifier)])
        return words.say("A plain pool, as the rules have no such check: {terms}", terms=listed)


def only_in_a_check() -> Message:
    return msg("A specialty, willpower and help need a check of the rules, such as an attribute and a skill.")


def names_a_trait(text: str) -> bool:
    """Whether a sheet is needed. The user's own numbers are not known yet, so any name may be one."""
    typed = TypedText(text)
    if not typed.take(_BEFORE_A_NAME):
        return False
    if typed.trait(_NO_SHEET):
        return True
    try:
        NOTATION.read(CommandParser(f".ww {text}", grammar()))
    except CommandError:
        return not re.match(r"[adxадкх](?![a-zа-я])", fold(typed.rest))  # dice, which its refusal explains
    return False


def read_sum(text: str, sheet: D10Sheet) -> Sum:
    typed, read = TypedText(text), Sum()
    is_bracketed = typed.take(_OPEN)
    sign = typed.take(_SIGN)
    while True:
        _add_term(read, typed, -1 if sign and sign[0] == "-" else 1, sheet)
        if typed.take(SPEND_WILLPOWER):
            _spend_willpower(read)
        if not (sign := typed.take(_SIGN)):
            break
    if not read.traits or (is_bracketed and not typed.take(_CLOSE)):
        raise not_understood()
    if typed.take(SPEND_WILLPOWER):
        _spend_willpower(read)
    if (after := typed.cut(_WILLPOWER_LATER)) is not None:
        _spend_willpower(read)
    if rest := _without_tags(f"{typed.rest} {after or ''}".strip(), read):
        if VERSUS_WORD.match(fold(rest)) and not read.is_a_save:
            raise not_understood(_NO_OTHER_SIDE)
        read.terms = read_pool(f"1 {rest}")
        if read.terms.pool != 1:  # as after `*2`
            raise not_understood(msg("Traits and numbers are only added or taken away here."))
        if read.modifier and _NO_DICE.match(fold(read.terms.label or "")):
            raise not_understood(
                msg("A number in the sum is dice. Bonus successes follow a bracket: `(dex+athletics)+1`.")
            )
        if read.terms.label and not is_quoted(read.terms.label):
            _require_only_a_label(read.terms.label, read, sheet)
    return read


def _without_tags(text: str, read: Sum) -> str:
    typed = TypedText(text)
    if (after := typed.cut(_TAGS)) is None:
        return text
    line = Scanner(after)
    read.tags = clauses.any_tags(line)
    if not read.tags or line.rest:
        raise not_understood(msg("Tags come last, with a slash between them: `tags listening/precise`."))
    return typed.rest


@lru_cache(maxsize=128)
def read_pool(text: str) -> Check:
    """As `.ww` reads it, but a label that looks like part of the roll is refused."""
    parser = CommandParser(f".ww {text}", grammar())
    try:
        if parser.is_too_long:
            raise CommandError(Reason.command_too_long, 0, most=MAX_COMMAND_LENGTH)
        check = NOTATION.read(parser)
    except CommandError as error:
        raise not_understood(Message(error.reason.message, error.limits)) from None
    if not isinstance(check, Check) or parser.head.keys() != {"prefix", "verb"}:
        raise not_understood(msg("This takes one pool, with no repeats and no other side."))
    if parser.doubts:
        raise not_understood(_LIKE_A_ROLL)
    return check.replace(label=parser.label)


def _add_term(read: Sum, typed: TypedText, sign: int, sheet: D10Sheet) -> None:
    if (number := typed.number()) is not None:
        read.modifier += sign * number
        return
    if typed.peek(_A_DC) and not TypedText(typed.rest).trait(sheet):
        raise not_understood(msg("The DC goes after the traits."))
    trait = typed.require_trait(sheet)
    read.traits.append((sign, trait))
    if trait.key in SAVES:
        typed.word(_SAVE)
    if specialty := typed.in_brackets():
        if read.specialty:
            raise given_twice()
        if not WORD.search(specialty):
            raise not_understood()
        read.specialty = specialty


def _spend_willpower(read: Sum) -> None:
    if read.willpower:
        raise given_twice()
    read.willpower = True


def _require_only_a_label(label: str, read: Sum, sheet: D10Sheet) -> None:
    """Nothing that would change the dice may become a label, as the skill would in `.ww dex athletics`."""
    typed, folded = TypedText(label), fold(label)
    if (word := typed.peek(WORD)) and (typed.trait(sheet) or misspelt_trait(word[0])):
        raise not_understood(msg("Join traits with +. If that is a label, put another word before it."))
    if VERSUS_WORD.search(folded) and not read.is_a_save:  # `.ww will against fear` has no other side
        raise not_understood(_NO_OTHER_SIDE)
    specialties = [name for _, trait in read.traits for name in sheet.specialties.get(trait.key, ())]
    if any(same_name_in(specialties, each) for each in [label, *re.findall(r"\(([^()]+)\)", folded)]):
        raise not_understood(msg("Put a specialty in brackets after its skill, or a label in quotes."))
    terms = (TypedText(folded[sign.end() :]).trait(sheet) for sign in islice(_MINUS.finditer(folded), 10))
    if _ANOTHER_TERM.search(folded) or any(terms) or _WILLPOWER_IN_A_LABEL.search(folded):
        raise not_understood(_LIKE_A_ROLL)

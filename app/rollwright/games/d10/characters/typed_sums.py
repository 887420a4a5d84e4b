"""Dice and sums in a line of `.st`, such as `mana-1d4` or `luck3d6*5`. Each becomes a plain number."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from rollwright.engine.chat.commands import USUAL_LONGEST
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.names import name_key, without_quotes
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.reader.scanning import scan_sheet
from rollwright.games.d10.reader.sheets import read_scanned
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.sheets.trait_names import find_trait
from rollwright.games.d10.typed_text import LETTER
from rollwright.messages import msg, sentences
from rollwright.notation.amounts import Amount, read_amount
from rollwright.refusal import Error, Refusal
from rollwright.text.lookalikes import ONE_FOR_ONE

_MOST_SUMS = 30
# The `d10` of `speed10` is no die.
_DICE = r"(?:[0-9]+|(?<![a-zа-я]))[dкд](?:[0-9]+|%)(?:[kd][hl][0-9]*|[kq][0-9]+)?"
_TERM = rf"\(*(?:{_DICE}|[0-9]+)\)*"
_ENTRY = re.compile(
    rf'(?P<name>["“«「][^"“”«»「」]+["”»」]|{LETTER}+?(?: {LETTER}+?){{0,5}}?) ?(?P<mark>[:=] ?)?'
    rf"(?P<number>(?P<sign>[+-] ?)?(?P<sum>(?>{_TERM}(?: ?[-+*/] ?{_TERM})*)))(?![.,][0-9]| ?=)"
)
_ROLL_GOES_ON = re.compile(rf" ?[-+*/] ?{LETTER}|!")
_INNERMOST_BRACKETS = re.compile(r"\([^()]*\)")


class _Sum(NamedTuple):
    name: str
    span: tuple[int, int]
    amount: Amount
    sign: int
    """0 if it sets the number."""
    mark: str
    """The colon to add, so that a total below 0 is not read as a change."""


def write_with_sums(chat: Chat, text: str, write: Callable[[Chat, str], None]) -> None:
    """The line is tried with the least and the greatest totals first, so that no die can get it refused."""
    if not (sums := list(_sums_in(text))):
        write(chat, text)
        return
    if len(sums) > _MOST_SUMS:
        raise not_understood(msg("Name at most {most} traits in a command.", most=_MOST_SUMS))
    has_dice = any(each.amount.roll for each in sums)
    if has_dice and scan_sheet(text).name:
        raise not_understood(msg("A line with dice names no character. Choose that first, with `.pc`."))
    character = chat.character_if_any(StoredCharacter)

    def with_totals(totals: Sequence[int]) -> str:
        line = text
        for each, total in zip(reversed(sums), reversed(totals), strict=True):
            line = f"{line[: each.span[0]]}{_number(each, total, character)}{line[each.span[1] :]}"
        return line

    def write_totals(totals: Sequence[int]) -> None:
        write(chat, with_totals(totals))

    if has_dice:
        _require_no_roll_to_keep(text, sums, with_totals([each.amount.most for each in sums]), character)
    try:
        for extremes in ([each.amount.least for each in sums], [each.amount.most for each in sums]):
            chat.rehearse(partial(write_totals, extremes))
    except Refusal as refusal:
        if has_dice and refusal.code is Error.bad_command and refusal.example is ...:
            why = msg("No dice are rolled, as the line must hold whatever they show.")
            refusal.message = sentences([refusal.message, why])
        raise
    roll = partial(chat.roll_total, secret=character is not None and character.visibility != "public")
    for each in sums:
        if each.amount.roll:
            chat.rehearse(partial(roll, each.amount.roll, each.name))
    totals = [roll(each.amount.roll, each.name) if each.amount.roll else each.amount.least for each in sums]
    chat.carry_out(partial(write_totals, totals))


def _require_no_roll_to_keep(
    text: str, sums: list[_Sum], line: str, character: StoredCharacter | None
) -> None:
    """Whoever types `Sword 1d8` or `damage=1d6+str` means to keep the dice, and not what they show."""
    reading = read_scanned(scan_sheet(line), character.sheet if character else None)
    unmarked = {name_key(each.name) for each in reading.new_numbers if not each.is_marked}
    for each in sums:
        goes_on = _ROLL_GOES_ON.match(text.translate(ONE_FOR_ONE), each.span[1])
        if each.amount.roll and (goes_on or name_key(each.name) in unmarked):
            detail = msg(
                "Here only plain dice are rolled, for a number on the sheet or a new one with a colon: "
                "`.st luck:3d6`. To keep a roll for later, start with `&`."
            )
            raise Refusal(Error.bad_command, detail, example=msg(".st &damage=1d6+str"))


def _sums_in(text: str) -> Iterator[_Sum]:
    """Only in one typed line, and only what a sheet's reader cannot read: `mana 3/5` is no division."""
    if len(text) > USUAL_LONGEST or len(text.splitlines()) > 1:
        return
    entries = [each for each in _ENTRY.finditer(text.translate(ONE_FOR_ONE)) if not each["sum"].isdigit()]
    for entry in entries if entries and scan_sheet(text).lines_in_doubt else ():
        if scan_sheet(entry[0]).lines_in_doubt and (read := _read(entry)):
            name = without_quotes(text[slice(*entry.span("name"))])
            yield _Sum(
                name, entry.span("number"), *read, ":" if read[0].least < 0 and not entry["mark"] else ""
            )


def _read(entry: re.Match[str]) -> tuple[Amount, int] | None:
    typed = outer = entry["sum"]
    while (masked := _INNERMOST_BRACKETS.sub(lambda inner: "0" * len(inner[0]), outer)) != outer:
        outer = masked
    if entry["mark"] or not entry["sign"]:
        if "/" in outer:  # it may be a pool's maximum
            return None
        amount = read_amount(entry["number"])
        is_a_range_or_a_date = "-" in outer and not amount.roll
        return None if is_a_range_or_a_date else (amount, 0)
    if entry["sign"][0] == "+":
        return read_amount(typed), 1
    if "+" in outer:
        raise not_understood(msg("After a minus, put a sum in brackets, as in `.st mana-(1d4+1)`."))
    taken = "".join("+" if seen == "-" else each for each, seen in zip(typed, outer, strict=True))
    return read_amount(taken), -1


def _number(entry: _Sum, total: int, character: StoredCharacter | None) -> str:
    if not entry.sign:
        return f"{entry.mark}{total}"
    change = entry.sign * total
    if entry.amount.roll and character and (left := _left_in_a_pool(character, entry.name)) is not None:
        change = max(change, -max(left, 0))  # dice empty a pool, where a plain number would be refused
    return f"{'-' if change < 0 or (not change and entry.sign < 0) else '+'}{abs(change)}"


def _left_in_a_pool(character: StoredCharacter, name: str) -> int | None:
    if find_trait(name) in ("will", "willpower"):
        return Stats(character.sheet).willpower_left
    meters = character.sheet.meters.items()
    return next((meter.current for key, meter in meters if name_key(key) == name_key(name)), None)

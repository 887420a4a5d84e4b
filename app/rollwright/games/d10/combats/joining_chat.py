"""`.ri`: joining a combat, with a rolled initiative or a given one."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import Any, NamedTuple

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, new_name, not_understood, require_no_other_case
from rollwright.engine.chat.several import ListReader, OneOfAll, numbered
from rollwright.engine.table import Named
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.combats import api, chat as combats, events
from rollwright.games.d10.rules.combats import MAX_FIGHTERS
from rollwright.games.d10.typed_text import NUMBER, SIGNED, TypedText
from rollwright.messages import msg
from rollwright.notation.amounts import Amount, read_amount
from rollwright.notation.folding import fold
from rollwright.refusal import Error, Refusal
from rollwright.text.words import translatable

_BETWEEN_FIGHTERS = re.compile(r"\s*[,，、;；\n]\s*")
_APART = re.compile(r"(?: (?:each|отдельно)|各自|分[别別])$")
_MODIFIER = re.compile(rf"{SIGNED.pattern}(?![a-zа-я])")
_TOTAL = re.compile(rf"= ?([-+*/()0-9dkhlqкд%]+)|({NUMBER.pattern})(?![a-zа-я])")
_STARTS_WITH_A_NUMBER = re.compile(r"[-+]? ?[0-9]|=|[dкд][0-9]+(?![^-+ ])")
# As in `.ri 12 Guard +2`, `.ri 1 d20` or `.ri 12 Guard 9 Thug`.
_NOT_ONLY_A_NAME = re.compile(r"(?:\+| -|^-) ?[0-9]|^[dкд][0-9]|(?:^| )[0-9]+ ")


class _Newcomer(NamedTuple):
    fields: dict[str, Any]
    total: Amount | None = None
    """None if it rolls its own."""


@chat_command(
    "ri 参战 вбой",
    help=translatable(
        "`.ri`: roll initiative and join the combat, or start one\n"
        "`.ri Zombie, Mei`: a GM brings others in\n"
        "`.ri Zombie*`: all its copies, with one initiative and one turn. "
        "With `each` after it, each has its own\n"
        "`.ri 12 Guard`: a fighter with no sheet\n"
        "`.ri +2`, `.ri +2 Zombie`: add to the roll\n`.ri 12 Zombie`, `.ri =2d6 Zombie`: a GM gives the total"
    ),
    example=translatable(".ri"),
)
def _ri(chat: Chat, text: str) -> None:
    newcomers = _newcomers(chat, text)
    if combat := combats.combat_if_any(chat):
        combat.require_room(sum(1 + len(each.fields.get("sharing", ())) for each in newcomers))
    for each in newcomers:
        if each.total:
            combats.rehearse_extremes(chat, each.total, partial(_join, chat, each, is_last=False))
        else:
            chat.rehearse(partial(_join, chat, each, None, is_last=False))
    for each in newcomers:
        total = combats.initiative_from(chat, each.total) if each.total else None
        chat.carry_out(partial(_join, chat, each, total, is_last=each is newcomers[-1]))


def _join(chat: Chat, newcomer: _Newcomer, total: int | None, *, is_last: bool) -> None:
    fighter = newcomer.fields | {"initiative": total}
    tell = combats.as_lines(events.joins, events.whose_turn if is_last else combats.turn_if_it_did_anything)
    if combat := combats.combat_if_any(chat):
        chat.run(api.add_d10_fighter.with_fields(combat.id, **fighter), tell)
    else:
        chat.say(chat.words.say("A combat begins. `.ri` joins it, and `.init` shows the order."))
        chat.run(api.create_d10_combat.with_fields(name=chat.words.say("Combat"), fighters=[fighter]), tell)


def _newcomers(chat: Chat, text: str) -> list[_Newcomer]:
    with_no_sheet, characters = combats.fighters_with_no_sheet(chat.table), chat.visible(StoredCharacter)
    parts = [text] if names.whole_matches(characters, text) else _BETWEEN_FIGHTERS.split(text)
    entries = [each for each in parts if each] or [text]
    newcomers: list[_Newcomer] = []
    with_sheets: list[Named] = []
    for entry in entries[: MAX_FIGHTERS + 1]:
        is_a_name = bool(names.whole_matches(characters, entry))
        typed = TypedText(entry)
        modifier, total = (None, None) if is_a_name else _number_in(chat, typed)
        is_apart = not names.whole_matches(characters, typed.rest) and typed.cut(_APART) is not None
        has_a_number = modifier is not None or total is not None
        if has_a_number and typed.rest and not _has_a_sheet(characters, typed.rest, is_rolled=not total):
            name = _name_with_no_sheet(chat, with_no_sheet, typed.rest)
            with_no_sheet.append(Named("fighter", "", name))
            newcomers.append(_Newcomer({"name": name}, total or read_amount(f"1d10{modifier:+}")))
            continue
        named = entry if is_a_name else typed.rest
        chosen = chat.find_several(characters, named) if named else [_own(chat)]
        for character in chosen:
            _require_no_namesake(with_no_sheet, character.name)
            chat.introduce(character)
        with_sheets += chosen
        groups = _in_groups(chosen, shares=chat.table.is_gm and not is_apart)
        newcomers += (_Newcomer(each | {"modifier": modifier or 0}, total) for each in groups)
    if len({each.id for each in with_sheets}) < len(with_sheets):
        raise not_understood(msg("Someone is named twice here: name each once."))
    if len(with_sheets) + len(with_no_sheet) > MAX_FIGHTERS:
        raise not_understood(
            msg("A combat holds at most {most} fighters: remove one first.", most=MAX_FIGHTERS)
        )
    return newcomers


def _own(chat: Chat) -> Named:
    own = chat.character(StoredCharacter)
    return Named(own.kind, own.id, own.name, own.public_name, own.npc, own.visibility)


def _number_in(chat: Chat, typed: TypedText) -> tuple[int | None, Amount | None]:
    """The modifier or the total that goes before a name."""
    if not typed.peek(_STARTS_WITH_A_NUMBER):
        return None, None
    if (modifier := typed.number(_MODIFIER)) is not None:
        return modifier, None
    if not (total := typed.take(_TOTAL)):
        raise _unclear()
    if not chat.table.is_gm:
        detail = msg("Only a GM gives an initiative. `.ri` rolls yours, and `.ri +2` adds to the roll.")
        raise Refusal(Error.forbidden, detail)
    return None, read_amount(total[1] or total[2])


def _has_a_sheet(characters: list[Named], text: str, *, is_rolled: bool) -> bool:
    """A modifier is usually for a sheet, so there the start of a name does not make a new fighter."""
    return any(ListReader(characters, takes_starts=is_rolled).whole(text))


def _name_with_no_sheet(chat: Chat, fighters: list[Named], typed: str) -> str:
    if not names.is_quoted(typed) and _NOT_ONLY_A_NAME.search(fold(typed)):
        raise _unclear()
    if not chat.table.is_gm:
        raise Refusal(Error.forbidden, msg("Only a GM adds a fighter with no sheet. `.ri` rolls for you."))
    require_no_other_case(fighters, typed)
    _require_no_namesake(fighters, name := new_name(typed))
    return name


def _unclear() -> Refusal:
    detail = msg(
        "Put one number before each name, and commas between fighters: "
        "`+2` adds to the roll, `12` is the total, and `=2d6` rolls the total."
    )
    return Refusal(Error.bad_command, detail, example=msg(".ri +2 Zombie, 12 Guard"))


def _in_groups(chosen: list[Named], *, shares: bool) -> Iterator[dict[str, Any]]:
    """The copies in a range or under a star share one initiative and one turn."""

    def group_of(each: Named) -> str:
        return numbered(each.name)[0] if shares and isinstance(each, OneOfAll) else each.id

    for _, (first, *others) in groupby(chosen, group_of):
        yield {"character": first.id, "sharing": [each.id for each in others]}


def _require_no_namesake(fighters: list[Named], name: str) -> None:
    if names.whole_matches(fighters, name):
        detail = msg(
            "“{name}” is in the combat already. Choose another name, or move it with `.init set`.", name=name
        )
        raise Refusal(Error.bad_command, detail, example=None)

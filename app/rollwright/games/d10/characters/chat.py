"""`.st`: writing, showing and exporting a sheet."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from rollwright.engine.chat.commands import LONGEST_SHEET, USUAL_LONGEST, Reader, chat_command
from rollwright.engine.chat.conversation import Chat, not_understood, require_no_other_case, unread
from rollwright.engine.chat.names import Names, name_key, whole_matches
from rollwright.engine.chat.words import CLEAR, DELETE, LIST, SHOW
from rollwright.engine.event_texts import SeenEvent, name_in
from rollwright.engine.jobs import Job
from rollwright.engine.table import Named
from rollwright.games.d10.characters import saved_rolls, shapes
from rollwright.games.d10.characters.api import D10CharacterEdit, create_d10_character, update_d10_character
from rollwright.games.d10.characters.cards import card, changes_text, value_text, vitals_line
from rollwright.games.d10.characters.exports import export
from rollwright.games.d10.characters.portable import import_d10_character
from rollwright.games.d10.characters.shapes import SAVED_ROLLS, StoredCharacter
from rollwright.games.d10.characters.typed_sums import write_with_sums
from rollwright.games.d10.reader.lists import MAX_DESCRIPTION
from rollwright.games.d10.reader.placing import with_description
from rollwright.games.d10.reader.scanning import ScannedSheet, scan_sheet
from rollwright.games.d10.reader.sheets import Reading, read_scanned
from rollwright.games.d10.reader.warnings import quoted
from rollwright.games.d10.reader.writing import blank_text
from rollwright.games.d10.rules.sheets import D10Cost, D10Sheet
from rollwright.games.d10.rules.traits import ATTRIBUTES, SAVES, trait_name
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.sheets.prices import cost_message
from rollwright.games.d10.sheets.trait_names import find_trait, misspelt_trait, trait_in_any_case
from rollwright.games.d10.typed_text import COMMA, Trait, TypedText, given_twice
from rollwright.messages import Message, msg, msg_count, sentences
from rollwright.refusal import Error, Refusal
from rollwright.text.matching import match_key, same_name_in
from rollwright.text.rolls import WARNING_SIGN
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, translatable

_WORDS = Keywords(
    {
        "show": f"{SHOW} {LIST}",
        "del": DELETE,
        "clr": CLEAR,
        "export": "export 导出 汇出 экспорт",
        "template": "template blank 模板 模版 范本 шаблон бланк",
    }
)
_WARNINGS_SHOWN = 10
# With these warnings, all that was typed is still on a new sheet.
_LOSE_NOTHING = ("derived_differs", "wound_kind_unknown", "weapon_kind_unknown")


def write_sheet(chat: Chat, text: str) -> None:
    scanned = chat.read(scan_sheet, text)
    # A mere title makes no second character.
    if (name := scanned.name) and not (scanned.is_name_a_guess and _has_a_character(chat, name)):
        _require_no_number_named(chat, name)
        chat.choose(name)
    character = chat.character_if_any(StoredCharacter)
    reading = read_scanned(scanned, character.sheet if character else None)
    warnings = [each.message for each in reading.warnings]
    fields, left_out = _beside_the_sheet(chat, character, scanned, reading)
    if scanned.is_one_line:
        _require_read_whole(scanned, reading, character)
        if left_out:
            raise Refusal(Error.bad_command, sentences([msg("Nothing is saved."), *left_out]), example=None)
    warnings[:0] = left_out
    if warnings and not (reading.changes or fields or scanned.saved_rolls or scanned.is_one_line):
        raise not_understood(sentences(warnings))
    if character:
        _change(chat, character, reading.changes, **fields)
    else:
        # A player's export arrives as a copy does: with its purse, and as a draft if the table is priced.
        make = import_d10_character if scanned.is_whole and not chat.table.is_gm else create_d10_character
        command = make.with_fields(**chat.new_character(), sheet=reading.sheet, **fields)
        chat.made(character := chat.run(command).answer)
        chat.say_about(character, card(chat.words, character))
    if rolls := " ".join(line.typed for line in scanned.saved_rolls):
        try:
            saved_rolls.save_rolls(chat, character.id, rolls)
        except Refusal as refusal:
            cause = refusal.message.for_people
            warnings.append(msg("“{typed}” is left out: {cause}", typed=quoted(rolls), cause=cause))
    if reading.description and not scanned.is_whole:
        start = chat.words.name(quoted(reading.description))
        chat.say_about(character, chat.words.say("Kept in the description: {text}", text=start))
    if name and name_key(name) != name_key(character.name):  # `.as` or `.npc` has named another
        warnings.append(msg("The name “{name}” in this text is left out.", name=name))
        if scanned.is_one_line:
            raise not_understood(sentences([msg("Nothing is saved."), warnings[-1]]))
    if new_numbers := [chat.words.name(each.name) for each in reading.new_numbers]:
        listed = chat.words.first_of(new_numbers, _WARNINGS_SHOWN)
        said = chat.words.say(
            "No trait has these names, so they are numbers of your own: {names}", names=listed
        )
        chat.say_about(character, said)
    _warn(chat, character, warnings)


def _has_a_character(chat: Chat, but: str) -> bool:
    sender = chat.table.viewer.member_id
    own = [each.name for each in chat.visible(StoredCharacter) if each.owner == sender and not each.npc]
    return bool(own) and not same_name_in(own, but)


def _beside_the_sheet(
    chat: Chat, character: StoredCharacter | None, scanned: ScannedSheet, reading: Reading
) -> tuple[dict[str, Any], list[Message]]:
    """The character's description and purse, as far as they can be saved, and what cannot be."""
    fields: dict[str, Any] = {}
    left_out = []
    if scanned.is_whole:
        fields["description"] = reading.description
    elif reading.description:
        text = with_description(character.description if character else None, reading.description)
        if len(text) <= MAX_DESCRIPTION:
            fields["description"] = text
        else:
            left_out.append(
                msg("The description has no room for “{typed}”.", typed=quoted(reading.description))
            )
    had = character.purse if character else D10Cost()
    if (purse := had.replace(**reading.purse)) != had:
        if chat.table.is_gm or (scanned.is_whole and not character):
            fields["purse"] = dict(purse)
        else:
            left_out.append(
                msg("Only a GM sets a purse: ask one to make it {purse}.", purse=cost_message(purse))
            )
    return fields, left_out


def _require_no_number_named(chat: Chat, name: str) -> None:
    """`内力-消耗1` looks like a name and a trait, as in `林-力量3`, but must not make a character."""
    try:
        active = chat.character_if_any(StoredCharacter)
    except Refusal:  # the sender has been playing the other game
        return
    if active and same_name_in([*active.sheet.custom, *active.sheet.meters], name):
        raise not_understood(msg("After “{name}” and its sign, give only a number.", name=name))


def _require_read_whole(scanned: ScannedSheet, reading: Reading, character: StoredCharacter | None) -> None:
    """Refuse a single line with any fault, since it is easy to retype. A pasted sheet gets warnings."""
    is_new = character is None
    own_names = (*character.sheet.custom, *character.sheet.meters) if character else ()
    own = Names(Named("number", name, name) for name in own_names)
    for entry in (each for each in reading.new_numbers if not each.is_marked):
        require_no_other_case(own, entry.name)
        if meant := misspelt_trait(entry.name) or trait_in_any_case(entry.name):
            detail = msg(
                "No trait has the name “{name}”: did you mean {trait}? "
                "If it is a new number of your own, put a colon after its name.",
                name=entry.name,
                trait=trait_name(meant),
            )
            raise not_understood(detail)
    harmless = ("misspelt_trait", *(_LOSE_NOTHING if is_new else ()))
    faults = {each.code: each for each in reading.warnings if each.code not in harmless}
    if not faults:
        return
    if any(
        entry.meaning == "health" and (entry.is_change or not is_new) for _, entry in scanned.entries.values()
    ):
        detail = msg("Each wound has a kind: `.hurt 2L` deals two lethal ones, and `.heal 2L` heals them.")
        raise Refusal(Error.bad_command, sentences([msg("Nothing is saved."), detail]), example=None)
    if faults.keys() == {"given_twice"}:
        raise given_twice()
    told = [each.message for each in reading.warnings if each.code not in (*harmless, "given_twice")]
    how = msg("Give each name one whole number: `str3` sets it, and `str+1` changes it.")
    parts = [msg("Nothing is saved."), sentences(told), *([how] if "not_understood" in faults else [])]
    raise not_understood(sentences(parts))


def _sheet_in(text: str) -> tuple[Reader, str] | None:
    return None if _WORDS.at_start(text)[0] else (scan_sheet, text)


def _is_a_question(chat: Chat, text: str) -> bool:
    """Names with no number ask for their values. Read as a sheet, they would set skills to 0."""
    if len(text) > USUAL_LONGEST or "\n" in text or any(map(str.isdigit, text)):
        return False
    own = chat.character_if_any(StoredCharacter)
    return not text or _traits_in(TypedText(text), own.sheet if own else D10Sheet()) is not None


@chat_command(
    "st 录卡 人物卡 лист",
    help=translatable(
        "`.st str3 dex2 athletics3(climb) armor2 mana 5/5`: set traits, or paste a whole sheet\n"
        "`.st str+1 wp-1 mana-3`: change them\n`.st show`, `.st show str`, `.st show Mei`: read\n"
        "`.st mana=int+resolve`, `.st rage 1/1 per scene`: a pool with a formula, or one that refills\n"
        "`.st export`: the whole character, to paste at any table\n`.st template`: a blank sheet to fill in\n"
        "`.st mana-1d4`, `.st luck:3d6*5`: with dice or a sum\n"
        "`.st &damage=1d6+str`: save a roll, for `.r damage`\n"
        "`.st del athletics`, `.st clr`: remove one, or all"
    ),
    example=translatable(".st str3 dex2 athletics3(climb)"),
    longest=LONGEST_SHEET,
    sheet_in=_sheet_in,
    second_words=_WORDS,
    mention_means="actor",
)
def _st(chat: Chat, text: str) -> None:
    word, rest = _WORDS.at_start(text)
    if word == "show" or (word is None and _is_a_question(chat, text)):
        _show(chat, rest)
    elif saved_rolls.MARK.match(text):
        saved_rolls.save_rolls(chat, chat.character(StoredCharacter).id, text)
    elif word is None:
        write_with_sums(chat, text, write_sheet)
    elif word == "del":
        if not saved_rolls.forget_rolls(chat, rest):
            character = chat.character(StoredCharacter)
            _change(chat, character, _removals(character.sheet, TypedText(rest)))
    elif rest:
        raise unread(rest)
    elif word == "template":
        chat.say(f".st {blank_text(chat.words)}")
    elif word == "clr":
        blank: dict[str, Any] = {"sheet": None, "metadata": {SAVED_ROLLS: None}}
        chat.run(update_d10_character.with_fields(chat.character(StoredCharacter).id, **blank), _tell_cleared)
    else:
        character = chat.character(StoredCharacter)
        # Reading the text back takes long for a large sheet, so the table is not kept locked for it.
        job = Job(partial(export, chat.words, character), is_light=False)
        chat.say_later(job, str, secret=character.visibility != "public")


def _show(chat: Chat, text: str) -> None:
    words = chat.words
    is_a_name = text and whole_matches(
        chat.visible(StoredCharacter), text
    )  # the sender may play the other game
    own = None if is_a_name else chat.character_if_any(StoredCharacter)
    if not text:
        character = chat.character(StoredCharacter)
    elif (traits := _traits_in(TypedText(text), own.sheet if own else D10Sheet())) is not None:
        character = chat.character(StoredCharacter)
        values = words.series(value_text(words, Stats(character.sheet), each) for each in traits)
        chat.say_about(character, words.about(words.name(character.name), values))
        return
    else:
        chat.for_each(chat.find_several(chat.visible(StoredCharacter), text), partial(_show_card, chat))
        return
    _show_card(chat, character)


def _show_card(chat: Chat, named: Named | StoredCharacter) -> None:
    character = chat.table.get(StoredCharacter, named.id)
    chat.say_about(character, (vitals_line if chat.is_one_of_several else card)(chat.words, character))
    if (rolls := shapes.saved_rolls(character)) and not chat.is_one_of_several:
        chat.say_about(
            character, chat.words.about(chat.words.say("Saved rolls"), saved_rolls.as_typed(rolls))
        )


def _traits_in(typed: TypedText, sheet: D10Sheet) -> list[Trait] | None:
    """None if the text has anything else. As in a pasted sheet, `意志` is willpower."""
    traits = []
    while trait := typed.trait(sheet):
        if trait == Trait("will"):
            trait = Trait("willpower")
        if not trait.field and trait.key in SAVES:
            raise not_understood(msg("A save has no number of its own. `.odds` before it shows its dice."))
        traits.append(trait)
        typed.take(COMMA)
    return None if typed.rest or not traits else traits


def _removals(sheet: D10Sheet, typed: TypedText) -> dict[str, Any]:
    patch: dict[str, Any] = {}
    while typed.rest or not patch:
        key, field = typed.require_trait(sheet)
        specialties, abilities = sheet.specialties.get(key, []), patch.get("abilities", sheet.abilities)
        if field:
            patch.setdefault(field, {})[key] = None
        elif (named := typed.in_brackets()) is not None:
            if not same_name_in(specialties, named):
                raise not_understood(msg("The sheet has no such thing to remove."))
            left = patch.setdefault("specialties", {}).get(key, specialties) or ()
            patch["specialties"][key] = [each for each in left if match_key(each) != match_key(named)] or None
        elif key in ATTRIBUTES:
            patch.setdefault("attributes", {})[key] = None
        elif key in sheet.skills or specialties:
            patch.setdefault("skills", {})[key] = patch.setdefault("specialties", {})[key] = None
        elif key == "size":
            patch["size"] = None
        elif (kept := [each for each in abilities if find_trait(each.name) != key]) != abilities:
            patch["abilities"] = kept  # a standing bonus, such as armour
        else:
            raise not_understood(msg("The sheet has no such thing to remove."))
        typed.take(COMMA)
    return patch


def _change(chat: Chat, before: StoredCharacter, patch: dict[str, Any], **fields: Any) -> None:
    words = chat.words

    def line(*_: object) -> str:
        after = chat.table.get(StoredCharacter, before.id)
        changes = changes_text(words, before, after)
        return words.about(words.name(after.name), changes or words.say("Nothing changes."))

    if not chat.run(update_d10_character.with_fields(before.id, sheet=patch, **fields), line).data:
        chat.say_about(before, line())


def _warn(chat: Chat, character: StoredCharacter, warnings: Sequence[Message]) -> None:
    shown = list(warnings[:_WARNINGS_SHOWN])
    if more := len(warnings) - len(shown):
        shown.append(msg_count("There is {n} more warning.", "There are {n} more warnings.", more))
    for each in shown:
        chat.say_about(character, f"{WARNING_SIGN} {chat.words.render(each)}")


def _tell_cleared(words: Words, event: SeenEvent[D10CharacterEdit]) -> str:
    return words.say("The sheet of {name} is blank again.", name=name_in(words, event, "character"))

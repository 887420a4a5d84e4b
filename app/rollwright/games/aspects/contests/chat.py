"""`.asp`: a contest from the sheet, or by its second word something else."""

import re

from rollwright.engine.chat.commands import LONGEST_SHEET, USUAL_LONGEST, Reader, chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.names import CutShort, Names
from rollwright.engine.chat.words import DELETE, SHOW
from rollwright.engine.jobs import Job
from rollwright.games.aspects.characters.chat import delete_aspects, set_weaknesses, show_sheet, write_sheet
from rollwright.games.aspects.characters.edit_chat import rename_aspect, set_access
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.characters.sheet_reading import EPIC, read_sheet
from rollwright.games.aspects.characters.template_chat import TEMPLATE, templates
from rollwright.games.aspects.chat_refusals import about, approved, require_no_roll_options
from rollwright.games.aspects.conflicts.chat import telling_the_end
from rollwright.games.aspects.contests import from_sheets
from rollwright.games.aspects.contests.chat_lines import sheet_roll_lines
from rollwright.games.aspects.contests.move_reading import (
    OPPONENTS,
    Fields,
    is_all_public,
    read_move,
    require_aspect,
    wear_armor,
)
from rollwright.games.aspects.rules.guards import with_guard
from rollwright.games.aspects.rules.moves import Defence
from rollwright.games.aspects.rules.odds_shapes import ContestOdds
from rollwright.games.aspects.typed_names import aspect_names, matches, matches_after, take_aspect, tidy
from rollwright.games.aspects.upkeep.api import activate_aspect
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.text.matching import match_key
from rollwright.text.odds import chance_text
from rollwright.text.typed_words import Keywords
from rollwright.text.words import translatable
from rollwright.validation import validated

_OPPONENT_WORDS = "|".join(map(re.escape, " ".join(OPPONENTS.values()).split()))
_HAS_OPPONENT = re.compile(rf"(?<![a-zа-я])(?:{_OPPONENT_WORDS}) ?[0-9]+[^0-9]*$")
_SPACE = re.compile(" ")


def _activate(chat: Chat, text: str) -> None:
    character = approved(chat.character(Character))
    aspect, effect = take_aspect(chat, character, tidy(text))
    if not effect:
        raise not_understood(msg("After the Aspect, say what happens."))
    chat.run(activate_aspect.with_fields(character.id, aspect=aspect.id, effect=effect))


_SECOND_WORDS = Keywords(
    {
        write_sheet: "set 设置 设定 录入 задать создать записать",
        show_sheet: f"{SHOW} лист",
        delete_aspects: DELETE,
        rename_aspect: "rename 改名 переименовать",
        set_access: "access 权限 доступ",
        set_weaknesses: "weak 弱点 уязвимость",
        _activate: EPIC,
        templates: TEMPLATE,
    }
)


def is_about_a_sheet(text: str) -> bool:
    """False if a number comes first, because `.asp4 vs 5` is a typed roll."""
    return not tidy(text[:20])[:1].isdigit()


def starts_with_an_aspect(character: Character, text: str) -> bool:
    found, _ = matches(aspect_names(character.aspects), tidy(text))
    return bool(found) and not isinstance(found[0], CutShort) and not _SECOND_WORDS.at_start(text)[0]


def sheet_in(text: str) -> tuple[Reader, str] | None:
    run, rest = _SECOND_WORDS.at_start(text)
    return (read_sheet, rest) if run is write_sheet else None


@chat_command(
    "asp aspect 特质 асп аспект",
    help=translatable(
        "`.asp set Anya: Telekinesis 4, Running 2`: make a character, or change these Aspects\n"
        "`.asp set Sword 2 trump, Cloak 1 armour, Amulet 1 epic`: special Aspects\n"
        "`.asp show`, `.asp show Boris`: a sheet. `.asp del Running`: remove an Aspect\n"
        "`.asp rename Running to Sprint`; a GM: `.asp access mundane`\n"
        "`.asp template`, `.asp template psion`: list the table's templates, or start from one\n"
        "`.asp template psion: Telekinesis 3`, `.asp template del psion`: a GM sets or removes one\n"
        "`.asp Telekinesis^1 vs 5`: against rank 5, overloaded by 1\n"
        "`.asp Telekinesis & Running >=14`: with help, against a number\n"
        "`.asp Running vs Boris`: a GM rolls one contest against a character\n"
        "`.asp epic Amulet the wall falls`: use an epic Aspect\n"
        "`.asp4 vs 5`: a roll with no sheet"
    ),
    example=translatable(".asp set Telekinesis 4, Running 2"),
    takes=is_about_a_sheet,
    has_odds=True,
    is_check=True,
    longest=LONGEST_SHEET,
    sheet_in=sheet_in,
    mention_means="actor",
)
def asp(chat: Chat, text: str) -> None:
    run, rest = _SECOND_WORDS.at_start(text) if text else (show_sheet, "")
    # `.asp Show of force vs 5` is a check and not `show`, while `.asp set Guard against 2` is no check.
    is_a_check = len(text) <= USUAL_LONGEST and _HAS_OPPONENT.search(match_key(tidy(text)))
    if run and (run in (write_sheet, _activate) or not is_a_check):
        require_no_roll_options(chat)
        run(chat, rest)
        return
    try:
        _check(chat, tidy(text))
    except Refusal as refusal:
        if refusal.code.status not in (403, 409) and refusal.example is ...:
            refusal.example = msg(".asp Telekinesis^1 vs 5")
        raise


def _check(chat: Chat, text: str) -> None:
    character = approved(chat.character(Character))
    move, roll = read_move(chat, character, text, *OPPONENTS, "defender", "damage", "label")
    require_aspect(chat, character, move)
    sheets = [character]
    if "defender" in roll:
        sheets.append(_read_defender(chat, character, roll))
    elif roll.keys().isdisjoint(OPPONENTS):
        raise not_understood(msg("Add an opponent: `vs 5` rolls rank 5, and `>=14` is a number to meet."))
    for kind in roll.keys() & {"vs", "obstacle"}:
        roll["obstacle"] = {"rank": roll.pop(kind), "as_target": kind == "obstacle"}
    if roll.get("damage"):
        wear_armor(character, move)
    # As in a fight, a player sees the dice that an NPC rolls against its character.
    is_all_private = all(each.visibility != "public" for each in sheets)
    visibility = None if chat.visibility == "public" and is_all_private else chat.visibility
    fields = {name: value for name, value in move.items() if name != "character"}
    body = validated(from_sheets.CharacterContest, fields | roll | {"visibility": visibility})
    if chat.wants_odds:
        job = from_sheets.get_character_contest_odds(chat.table, character.id, body)
        is_public = chat.visibility == "public" and is_all_public(chat, move, roll.get("defender", {}))
        say_odds(chat, job, character.name, secret=not is_public)
        return
    with about(sheets[-1].name, "defender"), telling_the_end(chat, *sheets):
        chat.roll(from_sheets.roll_character_contest(character.id, body), sheet_roll_lines)


def _read_defender(chat: Chat, attacker: Character, roll: Fields) -> Character:
    """Replace the text in `defender`, such as `Boris Sword damage 1` or `Меча Бориса`, with its fields."""
    if not (chat.table.is_gm or chat.wants_odds):
        detail = msg(
            "Only a GM rolls against a character: `.as {name} .asp …`. For a rank, type `vs 5`.",
            name=attacker.name,
        )
        raise Refusal(Error.forbidden, detail)
    others = Names(each for each in chat.visible(Character) if each.id != attacker.id)
    found, text = matches_after(_SPACE, others, roll["defender"])
    named = chat.only(found, others)
    is_announced = chat.visibility == "public" and not chat.wants_odds
    if is_announced and not any(isinstance(each, CutShort) for each in chat.picked):
        chat.introduce(named)
    foe = approved(chat.table.get(Character, named.id))
    defence, more = read_move(chat, foe, text, *{"damage", "label"} - roll.keys())
    roll |= more | {"defender": defence}
    if roll.get("damage") and (defence["aspect"] or "helpers" in defence):
        wear_armor(foe, defence)
    elif not roll.get("damage") or defence.keys() & {"armor", "cancel_with"}:  # else its whole guard applies
        usual = with_guard(Defence(character=foe.id), foe, foe.guard)
        defence["aspect"] = defence["aspect"] or usual.aspect
    return foe


def say_odds(chat: Chat, job: Job[ContestOdds], name: str, *, secret: bool) -> None:
    """The chances of the attacker, who has this name."""
    words = chat.words

    def text(odds: ContestOdds) -> str:
        return words.about(words.name(name), chances(chat, odds.attacker, odds.tie, odds.defender))

    chat.say_later(job, text, secret=secret)


def chances(chat: Chat, win: float, tie: float, loss: float) -> str:
    words = chat.words
    named = {words.say("win"): win, words.say("tie"): tie, words.say("loss"): loss}
    return words.series(chance_text(words, what, chance) for what, chance in named.items() if chance)

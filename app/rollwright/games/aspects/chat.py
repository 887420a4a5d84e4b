"""The Aspects game's chat commands."""

from dataclasses import replace

from rollwright.engine.chat.commands import LONGEST_SHEET, ChatCommand, ChatGame
from rollwright.games.aspects.characters import chat as sheets
from rollwright.games.aspects.characters.api import Copies, copy_character, delete_character, update_character
from rollwright.games.aspects.characters.shapes import Character, CharacterPatch
from rollwright.games.aspects.characters.sheet_reading import read_sheet
from rollwright.games.aspects.chat_refusals import in_chat_words
from rollwright.games.aspects.conflicts import attack_chat as attacks, chat as fights
from rollwright.games.aspects.contests import chat as checks
from rollwright.games.aspects.offers import chat as support
from rollwright.games.aspects.upkeep import chat as upkeep
from rollwright.text.words import translatable
from rollwright.validation import validated

_ASP = "asp aspect 特质 асп аспект"
_LONGEST_LIST_OF_NAMES = 4000

_COMMANDS = [
    ChatCommand(
        spellings=_ASP,
        run=checks.asp,
        help=translatable(
            "`.asp set Anya: Telekinesis 4, Running 2`: make a character, or change these Aspects\n"
            "`.asp set Sword 2 trump, Cloak 1 armour, Amulet 1 epic`: special Aspects\n"
            "`.asp show`, `.asp show Boris`: a sheet. `.asp del Running`: remove an Aspect\n"
            "`.asp Telekinesis^1 vs 5`: against rank 5, overloaded by 1\n"
            "`.asp Telekinesis & Running >=14`: with help, against a number\n"
            "`.asp epic Amulet the wall falls`: use an epic Aspect\n"
            "`.asp4 vs 5`: a roll with no sheet"
        ),
        example=translatable(".asp set Telekinesis 4, Running 2"),
        takes=checks.is_about_a_sheet,
        has_odds=True,
        is_check=True,
        longest=LONGEST_SHEET,
        sheet_in=checks.sheet_in,
    ),
    ChatCommand(
        spellings="fight 冲突 бой конфликт",
        run=fights.fight,
        help=translatable(
            "`.fight Anya, Boris vs Golem`: a GM starts a fight\n"
            "`.fight`: who is in it, and who must answer\n"
            "`.fight add Wolf vs Anya`, `.fight del Boris`: someone joins, or leaves\n"
            "`.fight end`, `.fight end Anya`: a GM ends it, with no winner or with Anya's side"
        ),
        example=translatable(".fight Anya vs Golem"),
        longest=_LONGEST_LIST_OF_NAMES,
    ),
    ChatCommand(
        spellings="atk attack 攻击 атака",
        run=attacks.attack,
        help=translatable(
            "Aspects: `.atk Golem Telekinesis`: an NPC defends at once, and a player is asked how\n"
            "`.atk Golem Telekinesis^1 & Running`: overloaded by 1, with another Aspect's help\n"
            "`.atk del`: withdraw an attack that is not answered yet"
        ),
        example=translatable(".atk Golem Telekinesis"),
        has_odds=True,
    ),
    ChatCommand(
        spellings="def defend 防御 защита",
        run=attacks.defend,
        help=translatable(
            "`.def Running`, `.def Running^1 & Telekinesis`: answer an attack\n"
            "`.def`: answer with your usual defence, which `.guard` sets"
        ),
        example=translatable(".def Running"),
        has_odds=True,
    ),
    ChatCommand(
        spellings="guard 戒备 оборона",
        run=support.guard,
        help=translatable(
            "`.guard Running`, `.guard Running armour Cloak`: your usual defence\n"
            "`.guard`: show it. `.guard clr`: back to the highest Aspect"
        ),
        example=translatable(".guard Running"),
    ),
    ChatCommand(
        spellings="offer 支援 предложить",
        run=support.offer,
        help=translatable(
            "`.offer Boris Running`: Boris may use your Aspect in one roll, as help or as armour\n"
            "`.offer`: the offers made and received. `.offer del Boris`: take yours back"
        ),
        example=translatable(".offer Boris Running"),
    ),
    ChatCommand(
        spellings="hurt 伤害 受伤 урон",
        run=upkeep.hurt,
        help=translatable("Aspects: `.hurt Running 1 Anya`: a GM takes ranks off an Aspect"),
        example=translatable(".hurt Running 1 Anya"),
        names_a_character=True,
    ),
    ChatCommand(
        spellings="heal 治疗 лечить",
        run=upkeep.heal,
        help=translatable("Aspects: `.heal Running 1 Anya`: a GM gives lost ranks back"),
        example=translatable(".heal Running 1 Anya"),
        names_a_character=True,
    ),
    ChatCommand(
        spellings="rest 休息 отдых",
        run=upkeep.rest,
        help=translatable("Aspects: `.rest Anya`: a GM restores all ranks and epic Aspects"),
        example=translatable(".rest Anya"),
        names_a_character=True,
    ),
    ChatCommand(
        spellings="award 奖励 награда",
        run=upkeep.award,
        help=translatable("Aspects: `.award 3 Anya`: a GM gives points for `.buy`"),
        example=translatable(".award 3 Anya"),
        names_a_character=True,
    ),
    ChatCommand(
        spellings="approve 批准 одобрить",
        run=upkeep.approve,
        help=translatable("Aspects: `.approve Anya`: a GM lets a player's draft into play"),
        example=translatable(".approve Anya"),
        names_a_character=True,
    ),
    ChatCommand(
        spellings="buy 购买 купить",
        run=sheets.buy,
        help=translatable(
            "Aspects: `.buy Running`: one more rank. `.buy Swimming 2`: an Aspect at this rank"
        ),
        example=translatable(".buy Running"),
    ),
]

CHAT = ChatGame(
    commands=[replace(each, run=in_chat_words(each.run)) for each in _COMMANDS],
    quick_start=translatable(
        "Aspects:\n"
        "1. The GM: `.gm`, then a foe: `.npc Golem asp Clay 3`\n"
        "2. A player: `.asp set Anya: Telekinesis 4, Running 2`\n"
        "3. The GM: `.approve Anya`, then `.fight Anya vs Golem`\n"
        "4. The player: `.atk Golem Telekinesis`"
    ),
    character=Character,
    read_sheet=read_sheet,
    write_sheet=in_chat_words(sheets.write_sheet),
    sheet_keywords=_ASP,
    edit=lambda character_id, changes: update_character(character_id, validated(CharacterPatch, changes)),
    delete=delete_character,
    copy=lambda character_id, count: copy_character(character_id, validated(Copies, {"count": count})),
    fighters=fights.fighters,
    around_an_undo=fights.telling_what_goes_on,
)

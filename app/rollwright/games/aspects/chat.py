"""The Aspects game's chat commands."""

from rollwright.engine.chat.commands import ChatGame, chat_commands_in
from rollwright.games.aspects.characters import chat as sheets
from rollwright.games.aspects.characters.api import copy_character, delete_character, update_character
from rollwright.games.aspects.characters.portable import export_character, import_character
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.characters.sheet_reading import read_sheet
from rollwright.games.aspects.characters.template_chat import set_template
from rollwright.games.aspects.chat_refusals import reworded
from rollwright.games.aspects.conflicts import attack_chat as attacks, chat as fights
from rollwright.games.aspects.contests import chat as checks
from rollwright.games.aspects.offers import chat as support
from rollwright.games.aspects.upkeep import chat as upkeep
from rollwright.messages import msg
from rollwright.text.words import translatable

CHAT = ChatGame(
    spellings="aspects 特质规则 аспекты",
    commands=chat_commands_in(checks, fights, attacks, support, upkeep, sheets),
    quick_start=translatable(
        "Aspects:\n"
        "1. The GM: `.gm`, then a foe: `.npc Golem asp Clay 3`\n"
        "2. A player: `.asp set Anya: Telekinesis 4, Running 2`\n"
        "3. The GM: `.approve Anya`, then `.fight Anya vs Golem`\n"
        "4. The player: `.atk Golem Telekinesis`"
    ),
    rule_spellings={
        "budget": "бюджет запас 预算",
        "access=empyrean": "эмпирей эмпирейский эмпирейское 至高天",
        "access=ether": "эфирный",
        "max_rank": "максимальный_ранг",
    },
    list_rules={"template": set_template},
    status_words={"draft": translatable("draft"), "out": translatable("out")},
    character=Character,
    read_sheet=read_sheet,
    write_sheet=sheets.write_sheet,
    sheet_keywords=checks.asp.spellings,
    own_commands=msg("`.asp show` shows its sheet, and `.asp Running vs 3` rolls it."),
    edit=update_character,
    delete=delete_character,
    copy=copy_character,
    export_character=export_character,
    import_character=import_character,
    fighters=fights.fighters,
    awaited=fights.awaited,
    around_an_undo=fights.telling_what_goes_on,
    starts_a_check=checks.starts_with_an_aspect,
    reword=reworded,
)

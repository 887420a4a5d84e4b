"""The d10 game in chat. Each command reads text into a request of the API, and words the result."""

from rollwright.engine.chat.commands import ChatGame, chat_commands_in
from rollwright.games.d10.actions import chat as actions
from rollwright.games.d10.attacks import chat as attacks
from rollwright.games.d10.catalogue import chat as catalogue
from rollwright.games.d10.characters import chat as characters, condition_chat, gear_chat, saved_rolls
from rollwright.games.d10.characters.api import (
    UNABLE_TO_ACT,
    copy_d10_character,
    delete_d10_character,
    update_d10_character,
)
from rollwright.games.d10.characters.portable import export_d10_character, import_d10_character
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks import chat as checks
from rollwright.games.d10.combats import chat as combats, joining_chat, pings
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.gene_lock import chat as gene_lock
from rollwright.games.d10.growth import chat as growth
from rollwright.games.d10.health import chat as health
from rollwright.games.d10.labels import LABELS
from rollwright.games.d10.lines.help import HELP_TOPICS
from rollwright.games.d10.prompts import chat as prompts
from rollwright.games.d10.reader.scanning import scan_sheet
from rollwright.games.d10.scenes import chat as scenes
from rollwright.games.d10.uses import chat as uses
from rollwright.messages import msg
from rollwright.refusal import Error
from rollwright.text.words import translatable

CHAT = ChatGame(
    spellings="d10 horror 无限恐怖 ужас",
    commands=chat_commands_in(
        *(characters, gear_chat, condition_chat, checks, health, growth, actions),
        *(joining_chat, combats, attacks, uses, scenes, prompts, gene_lock, catalogue),
    ),
    quick_start=translatable(
        "Infinite Horror:\n"
        "1. Everyone: `.st str3 dex2 brawl3` makes a character, and `.ww str+brawl` rolls it\n"
        "2. The GM: `.gm`, `.npc Zombie str3 brawl2`, `.ri Zombie`\n"
        "3. Everyone: `.ri` joins the fight. In your turn: `.atk Zombie`, `.init end`\n"
        "4. The GM, in the zombie's turn: `.as Zombie .atk Lin`, `.init end`"
    ),
    help_topics=HELP_TOPICS,
    rule_spellings={"player_vs_player": "pvp пвп", "bookkeeping": "记账"},
    status_words={
        "draft": translatable("draft"),
        **{state: word for state, word in LABELS["state"].items() if state != "up"},
    },
    character=StoredCharacter,
    read_sheet=scan_sheet,
    write_sheet=characters.write_sheet,
    sheet_keywords="st",
    own_commands=msg("`.st show` shows its sheet, and `.ww dex+athletics` rolls it."),
    edit=update_d10_character,
    delete=delete_d10_character,
    copy=copy_d10_character,
    export_character=export_d10_character,
    import_character=import_d10_character,
    fill_in=saved_rolls.fill_in,
    fighters=combats.private_fighters,
    awaited=pings.awaited,
    unable_to_act=UNABLE_TO_ACT,
    next_steps={
        D10Error.character_down: msg(".awake"),
        D10Error.no_willpower: msg(".rest 8h"),
        D10Error.unknown_weapon: msg(".weapon Pistol gun 3 piercing1"),
        Error.not_approved: msg(".approve Mei"),
    },
)

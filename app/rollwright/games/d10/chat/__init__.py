"""The d10 game in chat. Each command reads text into a request of the API, and words the result."""

from rollwright.engine.chat.commands import ChatGame
from rollwright.games.d10.chat import actions, attacks, checks, combats, gear, growth, health, sheets
from rollwright.games.d10.chat.refusals import with_next_steps
from rollwright.games.d10.commands.characters import copy_d10_character, delete_d10_character
from rollwright.games.d10.models.character_events import D10Copies
from rollwright.games.d10.models.characters import StoredCharacter
from rollwright.games.d10.reader.scanning import scan_sheet
from rollwright.text.words import translatable
from rollwright.validation import validated

CHAT = ChatGame(
    commands=[
        with_next_steps(command)
        for module in (sheets, gear, checks, health, growth, actions, combats, attacks)
        for command in module.COMMANDS
    ],
    quick_start=translatable(
        "Infinite Horror:\n"
        "1. Everyone: `.st str3 dex2 brawl3` makes a character, and `.ww str+brawl` rolls it\n"
        "2. The GM: `.gm`, `.npc Zombie str3 brawl2`, `.ri Zombie`\n"
        "3. Everyone: `.ri` joins the fight. In your turn: `.atk Zombie`, `.init end`\n"
        "4. The GM, in the zombie's turn: `.as Zombie .atk Lin`, `.init end`"
    ),
    character=StoredCharacter,
    read_sheet=scan_sheet,
    write_sheet=sheets.write_sheet,
    edit=sheets.edit,
    delete=delete_d10_character,
    copy=lambda character_id, count: copy_d10_character(character_id, validated(D10Copies, {"count": count})),
    fighters=combats.private_fighters,
)

"""The chat commands that belong to no game. `COMMANDS` reads those and the games' own."""

from rollwright.chat.commands import channel, characters, help, house_rules, people, story
from rollwright.chat.reading import CommandReader
from rollwright.engine.chat.commands import chat_commands_in

COMMANDS = CommandReader(chat_commands_in(characters, people, story, house_rules, channel, help))

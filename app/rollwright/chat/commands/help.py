"""`.help`."""

from rollwright.chat.reading import PREFIXES, CommandReader, chat_games
from rollwright.chat.table_chat import TableChat
from rollwright.engine.chat.commands import chat_command
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, translatable

_ROLLS = translatable(
    "`.r 2d6+3`, `.ww 7`: roll. `.rh` is private and `.rb` blind; `.odds` before a check gives its odds"
)


def help_text(known: CommandReader, words: Words, topic: str) -> str:
    topics = {names: text for game in chat_games() for names, text in game.help_topics.items()}
    if explain := Keywords((text, names) for names, text in topics.items()).get(topic):
        return explain(words)
    found = known.spellings.get(topic.lstrip(PREFIXES))
    if found is None:
        more = words.say(
            "More: `.help` and one of {commands}",
            commands=" ".join(
                [*sorted(known.by_name.keys() - {"help"}), *(each.split()[0] for each in topics)]
            ),
        )
        return "\n".join([words.say(_ROLLS), *(words.say(game.quick_start) for game in chat_games()), more])
    commands = [command for _, command in known.by_name[found[0]]]
    aliases = dict.fromkeys(f".{word}" for command in commands for word in command.spellings.split()[1:])
    uses = dict.fromkeys(words.say(command.help) for command in commands)
    return "\n".join([*uses, words.say("Also typed as: {aliases}", aliases=" ".join(aliases))])


@chat_command(
    "help start 帮助 помощь",
    help=translatable("`.help`: the first steps\n`.help st`: one command"),
    example=translatable(".help st"),
)
def _help(chat: TableChat, text: str) -> None:
    chat.say(help_text(chat.commands, chat.words, text))

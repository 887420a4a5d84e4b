"""`.help`."""

import re
from collections.abc import Sequence

from rollwright.chat.reading import PREFIXES, CommandReader, chat_games
from rollwright.chat.table_chat import TableChat
from rollwright.engine.chat.commands import ChatGame, chat_command
from rollwright.notation.vocabulary import HAN
from rollwright.text.matching import in_traditional_forms
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, translatable

_ROLLS = translatable(
    "`.r 2d6+3`, `.ww 7`: roll. `.rh` is private and `.rb` blind; `.odds` before a check gives its odds"
)
_SCRIPTS = {"en": "[a-z]", "ru": "[а-я]", "zh": f"[{HAN}]"}


def help_text(known: CommandReader, words: Words, topic: str, played: Sequence[ChatGame]) -> str:
    """A command that several games have is explained for those that are played."""
    topics = Keywords((text, names) for game in chat_games() for names, text in game.help_topics.items())
    if explain := topics.get(topic):
        return explain(words)
    if not (found := known.spellings.get(topic.lstrip(PREFIXES))):
        asked = Keywords((game, game.spellings) for game in chat_games()).get(topic)
        return _first_steps(known, words, [asked] if asked else played)
    of_that_name = known.by_name[found[0]]
    commands = [each for game, each in of_that_name if game in played] or [each for _, each in of_that_name]
    spellings = " ".join(each.spellings for each in commands)
    aliases = dict.fromkeys(f".{word}" for word in [*_own_words(words, spellings), found[0]])
    uses = dict.fromkeys(words.say(command.help) for command in commands)
    return "\n".join([*uses, words.say("Typed as: {aliases}", aliases=" ".join(aliases))])


def _first_steps(known: CommandReader, words: Words, games: Sequence[ChatGame]) -> str:
    def first(spellings: str) -> str:
        return _own_words(words, spellings)[0]

    commands = {
        name: first(command.spellings)
        for name, of_that_name in known.by_name.items()
        for game, command in reversed(of_that_name)
        if name != "help" and game in (None, *games)
    }
    topics = [*commands.values(), *(first(each) for game in games for each in game.help_topics)]
    lines = [words.say(_ROLLS), *(words.say(game.quick_start) for game in games)]
    lines.append(words.say("More: `.help` and one of {commands}", commands=" ".join(topics)))
    for other in (each for each in chat_games() if each not in games):
        lines.append(words.say("Another game: `.help {game}`", game=first(other.spellings)))
    return "\n".join(lines)


def _own_words(words: Words, spellings: str) -> list[str]:
    """Those in the reader's script, or else all. Chinese ones are declared in simplified forms."""
    spellings = in_traditional_forms(spellings) if words.locale == "zh-Hant" else spellings
    script = _SCRIPTS[words.locale.partition("-")[0]]
    return [each for each in spellings.split() if re.match(script, each)] or spellings.split()


@chat_command(
    "help start 帮助 помощь справка",
    help=translatable("`.help`: the first steps\n`.help st`: one command"),
    example=translatable(".help st"),
)
def _help(chat: TableChat, text: str) -> None:
    chat.say(help_text(chat.commands, chat.words, text, chat.games_played()))

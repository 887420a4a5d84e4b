"""How a chat command, and a game's part in chat, are declared."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any, Literal, NamedTuple

from rollwright.engine.characters import AnyCharacter
from rollwright.engine.chat.conversation import Chat
from rollwright.engine.chat.party import party_among
from rollwright.engine.commands import CommandType
from rollwright.engine.table import Named, TableView
from rollwright.messages import Message
from rollwright.refusal import ErrorCode, Refusal
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words

USUAL_LONGEST = 500
LONGEST_SHEET = 50_000

Reader = Callable[[str], Any]
"""Reads a text with no table. It may refuse, and what it gives is small however long the text is."""


class Awaited(NamedTuple):
    character: str
    occasion: object
    """What tells this turn or defence from the character's others."""


class FilledIn(NamedTuple):
    """A typed roll with numbers and dice in place of the names on a sheet."""

    text: str
    named: str
    """Its sum, as that was typed."""
    shows_values: bool


@dataclass(frozen=True, kw_only=True, eq=False)
class ChatCommand:
    """If several games have a command of one name, the game of its character runs."""

    spellings: str
    """Its name, and then its aliases, with spaces between them."""
    run: Callable[[Any, str], None]
    """Takes the `Chat`, and what follows the name. If it refuses, all that it did is taken back."""
    help: str
    """A `translatable` text with a line for each use."""
    example: str
    """A `translatable` use that works, for a refusal."""
    takes: Callable[[str], bool] = lambda text: True
    """Whether what follows the name is for this command. If not, the message is read as a typed roll."""
    second_words: Keywords[str] | None = None
    """Those that may follow its name with no space, as in `.initclr`."""
    names_a_character: bool = False
    """Whether it is for a character that may be named, as in `.heal 2B 林`. `run` gets the other words.

    If several are named, it runs for each.
    """
    all_means: Callable[[Iterable[Named]], list[Named]] | None = party_among
    """Picks those that a GM's `all` stands for, in the place of such a name."""
    mention_means: Literal["character", "member", "actor"] = "character"
    """What `@Bob` stands for: the name of his active character, or his own name.

    With "actor", a mention that starts or ends the text runs the command for his character, as `.as` does.
    """
    takes_an_actor: Callable[[Chat, str], bool] = lambda chat, text: False
    """Whether a mention that ends the message, after this text, is the actor all the same."""
    runs_once: bool = False
    """Whether it runs only once after an `.as` of several, and finds them in `Chat.actors`."""
    may_follow: Callable[[str], bool] = lambda text: False
    """Whether, with this text after its name, it may close another command's message, as `.end` does."""
    has_odds: bool = False
    """Whether `.odds` may come before it."""
    is_check: bool = False
    """Whether an `h` or a `b` after its name hides it. After `.odds` its name may be left out."""
    longest: int = USUAL_LONGEST
    """The most characters after its name. With `sheet_in`, only a text with a sheet may be that long."""
    lists_names: bool = False
    """Whether its text is `longest` because it may name many things, such as characters."""
    sheet_in: Callable[[str], tuple[Reader, str] | str | None] | None = None
    """What `run` will ask `Chat.read` for, so that a long sheet is read before the table is locked.

    A plain text is another command that it runs, in which to look for the sheet.
    """

    @property
    def name(self) -> str:
        return self.spellings.partition(" ")[0]

    @property
    def is_prose(self) -> bool:
        """Whether a mention in its text is only text, as in a note: it is long, and has no sheet."""
        return self.longest > USUAL_LONGEST and not self.sheet_in and not self.lists_names


def chat_command(spellings: str, **fields: Any) -> Callable[[Callable[[Any, str], None]], ChatCommand]:
    """Make a `ChatCommand` of the function that runs it."""
    return lambda run: ChatCommand(spellings=spellings, run=run, **fields)


def chat_commands_in(*modules: ModuleType) -> list[ChatCommand]:
    return [each for module in modules for each in vars(module).values() if isinstance(each, ChatCommand)]


@dataclass(frozen=True, kw_only=True, eq=False)
class ChatGame:
    """The `CHAT` in a game's `chat.py`. `.pc`, `.npc` and `.as` work through these fields."""

    spellings: str
    """Its key in a table's settings, and then what else `.help` calls it, with spaces between them."""
    commands: Sequence[ChatCommand]
    quick_start: str
    """`translatable` lines of `.help`, which lead from nothing to a first fight."""
    help_topics: Mapping[str, Callable[[Words], str]] = field(default_factory=dict)
    """What `.help` explains besides commands, by each topic's name and aliases with spaces between them."""
    rule_spellings: Mapping[str, str] = field(default_factory=dict)
    """By a key of its `field_words`, what else people type for that house rule or value."""
    list_rules: Mapping[str, Callable[[Chat, str], None]] = field(default_factory=dict)
    """By its field, what sets a house rule that is a list, from the text after its name in `.set`."""
    status_words: Mapping[str, str]
    """The `translatable` mark of a character in a list, by its status. One that is fit to play has none."""
    character: type[AnyCharacter]
    read_sheet: Reader
    write_sheet: Callable[[Chat, str], None]
    """Gets the text through `chat.read`. Edits `chat.character_if_any`, or makes `chat.new_character`."""
    sheet_keywords: str
    """What marks a sheet as this game's, after `.npc NAME`. Any other is of the first game that is played."""
    own_commands: Message
    """How to see and roll a sheet, for a player who tried another game's command."""
    edit: CommandType[..., Any]
    delete: CommandType[..., Any]
    copy: CommandType[..., Any]
    """These three are the API's own commands. `count` is the one field that `copy` is sent."""
    export_character: Callable[[TableView, str], Any]
    import_character: CommandType[..., Any]
    """Its body is what `export_character` gave at another table."""
    fighters: Callable[[TableView], Mapping[str, str]]
    """By id, the public name of each private character that is in a fight, where all can see that."""
    awaited: Callable[[TableView], set[Awaited]]
    """What the game waits for. The player of each that a message adds is pinged."""
    around_an_undo: Callable[[Chat], AbstractContextManager[object]] = nullcontext
    """To tell the channel what it must know, even if the undone event is private."""
    unable_to_act: Collection[ErrorCode] = ()
    """The refusals for which one of `Ghoul*` is left out, while the others go on."""
    next_steps: Mapping[ErrorCode, Message] = field(default_factory=dict)
    """By a refusal's code, the command to suggest."""
    fill_in: Callable[[Chat, Any, str], FilledIn | None] = lambda chat, character, text: None
    """Gets what follows `.r`. None if that names nothing on the character's sheet."""
    starts_a_check: Callable[[Any, str], bool] = lambda character, text: False
    """Whether what follows `.r`, which is no typed roll, is for this character's `is_check` command."""
    reword: Callable[[Chat, Refusal], Message | None] = lambda chat, refusal: None
    """The game's own wording for a refusal, chosen by its code and its place, if it has one."""

    @property
    def name(self) -> str:
        return self.spellings.partition(" ")[0]

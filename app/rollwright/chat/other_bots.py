"""What SealDice's players type for things that are not here, and what they can type instead."""

import re

from rollwright.chat.reading import TypedCommand
from rollwright.messages import Message, msg
from rollwright.notation.folding import fold

# Each pattern is for the start of a folded command, from its name on. A typed roll starts with its full stop.
_OUR_WAYS = {
    r"pc (?:save|保存)": msg("There is nothing to save: every change to a sheet is kept at once."),
    r"pc (?:load|加[载載])": msg(
        "No sheet is loaded over another: `.pc tag` and a name switches characters. "
        "`.pc copy` brings one from another table."
    ),
    r"pc (?:untagall|tag$)": msg(
        "A character belongs to one table, so there is nothing to unbind. "
        "`.pc tag` and a name switches characters, and `.pc new` starts another."
    ),
    r"set (?:info|clr|dnd|coc|[0-9])": msg(
        "No default die or system is set here: type the sides, as in `.r d20`. "
        "A character's sheet decides its game, and `.set` lists the house rules."
    ),
    r"ww set\b": msg(
        "Pools have no defaults to set: a d10 succeeds on 8, and a 10 adds a die. "
        "For 9-again, type `.ww 7a9`."
    ),
    r"st show [0-9]+$": msg("Values are not listed by size: `.st show` gives all, and `.st show str` one."),
    r"ri (?:[优優劣][势勢]|adv|dis)(?![a-z])": msg(
        "Initiative is one d10 and the sheet's value, with no advantage. `.ri +2` adds to it."
    ),
    r"log stat\b": msg("No statistics are kept. `.log get` sends the transcript, which has every roll."),
    r"log (?:del|rm|[删刪]除)": msg(
        "A chapter cannot be deleted, since its rolls must stay provable. `.log off` stops the recording."
    ),
    r"log (?:masterget|list [0-9])": msg(
        "Only a table's members get its chapters. In a private chat, choose it with `.table`, "
        "and then send `.log list` or `.log get`."
    ),
    r"log export .*\w@\w": msg("No mail is sent. `.log export` and a chapter's name sends you the file."),
    r"\. ?r(?:oll|h)? (?:.*[-+*/(] ?)?(?:[bp][0-9]*|f|[0-9]+c[0-9]+(?:m[0-9]+)?)(?![a-z0-9])": msg(
        "Bonus, penalty, Fate and Double Cross dice belong to other games, and are not rolled here. "
        "`.r 2d20kh1` keeps the better of two dice."
    ),
    r"\. ?rxh?(?![a-z])": msg(
        "Type `.r` for this: it reads a sheet's values, and a GM may end it with a mention."
    ),
    r"\. ?r(?:oll|h)? .*(?:d[0-9]+d[0-9]+d|d\()": msg(
        "A die's sides are a plain number, and dice cannot count other dice. Roll the inner dice first."
    ),
}
_HABITS = {re.compile(habit): answer for habit, answer in _OUR_WAYS.items()}


def our_way(typed: TypedCommand) -> Message | None:
    """Ask only about a command that was refused, so that a character may still be called `5` or `adv`."""
    text = fold(f"{typed.name or ''} {typed.text[:200]}")
    return next((answer for habit, answer in _HABITS.items() if habit.match(text)), None)

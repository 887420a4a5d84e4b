"""`.ea`: extended actions."""

import re
from typing import Any

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, new_name, not_understood
from rollwright.engine.chat.words import DELETE, LIST, NEW
from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.table import Named, any_private
from rollwright.games.d10.actions import api
from rollwright.games.d10.actions.rolls import ActionRolled, periods_in_parts, roll_action
from rollwright.games.d10.actions.shapes import StoredAction
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.sum_reading import names_a_trait, read_pool, read_sum
from rollwright.games.d10.notation.writing import pool_notation
from rollwright.games.d10.rules.checks import Check
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.typed_text import NUMBER, Trait, TypedText
from rollwright.messages import msg
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, escape_for_chat, translatable

_WORDS = Keywords(
    {
        "new": NEW,
        "list": LIST,
        "pause": "pause 暂停 搁置 пауза",
        "resume": "resume 继续 恢复 продолжить",
        "restart": "restart 重新开始 重来 заново",
        "drop": f"drop 放弃 бросить {DELETE}",
    }
)
_DEADLINE = re.compile(r"(?:deadline|期限|срок)(?=[ :=]*[0-9])[ :=]*")
_TIMES = re.compile(rf"[xх*] ?({NUMBER.pattern})")
_UNDER_WAY = ("active", "paused")
_MOST_LISTED = 20


@chat_command(
    "ea 延长 延长动作 длительное",
    help=translatable(
        "`.ea new Novel 7a10 dc15`, `.ea new Wall str+athletics dc20 deadline5`: "
        "start an extended action\n"
        "`.ea Novel`, `.ea Wall x3`: roll one period, or three\n"
        "`.ea list`, `.ea pause Novel`, `.ea resume Novel`, `.ea drop Novel`, `.ea restart Novel`"
    ),
    example=translatable(".ea new Novel 7a10 dc15"),
    mention_means="actor",
)
def _ea(chat: Chat, text: str) -> None:
    word, rest = _WORDS.at_start(text)
    known = chat.visible(StoredAction)
    under_way = [each for each in known if each.status in _UNDER_WAY]
    if word == "new":
        name, rest = names.first_name(rest)
        _new(chat, under_way, new_name(name), rest)
        return
    if word in (None, "list") and not rest:
        _list(chat, under_way)
        return
    # An action that has ended is found too, so that the refusal says how it ended.
    latest = {names.name_key(each.name): each for each in known}.values()
    is_under_way = names.first_match(under_way, list(names.name_first(rest)))[0]
    action, rest = chat.find_first(_nearest(chat, under_way) if is_under_way else list(latest), rest)
    typed = TypedText(rest)
    times = typed.take(_TIMES) if word is None else None
    typed.require_end()
    if word == "pause":
        chat.run(api.pause_action(action.id))
    elif word == "resume":
        chat.run(api.resume_action(action.id, api.Resumption()))
    elif word == "drop":
        chat.run(api.abandon_action(action.id))
    elif word == "restart":
        chat.run(api.restart_action(action.id))
    elif word == "list":
        _list(chat, [action])
    else:
        chat.roll(roll_action.with_fields(action.id, periods=int(times[1]) if times else 1), _tell_rolled)


def _nearest(chat: Chat, actions: list[Named]) -> list[Named]:
    """Of actions that share a name, keep the sender's own, or else the public ones."""

    def rank(action: Named) -> tuple[bool, bool]:
        return action.owner == chat.table.viewer.member_id, action.visibility == "public"

    best = {names.name_key(each.name): rank(each) for each in sorted(actions, key=rank)}
    return [each for each in actions if rank(each) == best[names.name_key(each.name)]]


def _tell_rolled(words: Words, event: SeenEvent[ActionRolled]) -> str:
    title, rolls, state = periods_in_parts(words, event)
    return f"{words.about(title, state)}\n{rolls}"


def _new(chat: Chat, under_way: list[Named], name: str, text: str) -> None:
    if names.whole_matches(under_way, name) or _WORDS.at_start(name)[0]:
        chat.is_secret |= any_private(names.whole_matches(under_way, name))
        raise not_understood(msg("This name is in use: give the action another."))
    fields: dict[str, Any] = {"name": name, "visibility": chat.visibility}
    typed, working = TypedText(text), ""
    if (after := typed.cut(_DEADLINE)) is not None:
        fields["deadline_periods"] = (deadline := TypedText(after)).number()
        text = f"{typed.rest} {deadline.rest}"
    if names_a_trait(text):
        character = chat.character(StoredCharacter)
        read, stats = read_sum(text, character.sheet), Stats(character.sheet)
        roll, check = read.as_sheet_roll(), read.terms
        if read.willpower or "save" in (roll or ()):
            raise not_understood(msg("An extended action takes no save and no willpower."))
        if roll:
            working = chat.words.series(Trait(each).name(chat.words) for each in roll["traits"])
            fields |= roll | {"character": character.id}
        else:
            working = read.working(chat.words, stats)
            fields["pool"] = read.pool(stats)
        if character.visibility != "public":
            fields["visibility"] = character.visibility
    else:
        check = read_pool(text)
        fields["pool"] = check.pool
    _start(chat, fields, check, working)


def _start(chat: Chat, fields: dict[str, Any], check: Check, working: str) -> None:
    if check.dc is None or check.label:
        raise not_understood(msg("Give a name, then a pool or traits, then the DC, and nothing more."))
    fields |= check.model_dump(include={"again", "bonus_successes", "lost_successes"}, exclude_defaults=True)

    def tell(words: Words, event: SeenEvent[api.ActionChange]) -> str:
        pool = " = ".join(filter(None, [working, pool_notation(event.data.action)]))
        how = words.say("`.ea {name}` rolls a period", name=escape_for_chat(fields["name"]))
        return f"{api.CREATED.text(words, event)}\n{words.clauses([pool, how])}"

    chat.run(api.create_action.with_fields(**fields, dc=check.dc), tell, has_extra_text=True)


def _list(chat: Chat, listed: list[Named]) -> None:
    words = chat.words
    if not listed:
        chat.say(words.say("No extended action is under way. `.help ea` shows how to start one."))
    for each in listed[-_MOST_LISTED:]:
        action = chat.table.get(StoredAction, each.id)
        state = [
            words.say("progress {successes}/{dc}", successes=action.successes, dc=action.dc),
            pool_notation(action),
            "" if action.status == "active" else words.say(action.status),
        ]
        chat.say_about(action, words.about(words.name(action.name), words.series(state)))
    if older := listed[:-_MOST_LISTED]:
        chat.say(words.say("and more"), secret=any_private(older))

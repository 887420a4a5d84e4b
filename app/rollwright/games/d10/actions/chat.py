"""`.ea`: extended actions."""

import re
from dataclasses import replace
from typing import Any

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import Chat, new_name, not_understood
from rollwright.engine.chat.words import CLEAR, DELETE, LIST, NEW, SHOW
from rollwright.engine.event_texts import SeenEvent
from rollwright.engine.jobs import Job
from rollwright.engine.table import Named, any_private
from rollwright.games.d10.actions import api
from rollwright.games.d10.actions.rolls import ActionRolled, odds_of, periods_in_parts, roll_action
from rollwright.games.d10.actions.shapes import NewAction, StoredAction
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.sum_reading import names_a_trait, read_pool, read_sum
from rollwright.games.d10.notation.writing import pool_notation
from rollwright.games.d10.rules.checks import Check
from rollwright.games.d10.rules.odds_shapes import ActionOdds
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.typed_text import NUMBER, SIGNED, Trait, TypedText
from rollwright.messages import msg
from rollwright.text.odds import chance_text
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, escape_for_chat, translatable
from rollwright.validation import validated

_WORDS = Keywords(
    {
        "new": f"{NEW} 开始 начать",
        "list": f"{LIST} {SHOW} 进度",
        "pause": "pause 暂停 搁置 пауза",
        "resume": "resume 继续 恢复 возобновить продолжить",
        "restart": "restart 重新开始 重来 заново",
        "drop": f"drop 放弃 бросить {DELETE}",
        "adjust": "adjust 调整 поправить",
        "deadline": "deadline 期限 срок",
        "share": "share 协作 合作 вместе",
    }
)
_DEADLINE = re.compile(r"(?:deadline|期限|срок)(?=[ :=]*[0-9])[ :=]*")
_TIMES = re.compile(rf"[xх*] ?({NUMBER.pattern})|({NUMBER.pattern}) ?(?:times|次|[个個]?[周週]期|раза?)")
_RUN_ON_TIMES = re.compile(r"(.*[^0-9 ])([0-9]+次)")
_NONE = Keywords({True: f"none 无 нет {CLEAR}"})
_LIKELY = (0.5, 0.9)
_UNDER_WAY = ("active", "paused")
_MOST_LISTED = 20


def _is_sharing(text: str) -> bool:
    return _WORDS.at_start(text)[0] == "share"


@chat_command(
    "ea 延长 延长动作 длительное",
    help=translatable(
        "`.ea new Novel 7a10 dc15`, `.ea new Wall str+athletics dc20 deadline5`: "
        "start an extended action\n"
        "`.ea Novel`, `.ea Wall x3`: roll one period, or three\n"
        "`.ea list`, `.ea pause Novel`, `.ea resume Novel`, `.ea drop Novel`, `.ea restart Novel`\n"
        "`.odds .ea Novel`: its chances. `.ea share Novel Mei`: Mei may roll it too\n"
        "`.ea adjust Novel +2`, `.ea deadline Novel 8`: a GM changes its progress, or its deadline"
    ),
    example=translatable(".ea new Novel 7a10 dc15"),
    mention_means="actor",
    has_odds=True,
    takes=lambda text: not _is_sharing(text),
)
def _ea(chat: Chat, text: str) -> None:
    word, rest = _WORDS.at_start(text)
    known = chat.visible(StoredAction)
    if names.whole_matches(known, text):  # an action may be called "Share the loot"
        word, rest = None, text
    if chat.wants_odds and not (rest and word in (None, "new")):
        raise not_understood(msg("This is no roll, so it has no odds and cannot be hidden."))
    under_way = [each for each in known if each.status in _UNDER_WAY]
    if word == "new":
        name, rest = names.first_name(rest)
        _new(chat, under_way, new_name(name), rest)
        return
    if word in (None, "list") and not rest:
        _list(chat, under_way)
        return
    if run_on := _RUN_ON_TIMES.fullmatch(rest):
        rest = rest if names.whole_matches(known, rest) else " ".join(run_on.groups())
    # An action that has ended is found too, so that the refusal says how it ended.
    latest = {names.name_key(each.name): each for each in known}.values()
    is_under_way = names.first_match(under_way, list(names.name_first(rest)))[0]
    action, rest = chat.find_first(_nearest(chat, under_way) if is_under_way else list(latest), rest)
    if word in ("adjust", "deadline", "share"):
        _change(chat, action, word, rest)
        return
    typed = TypedText(rest)
    times = typed.take(_TIMES) if word is None and not chat.wants_odds else None
    typed.require_end()
    if chat.wants_odds:
        stored = chat.table.get(StoredAction, action.id)
        is_secret = any_private([action]) or stored.private_sheet_of is not None
        _say_odds(chat, action.name, odds_of(chat.table, stored), is_secret)
    elif word == "pause":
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
        _roll(chat, chat.table.get(StoredAction, action.id), int(times[1] or times[2]) if times else 1)


# Here a mention is a helper, and not the one who acts.
_ea_share = replace(_ea, takes=_is_sharing, mention_means="character")


def _roll(chat: Chat, action: StoredAction, periods: int) -> None:
    """A collaborator rolls the action's traits from its own sheet."""
    fields: dict[str, Any] = {"periods": periods}
    if action.character and not action.locked and chat.table.viewer.member_id in action.collaborators:
        fields["character"] = chat.character(StoredCharacter).id
    chat.roll(roll_action.with_fields(action.id, **fields), _tell_rolled)


def _change(chat: Chat, action: Named, word: str, text: str) -> None:
    typed, is_cleared = TypedText(text), _NONE.get(text)
    if word == "share":
        helpers = [] if is_cleared else chat.find_several(chat.visible(StoredCharacter), text)
        owners = [each.owner for each in helpers if each.owner != action.owner]
        chat.run(api.update_action.with_fields(action.id, collaborators=owners))
        return
    chat.table.viewer.require_role("gm")
    number = typed.number(SIGNED if word == "adjust" else NUMBER)
    if word == "adjust":
        if not number:
            raise not_understood(msg("Give the successes to add or take, with + or -."))
        typed.require_end()
        chat.run(api.adjust_action.with_fields(action.id, successes=number, reason=""))
    elif is_cleared or (number is not None and not typed.rest):
        chat.run(api.update_action.with_fields(action.id, deadline_periods=number))
    else:
        raise not_understood(msg("Give the number of periods in all, or `none`."))


def _say_odds(chat: Chat, name: str, job: Job[ActionOdds], is_secret: bool) -> None:
    words = chat.words

    def text(odds: ActionOdds) -> str:
        endings = {
            words.say("success"): odds.completed,
            words.say("a blunder"): odds.blundered,
            words.say("out of time"): odds.expired,
            words.say("never ends"): odds.endless,
        }
        reached = (next((p for p in odds.by_period if p.completed >= least), None) for least in _LIKELY)
        by_then = {words.say("by period {n}", n=each.period): each.completed for each in reached if each}
        parts = (
            words.series(chance_text(words, what, chance) for what, chance in part.items() if chance)
            for part in (endings, by_then)
        )
        return words.about(words.name(name), words.clauses(parts))

    chat.say_later(job, text, secret=is_secret)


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
    if (names.whole_matches(under_way, name) and not chat.wants_odds) or _WORDS.at_start(name)[0]:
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
    if chat.wants_odds:
        _say_odds(
            chat, fields["name"], _odds_of_new(chat, fields, check.dc), fields["visibility"] != "public"
        )
        return

    def tell(words: Words, event: SeenEvent[api.ActionChange]) -> str:
        pool = " = ".join(filter(None, [working, pool_notation(event.data.action)]))
        how = words.say("`.ea {name}` rolls a period", name=escape_for_chat(fields["name"]))
        return f"{api.CREATED.text(words, event)}\n{words.clauses([pool, how])}"

    chat.run(api.create_action.with_fields(**fields, dc=check.dc), tell, has_extra_text=True)


def _odds_of_new(chat: Chat, fields: dict[str, Any], dc: int) -> Job[ActionOdds]:
    action, _ = api.new_action(chat.table, validated(NewAction, fields | {"dc": dc}), "")
    return odds_of(chat.table, action)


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

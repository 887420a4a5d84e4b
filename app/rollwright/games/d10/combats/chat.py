"""`.init` and `.stance`: a combat's order and turns."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import SECONDS_TO_NOTICE, Chat, not_understood, unread
from rollwright.engine.chat.words import CLEAR, DELETE, END, LIST, SHOW
from rollwright.engine.commands import Command
from rollwright.engine.event_texts import Detail, EventText, details_of
from rollwright.engine.table import Named, TableView
from rollwright.engine.viewers import ANYONE
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.combats import api, events
from rollwright.games.d10.combats.fighters import remove_d10_fighter, set_d10_initiative, surprise_d10_fighter
from rollwright.games.d10.combats.shapes import D10Fighter, StoredCombat
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.health.text import looks_text
from rollwright.games.d10.sheets.text import ailments_text
from rollwright.games.d10.typed_text import ANY_NUMBER, TypedText
from rollwright.messages import msg
from rollwright.notation.amounts import Amount, read_amount
from rollwright.refusal import Error, Refusal
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, translatable

NEXT_STEP = "next step"
"""The topic of the hint to end a turn, which is dropped if the same message ends it."""

_WORDS = Keywords(
    {
        "list": f"{LIST} {SHOW}",
        "end": f"{END} ed next 下一个 далее",
        "del": DELETE,
        "clr": CLEAR,
        "surprise": "surprise 突袭 врасплох",
        "set": "set 设置 设定 задать",
        "delay": "delay 延迟 延后 ждать",
    }
)
_WHAT_ENDS = Keywords({"end": "turn 回合 ход хода", "clr": "combat fight 战斗 бой боя"})
_STANCES = Keywords(
    {"parry": "parry 格挡 парировать парирование", "full": "full 全力防御 全防御 全防 полная глухая"}
)
_STANCE_NAMES = {"parry": translatable("parrying"), "full": translatable("in full defence")}
# A signed number could be a change or a total, so only `=` allows a plus. A minus is a total below 0.
_NAME_AND_TOTAL = re.compile(r"(?P<name>.*?\S)(?:\s*[=＝:：]\s*|\s+(?![+＋]))(?P<total>[-(（]?[\ddDкд]\S*)")
_PASSES_THE_TURN = (events.TURN_ENDED.name, events.DELAYED.name)


def private_fighters(table: TableView) -> dict[str, str]:
    return {
        each.character: each.public_name
        for combat in _active_combats(table)
        for each in combat.fighters
        if each.character and each.public_name and each.visibility != "public"
    }


def fighters_with_no_sheet(table: TableView) -> list[Named]:
    return [
        Named("fighter", each.id, each.name)
        for combat in _active_combats(table)
        for each in combat.fighters
        if not each.character and each.visibility == "public"
    ]


def _active_combats(table: TableView) -> list[StoredCombat]:
    return table.load_all(StoredCombat, status="active", mentioning="")


def combat_if_any(chat: Chat) -> StoredCombat | None:
    """If the console has started several, it is the sender's character's, or else the latest."""
    active = _active_combats(chat.table)
    own = chat.character_if_any(StoredCharacter) if len(active) > 1 else None
    return max(active, key=lambda each: (bool(own and own.combat == each.id), each.id), default=None)


def _combat(chat: Chat) -> StoredCombat:
    if (combat := combat_if_any(chat)) is None:
        raise Refusal(D10Error.combat_over, msg("There is no combat now: `.ri` starts one."))
    return combat


@chat_command(
    "init 先攻 инициатива",
    help=translatable(
        "`.init`: the order\n`.init end`: end the turn; with a name after it, only that fighter's\n"
        "`.init delay 1`: act later, at that initiative\n"
        "For a GM: `.init set Zombie 12`, `.init surprise Zombie`, `.init del Zombie`, "
        "and `.init clr` to end the combat"
    ),
    example=translatable(".init end"),
    second_words=_WORDS,
    takes_an_actor=lambda _, text: _WORDS.at_start(text)[0] == "delay",
    runs_once=True,
    may_follow=lambda text: _WORDS.get(text) == "end",
)
def _init(chat: Chat, text: str) -> None:
    word, rest = _WORDS.at_start(text)
    if rest and word not in ("end", "del", "surprise", "set", "delay"):
        raise unread(rest)
    combat = _combat(chat)
    ended = _WHAT_ENDS.get(rest) if word == "end" else None
    if ended and not names.matches_in_any_case(_fighters(chat, combat), rest):
        word, rest = ended, ""
    if word == "end":
        if rest:
            acting = {each.id for each in combat.all_acting()}
            _require_turn(any(each.id in acting for each in _fighters_named(chat, combat, rest)))
        elif chat.names_its_character:
            _require_turn(any(combat.is_turn_of(each.id) for each in chat.actors))
        else:
            _require_time_to_notice(chat)
        _end_turn(chat, combat)
    elif word == "clr":
        is_over = as_lines(lambda words, _: [words.say("The combat is over.")], events.upkeep)
        chat.run(api.finish_d10_combat(combat.id), is_over)
    elif word == "del":
        _for_fighters(chat, combat, rest, remove_d10_fighter, events.leaves)
    elif word == "surprise":
        _for_fighters(chat, combat, rest, surprise_d10_fighter, events.is_surprised)
    elif word == "set":
        _set_initiative(chat, combat, rest)
    elif word == "delay":
        if (to := (typed := TypedText(rest)).number(ANY_NUMBER)) is None or typed.rest:
            raise not_understood(msg("Give the lower initiative to wait for, as in `.init delay 1`."))
        _require_no_other_is_meant(chat, combat)
        delay = api.delay_d10_turn.with_fields(combat.id, to=to)
        chat.run(delay, as_lines(events.delays, events.whose_turn))
    else:
        for line in _order(chat, combat):
            chat.say(line)


def _set_initiative(chat: Chat, combat: StoredCombat, text: str) -> None:
    chat.table.viewer.require_role("gm")
    if not (typed := _NAME_AND_TOTAL.fullmatch(text)):
        detail = msg("Give the fighter's name, and then its new initiative.")
        raise Refusal(Error.bad_command, detail, example=msg(".init set Zombie 12"))
    chosen = _fighters_named(chat, combat, typed["name"])

    def set_to(total: int) -> None:
        def act(fighter: Named) -> None:
            turn = events.whose_turn if fighter is chosen[-1] else turn_if_it_did_anything
            command = set_d10_initiative.with_fields(combat.id, fighter.id, initiative=total)
            chat.run(command, as_lines(events.has_new_initiative, turn))

        chat.for_each(chosen, act)

    amount = read_amount(typed["total"])
    rehearse_extremes(chat, amount, set_to)
    chat.carry_out(partial(set_to, initiative_from(chat, amount)))


def rehearse_extremes(chat: Chat, amount: Amount, step: Callable[[int], object]) -> None:
    for total in {amount.least, amount.most}:
        chat.rehearse(partial(step, total))
    chat.rehearse(partial(initiative_from, chat, amount))


def initiative_from(chat: Chat, amount: Amount) -> int:
    return chat.roll_total(amount.roll, chat.words.say("Initiative")) if amount.roll else amount.least


def _for_fighters(
    chat: Chat,
    combat: StoredCombat,
    text: str,
    command: Callable[[str, str], Command[events.D10CombatChange]],
    detail: Detail[events.D10CombatChange],
) -> None:
    # The acting fighter goes last, so that no turn begins for another of them.
    chosen = sorted(_fighters_named(chat, combat, text), key=lambda each: each.id == combat.turn)

    def act(fighter: Named) -> None:
        turn = events.whose_turn if fighter is chosen[-1] else turn_if_it_did_anything
        chat.run(command(combat.id, fighter.id), as_lines(detail, turn))

    chat.for_each(chosen, act)


@chat_command(
    "end 结束 конец",
    help=translatable(
        "`.end`: end your turn\n`.atk Zombie .end`: after any other command, act and then end it"
    ),
    example=translatable(".atk Zombie .end"),
    takes=lambda text: not text or bool(_WHAT_ENDS.get(text)) or names.starts_with_a_mention(text),
    runs_once=True,
    may_follow=lambda text: _WHAT_ENDS.get(text) != "clr",
    mention_means="actor",
)
def _end(chat: Chat, text: str) -> None:
    if _WHAT_ENDS.get(text) == "clr":
        _init.run(chat, "clr")
        return
    _require_no_other_is_meant(chat, combat := _combat(chat))
    _end_turn(chat, combat)


def suggest_ending_the_turn(chat: Chat, actor: StoredCharacter) -> None:
    """Only in a combat's first turn."""
    combat = chat.table.linked(StoredCombat, actor.combat) if actor.combat else None
    if combat and not combat.started and combat.is_turn_of(actor.id):
        chat.say(chat.words.say("`.init end` passes the turn on."), topic=NEXT_STEP)


def _end_turn(chat: Chat, combat: StoredCombat) -> None:
    chat.say("", topic=NEXT_STEP)
    chat.run(api.end_d10_turn(combat.id), as_lines(events.whose_turn))


@chat_command(
    "stance 姿态 стойка",
    help=translatable("`.stance parry`, `.stance full`: in your turn, defend until your next"),
    example=translatable(".stance parry"),
    mention_means="actor",
)
def _stance(chat: Chat, text: str) -> None:
    if (stance := _STANCES.get(text)) is None:
        raise unread(text)
    _require_no_other_is_meant(chat, combat := _combat(chat))
    chat.run(api.take_d10_stance.with_fields(combat.id, stance=stance))


def _require_no_other_is_meant(chat: Chat, combat: StoredCombat) -> None:
    """These commands affect the acting fighter, so refuse them if the sender may have meant another."""
    meant = chat.character_if_any(StoredCharacter)
    if meant and (meant.npc or meant.combat or chat.names_its_character):
        _require_turn(any(map(combat.is_turn_of, [meant.id, *(each.id for each in chat.actors)])))
    else:
        _require_time_to_notice(chat)


def _require_turn(is_its_turn: bool) -> None:
    if not is_its_turn:
        raise Refusal(D10Error.no_turn, msg("It is not this character's turn. `.init` shows whose it is."))


def _require_time_to_notice(chat: Chat) -> None:
    """Refuse a command that names no fighter if the turn has only just passed, as it may mean the last one.

    That catches a double tap, and a GM's message that crosses a player's. It does not apply to a player when
    someone else passed the turn, or to anyone who has acted since.
    """
    for event_type, member_id in chat.recent_events(SECONDS_TO_NOTICE):
        is_own = member_id == chat.table.viewer.member_id
        if event_type in _PASSES_THE_TURN and (is_own or chat.table.is_gm):
            detail = msg(
                "The turn has only just passed on, so nothing is changed. If you mean the new turn, "
                "send this again in a few seconds. `.init end` and a name ends that fighter's turn at once."
            )
            raise Refusal(D10Error.no_turn, detail)
        if is_own or event_type in _PASSES_THE_TURN:
            return


def _fighters_named(chat: Chat, combat: StoredCombat, typed: str) -> list[Named]:
    return chat.find_several(_fighters(chat, combat), typed)


def _fighters(chat: Chat, combat: StoredCombat) -> list[Named]:
    viewer = chat.table.viewer
    fighters = [
        Named("fighter", each.id, each.name, each.public_name, visibility=each.visibility)
        if viewer.sees(each.visibility, each.owner)
        else Named("fighter", each.id, each.public_name or chat.words.say("someone unknown"))
        for each in combat.fighters
    ]
    # The console can add namesakes with no sheet, which no command renames. They go by `12 Guard`.
    counts = Counter(names.name_key(each.name) for each in fighters)
    for at, (each, fighter) in enumerate(zip(fighters, combat.fighters, strict=True)):
        if counts[names.name_key(each.name)] > 1 and not fighter.character:
            fighters[at] = each._replace(name=f"{fighter.initiative} {each.name}")
    return fighters


def _order(chat: Chat, stored: StoredCombat) -> Iterator[str]:
    """As a spectator sees it."""
    words, combat, acting = chat.words, stored.shown_to(ANYONE), {each.id for each in stored.all_acting()}
    public = {each.id: each.character for each in stored.fighters if each.visibility == "public"}
    yield words.say("Round {round}", round=combat.round) if combat.round else words.say("Surprise round")
    for each in combat.order:
        name = words.name(each.name) if each.name else words.say("someone unknown")
        line = f"{'▶' if each.id in acting else '·'} {each.initiative} {name}"
        character = chat.table.linked(StoredCharacter, own) if (own := public.get(each.id)) else None
        yield words.aside(line, [words.series(_remarks(words, each, character))])


def _remarks(words: Words, fighter: D10Fighter, public: StoredCharacter | None) -> Iterator[str]:
    """A public sheet tells its conditions with their points, and a private one only what can be seen."""
    yield looks_text(words, fighter.replace(visible=[]) if public else fighter, if_unhurt=False)
    if public and not fighter.dead:
        yield ailments_text(words, public.stats())
    if fighter.flat_footed:
        yield words.say("flat-footed")
    if fighter.stance:
        yield words.say(_STANCE_NAMES[fighter.stance])


def turn_if_it_did_anything(words: Words, event: events.CombatEvent) -> Iterator[str]:
    if event.data.upkeep or event.data.private_upkeep:
        yield from events.whose_turn(words, event)


def as_lines(*details: Detail[events.D10CombatChange]) -> EventText[events.D10CombatChange]:
    return lambda words, event: "\n".join(details_of(words, event, details))

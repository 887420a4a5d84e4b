"""`.ri`, `.init` and `.stance`: a combat's order and turns."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from rollwright.engine.chat import names
from rollwright.engine.chat.commands import chat_command
from rollwright.engine.chat.conversation import SECONDS_TO_NOTICE, Chat, new_name, not_understood, unread
from rollwright.engine.chat.several import OneOfAll, numbered
from rollwright.engine.chat.words import CLEAR, DELETE, END, LIST, SHOW
from rollwright.engine.commands import Command
from rollwright.engine.event_texts import Detail, EventText, details_of
from rollwright.engine.table import Named, TableView, any_private
from rollwright.engine.viewers import ANYONE
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.combats import api, events
from rollwright.games.d10.combats.fighters import remove_d10_fighter, surprise_d10_fighter
from rollwright.games.d10.combats.shapes import D10Fighter, StoredCombat
from rollwright.games.d10.errors import D10Error
from rollwright.games.d10.health.text import looks_text
from rollwright.games.d10.rules.combats import MAX_FIGHTERS
from rollwright.games.d10.sheets.text import ailments_text
from rollwright.games.d10.typed_text import ANY_NUMBER, NUMBER, TypedText
from rollwright.messages import msg
from rollwright.notation.folding import fold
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
        "delay": "delay 延迟 延后 ждать",
    }
)
_STANCES = Keywords(
    {"parry": "parry 格挡 парировать парирование", "full": "full 全力防御 全防御 全防 полная глухая"}
)
_STANCE_NAMES = {"parry": translatable("parrying"), "full": translatable("in full defence")}
_BETWEEN_FIGHTERS = re.compile(r"\s*[,，、;；\n]\s*")
_APART = re.compile(r"(?: (?:each|отдельно)|各自|分[别別])$")
_TOTAL = re.compile(rf"{NUMBER.pattern}(?![a-zа-я])")
# As in `.ri 12 Guard +2`, `.ri 1 d20` or `.ri 12 Guard 9 Thug`.
_NOT_ONLY_A_NAME = re.compile(r"(?:\+| -|^-) ?[0-9]|^[dкд][0-9]|(?:^| )[0-9]+ ")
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


def _combat_if_any(chat: Chat) -> StoredCombat | None:
    """If the console has started several, it is the sender's character's, or else the latest."""
    active = _active_combats(chat.table)
    own = chat.character_if_any(StoredCharacter) if len(active) > 1 else None
    return max(active, key=lambda each: (bool(own and own.combat == each.id), each.id), default=None)


def _combat(chat: Chat) -> StoredCombat:
    if (combat := _combat_if_any(chat)) is None:
        raise Refusal(D10Error.combat_over, msg("There is no combat now: `.ri` starts one."))
    return combat


@chat_command(
    "ri 参战 вбой",
    help=translatable(
        "`.ri`: roll initiative and join the combat, or start one\n"
        "`.ri Zombie, Mei`: a GM brings others in\n"
        "`.ri Zombie*`: all its copies, with one initiative and one turn. "
        "With `each` after it, each has its own\n"
        "`.ri 12 Guard`: a fighter with no sheet"
    ),
    example=translatable(".ri"),
)
def _ri(chat: Chat, text: str) -> None:
    newcomers = _newcomers(chat, text)
    for fighter in newcomers:
        tell = _lines(
            events.joins, events.whose_turn if fighter is newcomers[-1] else _turn_if_it_did_anything
        )
        if combat := _combat_if_any(chat):
            chat.run(api.add_d10_fighter.with_fields(combat.id, **fighter), tell)
        else:
            chat.say(chat.words.say("A combat begins. `.ri` joins it, and `.init` shows the order."))
            chat.run(
                api.create_d10_combat.with_fields(name=chat.words.say("Combat"), fighters=[fighter]), tell
            )


def _newcomers(chat: Chat, text: str) -> list[dict[str, Any]]:
    with_no_sheet = fighters_with_no_sheet(chat.table)
    if not text:
        own = chat.character(StoredCharacter)
        _require_no_namesake(with_no_sheet, own.name)
        chat.introduce(Named(own.kind, own.id, own.name, own.public_name, own.npc, own.visibility))
        return [{"character": own.id}]
    characters = chat.visible(StoredCharacter)
    entries = [text] if names.whole_matches(characters, text) else _BETWEEN_FIGHTERS.split(text)
    if len(entries) > MAX_FIGHTERS:
        raise not_understood(
            msg("A combat holds at most {most} fighters: remove one first.", most=MAX_FIGHTERS)
        )
    newcomers: list[dict[str, Any]] = []
    for entry in entries:
        if names.whole_matches(characters, entry) or not TypedText(entry).peek(ANY_NUMBER):
            typed = TypedText(entry)
            is_apart = not names.whole_matches(characters, entry) and typed.cut(_APART) is not None
            chosen = chat.find_several(characters, typed.rest if is_apart else entry)
            for character in chosen:
                _require_no_namesake(with_no_sheet, character.name)
                chat.introduce(character)
            newcomers += _in_groups(chosen, shares=chat.table.is_gm and not is_apart)
        else:
            total, name = _total_and_name(chat, characters, TypedText(entry))
            _require_no_namesake(with_no_sheet, name)
            with_no_sheet.append(Named("fighter", "", name))
            newcomers.append({"name": name, "initiative": total})
    return newcomers


def _in_groups(chosen: list[Named], *, shares: bool) -> Iterator[dict[str, Any]]:
    """The copies in a range or under a star share one initiative and one turn."""

    def group_of(each: Named) -> str:
        return numbered(each.name)[0] if shares and isinstance(each, OneOfAll) else each.id

    for _, (first, *others) in groupby(chosen, group_of):
        yield {"character": first.id, "sharing": [each.id for each in others]}


def _total_and_name(chat: Chat, characters: list[Named], typed: TypedText) -> tuple[int, str]:
    """Of a fighter with no sheet."""
    total = typed.number(_TOTAL)
    is_a_name = typed.rest and (names.is_quoted(typed.rest) or not _NOT_ONLY_A_NAME.search(fold(typed.rest)))
    if total is None or not is_a_name:
        raise not_understood(
            msg("A character rolls its own initiative. A number and a name add a fighter with no sheet.")
        )
    if not chat.table.is_gm:
        raise Refusal(Error.forbidden, msg("Only a GM adds a fighter with no sheet. `.ri` rolls for you."))
    if with_a_sheet := names.whole_matches(characters, name := new_name(typed.rest)):
        chat.is_secret |= any_private(with_a_sheet)
        detail = msg("“{name}” has a sheet, so it rolls its own initiative: leave the number out.", name=name)
        raise Refusal(Error.bad_command, detail, example=None)
    return total, name


def _require_no_namesake(fighters: list[Named], name: str) -> None:
    if names.whole_matches(fighters, name):
        detail = msg(
            "“{name}” is in the combat already. Choose another name, or first take it out with `.init del`.",
            name=name,
        )
        raise Refusal(Error.bad_command, detail, example=None)


@chat_command(
    "init 先攻 инициатива",
    help=translatable(
        "`.init`: the order\n`.init end`: end the turn; with a name after it, only that fighter's\n"
        "`.init delay 1`: act later, at that initiative\n"
        "For a GM: `.init surprise Zombie`, `.init del Zombie`, and `.init clr` to end the combat"
    ),
    example=translatable(".init end"),
    runs_once=True,
    may_follow=lambda text: _WORDS.get(text) == "end",
)
def _init(chat: Chat, text: str) -> None:
    word, rest = _WORDS.at_start(text)
    if rest and word not in ("end", "del", "surprise", "delay"):
        raise unread(rest)
    combat = _combat(chat)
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
        is_over = _lines(lambda words, _: [words.say("The combat is over.")], events.upkeep)
        chat.run(api.finish_d10_combat(combat.id), is_over)
    elif word == "del":
        _for_fighters(chat, combat, rest, remove_d10_fighter, events.leaves)
    elif word == "surprise":
        _for_fighters(chat, combat, rest, surprise_d10_fighter, events.is_surprised)
    elif word == "delay":
        if (to := (typed := TypedText(rest)).number(ANY_NUMBER)) is None or typed.rest:
            raise not_understood(msg("Give the lower initiative to wait for, as in `.init delay 1`."))
        _require_no_other_is_meant(chat, combat)
        delay = api.delay_d10_turn.with_fields(combat.id, to=to)
        chat.run(delay, _lines(events.delays, events.whose_turn))
    else:
        for line in _order(chat, combat):
            chat.say(line)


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
        turn = events.whose_turn if fighter is chosen[-1] else _turn_if_it_did_anything
        chat.run(command(combat.id, fighter.id), _lines(detail, turn))

    chat.for_each(chosen, act)


@chat_command(
    "end 结束 конец",
    help=translatable(
        "`.end`: end your turn\n`.atk Zombie .end`: after any other command, act and then end it"
    ),
    example=translatable(".atk Zombie .end"),
    takes=lambda text: not text or names.starts_with_a_mention(text),
    runs_once=True,
    may_follow=lambda text: True,
    mention_means="actor",
)
def _end(chat: Chat, _: str) -> None:
    _require_no_other_is_meant(chat, combat := _combat(chat))
    _end_turn(chat, combat)


def suggest_ending_the_turn(chat: Chat, actor: StoredCharacter) -> None:
    """Only in a combat's first turn."""
    combat = chat.table.linked(StoredCombat, actor.combat) if actor.combat else None
    if combat and not combat.started and combat.is_turn_of(actor.id):
        chat.say(chat.words.say("`.init end` passes the turn on."), topic=NEXT_STEP)


def _end_turn(chat: Chat, combat: StoredCombat) -> None:
    chat.say("", topic=NEXT_STEP)
    chat.run(api.end_d10_turn(combat.id), _lines(events.whose_turn))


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
    return chat.find_several(fighters, typed)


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


def _turn_if_it_did_anything(words: Words, event: events.CombatEvent) -> Iterator[str]:
    if event.data.upkeep or event.data.private_upkeep:
        yield from events.whose_turn(words, event)


def _lines(*details: Detail[events.D10CombatChange]) -> EventText[events.D10CombatChange]:
    return lambda words, event: "\n".join(details_of(words, event, details))

"""`.fight`: starting a conflict, who is in it, and its end."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from rollwright.engine.chat.commands import Awaited, chat_command
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.several import ListReader, OneOfAll
from rollwright.engine.chat.words import DELETE, END, SHOW
from rollwright.engine.event_texts import SeenEvent, name_of
from rollwright.engine.table import Named, TableView, any_private
from rollwright.games.aspects.characters.cards import ranks_line
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.chat_refusals import about, approved
from rollwright.games.aspects.conflicts import api
from rollwright.games.aspects.conflicts.endings import active_conflicts, participant
from rollwright.games.aspects.conflicts.shapes import NewConflict, StoredChallenge, StoredConflict
from rollwright.games.aspects.contests.move_reading import VERSUS
from rollwright.games.aspects.errors import AspectsError
from rollwright.games.aspects.rules.conflicts import MAX_PER_SIDE
from rollwright.games.aspects.typed_names import MOST_LISTED, matches, require_no_more, take, tidy
from rollwright.messages import msg
from rollwright.refusal import Refusal
from rollwright.text.rolls import versus
from rollwright.text.typed_words import Keywords
from rollwright.text.words import Words, escape_for_chat, translatable
from rollwright.validation import validated

_LONGEST_SIDE_NAME = 100
_LONGEST_LIST_OF_NAMES = 4000
_SECOND_WORDS = Keywords(
    {"add": "add 加入 добавить", "del": f"{DELETE} leave 退出 выйти", "end": END, "show": SHOW}
)
_JOINERS = Keywords({"vs": VERSUS, "and": "and & + 和 与 и", "with": "с со"})


def fighters(table: TableView) -> Mapping[str, str]:
    return {each: name for one in active_conflicts(table) for each, name in one.public_names.items()}


def awaited(table: TableView) -> set[Awaited]:
    """Each defender's oldest challenge, which is the one that `.def` answers."""
    waiting = [each for conflict in active_conflicts(table) for each in conflict.challenges]
    return {Awaited(*pair) for pair in {each.defender: each.id for each in reversed(waiting)}.items()}


@chat_command(
    "fight 冲突 бой конфликт",
    help=translatable(
        "`.fight Anya, Boris vs Golem`: a GM starts a fight\n"
        "`.fight`: who is in it, and who must answer\n"
        "`.fight add Wolf vs Anya`, `.fight del Boris`: someone joins, or leaves\n"
        "`.fight end`, `.fight end Anya`: a GM ends it, with no winner or with Anya's side"
    ),
    example=translatable(".fight Anya vs Golem"),
    longest=_LONGEST_LIST_OF_NAMES,
    lists_names=True,
)
def fight(chat: Chat, text: str) -> None:
    word, rest = _SECOND_WORDS.at_start(text := tidy(text))
    if word == "add":
        _add(chat, rest)
    elif word == "del":
        _withdraw(chat, rest)
    elif word == "end":
        _end(chat, rest)
    elif rest:
        _start(chat, text)
    else:
        _show(chat)


@contextmanager
def telling_the_end(chat: Chat, *characters: Character) -> Iterator[None]:
    """The end of a conflict is public, even if a private event brings it about."""
    before = {one.id for each in characters for one in active_conflicts(chat.table, each.id)}
    yield
    for conflict_id in sorted(before):
        if (after := chat.table.get(StoredConflict, conflict_id)).status != "active":
            chat.say(_result(chat, after))


@contextmanager
def telling_what_goes_on(chat: Chat) -> Iterator[None]:
    before = {each.id for each in active_conflicts(chat.table)}
    yield
    if any(each.id not in before for each in active_conflicts(chat.table)):
        chat.say(chat.words.say("The fight is on again."))


def known_as(chat: Chat, character_id: str) -> str:
    """What the channel calls a character of a conflict."""
    name = participant(chat.table, character_id).name_in_public
    return chat.words.name(name) if name else chat.words.say("someone unknown")


def is_seen_to_be_out(character: Character) -> bool:
    """Whoever attacks an NPC learns that it is out, but a challenge tells nothing of a private sheet."""
    return not character.standing and (character.npc or character.visibility == "public")


def challenge_prompt(chat: Chat, challenge: StoredChallenge) -> str:
    words, defender = chat.words, participant(chat.table, challenge.defender)
    usable = [each.name for each in defender.aspects if not (each.armor or defender.why_spent(each))]
    choices = [words.say("`.def {aspect}`", aspect=escape_for_chat(name)) for name in usable[:MOST_LISTED]]
    if defender.visibility != "public" or not choices:
        choices = [words.say("`.def` and an Aspect")]
    return words.say(
        "{attacker} attacks! {defender}, answer: {choices}, or just `.def`",
        attacker=known_as(chat, challenge.attacker.character),
        defender=known_as(chat, defender.id),
        choices=words.series(choices),
    )


def no_fight() -> Refusal:
    return Refusal(AspectsError.conflict_over, msg("No fight is on. A GM starts one: `.fight Anya vs Golem`"))


def _current(chat: Chat) -> StoredConflict:
    """The newest. Chat starts one at a time, but the console may start more."""
    if not (active := active_conflicts(chat.table)):
        raise no_fight()
    return active[-1]


def _read_sides(chat: Chat, text: str, *, is_a_start: bool = False) -> list[list[Named]]:
    """`Аня с Волком` has two sides only if nothing else parts them, and if it starts a fight."""
    with_parts = is_a_start and not any(_JOINERS.get(word) == "vs" for word in text.split())
    candidates, sides = chat.visible(Character), [list[Named]()]
    several, needs_a_name = ListReader(candidates), True
    while text:
        joiner, rest = _JOINERS.at_start(text)
        found, after = matches(candidates, text)
        if joiner and not needs_a_name and (not found or len(after) >= len(rest)):
            sides += [[]] if joiner == "vs" or (joiner == "with" and with_parts) else []
            text, needs_a_name = rest, True
        else:
            entries, after_several = several.at_start(text)
            if entries and len(after_several) < len(after):  # as in `Wolf*` or `Wolf2-4`
                after = after_several.lstrip(" ,;")
            else:
                entries = [found]
            picked = (chat.only(each, candidates) for each in entries)
            sides[-1] += [
                each for each in picked if not (isinstance(each, OneOfAll) and each.status == "out")
            ]
            text, needs_a_name = after, False
        if len(sides) > 2:
            break
        if len(sides[-1]) > MAX_PER_SIDE:
            raise not_understood(
                msg("A side holds {most} characters: withdraw one first.", most=MAX_PER_SIDE)
            )
    if len(sides) != 2 or not all(sides):
        raise not_understood(msg("Name two sides, with `vs` between them."))
    return sides


def _able(chat: Chat, named: Named) -> Character:
    chat.introduce(named)
    character = approved(chat.table.get(Character, named.id))
    with about(character.name):
        character.require_standing()
    return character


def _start(chat: Chat, text: str) -> None:
    chat.table.viewer.require_role(api.create_conflict.minimum_role)
    if active_conflicts(chat.table):
        detail = msg("A fight is on. `.fight end` ends it, and `.fight add Wolf vs Anya` brings someone in.")
        raise Refusal(AspectsError.in_conflict, detail)
    words, sides = chat.words, []
    for side in _read_sides(chat, text, is_a_start=True):
        name = words.series(_able(chat, each).name_in_public or "?" for each in side)
        name = name if len(name) <= _LONGEST_SIDE_NAME else name[:_LONGEST_SIDE_NAME] + "…"
        sides.append({"name": name, "characters": [each.id for each in side]})
    body = validated(NewConflict, {"name": words.say("Fight"), "sides": sides})

    def tell(words: Words, _: object) -> str:
        names = (words.series(known_as(chat, each) for each in side.characters) for side in body.sides)
        foe = participant(chat.table, body.sides[1].characters[0]).name_in_public or ""
        return words.say(
            "Fight! {sides}\nTo attack: `.atk {foe}` and an Aspect",
            sides=versus(words, *names),
            foe=escape_for_chat(foe),
        )

    chat.run(api.create_conflict(body), tell, has_extra_text=True)


def _side_of(conflict: StoredConflict, named: Named) -> int:
    if (side := conflict.side_of(named.id)) is None:
        raise not_understood(msg("“{name}” is not in the fight.", name=named.name))
    return side


def _add(chat: Chat, text: str) -> None:
    chat.table.viewer.require_role(api.add_participant.minimum_role)
    conflict, (newcomers, foes) = _current(chat), _read_sides(chat, text)
    chat.is_secret |= any_private(foes)
    if len(sides := {1 - _side_of(conflict, each) for each in foes}) > 1:
        raise not_understood(msg("Name two sides, with `vs` between them."))
    for each in newcomers:
        joining = api.add_participant.with_fields(
            conflict.id, character=_able(chat, each).id, side=min(sides)
        )
        with about(each.name):
            chat.run(joining, _joined)


def _joined(words: Words, event: SeenEvent[api.ParticipantChange]) -> str:
    return words.say("{name} joins the fight.", name=name_of(words, event, event.data.request.character))


def _in_the_fight(chat: Chat, conflict: StoredConflict, text: str) -> str:
    chosen, rest = take(
        chat, [each for each in chat.targets(Character) if each.id in conflict.characters], text
    )
    require_no_more(rest)
    return chosen.id


def _withdraw(chat: Chat, text: str) -> None:
    conflict = _current(chat)
    character = (
        participant(chat.table, _in_the_fight(chat, conflict, text)) if text else chat.character(Character)
    )
    if character.id not in conflict.characters:
        raise not_understood(msg("“{name}” is not in the fight.", name=character.name))
    chat.table.require_owner(character)  # the command would say that a private one does not exist
    said = chat.words.say("{name} leaves the fight.", name=known_as(chat, character.id))
    with telling_the_end(chat, character):
        chat.run(api.remove_participant(conflict.id, character.id), lambda *_: said)


def _end(chat: Chat, text: str) -> None:
    conflict = _current(chat)
    winner = conflict.side_of(_in_the_fight(chat, conflict, text)) if text else None
    finish = api.finish_conflict.with_fields(conflict.id, winner=winner)
    chat.run(finish, lambda *_: _result(chat, chat.table.get(StoredConflict, conflict.id)))


def _result(chat: Chat, conflict: StoredConflict) -> str:
    words = chat.words
    if conflict.winner is not None:
        winners = words.series(known_as(chat, each) for each in conflict.sides[conflict.winner].characters)
        return words.say("The fight is over. Victory: {names}", names=winners or words.say("someone unknown"))
    if conflict.outcome == "draw":
        return words.say("The fight is over: nobody is left standing.")
    return words.say("The fight is over.")


def _show(chat: Chat) -> None:
    words, conflict = chat.words, _current(chat)

    def line(character_id: str) -> str:
        character = participant(chat.table, character_id)
        if character.visibility == "public":
            return ranks_line(words, character)
        return words.aside(known_as(chat, character_id), [words.say("out")] * is_seen_to_be_out(character))

    first, second = ("\n".join(map(line, side.characters)) for side in conflict.sides)
    chat.say(
        words.say(
            "Fight, round {round}\n{first}\n— vs —\n{second}",
            round=conflict.round + 1,
            first=first,
            second=second,
        )
    )
    for challenge in conflict.challenges[:MOST_LISTED]:
        chat.say(challenge_prompt(chat, challenge))

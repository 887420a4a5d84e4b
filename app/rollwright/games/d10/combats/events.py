"""The events of combats, and their words. Each holds its combat as a spectator sees it."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from rollwright.engine.event_texts import D, Detail, SeenEvent, details_of, name_in
from rollwright.engine.event_types import EventType, scored_if_rolled
from rollwright.engine.routes import answered_as
from rollwright.games.d10.combats.shapes import D10Combat, D10Fighter
from rollwright.games.d10.rules.attacks import Stance
from rollwright.games.d10.rules.initiative import D10Initiative, D10InitiativeResult, roll_initiative
from rollwright.games.d10.scenes.upkeep import LONGEST_NAME, D10Upkeep, upkeep_clauses
from rollwright.shapes import Input, MayBeAbsent, Shape
from rollwright.text.rolls import signed
from rollwright.text.words import Words, translatable

_STANCES = {"parry": translatable("{name} parries"), "full": translatable("{name} takes full defence")}
_FIGHTERS_SHOWN = 10  # to keep a text within its usual length


class D10StanceChoice(Input):
    """How the acting fighter defends until its next turn."""

    stance: Stance
    """`parry` adds its better close-combat skill to parry, and `full` its base defence to dodge."""


@answered_as("D10CombatEvent")
class D10CombatChange(Shape):
    """A combat after a change."""

    combat: D10Combat
    """The combat as it now stands, and as a spectator sees it. `names` has the names that the caller sees."""
    fighters: list[D10Fighter]
    """Those who joined, left, were surprised, delayed, took a stance, ended their turn or were changed."""
    upkeep: list[D10Upkeep]
    """What the passing time did to public characters. Of a private one it has only damage and death."""
    private_upkeep: MayBeAbsent[list[D10Upkeep]] = None
    """All that it did to private ones. Only for a caller who may see every character in the event."""


@answered_as("D10JoinEvent")
class D10FightersJoined(D10CombatChange):
    """A combat with new fighters."""

    request: D10Initiative | None
    """Who rolled initiative; null if nobody did."""
    result: D10InitiativeResult | None
    """What they rolled."""


@answered_as("D10StanceEvent")
class D10StanceTaken(D10CombatChange):
    """A combat whose acting fighter took a stance."""

    request: D10StanceChoice
    """The stance."""


CombatEvent = SeenEvent[D10CombatChange]


def _begins(words: Words, event: CombatEvent) -> Iterator[str]:
    order = list(_by_turn(event.data.combat.order).values())
    listed = [f"{_names(words, event, each)} {each[0].initiative}" for each in order[:_FIGHTERS_SHOWN]]
    more = words.say("and more") if order[_FIGHTERS_SHOWN:] else ""
    begins = words.say("The combat {name} begins", name=name_in(words, event, "combat"))
    yield words.aside(begins, [words.series([*listed, more])])


def _about_the_fighter(message: str) -> Detail[D10CombatChange]:
    def detail(words: Words, event: CombatEvent) -> Iterator[str]:
        fighters = event.data.fighters
        yield words.say(message, name=_names(words, event, fighters), initiative=fighters[0].initiative)

    return detail


def _stance(words: Words, event: SeenEvent[D10StanceTaken]) -> Iterable[str]:
    return _about_the_fighter(_STANCES[event.data.request.stance])(words, event)


def whose_turn(words: Words, event: CombatEvent) -> Iterator[str]:
    combat = event.data.combat
    if acting := next((each for each in combat.order if each.id == combat.turn), None):
        group = _by_turn(combat.order)[acting.group or acting.id]
        name = _names(
            words, event, [acting, *(each for each in group if each is not acting and not each.dead)]
        )
        if combat.round:
            yield words.say("Round {round}: the turn of {name}", round=combat.round, name=name)
        else:
            yield words.say("Surprise round: the turn of {name}", name=name)
    else:
        yield words.say("Nobody can act")
    yield from upkeep(words, event)


def upkeep(words: Words, event: CombatEvent) -> Iterator[str]:
    return upkeep_clauses(words, event.names, event.data.upkeep, event.data.private_upkeep)


def _by_turn(order: list[D10Fighter]) -> dict[str, list[D10Fighter]]:
    turns = defaultdict(list)
    for each in order:
        turns[each.group or each.id].append(each)
    return turns


def _names(words: Words, event: CombatEvent, group: list[D10Fighter]) -> str:
    name = event.names.get(group[0].character or "") or group[0].name
    first = words.name(name[:LONGEST_NAME]) if name else words.say("someone unknown")
    if len(group) == 1:
        return first
    return words.count("{name} with {n} other", "{name} with {n} others", len(group) - 1, name=first)


def _event(name: str, data: type[D], *clauses: Detail[D], **fields: Any) -> EventType[D]:
    def text(words: Words, event: SeenEvent[D]) -> str:
        return words.clauses(details_of(words, event, clauses))

    public = ("combat", "fighters", "upkeep", "request", "result")
    return EventType(f"d10.combat.{name}", data, text, public=public, **fields)


def joins(words: Words, event: SeenEvent[Any]) -> Iterator[str]:
    message, rolled = translatable("{name} joins the combat at initiative {initiative}"), event.data.request
    for line in _about_the_fighter(message)(words, event):
        yield words.aside(line, map(signed, rolled.modifiers[:1] if rolled else ()))


leaves = _about_the_fighter(translatable("{name} leaves the combat"))
is_surprised = _about_the_fighter(translatable("{name} is taken by surprise"))
delays = _about_the_fighter(translatable("{name} delays to {initiative}"))
has_new_initiative = _about_the_fighter(translatable("{name} now has initiative {initiative}"))
_is_changed = _about_the_fighter(translatable("The fighter {name} is changed"))
_INITIATIVE = scored_if_rolled(roll_initiative, D10Initiative)

CREATED = _event("created", D10FightersJoined, _begins, whose_turn, scorer=_INITIATIVE)
JOINED = _event("joined", D10FightersJoined, joins, whose_turn, scorer=_INITIATIVE)
LEFT = _event("left", D10CombatChange, leaves, whose_turn)
SURPRISED = _event("surprised", D10CombatChange, is_surprised, whose_turn)
TURN_ENDED = _event("turn_ended", D10CombatChange, whose_turn)
DELAYED = _event("delayed", D10CombatChange, delays, whose_turn)
INITIATIVE_SET = _event("initiative_set", D10CombatChange, has_new_initiative, whose_turn)
FIGHTER_UPDATED = _event("fighter_updated", D10CombatChange, _is_changed)
STANCE_TAKEN = _event("stance_taken", D10StanceTaken, _stance)
FINISHED = _event(
    "finished",
    D10CombatChange,
    lambda words, event: [words.say("The combat {name} is over", name=name_in(words, event, "combat"))],
    upkeep,
)

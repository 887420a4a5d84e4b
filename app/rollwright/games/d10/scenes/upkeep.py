"""What passing time did to characters, as an event lists and words it."""

from collections.abc import Iterable, Iterator, Mapping

from rollwright.engine.resources import Owned
from rollwright.games.d10.rules.gene_lock import D10Strain
from rollwright.games.d10.rules.upkeep import Upkeep
from rollwright.games.d10.rules.vocabularies import CONDITIONS
from rollwright.games.d10.sheets.prices import GAINS
from rollwright.games.d10.sheets.text import damage_text
from rollwright.games.d10.uses.text import effect_text
from rollwright.text.words import Words

# These limits keep a text within its usual length.
LONGEST_NAME = 50
_NAMES_SHOWN = 3
_ROOM_FOR_CLAUSES = 700


class D10Upkeep(Upkeep):
    """What passing time did to a character."""

    character: str
    """Its id."""


def upkeep_lists(done: Mapping[str, Upkeep], characters: Mapping[str, Owned]) -> dict[str, list[D10Upkeep]]:
    """An event's `upkeep` and `private_upkeep`. Everyone sees a fighter's damage, and its death."""
    public, private = [], []
    for character_id, upkeep in done.items():
        whole = D10Upkeep(character=character_id, **dict(upkeep))
        if characters[character_id].visibility == "public":
            public.append(whole)
            continue
        private.append(whole)
        if upkeep.damage or upkeep.died:
            public.append(D10Upkeep(character=character_id, damage=upkeep.damage, died=upkeep.died))
    return {"upkeep": public, "private_upkeep": private}


def upkeep_clauses(
    words: Words, names: Mapping[str, str], public: list[D10Upkeep], private: list[D10Upkeep] | None
) -> Iterator[str]:
    room = _ROOM_FOR_CLAUSES
    for character_id, upkeep in {each.character: each for each in [*public, *(private or ())]}.items():
        if room <= 0:
            yield words.say("and more")
            return
        name = names.get(character_id)
        who = words.name(name[:LONGEST_NAME]) if name else words.say("someone unknown")
        yield (clause := words.about(who, words.series(upkeep_remarks(words, upkeep))))
        room -= len(clause)


def upkeep_remarks(words: Words, upkeep: Upkeep) -> Iterator[str]:
    for condition, wounds in (upkeep.damage or {}).items():
        yield words.aside(damage_text(words, wounds), [CONDITIONS.said(words, condition)])
    for condition in upkeep.conditions_ended or ():
        yield words.say("{condition} ends", condition=CONDITIONS.said(words, condition))
    if upkeep.worsened:
        yield words.say("a wound turns aggravated")
    ended = (
        words.say("the effect {name} ends", name=effect_text(words, each)) for each in upkeep.effects_ended
    )
    yield from _first_few(words, ended)
    refilled = (
        words.say("{meter} is full again", meter=_name(words, each)) for each in upkeep.refilled or ()
    )
    yield from _first_few(words, refilled)
    if upkeep.gene_lock_strained:
        yield words.say("its gene lock has no safe rounds left")
    if upkeep.gene_lock_closed:
        due = upkeep.gene_lock_closed.pain_to_save
        waits = words.say("{n} more pain, with a save when it rests or closes the lock", n=due) if due else ""
        remarks = [*strain_remarks(words, upkeep.gene_lock_closed), waits]
        yield words.aside(words.say("its gene lock closes"), remarks)
    if upkeep.xp:
        yield words.say(GAINS["xp"], amount=f"{upkeep.xp:+}")
    if upkeep.proficiency:
        yield words.say("gene lock proficiency {amount}", amount=f"{upkeep.proficiency:+}")
    if upkeep.died:
        yield words.say("dead")


def strain_remarks(words: Words, strain: D10Strain) -> Iterator[str]:
    if strain.pain:
        yield points_text(words, "pain", strain.pain)
    if strain.stamina_damage:
        yield words.say("{n} damage to Stamina, for the GM to apply", n=strain.stamina_damage)


def points_text(words: Words, condition: str, change: int) -> str:
    return f"{CONDITIONS.said(words, condition)} {change:+}"


def _name(words: Words, name: str) -> str:
    return words.name(name[:LONGEST_NAME])


def _first_few(words: Words, remarks: Iterable[str]) -> Iterator[str]:
    for index, remark in enumerate(remarks):
        if index == _NAMES_SHOWN:
            yield words.say("and more")
            return
        yield remark

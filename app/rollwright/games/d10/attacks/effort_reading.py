"""The words that follow the targets of `.atk` and `.use`: a weapon, manoeuvres, dice, willpower and tags."""

import re
from dataclasses import dataclass, field
from typing import Any

from rollwright.engine.chat import names
from rollwright.engine.chat.conversation import Chat, not_understood
from rollwright.engine.chat.several import Entries, ListReader
from rollwright.engine.table import Named
from rollwright.games.d10.characters.gear_chat import named
from rollwright.games.d10.characters.shapes import StoredCharacter
from rollwright.games.d10.checks.sum_reading import SPEND_WILLPOWER
from rollwright.games.d10.lines import clauses
from rollwright.games.d10.lines.scanning import Scanner
from rollwright.games.d10.rules.manoeuvres import MANOEUVRES, manoeuvre_rules
from rollwright.games.d10.typed_text import ANY_NUMBER, COMMA, SIGNED, TypedText, put_once
from rollwright.messages import msg
from rollwright.notation.vocabulary import HAN
from rollwright.refusal import Refusal
from rollwright.text.typed_words import Keywords

_BEFORE_A_LABEL = re.compile("#")
_FLAGS = Keywords(
    {"ask": "ask 询问 宣言 спросить", "point_blank": "point-blank pointblank 近距离 贴身 抵近 вупор"}
)
_AT = re.compile(r"(?:at|on|в|на|по) |[对對] ?", re.IGNORECASE)
_WITH = re.compile(r"(?:with|из|с|со) |使?用(?=.)")
_CHINESE = re.compile(f"[{HAN}]")
_LONGEST_RUN_ON = 30
_POINT_BLANK = re.compile(r"(?:point blank|в упор)(?![a-zа-я])")


@dataclass(slots=True)
class Effort:
    fields: dict[str, Any] = field(default_factory=dict)
    """Those of an attack's request or of a use's."""
    asks: bool = False
    """Whether the defender is to be asked for its defence first."""

    @property
    def is_only_an_attack(self) -> bool:
        riding = (manoeuvre_rules()[each["id"]].rides for each in self.fields.get("manoeuvres", ()))
        return "ability" not in self.fields and all(riding)

    def add(self, name: str, amount: Any) -> None:
        self.fields[name] = self.fields[name] + amount if name in self.fields else amount


def take_name(typed: TypedText, candidates: list[Named], *, whole: bool = False) -> list[Named]:
    """A modifier needs no space before it, but `AK-47` may be a name."""
    text = typed.rest
    before_a_sign = [(text[:at], text[at:]) for at in range(1, len(text)) if text[at] in "+-＋－"]
    ends = (each.start() for each in _CHINESE.finditer(text, 1, _LONGEST_RUN_ON))
    run_on = [(text[:at], text[at:]) for at in ends if names.whole_matches(candidates, text[:at])]
    readings = [*names.name_first(text), *before_a_sign]
    found, rest = names.first_match(candidates, sorted(readings, key=lambda reading: len(reading[1])))
    if not found and run_on:
        found, rest = names.first_match(candidates, run_on[-1:])
    if not found or (whole and isinstance(found[0], names.CutShort)):
        return []
    typed.skip_to(rest)
    return found


def targets_at_start(
    candidates: list[Named], text: str, *, spaces_separate: bool = False
) -> tuple[Entries, str]:
    """A word such as `on` may come first, and in Chinese no space need follow."""
    lead = _AT.match(text)
    if lead and not ListReader(candidates, takes_starts=False, runs_on=True).at_start(text)[0]:
        text = text[lead.end() :]
    return ListReader(candidates, runs_on=True).at_start(text, spaces_separate=spaces_separate)


def take_action(chat: Chat, typed: Scanner, effort: Effort, own: names.Names) -> bool:
    """A weapon or an ability of these, or a manoeuvre. A whole name goes first, and the start of one last."""
    found = take_name(typed, own, whole=True)
    if not found and (manoeuvre := typed.one_of(MANOEUVRES)):
        level = typed.number() if manoeuvre_rules()[manoeuvre].most_level and not typed.sees_again() else None
        effort.add("manoeuvres", [{"id": manoeuvre, "level": level}])
        return True
    if found := found or take_name(typed, own):
        # A weapon may share its name with the ability that describes it.
        chosen = chat.only([each for each in found if each.kind == found[0].kind], own)
        put_once(effort.fields, "weapon" if chosen.kind == "weapons" else "ability", chosen.name)
    return bool(found)


def usable_abilities(character: StoredCharacter) -> list[Named]:
    return [each for each in named(character, "abilities") if character.sheet.abilities[int(each.id)].use]


def read_effort(chat: Chat, typed: Scanner, character: StoredCharacter, effort: Effort) -> Effort:
    """It stops at a word that it does not know."""
    own = names.Names([*named(character, "weapons"), *usable_abilities(character)])
    while typed.rest:
        if typed.take(SPEND_WILLPOWER):
            put_once(effort.fields, "willpower", True)
        elif (amount := typed.number(SIGNED)) is not None:
            unit = typed.name("keyword", "dice", "bonus_successes") or typed.name("formula", "successes")
            effort.add("modifier" if unit in (None, "dice") else "bonus_successes", amount)
        elif again := typed.again():
            put_once(effort.fields, "again", again)
        elif typed.take(_BEFORE_A_LABEL):
            effort.fields["label"] = typed.rest or None
            typed.skip_to("")
        elif flag := "point_blank" if typed.take(_POINT_BLANK) else typed.word(_FLAGS):
            put_once(effort.fields, flag, True)
        elif tags := typed.attempt(lambda: clauses.tags(typed)):
            effort.add("tags", tags["tags"])
        elif not (typed.take(COMMA) or take_action(chat, typed, effort, own) or typed.take(_WITH)):
            break
    effort.asks = effort.fields.pop("ask", False)
    return effort


def unknown_word(typed: TypedText) -> Refusal:
    if typed.peek(ANY_NUMBER):
        return not_understood(msg("Put + or - before the dice to add or take."))
    return not_understood(
        msg(
            "“{part}” is not read here, and the nearest manoeuvre is “{name}”. "
            "After the targets come a weapon, manoeuvres, dice to add or take, and `wp`. "
            "If it is a label, put # before it.",
            part=typed.rest[:40],
            name=MANOEUVRES.names[MANOEUVRES.nearest(" ".join(typed.rest.split()[:2]))],
        )
    )

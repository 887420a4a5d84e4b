"""The clauses of a line. Each function gives the fields that its clause sets, or None if it is not there."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rollwright.games.d10.lines.scanning import CLOSE, NOTHING, OPEN, SIGN, SLASH, Scanner, refused, sum_of
from rollwright.games.d10.rules.sheets import WILLPOWER
from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, SAVES, SKILLS
from rollwright.games.d10.rules.vocabularies import CONDITIONS
from rollwright.games.d10.sheets.price_reading import take_price
from rollwright.games.d10.typed_text import given_twice
from rollwright.messages import msg

Fields = dict[str, Any]
Clause = Callable[[Scanner], Fields | None]

LOOSE_SAVE = "loose_save"
"""In a condition's fields, a save after a comma. Only the whole line tells if it is its own, or the use's."""

_MOST_CLAUSES = 300
_BETWEEN_CLAUSES = re.compile(r"[][,;:.][][,;:. ]*")  # the book puts keywords in 【】
_END_OF_A_CLAUSE = re.compile(r"[][,;.)]|$")
_OF_THE_WEAPON = re.compile("武器|weapon ")
_PLUS = re.compile(r"\+")
_AND = re.compile("&")
_ARITHMETIC = re.compile(r"\*|/ ?[-0-9(]")  # any other slash is "or"
_ONE = re.compile("1(?![0-9])")
_RANK = re.compile(r"([dcbasдсва])(?: ?[级級])?(?![a-zа-яё0-9])")
_RANKS = dict(zip("dcbasдсва", "DCBASDCBA", strict=True))
_LEVEL = re.compile(r"([0-9])(?![0-9])[级級]?")
_TYPE_IN_CHINESE = re.compile(r"([\u4e00-\u9fff]{2})?[加减減]值")
_AN_INTEGER = re.compile(r"-?[0-9]+")
_ADDED_TO_A_ROLL = {"piercing": "piercing", "high_speed": "high_speed", "cap": "most"}


def read_clauses(line: Scanner, clauses: Sequence[Clause], fields: Fields) -> Fields:
    """Add all that follow to `fields`. Commas are optional, so the first kind that fits is taken."""
    for _ in range(_MOST_CLAUSES):
        line.take(_BETWEEN_CLAUSES)
        if line.is_done or line.peek(CLOSE):
            return fields
        found = next(filter(None, (line.attempt(partial(each, line)) for each in clauses)), None)
        if not found:
            raise line.fault()
        merge(fields, found)
    raise refused(msg("A line has at most {most} parts.", most=_MOST_CLAUSES))


def merge(fields: Fields, more: Fields) -> None:
    for name, value in more.items():
        if isinstance(value, list):
            fields[name] = [*fields.get(name, ()), *value]
        elif name in fields:
            raise given_twice()
        else:
            fields[name] = value


def _given(**fields: Any) -> Fields:
    return {name: value for name, value in fields.items() if value}


# ---- What it is ----


def kind(line: Scanner) -> Fields | None:
    """`feat 4`, `spell C`, `C級法術`."""
    before = line.take(_RANK)
    if not (found := line.name("kind")) or line.peek(SIGN):
        return None
    level = line.take(_LEVEL)
    letter = before or line.take(_RANK)
    return _given(kind=found, level=level and int(level[1]), rank=letter and _RANKS[letter[1]])


def rank(line: Scanner) -> Fields | None:
    """`rank C`, `C級`."""
    has_its_word, letter = line.keyword("rank"), line.take(_RANK)
    return {"rank": _RANKS[letter[1]]} if letter and (has_its_word or len(letter[0]) > 1) else None


def level(line: Scanner) -> Fields | None:
    has_its_word, found = line.name("formula", "level"), line.take(_LEVEL)
    return {"level": int(found[1])} if found and (has_its_word or len(found[0]) > 1) else None


def provenance(line: Scanner) -> Fields | None:
    """`ladder Vampire`, `source “Our book”`, `price C+1000`."""
    if field := line.keyword("ladder", "source"):
        return _given(**{field: line.free_name()})
    return price(line)


def price(line: Scanner) -> Fields | None:
    return _given(price=line.keyword("price") and take_price(line))


def tags(line: Scanner) -> Fields | None:
    return _given(tags=line.keyword("tags") and any_tags(line))


def any_tags(line: Scanner) -> list[str]:
    return line.several(lambda: line.whole_name("damage_tag") or line.whole_name("tag") or line.free_name())


# ---- What it gives ----


def bonus(line: Scanner) -> Fields | None:
    """`Strength+2 (innate)`. A defence needs no sign, as on a sheet: `armor 2`, `3點天生防禦`."""
    points = _points_first(line)
    if not (to := line.name("value")):
        return None
    terms = [] if points else line.terms()
    needs_no_sign = DERIVED.get(to) == "defense" and to != "reduction"
    formula = sum_of(terms) or (needs_no_sign and (points or line.digits()))
    if not formula or any(term.unit for term in terms):
        return None
    amount = {"amount": int(formula)} if _AN_INTEGER.fullmatch(formula) else {"formula": formula}
    return {"bonuses": [{"to": to, **amount, **_bonus_type(line)}]}


def _points_first(line: Scanner) -> str | None:
    """The book gives an amount before its name: `2點麻痹`, `耐力點目眩`."""
    return line.attempt(lambda: (amount := line.product()) and line.keyword("points") and amount)


def check_bonus(line: Scanner) -> Fields | None:
    """`Fortitude+level`, `melee attack+2 dice piercing+1`, `Athletics/Stealth unless ranged 9-again`."""
    if not (on := tag_entries(line)):
        return None
    unless = line.keyword("unless") and tag_entries(line)
    changes = _added(line)
    while more := line.attempt(lambda: _added_to_an_attack(line)) or _given(again=line.again()):
        merge(changes, more)
    return (
        {"check_bonuses": [_given(on=on, unless=unless) | changes | _bonus_type(line)]} if changes else None
    )


def tag_entries(line: Scanner) -> list[str]:
    """A slash is "or". Tags side by side are all needed, but `check` and `save` may only be wording."""

    def tag() -> str | None:
        return line.name("tag") or line.quoted()

    def entry() -> str:
        joined = line.several(tag, _AND)
        # `paralysis Stamina+2` is an amount of that condition.
        if len(joined) != 1 or (joined[0] in CONDITIONS.names and line.sees("formula")):
            return "+".join(joined)
        joined += line.several(tag, NOTHING)
        implied = ("check", "save") if SAVES.keys() & set(joined) else ("check",)
        return "+".join(each for each in joined if each not in implied) or joined[0]

    return line.several(entry)


def _added(line: Scanner) -> Fields:
    terms = line.terms()
    return _given(
        dice=sum_of(term for term in terms if term.unit != "bonus_successes"),
        successes=sum_of(term for term in terms if term.unit == "bonus_successes"),
    )


def _added_to_an_attack(line: Scanner) -> Fields | None:
    word = line.keyword(*_ADDED_TO_A_ROLL)
    return _given(**{_ADDED_TO_A_ROLL[word]: sum_of(line.terms())}) if word else None


def _bonus_type(line: Scanner) -> Fields:
    def in_brackets() -> str | None:
        name = line.take(OPEN) and line.quoted()
        return name if name and line.take(CLOSE) else None

    if found := line.take(_TYPE_IN_CHINESE):
        return _given(type=found[1])
    return _given(type=line.attempt(in_brackets) or line.in_brackets())


def immunity(line: Scanner) -> Fields | None:
    """`immune fear/prone/poison`."""
    if not line.name("protection", "immunity"):
        return None
    found = line.several(lambda: _one_of(line, "condition", "state", "type"))
    _ = line.keyword("points") or line.name("formula", "damage")
    if all(role == "type" for role, _ in found):
        return None
    against = [each for role, each in found if role == "type"]
    return _given(
        immunities=[each for role, each in found if role != "type"],
        protections=against and [{"kind": "immunity", "against": against}],
    )


def protection(line: Scanner) -> Fields | None:
    """`hardness 3`, `fire resistance 5`, `DR 5/silver`, `immune fire unless magic`."""
    points, against = _points_first(line), line.several(lambda: line.name("type"))
    if not (found := line.name("protection")) or line.peek(SIGN):
        return None
    against = against or line.several(lambda: line.name("type"))
    if found == "immunity":
        line.name("formula", "damage")
    amount = points or line.formula()
    only = line.attempt(lambda: line.keyword("only") and any_tags(line))
    unless = line.attempt(lambda: (line.keyword("unless") or line.take(SLASH)) and any_tags(line))
    if not (amount or against or only or unless or line.peek(_END_OF_A_CLAUSE)):
        return None
    return {"protections": [_given(kind=found, against=against, amount=amount, only=only, unless=unless)]}


def _one_of(line: Scanner, *roles: Any) -> tuple[str, str] | None:
    return next(((role, found) for role in roles if (found := line.name(role))), None)


def state(line: Scanner) -> Fields | None:
    return _given(states=line.several(lambda: line.name("state")))


def duration(line: Scanner) -> Fields | None:
    """`3 rounds`, `for (Stamina+1) rounds`, `scene`, `1場景`."""
    line.keyword("for")
    if until := line.attempt(lambda: (line.take(_ONE) or True) and line.keyword("scene", "film")):
        return {"until": until}
    rounds = line.product()
    line.take(SLASH)
    return {"rounds": rounds} if rounds and line.keyword("rounds") else None


GIFTS = (duration, bonus, check_bonus, immunity, protection, state, rank)


# ---- What using it costs and rolls ----


def cost(line: Scanner) -> Fields | None:
    """`cost Rage 2`, `能耗：3點魔力`. A meter that is known needs only its amount."""
    is_marked = line.keyword("cost")
    amount = line.digits()
    if amount:
        line.keyword("points")
    if line.name("value", WILLPOWER) or (is_marked and line.name("save", "will")):
        meter: str | None = WILLPOWER
    else:
        meter = (line.whole_name("meter") or line.free_name()) if is_marked else line.name("meter")
    amount = amount or line.formula()
    return {"costs": [_given(meter=meter, amount=amount)]} if meter and (amount or is_marked) else None


def check(line: Scanner) -> Fields | None:
    """`Intelligence+Occult(fire)+4 cap 9`. One trait alone needs the word: `roll Strength+2`."""
    is_marked, traits = line.keyword("roll"), _traits(line)
    if not traits or (not is_marked and (len(traits) < 2 or line.sees("keyword", "dice", "bonus_successes"))):
        return None
    fields = _given(traits=traits, specialty=_bonus_type(line).get("type")) | _added(line)
    return {"check": _with_limits(line, fields)}


def _with_limits(line: Scanner, roll: Fields) -> Fields:
    while more := line.attempt(partial(limits, line)):
        merge(roll, more)
    return roll


def limits(line: Scanner) -> Fields | None:
    """What follows a check or an attack. After a comma, it is the check's if the use has both."""
    if flag := line.keyword("touch", "harmless"):
        return {flag: True}
    if line.keyword("no_cap"):
        return {"most": None}
    if line.keyword("cap"):
        return _given(most=line.formula() or sum_of(line.terms()))
    return _given(again=line.again())


def _traits(line: Scanner) -> list[str]:
    def second() -> str | None:
        found = line.take(_PLUS) and line.name("value", *ATTRIBUTES, *SKILLS)
        return None if line.peek(_ARITHMETIC) else found

    first = line.name("value", *ATTRIBUTES, *SKILLS)
    return [each for each in (first, first and line.attempt(second)) if each]


def strike(line: Scanner) -> Fields | None:
    """`strike Sword+2`, or `attack` alone."""
    if line.keyword("strike"):
        weapon = None if line.sees("keyword") else line.free_name()
        return {"attack": _with_limits(line, _given(weapon=weapon) | _added(line))}
    return {"attack": {}} if line.name("tag", "attack") and line.peek(_END_OF_A_CLAUSE) else None


def opposition(line: Scanner) -> Fields | None:
    """`area`, `Reflex save`, `resisted by Strength+Athletics/Dexterity+Athletics`."""
    if line.keyword("area"):
        return {"area": True}
    if line.keyword("resist") and (pairs := line.several(lambda: _traits(line))):
        return {"resist": pairs}
    found = _save(line)
    return {"save": found} if found in SAVES else None


def _save(line: Scanner) -> str | None:
    """`usual` for the bare word."""
    has_its_word, found = line.keyword("save"), line.name("save")
    if found and not has_its_word:
        line.keyword("save")
    return None if line.peek(SIGN) else found or (has_its_word and "usual")


def rating(line: Scanner) -> Fields | None:
    """An area's `piercing 3` or `high speed 5`, or `successes 4` in place of a roll."""
    field = line.keyword("piercing", "high_speed") or line.name("formula", "successes")
    return _given(**{field: line.formula()}) if field else None


# ---- What it does to a target ----


def damage(line: Scanner) -> Fields | None:
    """`fire L`, `cold/magic Strength+2 B`, `3L fire`, `3點火焰嚴重傷害`."""

    def kinds() -> list[tuple[str, str]]:
        return line.several(lambda: _one_of(line, "type", "damage_tag") or _own_tag(line))

    def only_the_word_damage() -> re.Match[str] | None:
        return line.peek(_END_OF_A_CLAUSE) if line.name("formula", "damage") else None

    def kinds_after_the_wound() -> list[tuple[str, str]]:
        after = kinds()
        return [] if line.sees("protection") else after

    found = kinds()
    ending = line.attempt(only_the_word_damage) if found else None
    if ending:
        return _blow(found, None, "lethal")
    amount = line.formula() if found else line.product()
    line.keyword("points")
    if amount and amount.isdigit():
        found = found or kinds()
    if line.sees_again() or not (wound := line.name("wound")):
        return None
    if not found and (found := line.attempt(kinds_after_the_wound) or []):
        line.name("wound", wound)  # the book says it twice: `20L雷電嚴重傷害`
    line.name("formula", "damage")
    return _blow(found, amount, wound)


def _own_tag(line: Scanner) -> tuple[str, str] | None:
    return ("damage_tag", tag) if (tag := line.quoted()) else None


def _blow(kinds: list[tuple[str, str]], amount: str | None, wound: str) -> Fields:
    types, own = ([each for role, each in kinds if role == wanted] for wanted in ("type", "damage_tag"))
    return {"damage": [_given(amount=amount, wound=wound, types=types, tags=own)]}


def infliction(line: Scanner) -> Fields | None:
    """`burning margin/2 stacks`, `paralysis 2 Fortitude save`, `2點麻痹`."""
    amount = _points_first(line)
    if not (condition := line.name("condition")) or line.peek(SIGN):
        return None
    line.keyword("points")
    fields = _given(condition=condition, amount=amount or line.formula())
    line.keyword("points")
    while more := _stacking(line) or _given(save=line.attempt(lambda: _save(line))):
        merge(fields, more)
    if "save" not in fields and (save := line.attempt(lambda: _save_after_a_comma(line))):
        merge(fields, {LOOSE_SAVE: save} | (_stacking(line) or {}))
    return {"inflicts": [fields]}


def _save_after_a_comma(line: Scanner) -> str | None:
    found = line.take(_BETWEEN_CLAUSES) and _save(line)
    return found if line.peek(_END_OF_A_CLAUSE) else None


def _stacking(line: Scanner) -> Fields | None:
    def word() -> str | None:
        line.take(_BETWEEN_CLAUSES)
        return line.keyword("stacks", "fixed")

    return {"stacks": found == "stacks"} if (found := line.attempt(word)) else None


def healing(line: Scanner) -> Fields | None:
    """`heals margin/2 L`."""
    if not line.keyword("heals"):
        return None
    amount, wound = line.formula(), line.name("wound")
    return {"heals": [_given(amount=amount, wound=wound)]} if wound else None


def effect(line: Scanner) -> Fields | None:
    """`effect Blessed (Strength+2, 3 rounds)`, or `self (…)`. With no name it gets its ability's."""
    if not (word := line.keyword("effect", "self")):
        return None
    fields = _given(name=line.free_name())
    if not line.take(OPEN):
        raise refused(msg("Put what an effect gives in brackets: `effect (Strength+2, 3 rounds)`."))
    read_clauses(line, GIFTS, fields)
    if not line.take(CLOSE):
        raise line.fault()
    return {"effects" if word == "effect" else "self_effects": [fields]}


ABILITY = (
    *(check, duration, effect, healing, damage, bonus, check_bonus, immunity, protection, infliction, state),
    *(cost, strike, limits, rating, opposition, kind, rank, level, provenance, tags),
)


# ---- A weapon's own ----


def weapon_kind(line: Scanner) -> Fields | None:
    return _given(kind=line.name("weapon_kind"))


def weapon_rating(line: Scanner) -> Fields | None:
    if again := line.again():
        return {"again": again}
    if line.keyword("touch"):
        return {"touch": True}
    field = line.keyword("piercing", "high_speed", "bonus_successes") or line.name(
        "value", "strength", "speed"
    )
    number = field and line.digits()
    return {"high_speed" if field == "speed" else field: int(number)} if field and number else None


def weapon_damage(line: Scanner) -> Fields | None:
    line.take(_OF_THE_WEAPON)
    line.name("formula", "damage")
    number = line.digits()
    wound = None if line.sees_again() else line.name("wound")
    return ({"damage": int(number)} if number else {}) | _given(wound=wound)


def weapon_details(line: Scanner) -> Fields | None:
    if line.keyword("specialty"):
        return _given(specialty=line.free_name())
    if types := line.several(lambda: line.name("type")):
        line.name("formula", "damage")
        return {"types": types}
    return _given(specialty=_bonus_type(line).get("type")) or _given(
        tags=line.several(lambda: line.name("damage_tag") or line.quoted())
    )


def weapon_cost(line: Scanner) -> Fields | None:
    """In `gun 3 ammo 1`, the 3 is the damage."""
    return None if line.rest[:1].isdigit() else cost(line)


WEAPON = (weapon_rating, infliction, weapon_cost, weapon_damage, tags, weapon_details, weapon_kind)

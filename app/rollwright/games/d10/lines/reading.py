"""Reading a line such as `Fireball spell C: Mana 3, Intelligence+Occult+4, area Reflex, fire L`."""

import re
from collections.abc import Iterable, Sequence
from functools import partial
from typing import Literal

from rollwright.games.d10.lines import clauses
from rollwright.games.d10.lines.api import MAX_LINE_LENGTH
from rollwright.games.d10.lines.clauses import LOOSE_SAVE, Clause, Fields, merge, read_clauses
from rollwright.games.d10.lines.scanning import QUOTED, SIGN, Scanner, refused
from rollwright.games.d10.rules.formulas import RESULTS, is_formula, names_in
from rollwright.games.d10.rules.sheets import D10Ability, D10Effect, D10Weapon
from rollwright.games.d10.rules.use_shapes import D10Use
from rollwright.messages import msg
from rollwright.notation.folding import fold
from rollwright.notation.vocabulary import HAN
from rollwright.text.lookalikes import ONE_FOR_ONE
from rollwright.validation import validated

Entry = D10Ability | D10Weapon | D10Effect
EntryKind = Literal["ability", "weapon", "effect"]

_ABILITY_HEADING = (clauses.kind, clauses.rank, clauses.level)
_BEFORE_A_COLON = re.compile(r"[^:+,;]{1,250}(?=:)")
_FIRST_WORD = re.compile(r"[^\s:,;]*")
_AFTER_A_NAME = re.compile(rf" |(?<=[{HAN}])(?=[{HAN}]{{2,4}}[0-9a-z]$)")
_DESCRIPTION = re.compile(rf"{QUOTED.pattern}|(?P<mark>[#＃])")
_LIMITS = {"most": ("check", "attack"), "again": ("check",), "touch": ("attack",), "harmless": ("attack",)}
_GIFTS = ("bonuses", "check_bonuses", "protections", "immunities")


def read_line(text: str, kind: EntryKind, meters: Iterable[str] = ()) -> Entry:
    """`meters` are those of the sheet, which a cost may name with no `cost` before them."""
    if kind == "ability":
        return read_ability(text, meters)
    return read_weapon(text, meters) if kind == "weapon" else read_effect(text, meters)


def read_ability(text: str, meters: Iterable[str] = ()) -> D10Ability:
    return validated(D10Ability, ability_fields(text, meters))


def ability_fields(text: str, meters: Iterable[str] = (), more: Sequence[Clause] = ()) -> Fields:
    """`more` are further clauses, whose fields the caller takes out again."""
    name, rest = split_name(text, _ABILITY_HEADING)
    rest, description = without_description(rest)
    fields = _fields(rest, meters, _ABILITY_HEADING, [*more, *clauses.ABILITY])
    use = _use_in(fields, name)
    return fields | {"name": name, "description": description, "use": use}


def without_description(text: str) -> tuple[str, str | None]:
    """The text up to its `#`, and what follows that."""
    mark = next((each for each in _DESCRIPTION.finditer(text) if each["mark"]), None)
    return (text[: mark.start()], text[mark.end() :].strip() or None) if mark else (text, None)


def read_weapon(text: str, meters: Iterable[str] = ()) -> D10Weapon:
    return validated(D10Weapon, weapon_fields(text, meters))


def weapon_fields(text: str, meters: Iterable[str] = (), more: Sequence[Clause] = ()) -> Fields:
    name, rest = split_name(text, [clauses.weapon_kind])
    if not Scanner(rest.lstrip(":： ")).sees("weapon_kind"):
        raise refused(
            msg("After its name, give its kind: brawl, melee, thrown, heavy, bow, gun, cannon or spell.")
        )
    fields = _fields(rest, meters, (), [*more, *clauses.WEAPON])
    _place_loose_saves(fields, use_needs_one=False)
    return fields | {"name": name}


def read_effect(text: str, meters: Iterable[str] = ()) -> D10Effect:
    name, rest = split_name(text, [clauses.rank])
    fields = _fields(rest, meters, (), clauses.GIFTS)
    if rounds := fields.get("rounds"):
        if not rounds.isdigit():
            raise refused(msg("Give the rounds of an effect on a sheet as a number."))
        fields["rounds"] = int(rounds)
    return validated(D10Effect, fields | {"name": name})


def split_name(text: str, heading: Sequence[Clause] = _ABILITY_HEADING) -> tuple[str, str]:
    """The name, and the rest. A name of several words ends at a colon or at its kind, or is in quotes."""
    if len(text) > MAX_LINE_LENGTH:
        raise refused(msg("A line has at most {most} characters.", most=MAX_LINE_LENGTH))
    text = text.strip()
    folded = re.sub(r"\s", " ", text).translate(ONE_FOR_ONE)
    if quoted := QUOTED.match(text):
        return " ".join(quoted[0][1:-1].split()), text[quoted.end() :]
    end = _end_of_name(folded, heading)
    if not (name := " ".join(text[:end].split())):
        raise refused(msg("A name is missing."))
    if (signed := SIGN.search(fold(name))) and Scanner(name[: signed.start()]).sees("value"):
        line = Scanner(name)
        if clauses.bonus(line) and line.is_done:  # as a name, `str+2` would add nothing
            raise refused(msg("Give its name first, and then after a space what it does."))
    return name, text[end:]


def _end_of_name(folded: str, heading: Sequence[Clause]) -> int:
    first_word = len(_FIRST_WORD.findall(folded)[0])
    if not (head := _BEFORE_A_COLON.match(folded)):
        return first_word
    for gap in _AFTER_A_NAME.finditer(head[0].rstrip()):
        line = Scanner(head[0][gap.end() :])
        if _heading(line, heading) and (line.is_done or (gap[0] and gap.start() == first_word)):
            return gap.start()
    last = Scanner(head[0].rstrip().rpartition(" ")[2])
    ends_in_a_keyword = last.keyword("cost", "price", "for", "rounds", "roll", "area") and last.is_done
    return first_word if ends_in_a_keyword else head.end()


def _heading(line: Scanner, heading: Sequence[Clause]) -> Fields:
    fields: Fields = {}
    for clause in heading:
        merge(fields, line.attempt(partial(clause, line)) or {})
    return fields


def _fields(text: str, meters: Iterable[str], heading: Sequence[Clause], body: Sequence[Clause]) -> Fields:
    line = Scanner(re.sub(r"\s*\n\s*", ", ", text.strip()), meters)
    fields = read_clauses(line, body, _heading(line, heading))
    if not line.is_done:
        raise line.fault()
    return fields


def _use_in(fields: Fields, name: str) -> Fields | None:
    """Move to the use all that belongs there. Gifts with a duration are an effect on its targets."""
    passing: Fields = {each: fields.pop(each) for each in ("rounds", "until", "states") if each in fields}
    if passing.keys() - {"states"}:
        passing |= {each: fields.pop(each) for each in _GIFTS if each in fields}
    if passing:
        merge(fields, {"effects": [passing]})
    for limit in [each for each in _LIMITS if each in fields]:
        if not (roll := next((each for each in _LIMITS[limit] if each in fields), None)):
            raise refused(msg("A cap or an again value needs a check, and `touch` or `harmless` an attack."))
        merge(fields[roll], {limit: fields.pop(limit)})
    if fields.get("kind") == "spell" and "check" in fields:
        fields["check"].setdefault("most", spell_cap(fields["check"]["traits"], fields["check"].get("dice")))
    for each in ("effects", "self_effects"):
        if each in fields:
            fields[each] = [{"name": name} | effect for effect in fields[each]]
    is_resistible = (
        "check" in fields or "successes" in fields or ("damage" in fields and "attack" not in fields)
    )
    _place_loose_saves(fields, use_needs_one=is_resistible and not fields.keys() & {"save", "resist"})
    if is_resisted_with_no_roll(fields):
        _resist_its_amount(fields)
    return {each: fields.pop(each) for each in D10Use.model_fields if each in fields} or None


def _place_loose_saves(fields: Fields, *, use_needs_one: bool) -> None:
    for each in fields.get("inflicts", ()):
        if save := each.pop(LOOSE_SAVE, None):
            is_the_uses = use_needs_one and save != "usual" and "save" not in fields
            (fields if is_the_uses else each)["save"] = save


def is_resisted_with_no_roll(use: Fields) -> bool:
    is_resisted = use.get("save") or use.get("resist") or (use.get("area") and use.get("damage"))
    return bool(is_resisted) and all(use.get(each) is None for each in ("check", "attack", "successes"))


def _resist_its_amount(use: Fields) -> None:
    """In `20L, Reflex save` each success takes off a point. Against the default of 1, it would stop all."""
    entries = use.get("damage") or use.get("inflicts", ())
    fixed = [
        each
        for each in entries
        if is_formula(amount := each.get("amount", "")) and not names_in(amount) & RESULTS
    ]
    if fixed and len(entries) > 1:
        raise refused(msg("Say what the save is rolled against: a check, or `successes` and a number."))
    if fixed:
        use["successes"] = fixed[0].pop("amount")


def spell_cap(traits: Sequence[str], dice: str | None) -> str:
    """A spell's traits and its power cap its successes, so a line need not say so."""
    return " + ".join([*traits, *([dice] if dice else [])])

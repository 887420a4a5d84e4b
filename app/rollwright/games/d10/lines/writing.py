"""Writing a line, in a form that is safe to post and that `reading.py` reads back as the same thing."""

import re
from collections.abc import Iterable, Iterator, Sequence

from rollwright.games.d10.lines.clauses import tag_entries
from rollwright.games.d10.lines.reading import Entry, is_resisted_with_no_roll, spell_cap
from rollwright.games.d10.lines.scanning import QUOTES, Scanner
from rollwright.games.d10.lines.vocabulary import VOCABULARIES, Role, spelling
from rollwright.games.d10.rules.damage_shapes import D10Protection
from rollwright.games.d10.rules.gifts import D10Bonus, D10CheckBonus, Gifts
from rollwright.games.d10.rules.sheets import GUN_HIGH_SPEED, WILLPOWER, D10Ability, D10Effect, D10Weapon
from rollwright.games.d10.rules.traits import ATTRIBUTES, SKILLS
from rollwright.games.d10.rules.use_shapes import (
    D10Infliction,
    D10MeterCost,
    D10Use,
    D10UseAttack,
    D10UseCheck,
    D10UseEffect,
)
from rollwright.games.d10.sheets.prices import price_notation
from rollwright.games.d10.typed_text import WORD
from rollwright.text.words import Words, escape_for_chat

_IN_A_FORMULA = re.compile(r"[^-+*/(),\s0-9](?:[^-+*/(),]*[^-+*/(),\s])?|[\s*]")
_IN_BRACKETS = re.compile(r"\([^()]*\)")
_PLAIN_TYPE = re.compile(r"\w+(?: \w+)*")
_ROLLED = {*ATTRIBUTES, *SKILLS}


def line_of(words: Words, entry: Entry, *, with_description: bool = True, more: Iterable[str] = ()) -> str:
    """An effect's `counted_by` is left out, and a description loses its line breaks."""
    writer = Writer(words)
    if isinstance(entry, D10Weapon):
        return writer.line(
            entry.name, [writer.word("weapon_kind", entry.kind)], [*writer.weapon(entry), *more]
        )
    if isinstance(entry, D10Effect):
        return writer.line(entry.name, [], writer.effect(entry))
    line = writer.line(entry.name, writer.heading(entry), [*writer.ability(entry), *more])
    is_described = with_description and entry.description
    return f"{line} # {escape_for_chat(entry.description or '')}" if is_described else line


def _outside_brackets(formula: str) -> str:
    while (shorter := _IN_BRACKETS.sub("_", formula)) != formula:
        formula = shorter
    return formula


def _is_a_sum(formula: str) -> bool:
    return bool(re.search(" [-+] ", _outside_brackets(formula)))


def _spaced(*parts: object) -> str:
    return " ".join(str(each) for each in parts if each)


class Writer:
    def __init__(self, words: Words) -> None:
        self.words = words

    def line(self, name: str, heading: Iterable[str], clauses: Iterable[str]) -> str:
        title = _spaced(self.own_name(name), *heading)
        return self.words.about(title, body) if (body := self.words.series(clauses)) else title

    def heading(self, ability: D10Ability) -> list[str]:
        if ability.kind:
            return [_spaced(self.word("kind", ability.kind), ability.level, ability.rank)]
        level = ability.level and f"{self.word('formula', 'level')} {ability.level}"
        return [_spaced(self.after("rank", ability.rank), level)]

    def ability(self, ability: D10Ability) -> Iterator[str]:
        yield from self.gifts(ability)
        if ability.use:
            yield from self.use(ability.use, ability)
        yield self.after("tags", self.tags(ability.tags))
        yield self.after("ladder", ability.ladder and self.free_name(ability.ladder))
        yield self.after("price", ability.price and price_notation(ability.price))
        yield self.after("source", ability.source and self.free_name(ability.source))

    def weapon(self, weapon: D10Weapon) -> Iterator[str]:
        yield _spaced(f"{weapon.damage}{weapon.wound[0].upper()}", self.listed("type", weapon.types))
        yield self.after("piercing", weapon.piercing)
        if weapon.high_speed or (weapon.kind == "gun" and weapon.high_speed != GUN_HIGH_SPEED):
            yield self.after("high_speed", str(weapon.high_speed))
        yield self.again(weapon.again) if weapon.again != 10 else ""
        yield self.word("keyword", "touch") if weapon.touch else ""
        yield f"{self.word('value', 'strength')} {weapon.strength}" if weapon.strength else ""
        yield self.after("bonus_successes", weapon.bonus_successes)
        yield self.after("specialty", weapon.specialty and self.free_name(weapon.specialty))
        yield from map(self.cost, weapon.costs)
        yield from map(self.infliction, weapon.inflicts)
        yield self.after("tags", self.tags(weapon.tags))

    def effect(self, effect: D10Effect | D10UseEffect) -> Iterator[str]:
        yield from self.gifts(effect)
        yield self.listed("state", effect.states)
        if (rounds := str(effect.rounds)).isdigit():
            yield self.words.count("{n} round", "{n} rounds", int(rounds))
        elif effect.rounds:
            yield f"{self.product(rounds)} {self.word('keyword', 'rounds')}"
        yield self.word("keyword", effect.until) if effect.until else ""
        yield self.after("rank", effect.rank)

    def gifts(self, gifts: Gifts) -> Iterator[str]:
        yield from map(self.bonus, gifts.bonuses)
        yield from map(self.check_bonus, gifts.check_bonuses)
        yield from map(self.protection, gifts.protections)
        if gifts.immunities:
            conditions = VOCABULARIES["condition"].names
            names = (
                self.word("condition" if each in conditions else "state", each) for each in gifts.immunities
            )
            yield f"{self.word('protection', 'immunity')} {'/'.join(names)}"

    def bonus(self, bonus: D10Bonus) -> str:
        amount = self.signed(bonus.formula or str(bonus.amount))
        return _spaced(self.word("value", bonus.to) + amount, self.in_brackets(bonus.type))

    def check_bonus(self, bonus: D10CheckBonus) -> str:
        on = _spaced(self.tag_entries(bonus.on), self.after("unless", self.tag_entries(bonus.unless)))
        added = self.added(bonus.dice, bonus.successes, names_dice=Scanner(on).sees("value"))
        ratings = {"piercing": bonus.piercing, "high_speed": bonus.high_speed, "cap": bonus.most}
        changes = (self.word("keyword", word) + self.signed(each) for word, each in ratings.items() if each)
        return _spaced(on + added, *changes, self.again(bonus.again), self.in_brackets(bonus.type))

    def protection(self, protection: D10Protection) -> str:
        return _spaced(
            self.word("protection", protection.kind),
            self.listed("type", protection.against),
            self.amount(protection.amount),
            self.after("only", self.tags(protection.only)),
            self.after("unless", self.tags(protection.unless)),
        )

    def use(self, use: D10Use, ability: D10Ability) -> Iterator[str]:
        yield from map(self.cost, use.costs)
        yield self.check(use.check, is_a_spell=ability.kind == "spell") if use.check else ""
        yield self.strike(use.attack) if use.attack else ""
        successes = use.successes or ("1" if use == D10Use() or is_resisted_with_no_roll(dict(use)) else None)
        yield f"{self.word('formula', 'successes')} {self.amount(successes)}" if successes else ""
        yield _spaced(use.area and self.word("keyword", "area"), self.save(use.save))
        yield self.after("resist", "/".join(map(self.traits, use.resist)))
        yield self.after("piercing", self.amount(use.piercing))
        yield self.after("high_speed", self.amount(use.high_speed))
        for blow in use.damage:
            kinds = [
                self.listed("type", blow.types),
                *(self.known_or_quoted("damage_tag", each) for each in blow.tags),
            ]
            yield _spaced(
                "/".join(filter(None, kinds)), self.wounds(blow.amount, blow.wound, bare=any(kinds))
            )
        yield from map(self.infliction, use.inflicts)
        for healing in use.heals:
            yield self.after("heals", self.wounds(healing.amount, healing.wound, bare=True))
        for word, effects in (("effect", use.effects), ("self", use.self_effects)):
            for effect in effects:
                name = effect.name != ability.name and self.free_name(effect.name)
                yield self.after(word, _spaced(name, f"({self.words.series(self.effect(effect))})"))

    def cost(self, cost: D10MeterCost) -> str:
        is_known = Scanner(cost.meter).sees("value", WILLPOWER) or Scanner(cost.meter).sees("save", "will")
        meter = self.quoted(cost.meter) if is_known else self.free_name(cost.meter)
        name = self.word("value", WILLPOWER) if cost.meter == WILLPOWER else meter
        return self.after("cost", f"{name} {self.amount(cost.amount)}")

    def check(self, check: D10UseCheck, *, is_a_spell: bool) -> str:
        roll = (
            self.traits(check.traits)
            + self.in_brackets(check.specialty)
            + self.added(check.dice, check.successes)
        )
        cap = self.after("cap", self.amount(check.most))
        if is_a_spell and check.most == spell_cap(check.traits, check.dice):
            cap = ""
        elif is_a_spell and not check.most:
            cap = self.word("keyword", "no_cap")
        return self.after("roll", _spaced(roll, cap, self.again(check.again)))

    def strike(self, attack: D10UseAttack) -> str:
        weapon = attack.weapon and self.own_name(attack.weapon)
        roll = _spaced(self.word("keyword", "strike"), weapon) + self.added(attack.dice, attack.successes)
        cap = attack.most and self.word("keyword", "cap") + self.signed(attack.most)
        flags = (self.word("keyword", each) for each in ("touch", "harmless") if getattr(attack, each))
        return _spaced(roll, cap, *flags)

    def infliction(self, each: D10Infliction) -> str:
        stacks = each.stacks and self.word("keyword", "stacks")
        return _spaced(
            self.word("condition", each.condition), self.amount(each.amount), stacks, self.save(each.save)
        )

    def save(self, save: str | None) -> str:
        if save == "usual":
            return self.word("keyword", "save")
        return self.words.say("line|{save} save", save=self.word("save", save)) if save else ""

    def wounds(self, amount: str, wound: str, *, bare: bool) -> str:
        """After another word, the usual amount may be left out."""
        letter = wound[0].upper()
        if amount.isdigit():
            return amount + letter
        return letter if bare and amount == "margin" else f"{self.product(amount)} {letter}"

    def added(self, dice: str | None, successes: str | None, *, names_dice: bool = False) -> str:
        text = _spaced(self.signed(dice), names_dice and self.word("keyword", "dice")) if dice else ""
        if successes:
            whole = f"+({self.formula(successes)})" if _is_a_sum(successes) else self.signed(successes)
            text += f"{' ' * bool(text)}{whole} {self.word('keyword', 'bonus_successes')}"
        return text

    def again(self, again: int | None) -> str:
        return self.words.say("{n}-again", n=again) if again else ""

    def traits(self, traits: Sequence[str]) -> str:
        return "+".join(self.word("value", each) for each in traits)

    def tags(self, tags: Sequence[str]) -> str:
        damage_tags = VOCABULARIES["damage_tag"].names
        return "/".join(
            self.known_or_quoted("damage_tag" if each in damage_tags else "tag", each) for each in tags
        )

    def tag_entries(self, entries: Sequence[str]) -> str:
        """Tags side by side could read as one name, or lose a `check`. Then a sign goes between them."""

        def entry(joined: str) -> str:
            names = [self.known_or_quoted("tag", each) for each in joined.split("+")]
            text = " ".join(names)
            return text if len(names) == 1 or tag_entries(Scanner(text)) == [joined] else "＆".join(names)

        return "/".join(map(entry, entries))

    def formula(self, formula: str) -> str:
        def translated(part: re.Match[str]) -> str:
            return {" ": "", "*": "×"}[part[0]] if part[0] in " *" else self.word("formula", part[0])

        return _IN_A_FORMULA.sub(translated, formula)

    def amount(self, formula: str | None) -> str:
        """After a word, where a sign would make a bonus of it."""
        if not formula:
            return ""
        return f"({self.formula(formula)})" if formula[0] in "+-" else self.formula(formula)

    def product(self, formula: str) -> str:
        return f"({self.formula(formula)})" if _is_a_sum(formula) else self.amount(formula)

    def signed(self, formula: str) -> str:
        """In brackets if a trait at its start would look like a check, or a minus might be misread."""
        text, first_term = self.formula(formula), re.split(" [-+] ", _outside_brackets(formula))[0]
        starts_with_a_trait = re.split("[ :]", formula)[0] in _ROLLED
        if starts_with_a_trait or formula[0] == "+" or (formula[0] == "-" and re.search("[*/]", first_term)):
            return f"+({text})"
        if formula[0] != "-":
            return f"+{text}"
        return text if text[1].isdigit() else f" {text}"  # `Crafts-level` would be a branch

    def word(self, role: Role, meaning: str) -> str:
        family, _, branch = meaning.partition(":")
        return spelling(self.words, role, family) + (branch and f"-{self.free_name(branch)}")

    def known_or_quoted(self, role: Role, tag: str) -> str:
        return self.word(role, tag) if tag.partition(":")[0] in VOCABULARIES[role].names else self.quoted(tag)

    def listed(self, role: Role, meanings: Iterable[str]) -> str:
        return "/".join(self.word(role, each) for each in meanings)

    def after(self, keyword: str, text: object) -> str:
        return f"{self.word('keyword', keyword)} {text}" if text else ""

    def in_brackets(self, name: str | None) -> str:
        return f"({name if _PLAIN_TYPE.fullmatch(name) else self.quoted(name)})" if name else ""

    def own_name(self, name: str) -> str:
        """Where a keyword could stand in its place."""
        return self.quoted(name) if Scanner(name).sees("keyword") else self.free_name(name)

    def free_name(self, name: str) -> str:
        return name if WORD.fullmatch(name) else self.quoted(name)

    def quoted(self, name: str) -> str:
        """In this language's quotes, unless the name has them."""
        usual = self.words.name(name)
        if usual[-1] not in name:
            return usual
        opens = next((opens for opens, closes in QUOTES.items() if closes not in name), usual[0])
        return opens + escape_for_chat(name) + QUOTES[opens]

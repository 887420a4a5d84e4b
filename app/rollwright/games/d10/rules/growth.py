"""Pricing growth.

Each price is what a thing is worth afterwards less what it was worth before, so the order of purchases
never changes the total.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from rollwright.engine.violations import Violation
from rollwright.games.d10.rules.price_shapes import CURRENCIES, D10Build, D10Price, D10PriceItem, violation
from rollwright.games.d10.rules.sheets import MAX_NUMBER, D10Ability, D10Cost, D10Sheet
from rollwright.games.d10.rules.specialties import Specialties, misplaced, past_own, specialties_of
from rollwright.games.d10.rules.traits import ATTRIBUTES, trait_name
from rollwright.messages import Message, msg
from rollwright.refusal import bad_field
from rollwright.text.matching import match_key

_ATTRIBUTE_STEP = {"xp": 4, "points": 200}


def price_growth(before: D10Sheet, build: D10Build) -> D10Price:
    bill = _Bill(before, build)
    bill.add_attributes()
    bill.add_skills_and_specialties()
    bill.add_abilities()
    return D10Price(
        valid=not bill.violations,
        cost=_cost(bill.total),
        items=bill.items,
        violations=bill.violations,
        left=None,
    )


class _Bill:
    def __init__(self, before: D10Sheet, build: D10Build) -> None:
        self.before, self.after, self.build = before, build.sheet, build
        self.items: list[D10PriceItem] = []
        self.violations: list[Violation] = []
        self.total: Counter[str] = Counter()

    def add_attributes(self) -> None:
        currency = self.build.pay_attributes_with
        for attribute in ATTRIBUTES:
            old, new = self.before.attributes.get(attribute, 1), self.after.attributes.get(attribute, 1)
            if new < old:
                self._lowered(trait_name(attribute), attribute)
            elif new > old:
                price = _ATTRIBUTE_STEP[currency] * sum(max(base, 1) for base in range(old, new))
                self._add("attribute", attribute, old, new, {currency: price})

    def add_skills_and_specialties(self) -> None:
        had, has = specialties_of(self.before), specialties_of(self.after)
        for skill in had:
            if had[skill] - has.get(skill, set()):
                self._lowered(msg("a specialty of {trait}", trait=trait_name(skill)), skill)
        gained = {skill: names for skill, names in has.items() if names - had.get(skill, set())}
        self.violations += misplaced(gained, self.after)

        # A skill that reaches 3 or 5 makes a specialty free. If that was paid for, the level costs 1 less.
        paid, paid_now = self._paid_specialties(had, self.before), self._paid_specialties(had | gained)
        refund, past_before, past_now = paid - paid_now, past_own(has, self.before), past_own(has, self.after)
        for skill, old, new in self._skills():
            if new < old:
                self._lowered(trait_name(skill), skill)
            elif new > old:
                back = max(min(refund, past_before.get(skill, 0) - past_now.get(skill, 0)), 0)
                refund -= back
                price = sum(max(2 * (base - 1), 1) if base else 3 for base in range(old, new))
                self._add("skill", skill, old, new, {"xp": price - back})
        new_names = [
            name
            for skill in gained
            for name in self.after.specialties[skill]
            if match_key(name) not in had.get(skill, ())
        ]
        for name in new_names[max(paid_now - paid, 0) :]:
            self._add("free_specialty", name, 0, 0, {})
        if paid_now > paid:
            self._add("specialties", None, paid, paid_now, {"xp": paid_now - paid})

    def add_abilities(self) -> None:
        had, has = _by_name(self.before.abilities), _by_name(self.after.abilities)
        for key, ability in (had | has).items():
            old, new = _worth(had.get(key)), _worth(has.get(key))
            price = {currency: new[currency] - old[currency] for currency in CURRENCIES}
            if key not in has or min(price.values()) < 0:
                self._lowered(msg("“{name}”", name=ability.name), None)
            elif key not in had or any(price.values()):
                level_before = (had[key].level or 0) if key in had else 0
                kind = "feat" if ability.level else "ability"
                self._add(kind, ability.name, level_before, ability.level or 0, price)

    def _skills(self) -> Iterator[tuple[str, int, int]]:
        old, new = (
            {match_key(skill): (skill, base) for skill, base in sheet.skills.items()}
            for sheet in (self.before, self.after)
        )
        for key, (skill, _) in (old | new).items():
            yield skill, old.get(key, (skill, 0))[1], new.get(key, (skill, 0))[1]

    def _paid_specialties(self, specialties: Specialties, sheet: D10Sheet | None = None) -> int:
        past = past_own(specialties, sheet or self.after)
        return max(sum(past.values()) - self.build.creation.specialties, 0)

    def _add(self, kind: str, name: str | None, old: int, new: int, price: dict[str, int]) -> None:
        if self.build.in_film:
            price = price | {"xp": 2 * price.get("xp", 0)}
            if price.get("points") or price.get("branches"):
                trait = name if kind == "attribute" else None
                remedy = msg(
                    "During a film only XP buys anything: leave {what} until it ends.",
                    what=trait_name(trait) if trait else msg("“{name}”", name=name),
                )
                self.violations.append(violation("not_in_film", trait, remedy))
        self.total.update(price)
        self.items.append(D10PriceItem(kind=kind, name=name, before=old, after=new, cost=_cost(price)))

    def _lowered(self, what: Message, trait: str | None) -> None:
        remedy = msg("Growth lowers and removes nothing: put back {what}.", what=what)
        self.violations.append(violation("lowered", trait, remedy))


def _by_name(abilities: Sequence[D10Ability]) -> dict[tuple[str, int], D10Ability]:
    """Of several with one name, the first is matched with the first."""
    seen: Counter[str] = Counter()
    found = {}
    for ability in abilities:
        seen[key := match_key(ability.name)] += 1
        found[key, seen[key]] = ability
    return found


def feat_worth(level: int) -> int:
    """The XP for all its levels up to this one."""
    return sum(3 * each for each in range(1, level + 1))


def _worth(ability: D10Ability | None) -> Counter[str]:
    if ability and ability.level:
        return Counter(xp=feat_worth(ability.level))
    return Counter(dict(ability.price) if ability and ability.price else {})


def _cost(amounts: dict[str, int]) -> D10Cost:
    if max(amounts.values(), default=0) > MAX_NUMBER:
        detail = msg("This costs more than {most} of one currency: lower a price.", most=MAX_NUMBER)
        raise bad_field(detail, "sheet", "abilities")
    return D10Cost(**amounts)

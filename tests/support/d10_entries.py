"""Random abilities, weapons and effects, with every field and awkward names."""

from typing import get_args

from pydantic import BaseModel, ValidationError

from rollwright.games.d10.rules.damage_shapes import DAMAGE_TYPES, ProtectionKind
from rollwright.games.d10.rules.gifts import RANKS
from rollwright.games.d10.rules.sheets import (
    AbilityKind,
    D10Ability,
    D10Effect,
    D10Sheet,
    D10Weapon,
    Refill,
    WeaponKind,
)
from rollwright.games.d10.rules.tags import TAGS
from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, PLAIN_SKILLS, SAVES
from rollwright.games.d10.rules.values import Stats
from rollwright.games.d10.rules.vocabularies import AILMENTS, CONDITIONS, STATES
from rollwright.games.d10.rules.wounds import WOUNDS

NAMES = [
    "Edge",
    "火球術",
    "Огненный шар",
    "AK-47",
    "a, b: (c) #1",
    "“x” 「y」",
    "力量",
    "cost",
    "Mk 2",
    "L",
    "燃燒值",
]
SKILLS = [*PLAIN_SKILLS, "crafts:cooking", "expression:唱歌", "crafts:fine art"]
OWN_TAGS = ["swimming", "水下", "at night", "silver", "slashing", "piercing"]


class RandomEntries:
    METERS = ("Mana", "燃燒值", "Hit Dice", "fear", "AK47彈藥")

    def __init__(self, chance):
        self.chance, self.pick, self._set = chance, lambda options: chance.choice(list(options)), {}

    def ability(self):
        def fields():
            price = {currency: self.pick([0, 1, 7, 500, 4600]) for currency in ("xp", "points", "branches")}
            return (
                self.gifts(False)
                | self.some(
                    description="Reads “well”, and: more # too",
                    level=self.chance.randint(1, 5),
                    price=price,
                    kind=self.pick([*get_args(AbilityKind), *["spell"] * 5]),
                    ladder=self.pick(NAMES),
                    source=self.pick(NAMES),
                    tags=self.several(self.tag),
                )
                | self.some(0.8, use=self.use())
            )

        return self._valid(D10Ability, fields)

    def weapon(self):
        def fields():
            ratings = ("damage", "piercing", "high_speed", "strength", "bonus_successes")
            return {"name": self.pick(NAMES), "kind": self.pick(get_args(WeaponKind))} | self.some(
                0.5,
                **{each: self.chance.randint(0, 12) for each in ratings},
                wound=self.pick(WOUNDS),
                specialty=self.pick(NAMES),
                again=self.again(),
                touch=True,
                types=self.types(),
                tags=self.several(self.tag),
                costs=self.several(self.cost),
                inflicts=self.several(self.infliction),
            )

        return self._valid(D10Weapon, fields)

    def effect(self):
        return self._valid(D10Effect, lambda: self.passing(False, self.chance.randint(1, 25)))

    def sheet(self):
        """As a table stores one."""
        number, names = self.chance.randint, lambda: self.chance.sample(NAMES, self.chance.randint(0, 3))
        skills = {skill: number(0, 15) for skill in self.chance.sample(SKILLS, number(0, 6))}
        fields = {
            "attributes": {each: number(1, 20) for each in ATTRIBUTES},
            "skills": skills,
            "specialties": {skill: listed for skill in skills if (listed := names())},
            "size": self.pick([5, 0, 20]),
            "abilities": [self.ability() for _ in range(number(0, 3))],
            "weapons": [self.weapon().replace(name=name) for name in names()],
            "effects": [self.effect() for _ in range(number(0, 2))],
            "wounds": {kind: number(0, 2) for kind in WOUNDS},
            "willpower_spent": number(0, 2),
            "custom": {
                name: number(-5, 5) for name in [*names(), *self.chance.sample(["xp", "Age", "射击"], 1)]
            },
            "meters": {name: self.meter() for name in (*self.METERS, self.pick(["力量", "a=b 1/2"]))},
            "conditions": {
                each: self.pick([{"fixed": 2}, {"stacking": 1}, {"fixed": 1, "stacking": 3}])
                for each in self.chance.sample(list(CONDITIONS.names), number(0, 2))
            },
            "undead": self.pick([True, False]),
        }
        return Stats(D10Sheet.model_validate(fields)).fitted().sheet

    def meter(self):
        formula = self.pick(
            ["intelligence + resolve", "3", "2 * legend(stamina) + size / 2", "-1 + strength"]
        )
        numbers = self.pick(
            [{"current": 4, "max": 9}, {"formula": formula}, {"formula": formula, "current": 0}]
        )
        return numbers | {"refill": self.pick(get_args(Refill))}

    def fields_never_set(self):
        return {
            f"{model.__name__}.{name}"
            for model, seen in self._set.items()
            for name in model.model_fields.keys() - seen
        }

    def _valid(self, model, fields):
        while True:
            try:
                entry = model.model_validate(fields())
            except ValidationError:
                continue
            self._note(entry)
            return entry

    def _note(self, value):
        if isinstance(value, BaseModel):
            self._set.setdefault(type(value), set()).update(value.model_fields_set)
            value = list(dict(value).values())
        for each in value if isinstance(value, list) else ():
            self._note(each)

    def some(self, share=0.35, /, **fields):
        return {name: value for name, value in fields.items() if self.chance.random() < share}

    def several(self, make):
        return [make() for _ in range(self.pick([1, 1, 2]))]

    def again(self):
        return self.chance.randint(8, 11)

    def types(self):
        return self.chance.sample(list(DAMAGE_TYPES.names), self.pick([1, 1, 2]))

    def tag(self):
        return self.pick(self.pick([TAGS.names, TAGS.names, OWN_TAGS, SKILLS]))

    def traits(self):
        return [self.pick(ATTRIBUTES), self.pick([*ATTRIBUTES, *SKILLS])][: self.pick([1, 2, 2])]

    def formula(self, results=False, depth=2):
        names = ["1", "3", "12", "level", "size", self.pick(ATTRIBUTES), self.pick(SKILLS)]
        names += ["margin", "margin", "successes", "damage", self.pick(DERIVED)] if results else []
        if not depth or self.chance.random() < 0.5:
            return self.pick(names)
        forms = [
            "{} + {}",
            "{} - {}",
            "({}) * {}",
            "{} / 2",
            "-{}",
            "-({})",
            "legend({})",
            "min({}, {})",
            "max({}, {})",
        ]
        return self.pick(forms).format(self.formula(results, depth - 1), self.formula(results, depth - 1))

    def gifts(self, results):
        def bonus():
            formula = self.formula(results)
            amount = (
                {"amount": int(formula)} if formula.lstrip("-").isdigit() and "--" not in formula else None
            )
            amount = amount or ({"formula": formula} if any(map(str.isalpha, formula)) else {"amount": 0})
            return {
                "to": self.pick([*ATTRIBUTES, *SKILLS, *DERIVED]),
                **amount,
                **self.some(type=self.pick(NAMES)),
            }

        def entries():
            return self.several(lambda: "+".join(self.several(self.tag)))

        def check_bonus():
            changes = {
                each: self.formula(results)
                for each in ("dice", "successes", "piercing", "high_speed", "most")
            }
            changes = self.some(**changes, again=self.again()) or {"dice": "2"}
            return {"on": entries(), **changes, **self.some(unless=entries(), type=self.pick(NAMES))}

        def protection():
            details = self.some(
                0.5, against=self.types(), unless=self.several(self.tag), only=self.several(self.tag)
            )
            return {
                "kind": self.pick(get_args(ProtectionKind)),
                **details,
                **self.some(0.8, amount=self.formula(results)),
            }

        return {"name": self.pick(NAMES)} | self.some(
            bonuses=self.several(bonus),
            check_bonuses=self.several(check_bonus),
            protections=self.several(protection),
            immunities=self.several(lambda: self.pick(AILMENTS.names)),
            rank=self.pick(RANKS),
        )

    def passing(self, results, rounds):
        states = self.several(lambda: self.pick(STATES.names))
        return self.gifts(results) | self.some(
            rounds=rounds, states=states, until=self.pick(["scene", "film"])
        )

    def cost(self):
        return {"meter": self.pick([*self.METERS, "willpower"]), **self.some(0.8, amount=self.formula())}

    def infliction(self):
        details = self.some(0.5, amount=self.formula(True), stacks=True, save=self.pick([*SAVES, "usual"]))
        return {"condition": self.pick(CONDITIONS.names), **details}

    def use(self):
        def added():
            return self.some(0.5, dice=self.formula(), successes=self.formula(), most=self.formula())

        def wounds():
            return self.some(0.6, amount=self.formula(True), wound=self.pick(WOUNDS))

        def effects():
            return self.several(lambda: self.passing(True, self.formula(True)))

        check = {
            "traits": self.traits(),
            **added(),
            **self.some(specialty=self.pick(NAMES), again=self.again()),
        }
        attack = added() | self.some(weapon=self.pick(NAMES), touch=True, harmless=True)
        roll = self.pick(
            [
                {"check": check},
                {"check": check, "attack": attack},
                {"attack": attack},
                {"successes": self.formula()},
            ]
        )
        opposed = self.pick([{}, {"save": self.pick(SAVES)}, {"resist": self.several(self.traits)}])
        area = self.pick(
            [{}, {}, {"area": True} | self.some(piercing=self.formula(), high_speed=self.formula())]
        )
        return (
            roll
            | opposed
            | area
            | self.some(
                costs=self.several(self.cost),
                damage=self.several(
                    lambda: wounds() | self.some(0.5, types=self.types(), tags=self.several(self.tag))
                ),
                inflicts=self.several(self.infliction),
                heals=self.several(wounds),
                effects=effects(),
                self_effects=effects(),
            )
        )

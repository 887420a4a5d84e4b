"""Sheets, characters and combats of the d10 game, as tests use them."""

from hypothesis import strategies as st

from rollwright.games.d10.rules.traits import ATTRIBUTES, DERIVED, PLAIN_SKILLS, SKILLS
from tests.support.group import COMBATS, D10_CHARACTERS

PISTOL = {"name": "手槍", "kind": "gun", "damage": 2, "high_speed": 0}
PRICED = {"d10": {"bookkeeping": "priced"}}


def sheet(**fields):
    """Traits by their ids, with a derived value as a standing bonus, and any other field as it is."""
    parts = {kind: {name: fields.pop(name) for name in ids if name in fields} for kind, ids in _KINDS.items()}
    gear = [{"to": name, "amount": fields.pop(name)} for name in DERIVED if name in fields]
    return parts | ({"abilities": [{"name": "gear", "bonuses": gear}]} if gear else {}) | fields


_KINDS = {"attributes": ATTRIBUTES, "skills": SKILLS}


def sheet_with_abilities(count, random):
    """About 950 bytes for each, mostly of random words, which hardly compress."""

    def words():
        return "".join(chr(random.randrange(0x4E00, 0x9FA0)) for _ in range(280))

    return {
        "abilities": [{"name": f"No. {n}", "description": words(), "price": {"xp": 1}} for n in range(count)]
    }


def effect(name, rounds=None, **bonuses):
    return {"name": name, "rounds": rounds, "bonuses": [{"to": to, "amount": n} for to, n in bonuses.items()]}


def wounds_of(track):
    return track["bashing"], track["lethal"], track["aggravated"]


class Stored:
    """A resource, and the member who calls it by default."""

    def __init__(self, by, collection, body):
        self.by, self.made = by, by.post(collection, body)
        self.id, self.path = self.made["id"], f"{collection}/{self.made['id']}"

    def send(self, verb, by=None, **body):
        return (by or self.by).send("POST", f"{self.path}/{verb}", body)

    def do(self, verb, by=None, **body):
        """The event's data."""
        return (by or self.by).post(f"{self.path}/{verb}", body)["data"]

    def tell(self, verb, by=None, locale="en", **body):
        return (by or self.by).post(f"{self.path}/{verb}", body, locale=locale)["text"]

    def get(self, by=None):
        return (by or self.by).get(self.path)


class Character(Stored):
    def __init__(self, by, sheet=None, name="Lin", **fields):
        super().__init__(by, D10_CHARACTERS, {"name": name, "sheet": sheet or {}, **fields})

    def edit(self, by=None, **body):
        return (by or self.by).patch(self.path, body)

    def odds(self, verb, by=None, **body):
        return (by or self.by).succeed("POST", 200, f"{self.path}/{verb}/odds", body)

    @property
    def derived(self):
        return self.get()["derived"]


class Combat(Stored):
    def __init__(self, by, fighters, faces=None):
        fighters = [each if isinstance(each, dict) else {"character": each.id} for each in fighters]
        super().__init__(by, COMBATS, {"name": "Fight", "fighters": fighters, "faces": faces})

    @property
    def turn(self):
        return turn_in(self.get())

    def next(self, by=None):
        return turn_in(self.do("next", by)["combat"])

    def fighter(self, name):
        return next(each for each in self.get()["order"] if each["name"] == name)


def turn_in(combat):
    """The round, and the name of whoever acts."""
    return combat["round"], next(
        (each["name"] for each in combat["order"] if each["id"] == combat["turn"]), None
    )


_bonuses = st.lists(
    st.fixed_dictionaries(
        {
            "to": st.sampled_from([*ATTRIBUTES, "brawl", "firearms", *DERIVED]),
            "amount": st.integers(-4, 6),
            "type": st.sampled_from([None, "luck"]),
        }
    ),
    max_size=4,
)
wounds = st.fixed_dictionaries(dict.fromkeys(("bashing", "lethal", "aggravated"), st.integers(0, 12)))
sheets = st.fixed_dictionaries(
    {
        "attributes": st.dictionaries(st.sampled_from(list(ATTRIBUTES)), st.integers(0, 12)),
        "skills": st.dictionaries(st.sampled_from(PLAIN_SKILLS), st.integers(0, 15)),
        "abilities": st.lists(
            st.fixed_dictionaries({"name": st.just("gear"), "bonuses": _bonuses}), max_size=2
        ),
    },
    optional={"wounds": wounds, "size": st.integers(0, 20)},
)

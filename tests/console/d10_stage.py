"""An Infinite Horror party, and what it meets."""

from tests.support.group import COMBATS, D10_CHARACTERS, Group

LIN = {
    "attributes": {"dexterity": 4, "stamina": 2, "perception": 3, "resolve": 2, "composure": 2},
    "skills": {"athletics": 3, "firearms": 2, "medicine": 1, "stealth": 2, "crafts:烹飪": 1},
    "specialties": {"athletics": ["climbing"]},
    "weapons": [
        {"name": "Pistol", "kind": "gun", "damage": 2, "high_speed": 0},
        {"name": "Hex", "kind": "spell"},
    ],
    "meters": {"Mana": {"current": 4, "max": 6}},
}
ZOMBIE = {
    "attributes": {"strength": 3},
    "skills": {"brawl": 3},
    "weapons": [{"name": "Claw", "kind": "brawl"}],
}


class Party(Group):
    """Ann plays Lin, and Bob plays Oleg. The GM has a public hound and a private zombie."""

    def __init__(self, http, settings=None):
        super().__init__(http, settings, name="The Hive")
        self.lin = self.make("Lin", LIN, owner=self.ann.id)
        self.oleg = self.make("Oleg", {"skills": {"athletics": 1}}, owner=self.bob.id)
        self.hound = self.make(
            "Hound", {"abilities": [{"name": "Tough", "bonuses": [{"to": "health", "amount": 35}]}]}, npc=True
        )
        self.zombie = self.make("Zombie", ZOMBIE, npc=True, visibility="private", public_name="A shape")

    def make(self, name, sheet, **fields):
        return self.gm.post(D10_CHARACTERS, {"name": name, "sheet": sheet, **fields})["id"]

    def read(self, character):
        return self.gm.get(f"{D10_CHARACTERS}/{character}")

    def do(self, character, verb, **body):
        return self.gm.post(f"{D10_CHARACTERS}/{character}/{verb}", body)

    def fight(self):
        """The order is Lin, the zombie, the hound, Oleg."""
        fighters = [{"character": each} for each in (self.lin, self.zombie, self.hound, self.oleg)]
        combat = self.gm.post(COMBATS, {"name": "The landing", "fighters": fighters, "faces": [9, 8, 5, 1]})
        return f"{COMBATS}/{combat['id']}"

"""Conflicts and their challenges: as they are stored, shown, made and edited."""

from collections.abc import Sequence
from typing import Self

from pydantic import Field

from rollwright.engine.resources import Id, PageQuery, Resource, TablePage, Tagged, TagsPatch
from rollwright.engine.viewers import Viewer
from rollwright.games.aspects.characters.shapes import Character
from rollwright.games.aspects.rules.conflicts import ConflictState, Sides
from rollwright.games.aspects.rules.contests import Damage
from rollwright.games.aspects.rules.moves import Move
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.shapes import Input, Label, Name, Shape

MAX_CHALLENGES = 200


class NewChallenge(Input):
    """An attack to announce. All but the two characters stays hidden until the round is rolled."""

    attacker: Move
    """The attacker's move."""
    defender: Id
    """The id of a character on the other side."""
    damage: Damage = 1
    """GM only: the ranks that the loser loses."""
    label: Label | None = None
    """What happens in the round."""


class Challenge(Shape):
    """Who challenges whom."""

    id: str
    """The challenge's id."""
    attacker: str
    """The attacking character's id."""
    defender: str
    """The defending character's id."""


class StoredChallenge(NewChallenge):
    """Its move names Aspects by their ids, so that it outlasts a change of name."""

    id: Id
    player: Id | None = None
    """The player who made it, with whose rights it is checked again; None for a GM."""

    def shown(self) -> Challenge:
        return Challenge(id=self.id, attacker=self.attacker.character, defender=self.defender)


class NewConflict(Tagged):
    """A conflict to start."""

    name: Name
    """What is at stake."""
    sides: Sides
    """The two sides, each with at least one character."""


class _Conflict(Resource, ConflictState):
    kind = "aspects.conflict"
    noun = msg("conflict")

    name: Name
    """What is at stake."""
    public_names: dict[str, Name] = {}
    """The `public_name` of each of its characters that has one, by id."""


class Conflict(_Conflict):
    """A series of contests between two groups. It is always public."""

    challenges: list[Challenge] = []
    """The challenges that wait for an answer, oldest first."""


class StoredConflict(_Conflict):
    challenges: list[StoredChallenge] = Field(default=[], max_length=MAX_CHALLENGES)

    def shown_to(self, viewer: Viewer) -> Conflict:
        return Conflict.part_of(self).replace(challenges=[each.shown() for each in self.challenges])

    def listed_status(self) -> str:
        return self.status

    def depends_on(self) -> Sequence[tuple[type[Resource], str]]:
        return [(Character, character) for character in self.characters] if self.status == "active" else []

    def invariants(self) -> dict[str, bool]:
        is_active = self.status == "active"
        return {
            "status": is_active or self.status == "finished",
            "outcome": self.outcome in ((None,) if is_active else ("victory", "draw", "stopped")),
            "winner": self.winner in ((None,) if is_active else (None, 0, 1)),
            "round": self.round >= 0,
            "sides": len(set(self.characters)) == len(self.characters),
            "public_names": self.public_names.keys() <= set(self.characters),
            "challenges": len({each.id for each in self.challenges}) == len(self.challenges)
            and all(
                is_active and {self.side_of(each.attacker.character), self.side_of(each.defender)} == {0, 1}
                for each in self.challenges
            ),
        }

    def naming(self, *characters: Character) -> Self:
        """With these characters' public names, and none of those who have left."""
        names = self.public_names | {each.id: each.public_name for each in characters}
        return self.replace(public_names={each: names[each] for each in self.characters if names.get(each)})

    def challenge(self, challenge_id: str) -> StoredChallenge:
        if (found := next((each for each in self.challenges if each.id == challenge_id), None)) is None:
            detail = msg("There is no such challenge: it may have been answered or withdrawn.")
            raise Refusal(Error.not_found, detail)
        return found

    def with_challenge(self, challenge: StoredChallenge) -> Self:
        if len(self.challenges) >= (most := MAX_CHALLENGES):
            detail = msg("A conflict holds {most} challenges: answer or withdraw one first.", most=most)
            raise Refusal(Error.limit_reached, detail, limit=most)
        return self.replace(challenges=[*self.challenges, challenge])

    def without_challenge(self, challenge: StoredChallenge) -> Self:
        return self.replace(challenges=[each for each in self.challenges if each.id != challenge.id])

    def left(self, character: str, side: int) -> Self:
        kept = [each for each in self.challenges if character not in (each.attacker.character, each.defender)]
        return super().left(character, side).naming().replace(challenges=kept)

    def finished(self, outcome: str, winner: int | None) -> Self:
        return super().finished(outcome, winner).replace(challenges=[])


class ConflictPatch(TagsPatch):
    """Changes to a conflict."""

    name: Name | None = None
    """What is at stake."""


class ConflictQuery(PageQuery):
    status: Id | None = None
    """Only those with this status."""


class ConflictList(TablePage[Conflict]):
    """A table's conflicts."""

"""Who is looking at a table, and what each role may see and do."""

from dataclasses import dataclass
from typing import Literal

from rollwright.messages import msg
from rollwright.refusal import Error, Refusal

Role = Literal["gm", "player", "spectator"]


@dataclass(frozen=True, slots=True)
class Viewer:
    member_id: str | None
    role: str
    name: str | None = None

    def sees(self, visibility: str, owner: str | None) -> bool:
        if visibility == "public" or self.role == "gm":
            return True
        return visibility == "private" and owner == self.member_id

    def require_role(self, minimum: Role) -> None:
        if minimum not in (self.role, "spectator") and self.role != "gm":
            role = msg("player") if self.role == "player" else msg("spectator")
            who = msg("a GM") if minimum == "gm" else msg("a player or a GM")
            raise Refusal(Error.forbidden, msg("A {role} may not do this: ask {who}.", role=role, who=who))


ANYONE = Viewer(None, "spectator")
OPERATOR = Viewer(None, "gm")

"""The people at a table."""

from typing import Annotated, get_args

from rollwright.engine.resources import Resource
from rollwright.engine.viewers import Role
from rollwright.messages import msg
from rollwright.shapes import Name, open_set


class Member(Resource):
    """Someone at a table."""

    kind = "member"
    noun = msg("member")
    most_at_a_table = 500

    name: Name
    """The member's name."""
    role: Annotated[str, open_set("gm", "player", "spectator")]
    """What the member may do."""

    def invariants(self) -> dict[str, bool]:
        return {"role": self.role in get_args(Role)}

"""A table as commands and queries see it: they can read it and check rights, but cannot write."""

import secrets
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from copy import copy
from typing import Any, NamedTuple, Self, TypeVar

from rollwright.engine.members import Member
from rollwright.engine.resources import Owned, PageQuery, R, Resource
from rollwright.engine.viewers import Viewer
from rollwright.messages import Message, msg
from rollwright.refusal import Error, Place, Refusal
from rollwright.shapes import Input

_ONLY_A_GM = msg("Only a GM may {what}: ask one.")


class HouseRules(Input):
    """A game's part of a table's settings."""

    def require_valid(self, place: Place) -> None:
        """Refuse what the fields' own types cannot."""


Rules = TypeVar("Rules", bound=HouseRules)
S = TypeVar("S")
D = TypeVar("D")


class Named(NamedTuple):
    """Enough of a resource to find it by its name."""

    kind: str
    id: str
    name: str
    public_name: str | None = None
    npc: bool | None = None
    visibility: str = "public"
    owner: str | None = None
    status: str | None = None


def any_private(found: Iterable[Named | Owned]) -> bool:
    return any(each.visibility != "public" for each in found)


def id_made_at(seq: int) -> str:
    """Ids sort in the order of making, so they serve as cursors."""
    return f"{seq:08x}{secrets.token_hex(6)}"


def new_part_id() -> str:
    """For a part of a resource, such as an Aspect or a fighter."""
    return secrets.token_hex(6)


class TableView(ABC):
    """One member's view, for the length of one transaction."""

    viewer: Viewer
    if_match: frozenset[str] | None
    """The versions that the caller expects its request's resource to have; None for any."""

    @abstractmethod
    def load(self, kind: type[R], resource_id: str) -> R | None:
        """A resource, whether or not the member may see it."""

    @abstractmethod
    def load_all(self, kind: type[R], *, status: str | None, mentioning: str) -> list[R]:
        """Those with this status whose JSON has this id somewhere, whether or not the member may see them."""

    @abstractmethod
    def names(self, kind: type[Resource]) -> list[Named]:
        """All of a kind, oldest first, whether or not the member may see them. One with no name has ""."""

    @abstractmethod
    def page(self, kind: type[R], query: PageQuery, among: Iterable[str] | None = None) -> dict[str, Any]:
        """The fields of a `TablePage`, with the resources that the member may see, as shown to it.

        With `among`, it has only those with these ids.
        """

    @abstractmethod
    def digest(self, kind: type[R], summarize: Callable[[R], S], gather: Callable[[list[S]], D]) -> D:
        """What `gather` makes of a summary of each of a kind, oldest first, whoever may see them.

        It is kept and shared between requests. So both functions must be pure, a summary must be small, and
        only an undo or an event whose type starts with the kind's name may change such a resource.
        """

    @abstractmethod
    def settings(self, shape: type[Rules]) -> Rules:
        """One game's house rules."""

    @abstractmethod
    def with_settings(self, rules: HouseRules) -> Resource:
        """The table itself with these house rules for one game, to save."""

    @abstractmethod
    def new_ids(self, kind: type[Resource], count: int) -> list[str]:
        """The ids for new resources, in order, if the table has room for them."""

    def new_id(self, kind: type[Resource]) -> str:
        return self.new_ids(kind, 1)[0]

    @property
    def is_gm(self) -> bool:
        return self.viewer.role == "gm"

    def sees(self, resource: Resource) -> bool:
        return self.viewer.sees(*resource.audience())

    def controls(self, resource: Owned) -> bool:
        return self.is_gm or resource.owner == self.viewer.member_id

    def linked(self, kind: type[R], resource_id: str) -> R:
        """As `load`, for a resource that another one names, and that therefore cannot be deleted."""
        found = self.load(kind, resource_id)
        assert found is not None
        return found

    def seen_by(self, viewer: Viewer) -> Self:
        """The same table with another member's rights, to check again what that one asked for earlier."""
        view = copy(self)
        view.viewer = viewer
        return view

    def get(self, kind: type[R], resource_id: str, place: Place | None = None) -> R:
        """A resource that the member may see. A hidden one is refused just like a missing one."""
        found = self.load(kind, resource_id)
        if found is None or not self.sees(found):
            detail = msg("There is no such {noun} at this table: check the id.", noun=kind.noun)
            raise Refusal(Error.not_found, detail, place)
        return found

    def get_for_update(self, kind: type[R], resource_id: str) -> R:
        """The request's own resource: visible, the member's to change, and as `If-Match` expects."""
        resource = self.get(kind, resource_id)
        if isinstance(resource, Owned):
            self.require_owner(resource)
        self.require_version(resource)
        return resource

    def owner_named(self, member_id: str | None) -> str:
        """The owner that a request asks for; by default, the caller."""
        if member_id in (None, self.viewer.member_id):
            return str(self.viewer.member_id)
        self.require_gm(msg("name an `owner`"), "owner")
        return self.get(Member, str(member_id), ("owner",)).id

    def with_owner_checked(self, changes: dict[str, Any]) -> dict[str, Any]:
        """The changes of an edit, with any `owner` as `owner_named` gives it."""
        return changes | {"owner": self.owner_named(changes["owner"])} if "owner" in changes else changes

    def require_gm(self, what: Message, *place: str | int, in_chat: Message = _ONLY_A_GM) -> None:
        if not self.is_gm:
            detail = msg("Only a GM may {what}: leave it out, or ask one.", what=what)
            raise Refusal(Error.forbidden, detail.in_chat(in_chat), place or None)

    def require_gm_to_change(self, usual: dict[str, Any], sent: dict[str, Any], *place: str | int) -> None:
        """Anyone may send these fields with their usual values, and only a GM with others."""
        for name, value in usual.items():
            if name in sent and sent[name] != value:
                self.require_gm(msg("set `{name}`", name=name), *place, name)

    def require_owner(self, resource: Owned, *place: str | int) -> None:
        if not self.controls(resource):
            detail = msg("This {noun} is another member's: ask its owner or a GM.", noun=resource.noun)
            raise Refusal(Error.forbidden, detail, place or None)

    def require_version(self, resource: Resource) -> None:
        if self.if_match is not None and str(resource.version) not in self.if_match:
            detail = msg(
                "This {noun} is now at version {version}: read it again, then retry.",
                noun=resource.noun,
                version=resource.version,
            )
            raise Refusal(Error.stale_version, detail, version=resource.version)

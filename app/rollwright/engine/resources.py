"""What every stored thing has in common."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal, TypeVar, get_type_hints

from pydantic import AfterValidator, Field

from rollwright.engine.viewers import Viewer
from rollwright.messages import Message, msg
from rollwright.metadata import Metadata
from rollwright.shapes import STORABLE, Input, Patch, Shape, field_error, fields_holding

Id = Annotated[str, Field(min_length=1, max_length=200), STORABLE]
Visibility = Literal["public", "private"]
RollVisibility = Literal["public", "private", "blind"]


class Tagged(Input):
    """What a caller may attach, so that it needs no database of its own."""

    external_id: Id | None = None
    """The caller's own id: unique among its kind at the table, or among the API key's tables."""
    metadata: Metadata = {}
    """Any JSON object of up to 4 KiB. Whoever sees the resource sees this."""


class TagsPatch(Patch):
    external_id: Id | None = None
    """The caller's own id."""
    metadata: Metadata | None = None
    """Merged into the present metadata; a null removes its key."""


class Resource(Tagged):
    """Something stored at a table. A new kind is a subclass, which its `Routes` name."""

    kind: ClassVar[str]
    noun: ClassVar[Message]
    most_at_a_table: ClassVar[int] = 5000
    is_in_bulk: ClassVar[bool] = False
    """If so, `sync` sends it after all other kinds, and its `allowed` must not depend on the settings."""

    id: str
    """An opaque id."""
    version: int
    """Grows with each change. Send it, or the `ETag`, as `If-Match`."""

    def audience(self) -> tuple[str, str | None]:
        """Its visibility and its owner."""
        return "public", None

    def shown_to(self, viewer: Viewer) -> "Resource":
        """What answers and events show of it. A kind that stores secrets gives a class that lacks them."""
        return self

    @classmethod
    def shown_as(cls) -> Any:
        """The class that `shown_to` gives."""
        shown = get_type_hints(cls.shown_to)["return"]
        return cls if shown is Resource else shown

    def with_names(self, load: Callable[[type["Resource"], str], Any]) -> "Resource":
        """Its form in an edit's `changes`. A kind that holds others' ids puts their names there."""
        return self

    def listed_status(self) -> str | None:
        """What its list's `status` filter matches."""
        return None

    @classmethod
    def listed_statuses(cls) -> Sequence[str]:
        """The values of `listed_status`. By default, they are those that the schema lists for `status`."""
        if "status" not in cls.model_fields:
            return ()
        described = cls.model_fields["status"].json_schema_extra
        schema: dict[str, Any] = {}
        if callable(described):
            described(schema)
        return list(schema.get("x-extensible-enum", ()))

    def depends_on(self) -> Sequence[tuple[type["Resource"], str]]:
        """The resources without which this state makes no sense."""
        return ()

    def partners(self) -> Sequence[tuple[str, str]]:
        """The kinds and ids of the resources that it names. A table import checks that they name it too."""
        return ()

    def invariants(self) -> dict[str, bool]:
        """By field: whether play could have led to its value. A table import calls this to check it."""
        return {}


class Owned(Resource):
    """A resource that one member owns, and may keep from the other players."""

    owner: str
    """The member who may change it and roll for it, besides the GMs."""
    visibility: Visibility = "public"
    """`private` shows it to its owner and the GMs alone."""

    def audience(self) -> tuple[str, str | None]:
        return self.visibility, self.owner


def _given_as_next(cursor: str) -> str:
    """A client's `null` or `undefined` would sort after every id, and so pass for the end of the list."""
    if not re.fullmatch("[0-9a-f]+", cursor):
        raise field_error(msg("Send the `next` of the last answer, or leave this out if that was null."))
    return cursor


Cursor = Annotated[Id, AfterValidator(_given_as_next)]


class Paging(Shape):
    after: Cursor | None = None
    """The `next` of the page before."""
    limit: int = Field(default=100, ge=1, le=1000)
    """The most items to return."""


class PageQuery(Paging):
    external_id: Id | None = None
    """Only the one with this `external_id`."""


class OwnedQuery(PageQuery):
    owner: Id | None = None
    """Only those of the member with this id, or `me`."""
    status: Id | None = None
    """Only those with this status. A character's is `draft`, or else its state in its game."""


Item = TypeVar("Item")


class Page(Shape, Generic[Item]):
    """Part of a list, oldest first."""

    items: list[Item]
    """The items that the caller may see."""
    next: str | None
    """Send it as `after` for more; null at the end."""


class TablePage(Page[Item], Generic[Item], use_attribute_docstrings=True):
    as_of_seq: int
    """The last event that this page reflects. Follow the feed from here."""


R = TypeVar("R", bound=Resource)


def resources_in(value: Any) -> Iterator[Resource]:
    if isinstance(value, Resource):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from resources_in(item)
    elif isinstance(value, Shape):
        for name in fields_holding(type(value), Resource):
            yield from resources_in(getattr(value, name))

"""Reading a table from the database, as one member."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Any, cast

from sqlalchemy import Connection, bindparam, func
from sqlmodel import col, select

from rollwright.dice.sources import commitment_to
from rollwright.engine.formats import upgraded
from rollwright.engine.resources import PageQuery, R, Resource
from rollwright.engine.table import D, HouseRules, Named, Rules, S, TableView, id_made_at
from rollwright.engine.viewers import Viewer
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store.precompiled import AnyRow, execute_precompiled, first_row
from rollwright.store.queries import AnySelect, json_field, take_page
from rollwright.store.schema import ResourceRow, resources
from rollwright.tables.digests import digest_of
from rollwright.tables.filters import Filters
from rollwright.tables.models.tables import Table, TableState
from rollwright.tables.payloads import from_payload, from_recent_payload
from rollwright.tables.projection import visible_rows

_OF_A_KIND = (resources.c.table_id == bindparam("at_table"), resources.c.kind == bindparam("of_kind"))
THIS_RESOURCE = (*_OF_A_KIND, resources.c.id == bindparam("with_id"))

# These are built once, since most chat commands run several, and building one costs more than a roll.
_PAYLOAD = select(resources.c.payload, resources.c.format).where(*THIS_RESOURCE)
_MENTIONING = (
    select(resources.c.id, resources.c.payload, resources.c.format)
    .where(*_OF_A_KIND, resources.c.status.is_not_distinct_from(bindparam("with_status")))
    .where(resources.c.payload.contains(bindparam("mentioning")))
    .order_by(resources.c.id)
)
_COUNT = select(func.count().label("found")).where(*_OF_A_KIND)
_TAGGED = select(resources.c.id).where(*_OF_A_KIND, resources.c.external_id == bindparam("tag"))


@cache
def _names(dialect: str) -> AnySelect:
    field = partial(json_field, dialect, resources.c.payload)
    in_json = field("name").as_string(), field("public_name").as_string(), field("npc").as_boolean()
    statement = select(resources.c.id, *in_json).add_columns(*resources.c["visibility", "owner", "status"])
    return statement.where(*_OF_A_KIND).order_by(resources.c.id)


def table_of(state: TableState, seq: int, secret: bytes) -> Table:
    return Table(**dict(state), seq=seq, commitment=commitment_to(secret))


class StoredTable(TableView):
    def __init__(
        self, connection: Connection, row: AnyRow, viewer: Viewer, if_match: frozenset[str] | None = None
    ) -> None:
        self.connection = connection
        self.row = row
        self.viewer = viewer
        self.if_match = if_match
        self.id: str = row.id
        self.last_seq: int = row.seq
        self.secret: bytes = row.secret
        self.chat: str | None = None
        """Where a chat platform's message was typed, "channel" or "direct". Its events are marked with it."""
        self.moment: datetime | None = None
        """The time of a chat message's first event. The others get it too, so that `.undo` finds them all."""
        # Each resource is read once in a transaction. The write path keeps this up to date.
        self.loaded: dict[tuple[str, str], Any] = {}
        self.payloads: dict[tuple[str, str], str] = {}
        self._new_keys: list[tuple[str, str]] = []

    @property
    def state(self) -> TableState:
        return self.get(TableState, self.id)

    @property
    def may_send_faces(self) -> bool:
        return self.is_gm or self.state.settings.manual_dice

    def settings(self, shape: type[Rules]) -> Rules:
        return next(part for _, part in self.state.settings if isinstance(part, shape))

    def with_settings(self, rules: HouseRules) -> TableState:
        [game] = (name for name, part in self.state.settings if isinstance(part, type(rules)))
        return self.state.replace(settings=self.state.settings.replace(**{game: rules}))

    def load(self, kind: type[R], resource_id: str) -> R | None:
        if (key := (kind.kind, resource_id)) not in self.loaded:
            if row := first_row(self.connection, _PAYLOAD, **self.key_of(kind, resource_id)):
                self.payloads[key] = upgraded(kind.kind, row.payload, row.format)
            self.loaded[key] = from_recent_payload(kind, self.payloads[key]) if row else None
        return cast(R | None, self.loaded[key])

    def preload(self, kinds: Mapping[str, type[Resource]]) -> None:
        """Read these, by their ids, in one statement. If they are large, it leaves the rest to `load`."""
        statement = select(ResourceRow.id, ResourceRow.payload, ResourceRow.format).where(
            ResourceRow.table_id == self.id,
            col(ResourceRow.kind).in_({kind.kind for kind in kinds.values()}),
            col(ResourceRow.id).in_(kinds),
        )
        for row in take_page(self.connection, statement, len(kinds), lambda row: len(row.payload))[0]:
            self._loaded_from(kinds[row.id], row)

    def _loaded_from(self, kind: type[R], row: AnyRow) -> R:
        if (key := (kind.kind, row.id)) not in self.loaded:
            self.payloads[key] = upgraded(kind.kind, row.payload, row.format)
            self.loaded[key] = from_recent_payload(kind, self.payloads[key])
        return cast(R, self.loaded[key])

    def load_all(self, kind: type[R], *, status: str | None, mentioning: str) -> list[R]:
        rows = self._select(_MENTIONING, kind, with_status=status, mentioning=mentioning)
        return [self._loaded_from(kind, row) for row in rows]

    def names(self, kind: type[Resource]) -> list[Named]:
        statement = _names(self.connection.dialect.name)
        rows = self.connection.execute(statement, {"at_table": self.id, "of_kind": kind.kind})
        return [Named(kind.kind, resource_id, name or "", *rest) for resource_id, name, *rest in rows]

    def page(self, kind: type[R], query: PageQuery, among: Iterable[str] | None = None) -> dict[str, Any]:
        filters = Filters(self.connection, self.id, self.viewer).of_list(kind, query)
        statement = self._rows(kind, **filters).where(
            visible_rows(self.viewer, ResourceRow), col(ResourceRow.id) > (query.after or "")
        )
        if among is not None:
            statement = statement.where(col(ResourceRow.id).in_(among))
        rows, more = take_page(self.connection, statement, query.limit, lambda row: len(row.payload))
        found = [from_payload(kind, row.payload, row.format) for row in rows]
        self.loaded |= {(kind.kind, each.id): each for each in found}
        return {
            "items": [each.shown_to(self.viewer) for each in found],
            "next": rows[-1].id if more else None,
            "as_of_seq": self.last_seq,
        }

    def digest(self, kind: type[R], summarize: Callable[[R], S], gather: Callable[[list[S]], D]) -> D:
        return cast(D, digest_of(self.connection, self.id, kind, summarize, gather))

    def new_ids(self, kind: type[Resource], count: int) -> list[str]:
        unsaved = sum(self.loaded[key] is None for key in self._new_keys if key[0] == kind.kind)
        self.require_room(kind, unsaved + count - 1)
        ids = sorted(id_made_at(self.last_seq + 1) for _ in range(count))
        self._new_keys += (keys := [(kind.kind, each) for each in ids])
        self.loaded |= dict.fromkeys(keys)
        return ids

    def require_room(self, kind: type[Resource], not_yet_stored: int = 0) -> None:
        if self.count(kind) + not_yet_stored >= (most := kind.most_at_a_table):
            detail = msg(
                "A table holds at most {most:,} {noun}s: start a new table.", most=most, noun=kind.noun
            )
            raise Refusal(Error.limit_reached, detail, limit=most)

    def count(self, kind: type[Resource]) -> int:
        return int(self._select(_COUNT, kind)[0].found)

    def has_external_id(self, kind: type[Resource], external_id: str | None) -> bool:
        return bool(self._select(_TAGGED, kind, tag=external_id))

    def _select(self, statement: AnySelect, kind: type[Resource], **values: str | None) -> Sequence[AnyRow]:
        place = {"at_table": self.id, "of_kind": kind.kind}
        return execute_precompiled(self.connection, statement, [values | place])

    def key_of(self, kind: type[Resource], resource_id: str) -> dict[str, str]:
        return {"at_table": self.id, "of_kind": kind.kind, "with_id": resource_id}

    def _rows(self, kind: type[Resource], **filters: str | None) -> AnySelect:
        columns = select(ResourceRow.id, ResourceRow.payload, ResourceRow.format)
        return columns.filter_by(table_id=self.id, kind=kind.kind, **filters).order_by(ResourceRow.id)

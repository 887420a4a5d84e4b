"""An import as a series of short steps, which the server and the command line each run in their own way.

Its rows go into a table that nobody can reach, and whose removal is scheduled. Each batch puts that
removal off, and the last step cancels it. So whatever stops an import, its rows go.
"""

from collections import Counter
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from functools import partial
from itertools import islice
from typing import IO, Any

from sqlalchemy import Connection, insert, select, update
from sqlalchemy.exc import IntegrityError

from rollwright.engine.commands import Outcome
from rollwright.engine.event_types import Json
from rollwright.engine.formats import current_format
from rollwright.engine.members import Member
from rollwright.engine.viewers import OPERATOR, Viewer
from rollwright.importing.faults import checking, from_a_newer_release, invalid
from rollwright.importing.log import ImportedLog
from rollwright.importing.reading import LISTS, SINGLE_PARTS, all_parts, items_in, plain
from rollwright.importing.resources import ImportedResources, read_table
from rollwright.messages import msg
from rollwright.refusal import Error, Refusal
from rollwright.store import schema
from rollwright.tables import removal
from rollwright.tables.access import new_token
from rollwright.tables.chat_state import write_chat_state
from rollwright.tables.compression import Compressor, Payload
from rollwright.tables.lifecycle import lock_table, new_table_id
from rollwright.tables.models.chat_state import ChatState
from rollwright.tables.models.tables import (
    MADE_BY_CHAT,
    TABLE_IMPORTED,
    Table,
    TableImported,
    TableState,
    TableWithToken,
)
from rollwright.tables.outcome_rows import columns_of, new_secret, store
from rollwright.tables.quota import require_under_quota, size_of
from rollwright.tables.stored_table import table_of
from rollwright.tables.tokens import new_token_id, new_token_row
from rollwright.validation import validated
from rollwright.verifier.reading import FORMATS

# An import that has written nothing for this long is taken for dead.
ABANDONED_AFTER = timedelta(minutes=5)
_ROWS_AT_ONCE = 200
_CHARACTERS_AT_ONCE = 500_000

# What to do in a transaction of its own; None after a step that only read the file.
Write = Callable[[Connection], None] | None


@dataclass
class _Batch:
    events: list[tuple[Json, list[Payload]]] = field(default_factory=list)
    touches: list[Json] = field(default_factory=list)
    resources: list[Json] = field(default_factory=list)
    undone: list[int] = field(default_factory=list)
    characters: int = 0

    @property
    def is_full(self) -> bool:
        rows = len(self.events) + len(self.touches) + len(self.resources)
        return rows >= _ROWS_AT_ONCE or self.characters >= _CHARACTERS_AT_ONCE


class Import:
    """The last of its `steps` sets `made`. After any failure, run `give_up` and remove the rows."""

    def __init__(
        self, file: IO[bytes], key_hash: bytes | None, *, by_operator: bool = False, quota: int | None = None
    ) -> None:
        self.table_id = new_table_id()
        self.made: TableWithToken | None = None
        self.items_done = 0
        self.items: Counter[str] = Counter()
        self._file = file
        self._key_hash = key_hash
        self._by_operator = by_operator
        self._quota = quota
        self._batch = _Batch()

    def steps(self) -> Iterator[Write]:
        table, data_format, chat = yield from self._survey()
        yield partial(self._begin, table)
        log = ImportedLog(self.table_id, data_format)
        for index, item in self._items_in("events"):
            with checking("events", index):
                event, touches, undoes, payloads = log.add(item)
            self._batch.events.append((event, payloads))
            self._batch.touches += touches
            self._batch.undone += [undoes] if undoes else []
            yield self._after_adding(event["data"])
        with checking():
            log.require_end(table.model_dump())

        resources = ImportedResources(log, data_format)
        for part in ("members", "resources"):
            for index, item in self._items_in(part):
                with checking(part, index):
                    resource = resources.add(part, index, item)
                    key = {"table_id": self.table_id, "kind": resource.kind, "id": resource.id}
                    row = key | columns_of(resource)
                self._batch.resources.append(row)
                yield self._after_adding(row["payload"])
        gm = resources.first_gm()
        yield partial(self._write, self._batch)
        made_by_chat = table.metadata.get(MADE_BY_CHAT) is True
        channel = {"made_by_chat": made_by_chat, "seat_is_free": made_by_chat and len(log.gm_ids) == 1}
        yield lambda connection: write_chat_state(
            connection, self.table_id, chat, resources.members, **channel
        )
        yield partial(self._publish, table, resources.members, gm)

    def give_up(self, connection: Connection) -> None:
        removal.move_removal(connection, self.table_id)

    def _survey(self) -> Generator[None, None, tuple[Table, int, ChatState]]:
        """A first reading, so that a file that is cut short or is no export has nothing written for it."""
        single: Json = {}
        with checking():
            for found in all_parts(self._file):
                single |= {name: plain(found[name][0]) for name in SINGLE_PARTS if found[name]}
                self.items.update({name: len(found[name]) for name in LISTS})
                yield None
            if "format" not in single or "table" not in single:
                raise invalid(msg("It lacks `format` or `table`, so it is no table's export."))
            single.setdefault("data_format", 1)
            for name, known in (("format", FORMATS), ("data_format", range(1, current_format() + 1))):
                if single[name] not in known:
                    raise from_a_newer_release(name)
        data_format = int(single["data_format"])
        with checking("chat"):
            chat = validated(ChatState, single.get("chat") or {})
        with checking("table"):
            return read_table(single["table"], data_format), data_format, chat

    def _items_in(self, part: str) -> Iterator[tuple[int, Any]]:
        return enumerate(islice(items_in(self._file, part), self.items[part]))

    def _after_adding(self, text: str) -> Write:
        self.items_done += 1
        self._batch.characters += len(text)
        if not self._batch.is_full:
            return None
        full, self._batch = self._batch, _Batch()
        return partial(self._write, full)

    def _begin(self, table: Table, connection: Connection) -> None:
        if self._key_hash and table.external_id:
            same = select(schema.game_tables.c.id).filter_by(
                key_hash=self._key_hash, external_id=table.external_id
            )
            if connection.execute(same).first():
                raise _external_id_taken()
        unreachable = {"id": self.table_id, "first_gm_id": schema.NO_GM, "seq": 0, "secret": new_secret()}
        connection.execute(insert(schema.game_tables), unreachable)
        removal.schedule_removal(connection, self.table_id, datetime.now(UTC) + ABANDONED_AFTER)

    def _put_removal_off(self, connection: Connection) -> None:
        if not removal.move_removal(connection, self.table_id, datetime.now(UTC) + ABANDONED_AFTER):
            raise Refusal(
                Error.unavailable, msg("The import stood still for too long: try again."), retry_after=1
            )

    def _write(self, batch: _Batch, connection: Connection) -> None:
        self._put_removal_off(connection)
        compressor = Compressor(connection, self.table_id)
        events = [row | {"data": compressor.compressed(row["data"], held)} for row, held in batch.events]
        size = compressor.growth + size_of((*events, *batch.touches, *batch.resources))
        grow = (
            update(schema.game_tables)
            .filter_by(id=self.table_id)
            .values(size=schema.game_tables.c.size + size)
        )
        require_under_quota(
            connection.execute(grow.returning(schema.game_tables.c.size)).scalar_one(), self._quota
        )
        for rows, values in (
            (schema.events, events),
            (schema.touches, batch.touches),
            (schema.resources, batch.resources),
        ):
            if values:
                connection.execute(insert(rows), values)
        if batch.undone:
            undone = update(schema.events).filter_by(table_id=self.table_id).values(undone=True)
            connection.execute(undone.where(schema.events.c.seq.in_(batch.undone)))

    def _publish(self, old: Table, members: list[Member], gm: Member, connection: Connection) -> None:
        self._put_removal_off(connection)
        reachable = update(schema.game_tables).filter_by(id=self.table_id)
        try:
            with connection.begin_nested():
                owned_by = {"key_hash": self._key_hash, "external_id": old.external_id, "first_gm_id": gm.id}
                connection.execute(reachable.values(seq=old.seq, **owned_by))
        except IntegrityError:
            raise _external_id_taken() from None
        removal.cancel_removal(connection, self.table_id)
        roles = [{"member_id": each.id, "role": each.role, "name": each.name} for each in members]
        connection.execute(insert(schema.member_roles).values(table_id=self.table_id), roles)

        table = lock_table(
            connection, self.table_id, OPERATOR if self._by_operator else Viewer(gm.id, "gm", gm.name)
        )
        state = TableState.part_of(old).replace(id=self.table_id)
        new = table_of(state, old.seq + 1, table.secret)
        imported = TableImported(table=new, previous_id=old.id, previous_commitment=old.commitment)
        token = new_token()  # the other members have none until this GM gives them one
        keep_token = new_token_row(table, gm, new_token_id(table), token)
        store(table, TABLE_IMPORTED, Outcome(imported, [state], statements=[keep_token]))
        self.made = TableWithToken(table=new, member=gm, token=token)


def _external_id_taken() -> Refusal:
    detail = msg("Another table of this API key has this `external_id`: delete it, or change the export's.")
    return Refusal(Error.external_id_taken, detail, ("table", "external_id"))

"""A resource's ETag. It is the version, and a digest too if one version can be shown in several ways."""

import hashlib

from pydantic_core import to_json
from sqlalchemy import Connection, select

from rollwright.engine.formats import upgraded
from rollwright.engine.game import resource_kinds
from rollwright.engine.resources import Resource
from rollwright.engine.viewers import ANYONE
from rollwright.store.precompiled import first_row
from rollwright.store.schema import resources
from rollwright.tables.epochs import epoch_at
from rollwright.tables.models.tables import Table
from rollwright.tables.payloads import from_recent_payload
from rollwright.tables.stored_table import THIS_RESOURCE

_ANY_SEQ = 2**53
_STORED = select(resources.c.payload, resources.c.format).where(*THIS_RESOURCE)


def etag_of(connection: Connection, table_id: str, answer: object) -> str | None:
    """Without its quotes; None if the answer is no resource."""
    if not isinstance(answer, Resource):
        return None
    # After a restore, a version may be used again for other content.
    if _is_fixed_by_version(connection, table_id, answer) and not epoch_at(connection, table_id, _ANY_SEQ):
        return str(answer.version)
    return f"{answer.version}-{hashlib.sha256(to_json(answer)).hexdigest()[:12]}"


def _is_fixed_by_version(connection: Connection, table_id: str, shown: Resource) -> bool:
    """The bare version stands for what a spectator is shown, so a tag never hints that more is hidden."""
    if isinstance(shown, Table):  # its `seq` and commitment change with every event
        return shown.seq == shown.version
    kind = resource_kinds().get(shown.kind)
    if kind is None or type(shown) is kind:
        return True
    row = first_row(connection, _STORED, at_table=table_id, of_kind=kind.kind, with_id=shown.id)
    stored = from_recent_payload(kind, upgraded(kind.kind, row.payload, row.format)) if row else None
    # A replay may give an earlier version, whose tag no read will match again.
    return stored is None or stored.version != shown.version or stored.shown_to(ANYONE) == shown
